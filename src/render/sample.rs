//! The samples of a picture, and where in their pixels they lie.

use glam::{UVec2, Vec2};

/// TAA's jitter repeats after this many frames.
const JITTER_PERIOD: u32 = 16;

/// One sample of every pixel, and what becomes of it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Pixels from the centre.
    pub jitter: Vec2,
    /// Chooses the random directions.
    pub sequence: u32,
    /// Which of `count` it is. The picture is finished after the last.
    pub index: u32,
    pub count: u32,
    /// Whether the picture is blended with the frames before it.
    pub uses_history: bool,
    /// The picture's height over that at which it is shaded.
    pub upscale: f32,
    pub has_aovs: bool,
    /// If not, it is drawn for its AOVs alone.
    pub is_shown: bool,
}

impl Sample {
    /// The only sample of a still.
    pub const CENTRE: Self = Self {
        jitter: Vec2::ZERO,
        sequence: 0,
        index: 0,
        count: 1,
        uses_history: false,
        upscale: 1.0,
        has_aovs: true,
        is_shown: true,
    };

    pub const FOR_AOVS: Self = Self { is_shown: false, ..Self::CENTRE };

    pub fn of_still(index: u32, count: u32) -> Self {
        let jitter = hammersley(in_two_halves(index, count), count);
        Self { jitter, sequence: index, index, count, has_aovs: count == 1, ..Self::CENTRE }
    }

    /// `frame` counts from the last cut.
    pub fn of_sequence(frame: u32, index: u32, count: u32, upscale: f32) -> Self {
        let sequence = frame.wrapping_mul(count).wrapping_add(index);
        let period = JITTER_PERIOD * count * (upscale * upscale).round() as u32;
        Self {
            jitter: halton(sequence % period),
            sequence,
            index,
            count,
            uses_history: true,
            upscale,
            has_aovs: false,
            is_shown: true,
        }
    }

    /// One more for a still that is shown after each of its samples.
    pub fn refining(index: u32) -> Self {
        Self {
            jitter: halton(index),
            sequence: index,
            index,
            count: index + 1,
            has_aovs: false,
            ..Self::CENTRE
        }
    }

    pub fn is_last(self) -> bool {
        self.index + 1 == self.count
    }

    /// Whether it goes straight to TAA, with no others to be averaged with.
    pub fn stands_alone(self) -> bool {
        self.uses_history && self.count == 1
    }

    /// Pixels between those that send rays outdoors. TAA makes up for half resolution.
    pub fn ray_spacing(self) -> u32 {
        if self.stands_alone() || !self.is_shown { 2 } else { 1 }
    }

    pub fn ray_buffer_size(self, picture: UVec2) -> UVec2 {
        picture.map(|side| side.div_ceil(self.ray_spacing()))
    }

    /// The texture filter's width in pixels. Many samples filter a pixel themselves, so each may
    /// read sharper textures.
    pub fn filter_width(self) -> f32 {
        let samples = self.count as f32 * if self.uses_history { 2.0 } else { 1.0 };
        samples.sqrt().recip().max(0.125) / self.upscale
    }
}

/// The digits of `index` in `base`, mirrored about the radix point.
fn radical_inverse(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut place) = (0.0, 1.0);
    while index > 0 {
        place /= base as f32;
        sum += place * (index % base) as f32;
        index /= base;
    }
    sum
}

/// Pixels from the centre, for a sequence of any length. The first is the centre.
fn halton(index: u32) -> Vec2 {
    (Vec2::new(radical_inverse(index, 2), radical_inverse(index, 3)) + 0.5).fract() - 0.5
}

/// Orders the points of a Hammersley set so that each half of them covers the pixel by itself.
fn in_two_halves(index: u32, count: u32) -> u32 {
    let half = count / 2;
    if index >= 2 * half {
        return index;
    }
    let pair = index % half;
    2 * pair + (pair.count_ones() + index / half) % 2
}

/// Pixels from the centre, for a known number of samples. Their mean is the centre.
fn hammersley(index: u32, count: u32) -> Vec2 {
    let row = (0..count.min(256)).map(|other| radical_inverse(other, 2)).sum::<f32>()
        / count.min(256) as f32;
    Vec2::new((index as f32 + 0.5) / count as f32 - 0.5, radical_inverse(index, 2) - row)
}
