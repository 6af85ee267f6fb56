//! All that one device is told of the room. `pages/view.ts` has the same shapes.

use serde_json::{Value, json};

use super::{Phase, Room, Run};
use crate::Viewer;

impl Room {
    pub fn view(&self, viewer: &Viewer) -> Value {
        let you = viewer.name();
        let finale_scores = self.run.as_ref().map(Run::finale_scores);
        let mut screen = match &self.phase {
            Phase::Menu => json!({ "kept": self.kept.last() }),
            Phase::Poll(poll) => poll.view(you),
            Phase::Alibi(alibi) => alibi.view(you),
            Phase::Standings => json!({ "scores": self.roster.scores() }),
            Phase::Invitation => json!({}),
            Phase::Relay(relay) => relay.view(you, &self.roster.present()),
            Phase::QuietResult => json!({ "scores": finale_scores }),
            Phase::Encore(consent) => json!({ "scores": finale_scores, "consent": consent }),
        };
        screen["is"] = json!(self.screen_name);
        screen["number"] = json!(self.screen);
        let players = self.roster.seats.iter().map(|seat| {
            json!({
                "name": seat.name,
                "score": seat.score,
                "away": seat.is_away(),
                "connected": seat.is_connected(),
                "ready": self.ready.contains(&seat.name),
            })
        });
        let run = (self.run.as_ref())
            .map(|run| json!({ "game": run.game, "round": run.round, "rounds": run.rounds }));
        json!({
            "you": you,
            "players": players.collect::<Vec<_>>(),
            "limits": self.limits,
            "sets": self.sets_completed,
            "leg_seconds": self.options.leg_seconds,
            "game": self.game,
            "run": run,
            "screen": screen,
        })
    }
}
