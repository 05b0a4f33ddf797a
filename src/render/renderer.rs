//! Drawing a scene: stills, and frames that build on each other.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};

use super::bakery::{add_baselines, bakes_for};
use super::budget::RayBudget;
use super::capture::Capture;
use crate::bake;
use crate::event::Listener;
use crate::gpu::PassTime;
use crate::gpu::{Device, DeviceOptions};
use crate::render::{
    FramePlan, INTERIOR_PASSES, Mode, RoomOnGpu, Sample, Settings, Streamed, Targets, Textures,
    WorldOnGpu,
};
use crate::scene::Scene;
use crate::scene::shot::Shot;

/// The most that a picture may have along a side, and in all.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 8192 * 8192;
const MOST_SAMPLES: u32 = 1 << 20;
/// TAA's jitter repeats after this many frames.
const JITTER_PERIOD: u32 = 16;

/// What is fixed for a renderer's life.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RendererOptions {
    /// About how many texels a bake has across a room: a power of two from 32 to 1024.
    pub bake_size: u32,
    /// The folder that keeps bakes; `None` keeps none. The default is `LAMPLIGHT_CACHE`, or else
    /// `lamplight` in the user's cache folder.
    pub cache: Option<PathBuf>,
    /// Hears of progress and warnings.
    pub listener: Listener,
}

impl Default for RendererOptions {
    fn default() -> Self {
        Self {
            bake_size: bake::DEFAULT_SIDE,
            cache: Some(bake::cache::default_folder()),
            listener: Listener::default(),
        }
    }
}

/// A picture on the GPU, and the history that one frame leaves for the next.
pub struct View {
    pub(crate) targets: Targets,
    /// How many have been drawn since the history was dropped.
    frames: u32,
    latest: Option<Drawn>,
    budget: RayBudget,
    is_live: bool,
}

struct Drawn {
    shot: Shot,
    settings: Settings,
    is_centred: bool,
}

impl View {
    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.targets.size.to_array()
    }

    /// Lets frames go on while the city's cells load, as in a game, instead of waiting for them.
    /// Pictures then depend on timing. The first frame after a cut still waits.
    #[must_use]
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Makes the next frame start afresh, as after a cut.
    pub fn drop_history(&mut self) {
        self.targets.drop_history();
        self.frames = 0;
    }
}

/// What a frame cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrameTimes {
    /// Each pass that ran, in order.
    pub passes: Vec<PassTime>,
    /// Milliseconds of the CPU's own work, without its wait for the GPU.
    pub cpu_ms: f64,
    /// Cells of the city that were due in detail and drawn as hulls, being still on their way.
    pub cells_missing: u32,
}

impl FrameTimes {
    /// Milliseconds on the GPU.
    pub fn gpu_ms(&self) -> f64 {
        self.passes.iter().map(|pass| pass.milliseconds).sum()
    }

    /// The part of that which exists because of interiors: classification and the tiers.
    pub fn interior_ms(&self) -> f64 {
        self.passes
            .iter()
            .filter(|pass| INTERIOR_PASSES.contains(&pass.name))
            .map(|pass| pass.milliseconds)
            .sum()
    }

    fn add(&mut self, more: Self) {
        self.cpu_ms += more.cpu_ms;
        self.cells_missing = self.cells_missing.max(more.cells_missing);
        for pass in more.passes {
            match self.passes.iter_mut().find(|known| known.name == pass.name) {
                Some(known) => known.milliseconds += pass.milliseconds,
                None => self.passes.push(pass),
            }
        }
    }
}

/// A scene on a device. Its rooms are baked when a mode first needs them.
pub struct Renderer {
    device: Device,
    world: WorldOnGpu,
    options: RendererOptions,
}

