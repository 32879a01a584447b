//! Models, images and other files that are dropped on the page or picked.

pub mod files;
pub mod loose_files;
pub mod loose_images;
pub mod models;
