//! A room's bake, and its form in the cache. `docs/porting.md` gives the layout of each part.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use glam::{UVec2, UVec3, Vec3};
use serde::{Deserialize, Serialize};

/// Texels along each side of a tile in the fine atlas and in the coarse one.
pub const FINE_TEXELS: u32 = 8;
pub const COARSE_TEXELS: u32 = 2;

/// The measures of a bake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BakeShape {
    /// Of the room, in metres.
    pub size: Vec3,
    pub cells: UVec3,
    /// Columns and rows.
    pub atlas_tiles: UVec2,
    /// The cd/m² that were added to the fine atlas's light.
    pub light_bias: f32,
    /// How many terms the irradiance has: the screens' is left out where there are none.
    pub light_terms: u32,
    pub shell_nodes: UVec2,
    pub light_nodes: UVec3,
    pub sun_nodes: UVec3,
}

/// Irradiance in RGB9E5, which every tier but the flat one reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Irradiance {
    /// On the five faces of the room.
    pub shell: Vec<u32>,
    /// On all else.
    pub volume: Vec<u32>,
    /// Of bounced sunlight.
    pub sun: Vec<u32>,
}

/// The colours of the tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlases {
    /// BC6H: a layer of light, then one of albedo.
    pub fine: Vec<u32>,
    /// The same in RGB9E5.
    pub coarse: Vec<u32>,
    /// Signed bytes, as coarse. The last is the screens' share of the light.
    pub normals: Vec<u32>,
}

/// What the march reads, as `glsl/lib/far.glsl` describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub cells: Vec<u32>,
    pub runs: Vec<u32>,
    pub bricks: Vec<u32>,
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

/// What the flat tier reads, as `glsl/layout/2_room.glsl` describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flat {
    /// In RGB9E5.
    pub table: Vec<u32>,
    /// In half precision.
    pub lamp_map: Vec<u32>,
}

/// All that is baked for a kind of room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bake {
    pub shape: BakeShape,
    pub grid: Grid,
    pub atlases: Atlases,
    pub irradiance: Irradiance,
    pub flat: Flat,
}

/// The first line of a stored bake.
#[derive(Serialize, Deserialize)]
struct Header {
    shape: BakeShape,
    words: [usize; 12],
}

impl Bake {
    fn parts(&self) -> [&[u32]; 12] {
        let Grid { cells, runs, bricks, depths } = &self.grid;
        let Atlases { fine, coarse, normals } = &self.atlases;
        let Irradiance { shell, volume, sun } = &self.irradiance;
        let Flat { table, lamp_map } = &self.flat;
        [cells, runs, bricks, depths, fine, coarse, normals, shell, volume, sun, table, lamp_map]
    }

    /// A checksum, then a line of JSON and the parts in one LZ4 frame.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut frame = lz4_flex::frame::FrameEncoder::new(Vec::new());
        serde_json::to_writer(
            &mut frame,
            &Header { shape: self.shape, words: self.parts().map(<[u32]>::len) },
        )?;
        frame.write_all(b"\n")?;
        for part in self.parts() {
            frame.write_all(bytemuck::cast_slice(part))?;
        }
        let body = frame.finish()?;
        Ok([blake3::hash(&body).as_bytes(), &body[..]].concat())
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (checksum, body) = bytes.split_at(bytes.len().min(blake3::OUT_LEN));
        ensure!(blake3::hash(body) == *checksum, "its checksum is wrong");
        let mut frame = lz4_flex::frame::FrameDecoder::new(body);
        let mut line = String::new();
        std::io::BufRead::read_line(&mut frame, &mut line)?;
        let Header { shape, words } = serde_json::from_str(&line)?;
        let mut parts = words.map(|count| vec![0_u32; count]);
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
            shape,
            grid: Grid { cells, runs, bricks, depths },
            atlases: Atlases { fine, coarse, normals },
            irradiance: Irradiance { shell, volume, sun },
            flat: Flat { table, lamp_map },
        })
    }
}
