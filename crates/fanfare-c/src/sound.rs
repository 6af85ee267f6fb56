//! The audio thread's handle.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use fanfare::{Mixer, SoundStream};

use crate::Fanfare;
use crate::boundary::{guard, handle};

/// The sound of a `Fanfare`, for the audio thread. The two can be closed in either order.
pub struct FanfareSound(SoundStream);

/// Synthesises the pack's sounds, so call it while the game loads. `sample_rate` is from 8,000 to
/// 384,000. If the handle has a sound already, as when the device changes, that one gets no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_sound_open(
    fanfare: *mut Fanfare,
    sample_rate: u32,
) -> *mut FanfareSound {
    guard(null_mut(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        if !(8000..=384_000).contains(&sample_rate) {
            let remedy = "pass the device's rate, from 8000 to 384000";
            return Err(format!("`sample_rate` is {sample_rate}: {remedy}").into());
        }
        let mixer = Mixer::with_sample_rate(fanfare.engine.pack(), sample_rate);
        let (mut sender, stream) = mixer.split();
        sender.send(fanfare.engine.now(), &fanfare.settings);
        fanfare.sender = Some(sender);
        Ok(Box::into_raw(Box::new(FanfareSound(stream))))
    })
}

/// Overwrites `samples` with the next `frames` pairs of floats: left, right, left, and so on.
///
/// It never allocates or waits, and may run while another thread uses the `Fanfare`. For that
/// reason a failure leaves no text for `fanfare_error`. With a NULL `sound` it writes silence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_sound_fill(
    sound: *mut FanfareSound,
    samples: *mut f32,
    frames: usize,
) -> bool {
    const MOST_FRAMES: usize = 1 << 27;
    if samples.is_null() || !samples.is_aligned() || frames > MOST_FRAMES {
        return false;
    }
    // A device's buffer may be uninitialised, which a slice must never be.
    let samples = unsafe {
        samples.write_bytes(0, frames * 2);
        std::slice::from_raw_parts_mut(samples, frames * 2)
    };
    unsafe { sound.as_mut() }
        .is_some_and(|sound| catch_unwind(AssertUnwindSafe(|| sound.0.fill(samples))).is_ok())
}

/// Frees a sound. Stop the audio device first. NULL does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_sound_close(sound: *mut FanfareSound) {
    if !sound.is_null() {
        guard((), || {
            drop(unsafe { Box::from_raw(sound) });
            Ok(())
        });
    }
}
