//! The crew's controls, and the instructions that are open.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::deck::{self, Kind};
use crate::refusal::{Refusal, Verdict, require};
use crate::room::Table;
use crate::{Millis, Name};

pub const FIXES_EACH: usize = 4;
const PASS_SECONDS: u64 = 10;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Control {
    pub name: String,
    pub kind: Kind,
    /// What each position is called. A button has one, which is its verb.
    pub positions: Vec<String>,
    /// Its position, or how often a button has been pressed.
    pub value: usize,
}

/// An order as its reader sees it. It does not say whose control it names.
#[derive(Serialize, TS)]
pub struct Instruction {
    number: u32,
    control: String,
    kind: Kind,
    position: String,
    pass_at: Millis,
}

/// A station, and one of its controls.
type Place = (usize, usize);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Order {
    number: u32,
    place: Place,
    value: usize,
    pass_at: Millis,
}

#[derive(Serialize, Deserialize)]
struct Station {
    player: Name,
    controls: Vec<Control>,
    order: Option<Order>,
    /// The control that it last read out, which it is not dealt twice running.
    last: Option<Place>,
}

#[derive(Serialize, Deserialize)]
pub struct Shift {
    pub deadline: Option<Millis>,
    pub fixes: usize,
    pub goal: usize,
    pub last_fix: Option<[Name; 2]>,
    stations: Vec<Station>,
    dealt: u32,
}

impl Shift {
    pub fn begin(table: &mut Table, crew: Vec<Name>, deadline: Option<Millis>) -> Verdict<Self> {
        let panels = deck::panels(table, crew.len())?;
        let station = |(player, controls)| Station {
            player,
            controls,
            order: None,
            last: None,
        };
        Ok(Self {
            deadline,
            fixes: 0,
            goal: FIXES_EACH * crew.len(),
            last_fix: None,
            stations: crew.into_iter().zip(panels).map(station).collect(),
            dealt: 0,
        })
    }

    pub fn crew(&self) -> Vec<Name> {
        self.stations.iter().map(|it| it.player.clone()).collect()
    }

    pub fn is_saved(&self) -> bool {
        self.fixes >= self.goal
    }

    fn station_of(&self, player: &str) -> Verdict<usize> {
        let found = self.stations.iter().position(|it| it.player == player);
        found.ok_or(Refusal::NotInRound)
    }

    fn control(&self, (station, control): Place) -> &Control {
        &self.stations[station].controls[control]
    }

    /// Sets the goal for those who are present, and sees that each has an order that can be met.
    pub fn deal(&mut self, table: &mut Table) {
        let is_here = |at: &usize| table.roster.is_present(&self.stations[*at].player);
        let here: Vec<_> = (0..self.stations.len()).filter(is_here).collect();
        // Only a fix saves the club: leaving never does.
        self.goal = (FIXES_EACH * here.len()).max(self.fixes + 1);
        for (at, station) in self.stations.iter_mut().enumerate() {
            (station.order).take_if(|order| !here.contains(&at) || !here.contains(&order.place.0));
        }
        for &reader in &here {
            if self.stations[reader].order.is_none() {
                self.deal_to(reader, &here, table);
            }
        }
    }

    fn deal_to(&mut self, reader: usize, here: &[usize], table: &mut Table) {
        let orders = self.stations.iter().filter_map(|it| it.order);
        let open: Vec<_> = orders.map(|order| order.place).collect();
        let mut free: Vec<Place> = (here.iter().filter(|owner| **owner != reader))
            .flat_map(|&owner| (0..Kind::ALL.len()).map(move |control| (owner, control)))
            .filter(|place| !open.contains(place) && Some(*place) != self.stations[reader].last)
            .collect();
        // Nobody is left idle while another is shouted at from all sides. Some chance remains,
        // or the same two would be paired for the whole shift.
        let load = |owner: usize| open.iter().filter(|place| place.0 == owner).count();
        let lightest = free.iter().map(|place| load(place.0)).min().unwrap_or(0);
        free.retain(|place| load(place.0) <= lightest.max(1));
        let Some(place) = table.rng.choice(free) else {
            return;
        };
        let control = self.control(place);
        let is_untrue = |value: &usize| control.kind == Kind::Button || *value != control.value;
        let values: Vec<_> = (0..control.positions.len()).filter(is_untrue).collect();
        self.dealt += 1;
        self.stations[reader].last = Some(place);
        self.stations[reader].order = table.rng.choice(values).map(|value| Order {
            number: self.dealt,
            place,
            value,
            pass_at: table.now + PASS_SECONDS * 1000,
        });
    }

    /// If it is a fix, this gives the reader and the owner. A wrong touch costs nothing.
    pub fn touch(&mut self, player: &str, at: usize, value: usize) -> Verdict<Option<[Name; 2]>> {
        let owner = self.station_of(player)?;
        let control = self.stations[owner].controls.get_mut(at);
        let control = control.filter(|control| value < control.positions.len());
        let control = control.ok_or(Refusal::NoSuchChoice)?;
        control.value = match control.kind {
            Kind::Button => control.value + 1,
            _ => value,
        };
        let is_met = |order: &mut Order| order.place == (owner, at) && order.value == value;
        let mut readers = self.stations.iter_mut();
        let reader = readers.find_map(|it| it.order.take_if(is_met).map(|_| it.player.clone()));
        let Some(reader) = reader else {
            return Ok(None);
        };
        self.fixes += 1;
        self.last_fix = Some([reader, player.to_owned()]);
        Ok(self.last_fix.clone())
    }

    pub fn pass(&mut self, player: &str, number: u32, now: Millis) -> Verdict {
        let reader = self.station_of(player)?;
        let order = &mut self.stations[reader].order;
        let shown = order.filter(|order| order.number == number);
        let pass_at = shown.ok_or(Refusal::Stale)?.pass_at;
        require(now >= pass_at, Refusal::TooSoon(PASS_SECONDS))?;
        *order = None;
        Ok(())
    }

    fn seen_by(&self, viewer: Option<&str>) -> Option<&Station> {
        Some(&self.stations[self.station_of(viewer?).ok()?])
    }

    pub fn controls_of(&self, viewer: Option<&str>) -> Vec<Control> {
        (self.seen_by(viewer)).map_or_else(Vec::new, |station| station.controls.clone())
    }

    pub fn instruction_of(&self, viewer: Option<&str>) -> Option<Instruction> {
        let order = self.seen_by(viewer)?.order?;
        let control = self.control(order.place);
        Some(Instruction {
            number: order.number,
            control: control.name.clone(),
            kind: control.kind,
            position: control.positions[order.value].clone(),
            pass_at: order.pass_at,
        })
    }
}
