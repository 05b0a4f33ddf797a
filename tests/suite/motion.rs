//! Things that move in rooms, and screens that flicker.

use std::path::Path;

use lamplight::glam::{Vec3, vec3};
use lamplight::{Backend, Mode, Renderer, Scene, Settings, Shot};
use serde_json::{Value, json};

use crate::support::model::{Model, block, paint};
use crate::support::pictures::{assert_near, depths, luminance, share};
use crate::support::sight::{building, coarse_renderer, glowing, hut, mean_radiance, sight};
use crate::support::unoptimised::unoptimised;
use crate::support::{Folder, Lab, settings, shot};

/// Makes a saved model's node slide 2 m towards -Z in two seconds, and back in two more.
fn animate(path: &Path) {
    let keys: [f32; 12] = [0., 2., 4., 0., 0., 0., 0., 0., -2., 0., 0., 0.];
    std::fs::write(path.with_file_name("keys.bin"), bytemuck::cast_slice(&keys)).unwrap();
    let mut model: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut add = |list: &str, item: Value| {
        let items = model[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    };
    let buffer = add("buffers", json!({ "uri": "keys.bin", "byteLength": 48 }));
    let view = add("bufferViews", json!({ "buffer": buffer, "byteLength": 48 }));
    let times = json!({ "bufferView": view, "componentType": 5126, "type": "SCALAR", "count": 3, "min": [0], "max": [4] });
    let places = json!({ "bufferView": view, "byteOffset": 12, "componentType": 5126, "type": "VEC3", "count": 3 });
    let sampler = json!({ "input": add("accessors", times), "output": add("accessors", places) });
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
    model["animations"] = json!([{ "samplers": [sampler], "channels": [channel] }]);
    std::fs::write(path, model.to_string()).unwrap();
}

/// A room whose sliding board rests with its face at z = -1, under a lamp half way along its route.
pub fn room_with_a_board(folder: &Folder) -> &'static str {
    Model::default()
        .cuboid(paint("board", [0.5; 3]), [-0.6, 1.0, -1.3], [0.6, 2.0, -1.0])
        .save(&folder.path("board.gltf"));
    animate(&folder.path("board.gltf"));
    "[[room]]\nname = 'board'\nsize = [4, 2.9, 4]\nitem = [{ model = 'board.gltf' }]\n\
     wall = [0.1, 0.1, 0.1]\nceiling = [0.1, 0.1, 0.1]\n\
     lamp = [{ position = [0, 2.7, -2.15], candela = 200 }]\n"
}

/// From 10 m before a pane's point.
fn head_on(x: f64, y: f64, pixels_per_metre: f32, seconds: f64) -> Shot {
    let fov = 2.0 * (0.05 / pixels_per_metre).atan().to_degrees();
    let mut shot = shot([x, y, 10.0], [x, y, 0.0], fov, 21.0);
    shot.seconds = seconds;
    shot
}

/// Metres from its rest pose.
fn slide(renderer: &mut Renderer, shot: &Shot, settings: &Settings) -> f32 {
    depths(&renderer.still(shot, settings, [1, 1], 1).unwrap())[0] - 11.0
}

#[test]
fn animation_plays_near_and_rests_far_away_on_every_back_end() {
    unoptimised(|| {
        let folder = Folder::new();
        let scene = folder.scene(room_with_a_board(&folder));
        for &backend in Backend::ALL {
            let lab = Lab::on(backend);
            let mut renderer = coarse_renderer(&lab, &scene);
            let mut stopped = settings(Mode::Traced);
            stopped.motion = false;
            let mut cases = vec![(settings(Mode::Traced), true), (stopped.clone(), false)];
            if backend == Backend::RayQuery {
                stopped.reflections = false;
                cases.extend([(stopped, false), (settings(Mode::Parallax), false)]);
                cases.push((settings(Mode::Reference), true));
            }
            for (settings, moves) in cases {
                for (seconds, metres) in [(0.0, 0.0), (0.5, 0.5), (2.0, 2.0), (7.25, 0.75)] {
                    let found = slide(&mut renderer, &head_on(0.0, 1.5, 200.0, seconds), &settings);
                    let expected = if moves { metres } else { 0.0 };
                    let what = format!("{:?} on {backend:?} at {seconds} s", settings.mode);
                    assert!((found - expected).abs() < 0.03, "{what}: {found} m, not {expected}");
                }
            }
        }
    });
}

#[test]
fn a_movers_shadow_follows_it() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = coarse_renderer(&lab, &folder.scene(room_with_a_board(&folder)));
    for mode in [Mode::Traced, Mode::Reference] {
        let [lit, shadowed] = [0.0, 1.0].map(|seconds| {
            let mut shot = sight(vec3(0.0, 0.8, 0.0), vec3(0.0, 0.0, -2.15), 1.0, 0.05, 23.0);
            shot.seconds = seconds;
            luminance(mean_radiance(&mut renderer, &shot, &settings(mode), 4))
        });
        assert!(shadowed < 0.3 * lit, "{shadowed} and {lit} in {mode:?}");
    }
}

