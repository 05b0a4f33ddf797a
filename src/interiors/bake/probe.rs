//! Prefilters a room's reflection probe for each roughness.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;

use super::texels::pack_colour;
use crate::interiors::layout::{PROBE_LEVELS, PROBE_SIDE};

/// `radiance` has daylight and lamplight for each texel of an octahedral map. Returns the texels of
/// the probe's texture.
pub fn prefilter(radiance: &[[Vec3; 2]]) -> Vec<u32> {
    let texels: Vec<(Vec3A, f32)> = (0..PROBE_SIDE * PROBE_SIDE).map(texel).collect();
    let level = |level: u32| -> Vec<[u32; 2]> {
        let alpha = ((level + 1) as f32 / PROBE_LEVELS as f32).powi(2);
        let filtered = |&(axis, _): &(Vec3A, f32)| {
            let (mut sums, mut total) = ([Vec3::ZERO; 2], 0.0);
            for (&(direction, steradians), light) in texels.iter().zip(radiance) {
                // GGX, for an eye along the normal (Karis 2013, "Real Shading in Unreal Engine 4").
                let cosine = axis.dot(direction);
                if cosine > 0.0 {
                    let root = 1.0 + 0.5 * (1.0 + cosine) * (alpha * alpha - 1.0);
                    let weight = steradians * cosine / (root * root);
                    sums = [sums[0] + light[0] * weight, sums[1] + light[1] * weight];
                    total += weight;
                }
            }
            sums.map(|sum| pack_colour(sum / total))
        };
        texels.par_iter().map(filtered).collect()
    };
    let levels: Vec<[u32; 2]> = (0..PROBE_LEVELS).flat_map(level).collect();
    (0..2).flat_map(|group| levels.iter().map(move |pair| pair[group])).collect()
}

/// A texel's direction, and a number in proportion to its solid angle.
fn texel(index: u32) -> (Vec3A, f32) {
    let place = Vec2::new((index % PROBE_SIDE) as f32, (index / PROBE_SIDE) as f32);
    let xy = 2.0 * place / (PROBE_SIDE - 1) as f32 - 1.0;
    let z = 1.0 - xy.abs().element_sum();
    let point =
        if z >= 0.0 { xy } else { (1.0 - xy.abs()).extend(0.0).yx() * xy.signum() }.extend(z);
    // A texel on the map's edge shares its direction with the one that mirrors it.
    let share = xy.abs().map(|it| if it > 0.999 { 0.5 } else { 1.0 }).element_product();
    (point.normalize().into(), share / point.length().powi(3))
}
