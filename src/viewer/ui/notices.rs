//! Messages at the top of the window: a broken scene, the loader's work, and passing notices.

use egui::text::LayoutJob;
use egui::{Align2, FontId, LayerId, Order, Stroke, TextFormat, Ui, vec2};

use super::theme::{ALARM, GAP, TEXT, card};
use crate::interiors::DebugView;
use crate::viewer::controls::Controls;
use crate::viewer::status::{Status, Work};

const WIDEST: f32 = 600.0;
const MOST_LINES: usize = 14;

pub fn describe(work: Work) -> String {
    match work {
        Work::Baking { done, total } if done < total => {
            format!("Baking room {} of {total}", done + 1)
        }
        Work::Baking { .. } | Work::Loading => "Loading the scene".to_owned(),
    }
}

/// They are painted rather than laid out, so that each shows in the very frame that brings it.
pub fn show(ui: &Ui, controls: &Controls, status: &Status) {
    let (window, padding) = (ui.max_rect(), vec2(14.0, 8.0));
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, "notices".into()));
    let plain = |text: &str, colour| {
        LayoutJob::single_section(
            text.to_owned(),
            TextFormat::simple(FontId::proportional(14.0), colour),
        )
    };
    let errors = [
        ("The scene did not load, so this is the last good one.\n", &status.error),
        ("The shaders did not reload, so these are the last good ones.\n", &status.shader_error),
    ];
    let errors = errors.into_iter().filter_map(|(heading, error)| {
        let mut job = plain(heading, ALARM);
        job.append(error.as_ref()?, 0.0, TextFormat::simple(FontId::monospace(12.0), TEXT));
        Some((job, card().stroke(Stroke::new(2.0, ALARM))))
    });
    let recording = controls
        .recorder
        .as_ref()
        .map(|it| format!("Recording, {:.0} s; R saves it", it.seconds()));
    let mut views = controls.sides().into_iter().map(|settings| settings.debug_view);
    let view =
        views.find(|&view| view != DebugView::Off).map(|view| format!("View: {}", view.name()));
    let lines = [
        view,
        status.work.map(describe),
        status.delay.clone(),
        recording,
        status.notice().map(str::to_owned),
    ];
    let lines = lines.into_iter().flatten();
    let mut top = window.center_top() + vec2(0.0, GAP + padding.y);
    for (mut job, frame) in errors.chain(lines.map(|line| (plain(&line, TEXT), card()))) {
        job.wrap.max_width = (window.width() - 2.0 * (GAP + padding.x)).clamp(40.0, WIDEST);
        job.wrap.max_rows = MOST_LINES;
        let galley = painter.layout_job(job);
        let text = Align2::CENTER_TOP.anchor_size(top, galley.size());
        painter.add(frame.inner_margin(0).paint(text.expand2(padding)));
        painter.galley(text.min, galley, TEXT);
        top.y += text.height() + 3.0 * padding.y;
    }
}
