//! A screen's last frame, on its way to one canvas.

use fanfare_core::display::DisplayList;
use fanfare_core::lower::Lowering;

use crate::browser::Browser;
use crate::codec::Encoder;

/// It remembers what the player's painter holds, so a new painter needs a new one.
#[derive(Default)]
pub struct Picture {
    pub lowering: Lowering,
    pub encoder: Encoder,
}

impl Picture {
    pub fn encode(&mut self, list: &DisplayList, size: [u32; 2], mut browser: Browser<'_>) {
        self.lowering.lower(list, size, &mut browser);
        self.encoder.write(self.lowering.commands(), list);
    }
}
