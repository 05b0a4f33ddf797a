//! Cutting glass that is too large for one room, and putting the mesh together again.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;

use super::facet::{Facet, area_vector};
use super::rectangle::{Rectangle, rightwards};
use super::storeys::{Storey, spanned};
use crate::geometry::bounds::span_of;
use crate::geometry::solid::Solid;
use crate::mesh::{Mesh, Triangle, Vertex};
use crate::scene::world::Shape;

/// Glass up to this many room widths is left whole.
pub const WIDEST: f32 = 1.15;

/// Wider glass is cut into this many strips to a room's width, which rooms then share out.
const STRIPS_PER_ROOM: f32 = 3.0;

/// A cut that passes within this many metres of a corner goes through it.
const SNAP: f32 = 1e-4;

/// Flat glass within one storey and one room's width.
pub struct Sheet {
    /// A number that the sheets of one pane share.
    pub pane: usize,
    pub storey: Storey,
    pub rectangle: Rectangle,
    /// Convex, in model space and counter-clockwise from the open air; each with its material.
    polygons: Vec<(u32, Vec<Vertex>)>,
}

#[derive(Clone, Copy)]
struct Corner {
    vertex: Vertex,
    /// A bit for each edge of the uncut triangle that it lies on.
    edges: u8,
}

/// An edge of the model, known by its ends whichever way it runs.
type Edge = [[u32; 3]; 2];

fn edge(a: Vec3, b: Vec3) -> Edge {
    // Adding zero turns -0 into +0.
    let [a, b] = [a, b].map(|end| (end + 0.0).to_array().map(f32::to_bits));
    [a.min(b), a.max(b)]
}

pub struct Cutter<'a> {
    mesh: &'a Mesh,
    solid: &'a Solid,
    scale: Vec3,
    /// For each triangle of the mesh, whether sheets replace it.
    replaced: Vec<bool>,
    /// The points at which edges were cut, in model space.
    cuts: HashMap<Edge, Vec<Vec3>>,
}

impl<'a> Cutter<'a> {
    pub fn new(mesh: &'a Mesh, solid: &'a Solid, scale: Vec3) -> Self {
        let replaced = vec![false; mesh.triangles.len()];
        Self { mesh, solid, scale, replaced, cuts: HashMap::new() }
    }

    /// Cuts a facet on one grid, so that its sheets meet corner to corner.
    pub fn cut(
        &mut self,
        facet: &Facet,
        pane: usize,
        storeys: &[Storey],
        room_width: f32,
    ) -> Vec<Sheet> {
        let whole = facet.rectangle(self.solid);
        let storeys = spanned(storeys, whole.bottom(), whole.top());
        let floors: Vec<f32> = storeys[1..].iter().map(|storey| storey.floor).collect();
        let right = rightwards(whole.normal);
        let walls = strip_edges(whole.span(right), room_width);

        let mut cells: BTreeMap<[usize; 2], Vec<(u32, Vec<Vertex>)>> = BTreeMap::new();
        for &index in &facet.triangles {
            self.replaced[index] = true;
            let corners = self.facing_out(index, facet.normal);
            for (column, strip) in slices(corners.to_vec(), right * self.scale, &walls) {
                for (row, polygon) in slices(strip, Vec3::Y * self.scale, &floors) {
                    self.note_cuts(&corners, &polygon);
                    let vertices = polygon.iter().map(|corner| corner.vertex).collect();
                    let material = self.mesh.triangles[index].material;
                    cells.entry([row, column]).or_default().push((material, vertices));
                }
            }
        }
        let sheet = |([row, _], polygons): ([usize; 2], Vec<(u32, Vec<Vertex>)>)| {
            let vertices = polygons.iter().flat_map(|(_, polygon)| polygon);
            let points = vertices.map(|vertex| vertex.position * self.scale);
            let rectangle = Rectangle::around(whole.normal, points);
            Sheet { pane, storey: storeys[row], rectangle, polygons }
        };
        cells.into_iter().map(sheet).collect()
    }

    /// A triangle wound and lit as facing `outwards`, which is in building space.
    fn facing_out(&self, index: usize, outwards: Vec3) -> [Corner; 3] {
        let normal = (outwards * self.scale).normalize();
        let triangle = &self.mesh.triangles[index];
        let mut corners = triangle.corners;
        if area_vector(self.mesh.positions(triangle)).dot(normal) < 0.0 {
            corners.swap(1, 2);
        }
        std::array::from_fn(|n| Corner {
            vertex: Vertex { normal, ..self.mesh.vertices[corners[n] as usize] },
            edges: 1 << n | 1 << ((n + 2) % 3),
        })
    }

    fn note_cuts(&mut self, triangle: &[Corner; 3], polygon: &[Corner]) {
        for corner in polygon.iter().filter(|corner| corner.edges.count_ones() == 1) {
            let n = corner.edges.trailing_zeros() as usize;
            let [from, to] = [n, (n + 1) % 3].map(|end| triangle[end].vertex.position);
            self.cuts.entry(edge(from, to)).or_default().push(corner.vertex.position);
        }
    }