#[test]
fn each_room_has_a_phase_of_its_own() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let text = format!("{}{}", room_with_a_board(&folder), building(&folder, "block", &block()));
    let mut renderer = coarse_renderer(&lab, &folder.scene(&text));
    let panes = [(-4.0, 1.5), (0.0, 1.5), (4.0, 1.5), (-4.0, 4.5), (0.0, 4.5), (4.0, 4.5)];
    // Two moments, since the board passes each place twice.
    let [traced, reference] = [Mode::Traced, Mode::Reference].map(|mode| {
        panes.map(|(x, y)| {
            [0.0, 1.0].map(|at| slide(&mut renderer, &head_on(x, y, 200.0, at), &settings(mode)))
        })
    });
    let apart = |a: &[f32; 2], b: &[f32; 2]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
    assert!(traced.iter().zip(&reference).all(|(a, b)| apart(a, b) < 0.01));
    for (index, room) in traced.iter().enumerate() {
        assert!(traced[..index].iter().all(|other| apart(room, other) > 0.01), "{traced:?}");
    }
}

#[test]
fn motion_eases_to_rest_as_the_traced_tier_fades() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = coarse_renderer(&lab, &folder.scene(room_with_a_board(&folder)));
    for seconds in [0.7, 1.5, 3.0] {
        // From wholly traced to where the bake is the heavier tier.
        let slides: Vec<f32> = (0..=20)
            .map(|step| head_on(0.0, 1.45, 64.0 * 0.5_f32.powf(step as f32 / 40.0), seconds))
            .map(|shot| slide(&mut renderer, &shot, &settings(Mode::Hybrid)))
            .collect();
        assert!(slides[0] > 0.65 && slides[19] < 0.25, "{slides:?}");
        let steps = slides.windows(2).map(|pair| pair[0] - pair[1]);
        assert!(steps.into_iter().all(|step| (-0.03..0.3).contains(&step)), "{slides:?}");
    }
}

#[test]
fn a_fan_a_display_and_a_figure_move_in_the_built_in_rooms() {
    let lab = Lab::new();
    for name in ["lounge", "dress-display", "pub"] {
        let scene = Scene::load(&format!("room:{name}"), None).unwrap();
        let mut renderer = coarse_renderer(&lab, &scene);
        let [first, later] = [0.0, 4.0].map(|seconds| {
            let mut shot = scene.shots()[0].clone();
            shot.seconds = seconds;
            renderer.still(&shot, &settings(Mode::Traced), [160, 120], 1).unwrap()
        });
        let pairs = depths(&first).into_iter().zip(depths(&later));
        let moved = share(pairs.map(|(first, later)| (first - later).abs() > 0.02));
        assert!((0.001..0.1).contains(&moved), "{moved} of {name} moved");
    }
}

#[test]
fn a_television_flickers_alike_in_every_tier_and_the_lamps_do_not() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let lit_by = |material: &str| {
        Model::default()
            .sheet(glowing(material, [1.0; 3]), [-1.0, 1.0], [1.0, 2.2], -3.0)
            .save(&folder.path("set.gltf"));
        let room = "[[room]]\nname = 'den'\nsize = [4, 2.9, 4]\nitem = [{ model = 'set.gltf' }]\n\
            lamp = [{ position = [0, 2, -2], candela = 0 }]\n";
        coarse_renderer(&lab, &folder.scene(&format!("{room}{}", building(&folder, "hut", &hut()))))
    };
    let (mut television, mut lamp) = (lit_by("screen"), lit_by("panel"));
    // The light at six moments, over that with motion switched off.
    let flicker = |renderer: &mut Renderer, mode, target: Vec3| {
        let mut at = |seconds, motion| {
            let mut shot = sight(vec3(0.0, 1.7, 0.0), target, 3.0, 0.5, 21.0);
            let mut settings = settings(mode);
            (shot.seconds, settings.motion) = (seconds, motion);
            luminance(mean_radiance(renderer, &shot, &settings, 1))
        };
        let steady = at(0.0, false);
        assert_eq!(at(5.0, false), steady);
        [0.0, 0.2, 2.5, 5.0, 7.5, 10.0].map(|seconds| at(seconds, true) / steady)
    };
    let (screen, wall) = (vec3(0.0, 1.6, -3.0), vec3(2.0, 1.6, -2.0));
    let exact = flicker(&mut television, Mode::Reference, screen);
    let [least, most] = [f32::min, f32::max].map(|pick| exact.into_iter().reduce(pick).unwrap());
    assert!(most > 1.3 * least, "{exact:?}");
    for mode in [Mode::Traced, Mode::Parallax, Mode::Flat] {
        for target in [screen, wall] {
            for (found, exact) in flicker(&mut television, mode, target).into_iter().zip(exact) {
                assert_near(found, exact, 0.05, &format!("the flicker at {target} in {mode:?}"));
            }
        }
        assert_eq!(flicker(&mut lamp, mode, screen), [1.0; 6]);
    }
}
