//! The building kit: what its modules are for, and their meshes.

mod manifest;
mod outline;
mod shapes;

use std::collections::HashMap;

use anyhow::{Context, Result};
use glam::Vec3;

use crate::hash::Chance;
use crate::import::source::Source;
use manifest::Manifest;
pub use manifest::{Grid, Module, Pane, RoomSpace, Style};
pub use outline::{Outline, Swatch};
pub use shapes::{Coursing, Form};

#[derive(Debug)]
pub struct Kit {
    pub grid: Grid,
    pub modules: Vec<Module>,
    styles: Vec<Style>,
    palettes: HashMap<String, Vec<Vec3>>,
    /// Indices into `modules`; no list is empty.
    by_role: HashMap<String, Vec<usize>>,
    source: Source,
}

impl Kit {
    /// Reads the manifest, and no mesh.
    pub fn built_in() -> Result<Self> {
        let source = Source::asset("kit/kit.toml");
        let Manifest { grid, palettes, styles, modules } =
            toml::from_slice(&source.read()?).with_context(|| format!("in {source}"))?;
        let mut by_role = HashMap::<String, Vec<usize>>::new();
        for (index, module) in modules.iter().enumerate() {
            for role in &module.roles {
                by_role.entry(role.clone()).or_default().push(index);
            }
        }
        Ok(Self { grid, modules, styles, palettes, by_role, source })
    }

    pub fn has(&self, role: &str) -> bool {
        self.by_role.contains_key(role)
    }

    /// The index of one of the modules that have this role.
    pub fn choose(&self, role: &str, chance: Chance) -> Result<usize> {
        Ok(*chance.pick(self.with_role(role)?))
    }

    /// As `choose`, but cycles through the modules in order as `turn` counts up.
    pub fn in_turn(&self, role: &str, turn: i64) -> Result<usize> {
        let modules = self.with_role(role)?;
        Ok(modules[turn.rem_euclid(modules.len() as i64) as usize])
    }

    fn with_role(&self, role: &str) -> Result<&Vec<usize>> {
        self.by_role.get(role).with_context(|| self.lacks("module with the role", role))
    }

    /// One of the modules that have this role, for the measures that they share.
    pub fn typical(&self, role: &str) -> Result<&Module> {
        Ok(&self.modules[self.with_role(role)?[0]])
    }

    pub fn style(&self, name: &str) -> Result<&Style> {
        let style = self.styles.iter().find(|style| style.name == name);
        style.with_context(|| self.lacks("style", name))
    }

    pub fn colour(&self, palette: &str, chance: Chance) -> Result<Vec3> {
        let colours = self.palettes.get(palette).filter(|colours| !colours.is_empty());
        Ok(*chance.about(palette).pick(colours.with_context(|| self.lacks("palette", palette))?))
    }

    fn lacks(&self, kind: &str, name: &str) -> String {
        format!("{} has no {kind} `{name}`", self.source)
    }
}
