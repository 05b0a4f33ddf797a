//! What glass and gloss mirror, and the light that windows give the street.

use lamplight::glam::{Vec3, vec3};
use lamplight::{Aov, Mode, Renderer};
use serde_json::Value;

use crate::support::model::{Model, paint};
use crate::support::pictures::{aov, assert_near, colours, flags, luminance};
use crate::support::sight::{
    building, coarse_renderer, glowing, hut, is_mostly, mean_radiance, scenery, sight,
};
use crate::support::{Folder, Lab, settings, shot};

const MODES: [Mode; 3] = [Mode::Traced, Mode::Parallax, Mode::Reference];
const WHITE_ROOM: &str = "[[room]]\nname = 'white'\nsize = [4, 2.9, 4]\nwall = [0.7, 0.7, 0.7]\n\
    lamp = [{ position = [0, 2.8, -3], candela = 600 }]\n";
const BLACK_ROOM: &str = "[[room]]\nname = 'black'\nsize = [4, 2.9, 4]\nwall = [0, 0, 0]\n\
    floor = [0, 0, 0]\nceiling = [0, 0, 0]\n";
/// What a sheet of glass reflects head-on: 2F / (1 + F), with F = 4%.
const GLASS: f32 = 0.08 / 1.04;

fn silver() -> Value {
    let mut silver = paint("mirror", [0.8; 3]);
    silver["pbrMetallicRoughness"]["metallicFactor"] = 1.into();
    silver["pbrMetallicRoughness"]["roughnessFactor"] = 0.into();
    silver
}

/// A dark hut, and 10 m before it a green sign from x = 0 to 4.
fn hut_and_sign(lab: &Lab, hut_keys: &str) -> Renderer {
    let folder = Folder::new();
    let green = glowing("sign", [0.0, 1.0, 0.0]);
    let sign = Model::default().cuboid(green, [0.0, -3.0, 10.0], [4.0, 6.0, 10.1]);
    let (hut, sign) = (building(&folder, "hut", &hut()), scenery(&folder, "sign", &sign));
    coarse_renderer(
        lab,
        &folder.scene(&format!("{BLACK_ROOM}{hut}power = false\n{hut_keys}{sign}")),
    )
}

#[test]
fn glass_mirrors_the_street_at_any_size() {
    let lab = Lab::new();
    let mut renderer = hut_and_sign(&lab, "");
    let towards = |x: f64, fov: f32| shot([0.0, 1.7, 5.0], [x, 1.7, 0.0], fov, 23.0);
    for mode in MODES {
        let mut settings = settings(mode);
        let [sign, sky] =
            [0.1, -0.1].map(|x| mean_radiance(&mut renderer, &towards(x, 1.0), &settings, 1));
        assert_near(sign.y, 200.0 * GLASS, 0.05, &format!("the mirrored sign in {mode:?}"));
        settings.reflections = false;
        let off = mean_radiance(&mut renderer, &towards(0.1, 1.0), &settings, 1);
        assert!(sky.y.max(off.y) < 0.05 * sign.y, "{sky} and {off} in {mode:?}");
    }
    // The middle pixel, as the pane shrinks by half an octave at a time.
    let shares: Vec<f32> = (0..12)
        .map(|step| {
            let pixels_per_metre = 45.0 * 0.5_f32.powf(step as f32 / 2.0);
            let fov = 2.0 * (4.5 / (5.0 * pixels_per_metre)).atan().to_degrees();
            let capture = renderer.still(&towards(0.5, fov), &settings(Mode::Hybrid), [9, 9], 1);
            colours(capture.unwrap().radiance())[40].y / (200.0 * GLASS)
        })
        .collect();
    assert!(shares.iter().all(|share| (share - 1.0).abs() < 0.05), "{shares:?}");
}

#[test]
fn a_mirror_outdoors_shows_the_things_in_a_lit_room() {
    let (lab, folder) = (Lab::new(), Folder::new());
    // Stripes from wall to wall, so that mirroring the room changes nothing.
    Model::default()
        .cuboid(glowing("red", [1.0, 0.0, 0.0]), [-1.9, 2.0, -1.1], [1.9, 2.2, -1.0])
        .cuboid(glowing("green", [0.0, 1.0, 0.0]), [-1.9, 2.2, -1.1], [1.9, 2.4, -1.0])
        .save(&folder.path("stripes.gltf"));
    let puddle = Model::default().cuboid(silver(), [-3.0, -0.1, 1.0], [3.0, 0.0, 9.0]);
    let street = building(&folder, "hut", &hut()) + &scenery(&folder, "puddle", &puddle);
    let scene =
        folder.scene(&format!("{BLACK_ROOM}item = [{{ model = 'stripes.gltf' }}]\n{street}"));
    let mut renderer = coarse_renderer(&lab, &scene);
    for mode in [Mode::Hybrid, Mode::Reference] {
        for (channel, height) in [(0, 2.1), (1, 2.3)] {
            let shot = shot([0.1, 0.3, 9.0], [0.1, -height, -1.0], 0.2, 21.0);
            let found = mean_radiance(&mut renderer, &shot, &settings(mode), 4);
            assert!(is_mostly(channel, found), "{found} at {height} m in {mode:?}");
        }
    }
}

