//! Texture images: decoding within the limits, and reading them on the CPU.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec4};
use image::{ImageFormat, ImageReader, RgbaImage};

use crate::import::limits;
use crate::mesh::{Texture, Wrap, linear_from_srgb};

/// The format comes from the bytes, since files' names and MIME types are often wrong.
fn reader(encoded: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    let format = image::guess_format(encoded)
        .ok()
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
        .context("it is not a PNG, JPEG or WebP image")?;
    let mut reader = ImageReader::with_format(Cursor::new(encoded), format);
    let mut room = image::Limits::default();
    // Enough for the largest picture at 16 bits a channel.
    room.max_alloc = Some(9 * u64::from(limits::TEXTURE_SIDE).pow(2));
    reader.limits(room);
    Ok(reader)
}

/// The bytes that [`decode`] would give, from the header alone.
pub fn decoded_size(encoded: &[u8]) -> Result<u64> {
    let (width, height) = reader(encoded)?.into_dimensions().context("the image is damaged")?;
    ensure!(
        width.min(height) > 0 && width.max(height) <= limits::TEXTURE_SIDE,
        "it is {width}x{height} texels, and the limit is {} a side",
        limits::TEXTURE_SIDE
    );
    Ok(4 * u64::from(width) * u64::from(height))
}

pub fn decode(encoded: &[u8]) -> Result<RgbaImage> {
    decoded_size(encoded)?;
    Ok(reader(encoded)?.decode().context("the image is damaged")?.into_rgba8())
}

/// The nearest texel of a colour texture, made linear.
pub fn colour_at(texture: &Texture, uv: Vec2) -> Vec4 {
    let point = texture.texture_from_uv.transform_point2(uv);
    let texel = |coordinate: f32, wrap: Wrap, size: u32| {
        let unit = match wrap {
            Wrap::Repeat => coordinate.rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => coordinate,
        };
        ((unit * size as f32) as u32).min(size - 1)
    };
    let (width, height) = texture.image.dimensions();
    let (x, y) = (texel(point.x, texture.wrap[0], width), texel(point.y, texture.wrap[1], height));
    let [red, green, blue, alpha] = texture.image.get_pixel(x, y).0;
    Vec4::new(
        linear_from_srgb(red),
        linear_from_srgb(green),
        linear_from_srgb(blue),
        f32::from(alpha) / 255.0,
    )
}
