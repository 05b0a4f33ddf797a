//! The scene file as written, with every value checked and nothing loaded.

mod camera;
mod light;
mod outdoors;
mod paths;
mod person;
mod room;
mod sky;
#[cfg(test)]
mod tests;
mod values;
mod window;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;
use serde::Deserialize;
use toml::Spanned;

pub use camera::{PathEntry, ShotEntry, Stop};
pub use light::LightEntry;
pub use outdoors::{BuildingEntry, CityEntry, GroundEntry};
pub use person::PersonEntry;
pub use room::{ItemEntry, RoomEntry, Side, SurfaceEntry};
pub use sky::{SiteEntry, SkyEntry};
pub use window::{Layer, Scope, WindowEntry};

use crate::import::model::Up;
use crate::import::sandbox::Sandbox;
use crate::import::source::Source;
use crate::import::{limits, names};

#[derive(Clone, Debug, PartialEq)]
pub struct SceneFile {
    /// What its paths are relative to.
    pub source: Source,
    pub seed: u64,
    /// The further folders under which its models may read: its `root`, and the caller's.
    pub roots: Vec<PathBuf>,
    pub city: Option<CityEntry>,
    pub ground: Option<GroundEntry>,
    pub sky: SkyEntry,
    pub site: Option<SiteEntry>,
    pub rooms: Vec<RoomEntry>,
    pub buildings: Vec<BuildingEntry>,
    pub shots: Vec<ShotEntry>,
    pub paths: Vec<PathEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    #[serde(default, deserialize_with = "values::version")]
    version: Option<u32>,
    #[serde(default, deserialize_with = "values::seed")]
    seed: u64,
    root: Option<String>,
    city: Option<CityEntry>,
    ground: Option<GroundEntry>,
    #[serde(default)]
    sky: SkyEntry,
    site: Option<SiteEntry>,
    #[serde(default)]
    room: Vec<Spanned<RoomEntry>>,
    #[serde(default)]
    building: Vec<Spanned<BuildingEntry>>,
    #[serde(default)]
    shot: Vec<Spanned<ShotEntry>>,
    #[serde(default)]
    path: Vec<Spanned<PathEntry>>,
}

impl SceneFile {
    pub fn read(source: &Source) -> Result<Self> {
        let bytes = source.read_at_most(limits::SCENE_FILE_BYTES)?;
        // A byte order mark selects UTF-16, which Windows PowerShell's `>` writes.
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !is_damaged && !text.contains('\0'),
            "{source} is not a scene file in UTF-8, or in UTF-16 with a byte order mark"
        );
        Self::parse(&text, source)
    }

    pub fn parse(text: &str, source: &Source) -> Result<Self> {
        let lines = Lines::of(text);
        let tables: Tables = toml::from_str(&paths::with_forward_slashes(text))
            .map_err(|error| explain(&error, &lines, source))?;
        ensure!(
            tables.version.is_some(),
            "{source}: `version` is missing; start the file with `version = 1`"
        );
        let root = tables.root.map(|root| source.sibling(&root));
        let file = Self {
            source: source.clone(),
            seed: tables.seed,
            roots: root.iter().filter_map(Source::path).map(PathBuf::from).collect(),
            city: tables.city,
            ground: tables.ground,
            sky: tables.sky,
            site: tables.site,
            rooms: lines.locate(tables.room, |entry| &mut entry.line),
            buildings: lines.locate(tables.building, |entry| &mut entry.line),
            shots: lines.locate(tables.shot, |entry| &mut entry.line),
            paths: lines.locate(tables.path, |entry| &mut entry.line),
        };
        file.check_unique("room", file.rooms.iter().map(|entry| (&entry.name, entry.line)))?;
        file.check_unique("shot", file.shots.iter().map(|entry| (&entry.name, entry.line)))?;
        file.check_unique("path", file.paths.iter().map(|entry| (&entry.name, entry.line)))?;
        for room in &file.rooms {
            check_room(room)
                .with_context(|| format!("{}: room `{}`", file.place(room.line), room.name))?;
        }
        Ok(file)
    }

    /// Whether it shows its first room alone.
    pub fn is_stand(&self) -> bool {
        self.buildings.is_empty() && self.city.is_none()
    }

    /// The folders under which its models may read.
    pub fn sandbox(&self) -> Result<Sandbox> {
        Sandbox::new(self.source.path(), &self.roots).with_context(|| self.source.to_string())
    }

    /// A line of this file, for messages.
    pub fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.source)
    }

    fn check_unique<'a>(
        &self,
        kind: &str,
        names: impl Iterator<Item = (&'a String, usize)>,
    ) -> Result<()> {
        let mut lines = HashMap::new();
        for (name, line) in names {
            ensure!(!name.is_empty(), "{}: a {kind}'s name cannot be empty", self.place(line));
            if let Some(first) = lines.insert(name, line) {
                bail!("{}: there is already a {kind} `{name}`, on line {first}", self.place(line));
            }
        }
        Ok(())
    }
}

