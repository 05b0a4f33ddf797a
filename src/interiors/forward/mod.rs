//! Rooms, windows and bakes as the two plain textures that `glsl/forward/window.frag` reads.

mod atlas;
mod solutions;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bytemuck::Pod;
use glam::{UVec2, UVec3};
use half::f16;

use super::bake::texels::{halves, pack_colour, pack_halves};
use super::bake::{Bake, BakeTexture, DEFAULT_SIZE, TASK, bare_record};
use super::daylight::{self, Daylight, Equirect, SkyTextures, SkyView};
use super::kind_on_gpu::lamps;
use super::layout::{
    Address, DAYLIGHT_STEPS, FORWARD_KEYS, FORWARD_MOMENTS, FORWARD_ROW, ForwardCovering,
    ForwardHeader, ForwardKey, ForwardMoment, GpuBake, GpuPanel, GpuRoomKind, GpuRoomLight,
    GpuWindowLight, MOST_ELEMENTS, SOLUTION_SLOT_SHIFT, SOLVED_ROOMS,
};
use super::records::Placing;
use super::{Building, Interiors, Pictured, Room, Shading, View, Window, WindowPicture};
use crate::gpu::ImageShape;
use atlas::Part;
use solutions::{MergedGrid, OwnGrid, merged_grids};

/// The most texels along the width of a panorama.
const PANORAMA_WIDTH: u32 = 2048;
/// A kind's bake has at least so many texels at the default size.
const LEAST_BAKE_TEXELS: f32 = 0.6e6;

/// The two textures of the forward shader, in rows from the top.
#[non_exhaustive]
pub struct ForwardData {
    /// RGBA8, of which each texel is a little-endian word.
    pub tables: Vec<u8>,
    /// Its width and height.
    pub tables_size: UVec2,
    /// RGBA in half precision.
    pub light: Vec<f16>,
    /// Its width and height.
    pub light_size: UVec2,
}

/// Gathers [`ForwardData`]. For each of [`Self::key_hours`], a host lights the windows with
/// [`Recording::list_rooms`](super::Recording::list_rooms), and calls [`Self::keep_light`].
/// Near rooms get their radiosity if it also calls [`Recording::light_rooms`](super::Recording::light_rooms)
/// and [`Self::keep_solutions`].
pub struct ForwardPacker {
    header: ForwardHeader,
    words: Vec<u32>,
    /// Each with the word at which its `ForwardTexture` goes.
    parts: Vec<(u32, Part)>,
    coverings: Vec<ForwardCovering>,
    keys: Vec<ForwardKey>,
    /// For each kind, and each room's index among those.
    grids: Vec<MergedGrid>,
    room_kinds: Vec<u32>,
}

impl ForwardPacker {
    /// The most rooms whose radiosity one frame solves.
    pub const ROOMS_AT_ONCE: usize = SOLVED_ROOMS as usize;

