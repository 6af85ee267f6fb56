//! The painter that games hold.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use fanfare_core::display::{DisplayList, Plane};
use fanfare_core::engine::{self, Engine};
use fanfare_core::frame::{Frame, display_list};
use fanfare_core::lower::{Fidelity, Frames, Host, Lowering};
use fanfare_core::pack::Pack;
use fanfare_core::text::{Grapheme, Metrics, Run, Shaper};

use crate::assets::Assets;
use crate::bitmap::Bitmap;
use crate::canvas::Canvas;
use crate::draw::{self, Backend, Scene};
use crate::image::check_size;
use crate::mesh::Mesh;
use crate::{Image, PaintError, Pixels};

/// Turns frames into [meshes](crate::mesh) or pixels, on the calling thread.
///
/// A frame's pixels never depend on those painted before it. To paint on several threads, give
/// each a clone: clones share their fonts, images and light, and cost little.
///
/// ```
/// use fanfare::{Backdrop, Engine, Painter};
///
/// let pack = fanfare::load("craft")?;
/// let (mut engine, mut painter) = (Engine::new(&pack), Painter::new(&pack));
/// painter.set_backdrop(Backdrop::Color([20, 40, 60]));
/// let pixels = painter.paint(engine.frame(), 64, 36)?;
/// assert_eq!(pixels.premultiplied()[..4], [20, 40, 60, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Painter {
    pub(crate) assets: Arc<Assets>,
    pub(crate) slots: BTreeMap<String, Image>,
    /// How often a slot has changed.
    slot_changes: u64,
    backdrop: Backdrop,
    lowering: Lowering,
    backend: Backend,
    canvas: Canvas,
    pixels: Pixels,
}

/// Answers the lowering's questions.
pub(crate) struct PainterHost<'a> {
    assets: &'a Assets,
    slot_changes: u64,
}

impl Host for PainterHost<'_> {
    fn image_version(&self, _: &str) -> Option<u64> {
        Some(self.slot_changes)
    }
}

impl Shaper for PainterHost<'_> {
    fn cap_height(&mut self, font: &str) -> f64 {
        self.assets.typesetter().fonts.cap_height(font)
    }

    fn graphemes(&mut self, text: &str) -> Vec<Grapheme> {
        crate::text::graphemes(text)
    }

    fn measure(&mut self, run: &Run) -> Metrics {
        self.assets.typesetter().outline(run).metrics
    }
}

/// What a frame is painted on. Light adds to it, as it adds to a game that draws meshes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Backdrop {
    /// Nothing: the pixels keep their alpha.
    #[default]
    Clear,
    /// Opaque red, green and blue.
    Color([u8; 3]),
    /// A picture, centred and scaled to cover the target, over black.
    Image(Image),
}

impl Painter {
    /// Prepares a pack's fonts, images and light, so that the first frame is as quick as the rest.
    pub fn new(pack: &Pack) -> Self {
        Self::with(Arc::new(Assets::new(pack)))
    }

    fn with(assets: Arc<Assets>) -> Self {
        Self {
            assets,
            slots: BTreeMap::new(),
            slot_changes: 0,
            backdrop: Backdrop::Clear,
            lowering: Lowering::default(),
            backend: Backend::default(),
            canvas: Canvas::default(),
            pixels: Pixels(Bitmap::default()),
        }
    }

    /// Paints a frame. Its viewport is centred, and scaled to fit `width` by `height` pixels.
    ///
    /// # Errors
    ///
    /// A side is 0 or longer than 16,384, or the whole is over 64 megapixels.
    pub fn paint(&mut self, frame: &Frame, width: u32, height: u32) -> Result<&Pixels, PaintError> {
        self.paint_list(display_list(frame), [width, height], Fidelity::Exact)
    }

