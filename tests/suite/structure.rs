//! The shape of the code: which folder may use which.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A module may import only from those before it. `docs/architecture.md` has the same order.
const ORDER: &str = "files event text hash mesh gpu interiors geometry import scene rooms placement city load \
                     inspect render export outputs measure viewer cli";
/// The interiors import nothing else, so that the bake cache's key, which covers the last two and
/// their own folder, covers all that can change a bake.
const BELOW_INTERIORS: [&str; 4] = ["files", "event", "mesh", "gpu"];

/// The files under a folder of the repository, each with its text.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = walkdir::WalkDir::new(root.join(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |file: PathBuf| {
        (file.strip_prefix(root).unwrap().to_owned(), std::fs::read_to_string(&file).unwrap())
    };
    let sources: Vec<_> = files.filter(|file| file.is_file()).map(read).collect();
    assert!(!sources.is_empty());
    sources
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The modules that a file's code names, whether by their own paths or by what `lib.rs` re-exports.
fn imports(text: &str) -> BTreeSet<&'static str> {
    let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let names = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => words(group.split_once('}').unwrap().0).collect(),
        None => Vec::from_iter(words(rest).next()),
    });
    let home = |name: &str| {
        let is_module = |word: &&str| ORDER.split_whitespace().any(|module| module == *word);
        let exports = include_str!("../../src/lib.rs").split_once("pub use").unwrap().1;
        let all: Vec<_> = words(exports).collect();
        let before = all.iter().position(|word| *word == name).map(|place| &all[..=place]);
        let module = ORDER.split_whitespace().find(|module| *module == name);
        module
            .or_else(|| before?.iter().copied().rfind(is_module))
            .unwrap_or_else(|| panic!("where is `{name}` from?"))
    };
    names.map(home).collect()
}

#[test]
fn imports_go_one_way() {
    let rank = |module: &str| ORDER.split_whitespace().position(|known| known == module);
    for (file, text) in sources("src") {
        let module = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        let is_test = file.iter().any(|part| part.to_string_lossy().contains("tests"));
        if is_test || ["lib", "main"].contains(&module) {
            continue;
        }
        assert!(rank(module).is_some(), "`{module}` has no place in the order");
        for import in imports(&text).into_iter().filter(|&import| import != module) {
            assert!(rank(import) < rank(module), "{} imports `{import}`", file.display());
            if module == "interiors" || BELOW_INTERIORS.contains(&module) {
                assert!(BELOW_INTERIORS.contains(&import), "{} imports `{import}`", file.display());
            }
        }
    }
}

#[test]
fn the_check_sees_imports_in_every_form() {
    let text = "use crate::gpu::Gpu;\nuse crate::{Scene,\n Renderer};\n// crate::city\nfn f() { crate::cli::run() }";
    assert_eq!(Vec::from_iter(imports(text)), ["cli", "gpu", "render", "scene"]);
}

#[test]
fn the_renderer_has_no_private_way_into_the_interiors() {
    for (file, text) in sources("src/interiors") {
        assert!(
            !text.contains("pub(crate)"),
            "{} has an item for this crate alone",
            file.display()
        );
    }
    let includes = |folder| {
        let of_file = |(_, text): (PathBuf, String)| -> Vec<_> {
            text.lines()
                .filter_map(|line| {
                    Some(line.strip_prefix("#include \"")?.split('"').next()?.to_owned())
                })
                .collect()
        };
        sources(folder).into_iter().flat_map(of_file)
    };
    for include in includes("glsl/render") {
        assert!(
            !include.starts_with("interiors/") || include == "interiors/interiors.glsl",
            "{include}"
        );
    }
    assert!(includes("glsl/interiors").all(|include| !include.starts_with("render/")));
    assert!(includes("glsl/common").all(|include| include.starts_with("common/")));
}
