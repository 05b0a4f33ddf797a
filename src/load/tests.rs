//! Whole scenes, from files on disk.

use image::{ImageFormat, RgbaImage};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::import::gltf::tests::{Draft, encoded};

const ROOMS: &str = r#"version = 1
[[room]]
name = "cell"
size = [ 4 , 3 , 4 ]
item = [{ model = "house.glb" , scale = 0.1 , position = [ 0 , 0 , -2 ] , yaw = 20 }]
lamp = [{ position = [ 0 , 2 , -2 ] , candela = 50 }]
[[room]]
name = "cut"
model = "house.glb"
scale = 1
bounds = [[ -2 , 0 , -4 ], [ 2 , 3 , 0 ]]
"#;

const HOUSE: &str = r#"[[building]]
model = "house.glb"
glass = [ "glass" ]
scale = [ 1 , 1 , 1 ]
position = [ 0 , 0 , 0 ]
storey = 3
ground_floor = 0
window = [{ near = [ 0 , 1 , 0 ] , room = "cut" }]
[[shot]]
name = "near"
eye = [ 0 , 2 , 9 ]
fov = 40
[[shot]]
name = "far"
time = "6:30"
[[path]]
name = "away"
shots = [ "near" , "far" ]
seconds = 2
"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut house = Draft::new();
    house.cuboid("walls", [-3.0, 0.0, -6.0], [3.0, 3.5, 0.0], json!({ "name": "brick" }));
    house.cuboid("window", [-1.0, 1.0, 0.01], [1.0, 2.4, 0.01], json!({ "name": "glass" }));
    house.save(&folder.path().join("house.glb"));
    folder
}

fn parse(folder: &TempDir, text: &str) -> Result<SceneFile> {
    SceneFile::parse(text, &Source::disk(folder.path().join("scene.toml")))
}

fn load(text: &str) -> Result<Scene> {
    let folder = folder();
    Scene::expand(&parse(&folder, text)?)
}

#[test]
fn rooms_alone_put_the_first_on_the_stand() {
    let folder = folder();
    let (scene, kinds) = load_rooms(&parse(&folder, ROOMS).unwrap()).unwrap();
    assert_eq!(kinds.iter().map(|kind| kind.name.as_str()).collect::<Vec<_>>(), ["cell", "cut"]);
    assert_eq!((scene.room_count(), scene.window_count()), (1, 1));
    assert_eq!(scene.world.bounds(), Some([DVec3::new(-2.0, 0.0, 0.0), DVec3::new(2.0, 3.0, 0.0)]));
    let shot = &scene.shots()[0];
    assert!((shot.eye.z * f64::from(shot.fov / 2.0).to_radians().tan() - 1.5).abs() < 1e-5);
    assert_eq!(scene.files, ["scene.toml", "house.glb"].map(|name| folder.path().join(name)));
}

#[test]
fn a_shot_without_a_camera_sees_the_whole_scene() {
    let scene = load(&format!("{ROOMS}{HOUSE}")).unwrap();
    let shot = scene.shot("far").unwrap();
    for corner in scene.world.bounds().unwrap() {
        assert!(
            (corner - shot.eye).angle_between(shot.target - shot.eye).to_degrees()
                < f64::from(shot.fov) / 2.0
        );
    }
    assert_eq!((scene.path("away").unwrap().at(1.0).hour, scene.window_count()), (6.5, 1));
}

#[test]
fn glass_and_front_are_guessed_with_a_notice() {
    let scene = load(&format!("{ROOMS}{HOUSE}").replace("glass = [ \"glass\" ]", "")).unwrap();
    let warnings = scene.warnings().join("\n");
    assert!(warnings.contains("no `glass`") && warnings.contains("no `front`"), "{warnings}");
    assert_eq!(scene.window_count(), 1);
}

