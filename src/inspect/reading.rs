//! A model with one of its axes taken for up, and what its shape then suggests.

use std::borrow::Cow;
use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};

use super::unit;
use crate::geometry::bounds::{Bounds, quantile};
use crate::geometry::solid::Solid;
use crate::import::model::{Model, Up};
use crate::placement::building::{GlassGuess, LEAST_SCORE, body_bounds};
use crate::rooms::squaring::{Turned, squaring_yaw};
use crate::rooms::walls;
use crate::scene::file::Side;

/// Rays are cast from a grid with this many points along each side.
const STEPS: usize = 12;

/// As shares of a room's height: where a person's eye is, and above the arms of any chair.
const EYE: f32 = 0.55;
const HIGH: f32 = 0.85;

/// The least share of each side that a building's walls and roof cover.
const LEAST_COVER: f32 = 0.3;

pub struct Reading<'a> {
    pub up: Up,
    /// Upright, and without a culled shell if it has one.
    pub model: Cow<'a, Model>,
    /// The materials or nodes of that shell.
    pub hide: Vec<String>,
    pub glass: GlassGuess,
    /// The turn that squares its walls, in degrees. The rest is measured after it.
    pub yaw: f32,
    pub solid: Solid,
    /// The bounds, drawn in to the inner faces of the walls.
    pub inside: Bounds,
    /// Whether it has a floor and walls that are meant to be seen from within.
    pub is_room: bool,
    /// Whether it has walls on all sides and a roof, seen from without.
    pub is_closed: bool,
}

impl<'a> Reading<'a> {
    /// `model` has triangles.
    pub fn new(model: &'a Model, up: Up) -> Self {
        let model = match up {
            Up::PlusY => Cow::Borrowed(model),
            _ => Cow::Owned(model.clone().upright(up)),
        };
        let mut glass = GlassGuess::new(&model);
        if let Some(bare) = glass.without_shell(&model) {
            let hide = glass.shell.as_ref().map_or(Vec::new(), |shell| names_of(&model, shell));
            let reading = Self { hide, ..Self::measure(Cow::Owned(bare), up, glass.clone()) };
            if reading.is_closed && !reading.is_room {
                return reading;
            }
            // The shell is the walls of a room, and what looked like panes is in that room.
            (glass.names, glass.score, glass.runner_up) = (Vec::new(), 0.0, None);
        }
        Self::measure(model, up, glass)
    }

    fn measure(model: Cow<'a, Model>, up: Up, glass: GlassGuess) -> Self {
        let yaw = squaring_yaw(&model.mesh);
        let turned = Turned::new(&model, yaw);
        let solid = Solid::new(&turned.mesh, Vec3::ONE, |_| true);
        let inside = walls::inside(&turned.mesh, solid.bounds);
        let is_room = is_room(&solid, inside);
        let sides = Side::ALL.map(Side::outward).into_iter().chain([Vec3::Y]);
        let body = body_bounds(solid.triangles.iter().copied(), solid.bounds);
        let is_closed = sides.into_iter().all(|side| cover(&solid, body, side) >= LEAST_COVER);
        Self { up, hide: Vec::new(), glass, yaw, solid, inside, is_room, is_closed, model }
    }

    pub fn has_panes(&self) -> bool {
        self.glass.score >= LEAST_SCORE
    }

    /// The heights above a room's floor of the tops of its furniture, in the model's units.
    pub fn furniture_tops(&self) -> Vec<f32> {
        let height = self.inside[1].y - self.inside[0].y;
        let below = look(&self.solid, self.inside, EYE, Vec3::NEG_Y);
        below
            .iter()
            .map(|seen| EYE * height - seen.distance)
            .filter(|&top| top > 0.04 * height)
            .collect()
    }

    fn has_floor(&self) -> bool {
        share(&look(&self.solid, self.inside, EYE, Vec3::NEG_Y)) > 0.7
    }

    /// Whether its lowest point, or the top of its floor, is at the file's level 0.
    fn is_grounded(&self) -> bool {
        let tolerance = 0.01 * f64::from(self.solid.bounds[1].y - self.solid.bounds[0].y);
        let levels = [self.solid.bounds[0].y, self.inside[0].y];
        levels.iter().any(|&level| (self.model.origin.y + f64::from(level)).abs() <= tolerance)
    }

