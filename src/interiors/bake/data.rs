//! A room's bake, and its form in the cache. `docs/porting.md` gives the layout of each part.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec3};
use serde::Serialize;

use crate::interiors::layout::{GpuElement, GpuRadiosity};

/// Texels along each side of a tile in the fine atlas.
pub const FINE_TEXELS: u32 = 8;
/// Texels along each side of a tile in the coarse atlas.
pub const COARSE_TEXELS: u32 = 2;

/// The dimensions of a bake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Pod, Zeroable)]
#[repr(C)]
pub struct BakeShape {
    /// The room's size, in metres.
    pub size: Vec3,
    /// The brick map's cells along each axis.
    pub cells: UVec3,
    /// An atlas's columns and rows of tiles.
    pub atlas_tiles: UVec2,
    /// The cd/m² that were added to the fine atlas's light.
    pub light_bias: f32,
    /// How many terms the irradiance has: the screens' is left out where there are none.
    pub light_terms: u32,
    /// The size of each map of [`Irradiance::shell`].
    pub shell_nodes: UVec2,
    /// The grid of [`Irradiance::volume`].
    pub light_nodes: UVec3,
    /// The grid of [`Irradiance::sun`].
    pub sun_nodes: UVec3,
    /// The grid of [`Irradiance::sides`].
    pub side_nodes: UVec3,
    /// The share of the lamplight seen through the front that is bounced.
    pub bounced_share: f32,
    /// 1 for a bay of an open-plan floor, whose flat table has its elevations closest near the level.
    pub is_open_plan: u32,
    /// For daylight, and for lamplight.
    pub bounces: [BounceModel; 2],
}

/// How bounced light changes with a room's walls. A bake has the front open and the sides closed.
/// The vectors have an entry for the front, the left and the right wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Pod, Zeroable)]
#[repr(C)]
pub struct BounceModel {
    /// The share of the first bounce that each wall gives, or would give.
    pub first: Vec3,
    /// What each adds to `albedo`.
    pub returned: Vec3,
    /// The share of bounced light that bounces again.
    pub albedo: f32,
    /// The share of all irradiance that is bounced.
    pub share: f32,
    /// The share of the first bounce, and of the later ones, that each class of varied material gives.
    #[serde(skip)]
    pub(in crate::interiors) varied: [Vec3; 2],
}

/// Irradiance in RGB9E5, for the far tiers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Irradiance {
    /// Light maps for the five faces of the shell.
    pub shell: Vec<u32>,
    /// The irradiance volume that all other surfaces read.
    pub volume: Vec<u32>,
    /// The irradiance volume of bounced sunlight.
    pub sun: Vec<u32>,
    /// The irradiance volume of daylight that comes by the side walls.
    pub sides: Vec<u32>,
    /// The reflection probe, which holds radiance. The traced tier reads it too.
    pub probe: Vec<u32>,
}

/// The texels of one resolution of a [`SurfaceCache`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CacheLevel {
    pub patches: Vec<u32>,
    pub texels: Vec<u32>,
}

/// The light that the traced tier reads, as `GpuSurfaceCache` in the shaders describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SurfaceCache {
    pub(super) charts: Vec<u32>,
    pub(super) bounced: CacheLevel,
    pub(super) extras: Vec<u32>,
    pub(super) sides: Vec<u32>,
    pub(super) direct: CacheLevel,
}

impl SurfaceCache {
    /// Those with the widest elements come first.
    pub(super) fn tables(&self) -> [&Vec<u32>; 7] {
        let Self { charts, bounced, extras, sides, direct } = self;
        [&bounced.texels, &direct.texels, sides, extras, charts, &bounced.patches, &direct.patches]
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.tables())
    }
}

/// The coarse radiosity system that is solved for each near room, as `GpuRadiosity` in the shaders
/// describes it. It is empty for a kind that needs none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Elements {
    /// The cells along each axis, and the number of elements on the front and the side walls.
    pub(super) shape: Vec<u32>,
    pub(super) records: Vec<u32>,
    pub(super) sites: Vec<u32>,
    pub(super) form_factors: Vec<u32>,
    pub(in crate::interiors) by_cell: Vec<u32>,
}

impl Elements {
    /// Those with the widest elements come first.
    pub(super) fn tables(&self) -> [&Vec<u32>; 4] {
        [&self.form_factors, &self.records, &self.sites, &self.by_cell]
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.tables())
    }

    /// Without any table. Its `count` is 0 if it is empty.
    pub(in crate::interiors) fn bare_record(&self) -> GpuRadiosity {
        let [x, y, z, wall_count] = self.shape[..] else { return GpuRadiosity::default() };
        let count = (size_of_val(&self.records[..]) / size_of::<GpuElement>()) as u32;
        GpuRadiosity { cells: UVec3::new(x, y, z), count, wall_count, ..GpuRadiosity::default() }
    }
}

fn bytes_of(tables: &[&Vec<u32>]) -> u64 {
    tables.iter().map(|table| size_of_val(&table[..]) as u64).sum()
}

