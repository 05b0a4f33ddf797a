//! Block compression of material textures, which leaves a quarter of their size.

use std::path::Path;

use block_compression::encode::compress_rgba8;
use block_compression::{BC7Settings, CompressionVariant};
use image::RgbaImage;
use rayon::prelude::*;

use super::{Gpu, disk_cache};

/// A texture of up to so many texels saves too little to be worth any loss.
const MOST_PLAIN_TEXELS: u64 = 512 * 512;

impl Gpu {
    /// Whether a material's picture is block-compressed on this device.
    pub fn compresses(&self, picture: &RgbaImage) -> bool {
        let texels = u64::from(picture.width()) * u64::from(picture.height());
        self.samples_blocks() && texels > MOST_PLAIN_TEXELS
    }
}

/// The blocks of all of a texture's mip levels. They are slow to make, so `cache` keeps them.
pub fn blocks(levels: &[&RgbaImage], cache: Option<&Path>) -> Vec<u8> {
    let mut key = blake3::Hasher::new();
    for level in levels {
        key.update(&level.width().to_le_bytes()).update(level);
    }
    let entry = cache.map(|folder| folder.join(format!("{:.32}.bc7", key.finalize().to_hex())));
    // An entry is a hash of its blocks, and then those.
    let stored = entry.as_ref().and_then(|entry| disk_cache::read(entry).ok()).unwrap_or_default();
    if let Some((hash, blocks)) = stored.split_first_chunk::<{ blake3::OUT_LEN }>()
        && blake3::hash(blocks) == *hash
    {
        return blocks.to_vec();
    }
    let blocks = Vec::from_iter(levels.iter().flat_map(|level| compress(level)));
    if let Some(entry) = entry {
        // A failed write only makes the next start slower.
        let _ =
            disk_cache::write(&entry, &[blake3::hash(&blocks).as_bytes(), &blocks[..]].concat());
    }
    blocks
}

/// Blocks that reach past the picture repeat its edge.
fn compress(picture: &RgbaImage) -> Vec<u8> {
    let (width, height) = picture.dimensions();
    let settings = match picture.pixels().all(|texel| texel[3] == u8::MAX) {
        true => BC7Settings::opaque_ultra_fast(),
        false => BC7Settings::alpha_ultrafast(),
    };
    let padded = width.next_multiple_of(4);
    let strip = |row: u32| {
        let strip = RgbaImage::from_fn(padded, 4, |x, y| {
            picture[(x.min(width - 1), (4 * row + y).min(height - 1))]
        });
        let mut blocks = vec![0; 4 * padded as usize];
        compress_rgba8(
            CompressionVariant::BC7(settings),
            &strip,
            &mut blocks,
            padded,
            4,
            4 * padded,
        );
        blocks
    };
    (0..height.div_ceil(4)).into_par_iter().flat_map_iter(strip).collect()
}
