//! A whole scene file that shows one model.

use std::path::Path;

use glam::DVec3;

use super::guess::{Guesses, Setting, Subject};
use super::view::FOV;
use super::{listed, quoted};

/// Every room's lamps are on by this hour.
const TIME: &str = "20:00";

/// The sun's elevation at dusk, in degrees.
const DUSK: f32 = -5.0;
/// Later dusk for kept rooms, whose lamps are seldom as bright as the built-in rooms'.
const LATE_DUSK: f32 = -6.5;

/// Stops added to the exposure, so that the walls can be read.
const BRIGHTEN: f32 = 1.0;

pub fn write(source: &str, guesses: &Guesses) -> String {
    let name = quoted(&Path::new(source).file_stem().unwrap_or_default().to_string_lossy());
    let Guesses { scale, front, up, yaw, .. } = guesses;
    // The scale as the scene file will read it, which matters at map coordinates.
    let metres: f64 = scale.to_string().parse().unwrap_or(1.0);
    let mut keys = vec![format!("model = {}", quoted(source))];
    keys.extend((*up != "+y").then(|| format!("up = \"{up}\"")));
    let tables = match (&guesses.setting, guesses.looks_like) {
        (Some(setting), _) => building(keys, guesses, setting, metres),
        (None, Subject::Room) => {
            let [low, high] = guesses.inside.map(|corner| point(corner, metres));
            keys.push(format!("scale = {scale}"));
            keys.extend((*yaw != 0.0).then(|| format!("yaw = {yaw}")));
            keys.extend(guesses.emission.map(|emission| format!("emission = {emission}")));
            let keys = keys.join("\n");
            format!(
                "[[room]]\nname = {name}\n{keys}\nfront = \"{front}\"\nbounds = [{low}, {high}]"
            )
        }
        (None, _) => {
            let [low, high] = guesses.bounds.map(|corner| corner * metres);
            let base = low.midpoint(high).with_y(low.y);
            let size =
                (high - low + DVec3::new(1.0, 0.5, 1.0)).ceil().max(DVec3::new(4.0, 3.0, 4.0));
            let position = point(DVec3::NEG_Z * size.z / 2.0 - base, 1.0);
            format!(
                "[[room]]\nname = {name}\nsize = {size}\nitem = [{{ {}, position = {position}, scale = {scale} }}]",
                keys.join(", ")
            )
        }
    };
    format!("version = 1\n\n{tables}\n")
}

/// The building with the middle of its base at the origin, on a ground, and a shot of it.
fn building(mut keys: Vec<String>, guesses: &Guesses, setting: &Setting, metres: f64) -> String {
    let base = setting.base * metres;
    keys.push(format!("glass = {}", listed(&guesses.glass)));
    keys.extend((!guesses.hide.is_empty()).then(|| format!("hide = {}", listed(&guesses.hide))));
    keys.push(format!("scale = {}\nposition = {}", guesses.scale, point(-base, 1.0)));
    keys.extend(setting.is_sunk.then(|| format!("ground_floor = {}", rounded(base, 1.0).y)));
    if guesses.has_rooms {
        keys.push(format!(
            "interior = \"{}\"",
            if setting.keeps_rooms { "keep" } else { "replace" }
        ));
    }
    // A few dark windows suit a large building, but could be all that one sees of a small one.
    let is_all_lit = setting.panes < 40 || setting.keeps_rooms;
    keys.push(format!("occupancy = {}", if is_all_lit { 1.0 } else { 0.8 }));
    let (view, elevation) = (setting.view, if setting.keeps_rooms { LATE_DUSK } else { DUSK });
    let [eye, target] = [view.eye, view.target].map(|it| point(it.as_dvec3(), 0.1));
    [
        format!("[[building]]\n{}", keys.join("\n")),
        format!("[ground]\nlevel = {}", rounded(DVec3::splat(setting.ground.into()), 1.0).y),
        format!(
            "[[shot]]\nname = \"dusk\"\neye = {eye}\ntarget = {target}\nfov = {FOV}\ntime = \"{TIME}\"\n\
             sun = [{:.0}, {elevation}]  # just set; without this line the sun follows `time`\nbrighten = {BRIGHTEN}",
            view.sun_azimuth
        ),
    ]
    .join("\n\n")
}

/// To the nearest millimetre or better, where a unit is `metres` long.
fn rounded(point: DVec3, metres: f64) -> DVec3 {
    let steps = 10_f64.powf((3.0 + metres.log10()).ceil().max(0.0));
    // Adding zero turns -0 into 0.
    (point * steps).round() / steps + 0.0
}

fn point(point: DVec3, metres: f64) -> String {
    rounded(point, metres).to_string()
}
