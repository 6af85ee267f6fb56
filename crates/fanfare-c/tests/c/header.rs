use std::fs;
use std::path::Path;

use crate::toolchain::{is_installed, run, system};

#[test]
fn the_header_is_up_to_date() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(here.join("cbindgen.toml")).unwrap())
        .with_src(here.join("src/lib.rs"));
    let mut generated = Vec::new();
    bindings.generate().unwrap().write(&mut generated);

    let path = here.join("include/fanfare.h");
    if std::env::var_os("FANFARE_GENERATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let is_current = fs::read(path).unwrap() == generated;
    assert!(is_current, "run `cargo xtask generate`");
}

#[test]
fn the_header_is_valid_cpp() {
    if is_installed("c++") {
        run(system("c++")
            .args(["-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", "-xc++"])
            .arg("crates/fanfare-c/include/fanfare.h"));
    }
}
