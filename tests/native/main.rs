//! Every native test but the command line's. The first group is about data, and the second about pictures.

mod diagnostics;
mod history;
mod import;
mod land;
mod params;
mod projects;
mod shapes;
mod textures;

mod brush;
mod catalogue;
mod caustics;
mod clock;
mod editing;
mod fields;
mod focus;
mod gestures;
mod grass;
mod hooks;
mod instances;
mod models;
mod noise;
mod restoration;
mod ripples;
mod shadows;
mod stroking;
mod water;
mod wobble;
