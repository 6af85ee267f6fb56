//! Every way in which the room says no. A refused message changes nothing.

use serde::Serialize;

pub type Verdict<T = ()> = Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", content = "detail", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("That message is too large: the limit is {0} bytes.")]
    TooLarge(usize),
    #[error("Too many messages at once. Wait a second, then try again.")]
    TooFrequent,
    #[error("That message was not understood ({0}). Reload the page.")]
    Malformed(String),
    #[error("No room has that code. Check the letters on the stage.")]
    WrongCode,
    #[error("No room has this link. Open the one that the server printed, or a new room.")]
    WrongKey,
    #[error("Your seat is gone. Join again with the code on the stage.")]
    NoSeat,
    #[error("This room has closed.")]
    Shut,
    #[error("The server has its limit of {0} rooms. Close one, or try again later.")]
    NoRooms(usize),
    #[error("The server has all the connections that it can take. Try again later.")]
    Busy,
    #[error("This connection has joined already.")]
    AlreadyJoined,
    #[error("The room is full. Ask the host to free a seat.")]
    Full,
    #[error("Someone here has that name. Choose another.")]
    NameTaken,
    #[error("Write between 1 and {0} characters.")]
    Length(usize),
    #[error("Only the host can do that.")]
    HostOnly,
    #[error("Only a player can do that, on their own phone.")]
    PlayersOnly,
    #[error("Only the operator can do that.")]
    OperatorOnly,
    #[error("The game has moved on, so that tap did nothing.")]
    Stale,
    #[error("Time was up, so that tap did not count.")]
    TooLate,
    #[error("Your choice is locked already.")]
    Locked,
    #[error("This round began without you. You are in the next one.")]
    NotInRound,
    #[error("That is not one of the choices.")]
    NoSuchChoice,
    #[error("That one is yours. Choose another.")]
    OwnEntry,
    #[error("That needs at least {0} players who are not away.")]
    TooFewPlayers(usize),
    #[error("Too few unplayed prompts are within the limits. Widen them, or reshuffle the decks.")]
    DeckSpent,
    #[error("Give it a moment: an instruction can be passed after {0} seconds.")]
    TooSoon(u64),
    #[error("A drawing may have {0} strokes and {1} points. Undo a few.")]
    TooMuchInk(usize, usize),
    #[error("The drawing did not arrive whole. Send it again.")]
    BrokenDrawing,
    #[error("That link has been shown or taken out already.")]
    LinkGone,
}

impl Refusal {
    pub fn malformed(fault: serde_json::Error) -> Self {
        Self::Malformed(fault.to_string())
    }
}

pub fn require(condition: bool, otherwise: Refusal) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// A player's words on one line, without the controls that hide or reorder what is around them.
pub fn tidy(text: &str, longest: usize) -> Verdict<String> {
    let is_hidden = |letter: char| {
        let is_format = matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
            || ('\u{202a}'..='\u{202e}').contains(&letter)
            || ('\u{2060}'..='\u{2069}').contains(&letter);
        is_format || (letter.is_control() && !letter.is_whitespace())
    };
    let shown = text.replace(is_hidden, "");
    let line = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = (1..=longest).contains(&line.chars().count());
    require(fits, Refusal::Length(longest))?;
    Ok(line)
}
