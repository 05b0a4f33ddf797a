//! A report's `index.html`: one file with its styles, scripts and data inside.
//!
//! A user's text reaches the page only as JSON, which the scripts show as text nodes.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::files::write_whole;
use crate::outputs::layout::PAGE;

pub const COMPARE: &str = concat!(include_str!("viewer.js"), include_str!("compare.js"));
pub const BENCH: &str = include_str!("bench.js");

/// `script` finds `data` under that name.
pub fn write(folder: &Path, script: &str, data: &impl Serialize) -> Result<()> {
    let page = format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        // Only `<` can end a script element or start a comment in it, and JSON has it only in strings.
        data = serde_json::to_string(data)?.replace('<', "\\u003c"),
        library = concat!(include_str!("elements.js"), include_str!("plot.js")),
        script = script,
    );
    write_whole(&folder.join(PAGE), page.as_bytes())
}
