//! The images and buffers that have the size of the picture, grouped as the passes use them.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::camera::Viewpoint;
use super::layout::{
    self, Address, GpuAmbientHistory, GpuAovs, GpuRayTexel, GpuSurface, RAY_LISTS, RAYS_GLASS_SUN,
    RayTables,
};
use super::sample::Sample;
use crate::gpu::{Buffer, Format, Gpu, Handle, Image, LaunchSize, resource_group};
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
    normals: Image,
    /// The interiors' `pixel_records`, and their address.
    surfaces: Handle,
    surfaces_address: Address,
}

resource_group!(GBuffer: windows, distances, normals, surfaces);

impl GBuffer {
    pub fn record(&self) -> layout::GBuffer {
        layout::GBuffer {
            window_image: self.windows.storage_index(),
            distance_image: self.distances.storage_index(),
            normal_image: self.normals.storage_index(),
            surfaces: self.surfaces_address,
        }
    }
}

/// The pixels that send each kind of outdoor ray.
pub struct RayLists {
    pub counts: Buffer,
    pixels: Vec<Buffer>,
}

resource_group!(RayLists: counts, pixels);

/// What each texel's rays have found, and the geometry that they left from.
pub struct RayTexels {
    light: Buffer,
    geometry: Buffer,
}

resource_group!(RayTexels: light, geometry);

/// The outdoor rays and what they find, at full or half resolution.
pub struct RayBuffer {
    /// Its size in texels, for the current sample.
    pub size: UVec2,
    pub texels: RayTexels,
    pub lists: RayLists,
    pub launch: Buffer,
}

impl RayBuffer {
    pub fn record(&self) -> RayTables {
        RayTables {
            texels: (&self.texels.light).into(),
            geometry: (&self.texels.geometry).into(),
            lists: std::array::from_fn(|list| (&self.lists.pixels[list]).into()),
            list_counts: (&self.lists.counts).into(),
            launch: (&self.launch).into(),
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
        Image::target(gpu, (picture >> level).max(UVec2::ONE), Format::R16G16B16A16_SFLOAT)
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
    pub bloom: Vec<Image>,
    /// 8-bit sRGB.
    pub display: Image,
}

impl Targets {
    pub fn new(gpu: &Arc<Gpu>, interiors: &interiors::View) -> Result<Self> {
        let (size, records) = (interiors.size(), interiors.pixel_records());
        let pixels = size.element_product() as usize;
        assert!(records.capacity::<GpuSurface>() >= pixels);
        let image = |format| Image::target(gpu, size, format);
        let colour = |size| Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
        let empty = || Buffer::new::<u32>(gpu, 0);
        Ok(Self {
            visibility: VisibilityBuffer {
                triangles: image(Format::R32_UINT)?,
                depth: image(Format::D32_SFLOAT)?,
            },
            g_buffer: GBuffer {
                windows: image(Format::R32_UINT)?,
                distances: image(Format::R32_SFLOAT)?,
                normals: image(Format::R32_UINT)?,
                surfaces: Handle::of(records),
                surfaces_address: records.into(),
            },
            rays: RayBuffer {
                size: UVec2::ZERO,
                texels: RayTexels { light: empty()?, geometry: empty()? },
                lists: RayLists {
                    counts: Buffer::new::<u32>(gpu, RAY_LISTS as usize)?,
                    pixels: (0..RAYS_GLASS_SUN).map(|_| empty()).collect::<Result<_>>()?,
                },
                launch: Buffer::new::<LaunchSize>(gpu, 2)?,
            },
            ambient: Temporal::new(empty)?,
            shaded: Shaded {
                radiance: colour(size)?,
                matte: None,
                aovs: Buffer::new::<GpuAovs>(gpu, pixels)?,
            },
            picture: Averaged::new(gpu, size)?,
            matte: None,
            bloom: bloom_pyramid(gpu, size)?,
            display: image(Format::R8G8B8A8_UNORM)?,
        })
    }

    pub fn developing(&mut self) -> Developing<'_> {
        Developing {
            picture: &self.picture.image,
            matte: self.matte.as_ref().map(|matte| &matte.image),
            bloom: &mut self.bloom,
            display: &mut self.display,
        }
    }

    /// Some buffers are small or empty until a sample needs more of them.
    pub fn reserve(&mut self, gpu: &Arc<Gpu>, sample: Sample, has_matte: bool) -> Result<()> {
        if has_matte != self.matte.is_some() {
            let size = self.display.size();
            self.matte = has_matte.then(|| Averaged::new(gpu, size)).transpose()?;
            let image = || Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
            self.shaded.matte = has_matte.then(image).transpose()?;
        }
        self.rays.size = sample.ray_buffer_size(self.display.size());
        let [pixels, texels] =
            [self.display.size(), self.rays.size].map(|size| size.element_product() as usize);
        self.rays.texels.light.reserve::<GpuRayTexel>(texels)?;
        self.rays.texels.geometry.reserve::<UVec2>(texels)?;
        for list in &mut self.rays.lists.pixels {
            list.reserve::<u32>(texels)?;
        }
        if sample.stands_alone() {
            self.ambient.current.reserve::<GpuAmbientHistory>(texels)?;
            self.ambient.previous.reserve::<GpuAmbientHistory>(texels)?;
        } else {
            for layer in self.matte.iter_mut().chain([&mut self.picture]) {
                layer.sums.reserve::<Vec3>(pixels)?;
            }
        }
        Ok(())
    }
}
