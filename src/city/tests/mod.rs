mod shots;

use std::collections::{HashMap, HashSet};

use glam::{DVec3, IVec2, Vec3, Vec3Swizzles};

use super::assembly::Assembly;
use super::kit::Kit;
use super::plan::Plan;
use crate::hash::Chance;
use crate::import::source::Source;
use crate::interiors::Schedule;
use crate::interiors::{Curtain, Frame};
use crate::rooms::Catalogue;
use crate::scene::cells::Cell;
use crate::scene::file::SceneFile;
use crate::scene::world::{Instance, Room, Window, World};

const SEEDS: u64 = 40;

fn try_city(seed: u64, keys: &str) -> anyhow::Result<World> {
    let text = format!("version = 1\n[city]\n{keys}");
    let file = SceneFile::parse(&text, &Source::disk("city.toml"))?;
    let (mut world, mut warnings) = (World::default(), Vec::new());
    let (entry, mut catalogue) = (file.city.as_ref().unwrap(), Catalogue::new(&file)?);
    super::generate(&mut world, entry, &mut catalogue, Chance::new(seed), &mut warnings)?;
    assert_eq!(warnings, Vec::<String>::new());
    Ok(world)
}

fn cells(world: &World) -> Vec<Cell> {
    let cells = world.cells.as_ref().unwrap();
    (0..cells.counts.element_product() as usize).map(|n| cells.maker.make(n).unwrap()).collect()
}

/// All that there is outdoors at second 0.
fn instances(world: &World) -> Vec<Instance> {
    let mut all = world.instances.clone();
    for cell in cells(world) {
        all.extend(cell.instances);
        all.extend(cell.vehicles.iter().map(|car| car.instance));
    }
    all
}

fn city(seed: u64, keys: &str) -> World {
    try_city(seed, keys).unwrap()
}

fn buildings(kit: &Kit, seed: u64) -> Vec<Assembly> {
    let plan = Plan::new(kit, [4, 4], Chance::new(seed));
    plan.cells().flat_map(|cell| plan.block(cell).unwrap().buildings).collect()
}

fn centre_in_world(world: &World, window: &Window) -> DVec3 {
    world.rooms[window.room as usize].world_from_room().transform_point3(window.centre.as_dvec3())
}

#[test]
fn a_block_is_the_same_whatever_the_size_of_the_city_and_differs_with_the_seed() {
    let kit = Kit::built_in().unwrap();
    for seed in 0..SEEDS {
        let [small, large] = [[3, 4], [40, 17]].map(|n| Plan::new(&kit, n, Chance::new(seed)));
        for cell in small.cells() {
            assert!(small.block(cell).unwrap() == large.block(cell).unwrap(), "{seed}, {cell}");
        }
        let other = Plan::new(&kit, [3, 4], Chance::new(seed + 1));
        assert!(small.block(IVec2::ZERO).unwrap() != other.block(IVec2::ZERO).unwrap());
    }
}

#[test]
fn rooms_stay_the_same_when_the_city_grows() {
    let [small, large] = ["blocks = [1, 1]", "blocks = [3, 3]"].map(|keys| city(5, keys));
    let described = |world: &World, room: &Room| {
        (world.room_kinds[room.kind as usize].name.clone(), Room { kind: 0, ..*room })
    };
    let in_large: HashMap<u32, _> =
        large.rooms.iter().map(|room| (room.id, described(&large, room))).collect();
    assert!(small.rooms.len() > 100);
    for room in &small.rooms {
        assert_eq!(described(&small, room), in_large[&room.id]);
    }
}

#[test]
fn houses_close_their_block_with_no_gap_or_overlap() {
    let kit = Kit::built_in().unwrap();
    for seed in 0..SEEDS {
        let block = Plan::new(&kit, [2, 2], Chance::new(seed)).block(IVec2::NEG_Y).unwrap();
        let middle = kit.grid.pitch * glam::DVec2::new(0.5, -0.5);
        // Each joint in the street wall is met once from the left and once from the right.
        let mut joints = HashMap::<_, u32>::new();
        for piece in block.buildings.iter().flat_map(|house| &house.pieces) {
            let module = &kit.modules[piece.module];
            let from_middle = (piece.world_from_module.translation.xz() - middle).abs();
            let on_street = (from_middle - kit.grid.plot / 2.0).max_element().abs() < 1e-6;
            if on_street && piece.address.street_level && module.height > 0.0 {
                for end in [-0.5, 0.5] {
                    let joint =
                        piece.world_from_module.transform_point3(DVec3::X * end * module.width);
                    *joints.entry((joint * 100.0).round().as_ivec3()).or_default() += 1;
                }
            }
        }
        assert!(joints.len() > 30 && joints.values().all(|&count| count == 2), "seed {seed}");
    }
}

