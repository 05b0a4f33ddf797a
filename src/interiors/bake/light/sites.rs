//! Lays a grid of texels over one chart, and finds the point of its triangles that stands for each.

use glam::{UVec2, Vec2, Vec3};

use crate::interiors::bake::charts::{Chart, Charts, across, face_normal};
use crate::interiors::layout::{RANK_IN_VIEW, WalkHit};

/// Metres by which the outermost texels lie inside a chart's low and high bounds. They differ, so
/// that no texel falls on the round numbers where modellers put their walls.
const INSETS: [f32; 2] = [0.0031, 0.0043];
/// A curved chart gets a texel for each turn of this many radians, down to this many metres.
const WIDEST_TURN: f32 = 0.35;
const FINEST_CURVE: f32 = 0.025;
const MOST_TEXELS_ALONG: u32 = 2048;

/// A chart's texels, in its own two coordinates.
#[derive(Clone, Copy)]
pub struct Patch {
    pub low: Vec2,
    /// Metres between texels. Along an axis with one texel it is the chart's width.
    pub spacing: Vec2,
    pub size: UVec2,
}

/// The point that stands for a texel.
#[derive(Clone, Copy)]
pub struct Site {
    pub facet: u32,
    pub barycentrics: Vec2,
    /// From the texel, in texels.
    pub offset: Vec2,
    /// The square metres of the chart that are nearest to this texel.
    pub area: f32,
}

impl Patch {
    /// The texels are at most `spacing` metres apart.
    pub fn new(chart: &Chart, spacing: f32) -> Self {
        let [low, high] = chart.bounds.map(|corner| across(chart.face, corner));
        let inner = (high - low - INSETS[0] - INSETS[1]).max(Vec2::ZERO);
        let for_turn =
            (chart.turn / WIDEST_TURN).round().min(inner / FINEST_CURVE.max(0.25 * spacing));
        let steps = (inner / spacing - 0.3).ceil().max(for_turn.floor()).as_uvec2();
        let steps =
            if chart.is_scraps { UVec2::ZERO } else { steps.min(UVec2::splat(MOST_TEXELS_ALONG)) };
        let is_single = steps.cmpeq(UVec2::ZERO);
        Self {
            low: Vec2::select(is_single, low.midpoint(high), low + INSETS[0]),
            spacing: Vec2::select(
                is_single,
                (high - low).max(Vec2::splat(1e-4)),
                inner / steps.as_vec2(),
            ),
            size: steps + 1,
        }
    }

    pub fn len(self) -> usize {
        self.size.element_product() as usize
    }

    fn index(self, texel: UVec2) -> usize {
        (texel.y * self.size.x + texel.x) as usize
    }

    /// Row by row. A texel has a site if any point of the chart may read it.
    pub fn sites(self, charts: &Charts, chart: &Chart) -> Vec<Option<Site>> {
        let mut best = vec![(f32::INFINITY, None::<Site>); self.len()];
        let mut areas = vec![0.0; self.len()];
        let last = (self.size - 1).as_vec2();
        let outwards = face_normal(chart.face);
        for &index in &chart.facets {
            let facet = &charts.facets[index as usize];
            let corners =
                facet.corners.map(|it| (across(chart.face, it) - self.low) / self.spacing);
            for texel in texels_near(corners, last) {
                let barycentrics = nearest_in(corners, texel.as_vec2(), self.spacing);
                let offset = at(corners, barycentrics) - texel.as_vec2();
                // Where a chart overlaps itself, its outermost layer is the one that is seen.
                let height = at(facet.corners, barycentrics).dot(outwards);
                let cost =
                    offset.length_squared() + f32::from(chart.is_bevel(facet)) - 1e-4 * height;
                let kept = &mut best[self.index(texel)];
                if cost < kept.0 {
                    *kept = (cost, Some(Site { facet: index, barycentrics, offset, area: 0.0 }));
                }
            }
            let samples = (8.0 * facet.area / self.spacing.element_product()).ceil().max(1.0);
            for sample in 0..samples as u32 {
                let texel = at(corners, spread(sample)).round().clamp(Vec2::ZERO, last).as_uvec2();
                areas[self.index(texel)] += facet.area / samples;
            }
        }
        let with_area =
            |((_, site), area): ((f32, Option<Site>), f32)| Some(Site { area, ..site? });
        best.into_iter().zip(areas).map(with_area).collect()
    }
}

