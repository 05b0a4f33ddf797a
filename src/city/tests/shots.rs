//! The built-in shots show what their names promise, measured with rays on the CPU.

use std::sync::LazyLock;

use glam::{DAffine3, DVec3, Vec3};

use crate::interiors::Curtain;
use crate::scene::Scene;
use crate::scene::shot::Shot;
use crate::scene::world::{Instance, World};

const ASPECT: f64 = 16.0 / 9.0;

static STREET: LazyLock<Scene> = LazyLock::new(|| Scene::load("street", None).unwrap());

#[derive(Clone, Copy)]
struct Hit {
    distance: f64,
    window: Option<u32>,
}

/// A world with a sphere round each instance. Leaves count as solid cards.
struct Probe<'a> {
    world: &'a World,
    instances: Vec<Instance>,
    spheres: Vec<(DVec3, f64)>,
}

impl<'a> Probe<'a> {
    fn new(world: &'a World) -> Self {
        let bounds: Vec<_> =
            world.shapes.iter().map(|shape| shape.mesh.bounds().unwrap()).collect();
        let instances = super::instances(world);
        let spheres = instances.iter().map(|instance| {
            let [low, high] = bounds[instance.shape as usize]
                .map(|corner| instance.world_from_shape.transform_point3(corner.as_dvec3()));
            (low.midpoint(high), low.distance(high) / 2.0)
        });
        Self { world, spheres: spheres.collect(), instances }
    }

