//! The scenario as text, with its mistakes at their lines.

use leptos::html::Textarea;
use leptos::prelude::*;
use oddsmith::battle::editor::{Ask, Edit, Remark};

use super::{Draft, Odds};
use crate::widgets::live;

pub fn text_view(draft: Draft, odds: Odds) -> AnyView {
    let area = NodeRef::<Textarea>::new();
    let lines = move || draft.work.read().text.matches('\n').count() + 1;
    let numbers = move || (1..=lines()).map(|line| format!("{line}\n")).collect::<String>();
    let mark = |problem: &Remark| {
        let line = format!("--row: {}", problem.line? - 1);
        Some(view! { <span class="bad-line" style=line></span> })
    };
    let entry = move |problem: &Remark| {
        let line = problem.line.unwrap_or(1);
        let go = move |_| area.get().iter().for_each(|area| select_line(area, line));
        view! { <li><button type="button" class="problem-link" on:click=go>{problem.for_text.clone()}</button></li> }
    };
    let input = move |event| draft.type_in("text".into(), Edit::Text, event_target_value(&event));
    view! {
        <div class="text-view panel">
            <div class="code" style=move || format!("--lines: {}", lines())>
                <pre aria-hidden="true">{live(numbers)}</pre>
                {live(move || odds.problems.read().iter().map(mark).collect_view())}
                <textarea
                    node_ref=area
                    aria-label="The scenario as text"
                    aria-describedby="text-problems"
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    prop:value=move || draft.work.get().text
                    on:input=input
                    on:blur=move |_| draft.change(Ask::Leave)
                ></textarea>
            </div>
            <ul id="text-problems" class="problems">{live(move || odds.problems.read().iter().map(entry).collect_view())}</ul>
        </div>
    }
    .into_any()
}

fn select_line(area: &web_sys::HtmlTextAreaElement, line: u32) {
    let text = area.value();
    let mut lengths = text.split('\n').map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths.by_ref().take(line as usize - 1).map(|length| length + 1).sum();
    area.set_selection_range(start, start + lengths.next().unwrap_or(0)).ok();
    area.focus().ok();
    crate::browser::reveal(&format!(".bad-line[style*=': {}']", line - 1));
}
