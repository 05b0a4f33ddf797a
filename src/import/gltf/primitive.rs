//! One primitive's triangles, in the space of its node.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat4, DVec2, DVec3, DVec4, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::{Elements, Format, checked_index};
use super::document::Document;
use super::schema::{self, Draco, extension, item};
use super::{draco, material, tangents};
use crate::geometry::transform::Transform;
use crate::import::memory::{Cost, MeshSize};
use crate::mesh::Vertex;

/// Every vertex is used. A normal is zero where the file gives none.
#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

/// What deforms a mesh into its rest pose.
pub struct Pose<'a> {
    pub morph_weights: &'a [f32],
    /// For each joint, if the mesh is skinned.
    pub model_from_bind: Option<Vec<DAffine3>>,
    /// Places the vertices of a skinned mesh that no joint holds.
    pub model_from_file: DAffine3,
}

/// How many triangles [`read`] will give, and about how many vertices they will need in a model.
/// No data is read.
pub fn size(document: &Document, primitive: &Primitive) -> Result<MeshSize> {
    let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic));
    let Some(&positions) = attribute(Semantic::Positions) else { return Ok(MeshSize::default()) };
    let corners = document.count(primitive.indices.unwrap_or(positions).value())?;
    let triangles = match primitive.mode {
        Checked::Valid(Mode::Triangles) => corners / 3,
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    };
    // Without normals, each triangle has vertices of its own.
    let shared = attribute(Semantic::Normals).map(|_| document.count(positions.value()));
    Ok(MeshSize {
        triangles,
        vertices: shared.transpose()?.unwrap_or(usize::MAX).min(3 * triangles),
    })
}

pub fn read(document: &Document, primitive: &Primitive, pose: &Pose) -> Result<Surface> {
    let Checked::Valid(mode) = primitive.mode else { bail!("its mode is not one of glTF's") };
    if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
        document.warn("points and lines are ignored");
        return Ok(Surface::default());
    }
    let stored = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
    let vertices = stored.map_or(Ok(0), |accessor| document.count(accessor.value()))?;
    Cost::DECODE.check(MeshSize { vertices, ..size(document, primitive)? })?;
    let attributes = Attributes::new(document, primitive)?;
    let Some(positions) = attributes.read(Semantic::Positions, &[3], None)? else {
        document.warn("a primitive without positions is ignored");
        return Ok(Surface::default());
    };
    let mut vertices = attributes.vertices(&positions)?;
    morph(document, primitive, pose.morph_weights, &mut vertices)?;
    if let Some(joints) = &pose.model_from_bind {
        attributes.skin(joints, pose.model_from_file, &mut vertices)?;
    }
    let (mode, indices) = match (&attributes.draco, primitive.indices) {
        (Some((_, decoded)), _) => (Mode::Triangles, decoded.indices()),
        (None, Some(accessor)) => (mode, document.elements(accessor.value(), &[1])?.components),
        (None, None) => (mode, (0..vertices.len()).map(|index| index as f64).collect()),
    };
    let mut surface = gather(&vertices, &indices, mode)?;
    // Flat-shaded faces need no tangents: the shader finds the same frame from their UVs.
    if let Some(mapping) = attributes.material.and_then(material::normal_mapping)
        && attributes.has(Semantic::Normals)
        && !document.source.is_built_in()
        && surface.vertices.iter().all(|vertex| vertex.tangent == Vec4::ZERO)
    {
        let (triangles, vertices) = (surface.triangles.len(), surface.vertices.len());
        Cost::TANGENTS.check(MeshSize { triangles, vertices })?;
        tangents::generate(&mut surface, mapping);
    }
    Ok(surface)
}

/// Keeps only the vertices in use, since primitives often share one long list.
fn gather(vertices: &[Vertex], indices: &[f64], mode: Mode) -> Result<Surface> {
    let mut surface = Surface::default();
    let mut kept = vec![None; vertices.len()];
    let mut corners = Vec::with_capacity(indices.len());
    for &index in indices {
        let index = checked_index(index, vertices.len(), "vertices")?;
        let position = vertices[index].position;
        ensure!(
            position.is_finite(),
            "vertex {index} has a position that is NaN or infinite: {position}"
        );
        corners.push(*kept[index].get_or_insert_with(|| {
            surface.vertices.push(vertices[index]);
            surface.vertices.len() as u32 - 1
        }));
    }
    let runs = corners.windows(3);
    surface.triangles = match mode {
        Mode::TriangleStrip => {
            runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
        }
        Mode::TriangleFan => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    Ok(surface)
}

fn morph(
    document: &Document,
    primitive: &Primitive,
    weights: &[f32],
    vertices: &mut [Vertex],
) -> Result<()> {
    for (target, &weight) in
        primitive.targets.iter().flatten().zip(weights).filter(|&(_, &weight)| weight != 0.0)
    {
        let moves: [fn(&mut Vertex, Vec3); 3] = [
            |vertex, offset| vertex.position += offset,
            |vertex, offset| vertex.normal += offset,
            |vertex, offset| vertex.tangent += offset.extend(0.0),
        ];
        let accessors = [target.positions, target.normals, target.tangents];
        for (accessor, shift) in accessors.into_iter().zip(moves) {
            let Some(accessor) = accessor else { continue };
            let offsets = document.elements(accessor.value(), &[3])?;
            ensure!(
                offsets.count() == vertices.len(),
                "a morph target's length differs from the positions'"
            );
            for (index, vertex) in vertices.iter_mut().enumerate() {
                shift(vertex, weight * DVec3::from(offsets.get(index, [0.0; 3])).as_vec3());
            }
        }
    }
    Ok(())
}

/// A primitive's attributes, whether in accessors or in a Draco stream.
struct Attributes<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    material: Option<&'a schema::Material>,
    draco: Option<(Draco, draco::Decoded)>,
}

