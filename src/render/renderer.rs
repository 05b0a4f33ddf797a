//! Drawing a scene: stills, and frames that build on each other.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, UVec2, Vec2};
use image::{Rgb32FImage, RgbImage};

use super::camera::Viewpoint;
use super::capture::{Capture, PendingCapture};
use super::exposure;
use super::frame::FramePlan;
use super::lods;
use super::passes::post;
use super::pipelines;
use super::sample::Sample;
use super::scenery::{Scenery, anchor_of};
use super::settings::{Mode, Settings};
use super::tiles;
use super::times::FrameTimes;
use super::view::{Latest, View};
use crate::event::Listener;
use crate::gpu::{Buffer, Device, default_cache_folder};
use crate::interiors::bake::{self, Baker, KindBake};
use crate::interiors::{self, Building, DebugView, Interiors, Tiers};
use crate::scene::Scene;
use crate::scene::shot::Shot;

const MOST_SAMPLES: u32 = 1 << 20;

/// What is fixed for a renderer's life.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RendererOptions {
    /// About how many texels a bake has across a room: a power of two from 32 to 1024.
    pub bake_size: u32,
    /// The side of the pictures of `classic`, `single` and `dual`, in the same range; `None` is
    /// `bake_size`.
    pub baseline_size: Option<u32>,
    /// The GPU memory for what only near rooms need: surface caches, radiosity systems and finer
    /// bakes. Whatever this is, `traced` and `raster` take every cache, and all modes but `hybrid` every system.
    pub pool_bytes: u64,
    /// Whether `hybrid` gives near kinds a second bake of twice `bake_size`, with which they are traced
    /// only from 15/8 of [`Settings::traced_above`]. `None` spares a software driver, which bakes slowly.
    pub finer_bakes: Option<bool>,
    /// The folder that keeps bakes; `None` keeps none. The default is `LAMPLIGHT_CACHE`, or else
    /// `lamplight` in the user's cache folder.
    pub cache: Option<PathBuf>,
    /// Receives progress and warnings.
    pub listener: Listener,
}

impl Default for RendererOptions {
    fn default() -> Self {
        Self {
            bake_size: bake::DEFAULT_SIZE,
            baseline_size: None,
            pool_bytes: 256 << 20,
            finer_bakes: None,
            cache: Some(default_cache_folder()),
            listener: Listener::default(),
        }
    }
}

impl RendererOptions {
    pub(crate) fn for_interiors(&self, device: &Device, origin: DVec3) -> interiors::Options {
        let Self { bake_size, baseline_size, pool_bytes, finer_bakes, cache, listener } =
            self.clone();
        let (pool_bytes, finer_bakes) =
            (Some(pool_bytes), finer_bakes.unwrap_or(!device.info().software));
        interiors::Options {
            bake_size,
            baseline_size,
            pool_bytes,
            finer_bakes,
            cache,
            listener,
            origin,
        }
    }
}

/// A scene on a device. Its rooms are baked when a mode first needs them.
pub struct Renderer {
    device: Device,
    pub(super) scenery: Arc<Scenery>,
    pub(super) interiors: Interiors,
    /// All of the scene's rooms and windows.
    pub(super) building: Building,
    pub(super) listener: Listener,
    /// The mode whose pipelines were last compiled.
    compiled: Option<Mode>,
    /// Whether another thread makes the bakes.
    is_given_bakes: bool,
}

impl Renderer {
    /// Uploads a scene.
    ///
    /// # Errors
    ///
    /// If the options are out of range, or the device runs out of memory.
    pub fn new(device: &Device, scene: &Scene, options: RendererOptions) -> Result<Self> {
        let for_interiors = options.for_interiors(device, anchor_of(&scene.world));
        let interiors = Interiors::unbaked(device, &scene.world.room_kinds, for_interiors)?;
        Self::with_interiors(device, scene, interiors, options.listener)
    }