    fn cast(&self, eye: DVec3, direction: DVec3) -> Option<Hit> {
        let mut hits = Vec::new();
        for (instance, &(centre, radius)) in self.instances.iter().zip(&self.spheres) {
            if (centre - eye).cross(direction).length() > radius {
                continue;
            }
            let shape_from_world = instance.world_from_shape.inverse();
            let origin = shape_from_world.transform_point3(eye).as_vec3();
            let heading = shape_from_world.transform_vector3(direction).as_vec3();
            let shape = &self.world.shapes[instance.shape as usize];
            for (triangle, pane) in shape.mesh.triangles.iter().zip(&shape.window_of_triangle) {
                let window = pane.map(|pane| instance.first_window + pane);
                let distance = meet(origin, heading, shape.mesh.positions(triangle));
                hits.extend(distance.map(|distance| Hit { distance: distance.into(), window }));
            }
        }
        hits.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// What a lattice of rays over the picture meets. Its steps are irrational, so that it cannot
    /// fall into step with the storeys.
    fn picture(&self, shot: &Shot, rays: u32) -> Vec<Option<Hit>> {
        let world_from_view = world_from_view(shot);
        let rays = (0..rays).map(|n| {
            let [x, y] = [0.754_877_666, 0.569_840_291].map(|step| (f64::from(n) * step).fract());
            let towards = DVec3::new((x - 0.5) * ASPECT, y - 0.5, -focal_lines(shot, 1.0));
            self.cast(shot.eye, world_from_view.transform_vector3(towards).normalize())
        });
        rays.collect()
    }

    /// The share of the picture that is windows at these pixels per metre, at 1080 lines.
    fn window_share(&self, shot: &Shot, sizes: std::ops::Range<f64>) -> f64 {
        let picture = self.picture(shot, 1500);
        let counts = |hit: &&Hit| {
            hit.window.is_some() && sizes.contains(&(focal_lines(shot, 1080.0) / hit.distance))
        };
        picture.iter().flatten().filter(counts).count() as f64 / picture.len() as f64
    }

    /// Triangles in view at 1080 lines, each instance as simple as an error of one pixel allows.
    fn triangles(&self, shot: &Shot) -> usize {
        let view_from_world = world_from_view(shot).inverse();
        let focal = focal_lines(shot, 1.0);
        let planes = [DVec3::new(focal, 0.0, ASPECT / 2.0), DVec3::new(0.0, focal, 0.5)];
        let mut triangles = 0;
        for (instance, &(centre, radius)) in self.instances.iter().zip(&self.spheres) {
            let place = view_from_world.transform_point3(centre);
            if planes
                .iter()
                .any(|plane| plane.normalize().dot(place.abs().with_z(place.z)) > radius)
            {
                continue;
            }
            let pixel = (place.length() - radius) / focal_lines(shot, 1080.0);
            let mut shape = &self.world.shapes[instance.shape as usize];
            while let Some(next_lod) = shape.next_lod.filter(|next| f64::from(next.error) < pixel) {
                shape = &self.world.shapes[next_lod.shape as usize];
            }
            triangles += shape.mesh.triangles.len();
        }
        triangles
    }

    fn is_lit(&self, window: u32, hour: f32) -> bool {
        let room = self.world.windows[window as usize].room;
        self.world.rooms[room as usize].schedule.level(hour) == 1.0
    }
}

fn world_from_view(shot: &Shot) -> DAffine3 {
    let back = (shot.eye - shot.target).normalize();
    let right = DVec3::Y.cross(back).normalize();
    DAffine3::from_cols(right, back.cross(right), back, shot.eye)
}

fn focal_lines(shot: &Shot, lines: f64) -> f64 {
    lines / 2.0 / f64::from(shot.fov / 2.0).to_radians().tan()
}

/// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection".
fn meet(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (across, raised) = (direction.cross(c - a), (origin - a).cross(b - a));
    let solution = Vec3::new((origin - a).dot(across), direction.dot(raised), (c - a).dot(raised))
        / (b - a).dot(across);
    (solution.cmpge(Vec3::ZERO).all() && solution.x + solution.y <= 1.0).then_some(solution.z)
}

#[test]
fn facade_and_curtain_wall_are_full_of_mid_distance_windows() {
    let probe = Probe::new(&STREET.world);
    let facade = probe.window_share(STREET.shot("facade").unwrap(), 3.0..32.0);
    let curtain_wall = probe.window_share(STREET.shot("curtain-wall").unwrap(), 6.0..30.0);
    println!("window shares: facade {facade:.3}, curtain-wall {curtain_wall:.3}");
    assert!(facade >= 0.4 && curtain_wall >= 0.9);
}

#[test]
fn no_two_rooms_that_are_large_in_a_picture_have_the_same_furniture() {
    // Of 6,000 over the picture, so many rays cover 72 x 72 pixels at 1920x1080.
    const LEAST_RAYS: usize = 15;
    let (world, probe) = (&STREET.world, Probe::new(&STREET.world));
    for name in ["night", "rain", "dusk", "facade"] {
        let shot = STREET.shot(name).unwrap();
        let windows = probe.picture(shot, 6000).into_iter().filter_map(|hit| hit?.window);
        let lit = windows.filter(|&window| probe.is_lit(window, shot.hour));
        let mut rooms = Vec::from_iter(lit.map(|window| world.windows[window as usize].room));
        rooms.sort_unstable();
        let large = rooms.chunk_by(|a, b| a == b).filter(|rays| rays.len() >= LEAST_RAYS);
        let kinds =
            large.map(|rays| &world.room_kinds[world.rooms[rays[0] as usize].kind as usize]);
        // The bays of an open-plan floor are meant to match.
        let mut names = Vec::from_iter(kinds.filter(|it| !it.is_open_plan).map(|it| &it.name));
        names.sort();
        println!("{name}: {names:?}");
        assert!(names.len() >= 5 && names.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
    }
}

#[test]
fn one_lit_room_fills_close() {
    let (probe, shot) = (Probe::new(&STREET.world), STREET.shot("close").unwrap());
    let picture = probe.picture(shot, 1500);
    let windows: Vec<u32> = picture.iter().flatten().filter_map(|hit| hit.window).collect();
    assert!(windows.len() * 100 >= picture.len() * 95, "{} rays meet glass", windows.len());
    assert!(windows.iter().all(|&window| window == windows[0]));
    assert!(probe.is_lit(windows[0], shot.hour));
}

#[test]
fn approach_keeps_one_lit_bare_pane_in_sight_from_far_to_near() {
    let probe = Probe::new(&STREET.world);
    let path = STREET.paths.iter().find(|path| path.name == "approach").unwrap();
    let seen: Vec<(u32, f64)> = (0..=70)
        .map(|frame| {
            let shot = path.at(f64::from(frame) / 70.0);
            let direction = (shot.target - shot.eye).normalize();
            let hit = probe.cast(shot.eye, direction).unwrap();
            assert!(direction.z < -0.94 && shot.hour == 21.0);
            (hit.window.expect("something is in the way"), focal_lines(&shot, 360.0) / hit.distance)
        })
        .collect();
    let (window, first_size) = seen[0];
    assert!(first_size < 1.5 && seen[70].1 > 100.0);
    for pair in seen.windows(2) {
        assert!(pair[1].0 == window && (1.04..1.12).contains(&(pair[1].1 / pair[0].1)), "{pair:?}");
    }
    assert!(probe.is_lit(window, 21.0));
    assert_eq!(STREET.world.windows[window as usize].dressing.curtain, Curtain::None);
}

#[test]
fn drive_goes_at_300_miles_an_hour_along_a_clear_street() {
    let mut file = crate::load::read_scene_file("city").unwrap();
    // A block is the same in a city of any size, and these line the whole drive.
    file.city.as_mut().unwrap().blocks = [16, 4];
    let city = Scene::expand(&file).unwrap();
    let path = city.paths.iter().find(|path| path.name == "drive").unwrap();
    let (from, to) = (path.at(0.0).eye, path.at(1.0).eye);
    assert!((from.distance(to) / path.seconds - 134.0).abs() < 0.01);
    let probe = Probe::new(&city.world);
    let obstacle = probe.cast(from, (to - from).normalize());
    assert!(obstacle.is_none_or(|hit| hit.distance > from.distance(to)));
}

#[test]
fn the_street_keeps_to_its_budgets() {
    let probe = Probe::new(&STREET.world);
    assert!(probe.instances.len() < 4000);
    for shot in &STREET.shots {
        let triangles = probe.triangles(shot);
        println!("street, {}: {triangles} triangles", shot.name);
        assert!(triangles < 400_000);
    }
}
