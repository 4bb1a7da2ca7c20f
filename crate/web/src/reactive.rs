//! What changes, and what lasts, as the user works.
//!
//! Leptos compiles its machinery again for every closure that it is given. Behind the boxes here it does so once, which
//! keeps the page's modules small.

use std::any::Any;
use std::cell::RefCell;

use leptos::prelude::*;

pub type Live = Box<dyn Fn() -> AnyView + Send + Sync>;

/// Shown again whenever a signal that it reads changes.
pub fn live<V: IntoAny>(view: impl Fn() -> V + Send + Sync + 'static) -> Live {
    Box::new(move || view().into_any())
}

/// Built when `shown` turns true, and left alone until it turns false.
pub fn when<V: IntoAny>(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> V + Send + Sync + 'static,
) -> Live {
    fn erased(shown: Box<dyn Fn() -> bool + Send + Sync>, view: Live) -> Live {
        let shown = Memo::new(move |_| shown());
        Box::new(move || if shown.get() { view() } else { ().into_any() })
    }
    erased(Box::new(shown), live(view))
}

/// Runs now, and again whenever a signal that it reads changes.
pub fn effect(action: impl Fn() + 'static) {
    fn erased(action: Box<dyn Fn()>) {
        Effect::new(action);
    }
    erased(Box::new(action));
}

/// As [`live`], but with new elements each time, where Leptos would change the old ones.
pub fn afresh(view: impl Fn() -> AnyView + Send + Sync + 'static) -> Live {
    let odd = StoredValue::new(false);
    // Leptos rebuilds a view whose type has changed.
    Box::new(move || {
        odd.update_value(|odd| *odd = !*odd);
        if odd.get_value() { Some(view()).into_any() } else { vec![view()].into_any() }
    })
}

thread_local! {
    static PAGE: RefCell<Option<Owner>> = const { RefCell::new(None) };
    static LASTING: RefCell<Vec<(String, Box<dyn Any>)>> = const { RefCell::new(Vec::new()) };
}

/// Makes the current owner that of all [`lasting`] state.
pub fn begin_page() {
    PAGE.set(Owner::current());
}

/// State that is made on first use and lasts as long as the page, whichever tab is shown. Its signals, timers and jobs
/// do not go with the view that asked for it.
pub fn lasting<T: Copy + 'static>(key: &str, make: impl FnOnce() -> T) -> T {
    let known = LASTING.with_borrow(|all| {
        all.iter().find(|known| known.0 == key).and_then(|known| known.1.downcast_ref().copied())
    });
    known.unwrap_or_else(|| {
        let made = PAGE.with_borrow(Clone::clone).unwrap_or_default().with(|| untrack(make));
        LASTING.with_borrow_mut(|all| all.push((key.into(), Box::new(made))));
        made
    })
}

/// Ends all [`lasting`] state, with its timers and jobs.
pub fn end_page() {
    PAGE.take().iter().for_each(Owner::cleanup);
}
