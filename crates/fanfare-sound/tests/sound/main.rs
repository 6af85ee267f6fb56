//! Sound, from a pack's files to the mixer's samples.

mod live;
mod mixing;
mod reading;
mod shipped;
mod support;
mod synthesis;
