//! From a model's glass to slots and openings, in building space.

use std::mem::take;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::chain::{self, Column};
use super::cut::{Cutter, Sheet};
use super::glazing::Glazing;
use super::grouping::{self, Member};
use super::interior::{self, OwnRooms, is_indoors};
use super::pane::Pane;
use super::pinned::{self, Pin};
use super::rectangle::{Rectangle, across_bars, rightwards};
use super::space::{self, Space};
use super::storeys::{self, Given, MOST_STACKS, Stack, Storey};
use super::style::Style;
use super::{separate, shell};
use crate::geometry::bounds::{bounds_of, span_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::interiors::RoomKind;
use crate::mesh::Light;
use crate::placement::assignment::{FREE_ENLARGEMENT, Opening, Purpose, Slot};
use crate::rooms::Catalogue;
use crate::rooms::fitting_radius;
use crate::scene::file::BuildingEntry;
use crate::scene::world::Shape;

/// The most metres that a building with panes may measure, and the most storeys and rooms in it.
const LARGEST_BUILDING: f32 = 20_000.0;
const MOST_STOREYS: f32 = 2_000.0;
const MOST_ROOMS: f32 = 200_000.0;

/// Parallel walls more than this many metres apart are different facades.
const FACADE_GAP: f32 = 3.0;

/// The least scale for which the glass of a heightened room is cut and grouped.
const LEAST_HEIGHTENED: f32 = 0.6;

/// The least width and height of a shop window, and its highest sill, in metres.
const SHOP_WINDOW: Vec2 = Vec2::new(2.2, 1.8);
const SHOP_SILL: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// `None` if there is no pane.
    pub style: Option<Style>,
    pub slots: Vec<Slot>,
    /// For each slot, the metres from its front to the building's far side.
    pub far_sides: Vec<f32>,
    pub adjoining: Vec<[usize; 2]>,
    /// `openings` and `rectangles` both have an entry for every window of the shape.
    pub openings: Vec<Opening>,
    pub rectangles: Vec<Rectangle>,
    /// The model's own rooms. A slot's [`Purpose::InPlace`] counts them after the catalogue's.
    pub kept: Vec<Arc<RoomKind>>,
    /// The outdoor lights of the model and of its entry, in model space, each with the radius of its
    /// fitting in metres.
    pub lights: Vec<(Light, f32)>,
    pub warnings: Vec<String>,
}

/// The sheets that look into one room.
pub struct Group {
    pub sheets: Vec<usize>,
    pub space: Space,
    /// The width and depth that its space grows to first, and then if there is room.
    pub goals: [Vec2; 2],
    pub filling: Filling,
}

/// Where a group's room comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    /// Room assignment chooses it.
    Any,
    /// An override names it, and the space was measured for it.
    Pinned,
    /// The model's own room with this index in [`Layout::kept`].
    Kept(usize),
}

