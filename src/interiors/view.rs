//! What the interiors keep for one camera.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, UVec4, Vec3};

use super::daylight::Daylight;
use super::layout::{
    EPOCHS_PER_DEGREE, FIRST_URGENCY, GpuBeyond, GpuElementLight, GpuRoomLight, GpuSolution,
    GpuUnsolved, GpuWindowLight, INTERIOR_LAUNCHES, InteriorView, LIST_ROOMS, MOST_ELEMENTS, NONE,
    OLDEST_LIGHT, SIZES_TO_SOLVE, SOLVED_ROOMS, URGENCIES, WALL_MAP_NODES, WALL_MAPS,
};
use super::raster::RasterTargets;
use crate::gpu::{
    Buffer, Commands, Format, Gpu, Handle, Image, IndirectLaunch, LaunchSize, ResourceId,
    resource_group,
};

/// The lists that passes leave for later ones, with their lengths.
pub struct Lists {
    pub counts: Buffer,
    /// For each tier, and for `LIST_OPEN_SIDES`. `LIST_PLAIN` shares the traced tier's.
    quads: [Buffer; 4],
    /// The exit rays are listed where the tiers later keep the points seen.
    exit_rays: Handle,
    rooms: Buffer,
    /// For each room, the stamp of the last frame that listed it.
    room_stamps: Buffer,
    stale_windows: Buffer,
    pub kind_sizes: Buffer,
}

resource_group!(Lists: counts, quads, exit_rays, rooms, room_stamps, stale_windows, kind_sizes);

impl Lists {
    pub fn set_rooms(&mut self, commands: &mut Commands, rooms: &[u32]) -> Result<()> {
        commands.write(&mut self.rooms, 0, rooms)?;
        commands.write(&mut self.counts, SIZES_TO_SOLVE as usize, &[NONE])?;
        commands.write(&mut self.counts, LIST_ROOMS as usize, &[rooms.len() as u32])
    }
}

/// The indirect launch sizes that follow from the lists.
pub struct Launches(Buffer);

impl Launches {
    pub fn of(&self, list: u32) -> IndirectLaunch<'_> {
        IndirectLaunch::new(&self.0, list)
    }

    pub fn buffer(&mut self) -> &mut Buffer {
        &mut self.0
    }
}

/// The light of the rooms in view.
pub struct RoomLight {
    pub records: Buffer,
    /// The slots of the near rooms' radiosity.
    solutions: Buffer,
    pub solved_gains: Buffer,
    /// The rooms that are solved in this frame, and their elements' light.
    unsolved: Buffer,
    element_lights: Buffer,
    /// The light maps of the room that the eye is in.
    pub wall_nodes: Buffer,
}

resource_group!(RoomLight: records, solutions, solved_gains, unsolved, element_lights, wall_nodes);

/// Of all those maps.
pub const WALL_NODES: u32 = WALL_MAPS * WALL_MAP_NODES * WALL_MAP_NODES;

impl RoomLight {
    fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let (rooms, elements) = (SOLVED_ROOMS as usize, (SOLVED_ROOMS * MOST_ELEMENTS) as usize);
        Ok(Self {
            records: Buffer::new::<u32>(gpu, 0)?,
            solutions: Buffer::zeroed::<GpuSolution>(gpu, rooms)?,
            solved_gains: Buffer::new::<UVec2>(gpu, elements)?,
            unsolved: Buffer::new::<GpuUnsolved>(gpu, rooms)?,
            element_lights: Buffer::new::<GpuElementLight>(gpu, elements)?,
            wall_nodes: Buffer::new::<UVec4>(gpu, WALL_NODES as usize)?,
        })
    }
}

/// What the tiers leave at each pixel.
pub struct TierResults {
    /// The sum of the parallax and the traced tier.
    pub image: Image,
    seen: Buffer,
    lamps: Buffer,
    /// The present frame's part of `lamps`, which people may replace.
    frame_lamps: Buffer,
}

resource_group!(TierResults: image, seen, lamps, frame_lamps);

