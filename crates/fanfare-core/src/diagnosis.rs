//! What is wrong with something that a user wrote, and what to do about it.

use std::fmt;

/// A cause and its remedy, kept apart so that each reader can lay them out its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    pub cause: String,
    /// Absent where the cause says it all, or where only the caller knows what to do.
    pub remedy: Option<String>,
}

impl Diagnosis {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            remedy: Some(remedy.into()),
        }
    }

    /// The same fault, with where it lies in front of its cause.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.cause = format!("{place}: {}", self.cause);
        self
    }
}

impl From<String> for Diagnosis {
    fn from(cause: String) -> Self {
        Self {
            cause,
            remedy: None,
        }
    }
}

impl From<&str> for Diagnosis {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)?;
        match &self.remedy {
            Some(remedy) => write!(out, ": {remedy}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnosis {}
