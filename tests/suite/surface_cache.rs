//! The light that is baked on a room's own surfaces: leaks, soft shadows, many lamps and glass in
//! its side walls.

use std::collections::HashMap;
use std::f32::consts::PI;

use lamplight::glam::{Vec3, vec3};
use lamplight::{Aov, Capture, Mode, Scene};

use crate::support::model::{Model, paint};
use crate::support::pictures::{aov, assert_near, colours, luminance, mean, share};
use crate::support::sight::{
    coarse_renderer, glowing, lamplight_at, mean_radiance, points_seen, sight,
};
use crate::support::{Folder, Lab, settings, shared, shot};

const ROOM: &str =
    "[[room]]\nname = 'room'\nsize = [4, 3, 4]\nitem = [{ model = 'things.gltf' }]\n";
const BLACK_WALLS: &str = "wall = [0, 0, 0]\nfloor = [0, 0, 0]\nceiling = [0, 0, 0]\n";

fn scene(things: &Model, keys: &str) -> Scene {
    let folder = Folder::new();
    things.save(&folder.path("things.gltf"));
    folder.scene(&format!("{ROOM}{keys}"))
}

#[test]
fn no_light_passes_a_thin_wall_at_any_angle() {
    let lab = Lab::new();
    // A lamp with a ray, one with a baked shadow, and an emissive panel are all on the left.
    let lamps = "lamp = [{ position = [-1, 2.3, -2], candela = 150 }, \
        { position = [-1, 1, -1], candela = 100, radius = 0.1 }]";
    for (thickness, slant) in [(0.06, 0.0), (0.06, 0.2), (0.0, 0.07)] {
        let side = |x: f32| {
            [(0.0, 0.0), (0.0, -4.0), (3.0, -4.0), (3.0, 0.0)]
                .map(|(y, z)| vec3(x - slant * z, y, z))
        };
        let faces = [side(thickness), {
            let mut back = side(0.0);
            back.reverse();
            back
        }];
        let things = Model::default()
            .quads(paint("wall", [0.7; 3]), &faces[..if thickness > 0.0 { 2 } else { 1 }])
            .sheet(glowing("panel", [1.0; 3]), [-1.5, -0.5], [1.0, 2.0], -3.5);
        let mut renderer = coarse_renderer(&lab, &scene(&things, lamps));
        let mut settings = settings(Mode::Traced);
        settings.lamps_aov = true;
        let [lit, dark] = [[-1.9, 0.0], [1.9, 0.3]].map(|[x, target]| {
            let shot = shot([x, 1.4, 0.4], [target, 1.4, -2.0], 90.0, 23.0);
            let capture = renderer.still(&shot, &settings, [96, 96], 1).unwrap();
            let seen = points_seen(&capture, &shot).into_iter().zip(aov(&capture, Aov::Lamps));
            let is_on_this_side = |point: Vec3| {
                point.z < -0.01
                    && (point.x + slant * point.z - 0.5 * thickness) * (x as f32).signum()
                        > 0.45 * thickness - 1e-4
            };
            seen.filter(|&(point, _)| is_on_this_side(point))
                .map(|(_, light)| light)
                .collect::<Vec<_>>()
        });
        let lit = luminance(mean(lit));
        // A seam would be a hundred pixels or more.
        let seam = dark.iter().filter(|&&light| luminance(light) > 1e-3 * lit).count();
        let leak = luminance(mean(dark)) / lit;
        println!(
            "a wall of {thickness} m at a slant of {slant}: {leak:e} passes, and {seam} pixels are lit"
        );
        assert!(leak < 5e-4 && (thickness == 0.0 || seam <= 3));
    }
}

