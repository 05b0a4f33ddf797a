//! From a room's triangles to its layers, on the GPU.

pub mod cache;
pub mod export;
mod light;
mod sheets;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec3, Vec3};

use crate::gpu::Gpu;
use crate::interior::layers::{Bake, BakeShape};
use crate::render::layout::{BakeJob, GpuBake, PAIRS};
use crate::render::{LightVolumes, RoomOnGpu, far_room};
use crate::scene::room::RoomKind;

/// Metres between the nodes of the light grid, unless the room is too large for that.
const LIGHT_SPACING: f32 = 0.1;
const MOST_LIGHT_NODES: f32 = 110_000.0;
const MOST_NODES_ALONG: u32 = 128;
/// The bake camera's distance from the front, in depths of the room.
const CAMERA_DEPTHS: f32 = 1.5;

/// Texels along each side of the depth layers, unless a user asks for another number.
pub const DEFAULT_SIDE: u32 = 256;

pub fn check_side(side: u32) -> Result<()> {
    ensure!(
        side.is_power_of_two() && (32..=1024).contains(&side),
        "the bake size must be 32, 64, 128, 256, 512 or 1024, not {side}"
    );
    Ok(())
}

/// `room` is `kind` on the GPU.
pub fn bake(gpu: &Arc<Gpu>, kind: &RoomKind, room: &RoomOnGpu, side: u32) -> Result<Bake> {
    let shape = shape_of(kind, side);
    let mut job = BakeJob {
        kind: room.record,
        bake: GpuBake {
            far: far_room(&shape),
            light_nodes: shape.light_nodes,
            sun_nodes: shape.sun_nodes,
            ..GpuBake::default()
        },
        ..BakeJob::default()
    };
    let (light, sun) = light::solve(gpu, job)?;
    let volumes = LightVolumes::new(gpu, &shape, &light, &sun)?;
    job.bake.light_texture = volumes.light.texture_index();

    let layers = sheets::peel(gpu, &mut job)?;
    Ok(Bake {
        shape,
        furniture: sheets::shade(gpu, &job, &shape, false)?,
        shell: sheets::shade(gpu, &job, &shape, true)?,
        flat: sheets::flat_table(gpu, &job)?,
        depth: layers.depth.read()?,
        mask: layers.mask.read()?,
        relief: layers.relief.read()?,
        first_pair: layers.first_pair.read()?,
        whole_depth: layers.whole_depth.read()?,
        light,
        sun,
    })
}

fn shape_of(kind: &RoomKind, side: u32) -> BakeShape {
    let size = kind.size;
    // A small bake is asked for to save time, most of which goes into the light.
    let coarseness = (DEFAULT_SIDE as f32 / side as f32).max(1.0).powf(0.75);
    let spacing =
        coarseness * LIGHT_SPACING.max((size.element_product() / MOST_LIGHT_NODES).cbrt());
    let cells = (size / spacing)
        .round()
        .as_uvec3()
        .clamp(UVec3::splat(2), UVec3::splat(MOST_NODES_ALONG - 1));
    BakeShape {
        size,
        // A shallow display is not to be seen through a fish-eye.
        camera_distance: CAMERA_DEPTHS * size.z.max(size.x / 2.0),
        furniture_bounds: furniture_bounds(kind),
        side,
        pairs: PAIRS,
        light_nodes: cells + 1,
        sun_nodes: cells / 2 + 1,
    }
}

/// A little wide, for the thickness that open surfaces are given, and within the room.
fn furniture_bounds(kind: &RoomKind) -> [Vec3; 2] {
    const MARGIN: f32 = 0.03;
    let furniture =
        kind.mesh.triangles.iter().zip(&kind.is_shell).filter(|(_, is_shell)| !**is_shell);
    let corners = furniture.flat_map(|(triangle, _)| kind.mesh.positions(triangle));
    let bounds = corners
        .map(|point| [point - MARGIN, point + MARGIN])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let [low, high] = kind.bounds();
    bounds.unwrap_or([low; 2]).map(|corner| corner.clamp(low, high))
}
