//! Rooms from small models.

mod lamps;
mod models;

use std::sync::Arc;

use glam::Vec2;
use glam::Vec3;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::*;
use crate::geometry::solid::Solid;
use crate::hash::Chance;
use crate::import::gltf::tests::{Draft, encoded, shared};
use crate::import::source::Source;
use crate::mesh::{Alpha, Material};
use crate::scene::Scene;
use crate::scene::file::SceneFile;

struct Built {
    room: Arc<RoomKind>,
    solid: Solid,
    warnings: String,
}

/// What a ray meets first.
struct Seen<'a> {
    point: Vec3,
    material: &'a Material,
    is_shell: bool,
    /// How many triangles lie within a millimetre behind it, itself included.
    layers: usize,
}

impl Built {
    /// `keys` are those of a `[[room]]`, which can name `model.glb` and `tiles.png`.
    fn new(draft: &Draft, keys: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        draft.save(&folder.path().join("model.glb"));
        std::fs::write(
            folder.path().join("tiles.png"),
            encoded(&RgbaImage::new(4, 2), ImageFormat::Png),
        )
        .unwrap();
        let text = format!("version = 1\n[[room]]\nname = 'room'\n{keys}");
        Self::of(
            &Scene::expand(
                &SceneFile::parse(&text, &Source::disk(folder.path().join("scene.toml"))).unwrap(),
            )
            .unwrap(),
        )
    }

    fn of(scene: &Scene) -> Self {
        let room = Arc::clone(&scene.world.room_kinds[0]);
        Self {
            solid: Solid::new(&room.mesh, Vec3::ONE, |_| true),
            room,
            warnings: scene.warnings.join("\n"),
        }
    }

    fn look(&self, from: [f32; 3], direction: Vec3) -> Seen<'_> {
        let hits = self.solid.hits(from.into(), direction, f32::MAX);
        let &(distance, triangle) =
            hits.first().unwrap_or_else(|| panic!("a ray escapes from {from:?} along {direction}"));
        Seen {
            point: Vec3::from(from) + direction * distance,
            material: &self.room.mesh.materials
                [self.room.mesh.triangles[triangle].material as usize],
            is_shell: self.room.is_shell[triangle],
            layers: hits.iter().filter(|hit| hit.0 < distance + 1e-3).count(),
        }
    }

    /// Every ray that enters by the front meets something, and nothing reaches far past the box.
    fn assert_closed(&self) {
        let size = self.room.size;
        for chance in (0..4000).map(Chance::new) {
            let [x, y, dx, dy, dz] = [0, 1, 2, 3, 4].map(|part| chance.part(part).unit());
            self.look(
                [(x - 0.5) * size.x, y * size.y, 0.0],
                Vec3::new(dx - 0.5, dy - 0.5, -0.001 - dz).normalize(),
            );
        }
        let ([low, high], [least, most]) = (self.room.mesh.bounds().unwrap(), self.room.bounds());
        assert!(
            (least - low).max(high - most).max_element() < 0.053 && high.z <= 0.0,
            "{low} {high}"
        );
    }
}

fn paint(name: &str, [red, green, blue]: [f32; 3]) -> Value {
    json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, 1] } })
}

/// A floor 4 by 5 and a left wall 3 high, as on the stand.
fn corner() -> Draft {
    let mut draft = Draft::new();
    draft.cuboid("floor", [-2.0, 0.0, -5.0], [2.0, 0.0, 0.0], paint("boards", [0.4, 0.2, 0.1]));
    draft.cuboid("wall", [-2.0, 0.0, -5.0], [-2.0, 3.0, 0.0], paint("green", [0.1, 0.5, 0.1]));
    draft
}

const CORNER: &str = "model = 'model.glb'\nfront = '+z'\nbounds = [[-2, 0, -5], [2, 3, 0]]\n";
const MIDDLE: [f32; 3] = [0.3, 1.4, -2.2];

#[test]
fn any_side_of_an_off_centre_model_in_centimetres_comes_to_the_front_unmirrored() {
    let mut draft = Draft::new();
    draft.cuboid("shell", [1000.0, 50.0, 200.0], [1400.0, 350.0, 800.0], json!({}));
    draft.cuboid("post", [1099.0, 50.0, 299.0], [1101.0, 250.0, 301.0], paint("post", [1.0; 3]));
    for (front, size, [x, z]) in [
        ("+z", [4.0, 3.0, 6.0], [-1.0, -5.0]),
        ("-z", [4.0, 3.0, 6.0], [1.0, -1.0]),
        ("+x", [6.0, 3.0, 4.0], [2.0, -3.0]),
        ("-x", [6.0, 3.0, 4.0], [-2.0, -1.0]),
    ] {
        let built =
            Built::new(&draft, &format!("model = 'model.glb'\nscale = 0.01\nfront = '{front}'"));
        assert!(built.room.size.abs_diff_eq(size.into(), 1e-5));
        let seen = built.look([x, 1.0, 1.0], Vec3::NEG_Z);
        assert!(
            seen.material.name == "post" && (seen.point.z - z).abs() < 0.011,
            "{front}: {}",
            seen.point
        );
        built.assert_closed();
    }
}

