//! The tables of placed rooms and windows, to which buildings are added and from which they go.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bytemuck::Pod;
use range_alloc::RangeAllocator;

use super::layout::{GpuRoom, GpuWindow, InteriorTables, NONE};
use super::records::Placing;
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

    /// The ids of these of its rooms, in a view that `owner` made.
    pub(super) fn room_ids(&self, owner: u64, rooms: &[u32]) -> Result<Vec<u32>> {
        ensure!(self.owner == owner, "the building was added to other interiors");
        ensure!(
            rooms.is_sorted_by(|a, b| a < b)
                && rooms.iter().all(|&it| it < self.rooms.len() as u32),
            "the rooms must be ascending, and under {}",
            self.rooms.len()
        );
        Ok(rooms.iter().map(|room| self.rooms.start + room).collect())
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

    pub fn add(&mut self, owner: u64, placing: Placing) -> Result<Building> {
        let rooms = allocate(&mut self.free_rooms, placing.rooms.len(), "rooms")?;
        let windows = allocate(&mut self.free_windows, placing.windows.len(), "windows")
            .inspect_err(|_| release(&mut self.free_rooms, rooms.clone()))?;
        let records = placing.records(rooms.start, windows.start).inspect_err(|_| {
            release(&mut self.free_rooms, rooms.clone());
            release(&mut self.free_windows, windows.clone());
        })?;
        self.has_floors |= records.has_floors;
        self.rooms.pending.push((rooms.start, records.rooms));
        self.room_windows.pending.push((windows.start, records.room_windows));
        self.windows.pending.push((windows.start, records.windows));
        self.generation += 1;
        Ok(Building { owner, rooms, windows })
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
