//! Material textures on the GPU, each uploaded once with its mips. Large ones are block-compressed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use glam::{UVec2, Vec4};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::layout::{GpuTexture, NONE};
use super::{Addressing, Format, Gpu, Image, ImageShape, Slot, bc7};
use crate::mesh::{Texture, Wrap, linear_from_srgb};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Encoding {
    Srgb,
    Linear,
}

struct Uploaded {
    slots: HashMap<([Wrap; 2], bool), Slot>,
    image: Image,
    mean: Vec4,
}

/// A picture's width and the hash of its texels.
type Content = (u32, blake3::Hash);

pub struct Textures {
    gpu: Arc<Gpu>,
    /// By content, since models that name one file each have a copy of it.
    uploaded: HashMap<(Content, Encoding), Uploaded>,
    /// Hashes by the picture's address. Holding the `Arc` keeps that address from being reused.
    contents: HashMap<usize, (Content, Arc<RgbaImage>)>,
}

impl Textures {
    pub fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone(), uploaded: HashMap::new(), contents: HashMap::new() }
    }

    /// How a shader reads it, and its mean linear colour.
    pub fn bind(
        &mut self,
        texture: Option<&Texture>,
        encoding: Encoding,
    ) -> Result<(GpuTexture, Vec4)> {
        let Some(texture) = texture else {
            return Ok((GpuTexture { index: NONE, ..GpuTexture::default() }, Vec4::ONE));
        };
        let image = &texture.image;
        let hashed = || ((image.width(), blake3::hash(image)), image.clone());
        let content = self.contents.entry(Arc::as_ptr(image).addr()).or_insert_with(hashed).0;
        let uploaded = match self.uploaded.entry((content, encoding)) {
            Entry::Occupied(found) => found.into_mut(),
            Entry::Vacant(free) => free.insert(upload(&self.gpu, image, encoding)?),
        };
        let slot = match uploaded.slots.entry((texture.wrap, texture.nearest)) {
            Entry::Occupied(found) => found.into_mut(),
            Entry::Vacant(free) => {
                free.insert(uploaded.image.sampled(texture.wrap.map(addressing), texture.nearest)?)
            }
        };
        let transform = texture.texture_from_uv;
        let texels = uploaded.image.size().as_vec2().element_product();
        let bound = GpuTexture {
            index: slot.index(),
            on_second_uv: texture.on_second_uv.into(),
            texels_per_uv: (texels * transform.matrix2.determinant().abs()).sqrt(),
            axis_u: transform.matrix2.x_axis,
            axis_v: transform.matrix2.y_axis,
            offset: transform.translation,
        };
        Ok((bound, uploaded.mean))
    }
}

fn addressing(wrap: Wrap) -> Addressing {
    match wrap {
        Wrap::Repeat => Addressing::Repeat,
        Wrap::Mirror => Addressing::Mirror,
        Wrap::Clamp => Addressing::Clamp,
    }
}

fn upload(gpu: &Arc<Gpu>, source: &RgbaImage, encoding: Encoding) -> Result<Uploaded> {
    let size = UVec2::from(source.dimensions());
    let mut mips: Vec<RgbaImage> = Vec::new();
    for _ in 0..size.max_element().ilog2() {
        mips.push(halve(mips.last().unwrap_or(source), encoding));
    }
    let levels = Vec::from_iter(std::iter::once(source).chain(&mips));
    let (texels, [srgb, linear]) = if gpu.compresses(source) {
        let blocks = bc7::blocks(&levels, gpu.cache_folder.as_deref());
        (blocks, [Format::BC7_SRGB_BLOCK, Format::BC7_UNORM_BLOCK])
    } else {
        let bytes = Vec::from_iter(levels.iter().map(|level| &level.as_raw()[..])).concat();
        (bytes, [Format::R8G8B8A8_SRGB, Format::R8G8B8A8_UNORM])
    };
    let format = if encoding == Encoding::Srgb { srgb } else { linear };
    Ok(Uploaded {
        slots: HashMap::new(),
        image: Image::texture(gpu, ImageShape::Flat(size), levels.len() as u32, format, &texels)?,
        mean: encoding.decode(mips.last().unwrap_or(source)[(0, 0)]),
    })
}

/// Averages in linear light, so that a pattern keeps its brightness at a distance.
fn halve(image: &RgbaImage, encoding: Encoding) -> RgbaImage {
    let (width, height) = image.dimensions();
    let mut half = RgbaImage::new((width / 2).max(1), (height / 2).max(1));
    let (across, texels) = (half.width(), half.as_chunks_mut::<4>().0);
    texels.par_iter_mut().enumerate().with_min_len(2048).for_each(|(index, texel)| {
        let (x, y) = (index as u32 % across, index as u32 / across);
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            image[((2 * x + right).min(width - 1), (2 * y + down).min(height - 1))]
        });
        *texel = encoding
            .encode(corners.map(|texel| encoding.decode(texel)).iter().sum::<Vec4>() / 4.0)
            .0;
    });
    half
}

/// The linear value of each sRGB byte.
static LINEAR_FROM_SRGB: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear_from_srgb(byte as u8)));

impl Encoding {
    fn decode(self, Rgba(bytes): Rgba<u8>) -> Vec4 {
        let plain = Vec4::from(bytes.map(f32::from)) / 255.0;
        match self {
            Self::Linear => plain,
            Self::Srgb => {
                Vec4::from(bytes.map(|byte| LINEAR_FROM_SRGB[usize::from(byte)])).with_w(plain.w)
            }
        }
    }

    fn encode(self, colour: Vec4) -> Rgba<u8> {
        let srgb = |linear: f32| match linear {
            ..=0.003_130_8 => 12.92 * linear,
            _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
        };
        let stored = match self {
            Self::Linear => colour,
            Self::Srgb => colour.truncate().map(srgb).extend(colour.w),
        };
        Rgba((stored * 255.0).round().as_u8vec4().to_array())
    }
}
