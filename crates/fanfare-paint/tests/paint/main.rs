//! What the painter makes of display lists built by hand.

mod drafts;
mod effects;
mod flips;
mod groups;
mod images;
mod lights;
mod meshes;
mod shapes;
mod stability;
mod support;
mod text_fitting;
mod text_scripts;
mod text_styles;