/// The model as a shape with windows, and the spaces behind those.
pub fn lay_out(
    model: &Model,
    entry: &BuildingEntry,
    pins: &[Pin],
    catalogue: &Catalogue,
) -> Result<(Shape, Layout)> {
    let (scale, names) = (entry.scale.as_vec3(), entry.glass.as_deref().unwrap_or_default());
    let mut glazing = Glazing::new(model, names, &entry.not_glass, scale)?;
    let mut layout = Layout { warnings: take(&mut glazing.warnings), ..Layout::default() };
    if glazing.panes.is_empty() && !names.is_empty() {
        layout
            .warnings
            .push("it has no panes, so no rooms; check `glass`, `scale` and `up`".into());
    }
    let has_rooms = entry.keeps_interior() || OwnRooms::find(model, &glazing, scale).are_modelled();
    if has_rooms && entry.interior.is_none() {
        layout.warnings.push(
            "the model has rooms of its own, which are replaced; `interior = \"keep\"` shows them, and `\"replace\"` ends this notice".into(),
        );
    }
    // The lamps of its own rooms belong to those rooms, and not to the street.
    let is_outdoors =
        |light: &Light| !(has_rooms && is_indoors(&glazing.solid, light.position * scale));
    let own = model.lights.iter().map(|&(_, light)| light).filter(is_outdoors);
    let added = entry.lights.iter().map(|light| {
        let position = (light.position - model.origin).as_vec3();
        (Light { position, ..light.light() }, light.radius)
    });
    let with_fitting = |(light, radius): (Light, f32)| {
        (light, fitting_radius(&model.mesh, &glazing.solid, light.position * scale).max(radius))
    };
    layout.lights = own.map(|light| (light, 0.0)).chain(added).map(with_fitting).collect();

    let (panes, solid) = (take(&mut glazing.panes), &glazing.solid);
    let mut cutter = Cutter::new(&model.mesh, solid, scale);
    if panes.is_empty() {
        return Ok((cutter.into_shape(std::iter::empty()), layout));
    }
    let style = Style::new(catalogue, entry, solid, &panes)?;
    let given = Given {
        storey: entry.storey,
        ground_floor: entry.ground_floor.map(|y| (y - model.origin.y * entry.scale.y) as f32),
        room_height: style.typical.y,
    };
    check_size(solid, &panes, given, &style)?;
    let sheets = cut_panes(&mut cutter, solid, &style, storeys::stacks(solid, panes, given));

    let mut taken = vec![false; sheets.len()];
    let mut groups = pinned::groups(solid, pins, &sheets, &mut taken);
    if entry.keeps_interior() {
        let kept;
        (kept, layout.kept) =
            interior::keep(model, &glazing, entry, &sheets, &mut taken, &mut layout.warnings)?;
        groups.extend(kept);
    }
    let free: Vec<usize> = (0..sheets.len()).filter(|&n| !taken[n]).collect();
    for level in free.chunk_by(|&a, &b| sheets[a].storey == sheets[b].storey) {
        group_level(solid, &style, &sheets, level, &mut groups, &mut layout.adjoining);
    }
    share_out_space(&mut groups);
    let window_of_sheet =
        layout.add_slots(solid, &style, &sheets, &groups, catalogue.entries().len());
    separate::number_buildings(model, solid, &mut layout.slots);
    layout.style = Some(style);
    let mut shape = cutter.into_shape(sheets.iter().zip(window_of_sheet));
    glazing.frames.add_to(&mut shape, &model.mesh, scale);
    if let Some(is_shell) = &glazing.is_shell {
        shell::let_light_through(&mut shape.mesh, &model.mesh, is_shell);
    }
    Ok((shape, layout))
}

/// The sheets of all panes, storey by storey.
fn cut_panes(cutter: &mut Cutter, solid: &Solid, style: &Style, stacks: Vec<Stack>) -> Vec<Sheet> {
    let mut sheets = Vec::new();
    let panes =
        stacks.iter().flat_map(|stack| stack.panes.iter().map(|pane| (&stack.storeys, pane)));
    for (number, (storeys, pane)) in panes.enumerate() {
        for facet in &pane.facets {
            let glass = facet.rectangle(solid);
            let storey = storeys::spanned(storeys, glass.bottom(), glass.top())[0];
            let depth = space::depth_behind(solid, glass);
            let room_width = style.typical.x * typical_scale(style, storey, glass, depth);
            sheets.extend(cutter.cut(facet, number, storeys, room_width));
        }
    }
    sheets.sort_by_key(|sheet| (sheet.storey.stack, sheet.storey.number));
    sheets
}

/// Refuses, before anything is cut, what can only be a mistake in units.
fn check_size(solid: &Solid, panes: &[Pane], given: Given, style: &Style) -> Result<()> {
    let size = solid.bounds[1] - solid.bounds[0];
    ensure!(
        size.max_element() <= LARGEST_BUILDING,
        "it is {:.0} m across, and the limit is {LARGEST_BUILDING} m; check `scale`",
        size.max_element()
    );
    let storey = given.storey.unwrap_or(style.typical.y.max(3.0));
    let from_ground = given.ground_floor.map_or(0.0, |floor| (floor - solid.bounds[0].y).abs());
    let storeys = size.y.max(from_ground) / storey;
    ensure!(
        storeys <= MOST_STOREYS,
        "it would have {storeys:.0} storeys, and the limit is {MOST_STOREYS}; check `scale`, `storey` and `ground_floor`"
    );
    let room_width = style.typical.x * (storey / style.typical.y).min(1.0);
    let rooms: f32 = (panes.iter().map(|pane| pane.rectangle.size))
        .map(|size| size.x / room_width * (size.y / storey).ceil())
        .sum();
    ensure!(
        rooms <= MOST_ROOMS,
        "it would have {rooms:.0} rooms, and the limit is {MOST_ROOMS}; check `scale` and `storey`"
    );
    Ok(())
}

