//! The result is there when a moment settles, and the same in each of its forms.
//!
//! Forms may word it differently. What they must share is the headline's substance: its numbers,
//! and those of its words that came from the fact.

use fanfare_core::display::Op;
use fanfare_core::frame::{Frame, display_list};
use fanfare_core::pack::Level;
use serde_json::Value;

use crate::survey::Play;
use crate::{Finding, FindingKind};

pub fn check(play: &Play<'_>) -> Vec<Finding> {
    let score = &play.scene.score;
    if play.rule().level < Level::Result {
        return Vec::new();
    }
    let headline = Headline::of(play);
    let settled = play.frame(play.settled());
    let mut findings = Vec::from_iter(hidden(play, &headline, &settled));
    let mut differs = |form: &str, lacks: Option<String>, remedy: &str| {
        if let Some(lacks) = lacks {
            let message = format!("its {form} form lacks {lacks}");
            let finding = play.finding(FindingKind::ResultDiffers, play.settled(), message, remedy);
            findings.push(finding.about(form));
        }
    };
    differs(
        "reduced-motion",
        lost_when_still(&settled, &play.frame(score.still)),
        "make `still` a time at which all the settled text and actions are on show",
    );
    differs(
        "badge",
        (play.badge()).and_then(|badge| headline.missing_from(visible_text(&badge))),
        "have the theme's badge print the `headline`",
    );
    differs(
        "spoken",
        (score.result.spoken.as_deref()).and_then(|spoken| headline.missing_from([spoken])),
        "put all of the headline's facts in `spoken`, or leave `spoken` out",
    );
    findings
}

fn hidden(play: &Play<'_>, headline: &Headline<'_>, settled: &Frame) -> Option<Finding> {
    let (message, remedy) = if headline.text.is_empty() {
        let message = "its headline is empty, and so it has no badge";
        (message.to_owned(), "give it a `headline` for every fact")
    } else {
        let lacks = headline.missing_from(visible_text(settled))?;
        let remedy = "show it in a text layer that stays, or reword the `headline`";
        (format!("its settled frame lacks {lacks}"), remedy)
    };
    Some(play.finding(FindingKind::ResultHidden, play.settled(), message, remedy))
}

fn lost_when_still(settled: &Frame, still: &Frame) -> Option<String> {
    let kept: Vec<&str> = visible_text(still).collect();
    if let Some(lost) = visible_text(settled).find(|text| !kept.contains(text)) {
        return Some(format!("the text {lost:?}"));
    }
    let is_kept = |action| still.buttons().iter().any(|kept| kept.action == action);
    let mut buttons = settled.buttons().iter();
    let lost = buttons.find(|button| !is_kept(button.action.clone()))?;
    Some(format!("the action `{}`", lost.action))
}

fn visible_text(frame: &Frame) -> impl Iterator<Item = &str> {
    let list = display_list(frame);
    list.items().filter_map(|item| match item.op {
        Op::Text(text) if item.opacity >= super::text::FAINTEST => {
            list.chars.get(text.range.clone())
        }
        _ => None,
    })
}

struct Headline<'a> {
    text: &'a str,
    words: Vec<String>,
    /// The words of the fact's own text.
    given: Vec<String>,
}

impl<'a> Headline<'a> {
    fn of(play: &'a Play<'_>) -> Self {
        let text = &play.scene.score.result.headline;
        Self {
            text,
            words: words(text),
            given: words(&text_of(&play.data())),
        }
    }

    /// Describes what the texts leave out.
    fn missing_from<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> Option<String> {
        let shown: Vec<String> = texts.into_iter().flat_map(words).collect();
        // Scripts without spaces, and layers of one letter each, part words elsewhere.
        let joined = shown.concat();
        let is_shown =
            |word: &String| shown.contains(word) || !is_number(word) && joined.contains(word);
        let is_substance = |word: &&String| is_number(word) || self.given.contains(word);
        let mut substance = self.words.iter().filter(is_substance);
        if let Some(word) = substance.find(|word| !is_shown(word)) {
            return Some(format!("the {word:?} of the headline {:?}", self.text));
        }
        let is_absent = !self.words.is_empty() && !self.words.iter().any(is_shown);
        is_absent.then(|| format!("every word of the headline {:?}", self.text))
    }
}

/// All the strings of a fact's data.
pub fn text_of(data: &Value) -> String {
    match data {
        Value::String(text) => format!("{text} "),
        Value::Array(items) => items.iter().map(text_of).collect(),
        Value::Object(fields) => fields.values().map(text_of).collect(),
        _ => String::new(),
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// Runs of letters in lower case, and runs of digits without their separators.
fn words(text: &str) -> Vec<String> {
    const SEPARATORS: [char; 5] = [',', '.', '\'', '\u{a0}', '\u{202f}'];
    // Through upper case, so that a word equals its own capitals: ß and SS.
    let text = text.to_uppercase().to_lowercase();
    let mut words = vec![String::new()];
    for character in text.chars() {
        let Some(word) = words.last_mut() else { break };
        if is_number(word) && SEPARATORS.contains(&character) {
            continue;
        }
        if !character.is_alphanumeric() {
            words.push(String::new());
        } else if word.is_empty() || is_number(word) == character.is_numeric() {
            word.push(character);
        } else {
            words.push(character.into());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_ignore_case_punctuation_and_grouping() {
        let words = super::words("Straße ×1,250pts · 4 of 6.");
        assert_eq!(words, ["strasse", "1250", "pts", "4", "of", "6"]);
    }
}
