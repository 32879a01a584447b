//! The controls that a technique's `Params` and textures call for.

use leptos::prelude::*;
use scumble_studio::shader::{Control, Param};
use scumble_studio::{Field, FieldKind, FieldState, Slider, Studio};
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use super::widgets::{IconButton, icon, percent};
use crate::page::app::{App, sentence};

/// More options than this do not fit in a row of buttons.
const MOST_BUTTONS: usize = 4;

#[component]
pub fn Controls(app: App, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let fields = Memo::new(move |_| app.read(|studio| studio.fields(&id.read_value())));
    let materials = Memo::new(move |_| app.read(|studio| studio.materials_for(&id.read_value())));
    let chosen = RwSignal::new(String::new());
    // A material can leave the stage while it is chosen.
    let material =
        Memo::new(move |_| materials.get().into_iter().map(|(name, _)| name).find(|name| *name == chosen.get()));
    let material_option = move |(name, has_own): (String, bool)| {
        let is_chosen = material.read_untracked().as_ref() == Some(&name);
        view! { <option value=name.clone() selected=is_chosen>{name.clone()} {has_own.then_some(" •")}</option> }
    };
    view! {
        <div class="controls">
            {move || fields.get().into_iter().map(|field| view! { <FieldRow app id material field /> }).collect_view()}
            <div class="field scope" hidden=move || fields.read().is_empty() || materials.read().is_empty()>
                <label for="scope">"Set for"</label>
                <select id="scope" aria-describedby="scope-tip" on:change=move |event| chosen.set(event_target_value(&event))>
                    <option value="">"All materials"</option>
                    {move || materials.get().into_iter().map(material_option).collect_view()}
                </select>
                <p id="scope-tip" role="tooltip">"Choose a material to set it apart from the rest. A dot marks those that already differ."</p>
            </div>
        </div>
    }
}

/// Joins one control to the document.
#[derive(Clone, Copy)]
struct Binding {
    app: App,
    id: StoredValue<String>,
    field: StoredValue<Field>,
    material: Memo<Option<String>>,
    state: Memo<FieldState>,
    /// Why the latest typed value was refused.
    problem: RwSignal<Option<String>>,
}

impl Binding {
    fn element_id(self) -> String {
        format!("field-{}", self.field.read_value().name)
    }

    fn tip_id(self) -> String {
        format!("tip-{}", self.field.read_value().name)
    }

    /// As part of a drag.
    fn preview(self, text: &str) {
        self.problem.set(None);
        let (id, field, material) = (self.id.read_value(), self.field.read_value(), self.material.get_untracked());
        self.app.act(|studio| studio.set(&id, &field.name, text, material.as_deref()));
    }

    fn commit(self, text: &str) {
        self.preview(text);
        self.end_step();
    }

    fn end_step(self) {
        self.app.quietly(Studio::end_step);
    }

    fn reset(self) {
        self.problem.set(None);
        let (id, field, material) = (self.id.read_value(), self.field.read_value(), self.material.get_untracked());
        self.app.act_once(|studio| studio.reset(&id, &field.name, material.as_deref()));
    }

    fn component(self, index: usize) -> f64 {
        self.state.read().components.get(index).copied().unwrap_or_default()
    }

    /// Takes what was typed in a box, or says why not and puts back what it showed.
    fn enter(self, event: &Event, parsed: Result<String, String>, shown: String) {
        event_target::<HtmlInputElement>(event).set_value(&shown);
        match parsed {
            Ok(text) => self.commit(&text),
            Err(cause) => self.problem.set(Some(sentence(&cause))),
        }
    }
}

