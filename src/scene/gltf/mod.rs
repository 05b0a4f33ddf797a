//! glTF 2.0 import.

use anyhow::{Result, bail};

use super::model::Model;
use super::source::Source;

pub fn import(source: &Source) -> Result<Model> {
    bail!("{source}: glTF import is not built yet")
}
