//! The kinds of room on a device, and the buildings that show them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use glam::{DVec3, UVec2};

use super::bake::{self, BakeOnGpu, Baked, Pool};
use super::daylight::{Panorama, SkyTextures, SkyView};
use super::kind::RoomKind;
use super::kind_on_gpu::KindOnGpu;
use super::pictures::{Pictured, WindowPicture};
use super::placed::{Room, Window};
use super::records::Placing;
use super::shading::Tiers;
use super::tables::{Building, Tables};
use super::view::View;
use crate::event::Listener;
use crate::gpu::{Buffer, Commands, Device, Gpu, Image, Textures, default_cache_folder};

/// The most pixels that a view may have along a side, and in all.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 8192 * 8192;

/// What is fixed for the life of some [`Interiors`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// About how many texels a bake has across a room: a power of two from 32 to 1024.
    pub bake_size: u32,
    /// The side of the pictures of `classic`, `single` and `dual`, in the same range; `None` is
    /// `bake_size`.
    pub baseline_size: Option<u32>,
    /// The GPU memory for surface caches, radiosity systems and finer bakes, which [`Interiors::stream`]
    /// then fills. With `None`, the default, there is no limit, and every kind has the first two.
    pub pool_bytes: Option<u64>,
    /// Whether [`Interiors::stream`] gives near kinds a second bake of twice `bake_size`, with which
    /// they are traced only from 15/8 of [`Shading::traced_above`](super::Shading::traced_above).
    pub finer_bakes: bool,
    /// The folder that keeps bakes; `None` keeps none. The default is [`default_cache_folder`].
    pub cache: Option<PathBuf>,
    /// Receives progress and warnings.
    pub listener: Listener,
    /// Positions on the GPU are single precision and relative to this point, so put it within a few
    /// kilometres of the buildings.
    pub origin: DVec3,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            bake_size: bake::DEFAULT_SIZE,
            baseline_size: None,
            pool_bytes: None,
            finer_bakes: false,
            cache: Some(default_cache_folder()),
            listener: Listener::default(),
            origin: DVec3::ZERO,
        }
    }
}

/// Kinds of room with their bakes, and the buildings in which they are placed.
///
/// Making and baking them, and making a [`View`], submit work to the device's queue. Adding and
/// removing buildings and recording frames do not.
pub struct Interiors {
    pub(super) gpu: Arc<Gpu>,
    /// Distinguishes its views and buildings from those of any other `Interiors`.
    pub(super) id: u64,
    pub(super) options: Options,
    pub(super) kinds: Arc<[KindOnGpu]>,
    pub(super) kind_table: Buffer,
    /// Each kind's bake. `bake_table` exists once every kind has one, or there is a `blank_bake`.
    pub(super) bakes: Vec<Option<Baked>>,
    pub(super) pool: Pool,
    pub(super) blank_bake: Option<BakeOnGpu>,
    pub(super) bake_table: Option<Buffer>,
    pub(super) tables: Tables,
    sky_view: Image,
    pub(super) panorama: Option<(Arc<Panorama>, [Image; 2])>,
    /// By each picture's address, which the `Arc` keeps from being reused.
    pictures: HashMap<usize, (Arc<WindowPicture>, Image)>,
    pub(super) textures: Arc<Textures>,
}

impl Interiors {
    /// Uploads the kinds of room, and bakes those that the cache lacks.
    ///
    /// # Errors
    ///
    /// If a kind or an option is out of range, or the device fails.
    pub fn new(device: &Device, kinds: &[Arc<RoomKind>], options: Options) -> Result<Self> {
        let mut interiors = Self::unbaked(device, kinds, options)?;
        interiors.bake(|| true)?;
        Ok(interiors)
    }

