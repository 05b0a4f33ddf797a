//! Which face a ray meets first, once faces are parted.

use glam::{Quat, Vec2};

use super::*;
use crate::geometry::solid::Solid;
use crate::hash::Chance;
use crate::mesh::{Material, Triangle, Vertex};

fn mesh_of(quads: impl IntoIterator<Item = [Vec3; 4]>) -> Mesh {
    let mut mesh = Mesh { materials: vec![Material::default()], ..Mesh::default() };
    for quad in quads {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(quad.map(|corner| Vertex::new(corner, Vec3::Y, Vec2::ZERO)));
        let halves = [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| first + corner));
        mesh.triangles.extend(halves.map(|corners| Triangle { corners, material: 0 }));
    }
    mesh
}

/// Faces +Z.
fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2], z: f32) -> [Vec3; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]].map(|[x, y]| Vec3::new(x, y, z))
}

/// The other side, which is split along the other diagonal.
fn reverse([a, b, c, d]: [Vec3; 4]) -> [Vec3; 4] {
    [d, c, b, a]
}

/// The outside of a cube from -1 to 1.
fn cube() -> impl Iterator<Item = [Vec3; 4]> {
    let turns: [fn(Vec3) -> Vec3; 3] =
        [|p| p, |p| Vec3::new(p.z, p.x, p.y), |p| Vec3::new(p.y, p.z, p.x)];
    let sides =
        [rectangle([-1.0; 2], [1.0; 2], 1.0), reverse(rectangle([-1.0; 2], [1.0; 2], -1.0))];
    turns.into_iter().flat_map(move |turn| sides.map(|side| side.map(turn)))
}

fn parted(mut mesh: Mesh, scale: f32, is_window: impl Fn(usize) -> bool + Sync) -> Solid {
    BackToBack::find(&mesh, Vec3::splat(scale), is_window).part(&mut mesh);
    Solid::new(&mesh, Vec3::splat(scale), |_| true)
}

/// The triangle that a ray meets first, which must look at it, clear of any that looks away.
#[track_caller]
fn seen(solid: &Solid, eye: Vec3, target: Vec3) -> usize {
    let direction = (target - eye).normalize();
    let looks_at_ray = |triangle: usize| {
        let [a, b, c] = solid.triangles[triangle];
        (b - a).cross(c - a).dot(direction) < 0.0
    };
    let hits = solid.hits(eye, direction, f32::MAX);
    assert!(
        hits.iter().all(|hit| looks_at_ray(hit.1) || hit.0 > hits[0].0 + 1e-4),
        "{hits:?} at {target}"
    );
    hits[0].1
}

fn points() -> impl Iterator<Item = Vec3> {
    (0..500).map(|seed| {
        Vec3::from([0, 1, 2].map(|part| 2.0 * Chance::new(seed).part(part).unit() - 1.0))
    })
}

#[test]
fn a_turned_box_in_millimetres_shows_its_outside_without_and_its_inside_within() {
    let place = |point: Vec3| Quat::from_axis_angle(Vec3::ONE.normalize(), 0.7) * point + 20.0;
    let quads =
        cube().chain(cube().map(reverse)).map(|quad| quad.map(|corner| 1000.0 * place(corner)));
    let solid = parted(mesh_of(quads), 0.001, |_| false);
    for point in points() {
        assert!(seen(&solid, place(9.0 * point.normalize()), place(Vec3::ZERO)) < 12);
        assert!(seen(&solid, place(Vec3::ZERO), place(point)) >= 12);
    }
}

#[test]
fn faces_that_overlap_in_part_or_have_crossed_a_little_are_parted() {
    for z in [0.0, 2e-4] {
        let strips = (0..7)
            .map(|at| rectangle([at as f32 * 0.7 - 2.5, -1.2], [at as f32 * 0.7 - 1.8, 9.0], z));
        let solid = parted(
            mesh_of(strips.map(reverse).chain([rectangle([-1.0; 2], [1.0; 2], 0.0)])),
            1.0,
            |_| false,
        );
        for point in points().map(|point| 0.99 * point.with_z(0.0)) {
            assert!(seen(&solid, Vec3::Z, point) >= 14 && seen(&solid, Vec3::NEG_Z, point) < 14);
        }
    }
}

#[test]
fn a_solid_that_touches_a_wall_stays_closed_and_the_wall_stays_put() {
    let mut mesh = mesh_of(cube().chain([rectangle([-9.0; 2], [9.0; 2], -1.0)]));
    BackToBack::find(&mesh, Vec3::ONE, |_| false).part(&mut mesh);
    let depths = |triangles: &[Triangle]| {
        let mut all: Vec<f32> =
            triangles.iter().flat_map(|it| mesh.positions(it)).map(|it| it.z).collect();
        all.sort_by(f32::total_cmp);
        all.dedup();
        all
    };
    assert_eq!(depths(&mesh.triangles[..12]), [-1.0 - GAP, 1.0]);
    assert_eq!(depths(&mesh.triangles[12..]), [-1.0]);
}

#[test]
fn a_wall_does_not_move_out_over_a_window_in_its_plane() {
    let quads = [
        reverse(rectangle([-4.0; 2], [4.0; 2], 0.0)),
        rectangle([-3.0; 2], [3.0; 2], 0.0),
        rectangle([-1.0; 2], [1.0; 2], 0.0),
    ];
    let solid = parted(mesh_of(quads), 1.0, |triangle| triangle >= 4);
    assert!(solid.triangles[2..].as_flattened().iter().all(|corner| corner.z == 0.0));
    assert!(seen(&solid, Vec3::NEG_Z, Vec3::X * 0.3) < 2);
}

#[test]
fn a_mesh_without_such_faces_does_not_change() {
    let beside = reverse(rectangle([1.0, -1.0], [3.0, 1.0], 1.0));
    let behind = reverse(rectangle([-1.0; 2], [1.0; 2], 0.999));
    let mut mesh = mesh_of(cube().chain(cube()).chain([beside, behind]));
    let before = mesh.clone();
    BackToBack::find(&mesh, Vec3::ONE, |_| false).part(&mut mesh);
    assert_eq!((mesh.vertices, mesh.triangles), (before.vertices, before.triangles));
}
