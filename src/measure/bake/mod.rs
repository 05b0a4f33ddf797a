//! Bakes rooms into a folder, and measures each bake.

mod error;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use image::RgbImage;
use serde::Serialize;

use super::subject::safe_folder;
use super::table::{Columns, Table};
use crate::event::Listener;
use crate::export::atlas::Atlas;
use crate::export::tracer::Tracer;
use crate::export::{Export, File, contact_sheet, cross, cubemap, layers, pictures};
use crate::files::write_whole;
use crate::gpu::Device;
use crate::interiors::bake::{self, Bake};
use crate::interiors::{Interiors, RoomKind};
use crate::load::Rooms;
use crate::outputs::layout::{self, CONTACT_SHEET};
use crate::outputs::{Command, Inputs, RunFolder};
use crate::render::{Renderer, RendererOptions};
use crate::scene::Scene;
use crate::text::printable;

pub const TILE_SIDES: std::ops::RangeInclusive<u32> = 16..=2048;
const MIB: f64 = 1024.0 * 1024.0;

/// How [`Rooms::bake`] bakes, and what it writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BakeOptions {
    /// The size of the bakes, the cache that also gets them, and who hears of progress.
    pub renderer: RendererOptions,
    /// The layouts to write beside the pictures.
    pub exports: Vec<Export>,
    /// Texels along each side of a tile or a face, in all layouts but [`Export::Layers`]: 16 to 2048.
    pub tile: u32,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { renderer: RendererOptions::default(), exports: Vec::new(), tile: 512 }
    }
}

/// What a room's bake cost, and how well it stands in for the room.
///
/// The errors are those of `parallax` against `traced`, over eight views from 15 m at 21:00.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BakedRoom {
    /// Its name.
    pub room: String,
    /// Where its files are, within the folder of the run.
    pub folder: String,
    /// Width, height and depth in metres.
    pub size: [f32; 3],
    /// How many triangles it has.
    pub triangles: usize,
    /// By the clock. The first room's includes compiling the baker's pipelines.
    pub bake_seconds: f64,
    /// GPU memory of the part of the bake that the far tiers read.
    pub bake_memory_mib: f64,
    /// GPU memory of the surface cache, which the traced tier reads.
    pub cache_memory_mib: f64,
    /// GPU memory of the triangles, their textures and their acceleration structure.
    pub mesh_memory_mib: f64,
    /// The share of window pixels that land within 5 cm of the true point.
    pub within_5_cm: f64,
    /// The same among pixels that show furniture; `None` if there are none.
    pub furniture_within_5_cm: Option<f64>,
    /// The mean FLIP of window pixels.
    pub flip_windows: f64,
}

impl Rooms {
    /// Bakes each room afresh, and writes its pictures and exports into `folder`. They replace the
    /// whole of an earlier bake there, and nothing else.
    ///
    /// # Errors
    ///
    /// If the options are out of range, a file cannot be written, or the device fails; an earlier
    /// bake is then left as it was. Before anything is baked, if a file would be replaced that the
    /// scene reads, or that no earlier bake wrote.
    pub fn bake(
        &self,
        device: &Device,
        folder: impl AsRef<Path>,
        options: &BakeOptions,
    ) -> Result<Vec<BakedRoom>> {
        let folder = self.claim(folder.as_ref(), options, &[])?;
        let results = self.bake_into(device, &folder.staging(), options)?;
        folder.finish()?;
        Ok(results)
    }

    /// Checks the options, and claims `folder` for the bakes and for the caller's `other_files`.
    pub(crate) fn claim(
        &self,
        folder: &Path,
        options: &BakeOptions,
        other_files: &[&str],
    ) -> Result<RunFolder> {
        bake::check_size(options.renderer.bake_size)?;
        ensure!(TILE_SIDES.contains(&options.tile), "a tile's side must be in {TILE_SIDES:?}");
        let rooms: Vec<_> = self.kinds.iter().map(|kind| safe_folder("room", &kind.name)).collect();
        let mut files = layout::bake_files(&rooms, &options.exports);
        files.extend(other_files.iter().map(|&name| name.to_owned()));
        RunFolder::claim(folder, Command::Bake, files, &Inputs::new(self.files()))
    }

