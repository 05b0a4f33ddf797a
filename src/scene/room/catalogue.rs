//! The rooms on offer to a scene's windows, each loaded when first placed.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;

use super::RoomKind;
use super::build::{Builder, Siting};
use crate::scene::file::{RoomEntry, SceneFile};
use crate::scene::model::ModelCache;
use crate::scene::names;
use crate::scene::source::Source;
use crate::scene::world::World;

/// The scene file that lists the built-in rooms, among the assets.
pub const BUILT_IN_ROOMS: &str = "rooms.toml";

/// What placement needs to know of a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub name: String,
    /// Width, height and depth in metres.
    pub size: Vec3,
    /// The scene file's `use`.
    pub usage: String,
    pub sets: Vec<String>,
}

#[derive(Debug)]
struct Recipe {
    entry: RoomEntry,
    /// The scene file that holds the entry.
    source: Source,
    /// The start of any message about it.
    place: String,
    siting: Siting,
    /// Its index in [`World::room_kinds`], once placed.
    kind: Option<u32>,
}

/// Serves one [`World`].
#[derive(Debug, Default)]
pub struct Catalogue {
    offers: Vec<Offer>,
    recipes: Vec<Recipe>,
    /// How many offers, from the first, are the scene file's own.
    own: usize,
    /// With the warnings and files of all that has been loaded.
    pub models: ModelCache,
}

impl Catalogue {
    /// The file's rooms, then the built-in ones whose names it has not taken.
    pub fn new(file: &SceneFile) -> Result<Self> {
        let mut catalogue = Self::default();
        catalogue.add(file)?;
        catalogue.own = catalogue.offers.len();
        catalogue.add(&SceneFile::read(&Source::asset(BUILT_IN_ROOMS))?)?;
        Ok(catalogue)
    }

    fn add(&mut self, file: &SceneFile) -> Result<()> {
        for entry in &file.rooms {
            if self.offers[..self.own].iter().any(|offer| offer.name == entry.name) {
                continue;
            }
            let place = format!("{}: room `{}`", file.place(entry.line), entry.name);
            let mut builder =
                Builder { entry, source: &file.source, models: &mut self.models, place: &place };
            let siting = builder.site().context(place.clone())?;
            let (name, usage, sets) = (entry.name.clone(), entry.usage.clone(), entry.sets.clone());
            self.offers.push(Offer { name, size: siting.size, usage, sets });
            let (entry, source) = (entry.clone(), file.source.clone());
            self.recipes.push(Recipe { entry, source, place, siting, kind: None });
        }
        Ok(())
    }

    /// Every room that can be named. Other methods take indices into this.
    pub fn entries(&self) -> &[Offer] {
        &self.offers
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let names = self.offers.iter().map(|offer| offer.name.as_str());
        names
            .clone()
            .position(|other| other == name)
            .ok_or_else(|| names::unknown("room", name, names))
    }

    /// The rooms called `names`; with no names, the file's own rooms, or else the built-in ones.
    pub fn choices(&self, names: &[String]) -> Result<Vec<usize>> {
        if names.is_empty() {
            return Ok((0..if self.own > 0 { self.own } else { self.offers.len() }).collect());
        }
        names.iter().map(|name| self.find(name)).collect()
    }

    /// The room's index in `world.room_kinds`, to which it is added on first use.
    pub fn kind_index(&mut self, offer: usize, world: &mut World) -> Result<u32> {
        if let Some(kind) = self.recipes[offer].kind {
            return Ok(kind);
        }
        let kind = world.room_kinds.len() as u32;
        world.room_kinds.push(self.load(offer)?);
        self.recipes[offer].kind = Some(kind);
        Ok(kind)
    }

    /// Builds a room without placing it.
    pub fn load(&mut self, offer: usize) -> Result<Arc<RoomKind>> {
        let Recipe { entry, source, place, siting, .. } = &self.recipes[offer];
        let mut builder = Builder { entry, source, models: &mut self.models, place };
        builder.build(*siting).map(Arc::new).context(place.clone())
    }
}
