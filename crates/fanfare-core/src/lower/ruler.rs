//! Measures single layers, for an editor.

use kurbo::{Affine, Rect, Vec2};

use super::{Fidelity, Host, Lowering, Pass, Target, flow};
use crate::display::{DisplayList, Flowed, Op};
use crate::timeline::Ruler;

/// Lays text out as that host does.
pub struct HostRuler<'a> {
    pub lowering: &'a mut Lowering,
    pub host: &'a mut dyn Host,
}

impl Ruler for HostRuler<'_> {
    fn bounds(&mut self, list: &DisplayList) -> Option<Rect> {
        if matches!(list.ops[..], [Op::Ground(..)]) {
            return None;
        }
        let list = &*self.lowering.arranged(list, self.host);
        let mut pass = Pass {
            list,
            host: self.host,
            commands: &mut Vec::new(),
            surfaces: &mut self.lowering.surfaces,
            noise: &mut self.lowering.noise,
            layouts: &mut self.lowering.layouts,
            mesher: &mut self.lowering.mesher,
            target: Target {
                view: Affine::IDENTITY,
                bounds: list.view,
                seen: list.view,
                is_clipped: false,
                is_mesh: false,
                fidelity: Fidelity::Exact,
                depth: 0,
            },
        };
        pass.bounds(0..list.ops.len(), 0)
    }

    fn offset(&mut self, item: &Flowed) -> Vec2 {
        flow::offset(item, &mut self.lowering.layouts, self.host)
    }
}
