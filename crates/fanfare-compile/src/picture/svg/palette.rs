//! Gives an SVG the colours of its pack's palette, as the CSS variables `--palette-NAME`.

use fanfare_core::diagnosis::Diagnosis;

use super::css_value::Variables;
use crate::picture::Neighbours;

pub const PREFIX: &str = "--palette-";

/// Those that its text reads.
pub fn variables(text: &str, neighbours: &Neighbours) -> Result<Variables, Diagnosis> {
    let mut variables = Variables::new();
    for (at, _) in text.match_indices(PREFIX) {
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        let variable = text[at..].split(|letter| !is_plain(letter)).next();
        let variable = variable.unwrap_or(PREFIX);
        if text[..at].trim_end().ends_with('(') && !variables.contains_key(variable) {
            let color = neighbours.color(&variable[PREFIX.len()..]);
            let line = || 1 + text[..at].matches('\n').count();
            let color = color.map_err(|fault| fault.within(format_args!("line {}", line())))?;
            variables.insert(variable.to_owned(), color);
        }
    }
    Ok(variables)
}
