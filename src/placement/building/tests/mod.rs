//! Small made-up buildings, and checks that hold for any building.

mod direction;
mod glass;
mod interior;
mod large_rooms;
mod placing;
mod samples;
mod sharing;

use std::collections::HashSet;

use glam::{Affine3A, DVec3, Vec2};

use super::facet::area_vector;
use super::*;
use crate::import::model::Node;
use crate::import::source::Source;
use crate::mesh::{Material, Triangle, Vertex};
use crate::scene::file::SceneFile;
use crate::scene::world::{Room, Window};

const WALL: u32 = 0;
const GLASS: u32 = 1;

/// Rooms of 4 x 2.7 x 4 m, and others that must be asked for by name.
const ROOMS: &str = r#"
version = 1
[[room]]
name = "a"
size = [4, 2.7, 4]
[[room]]
name = "b"
size = [4, 2.7, 4]
[[room]]
name = "c"
size = [4, 2.7, 4]
[[room]]
name = "deep"
size = [4, 2.7, 9]
[[room]]
name = "wide"
size = [9, 3, 4]
[[room]]
name = "hall"
size = [6, 5.8, 5]
"#;

struct Sketch(Model);

impl Sketch {
    fn new() -> Self {
        let mut model = Model::default();
        let material = |name: &str| Material { name: name.into(), ..Material::default() };
        model.mesh.materials = vec![material("wall"), material("glass")];
        Self(model).node("house")
    }

    /// Walls and a roof over x in ±width/2 and z in -depth..0, set in by a centimetre.
    fn house(width: f32, height: f32, depth: f32) -> Self {
        let (low, high) =
            ([0.01 - width / 2.0, 0.0, 0.01 - depth], [width / 2.0 - 0.01, height, -0.01]);
        Self::new().cuboid(WALL, low, high)
    }

    /// What follows belongs to a new node.
    fn node(mut self, name: &str) -> Self {
        self.0.nodes.push(Node {
            name: name.into(),
            parent: None,
            model_from_node: Affine3A::IDENTITY,
        });
        self
    }

    fn polygon(mut self, material: u32, corners: &[Vec3]) -> Self {
        let first = self.0.mesh.vertices.len() as u32;
        let normal = area_vector([corners[0], corners[1], corners[2]]).normalize_or(Vec3::Z);
        let vertex = |&position| Vertex::new(position, normal, Vec2::ZERO);
        self.0.mesh.vertices.extend(corners.iter().map(vertex));
        for n in first + 2..first + corners.len() as u32 {
            self.0.mesh.triangles.push(Triangle { corners: [first, n - 1, n], material });
            self.0.node_of_triangle.push(self.0.nodes.len() as u32 - 1);
        }
        self
    }

    /// Upright quads along a path of (x, z), which runs rightwards as seen from their front.
    fn upright(self, material: u32, path: &[[f32; 2]], [bottom, top]: [f32; 2]) -> Self {
        path.windows(2).fold(self, |sketch, ends| {
            let corners = [(0, bottom), (1, bottom), (1, top), (0, top)];
            sketch.polygon(
                material,
                &corners.map(|(end, y)| Vec3::new(ends[end][0], y, ends[end][1])),
            )
        })
    }

    /// Glass in the plane z = 0.
    fn pane(self, [left, right]: [f32; 2], heights: [f32; 2]) -> Self {
        self.upright(GLASS, &[[left, 0.0], [right, 0.0]], heights)
    }

