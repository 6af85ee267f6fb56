//! Parses TOML, within limits of width and depth.

use std::ops::Range;

use toml_edit::visit::{self, Visit};
use toml_edit::{Array, ArrayOfTables, Document, TableLike};

/// In one table or list.
const MOST_ENTRIES: usize = 10_000;
/// The parser limits brackets and dotted keys, but each by itself.
const DEEPEST: usize = 64;

/// Where it is, if that is known, and its cause.
type Fault = (Option<Range<usize>>, String);

pub fn parse(text: &str) -> Result<Document<&str>, Fault> {
    let document = Document::parse(text).map_err(|fault| match fault.message() {
        message if message.contains("recursion") => (fault.span(), too_deep()),
        message => (fault.span(), message.to_owned()),
    })?;
    let mut check = LimitCheck::default();
    check.visit_table(document.as_table());
    check.fault.map_or(Ok(document), Err)
}

fn too_deep() -> String {
    format!("tables and lists nest past the limit of {DEEPEST} deep")
}

#[derive(Default)]
struct LimitCheck {
    depth: usize,
    /// That of the last key met.
    span: Option<Range<usize>>,
    fault: Option<Fault>,
}

impl LimitCheck {
    fn enter(&mut self, entries: usize, visit_entries: impl FnOnce(&mut Self)) {
        let cause = if self.depth > DEEPEST {
            too_deep()
        } else if entries > MOST_ENTRIES {
            format!("this has more than the limit of {MOST_ENTRIES} entries")
        } else {
            self.depth += 1;
            visit_entries(self);
            self.depth -= 1;
            return;
        };
        self.fault.get_or_insert((self.span.clone(), cause));
    }
}

impl<'a> Visit<'a> for LimitCheck {
    fn visit_table_like(&mut self, table: &'a dyn TableLike) {
        self.enter(table.len(), |check| {
            for (key, item) in table.iter() {
                check.span = table.key(key).and_then(toml_edit::Key::span);
                check.visit_item(item);
            }
        });
    }

    fn visit_array(&mut self, array: &'a Array) {
        self.enter(array.len(), |check| visit::visit_array(check, array));
    }

    fn visit_array_of_tables(&mut self, tables: &'a ArrayOfTables) {
        self.enter(tables.len(), |check| {
            visit::visit_array_of_tables(check, tables);
        });
    }
}