#[test]
fn each_antique_pane_bends_the_reflection_its_own_way() {
    let lab = Lab::new();
    let shot = shot([0.0, 1.7, 9.0], [0.0, 1.7, 0.0], 10.0, 23.0);
    // For each row of pixels, the column at which the sign's edge is mirrored.
    let edges = |renderer: &mut Renderer, mode| {
        let capture = renderer.still(&shot, &settings(mode), [64, 64], 1).unwrap();
        let is_sign = |&colour: &Vec3| is_mostly(1, colour) && (12.0..18.0).contains(&colour.y);
        let glass = colours(capture.radiance()).into_iter().zip(flags(&capture, Aov::Mask));
        let picture: Vec<_> =
            glass.map(|(colour, is_glass)| colour * f32::from(is_glass)).collect();
        [8, 24, 40, 56].map(|row| picture[64 * row..][..64].iter().position(is_sign).unwrap())
    };
    let mut plain = hut_and_sign(&lab, "");
    let mut sash = hut_and_sign(&lab, "frame = 'sash'\n");
    let exact = edges(&mut sash, Mode::Reference);
    assert!(exact.iter().max().unwrap() - exact.iter().min().unwrap() >= 4, "{exact:?}");
    for mode in [Mode::Traced, Mode::Parallax] {
        assert!(edges(&mut plain, mode).iter().all(|edge| edge.abs_diff(32) <= 1));
        let found = edges(&mut sash, mode);
        assert!(found.iter().zip(exact).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?}, {exact:?}");
    }
}

#[test]
fn glass_mirrors_the_lit_window_opposite() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let hut = building(&folder, "hut", &hut());
    let opposite = format!("{hut}yaw = 180\nposition = [0, 0, 10]\n");
    let scene = folder.scene(&format!("{WHITE_ROOM}{hut}power = false\n{opposite}"));
    let mut renderer = coarse_renderer(&lab, &scene);
    let [window, wall] = [0.0, 0.7].map(|x| shot([0.0, 1.5, 5.0], [x, 1.5, 0.0], 2.0, 21.0));
    let mut seen = |shot, mode, samples| {
        luminance(mean_radiance(&mut renderer, shot, &settings(mode), samples))
    };
    let [exact, exact_wall] = [&window, &wall].map(|shot| seen(shot, Mode::Reference, 256));
    for mode in [Mode::Traced, Mode::Parallax] {
        let (window, wall) = (seen(&window, mode, 1), seen(&wall, mode, 1));
        println!(
            "{mode:?}: {window:.2} cd/m², and {exact:.2} by paths; the wall {wall:.2} and {exact_wall:.2}"
        );
        assert!(window > 5.0 * wall);
        assert_near(window - wall, exact - exact_wall, 0.15, "the mirrored room, which is blurred");
    }
}

#[test]
fn a_lit_window_spills_onto_its_sill_and_the_pavement() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let stone = || paint("stone", [0.5; 3]);
    let shop = hut()
        .cuboid(stone(), [-1.1, 0.7, -0.01], [1.1, 0.8, 0.3])
        .cuboid(stone(), [1.0, 0.8, -0.01], [1.1, 2.6, 0.3])
        .cuboid(stone(), [-8.0, -0.1, -0.01], [8.0, 0.0, 8.0]);
    let scene = folder.scene(&format!("{WHITE_ROOM}{}", building(&folder, "shop", &shop)));
    let mut renderer = coarse_renderer(&lab, &scene);
    let places = [
        ("sill", vec3(0.0, 0.8, 0.15)),
        ("reveal", vec3(1.0, 1.7, 0.15)),
        ("pavement", vec3(0.0, 0.0, 2.0)),
    ];
    for (what, place) in places {
        let shot = sight(place + vec3(-1.0, 1.0, 0.5), place, 0.1, 0.08, 21.0);
        let [traced, parallax, exact] = MODES.map(|mode| {
            let [with, without] = [true, false].map(|spill| {
                let mut settings = settings(mode);
                settings.spill = spill;
                luminance(mean_radiance(
                    &mut renderer,
                    &shot,
                    &settings,
                    if mode == Mode::Reference { 256 } else { 16 },
                ))
            });
            assert!(with > 1.5 * without, "the {what} in {mode:?}: {with} and {without}");
            with - without
        });
        println!("{what}: {traced:.2} cd/m² of spill, and {exact:.2} by paths");
        assert_near(parallax, traced, 0.01, what);
        assert_near(traced, exact, 0.25, what);
    }
}