    fn cuboid(self, material: u32, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> Self {
        let ring = [[x0, z1], [x1, z1], [x1, z0], [x0, z0], [x0, z1]];
        let level = |y, order: [usize; 4]| order.map(|n| Vec3::new(ring[n][0], y, ring[n][1]));
        self.upright(material, &ring, [y0, y1])
            .polygon(material, &level(y1, [0, 1, 2, 3]))
            .polygon(material, &level(y0, [3, 2, 1, 0]))
    }

    fn place(&self, keys: &str) -> Placed {
        self.try_place(&[keys]).unwrap()
    }

    /// One building for each string of scene-file keys.
    fn try_place(&self, buildings: &[&str]) -> Result<Placed> {
        let table = |keys: &&str| {
            let rooms = if keys.contains("rooms =") { "" } else { r#"rooms = ["a", "b", "c"]"# };
            let glass = if keys.starts_with("glass =") { "" } else { r#"glass = ["glass"]"# };
            format!("[[building]]\nmodel = \"m.glb\"\n{glass}\n{rooms}\n{keys}\n")
        };
        let text = ROOMS.to_owned() + &buildings.iter().map(table).collect::<String>();
        Placed::new(&SceneFile::parse(&text, &Source::asset("test.toml"))?, &self.0)
    }
}

struct Placed {
    world: World,
    warnings: Vec<String>,
}

impl Placed {
    fn new(file: &SceneFile, model: &Model) -> Result<Self> {
        let (mut catalogue, mut buildings) = (Catalogue::new(file)?, Buildings::default());
        let (mut world, mut warnings) = (World::default(), Vec::new());
        for entry in &file.buildings {
            buildings.place(
                &mut world,
                model,
                entry,
                &mut catalogue,
                Chance::new(7),
                &mut warnings,
            )?;
        }
        let placed = Self { world, warnings };
        placed.check_glass();
        Ok(placed)
    }

    fn size(&self, room: &Room) -> Vec3 {
        self.world.room_kinds[room.kind as usize].size
    }

    fn name(&self, room: &Room) -> &str {
        &self.world.room_kinds[room.kind as usize].name
    }

    fn room_of(&self, window: &Window) -> &Room {
        &self.world.rooms[window.room as usize]
    }

    fn centre(&self, window: &Window) -> DVec3 {
        self.room_of(window).world_from_room().transform_point3(window.centre.as_dvec3())
    }

    fn normal(&self, window: &Window) -> DVec3 {
        self.room_of(window)
            .world_from_room()
            .transform_vector3(window.normal.as_dvec3())
            .normalize()
    }

    /// The room's box in the world.
    fn bounds(&self, room: &Room) -> [Vec3; 2] {
        let size = self.size(room).as_dvec3();
        let corners = [(-0.5, 0.0, 0.0), (0.5, 1.0, 0.0), (-0.5, 0.0, -1.0), (0.5, 1.0, -1.0)];
        let world_from_room = room.world_from_room();
        crate::geometry::bounds::bounds_of(
            corners.map(|at| world_from_room.transform_point3(DVec3::from(at) * size).as_vec3()),
        )
    }

    fn floors(&self) -> Vec<f64> {
        let mut floors: Vec<f64> =
            self.world.rooms.iter().map(|room| (room.position.y * 100.0).round() / 100.0).collect();
        floors.sort_by(f64::total_cmp);
        floors.dedup();
        floors
    }

    fn warns_of(&self, words: &str) -> bool {
        self.warnings.iter().any(|warning| warning.contains(words))
    }

    /// Every window has glass, which faces its way and lies within its rectangle and its room.
    fn check_glass(&self) {
        let mut glazed = HashSet::new();
        for instance in &self.world.instances {
            let shape = &self.world.shapes[instance.shape as usize];
            assert_eq!(shape.window_of_triangle.len(), shape.mesh.triangles.len());
            for (triangle, window) in shape.mesh.triangles.iter().zip(&shape.window_of_triangle) {
                let Some(index) = window.map(|n| instance.first_window + n) else { continue };
                glazed.insert(index);
                let window = &self.world.windows[index as usize];
                let room = self.room_of(window);
                let room_from_shape = room.world_from_room().inverse() * instance.world_from_shape;
                let corners = (shape.mesh.positions(triangle))
                    .map(|point| room_from_shape.transform_point3(point.as_dvec3()).as_vec3());
                let facing =
                    area_vector(corners) * room_from_shape.matrix3.determinant().signum() as f32;
                assert!(facing.dot(window.normal) > -1e-6, "{window:?} is wound inwards");
                let (size, slack) = (self.size(room), 0.04 / room.scale);
                for point in corners {
                    let within = (point - Vec3::new(0.0, size.y, -size.z) / 2.0).abs() - size / 2.0;
                    assert!(within.max_element() < slack, "{point} is outside a room of {size}");
                    let offset = point - window.centre;
                    let across = Vec2::new(offset.dot(Vec3::Y.cross(window.normal)), offset.y);
                    assert!((across.abs() - window.size / 2.0).max_element() < slack);
                }
            }
        }
        assert_eq!(glazed.len(), self.world.windows.len());
    }

    /// No two rooms, which must be square to the axes, share more than `slack` metres of space.
    fn assert_rooms_apart(&self, slack: f32) {
        let boxes: Vec<[Vec3; 2]> = self.world.rooms.iter().map(|room| self.bounds(room)).collect();
        for (n, a) in boxes.iter().enumerate() {
            for b in &boxes[..n] {
                assert!((a[1].min(b[1]) - a[0].max(b[0])).min_element() < slack, "{a:?} {b:?}");
            }
        }
    }
}
