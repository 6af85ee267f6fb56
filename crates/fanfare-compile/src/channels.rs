//! Reads the channels that stack or queue.

use fanfare_core::pack::{Channel, Policy};
use fanfare_core::suggest;

use crate::grammar::Holds::{Choice, Number, Tuple, Whole};
use crate::grammar::{Section, key, required};
use crate::node::{Member, Node};
use crate::report::Problems;

const MODES: &[&str] = &["stack", "queue"];
const MOST_CHANNELS: usize = 64;
const MOST_SHOWN: i64 = 64;
const MOST_WAITING: i64 = 1000;

pub static CHANNEL: Section = Section {
    name: "a channel",
    about: "Its plays wait for room, and never compete. A moment joins it with its rule's `channel`.",
    own: &[
        required(
            "mode",
            Choice(MODES),
            "A `stack` shows several side by side, and a `queue` one at a time.",
        ),
        key(
            "max",
            Whole,
            "How many a stack shows at once. From 1 to 64. Default 3.",
        ),
        key(
            "step",
            Tuple(&Number, 2),
            "From one place of a stack to the next, across and down. Default `[0, 120]`.",
        ),
        key(
            "depth",
            Whole,
            "How many can wait; more merge into a count. From 0 to 1000. Default 32.",
        ),
    ],
    shared: &[],
};

/// A channel that is declared again keeps the figures that are not.
pub fn amend(policy: &mut Policy, home: &str, channels: Option<&Node>, report: &Problems) {
    for member in report.map(channels) {
        let name = home.to_owned() + &member.key;
        let known = policy.channels.iter().position(|it| it.name == name);
        let Some(channel) = read(member, known.map(|index| &policy.channels[index]), report) else {
            continue;
        };
        let channel = Channel { name, ..channel };
        match known {
            Some(index) => policy.channels[index] = channel,
            None if policy.channels.len() < MOST_CHANNELS => policy.channels.push(channel),
            None => {
                let message = format!("a pack can declare {MOST_CHANNELS} channels at most");
                return report.error(&member.key_spot, message, "let moments share them");
            }
        }
    }
}

fn read(member: &Member, old: Option<&Channel>, report: &Problems) -> Option<Channel> {
    let node = report.table(&member.value, &CHANNEL)?;
    if member.key.is_empty() {
        let remedy = "name the channel, and give that name in the rules of its moments";
        report.error(&member.key_spot, "the main stage never queues", remedy);
    }
    let is_queue = MODES[report.choice(node.get("mode"), MODES)?] == "queue";
    let count = |key, least, most| Some(report.whole(node.get(key), least, most)? as usize);
    let max = count("max", 1, MOST_SHOWN);
    if is_queue && max.is_some_and(|max| max > 1) {
        let remedy = "write `mode = \"stack\"`, or limit those that wait with `depth`";
        let message = "a queue shows one at a time";
        report.error(&node.get("max")?.spot, message, remedy);
    }
    let old_max = old.map(|old| old.max).filter(|max| *max > 1);
    let depth = count("depth", 0, MOST_WAITING);
    let step = report.numbers(node.get("step"));
    Some(Channel {
        name: member.key.clone(),
        max: max.or(is_queue.then_some(1)).or(old_max).unwrap_or(3),
        depth: depth.or(old.map(|old| old.depth)).unwrap_or(32),
        step: step.or(old.map(|old| old.step)).unwrap_or([0.0, 120.0]),
    })
}

/// A rule may name any channel, which is then a stage. But one that is nearly a declared name would
/// quietly lose its queue.
pub fn check_spelling(policy: &Policy, channel: &Node, report: &Problems) {
    let home = &channel.spot.source.home;
    let declared = || (policy.channels.iter()).filter_map(|it| it.name.strip_prefix(home));
    if let Some(name) = channel.as_text()
        && !declared().any(|known| known == name)
        && let Some(near) = suggest::nearest(
            name,
            declared().filter(|it| it.contains('/') == name.contains('/')),
        )
    {
        report.error(
            &channel.spot,
            format!("the channel `{name}` is not declared, and `{near}` is"),
            format!("write `{near}`, declare `[channels.{name}]`, or give it a name less alike"),
        );
    }
}