#[test]
fn every_module_is_used_and_shops_stay_at_street_level() {
    let kit = Kit::built_in().unwrap();
    let mut unused: HashSet<&str> = kit.modules.iter().map(|module| module.name.as_str()).collect();
    for seed in 0..SEEDS {
        let plan = Plan::new(&kit, [4, 4], Chance::new(seed));
        let mut assemblies = buildings(&kit, seed);
        assemblies.extend(plan.cells().map(|cell| plan.block(cell).unwrap().ground));
        assemblies.push(plan.outskirts().unwrap());
        for piece in assemblies.iter().flat_map(|assembly| &assembly.pieces) {
            let module = &kit.modules[piece.module];
            unused.remove(module.name.as_str());
            if module.room.as_ref().is_some_and(|room| room.set == "commercial") {
                assert!(piece.address.street_level && piece.world_from_module.translation.y == 0.0);
            }
        }
    }
    assert_eq!(unused, HashSet::new());
}

#[test]
fn a_block_has_doors_of_several_colours() {
    let kit = Kit::built_in().unwrap();
    for seed in 0..SEEDS {
        let block = Plan::new(&kit, [1, 1], Chance::new(seed)).block(IVec2::ZERO).unwrap();
        let doors = block.buildings.iter().map(|house| house.tints[1].to_array().map(f32::to_bits));
        assert!(doors.collect::<HashSet<_>>().len() >= 4, "seed {seed}");
    }
}

#[test]
fn cars_keep_left_of_the_middle_of_their_streets_and_apart() {
    let kit = Kit::built_in().unwrap();
    for seed in 0..SEEDS {
        let cars = Plan::new(&kit, [1, 1], Chance::new(seed)).block(IVec2::ZERO).unwrap().cars;
        assert!(cars.len() >= 3);
        for (car, next) in cars.iter().zip(cars.iter().cycle().skip(1)) {
            let [place, other] = [car, next].map(|car| car.piece.world_from_module.translation);
            assert!(place.distance(other) > 8.0 && car.speed == next.speed, "seed {seed}");
            let to_middle = kit.grid.pitch / 2.0 - place.xz();
            assert!((kit.grid.pitch / 2.0 - to_middle.abs()).min_element() > 1.5);
            let left = DVec3::Y.cross(car.piece.world_from_module.transform_vector3(DVec3::Z));
            assert!(left.xz().dot(to_middle) > 0.0);
        }
    }
}

#[test]
fn the_glass_of_every_level_of_detail_is_its_window_and_lies_within_its_room() {
    const SLACK: f32 = 0.004;
    let world = city(3, "blocks = [4, 4]");
    let mut glazed = HashSet::new();
    for instance in instances(&world) {
        let next_lod = |&shape: &u32| world.shapes[shape as usize].next_lod.map(|next| next.shape);
        for shape in std::iter::successors(Some(instance.shape), next_lod) {
            let shape = &world.shapes[shape as usize];
            for (triangle, pane) in shape.mesh.triangles.iter().zip(&shape.window_of_triangle) {
                let Some(index) = pane.map(|pane| instance.first_window + pane) else { continue };
                glazed.insert(index);
                let window = &world.windows[index as usize];
                let room = &world.rooms[window.room as usize];
                let size = world.room_kinds[room.kind as usize].size;
                let room_from_shape = room.world_from_room().inverse() * instance.world_from_shape;
                let [a, b, c] = (shape.mesh.positions(triangle))
                    .map(|corner| room_from_shape.transform_point3(corner.as_dvec3()).as_vec3());
                let mirror = room_from_shape.matrix3.determinant().signum() as f32;
                assert!((b - a).cross(c - a).normalize().dot(window.normal) * mirror > 0.999);
                for corner in [a, b, c] {
                    let from_middle = corner - size * Vec3::new(0.0, 0.5, -0.5);
                    assert!((from_middle.abs() - size / 2.0).max_element() < SLACK, "{window:?}");
                    let offset = corner - window.centre;
                    let across = offset.dot(Vec3::Y.cross(window.normal));
                    let on_pane = Vec3::new(across, offset.y, offset.dot(window.normal)).abs();
                    assert!((on_pane - window.size.extend(0.0) / 2.0).max_element() < SLACK);
                }
            }
        }
    }
    assert_eq!(glazed.len(), world.windows.len());
    assert!(world.windows.len() as f32 > 1.3 * world.rooms.len() as f32, "few share a room");
}