    /// Packs one building and the bakes of all kinds, which it makes if the cache lacks them.
    /// `daylight` gives that of any hour.
    ///
    /// # Errors
    ///
    /// As [`Interiors::add_pictured`], and if the bakes do not fit in a texture of 8,192 texels square.
    pub fn new(
        interiors: &mut Interiors,
        (rooms, windows, pictured): (&[Room], &[Window], &[Pictured]),
        shading: &Shading,
        daylight: impl Fn(f32) -> Daylight,
    ) -> Result<Self> {
        let (count, detail) =
            (interiors.kinds.len(), interiors.options.bake_size as f32 / DEFAULT_SIZE as f32);
        atlas::check_size(UVec2::splat(
            (detail * (LEAST_BAKE_TEXELS * count as f32).sqrt()) as u32,
        ))?;
        let header = ForwardHeader {
            grazing_boost: shading.grazing_boost,
            daylight_lift: shading.daylight_lift,
            flat_band: shading.flat_band(),
            ..ForwardHeader::default()
        };
        let mut packer = Self {
            header,
            words: vec![0; size_of::<ForwardHeader>() / 4],
            parts: Vec::new(),
            coverings: vec![ForwardCovering::default(); windows.len()],
            keys: vec![ForwardKey::default(); windows.len() * FORWARD_KEYS as usize],
            grids: Vec::new(),
            room_kinds: rooms.iter().map(|room| room.kind).collect(),
        };
        // A picture's index is kept in a float, so the pictures come while the list is short.
        packer.add_building(interiors, rooms, windows, pictured)?;
        packer.add_moments(interiors, daylight);
        let (mut kinds, mut bakes, mut grids) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..count {
            interiors.options.listener.progress(TASK, index, count);
            let bake = interiors.bake_data(index)?;
            bakes.push(packer.add_bake(&bake)?);
            grids.push(OwnGrid::new(&bake.elements));
            let kind = &interiors.kinds[index];
            // The device's addresses are left out, so that the data is the same on every run.
            let none = Address::default();
            kinds.push(GpuRoomKind {
                lamps: packer.address_of(&lamps(&kind.source).0),
                tlas: none,
                static_tlas: none,
                meshes: none,
                movers: none,
                emitters: none,
                people: none,
                ..kind.record
            });
        }
        interiors.options.listener.progress(TASK, count, count);
        packer.add_grids(&grids, &mut bakes);
        (packer.header.kinds, packer.header.bakes) = (packer.push(&kinds), packer.push(&bakes));
        Ok(packer)
    }

    /// The hours for which it keeps each window's light, in the order of their keys.
    pub fn key_hours() -> impl ExactSizeIterator<Item = f32> {
        (0..FORWARD_KEYS).map(|key| key as f32 * 24.0 / FORWARD_KEYS as f32)
    }

    /// Keeps the light that these windows have in `view`, whose latest frame has been submitted and is
    /// of the hour of `key`. `ids` are those of the building's windows, and `windows` count from its first.
    ///
    /// # Errors
    ///
    /// If the key or a window is out of range, or the device fails.
    pub fn keep_light(
        &mut self,
        key: usize,
        view: &View,
        ids: Range<u32>,
        windows: &[u32],
    ) -> Result<()> {
        let count = ids.len().min(self.coverings.len());
        ensure!(
            key < FORWARD_KEYS as usize && windows.iter().all(|&it| (it as usize) < count),
            "the key or a window is out of range"
        );
        let lights: Vec<GpuWindowLight> =
            view.window_light.read_at(&Vec::from_iter(windows.iter().map(|it| ids.start + it)))?;
        let colour = |steps: UVec3| pack_colour(steps.as_vec3() / DAYLIGHT_STEPS);
        for (window, light) in windows.iter().map(|&window| window as usize).zip(lights) {
            let GpuWindowLight { low_rays, passed, diffused, albedo, opening, .. } = light;
            self.coverings[window] =
                ForwardCovering { low_rays, passed, diffused, albedo, opening };
            self.keys[window * FORWARD_KEYS as usize + key] = ForwardKey {
                sky: colour(light.sky),
                ground: colour(light.ground),
                low_sky: colour(light.low_sky),
                low_ground: colour(light.low_ground),
                lean: pack_halves(&(light.lean.as_ivec2().as_vec2() / DAYLIGHT_STEPS).to_array())
                    [0],
                sunlit: light.sunlit,
                sunlit_lines: light.sunlit_lines,
                lamp: light.lamp,
            };
        }
        Ok(())
    }

