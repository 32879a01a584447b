//! The tools, and which of them a scene offers.

use scumble_scene::Kind;

use crate::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolKind {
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
    /// Paint assets and shape polygons. A drag that takes hold of nothing orbits.
    Build,
    /// Click where a character should go. Dragging orbits.
    Explore,
}

impl ToolKind {
    pub fn strokes(self) -> bool {
        matches!(self, ToolKind::Stir | ToolKind::Paint)
    }
}

impl Session {
    /// The tools that have something to work on, the most inviting first.
    pub fn tools(&self) -> Vec<ToolKind> {
        let scene = self.scene();
        let paints = self.takes_paint();
        let simulates = self.simulates();
        let stirs = scene.has(Kind::Float) || simulates && (scene.has(Kind::Water) || !paints);
        let moves = self.prop_in_hand().is_some();
        let offers = [
            (ToolKind::Paint, paints),
            (ToolKind::Stir, stirs),
            (ToolKind::Lift, scene.has(Kind::Prop)),
            (ToolKind::Move, moves),
            (ToolKind::Poke, self.has_one_shots()),
        ];
        let mut tools: Vec<ToolKind> =
            offers.into_iter().filter_map(|(tool, is_offered)| is_offered.then_some(tool)).collect();
        let leads = tools.is_empty() && !self.opening.set.placed.is_empty();
        tools.insert(0, ToolKind::Build);
        tools.extend([ToolKind::Orbit, ToolKind::Sun]);
        tools.rotate_left(usize::from(!leads));
        tools.extend((scene.has_terrain || self.rooms().is_some()).then_some(ToolKind::Explore));
        tools
    }
}
