//! What every report starts with, and how that differs between two.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::table::{Columns, Table};
use crate::files::write_whole;
use crate::gpu::Device;
use crate::outputs::layout::REPORT;

/// Rises when a field of `report.json` is removed or changes its meaning.
pub const FORMAT: u32 = 1;

/// Options that change a picture or its cost, by their names on the command line.
pub type Options = BTreeMap<String, String>;

/// Where a report's figures come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    format: u32,
    version: String,
    command: String,
    scene: String,
    device: String,
    driver: String,
    software: bool,
    backend: String,
    /// Empty in a report that did not record them.
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    options: Options,
}

/// One thing in which two sides differ.
#[derive(Debug, Serialize)]
pub struct Difference {
    what: String,
    own: String,
    other: String,
}

impl Origin {
    pub fn new(device: &Device, scene: &str, command: String, options: Options) -> Self {
        let info = device.info();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command,
            scene: scene.to_owned(),
            device: info.name.clone(),
            driver: info.driver.clone(),
            software: info.software,
            backend: device.backend().name().to_owned(),
            options,
        }
    }

    /// Options count only if both sides recorded theirs.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let mut pairs = vec![
            ("scene", &self.scene, &other.scene),
            ("device", &self.device, &other.device),
            ("driver", &self.driver, &other.driver),
            ("back end", &self.backend, &other.backend),
            ("version", &self.version, &other.version),
        ];
        let unset = "unset".to_owned();
        if !self.options.is_empty() && !other.options.is_empty() {
            let names: BTreeSet<&String> =
                self.options.keys().chain(other.options.keys()).collect();
            pairs.extend(names.into_iter().map(|name| {
                let [own, other] =
                    [self, other].map(|side| side.options.get(name).unwrap_or(&unset));
                (name.as_str(), own, other)
            }));
        }
        pairs
            .into_iter()
            .filter_map(|(what, own, other)| Difference::of(what, own, other))
            .collect()
    }

    pub fn is_software(&self) -> bool {
        self.software
    }

    /// A line to print above tables.
    pub fn caption(&self) -> String {
        let software = if self.software { ", a SOFTWARE driver" } else { "" };
        let upscale = self.options.get("upscale").filter(|factor| *factor != "1");
        let upscaled =
            upscale.map_or_else(String::new, |it| format!(", sequences upscaled by {it}"));
        format!("{} ({}{software}), {} back end{upscaled}", self.device, self.driver, self.backend)
    }
}

impl Difference {
    pub fn of(what: &str, own: impl ToString, other: impl ToString) -> Option<Self> {
        let (what, own, other) = (what.to_owned(), own.to_string(), other.to_string());
        (own != other).then_some(Self { what, own, other })
    }

    /// `None` if there are none.
    pub fn table(all: &[Self]) -> Option<Table> {
        let columns = Columns::of(all)
            .words("what", |it| &it.what)
            .words("measured", |it| &it.own)
            .words("other side", |it| &it.other);
        (!all.is_empty()).then(|| columns.titled("How the two sides differ"))
    }
}

/// Reads the report that `command` left in a folder.
pub fn read_json<T: DeserializeOwned>(folder: &Path, command: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let file = folder.join(REPORT);
    let read = || {
        let bytes = std::fs::read(&file)?;
        let Versioned { format } = serde_json::from_slice(&bytes)?;
        ensure!(format == FORMAT, "it has format {format}, and this version reads {FORMAT}");
        Ok(serde_json::from_slice(&bytes)?)
    };
    read().with_context(|| format!("could not read {} as a report of `{command}`", file.display()))
}

pub fn write_json(folder: &Path, report: &impl Serialize) -> Result<()> {
    write_whole(&folder.join(REPORT), (serde_json::to_string_pretty(report)? + "\n").as_bytes())
}
