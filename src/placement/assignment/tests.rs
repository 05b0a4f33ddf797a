use std::collections::HashSet;

use super::lighting::{LUMINANCE, lamp_colour};
use super::*;

const STOREYS: i32 = 5;
const BAYS: i32 = 6;

/// Indices into [`offers`].
const HOMES: &[usize] = &[0, 1, 2, 3, 4, 5, 6];
const FLATS_OVER_SHOPS: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const OFFICES: &[usize] = &[10];

fn offer(usage: &str, set: &str, size: [f32; 3]) -> Offer {
    let sets = vec![set.into()];
    Offer { name: usage.into(), size: size.into(), usage: usage.into(), sets, ..Offer::default() }
}

fn offers() -> Vec<Offer> {
    let homes = ["living", "dining", "kitchen", "study", "bedroom", "stair", "landing"];
    let homes = homes.map(|usage| offer(usage, "town", [4.0, 2.8, 4.0]));
    let trades =
        ["shop", "pub", "display"].map(|usage| offer(usage, "commercial", [4.4, 3.0, 5.0]));
    homes.into_iter().chain(trades).chain([offer("office", "office", [4.5, 3.0, 5.0])]).collect()
}

/// One facade, with two windows in each slot. Slot `n` is at storey `n / BAYS`.
fn block() -> (Vec<Slot>, Vec<Opening>) {
    let slots: Vec<Slot> = (0..STOREYS * BAYS)
        .map(|n| (n / BAYS, n % BAYS))
        .map(|(storey, bay)| Slot {
            storey,
            bay,
            street_level: storey == 0,
            top_floor: storey == STOREYS - 1,
            position: DVec3::new(4.5 * f64::from(bay), 3.2 * f64::from(storey), 0.0),
            space: Vec3::new(4.5, 3.2, 6.0),
            ..Slot::default()
        })
        .collect();
    let openings = (0..slots.len() as u32)
        .flat_map(|n| {
            [-1.0, 1.2].map(|x| Opening::new(n, Vec3::new(x, 1.6, 0.0), Vec2::new(1.0, 1.6)))
        })
        .collect();
    (slots, openings)
}

fn assignments(rooms: &'static [usize]) -> impl Iterator<Item = Assignment<'static>> {
    (0..200).map(move |seed| Assignment::new(Chance::new(seed), rooms))
}

fn plan(assignment: &Assignment) -> (Vec<Room>, Vec<Window>) {
    let (slots, openings) = block();
    assignment.plan(&offers(), &slots, &openings).unwrap()
}

fn share_lit(rooms: &'static [usize], occupancy: f32, hour: f32) -> f32 {
    let rooms: Vec<Room> = assignments(rooms)
        .flat_map(|assignment| plan(&Assignment { occupancy, ..assignment }).0)
        .collect();
    rooms.iter().map(|room| room.schedule.level(hour)).sum::<f32>() / rooms.len() as f32
}

/// The room chosen for one slot of `space` with one small window.
fn lone_room(seed: u64, offers: &[Offer], space: Vec3) -> Room {
    let listed: Vec<usize> = (0..offers.len()).collect();
    let opening = Opening::new(0, Vec3::Y * 1.2, Vec2::ONE);
    let assignment = Assignment::new(Chance::new(seed), &listed);
    assignment.plan(offers, &[Slot { space, ..Slot::default() }], &[opening]).unwrap().0[0]
}

#[test]
fn each_use_keeps_to_its_storeys() {
    let (offers, (slots, _)) = (offers(), block());
    let mut seen = HashSet::new();
    for assignment in assignments(FLATS_OVER_SHOPS) {
        for (room, slot) in plan(&assignment).0.iter().zip(&slots) {
            let offer = &offers[room.kind as usize];
            assert_eq!(offer.sets[0] == "commercial", slot.street_level);
            assert!(!(offer.usage == "stair" && slot.top_floor));
            seen.insert((room.kind, room.mirrored));
        }
    }
    assert_eq!(seen.len(), 20, "every room of the two sets, both ways round");
    for assignment in assignments(HOMES) {
        for room in &plan(&assignment).0[..BAYS as usize] {
            assert!(!["bedroom", "landing"].contains(&offers[room.kind as usize].usage.as_str()));
        }
    }
}

#[test]
fn no_room_equals_the_one_beside_or_below_it() {
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let (rooms, bays) = (plan(&assignment).0, BAYS as usize);
        for n in 0..rooms.len() {
            assert!(n % bays == 0 || rooms[n].kind != rooms[n - 1].kind);
            assert!(n < bays || rooms[n].kind != rooms[n - bays].kind);
        }
    }
}

#[test]
fn rooms_that_meet_at_a_corner_differ() {
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let rooms = plan(&Assignment { adjoining: &[[11, 6]], ..assignment }).0;
        assert_ne!(rooms[6].kind, rooms[11].kind);
    }
}

#[test]
fn a_room_that_must_repeat_is_mirrored() {
    for assignment in assignments(&[0]) {
        for row in plan(&assignment).0.chunks(BAYS as usize) {
            assert!(row.windows(2).all(|pair| pair[0].mirrored != pair[1].mirrored));
        }
    }
}

