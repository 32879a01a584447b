//! What the browser offers: the address, the canvas, files and the glue.

pub mod address;
pub mod blobs;
pub mod canvas;
pub mod glue;
