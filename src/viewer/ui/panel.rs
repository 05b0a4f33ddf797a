//! The panel of settings.

use egui::{
    Area, Button, CollapsingHeader, Context, Label, ProgressBar, RichText, ScrollArea, Slider,
    SliderClamping, Ui, vec2,
};

use super::theme::{GAP, LAMP, caption, card, faint};
use crate::interiors::DebugView;
use crate::scene::clock::{format_time, parse_time};
use crate::scene::sky::white_at;
use crate::viewer::controls::{Controls, Errand};
use crate::viewer::flight::{FIELDS_OF_VIEW, SPEEDS};
use crate::viewer::status::Status;
use crate::{Mode, ParallaxStage, Settings, ToneMap};

/// In points.
const WIDTH: f32 = 276.0;
const NAME_WIDTH: f32 = 84.0;
const VALUE_WIDTH: f32 = 66.0;

/// `room` is the height, in points from the window's top, that it may fill.
pub fn show(context: &Context, controls: &mut Controls, status: &Status, room: f32) {
    Area::new("panel".into()).fixed_pos([GAP, GAP]).constrain(false).fade_in(false).show(
        context,
        |ui| {
            card().show(ui, |ui| {
                let height = (room - 2.0 * GAP - card().total_margin().sum().y).max(0.0);
                ui.set_width(WIDTH);
                ui.set_max_height(height);
                ui.spacing_mut().slider_width =
                    WIDTH - NAME_WIDTH - VALUE_WIDTH - 2.0 * ui.spacing().item_spacing.x;
                ScrollArea::vertical()
                    .max_height(height)
                    .show(ui, |ui| contents(ui, controls, status));
            });
        },
    );
}

fn contents(ui: &mut Ui, controls: &mut Controls, status: &Status) {
    ui.label(RichText::new("Lamplight").heading().color(LAMP));
    let windows = if status.windows == 1 { "window" } else { "windows" };
    ui.add(
        Label::new(faint(format!("{} {windows} in {}", status.windows, status.scene_name)))
            .truncate(),
    );
    section(ui, "Mode", true, |ui| modes(ui, controls));
    section(ui, "View", false, |ui| view(ui, controls));
    section(ui, "Camera", true, |ui| camera(ui, controls));
    section(ui, "Time", true, |ui| time(ui, controls));
    section(ui, "Tiers", true, |ui| tiers(ui, controls.edited()));
    section(ui, "Picture", true, |ui| picture(ui, controls));
    section(ui, "Features", false, |ui| features(ui, controls.edited()));
    if !status.warnings.is_empty() {
        section(ui, "Warnings", false, |ui| {
            for warning in &status.warnings {
                ui.label(faint(warning));
            }
        });
    }
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(caption(title)).default_open(is_open).show_unindented(ui, contents);
}

fn modes(ui: &mut Ui, controls: &mut Controls) {
    mode_grid(ui, &mut controls.settings.mode);
    ui.checkbox(&mut controls.is_split, "Split, with another mode on the right");
    if controls.is_split {
        mode_grid(ui, &mut controls.right_mode);
        let mut is_own = controls.right_settings.is_some();
        if ui.checkbox(&mut is_own, "The right has settings of its own").changed() {
            controls.right_settings = is_own.then(|| controls.settings.clone());
            controls.edits_right = is_own;
        }
        if is_own {
            row(ui, "Change the", |ui| {
                for (is_right, name) in [(false, "left"), (true, "right")] {
                    if chip(ui, name, controls.edits_right == is_right) {
                        controls.edits_right = is_right;
                    }
                }
            });
        }
    }
}

fn view(ui: &mut Ui, controls: &mut Controls) {
    let settings = controls.edited();
    ui.horizontal_wrapped(|ui| {
        for &view in DebugView::ALL {
            let name = if view == DebugView::Off { "picture" } else { view.name() };
            if chip(ui, name, settings.debug_view == view) {
                settings.debug_view = view;
            }
        }
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut controls.edited().taa, "TAA");
        ui.checkbox(&mut controls.has_vsync, "Vsync");
    });
}

