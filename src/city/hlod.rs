//! A block's HLOD proxy: a box and a roof for each building, with its windows as rectangles.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};

use super::assembly::{Assembly, Massing, Piece};
use super::house::End;
use super::kit::{Form, Kit, Outline, Swatch};
use crate::interiors::Schedule;
use crate::mesh::{Light, Material, Mesh, Triangle, Vertex};
use crate::scene::cells::{Proxy, ProxyFace, ProxyPane};

/// Metres behind the building line, which is just behind the deepest glass.
const HOUSE_INSET: f64 = 0.2;
const TOWER_INSET: f64 = 0.5;
/// Metres in and up from the eaves to the flat top of a slate roof, which lies under the kit's.
const ROOF_RUN: f64 = 3.7;
const ROOF_RISE: f64 = 3.3;
/// Metres under the road.
const GROUND_DROP: f64 = 0.03;
/// Metres up a wall that street lamps reach, and how brightly they light the road.
const LAMPLIGHT_REACH: f64 = 16.0;
const ROAD_LAMPLIGHT: f32 = 1.0;
/// Lower plants are left out.
const LOWEST_TREE: f32 = 3.0;
/// What is left of a leaf's colour in the shade of the others.
const LEAF_SHADE: f32 = 0.7;
/// The albedo of a town as a whole.
const TYPICAL_ALBEDO: Vec3 = Vec3::new(0.25, 0.22, 0.18);

pub fn empty(glow: Schedule) -> Proxy {
    let materials =
        vec![Material { base_colour: TYPICAL_ALBEDO.extend(1.0), ..Material::default() }];
    let (face_of_triangle, faces, panes, street_lamps) = Default::default();
    let mesh = Mesh { materials, ..Mesh::default() };
    Proxy { mesh, face_of_triangle, faces, panes, street_lamps, glow }
}

/// Face 0 stands for all triangles without windows, and face `n + 1` has `glazing[n]`.
#[derive(Default)]
pub struct BlockProxy {
    vertices: Vec<Vertex>,
    triangles: Vec<([u32; 3], u32)>,
    glazing: Vec<Vec<ProxyPane>>,
    street_lamps: Vec<Light>,
}

/// One side of a building's box. Sides count from the front, turning from +Z towards +X.
#[derive(Default)]
struct Side {
    /// As [`Swatch::tinted`] gives it.
    colour: Vec4,
    panes: Vec<ProxyPane>,
}

/// The way to the right, for one who faces a side.
fn along(side: usize) -> DVec3 {
    DVec3::X.rotate_y(side as f64 * FRAC_PI_2)
}

fn albedo(sum: Vec4) -> Vec3 {
    if sum.w > 0.0 { sum.truncate() / sum.w } else { TYPICAL_ALBEDO }
}

fn albedo_of(swatch: &Swatch, piece: &Piece) -> Vec3 {
    albedo(swatch.tinted(piece.tints))
}

impl BlockProxy {
    pub fn add_to(self, proxy: &mut Proxy, cell: u32, first_window: u32) {
        let (first_vertex, first_face) =
            (proxy.mesh.vertices.len() as u32, proxy.faces.len() as u32);
        proxy.mesh.vertices.extend(self.vertices);
        proxy.street_lamps.push(self.street_lamps);
        for (corners, face) in self.triangles {
            let corners = corners.map(|corner| first_vertex + corner);
            proxy.mesh.triangles.push(Triangle { corners, material: 0 });
            proxy.face_of_triangle.push(first_face + face);
        }
        for panes in std::iter::once(Vec::new()).chain(self.glazing) {
            let start = proxy.panes.len() as u32;
            let placed = |pane: ProxyPane| ProxyPane { window: first_window + pane.window, ..pane };
            proxy.panes.extend(panes.into_iter().map(placed));
            proxy.faces.push(ProxyFace { cell, panes: start..proxy.panes.len() as u32 });
        }
    }

