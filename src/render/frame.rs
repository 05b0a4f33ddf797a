//! The frame: its passes in order.

use std::time::Instant;

use anyhow::Result;

use super::camera::Viewpoint;
use super::exposure;
use super::in_flight::Account;
use super::layout::MotionArgs;
use super::passes::{culling, outdoors, post, raster, rays, reference};
use super::sample::Sample;
use super::scenery::Scenery;
use super::settings::{Mode, Settings};
use super::targets::Targets;
use super::times::FrameTimes;
use super::traffic::Movables;
use super::view::{Latest, View};
use crate::gpu::{Commands, ConstantsSet, Readback};
use crate::interiors::{Building, Daylight, DebugView, Interiors, Outputs};
use crate::scene::shot::Shot;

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

    /// Lights the windows of these rooms of `building`, as they are lit with the camera at the shot's eye.
    pub fn submit_window_light(
        self,
        interiors: &mut Interiors,
        view: &mut View,
        building: &Building,
        rooms: &[u32],
    ) -> Result<()> {
        let viewpoint = self.make_room(view)?;
        view.stream.follow(self.shot.eye, true)?;
        view.interiors.relight();
        let mut commands = self.begin(view, &viewpoint)?;
        let View { scenery, stream, traffic, targets, .. } = view;
        let host = self.host_work(stream.district(), scenery);
        let inputs = self.inputs(scenery, &viewpoint, &targets.g_buffer);
        let outputs = Outputs::new(&mut targets.shaded.radiance);
        let mut windows =
            interiors.begin(&mut commands, &mut view.interiors, &inputs, outputs, host)?;
        windows.list_rooms(&mut commands, building, rooms)?;
        let (mut handles, movables) =
            (windows.handles(), Movables { instances: &stream.instances, traffic });
        let light = &mut handles.window_light;
        rays::window_light(&mut commands, windows.window_rays(), &movables, &handles.lists, light)?;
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
        if sample.index == 0 && (!sample.uses_history || view.targets.picture.seen_from.is_none()) {
            self.start_afresh(view, &viewpoint)?;
        }

        let mut commands = self.begin(view, &viewpoint)?;
        let draws = self.shade(&mut commands, interiors, view, &viewpoint)?;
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
        view.in_flight.push(submission, draws, Some(account));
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
        let mut commands = self.begin(view, &viewpoint)?;
        let draws = self.shade(&mut commands, interiors, view, &viewpoint)?;
        if self.earlier.is_some() {
            self.find_motion(&mut commands, view, &viewpoint)?;
        }
        view.in_flight.push(commands.submit()?, draws, None);
        Ok(())
    }

    /// Waits for the sample before the last, and grows the buffers that this one needs.
    fn make_room(self, view: &mut View) -> Result<Viewpoint> {
        let viewpoint = Viewpoint::new(self.shot, view.scenery.anchor, view.interiors.size())?;
        let finished = view.in_flight.make_room()?;
        view.learn_from(finished)?;
        view.targets.reserve(&view.scenery.gpu, self.sample, self.settings)?;
        Ok(viewpoint)
    }

    /// After a camera cut: drops the history, and runs culling once to learn what is in view. If
    /// that could be more than the draw list holds, it waits for the count.
    fn start_afresh(self, view: &mut View, viewpoint: &Viewpoint) -> Result<()> {
        view.interiors.relight();
        loop {
            let mut commands = self.begin(view, viewpoint)?;
            view.culling.forget_what_was_seen(&mut commands);
            let movables = Movables { instances: &view.stream.instances, traffic: &view.traffic };
            culling::visibility(
                &mut commands,
                &movables,
                &mut view.culling,
                &mut view.targets.visibility,
            )?;
            let draws = view.in_flight.read_back(&mut commands, &view.culling.draw_list.draws)?;
            view.in_flight.push(commands.submit()?, draws, None);
            if view.culling.always_fits() {
                return Ok(());
            }
            let finished = view.in_flight.finish()?;
            if !view.learn_from(finished)? {
                return Ok(());
            }
        }
    }

    /// Starts a command buffer with what is new in this sample.
    fn begin(self, view: &mut View, viewpoint: &Viewpoint) -> Result<Commands> {
        if self.settings.mode == Mode::Reference && self.has_pools() {
            view.stream.district().make_long_pools(&view.scenery)?;
        }
        if self.settings.mode != Mode::Reference {
            let spent =
                (!self.settings.rereads_visibility()).then_some(&mut view.culling.draw_list);
            view.targets.rays.place(self.sample, view.interiors.size(), spent)?;
        }
        let mut commands = view.scenery.gpu.record()?;
        if view.overlaps_passes && self.settings.ray_budget.is_none() {
            commands.time_as_one("frame");
        }
        commands.pass("update");
        view.stream.upload(&mut commands);
        view.traffic.advance(
            &mut commands,
            &view.scenery,
            &mut view.stream,
            [self.shot, self.earlier.unwrap_or(self.shot)],
            viewpoint,
        )?;
        commands.set_constants(ConstantsSet::Host, &self.constants(view, viewpoint))?;
        commands.fill(&mut view.targets.rays.counts, 0);
        Ok(commands)
    }

    /// From triangles to each pixel's radiance. Returns the readback of the draws.
    fn shade(
        self,
        commands: &mut Commands,
        interiors: &mut Interiors,
        view: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<Readback> {
        let View { scenery, stream, traffic, culling, targets, in_flight, .. } = view;
        let Targets { visibility, g_buffer, rays, ambient, shaded, .. } = targets;
        let movables = &Movables { instances: &stream.instances, traffic };
        let host = self.host_work(stream.district(), scenery);
        let (has_fragment_parallax, is_inside) = (host.parallax, host.eye_window.is_some());
        let has_glow = self.has_street_glow(scenery, viewpoint);
        let (inputs, outputs) =
            (self.inputs(scenery, viewpoint, g_buffer), Outputs::new(&mut shaded.radiance));
        let mut windows = interiors.begin(commands, &mut view.interiors, &inputs, outputs, host)?;
        let mut handles = windows.handles();

        culling::visibility(commands, movables, culling, visibility)?;
        let draw_list = &culling.draw_list;
        let draws = in_flight.read_back(commands, &draw_list.draws)?;
        outdoors::g_buffer(commands, is_inside, movables, draw_list, visibility, g_buffer)?;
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
            return Ok(draws);
        }
        // Work that waits on a few long threads is followed by the walls' rays, which share nothing
        // with it and so fill the GPU meanwhile.
        let has_rooms = self.settings.mode != Mode::None;
        let mut tracer = rays::Tracer { movables, g_buffer, rays };
        tracer.list(commands)?;
        if has_rooms {
            windows.classify(commands)?;
            let (launch, light) = (windows.window_rays(), &mut handles.window_light);
            rays::window_light(commands, launch, movables, &handles.lists, light)?;
            if movables.traffic.headlights.record.lamp_count > 0 {
                rays::headlights(commands, windows.seen_rooms(), movables, &mut handles)?;
            }
        }
        tracer.mirrors_and_shadows_of_walls(commands)?;
        if has_rooms {
            windows.light_rooms(commands)?;
            tracer.rays_of_glass(commands, &mut handles)?;
            if has_fragment_parallax {
                let target = windows.tiers_image();
                raster::parallax(commands, draw_list, g_buffer, visibility, &mut handles, target)?;
            }
            windows.run_tiers(commands)?;
        }
        tracer.ambient_of_walls(commands)?;
        if let Some(launch) = windows.mirror_rays().filter(|_| has_rooms) {
            rays::mirrored_street(commands, launch, movables, &mut handles)?;
        }
        tracer.filter(commands, self.sample, viewpoint, ambient)?;
        if self.has_pools() && !stream.district().pools.is_empty() {
            tracer.pools(commands)?;
        }
        if has_rooms {
            outdoors::glass(commands, movables, g_buffer, rays, &handles, shaded)?;
        }
        outdoors::compose(commands, movables, g_buffer, rays, shaded)?;
        if self.settings.debug_view != DebugView::Off {
            outdoors::debug_view(commands, g_buffer, shaded)?;
        } else if scenery.tables.has_clear != 0 {
            outdoors::blended(commands, movables, g_buffer, rays, shaded)?;
        }
        if has_glow {
            outdoors::street_glow(commands, movables, g_buffer, shaded)?;
        }
        if is_inside && has_rooms {
            view.interiors.trace_inside(commands)?;
            outdoors::room_over_street(commands, &handles, shaded)?;
        }
        Ok(draws)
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
        let movables = Movables { instances: &view.stream.instances, traffic: &view.traffic };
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
