//! Lowers a frame to triangles, in place of commands.
//!
//! What is plain in form becomes polygons. All else is rasterised once into the atlas, by ordinary
//! commands on a surface, and then only moved: so its place, fade, tint and shine cost vertices.

mod atlas;
mod groups;
mod items;
mod outline;
mod particles;
mod pen;
mod space;
mod tiles;
mod turn;

use atlas::Atlas;
use pen::Pen;
use tiles::Recent;
pub(super) use turn::Turning;

use super::{Host, Lowering, Surface, Surfaces};
use crate::display::{DisplayList, Plane};
use crate::mesh::{ATLAS_SIZE, Triangles};

/// In pixels: half the atlas.
const LARGEST_TILE: f64 = (ATLAS_SIZE[0] * ATLAS_SIZE[1] / 2) as f64;
/// A frame that does not fit in tiles of this size is drawn without those that found no room.
const LEAST_LARGEST_TILE: f64 = 64.0;

/// About how many frames pass before what lies ahead is shown.
const FRAMES_AHEAD: u64 = 24;

/// What to mesh.
#[derive(Clone, Copy)]
pub struct Frames<'a> {
    pub now: &'a DisplayList,
    /// Some of what is soon to show, whose tiles are drawn while there is time.
    pub ahead: Option<&'a DisplayList>,
    /// No frame may follow, so this one must be as sharp as it can.
    pub is_still: bool,
}

/// Once the commands have run, a whole surface is copied to this corner of the atlas.
#[derive(Clone, Copy, Debug)]
pub struct Upload {
    pub surface: Surface,
    pub x: u32,
    pub y: u32,
}

pub(super) struct Mesher {
    pen: Pen,
    atlas: Atlas,
    uploads: Vec<Upload>,
    recent: Recent,
    /// A larger picture is drawn on larger pixels.
    largest_tile: f64,
    pixels_drawn: f64,
    is_still: bool,
    /// A tile that this frame needs found no room.
    has_overflowed: bool,
}

impl Mesher {
    pub fn is_looking_ahead(&self) -> bool {
        self.pen.is_lifted
    }
}

impl Default for Mesher {
    fn default() -> Self {
        Self {
            pen: Pen::default(),
            atlas: Atlas::default(),
            uploads: Vec::new(),
            recent: Recent::default(),
            largest_tile: LARGEST_TILE,
            pixels_drawn: 0.0,
            is_still: false,
            has_overflowed: false,
        }
    }
}

impl Lowering {
    /// As [`Self::lower`], to triangles. The commands then draw only on surfaces, which the backend
    /// must copy to its atlas before it draws the triangles.
    pub fn mesh(&mut self, frames: Frames<'_>, size: [u32; 2], host: &mut dyn Host) {
        let mesher = &mut self.mesher;
        mesher.is_still = frames.is_still;
        mesher.atlas.frame += 1;
        mesher.recent.next_frame();
        if frames.now.ops.is_empty() {
            mesher.largest_tile = LARGEST_TILE;
        }
        self.mesh_what_fits(frames.now, size, host);
        // Pixel mode keeps no tiles.
        if let Some(ahead) = frames.ahead.filter(|ahead| ahead.pixel == 0.0) {
            self.mesher.pen.is_lifted = true;
            self.mesher.atlas.due += FRAMES_AHEAD;
            self.mesh_planes(ahead, size, host);
            self.mesher.pen.is_lifted = false;
        }
        let uploads = &self.mesher.uploads;
        uploads.iter().for_each(|it| self.surfaces.free(it.surface));
        (self.surfaces).end_frame(frames.now.ops.is_empty() && uploads.is_empty());
    }

    pub fn triangles(&self) -> &Triangles {
        &self.mesher.pen.sheet.triangles
    }

    pub fn uploads(&self) -> &[Upload] {
        &self.mesher.uploads
    }

    /// For a backend that has lost its atlas.
    pub fn forget_atlas(&mut self) {
        self.mesher.atlas = Atlas::default();
    }

    /// A full atlas is first packed afresh, and then its largest pictures are drawn ever coarser.
    fn mesh_what_fits(&mut self, list: &DisplayList, size: [u32; 2], host: &mut dyn Host) {
        let mut shrinking = 1.0;
        loop {
            self.commands.clear();
            let mesher = &mut self.mesher;
            mesher.atlas.due = mesher.atlas.frame;
            mesher.pen.sheet.clear();
            mesher.uploads.clear();
            (mesher.pixels_drawn, mesher.has_overflowed) = (0.0, false);
            self.mesh_planes(list, size, host);
            if !self.mesher.has_overflowed || self.mesher.largest_tile <= LEAST_LARGEST_TILE {
                return;
            }
            self.mesher.largest_tile *= std::mem::replace(&mut shrinking, 0.5);
            self.forget_atlas();
            // The commands that would have drawn the kept ones are gone.
            self.surfaces = Surfaces::default();
        }
    }

    fn mesh_planes(&mut self, list: &DisplayList, size: [u32; 2], host: &mut dyn Host) {
        for plane in [Plane::Behind, Plane::Front] {
            let is_wanted = self.plane.is_none_or(|only| only == plane);
            if is_wanted && list.on_plane(plane).next().is_some() {
                self.mesher.pen.is_behind = plane == Plane::Behind;
                self.walk(list, size, host, Some(plane), true);
            }
        }
    }
}
