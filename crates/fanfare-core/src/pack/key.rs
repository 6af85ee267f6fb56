pub enum Key {}