    /// The model with its panes replaced by `sheets`, each with its window.
    pub fn into_shape<'s>(self, sheets: impl Iterator<Item = (&'s Sheet, u32)>) -> Shape {
        let mesh = Mesh { triangles: Vec::new(), ..self.mesh.clone() };
        let mut shape = Shape { mesh, window_of_triangle: Vec::new(), next_lod: None };
        for (triangle, _) in self.mesh.triangles.iter().zip(&self.replaced).filter(|pair| !pair.1) {
            let corners = triangle.corners.map(|corner| self.mesh.vertices[corner as usize]);
            if let Some(outline) = self.stitched(&corners) {
                add_star(&mut shape, triangle.material, &outline, None);
            } else {
                shape.mesh.triangles.push(*triangle);
                shape.window_of_triangle.push(None);
            }
        }
        for (sheet, window) in sheets {
            for (material, polygon) in &sheet.polygons {
                match self.stitched(polygon) {
                    Some(outline) => add_star(&mut shape, *material, &outline, Some(window)),
                    None => add_fan(&mut shape, *material, polygon, Some(window)),
                }
            }
        }
        shape
    }

    /// The polygon with a corner wherever a neighbour's cut meets its edges, if any does: a corner
    /// on one side of an edge only would leave pinholes along it.
    fn stitched(&self, polygon: &[Vertex]) -> Option<Vec<Vertex>> {
        let sides = || (0..polygon.len()).map(|n| (polygon[n], polygon[(n + 1) % polygon.len()]));
        let cuts = |from: Vertex, to: Vertex| self.cuts.get(&edge(from.position, to.position));
        sides().find_map(|(from, to)| cuts(from, to))?;
        let mut outline = Vec::new();
        for (from, to) in sides() {
            let share =
                |point: &Vec3| point.distance(from.position) / to.position.distance(from.position);
            let mut points = cuts(from, to).cloned().unwrap_or_default();
            points.sort_by(|a, b| share(a).total_cmp(&share(b)));
            points.dedup();
            outline.push(from);
            outline.extend(
                points
                    .iter()
                    .map(|&position| Vertex { position, ..blend(from, to, share(&position)) }),
            );
        }
        Some(outline)
    }
}

/// Where to cut a span of glass into strips; nowhere if one room can take it.
fn strip_edges([left, right]: [f32; 2], room_width: f32) -> Vec<f32> {
    let rooms = (right - left) / room_width;
    let count = if rooms > WIDEST { (rooms - 0.01).ceil() * STRIPS_PER_ROOM } else { 1.0 };
    (1..count as u32).map(|n| left + (right - left) * n as f32 / count).collect()
}

/// The parts of a convex polygon between the ascending `levels` of `position · axis`, each with
/// the number of levels below it.
fn slices(polygon: Vec<Corner>, axis: Vec3, levels: &[f32]) -> Vec<(usize, Vec<Corner>)> {
    let mut parts = Vec::new();
    let mut rest = polygon;
    let lowest = span_of(rest.iter().map(|corner| corner.vertex.position.dot(axis)))[0];
    let first = levels.partition_point(|&level| level < lowest - 2.0 * SNAP);
    for (n, &level) in levels.iter().enumerate().skip(first) {
        let height = |corner: &Corner| corner.vertex.position.dot(axis) - level;
        if rest.iter().all(|corner| height(corner) <= SNAP) {
            parts.push((n, rest));
            return parts;
        }
        if rest.iter().any(|corner| height(corner) < -SNAP) {
            let [below, above] = split(&rest, height);
            parts.push((n, below));
            rest = above;
        }
    }
    parts.push((levels.len(), rest));
    parts
}

fn split(polygon: &[Corner], height: impl Fn(&Corner) -> f32) -> [Vec<Corner>; 2] {
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for (n, corner) in polygon.iter().enumerate() {
        if height(corner) <= SNAP {
            below.push(*corner);
        }
        if height(corner) >= -SNAP {
            above.push(*corner);
        }
        // Working from the lower end gives both polygons on an edge the very same point.
        let next = &polygon[(n + 1) % polygon.len()];
        let (low, high) =
            if height(corner) < height(next) { (corner, next) } else { (next, corner) };
        if height(low) < -SNAP && height(high) > SNAP {
            let vertex = blend(low.vertex, high.vertex, height(low) / (height(low) - height(high)));
            let crossing = Corner { vertex, edges: low.edges & high.edges };
            below.push(crossing);
            above.push(crossing);
        }
    }
    [below, above]
}

fn blend(from: Vertex, to: Vertex, share: f32) -> Vertex {
    Vertex {
        position: from.position + (to.position - from.position) * share,
        normal: from.normal.lerp(to.normal, share).normalize_or(from.normal),
        uv: from.uv.lerp(to.uv, share),
        second_uv: from.second_uv.lerp(to.second_uv, share),
        tangent: from.tangent.lerp(to.tangent, share),
        colour: from.colour.lerp(to.colour, share),
    }
}

fn add_fan(shape: &mut Shape, material: u32, polygon: &[Vertex], window: Option<u32>) {
    let first = shape.mesh.vertices.len() as u32;
    shape.mesh.vertices.extend(polygon);
    for n in first + 2..first + polygon.len() as u32 {
        shape.mesh.triangles.push(Triangle { corners: [first, n - 1, n], material });
        shape.window_of_triangle.push(window);
    }
}

/// Triangulates an outline with collinear corners, as a fan about its centre.
fn add_star(shape: &mut Shape, material: u32, outline: &[Vertex], window: Option<u32>) {
    let middle = (outline.iter().zip(1..))
        .fold(outline[0], |mean, (&vertex, count)| blend(mean, vertex, 1.0 / count as f32));
    add_fan(shape, material, &[&[middle], outline, &outline[..1]].concat(), window);
}
