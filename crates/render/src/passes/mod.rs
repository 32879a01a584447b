//! One module for each pass. A pass declares its pipelines in a [`PassSpec`], and owns its targets and its group 2.

pub mod depth;
pub mod difference;
pub mod display;
pub mod fields;
pub mod guides;
pub mod inspection;
pub mod instances;
pub mod objects;
pub mod screen;
pub mod shadows;
pub mod trial;

use scumble_shader::{Program, Role};

use crate::resources::programs::PassSpec;

/// The pass that runs a program.
pub fn spec_of(program: &Program) -> &'static PassSpec {
    match program.role {
        Role::Shadow => &shadows::SPEC,
        Role::Depth => &depth::SPEC,
        Role::Color => &objects::SOLID,
        Role::Water => &objects::WATER,
        Role::Draw => &instances::DRAW,
        Role::Cull => &instances::CULL,
        Role::Simulate => &fields::SPEC,
        Role::Screen => &screen::SPEC,
        Role::Trial => &trial::SPEC,
    }
}