#[test]
fn wrong_names_are_answered_with_those_that_exist() {
    for (from, to, words) in [
        ("[ \"glass\" ]", "['pane']", ["line 12", "`brick`, `glass`"]),
        ("storey = 3", "hide = ['roof']", ["line 12", "`walls`, `window`"]),
        ("\"far\" ]", "'afar']", ["path `away`", "`far`, `near`"]),
        ("room = \"cut\"", "room = 'hall'", ["no room `hall`", "`cell`"]),
        ("model = \"house.glb\"\nscale", "model = 'lost.glb'\nscale", ["room `cut`", "lost.glb"]),
        ("scale = 1\n", "scale = 100\n", ["room `cut`", "set `scale`"]),
    ] {
        let message =
            format!("{:#}", load(&format!("{ROOMS}{HOUSE}").replace(from, to)).unwrap_err());
        assert!(
            words.iter().chain(&["scene.toml"]).all(|word| message.contains(word)),
            "{message}"
        );
    }
    for (source, word) in
        [("stret", "`street`"), ("house.GLB", "inspect"), ("room:attic", "no built-in room")]
    {
        assert!(Scene::load(source, None).unwrap_err().to_string().contains(word));
    }
}

#[test]
fn a_variant_stands_in_for_its_original_unless_that_is_named() {
    let rooms = "version = 1\n[[room]]\nname = 'cell'\nsize = [4, 3, 4]
        [[room]]\nname = 'twin'\nvariant_of = 'cell'\nsize = [4.0, 3, 4]
        [[building]]\nmodel = 'house.glb'\nglass = 'glass'\n";
    let placed = |keys: &str| {
        let kinds = (0..12).map(|seed| {
            let world = load(&format!("seed = {seed}\n{rooms}{keys}")).unwrap().world;
            world.room_kinds[world.rooms[0].kind as usize].name.clone()
        });
        Vec::from_iter(kinds.collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!(placed(""), ["cell", "twin"]);
    assert_eq!(placed("rooms = ['twin']"), ["twin"]);
    assert_eq!(placed("window = [{ near = [0, 1, 0], room = 'cell' }]"), ["cell"]);
    for (from, to, words) in [
        ("[4.0, 3, 4]", "[4, 3, 5]", "the size of `cell`"),
        ("of = 'cell'", "of = 'sell'", "no room `sell`"),
        ("of = 'cell'", "of = 'twin'", "a variant itself"),
        ("of = 'cell'", "of = 'cell'\nsets = ['town']", "takes no `sets`"),
    ] {
        let message = format!("{:#}", load(&rooms.replace(from, to)).unwrap_err());
        assert!(message.contains("line 5: room `twin`") && message.contains(words), "{message}");
    }
}

#[test]
fn a_room_that_replaces_a_built_in_one_does_not_get_its_variants() {
    let variants_of_living = |rooms: &str| {
        let file = parse(&folder(), &format!("version = 1\n{rooms}")).unwrap();
        let catalogue = Catalogue::new(&file).unwrap();
        catalogue.entries()[catalogue.find("living").unwrap()].variants.len()
    };
    assert!(variants_of_living("") > 0);
    assert_eq!(variants_of_living("[[room]]\nname = 'living'\nsize = [4, 3, 4]"), 0);
}

/// A model with one triangle for each of `pictures`, which it embeds.
fn textured(pictures: impl Iterator<Item = RgbaImage>) -> Draft {
    let mut draft = Draft::new();
    for picture in pictures {
        let material = json!({ "emissiveTexture": { "index": draft.texture(&picture) } });
        draft.mesh("panel", &[0., 1., -2., 1., 1., -2., 0., 2., -2.], material);
    }
    draft
}

#[test]
fn a_picture_that_many_models_and_finishes_use_is_decoded_once() {
    let (folder, picture) = (folder(), RgbaImage::new(4, 4));
    std::fs::write(folder.path().join("oak.png"), encoded(&picture, ImageFormat::Png)).unwrap();
    let mut text = "version = 1\n".to_owned();
    for number in 0..6 {
        textured([picture.clone()].into_iter()).save(&folder.path().join(format!("{number}.glb")));
        text += &format!(
            "[[room]]\nname = '{number}'\nsize = [4, 3, 4]\nfloor = {{ texture = 'oak.png' }}
             item = [{{ model = '{number}.glb' }}]
             [[building]]\nmodel = 'house.glb'\nglass = 'glass'\nrooms = '{number}'\n"
        );
    }
    let scene = Scene::expand(&parse(&folder, &text).unwrap()).unwrap();
    let materials = scene.meshes().flat_map(|mesh| &mesh.materials);
    let images: Vec<_> =
        materials.flat_map(|it| it.textures()).map(|it| Arc::as_ptr(&it.image)).collect();
    assert_eq!(images, [images[0]; 12]);
}

#[test]
fn limits_are_checked_from_counts_before_any_vertex_is_read() {
    let folder = folder();
    // It has no data for these triangles, so reading any would give another error.
    let mut draft = Draft::new();
    draft.mesh("claim", &[0.0; 9], json!({}));
    draft.json["accessors"][0]["count"] = 36_000_000.into();
    draft.save(&folder.path().join("claim.glb"));
    let items = "[[room]]\nname = 'r'\nsize = [4, 3, 4]\nitem = [{ model = 'claim.glb' }, { model = 'claim.glb' }]";
    let building = |scale| format!("[[building]]\nmodel = 'claim.glb'\nscale = {scale}\n");
    for (text, words) in [
        (items.to_owned(), ["room `r`", "24000000 triangles", "limit is 20000000"]),
        ((1..10).map(building).collect(), ["line 26", "108000000 triangles", "limit is 100000000"]),
    ] {
        let file = parse(&folder, &format!("version = 1\n{text}")).unwrap();
        let message = format!("{:#}", Scene::expand(&file).unwrap_err());
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn the_limit_on_textures_holds_for_a_whole_scene_and_in_inspect() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let picture = |number: u32| RgbaImage::from_pixel(1, 1, number.to_le_bytes().into());
    for (name, numbers) in [("a.glb", 0..2100), ("b.glb", 2100..4200), ("both.glb", 0..4200)] {
        textured(numbers.map(picture)).save(path(name).as_ref());
    }
    let inspect_with_items = |second: &str| {
        let items = format!("item = [{{ model = 'a.glb' }}, {{ model = '{second}' }}]");
        let text = format!("version = 1\n[[room]]\nname = 'r'\nsize = [4, 3, 4]\n{items}");
        std::fs::write(path("scene.toml"), text).unwrap();
        crate::inspect(&path("scene.toml"))
    };
    inspect_with_items("a.glb").unwrap();
    for result in [inspect_with_items("b.glb"), crate::inspect(&path("both.glb"))] {
        let message = format!("{:#}", result.unwrap_err());
        assert!(
            message.contains("4200 pictures") && message.contains("limit is 8000"),
            "{message}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn changed_characters_never_panic(changes in prop::collection::vec(any::<(Index, char)>(), 1..3)) {
        let mut text: Vec<char> = format!("{ROOMS}{HOUSE}").chars().collect();
        changes.iter().for_each(|(place, character)| *place.get_mut(&mut text) = *character);
        if let Err(error) = load(&String::from_iter(text)) {
            let message = format!("{error:#}");
            prop_assert!(message.contains("scene.toml"), "{}", message);
        }
    }

    #[test]
    fn changed_numbers_never_panic(changes in prop::collection::vec((any::<Index>(), select(&[
        "0", "-1", "0.001", "1e-9", "0.1", "7", "150", "1e4", "1e9", "-1e9", "1e300", "nan",
    ])), 1..4)) {
        let text = format!("{ROOMS}{HOUSE}");
        let mut words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        let numbers: Vec<usize> = (0..words.len()).filter(|&at| words[at].trim().parse::<f32>().is_ok()).collect();
        let changes: Vec<(usize, String)> = (changes.iter().map(|(place, number)| (*place.get(&numbers), number)))
            .map(|(at, number)| (at, words[at].replace(words[at].trim(), number)))
            .collect();
        changes.iter().for_each(|(at, word)| words[*at] = word);
        if let Ok(Scene { world, .. }) = load(&words.concat()) {
            prop_assert!(world.rooms.iter().all(|room| room.world_from_room().is_finite()));
            for vertex in world.room_kinds.iter().flat_map(|kind| &kind.mesh.vertices) {
                prop_assert!(vertex.position.is_finite() && vertex.normal.is_normalized());
            }
        }
    }
}
