//! Finds a model's walls, floor and ceiling by geometry, in any unit.

use glam::{Vec2, Vec3};

use super::face::{Face, vector_area};
use crate::geometry::solid::Solid;
use crate::mesh::{Alpha, Mesh};
use crate::scene::file::Side;

/// A wall lies within this share of the box from its face.
const REACH: f32 = 0.25;
/// Triangles are in one plane when within this share of the box of each other.
const COPLANAR: f32 = 0.002;

/// The triangles in one plane that is parallel to a face of a box.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// How far inside the face it is.
    pub depth: f32,
    /// The share of the face that it covers.
    pub coverage: f32,
    /// The share of the face that it spans, in each direction.
    pub span: Vec2,
}

impl Sheet {
    /// Whether the sheet is a wall. Coverage may be low, since a wall may be mostly window, but
    /// furniture does not span both the width and the height.
    pub fn is_wall(&self) -> bool {
        self.coverage >= 0.25 && self.span.min_element() >= 0.7
    }
}

/// The sheets near one face of `bounds`, from the outside in.
pub fn sheets(mesh: &Mesh, bounds: [Vec3; 2], face: Face) -> Vec<Sheet> {
    let (extent, size) = ((bounds[1] - bounds[0])[face.axis], face.size(bounds));
    let mut parallel: Vec<(f32, f32, [Vec2; 3])> = (mesh.triangles.iter())
        .filter_map(|triangle| {
            let corners = mesh.positions(triangle);
            let area = vector_area(corners);
            let depth = corners
                .map(|corner| face.depth(bounds, corner))
                .into_iter()
                .fold(f32::MIN, f32::max);
            let is_parallel = area[face.axis].abs() > 0.99 * area.length();
            (is_parallel && depth <= REACH * extent)
                .then(|| (depth, area.length(), corners.map(|c| face.project(c))))
        })
        .collect();
    parallel.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut sheets = Vec::new();
    let mut rest = &parallel[..];
    while let Some(&(nearest, ..)) = rest.first() {
        let plane;
        (plane, rest) = rest
            .split_at(rest.partition_point(|&(depth, ..)| depth <= nearest + COPLANAR * extent));
        let area: f32 = plane.iter().map(|&(_, area, _)| area).sum();
        let corners = || plane.iter().flat_map(|&(.., corners)| corners);
        sheets.push(Sheet {
            depth: plane.iter().map(|&(depth, part, _)| depth * part / area).sum(),
            coverage: area / size.element_product(),
            span: (corners().fold(Vec2::MIN, Vec2::max) - corners().fold(Vec2::MAX, Vec2::min))
                / size,
        });
    }
    sheets
}

/// `bounds`, drawn in to the inner face of each wall, floor and ceiling that there is.
pub fn inside(mesh: &Mesh, bounds: [Vec3; 2]) -> [Vec3; 2] {
    let mut inner = bounds;
    for face in Face::SHELL.into_iter().chain([Face::FRONT]) {
        if let Some(wall) = sheets(mesh, bounds, face).into_iter().rfind(Sheet::is_wall) {
            inner[usize::from(face.high)] -= face.outward() * wall.depth.max(0.0);
        }
    }
    inner
}

