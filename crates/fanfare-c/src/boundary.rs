//! What crosses to and from C: pointers, text, times and faults.

use std::cell::RefCell;
use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fanfare::Time;

use crate::Fanfare;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

thread_local! {
    static LAST_FAULT: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so, or "" if none has. It lasts until the next
/// failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn fanfare_error() -> *const c_char {
    let text = LAST_FAULT.try_with(|fault| fault.borrow().as_ptr());
    text.unwrap_or(c"".as_ptr())
}

/// Does the work of one function, and turns a fault or a panic into `failure` and a text.
pub fn guard<T>(failure: T, work: impl FnOnce() -> Outcome<T>) -> T {
    let fault = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return value,
        Ok(Err(fault)) => fault.to_string(),
        Err(panic) => {
            let cause = (panic.downcast_ref::<String>().map(String::as_str))
                .or_else(|| panic.downcast_ref::<&str>().copied())
                .unwrap_or("no message");
            format!("Fanfare has a bug ({cause}): close this handle, and please report it")
        }
    };
    // A thread that is ending has nowhere left to keep it.
    let _ = LAST_FAULT.try_with(|last| last.replace(c_string(&fault)));
    failure
}

/// A NUL inside the text would cut it short, so it becomes the replacement character.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub unsafe fn handle<'a>(fanfare: *mut Fanfare) -> Outcome<&'a mut Fanfare> {
    unsafe { fanfare.as_mut() }
        .ok_or_else(|| "`fanfare` is NULL: pass what fanfare_open returned, if it succeeded".into())
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(format!("`{name}` is NULL: pass a string").into());
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|fault| format!("`{name}` is not UTF-8 ({fault}): convert it first").into())
}

pub unsafe fn bytes<'a>(pointer: *const u8, size: usize, name: &str) -> Outcome<&'a [u8]> {
    const LARGEST: usize = 1 << 30;
    if pointer.is_null() {
        return Err(format!("`{name}` is NULL: pass its bytes").into());
    }
    if size > LARGEST {
        return Err(format!("`{name}` is past the limit of 1 GiB: check its size").into());
    }
    Ok(unsafe { std::slice::from_raw_parts(pointer, size) })
}

pub fn time(now: f64) -> Outcome<Time> {
    Time::from_millis_f64(now).ok_or_else(|| "`now` is NaN: pass a time in milliseconds".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_failure_with_its_text() {
        let index = 7;
        assert_eq!(guard(-1, || panic!("there is no index {index}")), -1);
        let told = unsafe { CStr::from_ptr(fanfare_error()) }.to_string_lossy();
        assert!(told.contains("Fanfare has a bug (there is no index 7)"));
    }
}