/// The colours of the tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlases {
    /// BC6H: a layer of light, then one of albedo.
    pub fine: Vec<u32>,
    /// The same two layers at the coarse resolution, in RGB9E5.
    pub coarse: Vec<u32>,
    /// Snorm8 normals at the coarse resolution. Alpha is the screens' share of the light.
    pub normals: Vec<u32>,
    /// Unorm8 at the coarse resolution: the root of the head-on reflectance that is left for run
    /// time, its roughness, a quarter of the factor on daylight's irradiance, and the bounced
    /// share of the light.
    pub gloss: Vec<u32>,
    /// Unorm8, with a texel for each tile: a layer of the corrections to the probe, one of the
    /// first eight lamps' visibilities in four bits each, and one whose red is a quarter of the
    /// factor on bounced sunlight.
    pub per_tile: Vec<u32>,
}

/// The sparse brick map, as `glsl/interiors/far.glsl` describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// A word for each cell: its empty box, or the bounds of its brick.
    pub cells: Vec<u32>,
    /// Two words for each 32 cells, which find their bricks.
    pub runs: Vec<u32>,
    /// Four words for each brick.
    pub bricks: Vec<u32>,
    /// Depth maps of 8 x 8 columns, with a byte for each.
    pub depths: Vec<u32>,
    /// Fourteen words for each large clear surface, which has no bricks.
    pub panels: Vec<u32>,
}

impl Grid {
    /// The four words of a cell's brick, if it has one.
    pub fn brick(&self, cell: u32) -> Option<&[u32]> {
        let (run, bit) = (&self.runs[2 * (cell / 32) as usize..], 1 << (cell % 32));
        let index = run[1] + (run[0] & (bit - 1)).count_ones();
        (run[0] & bit != 0).then(|| &self.bricks[4 * index as usize..][..4])
    }
}

/// What the flat tier reads, as `glsl/interiors/layout/room.glsl` describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flat {
    /// The flat table, in RGB9E5.
    pub table: Vec<u32>,
    /// The lamp map, in half precision.
    pub lamp_map: Vec<u32>,
}

/// All that is baked for a kind of room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bake {
    /// Its measures.
    pub shape: BakeShape,
    /// The geometry that the parallax tier marches through.
    pub grid: Grid,
    /// The colours on that geometry.
    pub atlases: Atlases,
    /// The far tiers' light, but for that of the lamps.
    pub irradiance: Irradiance,
    /// The traced tier's light.
    pub cache: SurfaceCache,
    /// What corrects the light of both tiers for a near room's own windows and colours.
    pub elements: Elements,
    /// The tables of the flat tier.
    pub flat: Flat,
}

const PARTS: usize = 29;

/// The start of a stored bake.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    shape: BakeShape,
    words: [u32; PARTS],
}

impl Bake {
    fn parts(&mut self) -> [&mut Vec<u32>; PARTS] {
        let Grid { cells, runs, bricks, depths, panels } = &mut self.grid;
        let Atlases { fine, coarse, normals, gloss, per_tile } = &mut self.atlases;
        let Irradiance { shell, volume, sun, sides, probe } = &mut self.irradiance;
        let Flat { table, lamp_map } = &mut self.flat;
        let SurfaceCache { charts, bounced, extras, sides: cached_sides, direct } = &mut self.cache;
        let Elements { shape, records, sites, form_factors, by_cell } = &mut self.elements;
        [
            cells,
            runs,
            bricks,
            depths,
            panels,
            fine,
            coarse,
            normals,
            gloss,
            per_tile,
            shell,
            volume,
            sun,
            sides,
            probe,
            table,
            lamp_map,
            charts,
            &mut bounced.patches,
            &mut bounced.texels,
            extras,
            cached_sides,
            &mut direct.patches,
            &mut direct.texels,
            shape,
            records,
            sites,
            form_factors,
            by_cell,
        ]
    }

    /// A checksum, then a header and the parts in one LZ4 frame.
    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let mut frame = lz4_flex::frame::FrameEncoder::new(Vec::new());
        let mut copy = self.clone();
        let header =
            Header { shape: self.shape, words: copy.parts().map(|part| part.len() as u32) };
        frame.write_all(bytemuck::bytes_of(&header))?;
        for part in copy.parts() {
            frame.write_all(bytemuck::cast_slice(part))?;
        }
        let body = frame.finish()?;
        Ok([blake3::hash(&body).as_bytes(), &body[..]].concat())
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let (checksum, body) = bytes.split_at(bytes.len().min(blake3::OUT_LEN));
        ensure!(blake3::hash(body) == *checksum, "its checksum is wrong");
        let mut frame = lz4_flex::frame::FrameDecoder::new(body);
        let mut header = Header::zeroed();
        frame.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let mut bake = Self { shape: header.shape, ..Self::default() };
        for (part, count) in bake.parts().into_iter().zip(header.words) {
            part.resize(count as usize, 0);
            frame.read_exact(bytemuck::cast_slice_mut(part))?;
        }
        Ok(bake)
    }
}
