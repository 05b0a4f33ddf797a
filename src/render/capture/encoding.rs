//! Pictures as the bytes of a file.

use std::io::Cursor;

use anyhow::Result;
use exr::prelude::{Encoding, Image, LineOrder, SpecificChannels, Vec2, WritableImage};
use image::{DynamicImage, ImageFormat};

/// The same picture always gives the same bytes.
pub(crate) fn encoded(picture: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let Some(flat) = picture.as_flat_samples_f32().filter(|_| format == ImageFormat::OpenExr)
    else {
        picture.write_to(&mut bytes, format)?;
        return Ok(bytes.into_inner());
    };
    // The `image` crate would write the tiles in the order in which its threads finish them.
    let encoding = Encoding { line_order: LineOrder::Increasing, ..Encoding::FAST_LOSSLESS };
    let size = (picture.width() as usize, picture.height() as usize);
    let value = |channel: usize, Vec2(x, y): Vec2<usize>| {
        flat.samples[(y * size.0 + x) * flat.layout.width_stride + channel]
    };
    if picture.has_alpha() {
        let channels =
            SpecificChannels::rgba(|at| (value(0, at), value(1, at), value(2, at), value(3, at)));
        Image::from_encoded_channels(size, encoding, channels).write().to_buffered(&mut bytes)?;
    } else {
        let channels = SpecificChannels::rgb(|at| (value(0, at), value(1, at), value(2, at)));
        Image::from_encoded_channels(size, encoding, channels).write().to_buffered(&mut bytes)?;
    }
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use image::{Rgb, Rgb32FImage};

    use super::*;

    #[test]
    fn an_exr_of_many_tiles_keeps_its_values_and_has_the_same_bytes_each_time() {
        let pixels = Rgb32FImage::from_fn(700, 500, |x, y| Rgb([x as f32, -(y as f32), 1e5]));
        let picture = DynamicImage::from(pixels);
        for picture in [picture.to_rgba32f().into(), picture] {
            let bytes = || encoded(&picture, ImageFormat::OpenExr).unwrap();
            let first = bytes();
            assert!((0..8).all(|_| bytes() == first));
            assert!(image::load_from_memory(&first).unwrap() == picture);
        }
    }
}
