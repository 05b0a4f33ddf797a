//! The line between two sides, which the pointer drags.

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::theme::{LAMP, NIGHT, TEXT, card};
use crate::Settings;
use crate::viewer::controls::Controls;
use crate::viewer::live_flip::Reading;

/// In points, to each side of the line.
const GRIP_RADIUS: f32 = 14.0;

pub fn show(ui: &mut Ui, controls: &mut Controls, flip: Option<Reading>) {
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
    let label = |text: String, align: Align2, offset: Vec2| {
        let galley = painter.layout_no_wrap(text, FontId::proportional(14.0), TEXT);
        let label = align.anchor_size(centre + offset, galley.size());
        painter.add(card().inner_margin(0).corner_radius(6).paint(label.expand2(vec2(8.0, 3.0))));
        painter.galley(label.min, galley, TEXT);
    };
    let settings = controls.sides();
    for (index, (side, align)) in
        [(-1.0, Align2::RIGHT_CENTER), (1.0, Align2::LEFT_CENTER)].into_iter().enumerate()
    {
        let arrow =
            [vec2(3.0, -4.5), vec2(8.5, 0.0), vec2(3.0, 4.5)].map(|corner| centre + corner * side);
        painter.add(Shape::convex_polygon(arrow.to_vec(), colour, Stroke::NONE));
        label(
            name(&settings[index], &settings[1 - index]),
            align,
            vec2(side * (GRIP_RADIUS + 16.0), 0.0),
        );
    }
    if let Some(Reading { frame, windows }) = flip {
        let windows = windows.map_or("no windows".to_owned(), |flip| format!("windows {flip:.3}"));
        label(
            format!("FLIP: {windows}, frame {frame:.3}"),
            Align2::CENTER_TOP,
            vec2(0.0, -0.3 * window.height()),
        );
    }
}

/// A side's mode, and a line for each of its options that the other lacks.
fn name(own: &Settings, other: &Settings) -> String {
    let shared = other.with_mode(own.mode).options();
    let apart = own.options().into_iter().filter(|option| !shared.contains(option));
    let lines = apart.map(|(name, value)| format!("\n{name} {}", value.unwrap_or_default()));
    own.mode.name().to_owned() + &String::from_iter(lines)
}
