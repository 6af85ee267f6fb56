//! Judges the text of one frame, painted at the stage's full size.

use std::cell::LazyCell;
use std::sync::Arc;

use fanfare_core::display::{DisplayList, Op, Text};
use fanfare_core::frame::{Frame, display_list};
use fanfare_paint::Painter;
use fanfare_paint::inspect::{self, TextFills, TextReport};
use kurbo::Rect;
use serde::Serialize;
use serde_json::Value;

use super::contrast::{self, Pixels};
use super::rest::{Identity, identity};
use super::{Context, FAINTEST};
use crate::checks::result::text_of;
use crate::flash::Ground;
use crate::passes::with_value;
use crate::survey::Play;
use crate::{Finding, FindingKind};

fn least_contrast(size: f64) -> f64 {
    /// WCAG's 24 CSS pixels, on a stage that is shown at half its size.
    const LARGE: f64 = 48.0;
    if size >= LARGE { 3.0 } else { 4.5 }
}

fn paint<'a>(
    painter: &'a mut Painter,
    list: &DisplayList,
    size: [u32; 2],
    fills: TextFills,
) -> (&'a Pixels, Vec<TextReport>) {
    let painted = inspect::paint(painter, list, size, fills);
    let (pixels, report) = painted.expect("the stage's size suits the painter");
    (pixels.premultiplied().as_chunks().0, report.texts)
}

pub struct Shot<'a> {
    pub play: Arc<Play<'a>>,
    /// Milliseconds into the play.
    pub time: f64,
    pub frame: Frame,
    pub form: Form,
}

#[derive(Serialize)]
pub enum Form {
    Settled,
    Reduced,
    Badge,
    /// Only these texts are at rest.
    Passing(Vec<Identity>),
}

