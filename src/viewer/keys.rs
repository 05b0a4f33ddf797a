//! What each key does.

use std::collections::HashSet;

use egui::{Event, InputState, Key};
use glam::{DVec2, DVec3};

use super::controls::{Controls, Errand};
use crate::Mode;

/// As listed on screen.
pub const LEGEND: [(&str, &str); 21] = [
    ("Drag", "look"),
    ("Click", "window"),
    ("WASD", "fly"),
    ("Q E", "down, up"),
    ("Shift", "faster"),
    ("Wheel", "speed"),
    ("G", "walls"),
    ("1–0", "mode"),
    ("X", "split"),
    ("T", "tiers"),
    ("V", "view"),
    ("[ ]", "hour"),
    ("L", "time lapse"),
    ("N", "next shot"),
    ("F", "path"),
    ("R", "record"),
    ("O", "open"),
    ("Space", "pause"),
    ("P", "picture"),
    ("H", "hide"),
    ("Esc", "quit"),
];

const THRUSTS: [(Key, DVec3); 6] = [
    (Key::D, DVec3::X),
    (Key::A, DVec3::NEG_X),
    (Key::E, DVec3::Y),
    (Key::Q, DVec3::NEG_Y),
    (Key::W, DVec3::Z),
    (Key::S, DVec3::NEG_Z),
];
const TURNS: [(Key, DVec2); 4] = [
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowUp, DVec2::Y),
    (Key::ArrowDown, DVec2::NEG_Y),
];
const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];
/// How long a key counts as held if it came up before any frame saw it down.
const TAP_SECONDS: f64 = 0.08;
const HOUR_STEP: f32 = 0.25;

/// Flying, the digits and the brackets go by a key's place, so that they suit any layout. The
/// other keys go by their letter.
#[derive(Default)]
pub struct Keyboard {
    held_places: HashSet<Key>,
}

impl Keyboard {
    /// While the user `is_typing` in the panel, keys can only come up.
    pub fn read(&mut self, input: &InputState, is_typing: bool, controls: &mut Controls) {
        let mut fresh = HashSet::new();
        for event in &input.events {
            match *event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let place = physical_key.unwrap_or(key);
                    if !pressed {
                        if self.held_places.remove(&place) && fresh.contains(&place) {
                            controls.flight.nudge +=
                                along(&THRUSTS, |key| key == place) * TAP_SECONDS;
                            controls.flight.turn += along(&TURNS, |key| key == place) * TAP_SECONDS;
                        }
                    } else if !(is_typing || modifiers.command || modifiers.alt) {
                        step_hour(place, controls);
                        if self.held_places.insert(place) {
                            fresh.insert(place);
                            choose_mode(place, modifiers.shift, controls);
                            command(key, modifiers.shift, controls);
                        }
                    }
                }
                Event::WindowFocused(false) => self.held_places.clear(),
                _ => {}
            }
        }
        controls.flight.thrust = along(&THRUSTS, |key| self.held_places.contains(&key));
        controls.flight.turning = along(&TURNS, |key| self.held_places.contains(&key));
        controls.flight.is_hurrying = input.modifiers.shift;
    }
}

fn along<V: Copy + std::iter::Sum>(directions: &[(Key, V)], is_down: impl Fn(Key) -> bool) -> V {
    directions.iter().filter(|(key, _)| is_down(*key)).map(|&(_, direction)| direction).sum()
}

fn step_hour(place: Key, controls: &mut Controls) {
    match place {
        Key::OpenBracket => controls.set_hour(controls.shot.hour - HOUR_STEP),
        Key::CloseBracket => controls.set_hour(controls.shot.hour + HOUR_STEP),
        _ => {}
    }
}

fn choose_mode(place: Key, is_for_right: bool, controls: &mut Controls) {
    match DIGITS.iter().zip(Mode::ALL).find(|(digit, _)| **digit == place) {
        Some((_, &mode)) if is_for_right => (controls.right_mode, controls.is_split) = (mode, true),
        Some((_, &mode)) => controls.settings.mode = mode,
        None => {}
    }
}

fn command(key: Key, is_shifted: bool, controls: &mut Controls) {
    match key {
        Key::X => controls.is_split ^= true,
        Key::T => controls.edited().tier_colours ^= true,
        Key::V => controls.step_debug_view(is_shifted),
        Key::G => controls.passes_walls ^= true,
        Key::J => controls.edited().taa ^= true,
        Key::Y => controls.has_vsync ^= true,
        Key::R => controls.errands.push(Errand::Record),
        Key::O => controls.typed_name = Some(String::new()),
        Key::F6 => controls.errands.push(Errand::ReloadShaders),
        Key::L => controls.is_time_lapse ^= true,
        Key::H => controls.shows_panels ^= true,
        Key::Space => controls.is_paused ^= true,
        Key::N => controls.go_to_next_shot(),
        Key::F => controls.toggle_path(controls.playback.map_or(0, |playback| playback.path)),
        Key::P => controls.errands.push(Errand::SavePicture),
        Key::F5 => controls.errands.push(Errand::Reload),
        Key::F11 => controls.errands.push(Errand::FullScreen),
        Key::Escape => controls.errands.push(Errand::Quit),
        _ => {}
    }
}
