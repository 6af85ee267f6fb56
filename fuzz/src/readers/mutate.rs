//! A mutation that keeps TOML and JSON well formed, which a change of random bytes seldom does.

use std::ops::Range;

use fanfare_core::hash::Hash;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "1e-30",
    "1e-320",
    "1000",
    "65536",
    "1e9",
    "-1e9",
    "4294967295",
    "18446744073709551615",
    "1e38",
    "1e308",
    "-1e308",
];

/// Puts extreme numbers in place of some, or one quoted text in place of another. `None` for one
/// seed in four, which leaves the bytes to the fuzzer.
pub fn swap_values(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut dice = Hash(seed.into());
    let mut roll = |sides: usize| {
        dice = dice.word(0);
        (dice.0 as usize).checked_rem(sides)
    };
    let (spans, value) = match roll(4)? {
        0 => return None,
        1 => {
            let texts = texts(input);
            let text = texts[roll(texts.len())?].clone();
            (texts, &input[text])
        }
        _ => (numbers(input), NUMBERS[roll(NUMBERS.len())?].as_bytes()),
    };
    let span = &spans[roll(spans.len())?];
    Some([&input[..span.start], value, &input[span.end..]].concat())
}

fn texts(input: &[u8]) -> Vec<Range<usize>> {
    let quotes: Vec<usize> = (0..input.len()).filter(|at| input[*at] == b'"').collect();
    let pairs = quotes.as_chunks().0.iter();
    pairs.map(|[open, close]| open + 1..*close).collect()
}

fn numbers(input: &[u8]) -> Vec<Range<usize>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let mut spans = Vec::new();
    let mut start = 0;
    for run in input.chunk_by(|a, b| is_numeric(a) == is_numeric(b)) {
        if run[0].is_ascii_digit() {
            spans.push(start..start + run.len());
        }
        start += run.len();
    }
    spans
}
