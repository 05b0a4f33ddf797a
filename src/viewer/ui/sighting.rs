//! The card about the window that was clicked.

use egui::{Align2, Area, Context, Grid, RichText};

use super::theme::{GAP, LAMP, card, faint};
use crate::viewer::status::Status;

/// `below` is the points that the legend takes from the window's height.
pub fn show(context: &Context, status: &mut Status, below: f32) {
    let Some(sighting) = &status.sighting else { return };
    let area = Area::new("sighting".into()).anchor(Align2::CENTER_BOTTOM, [0.0, -below - GAP]);
    let shown = area.fade_in(false).show(context, |ui| {
        let inside = card().show(ui, |ui| {
            let heading = ui.horizontal(|ui| {
                ui.label(RichText::new(&sighting.room).size(16.0).color(LAMP));
                ui.small_button("Close").clicked()
            });
            Grid::new("facts").min_row_height(14.0).spacing([12.0, 3.0]).show(ui, |ui| {
                for (name, fact) in &sighting.facts {
                    ui.label(faint(*name));
                    ui.label(fact);
                    ui.end_row();
                }
            });
            if let Some(snippet) = &sighting.snippet {
                ui.label(faint("This pins it in the scene file. The terminal has a copy."));
                ui.monospace(snippet);
            }
            heading.inner
        });
        inside.inner
    });
    if shown.inner {
        status.sighting = None;
    }
}
