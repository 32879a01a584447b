//! The colours of the material that has been picked on the picture.

use leptos::prelude::*;
use scumble_studio::scene::Side;
use scumble_studio::shader::label_for;
use scumble_studio::{ImageSlot, MaterialColor, Session};

use crate::page::app::App;
use crate::page::importing::images::ImageWell;
use crate::page::parts::parts;
use crate::page::widgets::{IconButton, Range, icon};

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <MaterialBar app /> }.into_any(); }

/// It is made afresh for each material.
#[component]
fn MaterialBar(app: App) -> impl IntoView {
    let name = StoredValue::new(app.material.get_untracked().map(|(name, _)| name).unwrap_or_default());
    let state =
        Memo::new(move |_| app.read_look(|session| session.material_state(&name.read_value())).unwrap_or_default());
    let end_step = move |_| app.quietly(Session::end_step);
    let color = move |which: MaterialColor, label: &'static str| {
        let shown = move || state.read().colors[which as usize].clone();
        let set = move |hex: String| _ = app.act(|session| session.set_material_color(&name.read_value(), which, &hex));
        view! {
            <label title=move || shown().1.then_some("This tints the material's gradient or image")>
                <input type="color" prop:value=move || shown().0 on:input=move |event| set(event_target_value(&event)) on:change=end_step />
                {move || format!("{label}{}", if shown().1 { " tint" } else { "" })}
            </label>
        }
    };
    let image = move |side: Side, label: &'static str| {
        let slot = Signal::stored(ImageSlot::Material { name: name.get_value(), side });
        view! { <span class="image"><ImageWell app place=slot name=label.to_lowercase() hint="It is read as colour." /> {label} " image"</span> }
    };
    let reset = move |_| _ = app.act_once(|session| session.reset_material(&name.read_value()));
    let set_gloss = move |gloss: f32| _ = app.act(|session| session.set_material_gloss(&name.read_value(), gloss));
    view! {
        <div class="bar material" role="group" aria-label="Material">
            <header>
                <strong>{label_for(&name.read_value())}</strong>
                <IconButton path=icon::RESET label="Reset the material" is_disabled=move || !state.read().is_changed on_press=reset />
                <IconButton path=icon::CLOSE label="Close the material" on_press=move |_| app.material.set(None) />
            </header>
            {color(MaterialColor::Light, "Light")}
            {color(MaterialColor::Shadow, "Shadow")}
            {color(MaterialColor::Emission, "Glow")}
            {image(Side::Light, "Light")}
            {image(Side::Shadow, "Shadow")}
            <label class="gloss">
                "Gloss"
                <Range track={[0.0, 1.0, 0.01]} at=move || state.read().gloss on_slide=set_gloss on_release=end_step />
            </label>
            <p>"While this is open, a technique's controls set this material alone."</p>
        </div>
    }
}
