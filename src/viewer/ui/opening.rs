//! The field in which the name of another scene or a model is typed.

use egui::{Align2, Area, Context, Event, Key, Order, TextEdit};

use super::theme::{caption, card, faint};
use crate::viewer::controls::{Controls, Errand};

/// In points.
const WIDTH: f32 = 380.0;

pub fn show(context: &Context, controls: &mut Controls) {
    let Some(name) = &mut controls.typed_name else { return };
    let id = egui::Id::new("name to open");
    // The key that opened the field has also typed its letter.
    if !context.memory(|memory| memory.has_focus(id)) {
        context.input_mut(|input| {
            let first = input.events.iter().position(|event| matches!(event, Event::Text(_)));
            let is_opening = input.key_pressed(Key::O);
            first.filter(|_| is_opening).map(|place| input.events.remove(place))
        });
        context.memory_mut(|memory| memory.request_focus(id));
    }
    let area = Area::new("opening".into())
        .order(Order::Foreground)
        .anchor(Align2::CENTER_CENTER, [0.0; 2]);
    area.fade_in(false).show(context, |ui| {
        card().show(ui, |ui| {
            ui.label(caption("Open"));
            ui.add(TextEdit::singleline(name).id(id).desired_width(WIDTH.min(context.content_rect().width() - 40.0)));
            ui.label(faint("A .toml scene, a .glb or .gltf model, street, city or room:NAME. Files can also be dropped."));
        });
    });
    let [is_entered, is_cancelled] =
        [Key::Enter, Key::Escape].map(|key| context.input(|input| input.key_pressed(key)));
    // File managers copy a path with quotes round it.
    let name = name.trim().trim_matches(['"', '\'']);
    if is_entered && !name.is_empty() {
        controls.errands.push(Errand::Open(name.to_owned()));
    }
    if is_entered || is_cancelled {
        controls.typed_name = None;
    }
}
