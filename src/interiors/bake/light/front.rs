//! The light that falls on a room's front from within. It lights curtains and the front wall, which
//! send some of it back.

use std::f32::consts::PI;

use glam::{UVec2, Vec2, Vec3, Vec3A};

use crate::interiors::bake::texels::pack_colour;
use crate::interiors::layout::{
    FLAT_AZIMUTHS, FLAT_BANDS, FLAT_CHANNELS, FLAT_COLUMNS, FLAT_DIRECT_LAMPS, FLAT_FINE_FRONT,
    FLAT_IRRADIANCE, FLAT_ROWS, FRONT_COLUMNS, FRONT_DIRECT_LAMPS, FRONT_ROWS, TERM_LAMPS, TERMS,
    TexelPoint,
};

const PLACES: UVec2 = UVec2::new(FRONT_COLUMNS, FRONT_ROWS);
pub const COUNT: usize = (FRONT_COLUMNS * FRONT_ROWS) as usize;

// The flat table's band has a slice for each row, which is folded into it.
const _: () = assert!(FRONT_COLUMNS == FLAT_ROWS * (FLAT_COLUMNS - 1) + 1);
const _: () = assert!(FLAT_FINE_FRONT + FRONT_ROWS <= FLAT_AZIMUTHS);

/// Lux for each light term, and last the part of the lamps' term that comes straight from lamps.
type Channels = [Vec3A; FLAT_CHANNELS as usize];

/// One entry for each of [`points`].
pub struct FrontLight(Vec<Channels>);

/// Row by row, from the top left.
fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// The middles of the cells of the front of a room of this size.
pub fn points(size: Vec3) -> impl Iterator<Item = TexelPoint> {
    let cell = size.truncate() / PLACES.as_vec2();
    places(PLACES).map(move |place| {
        let from_corner = (place.as_vec2() + 0.5) * cell;
        TexelPoint {
            position: Vec3::new(from_corner.x - 0.5 * size.x, size.y - from_corner.y, 0.0),
            normal: Vec3::NEG_Z,
            face_normal: Vec3::NEG_Z,
            axis_u: Vec3::X,
            axis_v: Vec3::Y,
            spread: cell,
            ..TexelPoint::default()
        }
    })
}

impl FrontLight {
    /// `direct` is the lux that comes straight from lamps, which keeps its shadows. `soft` has the rest
    /// of each term. Its noise would leave a blind blotchy, so it is filtered.
    pub fn new(soft: &[[Vec3A; TERMS as usize]], direct: &[Vec3A]) -> Self {
        const DEVIATION: Vec2 = Vec2::new(1.3, 0.9); // in cells
        let at = |(place, direct): (UVec2, &Vec3A)| {
            // A filter that is cut off on one side would shift the gradients along the edges.
            let reach = place.min(PLACES - 1 - place).as_vec2().max(Vec2::splat(0.5));
            let [sky, ground, lamps, screens] = mean(soft, |other| {
                let offset = (other - place.as_vec2()) / reach.min(DEVIATION);
                (-0.5 * offset.length_squared()).exp()
            });
            let direct = direct.max(Vec3A::ZERO);
            [sky, ground, lamps + direct, screens, direct]
        };
        Self(places(PLACES).zip(direct).map(at).collect())
    }

    /// Fills the flat table's band of irradiance, as `layout/room.glsl` describes it.
    pub fn write(&self, table: &mut [u32]) {
        let mut set = |slice: u32, place: UVec2, channel: u32, lux: Vec3A| {
            let row = (slice * FLAT_BANDS + FLAT_IRRADIANCE) * FLAT_ROWS + place.y;
            let index = (row * FLAT_CHANNELS + channel) * FLAT_COLUMNS + place.x;
            table[index as usize] = pack_colour((lux / PI).into());
        };
        let coarse = UVec2::new(FLAT_COLUMNS, FLAT_ROWS);
        let cells = PLACES.as_vec2() / coarse.as_vec2();
        for place in places(coarse) {
            let middle = (place.as_vec2() + 0.5) * cells - 0.5;
            let overlap = |other: Vec2| {
                (0.5 * (cells + 1.0) - (other - middle).abs()).clamp(Vec2::ZERO, Vec2::ONE)
            };
            let lux = mean(&self.0, |other| overlap(other).element_product());
            (0..TERMS).for_each(|term| set(0, place, term, lux[term as usize]));
            set(FLAT_DIRECT_LAMPS, place, TERM_LAMPS, lux[FRONT_DIRECT_LAMPS as usize]);
            for row in 0..FRONT_ROWS {
                let column = place.y * (FLAT_COLUMNS - 1) + place.x;
                for (channel, lux) in (0..).zip(self.0[(row * FRONT_COLUMNS + column) as usize]) {
                    set(FLAT_FINE_FRONT + row, place, channel, lux);
                }
            }
        }
    }
}

fn mean<const N: usize>(values: &[[Vec3A; N]], weight_at: impl Fn(Vec2) -> f32) -> [Vec3A; N] {
    let (mut sums, mut total) = ([Vec3A::ZERO; N], 0.0);
    for (place, value) in places(PLACES).zip(values) {
        let weight = weight_at(place.as_vec2());
        sums.iter_mut().zip(value).for_each(|(sum, it)| *sum += *it * weight);
        total += weight;
    }
    sums.map(|sum| sum / total)
}
