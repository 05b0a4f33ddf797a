//! The level ground of a scene file's `[ground]` table.

use glam::{DAffine3, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::bounds::bounds_of;
use crate::interiors::Schedule;
use crate::mesh::{Material, Mesh, TINTS, Triangle, Vertex};
use crate::rooms::gaps;
use crate::scene::file::GroundEntry;
use crate::scene::world::{Instance, Shape, World};

/// Metres from the buildings to its edge, where haze has long since hidden it.
const REACH: f32 = 60_000.0;

/// It is drawn this many metres below its level, so that paving at that level lies on top.
const DROP: f64 = 0.005;

/// A model's level faces within this many metres of the ground's level are its own ground.
const OWN_GROUND: f32 = 0.3;

/// Adds a ground round all that is in the world.
pub fn add(world: &mut World, entry: &GroundEntry) {
    let [low, high] = world.bounds().unwrap_or_default();
    let origin = low.midpoint(high).with_y(entry.level - DROP);
    let mut half = ((high - low).xz().as_vec2() / 2.0 + 10.0).min(Vec2::splat(REACH));
    let mut polygons = gaps::uncovered([-half, half], &holes(world, origin));
    // Rings that grow outwards keep the triangles near the camera small, and so precise.
    let corners = |half: Vec2| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| half * Vec2::from(it))
    };
    while half.min_element() < REACH {
        let next = half + 2.0 * half.min_element();
        let (inner, outer) = (corners(half), corners(next));
        polygons.extend(
            (0..4).map(|n| vec![outer[n], outer[(n + 1) % 4], inner[(n + 1) % 4], inner[n]]),
        );
        half = next;
    }

    let material = Material {
        name: "ground".into(),
        base_colour: entry.colour.extend(1.0),
        ..Material::default()
    };
    let mut mesh = Mesh { materials: vec![material], ..Mesh::default() };
    for polygon in polygons {
        let first = mesh.vertices.len() as u32;
        let vertex = |at: &Vec2| Vertex::new(Vec3::new(at.x, 0.0, at.y), Vec3::Y, Vec2::ZERO);
        mesh.vertices.extend(polygon.iter().map(vertex));
        // Counter-clockwise in (x, z) is clockwise from above.
        let fan = (first + 2..mesh.vertices.len() as u32).map(|last| [first, last, last - 1]);
        mesh.triangles.extend(fan.map(|corners| Triangle { corners, material: 0 }));
    }
    world.ground = Some(world.instances.len());
    world.instances.push(Instance {
        shape: world.shapes.len() as u32,
        world_from_shape: DAffine3::from_translation(origin),
        first_window: 0,
        tints: [Vec3::ONE; TINTS],
        glow: Schedule::Never,
        slide: Vec2::ZERO,
    });
    let window_of_triangle = vec![None; mesh.triangles.len()];
    world.shapes.push(Shape { mesh, window_of_triangle, next_lod: None });
}

/// Triangles in plan, relative to `origin`, over the sunken parts of models' own grounds, such as a
/// light well or a pool. A basement with no ground round it is simply buried.
fn holes(world: &World, origin: DVec3) -> Vec<[Vec2; 3]> {
    let boxes: Vec<_> = world.shapes.iter().map(|shape| shape.mesh.bounds()).collect();
    let mut holes = Vec::new();
    for instance in &world.instances {
        let place = |point: Vec3| {
            (instance.world_from_shape.transform_point3(point.as_dvec3()) - origin).as_vec3()
        };
        let Some(bounds) = boxes[instance.shape as usize] else { continue };
        if bounds.iter().all(|&corner| place(corner).y >= 0.0) {
            continue;
        }
        let mesh = &world.shapes[instance.shape as usize].mesh;
        let level = (mesh.triangles.iter().map(|triangle| mesh.positions(triangle).map(place)))
            .filter(|&[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.5);
        let own_ground =
            level.clone().filter(|it| it.iter().all(|corner| corner.y.abs() < OWN_GROUND));
        let [low, high] = bounds_of(own_ground.flatten()).map(|corner| corner.xz());
        let is_within =
            |corner: &Vec3| corner.xz().cmpge(low).all() && corner.xz().cmple(high).all();
        let sunken =
            level.filter(|it| it.iter().all(is_within) && it.iter().any(|corner| corner.y < 0.0));
        holes.extend(sunken.map(|corners| corners.map(|corner| corner.xz())));
    }
    holes
}
