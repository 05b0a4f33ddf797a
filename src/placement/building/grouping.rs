//! Which neighbouring glass shares a room: the cheapest way to break a chain into runs.

use glam::{Vec2, Vec3};

use super::chain::{Link, POST_WIDTH};
use super::rectangle::{BAR_WIDTH, Rectangle, joint_span, rightwards};

/// The most by which a room is enlarged to keep glass together.
const MOST_OVERSIZE: f32 = 1.3;

/// Costs, where one more room costs 1: of glass that is twice too wide; of a wall that divides a
/// window; and of a wall at a corner, where the two rooms would take up the same space.
const OVERSIZE_COST: f32 = 14.0;
const PARTED_WINDOW_COST: f32 = 1.0;
const PARTED_CORNER_COST: f32 = 3.0;

/// The cost of a room that has no width to itself, and so lies wholly behind its neighbours' glass.
const CRAMPED_COST: f32 = 5.0;

/// The most columns in one room, which bounds the search.
const LONGEST_RUN: usize = 96;

/// A column of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub rectangle: Rectangle,
    /// The width and depth of a typical room behind it.
    pub room: Vec2,
    /// The width of that room when shrunk as far as its glass allows.
    pub least_width: f32,
    pub link: Option<Link>,
}

/// Members that look into one room. In a ring they may wrap past the end.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub start: usize,
    pub length: usize,
    /// The way that the room faces.
    pub front: Vec3,
    cost: f32,
}

/// Runs that cover the chain, in order.
pub fn runs(chain: &[Member]) -> Vec<Run> {
    let count = chain.len();
    let is_ring = chain[count - 1].link.is_some();
    let twice = [chain, chain].concat();
    let options: Vec<Vec<Run>> = (0..count)
        .map(|start| {
            let most = LONGEST_RUN.min(if is_ring { count } else { count - start });
            options_from(&twice[start..start + most], start, twice[start + count - 1].link)
        })
        .collect();
    // A ring has no natural start, so each start within the longest run's length is tried.
    let longest = options.iter().flatten().map(|run| run.length).max().unwrap_or(1);
    (0..if is_ring { longest } else { 1 })
        .map(|first| cheapest(&options, first))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(Vec::new(), |(_, runs)| runs)
}

/// The runs that begin with the first of `members`, to which `link_in` leads.
fn options_from(members: &[Member], start: usize, link_in: Option<Link>) -> Vec<Run> {
    let room = members[0].room;
    let within_reach = |member: &&Member| {
        member.rectangle.ends()[1].distance(members[0].rectangle.ends()[0])
            <= MOST_OVERSIZE * room.length()
    };
    (1..=members.iter().take_while(within_reach).count().max(1))
        .filter_map(|length| {
            let (front, cost) = judge(&members[..length], link_in)?;
            let wall = members[length - 1].link.map_or(0.0, |link| wall_cost(link, room));
            Some(Run { start, length, front, cost: cost + wall })
        })
        .collect()
}

/// The shortest path through `options` from member `first` round to itself, and its cost.
fn cheapest(options: &[Vec<Run>], first: usize) -> (f32, Vec<Run>) {
    let count = options.len();
    let mut best: Vec<(f32, Option<Run>)> = vec![(f32::INFINITY, None); count + 1];
    best[0].0 = 0.0;
    for done in 0..count {
        for run in options[(first + done) % count].iter().filter(|run| done + run.length <= count) {
            let (cost, known) = (best[done].0 + run.cost, best[done + run.length]);
            // The margin keeps rounding from breaking ties, so that identical storeys are divided
            // alike.
            if known.1.is_none() || cost < known.0 - 1e-3 {
                best[done + run.length] = (cost, Some(*run));
            }
        }
    }
    let (mut runs, mut done) = (Vec::new(), count);
    while let Some(run) = best[done].1 {
        runs.push(run);
        done -= run.length;
    }
    runs.reverse();
    (best[count].0, runs)
}

fn wall_cost(link: Link, room: Vec2) -> f32 {
    let window =
        if link.length <= BAR_WIDTH { PARTED_WINDOW_COST } else { 0.5 / (1.0 + link.length) };
    let corner = (link.turn / 0.5).min(1.0) * (1.5 - link.length / room.x).clamp(0.0, 1.0);
    window + PARTED_CORNER_COST * corner
}

/// The front and cost of one room for all of `members`, if they can share one. A lone member can.
fn judge(members: &[Member], link_in: Option<Link>) -> Option<(Vec3, f32)> {
    let rectangles = || members.iter().map(|member| member.rectangle);
    let room = members.iter().map(|member| member.room).reduce(Vec2::min)?;
    // Only curved glass may carry on round to the back of a room, as in a turret.
    let is_curve = (members[..members.len() - 1].iter().filter_map(|member| member.link))
        .all(|link| link.turn < 1.2 && link.length < POST_WIDTH);
    let least_width = members.iter().map(|member| member.least_width).fold(0.0, f32::max);
    // Half of the wall between two rooms' glass is each one's.
    let flanks: f32 = [link_in, members[members.len() - 1].link]
        .iter()
        .map(|link| link.map_or(f32::INFINITY, |link| link.length / 2.0))
        .sum();
    let cost = |front: Vec3| {
        let extent = |axis| {
            let [low, high] = joint_span(rectangles(), axis);
            high - low
        };
        let filled = Vec2::new(extent(rightwards(front)), extent(front)) / room;
        let is_turned = rectangles().any(|rectangle| rectangle.normal.dot(front) < 0.2);
        let is_behind = rectangles().any(|rectangle| rectangle.normal.dot(front) < -0.2);
        let fits = filled.max_element() <= MOST_OVERSIZE && (is_curve || !is_behind);
        let slack = (1.0 - filled).max(Vec2::ZERO).powf(2.0);
        let cramped = (1.0 - (filled + flanks / room) * room.x / least_width).max(Vec2::ZERO);
        let cost = 1.0
            + OVERSIZE_COST * (filled.max_element() - 1.0).max(0.0)
            + CRAMPED_COST * (cramped.x + if is_turned { cramped.y } else { 0.0 })
            + 0.5 * slack.x
            + if is_turned { 0.2 * slack.y } else { 0.0 };
        (fits || members.len() == 1).then_some((front, cost))
    };

    // The middle of a bay, or the wall with more glass at a corner; failing that, the other wall.
    let mean: Vec3 = rectangles().map(|rectangle| rectangle.normal * rectangle.size.x).sum();
    let normals = || rectangles().map(|rectangle| rectangle.normal);
    let better = |a: Vec3, b: Vec3| if b.dot(mean) > a.dot(mean) + 1e-3 { b } else { a };
    let ends = [0, members.len() - 1].map(|end| members[end].rectangle.normal);
    let makes_corner =
        |normal: &Vec3| !is_curve && ends.iter().any(|end| end.dot(*normal).abs() < 0.1);
    let main =
        normals().filter(makes_corner).reduce(better).or_else(|| normals().reduce(better))?;
    let other = normals().find(|normal| !is_curve && normal.dot(main).abs() < 0.1).and_then(cost);
    match (cost(main), other) {
        (Some(main), Some(other)) if other.1 < main.1 - 0.3 => Some(other),
        (main, other) => main.or(other),
    }
}
