//! `lamplight inspect`.

use anyhow::Result;

use super::messages::print;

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
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inspection = crate::inspect(&arguments.source)?;
    if arguments.json {
        return print(serde_json::to_string_pretty(&inspection)?);
    }
    if arguments.snippet {
        let snippet = inspection.snippet().ok_or_else(|| {
            anyhow::anyhow!("{}: --snippet needs a model that has triangles", arguments.source)
        })?;
        return print(snippet.trim_end());
    }
    print(inspection.to_string().trim_end())
}
