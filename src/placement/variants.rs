//! Which of a room's variants goes into each place that the room was given.

use std::collections::HashMap;

use glam::{DVec3, I64Vec3};

use crate::hash::Chance;
use crate::interiors::Room;
use crate::rooms::Offer;

/// Metres within which two rooms may be compared at a glance.
const REACH: f64 = 24.0;

/// The rooms that have been settled, by their kind and their cube of a grid.
#[derive(Default)]
struct Settled(HashMap<(u32, I64Vec3), Vec<DVec3>>);

impl Settled {
    fn add(&mut self, room: &Room) {
        self.0.entry((room.kind, cube(room.position))).or_default().push(room.position);
    }

    /// Grows with the number and the nearness of this kind's rooms.
    fn crowding(&self, kind: u32, position: DVec3) -> f64 {
        // The eight cubes that hold all within reach.
        let first = cube(position - REACH);
        let cubes = (0..8).map(|n| first + I64Vec3::new(n & 1, n >> 1 & 1, n >> 2));
        let rooms = cubes.filter_map(|cube| self.0.get(&(kind, cube))).flatten();
        rooms.map(|&other| (REACH / (0.1 + other.distance(position)) - 1.0).max(0.0).powi(2)).sum()
    }
}

fn cube(position: DVec3) -> I64Vec3 {
    (position / (2.0 * REACH)).floor().as_i64vec3()
}

/// Gives each room the variant of which there is least nearby, with ties broken by its hash. Kinds
/// are indices into `offers`, and a room that `is_named` stays as it is.
pub fn spread(offers: &[Offer], rooms: &mut [Room], is_named: &[bool]) {
    let (mut settled, mut open) = (Settled::default(), Vec::new());
    for (room, &is_named) in rooms.iter_mut().zip(is_named) {
        if is_named {
            settled.add(room);
        } else if !offers[room.kind as usize].variants.is_empty() {
            open.push(room);
        }
    }
    // In the order of their hashes, so that the order of the slots changes nothing.
    open.sort_by_key(|room| room.id);
    for room in open {
        let mut kinds = vec![room.kind];
        kinds.extend(offers[room.kind as usize].variants.iter().map(|&offer| offer as u32));
        let first = Chance::new(room.id.into()).about("variant").index(kinds.len());
        kinds.rotate_left(first);
        let crowded = kinds.into_iter().map(|kind| (settled.crowding(kind, room.position), kind));
        room.kind = crowded.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(room.kind, |least| least.1);
        settled.add(room);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A wall of 40 x 10 rooms of one kind, which has three variants. The first room is named.
    fn wall(is_reversed: bool) -> Vec<Room> {
        let offers = [vec![1, 2, 3], vec![], vec![], vec![]];
        let offers = offers.map(|variants| Offer { variants, ..Offer::default() });
        let place = |n: i32| DVec3::new(f64::from(n % 40) * 9.0, f64::from(n / 40) * 9.0, 0.0);
        let room = |n| Room { id: Chance::new(n as u64).bits(), ..Room::new(0, place(n), 0.0) };
        let (mut rooms, mut is_named): (Vec<_>, Vec<_>) =
            (0..400).map(|n| (room(n), n == 0)).unzip();
        if is_reversed {
            rooms.reverse();
            is_named.reverse();
        }
        spread(&offers, &mut rooms, &is_named);
        rooms
    }

    #[test]
    fn neighbours_seldom_share_a_variant_and_a_named_room_keeps_its_own() {
        let rooms = wall(false);
        // By chance alone, 100 pairs would be alike.
        let alike = rooms.windows(2).filter(|pair| pair[0].kind == pair[1].kind).count();
        assert!(alike < 20, "{alike}");
        assert!(rooms[0].kind == 0 && rooms[1].kind != 0 && rooms[40].kind != 0);
        for kind in 0..4 {
            assert!((85..115).contains(&rooms.iter().filter(|room| room.kind == kind).count()));
        }
    }

    #[test]
    fn the_order_of_the_rooms_changes_nothing() {
        assert!(wall(false).iter().eq(wall(true).iter().rev()));
    }
}
