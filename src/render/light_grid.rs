//! Sorts outdoor lamps into columns over the ground, so that a pixel tries only those near it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::layout::{GpuLamp, GpuLight, LightGrid};
use crate::gpu::{Buffer, Commands, Gpu, resource_group};
use crate::mesh::{Light, luminance};

/// The limit on a lamp's range, in metres. One lamp with a longer range would make the columns too
/// wide for all the others.
const LONGEST_RANGE: f32 = 3000.0;
const MOST_COLUMNS_ACROSS: f32 = 256.0;

/// The illuminance, in lux, at which a lamp's range ends. With fewer lamps, each can have a longer
/// range at the same cost, and its faint light shows more.
pub fn faintest_lux(lamp_count: usize) -> f32 {
    (lamp_count as f32 / 200.0).clamp(0.01, 1.0)
}

impl GpuLight {
    pub fn outdoors(light: &Light, faintest_lux: f32) -> Self {
        let range = (luminance(light.candela) / faintest_lux).sqrt().clamp(1.0, LONGEST_RANGE);
        Self { range, ..light.into() }
    }

    /// The centre and radius of a sphere around all that it reaches.
    pub fn reach(&self) -> (Vec3, f32) {
        let outer_cosine = -self.cone_offset / self.cone_scale;
        if outer_cosine <= 0.5 {
            return (self.position, self.range);
        }
        // The sphere through a narrow cone's tip and rim.
        let radius = 0.5 * self.range / outer_cosine;
        (self.position + self.direction * radius, radius)
    }
}

impl LightGrid {
    pub fn empty() -> Self {
        Self { column_size: 1.0, ..Self::default() }
    }
}

/// Which lamps reach each column.
struct Sorted {
    corner: Vec2,
    column_size: f32,
    columns: UVec2,
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Sorted {
    /// Columns are at least `narrowest` metres wide.
    fn new(lamps: &[GpuLamp], narrowest: f32) -> Self {
        let circles: Vec<(Vec2, f32)> = lamps
            .iter()
            .map(|lamp| lamp.light.reach())
            .map(|(centre, radius)| (centre.xz(), radius))
            .collect();
        let corner = circles.iter().map(|&(centre, radius)| centre - radius).reduce(Vec2::min);
        let corner = corner.unwrap_or_default();
        let extent =
            circles.iter().fold(corner, |high, &(centre, radius)| high.max(centre + radius))
                - corner;
        let column_size = (extent.max_element() / MOST_COLUMNS_ACROSS).max(narrowest);
        let columns = (extent / column_size).as_uvec2() + 1;

        let mut runs = Vec::new();
        for (&(centre, radius), lamp) in circles.iter().zip(0_u32..) {
            let (centre, radius) = ((centre - corner) / column_size, radius / column_size);
            runs.extend(rows_under(centre, radius, columns).map(|run| (run, lamp)));
        }
        // A counting sort: each column's count becomes its end, and is wound back to its start.
        let mut starts = vec![0_u32; columns.element_product() as usize + 1];
        for (run, _) in &runs {
            starts[run.clone()].iter_mut().for_each(|count| *count += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![0; total as usize];
        for (run, lamp) in runs {
            for start in &mut starts[run] {
                *start -= 1;
                entries[*start as usize] = lamp;
            }
        }
        Self { corner, column_size, columns, starts, entries }
    }
}

/// The indices of the columns that a circle touches, row by row. It is measured in columns.
fn rows_under(centre: Vec2, radius: f32, columns: UVec2) -> impl Iterator<Item = Range<usize>> {
    let span = |middle: f32, reach: f32, count: u32| {
        (middle - reach) as u32..((middle + reach) as u32 + 1).min(count)
    };
    span(centre.y, radius, columns.y).map(move |row| {
        let to_row = centre.y - centre.y.clamp(row as f32, row as f32 + 1.0);
        let run = span(centre.x, (radius * radius - to_row * to_row).max(0.0).sqrt(), columns.x);
        (row * columns.x + run.start) as usize..(row * columns.x + run.end) as usize
    })
}

/// A grid's buffers, which are used again when it is filled again.
pub struct LampColumns {
    pub record: LightGrid,
    lamps: Buffer,
    starts: Buffer,
    entries: Buffer,
}

resource_group!(LampColumns: lamps, starts, entries);

impl LampColumns {
    pub fn empty(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            record: LightGrid::empty(),
            lamps: Buffer::new::<GpuLamp>(gpu, 0)?,
            starts: Buffer::new::<u32>(gpu, 0)?,
            entries: Buffer::new::<u32>(gpu, 0)?,
        })
    }

    /// Records the writes. Columns are at least `narrowest` metres wide.
    pub fn fill(
        &mut self,
        commands: &mut Commands,
        lamps: &[GpuLamp],
        narrowest: f32,
    ) -> Result<()> {
        if lamps.is_empty() {
            self.record = LightGrid::empty();
            return Ok(());
        }
        let Sorted { corner, column_size, columns, starts, entries } =
            Sorted::new(lamps, narrowest);
        self.record = LightGrid {
            lamps: self.lamps.replace(commands, lamps)?.into(),
            lamp_count: lamps.len() as u32,
            starts: self.starts.replace(commands, &starts)?.into(),
            entries: self.entries.replace(commands, &entries)?.into(),
            corner,
            column_size,
            columns,
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_column_lists_the_lamps_that_reach_it_and_no_others(
            places in prop::collection::vec((-60_f32..60.0, -60_f32..60.0, 1_f32..40.0), 1..12),
        ) {
            let lamp = |&(x, z, range): &(f32, f32, f32)| {
                let bulb = Light { position: Vec3::new(x, 3.0, z), candela: Vec3::ONE, spot: None };
                GpuLamp { light: GpuLight { range, ..(&bulb).into() }, ..GpuLamp::default() }
            };
            let lamps: Vec<_> = places.iter().map(lamp).collect();
            let grid = Sorted::new(&lamps, 4.0);
            for (run, column) in grid.starts.windows(2).zip(0..) {
                let place = UVec2::new(column % grid.columns.x, column / grid.columns.x);
                let low = grid.corner + place.as_vec2() * grid.column_size;
                let listed = &grid.entries[run[0] as usize..run[1] as usize];
                for (GpuLamp { light, .. }, index) in lamps.iter().zip(0..) {
                    let centre = light.position.xz();
                    let gap = centre.distance(centre.clamp(low, low + grid.column_size)) - light.range;
                    prop_assert!(listed.contains(&index) == (gap < 0.0) || gap.abs() < 1e-3);
                }
            }
        }
    }
}
