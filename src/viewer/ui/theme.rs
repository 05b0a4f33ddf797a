//! The interface's look: lamplight on a night sky.

use egui::style::HandleShape;
use egui::{
    Color32, Context, CornerRadius, FontId, Frame, RichText, Stroke, TextStyle, Theme, vec2,
};

pub const LAMP: Color32 = Color32::from_rgb(255, 193, 104);
pub const NIGHT: Color32 = Color32::from_rgb(13, 17, 28);
pub const SLATE: Color32 = Color32::from_rgb(41, 49, 69);
pub const TEXT: Color32 = Color32::from_rgb(230, 233, 241);
pub const FAINT: Color32 = Color32::from_rgb(150, 160, 182);
pub const ALARM: Color32 = Color32::from_rgb(255, 112, 100);
/// Points between a card and the window's edge.
pub const GAP: f32 = 12.0;

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        for (kind, font) in [
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ] {
            style.text_styles.insert(kind, font);
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(5.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size = vec2(40.0, 20.0);
        style.spacing.slider_rail_height = 4.0;

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (NIGHT, NIGHT);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (LAMP, Stroke::new(1.0, NIGHT));
        (visuals.slider_trailing_fill, visuals.handle_shape) =
            (true, HandleShape::Rect { aspect_ratio: 0.5 });
        visuals.indent_has_left_vline = false;
        let (widgets, lit) = (&mut visuals.widgets, SLATE.lerp_to_gamma(FAINT, 0.25));
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = SLATE;
        for (state, fill) in [
            (&mut widgets.inactive, SLATE),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            (state.bg_stroke, state.fg_stroke) = (Stroke::NONE, Stroke::new(1.2, TEXT));
            (state.corner_radius, state.expansion) = (CornerRadius::same(4), 0.0);
        }
    });
}

/// The backing of anything that floats over the picture.
pub fn card() -> Frame {
    let edge = Stroke::new(1.0, Color32::from_white_alpha(18));
    Frame::new().fill(NIGHT.gamma_multiply(0.92)).stroke(edge).corner_radius(9).inner_margin(12)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(FAINT)
}

/// The title of a part of a card.
pub fn caption(text: &str) -> RichText {
    faint(text.to_uppercase()).size(10.5).extra_letter_spacing(1.3)
}
