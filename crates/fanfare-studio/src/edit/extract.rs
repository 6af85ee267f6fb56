//! Turns some layers into a part, whose parameters are the names that they read.

use anyhow::{Context, Result, bail, ensure};
use fanfare_core::field::{Field, Type};

use super::mentions::{Mention, callee, fact_of, parts};
use super::reads::replaced;
use super::rename::namesake;
use super::scope::{Role, Scope};
use super::{Editor, layers, mentions, seeds, split};
use crate::text::{Document, Id, Raw, Segment, Snippet, path};

impl Editor<'_> {
    pub(super) fn make_part(&mut self, file: &str, chosen: &[Id], name: &str) -> Result<()> {
        let (source, scope) = (self.read(file)?.clone(), self.scope(file)?);
        let all = layers::all(&scope.file);
        let chosen = chosen.iter().map(|id| layers::position(&source, *id));
        let moved = layers::families(all, &chosen.collect::<Result<Vec<_>>>()?);
        let first = *moved
            .first()
            .context("select the layers for the part first")?;
        let parent = layers::parent(all, first);

        let mut part = Document::parse("")?;
        for (index, layer) in moved.iter().enumerate() {
            part.insert(
                &path!["layer"],
                index,
                source.snippet(&path!["layer"], *layer)?,
            )?;
            let above = layers::parent(all, *layer);
            if above.is_none_or(|above| !moved.contains(&above)) {
                ensure!(
                    above == parent,
                    "the layers of a part need one parent: group them first"
                );
                part.remove(&path!["layer", index, "parent"])?;
            }
        }
        seeds::keep(&mut part, &seeds::of(&source))?;
        let mut extraction = Extraction {
            editor: self,
            file,
            scope: &scope,
            moved: &moved,
            part,
            with: Vec::new(),
        };
        extraction.bring_all()?;
        let Extraction { part, with, .. } = extraction;
        self.create_file(&format!("parts/{name}.toml"), part)?;

        let mut layer = Vec::from_iter(all[first].get("parent").map(|it| ("parent", it.clone())));
        layer.push(("use", name.into()));
        layer.extend((!with.is_empty()).then_some(("with", Raw::Table(with))));
        let document = self.write(file)?;
        let id = document.insert(&path!["layer"], first, Snippet::new(Raw::table(layer)))?;
        for layer in moved.iter().rev() {
            document.remove(&path!["layer", layer + 1])?;
        }
        self.created.push(id);
        Ok(())
    }
}

struct Extraction<'a> {
    editor: &'a Editor<'a>,
    file: &'a str,
    scope: &'a Scope,
    /// The positions that the part's layers had.
    moved: &'a [usize],
    part: Document,
    /// The values that do not come by their own names.
    with: Vec<(String, Raw)>,
}

