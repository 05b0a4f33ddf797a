//! The colours that a placed room gives to its kind's varied materials.

use glam::{UVec3, Vec3};

use super::bake::texels::pack_colour;
use super::layout::GpuRoomKind;
use crate::mesh::{Mesh, luminance};

/// Linear albedos of paint: chalk, stone, warm white, putty, grey, sage, blue-grey, blush, ochre,
/// duck egg and clay.
const WALLS: [[f32; 3]; 11] = [
    [0.72, 0.71, 0.68],
    [0.56, 0.53, 0.48],
    [0.70, 0.66, 0.57],
    [0.58, 0.51, 0.41],
    [0.55, 0.55, 0.55],
    [0.43, 0.47, 0.40],
    [0.36, 0.45, 0.57],
    [0.64, 0.50, 0.45],
    [0.66, 0.52, 0.26],
    [0.42, 0.56, 0.56],
    [0.52, 0.30, 0.21],
];
/// Of cloth: grey, charcoal, oatmeal, navy, mustard, rust, forest, teal, plum, old rose.
const FABRICS: [[f32; 3]; 10] = [
    [0.22, 0.22, 0.22],
    [0.06, 0.06, 0.065],
    [0.45, 0.39, 0.30],
    [0.04, 0.06, 0.13],
    [0.38, 0.25, 0.06],
    [0.26, 0.09, 0.045],
    [0.05, 0.10, 0.06],
    [0.04, 0.13, 0.14],
    [0.12, 0.05, 0.09],
    [0.40, 0.23, 0.21],
];
/// Factors on wood: as it is, pale, dark, weathered, red and ebonised.
const STAINS: [[f32; 3]; 6] = [
    [1.0; 3],
    [1.45, 1.6, 1.75],
    [0.55, 0.5, 0.48],
    [0.9, 1.1, 1.35],
    [1.1, 0.82, 0.7],
    [0.28, 0.32, 0.4],
];

/// The mean albedo of each class of varied material, and the classes' shares of all the light
/// that the room reflects. `albedos` has the mean of each material.
pub fn classes(mesh: &Mesh, albedos: &[Vec3]) -> ([Vec3; 3], Vec3) {
    let (mut sums, mut areas, mut total) = ([Vec3::ZERO; 3], [1e-9; 3], 1e-9);
    let classes: Vec<_> = mesh.materials.iter().map(|it| it.variation()).collect();
    for triangle in &mesh.triangles {
        let ([a, b, c], material) = (mesh.positions(triangle), triangle.material as usize);
        let area = 0.5 * (b - a).cross(c - a).length();
        total += area * luminance(albedos[material]);
        if let Some(class) = classes[material] {
            sums[class] += area * albedos[material];
            areas[class] += area;
        }
    }
    (
        std::array::from_fn(|class| sums[class] / areas[class]),
        Vec3::from(sums.map(luminance)) / total,
    )
}

/// The factor on each class, in RGB9E5, from the low byte of a room's id. Zero leaves them all alone.
pub fn factors(kind: &GpuRoomKind, id: u32) -> UVec3 {
    let look = (id & 0xFF) as usize;
    if look == 0 || kind.varied_shares == Vec3::ZERO {
        return UVec3::ZERO;
    }
    let [wall, fabric, wood] = kind.varied_albedos.map(|it| it.max(Vec3::splat(1e-3)));
    // A colour keeps most of the modelled lightness, with which the room's light was baked.
    let recoloured = |modelled: Vec3, colour: [f32; 3], kept: f32| {
        let colour = Vec3::from(colour);
        colour * (luminance(modelled) / luminance(colour)).powf(kept) / modelled
    };
    let factors = [
        (wall, recoloured(wall, WALLS[look % WALLS.len()], 0.8)),
        (fabric, recoloured(fabric, FABRICS[look % FABRICS.len()], 0.5)),
        (wood, STAINS[look / 7 % STAINS.len()].into()),
    ];
    UVec3::from(factors.map(|(modelled, factor)| {
        let most = (0.85 / modelled).clamp(Vec3::ONE, Vec3::splat(4.0));
        pack_colour(factor.clamp(Vec3::splat(0.2), most))
    }))
}
