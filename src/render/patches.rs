//! Cuts the emissive surfaces outdoors into patches, each of which lights the street as a lamp.

use std::ops::Range;

use glam::{Mat3, Vec2, Vec3};

use super::layout::{GpuEmissivePatch, GpuEmissivePiece, GpuInstance, GpuLamp, GpuLight};
use crate::import::picture::{colour_at, spread_over_triangle, uv_of};
use crate::mesh::{Alpha, Light, Material, Mesh, Texture, Triangle, luminance};

/// A patch is split while it is wider than this many metres, and its shape has fewer than its limit.
const WIDEST: f32 = 1.6;
const MOST_IN_SHAPE: usize = 256;
/// A shape with many copies has fewer patches, so that all its copies have about this many.
const MOST_IN_COPIES: usize = 50_000;
/// The points of a piece at which its textures are read.
const TEXTURE_SAMPLES: usize = 16;
/// Those points may miss a piece's light, so it is sampled as if it had at least this share of its
/// material's.
const LEAST_SHARE: f32 = 0.01;

/// In its shape's space.
struct Patch {
    centre: Vec3,
    radius: f32,
    /// The sum of luminance times area over its pieces, in colour.
    whole: Vec3,
    /// The same sum of their normals, as a share of the whole. It is of unit length if they are flat.
    facing: Vec3,
    is_double_sided: bool,
}

/// The patches of all shapes.
#[derive(Default)]
pub struct Patches {
    of_shape: Vec<Range<usize>>,
    patches: Vec<Patch>,
    /// For each patch, its run of `pieces`.
    pub runs: Vec<GpuEmissivePatch>,
    pub pieces: Vec<GpuEmissivePiece>,
}

impl Patches {
    /// Adds the next shape. `order` has the index on the GPU and in the mesh of each triangle that
    /// gives light. `scale` is its metres for each unit.
    pub fn add(&mut self, mesh: &Mesh, order: &[(u32, u32)], scale: f32, copies: usize) {
        let whole = |&(on_gpu, index): &(u32, u32)| {
            Piece::new(mesh, on_gpu, mesh.triangles[index as usize], [Vec2::ZERO, Vec2::X, Vec2::Y])
        };
        let mut pieces: Vec<Piece> = order.iter().map(whole).filter(|it| it.weight > 0.0).collect();
        // Headlamps and tail lamps must not share a patch, but a model may have a material for each face.
        let kind = |piece: &Piece| {
            let material = &mesh.materials[piece.triangle.material as usize];
            let hue = (4.0 * material.emissive / material.emissive.max_element()).round();
            (hue.as_uvec3().to_array(), material.double_sided)
        };
        pieces.sort_by_key(kind);
        let mut groups: Vec<Group> = pieces
            .chunk_by(|a, b| kind(a) == kind(b))
            .map(|pieces| Group::new(pieces.to_vec()))
            .collect();
        let most = (MOST_IN_COPIES / copies.max(1)).min(MOST_IN_SHAPE);
        while groups.len() < most {
            let wide = (0..groups.len()).filter(|&n| groups[n].size.max_element() * scale > WIDEST);
            let Some(worst) = wide.max_by(|&a, &b| groups[a].error.total_cmp(&groups[b].error))
            else {
                break;
            };
            let halves = groups.swap_remove(worst).split(mesh);
            groups.extend(halves);
        }
        self.of_shape.push(self.patches.len()..self.patches.len() + groups.len());
        groups.iter().for_each(|group| self.push(mesh, group));
    }

    fn push(&mut self, mesh: &Mesh, Group { pieces, .. }: &Group) {
        let (first_piece, piece_count) = (self.pieces.len() as u32, pieces.len() as u32);
        self.runs.push(GpuEmissivePatch { first_piece, piece_count });
        let (total, mut so_far): (f32, _) = (pieces.iter().map(|piece| piece.weight).sum(), 0.0);
        for piece in pieces {
            so_far += piece.weight;
            let (triangle, corners) = (piece.on_gpu, piece.barycentrics);
            self.pieces.push(GpuEmissivePiece {
                triangle,
                corners,
                cumulative_share: so_far / total,
            });
        }
        let mean = |of: &dyn Fn(&Piece) -> Vec3| {
            pieces.iter().map(|piece| of(piece) * (piece.weight / total)).sum::<Vec3>()
        };
        let centre = mean(&Piece::centre);
        let corners = pieces.iter().flat_map(|piece| piece.corners);
        self.patches.push(Patch {
            centre,
            radius: corners.map(|corner| corner.distance(centre)).fold(0.0, f32::max),
            whole: pieces.iter().map(|piece| piece.light).sum(),
            facing: mean(&|piece| piece.normal),
            is_double_sided: mesh.materials[pieces[0].triangle.material as usize].double_sided,
        });
    }