/// The scale at which a typical room would stand behind glass that has `depth` metres behind it.
fn typical_scale(style: &Style, storey: Storey, glass: Rectangle, depth: f32) -> f32 {
    let head = glass.top().min(storey.ceiling);
    // Behind taller glass than this, a room keeps its size and gains height.
    let to_cover =
        |height: f32| Some(height / style.typical.y).filter(|&it| it <= FREE_ENLARGEMENT);
    let by_height = ((storey.ceiling - storey.floor) / style.typical.y)
        .min(1.0)
        .max(to_cover(head - storey.floor).unwrap_or(1.0));
    let least = to_cover(head - glass.bottom()).unwrap_or(LEAST_HEIGHTENED);
    by_height.min(depth / style.typical.z).max(least)
}

/// Groups the sheets of one storey, whose indices are `level`.
fn group_level(
    solid: &Solid,
    style: &Style,
    sheets: &[Sheet],
    level: &[usize],
    groups: &mut Vec<Group>,
    adjoining: &mut Vec<[usize; 2]>,
) {
    let storey = sheets[level[0]].storey;
    let rectangles: Vec<Rectangle> = level.iter().map(|&n| sheets[n].rectangle).collect();
    let columns = chain::columns(&rectangles, style.typical.x);
    let bvh = Bvh::new(columns.iter().map(|column| column.rectangle.bounds()));
    let scale = |column: &Column| {
        let glass = column.rectangle;
        // Glass that is more than two rooms deep behind this one cannot shrink its room.
        let deepest = style.typical.z * typical_scale(style, storey, glass, f32::INFINITY);
        let behind = bounds_of([glass.centre, glass.centre - glass.normal * 2.01 * deepest]);
        let near = bvh.near(behind, Vec3::splat(style.typical.x).with_y(f32::MAX));
        let others = near.into_iter().map(|n| columns[n].rectangle);
        let depth =
            space::depth_behind(solid, glass).min(space::half_way(glass, others, style.typical.x));
        typical_scale(style, storey, glass, depth)
    };
    let scales: Vec<f32> = columns.iter().map(scale).collect();
    for chain in chain::chains(&columns, style.typical.x + style.typical.z) {
        let members: Vec<Member> = (chain.iter())
            .map(|&(n, link)| Member {
                rectangle: columns[n].rectangle,
                room: style.typical.xz() * scales[n],
                least_width: style.typical.x
                    * scales[n].min((columns[n].rectangle.top() - storey.floor) / style.typical.y),
                link,
            })
            .collect();
        let start = groups.len();
        for run in grouping::runs(&members) {
            let held = || (run.start..run.start + run.length).map(|n| chain[n % chain.len()].0);
            let held_sheets = || held().flat_map(|n| columns[n].sheets.iter().copied());
            let glass: Vec<Rectangle> = held_sheets().map(|n| rectangles[n]).collect();
            let scale = held().map(|n| scales[n]).fold(0.0, f32::max);
            let goals = [style.typical.xz() * scale, style.largest.xz() * 1.4 * scale.max(1.0)];
            groups.push(Group {
                sheets: held_sheets().map(|n| level[n]).collect(),
                space: Space::behind(solid, storey, run.front, &glass, goals[0].max(goals[1]).x),
                goals,
                filling: Filling::Any,
            });
        }
        adjoining.extend((start + 1..groups.len()).map(|n| [n - 1, n]));
        if members[members.len() - 1].link.is_some() && groups.len() > start + 2 {
            adjoining.push([start, groups.len() - 1]);
        }
    }
}

fn share_out_space(groups: &mut [Group]) {
    let mut spaces: Vec<Space> = groups.iter().map(|group| group.space).collect();
    if groups.iter().any(|group| group.filling == Filling::Pinned) {
        // Pinned rooms grow to their size before the others start.
        let goal =
            |it: &Group| if it.filling == Filling::Pinned { it.goals[0] } else { Vec2::ZERO };
        space::grow(&mut spaces, &groups.iter().map(|group| [goal(group); 2]).collect::<Vec<_>>());
    }
    let goals: Vec<[Vec2; 2]> = groups.iter().map(|group| group.goals).collect();
    space::grow(&mut spaces, &goals);
    groups.iter_mut().zip(spaces).for_each(|(group, space)| group.space = space);
}

