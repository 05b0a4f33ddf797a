//! A room's bake on the GPU.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::cast_slice;
use glam::{UVec2, UVec3};

use super::data::{Bake, BakeShape, COARSE_TEXELS, FINE_TEXELS, Flat, Grid, Irradiance};
use super::texels;
use crate::gpu::{Buffer, Format, Gpu, Image, ImageShape, texel_bytes};
use crate::interiors::layout::{
    ATLAS_LAYERS, AXES, Address, FLAT_AZIMUTHS, FLAT_BANDS, FLAT_CHANNELS, FLAT_COLUMNS,
    FLAT_ELEVATIONS, FLAT_ROWS, FarRoom, GpuBake, LAMP_MAP_COLUMNS, LAMP_MAP_ROWS, SHELL_FACES,
    SUN_TERMS,
};

/// A texture of a bake, as the GPU and the `layers` export both hold it.
pub struct BakeTexture<'a> {
    /// The stem of its file's name.
    pub name: &'static str,
    /// Its dimensions. It has one mip level.
    pub shape: ImageShape,
    /// The format of its texels.
    pub format: Format,
    /// The texels, layer by layer and row by row.
    pub words: &'a [u32],
}

impl<'a> BakeTexture<'a> {
    pub(super) const LAMP_MAP_SIZE: UVec2 =
        UVec2::new(LAMP_MAP_COLUMNS * FLAT_AZIMUTHS, LAMP_MAP_ROWS * FLAT_ELEVATIONS);

    /// In RGB9E5.
    fn colours(name: &'static str, shape: ImageShape, words: &'a [u32]) -> Self {
        Self { name, shape, format: Format::E5B9G9R9_UFLOAT_PACK32, words }
    }

    /// The maps of the shell, the light volume and the volume of bounced sunlight.
    pub fn of_irradiance(shape: &BakeShape, irradiance: &'a Irradiance) -> [Self; 3] {
        let volume = |nodes, terms| ImageShape::Volume(nodes * UVec3::new(AXES, terms, 1));
        let faces = ImageShape::Array(shape.shell_nodes, SHELL_FACES * shape.light_terms);
        [
            Self::colours("shell-light", faces, &irradiance.shell),
            Self::colours(
                "light",
                volume(shape.light_nodes, shape.light_terms),
                &irradiance.volume,
            ),
            Self::colours("sun", volume(shape.sun_nodes, SUN_TERMS), &irradiance.sun),
        ]
    }

    /// The fine atlas, the coarse one and the normals.
    pub fn of_atlases(bake: &'a Bake) -> [Self; 3] {
        let (atlases, tiles) = (&bake.atlases, bake.shape.atlas_tiles);
        let layers = |texels: u32| ImageShape::Array(tiles * texels, ATLAS_LAYERS);
        let texture = |name, shape, format, words| Self { name, shape, format, words };
        let one_layer = ImageShape::Flat(tiles * COARSE_TEXELS);
        [
            texture("fine", layers(FINE_TEXELS), Format::BC6H_UFLOAT_BLOCK, &atlases.fine),
            Self::colours("coarse", layers(COARSE_TEXELS), &atlases.coarse),
            texture("normals", one_layer, Format::R8G8B8A8_SNORM, &atlases.normals),
        ]
    }

    /// The flat tier's table and the lamp map.
    pub fn of_flat(flat: &'a Flat) -> [Self; 2] {
        let (width, height) = (FLAT_COLUMNS * FLAT_CHANNELS, FLAT_ROWS * FLAT_BANDS);
        let table = ImageShape::Volume(UVec3::new(width, height, FLAT_AZIMUTHS));
        let (shape, format) = (ImageShape::Flat(Self::LAMP_MAP_SIZE), Format::R16_SFLOAT);
        [
            Self::colours("flat", table, &flat.table),
            Self { name: "lamp-map", shape, format, words: &flat.lamp_map },
        ]
    }

    /// What a texture without blocks takes in NVIDIA's tiled memory: rows of 64 bytes, stacked
    /// by eights, in blocks whose height or depth is a power of two.
    pub(super) fn padded_bytes(&self) -> usize {
        let blocks =
            |side: u32, most: u32| side.next_multiple_of(side.next_power_of_two().min(most));
        let (width, rows) = match self.shape {
            ImageShape::Flat(size) => (size.x, blocks(size.y.max(8), 128)),
            ImageShape::Array(size, layers) => (size.x, blocks(size.y.max(8), 128) * layers),
            ImageShape::Volume(size) => (size.x, size.y.next_multiple_of(8) * blocks(size.z, 32)),
        };
        (texel_bytes(self.format) * width as usize).next_multiple_of(64) * rows as usize
    }

