//! Hashing and random numbers that are the same on every host and in every release.

/// A running 64-bit hash. Not cryptographic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(pub u64);

impl Hash {
    #[must_use]
    pub fn word(self, word: u64) -> Self {
        // The SplitMix64 finaliser.
        let mut mixed = (self.0.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        bytes
            .chunks(8)
            .fold(self.word(bytes.len() as u64), |hash, chunk| {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                hash.word(u64::from_le_bytes(word))
            })
    }

    #[must_use]
    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    /// Hashes a number at single precision, with both zeros alike.
    #[must_use]
    pub fn number(self, number: f64) -> Self {
        self.word(u64::from((number as f32 + 0.0).to_bits()))
    }

    /// Hashes every bit of a number.
    #[must_use]
    pub fn exact(self, number: f64) -> Self {
        self.word(number.to_bits())
    }

    /// The `index`th random number of this seed, from 0 up to but not including 1.
    pub fn unit(self, index: u64) -> f64 {
        (self.word(index).0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}
