//! Glass that is taller or wider than an ordinary room.

use super::*;

const PIN: &str = "[[building.window]]\nnear = [-3, 1.5, 0]\nroom = 'hall'";

/// Two storeys, with an ordinary window in each at the right.
fn house() -> Sketch {
    Sketch::house(20.0, 6.2, 8.0).pane([4.0, 6.0], [0.8, 2.5]).pane([4.0, 6.0], [3.8, 5.5])
}

/// The one hall, and how many windows look into it.
fn hall(placed: &Placed) -> (&Room, usize) {
    let is_hall = |room: &Room| placed.name(room) == "hall";
    let halls: Vec<&Room> = placed.world.rooms.iter().filter(|room| is_hall(room)).collect();
    assert_eq!(halls.len(), 1);
    (halls[0], placed.world.windows.iter().filter(|it| is_hall(placed.room_of(it))).count())
}

#[test]
fn a_pinned_hall_is_whole_and_at_its_size_however_its_glass_is_divided() {
    let (across, storeys) = ([[-5.8, -4.6], [-3.6, -2.4], [-1.4, -0.2]], [[0.8, 2.5], [3.8, 5.5]]);
    let lancets = across.into_iter().fold(house(), |it, x| it.pane(x, [0.5, 5.6]));
    let rows = across.into_iter().fold(house(), |it, x| it.pane(x, storeys[0]).pane(x, storeys[1]));
    let cells = (0..6).flat_map(|x| (0..4).map(move |y| (x as f32 - 6.0, 0.1 + 1.4 * y as f32)));
    let mullioned = cells.fold(house(), |it, (x, y)| it.pane([x, x + 0.94], [y, y + 1.34]));
    let one = house().pane([-6.0, 0.0], [0.1, 5.7]);
    for (sketch, windows) in [(one, 1), (mullioned, 1), (lancets, 3), (rows, 6)] {
        let placed = sketch.place(PIN);
        let (room, found) = hall(&placed);
        assert_eq!((found, placed.world.rooms.len(), &placed.warnings), (windows, 3, &Vec::new()));
        assert!((room.scale - 1.0).abs() < 1e-4 && room.position.y == 0.0, "{room:?}");
        placed.assert_rooms_apart(0.03);
    }
}

#[test]
fn a_hall_pinned_in_a_curtain_wall_takes_its_own_share_of_it() {
    let placed = Sketch::house(24.0, 12.0, 9.0).pane([-12.0, 12.0], [0.0, 12.0]).place(PIN);
    let (room, windows) = hall(&placed);
    assert!(windows == 1 && (1.0..1.04).contains(&room.scale), "{room:?}");
    let window = placed.world.windows.iter().find(|it| placed.room_of(it) == room).unwrap();
    assert!((window.size * room.scale).cmpge(Vec2::new(5.0, 5.9)).all(), "{window:?}");
}

#[test]
fn behind_tall_glass_a_room_gains_height_and_keeps_its_scale() {
    for (head, keys, height) in [(4.25, "", 4.5), (3.4, "", 3.5), (5.8, "storey = 6", 6.0)] {
        let placed =
            Sketch::house(16.4, head + 0.1, 16.0).pane([-8.0, 8.0], [0.05, head]).place(keys);
        assert_eq!((placed.world.rooms.len(), &placed.warnings), (4, &Vec::new()));
        for room in &placed.world.rooms {
            // The end rooms have space for the usual 10 cm of wall on each side of their glass.
            assert!((0.99..=1.05).contains(&room.scale), "{room:?}");
            assert_eq!(placed.size(room), Vec3::new(4.0, height, 4.0));
        }
    }
}

#[test]
fn a_facade_ten_times_as_long_takes_about_ten_times_as_long() {
    let seconds = |bays: usize| {
        let length = 4.5 * bays as f32;
        let lefts = (0..bays).map(|bay| 4.5 * bay as f32 - length / 2.0);
        let sketch = lefts.fold(Sketch::house(length, 6.0, 12.0), |sketch, x| {
            (sketch.cuboid(WALL, [x + 0.1, 0.0, -11.0], [x + 0.2, 5.9, -0.1]))
                .pane([x + 1.0, x + 3.0], [0.9, 2.4])
                .pane([x + 1.0, x + 3.0], [3.9, 5.4])
        });
        let time = |_| {
            let start = std::time::Instant::now();
            assert_eq!(sketch.place("").world.rooms.len(), 2 * bays);
            start.elapsed().as_secs_f32()
        };
        (0..3).map(time).fold(f32::INFINITY, f32::min)
    };
    // Quadratic time would be a hundred times as long; the rest is leeway for a busy machine.
    let (short, long) = (seconds(200), seconds(2000));
    assert!(long < 25.0 * short, "{short} s and {long} s");
}
