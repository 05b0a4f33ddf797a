//! The glass that gets rooms.

use std::collections::HashSet;

use glam::Vec3Swizzles;

use super::air::{self, Sight};
use super::facet::{BOX_THICKNESS, Facet};
use super::rectangle::{Rectangle, across_bars};
use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::solid::Solid;

/// The least side in metres, and the least area in square metres, of glass that gets a room.
const LEAST_SIDE: f32 = 0.12;
const LEAST_AREA: f32 = 0.06;

/// A hidden facet of a piece that has a pane is reported from this many square metres up.
const LEAST_HIDDEN_PART: f32 = 1.0;

/// Facets in one plane that face the open air and that only bars keep apart.
pub struct Pane {
    pub facets: Vec<Facet>,
    pub rectangle: Rectangle,
}

/// The panes among the facets of `glass`. The edges and inner faces of boxes and the inner sheets of
/// double glazing are passed over in silence, and all other glass that gets no room with a warning.
pub fn find(solid: &Solid, glass: Vec<Facet>, warnings: &mut Vec<String>) -> Vec<Pane> {
    let (upright, level): (Vec<Facet>, Vec<Facet>) =
        glass.into_iter().filter(|facet| !facet.is_rim).partition(Facet::is_upright);
    let facets = air::exposed(solid, upright.clone(), Sight::Culled);
    let glazed: HashSet<usize> = facets.iter().map(|facet| facet.piece).collect();
    let is_reported = |it: &&Facet| !glazed.contains(&it.piece) || air::is_in_sight(solid, it);
    let level: HashSet<usize> = level.iter().filter(is_reported).map(|facet| facet.piece).collect();
    warn(warnings, level.len(), "too level for a room");

    let outer: HashSet<usize> = facets.iter().flat_map(|it| it.triangles.iter().copied()).collect();
    let backs_outer_glass = |facet: &Facet| {
        let rays = facet.samples(solid, 3).into_iter().flat_map(|at| [(at, 1.0), (at, -1.0)]);
        rays.flat_map(|(at, side)| {
            let way = facet.normal * side;
            solid.hits(at - way * 0.01, way, BOX_THICKNESS + 0.01)
        })
        .any(|(_, triangle)| outer.contains(&triangle))
    };
    let hidden: HashSet<usize> = (upright.iter())
        .filter(|facet| !outer.contains(&facet.triangles[0]) && !backs_outer_glass(facet))
        .filter(|facet| facet.area >= LEAST_HIDDEN_PART || !glazed.contains(&facet.piece))
        .map(|facet| facet.piece)
        .collect();
    warn(warnings, hidden.difference(&level).count(), "hidden from outside");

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
    warn(warnings, small.len(), "too small for a room");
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
        1 => warnings.push(format!("1 piece of glass is {fault} and stays ordinary")),
        _ => warnings.push(format!("{count} pieces of glass are {fault} and stay ordinary")),
    }
}
