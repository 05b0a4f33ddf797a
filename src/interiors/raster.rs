//! Draws the rooms' real triangles for [`Tiers::Raster`](super::Tiers::Raster).

use std::sync::Arc;

use anyhow::Result;
use glam::{Mat3, UVec2, Vec3};

use super::layout::{
    GpuClusterInstance, InteriorCamera, LIST_ROOMS, RASTER_LAYERS, ROOM_CLUSTER_TRIANGLES,
    RasterView,
};
use super::passes::TierInputs;
use super::shaders;
use crate::gpu::{
    Access, Attachments, Blend, Buffer, Commands, DepthUse, Draw, Format, Gpu, Image, RasterShader,
    resource_group,
};

/// How many clusters a frame can draw of solid triangles, and of clear ones.
const CAPACITIES: [u32; RASTER_LAYERS as usize] = [1 << 20, 1 << 17];

static SHADER: RasterShader = RasterShader {
    name: "interiors/raster",
    vertex: shaders::RASTER_VERT,
    fragment: shaders::RASTER_FRAG,
    depth: DepthUse::Write,
    blend: Blend::Replace,
};

/// A visibility buffer for each layer, and the lists that fill them.
pub struct RasterTargets {
    instances: Buffer,
    draws: Buffer,
    ids: Vec<Image>,
    depths: Vec<Image>,
}

resource_group!(RasterTargets: instances, draws, ids, depths);

impl RasterTargets {
    pub fn new(gpu: &Arc<Gpu>, size: UVec2) -> Result<Self> {
        let layers = |format| -> Result<Vec<_>> {
            (0..RASTER_LAYERS).map(|_| Image::target(gpu, size, format)).collect()
        };
        let instances = CAPACITIES.iter().sum::<u32>() as usize;
        Ok(Self {
            instances: Buffer::new::<GpuClusterInstance>(gpu, instances)?,
            draws: Buffer::new::<[u32; 4]>(gpu, RASTER_LAYERS as usize)?,
            ids: layers(Format::R32_UINT)?,
            depths: layers(Format::D32_SFLOAT)?,
        })
    }

    pub fn record(&self, camera: &InteriorCamera) -> RasterView {
        let half = self.ids[0].size().as_vec2() / 2.0;
        let [right, down] = [camera.ray_per_x * half.x, camera.ray_per_y * half.y];
        let clip_from_eye = Mat3::from_cols(right, down, camera.ray_at_centre).inverse();
        RasterView {
            clip_from_eye: clip_from_eye.to_cols_array_2d().map(Vec3::from),
            instances: (&self.instances).into(),
            draws: (&self.draws).into(),
            first_instances: [0, CAPACITIES[0]],
            capacities: CAPACITIES,
            ids: [0, 1].map(|layer| self.ids[layer].storage_index()),
            depths: [0, 1].map(|layer| self.depths[layer].texture_index()),
        }
    }

    /// Culls the clusters of the rooms in view, and draws each layer with one instanced draw.
    pub fn draw(&mut self, commands: &mut Commands, inputs: &TierInputs) -> Result<()> {
        let Self { instances, draws, ids, depths } = self;
        commands.pass("raster_cull");
        commands.write(
            draws,
            0,
            &[[3 * ROOM_CLUSTER_TRIANGLES, 0, 0, 0]; RASTER_LAYERS as usize],
        )?;
        let access = Access::reading(inputs).write(instances).write(draws);
        commands.compute(&shaders::RASTER_CULL, inputs.launches.of(LIST_ROOMS), &(), access)?;
        commands.pass("raster");
        for (layer, (colour, depth)) in (0..).zip(ids.iter_mut().zip(depths)) {
            commands.draw(
                Attachments { colour, depth, clears_depth: true },
                draws,
                [Draw { shader: &SHADER, index: layer, args: layer }],
                Access::reading(inputs).read(instances),
            )?;
        }
        Ok(())
    }
}
