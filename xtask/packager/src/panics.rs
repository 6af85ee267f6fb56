//! A panic is a trap whose message nobody sees, so all that would word it can go.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

pub fn strip(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if function.name.as_deref().is_some_and(only_panics) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset, .. } = &data.kind
            && let ConstExpr::Value(Value::I32(address)) = *offset
        {
            blank_locations(&mut data.value, address as usize);
        }
    }
}

/// Whether a function of that name is one by which Rust's core library panics.
fn only_panics(name: &str) -> bool {
    const MARKS: [&str; 4] = ["::panicking::", "::panic_", "_fail", "::capacity_overflow"];
    let is_rusts = name.starts_with("core") || name.starts_with("alloc");
    is_rusts && !name.contains('<') && MARKS.iter().any(|mark| name.contains(mark))
}

/// Zeroes each `panic::Location` and its file's name, which is also a path of the machine that built
/// it. A location is four words: the name's address and length, a line and a column.
fn blank_locations(data: &mut [u8], address: usize) {
    let word = |at: usize| Some(u32::from_le_bytes(*data.get(at..)?.first_chunk()?) as usize);
    let location = |at: usize| {
        let start = word(at)?.checked_sub(address)?;
        let file = start..start + word(at + 4)?;
        let name = str::from_utf8(data.get(file.start..=file.end)?).ok()?;
        let is_file = name
            .strip_suffix(".rs\0")
            .is_some_and(|it| !it.contains('\0'));
        word(at + 12)
            .filter(|_| is_file)
            .map(|_| [at..at + 16, file])
    };
    let found: Vec<_> = (0..data.len()).step_by(4).filter_map(location).collect();
    for range in found.into_iter().flatten() {
        data[range].fill(0);
    }
}