fn mode_grid(ui: &mut Ui, chosen: &mut Mode) {
    let size = vec2((WIDTH - 3.0 * ui.spacing().item_spacing.x) / 4.0, 22.0);
    for row in Mode::ALL.chunks(4) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            for &mode in row {
                let button = Button::new(mode.name()).selected(mode == *chosen);
                if ui.add_sized(size, button).on_hover_text(about(mode)).clicked() {
                    *chosen = mode;
                }
            }
        });
    }
}

fn about(mode: Mode) -> &'static str {
    match mode {
        Mode::Hybrid => "Each room by the tier that suits its size on screen",
        Mode::Traced => "Rays into every room's real triangles",
        Mode::Parallax => "A march through every room's baked bricks",
        Mode::Flat => "Each room's mean light",
        Mode::Classic => "Baseline: one picture on a box",
        Mode::Single => "Baseline: one depth map",
        Mode::Dual => "Baseline: one pair of front and rear depths",
        Mode::Reference => "A path tracer, which gathers samples while the camera rests",
        Mode::Raster => "Baseline: the rooms' real triangles, rasterized",
        Mode::None => "The control: dark glass, and no work for rooms",
    }
}

fn camera(ui: &mut Ui, controls: &mut Controls) {
    let (in_view, playback) = (controls.shot_in_view(), controls.playback);
    ui.horizontal_wrapped(|ui| {
        for index in 0..controls.shots.len() {
            if chip(ui, &controls.shots[index].name, in_view == Some(index)) {
                controls.go_to(index);
            }
        }
        for index in 0..controls.paths.len() {
            let is_playing = playback.is_some_and(|playback| playback.path == index);
            let sign = if is_playing { '⏹' } else { '⏵' };
            if chip(ui, &format!("{sign} {}", controls.paths[index].name), is_playing) {
                controls.toggle_path(index);
            }
        }
        if chip(ui, "⏺ record", controls.recorder.is_some()) {
            controls.errands.push(Errand::Record);
        }
    });
    if let Some(playback) = playback {
        ui.add(ProgressBar::new(playback.share as f32).desired_height(4.0));
    }
    slider(
        ui,
        "Field of view",
        Slider::new(&mut controls.shot.fov, FIELDS_OF_VIEW)
            .custom_formatter(decimals(0))
            .suffix("°"),
    );
    let speed = Slider::new(&mut controls.flight.speed, SPEEDS).logarithmic(true);
    slider(ui, "Speed, m/s", speed.custom_formatter(decimals(1)));
    ui.checkbox(&mut controls.passes_walls, "Fly through walls");
}

fn time(ui: &mut Ui, controls: &mut Controls) {
    const MINUTES_IN_A_DAY: u32 = 24 * 60;
    let mut minute = (controls.shot.hour * 60.0).round() as u32 % MINUTES_IN_A_DAY;
    let clock = Slider::new(&mut minute, 0..=MINUTES_IN_A_DAY - 1)
        .smart_aim(false)
        .custom_formatter(|minute, _| format_time(minute as f32 / 60.0))
        .custom_parser(|text| parse_time(text).ok().map(|hour| f64::from(hour * 60.0).round()));
    if slider(ui, "Hour", clock) {
        controls.set_hour(minute as f32 / 60.0);
    }
    slider(
        ui,
        "Wet ground",
        Slider::new(&mut controls.shot.wet, 0.0..=1.0).custom_formatter(decimals(2)),
    );
    ui.horizontal(|ui| {
        controls.is_paused ^= chip(ui, "Pause", controls.is_paused);
        controls.is_time_lapse ^= chip(ui, "Time lapse", controls.is_time_lapse);
        if controls.is_clock_held() {
            ui.label(faint("reference holds traffic"));
        }
    });
}

