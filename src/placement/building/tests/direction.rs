//! Overrides that reach a flat, a floor or a building, and models that hold several buildings.

use super::*;

/// Two storeys of six rooms, 24 m wide from `left`.
fn add_house(sketch: Sketch, left: f32) -> Sketch {
    let walls = sketch.cuboid(WALL, [left, 0.0, -9.0], [left + 24.0, 6.0, -0.01]);
    (0..6).map(|bay| left + 1.5 + 4.0 * bay as f32).fold(walls, |sketch, x| {
        sketch.pane([x, x + 1.0], [0.9, 2.3]).pane([x, x + 1.0], [3.9, 5.3])
    })
}

fn window(near: [i32; 2], keys: &str) -> String {
    format!("[[building.window]]\nnear = [{}, {}, 0]\n{keys}\n", near[0], near[1])
}

/// The middles of the windows whose rooms are lit at 04:00, to the metre.
fn lit(placed: &Placed) -> Vec<[i32; 2]> {
    let windows =
        placed.world.windows.iter().filter(|it| placed.room_of(it).schedule.level(4.0) > 0.0);
    let mut found = Vec::from_iter(
        windows.map(|it| placed.centre(it).truncate().round().as_ivec2().to_array()),
    );
    found.sort_unstable();
    found
}

#[test]
fn a_switch_reaches_as_far_as_it_applies_and_the_narrowest_wins() {
    let house = add_house(Sketch::new(), 0.0);
    let with = |scope: &str| {
        lit(&house.place(&format!(
            "occupancy = 0\n{}",
            window([2, 5], &format!("lit = true\napplies = '{scope}'"))
        )))
    };
    assert_eq!(with("room"), [[2, 5]]);
    let flat = with("flat");
    assert!(flat == [[2, 5], [6, 5]] || flat == [[2, 5], [6, 5], [10, 5]], "{flat:?}");
    assert_eq!(with("floor"), [2, 6, 10, 14, 18, 22].map(|x| [x, 5]));
    assert_eq!(with("building").len(), 12);

    let keys = [
        window([6, 2], "lit = true"),
        window([2, 2], "lit = false\napplies = 'floor'"),
        window([2, 5], "lit = true\napplies = 'building'"),
    ];
    let placed = house.place(&keys.concat());
    assert_eq!(Vec::from_iter(lit(&placed).into_iter().filter(|it| it[1] == 2)), [[6, 2]]);
    assert_eq!(
        placed.world.rooms.iter().filter(|room| room.schedule == Schedule::Never).count(),
        5
    );
}

#[test]
fn lamps_are_dimmed_and_tinted_and_rooms_kept_unmirrored() {
    let house = add_house(Sketch::new(), 0.0);
    let (plain, all) = (house.place("").world, |keys| {
        house.place(&window([2, 2], &format!("applies = 'building'\n{keys}")))
    });
    assert!(plain.rooms.iter().any(|room| room.mirrored));
    let (dim, red) = (
        all("brightness = -2\nmirror = false").world,
        all("colour = [0.5, 0, 0]\nmirror = true\ncurtains = 'roller'").world,
    );
    for ((plain, dim), red) in plain.rooms.iter().zip(&dim.rooms).zip(&red.rooms) {
        assert_eq!(*dim, Room { lamp_tint: plain.lamp_tint / 4.0, mirrored: false, ..*plain });
        assert!(
            red.mirrored
                && red
                    .lamp_tint
                    .abs_diff_eq(Vec3::X * crate::mesh::luminance(plain.lamp_tint), 1e-6)
        );
    }
    assert!(red.windows.iter().all(|it| it.dressing.curtain == crate::interiors::Curtain::Roller));
}

#[test]
fn the_buildings_of_one_model_are_addressed_apart_and_have_their_own_hours() {
    let paved = |sketch: Sketch| {
        sketch.node("street").cuboid(WALL, [-5.0, -0.2, -20.0], [800.0, 0.0, 20.0]).cuboid(
            WALL,
            [0.0, 0.0, -3.0],
            [100.0, 1.8, -2.9],
        )
    };
    let apart = (0..30).fold(Sketch::new(), |sketch, n| add_house(sketch, 26.0 * n as f32));
    let terrace =
        (0..30).fold(Sketch::new(), |sketch, n| add_house(sketch.node("house"), 24.0 * n as f32));
    for (street, pitch) in [(paved(apart), 26), (paved(terrace), 24)] {
        let keys = "ground_floor = 0\noccupancy = 1\n";
        let second = lit(&street.place(&format!(
            "{keys}{}",
            window([pitch + 2, 2], "lit = true\napplies = 'building'")
        )));
        assert!(
            second.len() == 12 && second.iter().all(|it| (pitch..pitch + 24).contains(&it[0])),
            "{second:?}"
        );
        // One building's rooms all come on within 1.3 hours.
        let rooms = street.place(keys).world.rooms;
        let [first, last] =
            crate::geometry::bounds::span_of(rooms.iter().map(|room| room.schedule.hours().x));
        assert!(last - first > 1.3, "{first} to {last}");
    }
}

#[test]
fn a_courtyard_and_a_setback_are_parts_of_their_building() {
    let wing = |sketch: Sketch, [x0, z0, x1, z1]: [f32; 4]| {
        sketch.cuboid(WALL, [x0, 0.0, z0], [x1, 6.0, z1])
    };
    let wings = [[0.0, -30.0, 6.0, -9.0], [18.0, -30.0, 24.0, -9.0], [0.0, -39.0, 24.0, -30.0]];
    let house = (wings.into_iter().fold(add_house(Sketch::new(), 0.0), wing))
        .upright(GLASS, &[[11.0, -29.99], [12.0, -29.99]], [0.9, 2.3])
        .cuboid(WALL, [8.0, 6.0, -8.0], [16.0, 9.0, -3.0])
        .upright(GLASS, &[[11.0, -2.99], [12.0, -2.99]], [6.9, 8.3]);
    assert_eq!(lit(&house.place(&window([2, 2], "lit = true\napplies = 'building'"))).len(), 14);
}
