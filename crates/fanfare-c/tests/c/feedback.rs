use std::ffi::CStr;
use std::ptr::null;

use fanfare::Files;
use fanfare_c::*;

const HIT: &str = "
    rule = { on = 'hit', level = 'response' }
    camera = [{ x = { from = 10, to = 0, for = '400ms', ease = 'linear' } }]
    time = [{ for = '30ms' }]
    target = [{ name = 'slime', color = '#ff0000', flash = { from = 1, to = 0, for = '80ms', ease = 'linear' } }]
    marker = [{ name = 'coin', repeat = 2 }]
";

#[test]
fn feedback_and_a_markers_index_are_plain_values() {
    let files = Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/hit.toml", "fields = {}"),
        ("moments/hit.toml", HIT),
    ]);
    let bundle = fanfare::compile(files).unwrap().to_bundle();
    unsafe {
        let fanfare = fanfare_open_bundle(bundle.as_ptr(), bundle.len(), null());
        assert!(fanfare_tick(fanfare, 0.0));
        fanfare_input(fanfare, 0.0, cr#"{"do": "fact", "kind": "hit"}"#.as_ptr());
        assert!(fanfare_tick(fanfare, 40.0));

        let now = &*fanfare_feedback(fanfare);
        assert_eq!(
            (now.camera_x, now.game_delta, now.target_count),
            (9.0, 10.0, 1)
        );
        assert_eq!(CStr::from_ptr((**now.targets).name), c"slime");
        let slime = &*fanfare_target(fanfare, c"slime".as_ptr());
        assert_eq!((slime.flash, slime.red, slime.green), (0.5, 1.0, 0.0));
        let other = &*fanfare_target(fanfare, c"bat".as_ptr());
        assert_eq!((other.flash, other.scale_x), (0.0, 1.0));
        assert!(fanfare_target(fanfare, null()).is_null());

        let indices = std::iter::from_fn(|| Some(fanfare_poll(fanfare).as_ref()?.index));
        assert!(indices.eq([-1, 0, 1]));
        fanfare_close(fanfare);
    }
}
