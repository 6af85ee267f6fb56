//! Club Emergency: everyone against the clock, by shouting. Each phone's instruction is for a
//! control on another.

pub mod deck;
mod shift;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{Game, Pace, Status, Title};
use crate::refusal::{Refusal, Verdict};
use crate::room::{Ending, Phones, Table};
use crate::{Millis, Name, Viewer};
use deck::Mishap;
use shift::{Control, FIXES_EACH, Instruction, Shift};

const FEWEST_PLAYERS: usize = 3;
const SECONDS: u64 = 90;
/// For each of the crew, when the club is saved.
const POINTS: usize = 2;

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum ShiftCommand {
    /// The host takes the clock away, or puts it back.
    Calm { calm: bool },
    /// Sets one of the player's own four controls. A button takes the value 0.
    Touch { control: usize, value: usize },
    /// Gives up the instruction that has this number.
    Pass { instruction: u32 },
}

#[derive(Serialize, TS)]
pub struct ShiftScreen {
    mishap: Mishap,
    fixes: usize,
    goal: usize,
    /// `null` in a calm shift.
    seconds: Option<u64>,
    points: usize,
    #[serde(flatten)]
    step: ShiftStep,
}

#[derive(Serialize, TS)]
#[serde(tag = "is")]
enum ShiftStep {
    #[serde(rename = "shift-rules")]
    Rules {
        fewest: usize,
        ms_to_beat: Option<Millis>,
    },
    #[serde(rename = "shift-work")]
    Work {
        crew: Vec<Name>,
        /// The goal with the whole crew present.
        full_goal: usize,
        deadline: Option<Millis>,
        /// Who read out the last instruction that was met, and who met it.
        last_fix: Option<[Name; 2]>,
        controls: Vec<Control>,
        instruction: Option<Instruction>,
    },
    #[serde(rename = "shift-result")]
    Result {
        crew: Vec<Name>,
        /// What the clock showed at the fix that saved the club.
        ms_left: Option<Millis>,
    },
}

#[derive(Serialize, Deserialize)]
struct Report {
    crew: Vec<Name>,
    fixes: usize,
    goal: usize,
    ms_left: Option<Millis>,
}

impl Report {
    /// How long the whole crew took to save the club against the clock, to the next tenth of a
    /// second, so that a record always reads as less than the time that it beat.
    fn time(&self) -> Option<Millis> {
        let is_whole = self.goal == FIXES_EACH * self.crew.len();
        let left = self.ms_left.filter(|_| is_whole)?;
        Some((SECONDS * 1000 - left).next_multiple_of(100))
    }
}

#[derive(Serialize, Deserialize)]
enum Step {
    Rules,
    Work(Shift),
    Result(Report),
}

#[derive(Serialize, Deserialize)]
pub struct ClubEmergency {
    mishap: Mishap,
    is_calm: bool,
    step: Step,
}

impl Game for ClubEmergency {
    type Command = ShiftCommand;
    type Screen = ShiftScreen;

    fn begin(table: &mut Table, _: Title) -> Verdict<Self> {
        table.gather(FEWEST_PLAYERS)?;
        Ok(Self {
            mishap: Mishap::deal(table)?,
            is_calm: false,
            step: Step::Rules,
        })
    }