/// The lamp's disc is 1 m before a screen's edge, and the wall is 1 m behind that. So a point on the
/// wall sees the part of the disc that lies beyond a chord as far from its middle as the point is
/// from the edge of the hard shadow.
#[test]
fn a_lamp_with_a_radius_casts_the_penumbra_of_a_disc() {
    const RADIUS: f32 = 0.25;
    let things = Model::default()
        .sheet(paint("wall", [0.5; 3]), [-1.0, 1.0], [1.0, 2.0], -3.0)
        .sheet(paint("screen", [0.0; 3]), [-1.0, 1.0], [1.5, 2.5], -2.0);
    let lamp = format!(
        "{BLACK_WALLS}lamp = [{{ position = [0, 1.5, -1], candela = 400, radius = {RADIUS} }}]"
    );
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &scene(&things, &lamp));
    for chord in [-1.2_f32, -0.5, 0.0, 0.5, 1.2] {
        let within = chord.clamp(-1.0, 1.0);
        let seen = (within.acos() - within * (1.0 - within * within).sqrt()) / PI;
        let point = vec3(0.0, 1.5 + chord * RADIUS, -3.0);
        let unshadowed = 0.5 / PI * 400.0 * 2.0 / point.distance(vec3(0.0, 1.5, -1.0)).powi(3);
        for mode in [Mode::Traced, Mode::Parallax, Mode::Reference] {
            // From below, to see past the screen.
            let shot = shot([0.0, 0.0, 0.01], point.as_dvec3().into(), 0.5, 23.0);
            let mut settings = settings(mode);
            settings.lamps_aov = true;
            let found =
                mean(aov(&renderer.still(&shot, &settings, [8, 8], 8).unwrap(), Aov::Lamps)).x
                    / unshadowed;
            assert!((found - seen).abs() < 0.06, "{found}, not {seen}, at {chord} in {mode:?}");
        }
    }
}

#[test]
fn each_of_forty_lamps_is_shadowed() {
    // The twenty strongest are red, and behind a wall. The blue ones are all 2 m from the point seen.
    let lamp = |index: u8| {
        let around = Vec3::X.rotate_z(f32::from(index)) * 1.2;
        let (z, colour, candela) =
            if index < 20 { (-3.5, "[1, 0, 0]", 90) } else { (-1.4, "[0, 0, 1]", 10) };
        format!(
            "{{ position = [{}, {}, {z}], colour = {colour}, candela = {candela} }}",
            around.x,
            around.y + 1.5
        )
    };
    let things =
        Model::default().cuboid(paint("wall", [0.5; 3]), [-2.0, 0.0, -3.06], [2.0, 3.0, -3.0]);
    let floor = [(-2.0, 0.0), (2.0, 0.0), (2.0, -4.0), (-2.0, -4.0)].map(|(x, z)| vec3(x, 0.06, z));
    let things = things.quads(paint("floor", [0.5, 0.0, 0.0]), &[floor]);
    let lamps = (0..40).map(lamp).collect::<Vec<_>>().join(", ");
    let lab = Lab::new();
    let mut renderer =
        coarse_renderer(&lab, &scene(&things, &format!("{BLACK_WALLS}lamp = [{lamps}]")));
    for mode in [Mode::Traced, Mode::Parallax, Mode::Reference] {
        let wall = lamplight_at(&mut renderer, vec3(0.0, 1.5, -3.0), mode);
        assert_near(wall.z, 0.5 / PI * 20.0 * 10.0 / 4.0 * 0.8, 0.03, &format!("in {mode:?}"));
        let floor = lamplight_at(&mut renderer, vec3(0.0, 0.06, -2.0), mode);
        assert!(floor.x < 0.01, "{floor} in {mode:?}");
    }
}

/// A dado stands 7 mm off each side wall, and a panel covers the back wall but for a strip in each
/// corner. So the strip's texels lie behind the dado, or wholly or partly under the panel.
#[test]
fn a_strip_between_a_dado_and_a_panel_has_no_blotch() {
    let sides = |x: f32| {
        let side =
            |x: f32| [(0.0, 0.0), (0.0, -4.0), (2.0, -4.0), (2.0, 0.0)].map(|(y, z)| vec3(x, y, z));
        let mut right = side(x);
        right.reverse();
        [side(-x), right]
    };
    let keys = "wall = [0.5, 0.5, 0.5]\nfloor = [0, 0, 0]\nceiling = [0, 0, 0]\n\
        lamp = [{ position = [0, 1, -1], candela = 400, radius = 0.1 }]";
    let lab = Lab::new();
    // Without walls of its own, the room is closed only where nothing covers its box.
    for has_walls in [false, true] {
        let mut things = Model::default().quads(paint("dado", [0.0; 3]), &sides(1.993)).sheet(
            paint("panel", [0.0; 3]),
            [-1.96, 1.96],
            [0.0, 2.0],
            -3.993,
        );
        if has_walls {
            let wall = || paint("wall", [0.5; 3]);
            things = things.quads(wall(), &sides(2.0)).sheet(wall(), [-2.0, 2.0], [0.0, 3.0], -4.0);
        }
        let mut renderer = coarse_renderer(&lab, &scene(&things, keys));
        for step in 0..8_u8 {
            let point =
                vec3([-1.978, 1.978][usize::from(step % 2)], 0.4 + 0.15 * f32::from(step), -4.0);
            let direct = 0.5 / PI * 400.0 * 3.0 / point.distance(vec3(0.0, 1.0, -1.0)).powi(3);
            let found = lamplight_at(&mut renderer, point, Mode::Traced).x;
            assert_near(found, direct, 0.3, &format!("the strip at {point}, walled: {has_walls}"));
        }
    }
}

