//! Tells the buildings of one model apart: those that stand free, and those that touch but have nodes of their own.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::placement::assignment::Slot;

/// Metres along a cell of the plan, unless it would then have more than `MOST_CELLS` along a side.
const CELL: f32 = 0.4;
const MOST_CELLS: f32 = 2048.0;
/// Walls lower than this many metres are fences, and join nothing.
const LOWEST_WALL: f32 = 2.4;
/// Metres along each side of the smallest node that can be a building.
const NARROWEST: f32 = 3.5;
/// The share of its width by which a building's node may reach into its neighbour's, as eaves do.
const OVERHANG: f32 = 0.15;

/// Sets each slot's `building`, counting from 0.
pub fn number_buildings(model: &Model, solid: &Solid, slots: &mut [Slot]) {
    let (plan, nodes) = (Plan::of(solid, slots), building_nodes(model, solid, slots));
    let bvh = Bvh::new(nodes.iter().copied());
    let mut numbers = HashMap::new();
    for slot in slots {
        let point = inside(slot);
        let distance = |&node: &usize| nodes[node][0].midpoint(nodes[node][1]).distance(point);
        let node = bvh
            .near([point; 2], Vec3::ZERO)
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = numbers.len() as u32;
        slot.building = *numbers.entry((plan.outline_at(point), node)).or_insert(next);
    }
}

/// A point a little way into a slot, in building space.
fn inside(slot: &Slot) -> Vec3 {
    let offset = Vec3::new(0.0, slot.space.y / 2.0, -slot.space.z.min(2.0) / 2.0);
    slot.position.as_vec3() + offset.rotate_y(slot.yaw)
}

/// The model from above, with a number for each outline that walls and rooms make.
struct Plan {
    corner: Vec2,
    pitch: f32,
    size: IVec2,
    /// 0 for the open air.
    outlines: Vec<u32>,
}

impl Plan {
    fn of(solid: &Solid, slots: &[Slot]) -> Self {
        let [low, high] = solid.bounds.map(Vec3Swizzles::xz);
        let pitch = CELL.max((high - low).max_element() / MOST_CELLS);
        let size = ((high - low) / pitch).as_ivec2() + 5;
        let count = size.element_product() as usize;
        let mut plan =
            Self { corner: low - 2.0 * pitch, pitch, size, outlines: vec![u32::MAX; count] };
        let mut heights = vec![[f32::MAX, f32::MIN]; count];
        let mut raise = |from: Vec3, to: Vec3, [bottom, top]: [f32; 2]| {
            let steps =
                (2.0 * from.xz().distance(to.xz()) / pitch).min(4.0 * MOST_CELLS).ceil().max(1.0);
            for cell in (0..=steps as u32)
                .filter_map(|step| plan.cell_at(from.lerp(to, step as f32 / steps)))
            {
                heights[cell] = [heights[cell][0].min(bottom), heights[cell][1].max(top)];
            }
        };
        for (_, &[a, b, c]) in
            solid.triangles.iter().enumerate().filter(|&(at, _)| solid.normal(at).y.abs() < 0.3)
        {
            let span = bounds_of([a, b, c]).map(|corner| corner.y);
            [(a, b), (b, c)].into_iter().for_each(|(from, to)| raise(from, to, span));
        }
        // Rooms close the gaps that doorways leave in a low wall.
        for slot in slots {
            let (middle, across) =
                (inside(slot), (Vec3::X * slot.space.x / 2.0).rotate_y(slot.yaw));
            raise(middle - across, middle + across, [0.0, LOWEST_WALL]);
            raise(middle, slot.position.as_vec3(), [0.0, LOWEST_WALL]);
        }
        // The open air spreads from the edge. All that it does not reach is built on, courtyards too.
        plan.fill(0, 0, |cell| heights[cell][1] - heights[cell][0] < LOWEST_WALL);
        for cell in 0..count {
            plan.fill(cell, cell as u32, |_| true);
        }
        plan
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell == cell.clamp(IVec2::ZERO, self.size - 1))
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn cell_at(&self, point: Vec3) -> Option<usize> {
        self.index(((point.xz() - self.corner) / self.pitch).floor().as_ivec2())
    }

