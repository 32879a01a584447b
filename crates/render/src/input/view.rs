//! What to show: the picture, or one of the things that it is made from.

/// The numbers are those of `engine_view` in the lighting template.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Final = 0,
    Albedo = 1,
    ShadowAlbedo = 2,
    Normals = 3,
    /// Distance from the eye, with the camera's target at mid grey.
    Depth = 4,
    Sunlight = 5,
    Contact = 6,
    /// The sun's shadow map.
    Shadow = 7,
    /// What the asset brush can paint on, with its normals and positions.
    Picking = 8,
    /// Which areas are drawn in detail, and which as proxies.
    Zones = 9,
}

impl View {
    /// Those that no technique takes part in.
    pub const GUIDES: [View; 2] = [View::Picking, View::Zones];

    pub const ALL: [View; 8] = [
        View::Final,
        View::Albedo,
        View::ShadowAlbedo,
        View::Normals,
        View::Depth,
        View::Sunlight,
        View::Contact,
        View::Shadow,
    ];

    pub fn name(self) -> &'static str {
        match self {
            View::Final => "final",
            View::Albedo => "albedo",
            View::ShadowAlbedo => "shadow_albedo",
            View::Normals => "normals",
            View::Depth => "depth",
            View::Sunlight => "sunlight",
            View::Contact => "contact",
            View::Shadow => "shadow",
            View::Picking => "picking",
            View::Zones => "zones",
        }
    }
}

/// A field, seen from above.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldView {
    pub field: String,
    /// From 0 for red. With none, red, green and blue show together.
    pub channel: Option<usize>,
}
