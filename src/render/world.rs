//! A world's tables on the GPU, and keeping them in step with the clock.

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, DAffine3, DVec3, Mat3, Vec2, Vec3};

use super::baked::BakeOnGpu;
use super::layout::{
    Address, GpuInstance, GpuRoom, GpuRoomLight, GpuWindow, GpuWindowLight, TAG_WINDOW, WorldTables,
};
use super::mesh::{Coverage, MeshOnGpu};
use super::room::RoomOnGpu;
use super::textures::Textures;
use crate::gpu::{Buffer, Commands, Gpu, Placement, Structure};
use crate::scene::shot::Shot;
use crate::scene::world::{Instance, Window, World};

/// An instance's bounding sphere, relative to the anchor.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub centre: Vec3,
    pub radius: f32,
    /// The most that it stretches its mesh.
    pub scale: f32,
    pub mirrored: bool,
}

pub struct WorldOnGpu {
    pub source: Arc<World>,
    /// What the GPU's coordinates are relative to, so that single precision serves anywhere.
    pub anchor: DVec3,
    pub instances: Vec<GpuInstance>,
    pub extents: Vec<Extent>,
    /// The hour and the sun for which the windows' light was last found.
    pub(super) windows_lit_for: Option<(f32, Vec3)>,
    gpu: Arc<Gpu>,
    structure: Structure,
    pub meshes: Vec<MeshOnGpu>,
    pub kinds: Vec<RoomOnGpu>,
    bakes: Option<(Vec<BakeOnGpu>, Buffer)>,
    shape_bounds: Vec<[Vec3; 2]>,
    placements: Vec<Placement>,
    tables: Tables,
    hour: Option<f32>,
    seconds: Option<f64>,
    _textures: Textures,
}

struct Tables {
    meshes: Buffer,
    instances: Buffer,

    windows: Buffer,
    window_lights: Buffer,
    rooms: Buffer,
    room_windows: Buffer,
    room_lamps: Buffer,
    room_lights: Buffer,
    kinds: Buffer,
}

impl WorldOnGpu {
    pub fn new(gpu: &Arc<Gpu>, source: Arc<World>) -> Result<Self> {
        let mut textures = Textures::new(gpu);
        let meshes = source.shapes.iter().map(|shape| {
            let tag_of = |triangle: usize| {
                shape.window_of_triangle[triangle].map_or(0, |window| TAG_WINDOW | window)
            };
            (&shape.mesh, tag_of)
        });
        let meshes = MeshOnGpu::all(gpu, &mut textures, meshes)?;
        let kinds = source.room_kinds.iter().map(|kind| RoomOnGpu::new(gpu, &mut textures, kind));
        let kinds = kinds.collect::<Result<Vec<_>>>()?;
        let shape_bounds: Vec<_> =
            source.shapes.iter().map(|shape| shape.mesh.bounds().unwrap_or_default()).collect();
        let anchor = anchor_of(&source);

        let (mut instances, mut extents, mut placements) = (Vec::new(), Vec::new(), Vec::new());
        for instance in &source.instances {
            let (shape, pose) =
                (instance.shape as usize, anchored(instance.world_from_shape, anchor));
            instances.push(gpu_instance(instance, pose));
            extents.push(Extent::of(shape_bounds[shape], pose));
            placements.push(Placement::new(&meshes[shape].structure, pose, instance.shape));
        }
        let (rooms, room_windows) = gpu_rooms(&source, anchor);
        let tables = Tables {
            meshes: Buffer::with(gpu, &meshes.iter().map(MeshOnGpu::record).collect::<Vec<_>>())?,
            instances: Buffer::with(gpu, &instances)?,

            windows: Buffer::with(gpu, &source.windows.iter().map(gpu_window).collect::<Vec<_>>())?,
            window_lights: Buffer::new::<GpuWindowLight>(gpu, source.windows.len())?,
            rooms: Buffer::with(gpu, &rooms)?,
            room_windows: Buffer::with(gpu, &room_windows)?,
            room_lamps: Buffer::new::<Vec3>(gpu, rooms.len())?,
            room_lights: Buffer::new::<GpuRoomLight>(gpu, rooms.len())?,
            kinds: Buffer::with(gpu, &kinds.iter().map(|kind| kind.record).collect::<Vec<_>>())?,
        };
        Ok(Self {
            structure: Structure::of_placements(gpu, &placements)?,
            gpu: gpu.clone(),
            source,
            anchor,
            instances,
            extents,
            meshes,
            kinds,
            shape_bounds,
            placements,
            tables,
            windows_lit_for: None,
            bakes: None,
            hour: None,
            seconds: None,
            _textures: textures,
        })
    }

    pub fn is_baked(&self) -> bool {
        self.bakes.is_some()
    }

    /// One for each kind of room. Every mode but `reference` needs them.
    pub fn set_bakes(&mut self, gpu: &Arc<Gpu>, bakes: Vec<BakeOnGpu>) -> Result<()> {
        let table = Buffer::with(gpu, &bakes.iter().map(|bake| bake.record).collect::<Vec<_>>())?;
        self.bakes = Some((bakes, table));
        Ok(())
    }

    pub fn bakes(&self) -> &[BakeOnGpu] {
        self.bakes.as_ref().map_or(&[], |(bakes, _)| bakes)
    }

    /// For changing them, before they are set again.
    pub fn take_bakes(&mut self) -> Vec<BakeOnGpu> {
        self.bakes.take().map(|(bakes, _)| bakes).unwrap_or_default()
    }

    pub fn has_windows(&self, shape: u32) -> bool {
        self.meshes[shape as usize].runs.first().is_some_and(|run| run.coverage == Coverage::Window)
    }

