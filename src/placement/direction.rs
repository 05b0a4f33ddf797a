//! The scene file's overrides for a window, a flat, a floor or a building, and the plan that obeys them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::assignment::{Assignment, Opening, Purpose, Slot};
use super::variants;
use crate::hash::Chance;
use crate::interiors::{Curtain, Frame, Pictured, Room, Window, WindowPicture};
use crate::rooms::{Catalogue, Offer};
use crate::scene::file::{Layer, Scope, WindowEntry};

/// Rooms whose floors are within this many metres in height are on one floor.
const SAME_FLOOR: f64 = 1.25;
/// The share of a printed curtain's colour that lets light through, unless the file says.
const TRANSMISSION: f32 = 0.35;

/// An override, with all that it names loaded.
#[derive(Debug)]
pub struct Direction<'a> {
    entry: &'a WindowEntry,
    /// An index into [`Catalogue::entries`].
    offer: Option<usize>,
    frame: Option<Arc<WindowPicture>>,
    curtain: Option<Arc<WindowPicture>>,
}

impl<'a> Direction<'a> {
    pub fn new(entry: &'a WindowEntry, catalogue: &mut Catalogue) -> Result<Self> {
        fn picture<T>(
            layer: &Option<Layer<T>>,
            catalogue: &mut Catalogue,
        ) -> Result<Option<Arc<WindowPicture>>> {
            let Some(Layer::Picture(picture)) = layer else { return Ok(None) };
            catalogue.window_picture(&picture.texture).map(Some)
        }
        Ok(Self {
            entry,
            offer: entry.room.as_deref().map(|name| catalogue.find(name)).transpose()?,
            frame: picture(&entry.frame, catalogue)?,
            curtain: picture(&entry.curtains, catalogue)?,
        })
    }

    fn direct_room(&self, slot: &mut Slot) {
        let (entry, lamps) = (self.entry, &mut slot.lamps);
        lamps.lit = entry.lit.or(lamps.lit);
        lamps.stops = entry.brightness.unwrap_or(lamps.stops);
        lamps.colour = entry.colour.or(lamps.colour);
        slot.mirrored = entry.mirror.or(slot.mirrored);
        slot.purpose = self.offer.map_or(slot.purpose, Purpose::Exactly);
    }

    fn direct_window(&self, opening: &mut Opening, pictured: &mut Pictured) {
        if let Some(layer) = &self.entry.frame {
            opening.frame =
                Some(if let &Layer::Named(frame) = layer { frame } else { Frame::None });
            pictured.frame.clone_from(&self.frame);
        }
        match &self.entry.curtains {
            Some(Layer::Named(curtain)) => {
                (opening.curtain, pictured.curtain) = (Some(*curtain), None)
            }
            Some(Layer::Picture(picture)) => {
                (opening.curtain, pictured.curtain) = (Some(Curtain::None), self.curtain.clone());
                pictured.transmission = picture.transmission.unwrap_or(TRANSMISSION);
            }
            None => {}
        }
        opening.openness = self.entry.opening.or(opening.openness);
    }
}

/// Those of a building's slots that draw on the same rooms.
pub struct Part<'a> {
    pub assignment: Assignment<'a>,
    pub slots: Vec<Slot>,
    pub openings: Vec<Opening>,
}

/// An override, and the opening that is nearest to its point.
pub struct Aim<'a> {
    pub direction: &'a Direction<'a>,
    pub part: usize,
    pub opening: usize,
}

/// A room's `kind` is an index into the offers, and a window's `room` one into `rooms`.
#[derive(Default)]
pub struct Planned {
    pub rooms: Vec<Room>,
    pub windows: Vec<Window>,
    pub pictured: Vec<Pictured>,
    /// For each room, whether an override named it.
    pub is_named: Vec<bool>,
}

impl Planned {
    /// Lets variants stand in for the rooms, all of which must have been planned.
    pub fn vary(&mut self, offers: &[Offer]) {
        variants::spread(offers, &mut self.rooms, &self.is_named);
    }