/// One camera's working memory, and the light of the windows that it has seen, which is kept from
/// frame to frame. Frames in flight may share a view, since the GPU runs them in order.
pub struct View {
    pub(super) owner: u64,
    pub(super) size: UVec2,
    pub(super) lists: Lists,
    pub(super) launches: Launches,
    pub(super) window_light: Buffer,
    pub(super) room_light: RoomLight,
    /// What each pixel of a corner room sees through a second window, and the bay in which the ray of a
    /// pixel of an open-plan floor ends.
    pub(super) beyond: Buffer,
    pub(super) tiers: TierResults,
    /// Made when the rooms are first rasterized.
    pub(super) raster: Option<RasterTargets>,
    /// Counts the frames.
    pub(super) stamp: u32,
    /// The constants of the latest frame whose tiers have run.
    pub(super) finished_frame: Option<ResourceId>,
    /// Whether that frame's rooms may have people, and may be open plan.
    pub(super) has_people: bool,
    pub(super) has_floors: bool,
    /// Grows as the windows' light goes out of date.
    pub(super) epoch: u32,
    pub(super) lit_for: Option<LitFor>,
}

/// All that a window's light depends on, as far as the interiors can tell.
#[derive(Clone, Copy, PartialEq)]
pub struct LitFor {
    pub hour: f32,
    pub daylight: Daylight,
    pub generation: u64,
    pub is_traced: bool,
}

impl LitFor {
    /// By how many epochs the light has aged `since` an earlier frame.
    pub fn age(&self, since: Option<Self>) -> u32 {
        const DEGREES_AN_HOUR: f32 = 15.0;
        let alike = |it: &Self| (it.generation, it.is_traced) == (self.generation, self.is_traced);
        let Some(since) = since.filter(alike) else { return OLDEST_LIGHT };
        let hours = ((self.hour - since.hour + 12.0).rem_euclid(24.0) - 12.0).abs();
        let turn = self.daylight.to_sun.angle_between(since.daylight.to_sun).to_degrees();
        // A stop in the exposure counts as a degree, for a host that changes its sky and not its sun.
        let stops = (self.daylight.white / since.daylight.white).log2().abs();
        let epochs = (hours * DEGREES_AN_HOUR).max(turn).max(stops) * EPOCHS_PER_DEGREE as f32;
        if *self == since { 0 } else { (epochs as u32).clamp(1, OLDEST_LIGHT) }
    }
}

