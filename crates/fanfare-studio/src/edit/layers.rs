//! Changes to the tree that a file's flat list of layers makes.

use anyhow::{Context, Result, ensure};
use fanfare_compile::grammar::{GROUP, GROUP_KIND, KINDS, Section, led_by};

use crate::text::{Document, Id, Path, Raw, Snippet, path};

/// The keys by which one layer names another.
const LINKS: [&str; 2] = ["parent", "mask"];

pub fn all(file: &Raw) -> &[Raw] {
    file.get("layer").map(Raw::each).unwrap_or_default()
}

pub fn section(layer: &Raw) -> &'static Section {
    led_by(KINDS, |key| layer.get(key).is_some()).unwrap_or(GROUP)
}

pub fn ids(document: &Document) -> Vec<Id> {
    document.ids().of(&list())
}

pub fn position(document: &Document, layer: Id) -> Result<usize> {
    let found = ids(document).iter().position(|known| *known == layer);
    found.context("there is no such layer: it has been removed")
}

pub fn parent(layers: &[Raw], layer: usize) -> Option<usize> {
    let name = layers.get(layer)?.text("parent")?;
    (0..layer).find(|above| layers[*above].text("id") == Some(name))
}

/// The layer, its parent, and so on to the top.
pub fn lineage(layers: &[Raw], layer: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(layer), |layer| parent(layers, *layer))
}

/// These layers and all inside them, in the file's order.
pub fn families(layers: &[Raw], heads: &[usize]) -> Vec<usize> {
    let is_inside = |layer: &usize| lineage(layers, *layer).any(|above| heads.contains(&above));
    (0..layers.len()).filter(is_inside).collect()
}

/// Gives a layer an `id`, which those that name it follow.
pub fn name(document: &mut Document, layer: usize, new: &str) -> Result<()> {
    let file = document.value().clone();
    let layers = all(&file);
    let old = layers
        .get(layer)
        .context("there is no such layer")?
        .text("id");
    ensure!(!new.trim().is_empty(), "a layer's name cannot be empty");
    let is_free = old == Some(new) || layers.iter().all(|it| it.text("id") != Some(new));
    ensure!(
        is_free,
        "another layer is called `{new}`: choose another name"
    );
    document.set(&path!["layer", layer, "id"], &new.into())?;
    let links = (0..layers.len()).flat_map(|layer| LINKS.map(|key| path!["layer", layer, key]));
    let beats = file
        .keys_in("beats")
        .map(|beat| path!["beats", beat, "after"]);
    let mut links = (links.chain(beats))
        .filter(|link| old.is_some() && file.at(link).and_then(Raw::as_text) == old);
    links.try_for_each(|link| document.set(&link, &new.into()))
}

/// Its `id`. One that has none is named for what it shows.
pub fn named(document: &mut Document, layer: usize) -> Result<String> {
    let layers = all(document.value());
    if let Some(id) = layers[layer].text("id") {
        return Ok(id.to_owned());
    }
    let id = unused(&likely_name(&layers[layer]), |id| is_taken(layers, id));
    name(document, layer, &id).map(|()| id)
}

/// Removes them with all inside them, and unmasks whatever they masked.
pub fn remove(document: &mut Document, heads: &[usize]) -> Result<()> {
    let layers = all(document.value()).to_vec();
    let gone = families(&layers, heads);
    let is_gone = |name: &str| gone.iter().any(|it| layers[*it].text("id") == Some(name));
    for (index, layer) in layers.iter().enumerate().rev() {
        if gone.contains(&index) {
            document.remove_and_tidy(&path!["layer", index])?;
        } else if layer.text("mask").is_some_and(is_gone) {
            document.remove(&path!["layer", index, "invert_mask"])?;
            document.remove(&path!["layer", index, "mask"])?;
        }
    }
    Ok(())
}

/// Those that have no parent among the others go into `parent`.
pub fn add(
    document: &mut Document,
    new: Vec<Snippet>,
    parent: Option<Id>,
    before: Option<Id>,
) -> Result<Vec<Id>> {
    let start = place(document, parent, before)?;
    let parent = parent.map(|it| named(document, position(document, it)?));
    let parent = parent.transpose()?;
    let added = insert(document, start, new)?;
    for layer in start..start + added.len() {
        let is_inner = self::parent(all(document.value()), layer).is_some_and(|it| it >= start);
        if !is_inner {
            set_parent(document, layer, parent.as_deref())?;
        }
    }
    Ok(added)
}

