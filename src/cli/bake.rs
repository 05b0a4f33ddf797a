//! `lamplight bake`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::measuring;
use super::messages::{self, print};
use super::options::{self, GpuOptions, SceneOptions};
use crate::measure::bake::{TILE_SIDES, table};
use crate::measure::report::{self, Origin};
use crate::outputs::layout::{CONTACT_SHEET, REPORT};
use crate::{BakeOptions, BakedRoom, Export, Rooms};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// The folder for report.json, the pictures and the exports.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also write the rooms in these layouts.
    #[arg(long, value_name = "a,b,..", value_delimiter = ',', value_parser = options::named(Export::ALL, Export::name))]
    export: Vec<Export>,
    /// Texels along each side of a tile of atlas and cross, and a face of cubemap.
    #[arg(long, value_name = "N", default_value_t = BakeOptions::default().tile,
        value_parser = clap::value_parser!(u32).range(i64::from(*TILE_SIDES.start())..=i64::from(*TILE_SIDES.end())))]
    tile: u32,
    /// Bake only this room; may be repeated [default: all of the scene's]
    #[arg(long, value_name = "NAME")]
    room: Vec<String>,
    #[command(flatten)]
    gpu: GpuOptions,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    origin: Origin,
    bake_size: u32,
    results: Vec<BakedRoom>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut rooms = Rooms::load_with(&arguments.scene.scene, &arguments.scene.load_options())?;
    rooms.warnings().iter().for_each(messages::warn);
    if !arguments.room.is_empty() {
        rooms = rooms.only(&arguments.room)?;
    }
    let options = BakeOptions {
        renderer: arguments.gpu.renderer_options(),
        exports: arguments.export.clone(),
        tile: arguments.tile,
    };
    let folder = rooms.claim(&arguments.output, &options, &[REPORT])?;
    arguments.gpu.with_device(|device| {
        let report = Report {
            origin: measuring::origin(device, &arguments.scene.scene, Default::default())?,
            bake_size: options.renderer.bake_size,
            results: rooms.bake_into(device, &folder.staging(), &options)?,
        };
        report::write_json(&folder.staging(), &report)?;
        folder.finish()?;
        let table = table(&report.results, report.bake_size);
        print(format!("{}\n\n{table}", report.origin.caption()))?;
        messages::wrote(&arguments.output.join(CONTACT_SHEET));
        Ok(())
    })
}
