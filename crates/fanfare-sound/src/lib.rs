//! fanfare-sound
