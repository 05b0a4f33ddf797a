//! Large clear surfaces, which the parallax tier draws as planes that its rays pass through.

use glam::{UVec2, Vec2, Vec3};

use super::charts::{Charts, across};
use crate::interiors::layout::{BakeBox, GpuPanel, SHOWS_PANEL, SHOWS_TRANSMITTANCE};

/// The most tiles that the panels may take, as a share of those that the shell has.
const TILE_SHARE: f32 = 0.3;
/// Metres by which a tile's box reaches past its panel.
const MARGIN: f32 = 1e-3;

/// The panels, and the boxes that their tiles show. The tiles are about `tile_metres` wide, and
/// follow the `shell_tiles`.
pub fn lay_out(
    charts: &Charts,
    tile_metres: f32,
    shell_tiles: usize,
) -> (Vec<GpuPanel>, Vec<BakeBox>) {
    let chosen = || (0..).zip(&charts.charts).filter(|(_, chart)| chart.is_panel);
    let sides = |face: u32, [low, high]: [Vec3; 2]| across(face, high - low);
    let area: f32 = chosen().map(|(_, it)| sides(it.face, it.bounds).element_product()).sum();
    let tile_metres = tile_metres.max((2.0 * area / (TILE_SHARE * shell_tiles as f32)).sqrt());
    let (mut panels, mut boxes) = (Vec::new(), Vec::new());
    for (index, chart) in chosen() {
        let axis = chart.face as usize / 2;
        // A panel is seen from the front of the room, or else from its middle.
        let middle = chart.bounds[0].midpoint(chart.bounds[1]);
        let face = 2 * axis as u32 + u32::from([middle.x > 0.0, middle.y > 1.6, false][axis]);
        let [low, high] = chart.bounds;
        let tiles = (sides(face, chart.bounds) / tile_metres).round().as_uvec2().max(UVec2::ONE);
        let facets = chart.facets.iter().map(|&facet| &charts.facets[facet as usize]);
        let centroid = facets.map(|it| it.corners.iter().sum::<Vec3>() * it.area).sum::<Vec3>()
            / (3.0 * chart.area);
        let first_tile = (shell_tiles + boxes.len()) as u32;
        panels.push(GpuPanel {
            low,
            high,
            normal: chart.normal,
            offset: chart.normal.dot(centroid),
            face,
            first_tile,
            tiles,
        });
        for tile in 0..tiles.element_product() {
            let corner = |past: f32| {
                let Vec2 { x, y } =
                    (UVec2::new(tile % tiles.x, tile / tiles.x).as_vec2() + past) / tiles.as_vec2();
                let share = Vec3::from([[past, y, x], [x, past, y], [x, y, past]][axis]);
                low + (high - low) * share + Vec3::AXES[axis] * MARGIN * (2.0 * past - 1.0)
            };
            let shown =
                |shows| BakeBox { low: corner(0.0), high: corner(1.0), face, shows, chart: index };
            boxes.extend([SHOWS_PANEL, SHOWS_TRANSMITTANCE].map(shown));
        }
    }
    (panels, boxes)
}
