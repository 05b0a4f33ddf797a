//! All the forward shader's filtered textures, side by side in one picture.

use anyhow::{Result, bail, ensure};
use glam::{UVec2, UVec3, Vec3, Vec4};
use half::f16;

use crate::gpu::{Format, ImageShape};
use crate::interiors::bake::BakeTexture;
use crate::interiors::bake::texels::{decompress, halves, unpack_colour, unpack_shares};
use crate::interiors::layout::ForwardTexture;

/// What WebGPU promises, and desktop WebGL gives.
pub const LONGEST_SIDE: u32 = 8192;
/// A texture's slices stand side by side up to this many texels.
const WIDEST_PART: u32 = 2048;

/// A texture that is yet to be given its place.
pub struct Part {
    /// Z counts its layers or its depth.
    size: UVec3,
    /// RGBA, slice by slice and row by row.
    texels: Vec<f16>,
}

impl Part {
    pub fn new(shape: ImageShape, texels: Vec<f16>) -> Self {
        let size = match shape {
            ImageShape::Flat(size) => size.extend(1),
            ImageShape::Array(size, layers) => size.extend(layers),
            ImageShape::Volume(size) => size,
        };
        Self { size, texels }
    }

    pub fn of_bake(&BakeTexture { shape, format, words, .. }: &BakeTexture) -> Result<Self> {
        let each = |texel: fn(u32) -> Vec4| {
            words.iter().flat_map(|&word| texel(word).to_array()).map(f16::from_f32).collect()
        };
        let texels = match format {
            Format::BC6H_UFLOAT_BLOCK => {
                halves(&decompress(words, Self::new(shape, Vec::new()).size.x))
            }
            Format::E5B9G9R9_UFLOAT_PACK32 => each(|word| unpack_colour(word).extend(1.0)),
            Format::R8G8B8A8_UNORM => each(unpack_shares),
            Format::R8G8B8A8_SNORM => {
                each(|word| Vec4::from(word.to_le_bytes().map(|it| f32::from(it as i8) / 127.0)))
            }
            Format::R16_SFLOAT => {
                let values: &[f16] = bytemuck::cast_slice(words);
                halves(&Vec::from_iter(values.iter().map(|value| Vec3::splat(value.to_f32()))))
            }
            _ => bail!("the atlas cannot hold {format:?}"),
        };
        Ok(Self::new(shape, texels))
    }

    /// The columns and rows of its slices.
    fn grid(&self) -> UVec2 {
        let columns = (WIDEST_PART / self.size.x).clamp(1, self.size.z);
        UVec2::new(columns, self.size.z.div_ceil(columns))
    }

    pub fn extent(&self) -> UVec2 {
        self.grid() * self.size.truncate()
    }
}

/// Packs the parts on shelves, the tallest first. Returns the atlas's size and texels, and each part's place.
pub fn pack(parts: &[Part]) -> Result<(UVec2, Vec<f16>, Vec<ForwardTexture>)> {
    let area: f64 = parts.iter().map(|part| f64::from(part.extent().element_product())).sum();
    let widest = parts.iter().map(|part| part.extent().x).max().unwrap_or(1);
    let width = (area.sqrt() as u32).next_power_of_two().min(LONGEST_SIDE).max(widest);
    let mut order = Vec::from_iter(0..parts.len());
    order.sort_by_key(|&part| std::cmp::Reverse(parts[part].extent().y));
    // Each shelf has the corner of its free space.
    let (mut shelves, mut height) = (Vec::<UVec2>::new(), 0);
    let mut corners = vec![UVec2::ZERO; parts.len()];
    for part in order {
        let extent = parts[part].extent();
        let shelf =
            shelves.iter().position(|free| free.x + extent.x <= width).unwrap_or_else(|| {
                shelves.push(UVec2::new(0, height));
                height += extent.y;
                shelves.len() - 1
            });
        corners[part] = shelves[shelf];
        shelves[shelf].x += extent.x;
    }
    check_size(UVec2::new(width, height))?;

    let mut texels = vec![f16::ZERO; 4 * (width * height) as usize];
    let pair = |pair: UVec2| pair.x | pair.y << 16;
    let place = |(part, corner): (&Part, UVec2)| {
        let (size, columns) = (part.size.truncate(), part.grid().x);
        for (row, source) in (0..).zip(part.texels.chunks(4 * size.x as usize)) {
            let slice = row / size.y;
            let at = corner + UVec2::new(slice % columns, slice / columns) * size;
            let start = 4 * ((at.y + row % size.y) * width + at.x) as usize;
            texels[start..][..source.len()].copy_from_slice(source);
        }
        ForwardTexture {
            corner: pair(corner),
            size: pair(size),
            slices: part.size.z | columns << 16,
        }
    };
    let places = parts.iter().zip(corners).map(place).collect();
    Ok((UVec2::new(width, height), texels, places))
}

pub fn check_size(size: UVec2) -> Result<()> {
    ensure!(
        size.max_element() <= LONGEST_SIDE,
        "the rooms' bakes do not fit in one texture of {LONGEST_SIDE} x {LONGEST_SIDE} texels; use a smaller bake size"
    );
    Ok(())
}
