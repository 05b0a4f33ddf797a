//! Sorts outdoor lamps into columns over the ground, so that a pixel tries only those near it.

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::layout::{GpuLamp, GpuLight, LightGrid, luminance};
use crate::gpu::{Buffer, Commands};
use crate::scene::mesh::Light;

/// A light ends where it would give this many lux, or at the longest range.
const FAINTEST_LUX: f32 = 1.0;
const LONGEST_RANGE: f32 = 90.0;
const MOST_COLUMNS_ACROSS: f32 = 256.0;

impl GpuLight {
    pub fn outdoors(light: &Light) -> Self {
        let range = (luminance(light.candela) / FAINTEST_LUX).sqrt().clamp(1.0, LONGEST_RANGE);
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

pub struct LampColumns {
    pub record: LightGrid,
    _buffers: [Buffer; 3],
}

impl LightGrid {
    pub fn empty() -> Self {
        Self { column_size: 1.0, ..Self::default() }
    }
}

impl LampColumns {
    /// It is filled when `commands` are submitted, which it must outlive. Columns are at least
    /// `narrowest` metres wide.
    pub fn new(commands: &mut Commands, lamps: &[GpuLamp], narrowest: f32) -> Result<Self> {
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

        let mut members = Vec::new();
        for (&(centre, radius), lamp) in circles.iter().zip(0_u32..) {
            let (centre, radius) = ((centre - corner) / column_size, radius / column_size);
            let (low, high) =
                ((centre - radius).as_uvec2(), (centre + radius).as_uvec2().min(columns - 1));
            for column in
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
            {
                if centre.distance(centre.clamp(column.as_vec2(), column.as_vec2() + 1.0)) <= radius
                {
                    members.push(((column.y * columns.x + column.x) as usize, lamp));
                }
            }
        }
        // A counting sort: each column's count becomes its end, and is wound back to its start.
        let mut starts = vec![0_u32; columns.element_product() as usize + 1];
        members.iter().for_each(|&(column, _)| starts[column] += 1);
        (1..starts.len()).for_each(|column| starts[column] += starts[column - 1]);
        let mut entries = vec![0; members.len()];
        for &(column, lamp) in &members {
            starts[column] -= 1;
            entries[starts[column] as usize] = lamp;
        }
        let buffers = [
            Buffer::recorded(commands, lamps)?,
            Buffer::recorded(commands, &starts)?,
            Buffer::recorded(commands, &entries)?,
        ];
        let [lamps, starts, entries] = buffers.each_ref().map(Into::into);
        Ok(Self {
            record: LightGrid { lamps, starts, entries, corner, column_size, columns },
            _buffers: buffers,
        })
    }
}
