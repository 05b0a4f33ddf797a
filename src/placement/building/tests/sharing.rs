//! Which panes share a room or a floor, and how rooms share the building.

use std::f32::consts::TAU;

use super::*;

const HEIGHTS: [f32; 2] = [0.9, 2.3];

fn with_panes(sketch: Sketch, lefts: &[f32], floors: &[f32]) -> Sketch {
    let places = lefts.iter().flat_map(|left| floors.iter().map(move |floor| (left, floor)));
    places.fold(sketch, |sketch, (&left, floor)| {
        sketch.pane([left, left + 0.8], HEIGHTS.map(|y| floor + y))
    })
}

fn ring(radius: f32, sides: usize) -> Vec<[f32; 2]> {
    let point = |n: usize| (TAU * (n % sides) as f32 / sides as f32).sin_cos();
    (0..=sides).map(point).map(|(x, z)| [radius * x, radius * z]).collect()
}

#[test]
fn panes_within_one_rooms_width_share_it() {
    let placed =
        with_panes(Sketch::house(14.0, 3.0, 8.0), &[-5.0, -3.6, -2.2, 3.0], &[0.0]).place("");
    assert_eq!(placed.world.rooms.len(), 2);
    let shared: Vec<_> =
        placed.world.windows.iter().filter(|window| placed.centre(window).x < 0.0).collect();
    assert!(shared.len() == 3 && shared.iter().all(|window| window.room == shared[0].room));
    let mut places: Vec<i32> =
        shared.iter().map(|window| (window.centre.x * 10.0).round() as i32).collect();
    places.sort_unstable();
    assert_eq!(places, [-14, 0, 14]);
}

#[test]
fn a_storeys_panes_share_one_floor() {
    let house = with_panes(Sketch::house(16.0, 9.6, 8.0), &[-7.0, -2.0, 3.0], &[0.0, 3.2, 6.4])
        .pane([0.0, 0.9], [0.1, 2.3])
        .pane([7.0, 7.5], [4.9, 5.5]);
    assert_eq!(house.place("").floors(), [0.0, 3.2, 6.4]);
    assert_eq!(house.place("storey = 3.1\nground_floor = 0.05").floors(), [0.05, 3.15, 6.25]);
    assert_eq!(house.place("ground_floor = -0.2").floors(), [-0.2, 3.0, 6.2]);
}

#[test]
fn a_window_on_a_half_landing_is_left_whole() {
    let placed = with_panes(Sketch::house(18.0, 6.0, 8.0), &[-8.0, -6.0, -4.0, -2.0], &[0.0, 3.0])
        .pane([5.0, 6.0], [2.2, 4.0])
        .place("");
    assert_eq!(placed.world.windows.len(), 9);
    assert_eq!(placed.floors().len(), 3);
}

#[test]
fn a_glazed_stairwell_is_cut_at_the_floors_of_its_neighbours() {
    let placed = with_panes(Sketch::house(18.0, 10.5, 8.0), &[-8.0], &[0.0, 3.5, 7.0])
        .pane([5.0, 6.0], [0.5, 10.0])
        .place("");
    assert_eq!((placed.world.windows.len(), placed.floors()), (6, vec![0.0, 3.5, 7.0]));
}

#[test]
fn a_wall_of_small_sheets_is_parted_along_its_bars() {
    let cells = (0..12).flat_map(|x| (0..9).map(move |y| (x as f32 - 6.0, y as f32)));
    let placed = cells
        .fold(Sketch::house(12.0, 9.0, 8.0), |sketch, (x, y)| {
            sketch.pane([x, x + 0.95], [y, y + 0.95])
        })
        .place("");
    assert_eq!((placed.world.windows.len(), placed.floors()), (9, vec![0.0, 3.0, 6.0]));
    assert_eq!(placed.world.shapes[0].mesh.triangles.len(), 12 + 2 * 12 * 9);
}

#[test]
fn two_panes_on_a_corner_look_into_one_room() {
    let placed = (Sketch::house(12.0, 3.0, 12.0).pane([3.5, 5.5], HEIGHTS))
        .upright(GLASS, &[[6.0, -0.5], [6.0, -2.0]], HEIGHTS)
        .place("");
    assert_eq!((placed.world.rooms.len(), placed.world.windows.len()), (1, 2));
    let [low, high] = placed.bounds(&placed.world.rooms[0]);
    assert!(
        low.abs_diff_eq(Vec3::new(2.0, 0.0, -4.0), 1e-3)
            && high.abs_diff_eq(Vec3::new(6.0, 2.7, 0.0), 1e-3)
    );
    assert!(placed.world.windows.iter().any(|window| window.normal.x.abs() > 0.999));
}

