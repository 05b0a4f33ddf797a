//! The level at which a building meets the ground.

use glam::Vec3;

use crate::geometry::bounds::{quantile, span_of};
use crate::geometry::solid::Solid;
use crate::placement::building::Rectangle;

/// Rays come down from a grid with this many points along each side.
const STEPS: usize = 40;

/// Heights in the solid's space.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Where the walls meet the ground.
    pub base: f32,
    /// Where a level ground round the model should be; lower than `base` on a slope.
    pub ground: f32,
}

impl Site {
    /// `zero` is the height in the solid's space of the file's level 0. Any unit will do.
    pub fn find(solid: &Solid, glass: &[Rectangle], zero: f32) -> Self {
        let [low, high] = solid.bounds;
        let level = |base| Self { base, ground: base };
        let Some(pane_height) = quantile(glass.iter().map(|pane| pane.size.y), 0.7) else {
            return level(low.y);
        };
        if let Some(site) = Self::of_own_ground(solid, glass) {
            return site;
        }
        // Architects put the ground floor at level 0, and a basement or footings below it.
        let sill = span_of(glass.iter().map(|pane| pane.bottom()))[0];
        let is_buried = (0.01..0.47).contains(&((zero - low.y) / (high.y - low.y)))
            && (-0.1..1.5).contains(&((sill - zero) / pane_height));
        level(if is_buried { zero } else { low.y })
    }

    /// A model's own ground is a thin, open, nearly level surface round its edge, below most glass.
    fn of_own_ground(solid: &Solid, glass: &[Rectangle]) -> Option<Self> {
        let [low, high] = solid.bounds;
        let size = high - low;
        let limit = quantile(glass.iter().map(|pane| pane.centre.y), 0.5)?;
        let from_above = |x: usize, z: usize| {
            let place =
                Vec3::new((x as f32 + 0.5) / STEPS as f32, 1.01, (z as f32 + 0.5) / STEPS as f32);
            let (distance, triangle) = solid.first_hit(low + size * place, Vec3::NEG_Y)?;
            let point = low + size * place - Vec3::Y * distance;
            Some((point, solid.normal(triangle).y.abs() > 0.8 && point.y < limit))
        };
        let grid: Vec<Vec<_>> =
            (0..STEPS).map(|x| (0..STEPS).map(|z| from_above(x, z)).collect()).collect();
        // The outermost hits along each row and column, each with the way inwards.
        let mut rim = Vec::new();
        for n in 0..STEPS {
            let (column, row) =
                (grid[n].iter().flatten(), grid.iter().flat_map(|column| &column[n]));
            rim.extend(column.clone().next().map(|hit| (hit, Vec3::Z)));
            rim.extend(column.last().map(|hit| (hit, Vec3::NEG_Z)));
            rim.extend(row.clone().next().map(|hit| (hit, Vec3::X)));
            rim.extend(row.last().map(|hit| (hit, Vec3::NEG_X)));
        }
        // A podium has walls or shop windows under its edge, and stands on the ground itself.
        let drop = 0.6 * quantile(glass.iter().map(|pane| pane.size.y), 0.7)?.min(0.2 * size.y);
        let is_thin = |point: Vec3, inwards: Vec3| {
            let cell = size.dot(inwards.abs()) / STEPS as f32;
            let start = point - inwards * 1.5 * cell - Vec3::Y * drop;
            solid.nearest(start, inwards, 2.0 * cell, |_, _| true).is_none()
        };
        let on_ground = rim.iter().filter(|(hit, inwards)| hit.1 && is_thin(hit.0, *inwards));
        let edge: Vec<f32> = on_ground.map(|(hit, _)| hit.0.y).collect();
        if 2 * edge.len() <= rim.len() {
            return None;
        }
        // The ground next to the building is that in the cells beside those that meet a roof.
        let is_roof =
            |x: usize, z: usize| grid.get(x).and_then(|it| *it.get(z)?).is_some_and(|hit| !hit.1);
        let cells = (0..STEPS).flat_map(|x| (0..STEPS).map(move |z| (x, z)));
        let beside = cells.filter_map(|(x, z)| {
            let around = [(x + 2, z), (x.wrapping_sub(2), z), (x, z + 2), (x, z.wrapping_sub(2))];
            grid[x][z]
                .filter(|hit| hit.1 && around.iter().any(|&(x, z)| is_roof(x, z)))
                .map(|hit| hit.0.y)
        });
        let ground = quantile(edge.iter().copied(), 0.05)?;
        let base = quantile(beside, 0.6).or(quantile(edge, 0.5))?;
        Some(Self { base: base.max(ground), ground })
    }
}
