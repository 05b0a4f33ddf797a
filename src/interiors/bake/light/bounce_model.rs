//! Finds how a room's bounced light would change with a front wall, glass in its sides, or other colours.

use glam::Vec3;

use super::{Survey, brightness};
use crate::interiors::SHELL_THICKNESS;
use crate::interiors::bake::data::BounceModel;
use crate::interiors::layout::{FRONT_WALL_ALBEDO, NONE, TAG_SHELL};

/// `lux` gives the direct and the bounced irradiance at a texel, or at one of the points on the
/// front that follow the texels.
pub fn fit(survey: &Survey, lux: impl Fn(usize) -> [glam::Vec3A; 2]) -> BounceModel {
    // Each of these has the direct light and then the bounced, in lumens.
    let (mut received, mut reflected, mut by_wall) = ([0.0; 2], [0.0; 2], [Vec3::ZERO; 2]);
    let mut varied = [Vec3::ZERO; 2];
    let (texels, points) = (&survey.level.texels, &survey.points[..survey.air.first_point]);
    let front_area = survey.size.x * survey.size.y / (points.len() - texels.len()) as f32;
    for (index, point) in points.iter().enumerate().filter(|&(index, _)| survey.is_open[index]) {
        for (part, lux) in lux(index).into_iter().enumerate() {
            let (Some(texel), Some(paint)) = (texels.get(index), survey.paints.get(index)) else {
                by_wall[part].x += FRONT_WALL_ALBEDO * brightness(lux) * front_area;
                continue;
            };
            let lumens = brightness(lux * glam::Vec3A::from(paint.reflected + paint.back))
                * paint.stops
                * texel.area;
            received[part] += brightness(lux) * texel.area;
            reflected[part] += lumens;
            if paint.variation != NONE {
                varied[part][paint.variation as usize] += lumens;
            }
            let is_on_side = point.position.x.abs() > 0.5 * survey.size.x - 2.0 * SHELL_THICKNESS;
            if paint.tag & TAG_SHELL != 0
                && is_on_side
                && point.normal.x * point.position.x.signum() < -0.7
            {
                by_wall[part][1 + usize::from(point.position.x > 0.0)] += lumens;
            }
        }
    }
    let all = f32::max(reflected[0] + reflected[1], 1e-20);
    BounceModel {
        first: by_wall[0] / f32::max(reflected[0], 1e-20),
        returned: (by_wall[1] / all).min(Vec3::splat(FRONT_WALL_ALBEDO)),
        albedo: (reflected[1] / all).min(0.97),
        share: received[1] / f32::max(received[0] + received[1], 1e-20),
        varied: [0, 1].map(|part| varied[part] / f32::max(reflected[part], 1e-20)),
    }
}
