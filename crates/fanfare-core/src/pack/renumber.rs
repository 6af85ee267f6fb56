//! Visits each index that a pack holds, for whatever cuts a pack down or joins two.

use std::sync::Arc;

use super::{Formula, Image, Layer, PackData, VectorOp};

/// An index that stands for nothing, on any machine.
pub const NO_INDEX: usize = u32::MAX as usize;

/// The list of a pack that an index is into.
#[derive(Clone, Copy)]
pub enum List {
    Facts,
    Moments,
    Compositions,
    Places,
    Blobs,
}

type Visit<'a> = &'a mut dyn FnMut(List, &mut usize);

impl PackData {
    pub fn for_each_index(&mut self, visit: Visit<'_>) {
        visit(List::Compositions, &mut self.theme.badge);
        visit(List::Compositions, &mut self.theme.press);
        for moment in &mut self.moments {
            visit(List::Facts, &mut moment.fact);
            visit(List::Compositions, &mut moment.body);
            visit(List::Places, &mut moment.place);
        }
        for body in &mut self.compositions {
            visit(List::Places, &mut body.place);
            for beat in &mut body.beats {
                visit(List::Places, &mut beat.place);
            }
            for (_, formula) in &mut body.formulas {
                in_formula(formula, visit);
            }
            in_layers(&mut body.layers, visit);
            in_layers(&mut body.cues, visit);
        }
        for ladder in &mut self.ladders {
            visit(List::Places, &mut ladder.place);
        }
        for allowance in &mut self.allowances {
            visit(List::Places, &mut allowance.place);
        }
        for font in self.fonts.values_mut() {
            visit(List::Blobs, &mut font.0);
        }
        for sound in self.sounds.values_mut() {
            if let Some(recording) = &mut sound.recording {
                visit(List::Blobs, &mut recording.pcm.0);
            }
        }
        for image in self.images.values_mut() {
            image.for_each_blob(&mut |blob| visit(List::Blobs, blob));
        }
    }
}

impl Image {
    pub fn for_each_blob(&mut self, visit: &mut dyn FnMut(&mut usize)) {
        match self {
            Self::Raster { file, .. } => visit(&mut file.0),
            Self::Flipbook(flipbook) => {
                for (frame, _) in &mut Arc::make_mut(flipbook).frames {
                    visit(&mut frame.file.0);
                }
            }
            Self::Vector(vector) => {
                for op in &mut Arc::make_mut(vector).ops {
                    if let VectorOp::Pixels(sizes) = op {
                        for size in sizes {
                            visit(&mut size.bitmap.file.0);
                        }
                    }
                }
            }
        }
    }
}

impl Layer {
    /// Whether the targets of its call are moments, and not the compositions of parts.
    pub fn calls_moments(&self) -> bool {
        self.kind == "play"
    }
}

fn in_formula(formula: &mut Formula, visit: Visit<'_>) {
    match formula {
        Formula::Value(_) => {}
        Formula::When(_, then) => in_formula(then, visit),
        Formula::End(layer) => in_layers(std::slice::from_mut(layer), visit),
    }
}

fn in_layers(layers: &mut [Layer], visit: Visit<'_>) {
    for layer in layers {
        visit(List::Places, &mut layer.place);
        for step in &mut layer.mask {
            visit(List::Places, step);
        }
        let list = match layer.calls_moments() {
            true => List::Moments,
            false => List::Compositions,
        };
        if let Some(call) = &mut layer.call {
            for (_, target) in &mut call.targets {
                visit(list, target);
            }
        }
        in_layers(&mut layer.children, visit);
    }
}
