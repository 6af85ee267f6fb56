//! Joins the readers to libFuzzer. The main workspace's tests build `readers` without it.

pub mod readers;

use std::fs;
use std::path::Path;

/// Puts the seeds where `cargo xtask fuzz` keeps that target's corpus.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = root.join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus can be made");
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).expect("a seed can be written");
    }
}

/// Fuzzes the reader of that name.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        use $crate::readers::{mutate, $name};

        libfuzzer_sys::fuzz_target!(
            init: $crate::sow(stringify!($name), $name::seeds()),
            |input: &[u8]| {
                let _ = $name::run(input);
            }
        );

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
            match mutate::swap_values(&data[..size], seed) {
                Some(changed) if changed.len() <= room => {
                    data[..changed.len()].copy_from_slice(&changed);
                    changed.len()
                }
                _ => libfuzzer_sys::fuzzer_mutate(data, size, room),
            }
        });
    };
}
