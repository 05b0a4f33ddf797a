//! Fills the gaps in tiles, lays them out in atlases and compresses the fine one.

use std::ops::{Add, Mul};

use glam::{UVec2, Vec3, Vec4};
use rayon::prelude::*;

use super::data::{Atlases, BakeShape, COARSE_TEXELS, FINE_TEXELS};
use super::texels::{compress, pack_colour, pack_shares, unpack_colour, unpack_shares};
use super::tiles::Tile;
use crate::interiors::layout::{ALBEDO_BIAS, OPENNESS_RANGE, TileCheck, TileTexel};
use crate::mesh::luminance;

/// A tile's bytes: two fine layers at one byte a texel, four coarse layers at four, and three words.
pub const TILE_BYTES: usize = (2 * FINE_TEXELS.pow(2) + 16 * COARSE_TEXELS.pow(2) + 12) as usize;
/// The light's bias, as a share of the median texel's luminance.
const LIGHT_BIAS_SHARE: f32 = 0.15;
/// A texel with less weight than this shows only shell that furniture hides.
const LEAST_SEEN_WEIGHT: f32 = 0.2;

/// A texel whose values are premultiplied by its weight, so that texels can be summed.
#[derive(Clone, Copy, Default)]
struct Texel {
    light: Vec3,
    albedo: Vec3,
    normal: Vec3,
    /// The luminance of the screens' part of the light.
    screen: f32,
    /// The luminance of the bounced part of the light.
    bounced: f32,
    /// As in a `TileTexel`, as is the next.
    brightnesses: Vec3,
    varied: Vec3,
    /// The luminance of the gloss head-on. The next three are multiplied by it.
    gloss: f32,
    roughness: f32,
    probe_scale: Vec4,
    /// The visibilities of the first eight lamps.
    lamps: [Vec4; 2],
    weight: f32,
}

impl From<TileTexel> for Texel {
    fn from(texel: TileTexel) -> Self {
        let unpacked =
            Vec4::from(texel.normal.to_le_bytes().map(|byte| f32::from(byte as i8) / 127.0));
        let (light, albedo) = (unpack_colour(texel.light), unpack_colour(texel.albedo));
        let screen = unpacked.w * luminance(light);
        let [root, roughness, _, bounced] = unpack_shares(texel.gloss).to_array();
        let (gloss, lamps) = (root * root, texel.gloss.to_le_bytes()[2]);
        let own = Self {
            light,
            albedo,
            normal: unpacked.truncate(),
            screen,
            bounced: bounced * luminance(light),
            brightnesses: texel.brightnesses,
            varied: unpack_shares(texel.varied).truncate(),
            gloss,
            roughness: roughness * gloss,
            probe_scale: unpack_shares(texel.probe_scale) * gloss,
            lamps: [0, 4].map(|first| {
                Vec4::from([0, 1, 2, 3].map(|bit| f32::from(lamps >> (first + bit) & 1))) * gloss
            }),
            weight: 1.0,
        };
        own * texel.weight
    }
}

impl Add for Texel {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            light: self.light + other.light,
            albedo: self.albedo + other.albedo,
            normal: self.normal + other.normal,
            screen: self.screen + other.screen,
            bounced: self.bounced + other.bounced,
            brightnesses: self.brightnesses + other.brightnesses,
            varied: self.varied + other.varied,
            gloss: self.gloss + other.gloss,
            roughness: self.roughness + other.roughness,
            lamps: [0, 1].map(|half| self.lamps[half] + other.lamps[half]),
            probe_scale: self.probe_scale + other.probe_scale,
            weight: self.weight + other.weight,
        }
    }
}

impl Mul<f32> for Texel {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self {
            light: self.light * by,
            albedo: self.albedo * by,
            normal: self.normal * by,
            screen: self.screen * by,
            bounced: self.bounced * by,
            brightnesses: self.brightnesses * by,
            varied: self.varied * by,
            gloss: self.gloss * by,
            roughness: self.roughness * by,
            lamps: self.lamps.map(|half| half * by),
            probe_scale: self.probe_scale * by,
            weight: self.weight * by,
        }
    }
}

