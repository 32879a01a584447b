//! Turns, scales and raises the prop that the Move tool has in hand.

use leptos::prelude::*;
use scumble_studio::Session;
use scumble_studio::scene::{PROP_SIZES, Placement};

use crate::page::app::{App, NoticeKind};
use crate::page::parts::parts;
use crate::page::widgets::dial::Dial;
use crate::page::widgets::{IconButton, icon, rounded};

struct Control {
    label: &'static str,
    unit: &'static str,
    /// The slider's least, greatest and step, on a scale that is logarithmic for a size.
    track: [f32; 3],
    is_logarithmic: bool,
    of: fn(&mut Placement) -> &mut f32,
}

const fn angle(label: &'static str, of: fn(&mut Placement) -> &mut f32) -> Control {
    Control { label, unit: "°", track: [-180.0, 180.0, 1.0], is_logarithmic: false, of }
}

const CONTROLS: [Control; 5] = [
    Control { label: "Size", unit: " m", track: [-1.0, 1.5, 0.01], is_logarithmic: true, of: |it| &mut it.size },
    Control { label: "Height", unit: " m", track: [-3.0, 6.0, 0.05], is_logarithmic: false, of: |it| &mut it.at.y },
    angle("Turn", |it| &mut it.turn.y),
    angle("Tilt", |it| &mut it.turn.x),
    angle("Roll", |it| &mut it.turn.z),
];

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <PropBar app /> }.into_any(); }

#[component]
fn PropBar(app: App) -> impl IntoView {
    let prop =
        Memo::new(move |_| app.read(|session| session.prop_in_hand().map(|prop| (prop.name.clone(), prop.placement))));
    let name = move || prop.get().map(|(name, _)| name).unwrap_or_default();
    let slider = move |Control { label, unit, track, is_logarithmic, of }: Control| {
        let value = move || prop.get().map_or(1.0, |(_, mut placement)| *of(&mut placement));
        let position = move || if is_logarithmic { value().log10() } else { value() };
        let shown = move || format!("{}{unit}", rounded(value()));
        let set = move |position: f32| {
            let to = if is_logarithmic { rounded(10_f32.powf(position)).max(*PROP_SIZES.start()) } else { position };
            app.act(|session| session.place_prop(|placement| *of(placement) = to));
        };
        view! { <Dial label track at=position shown on_slide=set on_release=move |_| app.quietly(Session::end_step) /> }
    };
    let remove = move |_| {
        let name = untrack(name);
        app.act_once(Session::remove_prop);
        app.say(NoticeKind::Undoable, format!("Removed {name}."));
    };
    view! {
        <div class="bar prop" role="group" aria-label="Prop">
            <header>
                <strong>{name}</strong>
                <IconButton path=icon::DUPLICATE label="Duplicate the prop" on_press=move |_| _ = app.act_once(Session::duplicate_prop) />
                <IconButton path=icon::REMOVE label="Remove the prop" on_press=remove />
            </header>
            {CONTROLS.map(slider)}
        </div>
    }
}
