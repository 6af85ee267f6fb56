//! Runs commands on their frames, and mixes the voices a chunk ahead.

use std::collections::VecDeque;
use std::sync::Arc;

use fanfare_core::event::Event;
use fanfare_core::time::Time;

use super::bank::Bank;
use super::command::{Command, Start};
use super::limiter::{HISTORY, Limiter, WINDOW};
use super::voice::{Stop, Voice};
use crate::clip::{Sinc, Stereo};

/// Commands that can wait for their time without an allocation.
pub const QUEUE: usize = 1024;
const MOST_VOICES: usize = 256;
/// Milliseconds that a silenced voice, or a change of volume, takes.
const STOP_FADE: f64 = 6.0;
/// A sound that is cut to a length fades over this part of it, and this many milliseconds at most.
const LENGTH_FADE: (f64, f64) = (0.5, 400.0);

pub struct Player {
    bank: Arc<Bank>,
    sinc: Sinc,
    rate: u32,
    /// The next frame to fill.
    position: i64,
    /// In order of their frames.
    queue: VecDeque<(i64, Command)>,
    /// Oldest first. It never outgrows twice the cap: the rest of the room is for those that fade.
    voices: Vec<Voice>,
    cap: usize,
    limiter: Limiter,
    volume: f32,
    wanted_volume: f32,
    /// The right half of a frame whose left half ended an odd block.
    spare: Option<f32>,
}

impl Player {
    pub fn new(bank: Arc<Bank>, rate: u32, cap: usize) -> Self {
        let cap = cap.clamp(1, MOST_VOICES);
        Self {
            bank,
            sinc: Sinc::get(),
            rate,
            position: 0,
            queue: VecDeque::with_capacity(QUEUE),
            voices: Vec::with_capacity(2 * cap),
            cap,
            limiter: Limiter::new(rate),
            volume: 1.0,
            wanted_volume: 1.0,
            spare: None,
        }
    }

    pub fn bank(&self) -> &Arc<Bank> {
        &self.bank
    }

    pub fn position(&self) -> i64 {
        self.position
    }

    pub fn wanted_volume(&self) -> f32 {
        self.wanted_volume
    }

    /// The nearest frame.
    pub fn frame_of(&self, time: Time) -> i64 {
        ((u128::from(time.as_micros()) * u128::from(self.rate) + 500_000) / 1_000_000) as i64
    }

    pub fn frames(&self, milliseconds: f64) -> i64 {
        (milliseconds * f64::from(self.rate) / 1000.0) as i64
    }

    /// Whether a command that is `late` by so many frames is better dropped.
    pub fn is_stale(&self, command: &Command, late: i64) -> bool {
        matches!(command, Command::Start(_)) && late > self.frame_of(Event::STALE_AFTER.into())
    }

    pub fn has_room(&self) -> bool {
        self.queue.len() < self.queue.capacity()
    }

    pub fn is_playing(&self) -> bool {
        let starts = |waiting: &(i64, Command)| matches!(waiting.1, Command::Start(_));
        self.is_sounding() || self.queue.iter().any(starts)
    }

    fn is_sounding(&self) -> bool {
        let sounds = |voice: &Voice| voice.silent_from() > self.position;
        self.voices.iter().any(sounds)
    }

    pub fn schedule(&mut self, due: i64, command: Command) {
        let due = due.max(self.position);
        if self.queue.back().is_some_and(|last| last.0 >= due) {
            self.queue
                .retain(|(frame, waiting)| *frame < due || !command.cancels(waiting));
        }
        let place = self.queue.partition_point(|waiting| waiting.0 <= due);
        self.queue.insert(place, (due, command));
    }

    /// Forgets all that waits, silences all that plays, and sets the volume.
    pub fn reset(&mut self, volume: f32) {
        self.queue.clear();
        self.run(Command::Silence(None));
        self.run(Command::Volume(volume));
    }

    pub fn fill(&mut self, samples: &mut [f32]) {
        let step = 1.0 / self.frames(STOP_FADE) as f32;
        for sample in samples {
            *sample = self.spare.take().unwrap_or_else(|| {
                let [left, right] = self.next_frame(step);
                self.spare = Some(right);
                left
            });
        }
    }

    fn next_frame(&mut self, volume_step: f32) -> Stereo {
        while let Some((_, command)) = self.queue.pop_front_if(|next| next.0 <= self.position) {
            self.run(command);
        }
        if self.limiter.needs_window() {
            self.mix_chunk();
        }
        self.volume = self
            .wanted_volume
            .clamp(self.volume - volume_step, self.volume + volume_step);
        self.position += 1;
        self.limiter.take().map(|sample| sample * self.volume)
    }

    fn mix_chunk(&mut self) {
        let first = self.position - HISTORY as i64;
        self.voices.retain(|voice| voice.silent_from() > first);
        let mut window = [[0.0; 2]; WINDOW];
        for voice in &self.voices {
            voice.mix(self.bank.clip(voice.clip), self.sinc, first, &mut window);
        }
        self.limiter.limit(&window);
    }

    fn run(&mut self, command: Command) {
        self.limiter.outdate();
        match command {
            Command::Start(start) => self.start(start),
            Command::Silence(play) => {
                let stop = self.stop();
                for voice in &mut self.voices {
                    if play.is_none() || play == voice.play {
                        voice.stop.get_or_insert(stop);
                    }
                }
            }
            Command::Volume(volume) => {
                self.wanted_volume = volume;
                if !self.is_sounding() {
                    self.volume = volume;
                }
            }
        }
    }

    fn stop(&self) -> Stop {
        let fade = self.frames(STOP_FADE);
        Stop {
            end: self.position + fade,
            fade,
        }
    }

    fn start(&mut self, start: Start) {
        let clip = self.bank.clip(start.clip);
        let speed = start.pitch * f64::from(clip.rate()) / f64::from(self.rate);
        let whole = libm::ceil(clip.frame_count() as f64 / speed) as i64;
        let (length, fade) = match start.length {
            Some(length) if self.frames(length) < whole => {
                let fade = (length * LENGTH_FADE.0).min(LENGTH_FADE.1);
                (self.frames(length), self.frames(fade))
            }
            _ => (whole, 0),
        };
        if length > 0 {
            self.make_room();
            self.voices.push(Voice {
                clip: start.clip,
                play: start.play,
                sides: start.sides,
                speed,
                start: self.position,
                end: self.position + length,
                fade,
                stop: None,
            });
        }
    }

    fn make_room(&mut self) {
        let (now, stop) = (self.position, self.stop());
        let is_live = |voice: &Voice| voice.stop.is_none() && voice.end > now;
        if self.voices.iter().filter(|voice| is_live(voice)).count() >= self.cap
            && let Some(oldest) = self.voices.iter().position(is_live)
        {
            if self.voices[oldest].start == now {
                self.voices.remove(oldest);
            } else {
                self.voices[oldest].stop = Some(stop);
            }
        }
        if self.voices.len() == 2 * self.cap
            && let Some(fading) = self.voices.iter().position(|voice| !is_live(voice))
        {
            self.voices.remove(fading);
        }
    }
}
