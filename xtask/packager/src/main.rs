//! `packager bind WASM FOLDER` writes the engine's JavaScript glue.
//! `packager arrange WASM` orders its functions so that it compresses better.
//! `packager packs FOLDER` writes each built-in pack as a bundle, a module and its types.

mod arrange;

use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", wasm, folder] => bind(wasm, folder),
        ["arrange", wasm] => Ok(fs::write(wasm, arrange::arrange(&fs::read(wasm)?)?)?),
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
    // A panic is a trap whose message nobody sees, so all that would word it can go: 5 kB gzipped.
    for function in output.wasm_mut().funcs.iter_mut() {
        if function.name.as_deref().is_some_and(only_panics) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(output.emit(folder)?)
}

/// Whether a function of that name is one by which Rust's core library panics.
fn only_panics(name: &str) -> bool {
    const MARKS: [&str; 4] = ["::panicking::", "::panic_", "_fail", "::capacity_overflow"];
    let is_rusts = name.starts_with("core") || name.starts_with("alloc");
    is_rusts && !name.contains('<') && MARKS.iter().any(|mark| name.contains(mark))
}

fn packs(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)?;
    for name in fanfare_packs::names() {
        let pack = fanfare_compile::load(&name).map_err(|fault| fault.to_string())?;
        let module = format!("export default new URL('./{name}.fanfare', import.meta.url);\n");
        let types = format!(
            "import type {{ PackUrl }} from '../types/index.js';\n\n{}\n\
             declare const pack: PackUrl<Facts>;\nexport default pack;\n",
            fanfare_compile::typescript(&pack)
        );
        fs::write(folder.join(format!("{name}.fanfare")), pack.to_bundle())?;
        fs::write(folder.join(format!("{name}.js")), module)?;
        fs::write(folder.join(format!("{name}.d.ts")), types)?;
    }
    Ok(())
}
