//! What Explore shows when asked: the state diagrams, the animation's controls, and the mesh and the path.

use glam::{Vec2, Vec3, vec2};
use leptos::prelude::*;
use scumble_explore::machine::Chart;
use scumble_explore::navigation::reachable;
use scumble_explore::{Animation, Effect, Explorer};
use scumble_studio::Session;

use super::Player;
use crate::page::widgets::{dial, dots, path};

/// A state is a box round the states below it.
fn state(chart: &Chart) -> AnyView {
    let name = chart.name.clone();
    let children: Vec<AnyView> = chart.children.iter().map(state).collect();
    view! { <div class="state" aria-current=chart.is_active.to_string()><span>{name}</span>{children}</div> }.into_any()
}

pub fn states(charts: Memo<[Chart; 2]>) -> AnyView {
    view! { <div class="explore-sheet states" tabindex="0" role="region" aria-label="States">{move || charts.read().each_ref().map(state)}</div> }.into_any()
}

pub fn animation(player: Player) -> AnyView {
    let tune = move |change: &dyn Fn(&mut Animation)| player.play(|explorer, _| change(&mut explorer.animation));
    let controls = |effect: Effect| {
        let index = effect as usize;
        let is_on = player.watch(move |explorer, _| explorer.animation.switches[index]);
        let set = move |is_on| tune(&|animation| animation.switches[index] = is_on);
        let sliders = [0, 1].map(|which| {
            let value = player.watch(move |explorer, _| explorer.animation.values[index][which]);
            let dial = effect.dials()[which];
            let set = move |to| tune(&|it| it.values[index][which] = to);
            dial::slider((dial.label, ""), dial.track, value, Box::new(set), Box::new(|| ()))
        });
        view! {
            <div role="group" aria-label=effect.label()>
                {dial::switch(effect.label(), "", is_on.into(), Box::new(set))}
                {sliders}
            </div>
        }
    };
    view! { <div class="explore-sheet animation">{Effect::ALL.map(controls)}</div> }.into_any()
}

/// The mesh, the path and the goal, as SVG paths.
fn drawn(explorer: &Explorer, session: &Session, size: Vec2, shows_mesh: bool) -> [String; 3] {
    let pixel = |at: &Vec3| Some(session.uv_at(*at, size.x / size.y)? * size);
    let pilot = &explorer.pilot;
    let goal = dots(pilot.goal.as_ref().and_then(pixel));
    if !shows_mesh {
        return [String::new(), String::new(), goal];
    }
    let is_seen = |corners: &Vec<Vec2>| corners.iter().any(|at| at.cmpge(Vec2::ZERO).all() && at.cmple(size).all());
    let mascot = explorer.game.mascot.body.position;
    let outlines = reachable(&pilot.mesh, mascot).filter_map(|polygon| polygon.corners.iter().map(pixel).collect());
    let way: Vec<Vec2> = [&mascot].into_iter().chain(&pilot.path).filter_map(pixel).collect();
    [outlines.filter(is_seen).map(|corners| path(&corners) + "z").collect(), path(&way), goal]
}

pub fn paths(player: Player, shows_mesh: RwSignal<bool>) -> impl IntoView {
    let drawn = player.watch(move |explorer, session| {
        // Measuring the canvas makes the browser lay the page out.
        if !shows_mesh.get() && explorer.pilot.goal.is_none() {
            return Default::default();
        }
        let size =
            player.app.canvas.with(|(canvas, _)| vec2(canvas.client_width() as f32, canvas.client_height() as f32));
        drawn(explorer, session, size.max(Vec2::ONE), shows_mesh.get())
    });
    let layer =
        |index: usize, class: &'static str| view! { <path class=class d=move || drawn.read()[index].clone() /> };
    view! { <svg class="explore-paths" aria-hidden="true">{layer(0, "mesh")} {layer(1, "way")} {layer(2, "goal")}</svg> }
}
