//! Subtracts triangles from a rectangle, to find the openings in a room's face.

use glam::{DVec2, Vec2};

/// In m². Anything smaller is a crack between triangles, not an opening.
const LEAST_AREA: f64 = 1e-6;

/// Convex and counter-clockwise.
type Polygon = Vec<DVec2>;

/// Convex, counter-clockwise polygons that together make the part of a rectangle outside `covers`.
pub fn uncovered([low, high]: [Vec2; 2], covers: &[[Vec2; 3]]) -> Vec<Vec<Vec2>> {
    let mut covers: Vec<[DVec2; 3]> =
        covers.iter().map(|corners| corners.map(|c| c.as_dvec2())).collect();
    covers
        .iter_mut()
        .filter(|corners| area(&corners[..]) < 0.0)
        .for_each(|corners| corners.reverse());
    covers.retain(|corners| area(corners) > 0.0);
    covers.sort_by(|a, b| area(b).total_cmp(&area(a)));
    let rectangle = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
    let mut pending = vec![(rectangle.map(|corner| corner.as_dvec2()).to_vec(), covers)];
    let mut gaps = Vec::new();
    while let Some((polygon, mut covers)) = pending.pop() {
        if area(&polygon) < LEAST_AREA {
            continue;
        }
        covers.retain(|cover| !separates(&polygon, cover) && !separates(cover, &polygon));
        match covers.split_first() {
            None => gaps.push(polygon.iter().map(|corner| corner.as_vec2()).collect()),
            Some((cover, rest)) => {
                let parts = halves(&polygon, rest.len())
                    .map(|halves| halves.map(|half| (half, covers.clone())));
                match parts {
                    Some(parts) => pending.extend(parts),
                    None => pending.extend(
                        outside(polygon, cover).into_iter().map(|part| (part, rest.to_vec())),
                    ),
                }
            }
        }
    }
    gaps
}

/// A large polygon under many triangles is halved first, which keeps a finely divided wall from
/// taking quadratic time.
fn halves(polygon: &[DVec2], covers: usize) -> Option<[Polygon; 2]> {
    const MANY: usize = 256;
    const SMALL: f64 = 0.25;
    let low = polygon.iter().copied().fold(DVec2::MAX, DVec2::min);
    let high = polygon.iter().copied().fold(DVec2::MIN, DVec2::max);
    let (middle, size) = (low.midpoint(high), high - low);
    let along = if size.x > size.y { DVec2::Y } else { DVec2::X };
    (covers > MANY && size.max_element() > SMALL).then(|| {
        [left_of(polygon, middle, middle + along), left_of(polygon, middle + along, middle)]
    })
}

fn outside(mut polygon: Polygon, cover: &[DVec2; 3]) -> Vec<Polygon> {
    let peel = |(from, to)| {
        let part = left_of(&polygon, to, from);
        polygon = left_of(&polygon, from, to);
        part
    };
    edges(cover).map(peel).collect()
}

fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn area(polygon: &[DVec2]) -> f64 {
    edges(polygon).map(|(from, to)| from.perp_dot(to)).sum::<f64>() / 2.0
}

/// Whether one of `polygon`'s edges has all of `other` outside it, give or take a micrometre.
fn separates(polygon: &[DVec2], other: &[DVec2]) -> bool {
    edges(polygon).any(|(from, to)| {
        let length = from.distance(to);
        length > 1e-6
            && other.iter().all(|&point| (to - from).perp_dot(point - from) <= 1e-6 * length)
    })
}

fn left_of(polygon: &[DVec2], from: DVec2, to: DVec2) -> Polygon {
    let side = |point: DVec2| (to - from).perp_dot(point - from);
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        if side(a) >= 0.0 {
            kept.push(a);
        }
        if side(a) * side(b) < 0.0 {
            kept.push(a.lerp(b, side(a) / (side(a) - side(b))));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap_area(covers: &[[Vec2; 3]]) -> f64 {
        let gaps = uncovered([Vec2::ZERO, Vec2::splat(4.0)], covers);
        gaps.iter()
            .map(|gap| area(&gap.iter().map(|corner| corner.as_dvec2()).collect::<Vec<_>>()))
            .sum()
    }

    #[test]
    fn overlapping_triangles_of_either_winding_are_taken_out_once() {
        let lower_left = [Vec2::ZERO, Vec2::new(4.0, 0.0), Vec2::new(0.0, 4.0)];
        let lower_right = [Vec2::ZERO, Vec2::new(4.0, 4.0), Vec2::new(4.0, 0.0)];
        assert!((gap_area(&[lower_left, lower_right, lower_left]) - 4.0).abs() < 1e-6);
    }

    #[test]
    fn a_finely_divided_wall_leaves_only_its_door() {
        let cells =
            (0..128).flat_map(|x| (0..128).map(move |y| Vec2::new(x as f32, y as f32) / 32.0));
        let covers: Vec<_> = cells
            .filter(|cell| !(1.0..2.0).contains(&cell.x) || cell.y >= 2.0)
            .flat_map(|cell| {
                [Vec2::X, Vec2::Y].map(|side| [cell, cell + side / 32.0, cell + 1.0 / 32.0])
            })
            .collect();
        assert!((gap_area(&covers) - 2.0).abs() < 1e-3);
    }
}
