//! The frame: its passes in order.

use std::time::Instant;

use anyhow::Result;

use super::camera::Viewpoint;
use super::exposure;
use super::in_flight::{Account, Counts};
use super::layout::{Frame, MotionArgs};
use super::passes::{culling, outdoors, post, raster, rays, reference};
use super::sample::Sample;
use super::scenery::Scenery;
use super::settings::{Mode, Settings};
use super::targets::Targets;
use super::times::FrameTimes;
use super::traffic::Movables;
use super::view::{Latest, View};
use crate::gpu::{Commands, ConstantsSet, Lane};
use crate::interiors::{Building, Daylight, DebugView, Interiors, Outputs};
use crate::scene::shot::Shot;

/// How far [`FramePlan::light`] goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// The rooms in view and their sizes on screen are known.
    RoomsListed,
    Shaded,
}

/// One sample of a picture.
#[derive(Clone, Copy)]
pub struct FramePlan<'a> {
    pub shot: &'a Shot,
    pub settings: &'a Settings,
    pub sample: Sample,
    pub daylight: Daylight,
    /// The shot of the frame before, to which the motion vectors point.
    pub earlier: Option<&'a Shot>,
}

impl<'a> FramePlan<'a> {
    pub fn new(scenery: &Scenery, shot: &'a Shot, settings: &'a Settings, sample: Sample) -> Self {
        Self { shot, settings, sample, daylight: scenery.world.sky.daylight(shot), earlier: None }
    }

    pub fn after(self, earlier: Option<&'a Shot>) -> Self {
        Self { earlier, ..self }
    }

    /// Lights these rooms of `building` and their windows, as they are lit with the camera at the shot's eye.
    pub fn submit_room_light(
        self,
        interiors: &mut Interiors,
        view: &mut View,
        building: &Building,
        rooms: &[u32],
    ) -> Result<()> {
        let viewpoint = self.make_room(view)?;
        view.stream.follow(self.shot.eye, true)?;
        view.interiors.relight();
        let mut commands = self.begin(view, &viewpoint, false)?;
        self.update_for_lighting(&mut commands, view, &viewpoint)?;
        let View { scenery, stream, traffic, targets, .. } = view;
        let host = self.host_work(stream.district(), scenery);
        let inputs = self.inputs(scenery, &viewpoint, &targets.g_buffer);
        let outputs = Outputs::new(&mut targets.shaded.radiance);
        let mut windows =
            interiors.begin(&mut commands, &mut view.interiors, &inputs, outputs, host)?;
        windows.list_rooms(&mut commands, building, rooms)?;
        let (mut handles, movables) =
            (windows.handles(), Movables { instances: stream.lit_instances(), traffic });
        let light = &mut handles.window_light;
        rays::window_light(&mut commands, windows.window_rays(), &movables, &handles.lists, light)?;
        windows.light_rooms(&mut commands)?;
        commands.submit()?.wait().map(drop)
    }

    /// Submits the sample, and with a frame's last the passes that finish the picture.
    pub fn submit(self, interiors: &mut Interiors, view: &mut View) -> Result<()> {
        self.try_submit(interiors, view).inspect_err(|_| {
            // The commands were not submitted, so neither their uploads nor their history exist.
            view.stream.upload_again();
            view.drop_history();
        })
    }

    fn try_submit(self, interiors: &mut Interiors, view: &mut View) -> Result<()> {
        let Self { shot, settings, sample, .. } = self;
        let viewpoint = self.make_room(view)?;
        let start = Instant::now();
        let streamed = view.stream.follow(shot.eye, !view.is_live || sample.sequence == 0)?;
        let is_cut = !sample.uses_history || view.targets.picture.seen_from.is_none();
        if sample.index == 0 {
            if is_cut {
                self.start_afresh(interiors, view, &viewpoint)?;
            }
            self.fill_pool(interiors, view, is_cut)?;
        }

        let (mut commands, counts) = self.shade(interiors, view, &viewpoint)?;
        if sample.uses_history && sample.is_last() {
            self.find_motion(&mut commands, view, &viewpoint)?;
        }
        self.post_process(&mut commands, view, &viewpoint)?;
        let submission = commands.submit()?;
        let cpu_ms = start.elapsed().saturating_sub(submission.waited()).as_secs_f64() * 1e3;
        let account = Account {
            times: FrameTimes {
                cpu_ms,
                cells_missing: streamed.cells_missing,
                ..FrameTimes::default()
            },
            began: start,
            streaming: streamed.submission,
            ends_frame: sample.is_last(),
            ray_budget: settings.ray_budget,
        };
        view.in_flight.push(submission, counts, Some(account));
        view.latest = Some(Latest {
            shot: shot.clone(),
            settings: settings.clone(),
            earlier: self.earlier.cloned(),
        });
        Ok(())
    }

