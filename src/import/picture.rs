//! Texture images: decoding within the limits, and reading them on the CPU.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use glam::{Vec2, Vec4};
use image::{ImageFormat, ImageReader, RgbaImage};

use crate::import::{ktx, limits, memory};
use crate::mesh::{Texture, Vertex, Wrap, linear_from_srgb};

/// The decoded pictures of a scene, by content: copies in other files, or embedded in other
/// models, are decoded once and share their texels. Threads share it.
#[derive(Debug, Default)]
pub struct PictureCache {
    decoded: Memo<Result<Arc<RgbaImage>, String>>,
    derived: Memo<Arc<RgbaImage>>,
}

impl PictureCache {
    pub fn decode(&self, encoded: &[u8]) -> Result<Arc<RgbaImage>> {
        let make = || decode(encoded).map(Arc::new).map_err(|error| format!("{error:#}"));
        self.decoded.get(encoded, make).map_err(|message| anyhow!(message))
    }

    /// A picture made from others. `recipe` says how, and may name this cache's pictures by
    /// address, since they live as long as it does.
    pub fn derive(&self, recipe: &str, make: impl FnOnce() -> RgbaImage) -> Arc<RgbaImage> {
        self.derived.get(recipe.as_bytes(), || Arc::new(make()))
    }
}

#[derive(Debug)]
struct Memo<T>(Mutex<HashMap<blake3::Hash, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    /// Other threads that want the same value wait. So `make` must not use rayon, which could
    /// hand this very thread a task that waits for it.
    fn get(&self, key: &[u8], make: impl FnOnce() -> T) -> T {
        let key = blake3::hash(key);
        let cell =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        cell.get_or_init(make).clone()
    }
}

/// The format comes from the bytes, since files' names and MIME types are often wrong.
fn reader(encoded: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    let format = image::guess_format(encoded)
        .ok()
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
        .context("it is not a PNG, JPEG, WebP or KTX2 image")?;
    let mut reader = ImageReader::with_format(Cursor::new(encoded), format);
    let mut room = image::Limits::default();
    // Enough for the largest picture at 16 bits a channel.
    room.max_alloc = Some(9 * u64::from(limits::TEXTURE_SIDE).pow(2));
    reader.limits(room);
    Ok(reader)
}

/// The bytes that [`decode`] would give, from the header alone.
pub fn decoded_size(encoded: &[u8]) -> Result<u64> {
    let (width, height) = if ktx::is_ktx2(encoded) {
        ktx::dimensions(encoded)?
    } else {
        reader(encoded)?.into_dimensions().context("the image is damaged")?
    };
    ensure!(
        width.min(height) > 0 && width.max(height) <= limits::TEXTURE_SIDE,
        "it is {width}x{height} texels, and the limit is {} a side",
        limits::TEXTURE_SIDE
    );
    Ok(4 * u64::from(width) * u64::from(height))
}

fn decode(encoded: &[u8]) -> Result<RgbaImage> {
    let size = decoded_size(encoded)?;
    // The decoder's own output, of up to 16 bits a channel, is held while it is converted.
    ensure!(
        memory::is_available(3 * size),
        "there is not enough memory to decode its {} MiB",
        size >> 20
    );
    if ktx::is_ktx2(encoded) {
        return ktx::decode(encoded);
    }
    Ok(reader(encoded)?.decode().context("the image is damaged")?.into_rgba8())
}

/// A vertex's coordinates in the UV set that lays `texture` out.
pub fn uv_of(texture: &Texture, vertex: &Vertex) -> Vec2 {
    if texture.on_second_uv { vertex.second_uv } else { vertex.uv }
}

/// The nearest texel, as stored. `uv` is in the texture's own UV set: see [`uv_of`].
pub fn texel_at(texture: &Texture, uv: Vec2) -> [u8; 4] {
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
    texture.image.get_pixel(x, y).0
}

/// As [`texel_at`], for a colour texture, made linear.
pub fn colour_at(texture: &Texture, uv: Vec2) -> Vec4 {
    let [red, green, blue, alpha] = texel_at(texture, uv);
    Vec4::new(
        linear_from_srgb(red),
        linear_from_srgb(green),
        linear_from_srgb(blue),
        f32::from(alpha) / 255.0,
    )
}

/// The weights of the second and third corner at point `index` of a sequence that fills a triangle
/// evenly.
pub fn spread_over_triangle(index: usize) -> Vec2 {
    // Steps of 1/p and 1/p², where p³ = p + 1, fill a square evenly; its far half is folded back.
    let square = (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32 + 1.0 / 3.0).fract();
    if square.element_sum() > 1.0 { 1.0 - square } else { square }
}
