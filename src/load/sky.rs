//! A scene file's site and its picture of the sky.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader, Rgb32FImage};

use crate::import::source::Source;
use crate::import::{limits, memory};
use crate::interiors::Panorama;
use crate::scene::file::{SceneFile, SiteEntry};
use crate::scene::sky::Sky;

pub fn of(file: &SceneFile) -> Result<Sky> {
    let place = |table: &str| format!("{}: [{table}]", file.source);
    let site =
        file.site.as_ref().map(SiteEntry::site).transpose().with_context(|| place("site"))?;
    let entry = &file.sky;
    ensure!(
        entry.hdri.is_some() || entry.yaw.or(entry.luminance).is_none(),
        "{}: `yaw` and `luminance` apply to an `hdri`, and none is given",
        place("sky")
    );
    let load = |name: &String| {
        let source = file.source.sibling(name);
        let yaw = entry.yaw.unwrap_or(0.0).to_radians();
        let picture = read(&source)?;
        Panorama::new(picture, yaw).map(Arc::new).with_context(|| source.to_string())
    };
    let panorama = entry.hdri.as_ref().map(load).transpose().with_context(|| place("sky"))?;
    Ok(Sky { site, panorama, luminance: entry.luminance })
}

fn read(source: &Source) -> Result<Rgb32FImage> {
    let bytes = source.read()?;
    let decode = || {
        let format = (image::guess_format(&bytes).ok())
            .filter(|format| matches!(format, ImageFormat::OpenExr | ImageFormat::Hdr))
            .context("it is not an .exr or .hdr picture")?;
        let reader = || {
            let mut reader = ImageReader::with_format(Cursor::new(&bytes), format);
            reader.no_limits();
            reader
        };
        let (width, height) = reader().into_dimensions().context("the picture is damaged")?;
        ensure!(
            width.max(height) <= limits::TEXTURE_SIDE,
            "it is {width}x{height} texels, and the limit is {} a side",
            limits::TEXTURE_SIDE
        );
        // Two copies of up to four floats a texel are held at once.
        let needed = 32 * u64::from(width) * u64::from(height);
        ensure!(
            memory::is_available(needed),
            "there is not enough memory for its {} MiB",
            needed >> 20
        );
        Ok(reader().decode().context("the picture is damaged")?.into_rgb32f())
    };
    decode().with_context(|| source.to_string())
}
