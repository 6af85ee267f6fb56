//! Text files, however an editor saved them.

use crate::diagnosis::Diagnosis;

/// Reads UTF-8, or the encoding that a byte-order mark names. Line ends stay as they are.
pub fn text(bytes: &[u8]) -> Result<String, Diagnosis> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_bad = |letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER;
    let Some(place) = text.find(is_bad) else {
        return Ok(text.into_owned());
    };
    let line = 1 + text[..place].matches('\n').count();
    let cause = if text.contains('\0') {
        "it has zero bytes, as in UTF-32, in UTF-16 without a byte-order mark, or in a file that is not text".to_owned()
    } else {
        format!("line {line} is not {}", encoding.name())
    };
    Err(Diagnosis::new(cause, "save the file as UTF-8"))
}

/// The text in the encoding of `original`, with its byte-order mark if it has one.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) =
        encoding_rs::Encoding::for_bom(original).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    // The library reads UTF-16, but does not write it.
    if encoding == encoding_rs::UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == encoding_rs::UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}
