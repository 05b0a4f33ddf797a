//! Sorts the outdoor lights that are on and in view into columns over the ground, so that a pixel
//! tries only those near it.

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::camera::Viewpoint;
use super::layout::{GpuLight, LightGrid, luminance};
use super::world::WorldOnGpu;
use crate::gpu::Commands;
use crate::scene::mesh::{Light, Spot};

/// A light ends where it would give this many lux, or at the longest range.
const FAINTEST_LUX: f32 = 1.0;
const LONGEST_RANGE: f32 = 90.0;
/// Lights within this many metres count even out of view, for reflections and bounces.
const ALWAYS_WITHIN: f32 = 70.0;
const SMALLEST_CELL: f32 = 5.0;
const MOST_CELLS_ACROSS: f32 = 192.0;

/// A light, and a sphere around all that it reaches.
struct Reach {
    light: GpuLight,
    centre: Vec3,
    radius: f32,
}

impl Reach {
    fn of(light: &Light) -> Self {
        let range = (luminance(light.candela) / FAINTEST_LUX).sqrt().clamp(1.0, LONGEST_RANGE);
        let (centre, radius) = match light.spot {
            // The sphere through a narrow cone's tip and rim.
            Some(spot) if spot.outer_angle.cos() > 0.5 => {
                let radius = 0.5 * range / spot.outer_angle.cos();
                (light.position + spot.direction * radius, radius)
            }
            _ => (light.position, range),
        };
        Self { light: GpuLight { range, ..light.into() }, centre, radius }
    }
}

pub fn build(commands: &mut Commands, world: &WorldOnGpu, view: &Viewpoint) -> Result<LightGrid> {
    let reaches = lights_in_view(world, view);
    let corner = reaches.iter().map(|reach| reach.centre.xz() - reach.radius).reduce(Vec2::min);
    let Some(corner) = corner else {
        return Ok(LightGrid { cell_size: 1.0, ..LightGrid::default() });
    };
    let extent =
        reaches.iter().fold(corner, |high, reach| high.max(reach.centre.xz() + reach.radius))
            - corner;
    let cell_size = (extent.max_element() / MOST_CELLS_ACROSS).max(SMALLEST_CELL);
    let cells = (extent / cell_size).as_uvec2() + 1;

    let mut members = Vec::new();
    for (index, reach) in reaches.iter().enumerate() {
        let (centre, radius) = ((reach.centre.xz() - corner) / cell_size, reach.radius / cell_size);
        let (low, high) =
            ((centre - radius).as_uvec2(), (centre + radius).as_uvec2().min(cells - 1));
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y))) {
            if centre.distance(centre.clamp(cell.as_vec2(), cell.as_vec2() + 1.0)) <= radius {
                members.push(((cell.y * cells.x + cell.x) as usize, index as u32));
            }
        }
    }
    // A counting sort: each cell's count becomes its end, and is wound back to its start.
    let mut starts = vec![0_u32; cells.element_product() as usize + 1];
    members.iter().for_each(|&(cell, _)| starts[cell] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut entries = vec![0; members.len()];
    for &(cell, light) in &members {
        starts[cell] -= 1;
        entries[starts[cell] as usize] = light;
    }
    let lights: Vec<GpuLight> = reaches.iter().map(|reach| reach.light).collect();
    Ok(LightGrid {
        lights: commands.temporary(&lights)?.into(),
        starts: commands.temporary(&starts)?.into(),
        entries: commands.temporary(&entries)?.into(),
        corner,
        cell_size,
        cells,
    })
}

fn lights_in_view(world: &WorldOnGpu, view: &Viewpoint) -> Vec<Reach> {
    let placed = world.source.lights.iter().filter_map(|outdoor| {
        let (instance, light) = (&world.instances[outdoor.instance as usize], &outdoor.light);
        let axes = glam::Mat3::from_cols(instance.axis_x, instance.axis_y, instance.axis_z);
        (instance.glow > 0.0).then(|| {
            Reach::of(&Light {
                position: instance.origin + axes * light.position,
                candela: light.candela * instance.glow,
                spot: light.spot.map(|spot| Spot {
                    direction: (axes * spot.direction).normalize_or_zero(),
                    ..spot
                }),
            })
        })
    });
    let eye = view.eye.as_vec3();
    placed
        .filter(|reach| {
            reach.centre.distance(eye) < ALWAYS_WITHIN
                || view.sees(reach.centre - eye, reach.radius)
        })
        .collect()
}
