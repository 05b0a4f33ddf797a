//! One frame of one view, recorded in steps between which a host may do work of its own.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::daylight;
use super::inputs::{HostWork, Inputs, Outputs};
use super::kind_on_gpu::KindOnGpu;
use super::layout::{
    FEATURE_LAMPS_AOV, FEATURE_MIRROR_RAYS, InteriorFrame, InteriorHost, LAUNCH_WINDOW_RAYS,
    LIST_MIRROR_RAYS, LIST_ROOMS, NONE,
};
use super::passes::{self, Lit, TierInputs};
use super::raster::RasterTargets;
use super::shading::{DebugView, Tiers};
use super::tables::Building;
use super::view::{LitFor, View};
use super::world::Interiors;
use crate::gpu::{Commands, ConstantsSet, Format, Handle, Image, IndirectLaunch, ResourceId};

/// The labels of all the passes that the interiors record.
pub const PASSES: &[&str] = &[
    "classify",
    "window_light",
    "room_light",
    "see_through",
    "bays",
    "raster_cull",
    "raster",
    "raster_shade",
    "flat",
    "parallax",
    "traced",
    "debug_view",
    "people",
    "glass",
    "inside",
];

/// The clock wraps after this many seconds, so that single precision serves it.
const CLOCK_PERIOD: f64 = 3600.0;
/// A threshold in pixels per metre that no window reaches.
const NEVER: f32 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Classify,
    LightRooms,
    RunTiers,
    Compose,
}

/// A frame that is being recorded. Call its steps in order: [`Self::classify`],
/// [`Self::light_rooms`], [`Self::run_tiers`] and [`Self::compose`].
pub struct Recording<'a> {
    view: &'a mut View,
    outputs: Outputs<'a>,
    panes: Handle,
    host: HostWork,
    tiers: Tiers,
    debug_view: DebugView,
    shaders: passes::TracedShaders,
    /// Why the tiers cannot run, if they cannot.
    missing_bake: Option<&'static str>,
    constants: Option<ResourceId>,
    next: Step,
}

/// What a host's shaders read and write through `glsl/interiors/interiors.glsl`, for the
/// [`Access`](crate::Access) of its commands.
#[non_exhaustive]
pub struct Handles {
    /// The lists of stale windows, exit rays and mirror rays.
    pub lists: Handle,
    /// What each window sees of the outdoors.
    pub window_light: Handle,
    /// The light terms and tiers of each room in view.
    pub room_light: Handle,
    /// What the exit rays find, and later the mirror rays themselves.
    pub exit_rays: Handle,
    /// What the tiers have found at each pixel, and the lamps AOV.
    pub tiers: Handle,
}

impl Interiors {
    /// Records a whole frame. It neither submits nor waits.
    ///
    /// # Errors
    ///
    /// As [`Self::begin`] and [`Recording::classify`].
    pub fn record(
        &mut self,
        commands: &mut Commands,
        view: &mut View,
        inputs: &Inputs,
        outputs: Outputs,
    ) -> Result<()> {
        let mut recording = self.begin(commands, view, inputs, outputs, HostWork::default())?;
        recording.classify(commands)?;
        recording.light_rooms(commands)?;
        recording.run_tiers(commands)?;
        recording.compose(commands)
    }

