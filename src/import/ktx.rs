//! KTX2 images in the Basis Universal formats, ETC1S and UASTC, which `KHR_texture_basisu` allows.

use anyhow::{Context, Result, anyhow, ensure};
use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::RgbaImage;

const DAMAGED: &str = "the KTX2 image is damaged";

pub fn is_ktx2(encoded: &[u8]) -> bool {
    encoded.starts_with(b"\xABKTX 20\xBB")
}

/// The width and height of the finest level.
pub fn dimensions(encoded: &[u8]) -> Result<(u32, u32)> {
    let (header, levels) = encoded.split_first_chunk().context(DAMAGED)?;
    let header = ktx2::Header::from_bytes(header).map_err(|error| anyhow!("{DAMAGED}: {error}"))?;
    ensure!(
        header.format.is_none(),
        "it is a KTX2 image in a GPU's own format; encode it as ETC1S or UASTC"
    );
    ensure!(
        header.face_count == 1 && header.pixel_depth.max(header.layer_count) <= 1,
        "it is a KTX2 cube map, array or volume, and a texture must be one picture"
    );
    // The transcoder allocates what the level claims. UASTC has 16 bytes for each block of 4x4.
    let [across, down] =
        [header.pixel_width, header.pixel_height].map(|side| u64::from(side.div_ceil(4)));
    let finest = ktx2::LevelIndex::from_bytes(levels.first_chunk().context(DAMAGED)?);
    ensure!(finest.uncompressed_byte_length / 16 <= across * down, DAMAGED);
    Ok((header.pixel_width, header.pixel_height))
}

/// The finest level. The caller has checked its [`dimensions`] against the limits.
pub fn decode(encoded: &[u8]) -> Result<RgbaImage> {
    let (width, height) = dimensions(encoded)?;
    let texels = Transcoder::new(encoded)
        .and_then(|image| image.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE))
        .map_err(|error| anyhow!("{DAMAGED}, or is neither ETC1S nor UASTC: {error:?}"))?;
    RgbaImage::from_raw(width, height, texels).context(DAMAGED)
}
