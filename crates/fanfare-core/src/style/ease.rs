//! CSS, Penner and spring easings.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ease {
    #[default]
    Linear,
}

impl Ease {
    /// The error gives the cause and the remedy.
    pub fn parse(_text: &str) -> Result<Self, String> {
        todo!()
    }

    /// The eased value at `progress`, from 0 to 1.
    pub fn at(&self, _progress: f64) -> f64 {
        todo!()
    }
}
