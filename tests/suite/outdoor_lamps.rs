//! Outdoor lamps: their shadows and their range, against formulas and against Blender Cycles.

use std::f32::consts::PI;

use lamplight::glam::{DAffine3, DVec3, Vec3, vec3};
use lamplight::interiors::Schedule;
use lamplight::mesh::{Light, Material, Mesh};
use lamplight::{Mode, Scene, SceneBuilder};

use crate::support::model::{self, Model};
use crate::support::pictures::{assert_near, colours, flip_as_defined_for_cycles, luminance, mean};
use crate::support::{Folder, Lab, settings, shared, shot};

const MODES: [Mode; 2] = [Mode::Hybrid, Mode::Reference];

fn paint(colour: Vec3) -> Material {
    Material { base_colour: colour.extend(1.0), ..Material::default() }
}

fn black_box(low: [f32; 3], high: [f32; 3]) -> Mesh {
    Mesh::cuboid(low.into(), high.into(), &Material { metallic: 1.0, ..paint(Vec3::ZERO) })
}

/// The lux that some lamps add to a point on grey ground, at the origin, as each mode finds it.
fn lux(lab: &Lab, things: &[Mesh], lamps: &[(Vec3, Vec3)]) -> [Vec3; 2] {
    let mut builder = SceneBuilder::default();
    let ground =
        Mesh::cuboid(vec3(-30.0, -1.0, -30.0), vec3(30.0, 0.0, 30.0), &paint(Vec3::splat(0.5)));
    for mesh in things.iter().cloned().chain([ground]) {
        builder.add_mesh(mesh, &[DAffine3::IDENTITY]).unwrap();
    }
    for &(position, candela) in lamps {
        let hours = Schedule::Daily { on: 22.0, off: 23.0 };
        builder.add_light(Light { position, candela, spot: None }, DVec3::ZERO, hours).unwrap();
    }
    let at = |hour| shot([0.0, 0.5, 0.5], [0.0; 3], 2.0, hour);
    builder.add_shot(at(22.5));
    let mut renderer = lab.renderer(&builder.build().unwrap());
    MODES.map(|mode| {
        let [on, off] = [22.5, 23.5].map(|hour| {
            mean(colours(
                renderer.still(&at(hour), &settings(mode), [16, 16], 4).unwrap().radiance(),
            ))
        });
        (on - off) * PI / 0.5
    })
}

#[test]
fn a_lamp_reaches_as_far_as_its_intensity_takes_it() {
    let lab = Lab::new();
    for metres in [5.0, 100.0, 1000.0] {
        for found in lux(&lab, &[], &[(Vec3::Y * metres, Vec3::splat(50.0 * metres * metres))]) {
            assert_near(luminance(found), 50.0, 0.05, &format!("from {metres} m"));
        }
    }
}

#[test]
fn a_shadow_takes_away_only_the_colour_of_its_own_lamp() {
    let lamps = [(vec3(-3.0, 4.0, 0.0), Vec3::X * 1250.0), (vec3(3.0, 4.0, 0.0), Vec3::Z * 1250.0)];
    let screen = black_box([-1.6, 0.0, -9.0], [-1.5, 9.0, 9.0]);
    for found in lux(&Lab::new(), &[screen], &lamps) {
        assert!(found.x.abs() < 0.2, "{} lux pass the wall", found.x);
        assert_near(found.z, 1250.0 / 25.0 * 0.8, 0.08, "the lamp in the open");
    }
}

#[test]
fn a_wall_keeps_a_lamp_from_the_bounce_too() {
    // The white wall at the back would throw the lamp's light onto the ground, if any reached it.
    let back = Mesh::cuboid(vec3(1.0, 0.0, -3.0), vec3(1.1, 3.0, 3.0), &Material::default());
    let screen = black_box([-1.6, 0.0, -30.0], [-1.5, 30.0, 30.0]);
    for found in lux(&Lab::new(), &[back, screen], &[(vec3(-4.0, 2.0, 0.0), Vec3::splat(20_000.0))])
    {
        assert!(luminance(found).abs() < 0.1, "{found} lux");
    }
}

