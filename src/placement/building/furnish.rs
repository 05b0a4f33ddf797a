//! Adds the rooms and windows of a building that has been laid out to the world.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DVec3, Vec3};

use super::glow;
use super::layout::Layout;
use crate::geometry::bvh::Bvh;
use crate::hash::Chance;
use crate::interiors::{Curtain, RoomKind, Schedule};
use crate::placement::assignment::{Assignment, Opening, Purpose};
use crate::placement::direction::{self, Aim, Direction, Part};
use crate::placement::{WINDOW_REACH, check_near};
use crate::rooms::{Catalogue, Offer, heightened};
use crate::scene::file::{BuildingEntry, WindowEntry};
use crate::scene::world::{Room, Window, World};

/// A raised ceiling is at a multiple of this many metres, since each height costs a bake.
const HEIGHT_STEP: f32 = 0.5;

/// A room that is enlarged more than this to cover its glass is reported.
const MOST_ENLARGEMENT: f32 = 1.35;

/// The kinds of room that are in no catalogue, each with its index in [`World::room_kinds`].
#[derive(Default)]
pub struct Kinds {
    /// By the offer and the height in steps.
    heightened: HashMap<(usize, u32), u32>,
    /// The rooms kept from models, by their address, which the world keeps valid.
    kept: HashMap<*const RoomKind, u32>,
}

impl Kinds {
    fn heightened(
        &mut self,
        world: &mut World,
        catalogue: &mut Catalogue,
        offer: usize,
        least_height: f32,
    ) -> Result<u32> {
        let steps = (least_height / HEIGHT_STEP - 1e-3).ceil() as u32;
        if let Some(&kind) = self.heightened.get(&(offer, steps)) {
            return Ok(kind);
        }
        let (kind, plain) = (world.room_kinds.len() as u32, catalogue.load(offer)?);
        world.room_kinds.push(Arc::new(heightened(&plain, steps as f32 * HEIGHT_STEP)));
        self.heightened.insert((offer, steps), kind);
        Ok(kind)
    }

    fn kept(&mut self, world: &mut World, kind: &Arc<RoomKind>) -> u32 {
        *self.kept.entry(Arc::as_ptr(kind)).or_insert_with(|| {
            world.room_kinds.push(kind.clone());
            world.room_kinds.len() as u32 - 1
        })
    }
}

pub struct Furnishing<'a> {
    pub layout: &'a Layout,
    pub entry: &'a BuildingEntry,
    /// The model's origin, in its file's coordinates.
    pub origin: DVec3,
    pub chance: Chance,
}

