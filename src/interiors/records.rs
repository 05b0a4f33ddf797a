//! A building's rooms and windows as the shaders read them.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DVec3, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::bake::texels::pack_shares;
use super::kind_on_gpu::KindOnGpu;
use super::layout::{GpuRoom, GpuWindow, NONE};
use super::pictures::{Pictured, WindowPicture};
use super::placed::{Room, Window};
use super::{floors, variation};

pub struct Placing<'a> {
    pub kinds: &'a [KindOnGpu],
    /// Positions are stored relative to this.
    pub origin: DVec3,
    pub rooms: &'a [Room],
    pub windows: &'a [Window],
    pub pictured: &'a [Pictured],
    /// Gives a picture's index for the shaders.
    pub index_of: &'a mut dyn FnMut(&Arc<WindowPicture>) -> Result<u32>,
}

pub struct Records {
    pub rooms: Vec<GpuRoom>,
    pub windows: Vec<GpuWindow>,
    /// The window ids, sorted by room.
    pub room_windows: Vec<u32>,
    pub has_floors: bool,
}

impl Placing<'_> {
    /// For rooms and windows whose ids start at these.
    pub fn records(self, first_room: u32, first_window: u32) -> Result<Records> {
        let Self { kinds, origin, rooms, windows, pictured, index_of } = self;
        Room::check_all(kinds.len(), rooms, windows)?;
        ensure!(
            pictured.iter().all(|it| (it.window as usize) < windows.len()),
            "a picture is for a window past the last of the {}",
            windows.len()
        );
        let pictured: HashMap<u32, &Pictured> = pictured.iter().map(|it| (it.window, it)).collect();
        let record = |room: &Room| gpu_room(room, &kinds[room.kind as usize], origin);
        let mut records: Vec<_> = rooms.par_iter().map(record).collect();
        let mut gpu_windows: Vec<_> =
            windows.par_iter().map(|window| gpu_window(window, first_room)).collect();
        let mut open_shares = vec![Vec3::ZERO; rooms.len()];
        let mut order = Vec::from_iter(0..windows.len() as u32);
        order.sort_by_key(|&index| windows[index as usize].room);
        for (entry, &index) in order.iter().enumerate().rev() {
            let window = &windows[index as usize];
            let room = &mut records[window.room as usize];
            let size = kinds[room.kind as usize].record.size;
            room.first_window = first_window + entry as u32;
            room.window_count += 1;
            room.faces_several_ways |= u32::from(window.normal.z < 0.99);
            room.glazed_share += window.size.element_product() / (size.x * size.y);
            let mut open_share = window.dressing.open_share();
            if let Some(pictured) = pictured.get(&index) {
                pictured.apply(&mut gpu_windows[index as usize], room.mirror, index_of)?;
                open_share *= pictured.open_share(window.dressing.opening);
            }
            // As `is_in_side_wall` in the shaders.
            let is_side = window.normal.x.abs() > window.normal.z;
            let wall = if is_side { 1 + usize::from(window.normal.x >= 0.0) } else { 0 };
            open_shares[window.room as usize][wall] += open_share * window.size.element_product()
                / (if is_side { size.z } else { size.x } * size.y);
        }
        for (room, shares) in records.iter_mut().zip(open_shares) {
            room.open_shares = pack_shares(shares.extend(0.0));
        }
        let has_floors = floors::join(kinds, rooms, windows, &mut records, first_room);
        let room_windows = order.iter().map(|index| first_window + index).collect();
        Ok(Records { rooms: records, windows: gpu_windows, room_windows, has_floors })
    }
}

/// The room's record, without the fields that depend on its windows.
fn gpu_room(room: &Room, kind: &KindOnGpu, origin: DVec3) -> GpuRoom {
    GpuRoom {
        position: (room.position - origin).as_vec3(),
        scale: room.scale,
        front: Vec2::from(room.yaw.sin_cos()),
        mirror: if room.mirrored { -1.0 } else { 1.0 },
        kind: room.kind,
        tint: room.tint,
        lamp_tint: room.lamp_tint,
        hours: room.schedule.hours(),
        id: room.id,
        variation: variation::factors(&kind.record, room.id),
        floor: NONE,
        neighbours: UVec2::splat(NONE),
        ..GpuRoom::default()
    }
}

fn gpu_window(window: &Window, first_room: u32) -> GpuWindow {
    let dressing = &window.dressing;
    GpuWindow {
        room: first_room + window.room,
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
