//! The menu of named looks, and saving one.

use leptos::html::{Dialog, Input};
use leptos::prelude::*;
use scumble_studio::scene::Preset;

use crate::page::app::{App, NoticeKind};
use crate::page::widgets::{self, IconButton, Modal, icon};

#[component]
pub fn Presets(app: App) -> impl IntoView {
    // The first is how the scene opened.
    let all = Memo::new(move |_| {
        app.read_stack(|session| [&[session.opening_preset()], &session.document().presets[..]].concat())
    });
    let shown = Memo::new(move |_| {
        app.read_stack(|session| all.read().iter().rposition(|preset| preset.is_shown_by(session.document())))
    });
    let choose = move |event| {
        let chosen =
            event_target_value(&event).parse::<usize>().ok().and_then(|index| all.read_untracked().get(index).cloned());
        chosen.and_then(|preset| app.act_once(|session| session.apply_preset(&preset)));
    };
    let option = move |(index, Preset { name, summary, .. }): (usize, Preset)| {
        view! { <option value=index title=summary prop:selected=move || shown.get() == Some(index)>{name}</option> }
    };
    let current = move || shown.get().filter(|&index| index > 0).and_then(|index| all.read().get(index).cloned());
    let remove = move |_| {
        if let Some(Preset { name, .. }) = untrack(current) {
            app.act_once(|session| session.remove_preset(&name));
            app.say(NoticeKind::Undoable, format!("Removed the preset {name}."));
        }
    };
    let dialog = NodeRef::<Dialog>::new();
    let name = NodeRef::<Input>::new();
    let typed = RwSignal::new(String::new());
    let is_taken = move || app.read_stack(|session| session.preset(&typed.read()).is_ok());
    let is_reserved = move || all.read().first().is_some_and(|opening| opening.name == typed.read().trim());
    let caution = move || match is_reserved() {
        true => Some("This name is kept for how the scene opened."),
        false => is_taken().then_some("A preset has this name already."),
    };
    let ask = move |_| {
        typed.set(String::new());
        widgets::open(dialog);
        name.get_untracked().inspect(|name| name.set_value("")).inspect(|name| _ = name.focus());
    };
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let name = typed.get_untracked();
        let replaces = untrack(is_taken);
        if app.act_once(|session| session.save_preset(&name)).is_some() && replaces {
            app.say(NoticeKind::Undoable, format!("Replaced the preset {}.", name.trim()));
        }
        widgets::close(dialog);
    };
    view! {
        <section class="presets">
            <h2>"Preset"</h2>
            <div>
                <select aria-label="Preset" title=move || current().map(|preset| preset.summary) on:change=choose>
                    <option hidden disabled prop:selected=move || shown.get().is_none()>"Your own"</option>
                    {move || all.get().into_iter().enumerate().map(option).collect_view()}
                </select>
                <Show when=move || current().is_some()>
                    <IconButton path=icon::REMOVE label="Delete this preset" on_press=remove />
                </Show>
                <IconButton path=icon::PLUS label="Save as a preset" on_press=ask />
            </div>
            <Modal dialog title="Save as a preset" class="small">
                <p>"A preset keeps which techniques are on, their shared values and the sun."</p>
                <form class="actions" on:submit=save>
                    <input
                        node_ref=name
                        type="text"
                        required
                        maxlength="60"
                        aria-label="Name"
                        placeholder="Name"
                        on:input=move |event| typed.set(event_target_value(&event))
                    />
                    <button class="primary" disabled=is_reserved>
                        {move || if is_taken() && !is_reserved() { "Replace" } else { "Keep" }}
                    </button>
                </form>
                <p class="caution" role="status">{caution}</p>
            </Modal>
        </section>
    }
}