    fn outline_at(&self, point: Vec3) -> u32 {
        self.cell_at(point).map_or(0, |cell| self.outlines[cell])
    }

    /// Gives `number` to the cells that have none, from `start` on. Only outlines join at corners, so
    /// that the open air cannot slip through a slanted wall.
    fn fill(&mut self, start: usize, number: u32, admits: impl Fn(usize) -> bool) {
        const STEPS: [[i32; 2]; 8] =
            [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        if self.outlines[start] != u32::MAX {
            return;
        }
        self.outlines[start] = number;
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            let place = IVec2::new(cell as i32 % self.size.x, cell as i32 / self.size.x);
            for &step in &STEPS[..if number == 0 { 4 } else { 8 }] {
                let next = self.index(place + IVec2::from(step));
                if let Some(next) = next.filter(|&it| self.outlines[it] == u32::MAX && admits(it)) {
                    self.outlines[next] = number;
                    pending.push(next);
                }
            }
        }
    }
}

/// The bounds of the nodes that are buildings: siblings that each hold rooms, and that stand side by side.
fn building_nodes(model: &Model, solid: &Solid, slots: &[Slot]) -> Vec<Bounds> {
    let count = model.nodes.len();
    // One more node is the parent of the roots.
    let mut children = vec![Vec::new(); count + 1];
    for (index, node) in model.nodes.iter().enumerate() {
        children[node.parent.map_or(count, |parent| parent as usize)].push(index);
    }
    let mut bounds = vec![[Vec3::MAX, Vec3::MIN]; count + 1];
    let grow = |[low, high]: Bounds, other: Bounds| [low.min(other[0]), high.max(other[1])];
    for (&corners, &node) in solid.triangles.iter().zip(&model.node_of_triangle) {
        bounds[node as usize] = grow(bounds[node as usize], bounds_of(corners));
    }
    let (mut order, mut next) = (vec![count], 0);
    while let Some(&node) = order.get(next) {
        order.extend(&children[node]);
        next += 1;
    }
    for &node in order.iter().rev() {
        bounds[node] =
            children[node].iter().fold(bounds[node], |all, &child| grow(all, bounds[child]));
    }

    let rooms = Bvh::new(slots.iter().map(|slot| [inside(slot); 2]));
    let holds_rooms = |node: &usize| {
        let (size, mut is_found) = (bounds[*node][1] - bounds[*node][0], false);
        if size.cmpge(Vec3::new(NARROWEST, LOWEST_WALL, NARROWEST)).all() {
            rooms.touching(bounds[*node], |_| {
                is_found = true;
                false
            });
        }
        is_found
    };
    let (mut found, mut pending) = (Vec::new(), vec![count]);
    while let Some(node) = pending.pop() {
        let candidates = Vec::from_iter(children[node].iter().copied().filter(holds_rooms));
        let cores = Vec::from_iter(candidates.iter().map(|&it| {
            let [low, high] = bounds[it];
            [low.lerp(high, OVERHANG).with_y(0.0), high.lerp(low, OVERHANG).with_y(1.0)]
        }));
        let bvh = Bvh::new(cores.iter().copied());
        if !cores.is_empty() && cores.iter().all(|&core| bvh.near(core, Vec3::ZERO).len() == 1) {
            pending.extend(candidates);
        } else {
            found.push(node);
        }
    }
    // A room that no node holds shows that the nodes are parts of one building.
    let nodes = Vec::from_iter(found.into_iter().map(|node| bounds[node]));
    let bvh = Bvh::new(nodes.iter().copied());
    let is_held = |slot: &Slot| !bvh.near([inside(slot); 2], Vec3::ZERO).is_empty();
    if slots.iter().all(is_held) { nodes } else { Vec::new() }
}
