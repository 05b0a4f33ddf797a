//! What a view must learn before its first frame, and what it then asks of the interiors' pool.

use anyhow::Result;

use super::camera::Viewpoint;
use super::frame::FramePlan;
use super::passes::outdoors;
use super::settings::Mode;
use super::targets::Targets;
use super::traffic::Movables;
use super::view::View;
use crate::gpu::Commands;
use crate::interiors::bake::Patience;
use crate::interiors::{Interiors, Outputs};

impl FramePlan<'_> {
    /// After a camera cut: runs culling once to learn what is in view. It waits for the outcome if that
    /// could be more than the draw list holds, or if it decides what the pool must hold.
    pub(super) fn start_afresh(
        self,
        interiors: &mut Interiors,
        view: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<()> {
        let needs_sizes = interiors.needs_sizes(self.settings.shading().tiers);
        if needs_sizes {
            let finished = view.in_flight.finish()?;
            view.learn_from(finished)?;
            view.kind_sizes.fill(0.0);
        }
        loop {
            let mut commands = self.begin(view, viewpoint, false)?;
            view.culling.forget_what_was_seen(&mut commands);
            let mut counts = self.rasterize(&mut commands, view)?;
            if needs_sizes {
                self.find_sizes(&mut commands, interiors, view, viewpoint)?;
                counts.add_sizes(&mut commands, view.interiors.kind_sizes());
            }
            view.in_flight.push(commands.submit()?, counts, None);
            if view.culling.always_fits() && !needs_sizes {
                break;
            }
            let finished = view.in_flight.finish()?;
            if !view.learn_from(finished)? {
                break;
            }
        }
        view.interiors.relight();
        Ok(())
    }

    /// Goes on from the visibility buffer as far as the list of the rooms in view.
    fn find_sizes(
        self,
        commands: &mut Commands,
        interiors: &mut Interiors,
        view: &mut View,
        viewpoint: &Viewpoint,
    ) -> Result<()> {
        self.update_for_lighting(commands, view, viewpoint)?;
        let View { scenery, stream, traffic, culling, targets, .. } = view;
        let Targets { visibility, g_buffer, shaded, .. } = targets;
        let movables = &Movables { instances: stream.lit_instances(), traffic };
        let host = self.host_work(stream.district(), scenery);
        let (is_inside, outputs) = (host.eye_window.is_some(), Outputs::new(&mut shaded.radiance));
        let inputs = self.inputs(scenery, viewpoint, g_buffer);
        let mut windows = interiors.begin(commands, &mut view.interiors, &inputs, outputs, host)?;
        outdoors::g_buffer(
            commands,
            is_inside,
            movables,
            &culling.draw_list,
            visibility,
            g_buffer,
        )?;
        windows.classify(commands)
    }

    pub(super) fn fill_pool(
        self,
        interiors: &mut Interiors,
        view: &View,
        is_cut: bool,
    ) -> Result<()> {
        if matches!(self.settings.mode, Mode::None | Mode::Reference) {
            return Ok(());
        }
        let mut sizes = view.kind_sizes.clone();
        if let Some(inside) =
            self.shot.point_of_view().and_then(|eye| view.scenery.rooms.inside(eye))
        {
            sizes[inside.room.kind as usize] = f32::INFINITY;
        }
        let patience = match (view.is_live, is_cut) {
            (false, _) => Patience::ForAll,
            (true, true) => Patience::ForCached,
            (true, false) => Patience::None,
        };
        interiors.stream(&sizes, &self.settings.shading(), patience)
    }
}
