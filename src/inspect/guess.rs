//! Guesses at what a scene file should say about a model, and how sure they are.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use serde::Serialize;

use super::reading::Reading;
use super::room_box::{brighter_emission, one_room_of_flat, prefer_long_wall, without_outdoors};
use super::site::Site;
use super::unit::{self, Unit};
use super::view::View;
use super::{listed, quoted};
use crate::geometry::bounds::Bounds;
use crate::import::model::Up;
use crate::placement::building::{Glazing, LEAST_SCORE, OwnRooms, body_bounds, has_glass_word};
use crate::rooms::squaring::Turned;
use crate::rooms::walls::{self, Front};

/// A guess at the glass is weak below this score, or if a rival has this share of its score.
const SURE_SCORE: f32 = 0.45;
const RIVAL_SHARE: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Room,
    Building,
    Item,
}

/// A guess that is weak.
#[derive(Clone, Debug, Serialize)]
pub struct Doubt {
    /// `kind`, `unit`, `up`, `glass`, `front` or `bounds`.
    pub guess: &'static str,
    pub runner_up: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Guesses {
    pub looks_like: Subject,
    pub up: &'static str,
    /// Degrees by which a room is turned to square its walls; 0 for anything else.
    pub yaw: f32,
    pub glass: Vec<String>,
    /// `materials` or `nodes`.
    pub glass_names: &'static str,
    /// The materials or nodes of a culled shell round a building.
    pub hide: Vec<String>,
    /// Whether it is a building with rooms of its own.
    pub has_rooms: bool,
    pub unit: &'static str,
    /// Metres in one unit.
    pub scale: f32,
    pub unit_evidence: String,
    pub front: String,
    /// The share of each side through which one can see in.
    pub openness: BTreeMap<String, f32>,
    /// The bounds, drawn in to the inner faces of the walls. Like `bounds`, they are in the file's
    /// coordinates, after `up` and `yaw`.
    pub inside: [DVec3; 2],
    #[serde(skip)]
    pub bounds: [DVec3; 2],
    /// For a room that would be dim at the default `emission`.
    #[serde(skip)]
    pub emission: Option<f32>,
    pub doubts: Vec<Doubt>,
    #[serde(skip)]
    pub setting: Option<Setting>,
}

/// How a building is best shown. Points are in metres from the middle of its base.
#[derive(Clone, Debug)]
pub struct Setting {
    /// That middle, in the file's upright coordinates.
    pub base: DVec3,
    /// Whether the model reaches below its base, with a basement or a slab.
    pub is_sunk: bool,
    /// The level of a ground round it.
    pub ground: f32,
    pub view: View,
    /// Whether its own rooms are furnished, and so worth showing.
    pub keeps_rooms: bool,
    pub panes: usize,
}

/// A model taken for a building.
struct AsBuilding {
    unit: Unit,
    own_rooms: OwnRooms,
    setting: Setting,
}

impl Guesses {
    /// `up_doubt` is why the other up axis is plausible too, if it is.
    pub fn new(reading: &Reading, up_doubt: Option<&str>) -> Self {
        let mut doubts = Vec::new();
        let mut doubt = |guess, runner_up: &str, reason: &str| {
            doubts.push(Doubt { guess, runner_up: runner_up.into(), reason: reason.into() });
        };
        let building = (!reading.glass.names.is_empty()).then(|| as_building(reading)).flatten();
        let looks_like = subject(reading, building.as_ref(), &mut doubt);
        let [up, other_up] = if reading.up == Up::PlusY { ["+y", "+z"] } else { ["+z", "+y"] };
        if let Some(reason) = up_doubt {
            doubt("up", other_up, reason);
        }

        let yaw = if looks_like == Subject::Room { reading.yaw } else { 0.0 };
        let turned = Turned::new(&reading.model, yaw);
        let bounds = turned.bounds();
        let mut inside = walls::inside(&turned.mesh, bounds);
        let of_flat = (looks_like == Subject::Room).then(|| one_room_of_flat(reading)).flatten();
        if let Some(room) = of_flat {
            let [low, high] = turned.in_file(std::mem::replace(&mut inside, room));
            doubt(
                "bounds",
                &format!("[{low:.3}, {high:.3}]"),
                "it is a whole flat, so `bounds` cut one room out of it",
            );
        }
        let mut fronts = walls::fronts(&turned.mesh, inside);
        if of_flat.is_some() {
            // Its openings are doorways, which say nothing of where it is best seen from.
            fronts.sort_by(|a, b| b.view_depth.total_cmp(&a.view_depth));
        } else if looks_like == Subject::Room {
            if let Some(drawn_in) = without_outdoors(reading, inside, fronts) {
                (inside, fronts) = (drawn_in, walls::fronts(&turned.mesh, drawn_in));
            }
            prefer_long_wall(&mut fronts, inside[1] - inside[0]);
        }

        let building = building.filter(|_| looks_like == Subject::Building);
        let unit = match (&building, looks_like) {
            (Some(building), _) => building.unit.clone(),
            (None, Subject::Room) => {
                unit::of_room(inside[1].y - inside[0].y, reading.furniture_tops())
            }
            (None, _) => unit::of_item(bounds[1] - bounds[0]),
        };
        if let Some((runner_up, reason)) = &unit.runner_up {
            doubt("unit", runner_up, reason);
        }
        match looks_like {
            Subject::Room => doubt_front(fronts, &mut doubt),
            Subject::Building => doubt_glass(reading, &mut doubt),
            Subject::Item => {}
        }
        // The shortest decimal of each coordinate, so that JSON has 2.7 and not 2.700000047.
        let in_file = |bounds: Bounds| {
            let decimal = |part: f32| part.to_string().parse().unwrap_or(f64::from(part));
            bounds.map(|corner| turned.origin + DVec3::from(corner.to_array().map(decimal)))
        };
        Self {
            looks_like,
            up,
            yaw,
            glass: reading.glass.names.clone(),
            glass_names: if reading.glass.by_node { "nodes" } else { "materials" },
            hide: reading.hide.clone(),
            has_rooms: building.as_ref().is_some_and(|it| it.own_rooms.are_modelled()),
            unit: unit.name,
            scale: unit.scale,
            unit_evidence: unit.evidence,
            front: fronts[0].side.to_string(),
            openness: fronts.map(|front| (front.side.to_string(), front.openness)).into(),
            inside: in_file(inside),
            bounds: in_file(bounds),
            emission: (looks_like == Subject::Room)
                .then(|| brighter_emission(reading, inside, unit.scale))
                .flatten(),
            doubts,
            setting: building.map(|building| building.setting),
        }
    }
}

type Doubter<'a> = &'a mut dyn FnMut(&'static str, &str, &str);

fn subject(reading: &Reading, building: Option<&AsBuilding>, doubt: Doubter) -> Subject {
    let size = reading.solid.bounds[1] - reading.solid.bounds[0];
    let is_small = size.max_element() < 1.5;
    match building.filter(|it| it.setting.panes > 0) {
        Some(AsBuilding { own_rooms, setting, .. }) if reading.is_room && reading.is_closed => {
            let is_empty = own_rooms.furnished == 0.0 && reading.furniture_tops().is_empty();
            if own_rooms.spaces > 1 {
                Subject::Building
            } else if is_empty && setting.panes > 1 {
                doubt("kind", "room", "it is one empty space with a floor");
                Subject::Building
            } else {
                doubt(
                    "kind",
                    "building",
                    "it is closed and has windows, but all look into one space",
                );
                Subject::Room
            }
        }
        _ if reading.is_room && is_small && reading.furniture_tops().is_empty() => {
            doubt("kind", "room", "it is hollow, but small and empty");
            Subject::Item
        }
        _ if reading.is_room => Subject::Room,
        // A cooker or a cabinet has glass too, but is far smaller than a building.
        Some(building) if reading.has_panes() || (reading.is_closed && size.y >= 2.4) => {
            if building.setting.panes < 4 && (is_small || reading.glass.score < LEAST_SCORE) {
                doubt("kind", "item", "it is small, or has little that looks like panes");
            }
            Subject::Building
        }
        _ => {
            if reading.is_closed && !reading.glass.names.is_empty() {
                doubt("kind", "building", "it has glass, but little of it shows as panes");
            } else if reading.is_closed && size.min_element() >= 2.4 {
                doubt("kind", "building", "it is as large as one, but nothing looks like panes");
            }
            Subject::Item
        }
    }
}

fn doubt_glass(reading: &Reading, doubt: Doubter) {
    let glass = &reading.glass;
    let is_unsure =
        glass.score < SURE_SCORE && !glass.names.iter().all(|name| has_glass_word(name));
    match &glass.runner_up {
        Some((name, score)) if is_unsure || *score > (RIVAL_SHARE * glass.score).max(0.2) => {
            let reason = format!("that has a pane score of {score:.2}, against {:.2}", glass.score);
            doubt("glass", &quoted(name), &reason);
        }
        None if is_unsure => {
            doubt("glass", &listed(&[]), &format!("its pane score is only {:.2}", glass.score));
        }
        _ => {}
    }
}

fn doubt_front([first, second, ..]: [Front; 4], doubt: Doubter) {
    let reason = if first.view_depth < 0.4 {
        "much of the room is hidden from every side"
    } else if second.is_hidden {
        return;
    } else if first.openness < 0.05 {
        "no side that shows the room is open or glazed"
    } else if second.openness > 0.7 * first.openness {
        "that side is about as open"
    } else {
        return;
    };
    doubt("front", &second.side.to_string(), reason);
}

/// `None` if the guessed glass cannot be named.
fn as_building(reading: &Reading) -> Option<AsBuilding> {
    let (model, names) = (&*reading.model, &reading.glass.names);
    // Until the unit is known, the model is measured as if it were a building of middling size.
    let [low, high] = body_bounds(reading.solid.triangles.iter().copied(), reading.solid.bounds);
    let trial = Some(30.0 / low.distance(high)).filter(|it| it.is_normal())?;
    let zero = -model.origin.y as f32;
    let glazing = Glazing::new(model, names, &[], Vec3::splat(trial)).ok()?;
    let sheets = glazing.sheets();
    let base = Site::find(&glazing.solid, &sheets, zero * trial).base / trial;
    let sheets: Vec<_> = sheets.iter().map(|sheet| sheet.scaled(1.0 / trial)).collect();
    let unit = unit::of_building(&sheets, base, glazing.solid.bounds[1].y / trial);
    drop(glazing);

    let scale = Vec3::splat(unit.scale);
    let glazing = Glazing::new(model, names, &[], scale).ok()?;
    let (solid, panes) = (&glazing.solid, glazing.rectangles().collect::<Vec<_>>());
    let own_rooms = OwnRooms::find(model, &glazing, scale);
    let site = Site::find(solid, &panes, zero * unit.scale);
    let [low, high] = body_bounds(solid.triangles.iter().copied(), solid.bounds);
    let middle = low.midpoint(high).with_y(site.base);
    let view = View::of(solid, &panes, site.base);
    let setting = Setting {
        base: model.origin + (middle / scale).as_dvec3(),
        is_sunk: site.base - solid.bounds[0].y > 0.02,
        ground: site.ground - site.base,
        view: View { eye: view.eye - middle, target: view.target - middle, ..view },
        keeps_rooms: own_rooms.are_modelled() && own_rooms.furnished > 0.3,
        panes: panes.len(),
    };
    Some(AsBuilding { unit, own_rooms, setting })
}
