//! The sliders, switches, menus, buttons and tiles that the Build panel is made of.

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::geometry::Image;
use scumble_studio::{Result, Session};

use super::{BuildTool, Builder};
use crate::page::tasks::reading::take_a_turn;
use crate::page::widgets::{Toggle, dial};
use crate::page::wording::capitalised;

type Getter<T> = fn(&BuildTool, &Session) -> T;
type Setter<T> = fn(&mut BuildTool, &mut Session, T) -> Result;
pub type Field<T> = (Getter<T>, Setter<T>);
type Action = fn(&mut BuildTool, &mut Session) -> Result;

/// A getter and a setter for one of the tool's own fields.
macro_rules! field {
    ($($path:tt)+) => {
        (|tool, _| tool.$($path)+, |tool, _, value| put(&mut tool.$($path)+, value))
    };
}
pub(super) use field;

/// A setter that cannot fail.
pub fn put<T>(place: &mut T, value: T) -> Result {
    *place = value;
    Ok(())
}

impl Builder {
    /// `track` is its least, its greatest and its step.
    pub fn slider(self, label: &'static str, unit: &'static str, track: [f32; 3], (get, set): Field<f32>) -> AnyView {
        let set = move |value| _ = self.act(|tool, session| set(tool, session, value));
        let value = Memo::new(move |_| self.read(get));
        dial::slider((label, unit), track, value, Box::new(set), Box::new(move || self.finish_drag()))
    }

    pub fn switch(self, label: &'static str, help: &'static str, (get, set): Field<bool>) -> AnyView {
        let set = move |is_on| self.act_once(|tool, session| set(tool, session, is_on));
        dial::switch(label, help, Signal::derive(move || self.read(get)), Box::new(set))
    }

    /// `get` gives the choices, and the index of the present one.
    pub fn menu(self, label: &'static str, get: Getter<(Vec<String>, usize)>, set: Setter<usize>) -> AnyView {
        let state = Memo::new(move |_| self.read(get));
        let options = move || {
            let (choices, chosen) = state.get();
            let option = |(index, choice): (usize, String)| view! { <option value=index prop:selected={index == chosen}>{choice}</option> };
            choices.into_iter().enumerate().map(option).collect_view()
        };
        let choose = move |index| self.act_once(|tool, session| set(tool, session, index));
        let change = move |event| choose(event_target_value(&event).parse().unwrap_or(0));
        view! { <label class="dial">{label} <select aria-label=label on:change=change>{options}</select></label> }
            .into_any()
    }

    pub fn button(self, label: &'static str, help: &'static str, action: Action) -> AnyView {
        view! { <button title=help on:click=move |_| self.act_once(action)>{label}</button> }.into_any()
    }

    /// A button that changes only the tool.
    pub fn tweak(self, label: &'static str, help: &'static str, change: fn(&mut BuildTool)) -> AnyView {
        view! { <button title=help on:click=move |_| self.change(change)>{label}</button> }.into_any()
    }

    /// A button that stays down.
    pub fn toggle(self, label: &'static str, help: &'static str, (get, set): Field<bool>) -> AnyView {
        let click = move |_| self.act_once(|tool, session| set(tool, session, !get(tool, session)));
        view! { <Toggle label help is_pressed=move || self.read(get) on_press=click /> }.into_any()
    }
}

/// A menu's choices and the index of the present one, where a first choice stands for `none`.
pub fn or_none(none: &str, names: impl IntoIterator<Item = String>, chosen: Option<usize>) -> (Vec<String>, usize) {
    ([none.to_owned()].into_iter().chain(names).collect(), chosen.map_or(0, |index| index + 1))
}

pub fn row(items: Vec<AnyView>) -> AnyView {
    view! { <div class="row">{items}</div> }.into_any()
}

pub fn folded(title: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <details><summary>{title}</summary>{items}</details> }.into_any()
}

/// `badge` is what to show on it while it is chosen. Each picture is drawn in a turn of its own, after the panel shows.
pub fn tile(
    name: &str,
    draw: Box<dyn FnOnce() -> Option<Image>>,
    badge: Signal<Option<String>>,
    click: Box<dyn Fn()>,
) -> AnyView {
    let source = RwSignal::new(None);
    spawn_local(async move {
        take_a_turn().await;
        if !source.is_disposed() {
            source.set(draw().map(|picture| picture.data_url()));
        }
    });
    view! {
        <button
            class="tile"
            title=label_of(name)
            aria-pressed=move || badge.read().is_some().to_string()
            data-badge=move || badge.get().filter(|badge| !badge.is_empty())
            on:click=move |_| click()
        >
            <img src=source alt="" draggable="false" />
            <span>{label_of(name)}</span>
        </button>
    }
    .into_any()
}

pub fn label_of(name: &str) -> String {
    capitalised(&name.replace('-', " "))
}
