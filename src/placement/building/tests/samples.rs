//! Other people's buildings.

use std::path::PathBuf;

use super::*;
use crate::geometry::solid::Solid;

const SCENES: [&str; 5] =
    ["house", "4story", "bay-window-apartment", "residential-tower", "skyscraper"];

fn load(name: &str) -> (SceneFile, Model) {
    let shared = PathBuf::from(std::env::var_os("LAMPLIGHT_SHARED").expect("LAMPLIGHT_SHARED"));
    let source = Source::disk(shared.join(format!("scenes/building-{name}.toml")));
    let file = SceneFile::read(&source).unwrap();
    let model = Model::load(&source.sibling(&file.buildings[0].model)).unwrap();
    (file, model)
}

/// The share of the glass pixels in the scene's shot, at 160 x 120, that are windows.
fn window_share(file: &SceneFile, placed: &Placed) -> f32 {
    let (entry, shot, shape) = (&file.buildings[0], &file.shots[0], &placed.world.shapes[0]);
    let solid = Solid::new(&shape.mesh, entry.scale.as_vec3(), |_| true);
    let eye = (shot.eye.unwrap() - entry.position).as_vec3();
    let forward = (shot.target.unwrap() - shot.eye.unwrap()).normalize().as_vec3();
    let right = forward.cross(Vec3::Y).normalize();
    let pixel = (shot.fov.unwrap() / 2.0).to_radians().tan() / 60.0;
    let (mut glass, mut windows) = (0, 0);
    for (x, y) in (-80..80).flat_map(|x| (-60..60).map(move |y| (x as f32 + 0.5, y as f32 + 0.5))) {
        let way = (forward + (right * x + right.cross(forward) * y) * pixel).normalize();
        let Some(&(_, triangle)) = solid.hits(eye, way, f32::MAX).first() else { continue };
        let material = &shape.mesh.materials[shape.mesh.triangles[triangle].material as usize];
        glass += u32::from(entry.glass.iter().flatten().any(|name| *name == material.name));
        let faces_eye = area_vector(solid.triangles[triangle]).dot(way) < 0.0;
        windows += u32::from(shape.window_of_triangle[triangle].is_some() && faces_eye);
    }
    windows as f32 / glass as f32
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn nearly_all_the_glass_in_view_is_windows() {
    for name in SCENES {
        let (file, model) = load(name);
        let placed = Placed::new(&file, &model).unwrap();
        let share = window_share(&file, &placed);
        let (windows, rooms) = (placed.world.windows.len(), placed.world.rooms.len());
        println!("{name}: {windows} windows, {rooms} rooms, {:.1}% of the glass", 100.0 * share);
        println!("  floors {:?}\n  {:?}", placed.floors(), placed.warnings);
        assert!(share >= 0.95, "{name}");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_apartments_bay_is_one_room_on_each_storey() {
    let (file, model) = load("bay-window-apartment");
    let placed = Placed::new(&file, &model).unwrap();
    let in_bay = |window: &&Window| placed.centre(window).x > 8.4 && placed.centre(window).z > 0.0;
    let bay: Vec<&Window> = placed.world.windows.iter().filter(in_bay).collect();
    let rooms: HashSet<u32> = bay.iter().map(|window| window.room).collect();
    assert_eq!((bay.len(), rooms.len()), (12, 4));
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_skyscrapers_corner_panes_share_a_room() {
    let (file, model) = load("skyscraper");
    let placed = Placed::new(&file, &model).unwrap();
    let at_corner = |window: &&Window| {
        let centre = placed.centre(window);
        centre.y > 4.0 && centre.x.abs().min(centre.z.abs()) > 5.0
    };
    let corners: Vec<&Window> = placed.world.windows.iter().filter(at_corner).collect();
    let rooms: HashSet<u32> = corners.iter().map(|window| window.room).collect();
    assert_eq!((corners.len(), rooms.len()), (160, 80));
}

#[test]
#[ignore = "needs LAMPLIGHT_SHARED"]
fn the_most_pane_like_materials_are_the_glass() {
    for name in SCENES {
        let (file, model) = load(name);
        let glass = file.buildings[0].glass.as_ref().unwrap();
        let names = model.mesh.materials.iter().map(|material| &material.name);
        let mut ranked: Vec<_> =
            GlassGuess::new(&model).materials.into_iter().map(|it| it.score).zip(names).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!("{name}: {:.2?}", &ranked[..ranked.len().min(7)]);
        assert!(ranked[..glass.len()].iter().all(|(_, name)| glass.contains(name)), "{name}");
    }
}
