mod checker;
mod flash;
mod missing;
mod motion;
mod packs;
mod results;
mod sound;
mod text;
