//! A room's bake, and its form in the cache. `docs/porting.md` gives the layout of each part.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec3};
use serde::Serialize;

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
}

/// Irradiance in RGB9E5, which every tier but the flat one reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Irradiance {
    /// Light maps for the five faces of the shell.
    pub shell: Vec<u32>,
    /// The irradiance volume that all other surfaces read.
    pub volume: Vec<u32>,
    /// The irradiance volume of bounced sunlight.
    pub sun: Vec<u32>,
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
    /// The light that is not traced.
    pub irradiance: Irradiance,
    /// The tables of the flat tier.
    pub flat: Flat,
}

/// The start of a stored bake.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    shape: BakeShape,
    words: [u32; 12],
}

impl Bake {
    fn parts(&self) -> [&[u32]; 12] {
        let Grid { cells, runs, bricks, depths } = &self.grid;
        let Atlases { fine, coarse, normals } = &self.atlases;
        let Irradiance { shell, volume, sun } = &self.irradiance;
        let Flat { table, lamp_map } = &self.flat;
        [cells, runs, bricks, depths, fine, coarse, normals, shell, volume, sun, table, lamp_map]
    }

    /// A checksum, then a header and the parts in one LZ4 frame.
    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let mut frame = lz4_flex::frame::FrameEncoder::new(Vec::new());
        let header =
            Header { shape: self.shape, words: self.parts().map(|part| part.len() as u32) };
        frame.write_all(bytemuck::bytes_of(&header))?;
        for part in self.parts() {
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
        let mut parts = header.words.map(|count| vec![0_u32; count as usize]);
        for part in &mut parts {
            frame.read_exact(bytemuck::cast_slice_mut(part))?;
        }
        let [
            cells,
            runs,
            bricks,
            depths,
            fine,
            coarse,
            normals,
            shell,
            volume,
            sun,
            table,
            lamp_map,
        ] = parts;
        Ok(Self {
            shape: header.shape,
            grid: Grid { cells, runs, bricks, depths },
            atlases: Atlases { fine, coarse, normals },
            irradiance: Irradiance { shell, volume, sun },
            flat: Flat { table, lamp_map },
        })
    }
}
