//! Declares each table of a moment once: its keys, with their types, defaults and help.
//!
//! From one declaration come the table's [`Section`], which is its grammar, and a typed method for
//! each key. A key that nothing reads is a warning of dead code.

mod macros;
mod section;
mod table;
mod values;

pub(super) use macros::{any_table, choices, layer_kind, table};
pub use section::{DefaultValue, Entry, Holds, Named, Section, key, required};
pub use table::{KeyNames, Keys, SPAN, SPAN_ENDS, Table, Untyped};
pub use values::*;

/// A key's name, from that of its method.
pub const fn key_name(method: &'static str) -> &'static str {
    match method.as_bytes() {
        [b'r', b'#', ..] => method.split_at(2).1,
        _ => method,
    }
}
