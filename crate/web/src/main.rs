//! Oddsmith's page.

mod app;
mod browser;
mod chart;
mod door;
mod duel;
mod party;
mod pool;
mod replay;
mod share;
mod tool;
mod types;
mod widgets;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        browser::host::fail(&format!(
            "The calculator broke down ({panic}). Reload the page to go on."
        ));
    }));
    leptos::mount::mount_to_body(app::App);
}
