//! Light that crosses a window at night: a room's lamp on the pavement, and a street lamp in a room.

use std::f32::consts::PI;

use lamplight::glam::{Vec3, vec3};
use lamplight::{Mode, Renderer};

use crate::support::model::{Model, paint};
use crate::support::pictures::{assert_near, luminance};
use crate::support::sight::{building, coarse_renderer, hut, mean_radiance, scenery, sight};
use crate::support::{Folder, Lab, settings};

const BLACK_ROOM: &str =
    "[[room]]\nname = 'black'\nsize = [4, 2.9, 4]\nwall = [0, 0, 0]\nceiling = [0, 0, 0]\n";

fn added_light(renderers: &mut [Renderer; 2], through: Vec3, point: Vec3, mode: Mode) -> f32 {
    let (shot, mut settings) = (sight(through, point, 0.3, 0.01, 23.0), settings(mode));
    settings.grazing_boost = 0.0;
    let [with, without] =
        renderers.each_mut().map(|it| luminance(mean_radiance(it, &shot, &settings, 4)));
    with - without
}

#[test]
fn a_lamp_throws_the_shape_of_its_window_and_bars_on_the_pavement() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let shop = hut().cuboid(paint("stone", [0.5; 3]), [-8.0, -0.1, -0.01], [8.0, 0.0, 8.0]);
    let shop = building(&folder, "shop", &shop);
    let mut renderers = [4000, 0].map(|candela| {
        let lamp = format!(
            "floor = [0, 0, 0]\nlamp = [{{ position = [0, 2.7, -1], candela = {candela} }}]\n"
        );
        coarse_renderer(
            &lab,
            &folder.scene(&format!("{BLACK_ROOM}{lamp}{shop}frame = 'sash-two'\n")),
        )
    });
    for mode in [Mode::Hybrid, Mode::Flat, Mode::Reference] {
        // The room is placed to fit its pane, so the pool is found by looking along the pavement.
        let mut at = |x: f32, z: f32| {
            added_light(&mut renderers, vec3(x, 1.0, z + 0.1), vec3(x, 0.0, z), mode)
        };
        let (pane, upright, beside, under_sill) =
            (at(0.7, 0.9), at(0.0, 0.9), at(3.0, 0.9), at(0.7, 0.15));
        println!(
            "{mode:?}: {pane} cd/m² in the pool, {upright} behind the bar, {beside} and {under_sill} outside it"
        );
        assert!(pane > 15.0 && upright.max(beside).max(under_sill) < 0.1 * pane);
    }
    let [hybrid, exact] = [Mode::Hybrid, Mode::Reference]
        .map(|mode| added_light(&mut renderers, vec3(0.7, 1.0, 1.0), vec3(0.7, 0.0, 0.9), mode));
    assert_near(hybrid, exact, 0.08, "the pool");
}

#[test]
fn the_pool_of_a_wide_lamp_fades_at_its_edge_as_the_path_tracers_does() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let shop = hut().cuboid(paint("stone", [0.5; 3]), [-8.0, -0.1, -0.01], [8.0, 0.0, 8.0]);
    let shop = building(&folder, "shop", &shop);
    let mut renderers = [4000, 0].map(|candela| {
        let lamp = format!(
            "floor = [0, 0, 0]\nlamp = [{{ position = [0, 2.3, -2], candela = {candela}, radius = 0.5 }}]\n"
        );
        coarse_renderer(&lab, &folder.scene(&format!("{BLACK_ROOM}{lamp}{shop}")))
    });
    // Sideways along the pavement, from within the pool to beyond it.
    let [hybrid, exact] = [Mode::Hybrid, Mode::Reference].map(|mode| {
        [1.5, 2.0, 2.3, 2.6, 2.9, 3.2, 3.5, 3.8]
            .map(|x| added_light(&mut renderers, vec3(x, 1.0, 2.1), vec3(x, 0.0, 2.0), mode))
    });
    println!("cd/m² across the edge: {hybrid:?} against {exact:?}");
    assert!(exact[7] < 0.05 * exact[0]);
    assert!(std::iter::zip(hybrid, exact).all(|(a, b)| (a - b).abs() < 0.1 * exact[0]));
}

#[test]
fn a_street_lamp_throws_a_patch_into_a_dark_room() {
    let (lab, folder, lamp) = (Lab::new(), Folder::new(), vec3(0.0, 5.0, 4.0));
    let hut = building(&folder, "hut", &hut());
    let post = Model::default().cuboid(paint("post", [0.0; 3]), [9.0, 0.0, 0.0], [9.1, 1.0, 0.1]);
    let post = scenery(&folder, "post", &post);
    let mut renderers = [20_000, 0].map(|candela| {
        let light =
            format!("light = [{{ position = {:?}, candela = {candela} }}]\n", lamp.to_array());
        let text =
            format!("{BLACK_ROOM}floor = [0.5, 0.5, 0.5]\n{hut}power = false\n{post}{light}");
        coarse_renderer(&lab, &folder.scene(&text))
    });
    let (lit, shaded) = (vec3(0.0, 0.0, -2.0), vec3(1.8, 0.0, -2.0));
    // A sheet of glass passes about 90% at 40 degrees, on the way in and on the way out.
    let expected = 0.5 / PI * 20_000.0 * lamp.y / lamp.distance(lit).powi(3) * 0.9 * 0.9;
    for mode in [Mode::Traced, Mode::Parallax, Mode::Reference] {
        let [patch, beside] = [lit, shaded]
            .map(|point| added_light(&mut renderers, vec3(0.3, 1.7, 0.0), point, mode));
        println!("{mode:?}: {patch} cd/m² in the patch, of {expected}; {beside} beside it");
        // Each room has a tint of its own.
        assert_near(patch, expected, 0.15, &format!("the patch in {mode:?}"));
        assert!(beside < 0.1 * patch);
    }
}

#[test]
fn a_blind_in_the_sun_lights_the_room_behind_it() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let hut = building(&folder, "hut", &hut()).replace("'none'", "'roller'");
    let scene =
        folder.scene(&format!("[[room]]\nname = 'bare'\nsize = [4, 2.9, 4]\n{hut}power = false\n"));
    let mut renderer = coarse_renderer(&lab, &scene);
    let mut shot = sight(vec3(0.0, 0.85, 0.0), vec3(0.0, 1.5, -4.0), 0.3, 0.2, 12.0);
    shot.sun = Some([0.0, 30.0]);
    let [traced, exact] = [(Mode::Traced, 4), (Mode::Reference, 64)].map(|(mode, samples)| {
        luminance(mean_radiance(&mut renderer, &shot, &settings(mode), samples))
    });
    println!("behind a sunlit blind: {traced} cd/m², and {exact} by paths");
    assert_near(traced, exact, 0.12, "the back wall");
}
