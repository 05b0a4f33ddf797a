//! The world's plain data as the GPU's records. Positions become relative to an anchor.

use glam::{Affine3A, DVec3, Vec2};
use rayon::prelude::*;

use super::layout::{
    GpuHullFace, GpuHullPane, GpuInstance, GpuLamp, GpuLight, GpuRoom, GpuWindow, NONE,
};
use crate::interiors::schedule::Schedule;
use crate::mesh::{Light, Spot};
use crate::scene::cells::Hull;
use crate::scene::world::{Instance, Window, World};

/// As `lamp_level` in `glsl/bound/frame.glsl` reads it.
fn hours(schedule: Schedule) -> Vec2 {
    match schedule {
        Schedule::Never => Vec2::ZERO,
        Schedule::Always => Vec2::new(0.0, 48.0),
        Schedule::Daily { on, off } => Vec2::new(on, (off - on).rem_euclid(24.0)),
    }
}

impl GpuInstance {
    /// For a free place in the table.
    pub fn none() -> Self {
        Self { mesh: NONE, ..Self::default() }
    }

    pub fn new(instance: &Instance, anchor: DVec3) -> Self {
        let axes = instance.world_from_shape.matrix3.as_mat3();
        Self {
            axis_x: axes.x_axis,
            axis_y: axes.y_axis,
            axis_z: axes.z_axis,
            origin: (instance.world_from_shape.translation - anchor).as_vec3(),
            mesh: instance.shape,
            first_window: instance.first_window,
            hours: hours(instance.glow),
            slide: instance.slide,
            tints: instance.tints,
        }
    }

    pub fn pose(&self) -> Affine3A {
        Affine3A::from_cols(
            self.axis_x.into(),
            self.axis_y.into(),
            self.axis_z.into(),
            self.origin.into(),
        )
    }

    /// One of its lights, which is given in its mesh's space.
    pub fn lamp(&self, light: &Light) -> GpuLamp {
        let pose = self.pose();
        let turned = |spot: Spot| Spot {
            direction: pose.transform_vector3(spot.direction).normalize_or_zero(),
            ..spot
        };
        let position = pose.transform_point3(light.position);
        let placed = Light { position, candela: light.candela, spot: light.spot.map(turned) };
        GpuLamp { light: GpuLight::outdoors(&placed), hours: self.hours }
    }
}

pub fn gpu_hull(hull: &Hull) -> (Vec<GpuHullFace>, Vec<GpuHullPane>) {
    let faces = hull.faces.iter().map(|face| {
        let panes = &hull.panes[face.panes.start as usize..face.panes.end as usize];
        let widest = panes.iter().map(|pane| pane.high.x - pane.low.x).fold(0.0, f32::max);
        GpuHullFace {
            cell: face.cell,
            first_pane: face.panes.start,
            end_pane: face.panes.end,
            widest,
        }
    });
    let panes = hull.panes.iter().map(|pane| GpuHullPane {
        low: pane.low,
        high: pane.high,
        window: pane.window,
    });
    (faces.collect(), panes.collect())
}

pub fn gpu_window(window: &Window) -> GpuWindow {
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
pub fn gpu_rooms(world: &World, anchor: DVec3) -> (Vec<GpuRoom>, Vec<u32>) {
    let records = world.rooms.par_iter().map(|room| GpuRoom {
        position: (room.position - anchor).as_vec3(),
        scale: room.scale,
        front: Vec2::from(room.yaw.sin_cos()),
        mirror: if room.mirrored { -1.0 } else { 1.0 },
        kind: room.kind,
        tint: room.tint,
        lamp_tint: room.lamp_tint,
        hours: hours(room.schedule),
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
