//! The views of depth, normals, albedo, march steps and the light terms.

use lamplight::glam::Vec3;
use lamplight::interiors::DebugView;
use lamplight::{Capture, Mode, Renderer};

use crate::support::pictures::{assert_near, colours, mean, window_luminance};
use crate::support::sight::coarse_renderer;
use crate::support::{Folder, Lab, settings, shot};

const WALL: Vec3 = Vec3::new(0.6, 0.3, 0.1);

fn bare_room(lab: &Lab) -> Renderer {
    let room = "[[room]]\nname = 'bare'\nsize = [4, 2.9, 4]\nwall = [0.6, 0.3, 0.1]\n\
        lamp = [{ position = [0, 2.5, -2], candela = 30000 }]";
    coarse_renderer(lab, &Folder::new().scene(room))
}

/// Of the middle of the back wall, or with a wide `fov` of the whole room in the sun.
fn view(renderer: &mut Renderer, mode: Mode, view: DebugView, fov: f32) -> Capture {
    let (mut shot, mut settings) =
        (shot([0.0, 1.45, 2.5], [0.0, 1.45, 0.0], fov, 12.0), settings(mode));
    (shot.sun, settings.debug_view, settings.reflections) = (Some([20.0, 30.0]), view, false);
    renderer.still(&shot, &settings, [24, 24], 1).unwrap()
}

#[test]
fn each_tier_shows_the_back_walls_own_normal_colour_and_depth() {
    let lab = Lab::new();
    let mut renderer = bare_room(&lab);
    let mut seen = |mode, which| {
        let display =
            image::DynamicImage::from(view(&mut renderer, mode, which, 2.0).display().clone());
        mean(colours(&display.to_rgb32f()))
    };
    let depth = seen(Mode::Traced, DebugView::Depth);
    for mode in [Mode::Traced, Mode::Parallax, Mode::Dual, Mode::Raster] {
        let (normal, albedo) =
            (seen(mode, DebugView::Normals), seen(mode, DebugView::Albedo).powf(2.2));
        assert!(normal.abs_diff_eq(Vec3::new(0.5, 0.5, 1.0), 0.02), "{mode:?}: {normal}");
        assert!(albedo.abs_diff_eq(WALL, 0.04), "{mode:?}: {albedo}");
        assert!(seen(mode, DebugView::Depth).abs_diff_eq(depth, 0.01));
    }
    assert!(!seen(Mode::None, DebugView::Depth).abs_diff_eq(depth, 0.05), "the pane is nearer");
    // An empty room takes the brick map a step or two, which is blue, and `single` all its 32 and more.
    let [few, many] = [Mode::Parallax, Mode::Single].map(|mode| seen(mode, DebugView::Steps));
    assert!(few.z > 0.9 && few.x < 0.1 && many.x > 0.9 && many.z < 0.1, "{few} and {many}");
}

#[test]
fn the_light_terms_add_up_to_what_the_glass_lets_out() {
    const GLASS: f32 = 0.08 / 1.04;
    let lab = Lab::new();
    let mut renderer = bare_room(&lab);
    for mode in [Mode::Traced, Mode::Parallax] {
        let mut light = |mode, which| window_luminance(&view(&mut renderer, mode, which, 40.0));
        let terms = [DebugView::Sky, DebugView::Ground, DebugView::Lamps, DebugView::Sun]
            .map(|it| light(mode, it));
        let through_glass = light(mode, DebugView::Off) - light(Mode::None, DebugView::Off);
        assert!(terms.iter().all(|&term| term > 0.01 * through_glass), "{terms:?}");
        assert_eq!(light(mode, DebugView::Screens), 0.0);
        assert_near(
            terms.iter().sum::<f32>() * (1.0 - GLASS),
            through_glass,
            0.02,
            "the sum of the terms",
        );
    }
}
