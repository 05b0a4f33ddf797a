//! The `cross` layout: a room's box unfolded, with slices of its furniture in the corners.

use anyhow::Result;
use glam::{Vec3, Vec4};
use image::{Rgba, Rgba32FImage, RgbaImage};
use serde::Serialize;

use super::tone::display;
use super::tracer::{Lighting, Tracer, Whites};
use super::{Export, File};
use crate::interiors::SHELL_THICKNESS;
use crate::interiors::bake::Snapshot;

const VERSION: u32 = 1;
/// Where the slices stand, as shares of the depth.
const SLICES: [f32; 4] = [0.2, 0.4, 0.6, 0.8];
/// Furniture goes to the nearest slice, or from the last of these shares on to the back wall.
const PARTINGS: [f32; 5] = [0.0, 0.3, 0.5, 0.7, 0.9];

#[derive(Serialize)]
struct Description<'a> {
    version: u32,
    room: &'a str,
    size: Vec3,
    tile: u32,
    slices: [f32; 4],
    #[serde(flatten)]
    whites: Whites,
}

/// Those of [`Export::Cross`] and of [`Export::CrossPng`], as far as `exports` has them.
pub fn files(room: &str, tracer: &Tracer, exports: &[Export]) -> Result<Vec<File>> {
    let wanted = Vec::from_iter(
        [Export::Cross, Export::CrossPng].into_iter().filter(|it| exports.contains(it)),
    );
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let (size, side) = (tracer.room_size, tracer.side);
    let tiles =
        windows(size).iter().map(|window| tracer.trace(window)).collect::<Result<Vec<_>>>()?;
    let whites = Whites::suiting(tiles.iter().flatten());
    let mut files = Vec::new();
    for lighting in Lighting::BOTH {
        let picture = Rgba32FImage::from_fn(3 * side, 3 * side, |x, y| {
            let tile = &tiles[(y / side * 3 + x / side) as usize];
            let texel = &tile[(y % side * side + x % side) as usize];
            Rgba(whites.expose(lighting, texel).extend(texel.coverage).to_array())
        });
        let stem = format!("cross{}", lighting.suffix());
        if wanted.contains(&Export::CrossPng) {
            let shown = RgbaImage::from_fn(3 * side, 3 * side, |x, y| {
                let texel = Vec4::from(picture[(x, y)].0);
                let [red, green, blue] = display(texel.truncate() / texel.w.max(1e-6));
                Rgba([red, green, blue, (255.0 * texel.w).round() as u8])
            });
            files.push(File::picture(&format!("{stem}.png"), shown)?);
        }
        if wanted.contains(&Export::Cross) {
            files.push(File::picture(&format!("{stem}.exr"), picture)?);
        }
    }
    let description =
        Description { version: VERSION, room, size, tile: side, slices: SLICES, whites };
    for export in wanted {
        files.push(File::json(&format!("{}.json", export.name()), &description)?);
    }
    Ok(files)
}

/// Row by row, from the top. Each face meets the back wall along the edge that they share.
fn windows(size: Vec3) -> [Snapshot; 9] {
    let Snapshot { corner: top_left, right: across, down, .. } = Snapshot::front(size);
    let inwards = Vec3::NEG_Z * size.z;
    let face = |corner: Vec3, right: Vec3, down: Vec3| Snapshot {
        // Rays start clear of all that lies flat on the face.
        corner: corner - right.cross(down).normalize() * 1.2 * SHELL_THICKNESS,
        right,
        down,
        furniture: 0.0..0.0,
        ..Snapshot::front(size)
    };
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|slice| Snapshot {
        furniture: PARTINGS[slice] * size.z..PARTINGS[slice + 1] * size.z,
        shows_shell: false,
        ..Snapshot::front(size)
    });
    let back = Snapshot { furniture: PARTINGS[4] * size.z..f32::MAX, ..Snapshot::front(size) };
    let ceiling = face(top_left, across, inwards);
    let floor = face(top_left + down + inwards, across, -inwards);
    let left = face(top_left, inwards, down);
    let right = face(top_left + across + inwards, -inwards, down);
    [second, ceiling, third, left, back, right, first, floor, fourth]
}