    /// The lamps of the instance that has place `index` in the instance table. They end where they
    /// give `faintest_lux`.
    pub fn lamps(
        &self,
        instance: &GpuInstance,
        index: usize,
        faintest_lux: f32,
    ) -> impl Iterator<Item = GpuLamp> {
        let (pose, hours) = (instance.pose(), instance.hours);
        self.of_shape[instance.mesh as usize].clone().map(move |number| {
            let patch = &self.patches[number];
            let (axes, flatness) = (Mat3::from(pose.matrix3), patch.facing.length().min(1.0));
            let volume = axes.determinant().abs();
            let area_vector =
                axes.inverse().transpose() * patch.facing.normalize_or(Vec3::Y) * volume;
            // A flat surface sends a cosine lobe, and a closed one a quarter of the whole all round.
            let flat = flatness * area_vector.length();
            let round = (1.0 - flatness) / 4.0 * volume.powf(2.0 / 3.0);
            let lobes = Vec3::new(round, flat, if patch.is_double_sided { flat } else { 0.0 });
            let position = pose.transform_point3(patch.centre);
            // The floor keeps a patch whose light was missed in the path tracer's sight.
            let candela = (patch.whole * (round + flat)).max(Vec3::splat(1e-3));
            let stretch = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::length);
            GpuLamp {
                light: GpuLight {
                    radius: patch.radius * Vec3::from(stretch).max_element(),
                    direction: area_vector.normalize_or(Vec3::Y),
                    ..GpuLight::outdoors(&Light { position, candela, spot: None }, faintest_lux)
                },
                hours,
                glowing_patch: number as u32,
                instance: index as u32,
                lobes: lobes / (round + flat),
            }
        })
    }
}

/// A triangle within one of a mesh's.
#[derive(Clone)]
struct Piece {
    on_gpu: u32,
    triangle: Triangle,
    barycentrics: [Vec2; 3],
    corners: [Vec3; 3],
    normal: Vec3,
    /// Its mean emission times its area.
    light: Vec3,
    /// How often it is sampled.
    weight: f32,
}

impl Piece {
    fn new(mesh: &Mesh, on_gpu: u32, triangle: Triangle, barycentrics: [Vec2; 3]) -> Self {
        let [a, b, c] = mesh.positions(&triangle);
        let corners @ [p, q, r] = barycentrics.map(|at| a + (b - a) * at.x + (c - a) * at.y);
        let across = (q - p).cross(r - p);
        let (area, material) = (across.length() / 2.0, &mesh.materials[triangle.material as usize]);
        let light = area * mean_emission(mesh, triangle, material, barycentrics);
        let weight = luminance(light).max(LEAST_SHARE * area * luminance(material.emissive));
        let normal = across.normalize_or_zero();
        Self { on_gpu, triangle, barycentrics, corners, normal, light, weight }
    }

    fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// The length of the side from a corner to the next.
    fn side(&self, corner: usize) -> f32 {
        self.corners[corner].distance(self.corners[(corner + 1) % 3])
    }

    fn longest_side(&self) -> usize {
        (0..3).max_by(|&a, &b| self.side(a).total_cmp(&self.side(b))).unwrap_or(0)
    }

    fn halves(&self, mesh: &Mesh) -> [Self; 2] {
        let [a, b, c] = [0, 1, 2].map(|step| self.barycentrics[(self.longest_side() + step) % 3]);
        [[a, a.midpoint(b), c], [a.midpoint(b), b, c]]
            .map(|corners| Self::new(mesh, self.on_gpu, self.triangle, corners))
    }
}