#[test]
fn the_hlod_proxy_has_every_window_once_and_just_behind_its_glass() {
    let world = city(3, "blocks = [4, 4]");
    let proxy = &world.cells.as_ref().unwrap().proxy;
    let mut listed: Vec<u32> = proxy.panes.iter().map(|pane| pane.window).collect();
    listed.sort_unstable();
    assert!(listed.into_iter().eq(0..world.windows.len() as u32));
    for (triangle, &face) in proxy.mesh.triangles.iter().zip(&proxy.face_of_triangle) {
        let [a, b, c] = triangle.corners.map(|corner| proxy.mesh.vertices[corner as usize]);
        let from_uv = glam::Mat2::from_cols(b.uv - a.uv, c.uv - a.uv).inverse();
        for pane in proxy.faces[face as usize].panes.clone().map(|n| proxy.panes[n as usize]) {
            let part = from_uv * (pane.low.midpoint(pane.high) - a.uv);
            let (ab, ac) = (b.position - a.position, c.position - a.position);
            let on_proxy = a.position + ab * part.x + ac * part.y;
            let glass = centre_in_world(&world, &world.windows[pane.window as usize]).as_vec3();
            let (offset, outwards) = (glass - on_proxy, ab.cross(ac).with_y(0.0).normalize());
            assert!(offset.reject_from(outwards).length() < 0.01, "{glass} is at {on_proxy}");
            assert!((0.0..2.0).contains(&offset.dot(outwards)), "{glass} is at {on_proxy}");
        }
    }
    assert!(proxy.mesh.triangles.len() < world.windows.len() * 2);
}

#[test]
fn an_outage_darkens_one_building_and_a_power_cut_all_but_the_cars() {
    let keys = "blocks = [1, 1]\noccupancy = 1\n";
    let world = city(1, &format!("{keys}outage = [{{ near = [40, 6, 11] }}]"));
    let dark: Vec<_> = world.rooms.iter().filter(|room| room.schedule == Schedule::Never).collect();
    assert!(dark.len() >= 6);
    assert!(dark.iter().all(|room| room.position.distance(DVec3::new(40.0, 6.0, 11.0)) < 22.0));

    let world = city(1, &format!("{keys}power = false"));
    assert!(world.rooms.iter().all(|room| room.schedule == Schedule::Never));
    let cell = &cells(&world)[0];
    assert!(world.lights.is_empty() && cell.lights.is_empty());
    assert!(
        cell.vehicles[0].instance.glow.level(22.0) == 1.0 && !cell.vehicles[0].lights.is_empty()
    );
}

#[test]
fn a_window_entry_changes_the_nearest_window() {
    let near = DVec3::new(40.0, 6.0, 11.0);
    let entry = "room = 'shop', frame = 'leaded', curtains = 'vertical', opening = 0.25";
    let keys = format!("blocks = [1, 1]\ntraffic = false\nwindow = [{{ near = {near}, {entry} }}]");
    let world = city(1, &keys);
    let distance = |window: &&Window| centre_in_world(&world, window).distance(near);
    let window = world.windows.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
    let dressing = window.dressing;
    assert_eq!(dressing.frame, Frame::Leaded);
    assert_eq!((dressing.curtain, dressing.opening), (Curtain::Vertical, 0.25));
    assert_eq!(world.room_kinds[world.rooms[window.room as usize].kind as usize].name, "shop");
    assert!(cells(&world)[0].vehicles.is_empty());
}

#[test]
fn a_whole_building_is_switched_on_with_its_shops_and_stairs() {
    let entry = "near = [40, 6, 11], applies = 'building', lit = true";
    let on = city(1, &format!("blocks = [1, 1]\npower = false\nwindow = [{{ {entry} }}]"));
    let outage = city(1, "blocks = [1, 1]\noccupancy = 1\noutage = [{ near = [40, 6, 11] }]");
    let rooms = |world: &World, schedule| {
        Vec::from_iter(world.rooms.iter().map(|it| it.schedule == schedule))
    };
    let lit = rooms(&on, crate::interiors::Schedule::Always);
    assert_eq!(lit, rooms(&outage, crate::interiors::Schedule::Never));
    assert!(lit.iter().filter(|&&it| it).count() > 3 && lit.contains(&false));
}

#[test]
fn an_unknown_room_and_too_many_blocks_are_explained() {
    let error = |keys| format!("{:#}", try_city(0, keys).unwrap_err());
    let unknown = error("window = [{ near = [0, 0, 0], room = 'livng' }]");
    assert!(unknown.contains("city.window") && unknown.contains("living"), "{unknown}");
    assert!(error("blocks = [200, 200]").contains("at most 4096 blocks"));
}

#[test]
fn a_point_far_from_every_window_is_refused_with_its_distance() {
    let near = DVec3::new(40.0, 6.0, 460.0);
    let world = city(1, "blocks = [1, 1]");
    let distances =
        world.windows.iter().map(|window| centre_in_world(&world, window).distance(near));
    let distance = distances.fold(f64::INFINITY, f64::min);
    for table in ["window", "outage"] {
        let keys = format!("blocks = [1, 1]\n{table} = [{{ near = {near} }}]");
        let error = format!("{:#}", try_city(1, &keys).unwrap_err());
        assert!(error.contains(table) && error.contains(&format!("is {distance:.0} m")), "{error}");
    }
}
