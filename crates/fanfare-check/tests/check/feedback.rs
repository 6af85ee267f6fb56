//! Flashes that the game's camera and objects would show, and who is blamed for a flash.

use crate::packs::*;

#[test]
fn a_target_that_blinks_is_caught_and_one_that_flashes_is_limited() {
    let finding = caught("flash", ["opacity = [0.5,", "flash = [0.5,"], |value| {
        let wave = "{ sine = 0.5, period = '200ms' }]";
        let source = pack_of(&format!("[[target]]\nname = 'hero'\n{value} {wave}"));
        // A plain square is quick to paint.
        with(
            source,
            "parts/stand-in.toml",
            "params.index = 'int'\nlayer = [{ rect = 200, fill = '#808080' }]",
        )
    });
    assert!(finding.message.contains("this target cue"), "{finding}");
    assert_eq!(
        (finding.file.as_str(), finding.line),
        ("moments/win.toml", 6)
    );
}

#[test]
fn a_camera_that_swings_over_a_striped_backdrop_is_caught() {
    let stripes = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1920 1080'>\
        <path d='M700 400h40v280h-40zm80 0h40v280h-40zm80 0h40v280h-40zm80 0h40v280h-40z' fill='white'/></svg>";
    let example = "backdrop = 'fence'\n\
        input = [{ at = 0, do = 'fact', kind = 'win', data = { name = 'Ada', score = 1 } }]";
    let finding = caught("flash", ["1s", "200ms"], |length| {
        let cue = format!("[[camera]]\nx = {{ sine = 28, period = '200ms', for = '{length}' }}");
        let source = with(pack_of(&cue), "images/fence.svg", stripes);
        with(source, "examples/win.toml", example)
    });
    assert!(finding.message.contains("this camera cue"), "{finding}");
    assert!(finding.remedy.contains("camera"), "{finding}");
    assert_eq!(finding.line, 6);
}