impl Furnishing<'_> {
    pub fn add_to(
        &self,
        world: &mut World,
        catalogue: &mut Catalogue,
        kinds: &mut Kinds,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let Self { layout, entry, .. } = *self;
        let directions = entry.windows.iter().map(|window| Direction::new(window, catalogue));
        let directions = directions.collect::<Result<Vec<_>>>().context("in `window`")?;
        let aims = self.aims(&directions).context("in `window`")?;
        let Some(style) = &layout.style else { return Ok(()) };
        let assignment = Assignment {
            adjoining: &layout.adjoining,
            least_scale: style.least_scale(),
            heightens: true,
            occupancy: entry.occupancy(),
            power: entry.power,
            dusk_delay: world.season.dusk,
            frame: entry.frame,
            curtain: entry.curtains.flatten(),
            ..Assignment::new(self.chance, &style.rooms)
        };
        let part = Part { assignment, slots: layout.slots.clone(), openings: self.openings() };
        let offers = self.offers(catalogue);
        let mut planned = direction::plan(&offers, vec![part], aims)?.remove(0);
        planned.vary(&offers);
        self.load_kinds(world, catalogue, kinds, &mut planned.rooms, &planned.windows)?;
        warn_of_misfits(world, &planned.rooms, layout, assignment.least_scale, warnings);

        planned.renumber(u32::try_from(world.rooms.len())?, world.windows.len() as u32);
        world.windows.extend(planned.windows);
        world.pictured.extend(planned.pictured);
        let (yaw, origin) = (entry.yaw.to_radians(), self.origin * entry.scale);
        world.rooms.extend(planned.rooms.into_iter().map(|room| Room {
            position: entry.position + (origin + room.position).rotate_y(yaw),
            yaw: (f64::from(room.yaw) + yaw).rem_euclid(std::f64::consts::TAU) as f32,
            ..room
        }));
        Ok(())
    }

    /// The catalogue's rooms, and then the kept ones.
    fn offers<'c>(&self, catalogue: &'c Catalogue) -> Cow<'c, [Offer]> {
        let mut offers = Cow::Borrowed(catalogue.entries());
        for kind in &self.layout.kept {
            let name = kind.name.clone();
            offers.to_mut().push(Offer { name, size: kind.size, ..Offer::default() });
        }
        offers
    }

    /// Turns each room's `kind` from an index into [`Self::offers`] into one into the world's kinds.
    fn load_kinds(
        &self,
        world: &mut World,
        catalogue: &mut Catalogue,
        kinds: &mut Kinds,
        rooms: &mut [Room],
        windows: &[Window],
    ) -> Result<()> {
        let mut heads = vec![0.0_f32; rooms.len()];
        for window in windows {
            let head = &mut heads[window.room as usize];
            *head = head.max(window.centre.y + window.size.y / 2.0);
        }
        let mut plain = Vec::new();
        for (room, head) in rooms.iter_mut().zip(heads) {
            let offer = room.kind as usize;
            if let Some(kept) = offer.checked_sub(catalogue.entries().len()) {
                room.kind = kinds.kept(world, &self.layout.kept[kept]);
                // Only an override lights a kept room at all hours.
                if matches!(room.schedule, Schedule::Daily { .. }) {
                    room.schedule = glow(self.entry, world.season);
                }
            } else if head > 1.01 * catalogue.entries()[offer].size.y {
                room.kind = kinds.heightened(world, catalogue, offer, head)?;
            } else {
                plain.push(room);
            }
        }
        let first = world.rooms.len();
        catalogue.place(plain.iter().map(|room| **room).collect(), world)?;
        plain.into_iter().zip(world.rooms.drain(first..)).for_each(|(room, placed)| *room = placed);
        Ok(())
    }

    /// Kept rooms have no curtains unless the file asks for them.
    fn openings(&self) -> Vec<Opening> {
        let Self { layout, entry, .. } = *self;
        let mut openings = layout.openings.clone();
        for opening in openings.iter_mut().filter(|_| entry.curtains.is_none()) {
            let is_kept =
                matches!(layout.slots[opening.slot as usize].purpose, Purpose::InPlace(_));
            opening.curtain = is_kept.then_some(Curtain::None);
        }
        openings
    }

    /// `directions` are those of the entry's windows.
    fn aims<'d>(&self, directions: &'d [Direction]) -> Result<Vec<Aim<'d>>> {
        let Self { layout, entry, .. } = *self;
        if directions.is_empty() {
            return Ok(Vec::new());
        }
        let bvh = Bvh::new(layout.rectangles.iter().map(|glass| glass.bounds()));
        let aim = |(window, direction): (&WindowEntry, &'d Direction)| {
            let near = ((window.near - self.origin) * entry.scale).as_vec3();
            let nearest = |candidates: Vec<usize>| {
                let distances =
                    candidates.into_iter().map(|n| (layout.rectangles[n].distance(near), n));
                distances.min_by(|a, b| a.0.total_cmp(&b.0))
            };
            let (distance, opening) =
                nearest(bvh.near([near; 2], Vec3::splat(WINDOW_REACH as f32)))
                    .filter(|&(distance, _)| f64::from(distance) <= WINDOW_REACH)
                    .or_else(|| nearest((0..layout.openings.len()).collect()))
                    .with_context(|| format!("there is no window for `near = {}`", window.near))?;
            check_near(window.near, distance.into(), WINDOW_REACH, "the model's own units")?;
            Ok(Aim { direction, part: 0, opening })
        };
        entry.windows.iter().zip(directions).map(aim).collect()
    }
}

fn warn_of_misfits(
    world: &World,
    rooms: &[Room],
    layout: &Layout,
    least_scale: f32,
    warnings: &mut Vec<String>,
) {
    let kind = |room: &Room| &world.room_kinds[room.kind as usize];
    let shrunk = || rooms.iter().filter(|room| room.scale < least_scale);
    if let Some(smallest) = shrunk().min_by(|a, b| a.scale.total_cmp(&b.scale)) {
        warnings.push(format!(
            "{} of {} rooms had to be shrunk to fit, `{}` the most, to {:.0}% of its size",
            shrunk().count(),
            rooms.len(),
            kind(smallest).name,
            100.0 * smallest.scale
        ));
    }
    let enlarged = || rooms.iter().filter(|room| room.scale > MOST_ENLARGEMENT);
    if let Some(largest) = enlarged().max_by(|a, b| a.scale.total_cmp(&b.scale)) {
        warnings.push(format!(
            "{} of {} rooms had to be enlarged to cover their glass, `{}` the most, to {:.0}% of its size",
            enlarged().count(),
            rooms.len(),
            kind(largest).name,
            100.0 * largest.scale
        ));
    }
    let too_deep = (rooms.iter().zip(&layout.far_sides))
        .filter(|(room, far_side)| kind(room).size.z * room.scale > **far_side + 0.05)
        .count();
    if too_deep > 0 {
        warnings.push(format!(
            "{too_deep} of {} rooms are deeper than the building, since none that is shallower would cover their glass",
            rooms.len()
        ));
    }
}
