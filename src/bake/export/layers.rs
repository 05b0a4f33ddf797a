//! The `layers` layout: the far tier's own textures, and a description of them.

use anyhow::Result;
use bytemuck::cast_slice;
use ktx2::Format;
use serde_json::json;

use super::{File, ktx};
use crate::interior::layers::Bake;
use crate::render::layout::{CHANNELS, SHELL_FACES};

const VERSION: u32 = 1;

pub fn files(room: &str, bake: &Bake) -> Result<Vec<File>> {
    let shape = &bake.shape;
    let texture = |name: &str, format, side: u32, layers: u32, levels: u32, mut words: &[u32]| {
        let levels = (0..levels).filter_map(|level| {
            words.split_off(..(layers * (side >> level).pow(2)) as usize).map(cast_slice)
        });
        let bytes = ktx::array(format, side, layers, &levels.collect::<Vec<_>>())?;
        anyhow::Ok(File { name: format!("{name}.ktx2"), bytes })
    };
    let sheets = |name, side, sheets: u32, words| {
        texture(
            name,
            Format::E5B9G9R9_UFLOAT_PACK32,
            side,
            sheets * CHANNELS,
            shape.levels(),
            words,
        )
    };
    let description = json!({
        "version": VERSION,
        "room": room,
        "units": "metres",
        "shape": shape,
        "channels": ["sky", "ground", "lamps", "screens", "albedo", "normal"],
    });
    Ok(vec![
        texture("depth", Format::R8G8B8A8_UNORM, shape.side, shape.pairs / 2, 1, &bake.depth)?,
        texture("mask", Format::R32_UINT, shape.side / 8, 1, 1, &bake.mask)?,
        sheets("furniture", shape.side, shape.furniture_sheets(), &bake.furniture)?,
        sheets("shell", shape.shell_side(), SHELL_FACES, &bake.shell)?,
        File::json("layers.json", &description)?,
    ])
}