#[test]
fn a_mirror_shows_the_room_in_both_tiers_and_at_any_size() {
    let (lab, folder) = (Lab::new(), Folder::new());
    Model::default()
        .sheet(silver(), [-1.0, 1.0], [1.0, 2.0], -3.0)
        .sheet(glowing("card", [1.0, 0.0, 0.0]), [0.6, 1.0], [1.3, 1.7], -1.0)
        .save(&folder.path("mirror.gltf"));
    let scene = folder.scene(&format!("{WHITE_ROOM}item = [{{ model = 'mirror.gltf' }}]"));
    let mut renderer = coarse_renderer(&lab, &scene);
    // The card's image is at z = -5.
    let mut seen = |mode, reflections, pixels_per_metre: f32| {
        let fov = 2.0 * (0.5 / (3.0 * pixels_per_metre)).atan().to_degrees();
        let shot = shot([-2.0, 1.5, 3.0], [0.8, 1.5, -5.0], fov, 23.0);
        let mut settings = settings(mode);
        (settings.reflections, settings.lamps_aov) = (reflections, true);
        let capture = renderer
            .still(&shot, &settings, [1, 1], if mode == Mode::Reference { 64 } else { 1 })
            .unwrap();
        aov(&capture, Aov::Lamps)[0]
    };
    let sizes = [(Mode::Reference, 200.0), (Mode::Parallax, 200.0)];
    for (mode, size) in
        sizes.into_iter().chain([20.0, 48.0, 200.0].map(|size| (Mode::Hybrid, size)))
    {
        let card = seen(mode, true, size);
        assert!(card.abs_diff_eq(Vec3::X * 0.8 * 200.0, 6.0), "{card} in {mode:?} at {size} px/m");
    }
    let [traced, parallax] = [Mode::Traced, Mode::Parallax].map(|mode| seen(mode, false, 200.0));
    assert!(
        traced.y > 0.5 * traced.x && parallax.y > 0.5 * parallax.x,
        "{traced}, {parallax} are not matt"
    );
}

#[test]
fn a_mirror_shows_the_daylight_beyond_the_window() {
    let (lab, folder) = (Lab::new(), Folder::new());
    Model::default()
        .sheet(silver(), [-1.0, 1.0], [1.0, 2.0], -3.0)
        .save(&folder.path("mirror.gltf"));
    let scene = folder.scene(&format!("{BLACK_ROOM}item = [{{ model = 'mirror.gltf' }}]"));
    let mut renderer = coarse_renderer(&lab, &scene);
    for (what, eye_height) in [("the sky", 1.0), ("the ground", 2.3)] {
        let shot = shot([0.0, eye_height, 3.0], [0.0, 1.5, -3.0], 0.5, 12.0);
        let [traced, exact] = [Mode::Traced, Mode::Reference]
            .map(|mode| luminance(mean_radiance(&mut renderer, &shot, &settings(mode), 1)));
        assert_near(traced, exact, 0.15, what);
    }
}

#[test]
fn a_mirror_in_a_room_shows_the_street() {
    let (lab, folder) = (Lab::new(), Folder::new());
    Model::default()
        .sheet(silver(), [-2.0, 2.0], [1.0, 2.4], -2.0)
        .save(&folder.path("mirror.gltf"));
    let green = glowing("sign", [0.0, 1.0, 0.0]);
    let sign = Model::default().cuboid(green, [-9.0, 1.8, 10.0], [9.0, 6.0, 10.1]);
    let (hut, sign) = (building(&folder, "hut", &hut()), scenery(&folder, "sign", &sign));
    let room = format!("{BLACK_ROOM}item = [{{ model = 'mirror.gltf' }}]\n");
    let mut renderer =
        coarse_renderer(&lab, &folder.scene(&format!("{room}{hut}power = false\n{sign}")));
    let [[above, below], [exact, _]] = [Mode::Traced, Mode::Reference].map(|mode| {
        [0.05, -0.05].map(|rise| {
            let shot = shot([0.0, 1.7, 3.0], [0.0, 1.7 + rise, 2.0], 1.0, 23.0);
            mean_radiance(&mut renderer, &shot, &settings(mode), 16)
        })
    });
    assert!(is_mostly(1, above) && below.y < 0.02 * above.y, "{above} and {below}");
    let expected = 200.0 * (GLASS + (1.0 - GLASS).powi(2) * 0.8);
    assert_near(above.y, expected, 0.02, "the sign in the mirror");
    // Paths also go to and fro between the mirror and the glass.
    assert_near(exact.y, expected / (1.0 - 0.8 * GLASS), 0.03, "the same by paths");
}
