//! The handle: its life, its inputs and its memory.

use std::collections::VecDeque;
use std::ffi::c_char;
use std::ptr::{null, null_mut};

use fanfare::{Engine, Event, EventKind, Input, Memory, Pack, Painter, Plane, SoundSender};

use crate::boundary::{self, Outcome, guard, handle, text, time};
use crate::event::HeldEvent;
use crate::feedback::{HeldFeedback, HeldTarget};
use crate::frame::HeldFrame;
use crate::mesh::HeldMesh;

/// One screen's engine and painter.
pub struct Fanfare {
    pub(crate) engine: Engine,
    pub(crate) painter: Painter,
    pub(crate) sender: Option<SoundSender>,
    /// The latest change of settings, from which a sound that opens later takes its volume.
    pub(crate) settings: Option<Event>,
    pub(crate) events: VecDeque<Event>,
    pub(crate) event: Option<HeldEvent>,
    pub(crate) frame: Option<HeldFrame>,
    pub(crate) feedback: Option<HeldFeedback>,
    pub(crate) target: Option<HeldTarget>,
    pub(crate) mesh: HeldMesh,
    /// The one that is painted, where meshes have both.
    pub(crate) plane: Option<Plane>,
    pub(crate) straight: Vec<u8>,
    saved: Vec<u8>,
}

impl Fanfare {
    unsafe fn open(pack: &Pack, viewer: *const c_char) -> Outcome<*mut Self> {
        let mut engine = Engine::new(pack);
        if !viewer.is_null() {
            engine = engine.with_viewer(unsafe { text(viewer, "viewer") }?);
        }
        Ok(Box::into_raw(Box::new(Self {
            engine,
            painter: Painter::new(pack),
            sender: None,
            settings: None,
            events: VecDeque::new(),
            event: None,
            frame: None,
            feedback: None,
            target: None,
            mesh: HeldMesh::default(),
            plane: None,
            straight: Vec::new(),
            saved: Vec::new(),
        })))
    }

    /// Hands new events to the sound at once, so that it does not wait for the game to poll.
    fn gather_events(&mut self) {
        let first_new = self.events.len();
        while let Some(event) = self.engine.poll() {
            if matches!(event.kind, EventKind::Settings(_)) {
                self.settings = Some(event.clone());
            }
            self.events.push_back(event);
        }
        if let Some(sender) = &mut self.sender {
            sender.send(self.engine.now(), self.events.range(first_new..));
        }
    }
}

/// Opens a pack: a folder, a bundle file or a built-in name. Call it while the game loads.
///
/// `viewer` names the player whose phone this is. It is NULL for a shared stage or one player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_open(pack: *const c_char, viewer: *const c_char) -> *mut Fanfare {
    guard(null_mut(), || unsafe {
        Fanfare::open(&fanfare::load(text(pack, "pack")?)?, viewer)
    })
}

/// As `fanfare_open`, from the bytes of a bundle that `fanfare build` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_open_bundle(
    bundle: *const u8,
    size: usize,
    viewer: *const c_char,
) -> *mut Fanfare {
    guard(null_mut(), || unsafe {
        let pack = Pack::from_bundle(boundary::bytes(bundle, size, "bundle")?)?;
        Fanfare::open(&pack, viewer)
    })
}

/// Frees a handle, and all that it returned but its sound. NULL does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_close(fanfare: *mut Fanfare) {
    if !fanfare.is_null() {
        guard((), || {
            drop(unsafe { Box::from_raw(fanfare) });
            Ok(())
        });
    }
}

/// Gives one input, written as a line of a script, such as `{"do": "skip"}`.
///
/// Returns the play number of a fact, from 1; 0 for any other input; or -1 for a fault. A fact
/// that the pack does not allow is a fault, and a `rejected` event too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_input(
    fanfare: *mut Fanfare,
    now: f64,
    json: *const c_char,
) -> i64 {
    guard(-1, || {
        let (fanfare, now) = (unsafe { handle(fanfare) }?, time(now)?);
        let input = serde_json::from_str(unsafe { text(json, "json") }?)
            .map_err(|fault| format!("`json` is not an input: {fault}"))?;
        let play = match input {
            Input::Fact(fact) => fanfare.engine.send(now, fact),
            input => {
                fanfare.engine.input(now, input);
                Ok(0)
            }
        };
        fanfare.gather_events();
        Ok(play?.try_into()?)
    })
}

/// Moves time on, and does all that is due until then. Call it once for each of the game's frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_tick(fanfare: *mut Fanfare, now: f64) -> bool {
    guard(false, || {
        let fanfare = unsafe { handle(fanfare) }?;
        fanfare.engine.tick(time(now)?);
        fanfare.gather_events();
        Ok(true)
    })
}

/// What the engine remembers, as `*size` bytes to keep with the saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_save(fanfare: *mut Fanfare, size: *mut usize) -> *const u8 {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        if size.is_null() {
            return Err("`size` is NULL: pass where to write the size".into());
        }
        fanfare.saved = fanfare.engine.memory().to_bytes();
        unsafe { size.write(fanfare.saved.len()) };
        Ok(fanfare.saved.as_ptr())
    })
}

/// Replaces what the engine remembers with bytes from `fanfare_save`. Damaged ones change nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_restore(
    fanfare: *mut Fanfare,
    memory: *const u8,
    size: usize,
) -> bool {
    guard(false, || {
        let fanfare = unsafe { handle(fanfare) }?;
        let memory = Memory::from_bytes(unsafe { boundary::bytes(memory, size, "memory") }?)?;
        fanfare.engine = fanfare.engine.clone().with_memory(memory);
        Ok(true)
    })
}
