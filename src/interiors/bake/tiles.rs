//! Shares out the tiles: one for each cell of the room's faces, some for the panels, and the rest to the faces of
//! bricks that need them most.

use std::cmp::Reverse;

use anyhow::Result;
use rayon::prelude::*;

use super::boxes::{Brick, Cells};
use super::charts::Charts;
use super::data::Grid;
use super::panels;
use super::rays::{Rays, Sightings};
use crate::interiors::layout::{BakeBox, SHOWS_BOTH_SIDES, SHOWS_FRONTS, TileTexel};

/// The 8 x 8 texels of a tile, row by row.
pub type Tile = [TileTexel; 64];

/// The priority factor of a brick's first tile. A brick with no tile borrows another brick's, which
/// looks worse than a face that borrows a tile of its own brick.
const FIRST_TILE_WORTH: u32 = 4;
/// A borrowed tile has the right colour in a brick of one colour, and leaves streaks in any other.
/// This is the factor that full contrast adds.
const CONTRAST_WORTH: f32 = 5.0;
/// The face whose normal is -Z.
const AWAY_FROM_FRONT: u32 = 5;

/// Returns about `budget` tiles, and tells the grid's bricks which are theirs.
pub fn paint(
    rays: &Rays,
    cells: Cells,
    charts: &Charts,
    bricks: &[Brick],
    seen: &[[Sightings; 6]],
    budget: usize,
    grid: &mut Grid,
) -> Result<Vec<Tile>> {
    let shell = cells.shell_boxes();
    let (panels, of_panels) =
        panels::lay_out(charts, cells.size.x / cells.count.x as f32, shell.len());
    grid.panels = bytemuck::cast_slice(&panels).to_vec();
    let mut tiles = rays.shade(&[&shell[..], &of_panels].concat())?;
    let seen: Vec<[Sightings; 6]> = bricks.iter().map(|brick| seen[brick.cell]).collect();
    // However much else a bake holds, furniture gets as many tiles as the shell.
    let chosen = choose(bricks, &seen, budget.saturating_sub(tiles.len()).max(shell.len()));
    let boxes: Vec<BakeBox> = (chosen.iter())
        .map(|&(brick, face)| {
            let ([low, high], seen) = (bricks[brick].bounds, seen[brick][face as usize]);
            let shows = if 4 * seen.backs > seen.fronts { SHOWS_BOTH_SIDES } else { SHOWS_FRONTS };
            BakeBox { low, high, face, shows, chart: 0 }
        })
        .collect();

    // These have the layout of a brick's fourth word in `far.glsl`, without the main face.
    let mut words = vec![0_u32; bricks.len()];
    for (&(brick, face), tile) in chosen.iter().zip(rays.shade(&boxes)?) {
        if tile.iter().any(|texel| texel.weight > 0.0) {
            let first = if words[brick] == 0 { (tiles.len() as u32) << 9 } else { 0 };
            words[brick] |= first | 1 << face;
            tiles.push(tile);
        }
    }
    for (word, seen) in words.iter_mut().zip(&seen).filter(|(word, _)| **word != 0) {
        *word |= most_seen(seen, *word) << 6;
    }
    let lenders: Vec<usize> = (0..bricks.len()).filter(|&brick| words[brick] != 0).collect();
    grid.bricks.par_chunks_mut(4).enumerate().for_each(|(brick, record)| {
        let unlikeness = |&other: &usize| {
            let lacks_face = words[other] >> most_seen(&seen[brick], u32::MAX) & 1 == 0;
            (difference(&bricks[brick], &bricks[other]) * if lacks_face { 4.0 } else { 1.0 })
                .to_bits()
        };
        // If no brick has a tile, all use the shell's first tile.
        let borrowed = || lenders.iter().copied().min_by_key(unlikeness).map_or(1, |at| words[at]);
        record[3] = if words[brick] == 0 { borrowed() } else { words[brick] };
    });
    Ok(tiles)
}

/// The square of how far apart two bricks are, in metres, with their colours as further axes.
fn difference(a: &Brick, b: &Brick) -> f32 {
    /// From black to white.
    const COLOUR_METRES: f32 = 2.0;
    let [own, other] = [a, b].map(|it| it.bounds[0].midpoint(it.bounds[1]));
    let colours = a.colours.iter().zip(b.colours).map(|(a, b)| a.distance_squared(b));
    own.distance_squared(other) + COLOUR_METRES * COLOUR_METRES * colours.sum::<f32>() / 6.0
}

/// The face that most rays hit, among those whose bits are set in `faces`.
fn most_seen(seen: &[Sightings; 6], faces: u32) -> u32 {
    let among = (0..6).filter(|face| faces >> face & 1 == 1);
    among.max_by_key(|&face| seen[face as usize].total()).unwrap_or(0)
}

/// At most `count` pairs of brick and face, in order.
fn choose(bricks: &[Brick], seen: &[[Sightings; 6]], count: usize) -> Vec<(usize, u32)> {
    let mut ranked = Vec::new();
    for (brick, seen) in seen.iter().enumerate() {
        let (main, all) =
            (most_seen(seen, u32::MAX), seen.iter().map(|face| face.total()).sum::<u32>());
        let Brick { colours: [darkest, lightest], is_partly_emissive, .. } = bricks[brick];
        let contrast = if is_partly_emissive { 1.0 } else { (lightest - darkest).max_element() };
        for (face, seen) in (0..).zip(seen) {
            // The edge of a thin fitting is hardly seen in the survey, but at a grazing angle it is as
            // large as the face that shines, whose tile would then double the room's light.
            let is_edge = is_partly_emissive && face / 2 != main / 2 && face != AWAY_FROM_FRONT;
            let worth = match face == main {
                true => FIRST_TILE_WORTH * all,
                false if is_edge => all,
                false => seen.total(),
            };
            let worth = worth as f32 * (1.0 + CONTRAST_WORTH * contrast);
            ranked.extend((worth > 0.0).then_some((Reverse(worth.to_bits()), brick, face)));
        }
    }
    ranked.sort_unstable();
    let mut chosen: Vec<_> =
        ranked.into_iter().take(count).map(|(_, brick, face)| (brick, face)).collect();
    chosen.sort_unstable();
    chosen
}

#[cfg(test)]
mod tests {
    use glam::{UVec3, Vec3};

    use super::*;

    #[test]
    fn a_white_rail_is_more_like_itself_further_on_than_like_the_dark_frame_under_it() {
        let brick = |place: Vec3, colour: f32| Brick {
            cell: 0,
            corners: [UVec3::ZERO; 2],
            bounds: [place, place + 0.1],
            is_furniture: false,
            colours: [Vec3::splat(colour); 2],
            is_partly_emissive: false,
        };
        let rail = brick(Vec3::ZERO, 0.85);
        let [beside, further, frame] =
            [(Vec3::X * 0.2, 0.8), (Vec3::X * 0.7, 0.85), (Vec3::Y * -0.3, 0.45)]
                .map(|(place, colour)| difference(&rail, &brick(place, colour)));
        assert!(beside < further && further < frame);
    }
}
