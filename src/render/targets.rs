//! The images and buffers that have the size of the picture, grouped as the passes use them.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::camera::Viewpoint;
use super::layout::{self, Address, GpuAmbientHistory, GpuAovs, GpuSurface};
use super::ray_buffer::RayBuffer;
use super::sample::Sample;
use super::settings::Settings;
use crate::gpu::{Buffer, Format, Gpu, Handle, Image, resource_group};
use crate::interiors;

/// The smallest level of the bloom pyramid is about this many pixels high, whatever the picture's size.
const BLOOM_FLOOR: u32 = 8;

pub struct VisibilityBuffer {
    /// Indices into the draw list.
    pub triangles: Image,
    pub depth: Image,
}

resource_group!(VisibilityBuffer: triangles, depth);

/// `glsl/render/layout/frame.glsl` describes its contents.
pub struct GBuffer {
    pub windows: Image,
    pub distances: Image,
    /// The normals take the place of the visibility buffer's triangles, unless a later pass reads
    /// those.
    normals: Handle,
    normals_index: u32,
    own_normals: Option<Image>,
    /// The interiors' `pixel_records`, and their address. Until the room that the eye is in is
    /// traced, the interiors leave the walls' records alone, so only the last passes declare this.
    pub surfaces: Handle,
    surfaces_address: Address,
}

resource_group!(GBuffer: windows, distances, normals);

impl GBuffer {
    pub fn record(&self) -> layout::GBuffer {
        layout::GBuffer {
            window_image: self.windows.storage_index(),
            distance_image: self.distances.storage_index(),
            normal_image: self.normals_index,
            surfaces: self.surfaces_address,
        }
    }
}

/// A result that the next frame reprojects. The two swap places in each frame.
pub struct Temporal<T> {
    pub current: T,
    pub previous: T,
    /// The viewpoint of `current`, if the next frame may build on it.
    pub seen_from: Option<Viewpoint>,
}

impl<T> Temporal<T> {
    fn new(make: impl Fn() -> Result<T>) -> Result<Self> {
        Ok(Self { current: make()?, previous: make()?, seen_from: None })
    }

    /// Starts a frame, and returns the viewpoint of what is now `previous`.
    pub fn advance(&mut self, viewpoint: &Viewpoint) -> Option<Viewpoint> {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.seen_from.replace(*viewpoint)
    }
}

/// One finished sample of every pixel.
pub struct Shaded {
    /// Multiplied by the hour's exposure, with the distance that TAA reprojects from in alpha.
    pub radiance: Image,
    /// The share of each pixel that is not sky, if the sky is left out.
    pub matte: Option<Image>,
    /// It is empty except after a sample that `Sample::has_aovs`.
    pub aovs: Buffer,
}

resource_group!(Shaded: radiance, matte, aovs);

/// Where the samples of the picture, or of its matte, are averaged.
pub struct Averaged {
    /// The sum of the frame's samples so far, in single precision.
    pub sums: Buffer,
    pub image: Image,
    /// The viewpoint of `image`, if the next frame may build on it.
    pub seen_from: Option<Viewpoint>,
}

impl Averaged {
    fn new(gpu: &Arc<Gpu>, size: UVec2) -> Result<Self> {
        let image = Image::target(gpu, size, Format::R16G16B16A16_SFLOAT)?;
        Ok(Self { sums: Buffer::new::<u32>(gpu, 0)?, image, seen_from: None })
    }
}

/// From the exposed picture to the one on display.
pub struct Developing<'a> {
    pub picture: &'a Image,
    pub matte: Option<&'a Image>,
    pub bloom: &'a mut [Image],
    pub display: &'a mut Image,
}

/// Its first level has half of the picture's size.
pub fn bloom_pyramid(gpu: &Arc<Gpu>, picture: UVec2) -> Result<Vec<Image>> {
    let level = |level: u32| {
        Image::target(gpu, (picture >> level).max(UVec2::ONE), Format::B10G11R11_UFLOAT_PACK32)
    };
    (1..=(picture.y / BLOOM_FLOOR).max(2).ilog2()).map(level).collect()
}

