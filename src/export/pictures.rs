//! The parts of a bake as pictures that a person can look at.

use glam::{U8Vec3, UVec2, UVec3, Vec2, Vec3};
use image::{Rgb, RgbImage};

use super::tone::{display, white_for};
use crate::interiors::bake::{ALBEDO_BIAS, SHELL_FACES, TERM_SKY};
use crate::interiors::bake::{Bake, COARSE_TEXELS, FINE_TEXELS};
use crate::interiors::bake::{decompress, unpack_colour};

/// Each name is also its file's stem.
pub fn of(bake: &Bake) -> Vec<(String, RgbImage)> {
    let size = bake.shape.atlas_tiles * FINE_TEXELS;
    let fine = decompress(&bake.atlases.fine, size.x);
    let (light, albedo) = fine.split_at(fine.len() / 2);
    let [light, albedo] =
        [(light, bake.shape.light_bias), (albedo, ALBEDO_BIAS)].map(|(texels, bias)| {
            texels.iter().map(|texel| (texel - bias).max(Vec3::ZERO)).collect::<Vec<_>>()
        });
    let lamps_white = white_for(light.iter().copied());
    let normal = |word: u32| [0, 1, 2].map(|axis| word.to_le_bytes()[axis] ^ 0x80);
    let pictures = [
        (
            "shell-lamps",
            unfolded(bake, |face, uv| display(light[shell_texel(bake, face, uv)] / lamps_white)),
        ),
        ("shell-albedo", unfolded(bake, |face, uv| display(albedo[shell_texel(bake, face, uv)]))),
        ("shell-daylight", daylight(bake)),
        ("bricks-front", depth(bake, false)),
        ("bricks-rear", depth(bake, true)),
        ("tiles-lamps", picture(size, light.iter().map(|&texel| display(texel / lamps_white)))),
        ("tiles-albedo", picture(size, albedo.iter().copied().map(display))),
        (
            "tiles-normal",
            picture(
                bake.shape.atlas_tiles * COARSE_TEXELS,
                bake.atlases.normals.iter().copied().map(normal),
            ),
        ),
    ];
    pictures.map(|(name, picture)| (name.to_owned(), picture)).into()
}

fn picture(size: UVec2, texels: impl Iterator<Item = [u8; 3]>) -> RgbImage {
    let mut picture = RgbImage::new(size.x, size.y);
    picture.pixels_mut().zip(texels).for_each(|(pixel, texel)| *pixel = Rgb(texel));
    picture
}

/// The five faces as a cross around the back wall, at the tiles' resolution. `colour` takes a face
/// and a place on it, as `far_across` gives that.
fn unfolded(bake: &Bake, colour: impl Fn(u32, Vec2) -> [u8; 3]) -> RgbImage {
    let texels = bake.shape.cells * FINE_TEXELS;
    let size = texels.truncate() + 2 * texels.z;
    RgbImage::from_fn(size.x, size.y, |x, y| {
        // From the back wall's lower left corner.
        let at = UVec2::new(x, size.y - 1 - y).as_vec2() + 0.5 - texels.z as f32;
        let share = at / texels.truncate().as_vec2();
        let beyond = (at - texels.truncate().as_vec2()).max(-at) / texels.z as f32;
        Rgb(match (beyond.x > 0.0, beyond.y > 0.0) {
            (false, false) => colour(4, share),
            (true, false) => colour(u32::from(at.x > 0.0), Vec2::new(beyond.x, share.y)),
            (false, true) => colour(2 + u32::from(at.y > 0.0), Vec2::new(share.x, beyond.y)),
            (true, true) => [0; 3],
        })
    })
}

/// Its index in a layer of the fine atlas, as `far_shell` and `far_texel` find it.
fn shell_texel(bake: &Bake, face: u32, uv: Vec2) -> usize {
    let (UVec3 { x, y, z }, atlas) = (bake.shape.cells, bake.shape.atlas_tiles);
    let tiles = |face: u32| UVec2::from([[z, y], [x, z.div_ceil(2)], [x, y]][face as usize / 2]);
    let at = (uv * (tiles(face) * FINE_TEXELS).as_vec2()).as_uvec2();
    let first: u32 = (0..face).map(|earlier| tiles(earlier).element_product()).sum();
    let tile = first + at.y / FINE_TEXELS * tiles(face).x + at.x / FINE_TEXELS;
    let texel = UVec2::new(tile / atlas.y, tile % atlas.y) * FINE_TEXELS + at % FINE_TEXELS;
    (texel.y * atlas.x * FINE_TEXELS + texel.x) as usize
}

/// The sky's light on the shell.
fn daylight(bake: &Bake) -> RgbImage {
    let (nodes, terms) = (bake.shape.shell_nodes, bake.shape.light_terms);
    let maps: Vec<&[u32]> =
        bake.irradiance.shell.chunks(nodes.element_product() as usize).collect();
    let map = |face: u32| maps[(face * terms + TERM_SKY) as usize];
    let white = white_for((0..SHELL_FACES).flat_map(map).map(|&word| unpack_colour(word)));
    unfolded(bake, |face, uv| {
        let node = (uv * (nodes - 1).as_vec2()).round().as_uvec2();
        display(unpack_colour(map(face)[(node.y * nodes.x + node.x) as usize]) / white)
    })
}

/// The bricks' first front, or their last rear, as seen from the front. Nearer is lighter.
fn depth(bake: &Bake, is_rear: bool) -> RgbImage {
    let (cells, grid) = (bake.shape.cells, &bake.grid);
    let size = cells.truncate() * FINE_TEXELS;
    let pairs: &[u8] = bytemuck::cast_slice(&grid.depths);
    RgbImage::from_fn(size.x, size.y, |x, y| {
        let at = (UVec2::new(x, size.y - 1 - y).as_vec2() + 0.5) / FINE_TEXELS as f32;
        let mut levels = (0..cells.z).filter_map(|z| {
            let brick = grid.brick((z * cells.y + at.y as u32) * cells.x + at.x as u32)?;
            let [low, high] = [brick[0], brick[1]]
                .map(|word| U8Vec3::from_slice(&word.to_le_bytes()).as_vec3() / 255.0);
            let column = ((at.fract() - low.truncate()) / (high - low).truncate() * 8.0).floor();
            let is_inside = column == column.clamp(Vec2::ZERO, Vec2::splat(7.0));
            let pair = is_inside
                .then(|| pairs[64 * brick[2] as usize + (8.0 * column.y + column.x) as usize])?;
            let (rear, front) = (pair & 15, (pair >> 4) + 1);
            let level = f32::from(if is_rear { rear } else { front }) / 16.0;
            (rear < front).then_some(z as f32 + low.z + level * (high.z - low.z))
        });
        let level = if is_rear { levels.next() } else { levels.next_back() };
        Rgb([level.map_or(0.0, |level| 40.0 + 215.0 * level / cells.z as f32) as u8; 3])
    })
}