    /// `first_windows` has one for each of the building's pieces.
    pub fn add_building(
        &mut self,
        kit: &Kit,
        forms: &[Form],
        building: &Assembly,
        first_windows: &[u32],
    ) {
        let Some(massing) = building.massing else { return };
        let box_from_world = massing.world_from_box.inverse();
        let (mut sides, mut roof) = (<[Side; 4]>::default(), Side::default());
        for (piece, &first_window) in building.pieces.iter().zip(first_windows) {
            let (module, outline) = (&kit.modules[piece.module], &forms[piece.module].outline);
            let box_from_module = box_from_world * piece.world_from_module;
            let facing = box_from_module.transform_vector3(DVec3::Z);
            let index = (facing.x.atan2(facing.z) / FRAC_PI_2).round().rem_euclid(4.0) as usize;
            let is_on_roof = box_from_module.translation.y > massing.size.y - 0.01;
            let side = if is_on_roof { &mut roof } else { &mut sides[index] };
            if is_on_roof {
                let stretch = box_from_module.matrix3.determinant().abs() as f32;
                side.colour += outline.top.tinted(piece.tints) * stretch;
            } else if module.height > 0.0 {
                side.colour += outline.front.tinted(piece.tints);
            }
            for (pane, window) in module.panes.iter().zip(first_window..) {
                let centre = box_from_module.transform_point3(pane.centre);
                let centre = Vec2::new(centre.dot(along(index)) as f32, centre.y as f32);
                let reach = 0.5 * pane.size * Vec2::new(pane.yaw.to_radians().cos() as f32, 1.0);
                side.panes.push(ProxyPane { low: centre - reach, high: centre + reach, window });
            }
            if module.roles.iter().any(|role| role == "chimney") {
                self.add_chimney(piece, outline);
            }
        }
        self.add_box(massing, kit.grid.road_level - GROUND_DROP, sides, roof);
    }

    fn add_box(&mut self, massing: Massing, foot: f64, sides: [Side; 4], roof: Side) {
        let Massing { world_from_box, size, ends } = massing;
        let inset = if ends.is_some() { HOUSE_INSET } else { TOWER_INSET };
        let [left, right] = ends.unwrap_or([End::Street; 2]);
        let margin = |end| if end == End::Street { inset } else { 0.0 };
        let (west, east, front, back) =
            (margin(left), size.x - margin(right), -inset, inset - size.z);
        let eaves = [(west, front), (east, front), (east, back), (west, back)]
            .map(|(x, z)| DVec3::new(x, size.y, z));
        let rise =
            |way: f64| ends.map_or(DVec3::ZERO, |_| DVec3::new(0.0, ROOF_RISE, way * ROOF_RUN));
        let top = [
            eaves[0] + rise(-1.0),
            eaves[1] + rise(-1.0),
            eaves[2] + rise(1.0),
            eaves[3] + rise(1.0),
        ];
        let (stone, slate) = (albedo(sides[0].colour), albedo(roof.colour).extend(0.0));
        let mut dormers = Some(roof.panes);

        for (index, side) in sides.into_iter().enumerate() {
            let (next, end) = ((index + 1) % 4, [None, Some(right), None, Some(left)][index]);
            if end == Some(End::Shared) {
                continue;
            }
            let colour = if side.colour.w > 0.0 { albedo(side.colour) } else { stone };
            let is_lit = index == 0 || ends.is_none() || end == Some(End::Street);
            let lamplight = if is_lit { (LAMPLIGHT_REACH / size.y).min(1.0) as f32 } else { 0.0 };
            let (low, high) = (colour.extend(lamplight), colour.extend(0.0));
            let wall =
                [eaves[index].with_y(foot), eaves[next].with_y(foot), eaves[next], eaves[index]];
            self.add_quad(world_from_box, wall, [low, high], (index, side.panes));
            if ends.is_some() {
                let slope = [eaves[index], eaves[next], top[next], top[index]];
                let colour = if end.is_some() { high } else { slate };
                self.add_quad(
                    world_from_box,
                    slope,
                    [colour; 2],
                    (index, dormers.take().unwrap_or_default()),
                );
            }
        }
        self.add_quad(world_from_box, top, [slate; 2], (0, Vec::new()));
    }