impl Layout {
    /// Adds a slot for each group, and returns the window of each sheet.
    fn add_slots(
        &mut self,
        solid: &Solid,
        style: &Style,
        sheets: &[Sheet],
        groups: &[Group],
        first_kept: usize,
    ) -> Vec<u32> {
        let mut window_of_sheet = vec![0; sheets.len()];
        let highest = span_of(groups.iter().map(|group| group.space.storey.floor))[1];
        for (group, facade) in groups.iter().zip(facades(groups)) {
            let parts: Vec<Rectangle> = group.sheets.iter().map(|&n| sheets[n].rectangle).collect();
            let first_window = self.rectangles.len();
            for window in across_bars(&parts) {
                window
                    .iter()
                    .for_each(|&n| window_of_sheet[group.sheets[n]] = self.rectangles.len() as u32);
                self.rectangles.push(Rectangle::enclosing(window.iter().map(|&n| parts[n])));
            }
            let (space, glass) = (&group.space, &self.rectangles[first_window..]);
            let slot = Slot {
                facade,
                top_floor: is_top_floor(solid, space, highest),
                ..slot(style, group, glass, first_kept)
            };
            self.openings.extend(
                glass.iter().map(|&glass| opening(self.slots.len(), &slot, space.front, glass)),
            );
            self.far_sides.push(space.outer_high.y - space.low.y);
            self.slots.push(slot);
        }
        window_of_sheet
    }
}

fn slot(style: &Style, group: &Group, glass: &[Rectangle], first_kept: usize) -> Slot {
    let space = &group.space;
    let [sill, head] = span_of(glass.iter().flat_map(|glass| [glass.bottom(), glass.top()]));
    // In a very shallow building a room must shrink so far that only a raised floor lets it
    // reach the top of its glass.
    let tallest_room = style.steepest * (space.outer_high.y - space.low.y);
    let floor = match group.filling {
        Filling::Any => (head - tallest_room).min(sill).max(space.storey.floor),
        _ => space.storey.floor,
    };
    let origin = space.point(Vec2::new(space.low.x.midpoint(space.high.x), space.low.y));
    let size = space.high - space.low;
    let is_shop_front =
        sill - floor <= SHOP_SILL && glass.iter().any(|glass| glass.size.cmpge(SHOP_WINDOW).all());
    Slot {
        storey: space.storey.number,
        bay: (glass[0].centre.dot(rightwards(space.front)) * 10.0).round() as i32,
        street_level: space.storey.street_level,
        purpose: match group.filling {
            Filling::Kept(kind) => Purpose::InPlace(first_kept + kind),
            _ if style.is_guessed && !is_shop_front => Purpose::Private,
            _ => Purpose::Any,
        },
        position: origin.with_y(floor).as_dvec3(),
        yaw: space.front.x.atan2(space.front.z),
        space: Vec3::new(size.x, space.storey.ceiling.max(head) - floor, size.y),
        ..Slot::default()
    }
}

fn is_top_floor(solid: &Solid, space: &Space, highest_floor: f32) -> bool {
    let Storey { floor, ceiling, .. } = space.storey;
    let upstairs = space.point(space.low.midpoint(space.high)) + Vec3::Y * 1.6 * (ceiling - floor);
    ceiling > highest_floor + 0.5 || solid.escapes(upstairs, Vec3::Y)
}

fn opening(index: usize, slot: &Slot, front: Vec3, glass: Rectangle) -> Opening {
    let turned = |way: Vec3| Vec3::new(way.dot(rightwards(front)), way.y, way.dot(front));
    let centre = turned(glass.centre - slot.position.as_vec3());
    Opening { normal: turned(glass.normal), ..Opening::new(index as u32, centre, glass.size) }
}

/// A number for each group's wall, from the degree that it faces and its place among the walls
/// that face that way.
fn facades(groups: &[Group]) -> Vec<i32> {
    let degrees = |n: usize| {
        let front = groups[n].space.front;
        (front.x.atan2(front.z).to_degrees().round() as i32).rem_euclid(360)
    };
    let depth = |n: usize| groups[n].space.low.y;
    let mut order: Vec<usize> = (0..groups.len()).collect();
    order.sort_by(|&a, &b| degrees(a).cmp(&degrees(b)).then(depth(a).total_cmp(&depth(b))));
    let mut facades = vec![0; groups.len()];
    for facing in order.chunk_by(|&a, &b| degrees(a) == degrees(b)) {
        for (wall, rank) in facing.chunk_by(|&a, &b| depth(b) - depth(a) < FACADE_GAP).zip(0..) {
            for &n in wall {
                let stack = groups[n].space.storey.stack as i32;
                facades[n] = degrees(n) + 360 * (stack + MOST_STACKS as i32 * rank);
            }
        }
    }
    facades
}