    /// Writes into the staging folder of a [claim](Self::claim).
    pub(crate) fn bake_into(
        &self,
        device: &Device,
        folder: &Path,
        options: &BakeOptions,
    ) -> Result<Vec<BakedRoom>> {
        let (count, has_atlas) = (self.kinds.len(), options.exports.contains(&Export::Atlas));
        let atlas = has_atlas.then(|| Atlas::new(count, options.tile)).transpose()?;
        let mut run = Run { device, folder, options, atlas, overview: Vec::new() };
        let mut results = Vec::new();
        for kind in &self.kinds {
            options.renderer.listener.progress(bake::TASK, results.len(), count);
            results.push(run.bake(kind).with_context(|| format!("the room `{}`", kind.name))?);
        }
        options.renderer.listener.progress(bake::TASK, count, count);
        write(folder, &[File::picture(CONTACT_SHEET, contact_sheet::of(&run.overview))?])?;
        if let Some(atlas) = run.atlas {
            write(folder, &atlas.files()?)?;
        }
        Ok(results)
    }
}

struct Run<'a> {
    device: &'a Device,
    folder: &'a Path,
    options: &'a BakeOptions,
    atlas: Option<Atlas>,
    /// A picture of each room so far, with its caption.
    overview: Vec<(String, RgbImage)>,
}

impl Run<'_> {
    fn bake(&mut self, kind: &Arc<RoomKind>) -> Result<BakedRoom> {
        let name = safe_folder("room", &kind.name);
        let folder = self.folder.join(&name);
        let (before, options) = (
            self.device.allocated_bytes(),
            self.options.renderer.for_interiors(self.device, DVec3::ZERO),
        );
        let mut interiors = Interiors::unbaked(self.device, std::slice::from_ref(kind), options)?;
        let room_bytes = self.device.allocated_bytes().saturating_sub(before);
        let fresh = interiors.bake_afresh(0)?;
        self.export(kind, &interiors, &fresh.bake, &folder)?;
        let layers = pictures::of(&fresh.bake);

        let stand = Scene::stand(kind.clone())?;
        let mut renderer =
            Renderer::with_interiors(self.device, &stand, interiors, Listener::default())?;
        let error = error::measure(&mut renderer, kind.size.as_dvec3())?;
        let mut pictures = error::portraits(&mut renderer, kind.size.as_dvec3())?;
        self.overview.push((printable(&kind.name), pictures[0].1.clone()));
        pictures.extend(layers);
        write(&folder, &[File::picture(CONTACT_SHEET, contact_sheet::of(&pictures))?])?;
        for (stem, picture) in pictures {
            write(&folder, &[File::picture(&format!("{stem}.png"), picture)?])?;
        }
        Ok(BakedRoom {
            room: kind.name.clone(),
            folder: name,
            size: kind.size.to_array(),
            triangles: kind.mesh.triangles.len(),
            bake_seconds: fresh.seconds,
            bake_memory_mib: fresh.gpu_bytes as f64 / MIB,
            cache_memory_mib: fresh.surface_cache_bytes as f64 / MIB,
            mesh_memory_mib: room_bytes as f64 / MIB,
            within_5_cm: error.within_5_cm,
            furniture_within_5_cm: error.furniture_within_5_cm,
            flip_windows: error.flip,
        })
    }

    fn export(
        &mut self,
        kind: &RoomKind,
        interiors: &Interiors,
        bake: &Bake,
        folder: &Path,
    ) -> Result<()> {
        let (room, tracer) =
            (&kind.name, Tracer { interiors, room_size: kind.size, side: self.options.tile });
        if let Some(atlas) = &mut self.atlas {
            atlas.add(room, &tracer)?;
        }
        write(folder, &cross::files(room, &tracer, &self.options.exports)?)?;
        if self.options.exports.contains(&Export::Cubemap) {
            write(folder, &cubemap::files(room, &tracer)?)?;
        }
        if self.options.exports.contains(&Export::Layers) {
            write(folder, &layers::files(room, bake)?)?;
        }
        Ok(())
    }
}

fn write(folder: &Path, files: &[File]) -> Result<()> {
    files.iter().try_for_each(|file| write_whole(&folder.join(&file.name), &file.bytes))
}

pub fn table(results: &[BakedRoom], bake_size: u32) -> Table {
    let percent = |share: f64| 100.0 * share;
    Columns::of(results)
        .words("room", |result| &result.room)
        .figure("triangles", 0, |result| result.triangles as f64)
        .figure("seconds", 2, |result| result.bake_seconds)
        .figure("bake MiB", 2, |result| result.bake_memory_mib)
        .figure("cache MiB", 2, |result| result.cache_memory_mib)
        .figure("mesh MiB", 2, |result| result.mesh_memory_mib)
        .figure("within 5 cm %", 1, |result| percent(result.within_5_cm))
        .figure("of furniture %", 1, |result| result.furniture_within_5_cm.map(percent))
        .figure("FLIP", 4, |result| result.flip_windows)
        .titled(format!("Bakes of {bake_size} texels across, with parallax against traced"))
}
