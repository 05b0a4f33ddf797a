//! The colours that each placed room has of its own.

use lamplight::glam::{DVec3, Vec3, vec2, vec3};
use lamplight::interiors::{Room, RoomKind, Window};
use lamplight::mesh::{Light, Material, Mesh};
use lamplight::{Mode, SceneBuilder};

use crate::support::sight::{coarse_renderer, mean_radiance, sight};
use crate::support::{Lab, settings, shot};

const SIZE: Vec3 = vec3(4.0, 3.0, 4.0);
/// The first keeps the modelled colours.
const IDS: [u32; 3] = [0, 6, 8];
const APART: f32 = 10.0;

fn material(name: &str, colour: Vec3) -> Material {
    let mut material = Material::default();
    (material.name, material.base_colour) = (name.to_owned(), colour.extend(1.0));
    material
}

#[test]
fn rooms_of_one_kind_differ_in_their_varied_materials_alike_in_every_tier() {
    let block = |x: f32, material: Material| {
        Mesh::cuboid(vec3(x - 0.6, 0.0, -3.0), vec3(x + 0.6, 1.2, -2.2), &material)
    };
    let mut furniture = block(-1.0, material("varied-fabric", vec3(0.3, 0.25, 0.2)));
    furniture.append(block(1.0, material("chest", Vec3::splat(0.3))));
    let mut glowing = material("panel", Vec3::ZERO);
    glowing.emissive = Vec3::splat(20.0);
    furniture.append(Mesh::cuboid(vec3(0.9, 1.8, -3.9), vec3(1.7, 2.6, -3.8), &glowing));
    let mut shell = RoomKind::plain_shell(SIZE, &material("varied-wall", Vec3::splat(0.5)));
    shell.materials.push(material("floor and ceiling", Vec3::splat(0.5)));
    for triangle in &mut shell.triangles {
        triangle.material = u32::from(shell.vertices[triangle.corners[0] as usize].normal.y != 0.0);
    }
    let lamp = Light { position: vec3(0.0, 2.2, -1.0), candela: Vec3::splat(300.0), spot: None };

    let mut builder = SceneBuilder::default();
    let kind = builder.add_kind(RoomKind::new("room", SIZE, shell, furniture, vec![lamp]));
    for (place, id) in (0..).zip(IDS) {
        let room =
            Room { id, ..Room::new(kind, DVec3::X * f64::from(place) * f64::from(APART), 0.0) };
        builder.add_building(&[room], &[Window::new(0, vec2(0.0, 1.5), vec2(3.0, 2.6))]).unwrap();
    }
    builder.add_shot(shot([0.0, 1.5, 4.0], [0.0, 1.5, 0.0], 40.0, 23.0));
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &builder.build().unwrap());

    let (wall, sofa, chest) = (vec3(0.0, 2.0, -4.0), vec3(-1.0, 0.6, -2.2), vec3(1.0, 0.6, -2.2));
    // Each room's radiance at a point, over the first's.
    let mut changes = |point: Vec3, mode, samples| {
        let [own, others @ ..] = [0.0, APART, 2.0 * APART].map(|x| {
            let view = sight(vec3(x, 1.5, 0.0), point + Vec3::X * x, 2.0, 0.4, 23.0);
            mean_radiance(&mut renderer, &view, &settings(mode), samples)
        });
        others.map(|other| other / own)
    };
    // The chest keeps its colour, and shows only what the walls do to the light.
    let of_light = changes(chest, Mode::Reference, 16);
    assert!(of_light.iter().all(|change| change.abs_diff_eq(Vec3::ONE, 0.3)), "{of_light:?}");
    // Paint changes only the light that bounces, and not what a thing emits.
    for mode in [Mode::Traced, Mode::Parallax] {
        let found = changes(vec3(1.3, 2.2, -3.8), mode, 1);
        assert!(
            found.iter().all(|change| change.abs_diff_eq(Vec3::ONE, 0.02)),
            "{mode:?}: {found:?}"
        );
    }
    for point in [wall, sofa, chest] {
        let truth = changes(point, Mode::Reference, 16);
        for (change, of_light) in truth.into_iter().zip(of_light) {
            assert_eq!(change.abs_diff_eq(of_light, 0.15), point == chest, "{change} at {point}");
        }
        for mode in [Mode::Traced, Mode::Parallax, Mode::Dual, Mode::Raster] {
            for (found, truth) in changes(point, mode, 1).into_iter().zip(truth) {
                let error = (found / truth - 1.0).abs().max_element();
                assert!(error < 0.1, "{mode:?} at {point}: {found} for {truth}");
            }
        }
    }
}
