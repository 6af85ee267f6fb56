//! Pixels out, and the game's own pictures in.

use std::ffi::c_char;
use std::ptr::null;

use fanfare::{Image, Plane};

use crate::boundary::{bytes, guard, handle, text};
use crate::{Fanfare, FanfarePlane};

/// For `fanfare_paint`: colour is multiplied by alpha. Blend with one and one-minus-source-alpha.
pub const FANFARE_PREMULTIPLIED: u32 = 0;
/// For `fanfare_paint`: colour is apart from alpha, as in PNG. It costs a copy.
pub const FANFARE_STRAIGHT: u32 = 1;
/// For `fanfare_set_plane`: the plane behind the HUD, and the front one over it.
pub const FANFARE_BOTH_PLANES: u32 = 2;

/// Paints the stage as it is now: `height` rows of `width` sRGB pixels, top first, each of red,
/// green, blue and alpha bytes. The viewport is scaled to fit.
///
/// `alpha` is `FANFARE_PREMULTIPLIED` or `FANFARE_STRAIGHT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_paint(
    fanfare: *mut Fanfare,
    width: u32,
    height: u32,
    alpha: u32,
) -> *const u8 {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        if alpha > FANFARE_STRAIGHT {
            let remedy = "pass FANFARE_PREMULTIPLIED or FANFARE_STRAIGHT";
            return Err(format!("`alpha` is {alpha}: {remedy}").into());
        }
        let frame = fanfare.engine.frame();
        fanfare.painter.set_plane(fanfare.plane);
        let pixels = fanfare.painter.paint(frame, width, height)?;
        if alpha == FANFARE_PREMULTIPLIED {
            return Ok(pixels.premultiplied().as_ptr());
        }
        pixels.write_straight(&mut fanfare.straight);
        Ok(fanfare.straight.as_ptr())
    })
}

/// Makes `fanfare_paint` paint only one `FanfarePlane`, or `FANFARE_BOTH_PLANES` as it does at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_set_plane(fanfare: *mut Fanfare, plane: u32) -> bool {
    guard(false, || {
        unsafe { handle(fanfare) }?.plane = match plane {
            FANFARE_BOTH_PLANES => None,
            _ if plane == FanfarePlane::Behind as u32 => Some(Plane::Behind),
            _ if plane == FanfarePlane::Front as u32 => Some(Plane::Front),
            _ => {
                let remedy = "pass a FanfarePlane or FANFARE_BOTH_PLANES";
                return Err(format!("`plane` is {plane}: {remedy}").into());
            }
        };
        Ok(true)
    })
}

/// Shows a picture wherever a moment draws the slot `name`. `rgba` is `width * height * 4` bytes,
/// with straight alpha, or NULL to empty the slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_set_image(
    fanfare: *mut Fanfare,
    name: *const c_char,
    rgba: *const u8,
    width: u32,
    height: u32,
) -> bool {
    guard(false, || {
        let (fanfare, name) = unsafe { (handle(fanfare)?, text(name, "name")?) };
        if rgba.is_null() {
            fanfare.painter.clear_image(name);
            return Ok(true);
        }
        let size = (width as usize).saturating_mul(height as usize);
        let rgba = unsafe { bytes(rgba, size.saturating_mul(4), "rgba") }?;
        let image = Image::from_rgba(width, height, rgba)?;
        fanfare.painter.set_image(name, image);
        Ok(true)
    })
}
