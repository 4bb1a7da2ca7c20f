use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Logo,
    Swap,
    Sun,
    Moon,
    Copy,
    Done,
    Close,
    More,
    Download,
    Up,
    Down,
    Dots,
    Undo,
    Redo,
    Back,
    Forward,
    Play,
    Pause,
}

pub fn icon(icon: Icon) -> AnyView {
    let path = match icon {
        Icon::Logo => {
            return view! {
                <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
                    <path class="a" d="M6 1h10L5 23a5 5 0 0 1-4-5V6a5 5 0 0 1 5-5z" />
                    <path class="b" d="M18 23H8L19 1a5 5 0 0 1 4 5v12a5 5 0 0 1-5 5z" />
                </svg>
            }
            .into_any();
        }
        Icon::Swap => "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
        Icon::Sun => {
            "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v1.5M12 19.5V21M3 12h1.5m15 0H21M5.6 5.6l1.1 1.1m10.6 10.6 1.1 1.1m0-12.8-1.1 1.1M6.7 17.3l-1.1 1.1"
        }
        Icon::Moon => "M20 14A8.2 8.2 0 1 1 10 4a7.2 7.2 0 0 0 10 10z",
        Icon::Copy => "M9 9h11v11H9zM15 5V4H4v11h1",
        Icon::More => "m7 10 5 5 5-5",
        Icon::Download => "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
        Icon::Up => "M12 19V5m-5 5 5-5 5 5",
        Icon::Down => "M12 5v14m-5-5 5 5 5-5",
        Icon::Dots => "M5 11.5v1h1v-1zm6.5 0v1h1v-1zm6.5 0v1h1v-1z",
        Icon::Undo => "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
        Icon::Redo => "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
        Icon::Back => "M6 5v14M18 5l-8 7 8 7z",
        Icon::Forward => "M18 5v14M6 5l8 7-8 7z",
        Icon::Play => "m7 4 12 8-12 8z",
        Icon::Pause => "M8 5v14M16 5v14",
        Icon::Done => "m5 13 4 4L19 7",
        Icon::Close => "m6 6 12 12M18 6 6 18",
    };
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
    .into_any()
}