fn check_room(room: &RoomEntry) -> Result<()> {
    if room.variant_of.is_some() && !room.sets.is_empty() {
        bail!("a variant goes where its original does, so it takes no `sets`");
    }
    match (&room.model, room.size) {
        (None, None) => bail!("give it a `model` or a `size`"),
        (Some(_), Some(_)) => {
            bail!("give it a `model` or a `size`, not both; `bounds` cuts a room out of a model")
        }
        (Some(_), None) => Ok(()),
        (None, Some(_)) => {
            let for_models = [
                ("bounds", room.bounds.is_some()),
                ("front", room.front.is_some_and(|side| side != Side::PlusZ)),
                ("up", room.up != Up::PlusY),
                ("yaw", room.yaw.is_some()),
                ("scale", room.scale != 1.0),
                ("hide", !room.hide.is_empty()),
            ];
            match for_models.iter().find(|(_, given)| *given) {
                Some((key, _)) => bail!("`{key}` applies to a `model`, and this room has a `size`"),
                None => Ok(()),
            }
        }
    }
}

/// A text and the byte offsets of its line breaks.
struct Lines<'a> {
    text: &'a str,
    breaks: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, breaks: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn number(&self, offset: usize) -> usize {
        self.breaks.partition_point(|&at| at < offset) + 1
    }

    fn locate<T>(&self, entries: Vec<Spanned<T>>, line: fn(&mut T) -> &mut usize) -> Vec<T> {
        let locate = |entry: Spanned<T>| {
            let number = self.number(entry.span().start);
            let mut entry = entry.into_inner();
            *line(&mut entry) = number;
            entry
        };
        entries.into_iter().map(locate).collect()
    }
}

fn explain(error: &toml::de::Error, lines: &Lines, source: &Source) -> anyhow::Error {
    const MOST_QUOTED: usize = 160;
    let cause = reword(error.message());
    let Some(span) = error.span() else { return anyhow!("{source}: {cause}") };
    let number = lines.number(span.start);
    let whole = lines.text.lines().nth(number - 1).unwrap_or("");
    let line: String = whole.trim().chars().take(MOST_QUOTED).collect();
    let hint = pasting_hint(whole).map_or(String::new(), |hint| format!("; {hint}"));
    anyhow!("{source}, line {number}: {cause}{hint}\n    {line}")
}

/// Names what a web page or a word processor has left in a line, which is often hard to see.
fn pasting_hint(line: &str) -> Option<&'static str> {
    // What is in quotes or in a comment may hold any character.
    let unquoted: String = line.split(['"', '\'']).step_by(2).collect();
    let syntax = unquoted.split('#').next()?;
    if syntax.trim_start().starts_with("```") {
        Some("this is a Markdown fence, so delete the line")
    } else if syntax.contains(['“', '”', '‘', '’']) {
        Some("it has curly quotes, where straight ones are needed")
    } else if syntax.contains(|it: char| it.is_whitespace() && !it.is_ascii()) {
        Some("it has a non-breaking or other special space, where a plain one is needed")
    } else {
        None
    }
}

/// Puts serde's messages into the scene file's words, and adds the nearest known key.
fn reword(message: &str) -> String {
    if let Some((key, known)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.split_once("`, expected"))
    {
        let nearest = names::nearest(key, known.split('`').skip(1).step_by(2)).unwrap_or_default();
        return format!("unknown key `{key}`; the nearest known key is `{nearest}`");
    }
    if message == "invalid type: map, expected a sequence" {
        return "there may be several of these tables, so write its name in double brackets, as in [[room]]".to_owned();
    }
    message.replace("missing field", "missing key").replace("unknown variant", "unknown value")
}

fn one() -> f32 {
    1.0
}

fn ones() -> Vec3 {
    Vec3::ONE
}

/// In cd/m²: about that of a television or a lamp shade.
fn default_emission() -> f32 {
    200.0
}