    pub fn tables(&self) -> WorldTables {
        let tables = &self.tables;
        WorldTables {
            structure: self.structure.address().into(),
            meshes: (&tables.meshes).into(),
            instances: (&tables.instances).into(),
            windows: (&tables.windows).into(),
            window_lights: (&tables.window_lights).into(),
            rooms: (&tables.rooms).into(),
            room_windows: (&tables.room_windows).into(),
            room_lamps: (&tables.room_lamps).into(),
            room_lights: (&tables.room_lights).into(),
            kinds: (&tables.kinds).into(),
            bakes: self.bakes.as_ref().map_or(Address::default(), |(_, table)| table.into()),
        }
    }

    /// Switches lamps and moves traffic to the shot's moment.
    pub fn advance(&mut self, commands: &mut Commands, shot: &Shot) -> Result<()> {
        let has_new_hour = self.hour.replace(shot.hour) != Some(shot.hour);
        let has_moved = self.seconds.replace(shot.seconds) != Some(shot.seconds)
            && !self.source.vehicles.is_empty();
        if has_new_hour {
            let lamps: Vec<Vec3> = self
                .source
                .rooms
                .iter()
                .map(|room| room.lamp_tint * room.schedule.level(shot.hour))
                .collect();
            commands.write(&self.tables.room_lamps, 0, &lamps)?;
            for (record, instance) in self.instances.iter_mut().zip(&self.source.instances) {
                record.glow = instance.glow.level(shot.hour);
            }
        }
        if has_moved {
            self.move_traffic(shot.seconds)?;
        }
        if has_new_hour || has_moved {
            commands.write(&self.tables.instances, 0, &self.instances)?;
        }
        Ok(())
    }

    fn move_traffic(&mut self, seconds: f64) -> Result<()> {
        for vehicle in &self.source.vehicles {
            let index = vehicle.instance as usize;
            let (instance, pose) = (
                &self.source.instances[index],
                anchored(vehicle.world_from_shape(seconds), self.anchor),
            );
            let shape = instance.shape as usize;
            self.instances[index] =
                GpuInstance { glow: self.instances[index].glow, ..gpu_instance(instance, pose) };
            self.extents[index] = Extent::of(self.shape_bounds[shape], pose);
            self.placements[index] =
                Placement::new(&self.meshes[shape].structure, pose, instance.shape);
        }
        self.structure = Structure::of_placements(&self.gpu, &self.placements)?;
        Ok(())
    }
}

impl Extent {
    fn of([low, high]: [Vec3; 2], pose: Affine3A) -> Self {
        let axes = Mat3::from(pose.matrix3);
        Self {
            centre: pose.transform_point3(low.midpoint(high)),
            radius: 0.5 * (axes.abs() * (high - low)).length(),
            scale: axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length()),
            mirrored: axes.determinant() < 0.0,
        }
    }
}

/// The middle of the instances' origins, on a coarse grid so that small scenes keep their coordinates.
fn anchor_of(world: &World) -> DVec3 {
    const GRID: f64 = 250.0;
    let origins = || world.instances.iter().map(|instance| instance.world_from_shape.translation);
    let middle = origins()
        .reduce(DVec3::min)
        .zip(origins().reduce(DVec3::max))
        .map(|(low, high)| low.midpoint(high));
    (middle.unwrap_or_default() / GRID).round() * GRID
}

fn anchored(world_from_shape: DAffine3, anchor: DVec3) -> Affine3A {
    let origin = world_from_shape.translation - anchor;
    Affine3A::from_mat3_translation(world_from_shape.matrix3.as_mat3(), origin.as_vec3())
}

fn gpu_instance(instance: &Instance, pose: Affine3A) -> GpuInstance {
    GpuInstance {
        axis_x: pose.x_axis.into(),
        axis_y: pose.y_axis.into(),
        axis_z: pose.z_axis.into(),
        origin: pose.translation.into(),
        mesh: instance.shape,
        first_window: instance.first_window,
        glow: 0.0,
        tints: instance.tints,
    }
}

fn gpu_window(window: &Window) -> GpuWindow {
    let dressing = &window.dressing;
    GpuWindow {
        room: window.room,
        centre: window.centre,
        normal: window.normal,
        size: window.size.max(Vec2::splat(1e-4)),
        frame: dressing.frame as u32,
        frame_colour: dressing.frame_colour,
        curtain: dressing.curtain as u32,
        curtain_colour: dressing.curtain_colour,
        opening: dressing.opening,
        seed: dressing.seed,
    }
}

/// The rooms, and the windows' indices in the order of their rooms.
fn gpu_rooms(world: &World, anchor: DVec3) -> (Vec<GpuRoom>, Vec<u32>) {
    let records = world.rooms.iter().map(|room| GpuRoom {
        position: (room.position - anchor).as_vec3(),
        scale: room.scale,
        front: Vec2::from(room.yaw.sin_cos()),
        mirror: if room.mirrored { -1.0 } else { 1.0 },
        kind: room.kind,
        tint: room.tint,
        id: room.id,
        ..GpuRoom::default()
    });
    let mut rooms: Vec<GpuRoom> = records.collect();
    let mut order: Vec<u32> = (0..world.windows.len() as u32).collect();
    order.sort_by_key(|&window| world.windows[window as usize].room);
    for (entry, &window) in order.iter().enumerate().rev() {
        let window = &world.windows[window as usize];
        let room = &mut rooms[window.room as usize];
        let front = world.room_kinds[room.kind as usize].size.truncate();
        room.first_window = entry as u32;
        room.window_count += 1;
        room.faces_several_ways |= u32::from(window.normal.z < 0.99);
        room.glazed_share += window.size.element_product() / front.element_product();
    }
    (rooms, order)
}
