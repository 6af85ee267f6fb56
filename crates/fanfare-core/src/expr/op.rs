//! The operations of compiled expressions.

use serde::{Deserialize, Serialize};

/// Bundles hold these, so add at the end, and never change a name or a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    If,
    And,
    Or,
    Not,
    /// `value ?? fallback`.
    Else,
    /// `[value, body]`: the body with the value as its variable, or null if the value is.
    With,
    Equal,
    Less,
    AtMost,
    /// Adds numbers, and joins texts or lists.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Pow,
    Log10,
    Sin,
    Cos,
    Atan2,
    Mix,
    Clamp,
    Random,
    /// An element of a list, or a field of a record.
    Index,
    Size,
    /// `[value, list]`.
    In,
    IndexOf,
    Take,
    Range,
    Sum,
    /// Of one list, as is `Max`.
    Min,
    Max,
    /// `[list, body]`, as are the six that follow.
    Filter,
    Map,
    All,
    Exists,
    MaxBy,
    MinBy,
    SortBy,
    /// Prints each argument in turn.
    Print,
    Join,
    Upper,
    Lower,
    Initial,
    Fixed,
    Grouped,
    /// `[text, values]`: the value that is this text in any letter case, or else null.
    Among,
    /// Evaluates its argument with a decimal point in every locale, for text that a machine reads.
    Neutral,
    /// `[tag, text, tag, text, …]`: the text in the viewer's language, or else the first.
    Translate,
    /// `[by, other, key, text, key, text, …]`: the form of a phrase.
    Form,
    /// `[list, start, body]`: the last total. The body's variables are the total, then the element.
    Fold,
    /// The same, giving the total after each element.
    Scan,
    /// `[text]`: a tag of rich text, such as `color=gold`. The pack reads it as an empty text.
    Tag,
    /// `[number, places]`: such as 1.2M.
    Short,
}