    /// The mean height of what stands in a room, as a share of the room's, if anything does.
    fn centre_of_contents(&self) -> Option<f32> {
        let [low, high] = self.inside;
        let (mut moment, mut total) = (0.0, 0.0);
        for &[a, b, c] in &self.solid.triangles {
            let place = ((a + b + c) / 3.0 - low) / (high - low);
            if (place - 0.5).abs().max_element() < 0.48 {
                let area = (b - a).cross(c - a).length();
                (moment, total) = (moment + area * place.y, total + area);
            }
        }
        (total > 0.0).then(|| moment / total)
    }

    /// How many signs there are, apart from its panes, that a building stands the right way up.
    fn signs_of_standing(&self) -> u32 {
        let [low, high] = self.solid.bounds;
        let is_open_below = cover(&self.solid, self.solid.bounds, Vec3::NEG_Y) < LEAST_COVER;
        let slopes = self.solid.triangles.iter().filter_map(|&[a, b, c]| {
            let area = (b - a).cross(c - a);
            (0.3..0.97).contains(&(area.y.abs() / area.length())).then(|| (a.y + b.y + c.y) / 3.0)
        });
        let is_pitched = quantile(slopes, 0.2).is_some_and(|level| level > low.y.midpoint(high.y));
        u32::from(self.is_grounded()) + 2 * u32::from(is_open_below) + 2 * u32::from(is_pitched)
    }
}

/// The reading with the likeliest up axis, and, if the other axis is plausible too, why.
pub fn upright(model: &Model) -> (Reading<'_>, Option<&'static str>) {
    /// A second reading is slow, so past this many triangles it needs a reason.
    const MANY: usize = 1_000_000;
    let y = Reading::new(model, Up::PlusY);
    if model.mesh.triangles.len() > MANY && (y.has_panes() || y.is_room) {
        return (y, None);
    }
    let z = Reading::new(model, Up::PlusZ);
    let (is_z, doubt) = compare(&y, &z);
    (if is_z { z } else { y }, doubt)
}

/// Whether Z is up. glTF says that Y is, so that needs evidence.
fn compare(y: &Reading, z: &Reading) -> (bool, Option<&'static str>) {
    let [y_size, z_size] = [y, z].map(|it| it.inside[1] - it.inside[0]);
    // A glass table top or a hob, stood on end, is one pane in no building.
    let is_z_building = z.has_panes()
        && z.is_closed
        && (z.glass.score > 0.45 || z.signs_of_standing() > y.signs_of_standing());
    let only_y_is_grounded = y.is_grounded() && !z.is_grounded();
    if y.is_room && only_y_is_grounded {
        return (false, None);
    }
    if is_z_building && !(y.is_room && y.centre_of_contents().is_some_and(|it| it < 0.35)) {
        let lead = z.glass.score / y.glass.score.max(0.01);
        let signs = z.signs_of_standing() as i32 - y.signs_of_standing() as i32;
        let doubt = "its panes are upright either way";
        return match lead {
            1.4.. => (true, None),
            ..0.6 => (false, None),
            _ if signs <= -2 => (false, None),
            _ => (signs > 0 || (signs == 0 && lead > 1.15), Some(doubt)),
        };
    }
    if (y.has_panes() && y.is_closed && !y.is_room) || !z.is_room || !unit::suits_a_room(z_size.y) {
        return (false, None);
    }
    if !y.has_floor() {
        return (!y.has_panes(), None);
    }
    let is_lower = z_size.y < y_size.y;
    let doubt = Some("it has a floor and walls either way");
    match (y.centre_of_contents(), z.centre_of_contents()) {
        // Furniture stands on the floor.
        (Some(in_y), Some(in_z)) if in_z < 0.38 && in_z < 0.9 * in_y => match in_y {
            0.4.. => (true, doubt.filter(|_| y.is_grounded() || !z.is_grounded())),
            _ => (is_lower, doubt.filter(|_| is_lower)),
        },
        (Some(_), Some(_)) => (false, None),
        _ if is_lower && z.is_grounded() => (!y.is_grounded(), doubt),
        _ => (false, None),
    }
}

