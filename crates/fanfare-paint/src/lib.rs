//! fanfare-paint