    fn add_chimney(&mut self, piece: &Piece, outline: &Outline) {
        /// The stack's share of the chimney's bounds. The rest is its pots and overhanging cope.
        const STACK: DVec3 = DVec3::splat(0.8);
        let [low, high] = outline.bounds.map(|corner| corner.as_dvec3() * STACK);
        let rim = [(low.x, high.z), (high.x, high.z), (high.x, low.z), (low.x, low.z)]
            .map(|(x, z)| DVec3::new(x, high.y, z));
        let colour = albedo_of(&outline.front, piece).extend(0.0);
        for (&a, &b) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            let wall = [a.with_y(low.y), b.with_y(low.y), b, a];
            self.add_quad(piece.world_from_module, wall, [colour; 2], (0, Vec::new()));
        }
    }

    pub fn add_street_lamps(&mut self, kit: &Kit, forms: &[Form], ground: &Assembly) {
        for piece in &ground.pieces {
            if kit.modules[piece.module].roles.iter().any(|role| role == "street-lamp") {
                self.street_lamps.extend(forms[piece.module].lights.iter().map(|&light| {
                    let position = piece.world_from_module.transform_point3(light.position.into());
                    Light { position: position.as_vec3(), ..light }
                }));
            }
        }
    }

    pub fn add_ground(
        &mut self,
        kit: &Kit,
        forms: &[Form],
        ground: &Assembly,
        [streets, inside]: [Piece; 2],
    ) {
        let level = kit.grid.road_level - GROUND_DROP;
        let ring = |size: glam::DVec2| {
            [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
                .map(|(x, z)| DVec3::new(x * size.x, level, z * size.y))
        };
        let (outer, inner, pose) =
            (ring(kit.grid.pitch), ring(kit.grid.plot), streets.world_from_module);
        let [road, plot] =
            [streets, inside].map(|piece| albedo_of(&forms[piece.module].outline.top, &piece));
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let strip = [outer[a], outer[b], inner[b], inner[a]];
            self.add_quad(pose, strip, [road.extend(ROAD_LAMPLIGHT); 2], (0, Vec::new()));
        }
        self.add_quad(pose, inner, [plot.extend(0.0); 2], (0, Vec::new()));
        for piece in ground.pieces.iter().filter(|piece| kit.modules[piece.module].loose) {
            self.add_tree(piece, &forms[piece.module].outline);
        }
    }

    /// Adds a tree's crown as an icosahedron.
    fn add_tree(&mut self, piece: &Piece, outline: &Outline) {
        /// Each ring's height and radius, as shares of the tree's size, and its vertex count.
        const RINGS: [(f64, f64, u32); 4] =
            [(0.22, 0.0, 1), (0.4, 0.4, 5), (0.76, 0.36, 5), (0.95, 0.0, 1)];
        let [low, high] = outline.bounds;
        if high.y < LOWEST_TREE {
            return;
        }
        let colour = (LEAF_SHADE * albedo_of(&outline.top, piece)).extend(0.0);
        let (size, first) = ((high - low).with_y(high.y).as_dvec3(), self.vertices.len() as u32);
        for ((height, spread, count), ring) in RINGS.into_iter().zip(0..) {
            for step in 0..count {
                let turn = TAU * (f64::from(step) + 0.5 * f64::from(ring)) / 5.0;
                let point = size * DVec3::new(0.0, height, spread).rotate_y(turn);
                self.add_vertex(
                    piece.world_from_module.transform_point3(point),
                    Vec2::ZERO,
                    colour,
                );
            }
        }
        for step in 0..5 {
            let (a, b) = (1 + step, 1 + (step + 1) % 5);
            let faces = [[0, b, a], [a, b, a + 5], [b, b + 5, a + 5], [a + 5, b + 5, 11]];
            self.triangles.extend(faces.map(|corners| (corners.map(|corner| first + corner), 0)));
        }
    }

    /// The corners run counter-clockwise. The first two take the first colour.
    fn add_quad(
        &mut self,
        world_from_local: DAffine3,
        corners: [DVec3; 4],
        colours: [Vec4; 2],
        (side, mut panes): (usize, Vec<ProxyPane>),
    ) {
        let first = self.vertices.len() as u32;
        for (index, corner) in corners.into_iter().enumerate() {
            let uv = Vec2::new(corner.dot(along(side)) as f32, corner.y as f32);
            self.add_vertex(world_from_local.transform_point3(corner), uv, colours[index / 2]);
        }
        let mut face = 0;
        if !panes.is_empty() {
            panes.sort_by(|a, b| a.low.x.total_cmp(&b.low.x));
            self.glazing.push(panes);
            face = self.glazing.len() as u32;
        }
        let is_mirrored = world_from_local.matrix3.determinant() < 0.0;
        let halves = if is_mirrored { [[0, 2, 1], [0, 3, 2]] } else { [[0, 1, 2], [0, 2, 3]] };
        self.triangles.extend(halves.map(|half| (half.map(|corner| first + corner), face)));
    }

    /// Proxies are shaded by the normals of their faces.
    fn add_vertex(&mut self, position: DVec3, uv: Vec2, colour: Vec4) {
        self.vertices.push(Vertex { colour, ..Vertex::new(position.as_vec3(), Vec3::Y, uv) });
    }
}
