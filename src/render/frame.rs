//! The frame: its passes in order, and the constants that they share.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3};

use super::camera::Viewpoint;
use super::layout::{self, Frame, Sky};
use super::passes::{interiors, outdoors, post, raster, reference};
use super::settings::{Mode, Settings};
use super::targets::Targets;
use super::world::WorldOnGpu;
use crate::gpu::{Commands, Gpu, Spent};
use crate::scene::shot::Shot;
use crate::scene::sky::{Daylight, white_at};

/// One sample of every pixel, and what becomes of it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Pixels from the centre.
    pub jitter: Vec2,
    /// Chooses the random directions.
    pub sequence: u32,
    /// Which of `count` it is. The picture is finished after the last.
    pub index: u32,
    pub count: u32,
    /// Whether the picture is blended with the frames before it.
    pub uses_history: bool,
}

impl Sample {
    /// Whether it goes straight to TAA, with no others to be averaged with.
    pub(super) fn stands_alone(self) -> bool {
        self.uses_history && self.count == 1
    }

    /// Pixels between those that send rays outdoors. TAA makes up for the others.
    fn probe_spacing(self) -> u32 {
        if self.stands_alone() { 2 } else { 1 }
    }

    pub(super) fn probe_count(self, size: UVec2) -> UVec2 {
        size.map(|side| side.div_ceil(self.probe_spacing()))
    }
}

/// What a picture is of.
pub struct FramePlan<'a> {
    pub shot: &'a Shot,
    pub settings: &'a Settings,
}

/// What the passes of one sample read.
pub struct Pass<'a> {
    pub world: &'a WorldOnGpu,
    pub settings: &'a Settings,
    pub sample: Sample,
    pub view: Viewpoint,
    pub constants: Frame,
}

impl FramePlan<'_> {
    /// Draws one sample, and with the last finishes the picture.
    pub fn draw(
        &self,
        gpu: &Arc<Gpu>,
        world: &mut WorldOnGpu,
        targets: &mut Targets,
        sample: Sample,
    ) -> Result<Spent> {
        if sample.index == 0 && (!sample.uses_history || targets.history.is_none()) {
            self.start_afresh(gpu, world, targets, sample)?;
        }
        self.submit(gpu, world, targets, sample, |commands, pass, targets| {
            shade(commands, pass, targets)?;
            post::accumulate(commands, targets, sample)?;
            if sample.index + 1 == sample.count {
                post::taa(commands, pass, targets, sample.uses_history)?;
                post::bloom(commands, targets)?;
                let white = self.settings.exposure.map_or(1.0 / pass.constants.exposure, white_at);
                post::tone_map(
                    commands,
                    targets,
                    1.0 / (white * pass.constants.exposure),
                    self.settings.bloom,
                )?;
            }
            Ok(())
        })
    }

    /// Finds what each pixel's centre ray sees, for the AOVs, and leaves the picture alone.
    pub fn find_facts(
        &self,
        gpu: &Arc<Gpu>,
        world: &mut WorldOnGpu,
        targets: &mut Targets,
    ) -> Result<()> {
        let settings = &Settings { lamps_aov: false, ..self.settings.clone() };
        let centre =
            Sample { jitter: Vec2::ZERO, sequence: 0, index: 0, count: 1, uses_history: false };
        FramePlan { settings, ..*self }.submit(gpu, world, targets, centre, shade)?;
        Ok(())
    }

    /// Leaves no trace of earlier pictures, and finds what is in view, with room to list it all.
    fn start_afresh(
        &self,
        gpu: &Arc<Gpu>,
        world: &mut WorldOnGpu,
        targets: &mut Targets,
        sample: Sample,
    ) -> Result<()> {
        world.lit_for = None;
        loop {
            gpu.run(|commands| {
                world.culling.forget_what_was_seen(commands);
                Ok(())
            })?;
            self.run(gpu, world, targets, sample, |_, _, _| Ok(()))?;
            if !targets.make_room(gpu)? {
                return Ok(());
            }
        }
    }

    fn submit(
        &self,
        gpu: &Arc<Gpu>,
        world: &mut WorldOnGpu,
        targets: &mut Targets,
        sample: Sample,
        rest: impl FnOnce(&mut Commands, &Pass, &mut Targets) -> Result<()>,
    ) -> Result<Spent> {
        let spent = self.run(gpu, world, targets, sample, rest)?;
        targets.make_room(gpu)?;
        Ok(spent)
    }

    /// Finds the triangle at each pixel, and goes on with `rest`.
    fn run(
        &self,
        gpu: &Arc<Gpu>,
        world: &mut WorldOnGpu,
        targets: &mut Targets,
        sample: Sample,
        rest: impl FnOnce(&mut Commands, &Pass, &mut Targets) -> Result<()>,
    ) -> Result<Spent> {
        let view = Viewpoint::new(self.shot, world.scenery.anchor, targets.size)?;
        targets.prepare(gpu, sample, self.settings.lamps_aov)?;
        gpu.run(|commands| {
            commands.pass("update");
            let pass = self.begin(commands, world, targets, view, sample)?;
            raster::visibility(commands, &pass, targets)?;
            rest(commands, &pass, targets)
        })
    }

    /// Uploads what is new in this sample.
    fn begin<'a>(
        &'a self,
        commands: &mut Commands,
        world: &'a mut WorldOnGpu,
        targets: &Targets,
        view: Viewpoint,
        sample: Sample,
    ) -> Result<Pass<'a>> {
        let (settings, daylight) = (self.settings, Daylight::of(self.shot));
        world.stream.upload(commands);
        let traffic =
            world.traffic.advance(commands, &world.scenery, &world.stream, self.shot, &view)?;
        let (district, light) = (world.stream.district(), Some((self.shot.hour, daylight)));
        world.moment += u32::from(std::mem::replace(&mut world.lit_for, light) != light);
        world.stamp = world.stamp.wrapping_add(1);
        // Many samples filter a pixel themselves, so each may read sharper textures.
        let samples = sample.count as f32 * if sample.uses_history { 2.0 } else { 1.0 };
        let constants = Frame {
            size: targets.size,
            jitter: sample.jitter,
            eye: view.eye.as_vec3(),
            eye_residual: (view.eye - view.eye.as_vec3().as_dvec3()).as_vec3(),
            camera: view.camera,
            focal_pixels: view.focal_pixels,
            footprint: samples.sqrt().recip().max(0.125) / view.focal_pixels,
            sample_index: sample.sequence,
            sample_weight: 1.0 / sample.count as f32,
            exposure: 1.0 / daylight.white,
            seconds: self.shot.seconds.rem_euclid(3600.0) as f32,
            hour: self.shot.hour,
            stamp: world.stamp,
            moment: world.moment,
            sky: sky(&daylight),
            forced_tiers: forced_tiers(settings.mode),
            flat_band: Vec2::new(1.0, 3.0) * settings.flat_below.max(1e-6),
            traced_band: Vec2::new(0.5, 1.0) * settings.traced_above.max(1e-6),
            grazing_boost: settings.grazing_boost,
            daylight_lift: settings.daylight_lift,
            sky_rays: if sample.uses_history { 1 } else { (4 / sample.count).max(1) },
            features: features(settings),
            probe_spacing: sample.probe_spacing(),
            vehicles: traffic.vehicles,
            vehicle_count: traffic.vehicle_count,
            lights: [district.lamps_at(self.shot.hour), traffic.headlights],
            district: district.tables,
            cull: world.culling.tables(),
            world: world.tables(),
            pixels: targets.tables(),
        };
        commands.set_constants(&constants);
        commands.fill(&targets.list_counts, 0);
        if settings.lamps_aov && sample.index == 0 {
            commands.fill(&targets.lamps, 0);
        }
        Ok(Pass { world, settings, sample, view, constants })
    }
}

