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
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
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
