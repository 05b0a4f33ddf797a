//! The keys, listed along the bottom of the window.

use egui::text::LayoutJob;
use egui::{Align, Align2, Context, FontId, LayerId, Order, TextFormat, vec2};

use super::theme::{GAP, LAMP, TEXT, card};
use crate::viewer::keys::LEGEND;

/// Returns the points that it takes from the window's height.
pub fn show(context: &Context) -> f32 {
    let (window, padding) = (context.content_rect(), vec2(12.0, 6.0));
    let mut job = LayoutJob::default();
    (job.wrap.max_width, job.halign) = (window.width() - 2.0 * (GAP + padding.x), Align::Center);
    let format = |colour| TextFormat::simple(FontId::proportional(12.0), colour);
    // Lines may break only between entries.
    let unbroken = |text: &str| text.replace(' ', "\u{a0}");
    for (index, (keys, action)) in LEGEND.into_iter().enumerate() {
        job.append(if index == 0 { "" } else { "     " }, 0.0, format(TEXT));
        job.append(&unbroken(&format!("{keys} ")), 0.0, format(LAMP));
        job.append(&unbroken(action), 1.0, format(TEXT));
    }
    let painter = context.layer_painter(LayerId::new(Order::Middle, "legend".into()));
    let galley = painter.layout_job(job);
    let text = Align2::CENTER_BOTTOM
        .anchor_size(window.center_bottom() - vec2(0.0, GAP + padding.y), galley.size());
    painter.add(card().inner_margin(0).paint(text.expand2(padding)));
    painter.galley(text.center_top(), galley, TEXT);
    window.bottom() - text.top() + padding.y
}
