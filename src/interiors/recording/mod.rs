//! One frame of one view, recorded in steps between which a host may do work of its own.

mod begin;

use anyhow::{Result, ensure};

use super::inputs::{HostWork, Outputs};
use super::layout::{LAUNCH_MIRROR_RAYS, LAUNCH_WINDOW_RAYS, LIST_EXIT_RAYS, LIST_ROOMS};
use super::passes::{self, Lit, TierInputs};
use super::shading::{DebugView, Tiers};
use super::tables::Building;
use super::view::View;
use crate::gpu::{Commands, ConstantsSet, Handle, Image, IndirectLaunch, ResourceId};

/// The labels of all the passes that the interiors record.
pub const PASSES: &[&str] = &[
    "classify",
    "window_light",
    "room_light",
    "radiosity",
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
    has_radiosity: bool,
    /// Why the tiers cannot run, if they cannot.
    missing_bake: Option<&'static str>,
    constants: Option<ResourceId>,
    next: Step,
}

/// What a host's shaders read and write through `glsl/interiors/interiors.glsl`, for the
/// [`Access`](crate::Access) of its commands.
#[non_exhaustive]
pub struct Handles {
    /// The lists of pixels, rooms, stale windows and exit rays.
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

impl View {
    /// For the access of the host's own commands, once a frame has been recorded.
    pub fn handles(&self) -> Handles {
        let Self { lists, window_light, room_light, beyond, tiers, .. } = self;
        Handles {
            lists: Handle::of(lists),
            window_light: Handle::of(window_light),
            room_light: Handle::of(room_light),
            exit_rays: Handle::of(beyond),
            tiers: Handle::of(tiers),
        }
    }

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
            passes::bays_from_inside(commands, *size, room_light, beyond)?;
        }
        passes::wall_light(commands, *size, window_light, room_light)?;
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
    /// [`Self::light_rooms`] solves the radiosity of them all, if there are no more than
    /// [`ForwardPacker::ROOMS_AT_ONCE`](super::ForwardPacker::ROOMS_AT_ONCE).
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
        let has_budget = self.host.relight_budget.is_some();
        passes::stale_windows(commands, has_budget, lists, launches, window_light)?;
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
        if self.host.relight_budget.is_some() {
            passes::shared_light(commands, lists, launches, window_light)?;
        }
        passes::room_light(commands, lists, launches, window_light, room_light)?;
        if self.has_radiosity {
            commands.pass("radiosity");
            passes::count(commands, lists, launches)?;
            passes::radiosity(commands, lists, launches, window_light, room_light)?;
        }
        commands.pass("see_through");
        let lit = Lit { panes: &self.panes, window_light, room_light };
        passes::see_through(commands, &lit, launches, lists, beyond)?;
        if self.host.exit_rays.is_some() {
            passes::count(commands, lists, launches)?;
        }
        if *has_floors && self.tiers != Tiers::Raster {
            commands.pass("bays");
            passes::bays(commands, self.tiers, &lit, launches, None, lists, beyond)?;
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
                passes::bays(commands, self.tiers, &lit, launches, Some(raster), lists, beyond)?;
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
        }
        if !self.debug_view.shows_light() {
            commands.pass("debug_view");
            passes::debug_view(commands, self.tiers, &lit, beyond, raster.as_ref(), results)?;
        }
        if *has_people {
            commands.pass("people");
            passes::people(commands, &lit, beyond, results, self.outputs.radiance)?;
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
        self.view.handles()
    }

    /// A thread for each ray that `window_ray` gives, after [`Self::classify`].
    pub fn window_rays(&self) -> IndirectLaunch<'_> {
        self.view.launches.of(LAUNCH_WINDOW_RAYS)
    }

    /// A thread for each room whose windows `seen_window` gives, after [`Self::classify`].
    pub fn seen_rooms(&self) -> IndirectLaunch<'_> {
        self.view.launches.of(LIST_ROOMS)
    }

    /// A thread for each exit ray, after [`Self::light_rooms`].
    pub fn exit_rays(&self) -> IndirectLaunch<'_> {
        self.view.launches.of(LIST_EXIT_RAYS)
    }

    /// The threads for `mirror_ray_of`, after [`Self::run_tiers`]. `None` if there
    /// can be none.
    pub fn mirror_rays(&self) -> Option<IndirectLaunch<'_>> {
        let has_any = self.host.mirror_rays && matches!(self.tiers, Tiers::Hybrid | Tiers::Traced);
        has_any.then(|| self.view.launches.of(LAUNCH_MIRROR_RAYS))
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
