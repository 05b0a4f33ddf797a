//! Which glass is a pane, and which way it faces.

use std::f32::consts::PI;

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::*;
use crate::geometry::solid::Solid;
use crate::import::picture::colour_at;
use crate::mesh::{Alpha, Mesh, Texture};

fn house() -> Sketch {
    Sketch::house(8.0, 3.0, 8.0)
}

#[test]
fn however_a_pane_is_modelled_it_has_the_same_room() {
    let plain = house().pane([-0.5, 0.5], [0.9, 2.4]).place("");
    let arc = (0..=8)
        .map(|n| PI * n as f32 / 8.0)
        .map(|angle| Vec3::new(0.5 * angle.cos(), 1.9 + 0.5 * angle.sin(), 0.0));
    let arch: Vec<Vec3> =
        [-0.5, 0.5].map(|x| Vec3::new(x, 0.9, 0.0)).into_iter().chain(arc).collect();
    let quarters = [[-0.5, -0.03], [0.03, 0.5]]
        .into_iter()
        .fold(house(), |sketch, across| sketch.pane(across, [0.9, 1.6]).pane(across, [1.66, 2.4]));
    for (name, sketch) in [
        ("inward", house().pane([0.5, -0.5], [0.9, 2.4])),
        ("both ways", house().pane([0.5, -0.5], [0.9, 2.4]).pane([-0.5, 0.5], [0.9, 2.4])),
        ("thin box", house().cuboid(GLASS, [-0.5, 0.9, -0.006], [0.5, 2.4, 0.0])),
        ("thick box", house().cuboid(GLASS, [-0.5, 0.9, -0.3], [0.5, 2.4, 0.0])),
        ("inside-out box", house().cuboid(GLASS, [0.5, 0.9, -0.05], [-0.5, 2.4, 0.0])),
        ("arch", house().polygon(GLASS, &arch)),
        ("barred", quarters),
    ] {
        let placed = sketch.place("");
        assert_eq!(placed.warnings, [""; 0], "{name}");
        let ([room], [window]) = (&placed.world.rooms[..], &placed.world.windows[..]) else {
            panic!("{name}: {:?}", placed.world.windows)
        };
        let wanted = &plain.world.rooms[0];
        assert_eq!(
            (room.id, room.mirrored, room.scale),
            (wanted.id, wanted.mirrored, 1.0),
            "{name}"
        );
        assert!(room.position.length() < 1e-4 && room.yaw.sin().abs() < 1e-4, "{name}");
        assert!(window.size.abs_diff_eq(Vec2::new(1.0, 1.5), 1e-4), "{name}");
        assert!(placed.normal(window).z > 0.999, "{name}");
    }
}

#[test]
fn a_glass_box_in_a_model_open_at_the_back_has_one_window() {
    let placed = Sketch::new()
        .upright(WALL, &[[-4.0, -3.0], [-4.0, 0.0], [-0.5, 0.0]], [0.0, 3.0])
        .upright(WALL, &[[0.5, 0.0], [4.0, 0.0], [4.0, -3.0]], [0.0, 3.0])
        .cuboid(GLASS, [-0.5, 0.9, -0.05], [0.5, 2.4, 0.0])
        .place("");
    assert_eq!(placed.world.windows.len(), 1);
    assert!(placed.normal(&placed.world.windows[0]).z > 0.999);
}

#[test]
fn a_pane_with_no_building_faces_as_it_is_wound() {
    for (ends, facing) in [([-1.0, 1.0], 1.0), ([1.0, -1.0], -1.0)] {
        let placed = Sketch::new().pane(ends, [0.0, 2.0]).place("");
        assert!(placed.normal(&placed.world.windows[0]).z * facing > 0.999);
        assert_eq!(placed.world.rooms[0].scale, 1.0);
    }
}

