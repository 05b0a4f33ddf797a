//! The rooms on offer to a scene's windows, each loaded when first placed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use rayon::prelude::*;

use super::RoomKind;
use super::build::Builder;
use super::siting::Siting;
use crate::import::cache::ModelCache;
use crate::import::memory::Cost;
use crate::import::source::Source;
use crate::import::{limits, names};
use crate::interiors::WindowPicture;
use crate::scene::file::{RoomEntry, SceneFile};
use crate::scene::world::{Room, World};

/// The scene file that lists the built-in rooms, among the assets.
pub const BUILT_IN_ROOMS: &str = "rooms.toml";

/// Metres by which a variant's sides may differ from its original's.
const SIZE_TOLERANCE: f32 = 0.002;

/// What placement needs to know of a room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    pub name: String,
    /// Width, height and depth in metres.
    pub size: Vec3,
    /// The scene file's `use`.
    pub usage: String,
    pub sets: Vec<String>,
    /// The offers that may stand in for it.
    pub variants: Vec<usize>,
    /// A variant is placed only for its original, or where it is named.
    pub is_variant: bool,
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

/// The rooms that one [`World`] may place, and the models that it has loaded.
#[derive(Debug, Default)]
pub struct Catalogue {
    offers: Vec<Offer>,
    recipes: Vec<Recipe>,
    /// How many offers, from the first, are the scene file's own.
    own: usize,
    /// The scene file, beside which its windows' pictures lie, and those that have been loaded.
    source: Option<Source>,
    window_pictures: HashMap<String, Arc<WindowPicture>>,
    /// With the warnings and files of all that has been loaded.
    pub models: ModelCache,
}

impl Catalogue {
    /// The file's rooms, then the built-in ones whose names it has not taken.
    pub fn new(file: &SceneFile) -> Result<Self> {
        let mut catalogue = Self { models: ModelCache::new(file.sandbox()?), ..Self::default() };
        catalogue.source = Some(file.source.clone());
        catalogue.add(file)?;
        catalogue.own = catalogue.offers.len();
        catalogue.add(&SceneFile::read(&Source::asset(BUILT_IN_ROOMS))?)?;
        for offer in 0..catalogue.offers.len() {
            let linked = catalogue.link_to_original(offer);
            linked.with_context(|| catalogue.recipes[offer].place.clone())?;
        }
        Ok(catalogue)
    }

    fn link_to_original(&mut self, offer: usize) -> Result<()> {
        let Some(name) = &self.recipes[offer].entry.variant_of else { return Ok(()) };
        let original = self.find(name).context("in `variant_of`")?;
        // A scene file that replaces a built-in room does not want the built-in variants of it.
        if offer >= self.own && original < self.own {
            return Ok(());
        }
        let (own_size, Offer { size, usage, is_variant, .. }) =
            (self.offers[offer].size, self.offers[original].clone());
        ensure!(!is_variant, "`variant_of` names `{name}`, which is a variant itself");
        ensure!(
            own_size.abs_diff_eq(size, SIZE_TOLERANCE),
            "a variant must have the size of `{name}`, {size:.3} m, and this has {own_size:.3}"
        );
        self.offers[offer].usage = usage;
        self.offers[original].variants.push(offer);
        Ok(())
    }

    /// The picture of a frame or a curtain, by its path in the scene file.
    pub fn window_picture(&mut self, path: &str) -> Result<Arc<WindowPicture>> {
        if !self.window_pictures.contains_key(path) {
            let count = self.window_pictures.len();
            ensure!(
                count < limits::WINDOW_PICTURES,
                "frames and curtains have more pictures than the limit of {count}"
            );
            let source =
                self.source.as_ref().map_or_else(|| Source::disk(path), |it| it.sibling(path));
            let picture = WindowPicture::new(&*self.models.picture(&source)?)?;
            self.window_pictures.insert(path.to_owned(), Arc::new(picture));
        }
        Ok(self.window_pictures[path].clone())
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
            let (size, is_variant) = (siting.size, entry.variant_of.is_some());
            self.offers.push(Offer { name, size, usage, sets, variants: Vec::new(), is_variant });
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

    /// The rooms called `names`; with no names, the file's own rooms, or else the built-in ones,
    /// without variants.
    pub fn choices(&self, names: &[String]) -> Result<Vec<usize>> {
        if names.is_empty() {
            let originals =
                |count| Vec::from_iter((0..count).filter(|&n| !self.offers[n].is_variant));
            let own = originals(self.own);
            return Ok(if own.is_empty() { originals(self.offers.len()) } else { own });
        }
        names.iter().map(|name| self.find(name)).collect()
    }

    /// Adds rooms whose `kind` is an index into [`Self::entries`], and the kinds that are new.
    pub fn place(&mut self, rooms: Vec<Room>, world: &mut World) -> Result<()> {
        let mut is_known: Vec<bool> =
            self.recipes.iter().map(|recipe| recipe.kind.is_some()).collect();
        let offers = rooms.iter().map(|room| room.kind as usize);
        let fresh: Vec<usize> =
            offers.filter(|&offer| !std::mem::replace(&mut is_known[offer], true)).collect();
        self.prepare(&fresh)?;
        let built = fresh.par_iter().map(|&offer| {
            let mut models = self.models.branch();
            (self.recipes[offer].build(&mut models), models)
        });
        for (offer, (kind, models)) in fresh.iter().zip(built.collect::<Vec<_>>()) {
            self.models.merge(models);
            self.recipes[*offer].kind = Some(world.room_kinds.len() as u32);
            world.room_kinds.push(kind?);
        }
        let placed =
            |room: Room| Some(Room { kind: self.recipes[room.kind as usize].kind?, ..room });
        world.rooms.extend(rooms.into_iter().filter_map(placed));
        Ok(())
    }

    /// Builds a room without placing it.
    pub fn load(&mut self, offer: usize) -> Result<Arc<RoomKind>> {
        self.prepare(&[offer])?;
        self.recipes[offer].build(&mut self.models)
    }

    /// Checks that these rooms are within the limits and can be built at once, and only then loads
    /// their models, each once.
    fn prepare(&mut self, offers: &[usize]) -> Result<()> {
        let (mut sizes, mut models, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for Recipe { entry, source, place, .. } in offers.iter().map(|&offer| &self.recipes[offer])
        {
            let mut builder = Builder { entry, source, models: &mut self.models, place };
            sizes.push((builder.check_size().context(place.clone())?, place));
            let own = entry.model.iter().map(|path| (path, entry.up));
            let all = own.chain(entry.items.iter().map(|item| (&item.model, item.up)));
            let all = all.map(|(path, up)| (source.sibling(path), up));
            models.extend(all.filter(|model| seen.insert(model.clone())));
        }
        sizes.sort_by_key(|(size, _)| Reverse(size.triangles));
        if let Some(&(_, place)) = sizes.first() {
            let at_once = sizes.iter().take(rayon::current_num_threads()).map(|&(size, _)| size);
            Cost::BUILD.check(at_once.sum()).context(place.clone())?;
        }
        self.models.preload(&models);
        Ok(())
    }
}

impl Recipe {
    fn build(&self, models: &mut ModelCache) -> Result<Arc<RoomKind>> {
        let Self { entry, source, place, siting, .. } = self;
        Builder { entry, source, models, place }.build(*siting).map(Arc::new).context(place.clone())
    }
}
