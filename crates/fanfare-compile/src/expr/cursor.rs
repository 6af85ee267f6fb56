//! Reads tokens on demand. Where a name ends depends on the scope, so there is no token list.

use std::ops::Range;

use fanfare_core::value::Value;

use super::Fault;

#[derive(Clone, Default)]
pub struct Cursor {
    source: std::rc::Rc<str>,
    /// The byte after the last token taken.
    pub at: usize,
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn length_while(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

impl Cursor {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.into(),
            at: 0,
        }
    }

    /// All that is unread, white space included.
    pub fn rest(&self) -> &str {
        &self.source[self.at..]
    }

    /// What is unread, from the next token.
    pub fn ahead(&self) -> &str {
        self.rest().trim_start()
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.source.len() - self.ahead().len()
    }

    pub fn text(&self, span: Range<usize>) -> &str {
        &self.source[span]
    }

    /// Takes `length` bytes from the next token on, and gives their span.
    pub fn take(&mut self, length: usize) -> Range<usize> {
        let start = self.start();
        self.at = start + length;
        start..self.at
    }

    pub fn sees(&self, token: &str) -> bool {
        if token.starts_with(in_word) {
            self.word() == token
        } else {
            self.ahead().starts_with(token)
        }
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.take(token.len());
        }
        seen
    }

    pub fn expect(&mut self, token: &str, remedy: &str) -> Result<(), Fault> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`"), remedy))
        }
    }

    /// A fault at the next token. Habits from other languages get a remedy of their own.
    pub fn expected(&self, what: &str, remedy: &str) -> Fault {
        let first = self.ahead().chars().next().map_or(0, char::len_utf8);
        let found = &self.ahead()[..self.word().len().max(first)];
        let remedy = match found {
            "=" => "compare with `==`",
            "&" | "and" => "write `&&`",
            "|" | "or" => "write `||`",
            "^" => "write `pow(x, power)`",
            "if" => "write `condition ? a : b`",
            "“" | "”" | "‘" | "’" => "use straight quotes",
            _ => remedy,
        };
        let message = match found {
            "" => format!("expected {what}, but the text ends"),
            _ => format!("expected {what}, not `{found}`"),
        };
        Fault::new(self.start()..self.start() + found.len(), message, remedy)
    }

    /// The next letters, digits and underscores. May be empty.
    pub fn word(&self) -> &str {
        let ahead = self.ahead();
        &ahead[..length_while(ahead, in_word)]
    }

    /// Whether the next word is followed by an opening bracket.
    pub fn sees_call(&self) -> bool {
        let after = &self.ahead()[self.word().len()..];
        !self.word().is_empty() && after.trim_start().starts_with('(')
    }

    /// The names that could come next, longest first: `a-b-c`, `a-b`, `a`.
    pub fn names(&self) -> Vec<String> {
        const MOST_HYPHENS: usize = 12;
        let ahead = self.ahead();
        let mut names = Vec::new();
        let mut end = self.word().len();
        while end > 0 && names.len() <= MOST_HYPHENS {
            names.insert(0, ahead[..end].to_owned());
            let Some(tail) = ahead[end..].strip_prefix('-') else {
                break;
            };
            let length = length_while(tail, in_word);
            // In `a-1.5` and `a-max(b, c)` the hyphen can only be a minus.
            let after = &tail[length..];
            let fraction = after.strip_prefix('.').is_some_and(starts_with_digit);
            if length == 0 || fraction || after.starts_with('(') {
                break;
            }
            end += 1 + length;
        }
        names
    }

    /// `span`, widened over the words that hyphens join to it.
    pub fn hyphenated(&self, span: &Range<usize>) -> Range<usize> {
        let joined = |c| in_word(c) || c == '-';
        let start = self.source[..span.start].trim_end_matches(joined).len();
        start..span.end + length_while(&self.source[span.end..], joined)
    }

    pub fn sees_number(&self) -> bool {
        starts_with_digit(self.ahead().strip_prefix('.').unwrap_or(self.ahead()))
    }

    /// A number, or a time in milliseconds.
    pub fn number(&mut self) -> Result<Value, Fault> {
        let span = self.take(number_length(self.ahead()));
        let digits = self.text(span.clone()).to_ascii_lowercase();
        let unit = self.word().to_ascii_lowercase();
        let is_time = unit == "s" || unit == "ms";
        if is_time {
            self.take(unit.len());
        } else if self.rest().starts_with(in_word) {
            return Err(Fault::new(
                self.take(unit.len()),
                format!("unknown unit `{unit}`"),
                "a time is in `s` or `ms`, and other numbers have no unit",
            ));
        }
        let shift = if unit == "s" { 3 } else { 0 };
        number_value(&digits, shift, is_time)
            .ok_or_else(|| Fault::new(span, "this number is too large", "keep it under 1e308"))
    }

    /// Text in the quotes that come next.
    pub fn quoted(&mut self) -> Result<String, Fault> {
        let opening = self.take(1);
        let quote = self.text(opening.clone()).to_owned();
        let mut text = String::new();
        while let Some(c) = self.next_char() {
            match c {
                '\\' => text.push(self.escape()?),
                _ if quote.starts_with(c) => return Ok(text),
                _ => text.push(c),
            }
        }
        Err(Fault::new(
            opening.start..self.at,
            "this text is never closed",
            format!("end it with {quote}"),
        ))
    }

    pub fn next_char(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn escape(&mut self) -> Result<char, Fault> {
        let start = self.at - 1;
        let escaped = match self.next_char() {
            Some('n') => Some('\n'),
            Some('t') => Some('\t'),
            Some('u') => {
                let digits: String = (0..4).filter_map(|_| self.next_char()).collect();
                u32::from_str_radix(&digits, 16)
                    .ok()
                    .and_then(char::from_u32)
            }
            other => other.filter(|c| matches!(c, '\\' | '\'' | '"')),
        };
        let remedy = r#"choose from \n, \t, \\, \', \" and \u with four hex digits"#;
        escaped.ok_or_else(|| Fault::new(start..self.at, "unknown escape", remedy))
    }
}

fn number_length(text: &str) -> usize {
    let digits_from = |at: usize| at + length_while(&text[at..], |c| c.is_ascii_digit());
    let mut end = digits_from(0);
    for marks in [&["."][..], &["e", "E", "e-", "E-", "e+", "E+"]] {
        let leads_digits = |mark: &&&str| {
            text[end..]
                .strip_prefix(**mark)
                .is_some_and(starts_with_digit)
        };
        if let Some(mark) = marks.iter().find(leads_digits) {
            end = digits_from(end + mark.len());
        }
    }
    end
}

/// `digits` times ten to the `shift`. Shifting the text keeps `1.001s` at exactly 1001.
fn number_value(digits: &str, shift: u32, is_time: bool) -> Option<Value> {
    let exact = digits.parse::<u64>().ok();
    if let Some(whole) = exact.and_then(|whole| whole.checked_mul(10_u64.pow(shift))) {
        return Some(Value::Int(whole.into()));
    }
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) + i64::from(shift);
    let number: f64 = format!("{mantissa}e{exponent}").parse().ok()?;
    if is_time && number.fract() == 0.0 && number < 1e15 {
        return Some(Value::Int(number as i128));
    }
    number.is_finite().then_some(Value::Number(number))
}

/// The parts of an expression between its outermost `&&`s.
pub fn conjuncts(source: &str) -> Vec<Range<usize>> {
    let trimmed = |span: Range<usize>| {
        let text = &source[span.clone()];
        let start = span.end - text.trim_start().len();
        start..start + text.trim().len()
    };
    let whole = vec![trimmed(0..source.len())];
    let mut cursor = Cursor::new(source);
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0);
    loop {
        cursor.at = cursor.start();
        if cursor.sees("'") || cursor.sees("\"") {
            if cursor.quoted().is_err() {
                return whole;
            }
        } else if depth == 0 && cursor.eat("&&") {
            parts.push(trimmed(start..cursor.at - 2));
            start = cursor.at;
        } else if !cursor.eat("??") {
            match cursor.next_char() {
                Some('(' | '[' | '{') => depth += 1,
                Some(')' | ']' | '}') => depth -= 1,
                // These bind more loosely, so the expression is no conjunction.
                Some('|' | '?') if depth == 0 => return whole,
                Some(_) => {}
                None => break,
            }
        }
    }
    parts.push(trimmed(start..source.len()));
    parts
}
