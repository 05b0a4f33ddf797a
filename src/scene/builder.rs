//! Scenes that are put together in memory.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DVec3, Vec2, Vec3};

use super::Scene;
use super::shot::{CameraPath, Shot};
use super::world::{Instance, OutdoorLight, Shape, World};
use crate::interiors::{Room, RoomKind, Schedule, Window};
use crate::mesh::{Light, Material, Mesh, TINTS};

/// Makes a [`Scene`] without a file.
///
/// ```
/// use lamplight::glam::{DVec3, dvec3, vec2, vec3};
/// use lamplight::interiors::{Room, RoomKind, Window};
/// use lamplight::mesh::{Material, Mesh};
/// use lamplight::{SceneBuilder, Shot};
///
/// let size = vec3(4.0, 2.7, 5.0);
/// let chest = Mesh::cuboid(vec3(-0.5, 0.0, -3.0), vec3(0.5, 1.0, -2.0), &Material::default());
/// let kind = RoomKind::new("store", size, RoomKind::plain_shell(size, &Material::default()), chest, Vec::new());
///
/// let mut builder = SceneBuilder::default();
/// let kind = builder.add_kind(kind);
/// let window = Window::new(0, vec2(0.0, 1.5), vec2(2.0, 1.6));
/// builder.add_building(&[Room::new(kind, DVec3::ZERO, 0.0)], &[window])?;
/// builder.add_shot(Shot::new("front", dvec3(0.0, 1.5, 6.0), dvec3(0.0, 1.5, 0.0)));
/// assert_eq!(builder.build()?.window_count(), 1);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SceneBuilder {
    world: World,
    shots: Vec<Shot>,
    paths: Vec<CameraPath>,
}

impl SceneBuilder {
    /// Returns the index by which a [`Room`] names it.
    pub fn add_kind(&mut self, kind: impl Into<Arc<RoomKind>>) -> u32 {
        self.world.room_kinds.push(kind.into());
        self.world.room_kinds.len() as u32 - 1
    }

    /// Places rooms, and a pane of glass for each window, whose `room` is an index into `rooms`. The
    /// walls around the panes are a mesh like any other.
    ///
    /// # Errors
    ///
    /// If an index is out of range or a measure is not finite. Nothing is then added.
    pub fn add_building(&mut self, rooms: &[Room], windows: &[Window]) -> Result<()> {
        Room::check_all(self.world.room_kinds.len(), rooms, windows)?;
        let Some(origin) = rooms.first().map(|room| room.position) else { return Ok(()) };
        let glass = Material { name: "glass".to_owned(), ..Material::default() };
        let mut panes = Mesh::default();
        for window in windows {
            let corners = window.corners_in_world(&rooms[window.room as usize]);
            panes.append(Mesh::quad(
                corners.map(|corner| (corner - origin).as_vec3()),
                Material::default(),
            ));
        }
        panes.triangles.iter_mut().for_each(|triangle| triangle.material = 0);
        panes.materials = vec![glass];
        let window_of_triangle =
            (0..panes.triangles.len() as u32).map(|triangle| Some(triangle / 2)).collect();
        self.add_shape(panes, window_of_triangle, &[DAffine3::from_translation(origin)]);

        let first_room = self.world.rooms.len() as u32;
        self.world.rooms.extend(rooms);
        self.world.windows.extend(
            windows.iter().map(|&window| Window { room: first_room + window.room, ..window }),
        );
        Ok(())
    }

    /// Places an outdoor mesh once for each transform from its space to the world's. Its emission is
    /// in cd/m².
    ///
    /// # Errors
    ///
    /// If an index in the mesh is out of range, or a transform cannot be inverted.
    pub fn add_mesh(&mut self, mesh: Mesh, world_from_mesh: &[DAffine3]) -> Result<()> {
        mesh.check()?;
        ensure!(
            world_from_mesh.iter().all(|pose| pose.inverse().is_finite()),
            "a mesh's transform cannot be inverted"
        );
        let no_windows = vec![None; mesh.triangles.len()];
        self.add_shape(mesh, no_windows, world_from_mesh);
        Ok(())
    }

    /// Adds an outdoor lamp, whose position is relative to `origin`.
    ///
    /// # Errors
    ///
    /// If its position or intensity is not finite.
    pub fn add_light(&mut self, light: Light, origin: DVec3, schedule: Schedule) -> Result<()> {
        ensure!(
            origin.is_finite() && light.position.is_finite() && light.candela.is_finite(),
            "a lamp's position or intensity is not finite"
        );
        // A lamp takes its place and its schedule from an instance.
        let instance = self.world.instances.len();
        self.add_shape(Mesh::default(), Vec::new(), &[DAffine3::from_translation(origin)]);
        self.world.instances[instance].glow = schedule;
        self.world.lights.push(OutdoorLight { instance: instance as u32, light, radius: 0.0 });
        Ok(())
    }

    /// The first is the default.
    pub fn add_shot(&mut self, shot: Shot) {
        self.shots.push(shot);
    }

    /// Adds a camera path.
    pub fn add_path(&mut self, path: CameraPath) {
        self.paths.push(path);
    }

    /// Finishes the scene.
    ///
    /// # Errors
    ///
    /// If it has no shot.
    pub fn build(self) -> Result<Scene> {
        let first = self.shots.first().cloned().context("a scene needs at least one shot")?;
        Ok(Scene { shots: self.shots, paths: self.paths, ..Scene::new(self.world, first) })
    }

    /// Its windows are counted from the next that is added.
    fn add_shape(&mut self, mesh: Mesh, window_of_triangle: Vec<Option<u32>>, poses: &[DAffine3]) {
        let (shape, first_window) =
            (self.world.shapes.len() as u32, self.world.windows.len() as u32);
        self.world.shapes.push(Shape { mesh, window_of_triangle, next_lod: None });
        self.world.instances.extend(poses.iter().map(|&world_from_shape| Instance {
            shape,
            world_from_shape,
            first_window,
            tints: [Vec3::ONE; TINTS],
            glow: Schedule::Always,
            slide: Vec2::ZERO,
        }));
    }
}
