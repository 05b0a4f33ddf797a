//! Carries vertices, triangles and lights from one space to another.

use glam::{DAffine3, DMat3, DVec3};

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
            ..*vertex
        }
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
