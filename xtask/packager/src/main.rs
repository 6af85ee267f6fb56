//! `packager bind WASM FOLDER` writes the engine's JavaScript glue.
//! `packager finish FOLDER` moves the tools out of that engine, and orders the rest to compress better.
//! `packager packs FOLDER` writes each built-in pack as a bundle, a module and its types, and
//! each moment of a pack that has `split = true` as well.

mod arrange;
mod panics;
mod split;

use std::error::Error;
use std::fs;
use std::path::Path;

use fanfare_compile::{Contents, Examples, is_split, trim};
use fanfare_core::pack::{self, Pack};
use wasm_bindgen_cli_support::Bindgen;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", wasm, folder] => bind(wasm, folder),
        ["finish", folder] => finish(Path::new(folder)),
        ["packs", folder] => packs(Path::new(folder)),
        _ => Err("run `cargo xtask web`, which runs this".into()),
    }
}

fn bind(wasm: &str, folder: &str) -> Outcome {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("bindings").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true);
    let mut output = bindgen.remove_producers_section(true).generate_output()?;
    panics::strip(output.wasm_mut());
    output.emit(folder)?;
    let tools = Path::new(folder).join("tools.wasm");
    Ok(fs::write(tools, split::NO_TOOLS)?)
}

fn finish(folder: &Path) -> Outcome {
    let [engine, tools] = ["bindings_bg.wasm", "tools.wasm"].map(|name| folder.join(name));
    let [kept, moved] = split::split(&fs::read(&engine)?)?;
    fs::write(engine, arrange::arrange(&kept)?)?;
    Ok(fs::write(tools, moved)?)
}

fn packs(folder: &Path) -> Outcome {
    for name in fanfare_packs::names() {
        let pack = fanfare_compile::load(&name).map_err(|fault| fault.to_string())?;
        let whole = Contents {
            only: Vec::new(),
            examples: Examples::Scripts,
        };
        publish(&trim(&pack, &whole)?, folder, &name)?;
        let moments = pack::data(&pack).moments.iter();
        for moment in moments.filter(|moment| is_split(&pack) && !moment.is_guest()) {
            let alone = Contents {
                only: vec![moment.name.clone()],
                examples: Examples::None,
            };
            publish(
                &trim(&pack, &alone)?,
                folder,
                &format!("{name}/{}", moment.name),
            )?;
        }
    }
    Ok(())
}

/// Writes a bundle, a module whose default export is its address, and that module's types.
fn publish(pack: &Pack, folder: &Path, path: &str) -> Outcome {
    let (inner, name) = path.rsplit_once('/').unwrap_or(("", path));
    let module = format!("export default new URL('./{name}.fanfare', import.meta.url);\n");
    let types = format!(
        "import type {{ PackUrl }} from '{}types/index.js';\n\n{}\n\
         declare const pack: PackUrl<Facts>;\nexport default pack;\n",
        "../".repeat(path.split('/').count()),
        fanfare_compile::typescript(pack)
    );
    fs::create_dir_all(folder.join(inner))?;
    fs::write(folder.join(format!("{path}.fanfare")), pack.to_bundle())?;
    fs::write(folder.join(format!("{path}.js")), module)?;
    fs::write(folder.join(format!("{path}.d.ts")), types)?;
    Ok(())
}