#[test]
fn small_level_and_excepted_glass_stays_ordinary() {
    let skylight = [(0.0, -2.0), (1.0, -2.0), (1.0, -3.0)].map(|(x, z)| Vec3::new(x, 3.1, z));
    let placed = (house().pane([-0.5, 0.5], [0.9, 2.4]))
        .pane([2.0, 2.1], [1.0, 1.1])
        .pane([3.0, 3.0], [1.0, 2.0])
        .polygon(GLASS, &skylight)
        .node("tram")
        .pane([-3.0, -2.0], [0.9, 2.4])
        .place(r#"not_glass = ["tram"]"#);
    let shape = &placed.world.shapes[0];
    let ordinary = (shape.mesh.triangles.iter().zip(&shape.window_of_triangle))
        .filter(|(triangle, window)| triangle.material == GLASS && window.is_none());
    assert_eq!((placed.world.windows.len(), ordinary.count()), (1, 7));
    assert!(placed.warns_of("1 piece of glass is too small") && placed.warns_of("too level"));
}

#[test]
fn a_model_with_no_pane_is_placed_with_a_warning() {
    for sketch in [house(), Sketch::new()] {
        let placed = sketch.place("");
        assert!(placed.warns_of("no panes") && placed.world.instances.len() == 1);
    }
}

#[test]
fn a_curtain_wall_is_cut_into_rooms_and_storeys_without_cracks() {
    let ring = [[-6.0, 0.0], [6.0, 0.0], [6.0, -12.0], [-6.0, -12.0], [-6.0, 0.0]];
    let level = |y, order: [usize; 4]| order.map(|n| Vec3::new(ring[n][0], y, ring[n][1]));
    let tower = (Sketch::new().upright(GLASS, &ring, [0.0, 15.0]))
        .polygon(WALL, &level(15.0, [0, 1, 2, 3]))
        .polygon(WALL, &level(0.0, [3, 2, 1, 0]));
    for keys in ["", "scale = [-1.03, 1, 0.97]"] {
        let placed = tower.place(keys);
        assert_eq!(placed.floors(), [0.0, 3.0, 6.0, 9.0, 12.0]);
        assert_eq!((placed.world.rooms.len(), placed.world.windows.len()), (5 * 8, 5 * 12));

        // The model was closed, so every edge must still be met by its reverse.
        let mesh = &placed.world.shapes[0].mesh;
        let corners = |triangle| {
            mesh.positions(triangle).map(|point| (point + 0.0).to_array().map(f32::to_bits))
        };
        let edges: HashSet<_> = mesh
            .triangles
            .iter()
            .map(corners)
            .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
            .collect();
        assert_eq!(edges.len(), 3 * mesh.triangles.len());
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
    }
}

#[test]
fn panes_score_above_walls_and_frames_in_any_unit() {
    let mut sketch = Sketch::house(12.0, 6.0, 8.0);
    sketch.0.mesh.materials[GLASS as usize].name = "material_23".into();
    sketch.0.mesh.materials.push(Material { name: "Windows".into(), ..Material::default() });
    for (x, y) in [-4.0, 0.0, 3.0].into_iter().flat_map(|x| [(x, 1.0), (x, 4.0)]) {
        sketch = (sketch.pane([x, x + 1.0], [y, y + 1.5]))
            .cuboid(2, [x - 0.1, y, 0.0], [x, y + 1.5, 0.1])
            .cuboid(2, [x + 1.0, y, 0.0], [x + 1.1, y + 1.5, 0.1])
            .cuboid(2, [x - 0.1, y - 0.1, 0.0], [x + 1.1, y, 0.1])
            .cuboid(2, [x - 0.1, y + 1.5, 0.0], [x + 1.1, y + 1.6, 0.1]);
    }
    let metres = GlassGuess::new(&sketch.0).materials;
    assert!((metres[1].area - 9.0).abs() < 1e-3 && metres[1].pieces == 6);
    assert!(metres[1].score > 3.0 * metres[0].score.max(metres[2].score), "{metres:?}");
    sketch.0.mesh.vertices.iter_mut().for_each(|vertex| vertex.position *= 100.0);
    assert!((GlassGuess::new(&sketch.0).materials[1].score - metres[1].score).abs() < 0.01);
}

#[test]
fn no_glass_is_no_cause_for_a_warning() {
    let placed = house().pane([-0.5, 0.5], [0.9, 2.4]).place("glass = []");
    assert_eq!((placed.world.windows.len(), placed.warnings), (0, Vec::new()));
}

#[test]
fn glass_may_name_nodes_but_a_material_of_the_same_name_wins() {
    let sketch = (house().node("glass").upright(WALL, &[[2.0, 0.0], [3.0, 0.0]], [0.9, 2.4]))
        .node("bay")
        .upright(WALL, &[[-3.0, 0.0], [-2.5, 0.0]], [0.9, 2.4])
        .pane([-1.0, 1.0], [0.9, 2.4])
        .node("empty");
    let widths = |keys: &str| -> Vec<f32> {
        let placed = sketch.place(keys);
        let metres = |window: &Window| window.size.x * placed.room_of(window).scale;
        placed.world.windows.iter().map(|it| (10.0 * metres(it)).round() / 10.0).collect()
    };
    assert_eq!((widths("glass = 'glass'"), widths("glass = 'bay'")), (vec![2.0], vec![0.5, 2.0]));
    assert!(sketch.place("glass = ['bay', 'empty']").warns_of("`empty` has no triangles"));
}

#[test]
fn glass_behind_faces_that_are_culled_from_outside_gets_rooms() {
    let glazed = || house().pane([0.5, -0.5], [0.9, 2.4]);
    let plain = glazed().place("").world;
    let inside_out = |sketch: Sketch, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]| {
        sketch.cuboid(WALL, [x1, y0, z0], [x0, y1, z1])
    };
    let outline = inside_out(glazed(), [-4.1, -0.1, -8.1], [4.1, 3.1, 0.1]);
    let mut dome = inside_out(glazed(), [-500.0, -50.0, -500.0], [500.0; 3]);
    for sketch in [&outline, &dome] {
        let placed = sketch.place("");
        assert_eq!((&placed.world.rooms, &placed.world.windows), (&plain.rooms, &plain.windows));
        assert_eq!(placed.warnings, [""; 0]);
        let Mesh { triangles, materials, .. } = &placed.world.shapes[0].mesh;
        let shadowless =
            triangles.iter().filter(|it| !materials[it.material as usize].casts_shadows);
        assert_eq!(shadowless.count(), 12, "only the shell lets rays through");
    }
    dome.0.mesh.materials[WALL as usize].double_sided = true;
    assert!(dome.place("").warns_of("1 piece of glass is hidden from outside"));
}

