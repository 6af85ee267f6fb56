mod checker;
mod flash;
mod motion;
mod packs;
mod results;
mod sound;
mod text;