impl View {
    pub(super) fn new(gpu: &Arc<Gpu>, owner: u64, size: UVec2, kinds: usize) -> Result<Self> {
        let pixels = size.element_product() as usize;
        let quads = ((size + 1) / 2).element_product() as usize;
        let seen = Buffer::new::<u32>(gpu, pixels)?;
        // The lists and the rooms' light lead shaders to addresses, so they never hold what the memory did before.
        let list = || Buffer::zeroed::<u32>(gpu, quads);
        let empty = || Buffer::new::<u32>(gpu, 0);
        Ok(Self {
            owner,
            size,
            lists: Lists {
                counts: Buffer::new::<u32>(gpu, (FIRST_URGENCY + URGENCIES) as usize)?,
                quads: [list()?, list()?, list()?, list()?],
                exit_rays: Handle::of(&seen),
                rooms: empty()?,
                room_stamps: empty()?,
                stale_windows: empty()?,
                kind_sizes: Buffer::new::<f32>(gpu, kinds)?,
            },
            launches: Launches(Buffer::new::<LaunchSize>(gpu, INTERIOR_LAUNCHES as usize)?),
            window_light: empty()?,
            room_light: RoomLight::new(gpu)?,
            beyond: Buffer::new::<GpuBeyond>(gpu, pixels)?,
            tiers: TierResults {
                image: Image::target(gpu, size, Format::R16G16B16A16_SFLOAT)?,
                seen,
                lamps: empty()?,
                frame_lamps: empty()?,
            },
            raster: None,
            stamp: 0,
            finished_frame: None,
            has_people: false,
            has_floors: false,
            epoch: 0,
            lit_for: None,
        })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Makes the next frame light the windows afresh. That happens by itself when the hour, the
    /// daylight or the buildings change, so call this when what a host's own rays meet has changed.
    pub fn relight(&mut self) {
        self.lit_for = None;
    }

    /// Three floats for each pixel, row by row: the cd/m² due to the rooms' lamps, before schedule,
    /// tint, curtains and glass. It is empty until [`HostWork::lamps_aov`](super::HostWork) asks.
    pub fn lamps_aov(&self) -> &Buffer {
        &self.tiers.lamps
    }

    /// A float for each kind, after [`Recording::classify`](super::Recording::classify): the greatest
    /// pixels per metre of its rooms in view, or 0. It is for [`Interiors::stream`](super::Interiors::stream).
    pub fn kind_sizes(&self) -> &Buffer {
        &self.lists.kind_sizes
    }

    /// Sixteen bytes for each pixel, row by row. Until [`Self::trace_inside`], only the pixels of
    /// windows use theirs, so a host may keep the rest of its G-buffer there.
    pub fn pixel_records(&self) -> &Buffer {
        &self.beyond
    }

    /// An `R16G16B16A16_SFLOAT` image that holds nothing once a frame's windows are finished. A host
    /// may then draw in it, and swap it for another of the view's own kind.
    pub fn spare_image(&mut self) -> &mut Image {
        &mut self.tiers.image
    }

    /// Grows the tables that have an entry for each room or window.
    pub(super) fn reserve(
        &mut self,
        commands: &mut Commands,
        [rooms, windows]: [usize; 2],
    ) -> Result<()> {
        self.lists.rooms.reserve::<u32>(rooms)?;
        self.lists.stale_windows.reserve::<u32>(windows)?;
        if self.room_light.records.reserve::<GpuRoomLight>(rooms)? {
            commands.fill(&mut self.room_light.records, 0);
        }
        if self.lists.room_stamps.reserve::<u32>(rooms)? {
            commands.fill(&mut self.lists.room_stamps, 0);
        }
        if self.window_light.reserve::<GpuWindowLight>(windows)? {
            commands.fill(&mut self.window_light, 0);
        }
        Ok(())
    }

    pub(super) fn prepare_lamps_aov(
        &mut self,
        commands: &mut Commands,
        is_first: bool,
    ) -> Result<()> {
        let pixels = self.size.element_product() as usize;
        if self.tiers.lamps.reserve::<Vec3>(pixels)? || is_first {
            commands.fill(&mut self.tiers.lamps, 0);
        }
        self.tiers.frame_lamps.reserve::<Vec3>(pixels)?;
        commands.fill(&mut self.tiers.frame_lamps, 0);
        Ok(())
    }

    pub(super) fn record(&self) -> InteriorView {
        let [traced, parallax, flat, open_sides] = &self.lists.quads;
        InteriorView {
            window_lights: (&self.window_light).into(),
            stale_windows: (&self.lists.stale_windows).into(),
            room_lights: (&self.room_light.records).into(),
            solutions: (&self.room_light.solutions).into(),
            solved_gains: (&self.room_light.solved_gains).into(),
            unsolved: (&self.room_light.unsolved).into(),
            element_lights: (&self.room_light.element_lights).into(),
            wall_nodes: (&self.room_light.wall_nodes).into(),
            room_stamps: (&self.lists.room_stamps).into(),
            seen_rooms: (&self.lists.rooms).into(),
            kind_sizes: (&self.lists.kind_sizes).into(),
            list_counts: (&self.lists.counts).into(),
            launches: (&self.launches.0).into(),
            lists: [traced, parallax, flat, traced, open_sides].map(Into::into),
            beyond: (&self.beyond).into(),
            seen: (&self.tiers.seen).into(),
            lamps: (&self.tiers.lamps).into(),
            frame_lamps: (&self.tiers.frame_lamps).into(),
            tiers_image: self.tiers.image.storage_index(),
        }
    }
}
