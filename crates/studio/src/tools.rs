//! The tools, and which of them a scene offers.

use scumble_scene::Kind;

use crate::Studio;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Click a part to lift it or put it down, and drag it to turn it. Dragging the ground orbits.
    #[default]
    Lift,
    Orbit,
    Pan,
    Sun,
    /// Drag in the water, or drag a float. Dragging dry land orbits, unless the scene has no water.
    Stir,
    Paint,
    /// Point to read a pixel, and click to pick its material. Dragging orbits.
    Inspect,
    /// Drag an added prop over the ground. Dragging anything else orbits.
    Move,
    /// Click to set one-shot effects off. Dragging orbits.
    Poke,
    /// The tools of [`crate::building`] have the pointer first. What they leave orbits.
    Build,
    /// Click where a character should go. Dragging orbits.
    Explore,
}

impl Tool {
    pub fn strokes(self) -> bool {
        matches!(self, Tool::Stir | Tool::Paint)
    }
}

impl Studio {
    /// The tools that have something to work on, the most inviting first.
    pub fn tools(&self) -> Vec<Tool> {
        let stage = self.document().stage();
        let (paints, simulates) = (self.takes_paint(), self.simulates());
        let stirs = stage.has(Kind::Float) || simulates && (stage.has(Kind::Water) || !paints);
        let moves = self.prop_in_hand().is_some();
        let offers = [
            (Tool::Paint, paints),
            (Tool::Stir, stirs),
            (Tool::Lift, stage.has(Kind::Prop)),
            (Tool::Move, moves),
            (Tool::Poke, self.has_one_shots()),
        ];
        let mut tools: Vec<Tool> =
            offers.into_iter().filter_map(|(tool, is_offered)| is_offered.then_some(tool)).collect();
        let leads = tools.is_empty() && !self.opening.set.placed.is_empty();
        tools.insert(0, Tool::Build);
        tools.extend([Tool::Orbit, Tool::Sun]);
        tools.rotate_left(usize::from(!leads));
        tools.extend((stage.has_terrain || self.rooms().is_some()).then_some(Tool::Explore));
        tools
    }
}
