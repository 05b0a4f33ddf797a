//! Where the floors are: as the scene file says, or from the rows of panes.

use super::pane::Pane;
use super::rectangle::Rectangle;
use crate::geometry::bounds::span_of;
use crate::geometry::solid::Solid;

/// Metres by which glass may reach below its floor, and above its ceiling, without being cut.
const BELOW_FLOOR: f32 = 0.03;
const ABOVE_CEILING: f32 = 0.12;

/// Metres from floor to floor where nothing says otherwise.
pub const USUAL_STOREY: f32 = 3.0;

/// Glass higher than this many usual storeys spans several.
pub const TALLEST: f32 = 1.45;

/// The usual and the greatest height of a sill above its floor, in metres.
const USUAL_SILL: f32 = 0.9;
const HIGHEST_SILL: f32 = 1.5;

/// Rows closer than this many metres may be parts of one window, as a transom light is.
const TRANSOM_GAP: f32 = 0.45;

/// How many sets of floors a model may have, for half-landings and wings at other levels.
pub const MOST_STACKS: usize = 4;

/// What is known before the panes are looked at. Heights are in building space.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub storey: Option<f32>,
    pub ground_floor: Option<f32>,
    /// The height of a typical room.
    pub room_height: f32,
}

/// The space between two floors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Storey {
    pub stack: usize,
    /// 0 for the lowest that is not below ground.
    pub number: i32,
    pub floor: f32,
    pub ceiling: f32,
    pub street_level: bool,
}

/// One set of floors, and the panes that its storeys hold.
pub struct Stack {
    /// Ascending; not empty.
    pub storeys: Vec<Storey>,
    pub panes: Vec<Pane>,
}

/// The storeys that glass from `bottom` to `top` belongs to; at least one.
pub fn spanned(storeys: &[Storey], bottom: f32, top: f32) -> &[Storey] {
    let first = storeys.partition_point(|storey| storey.floor <= bottom + BELOW_FLOOR).max(1) - 1;
    let end = storeys.partition_point(|storey| storey.floor < top - ABOVE_CEILING);
    &storeys[first..end.max(first + 1)]
}

/// Shares `panes` out among stacks. Most buildings have one; a window that its floors would cut
/// through goes to the next.
pub fn stacks(solid: &Solid, mut panes: Vec<Pane>, given: Given) -> Vec<Stack> {
    let usual = given.room_height.max(USUAL_STOREY);
    let ground = given.ground_floor.unwrap_or(solid.bounds[0].y);
    let mut stacks = Vec::new();
    while !panes.is_empty() {
        let stack = stacks.len();
        let cut_all = given.storey.is_some() || stack + 1 == MOST_STACKS;
        let is_cut = |pane: &Pane| cut_all || pane.rectangle.size.y > TALLEST * usual;
        let to_cut = span_of(
            (panes.iter().filter(|pane| is_cut(pane)))
                .flat_map(|pane| [pane.rectangle.bottom(), pane.rectangle.top()]),
        );
        let inference = Inference { given, usual, ground, roof: solid.bounds[1].y };
        let floors = inference.floors(&rows(solid, &panes, usual), to_cut);
        let storeys = numbered(&floors, stack, ground);
        let (held, rest): (Vec<Pane>, Vec<Pane>) = panes.into_iter().partition(|pane| {
            let (bottom, top) = (pane.rectangle.bottom(), pane.rectangle.top());
            let storey = spanned(&storeys, bottom, top)[0];
            is_cut(pane)
                || (bottom >= storey.floor - BELOW_FLOOR && top <= storey.ceiling + ABOVE_CEILING)
        });
        stacks.push(Stack { storeys, panes: held });
        panes = rest;
    }
    stacks
}

fn numbered(floors: &[f32], stack: usize, ground: f32) -> Vec<Storey> {
    let basements = floors.partition_point(|&floor| floor < ground - 0.5) as i32;
    (floors.windows(2).zip(-basements..))
        .map(|(pair, number)| Storey {
            stack,
            number,
            floor: pair[0],
            ceiling: pair[1],
            street_level: number == 0 && pair[0] < ground + 2.0,
        })
        .collect()
}

/// Panes side by side.
#[derive(Clone, Copy, Debug)]
struct Row {
    sill: f32,
    head: f32,
    area: f32,
}

impl Row {
    fn of(glass: Rectangle) -> Self {
        Self { sill: glass.bottom(), head: glass.top(), area: glass.size.element_product() }
    }

    fn height(self) -> f32 {
        self.head - self.sill
    }

    /// The vertical overlap of two rows, in metres; negative for a gap.
    fn overlap(self, other: Self) -> f32 {
        self.head.min(other.head) - self.sill.max(other.sill)
    }

    fn joined(self, other: Self) -> Self {
        let (sill, head) = (self.sill.min(other.sill), self.head.max(other.head));
        Self { sill, head, area: self.area + other.area }
    }
}