    fn upload(&self, gpu: &Arc<Gpu>) -> Result<Image> {
        if let (Format::BC6H_UFLOAT_BLOCK, ImageShape::Array(size, _)) = (self.format, self.shape)
            && !gpu.samples_blocks()
        {
            let halves = texels::halves(&texels::decompress(self.words, size.x));
            let format = Format::R16G16B16A16_SFLOAT;
            return Image::texture(gpu, self.shape, 1, format, cast_slice(&halves));
        }
        Image::texture(gpu, self.shape, 1, self.format, cast_slice(self.words))
    }
}

/// What only the baselines read.
pub struct BaselineOnGpu {
    /// Holds its `GpuBaseline`.
    pub record: Buffer,
    pub _sheets: Image,
    pub _depths: [Buffer; 2],
}

pub struct BakeOnGpu {
    pub record: GpuBake,
    images: Vec<Image>,
    grid: Option<Buffer>,
    baseline: Option<BaselineOnGpu>,
}

impl BakeOnGpu {
    pub fn new(gpu: &Arc<Gpu>, bake: &Bake) -> Result<Self> {
        let mut baked = Self::of_irradiance(gpu, &bake.shape, &bake.irradiance)?;
        let [fine, coarse, normals] = BakeTexture::of_atlases(bake);
        baked.record.fine_texture = baked.add(gpu, &fine)?;
        baked.record.coarse_texture = baked.add(gpu, &coarse)?;
        baked.record.normal_texture = baked.add(gpu, &normals)?;
        let [table, lamp_map] = BakeTexture::of_flat(&bake.flat);
        baked.record.flat_texture = baked.add(gpu, &table)?;
        baked.record.lamp_map_texture = baked.add(gpu, &lamp_map)?;
        // The tables with the widest elements come first, since shaders load each element as one
        // aligned vector.
        let Grid { cells, runs, bricks, depths } = &bake.grid;
        let grid = Buffer::with(gpu, &[&bricks[..], depths, runs, cells].concat())?;
        let past = |words: usize| Address::from(grid.address() + 4 * words as u64);
        baked.record.far.brick_table = past(0);
        baked.record.far.depth_table = past(bricks.len());
        baked.record.far.run_table = past(bricks.len() + depths.len());
        baked.record.far.cell_table = past(bricks.len() + depths.len() + runs.len());
        baked.grid = Some(grid);
        Ok(baked)
    }

    /// Only what the traced tier reads, which is all that the baker needs to shade the rest.
    pub fn of_irradiance(
        gpu: &Arc<Gpu>,
        shape: &BakeShape,
        irradiance: &Irradiance,
    ) -> Result<Self> {
        let record = GpuBake {
            far: FarRoom { size: shape.size, cells: shape.cells, ..FarRoom::default() },
            atlas_tiles: shape.atlas_tiles,
            light_bias: shape.light_bias,
            light_terms: shape.light_terms,
            shell_nodes: shape.shell_nodes,
            light_nodes: shape.light_nodes,
            sun_nodes: shape.sun_nodes,
            ..GpuBake::default()
        };
        let mut baked = Self { record, images: Vec::new(), grid: None, baseline: None };
        let [shell, volume, sun] = BakeTexture::of_irradiance(shape, irradiance);
        baked.record.shell_texture = baked.add(gpu, &shell)?;
        baked.record.light_texture = baked.add(gpu, &volume)?;
        baked.record.sun_texture = baked.add(gpu, &sun)?;
        Ok(baked)
    }

    /// The GPU memory that the bake takes, without the baselines.
    pub fn allocated_bytes(&self) -> u64 {
        self.images
            .iter()
            .map(Image::allocated_bytes)
            .chain(self.grid.iter().map(Buffer::bytes))
            .sum()
    }

    pub fn has_baseline(&self) -> bool {
        self.baseline.is_some()
    }

    pub fn set_baseline(&mut self, baseline: BaselineOnGpu) {
        self.record.baseline = (&baseline.record).into();
        self.baseline = Some(baseline);
    }

    /// Uploads a texture, and returns its bindless index.
    fn add(&mut self, gpu: &Arc<Gpu>, texture: &BakeTexture) -> Result<u32> {
        let image = texture.upload(gpu)?;
        let index = image.texture_index();
        self.images.push(image);
        Ok(index)
    }
}