/// The post is shorter than the texels' spacing, so they all lie at its ends, inside the blocks.
#[test]
fn a_round_post_with_both_ends_buried_is_lit() {
    let corner = |step: u8, y: f32| {
        let (sine, cosine) = (f32::from(step % 12) * PI / 6.0 + 0.1).sin_cos();
        vec3(0.04 * sine, y, 0.04 * cosine - 2.0)
    };
    let side = |step| {
        [(step, 1.46), (step + 1, 1.46), (step + 1, 1.54), (step, 1.54)]
            .map(|(step, y)| corner(step, y))
    };
    let things = Model::default()
        .quads(paint("post", [0.5; 3]), &Vec::from_iter((0..12).map(side)))
        .cuboid(paint("base", [0.0; 3]), [-0.1, 1.3, -2.1], [0.1, 1.48, -1.9])
        .cuboid(paint("cap", [0.0; 3]), [-0.1, 1.52, -2.1], [0.1, 1.7, -1.9]);
    let lamp = format!(
        "{BLACK_WALLS}lamp = [{{ position = [0, 1.5, -0.2], candela = 400, radius = 0.06 }}]"
    );
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &scene(&things, &lamp));
    let found = lamplight_at(&mut renderer, vec3(0.0, 1.5, -1.96), Mode::Traced).x;
    assert_near(found, 0.5 / PI * 400.0 / 1.76_f32.powi(2), 0.15, "the post");
}

/// A full room merges its small pieces, and each group shares one texel.
#[test]
fn thousands_of_small_pieces_are_lit_where_they_show() {
    let tile = |index: u16, pitch: f32, z: f32| {
        let low = vec3(f32::from(index % 40) * pitch - 1.0, f32::from(index / 40) * pitch + 0.5, z);
        [Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Y].map(|it| low + it * 0.9 * pitch)
    };
    // The second layer is covered, but for what shows through the joints of the first.
    let layers = [(0.05, -3.0), (0.047, -3.01)];
    let tiles: Vec<_> =
        (0..1600).flat_map(|index| layers.map(|(pitch, z)| tile(index, pitch, z))).collect();
    let things = Model::default().quads(paint("tile", [0.5; 3]), &tiles);
    let lamp =
        format!("{BLACK_WALLS}lamp = [{{ position = [0, 1.5, -1], candela = 400, radius = 0.1 }}]");
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &scene(&things, &lamp));
    let mut settings = settings(Mode::Traced);
    settings.lamps_aov = true;
    let shot = shot([0.0, 1.5, 0.4], [0.0, 1.5, -3.0], 35.0, 23.0);
    let capture = renderer.still(&shot, &settings, [96, 96], 1).unwrap();
    let seen = points_seen(&capture, &shot).into_iter().zip(aov(&capture, Aov::Lamps));
    let ratios: Vec<_> = (seen.filter(|(point, _)| (point.z + 3.0).abs() < 0.002))
        .map(|(point, light)| {
            light.x / (0.5 / PI * 400.0 * 2.0 / point.distance(vec3(0.0, 1.5, -1.0)).powi(3))
        })
        .collect();
    let wrong = share(ratios.iter().map(|ratio| (ratio - 1.0).abs() > 0.1));
    println!("{wrong} of {} points on the tiles are over 10% off", ratios.len());
    assert!(ratios.len() > 5000 && wrong < 0.01);
}

