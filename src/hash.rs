//! Choices that are the same on every run, whatever the load order.

/// A stream of random choices drawn from an integer identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance(u64);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// An independent stream for one part of this thing, such as a storey of a building.
    pub fn part(self, index: i64) -> Self {
        Self(mix(self.0 ^ mix(index as u64).rotate_left(17)))
    }

    /// An independent stream for one named decision, so that adding another changes no picture.
    pub fn about(self, topic: &str) -> Self {
        topic.bytes().fold(self, |chance, byte| chance.part(i64::from(byte)))
    }

    pub fn bits(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Uniform in 0..1.
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Uniform in 0..count.
    pub fn index(self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// One of `options`, which must not be empty.
    pub fn pick<T>(self, options: &[T]) -> &T {
        &options[self.index(options.len())]
    }
}

/// The SplitMix64 step (Steele, Lea and Flood, "Fast splittable pseudorandom number generators").
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}
