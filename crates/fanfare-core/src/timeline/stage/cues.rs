//! Stages a play's score: its length, markers, sounds, haptics, offers and result.

use std::sync::Arc;

use super::length::LONGEST_PLAY;
use super::{Reader, Scope, Stager};
use crate::pack::{Composition, EXIT, Key, Kind, Level, Moment};
use crate::timeline::clock::{Slow, Span, hangs_on_exit};
use crate::timeline::{Cue, CueKind, Offer, SoundCue, Wording};

const LONGEST_EXIT: f64 = 500.0;
/// A slowed span weighs on every value that moves, so it counts as this many layers.
const LAYERS_A_SLOW: usize = 100;

impl Stager<'_> {
    pub(super) fn cues(&self, body: &Composition, scope: &Scope) {
        for cue in &body.cues {
            for copy in self.copies(cue, scope) {
                self.cue(cue.kind, &self.read(cue, &copy.scope));
            }
        }
        for (name, term) in &body.curves {
            let layer_moves = self.moves.take();
            let track = self
                .read_props(&body.timing, body.place, scope)
                .track_of(Some(term), 0.0);
            for span in self.moves.replace(layer_moves) {
                self.lasts_through(span, scope.window);
            }
            self.scene
                .borrow_mut()
                .curves
                .push((name.as_str().into(), track));
        }
    }

    fn cue(&self, kind: Kind, cue: &Reader<'_>) -> Option<()> {
        let span = cue.span(
            None,
            if kind == Kind::Sound {
                f64::INFINITY
            } else {
                1000.0
            },
        )?;
        let kind = match kind {
            Kind::Sound => CueKind::Sound(SoundCue {
                name: known(cue, "sound", |name| self.pack.sounds.contains_key(name))?,
                gain: (cue.scope.gain * cue.number(Key::Gain, 1.0)).clamp(0.0, 4.0),
                pitch: cue.number(Key::Pitch, 0.0).clamp(-48.0, 48.0),
                pan: cue.number(Key::Pan, 0.0).clamp(-1.0, 1.0),
                length: Some(span.length()).filter(|length| *length < LONGEST_PLAY),
                payoff: cue.flag(Key::Payoff),
                guest_weight: cue.scope.guest_weight,
            }),
            Kind::Haptic => CueKind::Haptic(known(cue, "haptic", |name| {
                self.pack.haptics.contains_key(name)
            })?),
            Kind::Duck => CueKind::Duck {
                gain: cue.number(Key::Gain, 0.4).clamp(0.0, 1.0),
                duration: libm::round(span.length().min(LONGEST_PLAY)),
            },
            _ => {
                let slow = Slow {
                    span: span.within(cue.scope.window),
                    rate: cue.number(Key::Rate, 0.7).clamp(0.05, 4.0),
                };
                let takes_effect = slow.span.length() > 0.0 && !hangs_on_exit(slow.span.end);
                if takes_effect && cue.spend(LAYERS_A_SLOW) {
                    self.scene.borrow_mut().slows.push(slow);
                }
                return None;
            }
        };
        self.add_cue(span.start, kind, cue.scope)?;
        self.is_heard(span.start, cue.place);
        Some(())
    }

    /// A cue belongs to its layer: while that is not shown, it is not heard.
    fn add_cue(&self, at: f64, kind: CueKind, scope: &Scope) -> Option<()> {
        let score = &mut self.scene.borrow_mut().score;
        if !(scope.window.start..scope.window.end).contains(&at) {
            return None;
        }
        self.lasts_through(Span::at(at), scope.window);
        if hangs_on_exit(at) {
            score.exit_cues.push(Cue {
                at: at - EXIT,
                kind,
            });
        } else {
            score.cues.push(Cue { at, kind });
        }
        Some(())
    }

    pub(super) fn markers(&self, body: &Composition, scope: &Scope) {
        for (name, at) in beats(body, scope) {
            self.add_cue(scope.play_time(at), CueKind::Marker(name.into()), scope);
        }
    }

    pub(super) fn exit_length(&self, body: &Composition, scope: &Scope) -> f64 {
        let stated = self
            .read_props(&body.timing, body.place, scope)
            .number(Key::Exit, 200.0);
        libm::round(stated.clamp(0.0, LONGEST_EXIT))
    }

    pub(super) fn finish_score(
        &self,
        moment: &Moment,
        body: &Composition,
        scope: &Scope,
        duration: f64,
        is_stated: bool,
    ) {
        self.markers(body, scope);
        let within = |time: f64| libm::round(time.clamp(0.0, duration));
        let timing = self.read_props(&body.timing, body.place, scope);
        let is_passing = moment.level < Level::Result;
        let hold = timing.maybe_number(Key::Hold).or(is_passing.then_some(0.0));
        let hold = hold.map(|hold| libm::round(hold.clamp(0.0, LONGEST_PLAY)));
        let vanishes = hold == Some(0.0);
        let exit = if vanishes && !timing.has(Key::Exit) {
            0.0
        } else {
            self.exit_length(body, scope)
        };
        let still = timing.number(Key::Still, self.usual_still(duration, vanishes, is_stated));
        let result = self.read_props(&body.result, body.place, scope);
        let revealed = result
            .maybe_number(Key::At)
            .or_else(|| beat(body, scope, "reveal"));
        let result = self.wording(&result, within(revealed.unwrap_or(0.0)));

        let score = &mut self.scene.borrow_mut().score;
        (score.duration, score.hold, score.exit) = (duration, hold, exit);
        (score.still, score.result) = (still.clamp(0.0, LONGEST_PLAY), result);
        for (cues, last) in [(&mut score.cues, duration), (&mut score.exit_cues, exit)] {
            // Sorted before they are clamped, so that those past the end keep their order.
            let rank = |cue: &Cue| {
                let at = libm::round(cue.at.max(0.0));
                (
                    at.min(last) as u64,
                    !matches!(cue.kind, CueKind::Marker(_)),
                    at as u64,
                )
            };
            cues.sort_by_key(rank);
            cues.iter_mut()
                .for_each(|cue| cue.at = libm::round(cue.at.clamp(0.0, last)));
        }
        score
            .steps
            .iter_mut()
            .for_each(|step| step.end = within(step.end));
        let offer =
            |action: &String| match score.offers.iter().find(|offer| *offer.action == **action) {
                Some(drawn) => Offer {
                    from: within(drawn.from),
                    ..drawn.clone()
                },
                None => Offer {
                    action: action.as_str().into(),
                    label: action.as_str().into(),
                    from: duration,
                },
            };
        score.offers = moment.actions.iter().map(offer).collect();
    }

    fn wording(&self, result: &Reader<'_>, at: f64) -> Wording {
        let words = [Key::Headline, Key::Detail].map(|key| result.value(key));
        let [headline, detail] = words.each_ref().map(|one| one.shown().unwrap_or_default());
        let private = (result.value(Key::Private).shown()).filter(|_| self.audience.is_owner);
        let public = match result.value(Key::Spoken).shown() {
            Some(spoken) => vec![spoken],
            None => vec![headline.clone(), detail.clone()],
        };
        let mut spoken = String::new();
        for sentence in public
            .iter()
            .chain(&private)
            .filter(|sentence| !sentence.is_empty())
        {
            if !spoken.is_empty() {
                spoken.push_str(if spoken.ends_with(['.', '!', '?', '…']) {
                    " "
                } else {
                    ". "
                });
            }
            spoken.push_str(sentence);
        }
        Wording {
            headline,
            detail,
            words,
            spoken: (!spoken.is_empty()).then(|| spoken.into()),
            at,
        }
    }
}

/// The beats that this play has, in the composition's own time.
pub(super) fn beats<'a>(
    body: &'a Composition,
    scope: &'a Scope,
) -> impl Iterator<Item = (&'a str, f64)> {
    body.beats
        .iter()
        .filter_map(|beat| Some((beat.name.as_str(), scope.slots.get(beat.slot)?.as_number()?)))
}

pub(super) fn beat(body: &Composition, scope: &Scope, name: &str) -> Option<f64> {
    beats(body, scope)
        .find(|(beat, _)| *beat == name)
        .map(|(_, at)| at)
}

fn known(cue: &Reader<'_>, what: &str, exists: impl Fn(&str) -> bool) -> Option<Arc<str>> {
    let name = cue.text(Key::Play)?;
    cue.or_warn(if exists(&name) {
        Ok(name)
    } else {
        Err(format!("there is no {what} `{name}`"))
    })
}
