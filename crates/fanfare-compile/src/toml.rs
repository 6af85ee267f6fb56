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
    let mut survey = Survey::default();
    survey.visit_table(document.as_table());
    survey.fault.map_or(Ok(document), Err)
}

fn too_deep() -> String {
    format!("tables and lists nest past the limit of {DEEPEST} deep")
}

#[derive(Default)]
struct Survey {
    depth: usize,
    /// That of the last key met.
    span: Option<Range<usize>>,
    fault: Option<Fault>,
}

impl Survey {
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

impl<'a> Visit<'a> for Survey {
    fn visit_table_like(&mut self, table: &'a dyn TableLike) {
        self.enter(table.len(), |survey| {
            for (key, item) in table.iter() {
                survey.span = table.key(key).and_then(toml_edit::Key::span);
                survey.visit_item(item);
            }
        });
    }

    fn visit_array(&mut self, array: &'a Array) {
        self.enter(array.len(), |survey| visit::visit_array(survey, array));
    }

    fn visit_array_of_tables(&mut self, tables: &'a ArrayOfTables) {
        self.enter(tables.len(), |survey| {
            visit::visit_array_of_tables(survey, tables);
        });
    }
}