fn tiers(ui: &mut Ui, settings: &mut Settings) {
    for (name, value, range) in [
        ("Traced above", &mut settings.traced_above, 4.0..=1024.0),
        ("Flat below", &mut settings.flat_below, 0.25..=64.0),
    ] {
        let threshold = Slider::new(value, range).logarithmic(true).suffix(" px/m");
        slider(
            ui,
            name,
            threshold.custom_formatter(|value, _| format!("{value:.*}", usize::from(value < 10.0))),
        );
    }
    let mut has_budget = settings.ray_budget.is_some();
    ui.checkbox(&mut has_budget, "Ray budget")
        .on_hover_text("Move the hand-over to hold the traced tier's time, in hybrid");
    settings.ray_budget = has_budget.then(|| settings.ray_budget.unwrap_or(1.0));
    if let Some(budget) = &mut settings.ray_budget {
        let milliseconds = Slider::new(budget, 0.05..=100.0).logarithmic(true).suffix(" ms");
        slider(ui, "Traced tier", milliseconds.custom_formatter(decimals(2)));
    }
    row(ui, "Parallax in", |ui| {
        for (stage, name) in
            [(ParallaxStage::Compute, "compute"), (ParallaxStage::Fragment, "fragment")]
        {
            if chip(ui, name, settings.parallax_stage == stage) {
                settings.parallax_stage = stage;
            }
        }
    });
    ui.checkbox(&mut settings.tier_colours, "Tier colours")
        .on_hover_text("Traced red, parallax green, flat blue");
}

fn picture(ui: &mut Ui, controls: &mut Controls) {
    let of_the_hour = (controls.sky.daylight(&controls.shot).white / white_at(0.0)).log2();
    let mut exposure = controls.edited().exposure;
    let mut ev100 = exposure.unwrap_or(of_the_hour);
    if slider(
        ui,
        "Exposure",
        Slider::new(&mut ev100, 0.0..=18.0).custom_formatter(decimals(1)).suffix(" EV"),
    ) {
        exposure = Some(ev100);
    }
    let scale = Slider::new(&mut controls.scale, crate::viewer::SCALES)
        .custom_formatter(|share, _| format!("{:.0}%", share * 100.0))
        .custom_parser(|text| {
            text.trim_end_matches('%').parse().ok().map(|percent: f64| percent / 100.0)
        });
    controls.is_scale_fitted &= !slider(ui, "Render scale", scale);
    ui.horizontal(|ui| {
        if chip(ui, "Auto exposure", exposure.is_none()) {
            exposure = exposure.is_none().then_some(of_the_hour);
        }
        if ui.button("Save picture").clicked() {
            controls.errands.push(Errand::SavePicture);
        }
        if ui.button("Open").clicked() {
            controls.typed_name = Some(String::new());
        }
    });
    let settings = controls.edited();
    settings.exposure = exposure;
    row(ui, "Tone map", |ui| {
        for &tone_map in ToneMap::ALL {
            if chip(ui, tone_map.name(), settings.tone_map == tone_map) {
                settings.tone_map = tone_map;
            }
        }
    });
}

fn features(ui: &mut Ui, settings: &mut Settings) {
    ui.checkbox(&mut settings.sun_in_rooms, "Sun in rooms");
    ui.checkbox(&mut settings.reflections, "Reflections of the street");
    ui.checkbox(&mut settings.spill, "Light spilling from windows");
    ui.checkbox(&mut settings.see_through, "Seeing through corner rooms");
    ui.checkbox(&mut settings.motion, "Motion in rooms");
    ui.checkbox(&mut settings.people, "People");
    ui.checkbox(&mut settings.radiosity, "Radiosity in near rooms");
    for (name, value, most) in [
        ("Grazing boost", &mut settings.grazing_boost, 1.0),
        ("Daylight lift", &mut settings.daylight_lift, 2.0),
        ("Bloom", &mut settings.bloom, 0.5),
    ] {
        slider(ui, name, Slider::new(value, 0.0..=most).custom_formatter(decimals(2)));
    }
}

/// A button that is lit while it `is_on`. Returns whether it was clicked.
fn chip(ui: &mut Ui, text: &str, is_on: bool) -> bool {
    ui.add(Button::new(text).selected(is_on)).clicked()
}

/// Returns whether the user moved it. A value from the command line may lie beyond its ends.
fn slider(ui: &mut Ui, name: &str, slider: Slider) -> bool {
    row(ui, name, |ui| {
        ui.spacing_mut().interact_size.x = VALUE_WIDTH;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.add(slider.clamping(SliderClamping::Edits)).changed()
    })
}

fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let laid_out = ui.horizontal(|ui| {
        let taken = ui.label(name).rect.width();
        ui.add_space(NAME_WIDTH - taken);
        control(ui)
    });
    laid_out.inner
}

/// Unlike a slider's own decimals, these leave the value as it is.
fn decimals(count: usize) -> impl Fn(f64, std::ops::RangeInclusive<usize>) -> String {
    move |value, _| format!("{value:.count$}")
}
