//! Puts functions that are alike next to each other. gzip looks back only 32 kB, so this makes the
//! same code about 3% smaller to download.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use wasmparser::{ElementItems, ExternalKind, Operator, Parser, Payload, TypeRef};

use crate::Outcome;

const FUNCTION_SECTION: u8 = 3;
const CODE_SECTION: u8 = 10;

/// The parts of a module, as ranges of its bytes.
#[derive(Default)]
struct Layout {
    sections: Vec<(u8, Range<usize>)>,
    imported: usize,
    /// The type and the body of each function that it defines.
    types: Vec<u32>,
    bodies: Vec<Range<usize>>,
    /// Where a function's index is written, in order, and that index.
    mentions: Vec<(usize, u32)>,
}

pub fn arrange(wasm: &[u8]) -> Outcome<Vec<u8>> {
    let layout = Layout::of(wasm)?;
    let bodies: Vec<&[u8]> = layout
        .bodies
        .iter()
        .map(|body| &wasm[body.clone()])
        .collect();
    let order = by_likeness(&bodies);
    let mut renumbered: Vec<usize> = (0..layout.imported + order.len()).collect();
    for (new, old) in order.iter().enumerate() {
        renumbered[layout.imported + old] = layout.imported + new;
    }
    let copy = |range: &Range<usize>| layout.copy(wasm, range, &renumbered);

    let mut module = wasm[..8].to_vec();
    for (id, range) in &layout.sections {
        let entry = |&old: &usize| match *id {
            FUNCTION_SECTION => number(layout.types[old] as usize),
            _ => sized(copy(&layout.bodies[old])),
        };
        let contents = match *id {
            FUNCTION_SECTION | CODE_SECTION => {
                let entries = order.iter().flat_map(entry);
                number(order.len()).into_iter().chain(entries).collect()
            }
            _ => copy(range),
        };
        module.push(*id);
        module.extend(sized(contents));
    }
    wasmparser::validate(&module)?;
    Ok(module)
}

impl Layout {
    fn of(wasm: &[u8]) -> Outcome<Self> {
        let mut layout = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            layout.sections.extend(payload.as_section());
            layout.read(payload)?;
        }
        Ok(layout)
    }

    fn read(&mut self, payload: Payload) -> Outcome {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(types) => {
                self.types = types.into_iter().collect::<Result<_, _>>()?
            }
            Payload::ExportSection(exports) => {
                for export in exports.into_iter_with_offsets() {
                    let (at, export) = export?;
                    if export.kind == ExternalKind::Func {
                        let name = sized(export.name.into()).len();
                        self.mentions.push((at + name + 1, export.index));
                    }
                }
            }
            Payload::StartSection { func, range } => self.mentions.push((range.start, func)),
            Payload::ElementSection(elements) => {
                for element in elements {
                    let ElementItems::Functions(functions) = element?.items else {
                        return Err(
                            "a table is filled by expressions, which cannot be moved".into()
                        );
                    };
                    for mention in functions.into_iter_with_offsets() {
                        self.mentions.push(mention?);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => {
                self.bodies.push(body.range());
                for operator in body.get_operators_reader()?.into_iter_with_offsets() {
                    use Operator::{Call, RefFunc, ReturnCall};
                    if let (
                        Call { function_index }
                        | ReturnCall { function_index }
                        | RefFunc { function_index },
                        at,
                    ) = operator?
                    {
                        self.mentions.push((at + 1, function_index));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Those bytes, with each function's new index.
    fn copy(&self, wasm: &[u8], range: &Range<usize>, renumbered: &[usize]) -> Vec<u8> {
        let first = self.mentions.partition_point(|(at, _)| *at < range.start);
        let mentions = self.mentions[first..].iter();
        let (mut bytes, mut from) = (Vec::new(), range.start);
        for &(at, function) in mentions.take_while(|(at, _)| *at < range.end) {
            bytes.extend(&wasm[from..at]);
            bytes.extend(number(renumbered[function as usize]));
            from = at + 1 + wasm[at..].iter().take_while(|byte| **byte >= 0x80).count();
        }
        bytes.extend(&wasm[from..range.end]);
        bytes
    }
}

/// Takes next, each time, the body that has most in common with the last few.
fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    const PHRASE: usize = 6;
    /// A phrase in more bodies than this is in reach wherever they go.
    const COMMON: usize = 30;
    const REACH: usize = 12_000;
    let phrases: Vec<HashSet<&[u8]>> = bodies
        .iter()
        .map(|body| body.windows(PHRASE).collect())
        .collect();
    let mut users: HashMap<&[u8], (Vec<usize>, i32)> = HashMap::new();
    for (index, own) in phrases.iter().enumerate() {
        for phrase in own {
            users.entry(phrase).or_default().0.push(index);
        }
    }
    users.retain(|_, (bodies, _)| (2..COMMON).contains(&bodies.len()));

    // Counts a body's phrases into reach, or out of it.
    let mut count = |shared: &mut [i32], body: usize, change: i32| {
        for phrase in &phrases[body] {
            if let Some((bodies, in_reach)) = users.get_mut(phrase) {
                let gained = (*in_reach + change).min(1) - (*in_reach).min(1);
                bodies.iter().for_each(|other| shared[*other] += gained);
                *in_reach += change;
            }
        }
    };
    let mut shared = vec![0; bodies.len()];
    let mut left: Vec<usize> = (0..bodies.len()).collect();
    let (mut order, mut recent, mut length) = (Vec::new(), VecDeque::new(), 0);
    while let Some(best) = (0..left.len()).max_by_key(|place| {
        let body = left[*place];
        shared[body] as usize * 10_000 / (phrases[body].len() + 8)
    }) {
        let body = left.swap_remove(best);
        order.push(body);
        recent.push_back(body);
        length += bodies[body].len();
        count(&mut shared, body, 1);
        while length > REACH
            && recent.len() > 1
            && let Some(old) = recent.pop_front()
        {
            length -= bodies[old].len();
            count(&mut shared, old, -1);
        }
    }
    order
}

/// As LEB128.
fn number(value: usize) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], number(value >> 7)].concat(),
    }
}

fn sized(bytes: Vec<u8>) -> Vec<u8> {
    [number(bytes.len()), bytes].concat()
}