    /// `interiors` have the scene's kinds of room, its anchor as their origin, and no building yet.
    pub(crate) fn with_interiors(
        device: &Device,
        scene: &Scene,
        mut interiors: Interiors,
        listener: Listener,
    ) -> Result<Self> {
        // As the first building, the scene has the window ids that are its windows' indices.
        let world = &scene.world;
        let building = interiors.add_pictured(&world.rooms, &world.windows, &world.pictured)?;
        world.sky.panorama.iter().try_for_each(|panorama| interiors.set_panorama(panorama))?;
        device.gpu.submit(|commands| interiors.upload(commands))?;
        let scenery = Arc::new(Scenery::new(&device.gpu, scene.world.clone())?);
        let (device, compiled, is_given_bakes) = (device.clone(), None, false);
        Ok(Self { device, scenery, interiors, building, listener, compiled, is_given_bakes })
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The GPU memory of the light that only the traced tier reads; 0 until the rooms are baked.
    pub fn surface_cache_bytes(&self) -> u64 {
        self.interiors.surface_cache_bytes()
    }

    /// The GPU memory of that, the radiosity systems and the finer bakes.
    pub fn pool_bytes(&self) -> u64 {
        self.interiors.pool_bytes()
    }

    /// Bakes the rooms now, or reads them from the cache, so that the first frame need not. Other
    /// threads may draw on the same device meanwhile.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn bake(&mut self) -> Result<()> {
        self.interiors.bake(|| true)
    }

    /// For a thread that makes the bakes while this draws.
    pub(crate) fn baker(&self) -> Baker {
        self.interiors.baker()
    }

    /// From now on no frame waits for the bakes, where [`Self::can_draw_at_once`].
    pub(crate) fn accept_bakes(&mut self, bakes: Vec<KindBake>) -> Result<()> {
        self.is_given_bakes = true;
        self.interiors.accept(bakes)
    }

    pub(crate) fn is_baked(&self) -> bool {
        self.interiors.is_baked()
    }

    /// Whether a frame can do with the bakes that have been accepted so far.
    pub(crate) fn can_draw_at_once(&self, shot: &Shot, settings: &Settings) -> bool {
        let is_inside = self.scenery.rooms.around_eye(shot).is_some();
        let needs_all =
            is_inside || matches!(settings.shading().tiers, Tiers::Raster | Tiers::Baseline(_));
        let needs_none = matches!(settings.mode, Mode::None | Mode::Reference);
        needs_none || self.is_baked() || (self.is_given_bakes && !needs_all)
    }