    /// Starts a frame in which the host does some of the work. It records the changes to the
    /// buildings and the frame's constants, after which the host's shaders can read the rooms.
    ///
    /// # Errors
    ///
    /// If the view, the commands or an image belongs elsewhere, an image has the wrong size or format,
    /// the projection is of neither kind, or the device fails.
    pub fn begin<'a>(
        &mut self,
        commands: &mut Commands,
        view: &'a mut View,
        inputs: &Inputs,
        outputs: Outputs<'a>,
        host: HostWork,
    ) -> Result<Recording<'a>> {
        self.check(view, inputs, &outputs)?;
        let camera = inputs.camera(self.options.origin, view.size)?;
        self.upload(commands)?;
        view.reserve(commands, self.tables.capacities())?;
        view.has_floors = self.tables.has_floors;
        if view.has_floors {
            view.lists.bays.reserve::<u32>(view.size.element_product() as usize)?;
        }
        if let Some(aov) = host.lamps_aov {
            view.prepare_lamps_aov(commands, aov.is_first)?;
        }
        commands.fill(&mut view.lists.counts, 0);

        let &Inputs { hour, daylight, shading, .. } = inputs;
        let light = LitFor {
            hour,
            daylight,
            generation: self.tables.generation,
            is_traced: host.window_rays,
        };
        let is_raster = shading.tiers == Tiers::Raster;
        if is_raster && view.raster.is_none() {
            view.raster = Some(RasterTargets::new(&self.gpu, view.size)?);
        }
        let traced_above = if is_raster { NEVER } else { shading.traced_above.max(1e-6) };
        // Nothing tells when the contents of the host's table change.
        let light = inputs.visibility.is_none().then_some(light);
        if light.is_none() || view.lit_for != light {
            view.epoch = view.epoch.wrapping_add(1);
        }
        (view.lit_for, view.stamp) = (light, view.stamp.wrapping_add(1));
        view.has_people = shading.people && self.kinds.iter().any(|it| it.record.person_count > 0);
        let constants = InteriorFrame {
            size: view.size,
            camera,
            sky: daylight::record(&daylight, &self.sky_textures()),
            exposure: 1.0 / daylight.white,
            hour,
            seconds: inputs.seconds.rem_euclid(CLOCK_PERIOD) as f32,
            stamp: view.stamp,
            epoch: view.epoch,
            forced_tiers: shading.forced_tiers(),
            flat_band: shading.flat_band(),
            traced_band: Vec2::new(0.5, 1.0) * traced_above,
            grazing_boost: shading.grazing_boost,
            daylight_lift: shading.daylight_lift,
            lamps_weight: host.lamps_aov.map_or(0.0, |aov| aov.weight),
            features: shading.feature_bits()
                | host.lamps_aov.map_or(0, |_| FEATURE_LAMPS_AOV)
                | if host.mirror_rays { FEATURE_MIRROR_RAYS } else { 0 },
            debug_view: shading.debug_view.number(),
            raster: view.raster.as_ref().map(|raster| raster.record(&camera)).unwrap_or_default(),
            tables: self.tables.record(&self.kind_table, self.bake_table.as_ref()),
            view: view.record(),
            host: self.host_record(inputs, &outputs, &host),
        };
        commands.set_constants(ConstantsSet::Interiors, &constants)?;
        // As `classify.comp` sorts the rooms.
        let is_plain = |KindOnGpu { record, .. }: &KindOnGpu| {
            record.has_layers == 0 && (record.mover_count == 0 || !shading.motion)
        };
        Ok(Recording {
            view,
            outputs,
            panes: Handle::of(
                &[Some(inputs.window_ids), inputs.pane_distance, inputs.reflection].as_slice(),
            ),
            shaders: passes::TracedShaders {
                has_sun: shading.sun_in_rooms && (daylight.sun_lux.x > 0.0 || host.window_lamps),
                full: self.tables.has_floors || !self.kinds.iter().all(is_plain),
                plain: self.kinds.iter().any(is_plain),
            },
            missing_bake: self.missing_bake(shading.tiers, host.eye_window.is_some()),
            host,
            tiers: shading.tiers,
            debug_view: shading.debug_view,
            constants: commands.constants_id(ConstantsSet::Interiors),
            next: Step::Classify,
        })
    }

    fn check(&self, view: &View, inputs: &Inputs, outputs: &Outputs) -> Result<()> {
        ensure!(view.owner == self.id, "the view was made by other interiors");
        let colour = Format::R16G16B16A16_SFLOAT;
        let images = [
            ("window_ids", Some(inputs.window_ids), Format::R32_UINT),
            ("pane_distance", inputs.pane_distance, Format::R32_SFLOAT),
            ("reflection", inputs.reflection, colour),
            ("radiance", Some(&*outputs.radiance), colour),
            ("distance", outputs.distance.as_deref(), Format::R32_SFLOAT),
            ("tiers_image", Some(&view.tiers.image), colour),
        ];
        for (name, image, format) in images {
            let Some(image) = image else { continue };
            ensure!(Arc::ptr_eq(&image.gpu, &self.gpu), "`{name}` is an image of another device");
            ensure!(
                image.format() == format,
                "`{name}` must be {format:?}, and is {:?}",
                image.format()
            );
            ensure!(
                image.size() == view.size,
                "`{name}` is {} pixels, and the view is {}",
                image.size(),
                view.size
            );
        }
        if let Some(table) = inputs.visibility {
            let needed = u64::from(self.tables.window_id_end()) * size_of::<Vec2>() as u64;
            ensure!(
                Arc::ptr_eq(&table.gpu, &self.gpu),
                "`visibility` is a buffer of another device"
            );
            ensure!(
                table.bytes() >= needed,
                "`visibility` has {} bytes, and the windows need {needed}",
                table.bytes()
            );
        }
        let daylight = &inputs.daylight;
        ensure!(daylight.to_sun.is_normalized(), "the direction to the sun must be of unit length");
        ensure!(
            daylight.white.is_normal() && daylight.white > 0.0,
            "`daylight.white` must be above zero"
        );
        Ok(())
    }

    fn host_record(&self, inputs: &Inputs, outputs: &Outputs, host: &HostWork) -> InteriorHost {
        let index = |image: Option<&Image>| image.map_or(NONE, Image::storage_index);
        let circle = |(centre, radius): (glam::DVec2, f32)| {
            (centre - self.options.origin.xz()).as_vec2().extend(radius)
        };
        let exit_rays = host.exit_rays.clone().unwrap_or(NEVER..2.0 * NEVER);
        InteriorHost {
            window_image: inputs.window_ids.storage_index(),
            pane_distance_image: index(inputs.pane_distance),
            reflection_image: index(inputs.reflection),
            radiance_image: outputs.radiance.storage_index(),
            distance_image: index(outputs.distance.as_deref()),
            visibility: inputs.visibility.map(Into::into).unwrap_or_default(),
            relight_circle: host.relight_circle.map_or(Vec3::ZERO, circle),
            exit_ray_band: Vec2::new(exit_rays.start, exit_rays.end),
            eye_window: host.eye_window.unwrap_or(NONE),
        }
    }
}

