//! All that belongs to one camera: its targets, its history and the part of the city around it.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use super::budget::RayBudget;
use super::culling::Culling;
use super::in_flight::{Finished, InFlightSamples};
use super::scenery::Scenery;
use super::settings::Settings;
use super::streaming::Stream;
use super::targets::Targets;
use super::times::FrameTimes;
use super::traffic::Traffic;
use crate::gpu::Image;
use crate::interiors::{self, Interiors};
use crate::scene::shot::Shot;

/// The factor on a kind's size in each frame that does not show it, which halves that in two seconds at
/// 60 Hz. So a kind that is at the edge of the picture does not come and go in the pool.
const SIZE_DECAY: f32 = 0.994;

/// A picture on the GPU, and the history that one frame leaves for the next. Views of one renderer
/// share only its pool of surface caches and finer bakes.
pub struct View {
    pub(super) scenery: Arc<Scenery>,
    pub(super) interiors: interiors::View,
    pub(super) stream: Stream,
    pub(super) traffic: Traffic,
    pub(super) culling: Culling,
    pub(super) targets: Targets,
    pub(super) in_flight: InFlightSamples,
    /// How many frames have been drawn since the history was dropped.
    pub(super) frames: u32,
    pub(super) latest: Option<Latest>,
    pub(super) budget: RayBudget,
    pub(super) is_live: bool,
    pub(super) overlaps_passes: bool,
    /// For each kind of room, the greatest pixels per metre at which it has been seen of late.
    pub(super) kind_sizes: Vec<f32>,
    /// The times of finished frames that the caller has not been given yet.
    finished_frames: Vec<FrameTimes>,
}

/// What the picture shows.
#[derive(Clone)]
pub struct Latest {
    pub shot: Shot,
    pub settings: Settings,
    /// That of the frame before, in a sequence.
    pub earlier: Option<Shot>,
}

impl View {
    pub(super) fn new(scenery: &Arc<Scenery>, interiors: &Interiors, size: UVec2) -> Result<Self> {
        // This comes first because it checks the size.
        let interiors = interiors.view(size)?;
        Ok(Self {
            scenery: scenery.clone(),
            targets: Targets::new(&scenery.gpu, &interiors, size)?,
            interiors,
            stream: Stream::new(scenery)?,
            traffic: Traffic::new(&scenery.gpu)?,
            culling: Culling::new(scenery, size)?,
            in_flight: InFlightSamples::default(),
            frames: 0,
            latest: None,
            budget: RayBudget::default(),
            is_live: false,
            overlaps_passes: false,
            kind_sizes: vec![0.0; scenery.world.room_kinds.len()],
            finished_frames: Vec::new(),
        })
    }

    /// The most GPU memory that a view takes for each of its pixels, without AOVs or a matte.
    pub(crate) const PIXEL_BYTES: u64 = 90;

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.targets.display.size().to_array()
    }

    /// Lets frames go on while the city's cells and the finer bakes load, as in a game, instead of
    /// waiting for them. Pictures then depend on timing. The first frame after a cut still waits for
    /// all but new bakes.
    #[must_use]
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Whether the raster has memory of its own, so that it can run beside the last frame's lighting.
    pub(super) fn is_pipelined(&self) -> bool {
        self.is_live && self.scenery.gpu.has_compute_queue()
    }

    /// Lets the passes of later frames overlap, which is faster on a GPU. A timestamp waits for the
    /// work before it, so each such frame is timed as the one pass `frame`. A frame with a ray
    /// budget needs its passes' times, and keeps them apart.
    ///
    /// A [live](Self::live) view then also uses the device's compute queues, if it has any. Its raster
    /// runs beside the frame before, and is not part of `frame`.
    pub fn overlap_passes(&mut self, overlaps: bool) {
        self.overlaps_passes = overlaps;
    }

    /// Makes later samples be shaded at the picture's size over `upscale`. Returns the ratio of the two
    /// heights.
    pub(super) fn shade_for(&mut self, interiors: &Interiors, upscale: f32) -> Result<f32> {
        let full_size = self.targets.display.size();
        let size = (full_size.as_vec2() / upscale).ceil().as_uvec2();
        if size != self.interiors.size() {
            let finished = self.in_flight.finish()?;
            self.learn_from(finished)?;
            let of_interiors = interiors.view(size)?;
            let culling = Culling::new(&self.scenery, size)?;
            self.targets = Targets::new(&self.scenery.gpu, &of_interiors, full_size)?;
            (self.interiors, self.culling, self.latest) = (of_interiors, culling, None);
            self.drop_history();
        }
        Ok(full_size.y as f32 / size.y as f32)
    }

    /// Makes the next frame start afresh, as after a cut.
    pub fn drop_history(&mut self) {
        let Targets { picture, matte, ambient, .. } = &mut self.targets;
        matte.iter_mut().chain([picture]).for_each(|layer| layer.seen_from = None);
        ambient.seen_from = None;
        self.frames = 0;
    }

    /// Waits for the frames in flight. Returns the times of those that
    /// [`Renderer::submit`](super::Renderer::submit) has not returned, oldest first.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn finish(&mut self) -> Result<Vec<FrameTimes>> {
        let finished = self.in_flight.finish()?;
        self.learn_from(finished)?;
        Ok(self.take_times())
    }

    /// Takes out the tone-mapped picture, as 8-bit sRGB, so that it can be shown while the next is drawn.
    /// `spare` takes its place if it has the right size.
    pub(crate) fn take_display(&mut self, spare: Option<Image>) -> Result<Image> {
        let display = &mut self.targets.display;
        let spare = spare.filter(|spare| spare.size() == display.size());
        let new = || Image::target(&self.scenery.gpu, display.size(), display.format());
        let next = spare.map_or_else(new, Ok)?;
        Ok(std::mem::replace(display, next))
    }

    /// Returns whether the list of drawn triangles had to grow.
    pub(super) fn learn_from(&mut self, finished: Finished) -> Result<bool> {
        for sizes in finished.kind_sizes {
            let known = self.kind_sizes.iter_mut();
            known.zip(sizes).for_each(|(known, size)| *known = size.max(SIZE_DECAY * *known));
        }
        let mut later_frames = finished.frames.len() + self.in_flight.frames();
        for (times, ray_budget) in finished.frames {
            later_frames -= 1;
            if let Some((budget, traced)) =
                ray_budget.zip(times.passes.iter().find(|pass| pass.name == "traced"))
            {
                self.budget.observe(traced.milliseconds as f32, budget, later_frames);
            }
            self.finished_frames.push(times);
        }
        self.culling.draw_list.grow_for(finished.triangles)
    }

    pub(super) fn take_times(&mut self) -> Vec<FrameTimes> {
        std::mem::take(&mut self.finished_frames)
    }
}
