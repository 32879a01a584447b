//! Every native test but the command line's. The first group is about data, and the second about pictures.

mod diagnostics;
mod history;
mod import;
mod params;
mod projects;
mod shapes;
mod textures;

mod brush;
mod catalogue;
mod clock;
mod editing;
mod focus;
mod gestures;
mod hooks;
mod models;
mod noise;
mod shadows;
mod wobble;