impl View {
    /// Traces the room of [`HostWork::eye_window`] from within, for `inside_at`. It overwrites the tiers'
    /// results, so it comes after the frame's other steps and the host's pass with `shade_window`.
    ///
    /// # Errors
    ///
    /// If [`Recording::run_tiers`] has not run for this view in the latest frame of `commands`, or
    /// the device fails.
    pub fn trace_inside(&mut self, commands: &mut Commands) -> Result<()> {
        let frame = commands.constants_id(ConstantsSet::Interiors);
        ensure!(
            frame.is_some() && frame == self.finished_frame,
            "the tiers of this view have not run in the latest frame of these commands"
        );
        commands.pass("inside");
        let Self { size, lists, window_light, room_light, beyond, tiers, .. } = self;
        if self.has_floors {
            passes::bays_from_inside(commands, *size, room_light, lists)?;
        }
        passes::inside(commands, self.has_people, lists, window_light, room_light, beyond, tiers)
    }
}

impl Recording<'_> {
    /// Lists the rooms in view, each tier's pixels, and the windows whose light is out of date.
    /// A host with [`HostWork::window_rays`] traces those next.
    ///
    /// # Errors
    ///
    /// If the bakes that the tiers need have not been made. Any step also fails if it is out of
    /// order, if another frame has begun in `commands`, or if the device does.
    pub fn classify(&mut self, commands: &mut Commands) -> Result<()> {
        self.check_bake(commands)?;
        let View { size, lists, tiers, .. } = &mut *self.view;
        commands.pass("classify");
        let cleared = self.host.parallax.then_some(&mut tiers.image);
        passes::classify(commands, *size, &self.panes, lists, cleared)?;
        self.list_stale_windows(commands)
    }

    /// As [`Self::classify`], but lists no pixels, and these rooms whether they are in view or not.
    /// They count from the first of `building`. It serves a [`ForwardPacker`](super::ForwardPacker).
    ///
    /// # Errors
    ///
    /// As [`Self::classify`], and if the rooms are out of range or not ascending.
    pub fn list_rooms(
        &mut self,
        commands: &mut Commands,
        building: &Building,
        rooms: &[u32],
    ) -> Result<()> {
        self.check_bake(commands)?;
        self.view.lists.set_rooms(commands, &building.room_ids(self.view.owner, rooms)?)?;
        self.list_stale_windows(commands)
    }

    fn check_bake(&self, commands: &Commands) -> Result<()> {
        ensure!(
            self.missing_bake.is_none(),
            "call `Interiors::{}` first",
            self.missing_bake.unwrap_or_default()
        );
        self.check_step(commands, Step::Classify)
    }

    fn list_stale_windows(&mut self, commands: &mut Commands) -> Result<()> {
        let View { lists, launches, window_light, .. } = &mut *self.view;
        passes::count(commands, lists, launches)?;
        commands.pass("window_light");
        passes::stale_windows(commands, lists, launches, window_light)?;
        if !self.host.window_rays {
            passes::open_sky(commands, lists, launches, window_light)?;
        }
        self.next = Step::LightRooms;
        Ok(())
    }

    /// Weighs each room's light, and lists the exit rays. A host with [`HostWork::exit_rays`] or
    /// [`HostWork::parallax`] does that work next.
    ///
    /// # Errors
    ///
    /// As [`Self::classify`].
    pub fn light_rooms(&mut self, commands: &mut Commands) -> Result<()> {
        self.check_step(commands, Step::LightRooms)?;
        let View { lists, launches, window_light, room_light, beyond, has_floors, .. } =
            &mut *self.view;
        commands.pass("room_light");
        passes::room_light(commands, lists, launches, window_light, room_light)?;
        commands.pass("see_through");
        let lit = Lit { panes: &self.panes, window_light, room_light };
        passes::see_through(commands, &lit, launches, lists, beyond)?;
        if *has_floors && self.tiers != Tiers::Raster {
            commands.pass("bays");
            passes::bays(commands, &lit, launches, None, lists)?;
        }
        self.next = Step::RunTiers;
        Ok(())
    }

    /// Finds each pixel's radiance behind the glass. A host with [`HostWork::mirror_rays`] traces
    /// those next. It may then call `shade_window` from its own shader, in place of [`Self::compose`].
    ///
    /// # Errors
    ///
    /// As [`Self::classify`].
    pub fn run_tiers(&mut self, commands: &mut Commands) -> Result<()> {
        self.check_step(commands, Step::RunTiers)?;
        let View {
            lists,
            launches,
            window_light,
            room_light,
            beyond,
            tiers: results,
            raster,
            has_people,
            has_floors,
            ..
        } = &mut *self.view;
        let lit = Lit { panes: &self.panes, window_light, room_light };
        let has_sun = self.shaders.has_sun;
        if let (Tiers::Raster, Some(raster)) = (self.tiers, &mut *raster) {
            raster.draw(commands, &TierInputs { lit, lists, launches, beyond, has_sun })?;
            if *has_floors {
                commands.pass("bays");
                passes::bays(commands, &lit, launches, Some(raster), lists)?;
            }
        }
        let inputs = TierInputs { lit, lists, launches, beyond, has_sun };
        let runs_parallax = match self.tiers {
            Tiers::Hybrid | Tiers::Parallax => !self.host.parallax,
            Tiers::Baseline(_) => true,
            Tiers::Traced | Tiers::Flat | Tiers::Raster => false,
        };
        if runs_parallax {
            commands.pass("parallax");
            passes::parallax(commands, self.tiers, &inputs, results)?;
        }
        if let (Tiers::Raster, Some(raster)) = (self.tiers, &*raster) {
            commands.pass("raster_shade");
            passes::shade_raster(commands, &inputs, raster, results)?;
        }
        if matches!(self.tiers, Tiers::Hybrid | Tiers::Flat | Tiers::Raster) {
            // The parallax and flat tiers wait mostly on memory, so they run side by side, which a
            // timestamp between them would prevent.
            if !runs_parallax {
                commands.pass("flat");
            }
            let beside_parallax = runs_parallax && self.host.lamps_aov.is_none();
            passes::flat(commands, &inputs, results, self.outputs.radiance, beside_parallax)?;
        }
        if matches!(self.tiers, Tiers::Hybrid | Tiers::Traced) {
            commands.pass("traced");
            passes::traced(commands, &lit, self.shaders, launches, lists, beyond, results)?;
            if self.host.mirror_rays {
                passes::count(commands, lists, launches)?;
            }
        }
        if !self.debug_view.shows_light() {
            commands.pass("debug_view");
            passes::debug_view(commands, self.tiers, &lit, lists, raster.as_ref(), results)?;
        }
        if *has_people {
            commands.pass("people");
            passes::people(commands, &lit, lists, beyond, results, self.outputs.radiance)?;
        }
        (self.next, self.view.finished_frame) = (Step::Compose, self.constants);
        Ok(())
    }

    /// Writes the outputs.
    ///
    /// # Errors
    ///
    /// As [`Self::classify`].
    pub fn compose(mut self, commands: &mut Commands) -> Result<()> {
        self.check_step(commands, Step::Compose)?;
        let View { window_light, room_light, tiers, .. } = &*self.view;
        commands.pass("glass");
        passes::compose(
            commands,
            &Lit { panes: &self.panes, window_light, room_light },
            tiers,
            &mut self.outputs,
        )
    }

    /// For the access of the host's own commands.
    pub fn handles(&self) -> Handles {
        let View { lists, window_light, room_light, beyond, tiers, .. } = &*self.view;
        Handles {
            lists: Handle::of(lists),
            window_light: Handle::of(window_light),
            room_light: Handle::of(room_light),
            exit_rays: Handle::of(beyond),
            tiers: Handle::of(tiers),
        }
    }

    /// A thread for each ray that `window_ray` gives, after [`Self::classify`].
    pub fn window_rays(&self) -> IndirectLaunch<'_> {
        self.view.launches.of(LAUNCH_WINDOW_RAYS)
    }

    /// A thread for each room whose windows `seen_window` gives, after [`Self::classify`].
    pub fn seen_rooms(&self) -> IndirectLaunch<'_> {
        self.view.launches.of(LIST_ROOMS)
    }

    /// A thread for each ray that `mirror_ray_of` gives, after [`Self::run_tiers`]. `None` if there
    /// can be none.
    pub fn mirror_rays(&self) -> Option<IndirectLaunch<'_>> {
        let has_any = self.host.mirror_rays && matches!(self.tiers, Tiers::Hybrid | Tiers::Traced);
        has_any.then(|| self.view.launches.of(LIST_MIRROR_RAYS))
    }

    /// The colour attachment to which a host with [`HostWork::parallax`] adds `shade_parallax`.
    pub fn tiers_image(&mut self) -> &mut Image {
        &mut self.view.tiers.image
    }

    fn check_step(&self, commands: &Commands, step: Step) -> Result<()> {
        ensure!(self.next == step, "the next step of this frame is {:?}, not {step:?}", self.next);
        ensure!(
            commands.constants_id(ConstantsSet::Interiors) == self.constants,
            "this frame was begun in other commands, or another has begun since"
        );
        Ok(())
    }
}
