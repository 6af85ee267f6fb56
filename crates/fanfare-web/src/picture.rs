//! A screen's last frame, on its way to one canvas.

use fanfare_core::display::DisplayList;
use fanfare_core::lower::{Host, Lowering};
use fanfare_core::pack::PackData;

use crate::codec::Encoder;

/// It remembers what the player's painter holds, so a new painter needs a new one.
#[derive(Default)]
pub struct Picture {
    pub lowering: Lowering,
    pub encoder: Encoder,
}

struct Browser<'a>(&'a PackData);

impl Host for Browser<'_> {
    /// A slot may hold a video or a live canvas.
    fn image_version(&self, name: &str) -> Option<u64> {
        self.0.images.contains_key(name).then_some(0)
    }
}

impl Picture {
    pub fn encode(&mut self, list: &DisplayList, size: [u32; 2], pack: &PackData) {
        self.lowering.lower(list, size, &mut Browser(pack));
        self.encoder.write(self.lowering.commands(), list);
    }
}
