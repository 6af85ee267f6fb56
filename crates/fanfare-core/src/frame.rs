//! One picture of the stage, with what a game and a screen reader need beside it.

use std::sync::Arc;

use kurbo::{Affine, Vec2};

use crate::display::{DisplayList, Group, Op};
use crate::feedback::Feedback;

/// What to show now. The newest frame replaces the last.
///
/// ```
/// use fanfare::{Engine, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let mut engine = Engine::new(&pack);
/// assert!(engine.frame().is_empty());
///
/// engine.send(Time::ZERO, cup)?;
/// engine.tick(Time::from_millis(2000));
/// let frame = engine.frame();
/// assert!(frame.text().any(|text| text.contains("Cup")));
/// assert_eq!(&*frame.buttons()[0].action, "collect");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub(crate) list: DisplayList,
    pub(crate) buttons: Vec<Button>,
    pub(crate) curves: Curves,
    pub(crate) feedback: Feedback,
}

/// Where an action on offer is drawn, in stage units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Button {
    /// The id to give to [`Input::activate`](crate::input::Input::activate).
    pub action: Arc<str>,
    /// The words on it.
    pub label: Arc<str>,
    /// Left, top, width and height.
    pub area: [f64; 4],
}

/// A named value that a moment animates, for the game to apply to its own objects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// The number that sending the fact returned.
    pub play: u64,
    /// Its key in the moment's `[curves]`.
    pub name: Arc<str>,
    /// Its value in this frame.
    pub value: f64,
}

/// A frame's curves. Those of the last frame stay behind them, so that a name which comes again in
/// the same place is not cloned again: that would cost more than its tween.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curves {
    kept: Vec<Curve>,
    count: usize,
}

impl Curves {
    #[inline]
    pub fn push(&mut self, play: u64, name: &Arc<str>, value: f64) {
        match self.kept.get_mut(self.count) {
            Some(old) if Arc::ptr_eq(&old.name, name) => (old.play, old.value) = (play, value),
            _ => {
                self.kept.truncate(self.count);
                let name = name.clone();
                self.kept.push(Curve { play, name, value });
            }
        }
        self.count += 1;
    }
}

/// For painters. A function, so that the display list stays out of `Frame`'s public methods.
pub fn display_list(frame: &Frame) -> &DisplayList {
    &frame.list
}

impl Frame {
    /// Whether nothing is drawn.
    pub fn is_empty(&self) -> bool {
        self.list.ops.is_empty()
    }

    /// Each string now visible, whole, back to front.
    pub fn text(&self) -> impl Iterator<Item = &str> {
        self.list.ops.iter().filter_map(|op| match op {
            Op::Text(text) if !text.range.is_empty() => self.list.chars.get(text.range.clone()),
            _ => None,
        })
    }

    /// The buttons that are drawn, back to front.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// The curves of every play on show.
    ///
    /// ```
    /// use fanfare::{Engine, Fact, Files, Time};
    ///
    /// let moment = "
    ///     rule = { on = 'hit', level = 'response' }
    ///     curves.recoil = { from = 10, to = 0, for = '100ms', ease = 'linear' }
    /// ";
    /// let pack = fanfare::compile(Files::from_iter([
    ///     ("pack.toml", "format = 1"),
    ///     ("facts/hit.toml", "fields = {}"),
    ///     ("moments/hit.toml", moment),
    /// ]))?;
    /// let mut engine = Engine::new(&pack);
    /// engine.send(Time::ZERO, Fact::new("hit", &()))?;
    /// engine.tick(Time::from_millis(50));
    ///
    /// let curve = &engine.frame().curves()[0];
    /// assert_eq!((&*curve.name, curve.value), ("recoil", 5.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn curves(&self) -> &[Curve] {
        &self.curves.kept[..self.curves.count]
    }

    /// What the game's camera, clock and objects do in this frame.
    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    /// Places all that was drawn since it had so many ops.
    pub(crate) fn transform(&mut self, ops: usize, by: Affine) {
        let mut index = ops;
        while let Some(op) = self.list.ops.get_mut(index) {
            index += 1;
            if let Some(place) = op.place_mut() {
                place.transform = by * place.transform;
                // What a group with a placement holds is in its own units.
                if let Op::Group(_, held) = op {
                    index += *held;
                }
            } else if let Op::Group(Group::Clip(place, _), _) = op {
                *place = by * *place;
            }
        }
    }

    /// Moves all that was drawn since it had so many ops and buttons.
    pub(crate) fn shift(&mut self, ops: usize, buttons: usize, by: Vec2) {
        self.transform(ops, Affine::translate(by));
        for button in &mut self.buttons[buttons..] {
            button.area[0] += by.x;
            button.area[1] += by.y;
        }
    }

    /// Empties the picture and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.buttons.clear();
        self.curves.count = 0;
    }
}