/// The rows that mark storeys, ascending and apart. Those with most glass are laid down first, and
/// a lesser one that would straddle them or squeeze between them is left out.
fn rows(solid: &Solid, panes: &[Pane], usual: f32) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for row in candidates(solid, panes, TALLEST * usual) {
        let first = rows.partition_point(|other| other.head < row.sill + BELOW_FLOOR);
        let end = rows.partition_point(|other| other.sill < row.head - BELOW_FLOOR).max(first);
        let around = first.saturating_sub(1)..rows.len().min(end + 1);
        let takes_in = |other: Row| {
            let (overlap, joined) = (row.overlap(other), row.joined(other).height());
            (overlap > 0.6 * row.height().min(other.height()) && joined <= TALLEST * usual)
                || (overlap > -TRANSOM_GAP && joined <= 1.1 * usual)
        };
        let crowds = |other: &Row| {
            let apart = (row.sill + row.head - other.sill - other.head).abs() / 2.0;
            apart < 0.7 * usual && row.area < 0.5 * other.area
        };
        let mut hosts = if first == end { around.clone() } else { first..end };
        if end - first > 1 {
            continue;
        } else if let Some(host) = hosts.find(|&n| takes_in(rows[n])) {
            rows[host] = Row { area: rows[host].area, ..rows[host].joined(row) };
        } else if first == end && !rows[around].iter().any(crowds) {
            rows.insert(first, row);
        }
    }
    rows
}

/// Glass of the same sill and head, summed; the most first. Of a glazed wall, its sheets count.
fn candidates(solid: &Solid, panes: &[Pane], tallest: f32) -> Vec<Row> {
    let mut all = Vec::new();
    for pane in panes {
        if pane.rectangle.size.y <= tallest {
            all.push(Row::of(pane.rectangle));
        } else {
            let sheets = pane.facets.iter().map(|facet| Row::of(facet.rectangle(solid)));
            all.extend(sheets.filter(|sheet| sheet.height() <= tallest));
        }
    }
    let key = |row: &Row| [row.sill, row.head].map(|height| (height * 20.0).round() as i64);
    all.sort_by_key(key);
    let mut summed: Vec<Row> = (all.chunk_by(|a, b| key(a) == key(b)))
        .filter_map(|same| same.iter().copied().reduce(Row::joined))
        .collect();
    // Rows that differ by rounding alone stay in order from the ground up.
    summed.sort_by_key(|row| std::cmp::Reverse((row.area.log2() * 4.0).round() as i32));
    summed
}

struct Inference {
    given: Given,
    usual: f32,
    ground: f32,
    roof: f32,
}

impl Inference {
    /// Ascending, with the top ceiling last. They take in every row, and all from `low` to `high`
    /// (which may be an empty span).
    fn floors(&self, rows: &[Row], [low, high]: [f32; 2]) -> Vec<f32> {
        let pitch = self.given.storey.unwrap_or_else(|| self.pitch(rows));
        let mut marks = self.floors_of_rows(rows, pitch);
        if marks.first().is_none_or(|&(floor, _)| low < floor - BELOW_FLOOR) {
            let on_ground = (-BELOW_FLOOR..=HIGHEST_SILL).contains(&(low - self.ground));
            marks.insert(0, (if on_ground { self.ground } else { low }, low));
        }
        if let Some(storey) = self.given.storey {
            let origin = self.given.ground_floor.unwrap_or(marks[0].0);
            let first = ((low + BELOW_FLOOR - origin) / storey).floor() as i32;
            let last = (((high - origin) / storey).ceil() as i32).max(first + 1);
            return (first..=last).map(|n| origin + n as f32 * storey).collect();
        }
        let (last_floor, last_head) = marks[marks.len() - 1];
        let top = (last_floor + pitch).max(last_head).max(high);
        let step = if rows.len() > 1 && pitch <= TALLEST * self.usual {
            pitch.max(0.7 * self.usual)
        } else {
            self.usual
        };
        let ceilings = marks.iter().skip(1).map(|&(floor, _)| floor).chain([top]);
        let mut floors = Vec::new();
        for (&(floor, head), ceiling) in marks.iter().zip(ceilings) {
            floors.push(floor);
            // Only glass that must be cut calls for floors that no row shows.
            if ceiling - floor > TALLEST * self.usual && low < ceiling && high > floor {
                let count = ((ceiling - floor) / step).round();
                let between =
                    (1..count as u32).map(|n| floor + (ceiling - floor) * n as f32 / count);
                floors.extend(between.filter(|&level| level > head - ABOVE_CEILING));
            }
        }
        floors.push(top);
        floors
    }

    /// The median rise from row to row. Heads line up better than sills, which doors lack.
    fn pitch(&self, rows: &[Row]) -> f32 {
        let mut rises: Vec<f32> = rows.windows(2).map(|pair| pair[1].head - pair[0].head).collect();
        rises.sort_by(f32::total_cmp);
        let lone = (self.roof - self.ground).clamp(self.usual, TALLEST * self.usual);
        rises.get(rises.len() / 2).copied().unwrap_or(if rows.is_empty() { 0.0 } else { lone })
    }

    /// The floor and head of each row. Floors keep to a regular rise from the ground while they can.
    fn floors_of_rows(&self, rows: &[Row], pitch: f32) -> Vec<(f32, f32)> {
        let mut marks: Vec<(f32, f32)> = Vec::new();
        for row in rows {
            let (below, head_below) = *marks.last().unwrap_or(&(self.ground, f32::NEG_INFINITY));
            let regular = below + ((row.sill + BELOW_FLOOR - below) / pitch).floor() * pitch;
            let stated = self.given.ground_floor == Some(regular);
            let suits =
                row.sill - regular <= HIGHEST_SILL && row.head <= regular + pitch + ABOVE_CEILING;
            let sill = (0.65 * (pitch - row.height())).clamp(0.0, USUAL_SILL);
            let natural = (row.sill - sill).max(head_below).min(row.sill);
            let is_regular = (stated || suits) && regular >= head_below - BELOW_FLOOR;
            marks.push((if is_regular { regular } else { natural }, row.head));
        }
        marks
    }
}