#[test]
fn missing_faces_are_supplied_at_the_box_in_the_rooms_own_colour() {
    let built = Built::new(&corner(), CORNER);
    for (direction, level) in
        [(Vec3::X, 2.0), (Vec3::NEG_Z, 5.0), (Vec3::Y, 3.0), (Vec3::NEG_X, 2.0), (Vec3::NEG_Y, 0.0)]
    {
        let seen = built.look(MIDDLE, direction);
        assert!(
            (seen.point.dot(direction) - level).abs() < 1e-5 && seen.is_shell && seen.layers == 1,
            "{direction}"
        );
    }
    assert!(
        built
            .look(MIDDLE, Vec3::X)
            .material
            .base_colour
            .truncate()
            .abs_diff_eq(Vec3::new(0.1, 0.5, 0.1), 1e-5)
    );
    built.assert_closed();
}

#[test]
fn a_doorway_is_closed_at_the_box_and_a_recessed_wall_stays_in_sight() {
    let mut draft = corner();
    draft.cuboid(
        "left of door",
        [-2.0, 0.0, -5.03],
        [0.0, 3.0, -5.03],
        paint("recessed", [0.5; 3]),
    );
    draft.cuboid(
        "right of door",
        [1.0, 0.0, -5.03],
        [2.0, 3.0, -5.03],
        paint("recessed", [0.5; 3]),
    );
    let built = Built::new(&draft, CORNER);
    assert_eq!(built.look([-1.0, 1.0, -1.0], Vec3::NEG_Z).material.name, "recessed");
    assert!((built.look(MIDDLE, Vec3::NEG_Z).point.z + 5.0).abs() < 1e-5);
    built.assert_closed();
}

#[test]
fn long_triangles_are_clipped_with_their_uvs_and_not_dropped() {
    let mut draft = Draft::new();
    let mesh = draft.mesh(
        "ground",
        &[-50., 0., 50., 50., 0., 50., 0., 0., -50.],
        paint("ground", [0.5; 3]),
    );
    draft.json["meshes"][mesh]["primitives"][0]["attributes"]["TEXCOORD_0"] =
        draft.floats(&[-50., 50., 50., 50., 0., -50.], 2).into();
    let built = Built::new(&draft, CORNER);
    assert_eq!(built.look(MIDDLE, Vec3::NEG_Y).material.name, "ground");
    for vertex in
        built.room.mesh.triangles[0].corners.map(|corner| built.room.mesh.vertices[corner as usize])
    {
        assert!(vertex.uv.abs_diff_eq(Vec2::new(vertex.position.x, vertex.position.z), 1e-4));
    }
    built.assert_closed();
}

#[test]
fn a_thick_front_wall_goes_with_its_picture_but_a_cupboard_stays() {
    let mut draft = corner();
    draft.cuboid("front wall", [-2.0, 0.0, -0.3], [2.0, 3.0, 0.0], json!({}));
    draft.cuboid("picture", [-1.0, 1.0, -0.33], [1.0, 2.0, -0.3], json!({}));
    draft.cuboid("cupboard", [1.2, 0.0, -0.9], [1.8, 2.0, -0.4], paint("cupboard", [0.5; 3]));
    let built = Built::new(&draft, "model = 'model.glb'\nfront = '+z'");
    assert!(built.look([0.1, 1.5, 1.0], Vec3::NEG_Z).point.z < -4.99);
    assert!((built.look([1.5, 1.5, 1.0], Vec3::NEG_Z).point.z + 0.4).abs() < 1e-5);
    assert!(
        built.warnings.contains("bounds = [[-2.000, 0.000, -5.000], [2.000, 3.000, -0.300]]"),
        "{}",
        built.warnings
    );
}

#[test]
fn what_lies_flat_is_shell_and_a_wardrobe_is_furniture_all_round() {
    let mut draft = corner();
    draft.cuboid("rug", [-1.0, 0.0, -3.0], [1.0, 0.02, -1.0], paint("rug", [0.5; 3]));
    draft.cuboid("wardrobe", [-1.99, 0.0, -4.99], [-1.4, 2.0, -3.5], paint("wardrobe", [0.5; 3]));
    let room = Built::new(&draft, CORNER).room;
    for (triangle, &is_shell) in room.mesh.triangles.iter().zip(&room.is_shell) {
        assert_eq!(is_shell, room.mesh.materials[triangle.material as usize].name != "wardrobe");
    }
}

