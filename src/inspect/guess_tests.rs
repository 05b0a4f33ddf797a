//! The guesses about small made-up models, and the scenes that follow from them.

use glam::{DQuat, DVec3, Vec3};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::geometry::solid::Solid;
use crate::import::gltf::tests::Draft;
use crate::import::source::Source;
use crate::scene::Scene;
use crate::scene::file::SceneFile;

const MAP: DVec3 = DVec3::new(500_000.3, 120.0, -5_400_000.7);

/// Boxes with a node and a material each.
#[derive(Clone, Default)]
struct Boxes(Vec<(String, &'static str, [f32; 3], [f32; 3])>);

impl Boxes {
    fn with(mut self, material: &'static str, low: [f32; 3], high: [f32; 3]) -> Self {
        self.0.push((format!("{material} part.{:03}", self.0.len()), material, low, high));
        self
    }

    /// 12 m wide and 8 m deep, with three framed panes to a storey on +Z.
    fn house(storeys: usize, storey: f32) -> Self {
        let top = storeys as f32 * storey;
        let mut house = Self::default().with("wall", [-6.0, 0.0, -8.0], [6.0, top, -0.01]);
        for (x, floor) in
            (0..3 * storeys).map(|n| ((n % 3) as f32 * 4.0 - 4.8, (n / 3) as f32 * storey))
        {
            let (sill, head) = (floor + 0.9, floor + storey - 0.6);
            house = (house.with("sheet", [x, sill, 0.0], [x + 1.6, head, 0.0]))
                .with("frame", [x - 0.1, sill, 0.0], [x, head, 0.06])
                .with("frame", [x + 1.6, sill, 0.0], [x + 1.7, head, 0.06])
                .with("frame", [x - 0.1, sill - 0.1, 0.0], [x + 1.7, sill, 0.06])
                .with("frame", [x - 0.1, head, 0.0], [x + 1.7, head + 0.1, 0.06]);
        }
        house
    }

    /// Open to +Z, with a bed and a cupboard.
    fn room(width: f32, height: f32, depth: f32) -> Self {
        let half = width / 2.0;
        (Self::default().with("floor", [-half, -0.1, -depth], [half, 0.0, 0.0]))
            .with("wall", [-half, height, -depth], [half, height + 0.1, 0.0])
            .with("wall", [-half - 0.1, 0.0, -depth], [-half, height, 0.0])
            .with("wall", [half, 0.0, -depth], [half + 0.1, height, 0.0])
            .with("wall", [-half, 0.0, -depth - 0.1], [half, height, -depth])
            .with("bed", [0.0, 0.0, -3.0], [1.5, 0.55, -1.0])
            .with("cupboard", [-1.8, 0.0, -3.8], [-1.0, 1.8, -3.3])
    }

    /// Saved under a root node with these properties.
    fn saved(&self, root: Value) -> Saved {
        self.saved_with(root, json!({}))
    }

    /// The same, with these properties for the last box's material.
    fn saved_with(&self, mut root: Value, mut last_material: Value) -> Saved {
        let (mut draft, mut materials) = (Draft::new(), Vec::new());
        for (index, (node, material, low, high)) in self.0.iter().enumerate() {
            draft.cuboid(node, *low, *high, json!({ "name": material }));
            materials.push(material);
            let first = materials.iter().position(|other| *other == material);
            draft.json["meshes"][index]["primitives"][0]["material"] = json!(first);
        }
        last_material["name"] = json!(self.0.last().unwrap().1);
        draft.json["materials"][self.0.len() - 1] = last_material;
        root["children"] = json!((0..self.0.len()).collect::<Vec<_>>());
        draft.push("nodes", root);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("m.glb");
        draft.save(&path);
        let inspection = crate::inspect(path.to_str().unwrap()).unwrap();
        Saved {
            report: serde_json::to_value(&inspection).unwrap(),
            text: inspection.to_string(),
            folder,
        }
    }
}

struct Saved {
    report: Value,
    text: String,
    folder: TempDir,
}

impl Saved {
    fn load(&self, text: &str) -> Scene {
        let source = Source::disk(self.folder.path().join("scene.toml"));
        Scene::expand(&SceneFile::parse(text, &source).unwrap()).unwrap()
    }

    fn snippet(&self) -> &str {
        self.report["snippet"].as_str().unwrap()
    }

    /// The proposed scene, with one quick kind of room for a building.
    fn proposed(&self) -> Scene {
        let room =
            "\n[[room]]\nname = 'plain'\nsize = [4, 2.7, 4]\nlamp = [{ position = [0, 2, -2] }]";
        self.load(&format!("{}{room}", self.snippet()))
    }

    fn room(&self, keys: &str) -> Scene {
        self.load(&format!("version = 1\n[[room]]\nname = 'r'\nmodel = 'm.glb'\n{keys}"))
    }

    fn runner_up(&self, guess: &str) -> Option<&str> {
        let doubts = self.report["doubts"].as_array().unwrap();
        doubts.iter().find(|doubt| doubt["guess"] == guess)?["runner_up"].as_str()
    }
}

fn turned(degrees: f64) -> Value {
    json!({ "rotation": DQuat::from_rotation_y(degrees.to_radians()) })
}

fn z_up() -> Value {
    json!({ "rotation": DQuat::from_rotation_x(90_f64.to_radians()) })
}

/// The room is 4 x 2.7 x 4 m, square to its front, with its bed where it was modelled.
#[track_caller]
fn assert_true_room(scene: &Scene) {
    let kind = &scene.world.room_kinds[0];
    assert!(kind.size.abs_diff_eq(Vec3::new(4.0, 2.7, 4.0), 0.003), "{}", kind.size);
    let solid = Solid::new(&kind.mesh, Vec3::ONE, |_| true);
    for x in [0.01, 1.49] {
        let (distance, _) = solid.first_hit(Vec3::new(x, 0.3, 0.0), Vec3::NEG_Z).unwrap();
        assert!((distance - 1.0).abs() < 0.003, "the bed is {distance} m in");
    }
}

#[test]
fn a_room_comes_out_true_however_it_is_turned_and_wherever_it_is() {
    let far = |mut root: Value| {
        root["translation"] = json!(MAP);
        root
    };
    let in_feet = json!({ "scale": Vec3::splat(1.0 / 0.3048) });
    for root in [turned(23.0), turned(-61.37), z_up(), in_feet, far(json!({})), far(turned(23.0))] {
        assert_true_room(&Boxes::room(4.0, 2.7, 4.0).saved(root).proposed());
    }
}

#[test]
fn a_rooms_default_yaw_squares_its_walls_and_not_its_furniture() {
    let (saved, bounds) =
        (Boxes::room(4.0, 2.7, 4.0).saved(turned(23.0)), "[[-2, 0, -4], [2, 2.7, 0]]");
    assert_eq!(saved.report["yaw"], -23.0);
    assert_true_room(&saved.room(&format!("front = '+z'\nbounds = {bounds}")));
    let size = |scene: Scene| scene.world.room_kinds[0].size;
    assert!(size(saved.room("")).abs_diff_eq(Vec3::new(4.2, 2.9, 4.1), 0.003));
    assert!(size(saved.room("yaw = 0")).x > 5.2);

    let mut draft = Draft::new();
    draft.cuboid("floor", [-3.0, 0.0, -3.0], [3.0, 0.0, 3.0], json!({}));
    draft.cuboid("screen", [-2.0, 0.0, -0.1], [2.0, 2.0, 0.1], json!({}));
    draft.json["nodes"][1]["rotation"] = turned(30.0)["rotation"].clone();
    assert_eq!(crate::rooms::squaring::squaring_yaw(&draft.load().unwrap().mesh), 0.0);
}

#[test]
fn metres_are_kept_where_they_are_plausible() {
    let hall = Boxes::room(6.0, 5.8, 5.0).saved(json!({}));
    assert_eq!(
        (&hall.report["scale"], &hall.report["up"], hall.runner_up("unit")),
        (&json!(1.0), &json!("+y"), None)
    );
    let great_hall = Boxes::room(14.0, 9.0, 12.0).saved(json!({}));
    assert!(
        great_hall.report["scale"] == 1.0 && great_hall.runner_up("unit").unwrap().contains("feet")
    );
    assert!(
        great_hall.text.contains("weak guess    unit: the runner-up is feet"),
        "{}",
        great_hall.text
    );
    assert_eq!(Boxes::house(2, 5.0).saved(json!({})).report["scale"], 1.0);
    assert_eq!(
        Boxes::house(2, 3.0).saved(json!({ "scale": [100, 100, 100] })).report["unit"],
        "centimetres"
    );
}

#[test]
fn a_room_is_not_fronted_on_a_side_that_hides_it() {
    let closed = Boxes::room(4.0, 2.7, 5.0).with("wall", [-2.0, 0.0, 0.0], [2.0, 2.7, 0.1]);
    let plain = closed.saved(json!({}));
    assert!(plain.report["front"] == "+z" && plain.runner_up("front").is_some());
    let screened =
        closed.clone().with("wall", [-2.0, 0.0, -1.6], [1.2, 2.7, -1.5]).saved(json!({}));
    assert!(["+x", "-x"].contains(&screened.report["front"].as_str().unwrap()));
    assert!((screened.room("").world.room_kinds[0].size.x - 5.2).abs() < 1e-3);
    // A shrub outside the back wall leaves that side of the bounds wide open.
    let planted = closed.with("shrub", [0.0, 0.0, -7.0], [0.3, 1.0, -6.7]).saved(json!({}));
    assert!(
        planted.proposed().world.room_kinds[0].size.abs_diff_eq(Vec3::new(4.0, 2.7, 5.0), 0.01)
    );
}

#[test]
fn a_building_stands_on_the_ground_and_is_seen_whole_from_its_glazed_side() {
    let house = Boxes::house(2, 3.0);
    let one_material =
        Boxes(house.0.iter().map(|it| (it.0.clone(), "palette", it.2, it.3)).collect());
    let mut cubes = one_material.clone();
    cubes.0.iter_mut().enumerate().for_each(|(n, it)| it.0 = format!("Cube.{n:03}"));
    let mut basement = house.clone();
    basement.0[0].2[1] = -3.0;
    let lawn = house.clone().with("lawn", [-40.0, -0.2, -40.0], [40.0, 0.0, 40.0]);
    let dome = house.clone().with("sky", [300.0, -20.0, -300.0], [-300.0, 300.0, 300.0]);
    let marker = house.clone().with("wall", (-MAP).as_vec3().into(), (1.0 - MAP).as_vec3().into());
    let (plain, far) = (|| json!({}), || json!({ "translation": MAP }));
    for (case, boxes, root) in [
        ("turned away", &house, turned(200.0)),
        ("z up", &house, z_up()),
        ("far", &house, far()),
        ("far with a marker at the origin", &marker, far()),
        ("glass by node", &one_material, plain()),
        ("numbered nodes", &cubes, plain()),
        ("basement", &basement, plain()),
        ("own ground", &lawn, json!({ "translation": [0, 33, 0] })),
        ("sky dome", &dome, plain()),
    ] {
        let saved = boxes.saved(root);
        assert!(
            saved.report["looks_like"] == "building" && saved.report["scale"] == 1.0,
            "{case}: {}",
            saved.text
        );
        let scene = saved.proposed();
        let (world, shot) = (&scene.world, &scene.shots[0]);
        assert_eq!((world.windows.len(), scene.warnings()), (6, &[][..]), "{case}");
        let ground = &world.instances[world.ground.unwrap()];
        assert!(ground.world_from_shape.translation.y.abs() < 0.01, "{case}");
        for window in &world.windows {
            let room = &world.rooms[window.room as usize];
            assert!(
                [0.0, 3.0].iter().any(|floor| (room.position.y - floor).abs() < 0.01),
                "{case}"
            );
            assert_eq!(room.schedule.level(shot.hour), 1.0);
            let to_eye =
                shot.eye - room.world_from_room().transform_point3(window.centre.as_dvec3());
            let outward = room.world_from_room().transform_vector3(window.normal.as_dvec3());
            assert!(to_eye.angle_between(outward).to_degrees() < 45.0, "{case}");
            assert!(
                to_eye.angle_between(shot.eye - shot.target).to_degrees() < 20.0
                    && to_eye.length() < 25.0,
                "{case}"
            );
        }
    }
    assert!(
        (house.saved(far()).report["bounds"][0][2].as_f64().unwrap() - (MAP.z - 8.0)).abs() < 1e-4
    );
}

#[test]
fn a_ground_reaches_the_horizon_and_leaves_a_light_well_open() {
    let mut house = Boxes::house(2, 3.0);
    house.0[0].2[1] = -3.0;
    let lawn = [
        ([-20.0, 3.0], [20.0, 20.0], 0.0),
        ([-20.0, -20.0], [20.0, 0.0], 0.0),
        ([-20.0, 0.0], [20.0, 3.0], -1.2),
    ];
    let site = lawn.into_iter().fold(house.clone(), |it, ([x0, z0], [x1, z1], y)| {
        it.with("lawn", [x0, y, z0], [x1, y, z1])
    });
    for (boxes, is_open) in [(site, true), (house, false)] {
        let text = "version = 1\n[[building]]\nmodel = 'm.glb'\nglass = []\n[ground]";
        let world = boxes.saved(json!({})).load(text).world;
        assert!(world.bounds().unwrap()[1].x <= 20.0);
        let ground = &world.instances[world.ground.unwrap()];
        let solid = Solid::new(&world.shapes[ground.shape as usize].mesh, Vec3::ONE, |_| true);
        let is_seen = |x: f32, z: f32| {
            let eye = Vec3::new(x, 1.0, z) - ground.world_from_shape.translation.as_vec3();
            solid
                .first_hit(eye, Vec3::NEG_Y)
                .is_some_and(|(_, triangle)| solid.normal(triangle).y > 0.99)
        };
        assert_eq!(
            [is_seen(1.0, 1.5), is_seen(25.0, 1.5), is_seen(-4e4, 3e4)],
            [!is_open, true, true]
        );
    }
}

#[test]
fn a_building_with_rooms_of_its_own_is_a_building_that_keeps_them() {
    let mut flats = Boxes::default();
    for y in [0.0, 3.0] {
        for (_, material, low, high) in Boxes::room(6.0, 2.8, 5.0).0 {
            flats =
                flats.with(material, [low[0], low[1] + y, low[2]], [high[0], high[1] + y, high[2]]);
        }
        flats = (flats.with("glass", [-2.0, y + 0.8, -0.1], [2.0, y + 2.4, -0.1]))
            .with("wall", [-3.0, y, -0.2], [3.0, y + 0.8, 0.0])
            .with("wall", [-3.0, y + 2.4, -0.2], [3.0, y + 2.8, 0.0])
            .with("wall", [-3.0, y + 0.8, -0.2], [-2.0, y + 2.4, 0.0])
            .with("wall", [2.0, y + 0.8, -0.2], [3.0, y + 2.4, 0.0]);
    }
    let saved = flats.saved(json!({}));
    assert!(
        saved.report["looks_like"] == "building" && saved.report["scale"] == 1.0,
        "{}",
        saved.text
    );
    assert!(saved.snippet().contains("interior = \"keep\""), "{}", saved.text);
    assert!(
        saved
            .proposed()
            .room_sizes()
            .all(|size| Vec3::from(size).abs_diff_eq(Vec3::new(6.0, 2.8, 4.9), 0.01))
    );
}

#[test]
fn a_room_that_glows_dimly_is_given_more_emission() {
    let emission = |factor: f32| {
        let room = Boxes::room(4.0, 2.7, 4.0).with("glow", [-1.0, 2.6, -3.0], [1.0, 2.6, -1.0]);
        let saved = room.saved_with(json!({}), json!({ "emissiveFactor": Vec3::splat(factor) }));
        let line = saved.snippet().lines().find_map(|line| line.strip_prefix("emission = "));
        line.map(|value| value.parse::<f32>().unwrap() * factor)
    };
    // A darker room gets a lamp instead. Dim ones are all brought to the same level.
    assert_eq!(emission(0.01), None);
    let [dim, dimmer] = [1.0, 0.8].map(|factor| emission(factor).unwrap());
    assert!(dim > 250.0 && (dim / dimmer - 1.0).abs() < 0.1, "{dim} and {dimmer}");
}