    /// A still, with `samples` box-filtered samples in each pixel; 1 is the pixel's centre. One that
    /// is larger than 3840x2160, or than the memory budget allows, is drawn in tiles.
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
        let size = UVec2::from(size);
        self.interiors.check_size(size)?;
        // The camera is checked as it was given, and the bakes take their memory before the view does.
        Viewpoint::new(shot, self.scenery.anchor, size)?;
        check_samples(samples)?;
        self.prepare_mode(settings)?;
        match tiles::tile_size(size, self.device.gpu.spare_bytes()) {
            Some(tile) => self.tiled_still(shot, settings, [size, tile], samples),
            None => self.still_in(&mut self.view(size.into())?, shot, settings, samples),
        }
    }

    /// As [`Self::still`], in a view that may serve again.
    pub(crate) fn still_in(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        samples: u32,
    ) -> Result<Capture> {
        self.submit_samples(view, shot, settings, 0..samples, samples, false)?;
        view.take_times();
        self.capture(view)
    }

    /// As [`Self::still_in`], and also the picture of the first half of the samples. That differs from
    /// the whole by as much as the whole does from the converged picture, if samples are independent.
    pub(crate) fn still_and_half(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        samples: u32,
    ) -> Result<(Capture, Option<RgbImage>)> {
        let half = samples / 2;
        self.submit_samples(view, shot, settings, 0..half, samples, false)?;
        let of_half = (half > 0).then(|| self.develop(view, shot, settings, None)).transpose()?;
        self.submit_samples(view, shot, settings, half..samples, samples, false)?;
        view.take_times();
        let of_half = of_half.map(PendingCapture::wait).transpose()?;
        Ok((self.capture(view)?, of_half.map(|half| half.display().clone())))
    }

    /// Gives the view's picture, or else `radiance` in cd/m², its exposure, bloom and tone curve, and
    /// reads it back. It draws nothing, so the AOVs may be blank.
    pub(crate) fn develop(
        &self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        radiance: Option<&Rgb32FImage>,
    ) -> Result<PendingCapture> {
        let (gpu, targets) = (&self.device.gpu, &mut view.targets);
        let white = self.scenery.world.sky.daylight(shot).white;
        gpu.submit(|commands| {
            if let Some(radiance) = radiance {
                let radiance = Buffer::with(gpu, radiance.as_raw())?;
                post::load_picture(commands, white, &radiance, &mut targets.picture.image)?;
            }
            let gain = exposure::gain(&self.scenery.rooms, shot, white, settings);
            post::develop(commands, gain, settings, targets.developing())
        })?;
        PendingCapture::start(gpu, targets, None, false, white)
    }

    /// Somewhere to draw frames.
    ///
    /// # Errors
    ///
    /// If the size is zero or too large.
    pub fn view(&self, size: [u32; 2]) -> Result<View> {
        View::new(&self.scenery, &self.interiors, size.into())
    }

    /// The next frame of a sequence, which TAA blends with those before it. `reference` stays
    /// unblended, being ground truth. It waits for the frame, to give its times.
    ///
    /// # Errors
    ///
    /// As [`Self::still`], and if another renderer made the view.
    pub fn frame(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        samples: u32,
    ) -> Result<FrameTimes> {
        self.submit(view, shot, settings, samples)?;
        view.finish()?.pop().context("a frame has finished without its times")
    }

    /// As [`Self::frame`], but leaves up to two frames in flight, so that the CPU prepares one while
    /// the GPU draws another. Returns the times of the earlier frames that it had to wait for,
    /// oldest first; [`View::finish`] gives the rest.
    ///
    /// # Errors
    ///
    /// As [`Self::frame`].
    pub fn submit(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        samples: u32,
    ) -> Result<Vec<FrameTimes>> {
        let uses_history = settings.mode != Mode::Reference;
        self.submit_samples(view, shot, settings, 0..samples, samples, uses_history)?;
        Ok(view.take_times())
    }

    /// As [`Self::submit`], but adds one sample to the mean of all since the history was dropped.
    pub(crate) fn refine(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
    ) -> Result<Vec<FrameTimes>> {
        self.prepare(view, settings)?;
        view.shade_for(&self.interiors, 1.0)?;
        let sample = Sample::refining(view.frames);
        FramePlan::new(&self.scenery, shot, settings, sample).submit(&mut self.interiors, view)?;
        view.frames += 1;
        Ok(view.take_times())
    }

    /// Reads back the latest frame, with its AOVs.
    ///
    /// # Errors
    ///
    /// If nothing was drawn, another renderer made the view, or the device fails.
    pub fn capture(&mut self, view: &mut View) -> Result<Capture> {
        self.start_capture(view)?.wait()
    }

    /// As [`Self::capture`], but does not wait, so that later frames can be submitted meanwhile.
    ///
    /// # Errors
    ///
    /// As [`Self::capture`].
    pub fn start_capture(&mut self, view: &mut View) -> Result<PendingCapture> {
        self.read_back(view, true)
    }

    /// Unless it `needs_aovs`, those may be blank, which spares drawing one more sample.
    pub(super) fn read_back(
        &mut self,
        view: &mut View,
        needs_aovs: bool,
    ) -> Result<PendingCapture> {
        self.check_owns(view)?;
        let Latest { shot, settings, earlier } =
            view.latest.clone().context("nothing has been drawn in this view")?;
        if needs_aovs && view.targets.shaded.aovs.bytes() == 0 {
            let settings = &Settings { lamps_aov: false, ..settings.clone() };
            FramePlan::new(&self.scenery, &shot, settings, Sample::FOR_AOVS)
                .after(earlier.as_ref())
                .submit_aovs(&mut self.interiors, view)?;
        }
        let lamps = settings.lamps_aov.then(|| view.interiors.lamps_aov());
        let white = self.scenery.world.sky.daylight(&shot).white;
        let has_motion = needs_aovs && earlier.is_some();
        PendingCapture::start(&self.device.gpu, &view.targets, lamps, has_motion, white)
    }

    fn submit_samples(
        &mut self,
        view: &mut View,
        shot: &Shot,
        settings: &Settings,
        indices: Range<u32>,
        count: u32,
        uses_history: bool,
    ) -> Result<()> {
        check_samples(count)?;
        self.prepare(view, settings)?;
        let ray_budget =
            settings.ray_budget.filter(|_| uses_history && settings.mode == Mode::Hybrid);
        ensure!((1.0..=4.0).contains(&settings.upscale), "`upscale` must be from 1 to 4");
        let is_upscaled = uses_history && count == 1 && settings.taa;
        let upscale =
            view.shade_for(&self.interiors, if is_upscaled { settings.upscale } else { 1.0 })?;
        // The hand-overs stay where they are in the full picture.
        let traced_above =
            settings.traced_above * ray_budget.map_or(1.0, |_| view.budget.factor()) / upscale;
        let flat_below = settings.flat_below / upscale;
        let settings = &Settings { traced_above, flat_below, ray_budget, ..settings.clone() };
        let has_earlier = uses_history && view.targets.picture.seen_from.is_some();
        let earlier = view.latest.as_ref().filter(|_| has_earlier).map(|it| it.shot.clone());
        for index in indices {
            let mut sample = if uses_history {
                Sample::of_sequence(view.frames, index, count, upscale)
            } else {
                Sample::of_still(index, count)
            };
            if sample.stands_alone() && !settings.taa {
                sample.jitter = Vec2::ZERO;
            }
            FramePlan::new(&self.scenery, shot, settings, sample)
                .after(earlier.as_ref())
                .submit(&mut self.interiors, view)?;
            if count > 1 && !uses_history {
                self.listener.progress("sampling", index as usize + 1, count as usize);
            }
        }
        view.frames = view.frames.wrapping_add(1);
        Ok(())
    }

    fn prepare(&mut self, view: &View, settings: &Settings) -> Result<()> {
        self.check_owns(view)?;
        self.prepare_mode(settings)
    }

    /// Makes the pipelines and the bakes that the mode needs.
    fn prepare_mode(&mut self, settings: &Settings) -> Result<()> {
        ensure!(
            settings.mode != Mode::Reference || settings.debug_view == DebugView::Off,
            "the mode `reference` has no debug view"
        );
        if settings.mode == Mode::Reference {
            return Ok(());
        }
        let tiers = settings.shading().tiers;
        if self.compiled != Some(settings.mode) {
            pipelines::compile(&self.device.gpu, &self.baker(), settings)?;
            self.compiled = Some(settings.mode);
        }
        match tiers {
            _ if settings.mode == Mode::None => Ok(()),
            Tiers::Raster => self.interiors.bake_raster(&lods::simplify),
            Tiers::Baseline(_) => self.interiors.bake_baselines(),
            _ if self.is_given_bakes => Ok(()),
            _ => self.bake(),
        }
    }

    fn check_owns(&self, view: &View) -> Result<()> {
        ensure!(Arc::ptr_eq(&view.scenery, &self.scenery), "the view was made by another renderer");
        Ok(())
    }
}

fn check_samples(count: u32) -> Result<()> {
    ensure!(
        (1..=MOST_SAMPLES).contains(&count),
        "the number of samples must be 1 to {MOST_SAMPLES}, not {count}"
    );
    Ok(())
}
