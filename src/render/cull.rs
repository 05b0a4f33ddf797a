//! Which instances are drawn, and in how much detail.

use std::ops::Range;

use super::camera::Viewpoint;
use super::layout::GpuDrawn;
use super::world::WorldOnGpu;

/// A simpler mesh is drawn when what it lacks is under this many pixels.
const TOLERATED_PIXELS: f32 = 1.0;
/// An instance without windows is left out when its radius is under this many pixels.
const SMALLEST_PIXELS: f32 = 0.5;

/// Instances of one mesh.
pub struct Batch {
    pub mesh: usize,
    pub mirrored: bool,
    /// Of [`Visible::drawn`].
    pub instances: Range<u32>,
}

pub struct Visible {
    pub drawn: Vec<GpuDrawn>,
    pub batches: Vec<Batch>,
}

/// The order is fixed, so that surfaces at equal depth are drawn the same way on every run.
pub fn cull(world: &WorldOnGpu, view: &Viewpoint) -> Visible {
    let eye = view.eye.as_vec3();
    let mut seen = Vec::new();
    for (index, (extent, instance)) in world.extents.iter().zip(&world.source.instances).enumerate()
    {
        let centre = extent.centre - eye;
        if !view.sees(centre, extent.radius) {
            continue;
        }
        let pixel_metres = (centre.length() - extent.radius).max(0.0) / view.focal_pixels;
        let mut shape = instance.shape;
        if extent.radius < SMALLEST_PIXELS * pixel_metres && !world.has_windows(shape) {
            continue;
        }
        while let Some(simpler) = world.source.shapes[shape as usize].simpler
            && simpler.error * extent.scale < TOLERATED_PIXELS * pixel_metres
        {
            shape = simpler.shape;
        }
        seen.push((shape, extent.mirrored, index as u32));
    }
    seen.sort_unstable();
    let mut end = 0;
    let batches = seen.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|run| {
        let start = end;
        end += run.len() as u32;
        Batch { mesh: run[0].0 as usize, mirrored: run[0].1, instances: start..end }
    });
    Visible {
        batches: batches.collect(),
        drawn: seen.iter().map(|&(mesh, _, instance)| GpuDrawn { instance, mesh }).collect(),
    }
}
