//! The captures of a game that stand behind a pack's examples, and that players must not be sent.

use std::collections::BTreeSet;

use fanfare_core::pack::{self, Pack};
use serde_json::Value;

/// The images that examples have as `backdrop` or `before`, and that nothing else may name.
pub fn find(pack: &Pack) -> serde_json::Result<Vec<String>> {
    let data = pack::data(pack);
    let pictures = data
        .examples
        .iter()
        .flat_map(|it| [&it.backdrop, &it.before]);
    let pictures: BTreeSet<&String> = pictures.flatten().collect();
    if pictures.is_empty() {
        return Ok(Vec::new());
    }
    // The stored form is searched, so that no kind of layer can be forgotten. An example's facts
    // count, as the game may send the same.
    let lines = data.examples.iter().flat_map(|it| it.script.lines());
    let facts = lines.flat_map(serde_json::from_str::<Value>);
    let facts: Vec<Value> = facts
        .filter_map(|input| input.get("data").cloned())
        .collect();
    let rest = serde_json::to_value((&data.compositions, &data.moments, &data.facts, facts))?;
    let unused = pictures.into_iter().filter(|name| !may_name(&rest, name));
    Ok(unused.cloned().collect())
}

/// Whether any text in it is that name, or starts it as in `"levels/{number}"`.
fn may_name(value: &Value, name: &str) -> bool {
    match value {
        Value::String(text) => name.strip_prefix(text).is_some_and(|rest| {
            let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
            !text.is_empty() && (is_number(rest) || text.ends_with(['/', '-', '_']))
        }),
        Value::Array(items) => items.iter().any(|item| may_name(item, name)),
        Value::Object(members) => members.values().any(|member| may_name(member, name)),
        _ => false,
    }
}

/// The pack without those images, whose examples then play over a plain ground.
pub fn remove(pack: &Pack, names: &[String]) -> Pack {
    let mut data = pack::data(pack).clone();
    data.images.retain(|name, _| !names.contains(name));
    let kept: BTreeSet<usize> = data.bitmaps().values().map(|blob| blob.0).collect();
    for blob in pack::data(pack).bitmaps().into_values() {
        // Emptied in place, as the other blobs are known by their numbers.
        if let Some(bytes) = data
            .blobs
            .get_mut(blob.0)
            .filter(|_| !kept.contains(&blob.0))
        {
            *bytes = [].into();
        }
    }
    for example in &mut data.examples {
        for picture in [&mut example.backdrop, &mut example.before] {
            picture.take_if(|name| names.contains(name));
        }
    }
    data.into_pack()
}
