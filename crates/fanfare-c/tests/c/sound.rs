use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use fanfare_c::*;

use crate::toolchain::root;

const WIN: &CStr = cr#"{"do": "fact", "kind": "win", "data": {"name": "Ada"}}"#;

/// The peak of a win's first 100 ms, on a sound that opens after the input `before`.
fn peak_after(before: &CStr) -> f32 {
    let pack = root().join("crates/fanfare/tests/hosts/pack");
    let pack = CString::new(pack.to_str().unwrap()).unwrap();
    let mut samples = [0.0_f32; 2 * 4800];
    unsafe {
        let fanfare = fanfare_open(pack.as_ptr(), null());
        assert_eq!(fanfare_input(fanfare, 5000.0, before.as_ptr()), 0);
        let sound = fanfare_sound_open(fanfare, 48_000);
        assert!(fanfare_sound_fill(sound, samples.as_mut_ptr(), 4800));
        assert_eq!(fanfare_input(fanfare, 5100.0, WIN.as_ptr()), 1);
        let allocations = allocation_counter::measure(|| {
            assert!(!fanfare_sound_fill(null_mut(), samples.as_mut_ptr(), 4800));
            assert!(fanfare_sound_fill(sound, samples.as_mut_ptr(), 4800));
        });
        assert_eq!(allocations.count_total, 0);
        fanfare_sound_close(sound);
        fanfare_close(fanfare);
    }
    samples.into_iter().map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn sound_fills_without_allocating_at_a_volume_set_before_it_opened() {
    let full = peak_after(cr#"{"do": "skip"}"#);
    let quiet = peak_after(cr#"{"do": "settings", "volume": 0.25}"#);
    assert!(quiet > 0.0 && quiet < full / 2.0, "{quiet} of {full}");
}
