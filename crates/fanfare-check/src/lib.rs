//! fanfare-check
