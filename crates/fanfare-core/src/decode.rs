//! Text files, however an editor saved them.

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. Line ends stay as they are.
pub fn text(bytes: &[u8]) -> Result<String, String> {
    const REMEDY: &str = "save the file as UTF-8";
    // Our files start with an ASCII character, whose zero byte shows UTF-16 and its order.
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            return Err(format!("this is UTF-32, or not text at all: {REMEDY}"));
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|fault| {
            let valid = &bytes[..fault.valid_up_to()];
            1 + valid.iter().filter(|byte| **byte == b'\n').count()
        }),
    };
    let text = text.map_err(|line| format!("line {line} is neither UTF-8 nor UTF-16: {REMEDY}"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// An error is the number of the first line that cannot be read.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, usize> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let line_after = |text: &str| 1 + text.matches('\n').count();
    let mut text = String::with_capacity(pairs.len());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(letter.map_err(|_| line_after(&text))?);
    }
    if rest.is_empty() {
        Ok(text)
    } else {
        Err(line_after(&text))
    }
}