impl Renderer {
    /// Uploads a scene.
    ///
    /// # Errors
    ///
    /// If the options are out of range, or the device runs out of memory.
    pub fn new(device: &Device, scene: &Scene, options: RendererOptions) -> Result<Self> {
        bake::check_side(options.bake_size)?;
        let world = WorldOnGpu::new(&device.gpu, scene.world.clone())?;
        Ok(Self { device: device.clone(), world, options })
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Bakes the rooms now, or reads them from the cache, so that the first frame need not.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn bake(&mut self) -> Result<()> {
        if !self.world.is_baked() {
            let (gpu, side) = (&self.device.gpu, self.options.bake_size);
            let bakes = bakes_for(gpu, &self.world, &self.options, |kind, room| {
                bake::bake(gpu, kind, room, side)
            })?;
            self.world.set_bakes(gpu, bakes)?;
        }
        Ok(())
    }

    /// Takes one bake for each kind of room, instead of making them.
    pub(crate) fn use_bakes(&mut self, bakes: Vec<crate::render::BakeOnGpu>) -> Result<()> {
        self.world.set_bakes(&self.device.gpu, bakes)
    }

    /// As [`Self::bake`], but on a second opening of the device, so that another thread may go on
    /// drawing with this one: the two share no constants and no queue. `options` are those that
    /// this one was opened with. It gives up between rooms once `stop` is set.
    pub(crate) fn bake_aside(&mut self, options: &DeviceOptions, stop: &AtomicBool) -> Result<()> {
        let mut opened: Option<Device> = None;
        let bakes = bakes_for(&self.device.gpu, &self.world, &self.options, |kind, _| {
            ensure!(!stop.load(Ordering::Relaxed), "the bake was called off");
            let device = opened.take().map_or_else(|| Device::open(options), Ok)?;
            let gpu = &opened.insert(device).gpu;
            let mut textures = Textures::new(gpu);
            let room = RoomOnGpu::new(gpu, &mut textures, kind)?;
            bake::bake(gpu, kind, &room, self.options.bake_size)
        })?;
        self.world.set_bakes(&self.device.gpu, bakes)
    }

    /// A still, with `samples` box-filtered samples in each pixel; 1 is the pixel's centre.
    ///
    /// # Errors
    ///
    /// If the size, the samples or the camera are out of range, or the device fails.
    pub fn still(
        &mut self,
        shot: &Shot,
        settings: &Settings,
        size: [u32; 2],
        samples: u32,
    ) -> Result<Capture> {
        let mut view = self.view(size)?;
        self.draw(&mut view, shot, settings, samples, false)?;
        self.capture(&mut view)
    }

    /// Somewhere to draw frames.
    ///
    /// # Errors
    ///
    /// If the size is zero or too large.
    pub fn view(&self, [width, height]: [u32; 2]) -> Result<View> {
        let longest = LONGEST_SIDE.min(self.device.gpu.largest_image_side());
        ensure!(
            width.min(height) > 0
                && width.max(height) <= longest
                && u64::from(width) * u64::from(height) <= MOST_PIXELS,
            "a picture of {width}x{height} is out of range: each side may be 1 to {longest}, with at most {MOST_PIXELS} pixels"
        );
        Ok(View {
            targets: Targets::new(&self.device.gpu, UVec2::new(width, height))?,
            frames: 0,
            latest: None,
            budget: RayBudget::default(),
            is_live: false,
        })
    }

    /// The next frame of a sequence, which TAA blends with those before it. `reference` stays
    /// unblended, being ground truth.
    ///
    /// # Errors
    ///
    /// As [`Self::still`].
    pub fn frame(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        samples: u32,
    ) -> Result<FrameTimes> {
        self.draw(view, shot, settings, samples, settings.mode != Mode::Reference)
    }

    /// Adds one sample to the mean of all since the view's history was dropped.
    pub(crate) fn refine(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
    ) -> Result<FrameTimes> {
        let index = view.frames;
        view.frames += 1;
        let sample = Sample {
            jitter: halton(index),
            sequence: index,
            index,
            count: index + 1,
            uses_history: false,
        };
        self.draw_sample(view, shot, settings, sample)
    }

    /// Reads back the latest frame, with its AOVs.
    ///
    /// # Errors
    ///
    /// If nothing was drawn, or the device fails.
    pub fn capture(&mut self, view: &mut View) -> Result<Capture> {
        let Some(Drawn { shot, settings, is_centred }) = &view.latest else {
            anyhow::bail!("nothing has been drawn in this view")
        };
        if !is_centred {
            self.world.stream.follow(shot.eye, true)?;
            FramePlan { shot, settings }.find_facts(
                &self.device.gpu,
                &mut self.world,
                &mut view.targets,
            )?;
        }
        Capture::read(&view.targets, shot, settings)
    }

    fn draw(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        count: u32,
        uses_history: bool,
    ) -> Result<FrameTimes> {
        ensure!(
            (1..=MOST_SAMPLES).contains(&count),
            "the number of samples must be 1 to {MOST_SAMPLES}, not {count}"
        );
        let frame = if uses_history { view.frames } else { 0 };
        view.frames = view.frames.wrapping_add(1);
        let budget = settings.ray_budget.filter(|_| uses_history && settings.mode == Mode::Hybrid);
        let factor = budget.map_or(1.0, |_| view.budget.factor());
        let settings =
            &Settings { traced_above: settings.traced_above * factor, ..settings.clone() };
        let mut times = FrameTimes::default();
        for index in 0..count {
            let sequence = frame.wrapping_mul(count).wrapping_add(index);
            let jitter = if uses_history {
                halton(sequence % (JITTER_PERIOD * count))
            } else {
                hammersley(index, count)
            };
            times.add(self.draw_sample(
                view,
                shot,
                settings,
                Sample { jitter, sequence, index, count, uses_history },
            )?);
            if count > 1 && !uses_history {
                self.options.listener.progress("sampling", index as usize + 1, count as usize);
            }
        }
        if let Some((budget, traced)) =
            budget.zip(times.passes.iter().find(|pass| pass.name == "traced"))
        {
            view.budget.observe(traced.milliseconds as f32, budget);
        }
        Ok(times)
    }

    fn draw_sample(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        sample: Sample,
    ) -> Result<FrameTimes> {
        if settings.mode != Mode::Reference {
            self.bake()?;
        }
        if matches!(settings.mode, Mode::Classic | Mode::Single | Mode::Dual) {
            add_baselines(&self.device.gpu, &mut self.world, &self.options)?;
        }
        let start = Instant::now();
        let may_wait = !view.is_live || sample.sequence == 0;
        let Streamed { gpu_ms, cells_missing } = self.world.stream.follow(shot.eye, may_wait)?;
        let spent = FramePlan { shot, settings }.draw(
            &self.device.gpu,
            &mut self.world,
            &mut view.targets,
            sample,
        )?;
        view.latest = Some(Drawn {
            shot: shot.clone(),
            settings: settings.clone(),
            is_centred: sample.jitter == Vec2::ZERO,
        });
        let streaming = gpu_ms.map(|milliseconds| PassTime { name: "streaming", milliseconds });
        let passes = streaming.into_iter().chain(spent.passes).collect();
        let mut times = FrameTimes::default();
        times.add(FrameTimes {
            passes,
            cpu_ms: start.elapsed().as_secs_f64() * 1e3 - spent.waited,
            cells_missing,
        });
        Ok(times)
    }
}

/// The digits of `index` in `base`, mirrored about the point.
fn radical_inverse(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut place) = (0.0, 1.0);
    while index > 0 {
        place /= base as f32;
        sum += place * (index % base) as f32;
        index /= base;
    }
    sum
}

/// Pixels from the centre, for a sequence of any length. The first is the centre.
fn halton(index: u32) -> Vec2 {
    (Vec2::new(radical_inverse(index, 2), radical_inverse(index, 3)) + 0.5).fract() - 0.5
}

/// Pixels from the centre, for a known number of samples. Their mean is the centre.
fn hammersley(index: u32, count: u32) -> Vec2 {
    let row = (0..count.min(256)).map(|other| radical_inverse(other, 2)).sum::<f32>()
        / count.min(256) as f32;
    Vec2::new((index as f32 + 0.5) / count as f32 - 0.5, radical_inverse(index, 2) - row)
}