/// The copy comes straight after it, with all that is inside.
pub fn copy(document: &mut Document, layer: Id) -> Result<Vec<Id>> {
    let family = families(all(document.value()), &[position(document, layer)?]);
    let copies = family
        .iter()
        .map(|it| Ok(document.snippet(&list(), *it)?.copy()));
    let copies = copies.collect::<Result<_>>()?;
    insert(document, family.last().map_or(0, |last| last + 1), copies)
}

pub fn relocate(
    document: &mut Document,
    layer: Id,
    parent: Option<Id>,
    before: Option<Id>,
) -> Result<()> {
    let known = ids(document);
    let family = families(all(document.value()), &[position(document, layer)?]);
    let family = Vec::from_iter(family.into_iter().map(|it| known[it]));
    let is_inside = parent.is_some_and(|parent| family.contains(&parent));
    ensure!(!is_inside, "a layer cannot go inside itself");
    let following = &known[place(document, parent, before)?..];
    let next = following.iter().find(|it| !family.contains(it));
    let parent = parent.map(|it| named(document, position(document, it)?));
    let parent = parent.transpose()?;
    // Last first, so that one which is in its place already is not written again.
    let mut next = next.copied();
    for member in family.into_iter().rev() {
        let to = next.map_or(Ok(known.len()), |next| position(document, next))?;
        document.reorder(&list(), position(document, member)?, to)?;
        next = Some(member);
    }
    set_parent(document, position(document, layer)?, parent.as_deref())
}

fn list() -> Path {
    path!["layer"]
}

/// Where in the file a child of `parent` goes.
fn place(document: &Document, parent: Option<Id>, before: Option<Id>) -> Result<usize> {
    let layers = all(document.value());
    let parent = parent.map(|it| position(document, it)).transpose()?;
    let before = before.map(|it| position(document, it)).transpose()?;
    let end = match parent {
        Some(parent) => families(layers, &[parent]).pop().unwrap_or(parent) + 1,
        None => layers.len(),
    };
    let before = before.filter(|before| parent.is_none_or(|parent| parent < *before));
    Ok(before.unwrap_or(end))
}

/// New layers take other names where theirs are taken, and still know each other by them.
fn insert(document: &mut Document, start: usize, new: Vec<Snippet>) -> Result<Vec<Id>> {
    let old = all(document.value()).to_vec();
    let mut added = Vec::new();
    for (offset, snippet) in new.into_iter().enumerate() {
        added.push(document.insert(&list(), start + offset, snippet)?);
    }
    let new = start..start + added.len();
    for layer in new.clone() {
        let layers = all(document.value()).to_vec();
        // A copy has chance of its own.
        let seed = layers[layer].get("seed");
        if seed.is_some() && old.iter().any(|other| other.get("seed") == seed) {
            document.remove(&path!["layer", layer, "seed"])?;
        }
        let Some(id) = layers[layer].text("id").filter(|id| is_taken(&old, id)) else {
            continue;
        };
        let fresh = Raw::Text(unused(id, |id| is_taken(&layers, id)));
        document.set(&path!["layer", layer, "id"], &fresh)?;
        for (other, key) in new.clone().flat_map(|other| LINKS.map(|key| (other, key))) {
            if layers[other].text(key) == Some(id) {
                document.set(&path!["layer", other, key], &fresh)?;
            }
        }
    }
    Ok(added)
}

fn set_parent(document: &mut Document, layer: usize, parent: Option<&str>) -> Result<()> {
    let key = path!["layer", layer, "parent"];
    match parent {
        Some(parent) => document.set(&key, &parent.into()),
        None => document.remove(&key),
    }
}

/// An `id` is also a seed.
fn is_taken(layers: &[Raw], id: &str) -> bool {
    let mut names = layers
        .iter()
        .flat_map(|it| [it.text("id"), it.text("seed")]);
    names.any(|name| name == Some(id))
}

fn likely_name(layer: &Raw) -> String {
    let kind = led_by(KINDS, |key| layer.get(key).is_some());
    let kind = kind.map_or(GROUP_KIND, |section| section.first_key().name);
    let shown = layer
        .text(kind)
        .filter(|_| matches!(kind, "use" | "play" | "image"));
    let shown = shown.filter(|name| !name.is_empty() && !name.contains('{'));
    let name = shown.and_then(|name| name.rsplit('/').next());
    name.unwrap_or(kind).to_owned()
}

/// `ring`, or else `ring-2`, `ring-3` and so on.
fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = match name.rsplit_once('-') {
        Some((stem, count)) if count.parse::<u32>().is_ok() => stem,
        _ => name,
    };
    let numbered = (2..).map(|count| format!("{stem}-{count}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
