//! What a click finds out about a window, and the table of the scene file that pins it.

use anyhow::Result;
use glam::{DVec3, UVec2, Vec3};
use toml::Value;

use crate::interiors::Schedule;
use crate::mesh::luminance;
use crate::scene::clock::format_time;
use crate::scene::world::{Room, Window, World};
use crate::{Aov, Capture, Mode, Settings, Shot};

#[derive(Clone)]
pub struct Sighting {
    pub room: String,
    /// Each with its heading.
    pub facts: Vec<(&'static str, String)>,
    /// `None` on the stand, whose window no table names.
    pub snippet: Option<String>,
}

impl Sighting {
    /// `None` if the pixel shows no window.
    pub fn at(
        pixel: UVec2,
        capture: &Capture,
        world: &World,
        shot: &Shot,
        settings: &Settings,
    ) -> Result<Option<Self>> {
        let (width, height) = capture.display().dimensions();
        let Some(index) = capture.windows().nth((pixel.y * width + pixel.x) as usize).flatten()
        else {
            return Ok(None);
        };
        let window = &world.windows[index];
        let room = &world.rooms[window.room as usize];
        let kind = &world.room_kinds[room.kind as usize];
        let Vec3 { x, y, z } = kind.size * room.scale;
        let mirrored = if room.mirrored { ", mirrored" } else { "" };
        let weights = capture.aov(Aov::Tier)?.into_rgb8()[pixel.into()].0;
        let mut facts = vec![
            ("Size", format!("{x:.1} × {y:.1} × {z:.1} m{mirrored}")),
            ("Tier", tiers(weights, settings.mode)),
            ("On screen", format!("{:.1} px/m", world.pixels_per_metre(room, shot, height))),
            ("Lamps", lamps(room, shot.hour)),
        ];
        if settings.debug_view.shows_light() {
            let brightness = |colour: &image::Rgb<f32>| luminance(colour.0.into());
            let pixels = capture.windows().zip(capture.radiance().pixels());
            let own =
                Vec::from_iter(pixels.filter(|it| it.0 == Some(index)).map(|it| brightness(it.1)));
            let mean = own.iter().sum::<f32>() / own.len() as f32;
            let here = brightness(&capture.radiance()[pixel.into()]);
            facts.push(("Light", format!("{here:.1} cd/m² here, {mean:.1} over the pane")));
        }
        Ok(Some(Self { room: kind.name.clone(), facts, snippet: snippet(world, index)? }))
    }
}

/// `weights` are those of the `tier` AOV.
fn tiers(weights: [u8; 3], mode: Mode) -> String {
    let middle = if mode == Mode::Hybrid { "parallax" } else { mode.name() };
    let shares =
        ["traced", middle, "flat"].into_iter().zip(weights).filter(|&(_, weight)| weight > 0);
    let parts = Vec::from_iter(
        shares.map(|(tier, weight)| format!("{tier} {:.0}%", f32::from(weight) / 2.55)),
    );
    if matches!(mode, Mode::None | Mode::Reference) {
        mode.name().to_owned()
    } else {
        parts.join(", ")
    }
}

fn lamps(room: &Room, hour: f32) -> String {
    match room.schedule {
        Schedule::Never => "off all day".to_owned(),
        Schedule::Always => "on all day".to_owned(),
        Schedule::Daily { on, off } => {
            let now = if room.schedule.level(hour) > 0.0 { "on" } else { "off" };
            format!("{now}; they burn from {} to {}", format_time(on), format_time(off))
        }
    }
}

fn snippet(world: &World, index: usize) -> Result<Option<String>> {
    let Window { room, centre, dressing, .. } = world.windows[index];
    let room = &world.rooms[room as usize];
    let mut near = room.world_from_room().transform_point3(centre.as_dvec3());
    let building = world.buildings.iter().enumerate().find(|(_, it)| it.windows.contains(&index));
    let mut lines = match building {
        Some((number, building)) => {
            near = building.world_from_model.inverse().transform_point3(near);
            vec![
                format!("# After the keys of [[building]] number {}.", number + 1),
                "[[building.window]]".to_owned(),
            ]
        }
        None if world.cells.is_some() => vec!["[[city.window]]".to_owned()],
        None => return Ok(None),
    };
    // Adding zero turns a negative zero positive.
    let DVec3 { x, y, z } = (near * 1e4).round() / 1e4 + 0.0;
    lines.push(format!("near = [{x}, {y}, {z}]"));
    if !building.is_some_and(|(_, building)| building.keeps_interior) {
        lines.push(format!("room = {}", Value::from(&*world.room_kinds[room.kind as usize].name)));
    }
    lines.push(format!("frame = {}", Value::try_from(dressing.frame)?));
    lines.push(format!("curtains = {}", Value::try_from(dressing.curtain)?));
    lines.push(format!("opening = {:.2}", dressing.opening));
    Ok(Some(lines.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::source::Source;
    use crate::scene::Scene;
    use crate::scene::file::SceneFile;

    #[test]
    fn a_snippet_names_its_own_window_and_leaves_it_as_it_is() {
        let rooms = "[[room]]\nname = \"Ann's\"\nsize = [4, 2.7, 4]\n[[room]]\nname = 'b'\nsize = [4, 2.7, 4]";
        let world = |more: &str| {
            let text = format!("version = 1\n{rooms}\n[city]\nblocks = [1, 1]\n{more}");
            Scene::expand(&SceneFile::parse(&text, &Source::disk("town.toml")).unwrap())
                .unwrap()
                .world
        };
        let plain = world("");
        for index in [0, plain.windows.len() / 2] {
            let snippet = snippet(&plain, index).unwrap().unwrap();
            let (start, _) = snippet.split_once("\ncurtains").unwrap();
            let changed = world(&format!("{start}\ncurtains = 'velvet'\nopening = 0.125"));
            assert_eq!(changed.windows[index].dressing.opening, 0.125, "{snippet}");
            let pinned = world(&snippet);
            let [before, after] = [&plain, &pinned].map(|world| {
                let window = world.windows[index];
                let kind = &world.room_kinds[world.rooms[window.room as usize].kind as usize];
                (kind.name.clone(), window.dressing.frame, window.dressing.curtain)
            });
            assert_eq!(before, after);
        }
    }
}
