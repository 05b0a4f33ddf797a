//! Finding what is near what: a tree of boxes, and groups grown from neighbours.

use glam::Vec3;

const LEAF_SIZE: usize = 4;

/// The least and greatest corner.
pub type Bounds = [Vec3; 2];

pub fn bounds_of(points: impl IntoIterator<Item = Vec3>) -> Bounds {
    let empty = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}

/// The least and greatest of `values`.
pub fn span_of(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    let empty = [f32::INFINITY, f32::NEG_INFINITY];
    values.into_iter().fold(empty, |[low, high], value| [low.min(value), high.max(value)])
}

/// A bounding-volume hierarchy, split at medians.
pub struct Tree {
    /// Node `n` has the children `2n + 1` and `2n + 2`, which hold half of its items each.
    nodes: Vec<Bounds>,
    items: Vec<(Bounds, usize)>,
}

impl Tree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let leaves = items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![[Vec3::ZERO; 2]; 2 * leaves];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    /// Calls `visit` with each item whose box `enters` accepts, until `visit` returns true.
    pub fn any(
        &self,
        enters: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        self.descend(0, &self.items, &enters, &mut visit)
    }

    /// The items whose boxes come within `reach` of the given one along every axis, in order.
    pub fn near(&self, [low, high]: Bounds, reach: Vec3) -> Vec<usize> {
        let (low, high) = (low - reach, high + reach);
        let mut found = Vec::new();
        let touches = |other: &Bounds| other[0].cmple(high).all() && other[1].cmpge(low).all();
        self.any(touches, |item| {
            found.push(item);
            false
        });
        found.sort_unstable();
        found
    }

    fn descend(
        &self,
        node: usize,
        items: &[(Bounds, usize)],
        enters: &impl Fn(&Bounds) -> bool,
        visit: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        if items.len() <= LEAF_SIZE {
            return items.iter().any(|(bounds, item)| enters(bounds) && visit(*item));
        }
        let (first, second) = items.split_at(items.len() / 2);
        enters(&self.nodes[node])
            && (self.descend(2 * node + 1, first, enters, visit)
                || self.descend(2 * node + 2, second, enters, visit))
    }
}

fn split(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, usize)]) {
    if items.len() <= LEAF_SIZE {
        return;
    }
    nodes[node] = bounds_of(items.iter().flat_map(|item| item.0));
    let middle = |item: &(Bounds, usize)| item.0[0] + item.0[1];
    let [low, high] = bounds_of(items.iter().map(middle));
    let (axis, half) = ((high - low).max_position(), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (first, second) = items.split_at_mut(half);
    split(nodes, 2 * node + 1, first);
    split(nodes, 2 * node + 2, second);
}

/// Parts `0..count` into groups. Each starts from the lowest free item, and spreads through
/// `neighbours` to those that `joins(group, item)` accepts.
pub fn flood<I: IntoIterator<Item = usize>>(
    count: usize,
    mut neighbours: impl FnMut(&[usize], usize) -> I,
    joins: impl Fn(&[usize], usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut taken = vec![false; count];
    let mut groups = Vec::new();
    for seed in 0..count {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let mut group = vec![seed];
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            for item in neighbours(&group, member) {
                if !taken[item] && joins(&group, item) {
                    taken[item] = true;
                    group.push(item);
                }
            }
            next += 1;
        }
        groups.push(group);
    }
    groups
}
