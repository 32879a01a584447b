//! Every native test but the command line's. The first group is about data, and the second about pictures.

mod assist;
mod diagnostics;
mod history;
mod import;
mod land;
mod mistakes;
mod packages;
mod params;
mod projects;
mod saving;
mod shapes;
mod textures;

mod brush;
mod catalogue;
mod caustics;
mod clock;
mod comparing;
mod editing;
mod fields;
mod focus;
mod gestures;
mod grass;
mod hooks;
mod instances;
mod looks;
mod loops;
mod models;
mod noise;
mod probes;
mod restoration;
mod ripples;
mod shadows;
mod stroking;
mod water;
mod wobble;