#[test]
fn purposes_and_overrides_are_obeyed() {
    let (offers, (mut slots, mut openings)) = (offers(), block());
    slots[0].purpose = Purpose::Private;
    slots[2].purpose = Purpose::Hall;
    slots[15].purpose = Purpose::Exactly(0);
    openings[9].curtain = Some(Curtain::Lace);
    openings[9].frame = Some(Frame::Leaded);
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let (rooms, windows) = assignment.plan(&offers, &slots, &openings).unwrap();
        assert_eq!(offers[rooms[0].kind as usize].sets, ["town"]);
        assert_eq!(offers[rooms[2].kind as usize].usage, "stair");
        assert_eq!(rooms[15].kind, 0);
        assert!([9, 14, 16, 21].iter().all(|&neighbour| rooms[neighbour].kind != 0));
        let layers = |n: usize| (windows[n].dressing.frame, windows[n].dressing.curtain);
        assert_eq!(layers(8), (Frame::None, Curtain::None));
        assert_eq!(layers(9), (Frame::Leaded, Curtain::Lace));
    }
}

#[test]
fn the_order_of_slots_and_openings_changes_nothing() {
    let (mut slots, mut openings) = block();
    slots.reverse();
    openings.reverse();
    let last = slots.len() as u32 - 1;
    openings.iter_mut().for_each(|opening| opening.slot = last - opening.slot);
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let (mut rooms, mut windows) = assignment.plan(&offers(), &slots, &openings).unwrap();
        rooms.reverse();
        windows.reverse();
        windows.iter_mut().for_each(|window| window.room = last - window.room);
        assert_eq!((rooms, windows), plan(&assignment));
    }
}

#[test]
fn windows_stay_where_their_glass_is_and_within_their_room() {
    let (offers, (mut slots, mut openings)) = (offers(), block());
    slots.iter_mut().for_each(|slot| slot.yaw = 0.7);
    openings[21] = Opening { centre: Vec3::new(2.25, 1.6, -1.0), normal: Vec3::X, ..openings[21] };
    openings[30].size = Vec2::new(2.4, 3.2);
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let (rooms, windows) = assignment.plan(&offers, &slots, &openings).unwrap();
        for (window, opening) in windows.iter().zip(&openings) {
            let (room, slot) = (&rooms[window.room as usize], &slots[opening.slot as usize]);
            let wanted = slot.position + DQuat::from_rotation_y(0.7) * opening.centre.as_dvec3();
            let found = room.world_from_room().transform_point3(window.centre.as_dvec3());
            assert!(found.distance(wanted) < 1e-4);
            let size = offers[room.kind as usize].size;
            let half_width = window.normal.z * window.size.x / 2.0;
            assert!(window.centre.x.abs() + half_width < size.x / 2.0 + 1e-4);
            assert!(window.centre.y + window.size.y / 2.0 < size.y + 1e-4);
        }
        let side = offers[rooms[10].kind as usize].size.x / 2.0;
        assert!((windows[21].centre.dot(windows[21].normal) - side).abs() < 1e-4);
    }
}

#[test]
fn a_room_that_fits_is_preferred_and_otherwise_one_is_shrunk() {
    let offers = [offer("living", "", [4.0, 2.7, 8.0]), offer("study", "", [3.0, 2.7, 3.0])];
    for seed in 0..50 {
        let room = lone_room(seed, &offers, Vec3::new(5.0, 3.0, 6.0));
        assert_eq!((room.kind, room.scale), (1, 1.0));
    }
    assert_eq!(lone_room(0, &offers[..1], Vec3::new(5.0, 3.0, 6.0)).scale, 0.75);
}

#[test]
fn a_building_with_no_room_to_draw_on_is_an_error() {
    let (slots, openings) = block();
    let assignment = Assignment::new(Chance::new(0), &[]);
    assert!(assignment.plan(&offers(), &slots, &openings).is_err());
}

#[test]
fn the_share_lit_at_nine_is_the_occupancy() {
    for rooms in [FLATS_OVER_SHOPS, OFFICES] {
        assert_eq!(share_lit(rooms, 0.0, 21.0), 0.0);
        assert_eq!(share_lit(rooms, 1.0, 21.0), 1.0);
        for occupancy in [0.25, 0.5, 0.8] {
            assert!((share_lit(rooms, occupancy, 21.0) - occupancy).abs() < 0.02);
        }
    }
}

#[test]
fn homes_come_on_through_dusk_and_go_off_through_the_night() {
    let homes = |hour| share_lit(HOMES, 1.0, hour);
    assert_eq!([12.0, 18.0, 20.05, 21.95, 2.0].map(homes), [0.0, 0.0, 1.0, 1.0, 0.0]);
    assert!([18.0, 18.5, 19.0, 19.5, 20.0].map(homes).is_sorted_by(|a, b| a < b));
    assert!([22.0, 23.0, 0.0, 1.0, 2.0].map(homes).is_sorted_by(|a, b| a > b));
}