    /// Submits the sample for its AOVs, and leaves the picture and its history alone.
    pub fn submit_aovs(self, interiors: &mut Interiors, view: &mut View) -> Result<()> {
        let viewpoint = self.make_room(view)?;
        view.stream.follow(self.shot.eye, true)?;
        let (mut commands, counts) = self.shade(interiors, view, &viewpoint)?;
        if self.earlier.is_some() {
            self.find_motion(&mut commands, view, &viewpoint)?;
        }
        view.in_flight.push(commands.submit()?, counts, None);
        Ok(())
    }

    /// Waits for the sample before the last, and grows the buffers that this one needs.
    fn make_room(self, view: &mut View) -> Result<Viewpoint> {
        let viewpoint = Viewpoint::new(self.shot, view.scenery.anchor, view.interiors.size())?;
        let finished = view.in_flight.make_room()?;
        view.learn_from(finished)?;
        let spares_visibility = self.spares_visibility(view);
        view.targets.reserve(&view.scenery.gpu, self.sample, self.settings, spares_visibility)?;
        if view.is_pipelined() {
            view.stream.keep_a_copy()?;
        }
        if spares_visibility {
            view.culling.make_ample()?;
        }
        Ok(viewpoint)
    }

    /// Whether the lighting must keep out of the memory of the visibility buffer and the draw list.
    fn spares_visibility(self, view: &View) -> bool {
        self.settings.rereads_visibility() || view.is_pipelined()
    }

    /// Whether the lighting goes to the compute queues, and the raster runs beside the last frame's.
    fn is_spread(self, view: &View) -> bool {
        let draws_later = self.settings.rereads_visibility() || self.settings.mode == Mode::Raster;
        view.is_pipelined()
            && self.overlaps_passes(view)
            && self.sample.stands_alone()
            && !draws_later
    }

    fn overlaps_passes(self, view: &View) -> bool {
        view.overlaps_passes && self.settings.ray_budget.is_none()
    }

    /// Starts a command buffer with all that the raster needs of what is new in this sample.
    pub(super) fn begin(
        self,
        view: &mut View,
        viewpoint: &Viewpoint,
        is_spread: bool,
    ) -> Result<Commands> {
        if self.settings.mode == Mode::Reference && self.has_pools() {
            view.stream.district().make_long_pools(&view.scenery)?;
        }
        if self.settings.mode != Mode::Reference {
            let spent = (!self.spares_visibility(view)).then_some(&mut view.culling.draw_list);
            view.targets.rays.place(self.sample, view.interiors.size(), spent)?;
        }
        let mut commands = view.scenery.gpu.record()?;
        if is_spread {
            commands.spread();
        } else if self.overlaps_passes(view) {
            commands.time_as_one();
        }
        commands.pass("update");
        view.stream.upload(&mut commands);
        let has_motion = self.sample.uses_history || self.earlier.is_some();
        let shots = (self.shot, has_motion.then(|| self.earlier.unwrap_or(self.shot)));
        view.traffic.place(&mut commands, &view.scenery, &mut view.stream, shots, viewpoint)?;
        let constants = self.constants(view, viewpoint, &view.stream.instances);
        commands.set_constants(ConstantsSet::Host, &constants)?;
        Ok(commands)
    }