fn mean_emission(mesh: &Mesh, triangle: Triangle, material: &Material, within: [Vec2; 3]) -> Vec3 {
    let read = |texture: &Option<Texture>, index: usize| {
        let texture = texture.as_ref()?;
        let at = |[a, b, c]: [Vec2; 3], place: Vec2| a + (b - a) * place.x + (c - a) * place.y;
        let uvs = triangle.corners.map(|corner| uv_of(texture, &mesh.vertices[corner as usize]));
        Some(colour_at(texture, at(uvs, at(within, spread_over_triangle(index)))))
    };
    let emission = |index: usize| {
        let alpha = || {
            material.base_colour.w
                * read(&material.base_colour_texture, index).map_or(1.0, |it| it.w)
        };
        let coverage = match material.alpha {
            Alpha::Opaque => 1.0,
            Alpha::Mask(cutoff) => f32::from(alpha() >= cutoff),
            Alpha::Blend => alpha(),
        };
        coverage * read(&material.emissive_texture, index).map_or(Vec3::ONE, |it| it.truncate())
    };
    let samples = if material.textures().next().is_some() { TEXTURE_SAMPLES } else { 1 };
    material.emissive * (0..samples).map(emission).sum::<Vec3>() / samples as f32
}

/// Pieces of about one colour.
struct Group {
    pieces: Vec<Piece>,
    /// Of its bounding box.
    size: Vec3,
    /// How much is lost by taking it as a point.
    error: f32,
}

impl Group {
    fn new(pieces: Vec<Piece>) -> Self {
        let corners = || pieces.iter().flat_map(|piece| piece.corners);
        let size = corners().fold(Vec3::MIN, Vec3::max) - corners().fold(Vec3::MAX, Vec3::min);
        let error = size.length_squared() * pieces.iter().map(|piece| piece.weight).sum::<f32>();
        Self { pieces, size, error }
    }

    /// Parts it across its longest side, after cutting up the pieces that are too long for that.
    fn split(self, mesh: &Mesh) -> [Self; 2] {
        /// A group with this many pieces has them cut no further, which bounds the work.
        const ENOUGH_PIECES: usize = 512;
        let (axis, mut pieces) = (self.size.max_position(), self.pieces);
        let is_long = |piece: &Piece| piece.side(piece.longest_side()) > 0.4 * self.size[axis];
        while pieces.len() < ENOUGH_PIECES && pieces.iter().any(is_long) {
            let (long, short): (Vec<_>, Vec<_>) = pieces.into_iter().partition(is_long);
            pieces = long.iter().flat_map(|piece| piece.halves(mesh)).chain(short).collect();
        }
        pieces.sort_by(|a, b| a.centre()[axis].total_cmp(&b.centre()[axis]));
        let middle = pieces[0].centre()[axis].midpoint(pieces[pieces.len() - 1].centre()[axis]);
        let before = pieces.partition_point(|piece| piece.centre()[axis] < middle);
        let rest = pieces.split_off(before.clamp(1, pieces.len() - 1));
        [pieces, rest].map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    fn lamps_of(mesh: &Mesh, scale: f32, copies: usize) -> Vec<GpuLamp> {
        let order: Vec<_> = (0..mesh.triangles.len() as u32).map(|index| (index, index)).collect();
        let mut patches = Patches::default();
        patches.add(mesh, &order, scale, copies);
        let [axis_x, axis_y, axis_z] = Vec3::AXES.map(|axis| axis * scale);
        let instance = GpuInstance { axis_x, axis_y, axis_z, ..GpuInstance::default() };
        patches.lamps(&instance, 0, 1.0).collect()
    }

    /// In lumens.
    fn flux(lamps: &[GpuLamp]) -> f32 {
        let of = |lamp: &GpuLamp| lamp.light.candela.y * lamp.lobes.dot(vec3(4.0, 1.0, 1.0));
        std::f32::consts::PI * lamps.iter().map(of).sum::<f32>()
    }

    #[test]
    fn patches_are_small_and_keep_their_surfaces_flux_at_any_scale() {
        let glowing = Material { emissive: Vec3::splat(100.0), ..Material::default() };
        for scale in [1.0, 0.01] {
            let sign = Mesh::cuboid(Vec3::ZERO, vec3(8.0, 3.0, 0.5) / scale, &glowing);
            let lamps = lamps_of(&sign, scale, 1);
            let expected = std::f32::consts::PI * 100.0 * 2.0 * (24.0 + 4.0 + 1.5);
            assert!((flux(&lamps) / expected - 1.0).abs() < 1e-3, "{}", flux(&lamps));
            assert!(lamps.iter().all(|lamp| lamp.light.radius < WIDEST));
            assert_eq!(lamps_of(&sign, scale, MOST_IN_COPIES / 2).len(), 2);
        }
    }
}