    /// The engine's frame as triangles on `width` by `height` pixels, for the game's own renderer.
    ///
    /// Ask once in each frame, with the same painter: it keeps what the atlas holds, and spends spare
    /// time on pictures that are soon to show. The backdrop is not drawn.
    ///
    /// # Errors
    ///
    /// As [`Self::paint`].
    pub fn mesh(
        &mut self,
        engine: &mut Engine,
        width: u32,
        height: u32,
    ) -> Result<Mesh<'_>, PaintError> {
        self.mesh_frames(engine::frames(engine), width, height)
    }

    /// As [`Self::mesh`] for any frame, such as a script's. It cannot look ahead, and a picture that
    /// comes to rest is at its sharpest a frame or two later.
    ///
    /// # Errors
    ///
    /// As [`Self::paint`].
    pub fn mesh_frame(
        &mut self,
        frame: &Frame,
        width: u32,
        height: u32,
    ) -> Result<Mesh<'_>, PaintError> {
        let frames = Frames {
            now: display_list(frame),
            ahead: None,
            is_still: false,
        };
        self.mesh_frames(frames, width, height)
    }

    /// Call it when the atlas is lost with its device. Later meshes bring all that they need again.
    pub fn forget_atlas(&mut self) {
        self.lowering.forget_atlas();
    }

    /// Shows `image` wherever a moment draws the slot `name`. An empty slot draws nothing.
    pub fn set_image(&mut self, name: &str, image: Image) {
        self.slots.insert(name.to_owned(), image);
        self.slot_changes += 1;
    }

    /// Empties the slot `name`, and lets go of its image.
    pub fn clear_image(&mut self, name: &str) {
        self.slots.remove(name);
        self.slot_changes += 1;
    }

    /// Sets what later frames are laid over.
    pub fn set_backdrop(&mut self, backdrop: Backdrop) {
        self.backdrop = backdrop;
    }

    /// Paints only the layers of one plane from now on, or with `None` all of them again. To draw
    /// your HUD between the two, paint each in turn.
    pub fn set_plane(&mut self, plane: Option<Plane>) {
        self.lowering.plane = plane;
    }

    pub(crate) fn lowering(&mut self) -> (&mut Lowering, PainterHost<'_>) {
        let host = PainterHost {
            assets: &self.assets,
            slot_changes: self.slot_changes,
        };
        (&mut self.lowering, host)
    }

    pub(crate) fn mesh_frames(
        &mut self,
        frames: Frames<'_>,
        width: u32,
        height: u32,
    ) -> Result<Mesh<'_>, PaintError> {
        check_size(width, height)?;
        let (lowering, mut host) = self.lowering();
        lowering.mesh(frames, [width, height], &mut host);
        let scene = Scene {
            list: frames.now,
            assets: &self.assets,
            slots: &self.slots,
        };
        self.backend.run(scene, &self.lowering, &mut self.canvas);
        Ok(Mesh {
            lowering: &self.lowering,
            surfaces: self.backend.surfaces(),
        })
    }

    pub(crate) fn paint_list(
        &mut self,
        list: &DisplayList,
        [width, height]: [u32; 2],
        fidelity: Fidelity,
    ) -> Result<&Pixels, PaintError> {
        check_size(width, height)?;
        let (lowering, mut host) = self.lowering();
        lowering.fidelity = fidelity;
        lowering.lower(list, [width, height], &mut host);
        let scene = Scene {
            list,
            assets: &self.assets,
            slots: &self.slots,
        };
        self.canvas.take_back(&mut self.pixels.0);
        self.canvas.begin([width as usize, height as usize]);
        self.canvas.keep_traces();
        draw::backdrop(&mut self.canvas, &self.backdrop);
        self.backend.run(scene, &self.lowering, &mut self.canvas);
        self.canvas.lend(&mut self.pixels.0);
        Ok(&self.pixels)
    }
}

impl Clone for Painter {
    /// The clone starts with the same slots, backdrop and plane.
    fn clone(&self) -> Self {
        let mut clone = Self::with(self.assets.clone());
        (clone.slots, clone.backdrop) = (self.slots.clone(), self.backdrop.clone());
        clone.set_plane(self.lowering.plane);
        clone
    }
}

impl fmt::Debug for Painter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Painter")
            .field("slots", &self.slots)
            .field("backdrop", &self.backdrop)
            .finish_non_exhaustive()
    }
}