#[component]
fn FieldRow(app: App, id: StoredValue<String>, material: Memo<Option<String>>, field: Field) -> impl IntoView {
    let Field { name, label, tooltip, kind } = field.clone();
    let state = Memo::new(move |_| {
        app.read(|studio| studio.field_state(&id.read_value(), &name, material.get().as_deref())).unwrap_or_default()
    });
    let binding = Binding { app, id, field: StoredValue::new(field), material, state, problem: RwSignal::new(None) };
    let control = match kind {
        FieldKind::Texture(names) => menu(binding, names).into_any(),
        FieldKind::Param(Param { control: Control::Choice(options), .. }) if options.len() > MOST_BUTTONS => {
            menu(binding, options).into_any()
        }
        FieldKind::Param(Param { control: Control::Choice(options), .. }) => buttons(binding, options).into_any(),
        FieldKind::Param(Param { control: Control::Toggle, .. }) => switch(binding).into_any(),
        FieldKind::Param(param) if param.control == Control::Color => color(binding, param).into_any(),
        FieldKind::Param(param) => {
            (0..param.default.len()).map(|index| number(binding, param.clone(), index)).collect_view().into_any()
        }
    };
    view! {
        <div class="field" class:is-set=move || state.read().is_set>
            <label for=binding.element_id()>{label.clone()}</label>
            <div class="inputs">{control}</div>
            <IconButton path=icon::RESET label=format!("Reset {label}") on:click=move |_| binding.reset() />
            <p id=binding.tip_id() role="tooltip" hidden=tooltip.is_empty()>{tooltip.clone()}</p>
            {move || binding.problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
        </div>
    }
}

/// One component: a box, after a slider if the field has a range.
fn number(binding: Binding, param: Param, index: usize) -> impl IntoView {
    let name = match param.default.len() {
        1 => param.label(),
        _ => format!("{} {}", param.label(), ["x", "y", "z", "w"][index]),
    };
    let (slider, param) = (Slider::of(&param), StoredValue::new(param));
    let shown =
        move || format!("{} {}", Slider::show(binding.component(index)), param.read_value().unit).trim_end().to_owned();
    let whole_with = move |value: f64| {
        let mut components = binding.state.get_untracked().components;
        components.splice(index..=index, [value]);
        param.read_value().format(&components)
    };
    let typed = move |event: Event| {
        // One box holds one number, so a comma can only be a decimal one.
        let value = param.read_value().parse_component(&event_target_value(&event).replace(',', "."));
        binding.enter(&event, value.map(whole_with), shown());
    };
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
    view! {
        <div class="number">
            {track}
            <input type="text" inputmode="decimal" id=id.filter(|_| slider.is_none()) aria-label=format!("{name} value") prop:value=shown on:change=typed on:focus=select_all on:keydown=move |event| revert_on_escape(&event, shown()) />
        </div>
    }
}

fn select_all(event: web_sys::FocusEvent) {
    event_target::<HtmlInputElement>(&event).select();
}

fn revert_on_escape(event: &KeyboardEvent, shown: String) {
    if event.key() == "Escape" {
        event_target::<HtmlInputElement>(event).set_value(&shown);
    }
}

fn color(binding: Binding, param: Param) -> impl IntoView {
    let text = move || binding.state.get().text;
    // The browser's picker knows nothing of alpha, which follows the first seven characters.
    let part = move |take: fn((&str, &str)) -> String| text().split_at_checked(7).map(take).unwrap_or_default();
    let label = format!("{} value", param.label());
    let typed = move |event: Event| {
        let hex = format!("#{}", event_target_value(&event).trim().trim_start_matches('#'));
        binding.enter(&event, param.parse(&hex).map(|_| hex), text());
    };
    view! {
        <div class="number">
            <input
                type="color"
                id=binding.element_id()
                aria-describedby=binding.tip_id()
                prop:value=move || part(|(rgb, _)| rgb.to_owned())
                on:input=move |event| binding.preview(&(event_target_value(&event) + &part(|(_, alpha)| alpha.to_owned())))
                on:change=move |_| binding.end_step()
            />
            <input type="text" spellcheck="false" aria-label=label prop:value=text on:change=typed on:focus=select_all on:keydown=move |event| revert_on_escape(&event, text()) />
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
        view! { <button aria-pressed=is_chosen on:click=move |_| binding.commit(&option.get_value())>{option.get_value()}</button> }
    };
    view! {
        <div class="options" role="group" id=binding.element_id() aria-label=binding.field.get_value().label aria-describedby=binding.tip_id()>
            {options.into_iter().map(button).collect_view()}
        </div>
    }
}

fn menu(binding: Binding, options: Vec<String>) -> impl IntoView {
    let option = move |name: String| {
        let (label, value) = (name.replace('_', " "), name.clone());
        view! { <option value=value prop:selected=move || binding.state.read().text == name>{label}</option> }
    };
    view! {
        <select id=binding.element_id() aria-describedby=binding.tip_id() on:change=move |event| binding.commit(&event_target_value(&event))>
            {options.into_iter().map(option).collect_view()}
        </select>
    }
}