    /// Fills the visibility buffer, and reads back how much that drew.
    pub(super) fn rasterize(self, commands: &mut Commands, view: &mut View) -> Result<Counts> {
        let movables = Movables { instances: &view.stream.instances, traffic: &view.traffic };
        culling::visibility(commands, &movables, &mut view.culling, &mut view.targets.visibility)?;
        view.in_flight.read_back(commands, &view.culling.draw_list.draws, view.kind_sizes.len())
    }

    /// The rest of what is new, which the last frame's lighting may be reading until now. Returns the constants.
    fn update_for_lighting(
        self,
        commands: &mut Commands,
        view: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<Frame> {
        commands.pass("update");
        view.stream.hand_on(commands);
        view.traffic.upload(commands)?;
        commands.fill(&mut view.targets.rays.counts, 0);
        let constants = self.constants(view, viewpoint, view.stream.lit_instances());
        commands.set_constants(ConstantsSet::Host, &constants)?;
        Ok(constants)
    }

    /// From triangles to each pixel's radiance.
    fn shade(
        self,
        interiors: &mut Interiors,
        view: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<(Commands, Counts)> {
        let mut commands = self.begin(view, viewpoint, self.is_spread(view))?;
        let mut counts = self.rasterize(&mut commands, view)?;
        commands.go_on_in(Lane::Graphics)?;
        self.light(&mut commands, interiors, view, viewpoint, Until::Shaded)?;
        if self.settings.mode == Mode::Hybrid && self.sample.is_last() {
            counts.add_sizes(&mut commands, view.interiors.kind_sizes());
        }
        Ok((commands, counts))
    }

    /// From the visibility buffer on.
    pub(super) fn light(
        self,
        commands: &mut Commands,
        interiors: &mut Interiors,
        view: &mut View,
        viewpoint: &Viewpoint,
        until: Until,
    ) -> Result<()> {
        let constants = self.update_for_lighting(commands, view, viewpoint)?;
        let View { scenery, stream, traffic, culling, targets, .. } = view;
        let Targets { visibility, g_buffer, rays, ambient, shaded, .. } = targets;
        let movables = &Movables { instances: stream.lit_instances(), traffic };
        let host = self.host_work(stream.district(), scenery);
        let (has_fragment_parallax, is_inside) = (host.parallax, host.eye_window.is_some());
        let has_glow = self.has_street_glow(scenery, viewpoint);
        let (inputs, outputs) =
            (self.inputs(scenery, viewpoint, g_buffer), Outputs::new(&mut shaded.radiance));
        let mut windows = interiors.begin(commands, &mut view.interiors, &inputs, outputs, host)?;
        let mut handles = windows.handles();

        let draw_list = &culling.draw_list;
        outdoors::g_buffer(commands, is_inside, movables, draw_list, visibility, g_buffer)?;
        if until == Until::RoomsListed {
            return windows.classify(commands);
        }
        if self.settings.mode == Mode::Reference {
            reference::trace(
                commands,
                movables,
                draw_list,
                visibility,
                g_buffer,
                &mut handles.tiers,
                shaded,
            )?;
            if has_glow {
                outdoors::street_glow(commands, movables, g_buffer, shaded)?;
            }
            return Ok(());
        }
        // Each pass of rays ends on a few long threads. The rooms and the outdoors share nothing until
        // the glass, so on two queues each fills the GPU while the other waits for those.
        let has_rooms = self.settings.mode != Mode::None;
        commands.go_on_in(Lane::Left)?;
        if has_rooms {
            windows.classify(commands)?;
            let (launch, light) = (windows.window_rays(), &mut handles.window_light);
            rays::window_light(commands, launch, movables, &handles.lists, light)?;
            if movables.traffic.headlights.record.lamp_count > 0 {
                rays::headlights(commands, windows.seen_rooms(), movables, &mut handles)?;
            }
            windows.light_rooms(commands)?;
            rays::exit_rays(commands, windows.exit_rays(), movables, g_buffer, &mut handles)?;
            if has_fragment_parallax {
                let target = windows.tiers_image();
                raster::parallax(commands, draw_list, g_buffer, visibility, &mut handles, target)?;
            }
            windows.run_tiers(commands)?;
            if let Some(launch) = windows.mirror_rays() {
                rays::mirrored_street(commands, launch, movables, &mut handles)?;
            }
        }
        let is_debug_view = self.settings.debug_view != DebugView::Off;
        for band in 0..rays.band_count() {
            if band > 0 {
                rays.go_to_band(band);
                commands.pass("update");
                commands.fill(&mut rays.counts, 0);
                commands.set_constants(
                    ConstantsSet::Host,
                    &Frame { rays: rays.record(), ..constants },
                )?;
            }
            commands.go_on_in(Lane::Right)?;
            let mut tracer = rays::Tracer { movables, g_buffer, rays };
            tracer.list(commands)?;
            tracer.trace(commands, has_rooms)?;
            tracer.filter(commands, self.sample, viewpoint, ambient)?;
            if self.has_pools() && !stream.district().pools.is_empty() {
                tracer.pools(commands)?;
            }
            commands.go_on_in(Lane::Joined)?;
            if has_rooms {
                outdoors::glass(commands, movables, g_buffer, rays, &handles, shaded)?;
            }
            outdoors::compose(commands, movables, g_buffer, rays, shaded)?;
            if scenery.tables.has_clear != 0 && !is_debug_view {
                outdoors::blended(commands, movables, g_buffer, rays, shaded)?;
            }
        }
        if is_debug_view {
            outdoors::debug_view(commands, g_buffer, shaded)?;
        }
        if has_glow {
            outdoors::street_glow(commands, movables, g_buffer, shaded)?;
        }
        if is_inside && has_rooms {
            view.interiors.trace_inside(commands)?;
            outdoors::room_over_street(commands, &handles, shaded)?;
        }
        Ok(())
    }

    fn find_motion(self, commands: &mut Commands, view: &mut View, now: &Viewpoint) -> Result<()> {
        let earlier = self.earlier.unwrap_or(self.shot);
        let before = Viewpoint::new(earlier, view.scenery.anchor, view.interiors.size())?;
        let args = MotionArgs {
            previous_camera: before.camera,
            eye_moved: (now.eye - before.eye).as_vec3(),
            seconds_ago: (self.shot.seconds - earlier.seconds) as f32,
            earlier_poses: view.traffic.earlier_poses(),
            has_tiers: (self.settings.mode != Mode::Reference).into(),
        };
        let Targets { g_buffer, shaded, .. } = &mut view.targets;
        let movables = Movables { instances: view.stream.lit_instances(), traffic: &view.traffic };
        post::motion(commands, &args, &movables, &view.interiors.handles(), shaded, g_buffer)
    }

    /// From samples of radiance to the picture on display.
    fn post_process(
        self,
        commands: &mut Commands,
        View { scenery, targets, interiors, .. }: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<()> {
        let Self { shot, settings, sample, .. } = self;
        let Targets { g_buffer, shaded, picture, matte, spare, .. } = targets;
        for (source, layer) in [
            (Some(&mut shaded.radiance), Some(&mut *picture)),
            (shaded.matte.as_mut(), matte.as_mut()),
        ] {
            if let Some((source, layer)) = source.zip(layer).filter(|_| !sample.stands_alone()) {
                let mean = (!sample.uses_history).then_some(&mut layer.image);
                post::accumulate(commands, sample.index, source, &mut layer.sums, mean)?;
            }
        }
        if !sample.is_last() {
            return Ok(());
        }
        for (source, layer) in [(&shaded.radiance, picture)]
            .into_iter()
            .chain(shaded.matte.as_ref().zip(matte.as_mut()))
        {
            if sample.uses_history {
                let spare = spare.as_mut().unwrap_or(interiors.spare_image());
                post::taa(commands, settings.taa, (g_buffer, shaded), source, layer, spare)?;
            }
            layer.seen_from = sample.uses_history.then_some(*viewpoint);
        }
        let gain = exposure::gain(&scenery.rooms, shot, self.daylight.white, settings);
        post::develop(commands, gain, settings, targets.developing())
    }
}
