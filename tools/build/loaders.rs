//! Writes GLSL that reads the layouts' structures from a list of words, for the forward shader.

use std::fmt::Write;

use anyhow::{Context, Result};

use crate::layout::{Field, Layout};

/// The types that are no structures, each with its words and the type of each of those.
const VECTORS: [(&str, u32, &str); 7] = [
    ("uint", 1, "uint"),
    ("float", 1, "float"),
    ("vec2", 2, "float"),
    ("vec3", 3, "float"),
    ("uvec2", 2, "uint"),
    ("uvec3", 3, "uint"),
    ("Address", 2, "uint"),
];

/// A field that `shader` never names is not loaded, which spares a driver much dead code.
pub fn write(layouts: &[Layout], shader: &str) -> Result<String> {
    let mut glsl =
        "float load_float(uint at) { return uintBitsToFloat(load_uint(at)); }\n".to_owned();
    let mut known = Vec::from_iter(VECTORS.map(|(name, words, _)| (name, words)));
    for (name, words, part) in VECTORS.into_iter().filter(|&(_, words, _)| words > 1) {
        let parts = Vec::from_iter((0..words).map(|word| format!("load_{part}(at + {word}u)")));
        writeln!(glsl, "const uint WORDS_OF_{name} = {words}u;")?;
        writeln!(glsl, "{name} load_{name}(uint at) {{ return {name}({}); }}", parts.join(", "))?;
    }
    // The structures are taken in the shader's order, in which each comes after those that it holds.
    let structures = layouts.iter().flat_map(|layout| &layout.structures);
    let declared = |it: &(String, _)| shader.find(&format!("struct {} ", it.0));
    let end = shader.find("load_uint").context("the forward shader has no `load_uint`")?;
    let mut structures =
        Vec::from_iter(structures.filter(|it| declared(it).is_some_and(|at| at < end)));
    structures.sort_by_key(|it| declared(it));
    for (structure, fields) in structures {
        let (mut loads, mut offset) = (String::new(), 0);
        for Field { kind, name, length } in fields {
            let words =
                known.iter().find(|it| it.0 == kind).with_context(|| format!("`{kind}`"))?.1;
            if length.is_none() {
                let load = format!("return load_{kind}(at + {offset}u);");
                writeln!(glsl, "{kind} load_{structure}_{name}(uint at) {{ {load} }}")?;
            }
            for index in 0..length.unwrap_or(1) {
                let element = length.map_or(String::new(), |_| format!("[{index}]"));
                if is_named(shader, name) {
                    writeln!(loads, "loaded.{name}{element} = load_{kind}(at + {offset}u);")?;
                }
                offset += words;
            }
        }
        known.push((structure, offset));
        let name = structure;
        writeln!(glsl, "const uint WORDS_OF_{name} = {offset}u;")?;
        writeln!(
            glsl,
            "{name} load_{name}(uint at) {{\n{name} loaded;\n{loads}return loaded;\n}}"
        )?;
    }
    Ok(glsl)
}

fn is_named(shader: &str, field: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let after_dots = shader.split('.').skip(1);
    after_dots
        .filter_map(|rest| rest.trim_start().strip_prefix(field))
        .any(|rest| !rest.starts_with(is_in_word))
}
