//! Seeded randomness, which is the same on every machine.

/// Vigna's SplitMix64.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Each list of numbers gives a stream of its own.
    pub fn new<const N: usize>(seeds: [u64; N]) -> Self {
        seeds.into_iter().fold(Self(0), |mut random, seed| Self(random.bits() ^ seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Self::mix(self.0)
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        Self::to_unit(self.bits())
    }

    /// From -1 up to 1.
    pub fn signed(&mut self) -> f64 {
        2.0 * self.unit() - 1.0
    }

    /// A hash, for values that are looked up by place and not drawn in turn.
    pub fn mix(bits: u64) -> u64 {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// The high bits, as a number from 0 up to 1.
    pub fn to_unit(bits: u64) -> f64 {
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }
}
