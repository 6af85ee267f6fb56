//! The room, driven by the very messages that devices send, on a clock that the tests turn.

mod chain;
mod decks;
mod emergency;
mod finales;
mod guards;
mod mix;
mod properties;
mod rooms;
mod rush;
mod secrets;
mod sockets;
mod store;
mod table;
mod wire;
