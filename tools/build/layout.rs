//! Writes the structures and constants of a `layout` folder of `glsl/` again in Rust.
//!
//! GLSL's scalar layout and `repr(C)` place these types alike, and deriving `Pod` refuses a
//! structure with hidden padding, so the two sides cannot drift apart.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};

pub fn translate(folder: &Path) -> Result<String> {
    let mut rust = String::new();
    let mut in_structure = false;
    for file in crate::files_under(folder)? {
        for line in std::fs::read_to_string(&file)?.lines() {
            let code = line.split("//").next().unwrap_or_default();
            let words: Vec<&str> = code.split([' ', ';']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["const", kind, name, "=", ref value @ ..] => {
                    let kind = rust_type(kind).with_context(|| format!("in `{line}`"))?;
                    writeln!(rust, "pub const {name}: {kind} = {};", value.join(" "))?;
                }
                ["struct", name, "{"] => {
                    in_structure = true;
                    rust += "#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]\n";
                    writeln!(rust, "#[repr(C)]\npub struct {name} {{")?;
                }
                ["}"] if in_structure => {
                    in_structure = false;
                    rust += "}\n";
                }
                [kind, name] if in_structure => {
                    let kind = rust_type(kind).with_context(|| format!("in `{line}`"))?;
                    match name.trim_end_matches(']').split_once('[') {
                        Some((name, count)) => writeln!(rust, "pub {name}: [{kind}; {count}],")?,
                        None => writeln!(rust, "pub {name}: {kind},")?,
                    }
                }
                _ => {}
            }
        }
    }
    Ok(rust)
}

fn rust_type(glsl: &str) -> Result<&str> {
    Ok(match glsl {
        "float" => "f32",
        "uint" => "u32",
        "vec2" => "glam::Vec2",
        "vec3" => "glam::Vec3",
        "uvec2" => "glam::UVec2",
        "uvec3" => "glam::UVec3",
        // `Address` and the structures have the same names on both sides.
        _ if glsl.starts_with(char::is_uppercase) => glsl,
        _ => anyhow::bail!("`{glsl}` has no twin in Rust"),
    })
}
