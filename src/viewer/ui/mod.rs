//! What is drawn over the picture, and the pointer's work on it.

mod graph;
mod legend;
mod meter;
mod notices;
mod opening;
mod panel;
mod sighting;
mod splash;
mod split;
mod theme;

use egui::{Context, CursorIcon, Response, Sense, Ui};
use glam::{DVec2, Vec2};

use super::controls::{Controls, Errand};
use super::flight::{FIELDS_OF_VIEW, SPEEDS};
use super::keys::Keyboard;
use super::render_thread::RenderThread;
use super::status::Status;

/// Points of scrolling that double the speed.
const SCROLL_TO_DOUBLE: f64 = 120.0;
/// How long after the pointer stops on a control it still counts as in use.
const LINGER_SECONDS: f32 = 0.4;
/// The least widths of the window, in points, that have room for the panel and for the meter too.
const PANEL_ROOM: f32 = 480.0;
const METER_ROOM: f32 = 760.0;

pub struct Interface {
    keyboard: Keyboard,
    /// As of the pass before, since egui drops the focus on Escape before a pass begins.
    was_typing: bool,
    is_in_use: bool,
}

impl Interface {
    pub fn new(context: &Context) -> Self {
        theme::apply(context);
        Self { keyboard: Keyboard::default(), was_typing: false, is_in_use: false }
    }

    /// Whether the pointer is at work on a control, rather than on the picture or at rest.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn run(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        status: &mut Status,
        render: &RenderThread,
    ) {
        let (context, window) = (ui.ctx().clone(), ui.max_rect());
        context.input(|input| self.keyboard.read(input, self.was_typing, controls));
        if render.size().is_none() {
            return splash::show(ui, status);
        }

        let picture = ui.interact(window, "picture".into(), Sense::DRAG);
        fly(&picture, controls, status);
        let clicked = context.input(|input| {
            input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked())
        });
        if let Some(point) = clicked.filter(|_| picture.drag_stopped()) {
            controls
                .errands
                .push(Errand::Pick(Vec2::new(point.x / window.width(), point.y / window.height())));
        }
        if controls.is_split {
            split::show(ui, controls, render.flip);
        }
        let mut legend_height = 0.0;
        if controls.shows_panels && window.width() >= PANEL_ROOM {
            legend_height = legend::show(&context);
            panel::show(&context, controls, status, window.height() - legend_height);
            if window.width() >= METER_ROOM {
                meter::show(&context, status, render);
            }
        }
        sighting::show(&context, status, legend_height);
        opening::show(&context, controls);
        notices::show(ui, controls, status);

        self.was_typing = context.egui_wants_keyboard_input() || controls.typed_name.is_some();
        let is_active = context.input(|input| {
            let pointer = &input.pointer;
            let idle = pointer.time_since_last_movement().min(pointer.time_since_last_click());
            pointer.has_pointer()
                && (pointer.any_down() || idle.min(input.time_since_last_scroll()) < LINGER_SECONDS)
        });
        self.is_in_use = is_active && !picture.hovered() && !picture.dragged();
    }
}

fn fly(picture: &Response, controls: &mut Controls, status: &mut Status) {
    let flight = &mut controls.flight;
    if picture.dragged() {
        picture.ctx.set_cursor_icon(CursorIcon::Move);
        let drag = picture.drag_delta() / picture.rect.height();
        flight.turn += DVec2::new(drag.x.into(), (-drag.y).into());
    }
    if !picture.hovered() && !picture.dragged() {
        return;
    }
    // With Shift held, the wheel scrolls sideways.
    let (scroll, zoom) = picture.ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    if scroll != egui::Vec2::ZERO {
        let factor = (f64::from(scroll.x + scroll.y) / SCROLL_TO_DOUBLE).exp2();
        flight.speed = (flight.speed * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
        status.say(format!("Speed {:.1} m/s", flight.speed));
    }
    if let Some(height) = &mut controls.shot.ortho {
        *height = (*height / zoom).clamp(0.01, 1e5);
    } else if zoom != 1.0 {
        controls.shot.fov =
            (controls.shot.fov / zoom).clamp(*FIELDS_OF_VIEW.start(), *FIELDS_OF_VIEW.end());
    }
}
