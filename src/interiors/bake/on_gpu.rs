//! A room's bake on the GPU.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::cast_slice;
use glam::{UVec2, UVec3};

use super::data::{
    Bake, BakeShape, COARSE_TEXELS, Elements, FINE_TEXELS, Flat, Grid, Irradiance, SurfaceCache,
};
use super::texels;
use crate::gpu::{Buffer, Format, Gpu, Image, ImageShape, texel_bytes};
use crate::interiors::layout::{
    ATLAS_LAYERS, AXES, Address, FLAT_AZIMUTHS, FLAT_BANDS, FLAT_CHANNELS, FLAT_COLUMNS,
    FLAT_ELEVATIONS, FLAT_ROWS, FarRoom, GpuBake, GpuCacheLevel, GpuPanel, GpuRadiosity,
    GpuSurfaceCache, LAMP_MAP_COLUMNS, LAMP_MAP_ROWS, NONE, PROBE_LEVELS, PROBE_SIDE, SHELL_FACES,
    SIDE_TERMS, SUN_TERMS,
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

    /// The maps of the shell, the light volume, the volumes of bounced sunlight and of the side
    /// walls' daylight, and the probe.
    pub fn of_irradiance(shape: &BakeShape, irradiance: &'a Irradiance) -> [Self; 5] {
        let volume = |nodes, terms| ImageShape::Volume(nodes * UVec3::new(AXES, terms, 1));
        let probe = ImageShape::Volume(UVec2::splat(PROBE_SIDE).extend(2 * PROBE_LEVELS));
        let faces = ImageShape::Array(shape.shell_nodes, SHELL_FACES * shape.light_terms);
        [
            Self::colours("shell-light", faces, &irradiance.shell),
            Self::colours(
                "light",
                volume(shape.light_nodes, shape.light_terms),
                &irradiance.volume,
            ),
            Self::colours("sun", volume(shape.sun_nodes, SUN_TERMS), &irradiance.sun),
            Self::colours("sides", volume(shape.side_nodes, SIDE_TERMS), &irradiance.sides),
            Self::colours("probe", probe, &irradiance.probe),
        ]
    }

    /// The fine atlas, the coarse one, the normals, the gloss and what is kept for each tile.
    pub fn of_atlases(bake: &'a Bake) -> [Self; 5] {
        let (atlases, tiles) = (&bake.atlases, bake.shape.atlas_tiles);
        let layers = |texels: u32| ImageShape::Array(tiles * texels, ATLAS_LAYERS);
        let texture = |name, shape, format, words| Self { name, shape, format, words };
        let one_layer = ImageShape::Flat(tiles * COARSE_TEXELS);
        [
            texture("fine", layers(FINE_TEXELS), Format::BC6H_UFLOAT_BLOCK, &atlases.fine),
            Self::colours("coarse", layers(COARSE_TEXELS), &atlases.coarse),
            texture("normals", one_layer, Format::R8G8B8A8_SNORM, &atlases.normals),
            texture("gloss", one_layer, Format::R8G8B8A8_UNORM, &atlases.gloss),
            texture(
                "per-tile",
                ImageShape::Array(tiles, 3),
                Format::R8G8B8A8_UNORM,
                &atlases.per_tile,
            ),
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

/// What only the `raster` baseline reads.
pub struct RasterOnGpu {
    /// Holds its `GpuRasterKind`.
    pub record: Buffer,
    pub _tables: [Buffer; 6],
}

/// A surface cache.
pub struct CacheOnGpu {
    pub record: GpuSurfaceCache,
    buffer: Buffer,
}

impl CacheOnGpu {
    pub fn new(gpu: &Arc<Gpu>, cache: &SurfaceCache) -> Result<Self> {
        let (buffer, [texels, direct_texels, sides, extras, charts, patches, direct_patches]) =
            tables(gpu, cache.tables())?;
        let direct = GpuCacheLevel { patches: direct_patches, texels: direct_texels };
        let record = GpuSurfaceCache {
            charts,
            bounced: GpuCacheLevel { patches, texels },
            extras,
            sides,
            direct: if cache.direct.texels.is_empty() { GpuCacheLevel::default() } else { direct },
        };
        Ok(Self { record, buffer })
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.bytes()
    }
}

/// A radiosity system.
pub struct ElementsOnGpu {
    pub record: GpuRadiosity,
    buffer: Buffer,
}

impl ElementsOnGpu {
    pub fn new(gpu: &Arc<Gpu>, system: &Elements) -> Result<Self> {
        let (buffer, [form_factors, elements, sites, by_cell]) = tables(gpu, system.tables())?;
        let record =
            GpuRadiosity { elements, sites, form_factors, by_cell, ..system.bare_record() };
        Ok(Self { record, buffer })
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.bytes()
    }
}

/// A brick map with its atlases: all that a finer bake has of its own.
pub struct BricksOnGpu(BakeOnGpu);

impl BricksOnGpu {
    pub fn new(gpu: &Arc<Gpu>, bake: &Bake) -> Result<Self> {
        let mut baked = BakeOnGpu::bare(&bake.shape);
        baked.add_bricks(gpu, bake)?;
        Ok(Self(baked))
    }

    /// Another bake's record, with these in the place of its own.
    pub fn put_in(&self, other: GpuBake) -> GpuBake {
        let own = &self.0.record;
        GpuBake {
            far: own.far,
            atlas_tiles: own.atlas_tiles,
            light_bias: own.light_bias,
            fine_texture: own.fine_texture,
            coarse_texture: own.coarse_texture,
            normal_texture: own.normal_texture,
            gloss_texture: own.gloss_texture,
            tile_texture: own.tile_texture,
            panels: own.panels,
            panel_count: own.panel_count,
            ..other
        }
    }

    pub fn allocated_bytes(&self) -> u64 {
        self.0.allocated_bytes()
    }
}

/// What the far tiers read.
pub struct BakeOnGpu {
    pub record: GpuBake,
    images: Vec<Image>,
    grid: Option<Buffer>,
    /// Only while it is baked. Later the pool has it.
    cache: Option<CacheOnGpu>,
    baseline: Option<BaselineOnGpu>,
    raster: Option<RasterOnGpu>,
}

impl BakeOnGpu {
    pub fn new(gpu: &Arc<Gpu>, bake: &Bake) -> Result<Self> {
        let mut baked = Self::bare(&bake.shape);
        baked.add_irradiance(gpu, &bake.shape, &bake.irradiance)?;
        baked.add_bricks(gpu, bake)?;
        let [table, lamp_map] = BakeTexture::of_flat(&bake.flat);
        baked.record.flat_texture = baked.add(gpu, &table)?;
        baked.record.lamp_map_texture = baked.add(gpu, &lamp_map)?;
        Ok(baked)
    }

    fn bare(shape: &BakeShape) -> Self {
        let (record, images) = (bare_record(shape), Vec::new());
        Self { record, images, grid: None, cache: None, baseline: None, raster: None }
    }

    fn add_bricks(&mut self, gpu: &Arc<Gpu>, bake: &Bake) -> Result<()> {
        let [fine, coarse, normals, gloss, per_tile] = BakeTexture::of_atlases(bake);
        self.record.fine_texture = self.add(gpu, &fine)?;
        self.record.coarse_texture = self.add(gpu, &coarse)?;
        self.record.normal_texture = self.add(gpu, &normals)?;
        self.record.gloss_texture = self.add(gpu, &gloss)?;
        self.record.tile_texture = self.add(gpu, &per_tile)?;
        self.add_grid(gpu, &bake.grid)
    }

    /// Stands in for a bake that is yet to be made. It has no cells, for which the shaders draw the
    /// flat tier alone, and all its light is black.
    pub fn blank(gpu: &Arc<Gpu>) -> Result<Self> {
        let nodes = UVec3::ONE;
        let shape = BakeShape {
            light_terms: 1,
            shell_nodes: UVec2::ONE,
            light_nodes: nodes,
            sun_nodes: nodes,
            side_nodes: nodes,
            ..BakeShape::default()
        };
        let mut blank = Self::bare(&shape);
        let mut black = |shape| blank.add(gpu, &BakeTexture::colours("", shape, &[0]));
        let (plane, layers) =
            (black(ImageShape::Flat(UVec2::ONE))?, black(ImageShape::Array(UVec2::ONE, 1))?);
        let volume = black(ImageShape::Volume(nodes))?;
        blank.record = GpuBake {
            lamp_map_texture: plane,
            shell_texture: layers,
            light_texture: volume,
            sun_texture: volume,
            side_texture: volume,
            probe_texture: volume,
            flat_texture: volume,
            ..blank.record
        };
        Ok(blank)
    }

    /// Only the surface cache. With [`Self::add_irradiance`], that is all that the baker needs to shade
    /// the rest.
    pub fn of_cache(gpu: &Arc<Gpu>, shape: &BakeShape, cache: &SurfaceCache) -> Result<Self> {
        let (mut baked, cache) = (Self::bare(shape), CacheOnGpu::new(gpu, cache)?);
        (baked.record.cache, baked.cache) = (cache.record, Some(cache));
        Ok(baked)
    }

    pub fn add_irradiance(
        &mut self,
        gpu: &Arc<Gpu>,
        shape: &BakeShape,
        irradiance: &Irradiance,
    ) -> Result<()> {
        let [shell, volume, sun, sides, probe] = BakeTexture::of_irradiance(shape, irradiance);
        self.record.shell_texture = self.add(gpu, &shell)?;
        self.record.light_texture = self.add(gpu, &volume)?;
        self.record.sun_texture = self.add(gpu, &sun)?;
        self.record.side_texture = self.add(gpu, &sides)?;
        self.record.probe_texture = self.add(gpu, &probe)?;
        Ok(())
    }

    pub fn add_grid(&mut self, gpu: &Arc<Gpu>, grid: &Grid) -> Result<()> {
        let Grid { cells, runs, bricks, depths, panels } = grid;
        let (grid, [bricks, depths, runs, cells, panel_table]) =
            tables(gpu, [bricks, depths, runs, cells, panels])?;
        let far = &mut self.record.far;
        (far.brick_table, far.depth_table, far.run_table, far.cell_table) =
            (bricks, depths, runs, cells);
        self.record.panels = panel_table;
        self.record.panel_count = (size_of_val(&panels[..]) / size_of::<GpuPanel>()) as u32;
        self.grid = Some(grid);
        Ok(())
    }

    /// The GPU memory that the far tiers' part takes, without the baselines.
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

    pub fn has_raster(&self) -> bool {
        self.raster.is_some()
    }

    pub fn set_raster(&mut self, raster: RasterOnGpu) {
        self.record.raster = (&raster.record).into();
        self.raster = Some(raster);
    }

    /// Uploads a texture, and returns its bindless index.
    fn add(&mut self, gpu: &Arc<Gpu>, texture: &BakeTexture) -> Result<u32> {
        let image = texture.upload(gpu)?;
        let index = image.texture_index();
        self.images.push(image);
        Ok(index)
    }
}

/// Without any texture or table.
pub fn bare_record(shape: &BakeShape) -> GpuBake {
    GpuBake {
        far: FarRoom { size: shape.size, cells: shape.cells, ..FarRoom::default() },
        atlas_tiles: shape.atlas_tiles,
        light_bias: shape.light_bias,
        light_terms: shape.light_terms,
        shell_nodes: shape.shell_nodes,
        light_nodes: shape.light_nodes,
        sun_nodes: shape.sun_nodes,
        side_nodes: shape.side_nodes,
        probe_texture: NONE,
        bounced_share: shape.bounced_share,
        is_open_plan: shape.is_open_plan,
        bounces: bytemuck::cast(shape.bounces),
        ..GpuBake::default()
    }
}

/// One buffer that holds all the tables, and the address of each. Those with the widest elements
/// must come first, since shaders load each element as one aligned vector.
fn tables<const N: usize>(
    gpu: &Arc<Gpu>,
    tables: [&Vec<u32>; N],
) -> Result<(Buffer, [Address; N])> {
    let buffer = Buffer::with(gpu, &tables.map(Vec::as_slice).concat())?;
    let mut next = buffer.address();
    let addresses = tables.map(|table| {
        let start = next;
        next += size_of_val(&table[..]) as u64;
        start.into()
    });
    Ok((buffer, addresses))
}
