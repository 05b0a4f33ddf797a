//! What is in a model or a scene, and what to write about it in a scene file.

mod guess;
#[cfg(test)]
mod guess_tests;
mod model;
mod reading;
mod room_box;
mod scene;
mod site;
mod snippet;
#[cfg(test)]
mod tests;
mod unit;
mod view;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;
use serde::Serialize;

use crate::import::model::Model;
use crate::interiors::RoomKind;
use crate::load::{LoadOptions, is_model, load_rooms};
use crate::scene::Scene;
use model::ModelFacts;
use scene::SceneFacts;

/// Raised when a key of the JSON changes its meaning or goes.
const VERSION: u32 = 1;

/// Describes a `.gltf` or `.glb` model, or anything that [`Scene::load`](crate::Scene::load) takes. It needs no GPU.
///
/// # Errors
///
/// If a file is missing or wrong, even one that only an unplaced room names.
pub fn inspect(source: &str) -> Result<Inspection> {
    inspect_with(source, &LoadOptions::default())
}

/// As [`inspect`], with more options.
///
/// # Errors
///
/// As [`inspect`].
pub fn inspect_with(source: &str, options: &LoadOptions) -> Result<Inspection> {
    if is_model(Path::new(source)) {
        return Ok(Inspection::of_model(source, &options.load_model(source)?));
    }
    let file = options.read_scene_file(source)?;
    let (scene, kinds) = load_rooms(&file)?;
    Ok(Inspection::of_scene(source, &scene, &kinds, file.is_stand()))
}

/// A report on a model or a scene: `Display` is for people, and `Serialize` for programs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The version of the serialised form.
    pub version: u32,
    /// The file or built-in name that was inspected.
    pub source: String,
    /// How many triangles there are, with every instance counted.
    pub triangles: usize,
    /// The least and greatest corner, in a model's own units or a scene's metres.
    pub bounds: Option<[DVec3; 2]>,
    #[serde(flatten)]
    facts: Facts,
    /// What was ignored, guessed or supplied.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Facts {
    Model(Box<ModelFacts>),
    Scene(SceneFacts),
}

impl Inspection {
    fn of_model(source: &str, model: &Model) -> Self {
        let empty = model
            .mesh
            .triangles
            .is_empty()
            .then(|| "its default scene has no triangles".to_owned());
        Self {
            version: VERSION,
            source: source.to_owned(),
            triangles: model.mesh.triangles.len(),
            bounds: (model.mesh.bounds())
                .map(|it| it.map(|corner| model.origin + corner.as_dvec3())),
            facts: Facts::Model(Box::new(ModelFacts::new(source, model))),
            warnings: model.warnings.iter().cloned().chain(empty).collect(),
        }
    }

    /// On the stand, the triangles and bounds are the room's; elsewhere they are the outdoors',
    /// without the ground.
    fn of_scene(source: &str, scene: &Scene, kinds: &[Arc<RoomKind>], is_stand: bool) -> Self {
        let world = &scene.world;
        let (triangles, bounds) = if is_stand {
            (kinds[0].mesh.triangles.len(), Some(kinds[0].bounds().map(|corner| corner.as_dvec3())))
        } else {
            let shapes =
                (world.instances.iter().enumerate().filter(|&(n, _)| Some(n) != world.ground))
                    .map(|(_, instance)| &world.shapes[instance.shape as usize]);
            let fixed: usize = shapes.map(|shape| shape.mesh.triangles.len()).sum();
            (fixed + world.cells.as_ref().map_or(0, |cells| cells.total.triangles), world.bounds())
        };
        Self {
            version: VERSION,
            source: source.to_owned(),
            triangles,
            bounds,
            facts: Facts::Scene(SceneFacts::new(scene, kinds)),
            warnings: scene.warnings.clone(),
        }
    }

    /// For a model with triangles, a whole scene file that shows it.
    pub fn snippet(&self) -> Option<&str> {
        match &self.facts {
            Facts::Model(facts) => facts.snippet(),
            Facts::Scene(_) => None,
        }
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.source)?;
        line(f, "triangles", self.triangles)?;
        if let Some([low, high]) = self.bounds {
            let size = high - low;
            line(f, "size", format_args!("{:.2} x {:.2} x {:.2}", size.x, size.y, size.z))?;
            line(f, "bounds", format_args!("{low:.3} to {high:.3}"))?;
        }
        match &self.facts {
            Facts::Model(facts) => facts.fmt(f)?,
            Facts::Scene(facts) => facts.fmt(f)?,
        }
        if !self.warnings.is_empty() {
            writeln!(f, "\nWarnings")?;
            self.warnings.iter().try_for_each(|warning| writeln!(f, "  {warning}"))?;
        }
        self.snippet().map_or(Ok(()), |snippet| {
            write!(f, "\n# A scene file to start from; save it in this folder.\n{snippet}")
        })
    }
}

fn line(f: &mut fmt::Formatter<'_>, label: &str, value: impl fmt::Display) -> fmt::Result {
    writeln!(f, "  {label:<14}{value}")
}

/// A name as TOML writes it, so that it can be pasted into a scene file.
fn quoted(name: &str) -> String {
    if name.contains(crate::text::is_unprintable) {
        let plain = name.replace('\\', r"\\").replace('"', r#"\""#);
        return format!("\"{}\"", crate::text::with_unicode_escapes(&plain));
    }
    toml::Value::from(name).to_string()
}

fn listed(names: &[String]) -> String {
    format!("[{}]", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))
}
