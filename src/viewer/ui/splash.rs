//! What the window shows before its first picture: a house whose lamps come on as rooms bake.

use egui::{Align2, FontId, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::notices::describe;
use super::theme::{FAINT, LAMP, NIGHT, SLATE, TEXT};
use crate::viewer::status::{Status, Work};

const BAYS: u64 = 7;
const STOREYS: u64 = 4;
/// Shares no factor with the number of windows, so that stepping by it lights each once.
const SCATTER: u64 = 11;
/// In points.
const BAY: Vec2 = vec2(30.0, 40.0);
const PANE: Vec2 = vec2(16.0, 25.0);

pub fn show(ui: &Ui, status: &Status) {
    let (painter, window) = (ui.painter(), ui.max_rect());
    let work = status.work.unwrap_or(Work::Loading);
    let is_baked = status.work.is_none();
    let doing = if is_baked { "Compiling shaders".to_owned() } else { describe(work) };
    let (lit, hint) = match work {
        _ if is_baked => (BAYS * STOREYS, "They are kept, so the next start is quick."),
        Work::Loading => (0, ""),
        Work::Baking { done, total } => (
            BAYS * STOREYS * (done + 1) / (total + 1),
            "Bakes are kept, so the next start is quick.",
        ),
    };
    painter.rect_filled(window, 0, NIGHT);
    let doorstep = window.center() + vec2(0.0, 20.0);
    house(painter, doorstep, lit);
    for (drop, text, size, colour) in
        [(42.0, "Lamplight", 32.0, LAMP), (82.0, &doing, 15.0, TEXT), (105.0, hint, 12.5, FAINT)]
    {
        painter.text(
            doorstep + vec2(0.0, drop),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            colour,
        );
    }
}

fn house(painter: &Painter, doorstep: Pos2, lit: u64) {
    let wall = Align2::CENTER_BOTTOM
        .anchor_size(doorstep, BAY * vec2(BAYS as f32, STOREYS as f32) + Vec2::splat(20.0));
    let brick = NIGHT.lerp_to_gamma(SLATE, 0.45);
    painter.rect_filled(wall, 0, brick);
    painter.hline(wall.x_range().expand(6.0), wall.top(), Stroke::new(5.0, SLATE));
    painter.hline(wall.x_range().expand(44.0), wall.bottom(), Stroke::new(2.0, SLATE));
    for turn in 0..BAYS * STOREYS {
        let place = turn * SCATTER % (BAYS * STOREYS);
        let cell = vec2((place % BAYS) as f32, (place / BAYS) as f32) + Vec2::splat(0.5);
        let pane = Rect::from_center_size(wall.min + Vec2::splat(10.0) + BAY * cell, PANE);
        if turn < lit {
            painter.add(
                egui::epaint::RectShape::filled(pane.expand(3.0), 4, LAMP.gamma_multiply(0.3))
                    .with_blur_width(14.0),
            );
        }
        painter.rect_filled(pane, 1, if turn < lit { LAMP } else { SLATE });
        painter.hline(pane.x_range(), pane.center().y, Stroke::new(1.0, brick));
        painter.vline(pane.center().x, pane.y_range(), Stroke::new(1.0, brick));
    }
}
