//! The changing parts of a view. Leptos compiles its machinery again for every closure that it is
//! given; behind these boxes it does so once, which keeps the page's module small.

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
