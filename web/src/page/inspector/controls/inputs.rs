//! The input for each kind of value.

use leptos::prelude::*;
use scumble_studio::shader::{Control, Param};
use scumble_studio::{ControlKind, ControlRow, Slider};
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use super::binding::Binding;
use crate::page::importing::images::ImageWell;
use crate::page::widgets::percent;
use crate::page::wording::sentence;

/// More options than this do not fit in a row of buttons.
const MOST_BUTTONS: usize = 4;

pub fn input(binding: Binding) -> AnyView {
    let param = match binding.field.get_value().kind {
        ControlKind::Texture(names) => return texture(binding, names).into_any(),
        ControlKind::Param(param) => param,
    };
    match param.control {
        Control::Choice(options) if options.len() > MOST_BUTTONS => menu(binding, options).into_any(),
        Control::Choice(options) => buttons(binding, options).into_any(),
        Control::Toggle => switch(binding).into_any(),
        Control::Color => color(binding, param).into_any(),
        Control::Number | Control::Slider { .. } => {
            (0..param.default.len()).map(|index| number(binding, param.clone(), index)).collect_view().into_any()
        }
    }
}

/// A box for typing a value. `parse` turns what was typed into the whole field's text, or says why it cannot.
fn text_box(
    binding: Binding,
    id: Option<String>,
    name: String,
    shown: impl Fn() -> String + Copy + Send + 'static,
    parse: impl Fn(&str) -> Result<String, String> + 'static,
) -> impl IntoView {
    let revert = move |event: &Event| event_target::<HtmlInputElement>(event).set_value(&untrack(shown));
    let enter = move |event: Event| {
        match parse(&event_target_value(&event)) {
            Ok(text) => binding.commit(&text),
            Err(cause) => binding.problem.set(Some(sentence(&cause))),
        }
        revert(&event);
    };
    let select_all = |event: web_sys::FocusEvent| event_target::<HtmlInputElement>(&event).select();
    // Leaving the box commits what it holds, and hands Ctrl+Z back to the document.
    let leave = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            revert(&event);
        }
        if matches!(event.key().as_str(), "Escape" | "Enter") {
            _ = event_target::<HtmlInputElement>(&event).blur();
        }
    };
    view! {
        <input
            type="text"
            id=id
            spellcheck="false"
            aria-label=format!("{name} value")
            prop:value=shown
            on:change=enter
            on:keydown=leave
            on:focus=select_all
        />
    }
}

/// One component: a box, after a slider if the field has a range.
fn number(binding: Binding, param: Param, index: usize) -> impl IntoView {
    let name = match param.default.len() {
        1 => param.label(),
        _ => format!("{} {}", param.label(), ["x", "y", "z", "w"][index]),
    };
    let slider = Slider::of(&param);
    let param = StoredValue::new(param);
    let shown =
        move || format!("{} {}", Slider::show(binding.component(index)), param.read_value().unit).trim_end().to_owned();
    let whole_with = move |value: f64| {
        let mut components = binding.state.get_untracked().components;
        components.splice(index..=index, [value]);
        param.read_value().format(&components)
    };
    // One box holds one number, so a comma can only be a decimal one.
    let parse = move |typed: &str| param.read_value().parse_component(&typed.replace(',', ".")).map(whole_with);
    let id = (index == 0).then(|| binding.element_id());
    let track = slider.map(|slider| {
        let slide = move |event: Event| {
            let position = event_target::<HtmlInputElement>(&event).value_as_number();
            binding.preview(&whole_with(param.read_value().fit(slider.value_at(position))));
        };
        view! {
            <input
                type="range"
                id=id.clone()
                min=slider.min
                max=slider.max
                step=slider.step
                prop:value=move || slider.position_of(binding.component(index))
                style=("--filled", move || percent(slider.share(binding.component(index))))
                aria-label=name.clone()
                aria-valuetext=shown
                aria-describedby=binding.tip_id()
                on:input=slide
                on:change=move |_| binding.end_step()
            />
        }
    });
    view! { <div class="number">{track} {text_box(binding, id.filter(|_| slider.is_none()), name, shown, parse)}</div> }
}

fn color(binding: Binding, param: Param) -> impl IntoView {
    let text = move || binding.state.get().text;
    // The browser's picker knows nothing of alpha, which follows `#rrggbb`.
    let rgb = move || text().chars().take(7).collect::<String>();
    let pick = move |event: Event| {
        binding.preview(&(event_target_value(&event) + untrack(text).get(7..).unwrap_or_default()));
    };
    let name = param.label();
    let parse = move |typed: &str| {
        let hex = format!("#{}", typed.trim().trim_start_matches('#'));
        param.parse(&hex).map(|_| hex)
    };
    view! {
        <div class="number">
            <input
                type="color"
                id=binding.element_id()
                aria-describedby=binding.tip_id()
                prop:value=rgb
                on:input=pick
                on:change=move |_| binding.end_step()
            />
            {text_box(binding, None, name, text, parse)}
        </div>
    }
}

fn switch(binding: Binding) -> impl IntoView {
    view! {
        <input
            type="checkbox"
            role="switch"
            id=binding.element_id()
            aria-describedby=binding.tip_id()
            prop:checked=move || binding.component(0) != 0.0
            on:change=move |event| binding.commit(&event_target_checked(&event).to_string())
        />
    }
}

fn buttons(binding: Binding, options: Vec<String>) -> impl IntoView {
    let button = move |option: String| {
        let option = StoredValue::new(option);
        let is_chosen = move || (binding.state.read().text == *option.read_value()).to_string();
        let choose = move |_| binding.commit(&option.get_value());
        view! { <button aria-pressed=is_chosen on:click=choose>{option.get_value()}</button> }
    };
    let label = binding.field.get_value().label;
    view! {
        <div class="options" role="group" id=binding.element_id() aria-label=label aria-describedby=binding.tip_id()>
            {options.into_iter().map(button).collect_view()}
        </div>
    }
}

fn texture(binding: Binding, names: Vec<String>) -> impl IntoView {
    let ControlRow { label, is_color, .. } = binding.field.get_value();
    let hint = if is_color { "It is read as colour." } else { "It is read as data, with no sRGB curve." };
    let slot = Signal::derive(move || binding.slot());
    view! { <div class="texture"><ImageWell app=binding.app place=slot name=label.to_lowercase() hint /> {menu(binding, names)}</div> }
}

fn menu(binding: Binding, options: Vec<String>) -> impl IntoView {
    let option = move |name: String| {
        let label = name.replace('_', " ");
        let value = name.clone();
        view! { <option value=value prop:selected=move || binding.state.read().text == name>{label}</option> }
    };
    let choose = move |event: Event| binding.commit(&event_target_value(&event));
    view! {
        <select id=binding.element_id() aria-describedby=binding.tip_id() on:change=choose>
            {options.into_iter().map(option).collect_view()}
        </select>
    }
}
