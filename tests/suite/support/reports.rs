//! A small scene for `compare` and `bench`, and readers for what they write.

use std::fs;

use serde_json::Value;

use super::Folder;
use super::model::{STUDY, furniture};

/// Markup, the end of a script, a formula, a field separator and a way out of the folder.
pub const AWKWARD: &str = "=1+1,<b>&\"</script>/../../x";

/// The study on the stand, from `near`, from far away under an [`AWKWARD`] name, and with the
/// camera turned to the `sky`. The path `approach` passes through every tier at 48x32.
pub fn study() -> Folder {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    let shot = |name: &str, eye: [i32; 3], target: [i32; 3]| {
        format!("[[shot]]\nname = '{name}'\neye = {eye:?}\ntarget = {target:?}\nfov = 30\n")
    };
    let shots = [
        shot("near", [1, 2, 7], [0, 1, 0]),
        shot(AWKWARD, [-3, 2, 40], [0, 1, 0]),
        shot("sky", [0, 2, 9], [0, 9, 19]),
    ];
    let path = format!("[[path]]\nname = 'approach'\nshots = ['{AWKWARD}', 'near']\nseconds = 2");
    folder.scene(&format!("{STUDY}{}{path}", shots.concat()));
    folder
}

pub fn report(folder: &Folder, output: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path(output).join("report.json")).unwrap()).unwrap()
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// One field of each object in a list.
pub fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|entry| &entry[field]).collect()
}

/// Checks that `index.html` holds the report as data alone, and names no address to fetch.
pub fn check_page(folder: &Folder, output: &str) {
    let page = fs::read_to_string(folder.path(output).join("index.html")).unwrap();
    assert!(!page.contains("<b>") && page.matches("</script>").count() == 2);
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"));
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    assert_eq!(data["report"], report(folder, output));
}
