//! Embeds the packs. In a debug build of this repository they are read from their folders instead,
//! so that editing one rebuilds nothing.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(from_folders)");
    println!("cargo::rerun-if-env-changed=FANFARE_PACKS_FROM_FOLDERS");
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    if is_debug && env::var_os("FANFARE_PACKS_FROM_FOLDERS").is_some() {
        println!("cargo::rustc-cfg=from_folders");
    } else {
        // The compiler watches the files that are embedded, and this watches for new ones.
        println!("cargo::rerun-if-changed=.");
    }
}
