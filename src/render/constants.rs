//! What a sample tells the renderer's own shaders, and what it tells the interiors.

use std::num::NonZeroU32;

use glam::Vec3Swizzles;

use super::camera::Viewpoint;
use super::district::District;
use super::frame::FramePlan;
use super::layout::{DETAIL_MARGIN, Frame, LOWEST_GLOW, NONE, WorldTables, split_precision};
use super::scenery::Scenery;
use super::settings::Mode;
use super::targets::GBuffer;
use super::view::View;
use crate::gpu::{Buffer, Image};
use crate::interiors::{DebugView, HostWork, Inputs, LampsAov};
use crate::scene::cells::Cells;

/// The windows that are lit again in a frame of a sequence, while the hour moves.
const RELIT_WINDOWS: u32 = 512;

impl FramePlan<'_> {
    pub(super) fn constants(self, view: &View, viewpoint: &Viewpoint, instances: &Buffer) -> Frame {
        let Self { shot, settings, sample, daylight, .. } = self;
        let (targets, district) = (&view.targets, view.stream.district());
        let (eye, eye_residual) = split_precision(viewpoint.eye);
        let (vehicles, vehicle_count) = view.traffic.traced();
        let pools = match settings.mode {
            Mode::Reference => district.long_pools.get(),
            _ => Some(&district.pools),
        };
        Frame {
            size: view.interiors.size(),
            jitter: sample.jitter,
            eye,
            eye_residual,
            camera: viewpoint.camera,
            focal_pixels: viewpoint.focal_pixels,
            footprint: sample.filter_width() / viewpoint.focal_pixels,
            sample_index: sample.sequence,
            sample_weight: 1.0 / sample.count as f32,
            exposure: 1.0 / daylight.white,
            hour: shot.hour,
            wet: shot.wet,
            sky_rays: if sample.uses_history { 1 } else { (4 / sample.count).max(1) },
            ray_spacing: sample.ray_spacing(),
            has_reflections: settings.reflections.into(),
            has_spill: settings.has_spill().into(),
            has_rooms: (settings.mode != Mode::None).into(),
            vehicles,
            vehicle_count,
            first_vehicle: view.stream.plan.first_vehicle() as u32,
            lights: [district.lamps_at(shot.hour), view.traffic.headlights.record],
            pools: pools.filter(|_| self.has_pools()).map(|it| it.record).unwrap_or_default(),
            district: district.tables,
            world: WorldTables { instances: instances.into(), ..view.scenery.tables },
            cull: view.culling.tables(),
            visibility_image: targets.visibility.triangles.storage_index(),
            depth_texture: targets.visibility.depth.texture_index(),
            g_buffer: targets.g_buffer.record(),
            rays: targets.rays.record(),
            aovs: if sample.has_aovs { (&targets.shaded.aovs).into() } else { Default::default() },
            radiance_image: targets.shaded.radiance.storage_index(),
            matte_image: targets.shaded.matte.as_ref().map_or(NONE, Image::storage_index),
        }
    }

    /// In daylight a pool is too faint to have a shape, and its light is left to the ambient rays.
    pub(super) fn has_pools(self) -> bool {
        const BRIGHTEST_WHITE: f32 = 1500.0;
        self.settings.has_spill() && self.daylight.white < BRIGHTEST_WHITE
    }

    pub(super) fn has_street_glow(self, scenery: &Scenery, viewpoint: &Viewpoint) -> bool {
        let lowest = scenery.tables.street_lamps.height + LOWEST_GLOW;
        let is_lit = |cells: &Cells| cells.proxy.glow.level(self.shot.hour) > 0.0;
        scenery.world.cells.as_deref().is_some_and(is_lit)
            && viewpoint.eye.y > f64::from(lowest)
            && self.settings.debug_view == DebugView::Off
    }

    pub(super) fn inputs<'a>(
        self,
        scenery: &Scenery,
        viewpoint: &Viewpoint,
        g_buffer: &'a GBuffer,
    ) -> Inputs<'a> {
        let Self { shot, settings, sample, .. } = self;
        let projection = viewpoint.clip_from_view(sample.jitter, g_buffer.windows.size());
        let mut inputs = Inputs::new(
            &g_buffer.windows,
            viewpoint.view_from_world(scenery.anchor),
            projection,
            shot.hour,
        );
        inputs.daylight = self.daylight;
        inputs.seconds = shot.seconds;
        inputs.shading = settings.shading();
        inputs.filter_width = sample.filter_width();
        inputs.pane_distance = Some(&g_buffer.distances);
        inputs
    }

    pub(super) fn host_work(self, district: &District, scenery: &Scenery) -> HostWork {
        let Self { shot, settings, sample, .. } = self;
        let (centre, radius) = (district.tables.centre, district.tables.radius);
        HostWork {
            window_rays: true,
            window_lamps: district.lamps_at(shot.hour).lamp_count > 0,
            relight_circle: Some((scenery.anchor.xz() + centre.as_dvec2(), radius - DETAIL_MARGIN)),
            relight_budget: NonZeroU32::new(RELIT_WINDOWS)
                .filter(|_| sample.uses_history || !sample.is_shown),
            exit_rays: Some(0.0..f32::EPSILON),
            mirror_rays: settings.reflections && settings.debug_view == DebugView::Off,
            parallax: settings.has_fragment_parallax(),
            eye_window: scenery.rooms.around_eye(shot).map(|inside| inside.window),
            lamps_aov: settings.lamps_aov.then(|| LampsAov {
                weight: 1.0 / sample.count as f32,
                is_first: sample.index == 0,
            }),
        }
    }
}
