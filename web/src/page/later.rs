//! Shows the dialogs and bars whose code is in a part, because the first frame does not need them.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::app::App;
use super::parts::{NotLoaded, Work};
use super::wording::sentence;

type Panel = fn(App) -> AnyView;
/// A dialog opens when it is made, and again each time that it is asked for.
pub type Dialog = fn(App, Trigger) -> AnyView;

/// A function that `parts!` has declared. It is boxed so that all panels share one copy of the code below.
pub struct Fetch<T>(Box<dyn Fn() -> Work<'static, Result<T, NotLoaded>> + Send + Sync>);

impl<T: 'static, F, W> From<F> for Fetch<T>
where
    F: Fn() -> W + Send + Sync + 'static,
    W: Future<Output = Result<T, NotLoaded>> + 'static,
{
    fn from(fetch: F) -> Self {
        Self(Box::new(move || Box::pin(fetch())))
    }
}

impl<T: Send + Sync + 'static> Fetch<T> {
    /// Only the first arrival wakes the readers of `maker`.
    fn fill(&self, app: App, maker: RwSignal<Option<T>>) {
        let fetching = (self.0)();
        spawn_local(async move {
            match fetching.await {
                Ok(loaded) => _ = maker.try_maybe_update(|maker| (maker.replace(loaded).is_none(), ())),
                Err(error) => app.warn(sentence(&error)),
            }
        });
    }
}

/// When a panel is wanted.
pub struct Condition(Box<dyn Fn() -> bool + Send + Sync>);

impl<F: Fn() -> bool + Send + Sync + 'static> From<F> for Condition {
    fn from(holds: F) -> Self {
        Self(Box::new(holds))
    }
}

/// Shows a panel as soon as it can, for as long as any condition holds.
#[component]
pub fn Later(
    app: App,
    #[prop(into)] panel: Fetch<Panel>,
    #[prop(into, optional)] when: Option<Condition>,
) -> impl IntoView {
    let is_wanted = Memo::new(move |_| when.as_ref().is_none_or(|when| (when.0)()));
    move || {
        is_wanted.get().then(|| {
            let maker = RwSignal::new(None::<Panel>);
            panel.fill(app, maker);
            move || maker.get().map(|make| untrack(|| make(app)))
        })
    }
}

/// Makes a dialog when it is first `asked` for.
#[component]
pub fn LaterDialog(app: App, asked: Trigger, #[prop(into)] dialog: Fetch<Dialog>) -> impl IntoView {
    let maker = RwSignal::new(None::<Dialog>);
    Effect::watch(move || asked.track(), move |(), _, _| dialog.fill(app, maker), false);
    move || maker.get().map(|make| untrack(|| make(app, asked)))
}
