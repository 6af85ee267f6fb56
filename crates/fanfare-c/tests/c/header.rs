use std::fs;
use std::path::Path;

use crate::declarations;
use crate::toolchain::{is_installed, root, run, system};

fn keep_current(path: &Path, generated: &[u8]) {
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        fs::write(path, generated).unwrap();
    }
    let is_current = fs::read(path).unwrap() == generated;
    assert!(is_current, "run `cargo xtask generate` for {path:?}");
}

#[test]
fn the_declarations_for_c_csharp_and_lua_are_up_to_date() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(here.join("cbindgen.toml")).unwrap())
        .with_src(here.join("src/lib.rs"));
    let bindings = bindings.generate().unwrap();
    let mut header = Vec::new();
    bindings.write(&mut header);
    keep_current(&here.join("include/fanfare.h"), &header);

    let path = root().join("bindings/csharp/Fanfare/Native.g.cs");
    keep_current(&path, declarations::csharp(&bindings).as_bytes());

    let path = root().join("bindings/love/fanfare.lua");
    let lua = fs::read_to_string(&path).unwrap();
    let (before, rest) = lua.split_once("----\n").unwrap();
    let after = &rest[rest.find("-- ----").unwrap()..];
    let lua = format!("{before}----\n{}{after}", declarations::lua(&bindings));
    keep_current(&path, lua.as_bytes());
}

#[test]
fn the_header_is_valid_cpp() {
    if is_installed("c++") {
        run(system("c++")
            .args(["-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", "-xc++"])
            .arg("crates/fanfare-c/include/fanfare.h"));
    }
}
