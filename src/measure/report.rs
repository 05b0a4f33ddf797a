//! What every report starts with.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::files::write_whole;
use crate::gpu::Device;

/// Rises when a field of `report.json` is removed or changes its meaning.
pub const FORMAT: u32 = 1;
pub const FILE: &str = "report.json";

/// Where a report's figures come from.
#[derive(Debug, Serialize)]
pub struct Origin {
    format: u32,
    version: &'static str,
    command: String,
    scene: String,
    device: String,
    driver: String,
    software: bool,
    backend: &'static str,
}

impl Origin {
    pub fn new(device: &Device, scene: &str, command: String) -> Self {
        let info = device.info();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            command,
            scene: scene.to_owned(),
            device: info.name.clone(),
            driver: info.driver.clone(),
            software: info.software,
            backend: device.backend().name(),
        }
    }

    pub fn is_software(&self) -> bool {
        self.software
    }

    /// A line to print above tables.
    pub fn caption(&self) -> String {
        let software = if self.software { ", a SOFTWARE driver" } else { "" };
        format!("{} ({}{software}), {} back end", self.device, self.driver, self.backend)
    }
}

/// Makes the folder now, since failing after an hour of drawing is worse. An old report there is
/// removed: should this run be cut short, it would pass for this run's.
pub fn prepare(folder: &Path) -> Result<()> {
    let prepare = || {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        let old = folder.join(FILE);
        if old.exists() { std::fs::remove_file(old) } else { Ok(()) }
    };
    prepare().with_context(|| format!("could not write in the folder {}", folder.display()))
}

pub fn write_json(folder: &Path, report: &impl Serialize) -> Result<()> {
    write_whole(&folder.join(FILE), (serde_json::to_string_pretty(report)? + "\n").as_bytes())
}
