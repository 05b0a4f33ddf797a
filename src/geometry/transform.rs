//! Carries vertices, triangles and lights from one space to another.

use glam::{DAffine3, DMat3, DVec3, Vec4};

use crate::mesh::{Light, Spot, Vertex};

/// An affine map that may scale unevenly, mirror or flatten.
pub struct Transform {
    matrix: DAffine3,
    /// The inverse transpose up to a positive factor; unlike that, it exists for a flattening map.
    normal_matrix: DMat3,
    mirrors: bool,
}

impl Transform {
    pub fn new(matrix: DAffine3) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let mirrors = matrix.matrix3.determinant() < 0.0;
        Self { matrix, normal_matrix: if mirrors { -cofactors } else { cofactors }, mirrors }
    }

    /// The normal comes out of unit length, or zero if the map leaves it no direction.
    pub fn vertex(&self, vertex: &Vertex) -> Vertex {
        Vertex {
            position: self.matrix.transform_point3(vertex.position.as_dvec3()).as_vec3(),
            normal: (self.normal_matrix * vertex.normal.as_dvec3()).normalize_or_zero().as_vec3(),
            tangent: self.tangent(vertex.tangent),
            ..*vertex
        }
    }

    /// A mirror turns the frame's handedness. Zero, which is no tangent, stays zero.
    pub fn tangent(&self, tangent: Vec4) -> Vec4 {
        if tangent.w == 0.0 {
            return Vec4::ZERO;
        }
        let sign = if self.mirrors { -tangent.w } else { tangent.w };
        let direction = self.matrix.transform_vector3(tangent.truncate().as_dvec3());
        direction.try_normalize().map_or(Vec4::ZERO, |unit| unit.as_vec3().extend(sign))
    }

    /// The corners in the order that keeps the same side in front.
    pub fn winding(&self, [a, b, c]: [u32; 3]) -> [u32; 3] {
        if self.mirrors { [a, c, b] } else { [a, b, c] }
    }

    /// A light keeps its intensity, whatever the scale.
    pub fn light(&self, light: &Light) -> Light {
        let turn = |spot: Spot| {
            let direction = self.matrix.transform_vector3(spot.direction.as_dvec3());
            Spot { direction: direction.normalize_or(DVec3::NEG_Y).as_vec3(), ..spot }
        };
        Light {
            position: self.matrix.transform_point3(light.position.as_dvec3()).as_vec3(),
            candela: light.candela,
            spot: light.spot.map(turn),
        }
    }
}

/// The vertex that lies `share` of the way along an edge.
pub fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    let tangent = from.tangent.lerp(to.tangent, share).truncate();
    Vertex {
        position: from.position + (to.position - from.position) * share,
        normal: from.normal.lerp(to.normal, share).normalize_or(from.normal),
        uv: from.uv.lerp(to.uv, share),
        second_uv: from.second_uv.lerp(to.second_uv, share),
        tangent: tangent.normalize_or(from.tangent.truncate()).extend(from.tangent.w),
        colour: from.colour.lerp(to.colour, share),
    }
}