#[test]
fn blended_surfaces_stay_so_only_where_they_are_partly_clear() {
    let mut draft = corner();
    let texture = draft.texture(&RgbaImage::from_fn(16, 16, |x, _| {
        Rgba([255, 255, 255, if x < 8 { 0 } else { 255 }])
    }));
    let lace = json!({ "baseColorTexture": { "index": texture } });
    for (name, pbr, right) in [
        ("glass", json!({ "baseColorFactor": [1, 1, 1, 0.2] }), 1.0),
        ("paint", json!({ "baseColorFactor": [1, 1, 1, 0.99] }), 1.0),
        ("lace", lace.clone(), 1.0),
        ("shaft of light", lace, 0.3),
    ] {
        let material = json!({ "name": name, "alphaMode": "BLEND", "pbrMetallicRoughness": pbr });
        let mesh = draft.mesh(name, &[0., 1., -2., 1., 1., -2., 0., 2., -2.], material);
        draft.json["meshes"][mesh]["primitives"][0]["attributes"]["TEXCOORD_0"] =
            draft.floats(&[0., 0., right, 0., 0., 1.], 2).into();
    }
    let room = Built::new(&draft, CORNER).room;
    let alpha = |name| {
        room.mesh
            .materials
            .iter()
            .find(|material| material.name == name)
            .map(|material| material.alpha)
    };
    assert_eq!(
        ["glass", "paint", "lace", "shaft of light"].map(alpha),
        [Some(Alpha::Blend), Some(Alpha::Opaque), Some(Alpha::Mask(0.5)), None]
    );
}

#[test]
fn only_a_room_that_would_be_dark_gets_a_ceiling_light() {
    let mut draft = corner();
    draft.cuboid(
        "panel",
        [-1.0, 2.9, -3.0],
        [1.0, 2.9, -2.0],
        json!({ "emissiveFactor": [1, 1, 1] }),
    );
    let lamps =
        |draft: &Draft, keys: &str| Built::new(draft, &format!("{CORNER}{keys}")).room.lamps.len();
    // The box absorbs about 60 lumens for each lux, and the panel gives 2 pi for each cd/m².
    assert_eq!([lamps(&draft, "emission = 300"), lamps(&draft, "emission = 700")], [1, 0]);
    assert_eq!(lamps(&draft, "lamp = [{ position = [0, 2, -2], candela = 0 }]"), 0);
    draft.cuboid("casing", [-1.1, 2.8, -3.1], [1.1, 2.95, -1.9], json!({}));
    let built = Built::new(&draft, &format!("{CORNER}emission = 700"));
    assert!(built.warnings.contains("ceiling light"));
    assert!(built.solid.escapes(built.room.lamps[0].position, Vec3::Z), "{:?}", built.room.lamps);
}

#[test]
fn a_room_is_put_together_from_a_size_finishes_items_and_lamps() {
    let mut draft = Draft::new();
    draft.cuboid("bench", [-0.1, 0.0, 0.0], [0.1, 0.25, 0.5], paint("bench", [0.5; 3]));
    let built = Built::new(
        &draft,
        "size = [4, 3, 5]\nwall = [0.1, 0.2, 0.3]\nfloor = { texture = 'tiles.png', tile = 0.5 }
         item = [{ model = 'model.glb', position = [0, 0, -3], yaw = 90, scale = 2 }, { model = 'model.glb', position = [0, 0, 3] }]
         lamp = [{ position = [0, 2.3, -2], candela = 40 }, { position = [0, 2.3, 2] }]",
    );
    let bench = built.look([0.9, 2.0, -3.05], Vec3::NEG_Y);
    assert!(!bench.is_shell && (bench.point.y - 0.5).abs() < 1e-5);
    assert_eq!(built.look(MIDDLE, Vec3::X).material.base_colour.z, 0.3);
    let floor = built.look(MIDDLE, Vec3::NEG_Y).material.base_colour_texture.as_ref().unwrap();
    assert_eq!(floor.texture_from_uv.transform_point2(Vec2::ONE), Vec2::new(2.0, 4.0));
    assert_eq!(built.room.lamps.iter().map(|lamp| lamp.candela.y).collect::<Vec<_>>(), [40.0]);
    assert!(
        built.warnings.contains("model.glb is outside")
            && built.warnings.contains("left out: 1 of 2")
    );
    built.assert_closed();
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_sample_rooms_have_their_stated_size_and_are_closed() {
    for name in ["bathroom", "classroom", "dream-apartment", "home-theater", "magic-room"] {
        let path = shared(&format!("scenes/room-{name}.toml"));
        let built = Built::of(&Scene::load(path.to_str().unwrap(), None).unwrap());
        let Vec3 { x, y, z } = built.room.size;
        let size = format!("Inside: {x:.2} m wide, {y:.2} m high, {z:.2} m deep");
        assert!(std::fs::read_to_string(path).unwrap().contains(&size), "{name}: {size}");
        built.assert_closed();
    }
}