impl<'a> Attributes<'a> {
    fn new(document: &'a Document<'a>, primitive: &'a Primitive) -> Result<Self> {
        let extensions = primitive.extensions.as_ref().map(|extensions| &extensions.others);
        let decode = |packing: Draco| {
            draco::Decoded::new(document.view(packing.buffer_view)?).map(|mesh| (packing, mesh))
        };
        let material = |index: usize| item(&document.root.materials, index, "material");
        Ok(Self {
            document,
            primitive,
            material: primitive.material.map(|index| material(index.value())).transpose()?,
            draco: extension(extensions, draco::EXTENSION)?.map(decode).transpose()?,
        })
    }

    fn has(&self, semantic: Semantic) -> bool {
        self.primitive.attributes.contains_key(&Checked::Valid(semantic))
    }

    fn read(
        &self,
        semantic: Semantic,
        widths: &[usize],
        count: Option<usize>,
    ) -> Result<Option<Elements>> {
        let name = semantic.to_string();
        let Some(accessor) = self.primitive.attributes.get(&Checked::Valid(semantic)) else {
            return Ok(None);
        };
        let read = || {
            let packed = self
                .draco
                .as_ref()
                .and_then(|(packing, mesh)| Some((packing.attributes.get(&name)?, mesh)));
            let elements = match packed {
                Some((&id, mesh)) => {
                    let accessor =
                        item(&self.document.root.accessors, accessor.value(), "accessor")?;
                    mesh.attribute(id, Format::of(accessor, widths)?)?
                }
                None => self.document.elements(accessor.value(), widths)?,
            };
            let (found, count) = (elements.count(), count.unwrap_or(elements.count()));
            ensure!(found >= count, "it has {found} elements for {count} positions");
            Ok(Some(elements))
        };
        read().context(name.clone())
    }

    fn vertices(&self, positions: &Elements) -> Result<Vec<Vertex>> {
        let count = Some(positions.count());
        let (first_set, second_set) = self.material.map_or((0, None), material::uv_sets);
        let normals = self.read(Semantic::Normals, &[3], count)?;
        let uvs = self.read(Semantic::TexCoords(first_set), &[2], count)?;
        let second_uvs = match second_set {
            Some(set) => self.read(Semantic::TexCoords(set), &[2], count)?,
            None => None,
        };
        // glTF has tangents ignored where there are no normals.
        let tangents = match self.material.and_then(material::normal_mapping) {
            Some(_) if normals.is_some() => self.read(Semantic::Tangents, &[4, 3], count)?,
            _ => None,
        };
        let colours = self.read(Semantic::Colors(0), &[3, 4], count)?;
        let vertex = |index| Vertex {
            position: DVec3::from(positions.get(index, [0.0; 3])).as_vec3(),
            normal: DVec3::from(optional(&normals, index, [0.0; 3])).as_vec3(),
            uv: DVec2::from(optional(&uvs, index, [0.0; 2])).as_vec2(),
            second_uv: DVec2::from(optional(&second_uvs, index, [0.0; 2])).as_vec2(),
            tangent: tangent(optional(&tangents, index, [0.0; 4])),
            colour: DVec4::from(optional(&colours, index, [1.0; 4]))
                .as_vec4()
                .clamp(Vec4::ZERO, Vec4::ONE),
        };
        Ok((0..positions.count()).map(vertex).collect())
    }

    fn skin(
        &self,
        model_from_bind: &[DAffine3],
        model_from_file: DAffine3,
        vertices: &mut [Vertex],
    ) -> Result<()> {
        let count = Some(vertices.len());
        let mut blends = vec![(DMat4::ZERO, 0.0); vertices.len()];
        for set in 0.. {
            let Some(joints) = self.read(Semantic::Joints(set), &[4], count)? else { break };
            let Some(weights) = self.read(Semantic::Weights(set), &[4], count)? else { break };
            for (index, (blend, total)) in blends.iter_mut().enumerate() {
                let influences =
                    joints.get(index, [0.0; 4]).into_iter().zip(weights.get(index, [0.0; 4]));
                for (joint, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
                    *blend += DMat4::from(
                        model_from_bind[checked_index(joint, model_from_bind.len(), "joints")?],
                    ) * weight;
                    *total += weight;
                }
            }
        }
        for (vertex, (blend, total)) in vertices.iter_mut().zip(blends) {
            let blend =
                if total > 0.0 { DAffine3::from_mat4(blend / total) } else { model_from_file };
            vertex.position = blend.transform_point3(vertex.position.as_dvec3()).as_vec3();
            vertex.normal = blend.transform_vector3(vertex.normal.as_dvec3()).as_vec3();
            vertex.tangent = Transform::new(blend).tangent(vertex.tangent);
        }
        Ok(())
    }
}

/// Zero if it has no direction, as where an exporter had no UVs.
fn tangent([x, y, z, w]: [f64; 4]) -> Vec4 {
    let sign = if w < 0.0 { -1.0 } else { 1.0 };
    DVec3::new(x, y, z).try_normalize().map_or(Vec4::ZERO, |unit| unit.as_vec3().extend(sign))
}

/// An element of an attribute that may be absent. Exporters leave NaN in degenerate corners.
fn optional<const N: usize>(
    attribute: &Option<Elements>,
    index: usize,
    default: [f64; N],
) -> [f64; N] {
    let element = attribute.as_ref().map(|elements| elements.get(index, default));
    element
        .filter(|element| element.iter().all(|component| component.is_finite()))
        .unwrap_or(default)
}
