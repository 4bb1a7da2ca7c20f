//! The scenario as text, with its mistakes at their lines.

use leptos::html::Textarea;
use leptos::prelude::*;
use oddsmith_forms::party::{Edit, Remark};

use super::{Editing, Odds};
use crate::reactive::live;

pub fn text_view(editing: Editing, odds: Odds) -> AnyView {
    let area = NodeRef::<Textarea>::new();
    let lines = move || editing.kept.draft.read().text.matches('\n').count() + 1;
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
    let input = move |event| editing.type_in("text", &Edit::Text, &event_target_value(&event));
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
                    prop:value=move || editing.kept.draft.get().text
                    on:input=input
                    on:blur=move |_| editing.leave_field()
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
