//! The lamps that a room ends up with.

use super::*;
use crate::mesh::Light;

const LAMP: Vec3 = Vec3::new(0.0, 2.2, -2.5);

fn with_light(mut draft: Draft, light: Value, position: Vec3) -> Draft {
    draft.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [light] } });
    let extensions = json!({ "KHR_lights_punctual": { "light": 0 } });
    let down = [-1, 0, 0, 1];
    draft.push(
        "nodes",
        json!({ "translation": position, "rotation": down, "extensions": extensions }),
    );
    draft
}

fn lit(candela: f32) -> Draft {
    with_light(corner(), json!({ "type": "point", "intensity": candela }), LAMP)
}

/// A globe about the lamp, less a cap of so many degrees at the bottom and one at the top.
fn add_globe(draft: &mut Draft, radius: f32, [below, above]: [f32; 2]) {
    let point = |(around, up): (u8, u8)| {
        let around = (f32::from(around) * 22.5).to_radians();
        let up = (below + f32::from(up) * (180.0 - below - above) / 8.0).to_radians();
        LAMP + radius * Vec3::new(up.sin() * around.sin(), -up.cos(), up.sin() * around.cos())
    };
    let patch = |(x, y)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y), (x + 1, y + 1), (x, y + 1)];
    let corners: Vec<Vec3> = (0..128).flat_map(|at| patch((at % 16, at / 16))).map(point).collect();
    draft.mesh("globe", bytemuck::cast_slice(&corners), paint("globe", [1.0; 3]));
}

/// The candela that reach a metre and a half from the lamp, in a direction, past what is in the way.
fn candela_towards(built: &Built, direction: Vec3) -> f32 {
    let offset = |lamp: &Light| LAMP + 1.5 * direction.normalize() - lamp.position;
    let is_seen = |lamp: &&Light| {
        built.solid.hits(lamp.position, offset(lamp).normalize(), offset(lamp).length()).is_empty()
    };
    let candela = |lamp: &Light| {
        let cone = lamp.spot.map_or(1.0, |spot| {
            let (inner, outer) = (spot.inner_angle.cos(), spot.outer_angle.cos());
            ((offset(lamp).normalize().dot(spot.direction) - outer) / (inner - outer))
                .clamp(0.0, 1.0)
        });
        lamp.candela.y * cone * cone * 1.5 * 1.5 / offset(lamp).length_squared()
    };
    built.room.lamps.iter().filter(is_seen).map(candela).sum()
}

#[test]
fn a_closed_fitting_lets_its_light_out_and_glows() {
    let fittings: [&[(f32, [f32; 2])]; 4] = [
        &[(0.04, [0.0; 2])],
        &[(0.15, [0.0; 2])],
        &[(0.15, [0.0, 25.0])],
        &[(0.04, [0.0; 2]), (0.14, [0.0; 2]), (0.15, [0.0; 2])],
    ];
    for globes in fittings {
        let mut draft = lit(90.0);
        globes.iter().for_each(|&(radius, open)| add_globe(&mut draft, radius, open));
        let built = Built::new(&draft, CORNER);
        for direction in
            [Vec3::NEG_Y, Vec3::X, Vec3::new(-1.0, -1.0, 1.0), Vec3::new(1.0, 0.2, -2.0)]
        {
            let candela = candela_towards(&built, direction);
            // This near, a globe is no point: it is closer along an axis than between them.
            assert!((70.0..140.0).contains(&candela), "{globes:?}: {candela} towards {direction}");
        }
        let globe = built.look([0.01, 2.21, 0.0], Vec3::NEG_Z);
        assert!(globe.material.name == "globe" && globe.material.emissive.y > 50.0, "{globes:?}");
    }
}

