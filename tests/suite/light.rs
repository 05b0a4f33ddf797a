//! Light whose answer can be derived.

use std::f32::consts::PI;

use lamplight::glam::Vec3;
use lamplight::{Aov, Backend, Mode};
use serde_json::json;

use crate::support::model::{Model, paint};
use crate::support::pictures::{
    aov, assert_near, colours, depths, luminance, mean, window_luminance,
};
use crate::support::unoptimised::unoptimised;
use crate::support::{Folder, Lab, settings, shot};
use crate::tiers::studies;

/// In a closed box that everywhere emits L and has albedo a, all radiance is L / (1 - a).
#[test]
fn a_furnace_sums_its_bounces() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut hot = paint("hot", [0.7, 0.5, 0.2]);
    hot["emissiveFactor"] = json!([1, 1, 1]);
    let expected = 100.0 / (1.0 - Vec3::new(0.7, 0.5, 0.2));
    // A wall crosses the room, with a peephole that reaches `r` metres to each side.
    let r = 0.03;
    for (mode, samples, tolerance) in [(Mode::Reference, 32, 0.01), (Mode::Traced, 1, 0.02)] {
        let wall = [
            ([-1.5, -r], [0.0, 3.0]),
            ([r, 1.5], [0.0, 3.0]),
            ([-r, r], [0.0, 1.5 - r]),
            ([-r, r], [1.5 + r, 3.0]),
        ];
        let model = Model::default().cuboid(hot.clone(), [-1.5, 0.0, -3.0], [1.5, 3.0, 0.0]);
        wall.into_iter()
            .fold(model, |model, (x, y)| model.sheet(hot.clone(), x, y, -1.2))
            .save(&folder.path("furnace.gltf"));
        let room =
            "[[room]]\nname = 'furnace'\nmodel = 'furnace.gltf'\nfront = '+z'\nemission = 100";
        let mut renderer = lab.renderer(&folder.scene(room));
        let mut settings = settings(mode);
        settings.lamps_aov = true;
        let capture = renderer
            .still(
                &shot([0.0, 1.5, 0.1], [0.0, 1.5, -3.0], 2.0, 21.0),
                &settings,
                [32, 32],
                samples,
            )
            .unwrap();
        let found = mean(aov(&capture, Aov::Lamps));
        println!("{mode:?}: {found} of {expected}");
        assert!((found / expected - 1.0).abs().max_element() <= tolerance);
    }
}

const BLACK_BOX: &str = "[[room]]\nname = 'box'\nsize = [4, 3, 4]\nwall = [0.0, 0.0, 0.0]\nceiling = [0.0, 0.0, 0.0]\nfloor = [0.5, 0.5, 0.5]\n";

/// With black walls nothing comes back to the floor.
#[test]
fn a_lamp_follows_the_inverse_square_law_and_glass_follows_fresnel() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mut renderer = lab.renderer(
        &folder.scene(&format!("{BLACK_BOX}lamp = [{{ position = [0, 2, -2], candela = 40000 }}]")),
    );
    let floor = 0.5 * 40_000.0 / (PI * 4.0);
    for mode in [Mode::Traced, Mode::Parallax, Mode::Reference] {
        let mut settings = settings(mode);
        (settings.lamps_aov, settings.grazing_boost) = (true, 0.0);
        let capture = renderer
            .still(&shot([0.0, 3.0, 1.0], [0.0, 0.0, -2.0], 0.5, 23.0), &settings, [4, 4], 1)
            .unwrap();
        assert_near(
            luminance(mean(aov(&capture, Aov::Lamps))),
            floor,
            0.01,
            "the floor under the lamp",
        );
        // At 45 degrees a face of glass reflects 5.02%, and a sheet 2F / (1 + F).
        assert_near(
            window_luminance(&capture),
            floor * (1.0 - 0.1004 / 1.0502),
            0.01,
            "the same through glass",
        );
    }
}

#[test]
fn rays_pass_through_cut_outs_on_every_back_end() {
    unoptimised(|| {
        let folder = Folder::new();
        // The model has no texture coordinates, so each sheet reads its texture's one texel.
        let sheet = |alpha: f32| {
            let mut material = paint("leaf", [0.2, 0.6, 0.2]);
            material["alphaMode"] = json!("MASK");
            material["pbrMetallicRoughness"]["baseColorFactor"][3] = json!(alpha);
            material
        };
        let model = Model::default().sheet(sheet(0.2), [-1.0, 1.0], [1.0, 2.0], -1.0).sheet(
            sheet(0.8),
            [0.0, 1.0],
            [1.0, 2.0],
            -2.0,
        );
        model.save(&folder.path("leaves.gltf"));
        let scene = folder.scene(
            "[[room]]\nname = 'leaves'\nsize = [2, 2.5, 3]\nitem = [{ model = 'leaves.gltf' }]",
        );
        for &backend in Backend::ALL {
            let lab = Lab::on(backend);
            let mut renderer = lab.renderer_with_bakes_of(&scene, 64);
            for mode in [Mode::Traced, Mode::Parallax] {
                let found = depths(
                    &renderer
                        .still(
                            &shot([0.0, 1.5, 10.0], [0.0, 1.5, 0.0], 2.0, 21.0),
                            &settings(mode),
                            [2, 1],
                            1,
                        )
                        .unwrap(),
                );
                assert!(
                    (found[0] - 13.0).abs() < 0.03 && (found[1] - 12.0).abs() < 0.03,
                    "{found:?} in {mode:?} on {backend:?}"
                );
            }
        }
    });
}

#[test]
fn at_night_lace_passes_more_light_than_a_blind_and_a_blind_more_than_velvet() {
    let lab = Lab::new();
    let [bare, lace, blind, velvet] = ["none", "lace", "roller", "velvet"].map(|curtain| {
        let window =
            format!("[[building.window]]\nnear = [0, 1.7, 0]\ncurtains = '{curtain}'\nopening = 0");
        let mut renderer = studies(&lab, &format!("curtains = 'none'\n{window}"));
        let shot = shot([0.0, 1.7, 10.0], [0.0, 1.7, 0.0], 9.0, 21.0);
        luminance(mean(colours(
            renderer.still(&shot, &settings(Mode::Hybrid), [48, 48], 1).unwrap().radiance(),
        )))
    });
    println!("bare {bare:.2}, lace {lace:.2}, blind {blind:.2}, velvet {velvet:.2} cd/m²");
    assert!(lace > 1.3 * blind && blind > 2.0 * velvet);
    assert!(blind > 0.15 * bare, "a blind must glow");
}