    /// Keeps the radiosity of the rooms that were listed in the same frame, and lit. There may be
    /// [`Self::ROOMS_AT_ONCE`] of them. The pool must hold their systems, as [`Interiors::stream`]
    /// makes it do for [`Tiers::Parallax`](super::Tiers::Parallax).
    ///
    /// # Errors
    ///
    /// If the key or a room is out of range, or the device fails.
    pub fn keep_solutions(
        &mut self,
        key: usize,
        view: &View,
        building: &Building,
        rooms: &[u32],
    ) -> Result<()> {
        let ids = building.room_ids(view.owner, rooms)?;
        let count = self.room_kinds.len();
        ensure!(
            key < FORWARD_KEYS as usize && rooms.last().is_none_or(|&it| (it as usize) < count),
            "the key or a room is out of range"
        );
        let gains: Vec<[f16; 4]> = view.room_light.solved_gains.read()?;
        let lights: Vec<GpuRoomLight> = view.room_light.records.read_at(&ids)?;
        for (&room, GpuRoomLight { solution, .. }) in rooms.iter().zip(lights) {
            if solution == 0 {
                continue;
            }
            let grid = &self.grids[self.room_kinds[room as usize] as usize];
            let place = (self.header.solutions + room) as usize;
            if self.words[place] == 0 {
                self.words[place] = self.words.len() as u32;
                self.words.resize(self.words.len() + grid.room_words(), 0);
            }
            let words =
                grid.words(&gains[((solution >> SOLUTION_SLOT_SHIFT) * MOST_ELEMENTS) as usize..]);
            let first = self.words[place] as usize + key * words.len();
            self.words[first..][..words.len()].copy_from_slice(&words);
        }
        Ok(())
    }

    /// Lays out the two textures.
    ///
    /// # Errors
    ///
    /// If either would be over 8,192 texels along a side.
    pub fn finish(mut self) -> Result<ForwardData> {
        let (coverings, keys) =
            (std::mem::take(&mut self.coverings), std::mem::take(&mut self.keys));
        (self.header.coverings, self.header.keys) = (self.push(&coverings), self.push(&keys));
        let (slots, parts): (Vec<_>, Vec<_>) = std::mem::take(&mut self.parts).into_iter().unzip();
        let (light_size, light, places) = atlas::pack(&parts)?;
        slots.into_iter().zip(places).for_each(|(at, place)| self.overwrite(at, place));
        self.overwrite(0, ForwardHeader { atlas_size: light_size, ..self.header });
        let tables_size = UVec2::new(FORWARD_ROW, (self.words.len() as u32).div_ceil(FORWARD_ROW));
        atlas::check_size(tables_size)?;
        self.words.resize(tables_size.element_product() as usize, 0);
        let tables = self.words.iter().flat_map(|word| word.to_le_bytes()).collect();
        Ok(ForwardData { tables, tables_size, light, light_size })
    }

    /// Returns the first word.
    fn push<T: Pod>(&mut self, values: &[T]) -> u32 {
        let first = self.words.len() as u32;
        self.words.extend_from_slice(bytemuck::cast_slice(values));
        first
    }

    fn address_of<T: Pod>(&mut self, values: &[T]) -> Address {
        u64::from(self.push(values)).into()
    }

    fn overwrite<T: Pod>(&mut self, at: u32, value: T) {
        self.words[at as usize..][..size_of::<T>() / 4]
            .copy_from_slice(bytemuck::cast_slice(&[value]));
    }

    /// Returns its index for the shader.
    fn add_texture(&mut self, part: Part) -> u32 {
        let at = self.push(&[super::layout::ForwardTexture::default()]);
        self.parts.push((at, part));
        at
    }

    fn add_building(
        &mut self,
        interiors: &Interiors,
        rooms: &[Room],
        windows: &[Window],
        pictured: &[Pictured],
    ) -> Result<()> {
        let mut known = HashMap::new();
        let index_of = &mut |picture: &Arc<WindowPicture>| {
            Ok(*known.entry(Arc::as_ptr(picture)).or_insert_with(|| {
                let first = self.words.len() as u32;
                for (size, texels) in &picture.levels {
                    self.add_texture(Part::new(ImageShape::Flat(*size), texels.clone()));
                }
                first
            }))
        };
        let (kinds, origin) = (&interiors.kinds, interiors.options.origin);
        let records =
            Placing { kinds, origin, rooms, windows, pictured, index_of }.records(0, 0)?;
        self.header.rooms = self.push(&records.rooms);
        self.header.room_windows = self.push(&records.room_windows);
        self.header.windows = self.push(&records.windows);
        Ok(())
    }

