//! A kind of room: the triangles and lamps that many windows share.

use std::ops::Range;

use anyhow::{Result, ensure};
use glam::{Affine3A, Vec3};

use super::people::Person;
use crate::mesh::{Light, Material, Mesh};

/// Shell lies wholly within this many metres of one face of the box.
pub const SHELL_THICKNESS: f32 = 0.05;
/// Every ray in a room is tested against each of its movers.
pub const MOST_MOVERS: usize = 8;

/// A furnished room in room space, closed on all sides but the front.
#[derive(Clone, Debug)]
pub struct RoomKind {
    /// For messages.
    pub name: String,
    /// Width, height and depth in metres.
    pub size: Vec3,
    /// Seen from both sides. Emission is in cd/m².
    pub mesh: Mesh,
    /// For each triangle, whether it is shell (walls, floor, ceiling and what lies flat on them)
    /// rather than furniture.
    pub is_shell: Vec<bool>,
    /// Its point and spot lights. Emissive surfaces light it too.
    pub lamps: Vec<Light>,
    /// The radius in metres of each lamp, which softens its shadows. A lamp with no entry is a point.
    pub lamp_radii: Vec<f32>,
    /// Its animated parts, whose triangles come last in the mesh, in this order.
    pub movers: Vec<Mover>,
    /// The places where someone may be.
    pub people: Vec<Person>,
    /// Whether it is one bay of an open-plan floor. Its side walls then vanish where another such
    /// room stands against it, and it is baked as one of an endless row.
    pub is_open_plan: bool,
}

impl RoomKind {
    /// A room in which nothing moves. `shell` is its walls, floor and ceiling, which lie within
    /// [`SHELL_THICKNESS`] of the faces of its box and leave the front open.
    pub fn new(
        name: impl Into<String>,
        size: Vec3,
        shell: Mesh,
        furniture: Mesh,
        lamps: Vec<Light>,
    ) -> Self {
        let (mut is_shell, mut mesh) = (vec![true; shell.triangles.len()], shell);
        mesh.append(furniture);
        is_shell.resize(mesh.triangles.len(), false);
        Self {
            name: name.into(),
            size,
            mesh,
            is_shell,
            lamps,
            lamp_radii: Vec::new(),
            movers: Vec::new(),
            people: Vec::new(),
            is_open_plan: false,
        }
    }

    /// Three walls, a floor and a ceiling of one material, for a room of this size.
    pub fn plain_shell(size: Vec3, material: &Material) -> Mesh {
        let [low, high] = box_of(size);
        let mut shell = Mesh::cuboid(low, high, material);
        shell
            .triangles
            .retain(|triangle| shell.vertices[triangle.corners[0] as usize].normal != Vec3::Z);
        shell.triangles.iter_mut().for_each(|triangle| triangle.corners.reverse());
        shell.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        shell
    }

    /// Refuses a room that would make a shader read outside its tables.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.size.is_finite() && self.size.min_element() > 0.0,
            "its size, {}, is not above zero",
            self.size
        );
        self.mesh.check()?;
        let count = self.mesh.triangles.len();
        ensure!(
            self.is_shell.len() == count,
            "`is_shell` has {} entries for {count} triangles",
            self.is_shell.len()
        );
        let is_finite = |lamp: &Light| lamp.position.is_finite() && lamp.candela.is_finite();
        ensure!(self.lamps.iter().all(is_finite), "a lamp's position or intensity is not finite");
        let is_radius = |radius: &f32| radius.is_finite() && *radius >= 0.0;
        ensure!(self.lamp_radii.iter().all(is_radius), "a lamp's radius is negative or not finite");
        ensure!(self.movers.len() <= MOST_MOVERS, "it has more than {MOST_MOVERS} movers");
        let mut end = count;
        for Mover { triangles, motion } in self.movers.iter().rev() {
            ensure!(
                triangles.end == end && !triangles.is_empty(),
                "its movers' triangles do not come last, in order"
            );
            ensure!(
                motion.seconds > 0.0 && !motion.rest_from_posed.is_empty(),
                "a mover's loop is empty"
            );
            end = triangles.start;
        }
        Person::check_all(&self.people)
    }

    /// Each lamp with its radius.
    pub fn sized_lamps(&self) -> impl Iterator<Item = (Light, f32)> {
        self.lamps
            .iter()
            .copied()
            .zip(self.lamp_radii.iter().copied().chain(std::iter::repeat(0.0)))
    }

    /// The least and greatest corner of its box.
    pub fn bounds(&self) -> [Vec3; 2] {
        box_of(self.size)
    }
}

fn box_of(Vec3 { x, y, z }: Vec3) -> [Vec3; 2] {
    [Vec3::new(-x / 2.0, 0.0, -z), Vec3::new(x / 2.0, y, 0.0)]
}

/// Furniture that moves as one piece.
#[derive(Clone, Debug)]
pub struct Mover {
    /// Its range of triangles in the room's mesh, which holds them at rest.
    pub triangles: Range<usize>,
    /// How it moves.
    pub motion: Motion,
}

/// A loop of rigid poses.
#[derive(Clone, Debug)]
pub struct Motion {
    /// The length of the loop; above 0.
    pub seconds: f32,
    /// Maps of room space from a pose back to rest, at even steps through the loop; at least one.
    /// `None` where the mover has shrunk to nothing.
    pub rest_from_posed: Vec<Option<Affine3A>>,
}

impl Motion {
    /// The share of the loop at which a mover with these bounds is nearest to its rest pose.
    pub(super) fn rest_phase(&self, [low, high]: [Vec3; 2]) -> f32 {
        let corners = [low, low.with_x(high.x), low.with_y(high.y), low.with_z(high.z), high];
        let strayed = |pose: &Option<Affine3A>| {
            pose.map_or(f32::INFINITY, |pose| {
                corners.iter().map(|&corner| pose.transform_point3(corner).distance(corner)).sum()
            })
        };
        let distances = self.rest_from_posed.iter().map(strayed).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        nearest as f32 / self.rest_from_posed.len() as f32
    }
}
