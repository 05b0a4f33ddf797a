//! Large rooms that the scene file pins behind a window. Such a room takes all the glass that it
//! covers, across bays and storeys, before the rest is shared out.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::chain::WALL_STEP;
use super::cut::{Sheet, WIDEST};
use super::layout::{Filling, Group};
use super::rectangle::{Rectangle, joint_span, rightwards};
use super::space::Space;
use super::storeys::{Storey, TALLEST, USUAL_STOREY};
use crate::geometry::bounds::{quantile, span_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::placement::WINDOW_REACH;
use crate::placement::assignment::FREE_ENLARGEMENT;
use crate::rooms::Catalogue;
use crate::scene::file::BuildingEntry;

#[derive(Clone, Copy, Debug)]
pub struct Pin {
    /// In building space.
    near: Vec3,
    /// The room's width, height and depth.
    size: Vec3,
}

impl Pin {
    /// Those of a building's overrides whose rooms are wider or higher than most of its rooms.
    pub fn all(model: &Model, entry: &BuildingEntry, catalogue: &Catalogue) -> Result<Vec<Self>> {
        let mut pins = Vec::new();
        for window in &entry.windows {
            let Some(name) = &window.room else { continue };
            let size = catalogue.entries()[catalogue.find(name).context("in `window`")?].size;
            pins.push(Self { near: ((window.near - model.origin) * entry.scale).as_vec3(), size });
        }
        if !pins.is_empty() {
            let rooms = catalogue.choices(&entry.rooms)?;
            let usual = Vec2::from([0, 1].map(|axis| {
                let sides = rooms.iter().map(|&n| catalogue.entries()[n].size[axis]);
                quantile(sides, 0.49).unwrap_or(0.0)
            }));
            pins.retain(|pin| pin.is_double_height() || pin.size.xy().cmpgt(usual * WIDEST).any());
        }
        Ok(pins)
    }

    fn is_double_height(self) -> bool {
        self.size.y > TALLEST * USUAL_STOREY
    }
}

/// A group for each pin that needs one, of sheets that are not yet `taken`. That is a pin of a
/// double-height room, or one behind a pane that was cut or is made of several sheets.
pub fn groups(solid: &Solid, pins: &[Pin], sheets: &[Sheet], taken: &mut [bool]) -> Vec<Group> {
    if pins.is_empty() {
        return Vec::new();
    }
    let bvh = Bvh::new(sheets.iter().map(|sheet| sheet.rectangle.bounds()));
    let group = |pin: &Pin| {
        let distance = |&n: &usize| sheets[n].rectangle.distance(pin.near);
        let seed = (bvh.near([pin.near; 2], Vec3::splat(WINDOW_REACH as f32)).into_iter())
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|&n| !taken[n])?;
        let Sheet { rectangle: glass, pane, .. } = sheets[seed];
        let mut others =
            bvh.near(glass.bounds(), pin.size.with_x(pin.size.x.max(pin.size.z)).xyx());
        others.retain(|&n| n != seed && !taken[n]);
        if !pin.is_double_height() && others.iter().all(|&n| sheets[n].pane != pane) {
            return None;
        }
        // Its own pane comes first, then the wall beside and above it, and side walls last.
        let rank = |n: &usize| {
            let other = sheets[*n].rectangle;
            let is_below = sheets[*n].pane != pane && other.top() <= glass.bottom();
            (other.normal.dot(glass.normal) < 0.5, sheets[*n].pane != pane, is_below)
        };
        others.sort_by(|a, b| rank(a).cmp(&rank(b)).then(distance(a).total_cmp(&distance(b))));

        let mut claim = Claim { sheets, members: vec![seed], front: glass.normal, size: pin.size };
        let own_pane = others.iter().copied().filter(|&n| sheets[n].pane == pane);
        if claim.try_add(&own_pane.collect::<Vec<_>>(), FREE_ENLARGEMENT) {
            others.retain(|&n| sheets[n].pane != pane);
        }
        for other in others {
            if claim.adjoins(sheets[other].rectangle) {
                claim.try_add(&[other], 1.01);
            }
        }
        claim.members.iter().for_each(|&n| taken[n] = true);
        Some(claim.into_group(solid))
    };
    pins.iter().filter_map(group).collect()
}

/// The sheets that one room has taken so far.
struct Claim<'a> {
    sheets: &'a [Sheet],
    members: Vec<usize>,
    front: Vec3,
    size: Vec3,
}

impl Claim<'_> {
    fn glass(&self) -> impl Iterator<Item = Rectangle> + Clone {
        self.members.iter().map(|&n| self.sheets[n].rectangle)
    }

    /// The lowest sill and the highest head.
    fn heights(&self) -> [f32; 2] {
        span_of(self.glass().flat_map(|glass| [glass.bottom(), glass.top()]))
    }

    /// Whether `other` is in the same wall, or in a side wall beyond the glass so far.
    fn adjoins(&self, other: Rectangle) -> bool {
        let is_beyond =
            other.centre.dot(other.normal) > joint_span(self.glass(), other.normal)[1] - 0.1;
        let is_behind = other.centre.dot(self.front) < joint_span(self.glass(), self.front)[1];
        self.sheets[self.members[0]].rectangle.is_flush_with(other, WALL_STEP)
            || (other.normal.dot(self.front).abs() < 0.1 && is_beyond && is_behind)
    }

    /// Adds `more` if the room, enlarged by `leeway` in plan, still covers all its glass.
    fn try_add(&mut self, more: &[usize], leeway: f32) -> bool {
        let count = self.members.len();
        self.members.extend(more);
        let [across, inwards] =
            [rightwards(self.front), self.front].map(|axis| joint_span(self.glass(), axis));
        let extent = Vec3::from([across, self.heights(), inwards].map(|[low, high]| high - low));
        let fits = extent.cmple(self.size * Vec3::new(leeway, FREE_ENLARGEMENT, leeway)).all();
        if !fits {
            self.members.truncate(count);
        }
        fits
    }

    fn into_group(self, solid: &Solid) -> Group {
        let storeys = self.members.iter().map(|&n| self.sheets[n].storey);
        let first = self.sheets[self.members[0]].storey;
        let lowest = storeys.fold(first, |a, b| if b.floor < a.floor { b } else { a });
        let [sill, head] = self.heights();
        // The floor is raised towards the sill where the room would not reach the head otherwise.
        let floor = (head - self.size.y).min(sill).max(lowest.floor);
        let storey = Storey { floor, ceiling: head.max(floor + self.size.y), ..lowest };
        let glass: Vec<Rectangle> = self.glass().collect();
        let goal = self.size.xz() * ((head - floor) / self.size.y).max(1.0);
        Group {
            space: Space::behind(solid, storey, self.front, &glass, 2.0 * goal.x),
            sheets: self.members,
            goals: [goal, goal * FREE_ENLARGEMENT],
            filling: Filling::Pinned,
        }
    }
}
