//! A room's bake on the GPU.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, UVec3};

use super::layout::{
    CHANNELS, FLAT_COLUMNS, FLAT_ROWS, FLAT_SLICES, FarRoom, GpuBake, SHELL_FACES, SUN_TERMS, TERMS,
};
use crate::gpu::{Buffer, Format, Gpu, Image, ImageShape};
use crate::interior::layers::{Bake, BakeShape};

/// The irradiance that the traced tier reads, and so the baker too.
pub struct LightVolumes {
    pub light: Image,
    pub sun: Image,
}

impl LightVolumes {
    /// How many axes each node has.
    pub const AXES: u32 = 6;

    pub fn new(gpu: &Arc<Gpu>, shape: &BakeShape, light: &[u32], sun: &[u32]) -> Result<Self> {
        let volume = |nodes: UVec3, terms, texels| {
            colours(gpu, ImageShape::Volume(nodes * UVec3::new(Self::AXES, terms, 1)), 1, texels)
        };
        Ok(Self {
            light: volume(shape.light_nodes, TERMS, light)?,
            sun: volume(shape.sun_nodes, SUN_TERMS, sun)?,
        })
    }
}

pub struct BakeOnGpu {
    pub record: GpuBake,
    _volumes: LightVolumes,
    _images: [Image; 3],
    _buffers: [Buffer; 5],
}

impl BakeOnGpu {
    pub fn new(gpu: &Arc<Gpu>, bake: &Bake) -> Result<Self> {
        let shape = &bake.shape;
        let sheets = |side, count: u32, texels| {
            colours(
                gpu,
                ImageShape::Array(UVec2::splat(side), count * CHANNELS),
                shape.levels(),
                texels,
            )
        };
        let furniture = sheets(shape.side, shape.furniture_sheets(), &bake.furniture)?;
        let shell = sheets(shape.shell_side(), SHELL_FACES, &bake.shell)?;
        let table = ImageShape::Volume(UVec3::new(FLAT_COLUMNS, FLAT_ROWS, FLAT_SLICES * CHANNELS));
        let flat = colours(gpu, table, 1, &bake.flat)?;
        let volumes = LightVolumes::new(gpu, shape, &bake.light, &bake.sun)?;
        let (depth, mask) = (Buffer::with(gpu, &bake.depth)?, Buffer::with(gpu, &bake.mask)?);
        let (relief, first_pair) =
            (Buffer::with(gpu, &bake.relief)?, Buffer::with(gpu, &bake.first_pair)?);
        let whole_depth = Buffer::with(gpu, &bake.whole_depth)?;
        let record = GpuBake {
            far: far_room(shape),
            depth: (&depth).into(),
            mask: (&mask).into(),
            relief: (&relief).into(),
            first_pair: (&first_pair).into(),
            whole_depth: (&whole_depth).into(),
            furniture_texture: furniture.texture_index(),
            shell_texture: shell.texture_index(),
            flat_texture: flat.texture_index(),
            light_texture: volumes.light.texture_index(),
            sun_texture: volumes.sun.texture_index(),
            light_nodes: shape.light_nodes,
            sun_nodes: shape.sun_nodes,
        };
        Ok(Self {
            record,
            _volumes: volumes,
            _images: [furniture, shell, flat],
            _buffers: [depth, mask, relief, first_pair, whole_depth],
        })
    }
}

pub fn far_room(shape: &BakeShape) -> FarRoom {
    FarRoom {
        size: shape.size,
        camera_distance: shape.camera_distance,
        furniture_low: shape.furniture_bounds[0],
        furniture_high: shape.furniture_bounds[1],
        texels: shape.side,
        shell_texels: shape.shell_side(),
    }
}

fn colours(gpu: &Arc<Gpu>, shape: ImageShape, levels: u32, texels: &[u32]) -> Result<Image> {
    Image::texture(gpu, shape, levels, Format::E5B9G9R9_UFLOAT_PACK32, bytemuck::cast_slice(texels))
}
