//! Sweeps: one setting, and the values to time it at.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::Variant;
use crate::scene::Scene;
use crate::scene::file::SceneFile;

#[derive(Clone, Debug, PartialEq)]
pub enum Sweep {
    TracedAbove(Vec<f32>),
    FlatBelow(Vec<f32>),
    BakeSize(Vec<u32>),
    /// The city's, which set the number of windows.
    Blocks(Vec<[u32; 2]>),
    Size(Vec<[u32; 2]>),
}

impl Sweep {
    pub fn key(&self) -> &'static str {
        match self {
            Self::TracedAbove(_) => "traced-above",
            Self::FlatBelow(_) => "flat-below",
            Self::BakeSize(_) => "bake-size",
            Self::Blocks(_) => "blocks",
            Self::Size(_) => "size",
        }
    }

    /// `base` at each value. `file` is what its scene was made from.
    pub fn variants(&self, base: &Variant, file: &SceneFile) -> Result<Vec<Variant>> {
        let pair = |[first, second]: [u32; 2]| format!("{first}x{second}");
        match self {
            Self::TracedAbove(values) => vary(base, values, |variant, value| {
                variant.settings.traced_above = value;
                Ok(value.to_string())
            }),
            Self::FlatBelow(values) => vary(base, values, |variant, value| {
                variant.settings.flat_below = value;
                Ok(value.to_string())
            }),
            Self::BakeSize(values) => vary(base, values, |variant, value| {
                variant.options.bake_size = value;
                Ok(value.to_string())
            }),
            Self::Blocks(values) => vary(base, values, |variant, value| {
                variant.scene = Rc::new(with_blocks(file, value)?);
                Ok(pair(value))
            }),
            Self::Size(values) => vary(base, values, |variant, value| {
                variant.size = value;
                Ok(pair(value))
            }),
        }
    }
}

/// `set` changes a variant and writes its value out.
fn vary<T: Copy>(
    base: &Variant,
    values: &[T],
    set: impl Fn(&mut Variant, T) -> Result<String>,
) -> Result<Vec<Variant>> {
    let variant = |&value| {
        let mut variant = base.clone();
        variant.value = Some(set(&mut variant, value)?);
        Ok(variant)
    };
    values.iter().map(variant).collect()
}

fn with_blocks(file: &SceneFile, blocks: [u32; 2]) -> Result<Scene> {
    let mut changed = file.clone();
    let missing = || format!("{} has no [city], so its blocks cannot be swept", file.source);
    changed.city.as_mut().with_context(missing)?.blocks = blocks;
    Scene::expand(&changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::source::Source;

    #[test]
    fn more_blocks_have_more_windows() {
        let text = "version = 1\n[city]\n[[room]]\nname = 'bare'\nsize = [4, 2.7, 4]";
        let file = SceneFile::parse(text, &Source::disk("town.toml")).unwrap();
        let windows = |blocks| with_blocks(&file, blocks).unwrap().window_count();
        assert!(0 < windows([1, 1]) && windows([1, 1]) < windows([2, 2]));
    }
}
