//! The graph of the latest frames' times.

use std::collections::VecDeque;

use egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use super::meter::figure;
use super::theme::{FAINT, LAMP, SLATE, TEXT, faint};
use crate::viewer::render_thread::{FrameTime, GRAPH_FRAMES};

/// In points.
const HEIGHT: f32 = 44.0;

/// A bar for each frame: its wall-clock time, and within that the GPU's. The scale is three times the
/// median at most, so that one long frame does not flatten the rest.
pub fn show(ui: &mut Ui, frames: &VecDeque<FrameTime>) {
    let mut walls: Vec<f32> = frames.iter().map(|frame| frame.wall).collect();
    walls.sort_by(f32::total_cmp);
    let Some((&median, &worst)) = walls.get(walls.len() / 2).zip(walls.last()) else { return };
    let top = (1.2 * worst).min(3.0 * median);
    let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (painter, step) = (ui.painter(), all.width() / GRAPH_FRAMES as f32);
    painter.rect_filled(all, 2, SLATE.gamma_multiply(0.5));
    for (age, frame) in frames.iter().rev().enumerate() {
        let right = all.right() - step * age as f32;
        for (time, colour) in [(frame.wall, FAINT), (frame.gpu.min(frame.wall), LAMP)] {
            let corner = pos2(right - step, all.bottom() - HEIGHT * (time / top).min(1.0));
            painter.rect_filled(Rect::from_two_pos(corner, pos2(right, all.bottom())), 0, colour);
        }
    }
    let scale = format!("{} ms", figure(top.into()));
    painter.text(
        all.left_top() + vec2(3.0, 1.0),
        Align2::LEFT_TOP,
        scale,
        FontId::proportional(10.0),
        TEXT,
    );
    ui.label(faint(format!(
        "Wall clock: {} ms, worst {}",
        figure(median.into()),
        figure(worst.into())
    )));
}
