//! Moves the code that only previews and the Studio run to a module of its own, which games never
//! download. It shares the engine's memory, so a loaded pack serves both.
//!
//! Each export of tools stays in the engine as a stub that calls through a table, which the tools'
//! module fills as it starts. The engine exports whatever that module needs of it.

use std::collections::HashSet;

use walrus::ir::Value;
use walrus::passes::gc;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionKind, GlobalKind, ImportedFunction,
    Module, ModuleConfig, RefType, TableId,
};

use crate::Outcome;

/// A module with nothing in it: the tools of an engine that is still whole.
pub const NO_TOOLS: &[u8] = b"\0asm\x01\0\0\0";
/// How the name of each export of `fanfare-web/src/tools.rs` starts.
const PREFIX: &str = "tools_";
/// The name under which the tools import from the engine.
const ENGINE: &str = "engine";

/// Returns the engine, and the tools.
pub fn split(wasm: &[u8]) -> Outcome<[Vec<u8>; 2]> {
    // Both are parsed alike, so an item has the same index in each.
    let parse = || {
        ModuleConfig::new()
            .generate_producers_section(false)
            .parse(wasm)
    };
    let (mut engine, mut tools) = (parse()?, parse()?);

    let (table, entries) = add_table(&mut engine);
    for (slot, function) in entries.into_iter().enumerate() {
        let ty = engine.funcs.get(function).ty();
        engine.replace_exported_func(function, |(body, arguments)| {
            for argument in arguments {
                body.local_get(*argument);
            }
            body.i32_const(slot as i32).call_indirect(ty, table);
        })?;
    }
    gc::run(&mut engine);

    import_all(&mut tools, &engine);
    let wanted: HashSet<&str> = tools.imports.iter().map(|it| it.name.as_str()).collect();
    for item in items(&engine) {
        if wanted.contains(name(item).as_str()) {
            engine.exports.add(&name(item), item);
        }
    }
    Ok([engine.emit_wasm(), tools.emit_wasm()])
}

/// Adds a table with room for each export of tools, and returns those too.
fn add_table(module: &mut Module) -> (TableId, Vec<walrus::FunctionId>) {
    let entry = |export: &walrus::Export| match export.item {
        ExportItem::Function(function) if export.name.starts_with(PREFIX) => Some(function),
        _ => None,
    };
    let entries: Vec<_> = module.exports.iter().filter_map(entry).collect();
    let size = entries.len() as u64;
    let table = module.tables.add_local(false, size, None, RefType::FUNCREF);
    (table, entries)
}

/// Leaves only what the engine lacks, and the filling of the table.
fn import_all(tools: &mut Module, engine: &Module) {
    let (table, entries) = add_table(tools);
    for id in Vec::from_iter(tools.exports.iter().map(|it| it.id())) {
        tools.exports.delete(id);
    }
    for id in Vec::from_iter(tools.data.iter().map(|it| it.id())) {
        tools.data.delete(id);
    }
    for id in Vec::from_iter(tools.elements.iter().map(|it| it.id())) {
        tools.elements.delete(id);
    }
    for id in Vec::from_iter(tools.imports.iter().map(|it| it.id())) {
        tools.imports.delete(id);
    }
    tools.start = None;

    let shared: HashSet<String> = items(engine).into_iter().map(name).collect();
    for item in items(tools) {
        let name = name(item);
        if !shared.contains(&name) {
            continue;
        }
        match item {
            ExportItem::Function(id) => {
                let (import, ty) = (
                    tools.imports.add(ENGINE, &name, id),
                    tools.funcs.get(id).ty(),
                );
                tools.funcs.get_mut(id).kind =
                    FunctionKind::Import(ImportedFunction { import, ty });
            }
            ExportItem::Table(id) => {
                let table = tools.tables.get_mut(id);
                table.import = Some(tools.imports.add(ENGINE, &name, id));
                table.elem_segments.clear();
            }
            ExportItem::Memory(id) => {
                let memory = tools.memories.get_mut(id);
                memory.import = Some(tools.imports.add(ENGINE, &name, id));
                memory.data_segments.clear();
            }
            ExportItem::Global(id) => {
                let import = tools.imports.add(ENGINE, &name, id);
                tools.globals.get_mut(id).kind = GlobalKind::Import(import);
            }
            ExportItem::Tag(_) => {}
        }
    }
    let offset = ConstExpr::Value(Value::I32(0));
    let filling = ElementKind::Active { table, offset };
    let filling = tools
        .elements
        .add(filling, ElementItems::Functions(entries));
    tools.tables.get_mut(table).elem_segments.insert(filling);
    gc::run(tools);
}

fn items(module: &Module) -> Vec<ExportItem> {
    let functions = module.funcs.iter().map(|it| it.id().into());
    functions
        .chain(module.tables.iter().map(|it| it.id().into()))
        .chain(module.memories.iter().map(|it| it.id().into()))
        .chain(module.globals.iter().map(|it| it.id().into()))
        .collect()
}

fn name(item: ExportItem) -> String {
    match item {
        ExportItem::Function(id) => id.index().to_string(),
        ExportItem::Table(id) => format!("t{}", id.index()),
        ExportItem::Memory(id) => format!("m{}", id.index()),
        ExportItem::Global(id) => format!("g{}", id.index()),
        ExportItem::Tag(id) => format!("e{}", id.index()),
    }
}
