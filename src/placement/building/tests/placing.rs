//! The keys of a `[[building]]`.

use super::*;
use crate::interiors::{Curtain, Frame};
use crate::mesh::Light;

fn house() -> Sketch {
    [-5.0, 0.0, 4.0].into_iter().fold(Sketch::house(14.0, 6.0, 9.0), |sketch, x| {
        sketch.pane([x, x + 1.0], [0.9, 2.3]).pane([x, x + 1.0], [3.9, 5.3])
    })
}

#[test]
fn turning_or_moving_a_building_changes_nothing_in_it() {
    let home = house().place("").world;
    for keys in ["yaw = 37", "yaw = 90", "yaw = 180", "yaw = -37\nposition = [20000, 5, -20000]"] {
        let world = house().place(keys).world;
        assert_eq!(world.windows, home.windows);
        for (room, at_home) in world.rooms.iter().zip(&home.rooms) {
            assert_eq!(Room { position: at_home.position, yaw: at_home.yaw, ..*room }, *at_home);
            let wanted = world.instances[0].world_from_shape * at_home.world_from_room();
            assert!(room.world_from_room().abs_diff_eq(wanted, 1e-6));
        }
    }
}

#[test]
fn a_mirrored_or_stretched_building_has_true_rooms() {
    for (scale, width, facing) in
        [("[-1, 1, 1]", 1.0, 1.0), ("[2, 1, 1]", 2.0, 1.0), ("[1, 1, -1]", 1.0, -1.0)]
    {
        let placed = house().place(&format!("scale = {scale}"));
        assert_eq!((placed.world.windows.len(), placed.floors()), (6, vec![0.0, 3.0]));
        for window in &placed.world.windows {
            assert!(placed.normal(window).z * facing > 0.999);
            assert!((window.size.x - width).abs() < 1e-4 && placed.room_of(window).scale == 1.0);
        }
    }
}

#[test]
fn a_repeated_model_shares_its_shape() {
    let keys = ["", "position = [30, 0, 0]\nyaw = 10\npower = false", "scale = 1.1"];
    let world = house().try_place(&keys).unwrap().world;
    let instances: Vec<_> = world.instances.iter().map(|it| (it.shape, it.first_window)).collect();
    assert_eq!(instances, [(0, 0), (0, 6), (1, 12)]);
}

#[test]
fn an_override_changes_the_nearest_window_only() {
    let placed = house().place(
        r#"scale = [2, 1, 1]
        curtains = "none"
        [[building.window]]
        near = [4.2, 4, 0]
        room = "deep"
        frame = "sash"
        curtains = "lace"
        opening = 0.25"#,
    );
    for window in &placed.world.windows {
        let dressing = window.dressing;
        let found = (
            placed.name(placed.room_of(window)) == "deep",
            dressing.frame,
            dressing.curtain,
            dressing.opening,
        );
        if placed.centre(window).distance(DVec3::new(9.0, 4.6, 0.0)) < 0.01 {
            assert_eq!(found, (true, Frame::Sash, Curtain::Lace, 0.25));
        } else {
            assert_eq!(found, (false, Frame::None, Curtain::None, 1.0));
        }
    }
    assert_eq!(placed.world.room_kinds.iter().filter(|kind| kind.name == "deep").count(), 1);
}

#[test]
fn lights_and_rooms_follow_the_power() {
    let mut sketch = house();
    sketch.0.lights.push((0, Light { position: Vec3::Z, candela: Vec3::ONE, spot: None }));
    sketch.0.mesh.materials[0].emissive = Vec3::ONE;
    for (power, level) in [(true, 1.0), (false, 0.0)] {
        let keys = "occupancy = 1\nemission = 50\nlight = [{ position = [0, 3, 1] }]";
        let world = sketch.place(&format!("power = {power}\n{keys}")).world;
        assert_eq!(world.lights.len(), 2);
        assert_eq!(world.shapes[0].mesh.materials[0].emissive, Vec3::splat(50.0));
        assert_eq!([12.0, 21.0].map(|hour| world.instances[0].glow.level(hour)), [0.0, level]);
        assert!(world.rooms.iter().all(|room| room.schedule.level(21.0) == level));
    }
}

#[test]
fn mistakes_are_named() {
    for (keys, words) in [
        (r#"not_glass = ["tarm"]"#, "tarm"),
        (r#"rooms = ["attic"]"#, "attic"),
        ("scale = 1000", "check `scale`"),
        ("scale = 1e8", "check `scale`"),
        ("storey = 0.001", "storeys"),
        ("window = [{ near = [0.5, 1, 400] }]", "is 400 m from the nearest window"),
        ("glass = []\nwindow = [{ near = [0, 1, 0] }]", "no window"),
    ] {
        let error = house().try_place(&[keys]).err().map(|error| format!("{error:#}"));
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{keys}: {error:?}");
    }
}

#[test]
fn keys_of_a_model_at_map_coordinates_are_in_its_files_coordinates() {
    let keys = |offset: DVec3| {
        let [near, light] =
            [[4.5, 4.5, 0.0], [0.25, 3.125, 1.0]].map(|it| offset + DVec3::from(it));
        let position = -(offset * 1.1).rotate_y(23.4_f64.to_radians());
        format!(
            "scale = 1.1\nyaw = 23.4\nposition = {position}\nground_floor = {}\n\
             light = [{{ position = {light} }}]\nwindow = [{{ near = {near}, room = 'deep' }}]",
            offset.y * 1.1
        )
    };
    let (home, mut sketch) = (house().place(&keys(DVec3::ZERO)).world, house());
    sketch.0.origin = DVec3::new(500_000.0, 128.0, -5_400_000.0);
    let far = sketch.place(&keys(sketch.0.origin)).world;
    assert_eq!((&far.windows, &far.lights), (&home.windows, &home.lights));
    assert!(
        far.instances[0].world_from_shape.abs_diff_eq(home.instances[0].world_from_shape, 1e-6)
    );
    for (room, at_home) in far.rooms.iter().zip(&home.rooms) {
        assert!(room.kind == at_home.kind && room.position.abs_diff_eq(at_home.position, 1e-6));
    }
}
