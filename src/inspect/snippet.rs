//! A whole scene file that shows one model.

use std::path::Path;

use glam::Vec3;

use super::guess::{Guesses, Subject};
use super::{listed, quoted};

pub fn write(source: &str, guesses: &Guesses) -> String {
    let name = quoted(&Path::new(source).file_stem().unwrap_or_default().to_string_lossy());
    let model = quoted(source);
    let Guesses { scale, front, .. } = guesses;
    let [low, high] = guesses.bounds.map(|corner| corner * scale);
    let base = low.midpoint(high).with_y(low.y);
    let table = match guesses.looks_like {
        Subject::Room => {
            let [low, high] = guesses.inside.map(|corner| point(corner, *scale));
            format!(
                "[[room]]\nname = {name}\nmodel = {model}\nscale = {scale}\nfront = \"{front}\"\nbounds = [{low}, {high}]"
            )
        }
        Subject::Building => {
            let (glass, position) = (listed(&guesses.glass), point(-base, 1.0));
            format!(
                "[[building]]\nmodel = {model}\nglass = {glass}\nscale = {scale}\nposition = {position}"
            )
        }
        Subject::Item => {
            let size = (high - low + Vec3::new(1.0, 0.5, 1.0)).ceil().max(Vec3::new(4.0, 3.0, 4.0));
            let position = point(Vec3::NEG_Z * size.z / 2.0 - base, 1.0);
            format!(
                "[[room]]\nname = {name}\nsize = {size}\nitem = [{{ model = {model}, position = {position}, scale = {scale} }}]"
            )
        }
    };
    format!("version = 1\n\n{table}\n")
}

/// To the nearest millimetre or better, where a unit is `metres` long.
fn point(point: Vec3, metres: f32) -> String {
    let steps = 10_f32.powf((3.0 + metres.log10()).ceil().max(0.0));
    // Adding zero turns -0 into 0.
    ((point * steps).round() / steps + 0.0).to_string()
}