    fn status(&self) -> Status<'_> {
        let (screen, pace) = match &self.step {
            Step::Rules => ("rules", Pace::AllReady),
            Step::Work(shift) => ("work", shift.deadline.map_or(Pace::Play, Pace::Until)),
            Step::Result(_) => ("result", Pace::Together),
        };
        Status {
            place: (screen, 0),
            pace,
            round: None,
        }
    }

    fn view(&self, table: &Table, viewer: Option<&str>) -> ShiftScreen {
        let (fixes, goal, step) = match &self.step {
            Step::Rules => {
                let goal = FIXES_EACH * table.roster.present().len().max(FEWEST_PLAYERS);
                let step = ShiftStep::Rules {
                    fewest: FEWEST_PLAYERS,
                    ms_to_beat: table.quickest_shift.filter(|_| !self.is_calm),
                };
                (0, goal, step)
            }
            Step::Work(shift) => {
                let crew = shift.crew();
                let step = ShiftStep::Work {
                    full_goal: FIXES_EACH * crew.len(),
                    crew,
                    deadline: shift.deadline,
                    last_fix: shift.last_fix.clone(),
                    controls: shift.controls_of(viewer),
                    instruction: shift.instruction_of(viewer),
                };
                (shift.fixes, shift.goal, step)
            }
            Step::Result(report) => {
                let (crew, ms_left) = (report.crew.clone(), report.ms_left);
                (
                    report.fixes,
                    report.goal,
                    ShiftStep::Result { crew, ms_left },
                )
            }
        };
        ShiftScreen {
            mishap: self.mishap.clone(),
            fixes,
            goal,
            seconds: (!self.is_calm).then_some(SECONDS),
            points: POINTS,
            step,
        }
    }

    fn act(&mut self, table: &mut Table, viewer: &Viewer, command: ShiftCommand) -> Verdict {
        match (command, &mut self.step) {
            (ShiftCommand::Calm { calm }, Step::Rules) => {
                viewer.host()?;
                self.is_calm = calm;
            }
            (ShiftCommand::Touch { control, value }, Step::Work(shift)) => {
                if let Some(pair) = shift.touch(viewer.player()?, control, value)? {
                    let data = json!({ "fixes": shift.fixes, "goal": shift.goal });
                    table.present_to(Phones::Only(pair.into()), "fix", &data);
                }
            }
            (ShiftCommand::Pass { instruction }, Step::Work(shift)) => {
                shift.pass(viewer.player()?, instruction, table.now)?;
            }
            _ => return Err(Refusal::Stale),
        }
        Ok(())
    }

    fn next(&mut self, table: &mut Table) -> Verdict {
        match self.step {
            Step::Rules => {
                let crew = table.gather(FEWEST_PLAYERS)?;
                let deadline = (!self.is_calm).then_some(table.now + SECONDS * 1000);
                self.step = Step::Work(Shift::begin(table, crew, deadline)?);
            }
            _ => table.end(Ending::ScoredSet),
        }
        Ok(())
    }

    fn close(&mut self, table: &mut Table) -> Verdict {
        let Step::Work(shift) = &self.step else {
            return Err(Refusal::Stale);
        };
        let ms_left = shift.deadline.map(|end| end.saturating_sub(table.now));
        self.step = Step::Result(Report {
            crew: shift.crew(),
            fixes: shift.fixes,
            goal: shift.goal,
            ms_left: ms_left.filter(|_| shift.is_saved()),
        });
        Ok(())
    }

    fn tick(&mut self, table: &mut Table) {
        let Step::Work(shift) = &mut self.step else {
            return;
        };
        if shift.is_saved() || shift.deadline.is_some_and(|end| table.now >= end) {
            self.close(table).expect("the shift is on");
        } else {
            shift.deal(table);
        }
    }

    fn arrive(&mut self, table: &mut Table) {
        let Step::Result(report) = &self.step else {
            return;
        };
        let points = if report.fixes == report.goal {
            POINTS
        } else {
            0
        };
        for name in &report.crew {
            table.award(name, points);
        }
        let mut data = json!({
            "fixes": report.fixes,
            "goal": report.goal,
            "players": report.crew,
            "points": points,
            "ms_left": report.ms_left,
            "epilogue": if points > 0 { &self.mishap.saved } else { &self.mishap.unsaved },
        });
        if let Some(time) = report.time() {
            let quickest = table.quickest_shift.get_or_insert(time);
            if time < *quickest {
                *quickest = time;
                data["record"] = json!(time);
            }
        }
        table.present("shift", &data);
    }
}
