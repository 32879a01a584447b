//! Walking through rooms, and drawing their floorplans.

pub mod bar;
pub mod plan;
