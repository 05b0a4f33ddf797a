//! Chooses what the pool holds, from each kind's size on screen.

/// What one kind would take.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The greatest pixels per metre of its rooms.
    pub size: f32,
    /// Whether it gets its surface cache even if that does not fit.
    pub pins_cache: bool,
    /// The same for its radiosity system.
    pub pins_elements: bool,
    pub cache_bytes: u64,
    pub elements_bytes: u64,
    pub finer_bytes: u64,
    /// Whether its finer bake is there already.
    pub has_finer: bool,
}

/// The pixels per metre from which a kind wants each thing.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub cache: f32,
    pub cache_beside_finer: f32,
    pub elements: Option<f32>,
    pub finer: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub cache: bool,
    pub elements: bool,
    pub finer: bool,
    /// 0 for the kind that is largest on screen.
    pub rank: usize,
}

/// The caches of the nearest rooms come first, then the radiosity systems, the finer bakes, and
/// last the caches of the rooms that are traced for want of a finer bake. Within each, the larger on
/// screen comes first.
pub fn choose(demands: &[Demand], from: Thresholds, budget: u64) -> Vec<Choice> {
    let mut order = Vec::from_iter(0..demands.len());
    order.sort_by(|&a, &b| demands[b].size.total_cmp(&demands[a].size));
    let mut choices = vec![Choice::default(); demands.len()];
    let pinned = demands.iter().map(|it| {
        u64::from(it.pins_cache) * it.cache_bytes + u64::from(it.pins_elements) * it.elements_bytes
    });
    let mut left = budget.saturating_sub(pinned.sum());
    let mut takes = |bytes: u64| left.checked_sub(bytes).map(|rest| left = rest).is_some();
    for (rank, &kind) in order.iter().enumerate() {
        let Demand { size, pins_cache, cache_bytes, .. } = demands[kind];
        let cache = pins_cache || (size >= from.cache_beside_finer && takes(cache_bytes));
        choices[kind] = Choice { cache, rank, ..Choice::default() };
    }
    for &kind in &order {
        let Demand { size, pins_elements, elements_bytes, .. } = demands[kind];
        let is_wanted = from.elements.is_some_and(|least| size >= least);
        choices[kind].elements = pins_elements || (is_wanted && takes(elements_bytes));
    }
    for &kind in &order {
        let Demand { size, finer_bytes, .. } = demands[kind];
        choices[kind].finer = from.finer.is_some_and(|least| size >= least) && takes(finer_bytes);
    }
    for &kind in &order {
        let (Demand { size, cache_bytes, has_finer, .. }, choice) =
            (demands[kind], &mut choices[kind]);
        let is_wanted = size >= from.cache && !(choice.finer && has_finer);
        choice.cache = choice.cache || (is_wanted && takes(cache_bytes));
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROM: Thresholds =
        Thresholds { cache: 25.0, cache_beside_finer: 50.0, elements: None, finer: Some(12.0) };

    fn chosen(sizes: &[f32], has_finer: bool, from: Thresholds, budget: u64) -> String {
        let demand = |&size: &f32| Demand {
            size,
            pins_cache: size == f32::INFINITY,
            pins_elements: false,
            cache_bytes: 7,
            elements_bytes: 2,
            finer_bytes: 8,
            has_finer,
        };
        let choices = choose(&Vec::from_iter(sizes.iter().map(demand)), from, budget);
        let name = |it: &Choice| {
            let names = if it.elements { ["e", "C", "F", "B"] } else { ["-", "c", "f", "b"] };
            names[usize::from(it.cache) + 2 * usize::from(it.finer)]
        };
        choices.iter().map(name).collect()
    }

    #[test]
    fn the_largest_on_screen_are_served_first_and_the_budget_holds() {
        let sizes = [30.0, 5.0, 200.0, 15.0, 60.0];
        assert_eq!(chosen(&sizes, true, FROM, 1000), "f-bfb");
        assert_eq!(chosen(&sizes, false, FROM, 1000), "b-bfb");
        assert_eq!(chosen(&sizes, true, FROM, 29), "c-b-c");
        assert_eq!(chosen(&sizes, true, FROM, 13), "--c--");
        assert_eq!(chosen(&sizes, true, Thresholds { finer: None, ..FROM }, 1000), "c-c-c");
    }

    #[test]
    fn radiosity_systems_come_after_the_nearest_caches_and_before_the_finer_bakes() {
        let (sizes, from) = ([30.0, 5.0, 200.0, 10.0], Thresholds { elements: Some(8.0), ..FROM });
        assert_eq!(
            [8, 11, 20, 21].map(|it| chosen(&sizes, true, from, it)),
            ["--c-", "e-C-", "C-Ce", "e-Be"]
        );
    }

    #[test]
    fn the_room_that_the_eye_is_in_gets_its_cache_even_from_an_empty_pool() {
        assert_eq!(chosen(&[100.0, f32::INFINITY], true, FROM, 0), "-c");
    }
}