#[test]
fn an_open_shade_casts_its_shadow_with_or_without_a_bulb_in_it() {
    for (has_bulb, open) in [(false, [30.0, 0.0]), (false, [45.0; 2]), (true, [45.0, 0.0])] {
        let mut draft = lit(90.0);
        add_globe(&mut draft, 0.2, open);
        if has_bulb {
            add_globe(&mut draft, 0.04, [0.0; 2]);
        }
        let built = Built::new(&draft, CORNER);
        assert!(candela_towards(&built, Vec3::NEG_Y) > 85.0);
        assert_eq!(candela_towards(&built, Vec3::new(1.0, 0.1, 0.2)), 0.0);
    }
}

#[test]
fn a_spot_shines_through_its_lens_and_a_cupboard_stays_shut() {
    let spot = json!({ "type": "spot", "intensity": 90, "spot": {} });
    let mut draft = with_light(corner(), spot, LAMP);
    add_globe(&mut draft, 0.06, [0.0; 2]);
    assert!(candela_towards(&Built::new(&draft, CORNER), Vec3::NEG_Y) > 85.0);

    let mut draft = lit(90.0);
    draft.cuboid("cupboard", (LAMP - 0.45).into(), (LAMP + 0.45).into(), json!({}));
    assert_eq!(candela_towards(&Built::new(&draft, CORNER), Vec3::NEG_Y), 0.0);
}

#[test]
fn glaring_lights_are_dimmed_unless_light_scale_is_given() {
    let candela =
        |built: &Built| built.room.lamps.iter().map(|lamp| lamp.candela.y).collect::<Vec<_>>();
    let own = "lamp = [{ position = [1, 2, -1], candela = 9000 }]\n";
    let dimmed = Built::new(&lit(54_351.0), &format!("{CORNER}{own}"));
    // The box absorbs about 60 lumens for each lux, so 120 lux take some 570 candela.
    let [kept, level] = candela(&dimmed)[..] else { panic!("{:?}", dimmed.room.lamps) };
    assert!(kept == 9000.0 && (480.0..660.0).contains(&level), "{level}");
    let key = dimmed.warnings.split('`').find(|words| words.starts_with("light_scale")).unwrap();
    let exact = Built::new(&lit(54_351.0), &format!("{CORNER}{own}{key}"));
    assert_eq!((candela(&exact), exact.warnings.as_str()), (candela(&dimmed), ""));

    assert_eq!(
        candela(&Built::new(&lit(54_351.0), &format!("{CORNER}light_scale = 1"))),
        [54_351.0]
    );
    assert_eq!(candela(&Built::new(&lit(543.0), CORNER)), [543.0]);
    let item = Built::new(&lit(54_351.0), "size = [4, 3, 5]\nitem = [{ model = 'model.glb' }]");
    assert!(candela(&item)[0] < 660.0);
}

#[test]
fn an_unlit_room_shines_with_its_own_colours_and_gets_no_lamp() {
    let mut draft = corner();
    for material in draft.json["materials"].as_array_mut().unwrap() {
        material["extensions"] = json!({ "KHR_materials_unlit": {} });
    }
    let built = Built::new(&draft, CORNER);
    assert!(built.room.lamps.is_empty() && built.warnings.is_empty(), "{}", built.warnings);
    // The right wall is supplied.
    for direction in [Vec3::NEG_X, Vec3::X] {
        let wall = built.look(MIDDLE, direction).material;
        assert!(wall.prelit && wall.emissive.y > 0.0 && (wall.base_colour.y - 0.5).abs() < 1e-5);
    }
}

#[test]
fn unlit_furniture_in_an_ordinary_room_is_lit_by_its_lamps() {
    let mut draft = corner();
    draft.cuboid(
        "chest",
        [0.0, 0.0, -4.0],
        [1.0, 1.0, -3.0],
        json!({ "extensions": { "KHR_materials_unlit": {} } }),
    );
    let room = Built::new(&draft, CORNER).room;
    assert_eq!(room.lamps.len(), 1);
    assert!(room.mesh.materials.iter().all(|it| !it.prelit && it.emissive == Vec3::ZERO));
}