pub struct Targets {
    pub visibility: VisibilityBuffer,
    pub g_buffer: GBuffer,
    pub rays: RayBuffer,
    pub ambient: Temporal<Buffer>,
    pub shaded: Shaded,
    /// Multiplied by the hour's exposure.
    pub picture: Averaged,
    pub matte: Option<Averaged>,
    /// For TAA to draw in, where it upscales. Otherwise the interiors lend it an image.
    pub spare: Option<Image>,
    pub bloom: Vec<Image>,
    /// 8-bit sRGB.
    pub display: Image,
}

impl Targets {
    /// Samples are shaded at the size of the `interiors`, for a picture of `full_size`.
    pub fn new(gpu: &Arc<Gpu>, interiors: &interiors::View, full_size: UVec2) -> Result<Self> {
        let (size, records) = (interiors.size(), interiors.pixel_records());
        let pixels = size.element_product() as usize;
        assert!(records.capacity::<GpuSurface>() >= pixels);
        let image = |format| Image::target(gpu, size, format);
        let colour = |size| Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
        let empty = || Buffer::new::<u32>(gpu, 0);
        let triangles = image(Format::R32_UINT)?;
        Ok(Self {
            g_buffer: GBuffer {
                windows: image(Format::R32_UINT)?,
                distances: image(Format::R32_SFLOAT)?,
                normals: Handle::of(&triangles),
                normals_index: triangles.storage_index(),
                own_normals: None,
                surfaces: Handle::of(records),
                surfaces_address: records.into(),
            },
            visibility: VisibilityBuffer { triangles, depth: image(Format::D32_SFLOAT)? },
            rays: RayBuffer::new(gpu)?,
            ambient: Temporal::new(empty)?,
            shaded: Shaded { radiance: colour(size)?, matte: None, aovs: empty()? },
            picture: Averaged::new(gpu, full_size)?,
            matte: None,
            spare: (size != full_size).then(|| colour(full_size)).transpose()?,
            bloom: bloom_pyramid(gpu, full_size)?,
            display: Image::target(gpu, full_size, Format::R8G8B8A8_UNORM)?,
        })
    }

    /// It holds the G-buffer's normals until the pass `motion` has run.
    pub fn motion(&self) -> &Image {
        self.g_buffer.own_normals.as_ref().unwrap_or(&self.visibility.triangles)
    }

    pub fn developing(&mut self) -> Developing<'_> {
        Developing {
            picture: &self.picture.image,
            matte: self.matte.as_ref().map(|matte| &matte.image),
            bloom: &mut self.bloom,
            display: &mut self.display,
        }
    }

    /// Some buffers are small or empty until a sample needs more of them. If it `spares_visibility`,
    /// the G-buffer keeps out of the visibility buffer.
    pub fn reserve(
        &mut self,
        gpu: &Arc<Gpu>,
        sample: Sample,
        settings: &Settings,
        spares_visibility: bool,
    ) -> Result<()> {
        let has_matte = settings.transparent;
        let size = self.shaded.radiance.size();
        if has_matte != self.matte.is_some() {
            self.matte = has_matte.then(|| Averaged::new(gpu, self.display.size())).transpose()?;
            let image = || Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
            self.shaded.matte = has_matte.then(image).transpose()?;
        }
        if spares_visibility != self.g_buffer.own_normals.is_some() {
            let own = || Image::target(gpu, size, Format::R32_UINT);
            let g_buffer = &mut self.g_buffer;
            g_buffer.own_normals = spares_visibility.then(own).transpose()?;
            let normals = g_buffer.own_normals.as_ref().unwrap_or(&self.visibility.triangles);
            (g_buffer.normals, g_buffer.normals_index) =
                (Handle::of(normals), normals.storage_index());
        }
        let [pixels, texels] =
            [size, sample.ray_buffer_size(size)].map(|size| size.element_product() as usize);
        let aovs = if sample.has_aovs { pixels } else { 0 };
        if self.shaded.aovs.capacity::<GpuAovs>() != aovs {
            self.shaded.aovs = Buffer::new::<GpuAovs>(gpu, aovs)?;
        }
        if sample.stands_alone() {
            self.ambient.current.reserve::<GpuAmbientHistory>(texels)?;
            self.ambient.previous.reserve::<GpuAmbientHistory>(texels)?;
        } else if sample.is_shown {
            for layer in self.matte.iter_mut().chain([&mut self.picture]) {
                layer.sums.reserve::<Vec3>(pixels)?;
            }
        }
        Ok(())
    }
}
