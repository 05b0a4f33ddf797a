//! Everything that has the size of the picture.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::camera::Viewpoint;
use super::frame::Sample;
use super::layout::{
    COVERAGES, DEPTH_LEVELS, GpuAmbientMemory, GpuBeyond, GpuDraw, GpuDrawn, GpuFinish,
    GpuGeometry, GpuPixelFacts, GpuProbe, GpuSeen, LAUNCHES, LIST_BEYOND, LIST_SUN, LISTS, PHASES,
    PIXEL_LISTS, PixelTables,
};
use crate::gpu::{Buffer, Format, Gpu, Image, LaunchSize, Mirror};

/// The smallest level of the bloom pyramid is about this many pixels high, whatever the picture's size.
const BLOOM_FLOOR: u32 = 8;
/// The list of drawn triangles starts with this many places and one for every four pixels. It
/// doubles when it is nearly full.
const FEWEST_DRAWN: usize = 1 << 17;
const MOST_DRAWN: u32 = 1 << 25;

/// How many a level of the depth pyramid has; as in `glsl/bound/culling.glsl`.
pub fn depth_tiles(size: UVec2, level: u32) -> u32 {
    size.map(|side| side.div_ceil(8 << (2 * level))).element_product()
}

pub struct Targets {
    pub size: UVec2,
    pub(super) visibility: Image,
    pub(super) depth: Image,
    /// The rooms' radiance, before glass and curtains.
    pub(super) interior: Image,
    /// One sample of the finished picture.
    pub(super) radiance: Image,
    /// The picture, multiplied by the hour's exposure, and the one before it.
    pub picture: Image,
    pub(super) previous_picture: Image,
    /// The picture's viewpoint, if TAA may build on it.
    pub(super) history: Option<Viewpoint>,
    pub(super) bloom: Vec<Image>,
    /// 8-bit sRGB.
    pub display: Image,
    pub facts: Buffer,
    pub lamps: Buffer,
    pub(super) list_counts: Buffer,
    pub(super) launches: Buffer,
    pub(super) draws: Buffer,
    pub(super) latest_draws: Mirror,
    lists: Vec<Buffer>,
    drawn: Buffer,
    farthest_depths: Vec<Buffer>,
    beyond: Buffer,
    geometry: Buffer,
    finish: Buffer,
    probes: Buffer,
    /// What the probes have left for the next frame, then room for that frame's.
    pub(super) ambient_memories: [Buffer; 2],
    /// Where the first of those was seen from, if a frame may build on it.
    pub(super) ambient_view: Option<Viewpoint>,
    seen: Buffer,
    sum: Buffer,
}

impl Targets {
    pub fn new(gpu: &Arc<Gpu>, size: UVec2) -> Result<Self> {
        let pixels = size.element_product() as usize;
        let colour = |size| Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
        let draws = Buffer::zeroed::<GpuDraw>(gpu, (PHASES * COVERAGES) as usize)?;
        let depths = |level| Buffer::new::<f32>(gpu, depth_tiles(size, level) as usize);
        let unused = || Buffer::new::<u32>(gpu, 0);
        let bloom_levels = (size.y / BLOOM_FLOOR).max(2).ilog2();
        Ok(Self {
            size,
            visibility: Image::target(gpu, size, Format::R32_UINT)?,
            depth: Image::target(gpu, size, Format::D32_SFLOAT)?,
            interior: colour(size)?,
            radiance: colour(size)?,
            picture: colour(size)?,
            previous_picture: colour(size)?,
            history: None,
            bloom: (1..=bloom_levels)
                .map(|level| colour((size >> level).max(UVec2::ONE)))
                .collect::<Result<_>>()?,
            display: Image::target(gpu, size, Format::R8G8B8A8_UNORM)?,
            facts: Buffer::new::<GpuPixelFacts>(gpu, pixels)?,
            lamps: unused()?,
            list_counts: Buffer::new::<u32>(gpu, LISTS as usize)?,
            launches: Buffer::new::<LaunchSize>(gpu, LAUNCHES as usize)?,
            latest_draws: Mirror::of(&draws)?,
            draws,
            lists: (0..PIXEL_LISTS).map(|_| unused()).collect::<Result<_>>()?,
            drawn: Buffer::new::<GpuDrawn>(gpu, FEWEST_DRAWN + pixels / 4)?,
            farthest_depths: (0..DEPTH_LEVELS).map(depths).collect::<Result<_>>()?,
            beyond: Buffer::new::<GpuBeyond>(gpu, pixels)?,
            geometry: Buffer::new::<GpuGeometry>(gpu, pixels)?,
            finish: Buffer::new::<GpuFinish>(gpu, pixels)?,
            probes: unused()?,
            ambient_memories: [unused()?, unused()?],
            ambient_view: None,
            seen: Buffer::new::<GpuSeen>(gpu, pixels)?,
            sum: unused()?,
        })
    }