    /// For lists that already hold so many rooms and windows.
    pub fn renumber(&mut self, first_room: u32, first_window: u32) {
        self.windows.iter_mut().for_each(|window| window.room += first_room);
        self.pictured.iter_mut().for_each(|pictured| pictured.window += first_window);
    }
}

/// One plan for each part. A narrower override wins over a wider one, and then a later over an earlier.
pub fn plan(offers: &[Offer], mut parts: Vec<Part>, mut aims: Vec<Aim>) -> Result<Vec<Planned>> {
    aims.sort_by_key(|aim| std::cmp::Reverse(aim.direction.entry.applies));
    let is_wide = aims.first().is_some_and(|aim| aim.direction.entry.applies != Scope::Room);
    let indices =
        Vec::from_iter(parts.iter().filter(|_| is_wide).map(|part| Index::of(part, offers)));
    let mut pictured = vec![BTreeMap::<usize, Pictured>::new(); parts.len()];
    for aim in aims {
        let (direction, own) = (aim.direction, parts[aim.part].openings[aim.opening].slot as usize);
        let Slot { building, position, .. } = parts[aim.part].slots[own];
        let scope = direction.entry.applies;
        for (at, part) in parts.iter_mut().enumerate() {
            let is_reached = |slot: &Slot| {
                slot.building == building
                    && (scope == Scope::Building
                        || (slot.position.y - position.y).abs() < SAME_FLOOR)
            };
            let slots = match scope {
                Scope::Room | Scope::Flat if at != aim.part => continue,
                Scope::Room => vec![own],
                Scope::Flat => indices[at].flats[&indices[at].flat_of_slot[own]].clone(),
                _ => (0..part.slots.len()).filter(|&slot| is_reached(&part.slots[slot])).collect(),
            };
            for slot in slots {
                direction.direct_room(&mut part.slots[slot]);
                let openings = if scope == Scope::Room {
                    &[aim.opening][..]
                } else {
                    &indices[at].openings[slot]
                };
                for &opening in openings {
                    direction.direct_window(
                        &mut part.openings[opening],
                        pictured[at].entry(opening).or_default(),
                    );
                }
            }
        }
    }
    let plan_part = |(mut part, mut pictured): (Part, BTreeMap<usize, Pictured>)| {
        pictured.retain(|_, it| it.frame.is_some() || it.curtain.is_some());
        // A picture is shown as it was drawn, unless the file opens it.
        for (&opening, _) in pictured.iter().filter(|(_, it)| it.curtain.is_some()) {
            part.openings[opening].openness.get_or_insert(0.0);
        }
        let (rooms, windows) = part.assignment.plan(offers, &part.slots, &part.openings)?;
        let pictured =
            pictured.into_iter().map(|(window, it)| Pictured { window: window as u32, ..it });
        let is_named = part.slots.iter().map(|slot| matches!(slot.purpose, Purpose::Exactly(_)));
        Ok(Planned { rooms, windows, pictured: pictured.collect(), is_named: is_named.collect() })
    };
    parts.into_iter().zip(pictured).map(plan_part).collect()
}

/// Each slot's flat and its openings, before any override.
struct Index {
    flat_of_slot: Vec<Chance>,
    flats: HashMap<Chance, Vec<usize>>,
    openings: Vec<Vec<usize>>,
}

impl Index {
    fn of(Part { assignment, slots, openings }: &Part, offers: &[Offer]) -> Self {
        let flat_of_slot = assignment.households(offers, slots, openings);
        let mut index =
            Self { flat_of_slot, flats: HashMap::new(), openings: vec![Vec::new(); slots.len()] };
        for (slot, &flat) in index.flat_of_slot.iter().enumerate() {
            index.flats.entry(flat).or_default().push(slot);
        }
        for (at, opening) in openings.iter().enumerate() {
            index.openings[opening.slot as usize].push(at);
        }
        index
    }
}
