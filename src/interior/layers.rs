//! A room's bake, and its form in the cache.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

/// The measures of a bake. Positions are in room space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakeShape {
    pub size: Vec3,
    /// Metres from the front to the bake camera.
    pub camera_distance: f32,
    pub furniture_bounds: [Vec3; 2],
    /// Texels along each side of the depth layers and of the furniture's sheets.
    pub side: u32,
    /// How many front and rear pairs there are.
    pub pairs: u32,
    pub light_nodes: UVec3,
    pub sun_nodes: UVec3,
}

impl BakeShape {
    /// One for each pair, and one of the whole room for the baselines.
    pub fn furniture_sheets(&self) -> u32 {
        self.pairs + 1
    }

    pub fn shell_side(&self) -> u32 {
        self.side * 3 / 4
    }

    /// Down to four texels of furniture and three of shell.
    pub fn levels(&self) -> u32 {
        self.side.ilog2() - 1
    }
}

/// All that is baked for a kind of room. Colours are RGB9E5, laid out as `docs/method.md` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Bake {
    pub shape: BakeShape,
    /// RGBA8, two pairs a layer.
    pub depth: Vec<u32>,
    pub mask: Vec<u32>,
    /// A byte for each texel of the shell: 128 on the box's face, and one more for each half
    /// millimetre towards the room.
    pub relief: Vec<u32>,
    /// For the `dual` baseline.
    pub first_pair: Vec<u32>,
    /// For the `single` baseline: the bits of floats.
    pub whole_depth: Vec<u32>,
    /// By mip level, channel, sheet, row and column, as is the shell.
    pub furniture: Vec<u32>,
    pub shell: Vec<u32>,
    pub flat: Vec<u32>,
    pub light: Vec<u32>,
    pub sun: Vec<u32>,
}

/// The first line of a stored bake.
#[derive(Serialize, Deserialize)]
struct Header {
    shape: BakeShape,
    words: [usize; 10],
}

impl Bake {
    fn parts(&self) -> [&[u32]; 10] {
        let Self {
            shape: _,
            depth,
            mask,
            relief,
            first_pair,
            whole_depth,
            furniture,
            shell,
            flat,
            light,
            sun,
        } = self;
        [depth, mask, relief, first_pair, whole_depth, furniture, shell, flat, light, sun]
    }

    /// What it takes on the GPU.
    pub fn bytes(&self) -> usize {
        self.parts().iter().map(|part| size_of_val(*part)).sum()
    }

    /// A checksum, then a line of JSON and the texels in one LZ4 frame.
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
        let [depth, mask, relief, first_pair, whole_depth, furniture, shell, flat, light, sun] =
            parts;
        Ok(Self {
            shape,
            depth,
            mask,
            relief,
            first_pair,
            whole_depth,
            furniture,
            shell,
            flat,
            light,
            sun,
        })
    }
}
