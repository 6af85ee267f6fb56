//! The compiler watches the files that are embedded, and this watches for new ones.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