#[test]
fn hidden_glass_is_reported_but_not_the_inner_sheet_of_double_glazing() {
    let sheet = |sketch: Sketch, z: f32| sketch.upright(GLASS, &[[-0.5, z], [0.5, z]], [0.9, 2.4]);
    assert_eq!(sheet(sheet(house(), 0.0), -0.05).place("").warnings, [""; 0]);
    assert!(sheet(sheet(house(), 0.0), -3.0).place("").warns_of("1 piece of glass is hidden"));
}

#[test]
fn a_frame_painted_into_the_glass_stays_in_front_of_it() {
    /// The share of a 2 x 2 m pane that is window when seen from the front.
    fn window_share(alpha: Alpha, texel: fn(u32, u32) -> u8) -> f32 {
        let mut sketch = house().pane([-1.0, 1.0], [0.5, 2.5]);
        let mesh = &mut sketch.0.mesh;
        for vertex in &mut mesh.vertices {
            vertex.uv = (vertex.position.truncate() + Vec2::new(1.0, -0.5)) / 2.0;
        }
        let image = Arc::new(RgbaImage::from_fn(20, 20, |x, y| Rgba([255, 0, 0, texel(x, y)])));
        let glass = &mut mesh.materials[GLASS as usize];
        (glass.alpha, glass.base_colour_texture) = (alpha, Some(Texture::new(image)));
        let placed = sketch.place("");
        let shape = &placed.world.shapes[0];
        let solid = Solid::new(&shape.mesh, Vec3::ONE, |_| true);
        let is_window = |index: &u32| {
            let uv = (Vec2::new((index % 20) as f32, (index / 20) as f32) + 0.5) / 20.0;
            let is_drawn = |_, triangle: usize| {
                let material =
                    &shape.mesh.materials[shape.mesh.triangles[triangle].material as usize];
                match (
                    material.alpha,
                    &material.base_colour_texture,
                    shape.window_of_triangle[triangle],
                ) {
                    (Alpha::Mask(cutoff), Some(texture), None) => {
                        colour_at(texture, uv).w >= cutoff
                    }
                    _ => true,
                }
            };
            let eye = (2.0 * uv + Vec2::new(-1.0, 0.5)).extend(1.0);
            let (_, triangle) = solid.nearest(eye, Vec3::NEG_Z, 2.0, is_drawn).unwrap();
            shape.window_of_triangle[triangle].is_some()
        };
        (0..400).filter(is_window).count() as f32 / 400.0
    }
    assert_eq!(window_share(Alpha::Blend, |x, _| if x % 10 < 2 { 255 } else { 150 }), 0.8);
    assert_eq!(window_share(Alpha::Mask(0.5), |x, _| if x % 10 < 3 { 255 } else { 0 }), 0.7);
    // Dirt is no frame, and neither is opaque glass, even with its corners cut off.
    assert_eq!(window_share(Alpha::Blend, |x, _| 10 * x as u8), 1.0);
    assert_eq!(window_share(Alpha::Opaque, |x, _| if x < 5 { 255 } else { 0 }), 1.0);
    assert_eq!(window_share(Alpha::Mask(0.5), |x, y| if x + y < 8 { 0 } else { 255 }), 1.0);
}
