//! Whether the examples play as written and reach every moment, and no demotion loses an action.

use fanfare_core::engine;
use fanfare_core::event::EventKind;
use fanfare_core::pack::{Level, Moment, PackData};
use fanfare_core::timeline::{Anchors, Warning};

use crate::survey::{Play, Run};
use crate::{Finding, FindingKind};

pub fn broken(run: &Run<'_>) -> Vec<Finding> {
    let rejections = (run.trace.events.iter()).filter_map(|event| match &event.kind {
        EventKind::Rejected { message, .. } => {
            let fault = format!("a fact is rejected: {message}");
            Some((event.at.as_millis_f64(), fault))
        }
        _ => None,
    });
    let unreadable = run.fault.clone().map(|fault| (0.0, fault));
    let name = &run.example.name;
    let finding = |(at, fault)| {
        let remedy = "correct the example: what it does not play is not checked";
        let finding = Finding::new(run.data(), FindingKind::BrokenExample, fault, remedy);
        finding.seen(name, at).about(name)
    };
    (unreadable.into_iter().chain(rejections).map(finding)).collect()
}

pub fn staging(play: &Play<'_>) -> Vec<Finding> {
    let finding = |warning: &Warning| {
        let usual = "correct the layer for this fact: the engine leaves out what it cannot stage";
        let remedy = warning.fault.remedy.as_deref().unwrap_or(usual);
        let finding = play.finding(
            FindingKind::Staging,
            0.0,
            warning.fault.cause.clone(),
            remedy,
        );
        finding.placed(play.run.data(), warning.place)
    };
    play.scene.warnings().iter().map(finding).collect()
}

pub fn anchors(play: &Play<'_>) -> Vec<Finding> {
    let finding = |Warning { place, fault }: Warning| {
        let remedy = fault.remedy.unwrap_or_default();
        let finding = play.finding(FindingKind::UnknownAnchor, 0.0, fault.cause, &remedy);
        finding.placed(play.run.data(), place)
    };
    let unknown = (play.scene).unknown_anchors(&Anchors::after(&play.run.script));
    unknown.into_iter().map(finding).collect()
}

pub fn unreached(pack: &PackData, plays: &[Play<'_>]) -> Vec<Finding> {
    let mut is_reached = Vec::from_iter(pack.moments.iter().map(Moment::is_guest));
    for play in plays {
        let steps = play.scene.score.steps.iter().filter_map(|step| step.moment);
        for moment in steps.chain([play.moment]) {
            is_reached[moment] = true;
        }
    }
    let unreached = (0..pack.moments.len()).filter(|moment| !is_reached[*moment]);
    let finding = |moment| {
        let message = "no example plays it, so nothing else about it is checked".to_owned();
        let remedy = "add an example with a fact that earns it; `fanfare trace` says what does";
        Finding::new(pack, FindingKind::UnreachedMoment, message, remedy).of_moment(pack, moment)
    };
    unreached.map(finding).collect()
}

/// A highlight or signature may become a badge, and then its fact's plain result has the stage.
pub fn lost_actions(play: &Play<'_>) -> Option<Finding> {
    let (pack, rule) = (play.run.data(), play.rule());
    if rule.level <= Level::Result {
        return None;
    }
    let rules = engine::explain(&play.run.engine(play.view), play.fact?).ok()?;
    let plain = (rules.iter())
        .filter(|other| other.failed.is_none() && other.level == Level::Result)
        .filter_map(|other| pack.moments.iter().find(|known| known.name == other.moment))
        .find(|other| other.channel == rule.channel);
    let mut offers = play.scene.score.offers.iter();
    let is_kept =
        |action: &str| plain.is_some_and(|plain| plain.actions.iter().any(|a| a == action));
    let lost = offers.find(|offer| !is_kept(&offer.action))?;
    let cause = match plain {
        Some(plain) => format!("its plain result, `{}`, does not offer it", plain.name),
        None => "this fact has no plain result".to_owned(),
    };
    let message = format!(
        "as a badge it would lose the action `{}`: {cause}",
        lost.action
    );
    let remedy = "give the same fact a moment of the level `result` with the same actions";
    Some(play.finding(FindingKind::LostAction, lost.from, message, remedy))
}