impl Texel {
    fn mean(self) -> Self {
        self * self.weight.max(1e-30).recip()
    }

    /// As [`Atlases::gloss`]. A texel with no gloss gets a middling roughness, since a filter mixes
    /// that into its glossy neighbours'.
    fn gloss_word(self) -> u32 {
        let roughness = if self.gloss > 1e-4 { self.roughness / self.gloss } else { 0.3 };
        let bounced = self.bounced / luminance(self.light).max(1e-20);
        let openness = self.brightnesses.y / self.brightnesses.x.max(1e-20);
        pack_shares(Vec4::new(self.gloss.sqrt(), roughness, openness / OPENNESS_RANGE, bounced))
    }

    fn probe_scale_word(self) -> u32 {
        pack_shares(self.probe_scale / self.gloss.max(1e-9))
    }

    fn sun_and_variation_word(self) -> u32 {
        let sun = self.brightnesses.z / self.brightnesses.x.max(1e-20) / OPENNESS_RANGE;
        pack_shares((sun, self.varied).into())
    }

    fn lamps_word(self) -> u32 {
        let visibilities = self.lamps.iter().flat_map(Vec4::to_array).rev();
        visibilities
            .fold(0, |word, it| word << 4 | (15.0 * it / self.gloss.max(1e-9)).round() as u32)
    }

    /// The normal and the screens' share, in signed bytes.
    fn normal_and_screen(self) -> u32 {
        let share = self.screen / luminance(self.light).max(1e-20);
        let unpacked = self.normal.normalize_or_zero().extend(share);
        bytemuck::cast((unpacked * 127.0).round().as_i8vec4().to_array())
    }
}

/// Packs tiles into atlases, and writes the atlases' size and bias to `shape`.
pub fn pack(tiles: &[Tile], checks: &[TileCheck], shape: &mut BakeShape) -> Atlases {
    let mut fine: Vec<[Texel; 64]> = tiles.par_iter().map(filled).collect();
    correct(&mut fine, checks);
    let coarse: Vec<[Texel; 4]> = fine.par_iter().map(shrunk).collect();
    let mean = |tile: &[Texel; 4]| [tile.iter().copied().fold(Texel::default(), Add::add).mean()];
    let whole: Vec<[Texel; 1]> = coarse.iter().map(mean).collect();
    let rows = tiles.len().isqrt().next_power_of_two().div_ceil(2) as u32;
    let size = UVec2::new((tiles.len() as u32).div_ceil(rows), rows);
    let mut levels: Vec<f32> = coarse.iter().map(|tile| luminance(tile[0].light)).collect();
    let median = *levels.select_nth_unstable_by(tiles.len() / 2, f32::total_cmp).1;
    let bias = LIGHT_BIAS_SHARE * median;
    (shape.atlas_tiles, shape.light_bias) = (size, bias);

    let fine_layers = [
        lay_out(&fine, size, |texel| texel.mean().light + bias),
        lay_out(&fine, size, |texel| texel.mean().albedo + ALBEDO_BIAS),
    ];
    let coarse_layers = [
        lay_out(&coarse, size, |texel| pack_colour(texel.light)),
        lay_out(&coarse, size, |texel| pack_colour(texel.albedo)),
    ];
    Atlases {
        fine: fine_layers.map(|layer| compress(&layer, size.x * FINE_TEXELS)).concat(),
        coarse: coarse_layers.concat(),
        normals: lay_out(&coarse, size, Texel::normal_and_screen),
        gloss: lay_out(&coarse, size, Texel::gloss_word),
        per_tile: [Texel::probe_scale_word, Texel::lamps_word, Texel::sun_and_variation_word]
            .map(|word| lay_out(&whole, size, word))
            .concat(),
    }
}