/// The materials, or else the nodes, that hold nothing but marked triangles; none if some of those
/// triangles would be left.
fn names_of(model: &Model, is_marked: &[bool]) -> Vec<String> {
    let by = |name: &dyn Fn(usize) -> String| {
        let names = |marked: bool| -> BTreeSet<String> {
            (0..is_marked.len()).filter(|&n| is_marked[n] == marked).map(name).collect()
        };
        let marked = names(true);
        (marked.is_disjoint(&names(false)) && !marked.contains("")).then_some(marked)
    };
    let material =
        |n: usize| model.mesh.materials[model.mesh.triangles[n].material as usize].name.clone();
    let node = |n: usize| model.nodes[model.node_of_triangle[n] as usize].name.clone();
    by(&material).or_else(|| by(&node)).into_iter().flatten().collect()
}

/// The share of one side of a box behind which a surface stands within half of the box.
fn cover(solid: &Solid, [low, high]: Bounds, outward: Vec3) -> f32 {
    let (axis, size) = (outward.abs().max_position(), high - low);
    let is_covered = |&index: &usize| {
        let mut place = Vec3::splat(0.5) + 0.51 * outward;
        (place[(axis + 1) % 3], place[(axis + 2) % 3]) = (step(index % STEPS), step(index / STEPS));
        solid.nearest(low + size * place, -outward, 0.52 * size[axis], |_, _| true).is_some()
    };
    (0..STEPS * STEPS).filter(is_covered).count() as f32 / (STEPS * STEPS) as f32
}

fn step(index: usize) -> f32 {
    (index as f32 + 0.5) / STEPS as f32
}

struct Sighting {
    distance: f32,
    faces_eye: bool,
}

/// What rays meet from a level grid at a share `height` of a box.
fn look(solid: &Solid, [low, high]: Bounds, height: f32, direction: Vec3) -> Vec<Sighting> {
    let sight = |index: usize| {
        let eye = low + (high - low) * Vec3::new(step(index % STEPS), height, step(index / STEPS));
        let (distance, _) = solid.first_hit(eye, direction)?;
        // Some exporters write a wall as two faces back to back.
        let faces_eye = |_, triangle| solid.normal(triangle).dot(direction) < 0.0;
        let front = solid.nearest(eye, direction, 1.0001 * distance, faces_eye);
        Some(Sighting { distance, faces_eye: front.is_some() })
    };
    (0..STEPS * STEPS).filter_map(sight).collect()
}

fn share(seen: &[Sighting]) -> f32 {
    seen.len() as f32 / (STEPS * STEPS) as f32
}

/// Whether, from most of the box, one sees a floor below and walls around, and is meant to.
fn is_room(solid: &Solid, inside: Bounds) -> bool {
    let size = inside[1] - inside[0];
    let is_hollow = (size / (solid.bounds[1] - solid.bounds[0])).element_product() > 0.6;
    if !is_hollow
        || !(0.05 * size.xz().max_element()..2.0 * size.xz().min_element()).contains(&size.y)
    {
        return false;
    }
    let below = look(solid, inside, EYE, Vec3::NEG_Y);
    let [around, above] =
        [EYE, HIGH].map(|height| Side::ALL.map(|side| look(solid, inside, height, side.outward())));
    let has_walls =
        |sides: &[Vec<Sighting>]| sides.iter().filter(|seen| share(seen) > 0.55).count() >= 2;
    // A seat or a mattress lies too high for a floor.
    let on_floor = below.iter().filter(|seen| seen.distance > 0.6 * EYE * size.y).count();
    let is_enclosed = share(&below) > 0.5
        && 3 * on_floor > below.len()
        && has_walls(&around)
        && has_walls(&above);
    // From inside a building one sees the backs of faces. A room made from a plain cube shows them
    // too, but it has a floor everywhere, and furniture whose tops are at many heights.
    let (fronts, backs): (Vec<&Sighting>, Vec<_>) =
        around.iter().flatten().partition(|seen| seen.faces_eye);
    let heights: BTreeSet<u32> =
        below.iter().map(|seen| (seen.distance / size.y * 40.0) as u32).collect();
    let is_furnished = share(&below) > 0.95 && heights.len() >= 5;
    is_enclosed && (fronts.len() > backs.len() || is_furnished)
}
