//! Every pack that ships passes `check`, with no allowance.

use fanfare_core::pack::data;

use crate::support::Desk;

#[test]
fn every_shipped_pack_passes_its_checks() {
    let load = |name: String| {
        (
            fanfare_core::preview::with_grouped_parts(&fanfare::load(&name).unwrap()),
            name,
        )
    };
    let mut packs: Vec<_> = fanfare_packs::names().into_iter().map(load).collect();
    packs.push(load(fanfare_packs::STARTER.to_owned()));
    // A pack has all the examples of the one that it extends, so it comes after that one.
    packs.sort_by_key(|(pack, _)| data(pack).examples.len());
    let (desk, mut checked) = (Desk::new(), Vec::new());
    for (pack, name) in &packs {
        assert!(data(pack).allowances.is_empty(), "{name}");
        let mut command = format!("check {name}");
        for example in &data(pack).examples {
            if !checked.contains(&&example.script) {
                command += &format!(" --example {}", example.name);
                checked.push(&example.script);
            }
        }
        desk.ok(&command);
        desk.ok(&format!(
            "check {name} --only ladder-order,unreached-moment"
        ));
    }
}
