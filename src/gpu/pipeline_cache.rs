//! The driver's compiled pipelines, kept on disk from one run to the next.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use ash::vk;

use super::adapter::{Adapter, Backend};
use super::device::lock;
use super::disk_cache;
use super::error::Checked;

/// A file is this, a BLAKE3 hash of the rest, and the driver's data. Drivers trust their data, and
/// some crash on a damaged byte.
const HEADER: &[u8] = b"Lamplight pipelines 1\n";
/// Drivers never drop the pipelines of older builds, so a file that has grown to this starts afresh.
const MOST_BYTES: usize = 64 << 20;

pub(super) struct PipelineCache {
    pub raw: vk::PipelineCache,
    file: Option<PathBuf>,
    /// How much of the driver's data the file holds.
    saved_bytes: Mutex<usize>,
}

impl PipelineCache {
    /// Empty, if there is no `folder` or no sound file in it.
    pub fn load(
        device: &ash::Device,
        adapter: &Adapter,
        backend: Backend,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let owner = format!("{:?} {:?}", adapter.info, adapter.pipeline_cache_uuid);
        let name = format!(
            "{}-{}.pipelines",
            &blake3::hash(owner.as_bytes()).to_hex()[..16],
            backend.name()
        );
        let file = folder.map(|folder| folder.join(name));
        let stored = file.as_ref().and_then(|file| disk_cache::read(file).ok()).unwrap_or_default();
        let data = sound_data(&stored).unwrap_or_default();
        let info = vk::PipelineCacheCreateInfo::default().initial_data(data);
        // SAFETY: the data is none, or exactly what this driver once gave.
        let raw = unsafe { device.create_pipeline_cache(&info, None) }.checked()?;
        Ok(Self { raw, file, saved_bytes: Mutex::new(data.len()) })
    }

    /// Writes the file if the driver has added to its data. Call it after each new pipeline, so
    /// that a run that is interrupted loses none.
    pub fn save(&self, device: &ash::Device) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut saved_bytes = lock(&self.saved_bytes);
        let (mut bytes, size_only) = (0, std::ptr::null_mut());
        // SAFETY: the cache is alive, and these calls only read it.
        let data = unsafe {
            let get = device.fp_v1_0().get_pipeline_cache_data;
            get(device.handle(), self.raw, &mut bytes, size_only).result()?;
            if std::mem::replace(&mut *saved_bytes, bytes) == bytes {
                return Ok(());
            }
            device.get_pipeline_cache_data(self.raw)?
        };
        disk_cache::write(file, &[HEADER, blake3::hash(&data).as_bytes(), &data].concat())
    }
}

fn sound_data(file: &[u8]) -> Option<&[u8]> {
    let (hash, data) = file.strip_prefix(HEADER)?.split_first_chunk::<{ blake3::OUT_LEN }>()?;
    (data.len() < MOST_BYTES && blake3::hash(data) == *hash).then_some(data)
}
