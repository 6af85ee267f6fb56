//! Keeps the weights of imported moments below those of the pack that imports them.

use std::collections::BTreeMap;

use fanfare_core::pack::Moment;

use crate::library::Library;

/// Lowers all the weights that were written at one remove of imports together, so that their order
/// holds. A weight that an override gives counts as the overriding pack's.
pub fn rank_imports_last(moments: &mut [Moment], library: &Library) {
    let mut removes: BTreeMap<usize, Vec<&mut Moment>> = BTreeMap::new();
    for moment in moments {
        let file = library.moment(&moment.name);
        let rule = file.and_then(|file| file.toml.as_ref()?.get("rule"));
        let written = rule.map(|rule| rule.get("weight").unwrap_or(rule));
        let remove = written.map_or(0, |node| node.spot.source.home.matches('/').count());
        removes.entry(remove).or_default().push(moment);
    }
    let mut lightest = i64::MAX;
    for moments in removes.into_values() {
        let heaviest = moments.iter().map(|moment| moment.weight).max();
        let excess = heaviest.map_or(0, |it| it.saturating_sub(lightest - 1).max(0));
        for moment in moments {
            moment.weight -= excess;
            lightest = lightest.min(moment.weight);
        }
    }
}