#[test]
fn shops_and_offices_are_lit_by_day() {
    assert_eq!(share_lit(OFFICES, 1.0, 12.0), 1.0);
    assert_eq!(share_lit(FLATS_OVER_SHOPS, 0.5, 12.0), 1.0 / STOREYS as f32);
}

#[test]
fn offices_are_lit_by_the_floor_and_homes_by_the_flat() {
    let lit = |room: &Room| room.schedule.level(21.0);
    for (set, together) in [(OFFICES, BAYS as usize), (HOMES, 2)] {
        for assignment in assignments(FLATS_OVER_SHOPS) {
            let rooms = plan(&Assignment { rooms: set, ..assignment }).0;
            for row in rooms.chunks(BAYS as usize) {
                assert!(row[..together].iter().all(|room| lit(room) == lit(&row[0])));
            }
        }
    }
}

#[test]
fn a_power_cut_darkens_every_room_and_changes_nothing_else() {
    for assignment in assignments(FLATS_OVER_SHOPS) {
        let (dark, windows) = plan(&Assignment { power: false, ..assignment });
        assert!(
            dark.iter().all(|room| (0..24).all(|hour| room.schedule.level(hour as f32) == 0.0))
        );
        assert_eq!(windows, plan(&assignment).1);
    }
}

#[test]
fn lamps_are_warm_at_home_and_cool_at_work() {
    assert!(lamp_colour(3900.0).abs_diff_eq(Vec3::ONE, 1e-5));
    assert!((lamp_colour(2700.0).dot(LUMINANCE) - 1.0).abs() < 1e-5);
    let mean = |rooms| {
        let all = assignments(rooms).flat_map(|assignment| plan(&assignment).0);
        all.map(|room| room.lamp_tint).sum::<Vec3>() / (200 * STOREYS * BAYS) as f32
    };
    let (home, work) = (mean(HOMES), mean(OFFICES));
    // Warmth is judged against a lamp of 4,300 K, whatever the camera's white balance.
    let [warm, cool] = [home, work].map(|tint| tint / lamp_colour(4300.0));
    assert!(warm.x > 2.0 * warm.z && cool.z > cool.x, "{warm} {cool}");
    let undimmed = [home * lighting::DIMMING.exp2(), work];
    assert!(undimmed.iter().all(|tint| (tint.dot(LUMINANCE) - 1.0).abs() < 0.05), "{undimmed:?}");
}

#[test]
fn a_room_has_one_kind_of_curtain_mostly_open_and_a_shop_has_none() {
    let windows: Vec<Vec<Window>> =
        assignments(FLATS_OVER_SHOPS).map(|assignment| plan(&assignment).1).collect();
    for building in &windows {
        let shops = &building[..2 * BAYS as usize];
        assert!(shops.iter().all(|window| window.dressing.curtain == Curtain::None));
        for pair in building.chunks(2) {
            let (a, b) = (pair[0].dressing, pair[1].dressing);
            assert_eq!((a.curtain, a.curtain_colour), (b.curtain, b.curtain_colour));
            assert!(a.seed != b.seed && (0.0..=1.0).contains(&a.opening));
        }
    }
    let all: Vec<_> = windows.iter().flatten().map(|window| window.dressing).collect();
    let open = all.iter().filter(|dressing| dressing.opening > 0.55).count();
    assert!(open * 10 > all.len() * 8 && open < all.len());
    assert_eq!(all.iter().map(|dressing| dressing.curtain).collect::<HashSet<_>>().len(), 7);
}

#[test]
fn an_office_block_has_open_plan_floors_in_one_look_for_each_tenant() {
    let bay = |set| offer("open-plan", set, [5.0, 3.0, 7.0]);
    let offers = [offer("office", "office", [4.5, 3.0, 5.0]), bay("fitted"), bay("loft")];
    let (slots, _) = block();
    let sheet = |n| Opening::new(n, Vec3::Y * 1.5, Vec2::new(4.4, 2.9));
    let openings: Vec<_> = (0..slots.len() as u32).map(sheet).collect();
    let mut meeting_rooms = 0;
    for assignment in assignments(&[0, 1, 2]).take(20) {
        let (rooms, _) = assignment.plan(&offers, &slots, &openings).unwrap();
        let (ground, upper) = rooms.split_at(BAYS as usize);
        assert!(ground.iter().all(|room| room.kind == 0));
        let look = |room: &Room| (room.kind, room.id & 0xFF, room.lamp_tint, room.tint, room.scale);
        let mut looks = Vec::new();
        for floor in upper.chunks(BAYS as usize) {
            let middle = &floor[1..floor.len() - 1];
            assert!(middle.iter().all(|it| it.kind > 0 && look(it) == look(&middle[0])));
            assert!(middle.iter().all(|it| it.schedule == middle[0].schedule));
            meeting_rooms += floor.iter().filter(|room| room.kind == 0).count();
            looks.push(look(&middle[0]));
        }
        looks.dedup();
        assert!(looks.len() <= 3 && looks.windows(2).all(|pair| pair[0].0 != pair[1].0));
    }
    assert!((40..90).contains(&meeting_rooms), "{meeting_rooms} at 160 ends");
}
