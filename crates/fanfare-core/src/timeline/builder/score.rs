//! Completes a play's score: its hold and exit, the order of its cues, its offers and its result.

use super::length::LONGEST_PLAY;
use super::{SceneBuilder, Scope};
use crate::pack::{Composition, Level, Moment};
use crate::timeline::declare::{Phrase, PhraseOrFalse, Table, Time, Untyped, table};
use crate::timeline::{Cue, CueKind, Offer, Wording};

table! {
    /// The badge and the spoken form come from this. Layers read `result.headline` and
    /// `result.detail`.
    pub struct ResultKeys as "a result" {
        /// The outcome.
        #[is(required)]
        headline: Phrase,
        /// A second line.
        detail: Phrase,
        /// What a screen reader says, or `false`. Default: the headline and detail.
        spoken: PhraseOrFalse,
        /// Spoken as well, to the fact's owner alone.
        private: Phrase,
        /// When it is spoken. Default: the beat `reveal`, else the start.
        at: Option<Time>,
    }
    structure {
        /// The ids of what the player can do next.
        actions: List(&Text),
    }
}

table! {
    pub struct TimingKeys as "timing" {
        /// Default: the beat `settle`; else until its motion and its last beat are done, and with no
        /// beat at least the top of its budget.
        duration: Option<Time>,
        /// How long it stays once settled. Default: until it is dismissed; 0 for a response or
        /// decoration.
        hold: Option<Time>,
        /// The length of its exit, whose last 200 ms fade. When `hold` is 0 it has none unless told.
        #[within(0.0, 500.0)]
        exit: Time = 200.0,
        /// The frame that reduced motion shows. Default: the settled one, or the middle when `hold`
        /// is 0.
        still: Option<Time>,
    }
    structure {
        /// The shortest and longest that it may last, in place of its level's.
        budget: Tuple(&Time, 2),
    }
}

impl SceneBuilder<'_> {
    pub(super) fn timing<'a>(
        &'a self,
        body: &'a Composition,
        scope: &'a Scope,
    ) -> Table<'a, TimingKeys> {
        Untyped::new(self, scope, &body.timing, body.place).typed()
    }

    pub fn exit_length(&self, body: &Composition, scope: &Scope) -> f64 {
        libm::round(self.timing(body, scope).exit())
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
        let timing = self.timing(body, scope);
        let is_passing = moment.level < Level::Result;
        let hold = timing.hold().or(is_passing.then_some(0.0));
        let hold = hold.map(|hold| libm::round(hold.clamp(0.0, LONGEST_PLAY)));
        self.forget_countdown(duration, hold);
        let vanishes = hold == Some(0.0);
        let exit = if vanishes && !timing.has("exit") {
            0.0
        } else {
            self.exit_length(body, scope)
        };
        let still = timing
            .still()
            .unwrap_or(self.usual_still(duration, vanishes, is_stated));
        let result = Untyped::new(self, scope, &body.result, body.place).typed::<ResultKeys>();
        let revealed = result.at().or_else(|| beat(body, scope, "reveal"));
        let result = self.wording(result, within(revealed.unwrap_or(0.0)));

        let score = &mut self.scene.borrow_mut().score;
        (score.duration, score.hold, score.exit) = (duration, hold, exit);
        (score.still, score.result) = (still.clamp(0.0, LONGEST_PLAY), result);
        for (cues, last) in [(&mut score.cues, duration), (&mut score.exit_cues, exit)] {
            // Sorted before they are clamped, so that those past the end keep their order.
            let rank = |cue: &Cue| {
                let at = libm::round(cue.at.max(0.0));
                (
                    at.min(last) as u64,
                    !matches!(cue.kind, CueKind::Marker { .. }),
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

    fn wording(&self, result: Table<'_, ResultKeys>, at: f64) -> Wording {
        let words = [result.headline(), result.detail()];
        let [headline, detail] = words.each_ref().map(|one| one.shown().unwrap_or_default());
        let private = result.private().shown().filter(|_| self.audience.is_owner);
        let public = match result.spoken().shown() {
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
