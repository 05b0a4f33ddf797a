//! Flood fill over any graph.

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
