//! The values of `render`'s options, as people type them.

use std::path::PathBuf;

use anyhow::{Result, bail};
use fanfare::Pack;
use fanfare_core::pack;
use fanfare_core::style::Ink;

/// Milliseconds, from `1400`, `1400ms` or `1.4s`.
pub fn time(text: &str) -> Result<f64, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) = match (text.strip_suffix("ms"), text.strip_suffix('s')) {
        (Some(number), _) => (number, 1.0),
        (None, Some(number)) => (number, 1000.0),
        (None, None) => (text.as_str(), 1.0),
    };
    let time = number.trim().parse::<f64>().map(|number| number * unit);
    (time.ok().filter(|time| time.is_finite() && *time >= 0.0))
        .ok_or_else(|| "write a time from 0 up, as 1400, 1400ms or 1.4s".to_owned())
}

pub fn slot(text: &str) -> Result<(String, PathBuf), String> {
    match text.split_once('=') {
        Some((name, path)) if !name.is_empty() && !path.is_empty() => {
            Ok((name.to_owned(), path.into()))
        }
        _ => Err("write the slot's name and a file, as photo=raccoon.jpg".to_owned()),
    }
}

/// An opaque colour, as a pack would write it. The `#`, which shells dislike, may be left out.
pub fn color(text: &str, pack: &Pack) -> Result<[u8; 3]> {
    let parse = |text: &str| Ink::parse(text, &[&pack::data(pack).theme.palette]);
    match parse(text).or_else(|fault| parse(&format!("#{text}")).map_err(|_| fault)) {
        Ok(Ink::Solid(color)) if color.a >= 1.0 => {
            Ok([color.r, color.g, color.b].map(|level| (level * 255.0).round() as u8))
        }
        Ok(_) => bail!("--background must be one opaque colour: for alpha, use --transparent"),
        Err(fault) => bail!("--background is not a colour: {fault}"),
    }
}
