//! A coding step's target, its difference view, and its check.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_lesson::{Marker, Verdict};
use scumble_studio::{Against, Error, Studio};

use crate::page::app::App;
use crate::page::course::{Place, progress};
use crate::page::tasks::checker;
use crate::page::widgets::{IconButton, Toggle, icon, on_window, with_code};
use crate::page::wording::sentence;

#[component]
pub fn Checking(app: App, place: Place) -> impl IntoView {
    let place = StoredValue::new(place);
    let marker = StoredValue::new_local(None::<Marker>);
    let is_checking = RwSignal::new(false);
    let verdict = RwSignal::new(None::<Verdict>);
    let technique = move || place.read_value().exercise.technique.clone();
    let text = Memo::new(move |_| {
        app.read_stack(|session| session.document().entry(&technique()).map(|entry| entry.source.text.clone()).ok())
    });
    let checked_text = RwSignal::new(None);
    // Starting afresh forgets the checks, and their verdict goes with them.
    Effect::new(move || _ = progress::of(&place.read_value().key()).checks.is_empty().then(|| verdict.set(None)));
    let check = move || {
        app.flush_editor();
        let Some(text) = text.get_untracked().filter(|_| !is_checking.get_untracked()) else { return };
        let place = place.get_value();
        let fresh = || Marker::new(&app.gpu());
        let mut taken = marker.write_value().take().filter(Marker::is_usable).unwrap_or_else(fresh);
        is_checking.set(true);
        // The student may have moved on by the time that it is done, and these signals gone.
        spawn_local(async move {
            match taken.mark(&place.exercise, &checker::check(&text).await).await {
                Ok(found) => {
                    let edition = place.lesson.edition();
                    let check = progress::Check { code: text.to_string(), edition, has_passed: found.has_passed };
                    progress::update(&place.key(), |progress| progress.add_check(check));
                    checked_text.try_set(Some(text));
                    verdict.try_set(Some(found));
                    _ = marker.try_set_value(Some(taken));
                }
                Err(cause) => app.warn(sentence(&format!("the check could not run: {cause}"))),
            }
            is_checking.try_set(false);
        });
    };
    on_window(ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            check();
        }
    });

    let shown = move || (app.compared_with.get() == Some(Against::Target)).then(|| app.shows_difference.get());
    let view_button = move |label: &'static str, help: &'static str, subtracts: bool| {
        let toggle = move |_| {
            let wanted = Some(subtracts).filter(|_| untrack(shown) != Some(subtracts));
            app.change_studio(|studio| show(studio, wanted));
        };
        view! { <Toggle label help is_pressed=move || shown() == Some(subtracts) on_press=toggle /> }
    };
    let show_check = move |check: usize| {
        app.act_on_studio(|studio| {
            place.get_value().exercise.recreate(check, studio)?;
            show(studio, Some(true));
            Ok::<_, Error>(())
        });
    };
    let verdict_view = move |Verdict { has_passed, message, evidence }: Verdict| {
        let pictures = evidence.filter(|_| !has_passed).map(|evidence| {
            view! {
                <button class="evidence" title="Use these settings, and show the difference" on:click=move |_| show_check(evidence.check)>
                    <span><img alt="" src=evidence.picture.data_url() />"Yours"</span>
                    <span><img alt="" src=evidence.target.data_url() />"Target"</span>
                    <em>"Show me where"</em>
                </button>
            }
        });
        view! {
            <div class="verdict" class:passed=has_passed class:stale=move || checked_text.get() != text.get()>
                <IconButton path=icon::CLOSE label="Dismiss the result" on_press=move |_| verdict.set(None) />
                <p><strong>{if has_passed { "Passed. " } else { "Not yet. " }}</strong>{with_code(&message)}</p>
                {pictures}
            </div>
        }
    };
    view! {
        <div class="checking">
            <div aria-live="polite">{move || verdict.get().map(verdict_view)}</div>
            <div class="actions">
                <div role="group" aria-label="Compare with the target">
                    {view_button("Target", "Wipe between the target and your picture", false)}
                    {view_button("Difference", "Mark every pixel that is not yet as in the target", true)}
                </div>
                <button class="primary" title="Ctrl+Enter" aria-busy=move || is_checking.get().to_string() on:click=move |_| check()>
                    {move || if is_checking.get() { "Checking…" } else { "Check" }}
                </button>
            </div>
        </div>
    }
}

/// The target by a wipe, or by its difference, or not at all.
fn show(studio: &mut Studio, subtracts: Option<bool>) {
    studio.compare(subtracts.map(|_| Against::Target));
    if subtracts == Some(true) {
        studio.show_difference();
    }
}
