//! The glass that gets rooms.

use glam::Vec3Swizzles;

use super::air;
use super::facet::{Facet, facets};
use super::rectangle::{Rectangle, across_bars};
use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::solid::Solid;

/// The least side in metres, and the least area in square metres, of glass that gets a room.
const LEAST_SIDE: f32 = 0.12;
const LEAST_AREA: f32 = 0.06;

/// Facets in one plane that face the open air and that only bars keep apart.
pub struct Pane {
    pub facets: Vec<Facet>,
    pub rectangle: Rectangle,
}

/// The panes among the triangles in `glass`. The edges and inner faces of boxes are passed over
/// in silence, and other glass that gets no room with a warning.
pub fn find(solid: &Solid, glass: Vec<usize>, warnings: &mut Vec<String>) -> Vec<Pane> {
    let (upright, level): (Vec<Facet>, Vec<Facet>) = (facets(solid, glass).into_iter())
        .filter(|facet| !facet.is_rim)
        .partition(Facet::is_upright);
    let mut level_pieces: Vec<usize> = level
        .iter()
        .filter(|facet| air::is_in_sight(solid, facet))
        .map(|facet| facet.piece)
        .collect();
    level_pieces.sort_unstable();
    level_pieces.dedup();
    warn(warnings, level_pieces.len(), "level");

    let facets = air::exposed(solid, upright);
    let rectangles: Vec<Rectangle> = facets.iter().map(|facet| facet.rectangle(solid)).collect();
    let pieces = piece_bounds(&facets, &rectangles);
    let (panes, small): (Vec<Pane>, Vec<Pane>) = (across_bars(&rectangles).into_iter())
        .map(|group| Pane {
            rectangle: Rectangle::enclosing(group.iter().map(|&n| rectangles[n])),
            facets: group.iter().map(|&n| facets[n].clone()).collect(),
        })
        .partition(|pane| {
            // Curved glass is made of narrow facets, so its whole piece is measured.
            let [low, high] = pieces[pane.facets[0].piece];
            let size =
                pane.rectangle.size.max(glam::vec2((high - low).xz().length(), high.y - low.y));
            size.min_element() >= LEAST_SIDE && size.element_product() >= LEAST_AREA
        });
    warn(warnings, small.len(), "small");
    panes
}

fn piece_bounds(facets: &[Facet], rectangles: &[Rectangle]) -> Vec<Bounds> {
    let count = facets.iter().map(|facet| facet.piece + 1).max().unwrap_or(0);
    let mut points = vec![Vec::new(); count];
    for (facet, rectangle) in facets.iter().zip(rectangles) {
        points[facet.piece].extend(rectangle.bounds());
    }
    points.into_iter().map(bounds_of).collect()
}

fn warn(warnings: &mut Vec<String>, count: usize, fault: &str) {
    match count {
        0 => {}
        1 => {
            warnings.push(format!("1 piece of glass is too {fault} for a room and stays ordinary"))
        }
        _ => warnings
            .push(format!("{count} pieces of glass are too {fault} for a room and stay ordinary")),
    }
}
