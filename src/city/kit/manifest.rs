//! `kit.toml` as written. docs/city.md explains the keys.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec2, Vec3};
use serde::Deserialize;

use crate::interiors::Frame;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub grid: Grid,
    /// Linear colours, by what they are for.
    pub palettes: HashMap<String, Vec<Vec3>>,
    #[serde(rename = "style")]
    pub styles: Vec<Style>,
    #[serde(rename = "module")]
    pub modules: Vec<Module>,
}

/// The measures that all modules share, in metres. Pairs are along X and Z.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// Stone modules are a whole number of these wide.
    pub unit: f64,
    /// The depth of a house, from front wall to back.
    pub depth: f64,
    /// A block between its building lines.
    pub plot: DVec2,
    /// From one block's centre to the next.
    pub pitch: DVec2,
    pub road_level: f64,
    /// The width of one repeat of the ashlar texture.
    pub masonry_tile: f64,
}

impl Grid {
    pub fn units(&self, metres: f64) -> usize {
        (metres / self.unit).round() as usize
    }
}

/// A way of building a terrace. The module for each place has the role `column.level`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub name: String,
    /// A house's columns, from left to right.
    pub plans: Vec<Vec<String>>,
    /// Its levels from the bottom up, the lowest stack first.
    pub stacks: Vec<Vec<String>>,
    /// The column that can stand at a street corner.
    pub corner: String,
    /// The column that stands round the corner from it.
    pub flank: String,
    pub frames: Vec<Frame>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Module {
    pub name: String,
    /// The glTF file whose root nodes `name.0`, `name.1` and so on are its levels of detail.
    pub model: String,
    /// A role that is listed twice makes it twice as likely.
    pub roles: Vec<String>,
    /// For each level of detail after the first, the size of the largest detail that it lacks.
    pub errors: Vec<f32>,
    pub width: f64,
    /// How far above it the next storey stands.
    pub height: f64,
    pub room: Option<RoomSpace>,
    /// If the module has no room, its panes look into that of the module round the corner.
    pub panes: Vec<Pane>,
    pub sockets: Vec<Socket>,
    /// Gives it a second tint of its own, in place of its building's.
    pub palette: Option<String>,
    /// Whether it is turned and scaled at random, as a tree is.
    pub loose: bool,
    /// A closed lane for traffic, as (x, z).
    pub route: Vec<DVec2>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomSpace {
    /// The middle of the floor's front edge.
    pub origin: DVec3,
    pub space: Vec3,
    pub set: String,
    /// If any, the only uses that may be put here.
    pub uses: Vec<String>,
    pub hall: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pane {
    pub centre: DVec3,
    pub size: Vec2,
    /// Degrees from +Z towards +X.
    pub yaw: f64,
    /// Replaces the building's glazing bars.
    pub frame: Option<Frame>,
    /// Whether it never has curtains.
    pub bare: bool,
    /// Whether its bars take the module's second tint, as its doors do.
    pub painted: bool,
}

/// A place where any module with this role may be attached.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Socket {
    pub role: String,
    pub at: DVec3,
    pub chance: f32,
    /// Whether the role's modules follow each other along a street, so that none is repeated.
    pub in_turn: bool,
    /// Degrees from +Z towards +X.
    pub yaw: f64,
}
