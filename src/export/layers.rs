//! The `layers` layout: the parallax tier's own textures, and a description of them.

use anyhow::Result;
use serde_json::json;

use super::{File, ktx};
use crate::gpu::{Format, ImageShape};
use crate::interiors::bake::ALBEDO_BIAS;
use crate::interiors::bake::Bake;
use crate::interiors::bake::BakeTexture;

const VERSION: u32 = 2;
const CHANNELS: [&str; 5] = ["sky", "ground", "lamps", "screens", "albedo"];
/// Texels in a row of the textures that are really lists.
const LIST_WIDTH: usize = 1024;
const PANEL_WORDS: usize = 14;

pub fn files(room: &str, bake: &Bake) -> Result<Vec<File>> {
    let (shape, grid) = (&bake.shape, &bake.grid);
    // With the bytes of a texel.
    let lists = [
        ("cells", Format::R32_UINT, 4, &grid.cells),
        ("runs", Format::R32G32_UINT, 8, &grid.runs),
        ("bricks", Format::R32G32B32A32_UINT, 16, &grid.bricks),
        ("depths", Format::R8_UINT, 1, &grid.depths),
        ("panels", Format::R32_UINT, 4, &grid.panels),
    ]
    .map(|(name, format, bytes, words)| {
        let (mut words, row) = (words.clone(), LIST_WIDTH * bytes / 4);
        let rows = words.len().div_ceil(row).max(1);
        words.resize(rows * row, 0);
        (name, format, ImageShape::Flat([LIST_WIDTH as u32, rows as u32].into()), words)
    });
    let textures = (lists.iter())
        .map(|&(name, format, shape, ref words)| BakeTexture { name, shape, format, words })
        .chain(BakeTexture::of_atlases(bake))
        .chain(BakeTexture::of_flat(&bake.flat))
        .chain(BakeTexture::of_irradiance(shape, &bake.irradiance));
    let mut files = textures
        .map(|texture| {
            Ok(File { name: format!("{}.ktx2", texture.name), bytes: ktx::encode(&texture)? })
        })
        .collect::<Result<Vec<_>>>()?;
    let description = json!({
        "version": VERSION,
        "room": room,
        "units": { "length": "m", "radiance": "cd/m²", "irradiance": "lx" },
        "space": "x from -size[0] / 2 to size[0] / 2, y from 0 up to size[1], z from 0 at the front to -size[2]",
        "projection": "each tile is a parallel view into one face of a box",
        "shape": shape,
        "albedo_bias": ALBEDO_BIAS,
        "atlas_layers": ["light", "albedo"],
        "normal_channels": ["x", "y", "z", "screen_share"],
        "gloss_channels": ["root_of_reflectance", "roughness", "quarter_of_openness", "bounced_share"],
        "panel_count": grid.panels.len() / PANEL_WORDS,
        "faces": ["+x", "-x", "+y", "-y", "+z", "-z"],
        "terms": CHANNELS[..shape.light_terms as usize],
        "flat_channels": CHANNELS,
        "textures": files.iter().map(|file| &file.name).collect::<Vec<_>>(),
    });
    files.push(File::json("layers.json", &description)?);
    Ok(files)
}
