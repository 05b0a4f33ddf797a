//! The card of GPU time by pass.

use egui::{Align2, Area, Color32, Context, FontId, Label, Rect, RichText, Sense, Ui, pos2, vec2};

use super::graph;
use super::theme::{FAINT, GAP, LAMP, SLATE, TEXT, caption, card, faint};
use crate::render::is_interior_pass;
use crate::viewer::render_thread::RenderThread;
use crate::viewer::stage::Summary;
use crate::viewer::status::Status;
use crate::{FrameTimes, Mode};

/// In points.
const WIDTH: f32 = 204.0;
const ROW_HEIGHT: f32 = 14.0;
const BAR_SPAN: [f32; 2] = [92.0, 160.0];
const SPLIT_PASSES: usize = 8;

pub fn show(context: &Context, status: &Status, render: &RenderThread) {
    let area = Area::new("meter".into()).anchor(Align2::RIGHT_TOP, [-GAP, GAP]).fade_in(false);
    area.interactable(false).show(context, |ui| {
        card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.label(caption(if status.device.software {
                "GPU time, in software"
            } else {
                "GPU time"
            }));
            // Two full lists of passes would not fit a window of 720 lines.
            let most_passes = if render.summaries.len() > 1 { SPLIT_PASSES } else { usize::MAX };
            for side in &render.summaries {
                side_times(ui, side, most_passes);
                ui.add_space(3.0);
            }
            graph::show(ui, &render.frame_times);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(faint(&status.device.name)).truncate());
            if let Some([width, height]) = render.size() {
                ui.label(faint(format!("{}, {width} × {height}", status.backend.name())));
            }
            if status.device.software {
                ui.label(
                    faint("This driver draws on the CPU, so these are not a GPU's times.")
                        .color(LAMP),
                );
            }
        });
    });
}

fn side_times(ui: &mut Ui, side: &Summary, most_passes: usize) {
    let (times, mode) = (&side.mean, side.mode);
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{} ms", figure(times.gpu_ms()))).size(19.0));
        ui.label(faint(mode.name()));
    });
    let detail = match mode {
        Mode::Reference => format!("{} samples a pixel", side.repeats),
        _ => format!("{} ms of it on interiors", figure(times.interior_ms())),
    };
    ui.label(faint(detail).color(LAMP));
    let mut longest: Vec<f64> = times.passes.iter().map(|pass| pass.milliseconds).collect();
    longest.sort_by(|a, b| b.total_cmp(a));
    let least = longest.get(most_passes - 1).copied().unwrap_or(0.0);
    let passes = times.passes.iter().copied().filter(|pass| pass.milliseconds >= least).collect();
    bars(ui, &FrameTimes { passes, ..FrameTimes::default() });
}

fn bars(ui: &mut Ui, times: &FrameTimes) {
    let longest =
        times.passes.iter().map(|pass| pass.milliseconds).fold(f64::MIN_POSITIVE, f64::max);
    let (all, _) =
        ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT * times.passes.len() as f32), Sense::hover());
    let painter = ui.painter();
    for (row, pass) in times.passes.iter().enumerate() {
        let at = |x: f32| pos2(all.left() + x, all.top() + ROW_HEIGHT * (row as f32 + 0.5));
        let bar = |share: f32, colour: Color32| {
            let end = egui::lerp(BAR_SPAN[0]..=BAR_SPAN[1], share);
            painter.rect_filled(
                Rect::from_two_pos(at(BAR_SPAN[0]), at(end)).expand2(vec2(0.0, 2.0)),
                2,
                colour,
            );
        };
        bar(1.0, SLATE);
        bar(
            (pass.milliseconds / longest) as f32,
            if is_interior_pass(pass.name) { LAMP } else { FAINT },
        );
        painter.text(
            at(0.0),
            Align2::LEFT_CENTER,
            pass.name.replace('_', " "),
            FontId::proportional(11.5),
            TEXT,
        );
        painter.text(
            at(WIDTH),
            Align2::RIGHT_CENTER,
            figure(pass.milliseconds),
            FontId::monospace(10.5),
            TEXT,
        );
    }
}

/// About three digits.
pub fn figure(milliseconds: f64) -> String {
    let decimals = usize::from(milliseconds < 100.0) + usize::from(milliseconds < 10.0);
    format!("{milliseconds:.decimals$}")
}