impl Shot<'_> {
    pub fn check(&self, cx: &Context<'_>) -> Vec<Finding> {
        let (list, size) = (display_list(&self.frame), self.play.view.size());
        let headline = &*self.play.scene.score.result.headline;
        let seeks_contrast = cx.checker.seeks(FindingKind::TextContrast);
        let how = (
            &self.form,
            headline,
            seeks_contrast,
            self.is_aimed_off_stage(),
        );
        let subject = with_value(cx.assets.seen.word(self.frame.digest()), &how);
        if cx.checker.passes.has(subject) {
            cx.checker.passes.add(subject);
            return Vec::new();
        }
        let mut painters = [(); 3].map(|()| cx.painter());
        let [first, second, third] = painters.each_mut().map(|lent| &mut **lent);
        let (ink, reports) = paint(first, list, size, TextFills::Shown);
        let stencil = LazyCell::new(move || {
            paint(second, &contrast::stencil(list), size, TextFills::Shown).0
        });
        let bare = LazyCell::new(move || {
            paint(
                third,
                &contrast::without_outlines(list),
                size,
                TextFills::Hidden,
            )
            .0
        });
        let mut findings = Vec::new();
        for (order, report) in reports.iter().enumerate() {
            let Some(text) = self.judged(report) else {
                continue;
            };
            findings.extend(self.fit(report));
            findings.extend(self.glyphs(report));
            if !seeks_contrast || self.is_shadow(report, &reports) {
                continue;
            }
            let is_rimmed = text.style.outline.is_some() || text.style.extrusion.is_some();
            let judge = |&(area, type_size): &(Rect, f64)| {
                let edges = contrast::edges(&stencil, size[0] as usize, order, area);
                let least = least_contrast(type_size);
                let too_low = |ground: Ground| {
                    let mut ratio = contrast::ratio(&edges, ink, ink, ground)?;
                    // Letters that match their outline are read, with it, against what lies beyond.
                    if ratio < least && is_rimmed {
                        ratio = ratio.max(contrast::ratio(&edges, ink, &bare, ground)?);
                    }
                    (ratio < least).then_some((ratio, ground))
                };
                let (ratio, over) = match [Ground::Black, Ground::White].map(too_low) {
                    [Some((one, _)), Some((other, _))] => (one.min(other), None),
                    [one, other] => one.or(other).map(|(ratio, ground)| (ratio, Some(ground)))?,
                };
                Some(self.faint(report, ratio, type_size, over))
            };
            findings.extend(match &report.spans[..] {
                [] => judge(&(report.area, report.pixel_size)),
                spans => spans.iter().find_map(judge),
            });
        }
        // The machine's own fonts may be others next time.
        if findings.is_empty() && reports.iter().all(|report| report.borrowed.is_empty()) {
            cx.checker.passes.add(subject);
        }
        findings
    }

    fn text(&self, report: &TextReport) -> Option<(&Text, Identity)> {
        let list = display_list(&self.frame);
        match list.ops.get(report.op)? {
            Op::Text(text) => Some((text, identity(text, list))),
            _ => None,
        }
    }

    fn words(&self, report: &TextReport) -> String {
        self.text(report)
            .map(|(_, (_, words))| words)
            .unwrap_or_default()
    }

    fn judged(&self, report: &TextReport) -> Option<&Text> {
        let (text, identity) = self.text(report)?;
        let is_at_rest = match &self.form {
            Form::Passing(texts) => texts.contains(&identity),
            _ => true,
        };
        (is_at_rest && report.opacity >= FAINTEST).then_some(text)
    }

    /// Whether the same words are drawn over it, which makes it their shadow or their glow.
    fn is_shadow(&self, report: &TextReport, all: &[TextReport]) -> bool {
        all.iter().any(|other| {
            let shared = other.area.intersect(report.area).area();
            other.op > report.op && other.shown == report.shown && shared > report.area.area() / 2.0
        })
    }

    fn faint(&self, report: &TextReport, ratio: f64, size: f64, over: Option<Ground>) -> Finding {
        let least = least_contrast(size);
        let (ratio, size) = ((ratio * 10.0).floor() / 10.0, size.round());
        let fault = format!("has a contrast of {ratio:.1}:1, and at size {size} needs {least}:1");
        let remedy = match over {
            Some(_) => "the game shows through: give it an outline or a plate, or a denser ground",
            None => "part its colour from what is behind it, outline it, or move what covers it",
        };
        let finding = self.finding(FindingKind::TextContrast, report, &fault, remedy);
        finding.viewed(over.map(Ground::words))
    }

    fn fit(&self, report: &TextReport) -> Vec<Finding> {
        let mut findings = Vec::new();
        // A badge is a few words: it may cut the detail, but not the headline.
        let headline = &*self.play.scene.score.result.headline;
        let may_cut = matches!(self.form, Form::Badge) && self.words(report) != headline;
        if report.is_cut && !may_cut {
            let fault = format!("does not fit, and is cut to {:?}", report.shown);
            let remedy = match self.form {
                Form::Badge => "shorten the `headline`, and move the rest to `detail`",
                _ => "give it more `width` or `lines`, or a smaller `min_size`",
            };
            findings.push(self.finding(FindingKind::TextCut, report, &fault, remedy));
        }
        let (stage, area) = (self.play.view.stage(), report.area);
        let beyond = [-area.x0, -area.y0, area.x1 - stage.x1, area.y1 - stage.y1];
        let beyond = beyond.into_iter().fold(0.0, f64::max).round();
        if beyond > 1.0 && !self.is_aimed_off_stage() {
            let fault = format!("reaches {beyond} units past the edge of the stage");
            let remedy = "move it, or give it a `width` to fit, in this orientation";
            findings.push(self.finding(FindingKind::TextOffStage, report, &fault, remedy));
        }
        findings
    }

    /// An example's positions suit one orientation, and may lie outside the other's stage.
    fn is_aimed_off_stage(&self) -> bool {
        fn is_beyond(data: &Value, width: f64, height: f64) -> bool {
            let is_over =
                |key: &str, side: f64| data[key].as_f64().is_some_and(|at| at > side * 0.9);
            let mut fields = data
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.values());
            is_over("x", width)
                || is_over("y", height)
                || fields.any(|field| is_beyond(field, width, height))
        }
        let stage = self.play.view.stage();
        let all = &self.play.anchors;
        let places = all
            .names()
            .filter_map(|name| all.get(name, 0.0, stage.center()));
        let mut anchors = places.map(|place| place.translation().to_point());
        is_beyond(&self.play.data(), stage.x1, stage.y1) || anchors.any(|at| !stage.contains(at))
    }

    fn glyphs(&self, report: &TextReport) -> Vec<Finding> {
        let mut findings = Vec::new();
        let remedy = "add a font that has it to the pack's fonts, or use another character";
        let described = |glyph: char| format!("{glyph:?} (U+{:04X})", u32::from(glyph));
        if let Some(glyph) = report.missing.first() {
            let fault = format!("needs {}, which no font has", described(*glyph));
            findings.push(self.finding(FindingKind::MissingGlyph, report, &fault, remedy));
        }
        // A fact's text can be in any script, and is meant to fall back to the player's fonts.
        let given = LazyCell::new(|| {
            let given = text_of(&self.play.data());
            given.to_uppercase() + &given.to_lowercase() + &given
        });
        if let Some(glyph) = report
            .borrowed
            .iter()
            .find(|glyph| !given.contains(**glyph))
        {
            let fault = format!("needs {}, which only this machine has", described(*glyph));
            findings.push(self.finding(FindingKind::BorrowedGlyph, report, &fault, remedy));
        }
        findings
    }

    fn finding(
        &self,
        kind: FindingKind,
        report: &TextReport,
        fault: &str,
        remedy: &str,
    ) -> Finding {
        const MOST_QUOTED: usize = 60;
        let words = self.words(report);
        let quoted = match words.char_indices().nth(MOST_QUOTED) {
            Some((end, _)) => format!("{}…", &words[..end]),
            None => words,
        };
        let form = match self.form {
            Form::Reduced => Some("reduced motion"),
            Form::Badge => Some("as a badge"),
            Form::Settled | Form::Passing(_) => None,
        };
        let message = format!("the text {quoted:?} {fault}");
        let finding = self.play.finding(kind, self.time, message, remedy);
        finding
            .placed(self.play.run.data(), report.source)
            .viewed(form)
    }
}
