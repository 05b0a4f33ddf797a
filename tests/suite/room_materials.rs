//! glTF's materials in rooms: against formulas, the path tracer and Blender Cycles.

use std::f32::consts::PI;

use image::{Rgb, RgbImage};
use lamplight::glam::{Vec3, vec3};
use lamplight::{Aov, Mode, Renderer, Scene};
use serde_json::{Value, json};

use crate::support::model::{Model, paint};
use crate::support::pictures::{aov, assert_near, flip_as_defined_for_cycles, luminance, mean};
use crate::support::sight::{coarse_renderer, glowing, lamplight_at, sight};
use crate::support::{Folder, Lab, settings, shared, shot};

const MODES: [Mode; 3] = [Mode::Traced, Mode::Parallax, Mode::Reference];
/// Only its back wall reflects, so that gets nothing but direct light.
const DARK_ROOM: &str = "[[room]]\nname = 'dark'\nsize = [4, 3, 4]\nwall = [0, 0, 0]\n\
    floor = [0, 0, 0]\nceiling = [0, 0, 0]\nitem = [{ model = 'things.gltf' }]\n";

fn with_extension(mut material: Value, name: &str, values: Value) -> Value {
    material["extensions"][format!("KHR_materials_{name}")] = values;
    material
}

fn polished(colour: [f32; 3], metallic: f32, roughness: f32) -> Value {
    let pbr = json!({
        "baseColorFactor": [colour[0], colour[1], colour[2], 1],
        "metallicFactor": metallic,
        "roughnessFactor": roughness,
    });
    json!({ "pbrMetallicRoughness": pbr })
}

fn room_of(lab: &Lab, room: &str, things: &Model) -> Renderer {
    let folder = Folder::new();
    things.save(&folder.path("things.gltf"));
    coarse_renderer(lab, &folder.scene(room))
}

#[test]
fn the_glint_of_a_wide_lamp_fades_across_the_shadow_of_an_edge() {
    let lamps = "lamp = [{ position = [0, 2, -3], candela = 200, radius = 0.3 },
        { position = [1.8, 2.8, -0.3], candela = 1, radius = 0.1 }]";
    let things = Model::default()
        .cuboid(polished([0.0; 3], 0.0, 0.4), [-1.0, 0.0, -1.6], [1.0, 0.06, -0.5])
        .cuboid(paint("screen", [0.0; 3]), [-1.9, 0.0, -2.02], [0.0, 1.6, -2.0]);
    let lab = Lab::new();
    let mut renderer = room_of(&lab, &format!("{DARK_ROOM}{lamps}"), &things);
    // The edge passes 0.44 radii from the lamp's middle, so these points see 23% and 77% of its disc.
    let [dim, bright] = [-0.12, 0.12]
        .map(|x| luminance(lamplight_at(&mut renderer, vec3(x, 0.06, -1.1), Mode::Traced)));
    assert!((dim / bright - 23.0 / 77.0).abs() < 0.05, "{dim} against {bright}");
}

