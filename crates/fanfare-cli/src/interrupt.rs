//! Ctrl-C and its kin, put off until a command has cleaned up.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a request to stop only sets this flag. The caller must soon return.
pub fn defer() -> Result<Arc<AtomicBool>> {
    let is_asked = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
        flag::register(signal, is_asked.clone())?;
    }
    Ok(is_asked)
}

/// The signal of a terminal that is closed, unless `nohup` has had it ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<i32> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Ends the process by the signal that was put off, so that a shell's loop stops too.
pub fn end_if_signalled() {
    let signal = SIGNAL.load(Ordering::SeqCst);
    if signal != 0 {
        low_level::emulate_default_handler(signal as i32).ok();
    }
}