/// Picks the hit that stands for a whole chart, from the rays through the windows if any met it.
/// The deeper half of the hits may lie in joints, so this is the most central of the outer half.
pub fn typical_site(charts: &Charts, chart: &Chart, hits: &[WalkHit]) -> Option<Site> {
    let least_rank = if hits.iter().any(|hit| hit.rank >= RANK_IN_VIEW) { RANK_IN_VIEW } else { 1 };
    let locate = |&WalkHit { mesh, triangle, barycentrics, .. }: &WalkHit| {
        let is_hit = |&&facet: &&u32| charts.facets[facet as usize].place == [mesh, triangle];
        let facet = *chart.facets.iter().find(is_hit)?;
        let site = Site { facet, barycentrics, offset: Vec2::ZERO, area: chart.area };
        Some((at(charts.facets[facet as usize].corners, barycentrics), site))
    };
    let mut found: Vec<_> =
        hits.iter().filter(|hit| hit.rank >= least_rank).filter_map(locate).collect();
    let middle = found.iter().map(|it| it.0).sum::<Vec3>() / found.len() as f32;
    let outwards = face_normal(chart.face);
    found.sort_by(|a, b| a.0.dot(outwards).total_cmp(&b.0.dot(outwards)));
    let outer = found[found.len() / 2..].iter();
    outer.min_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle))).map(|it| it.1)
}

/// The point of a triangle with these weights for its second and third corner.
pub fn at<T>([a, b, c]: [T; 3], weights: Vec2) -> T
where
    T: Copy
        + std::ops::Add<Output = T>
        + std::ops::Sub<Output = T>
        + std::ops::Mul<f32, Output = T>,
{
    a + (b - a) * weights.x + (c - a) * weights.y
}

/// Barycentrics that cover a triangle evenly, from Roberts's R2 sequence. The first is the centroid.
fn spread(index: u32) -> Vec2 {
    let steps = glam::DVec2::new(0.754_877_666_246_693, 0.569_840_290_998_053);
    let point = (steps * f64::from(index) + 1.0 / 3.0).fract().as_vec2();
    if point.element_sum() > 1.0 { 1.0 - point } else { point }
}

/// The corners of every cell that a triangle touches. It is measured in texels.
fn texels_near(corners: [Vec2; 3], last: Vec2) -> impl Iterator<Item = UVec2> {
    let span = |[low, high]: [f32; 2], last: f32| {
        low.floor().clamp(0.0, last) as u32..=high.ceil().clamp(0.0, last) as u32
    };
    let [a, b, c] = corners;
    span([a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)], last.y).flat_map(move |row| {
        let band = [row as f32 - 1.0, row as f32 + 1.0];
        let mut ends = [f32::MAX, f32::MIN];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.y.max(to.y) >= band[0] && from.y.min(to.y) <= band[1] {
                let shares = band.map(|y| ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0));
                let shares = if from.y == to.y { [0.0, 1.0] } else { shares };
                for x in shares.map(|share| from.x + (to.x - from.x) * share) {
                    ends = [ends[0].min(x), ends[1].max(x)];
                }
            }
        }
        span(ends, last.x).map(move |column| UVec2::new(column, row))
    })
}

/// The barycentrics of the point of a triangle that is nearest to `point`, and not on its edge.
fn nearest_in(corners: [Vec2; 3], point: Vec2, spacing: Vec2) -> Vec2 {
    let [a, b, c] = corners;
    let inside = Vec2::new((point - a).perp_dot(c - a), (b - a).perp_dot(point - a))
        / (b - a).perp_dot(c - a);
    if inside.cmpge(Vec2::ZERO).all() && inside.element_sum() <= 1.0 {
        return inside;
    }
    let on_edge = |(from, to): (Vec2, Vec2)| {
        let (start, along) = (at(corners, from), at(corners, to) - at(corners, from));
        from.lerp(
            to,
            ((point - start).dot(along) / along.length_squared().max(1e-20)).clamp(0.0, 1.0),
        )
    };
    let gap = |weights: &Vec2| at(corners, *weights).distance_squared(point);
    let edges = [(Vec2::ZERO, Vec2::X), (Vec2::X, Vec2::Y), (Vec2::Y, Vec2::ZERO)].map(on_edge);
    let nearest = edges.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
    let centroid = Vec2::splat(1.0 / 3.0);
    let metres = ((at(corners, centroid) - at(corners, nearest)) * spacing).length();
    nearest.lerp(centroid, (INSETS[0] / metres).min(0.5))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_point_of_a_triangle_has_its_four_texels(
            corners in prop::array::uniform3((0_f32..12.0, 0_f32..9.0)),
            sample in 0_u32..1000,
        ) {
            let corners = corners.map(Vec2::from);
            let near: Vec<UVec2> = texels_near(corners, Vec2::new(12.0, 9.0)).collect();
            let point = at(corners, spread(sample));
            let (low, high) = (point.floor().as_uvec2(), point.ceil().as_uvec2());
            for texel in [low, high, low.with_x(high.x), low.with_y(high.y)] {
                prop_assert!(near.contains(&texel), "{texel} for {point}");
            }
        }
    }
}
