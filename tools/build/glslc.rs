//! Runs `glslc`, the shader compiler. A program needs no search path for libraries and no matching
//! C++ runtime, as linking to shaderc would.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The one in the Vulkan SDK, if `sdk` is a folder that has one, and otherwise the one on the PATH.
pub fn program(sdk: Option<OsString>) -> PathBuf {
    let in_sdk = sdk.map(|sdk| PathBuf::from(sdk).join(format!("bin/glslc{EXE_SUFFIX}")));
    in_sdk.filter(|program| program.is_file()).unwrap_or_else(|| "glslc".into())
}

/// Returns what it makes of a file: SPIR-V, or with `-E` the preprocessed text.
pub fn run(arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new(program(std::env::var_os("VULKAN_SDK")));
    let output = command.args(["-Werror", "-o-"]).args(arguments).output().context(
        "could not run `glslc`: install the Vulkan SDK, or the package glslc on Debian and Ubuntu",
    )?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
