//! The engine's behaviour, on a small pack made for the purpose.

mod arbiter;
mod channels;
mod facts;
mod feedback;
mod feedback_caps;
mod fixture;
mod interruptions;
mod languages;
mod lengths;
mod playing;
mod privacy;
mod properties;
#[cfg(feature = "paint")]
mod puzzle;
mod saving;
mod scripts;
mod shared_scenes;
mod story;
mod timing;
mod tweens;
