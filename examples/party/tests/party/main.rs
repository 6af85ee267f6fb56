//! The room, driven by the very messages that devices send, on a clock that the tests turn.

mod decks;
mod finales;
mod guards;
mod mix;
mod relay;
mod secrets;
mod table;
