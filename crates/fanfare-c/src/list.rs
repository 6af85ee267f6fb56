//! What the pointers in an event or a frame point to.

use std::ffi::{CString, c_char};
use std::ptr::null;

use crate::boundary::c_string;

/// Structs that C reaches through an array of pointers, so that their size is never compiled in.
pub struct List<T> {
    items: Vec<T>,
    pointers: Vec<*const T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            pointers: Vec::new(),
        }
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        list.refill(items);
        list
    }
}

impl<T> List<T> {
    /// Replaces the items, in the same memory if they fit.
    pub fn refill(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.clear();
        self.items.extend(items);
        self.pointers.clear();
        (self.pointers).extend(self.items.iter().map(std::ptr::from_ref));
    }

    pub fn start(&self) -> *const *const T {
        start_of(&self.pointers)
    }

    pub fn count(&self) -> usize {
        self.pointers.len()
    }
}

/// NULL for an empty array, whose own pointer would dangle.
pub fn start_of<T>(array: &[T]) -> *const T {
    array.first().map_or(null(), |_| array.as_ptr())
}

#[derive(Default)]
pub struct Strings(Vec<CString>);

impl Strings {
    /// The pointer lasts as long as these strings do.
    pub fn hold(&mut self, text: &str) -> *const c_char {
        self.0.push(c_string(text));
        self.0[self.0.len() - 1].as_ptr()
    }
}