    /// As [`Self::new`], but leaves the bakes to [`Self::bake`]. A path tracer needs none.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn unbaked(device: &Device, kinds: &[Arc<RoomKind>], options: Options) -> Result<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        bake::check_size(options.bake_size)?;
        options.baseline_size.map(bake::check_size).transpose()?;
        for kind in kinds {
            kind.check().with_context(|| format!("the room `{}`", kind.name))?;
        }
        let (gpu, mut textures) = (&device.gpu, Textures::new(&device.gpu));
        let kinds = KindOnGpu::all(gpu, &mut textures, kinds)?;
        let kind_table =
            Buffer::with(gpu, &kinds.iter().map(|kind| kind.record).collect::<Vec<_>>())?;
        let sky_view = SkyView::texture(gpu)?;
        gpu.flush_uploads()?;
        Ok(Self {
            gpu: gpu.clone(),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            options,
            bakes: kinds.iter().map(|_| None).collect(),
            pool: Pool::new(kinds.len()),
            blank_bake: None,
            bake_table: None,
            kinds: kinds.into(),
            kind_table,
            tables: Tables::new(gpu)?,
            sky_view,
            panorama: None,
            pictures: HashMap::new(),
            textures: Arc::new(textures),
        })
    }

    /// Places a building's rooms, from the next frame that is recorded. Each window's `room` is an
    /// index into `rooms`.
    ///
    /// # Errors
    ///
    /// If an index is out of range or a measure is not finite. Nothing is then added.
    pub fn add(&mut self, rooms: &[Room], windows: &[Window]) -> Result<Building> {
        self.add_pictured(rooms, windows, &[])
    }

    /// As [`Self::add`], with pictures for some of the frames and curtains. A picture that is new is
    /// submitted to the device's queue, and stays there as long as the interiors do.
    ///
    /// # Errors
    ///
    /// As [`Self::add`], and if the device fails.
    pub fn add_pictured(
        &mut self,
        rooms: &[Room],
        windows: &[Window],
        pictured: &[Pictured],
    ) -> Result<Building> {
        let index_of = &mut |picture: &Arc<WindowPicture>| {
            let key = Arc::as_ptr(picture).addr();
            if let Entry::Vacant(free) = self.pictures.entry(key) {
                free.insert((picture.clone(), picture.upload(&self.gpu)?));
                self.gpu.flush_uploads()?;
            }
            Ok(self.pictures[&key].1.texture_index())
        };
        let (kinds, origin) = (&self.kinds, self.options.origin);
        self.tables.add(self.id, Placing { kinds, origin, rooms, windows, pictured, index_of })
    }

    /// Uploads the sky of the frames whose daylight comes from [`Panorama::daylight`].
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn set_panorama(&mut self, panorama: &Arc<Panorama>) -> Result<()> {
        self.panorama = Some((panorama.clone(), panorama.upload(&self.gpu)?));
        self.tables.generation += 1;
        self.gpu.flush_uploads()
    }

    pub(super) fn sky_textures(&self) -> SkyTextures<'_> {
        let panorama = self.panorama.as_ref();
        SkyTextures {
            view: self.sky_view.texture_index(),
            panorama: panorama
                .map(|(it, images)| (&**it, images.each_ref().map(Image::texture_index))),
        }
    }

    /// Takes a building away, from the next frame that is recorded. Frames in flight still show it.
    /// A later building may get its window ids.
    ///
    /// # Errors
    ///
    /// If it was added to other interiors.
    pub fn remove(&mut self, building: Building) -> Result<()> {
        ensure!(building.owner == self.id, "the building was added to other interiors");
        self.tables.remove(building);
        Ok(())
    }

    /// Records the upload of the buildings that have been added or removed. A frame does that by
    /// itself, so this only serves to keep a large upload out of the frame.
    ///
    /// # Errors
    ///
    /// If the commands are those of another device, or the device fails.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        ensure!(Arc::ptr_eq(&commands.gpu, &self.gpu), "the commands are those of another device");
        self.tables.upload(commands)
    }

    /// Compiles on all cores the pipelines that these tiers may need, so that no frame waits for one.
    /// Without it, and on a software driver, each is compiled when it is first used.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn compile(&self, tiers: Tiers) -> Result<()> {
        self.baker().compile(tiers)
    }

    /// What one camera needs, for pictures of this size.
    ///
    /// # Errors
    ///
    /// If the size is zero or too large, or the device fails.
    pub fn view(&self, size: UVec2) -> Result<View> {
        self.check_size(size)?;
        let view = View::new(&self.gpu, self.id, size, self.kinds.len())?;
        self.gpu.flush_uploads()?;
        Ok(view)
    }

    /// Refuses a size that a view cannot have.
    ///
    /// # Errors
    ///
    /// If it is zero or too large.
    pub fn check_size(&self, size: UVec2) -> Result<()> {
        let longest = LONGEST_SIDE.min(self.gpu.largest_image_side());
        ensure!(
            size.min_element() > 0
                && size.max_element() <= longest
                && size.as_u64vec2().element_product() <= MOST_PIXELS,
            "a picture of {}x{} is out of range: each side may be 1 to {longest}, with at most {MOST_PIXELS} pixels",
            size.x,
            size.y
        );
        Ok(())
    }
}