/// The share of one side of `bounds` through which one can see in. Glass counts as open.
fn openness(mesh: &Mesh, bounds: [Vec3; 2], side: Side) -> f32 {
    const CELLS: usize = 48;
    let face = Face::of(side);
    let reach = 0.12 * (bounds[1] - bounds[0])[face.axis];
    let cell_of = |point: Vec3| face.project(point - bounds[0]) / face.size(bounds) * CELLS as f32;
    let mut covered = [[false; CELLS]; CELLS];
    for triangle in &mesh.triangles {
        let corners = mesh.positions(triangle);
        let is_near = corners.iter().any(|&corner| face.depth(bounds, corner).abs() <= reach);
        if !is_near || mesh.materials[triangle.material as usize].alpha == Alpha::Blend {
            continue;
        }
        let [a, b, c] = corners.map(cell_of);
        let (low, high) =
            (a.min(b).min(c).round(), a.max(b).max(c).round().min(Vec2::splat(CELLS as f32)));
        for (y, row) in covered.iter_mut().enumerate().take(high.y as usize).skip(low.y as usize) {
            for (x, cell) in row.iter_mut().enumerate().take(high.x as usize).skip(low.x as usize) {
                let centre = Vec2::new(x as f32, y as f32) + 0.5;
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(centre - from));
                *cell |=
                    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            }
        }
    }
    covered.as_flattened().iter().filter(|&&cell| !cell).count() as f32 / (CELLS * CELLS) as f32
}

/// How far one sees into `bounds` from one side, once a wall there is taken away: the mean distance
/// to the first surface, as a share of the box.
fn view_depth(mesh: &Mesh, solid: &Solid, bounds: [Vec3; 2], side: Side) -> f32 {
    const STEPS: usize = 16;
    let (face, size) = (Face::of(side), bounds[1] - bounds[0]);
    // A wall is removed if it is no thicker than about a fifth of the room's height.
    let is_removed = |sheet: &Sheet| sheet.is_wall() && sheet.depth <= 0.2 * size.y;
    let wall = sheets(mesh, bounds, face).into_iter().rfind(is_removed);
    let skip = wall.map_or(0.0, |wall| wall.depth.max(0.0)) + 0.02 * size.y;
    let depth = |index: usize| {
        let cell = (Vec2::new((index % STEPS) as f32, (index / STEPS) as f32) + 0.5) / STEPS as f32;
        // Low furniture hides little, so the lowest rays are at the height of a table.
        let share = Vec2::new(cell.x, 0.3 + 0.5 * cell.y);
        let eye = face.lift(bounds, face.project(bounds[0]) + share * face.size(bounds));
        let hit = solid.first_hit(eye - face.outward() * skip, -face.outward());
        hit.map_or(1.0, |(distance, _)| ((distance + skip) / size[face.axis]).min(1.0))
    };
    (0..STEPS * STEPS).map(depth).sum::<f32>() / (STEPS * STEPS) as f32
}

/// One side of a room as its front.
#[derive(Clone, Copy, Debug)]
pub struct Front {
    pub side: Side,
    /// The share of the side that is open or glazed.
    pub openness: f32,
    /// How far one sees in from it, as a share of the room's depth.
    pub view_depth: f32,
    /// Whether something inside, such as a partition, hides much that another side shows.
    pub is_hidden: bool,
}

/// All four sides, the likeliest front first: the most open of those that are not hidden. Of sides
/// that are about as open, the first of [`Side::ALL`] wins.
pub fn fronts(mesh: &Mesh, bounds: [Vec3; 2]) -> [Front; 4] {
    let solid = Solid::new(mesh, Vec3::ONE, |_| false);
    let mut fronts = Side::ALL.map(|side| Front {
        side,
        openness: openness(mesh, bounds, side),
        view_depth: view_depth(mesh, &solid, bounds, side),
        is_hidden: false,
    });
    let deepest = fronts.iter().map(|front| front.view_depth).fold(0.0, f32::max);
    for front in &mut fronts {
        // A side that was left wholly open is meant to be looked through.
        let least = if front.openness > 0.8 { 0.55 } else { 0.7 };
        front.is_hidden = front.view_depth < least * deepest;
    }
    let shown = fronts.iter().filter(|front| !front.is_hidden);
    let tied = 0.8 * shown.map(|front| front.openness).fold(0.0, f32::max) - 0.02;
    fronts.sort_by(|a, b| {
        a.is_hidden.cmp(&b.is_hidden).then(b.openness.min(tied).total_cmp(&a.openness.min(tied)))
    });
    fronts
}
