//! Splits text into graphemes, and finds where its lines may break.

use fanfare_core::text::{Grapheme, JOINING_SCRIPTS};
use icu_properties::PropertyNamesShort;
use icu_properties::props::Script;
use icu_properties::script::ScriptWithExtensions;
use icu_segmenter::{GraphemeClusterSegmenter, LineSegmenter};

pub fn graphemes(text: &str) -> Vec<Grapheme> {
    // Thai, Lao, Khmer and Burmese need dictionaries to find where a line may break.
    let lines = LineSegmenter::new_dictionary(Default::default());
    let breaks: Vec<usize> = lines.segment_str(text).collect();
    let ends: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    let describe = |&[start, end]: &[usize; 2]| {
        let first = text[start..].chars().next();
        Grapheme {
            length: end - start,
            may_start_line: breaks.binary_search(&start).is_ok(),
            joins: first.is_some_and(joins),
            is_digit: first.is_some_and(char::is_numeric),
        }
    };
    ends.array_windows().map(describe).collect()
}

fn joins(character: char) -> bool {
    let scripts = ScriptWithExtensions::new().get_script_extensions_val(character);
    let mut codes = (scripts.iter()).filter_map(|one| PropertyNamesShort::<Script>::new().get(one));
    character.is_alphabetic() && codes.any(|code| JOINING_SCRIPTS.contains(code))
}
