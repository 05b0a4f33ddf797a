//! A storey's glass in plan, put in order along its walls and round its outer corners.

use glam::Vec3;

use super::rectangle::{PARALLEL_COSINE, Rectangle, joint_span, rightwards};
use crate::geometry::bvh::Bvh;
use crate::geometry::flood::flood;

/// Glass up to this many metres out of plane is in one wall.
const WALL_OFFSET: f32 = 0.35;

/// A room may reach across a step in its wall of this many metres.
pub const WALL_STEP: f32 = 0.75;

/// Glass whose ends are within this many metres is joined by a post.
pub const POST_WIDTH: f32 = 0.6;

/// Sheets of glass one above another, which no wall between rooms can separate.
pub struct Column {
    pub sheets: Vec<usize>,
    pub rectangle: Rectangle,
}

/// The path along the wall from a column to the next on its right.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Metres of wall.
    pub length: f32,
    /// Radians by which the wall turns away, as round an outer corner.
    pub turn: f32,
}

/// Columns from left to right, each with its link to the next. The last has one only in a ring.
pub type Chain = Vec<(usize, Option<Link>)>;

pub fn columns(sheets: &[Rectangle], room_width: f32) -> Vec<Column> {
    let bvh = Bvh::new(sheets.iter().map(|sheet| sheet.bounds()));
    let reach = Vec3::new(WALL_OFFSET, f32::MAX, WALL_OFFSET);
    let joins = |group: &[usize], n: usize| {
        let right = rightwards(sheets[group[0]].normal);
        let [from, to] = joint_span(group.iter().map(|&member| sheets[member]), right);
        let [start, end] = sheets[n].span(right);
        sheets[group[0]].is_flush_with(sheets[n], WALL_OFFSET)
            && to.min(end) - from.max(start) > 0.03
            && to.max(end) - from.min(start) <= room_width.max(to - from).max(end - start) + 0.03
    };
    let column = |group: Vec<usize>| Column {
        rectangle: Rectangle::enclosing(group.iter().map(|&n| sheets[n])),
        sheets: group,
    };
    let groups = flood(sheets.len(), |_, n| bvh.near(sheets[n].bounds(), reach), joins);
    groups.into_iter().map(column).collect()
}

/// Joins each column to its nearest neighbour within `reach` metres of wall.
pub fn chains(columns: &[Column], reach: f32) -> Vec<Chain> {
    let bvh = Bvh::new(columns.iter().map(|column| column.rectangle.bounds()));
    let mut candidates = Vec::new();
    for (from, column) in columns.iter().enumerate() {
        let near = bvh.near(column.rectangle.bounds(), Vec3::new(reach, f32::MAX, reach));
        for to in near.into_iter().filter(|&to| to != from) {
            let (a, b) = (column.rectangle, columns[to].rectangle);
            if let Some(link) = link(a, b).filter(|link| link.length <= reach) {
                // Columns that overlap all have links of no length.
                candidates.push((link.length + 0.01 * a.centre.distance(b.centre), from, to, link));
            }
        }
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut next = vec![None; columns.len()];
    let mut is_led_to = vec![false; columns.len()];
    for (_, from, to, link) in candidates {
        if next[from].is_none() && !is_led_to[to] {
            (next[from], is_led_to[to]) = (Some((to, link)), true);
        }
    }

    let mut starts: Vec<usize> = (0..columns.len()).collect();
    starts.sort_by_key(|&n| is_led_to[n]);
    let mut seen = vec![false; columns.len()];
    let follow = |start: usize| -> Chain {
        std::iter::successors(Some(start), |&n| next[n].map(|(to, _)| to))
            .take_while(|&n| !std::mem::replace(&mut seen[n], true))
            .map(|n| (n, next[n].map(|(_, link)| link)))
            .collect()
    };
    starts.into_iter().map(follow).filter(|chain| !chain.is_empty()).collect()
}

fn link(from: Rectangle, to: Rectangle) -> Option<Link> {
    let right = rightwards(from.normal);
    let step = to.ends()[0] - from.ends()[1];
    let (sine, cosine) = (to.normal.dot(right), to.normal.dot(from.normal));
    if cosine > PARALLEL_COSINE {
        let follows = (to.centre - from.centre).dot(right) > 0.0;
        let length = step.dot(right).max(0.0) + step.dot(from.normal).abs();
        return (follows && from.is_flush_with(to, WALL_STEP))
            .then_some(Link { length, turn: 0.0 });
    }
    if sine <= 0.0 || cosine < -0.1 {
        return None;
    }
    let turn = sine.atan2(cosine);
    // From each end to where the two planes meet.
    let (before, after) = (step.dot(to.normal) / sine, -step.dot(from.normal) / sine);
    if before.min(after) > -WALL_OFFSET {
        Some(Link { length: before.abs() + after.abs(), turn })
    } else {
        (step.length() < WALL_OFFSET).then_some(Link { length: step.length(), turn })
    }
}
