//! A scene as a folder that another engine draws: a glTF, the forward shader with its data, and a page.

mod buildings;
mod description;
mod glb;
mod materials;
mod panes;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use exr::prelude::{Encoding, SpecificChannels, Vec2, WritableImage};
use image::RgbaImage;

use super::File;
use crate::files::write_whole;
use crate::interiors::ForwardData;
use crate::render::{Renderer, Settings};
use crate::scene::Scene;

pub const PAGE: &str = "index.html";
const MODEL: &str = "scene.glb";
const DESCRIPTION: &str = "lamplight.json";
const TABLES: &str = "tables.png";
const LIGHT: &str = "light.exr";

/// Each window takes 2.3 kB for its light through the day. A city of 6 x 6 blocks is within this.
const MOST_WINDOWS: usize = 25_000;
const MOST_BLOCKS: u32 = 36;

macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/forward.", $name))
    };
}

/// The files that are the same for every scene.
const TEXTS: [(&str, &str); 10] = [
    (PAGE, include_str!("web/index.html")),
    ("lamplight.js", include_str!("web/lamplight.js")),
    ("package.json", include_str!("web/package.json")),
    ("page/main.js", include_str!("web/page/main.js")),
    ("page/outdoors.js", include_str!("web/page/outdoors.js")),
    ("page/develop.js", include_str!("web/page/develop.js")),
    ("page/develop.glsl", built!("develop.glsl")),
    ("window.glsl", built!("window.glsl")),
    ("window.wgsl", built!("window.wgsl")),
    ("window.hlsl", built!("window.hlsl")),
];

/// All that [`write`] writes.
pub fn file_names() -> Vec<String> {
    let texts = TEXTS.map(|(name, _)| name);
    [MODEL, DESCRIPTION, TABLES, LIGHT].into_iter().chain(texts).map(String::from).collect()
}

pub fn check_size(scene: &Scene) -> Result<()> {
    let blocks = scene.world.cells.as_ref().map_or(0, |cells| cells.counts.element_product());
    ensure!(
        blocks <= MOST_BLOCKS,
        "the city has {blocks} blocks, and an export may have {MOST_BLOCKS}; set `blocks` in [city]"
    );
    let windows = scene.window_count();
    ensure!(
        windows <= MOST_WINDOWS,
        "the scene has {windows} windows, and an export may have {MOST_WINDOWS}"
    );
    ensure!(
        windows > 0,
        "the scene has no window with a room behind it, so there is nothing to export"
    );
    Ok(())
}

/// `renderer` is the scene's.
pub fn write(
    scene: &Scene,
    renderer: &mut Renderer,
    settings: &Settings,
    folder: &Path,
) -> Result<()> {
    let save = |file: File| write_whole(&folder.join(file.name), &file.bytes);
    let (data, origin) = renderer.forward_data(settings)?;
    save(File { name: LIGHT.to_owned(), bytes: light_as_exr(&data)? })?;
    let tables = RgbaImage::from_raw(data.tables_size.x, data.tables_size.y, data.tables);
    save(File::picture(TABLES, tables.context("the tables do not fill their picture")?)?)?;
    save(File { name: MODEL.to_owned(), bytes: buildings::glb(&scene.world, origin)? })?;
    save(File::json(DESCRIPTION, &description::of(scene, origin))?)?;
    TEXTS.iter().try_for_each(|(name, text)| write_whole(&folder.join(name), text.as_bytes()))
}

fn light_as_exr(data: &ForwardData) -> Result<Vec<u8>> {
    let [width, height] = data.light_size.to_array().map(|side| side as usize);
    let texels = data.light.as_chunks::<4>().0;
    let channels = SpecificChannels::rgba(|Vec2(x, y)| {
        let [red, green, blue, alpha] = texels[y * width + x];
        (red, green, blue, alpha)
    });
    // Scan lines with ZIP are what every reader has.
    let image = exr::image::Image::from_encoded_channels(
        (width, height),
        Encoding::SMALL_LOSSLESS,
        channels,
    );
    let mut bytes = Cursor::new(Vec::new());
    image.write().to_buffered(&mut bytes)?;
    Ok(bytes.into_inner())
}
