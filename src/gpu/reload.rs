//! Compiles again the shaders whose sources have changed since the build, with `glslc`.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::adapter::Backend;
use super::handle::Device;
use super::shader_list::{COMPILED, Compiled, SOURCES};

/// The shaders that `LAMPLIGHT_GLSL` names, which a development build starts with.
pub(super) fn named_folder() -> Option<PathBuf> {
    let named = std::env::var_os("LAMPLIGHT_GLSL").filter(|folder| !folder.is_empty());
    named.filter(|_| cfg!(debug_assertions)).map(PathBuf::from)
}

/// Where a development build looks for its shaders' sources. A release build has no such place.
pub fn shader_folder() -> Option<PathBuf> {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("glsl");
    cfg!(debug_assertions).then(|| named_folder().unwrap_or_else(own))
}

impl Device {
    /// Draws with the shaders in `folder` from now on, and returns how many entry points differ from
    /// the build's. If one does not compile, nothing changes. The baker keeps its own, since bakes
    /// are cached under the build's hash.
    pub(crate) fn reload_shaders(&self, folder: &Path) -> Result<usize> {
        let mut changed = BTreeSet::new();
        for &(name, hash) in SOURCES {
            if blake3::hash(read(folder, name)?.as_bytes()) != hash {
                ensure!(
                    !name.contains("/layout/"),
                    "{name} is shared with Rust, so a change needs a new build"
                );
                changed.insert(name.to_owned());
            }
        }
        let define = match self.backend() {
            Backend::RayQuery => "RAY_QUERY",
            Backend::RayPipeline => "RAY_PIPELINE",
            Backend::Compute => "COMPUTE_RAYS",
        };
        let is_used = |it: &&Compiled| {
            [define, "NO_RAYS"].contains(&it.define) && !it.file.contains("/bake_")
        };
        let compile = |shader: &Compiled| {
            let is_stale = !sources_of(folder, shader.file)?.is_disjoint(&changed);
            is_stale
                .then(|| {
                    Ok((
                        shader.spirv_hash.into(),
                        shader.compile(folder, self.gpu.adapter.is_radv)?,
                    ))
                })
                .transpose()
        };
        let compiled: Vec<_> =
            COMPILED.par_iter().filter(is_used).map(compile).collect::<Result<_>>()?;
        let replacements: HashMap<_, _> = compiled.into_iter().flatten().collect();
        let count = replacements.len();
        self.gpu.replace_shaders(replacements);
        Ok(count)
    }
}

impl Compiled {
    /// It is optimised where the form that this driver got from the build was.
    fn compile(&self, folder: &Path, is_radv: bool) -> Result<Vec<u8>> {
        let level =
            if self.is_optimised && !(is_radv && self.plain.is_some()) { "-O" } else { "-O0" };
        let output = Command::new("glslc")
            .args(["--target-env=vulkan1.3", "-Werror", level, "-I.", "-o-"])
            .args([format!("-fshader-stage={}", self.stage), format!("-D{}", self.define)])
            .arg(self.file)
            .current_dir(folder)
            .output()
            .context("could not run `glslc`, which comes with the Vulkan SDK")?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{} does not compile\n  {}",
            self.file,
            messages.trim().replace('\n', "\n  ")
        );
        Ok(output.stdout)
    }
}

fn read(folder: &Path, name: &str) -> Result<String> {
    let file = folder.join(name);
    std::fs::read_to_string(&file).with_context(|| format!("could not read {}", file.display()))
}

/// A file and all that it includes, however deep.
fn sources_of(folder: &Path, file: &str) -> Result<BTreeSet<String>> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![file.to_owned()]);
    while let Some(name) = waiting.pop() {
        if found.insert(name.clone()) {
            let included =
                |line: &str| Some(line.strip_prefix("#include \"")?.split('"').next()?.to_owned());
            waiting.extend(read(folder, &name)?.lines().filter_map(included));
        }
    }
    Ok(found)
}
