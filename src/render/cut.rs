//! What a view must learn before its first frame, and what it then asks of the interiors' pool.

use anyhow::Result;

use super::camera::Viewpoint;
use super::frame::{FramePlan, Until};
use super::settings::Mode;
use super::view::View;
use crate::interiors::Interiors;
use crate::interiors::bake::Patience;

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
                self.light(&mut commands, interiors, view, viewpoint, Until::RoomsListed)?;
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
        if let Some(inside) = view.scenery.rooms.around_eye(self.shot) {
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
