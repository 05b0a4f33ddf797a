//! Models that have rooms of their own.

use super::*;
use crate::interiors::Curtain;
use crate::mesh::{Alpha, Light};

const CHEST: u32 = 2;

/// Storeys of two rooms, 5 m wide and deep, each with a chest, a lamp and a window on +Z. The right
/// one has a window on +X as well.
fn flats(storeys: usize) -> Sketch {
    let mut sketch = Sketch::new();
    sketch.0.mesh.materials[GLASS as usize].alpha = Alpha::Blend;
    sketch.0.mesh.materials.push(Material { name: "chest".into(), ..Material::default() });
    for y in (0..storeys).map(|storey| 3.0 * storey as f32) {
        sketch = (sketch.cuboid(WALL, [-5.2, y - 0.2, -5.2], [5.2, y, 0.0]))
            .cuboid(WALL, [-5.2, y, -5.2], [5.2, y + 2.8, -5.0])
            .cuboid(WALL, [-5.2, y, -5.0], [-5.1, y + 2.8, 0.0])
            .cuboid(WALL, [-0.1, y, -5.0], [0.1, y + 2.8, 0.0])
            .cuboid(WALL, [5.1, y, -5.0], [5.2, y + 2.8, -3.0])
            .cuboid(WALL, [5.1, y, -2.0], [5.2, y + 2.8, 0.0])
            .upright(GLASS, &[[5.15, -2.0], [5.15, -3.0]], [y, y + 2.8]);
        for left in [-5.1, 0.1] {
            sketch = (sketch.cuboid(WALL, [left, y, -0.2], [left + 1.0, y + 2.8, 0.0]))
                .cuboid(WALL, [left + 4.0, y, -0.2], [left + 5.0, y + 2.8, 0.0])
                .pane([left + 1.0, left + 4.0], [y, y + 2.8])
                .cuboid(CHEST, [left + 1.0, y, -3.0], [left + 2.5, y + 0.8, -2.0]);
            let position = Vec3::new(left + 2.5, y + 2.4, -2.5);
            sketch.0.lights.push((0, Light { position, candela: Vec3::splat(100.0), spot: None }));
        }
    }
    sketch
        .0
        .lights
        .push((0, Light { position: Vec3::new(0.0, 2.0, 1.0), candela: Vec3::ONE, spot: None }));
    let top = 3.0 * storeys as f32;
    sketch.cuboid(WALL, [-5.2, top - 0.2, -5.2], [5.2, top, 0.0])
}

#[test]
fn replacing_a_models_own_rooms_is_noticed_unless_it_is_asked_for() {
    assert!(flats(2).place("").warns_of("`interior = \"keep\"`"));
    let replaced = flats(2).place("interior = 'replace'");
    assert!(!replaced.warns_of("interior") && replaced.world.lights.len() == 1);
    let mut shell = Sketch::house(8.0, 3.0, 8.0).pane([-1.0, 1.0], [0.9, 2.4]);
    shell.0.mesh.materials[GLASS as usize].alpha = Alpha::Blend;
    assert_eq!(shell.place("").warnings, [""; 0]);
}

#[test]
fn kept_rooms_stand_where_they_were_modelled_with_their_own_lamps() {
    for pose in ["", "scale = [-1.1, 1.1, 1.1]\nyaw = 30\nposition = [100, 2, 7]"] {
        let placed = flats(3).place(&format!("interior = 'keep'\n{pose}"));
        let world = &placed.world;
        assert_eq!((world.rooms.len(), world.windows.len(), world.lights.len()), (6, 9, 1));
        assert_eq!((world.room_kinds.len(), &placed.warnings), (2, &Vec::new()), "floors repeat");
        assert!(world.windows.iter().all(|window| window.dressing.curtain == Curtain::None));
        let mut found = HashSet::new();
        for room in &world.rooms {
            let kind = &world.room_kinds[room.kind as usize];
            let model_from_room =
                world.instances[0].world_from_shape.inverse() * room.world_from_room();
            let in_model =
                |point: Vec3| model_from_room.transform_point3(point.as_dvec3()).as_vec3();
            let chest = (kind.mesh.triangles.iter())
                .filter(|triangle| kind.mesh.materials[triangle.material as usize].name == "chest")
                .flat_map(|triangle| kind.mesh.positions(triangle).map(in_model));
            let [low, high] = crate::geometry::bounds::bounds_of(chest);
            assert!((high - low).abs_diff_eq(Vec3::new(1.5, 0.8, 1.0), 1e-3));
            let lamp = in_model(kind.lamps[0].position);
            assert!(
                kind.lamps.len() == 1 && lamp.abs_diff_eq(low + Vec3::new(1.5, 2.4, 0.5), 1e-3)
            );
            assert_eq!([12.0, 19.0].map(|hour| room.schedule.level(hour)), [0.0, 1.0]);
            found.insert((low * 10.0).round().as_ivec3().to_array());
        }
        let wanted = [0, 30, 60].into_iter().flat_map(|y| [[-41, y, -30], [11, y, -30]]);
        assert_eq!(found, wanted.collect());
    }
}

#[test]
fn glass_with_no_modelled_room_behind_it_gets_an_ordinary_one() {
    let sketch =
        flats(1).cuboid(WALL, [8.0, 0.0, -0.6], [12.0, 3.0, -0.01]).pane([9.0, 11.0], [0.9, 2.3]);
    let placed = sketch.place("interior = 'keep'");
    let is_kept = |room: &&Room| placed.name(room).starts_with("m-");
    assert_eq!(
        (placed.world.rooms.len(), placed.world.rooms.iter().filter(is_kept).count()),
        (3, 2)
    );
    assert!(placed.warns_of("no modelled room"));
}