#[test]
fn a_bay_is_one_room_whose_front_is_its_outermost_pane() {
    for shoulder in [0.8, 1.5] {
        let path = [[-1.5, 0.0], [-shoulder, 0.7], [shoulder, 0.7], [1.5, 0.0]];
        let placed = Sketch::house(12.0, 3.0, 8.0).upright(GLASS, &path, HEIGHTS).place("");
        assert_eq!((placed.world.rooms.len(), placed.world.windows.len()), (1, 3));
        let room = &placed.world.rooms[0];
        assert!(room.position.abs_diff_eq(DVec3::Z * 0.7, 1e-3), "{room:?}");
        assert_eq!(room.scale, 1.0);
    }
}

#[test]
fn a_bay_by_a_corner_keeps_its_room_square_to_the_walls() {
    let bay = [[2.6, 0.0], [3.5, 0.6], [4.7, 0.6], [5.6, 0.0]];
    let placed = (Sketch::house(12.0, 3.0, 8.0).upright(GLASS, &bay, HEIGHTS))
        .upright(GLASS, &[[6.0, -0.7], [6.0, -2.2]], HEIGHTS)
        .place("");
    assert_eq!((placed.world.rooms.len(), placed.world.windows.len()), (1, 4));
    assert!(placed.world.rooms[0].position.abs_diff_eq(DVec3::new(4.0, 0.0, 0.6), 1e-3));
}

#[test]
fn a_turret_is_one_room_and_a_wide_tower_a_ring_of_them() {
    for (radius, sides, rooms) in [(1.6, 12, 1..=1), (1.6, 128, 1..=1), (8.0, 48, 11..=16)] {
        let placed = (Sketch::new().upright(WALL, &ring(radius - 0.01, sides), [0.0, 3.0]))
            .upright(GLASS, &ring(radius, sides), HEIGHTS)
            .place("");
        assert!(rooms.contains(&placed.world.rooms.len()), "{}", placed.world.rooms.len());
        for window in &placed.world.windows {
            assert!(
                placed.normal(window).dot(placed.centre(window).with_y(0.0).normalize()) > 0.99
            );
        }
    }
}

#[test]
fn rooms_keep_inside_the_building_and_out_of_each_other() {
    let lefts = [-6.5, -4.0, -1.5, 1.0, 3.5, 5.7];
    let house = lefts
        .iter()
        .fold(with_panes(Sketch::house(14.0, 6.0, 7.6), &lefts, &[0.0, 3.0]), |sketch, &x| {
            sketch.upright(GLASS, &[[x + 0.8, -7.6], [x, -7.6]], HEIGHTS)
        });
    let placed = house.place("");
    placed.assert_rooms_apart(0.03);
    for [low, high] in placed.world.rooms.iter().map(|room| placed.bounds(room)) {
        assert!(
            low.cmpge(Vec3::new(-7.01, -0.01, -7.61)).all()
                && high.cmple(Vec3::new(7.01, 6.01, 0.01)).all()
        );
    }
}

#[test]
fn a_room_that_fits_is_preferred_and_otherwise_one_is_shrunk() {
    let house = with_panes(Sketch::house(24.0, 3.0, 8.1), &[-9.0, 0.0, 9.0], &[0.0]);
    let placed = house.place(r#"rooms = ["deep", "a"]"#);
    assert!(placed.warnings.is_empty() && placed.world.rooms.iter().all(|room| room.scale == 1.0));
    let placed = house.place(r#"rooms = ["deep"]"#);
    assert!(placed.world.rooms.iter().all(|room| (room.scale - 0.9).abs() < 0.01));
    assert!(placed.warns_of("3 of 3 rooms had to be shrunk"));
    assert_eq!(placed.world.room_kinds.len(), 1);
}

#[test]
fn a_shallow_building_keeps_its_rooms_in_or_says_that_it_cannot() {
    let placed = with_panes(Sketch::house(8.0, 3.0, 2.5), &[0.0], &[0.0]).place("");
    assert!(placed.bounds(&placed.world.rooms[0])[0].z > -2.51 && !placed.warns_of("deeper"));
    assert!(with_panes(Sketch::house(8.0, 3.0, 1.0), &[0.0], &[0.0]).place("").warns_of("deeper"));
}

#[test]
fn a_wide_room_behind_a_narrow_pane_keeps_its_size() {
    let placed =
        Sketch::house(12.0, 3.2, 6.0).pane([-0.5, 0.5], [0.5, 2.5]).place(r#"rooms = ["wide"]"#);
    assert_eq!(placed.world.rooms[0].scale, 1.0);
    assert!(placed.world.windows[0].size.abs_diff_eq(Vec2::new(1.0, 2.0), 1e-5));
}
