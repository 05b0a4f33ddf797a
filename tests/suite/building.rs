//! Scenes that are built in memory.

use lamplight::glam::{DAffine3, DVec3, Vec3, dvec3, vec2, vec3};
use lamplight::interiors::{Room, RoomKind, Schedule, Window};
use lamplight::mesh::{Light, Material, Mesh};
use lamplight::{Aov, Mode, Renderer, RendererOptions, SceneBuilder};

use crate::support::pictures::{assert_near, colours, depths, flags, luminance};
use crate::support::{Lab, settings, shot};

const SIZE: Vec3 = vec3(4.0, 3.0, 5.0);

fn empty_room() -> RoomKind {
    RoomKind::new(
        "empty",
        SIZE,
        RoomKind::plain_shell(SIZE, &Material::default()),
        Mesh::default(),
        Vec::new(),
    )
}

fn window() -> Window {
    Window::new(0, vec2(1.0, 1.5), vec2(1.0, 1.0))
}

#[test]
fn each_building_has_glass_where_its_turned_and_mirrored_rooms_put_it() {
    let mut builder = SceneBuilder::default();
    let kind = builder.add_kind(empty_room());
    let far = dvec3(3e6, 0.0, 0.0);
    builder.add_building(&[Room::new(kind, far, 0.0)], &[window()]).unwrap();
    let turned = Room::new(kind, far + DVec3::X * 20.0, std::f32::consts::FRAC_PI_2);
    builder.add_building(&[Room { mirrored: true, scale: 2.0, ..turned }], &[window()]).unwrap();
    builder.add_shot(shot([3e6 + 1.0, 1.5, 4.0], [3e6 + 1.0, 1.5, 0.0], 5.0, 12.0));
    builder.add_shot(shot([3e6 + 24.0, 3.0, 2.0], [3e6 + 20.0, 3.0, 2.0], 5.0, 12.0));
    let (scene, lab) = (builder.build().unwrap(), Lab::new());
    let mut renderer = lab.renderer(&scene);
    for (shot, depth) in scene.shots().iter().zip([9.0, 14.0]) {
        let capture = renderer.still(shot, &settings(Mode::Reference), [3, 3], 1).unwrap();
        assert_eq!(flags(&capture, Aov::Mask), [true; 9]);
        assert_near(depths(&capture)[4], depth, 1e-3, "the back wall");
    }
}

#[test]
fn a_lamp_lights_a_mesh_by_the_inverse_square_law_while_it_burns() {
    let mut builder = SceneBuilder::default();
    let ground = Mesh::cuboid(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0), &Material::default());
    builder.add_mesh(ground, &[DAffine3::IDENTITY]).unwrap();
    let lamp = Light { position: Vec3::Y, candela: Vec3::splat(4000.0), spot: None };
    builder.add_light(lamp, DVec3::Y, Schedule::Daily { on: 22.0, off: 23.5 }).unwrap();
    builder.add_shot(shot([0.0, 3.0, 3.0], [0.0; 3], 2.0, 23.0));
    let (scene, lab) = (builder.build().unwrap(), Lab::new());
    let mut renderer = lab.renderer(&scene);
    let [lit, dark] = [23.0, 23.9].map(|hour| {
        let shot = shot([0.0, 3.0, 3.0], [0.0; 3], 2.0, hour);
        luminance(
            colours(renderer.still(&shot, &settings(Mode::Hybrid), [3, 3], 1).unwrap().radiance())
                [4],
        )
    });
    assert_near(
        lit - dark,
        4000.0 / 4.0 / std::f32::consts::PI,
        0.06,
        "white ground 2 m under a lamp",
    );
}

#[test]
fn what_would_read_outside_a_table_is_refused_by_name() {
    let mut builder = SceneBuilder::default();
    let message = |error: anyhow::Error| format!("{error:#}");
    let room = Room::new(0, DVec3::ZERO, 0.0);
    assert!(message(builder.add_building(&[room], &[]).unwrap_err()).contains("there are 0 kinds"));
    assert!(message(builder.clone().build().unwrap_err()).contains("at least one shot"));

    let mut broken = empty_room();
    broken.mesh.triangles[3].corners[1] = 999;
    assert!(
        message(builder.add_mesh(broken.mesh.clone(), &[]).unwrap_err()).contains("triangle 3")
    );
    builder.add_kind(broken);
    assert!(
        message(builder.add_building(&[], &[window()]).unwrap_err()).contains("there are 0 rooms")
    );
    builder.add_shot(shot([0.0; 3], [1.0; 3], 40.0, 12.0));
    let error =
        Renderer::new(Lab::new().device(), &builder.build().unwrap(), RendererOptions::default())
            .err();
    assert!(message(error.unwrap()).contains("the room `empty`: triangle 3"));
}
