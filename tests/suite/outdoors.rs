//! The surfaces of a user's own building.

use std::f32::consts::PI;

use image::{Rgb, RgbImage};
use lamplight::glam::{DAffine3, DVec3, Vec3, vec3};
use lamplight::interiors::Schedule;
use lamplight::mesh::{Alpha, Light, Material, Mesh};
use lamplight::{Backend, Mode, SceneBuilder};
use serde_json::json;

use crate::support::model::Model;
use crate::support::pictures::{assert_near, colours, luminance, mean};
use crate::support::unoptimised::unoptimised;
use crate::support::{Folder, Lab, settings, shot};

#[test]
fn a_terrace_keeps_its_pattern_however_thin_it_is_scaled() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let checks = RgbImage::from_fn(64, 64, |x, y| Rgb([255 * ((x / 4 + y / 4) % 2) as u8; 3]));
    checks.save(folder.path("checks.png")).unwrap();
    let tiles = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } });
    let terrace = Model::default().cuboid(tiles, [-2.0, -4.0, -2.0], [2.0, 0.0, 2.0]);
    let terrace = terrace.mapped(|point| [point.x / 4.0, point.z / 4.0]).with_picture("checks.png");
    terrace.save(&folder.path("terrace.gltf"));

    let from_above = shot([0.0, 11.0, 0.1], [0.0, 5.0, 0.0], 30.0, 12.0);
    for thickness in [1.0, 0.02] {
        let place = format!("position = [0, 5, 0]\nscale = [1, {thickness}, 1]");
        let scene = folder.scene(&format!("[[building]]\nmodel = 'terrace.gltf'\n{place}"));
        let capture = lab.renderer(&scene).still(&from_above, &settings(Mode::Flat), [48, 48], 1);
        let mut levels: Vec<f32> =
            colours(capture.unwrap().radiance()).into_iter().map(luminance).collect();
        levels.sort_by(f32::total_cmp);
        let [dark, light] = [1, 3].map(|quarter| levels[levels.len() * quarter / 4]);
        assert!(light > 4.0 * dark, "{dark} and {light} cd/m² at {thickness}");
    }
}

/// A square that faces up.
fn level(half_side: f32, height: f32, material: Material) -> Mesh {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    Mesh::quad(corners.map(|(x, z)| vec3(x * half_side, height, z * half_side)), material)
}

fn grey(albedo: f32, alpha: f32) -> Material {
    let blending = if alpha < 1.0 { Alpha::Blend } else { Alpha::Opaque };
    Material {
        base_colour: Vec3::splat(albedo).extend(alpha),
        alpha: blending,
        ..Material::default()
    }
}

/// The cd/m² at the origin at night, from above, in `hybrid` and in `reference`. A lamp at a height
/// of 10 m has `candela`.
fn seen(lab: &Lab, meshes: &[Mesh], candela: f32) -> [f32; 2] {
    let mut builder = SceneBuilder::default();
    for mesh in meshes {
        builder.add_mesh(mesh.clone(), &[DAffine3::IDENTITY]).unwrap();
    }
    let lamp = Light { position: Vec3::Y * 10.0, candela: Vec3::splat(candela), spot: None };
    builder.add_light(lamp, DVec3::ZERO, Schedule::Always).unwrap();
    let view = shot([0.0, 0.8, 0.6], [0.0; 3], 2.0, 23.0);
    builder.add_shot(view.clone());
    let mut renderer = lab.renderer(&builder.build().unwrap());
    [Mode::Hybrid, Mode::Reference].map(|mode| {
        let capture = renderer.still(&view, &settings(mode), [16, 16], 8).unwrap();
        luminance(mean(colours(capture.radiance())))
    })
}

#[test]
fn a_blended_surface_casts_and_takes_shadows() {
    unoptimised(|| {
        const CANDELA: f32 = 200_000.0;
        let ground = || level(9.0, 0.0, grey(0.5, 1.0));
        let canopy = |height, alpha| level(1.0, height, grey(0.0, alpha));
        let lit = 0.5 / PI * CANDELA / 100.0;
        let film = || level(0.5, 0.2, grey(0.5, 0.5));
        let black_ground = || level(9.0, 0.0, Material { metallic: 1.0, ..grey(0.0, 1.0) });
        let dome = Material { casts_shadows: false, ..grey(0.0, 1.0) };
        let cases = [
            ("under two canopies", vec![ground(), canopy(3.0, 0.25), canopy(4.0, 0.6)], 0.3),
            ("under a shell", vec![ground(), level(1.0, 3.0, dome)], 1.0),
            ("a lit film", vec![black_ground(), film()], 0.5 / 0.98_f32.powi(2)),
            ("a shaded film", vec![black_ground(), film(), canopy(3.0, 1.0)], 0.0),
            ("under a roof with a decal", vec![ground(), canopy(3.0, 0.5), canopy(3.0, 1.0)], 0.0),
        ];
        for lab in [Lab::new(), Lab::on(Backend::Compute)] {
            for (what, meshes, share) in &cases {
                for found in seen(&lab, meshes, CANDELA) {
                    assert!((found / lit - share).abs() < 0.03, "{what}: {found} of {lit} cd/m²");
                }
            }
        }
    });
}

#[test]
fn a_sign_lights_the_ground_from_its_front() {
    const LUMINANCE: f32 = 2000.0;
    let lab = Lab::new();
    let glowing = Material { emissive: Vec3::splat(LUMINANCE), metallic: 1.0, ..grey(0.0, 1.0) };
    let ground = || level(9.0, 0.0, grey(0.5, 1.0));
    for half_side in [0.05, 3.0] {
        let turned_up = level(half_side, 2.0, glowing.clone());
        let mut turned_down = turned_up.clone();
        turned_down.triangles.iter_mut().for_each(|triangle| triangle.corners.reverse());
        let [up, down] = [turned_up, turned_down].map(|sign| seen(&lab, &[ground(), sign], 0.0));
        // The form factor from a point to a parallel square that is centred over it.
        let reach = half_side / half_side.hypot(2.0);
        let expected = 0.5 * LUMINANCE * 4.0 / PI * reach * reach.atan();
        for (up, down) in up.into_iter().zip(down) {
            assert_near(down - up, expected, 0.08, &format!("a sign of {} m", 2.0 * half_side));
        }
    }
}

#[test]
fn dark_rough_ground_has_the_sheen_of_the_twilight_ahead() {
    let mut builder = SceneBuilder::default();
    let slate = Material { roughness: 0.55, metallic: 0.0, ..grey(0.04, 1.0) };
    builder.add_mesh(level(50.0, 0.0, slate), &[DAffine3::IDENTITY]).unwrap();
    let looking = |z: f64| {
        let mut view = shot([0.0, 1.0, -4.0 * z], [0.0; 3], 2.0, 20.0);
        view.sun = Some([0.0, -3.0]);
        view
    };
    builder.add_shot(looking(1.0));
    let lab = Lab::new();
    let mut renderer = lab.renderer(&builder.build().unwrap());
    let [towards, away] = [1.0, -1.0].map(|z| {
        let [found, truth] = [Mode::Hybrid, Mode::Reference].map(|mode| {
            let capture = renderer.still(&looking(z), &settings(mode), [16, 16], 16).unwrap();
            luminance(mean(colours(capture.radiance())))
        });
        println!("looking along {z}: {found} of {truth} cd/m²");
        assert_near(found, truth, 0.06, "the ground");
        found
    });
    assert!(towards > 1.5 * away, "{towards} and {away} cd/m²");
}
