//! Starts a frame: checks what the host has given, and records the frame's constants.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Recording, Step};
use crate::gpu::{Commands, ConstantsSet, Format, Handle, Image};
use crate::interiors::inputs::{HostWork, Inputs, Outputs};
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::layout::{
    FEATURE_LAMPS_AOV, FEATURE_MIRROR_RAYS, InteriorFrame, InteriorHost, NONE, OLDEST_LIGHT,
};
use crate::interiors::raster::RasterTargets;
use crate::interiors::shading::Tiers;
use crate::interiors::view::{LitFor, View};
use crate::interiors::world::Interiors;
use crate::interiors::{daylight, passes};

/// The clock wraps after this many seconds, so that single precision serves it.
const CLOCK_PERIOD: f64 = 3600.0;
/// A threshold in pixels per metre that no window reaches.
const NEVER: f32 = 1e30;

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
        if let Some(aov) = host.lamps_aov {
            view.prepare_lamps_aov(commands, aov.is_first)?;
        }
        commands.fill(&mut view.lists.counts, 0);
        commands.fill(&mut view.lists.kind_sizes, 0);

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
        let age = light.map_or(OLDEST_LIGHT, |light| light.age(view.lit_for));
        view.epoch = view.epoch.wrapping_add(age);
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
            zero: 0,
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
            has_radiosity: shading.has_radiosity(),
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
            relight_budget: host.relight_budget.map_or(0, NonZeroU32::get).min(1 << 24),
            exit_ray_band: Vec2::new(exit_rays.start, exit_rays.end),
            eye_window: host.eye_window.unwrap_or(NONE),
        }
    }
}