/// Dilates colour into the empty texels, since the march lands a little off the true surface.
/// Dilated texels get a negligible weight.
fn filled(tile: &Tile) -> [Texel; 64] {
    let mut texels = tile.map(Texel::from);
    for round in 0..FINE_TEXELS {
        let least = if round == 0 { LEAST_SEEN_WEIGHT } else { f32::MIN_POSITIVE };
        let before = texels;
        for (index, texel) in texels.iter_mut().enumerate().filter(|(_, it)| it.weight < least) {
            let near = |at: usize| at.saturating_sub(1)..(at + 2).min(8);
            let around = near(index / 8).flat_map(|y| near(index % 8).map(move |x| y * 8 + x));
            let is_in_line = |other: usize| other / 8 == index / 8 || other % 8 == index % 8;
            let weighted = around.map(|at| before[at] * if is_in_line(at) { 0.01 } else { 0.002 });
            *texel = weighted.fold(Texel::default(), Add::add);
        }
    }
    texels
}

/// Scales each brick's tiles to the mean of what their rays truly show. Bricks are fatter than the
/// things in them, so a bulb or a white shelf would otherwise brighten its room.
fn correct(tiles: &mut [[Texel; 64]], checks: &[TileCheck]) {
    /// A tile is trusted as much as this many rays, for its lamplight and its daylight, and its gains
    /// stay within these limits.
    const TRUST: [f32; 2] = [3.0, 6.0];
    const GAINS: [f32; 2] = [0.3, 1.5];
    // For light and for albedo: the true sum and the tile's own.
    let mut sums = vec![([[Vec3::ZERO; 2]; 2], 0.0); tiles.len()];
    for check in checks {
        let (tile, place) = (check.texel as usize / 64, check.texel as usize % 64);
        let Some((sums, count)) = sums.get_mut(tile) else { continue };
        let own = tiles[tile][place].mean();
        let daylit = own.albedo * own.brightnesses.y / own.brightnesses.x.max(1e-20);
        for (sums, (truth, own)) in
            sums.iter_mut().zip([(check.light, own.light), (check.albedo, daylit)])
        {
            *sums = [sums[0] + unpack_colour(truth), sums[1] + own];
        }
        *count += 1.0;
    }
    for (tile, (sums, count)) in tiles.iter_mut().zip(sums).filter(|(_, (_, count))| *count > 0.0) {
        let [light, albedo] = [0, 1].map(|layer| {
            let [truth, own] = sums[layer];
            // A weak channel follows the others, since its own ratio is mostly noise.
            let gain =
                (truth + 0.2 * luminance(truth) + 1e-12) / (own + 0.2 * luminance(own) + 1e-12);
            Vec3::ONE
                .lerp(gain.map(|it| it.clamp(GAINS[0], GAINS[1])), count / (count + TRUST[layer]))
        });
        for texel in tile {
            texel.light *= light;
            texel.screen *= luminance(light);
            texel.bounced *= luminance(light);
            texel.brightnesses *= Vec3::splat(luminance(albedo)).with_x(1.0);
        }
    }
}

/// The mean of each quarter.
fn shrunk(tile: &[Texel; 64]) -> [Texel; 4] {
    [0, 4, 32, 36].map(|corner| {
        let quarter = (0..16).map(|index| tile[corner + index / 4 * 8 + index % 4]);
        quarter.fold(Texel::default(), Add::add).mean()
    })
}

/// A picture by rows, in which the tiles run down each column.
fn lay_out<T: Send, const TEXELS: usize>(
    tiles: &[[Texel; TEXELS]],
    size: UVec2,
    value: impl Fn(Texel) -> T + Sync,
) -> Vec<T> {
    let (side, columns, rows) = (TEXELS.isqrt(), size.x as usize, size.y as usize);
    let texel = |index: usize| {
        let (x, y) = (index % (columns * side), index / (columns * side));
        let tile = tiles.get(x / side * rows + y / side);
        value(tile.map_or_else(Texel::default, |tile| tile[y % side * side + x % side]))
    };
    (0..columns * rows * TEXELS).into_par_iter().map(texel).collect()
}
