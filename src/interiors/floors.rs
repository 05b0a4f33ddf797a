//! Joins the bays of open-plan rooms that stand side by side into floors.

use glam::{DVec3, UVec2, Vec2};

use super::kind_on_gpu::KindOnGpu;
use super::layout::GpuRoom;
use super::placed::{Room, Window};

/// Metres, radians or a ratio of scales by which two bays may be out of line.
const TOLERANCE: f64 = 0.02;
/// Metres inside a side wall at which a ray passes to the next bay, so that it never meets the wall.
const INSET: f64 = 1e-3;

/// An open-plan room, measured in world metres along its facade.
struct Bay {
    index: usize,
    /// Equal for the bays of one storey of one facade.
    row: [i64; 4],
    middle: f64,
    half_width: f64,
    glass: [f64; 2],
}

impl Bay {
    /// The share of the half width at which a place along the facade lies, within the walls.
    fn share(&self, place: f64) -> f64 {
        let most = 1.0 - INSET / self.half_width;
        ((place - self.middle) / self.half_width).clamp(-most, most)
    }
}

/// Fills in `neighbours`, `open_sides` and `floor`. The first record has the index `first_room`.
/// Returns whether any bays were joined.
pub fn join(
    kinds: &[KindOnGpu],
    rooms: &[Room],
    windows: &[Window],
    records: &mut [GpuRoom],
    first_room: u32,
) -> bool {
    let mut bays = bays(kinds, rooms, windows, records);
    bays.sort_by(|a, b| a.row.cmp(&b.row).then(a.middle.total_cmp(&b.middle)));
    let touch = |a: &Bay, b: &Bay| {
        a.row == b.row && b.middle - a.middle < a.half_width + b.half_width + TOLERANCE
    };
    let mut has_joined = false;
    for floor in bays.chunk_by(touch).filter(|floor| floor.len() > 1) {
        has_joined = true;
        for (place, bay) in floor.iter().enumerate() {
            let beside = [place.checked_sub(1).map(|left| &floor[left]), floor.get(place + 1)];
            let record = &mut records[bay.index];
            let (mut neighbours, mut sides) = (UVec2::MAX, Vec2::ZERO);
            for (side, other) in beside.into_iter().enumerate() {
                let Some(other) = other else { continue };
                // Two bays meet half way between their panes, where their boxes overlap there.
                let between = bay.glass[side].midpoint(other.glass[1 - side]);
                let shared = other.middle + other.share(between) * other.half_width;
                let own_side = side ^ usize::from(record.mirror < 0.0);
                neighbours[own_side] = first_room + other.index as u32;
                sides[own_side] = bay.share(shared) as f32 * record.mirror;
            }
            record.neighbours = neighbours;
            record.open_sides = bytemuck::cast((sides * 32767.0).as_i16vec2().to_array());
            record.floor = first_room + floor[0].index as u32;
        }
    }
    has_joined
}

/// A room with glass in its sides stays closed.
fn bays(kinds: &[KindOnGpu], rooms: &[Room], windows: &[Window], records: &[GpuRoom]) -> Vec<Bay> {
    let kind = |room: &Room| &kinds[room.kind as usize].source;
    let bay = |(index, room): (usize, &Room)| {
        let yaw = f64::from(room.yaw);
        let place = room.position.rotate_y(-yaw);
        let front = DVec3::Z.rotate_y(yaw);
        // The offset keeps round numbers away from the edges of the steps.
        let step = |value: f64| (value / TOLERANCE + 0.37).floor() as i64;
        Bay {
            index,
            row: [
                (front.x.atan2(front.z) + 1.0).rem_euclid(std::f64::consts::TAU),
                place.y,
                place.z,
                room.scale.into(),
            ]
            .map(step),
            middle: place.x,
            half_width: f64::from(kind(room).size.x * room.scale) / 2.0,
            glass: [f64::MAX, f64::MIN],
        }
    };
    let is_bay = |&(index, room): &(usize, &Room)| {
        let record = &records[index];
        kind(room).is_open_plan && record.faces_several_ways == 0 && record.window_count > 0
    };
    let mut bays: Vec<Bay> = rooms.iter().enumerate().filter(is_bay).map(bay).collect();
    for window in windows {
        let index = window.room as usize;
        if !kind(&rooms[index]).is_open_plan {
            continue;
        }
        let Ok(found) = bays.binary_search_by_key(&index, |bay| bay.index) else { continue };
        let (bay, record) = (&mut bays[found], &records[index]);
        let middle = bay.middle + f64::from(window.centre.x * record.mirror * record.scale);
        let half = f64::from(window.size.x * record.scale) / 2.0;
        bay.glass = [bay.glass[0].min(middle - half), bay.glass[1].max(middle + half)];
    }
    bays
}