#[test]
fn glass_and_gauze_tint_what_is_behind_them_and_their_shadows() {
    let mut glass = with_extension(
        paint("glass", [0.2, 0.8, 0.4]),
        "transmission",
        json!({ "transmissionFactor": 1 }),
    );
    glass["pbrMetallicRoughness"]["roughnessFactor"] = 0.into();
    let mut gauze = paint("gauze", [0.0; 3]);
    gauze["alphaMode"] = "BLEND".into();
    gauze["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.4.into();
    // The lamp's light passes one sheet on its way to the wall. The eye looks through both.
    let things = Model::default()
        .sheet(paint("wall", [0.5; 3]), [-2.0, 2.0], [0.0, 3.0], -3.5)
        .sheet(glass, [-1.0, 1.0], [0.5, 2.5], -2.5)
        .sheet(gauze, [-1.0, 1.0], [0.5, 2.5], -0.5);
    let room = format!("{DARK_ROOM}lamp = [{{ position = [0, 1.5, -1.5], candela = 400 }}]");
    let lab = Lab::new();
    let mut renderer = room_of(&lab, &room, &things);
    let tint = vec3(0.2, 0.8, 0.4);
    let expected = 0.5 * 400.0 / (4.0 * PI) * tint * tint * 0.6;
    for mode in MODES {
        let found = lamplight_at(&mut renderer, vec3(0.0, 1.5, -3.5), mode);
        assert!(
            found.abs_diff_eq(expected, 0.04 * expected.y),
            "{found}, not {expected}, in {mode:?}"
        );
    }
}

#[test]
fn a_translucent_sheet_glows_with_the_lamp_behind_it_and_lights_the_room() {
    let values = json!({ "diffuseTransmissionFactor": 0.5, "diffuseTransmissionColorFactor": [1, 0.6, 0.2] });
    let paper = with_extension(paint("paper", [0.0; 3]), "diffuse_transmission", values);
    let floor = [(-2.0, 0.0), (2.0, 0.0), (2.0, -2.0), (-2.0, -2.0)].map(|(x, z)| vec3(x, 0.1, z));
    let things = Model::default()
        .sheet(paper, [-2.0, 2.0], [0.0, 3.0], -2.0)
        .quads(paint("floor", [0.5; 3]), &[floor]);
    let room = format!("{DARK_ROOM}lamp = [{{ position = [0, 1.5, -2.4], candela = 100 }}]");
    let lab = Lab::new();
    let mut renderer = room_of(&lab, &room, &things);
    let expected = 0.5 * vec3(1.0, 0.6, 0.2) * 100.0 / (0.4 * 0.4 * PI);
    let exact = lamplight_at(&mut renderer, vec3(0.0, 0.1, -1.0), Mode::Reference);
    for mode in MODES {
        let found = lamplight_at(&mut renderer, vec3(0.0, 1.5, -2.0), mode);
        let tolerance = if mode == Mode::Parallax { 0.08 } else { 0.02 };
        assert!(
            found.abs_diff_eq(expected, tolerance * expected.x),
            "{found}, not {expected}, in {mode:?}"
        );
        let floor = lamplight_at(&mut renderer, vec3(0.0, 0.1, -1.0), mode);
        assert_near(floor.x, exact.x, 0.1, &format!("the floor before it in {mode:?}"));
    }
}

/// Head-on, a smooth dielectric reflects ((n - 1) / (n + 1))², times its specular factors.
#[test]
fn the_index_of_refraction_and_the_specular_factors_set_the_reflection() {
    let black = || polished([0.0; 3], 0.0, 0.0);
    let tinted = json!({ "specularFactor": 0.5, "specularColorFactor": [1, 2, 4] });
    let cases = [
        (black(), Vec3::splat(0.04)),
        (with_extension(black(), "ior", json!({ "ior": 2 })), Vec3::splat(1.0 / 9.0)),
        (with_extension(black(), "specular", tinted), vec3(0.02, 0.04, 0.08)),
        (
            with_extension(paint("matt", [0.0; 3]), "clearcoat", json!({ "clearcoatFactor": 1 })),
            Vec3::splat(0.04),
        ),
    ];
    // The eye looks over the top of a glowing card, and sees that card's image.
    let mut things = Model::default();
    for ((material, _), index) in cases.iter().zip(0..) {
        let x = index as f32 - 1.5;
        let card = glowing("card", [1.0; 3]);
        things = things.sheet(material.clone(), [x - 0.4, x + 0.4], [1.0, 2.0], -3.0).sheet(
            card,
            [x - 0.4, x + 0.4],
            [0.5, 1.45],
            -0.5,
        );
    }
    let lab = Lab::new();
    let mut renderer = room_of(
        &lab,
        &format!("{DARK_ROOM}lamp = [{{ position = [0, 1, -1], candela = 0 }}]"),
        &things,
    );
    for ((_, reflectance), index) in cases.iter().zip(0..) {
        let x = f64::from(index) - 1.5;
        let shot = shot([x, 1.9, 3.0], [x, 1.4, -3.0], 0.2, 23.0);
        for mode in MODES {
            let mut settings = settings(mode);
            settings.lamps_aov = true;
            let found =
                mean(aov(&renderer.still(&shot, &settings, [8, 8], 4).unwrap(), Aov::Lamps))
                    / 200.0;
            // The parallax tier keeps no colour for a dielectric's reflection.
            let (found, wanted) = match mode {
                Mode::Parallax => {
                    (Vec3::splat(luminance(found)), Vec3::splat(luminance(*reflectance)))
                }
                _ => (found, *reflectance),
            };
            assert!(
                found.abs_diff_eq(wanted, 0.1 * wanted.y),
                "{found}, not {wanted}, in {mode:?}"
            );
        }
    }
}

#[test]
fn every_kind_of_surface_is_as_bright_as_the_path_tracer_finds() {
    let velvet = json!({ "sheenColorFactor": [0.9, 0.5, 0.9], "sheenRoughnessFactor": 0.5 });
    let varnish = json!({ "clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.2 });
    let surfaces = [
        ("rough brass", polished([0.9, 0.65, 0.25], 1.0, 0.7)),
        ("satin steel", polished([0.6; 3], 1.0, 0.4)),
        ("satin paint", polished([0.1, 0.2, 0.5], 0.0, 0.4)),
        ("velvet", with_extension(polished([0.1, 0.0, 0.1], 0.0, 0.9), "sheen", velvet)),
        ("varnish", with_extension(polished([0.3, 0.1, 0.05], 0.0, 0.8), "clearcoat", varnish)),
    ];
    let middle = |index: usize| vec3(0.75 * (index as f32 - 2.0), 1.2, -2.5);
    let things = (surfaces.iter().enumerate())
        .fold(Model::default(), |things, (index, (_, material))| {
            things.ball(material.clone(), middle(index), 0.3)
        });
    let room = "[[room]]\nname = 'light'\nsize = [4, 3, 4]\nitem = [{ model = 'things.gltf' }]\n\
        lamp = [{ position = [0.5, 2.4, -1], candela = 200 }]";
    let lab = Lab::new();
    let mut renderer = room_of(&lab, room, &things);
    for (index, (name, _)) in surfaces.iter().enumerate() {
        let shot = sight(middle(index).with_z(0.0), middle(index), 4.0, 0.38, 23.0);
        let [traced, parallax, exact] = MODES.map(|mode| {
            let mut settings = settings(mode);
            settings.lamps_aov = true;
            mean(aov(&renderer.still(&shot, &settings, [16, 16], 16).unwrap(), Aov::Lamps))
        });
        println!("{name}: traced {traced}, parallax {parallax}, by paths {exact}");
        assert!(traced.abs_diff_eq(exact, 0.1 * exact.max_element()), "{name}");
        assert!(parallax.abs_diff_eq(exact, 0.2 * exact.max_element()), "{name}");
    }
}

#[test]
fn a_normal_map_tilts_a_surface_towards_the_lamp() {
    let folder = Folder::new();
    // It leans 45 degrees to the picture's right, where the lamp is at 45 degrees too.
    RgbImage::from_pixel(1, 1, Rgb([218, 128, 218])).save(folder.path("right.png")).unwrap();
    let mut ribbed = paint("ribbed", [0.5; 3]);
    ribbed["normalTexture"] = json!({ "index": 0 });
    let things = Model::default().sheet(ribbed, [-1.0, 1.0], [0.5, 2.5], -3.0);
    things.mapped(|it| [it.x, -it.y]).with_picture("right.png").save(&folder.path("things.gltf"));
    let scene = folder
        .scene(&format!("{DARK_ROOM}lamp = [{{ position = [1.5, 1.5, -1.5], candela = 450 }}]"));
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &scene);
    for mode in MODES {
        let found = lamplight_at(&mut renderer, vec3(0.0, 1.5, -3.0), mode);
        assert_near(found.x, 0.5 * 100.0 / PI, 0.02, &format!("in {mode:?}"));
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn a_room_of_ordinary_materials_looks_as_it_does_in_cycles() {
    let lab = Lab::new();
    let scene = Scene::load(&shared("truth/light/materials.toml"), None).unwrap();
    let mut renderer = lab.renderer(&scene);
    for shot in scene.shots() {
        let truth = shared(&format!("truth/light/materials.{}.exr", shot.name));
        // The path tracer's target is for 1,024 samples, so here it is held to it at a quarter of the size.
        for (mode, samples, shrink, target) in [
            (Mode::Traced, 8, 1, 0.075),
            (Mode::Parallax, 8, 1, 0.11),
            (Mode::Reference, 12, 4, 0.06),
        ] {
            let mut settings = settings(mode);
            settings.lamps_aov = true;
            let ours =
                aov(&renderer.still(shot, &settings, [320, 240], samples).unwrap(), Aov::Lamps);
            let error = flip_as_defined_for_cycles(&truth, &ours, shrink);
            println!("materials, {}, {mode:?} at {samples} samples: FLIP {error:.4}", shot.name);
            assert!(error < target);
        }
    }
}