/// From the triangle at each pixel to its radiance.
fn shade(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    if pass.settings.mode == Mode::Reference {
        reference::trace(commands, targets)?;
    } else {
        outdoors::surfaces(commands, targets)?;
        outdoors::window_light(commands, targets)?;
        interiors::classify(commands, pass, targets)?;
        outdoors::light(commands, pass, targets)?;
        interiors::far(commands, pass, targets)?;
        interiors::traced(commands, pass, targets)?;
        outdoors::compose(commands, targets)?;
    }
    raster::blended(commands, pass, targets)
}

fn sky(daylight: &Daylight) -> Sky {
    let &Daylight { to_sun, sun_lux, zenith, horizon, glow, cloud_lit, cloud_shade, white: _ } =
        daylight;
    Sky {
        to_sun,
        sun_lux,
        zenith,
        horizon,
        glow,
        cloud_lit,
        cloud_shade,
        ground: daylight.ground(),
        street: daylight.street(),
    }
}

/// Traced, parallax and flat. The baselines stand in for the parallax tier.
fn forced_tiers(mode: Mode) -> Vec3 {
    match mode {
        Mode::Hybrid => Vec3::ZERO,
        Mode::Traced | Mode::Reference => Vec3::X,
        Mode::Parallax | Mode::Classic | Mode::Single | Mode::Dual => Vec3::Y,
        Mode::Flat => Vec3::Z,
    }
}

fn features(settings: &Settings) -> u32 {
    let switches = [
        (settings.sun_in_rooms, layout::FEATURE_SUN_IN_ROOMS),
        (settings.reflections, layout::FEATURE_REFLECTIONS),
        (settings.spill, layout::FEATURE_SPILL),
        (settings.see_through, layout::FEATURE_SEE_THROUGH),
        (settings.motion, layout::FEATURE_MOTION),
        (settings.tier_colours, layout::FEATURE_TIER_COLOURS),
        (settings.lamps_aov, layout::FEATURE_LAMPS_AOV),
    ];
    switches.iter().filter(|(is_on, _)| *is_on).map(|(_, bit)| bit).sum()
}
