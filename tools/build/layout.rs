//! Writes the structures and constants of a `layout` folder of `glsl/` again in Rust.
//!
//! GLSL's scalar layout and `repr(C)` place these types alike, and deriving `Pod` refuses a
//! structure with hidden padding, so the two sides cannot drift apart.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;

#[derive(Default)]
pub struct Layout {
    /// Each with its type, name and value.
    constants: Vec<[String; 3]>,
    pub structures: Vec<(String, Vec<Field>)>,
}

pub struct Field {
    pub kind: String,
    pub name: String,
    /// Of an array.
    pub length: Option<u32>,
}

impl Layout {
    /// `part` is a folder of `glsl/`.
    pub fn read(part: &str) -> Result<Self> {
        let (mut layout, mut open) = (Self::default(), None);
        for file in crate::files_under(&Path::new("glsl").join(part).join("layout"))? {
            for line in std::fs::read_to_string(&file)?.lines() {
                let code = line.split("//").next().unwrap_or_default();
                let words = Vec::from_iter(code.split([' ', ';']).filter(|word| !word.is_empty()));
                match (&words[..], &mut open) {
                    (&["const", kind, name, "=", ref value @ ..], _) => {
                        layout.constants.push([kind.into(), name.into(), value.join(" ")]);
                    }
                    (&["struct" | "RECORD", name, "{"], _) => {
                        open = Some((name.to_owned(), Vec::new()));
                    }
                    (["}"], _) => layout.structures.extend(open.take()),
                    (&[kind, name], Some((_, fields))) => {
                        let array = name.trim_end_matches(']').split_once('[');
                        fields.push(Field {
                            kind: kind.to_owned(),
                            name: array.map_or(name, |(name, _)| name).to_owned(),
                            length: array.map(|(_, length)| length.parse()).transpose()?,
                        });
                    }
                    _ => {}
                }
            }
        }
        Ok(layout)
    }

    pub fn in_rust(&self) -> Result<String> {
        let mut rust = String::new();
        for [kind, name, value] in &self.constants {
            writeln!(rust, "pub const {name}: {} = {value};", rust_type(kind)?)?;
        }
        for (name, fields) in &self.structures {
            rust += "#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]\n";
            writeln!(rust, "#[repr(C)]\npub struct {name} {{")?;
            for Field { kind, name, length } in fields {
                match (rust_type(kind)?, length) {
                    (kind, Some(length)) => writeln!(rust, "pub {name}: [{kind}; {length}],")?,
                    (kind, None) => writeln!(rust, "pub {name}: {kind},")?,
                }
            }
            rust += "}\n";
        }
        Ok(rust)
    }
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
