//! The tables of placed rooms and windows, to which buildings are added and from which they go.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use bytemuck::Pod;
use glam::{DVec3, UVec2, Vec2, Vec3};
use range_alloc::RangeAllocator;
use rayon::prelude::*;

use super::kind_on_gpu::KindOnGpu;
use super::layout::{GpuRoom, GpuWindow, InteriorTables, NONE};
use super::placed::{Room, Window};
use super::{floors, variation};
use crate::gpu::{Buffer, Commands, Gpu};

/// The most rooms, and the most windows, that may be placed at once.
const MOST_PLACED: u32 = 1 << 26;

/// Some rooms and their windows, as [`Interiors::add`](super::Interiors::add) placed them.
#[derive(Debug)]
pub struct Building {
    pub(super) owner: u64,
    rooms: Range<u32>,
    windows: Range<u32>,
}

impl Building {
    /// The ids to draw for its windows, in the order in which they were given.
    pub fn window_ids(&self) -> Range<u32> {
        self.windows.clone()
    }
}

/// A table on the GPU, and the changes that it has yet to get.
struct Table<T> {
    buffer: Buffer,
    /// The index of the first value, and the values.
    pending: Vec<(u32, Vec<T>)>,
}

impl<T: Pod> Table<T> {
    fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self { buffer: Buffer::new::<T>(gpu, 0)?, pending: Vec::new() })
    }

    fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        let ends = self.pending.iter().map(|(first, values)| *first as usize + values.len());
        let (needed, capacity) = (ends.max().unwrap_or(0), self.buffer.capacity::<T>());
        if needed > capacity {
            let mut larger = Buffer::new::<T>(&commands.gpu, needed.max(capacity + capacity / 2))?;
            // Filling with NONE sets a window's `room` to NONE in every unused slot.
            commands.fill(&mut larger, NONE);
            commands.copy(&self.buffer, &mut larger, 0);
            self.buffer = larger;
        }
        for (first, values) in &self.pending {
            commands.write(&mut self.buffer, *first as usize, values)?;
        }
        self.pending = Vec::new();
        Ok(())
    }
}

pub struct Tables {
    rooms: Table<GpuRoom>,
    windows: Table<GpuWindow>,
    /// Each building's window ids, sorted by room, in the same places as its windows.
    room_windows: Table<u32>,
    free_rooms: RangeAllocator<u32>,
    free_windows: RangeAllocator<u32>,
    /// Counts the changes, so that views know when their windows' light is out of date.
    pub generation: u64,
    /// Whether any building has had an open-plan floor.
    pub has_floors: bool,
}

impl Tables {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            rooms: Table::new(gpu)?,
            windows: Table::new(gpu)?,
            room_windows: Table::new(gpu)?,
            free_rooms: RangeAllocator::new(0..MOST_PLACED),
            free_windows: RangeAllocator::new(0..MOST_PLACED),
            generation: 0,
            has_floors: false,
        })
    }

    /// Positions are stored relative to `origin`.
    pub fn add(
        &mut self,
        owner: u64,
        kinds: &[KindOnGpu],
        origin: DVec3,
        rooms: &[Room],
        windows: &[Window],
    ) -> Result<Building> {
        Room::check_all(kinds.len(), rooms, windows)?;
        let room_range = allocate(&mut self.free_rooms, rooms.len(), "rooms")?;
        let window_range = allocate(&mut self.free_windows, windows.len(), "windows")
            .inspect_err(|_| release(&mut self.free_rooms, room_range.clone()))?;
        let (first_room, first_window) = (room_range.start, window_range.start);

        let mut records: Vec<_> = rooms
            .par_iter()
            .map(|room| gpu_room(room, &kinds[room.kind as usize], origin))
            .collect();
        let mut open_shares = vec![Vec3::ZERO; rooms.len()];
        let mut order: Vec<u32> = window_range.clone().collect();
        order.sort_by_key(|&id| windows[(id - first_window) as usize].room);
        for (entry, id) in window_range.clone().zip(&order).rev() {
            let window = &windows[(id - first_window) as usize];
            let room = &mut records[window.room as usize];
            let size = kinds[room.kind as usize].record.size;
            room.first_window = entry;
            room.window_count += 1;
            room.faces_several_ways |= u32::from(window.normal.z < 0.99);
            room.glazed_share += window.size.element_product() / (size.x * size.y);
            // As `is_in_side_wall` in the shaders.
            let is_side = window.normal.x.abs() > window.normal.z;
            let wall = if is_side { 1 + usize::from(window.normal.x >= 0.0) } else { 0 };
            open_shares[window.room as usize][wall] += window.dressing.open_share()
                * window.size.element_product()
                / (if is_side { size.z } else { size.x } * size.y);
        }
        for (room, shares) in records.iter_mut().zip(open_shares) {
            room.open_shares =
                u32::from_le_bytes((shares * 255.0).round().extend(0.0).as_u8vec4().to_array());
        }
        self.has_floors |= floors::join(kinds, rooms, windows, &mut records, first_room);
        self.rooms.pending.push((first_room, records));
        self.room_windows.pending.push((first_window, order));
        let records = windows.par_iter().map(|window| gpu_window(window, first_room));
        self.windows.pending.push((first_window, records.collect()));
        self.generation += 1;
        Ok(Building { owner, rooms: room_range, windows: window_range })
    }

    pub fn remove(&mut self, Building { rooms, windows, .. }: Building) {
        let free = GpuWindow { room: NONE, ..GpuWindow::default() };
        self.windows.pending.push((windows.start, vec![free; windows.len()]));
        release(&mut self.free_rooms, rooms);
        release(&mut self.free_windows, windows);
        self.generation += 1;
    }

    /// Records the pending changes. Every pass may read the tables without declaring it, so the
    /// rare frame that changes them has a full barrier on each side.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        if !self.windows.pending.is_empty() {
            commands.full_barrier();
            self.rooms.upload(commands)?;
            self.room_windows.upload(commands)?;
            self.windows.upload(commands)?;
            commands.full_barrier();
        }
        Ok(())
    }

    /// How many rooms and windows the tables on the GPU have places for.
    pub fn capacities(&self) -> [usize; 2] {
        [self.rooms.buffer.capacity::<GpuRoom>(), self.windows.buffer.capacity::<GpuWindow>()]
    }

    /// One past the greatest window id in use.
    pub fn window_id_end(&self) -> u32 {
        self.free_windows.allocated_ranges().last().map_or(0, |range| range.end)
    }

    pub fn record(&self, kinds: &Buffer, bakes: Option<&Buffer>) -> InteriorTables {
        InteriorTables {
            kinds: kinds.into(),
            bakes: bakes.map(Into::into).unwrap_or_default(),
            rooms: (&self.rooms.buffer).into(),
            room_windows: (&self.room_windows.buffer).into(),
            windows: (&self.windows.buffer).into(),
            window_count: self.capacities()[1] as u32,
        }
    }
}

fn allocate(free: &mut RangeAllocator<u32>, count: usize, things: &str) -> Result<Range<u32>> {
    if count == 0 {
        return Ok(0..0);
    }
    let range = u32::try_from(count).ok().and_then(|count| free.allocate_range(count).ok());
    range.ok_or_else(|| {
        anyhow::anyhow!("{count} more {things} would pass the limit of {MOST_PLACED}")
    })
}

fn release(free: &mut RangeAllocator<u32>, range: Range<u32>) {
    if !range.is_empty() {
        free.free_range(range);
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