impl Extraction<'_> {
    fn bring_all(&mut self) -> Result<()> {
        let pack = self.editor.pack.data();
        let mut read = mentions(pack, self.file, &self.scope.file);
        read.retain(|mention| match mention.path.as_slice() {
            [list, Segment::Index(layer), ..] => {
                list.key() == Some("layer") && self.moved.contains(layer)
            }
            _ => false,
        });
        self.bring_reads(&read)?;
        for layer in self.moved {
            let callee = callee(pack, &layers::all(&self.scope.file)[*layer]);
            for (callee, field) in callee
                .iter()
                .flat_map(|it| it.fields.iter().map(move |f| (it, f)))
            {
                let role = namesake(self.scope, *layer, callee, &field.name).map(|it| it.1);
                role.map_or(Ok(()), |role| self.bring(&field.name, role))?;
            }
        }
        self.drop_qualifiers()
    }

    fn bring_reads(&mut self, read: &[Mention]) -> Result<()> {
        let strings = self.editor.strings_read(self.scope, read);
        for mention in read
            .iter()
            .chain(strings.iter().map(|(_, mention)| mention))
        {
            for (read, role) in self.scope.reads(mention) {
                match (read.qualifier, role) {
                    (Some("previous"), _) => {
                        bail!("a part cannot read `previous`: leave that layer out")
                    }
                    (Some("result"), _) if !self.has(read.name) => {
                        self.part.set(&path!["params", read.name], &"text".into())?;
                        let value = Raw::Text(format!("{{result.{}}}", read.name));
                        self.with.push((read.name.to_owned(), value));
                    }
                    (_, Some(role)) => self.bring(read.name, role)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// A field or a beat becomes a parameter. What is worked out from those is worked out again.
    fn bring(&mut self, name: &str, role: Role) -> Result<()> {
        let Scope { file, fact, .. } = self.scope;
        let declaration = match role {
            _ if self.has(name) => return Ok(()),
            Role::String => return Ok(()),
            Role::Local(layer) if self.moved.contains(&layer) => return Ok(()),
            Role::Local(_) if matches!(name, "index" | "copies") => "int".into(),
            Role::Local(_) => {
                bail!("these layers read `{name}` of a layer above: select that one too")
            }
            Role::Beat => match file.at(&path!["beats", name, "when"]) {
                Some(_) => "time?".into(),
                None => "time".into(),
            },
            Role::Let => return self.copy_definition(name, file.at(&path!["let", name])),
            Role::Input => match self.input(name) {
                Some(declaration) => declaration,
                None => {
                    let derived = fact.as_ref().and_then(|it| it.at(&path!["derived", name]));
                    return self.copy_definition(name, derived);
                }
            },
        };
        self.part.set(&path!["params", name], &declaration)
    }

    fn copy_definition(&mut self, name: &str, value: Option<&Raw>) -> Result<()> {
        let value = value.with_context(|| format!("a part cannot read `{name}`"))?;
        self.part.set(&path!["let", name], value)?;
        let alone = Raw::table([("let", Raw::table([(name, value.clone())]))]);
        self.bring_reads(&mentions(self.editor.pack.data(), self.file, &alone))
    }

    fn has(&self, name: &str) -> bool {
        let part = self.part.value();
        (part.keys_in("params").chain(part.keys_in("let"))).any(|key| key == name)
    }

    /// The declaration of a field or a parameter, with no default, so that it takes its namesake.
    fn input(&self, name: &str) -> Option<Raw> {
        let pack = self.editor.pack.data();
        let part = parts(pack).find(|part| split(self.file) == ("parts", &part.name));
        let fields = part.map(|part| &part.params);
        let fields = fields.or(fact_of(pack, &self.scope.file).map(|fact| &fact.fields))?;
        let field = fields.iter().find(|field| field.name == name)?;
        Some(
            match part.is_some_and(|part| part.times.contains(&field.name)) {
                true if field.ty.is_optional() => "time?".into(),
                true => "time".into(),
                false => declaration(field),
            },
        )
    }

    /// In the part, `beats.reveal` and `result.headline` are plain parameters.
    fn drop_qualifiers(&mut self) -> Result<()> {
        let pack = self.editor.pack.data();
        for mention in mentions(pack, "parts/", self.part.value()) {
            let reads = super::reads(&mention.text, mention.reading, &|name| self.has(name));
            let qualifiers = reads.iter().filter_map(|read| {
                let qualifier = read
                    .qualifier
                    .filter(|it| matches!(*it, "beats" | "result"))?;
                Some(mention.text[..read.span.start].rfind(qualifier)?..read.span.start)
            });
            let text = replaced(&mention.text, &Vec::from_iter(qualifiers), "");
            self.part.set(&mention.path, &Raw::Text(text))?;
        }
        Ok(())
    }
}

fn declaration(field: &Field) -> Raw {
    let optional = if field.ty.is_optional() { "?" } else { "" };
    let mut keys = match (short_form(field.ty.required()), field.ty.required()) {
        (Some(name), _) if !field.private => return Raw::Text(name + optional),
        (Some(name), _) => vec![("type", Raw::Text(name))],
        (None, Type::Enum(_)) if optional.is_empty() && !field.private => {
            return contents(&field.ty);
        }
        (None, Type::Enum(_)) => vec![("type", "enum".into()), ("of", contents(&field.ty))],
        (None, Type::List(each)) => vec![("type", "list".into()), ("of", contents(each))],
        (None, _) => vec![("type", "record".into()), ("of", contents(&field.ty))],
    };
    keys.extend(
        field
            .ty
            .is_optional()
            .then_some(("optional", Raw::Flag(true))),
    );
    keys.extend(field.private.then_some(("private", Raw::Flag(true))));
    Raw::table(keys)
}

/// What follows `of`.
fn contents(ty: &Type) -> Raw {
    match ty.required() {
        Type::Enum(values) => Raw::List(values.iter().map(|it| it.as_str().into()).collect()),
        Type::Record(fields) => Raw::table(fields.iter().map(|it| (&*it.name, declaration(it)))),
        other => Raw::Text(short_form(other).unwrap_or_default()),
    }
}

/// The name of a type that has one, as in `text[]`.
pub fn short_form(ty: &Type) -> Option<String> {
    let name = match ty.required() {
        Type::Bool => "bool",
        Type::Int => "int",
        Type::Number => "number",
        Type::Text => "text",
        Type::Image => "image",
        Type::Color => "color",
        Type::List(each) if !matches!(**each, Type::List(_)) => {
            return Some(short_form(each)? + "[]");
        }
        Type::List(_) | Type::Enum(_) | Type::Record(_) | Type::Optional(_) => return None,
    };
    Some(name.to_owned())
}