/// Each room's mean luminance, by its colour in the room AOV.
fn room_luminances(capture: &Capture) -> HashMap<[u32; 3], f32> {
    let mut rooms = HashMap::<_, Vec<Vec3>>::new();
    let pixels = aov(capture, Aov::Room).into_iter().zip(colours(capture.radiance()));
    for ((room, colour), _) in pixels.zip(aov(capture, Aov::Mask)).filter(|(_, mask)| mask.x > 0.5)
    {
        rooms.entry(room.to_array().map(f32::to_bits)).or_default().push(colour);
    }
    rooms.retain(|_, pixels| pixels.len() >= 100);
    rooms.into_iter().map(|(room, pixels)| (room, luminance(mean(pixels)))).collect()
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn a_tower_that_is_glazed_all_round_is_as_bright_as_it_should_be() {
    let (lab, scene) =
        (Lab::new(), Scene::load(&shared("faults/glazed-tower/scene.toml"), None).unwrap());
    let mut renderer = coarse_renderer(&lab, &scene);
    for shot in scene.shots() {
        let mut draw =
            |mode| room_luminances(&renderer.still(shot, &settings(mode), [160, 120], 16).unwrap());
        let exact = draw(Mode::Reference);
        assert!(exact.len() >= 6);
        for mode in [Mode::Traced, Mode::Parallax] {
            let errors =
                draw(mode).into_iter().map(|(room, found)| (found / exact[&room] - 1.0).abs());
            let worst = errors.fold(0.0, f32::max);
            println!("glazed tower, {}, {mode:?}: the worst room is {worst:.3} off", shot.name);
            assert!(worst < 0.1);
        }
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn a_lamp_shade_is_as_bright_as_the_path_tracer_finds() {
    let (lab, scene) =
        (Lab::new(), Scene::load(&shared("faults/lamp-shade/scene.toml"), None).unwrap());
    let mut renderer = lab.renderer_with_bakes_of(&scene, 128);
    let whole = &scene.shots()[0];
    let capture = renderer.still(whole, &settings(Mode::Traced), [160, 120], 1).unwrap();
    let points = points_seen(&capture, whole);
    for (what, pixel, fov) in [("shade", 160 * 54 + 46, 1.2), ("brass", 160 * 76 + 58, 2.6)] {
        let shot = shot(whole.eye.into(), points[pixel].as_dvec3().into(), fov, 23.0);
        let [traced, exact] = [(Mode::Traced, 4), (Mode::Reference, 128)].map(|(mode, samples)| {
            let mut settings = settings(mode);
            settings.lamps_aov = true;
            mean(aov(&renderer.still(&shot, &settings, [16, 16], samples).unwrap(), Aov::Lamps))
        });
        println!("{what}: {traced}, and {exact} by paths");
        assert!(traced.abs_diff_eq(exact, 0.12 * exact.max_element()));
    }
}

#[test]
fn at_a_slant_a_rough_floor_mirrors_the_chest_that_hides_a_lit_wall() {
    let mut boards = paint("boards", [0.0; 3]);
    boards["pbrMetallicRoughness"]["roughnessFactor"] = 0.35.into();
    boards["extensions"] = serde_json::json!({});
    let things = Model::default()
        .cuboid(boards, [-1.9, 0.0, -3.9], [1.9, 0.03, -0.3])
        .cuboid(glowing("wall", [1.0; 3]), [1.9, 0.0, -3.9], [1.95, 2.9, -0.3])
        .cuboid(paint("chest", [0.0; 3]), [1.2, 0.0, -3.0], [1.6, 0.8, -1.0]);
    let keys =
        format!("{BLACK_WALLS}emission = 100\nlamp = [{{ position = [0, 2, -2], candela = 0 }}]");
    let lab = Lab::new();
    let mut renderer = coarse_renderer(&lab, &scene(&things, &keys));
    let view = sight(vec3(-1.8, 1.2, 0.0), vec3(1.0, 0.03, -1.8), 0.1, 0.05, 23.0);
    let [reference, traced, parallax] =
        [(Mode::Reference, 64), (Mode::Traced, 1), (Mode::Parallax, 1)].map(|(mode, samples)| {
            luminance(mean_radiance(&mut renderer, &view, &settings(mode), samples))
        });
    println!(
        "the floor before a chest: {traced} and {parallax} cd/m², and {reference} in `reference`"
    );
    // The probe alone gives it 0.3 cd/m² or more.
    assert!([traced, parallax].iter().all(|found| (found - reference).abs() < 0.05));
}