#[test]
fn a_lamp_shines_through_its_own_lantern_and_not_through_a_sign() {
    let (lab, lamp) = (Lab::new(), [(Vec3::Y * 4.0, Vec3::splat(800.0))]);
    let glowing = Material { emissive: Vec3::ONE, ..Material::default() };
    let [lantern, sign] = [4.0, 2.0].map(|height| {
        Mesh::cuboid(vec3(-0.2, height - 0.2, -0.2), vec3(0.2, height + 0.2, 0.2), &glowing)
    });
    for found in lux(&lab, &[lantern], &lamp) {
        assert_near(luminance(found), 50.0, 0.05, "under a lantern");
    }
    for found in lux(&lab, &[sign], &lamp) {
        assert!(luminance(found) < 1.0, "{found} lux under a sign");
    }
}

#[test]
fn a_buildings_lamp_shines_out_of_its_closed_globe() {
    let (lab, folder, grey) = (Lab::new(), Folder::new(), || model::paint("grey", [0.5; 3]));
    let ground = || Model::default().cuboid(grey(), [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    let models = [
        ground(),
        ground().ball(grey(), Vec3::Y * 4.0, 0.2),
        ground().cuboid(grey(), [-1.0, 3.0, -1.0], [1.0, 5.0, 1.0]),
    ];
    let [bare, in_globe, in_hut] = models.map(|model| {
        model.save(&folder.path("post.gltf"));
        let light = "light = [{ position = [0, 4, 0], candela = 8000 }]";
        let scene =
            folder.scene(&format!("[[building]]\nmodel = 'post.gltf'\nglass = []\n{light}"));
        let from_above = shot([0.0, 0.5, 0.5], [0.0; 3], 2.0, 23.0);
        luminance(mean(colours(
            lab.renderer(&scene)
                .still(&from_above, &settings(Mode::Hybrid), [8, 8], 4)
                .unwrap()
                .radiance(),
        )))
    });
    assert_near(in_globe, bare, 0.02, "under a globe");
    assert!(in_hut < 0.02 * bare, "{in_hut} of {bare} cd/m² leave a closed hut");
}

#[test]
fn the_path_tracer_counts_lamps_that_are_out_of_range() {
    // Each gives a sixteenth of the least that the real-time passes follow.
    let ring =
        (0..400).map(|index| (Vec3::Y * 20.0 + Vec3::X.rotate_y(index as f32), Vec3::splat(25.0)));
    let [_, reference] = lux(&Lab::new(), &[], &ring.collect::<Vec<_>>());
    assert_near(luminance(reference), 25.0, 0.05, "400 faint lamps");
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn a_lamp_behind_a_building_leaves_the_wall_beyond_it_dark() {
    let lab = Lab::new();
    for mode in MODES {
        let [lit, dark] = ["scene", "right"].map(|name| {
            let scene =
                Scene::load(&shared(&format!("faults/lamp-behind-building/{name}.toml")), None)
                    .unwrap();
            let capture = lab.renderer_with_bakes_of(&scene, 32).still(
                &scene.shots()[0],
                &settings(mode),
                [32, 32],
                8,
            );
            luminance(mean(colours(capture.unwrap().radiance())))
        });
        println!("behind a building, {mode:?}: {lit} cd/m², and {dark} with the lamp off");
        // Unshadowed it has 10 cd/m². A little still arrives through both rows of the near building's
        // windows, and bounces between the two walls.
        assert!(lit < 1.1, "{mode:?}: {lit} cd/m²");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn a_lamp_lit_yard_looks_as_it_does_in_cycles() {
    const SIZE: [u32; 2] = [320, 240];
    let lab = Lab::new();
    let scenes = ["yard", "yard-dark"]
        .map(|name| Scene::load(&shared(&format!("truth/light/{name}.toml")), None).unwrap());
    let mut renderers = scenes.each_ref().map(|scene| lab.renderer(scene));
    for shot in scenes[0].shots() {
        let truth = shared(&format!("truth/light/yard.{}.exr", shot.name));
        for (mode, samples, target) in [(Mode::Hybrid, 16, 0.06), (Mode::Reference, 40, 0.04)] {
            let [lit, dark] = renderers.each_mut().map(|renderer| {
                colours(renderer.still(shot, &settings(mode), SIZE, samples).unwrap().radiance())
            });
            let lamplight: Vec<_> = lit.iter().zip(dark).map(|(lit, dark)| lit - dark).collect();
            let error = flip_as_defined_for_cycles(&truth, &lamplight, 1);
            println!("yard, {}, {mode:?} at {samples} samples: FLIP {error:.4}", shot.name);
            assert!(error < target);
        }
    }
}