    /// Makes the next frame start afresh.
    pub fn drop_history(&mut self) {
        (self.history, self.ambient_view) = (None, None);
    }

    /// Some buffers are small or empty until a sample needs more of them.
    pub(super) fn prepare(
        &mut self,
        gpu: &Arc<Gpu>,
        sample: Sample,
        lamps_aov: bool,
    ) -> Result<()> {
        let [pixels, probes] =
            [self.size, sample.probe_count(self.size)].map(|size| size.element_product() as usize);
        self.probes.reserve::<GpuProbe>(gpu, probes)?;
        for memory in self.ambient_memories.iter_mut().filter(|_| sample.stands_alone()) {
            memory.reserve::<GpuAmbientMemory>(gpu, probes)?;
        }
        for (list, index) in self.lists.iter_mut().zip(0..) {
            let is_of_probes = (LIST_SUN..LIST_BEYOND).contains(&index);
            list.reserve::<u32>(gpu, if is_of_probes { probes } else { pixels })?;
        }
        self.sum.reserve::<Vec3>(gpu, if sample.stands_alone() { 0 } else { pixels })?;
        self.lamps.reserve::<Vec3>(gpu, if lamps_aov { pixels } else { 0 })
    }

    /// Lengthens the list of drawn triangles if the latest sample came near its end, and returns
    /// whether it did.
    pub(super) fn make_room(&mut self, gpu: &Arc<Gpu>) -> Result<bool> {
        let draws: Vec<GpuDraw> = self.latest_draws.read()?;
        let (drawn, most) =
            (draws.iter().map(|draw| draw.vertex_count / 3).sum::<u32>(), self.most_drawn());
        let is_tight = drawn > most - most / 8 && most < MOST_DRAWN;
        if is_tight {
            self.drawn = Buffer::new::<GpuDrawn>(gpu, 2 * most as usize)?;
        }
        Ok(is_tight)
    }

    fn most_drawn(&self) -> u32 {
        (self.drawn.bytes() / size_of::<GpuDrawn>() as u64) as u32
    }

    pub(super) fn tables(&self) -> PixelTables {
        PixelTables {
            geometry: (&self.geometry).into(),
            finish: (&self.finish).into(),
            probes: (&self.probes).into(),
            beyond: (&self.beyond).into(),
            seen: (&self.seen).into(),
            lamps: (&self.lamps).into(),
            sum: (&self.sum).into(),
            facts: (&self.facts).into(),
            list_counts: (&self.list_counts).into(),
            launches: (&self.launches).into(),
            lists: std::array::from_fn(|list| (&self.lists[list]).into()),
            drawn: (&self.drawn).into(),
            most_drawn: self.most_drawn(),
            draws: (&self.draws).into(),
            farthest_depths: std::array::from_fn(|level| (&self.farthest_depths[level]).into()),
            depth_texture: self.depth.texture_index(),
            visibility_image: self.visibility.storage_index(),
            interior_image: self.interior.storage_index(),
            radiance_image: self.radiance.storage_index(),
        }
    }
}
