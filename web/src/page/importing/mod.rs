//! Models, images and other files that are dropped on the page or picked.

pub mod files;
pub mod images;
pub mod loose_images;
mod models;
