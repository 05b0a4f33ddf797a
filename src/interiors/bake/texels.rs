//! The forms in which a bake keeps light: RGB9E5 words, half precision and BC6H blocks.

use block_compression::decode::decode_block_bc6h_float;
use block_compression::encode::compress_rgba16;
use block_compression::{BC6HSettings, CompressionVariant};
use bytemuck::{cast_slice, cast_slice_mut};
use glam::{UVec3, Vec3, Vec4};
use half::f16;
use rayon::prelude::*;

const BC6H: CompressionVariant = CompressionVariant::BC6H(BC6HSettings::fast());
/// The largest value of RGB9E5, which half precision also holds.
const BRIGHTEST: f32 = 65_408.0;

/// As `pack_colour` in `glsl/common/packing.glsl`.
pub fn pack_colour(colour: Vec3) -> u32 {
    let colour = colour.clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST));
    let largest = colour.max_element() * (1.0 + 1.0 / 1023.0);
    let exponent = (largest.to_bits() >> 23).saturating_sub(111).min(31);
    let scaled = colour * f32::from_bits((151 - exponent) << 23) + 0.5;
    let UVec3 { x, y, z } = scaled.as_uvec3().min(UVec3::splat(511));
    x | y << 9 | z << 18 | exponent << 27
}

/// From an RGB9E5 word.
pub fn unpack_colour(bits: u32) -> Vec3 {
    (UVec3::new(bits, bits >> 9, bits >> 18) & 511).as_vec3()
        * f32::from_bits(((bits >> 27) + 103) << 23)
}

/// Four numbers from 0 to 1, in a byte each.
pub fn pack_shares(shares: Vec4) -> u32 {
    u32::from_le_bytes((shares * 255.0).round().as_u8vec4().to_array())
}

pub fn unpack_shares(word: u32) -> Vec4 {
    Vec4::from(word.to_le_bytes().map(f32::from)) / 255.0
}

/// As RGBA in half precision, which holds what BC6H decodes to exactly.
pub fn halves(colours: &[Vec3]) -> Vec<f16> {
    (colours.iter())
        .flat_map(|colour| colour.min(Vec3::splat(BRIGHTEST)).extend(1.0).to_array())
        .map(f16::from_f32)
        .collect()
}

/// In half precision, two to a word.
pub fn pack_halves(values: &[f32]) -> Vec<u32> {
    let bits = |value: f32| u32::from(f16::from_f32(value.min(BRIGHTEST)).to_bits());
    values.chunks_exact(2).map(|pair| bits(pair[0]) | bits(pair[1]) << 16).collect()
}

/// BC6H, as four words a block. Both sides of the picture are multiples of four.
pub fn compress(colours: &[Vec3], width: u32) -> Vec<u32> {
    let strip = |colours: &[Vec3]| {
        let mut words = vec![0_u32; width as usize];
        compress_rgba16(BC6H, &halves(colours), cast_slice_mut(&mut words), width, 4, 4 * width);
        words
    };
    colours.par_chunks(4 * width as usize).flat_map_iter(strip).collect()
}

/// The colours, row by row, of a BC6H picture that is `width` texels wide.
pub fn decompress(blocks: &[u32], width: u32) -> Vec<Vec3> {
    let strip = |words: &[u32]| {
        let mut strip = vec![Vec3::ZERO; 4 * words.len()];
        // Block by block, since the crate's decoder of whole BC6H pictures overruns its output.
        for (index, block) in words.chunks(4).enumerate() {
            let mut colours = [Vec3::ZERO; 16];
            decode_block_bc6h_float(cast_slice(block), cast_slice_mut(&mut colours), 12, false);
            for (at, colour) in colours.into_iter().enumerate() {
                strip[at / 4 * words.len() + 4 * index + at % 4] = colour;
            }
        }
        strip
    };
    blocks.par_chunks(width as usize).flat_map_iter(strip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_keeps_nine_bits_of_the_brightest_channel() {
        for colour in [Vec3::ZERO, Vec3::new(0.9995, 0.5, 0.01), Vec3::new(3.0, 60_000.0, 700.0)] {
            let found = unpack_colour(pack_colour(colour));
            assert!(found.abs_diff_eq(colour, colour.max_element() / 511.0), "{found}, {colour}");
        }
    }

    #[test]
    fn blocks_keep_each_texel_in_its_place() {
        let colours: Vec<Vec3> = (0..12 * 8)
            .map(|index| Vec3::new(1.0, 0.6, 0.3) * 1.03_f32.powi(index % 12 + index / 12 * 3))
            .collect();
        let blocks = compress(&colours, 12);
        assert_eq!(size_of_val(&blocks[..]), colours.len());
        for (found, colour) in decompress(&blocks, 12).into_iter().zip(colours) {
            assert!(found.abs_diff_eq(colour, 0.025 * colour.x), "{found}, {colour}");
        }
    }
}