    fn add_grids(&mut self, own: &[OwnGrid], bakes: &mut [GpuBake]) {
        let mut rooms = vec![0; own.len()];
        self.room_kinds.iter().for_each(|&kind| rooms[kind as usize] += 1);
        let grids = merged_grids(own, &rooms);
        for (bake, (record, by_cell)) in bakes.iter_mut().zip(grids.iter().map(MergedGrid::record))
        {
            bake.radiosity = record;
            bake.radiosity.by_cell = self.address_of(&by_cell);
        }
        (self.grids, self.header.solutions) =
            (grids, self.push(&vec![0u32; self.room_kinds.len()]));
    }

    fn add_moments(&mut self, interiors: &Interiors, daylight: impl Fn(f32) -> Daylight) {
        let view = self.add_texture(Part::new(SkyView::SHAPE, SkyView::texels()));
        let panorama = interiors.panorama.as_ref().map(|(panorama, _)| {
            let add = |picture: &Equirect| {
                let picture = picture.narrowed(PANORAMA_WIDTH);
                self.add_texture(Part::new(ImageShape::Flat(picture.size), halves(&picture.texels)))
            };
            (&**panorama, [&panorama.visible, &panorama.lighting].map(add))
        });
        let has_sun = Vec::from_iter(Self::key_hours().map(|hour| daylight(hour).sun_lux.x > 0.0));
        let moment = |minute: u32| {
            let share = minute as f32 / FORWARD_MOMENTS as f32;
            let (daylight, place) = (daylight(24.0 * share), share * FORWARD_KEYS as f32);
            let [nearer, further] = [place.round(), 2.0 * place.floor() + 1.0 - place.round()]
                .map(|key| key as u32 % FORWARD_KEYS);
            let agrees = has_sun[nearer as usize] == (daylight.sun_lux.x > 0.0);
            ForwardMoment {
                sky: daylight::record(&daylight, &SkyTextures { view, panorama }),
                exposure: 1.0 / daylight.white,
                shadow_key: if agrees { nearer } else { further },
            }
        };
        self.header.moments = self.push(&Vec::from_iter((0..FORWARD_MOMENTS).map(moment)));
    }

    fn add_bake(&mut self, bake: &Bake) -> Result<GpuBake> {
        let (mut record, grid) = (bare_record(&bake.shape), &bake.grid);
        let [fine, coarse, normals, gloss, per_tile] = BakeTexture::of_atlases(bake);
        let [shell, volume, sun, sides, probe] =
            BakeTexture::of_irradiance(&bake.shape, &bake.irradiance);
        let [table, lamp_map] = BakeTexture::of_flat(&bake.flat);
        for (index, texture) in [
            (&mut record.fine_texture, fine),
            (&mut record.coarse_texture, coarse),
            (&mut record.normal_texture, normals),
            (&mut record.gloss_texture, gloss),
            (&mut record.tile_texture, per_tile),
            (&mut record.shell_texture, shell),
            (&mut record.light_texture, volume),
            (&mut record.sun_texture, sun),
            (&mut record.side_texture, sides),
            (&mut record.probe_texture, probe),
            (&mut record.flat_texture, table),
            (&mut record.lamp_map_texture, lamp_map),
        ] {
            *index = self.add_texture(Part::of_bake(&texture)?);
        }
        record.far.cell_table = self.address_of(&grid.cells);
        record.far.run_table = self.address_of(&grid.runs);
        record.far.brick_table = self.address_of(&grid.bricks);
        record.far.depth_table = self.address_of(&grid.depths);
        record.panels = self.address_of(&grid.panels);
        record.panel_count = (size_of_val(&grid.panels[..]) / size_of::<GpuPanel>()) as u32;
        Ok(record)
    }
}
