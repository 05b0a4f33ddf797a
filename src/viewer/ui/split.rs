//! The line between two modes, which the pointer drags.

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::theme::{LAMP, NIGHT, TEXT, card};
use crate::viewer::controls::Controls;

/// In points, to each side of the line.
const GRIP_RADIUS: f32 = 14.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let window = ui.max_rect();
    let x_at = |share: f32| egui::lerp(window.x_range(), share);
    let x = x_at(controls.split_share);
    let grip = Rect::from_x_y_ranges(x - GRIP_RADIUS..=x + GRIP_RADIUS, window.y_range());
    let response = ui
        .interact(grip, "split".into(), Sense::DRAG)
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        controls.split_share = egui::remap_clamp(pointer.x, window.x_range(), 0.0..=1.0);
    }

    let (painter, centre) = (ui.painter(), pos2(x_at(controls.split_share), window.center().y));
    let colour = if response.hovered() || response.dragged() { LAMP } else { TEXT };
    painter.vline(centre.x, window.y_range(), Stroke::new(4.0, Color32::from_black_alpha(110)));
    painter.vline(centre.x, window.y_range(), Stroke::new(2.0, colour));
    painter.circle(centre, GRIP_RADIUS, NIGHT, Stroke::new(2.0, colour));
    let sides = [
        (-1.0, Align2::RIGHT_CENTER, controls.settings.mode),
        (1.0, Align2::LEFT_CENTER, controls.right_mode),
    ];
    for (side, align, mode) in sides {
        let arrow =
            [vec2(3.0, -4.5), vec2(8.5, 0.0), vec2(3.0, 4.5)].map(|corner| centre + corner * side);
        painter.add(Shape::convex_polygon(arrow.to_vec(), colour, Stroke::NONE));
        let galley =
            painter.layout_no_wrap(mode.name().to_owned(), FontId::proportional(14.0), TEXT);
        let label =
            align.anchor_size(centre + vec2(side * (GRIP_RADIUS + 16.0), 0.0), galley.size());
        painter.add(card().inner_margin(0).corner_radius(6).paint(label.expand2(vec2(8.0, 3.0))));
        painter.galley(label.min, galley, TEXT);
    }
}
