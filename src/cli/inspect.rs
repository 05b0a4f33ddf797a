//! `lamplight inspect`.

use anyhow::Result;

use super::messages::{print, print_json};
use super::options::RootOption;
use crate::text::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb or .gltf model, a TOML scene file, or a built-in name: street, city or room:NAME.
    #[arg(value_name = "SCENE|MODEL")]
    source: String,
    /// Print JSON.
    #[arg(long)]
    json: bool,
    /// Print only a scene file that shows the model.
    #[arg(long, conflicts_with = "json")]
    snippet: bool,
    #[command(flatten)]
    root: RootOption,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut inspection = crate::inspect_with(&arguments.source, &arguments.root.load_options())?;
    if arguments.json {
        return print_json(&inspection);
    }
    if arguments.snippet {
        let snippet = inspection.snippet().ok_or_else(|| {
            anyhow::anyhow!("{}: --snippet needs a model that has triangles", arguments.source)
        })?;
        return print(snippet.trim_end());
    }
    for text in inspection.warnings.iter_mut().chain([&mut inspection.source]) {
        *text = printable(text);
    }
    print(inspection.to_string().trim_end())
}
