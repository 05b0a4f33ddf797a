//! Finds a model's walls, floor and ceiling by geometry, in any unit.

use glam::{Vec2, Vec3};

use super::face::{Face, vector_area};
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
    /// A wall may be mostly window, but furniture does not reach across and up as well.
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
pub fn openness(mesh: &Mesh, bounds: [Vec3; 2], side: Side) -> f32 {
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

/// The most open side. Of those that are about as open, the first of [`Side::ALL`].
pub fn likely_front(mesh: &Mesh, bounds: [Vec3; 2]) -> Side {
    let open = Side::ALL.map(|side| openness(mesh, bounds, side));
    let most = open.into_iter().fold(0.0, f32::max);
    Side::ALL[open.iter().position(|&share| share >= 0.8 * most - 0.02).unwrap_or(0)]
}
