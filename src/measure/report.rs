//! What every report starts with.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::files::write_whole;
use crate::gpu::Device;
use crate::outputs::layout::REPORT;

/// Rises when a field of `report.json` is removed or changes its meaning.
pub const FORMAT: u32 = 1;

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

pub fn write_json(folder: &Path, report: &impl Serialize) -> Result<()> {
    write_whole(&folder.join(REPORT), (serde_json::to_string_pretty(report)? + "\n").as_bytes())
}
