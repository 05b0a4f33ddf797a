//! The default scene's meshes and lights, carried into model space.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DVec3, Vec3};

use super::document::Document;
use super::hierarchy::{self, Hierarchy, node_label};
use super::origin;
use super::primitive::{self, Pose, Surface};
use super::schema::{self, LightKind, LightUse, Lights, extension, item, label};
use crate::geometry::transform::Transform;
use crate::import::limits;
use crate::import::memory::{Cost, MeshSize};
use crate::import::model::{Camera, Model, Node};
use crate::mesh::{Light, Spot, Triangle};

pub const LIGHTS: &str = "KHR_lights_punctual";

/// A node's mesh and each place where it is drawn, as an index into [`Model::nodes`] and a matrix.
struct Drawing {
    node: usize,
    mesh: usize,
    places: Vec<(u32, DAffine3)>,
}

/// The model has no materials yet. Its triangles use the file's indices, and one past them for none.
pub fn flatten(document: &Document) -> Result<Model> {
    // Nothing short of the vertices says where a model is, so one that is far out is read twice.
    let mut model = flatten_about(document, DVec3::ZERO)?;
    if let Some(origin) = origin::choose(&model) {
        drop(model);
        model = flatten_about(document, origin)?;
    }
    let lights = model.lights.iter().map(|(_, light)| light.position);
    let mut positions = model.mesh.vertices.iter().map(|vertex| vertex.position).chain(lights);
    positions.try_for_each(|position| check_position(position, limits::MAGNITUDE))?;
    Ok(model)
}

pub fn mesh_size(document: &Document) -> Result<MeshSize> {
    Ok(plan(document, &Hierarchy::new(document, DVec3::ZERO)?, &mut Vec::new())?.1)
}

fn flatten_about(document: &Document, origin: DVec3) -> Result<Model> {
    let hierarchy = Hierarchy::new(document, origin)?;
    let nodes = &document.root.nodes;
    let mut model = Model { origin, ..Model::default() };
    for (index, node) in nodes.iter().enumerate() {
        model.nodes.push(Node {
            name: node.name.clone().unwrap_or_default(),
            parent: hierarchy.parents[index],
            model_from_node: hierarchy.model_from_node[index].as_affine3a(),
        });
    }
    let (drawings, size) = plan(document, &hierarchy, &mut model.nodes)?;
    Cost::IMPORT.check(size)?;
    model.mesh.vertices.reserve_exact(size.vertices);
    model.mesh.triangles.reserve_exact(size.triangles);
    model.node_of_triangle.reserve_exact(size.triangles);
    draw_all(document, &hierarchy, &drawings, &mut model)?;
    let Lights { lights } = extension(Some(&document.root.extensions), LIGHTS)?.unwrap_or_default();
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| hierarchy.shown[index]) {
        let used = extension(node.extensions.as_ref(), LIGHTS);
        let Some(LightUse { light }) = used.with_context(|| node_label(nodes, index))? else {
            continue;
        };
        let light = item(&lights, light, "light")
            .and_then(|light| place_light(document, light, hierarchy.model_from_node[index]))
            .with_context(|| node_label(nodes, index))?;
        model.lights.extend(light.map(|light| (index as u32, light)));
    }
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| hierarchy.shown[index]) {
        let Some(camera) = node.camera.and_then(|at| document.root.cameras.get(at)) else {
            continue;
        };
        model.cameras.push(Camera {
            name: camera.name.clone().unwrap_or_default(),
            node: index as u32,
            fov: camera.perspective.yfov.map(f32::to_degrees),
            height: camera.orthographic.ymag.map(|half| 2.0 * half.abs()),
        });
    }
    model.animations = super::animation::read(document, &hierarchy)?;
    Ok(model)
}

/// Lists what is drawn, adds a node for each GPU instance, and checks the totals against the limits.
fn plan(
    document: &Document,
    hierarchy: &Hierarchy,
    nodes: &mut Vec<Node>,
) -> Result<(Vec<Drawing>, MeshSize)> {
    let mut drawings = Vec::new();
    let mut size = MeshSize::default();
    for (index, node) in
        document.root.nodes.iter().enumerate().filter(|&(index, _)| hierarchy.shown[index])
    {
        let Some(mesh) = node.mesh else { continue };
        let context = || node_label(&document.root.nodes, index);
        // Joints alone place a skinned mesh, so its vertices come in model space.
        let model_from_node =
            if node.skin.is_some() { DAffine3::IDENTITY } else { hierarchy.model_from_node[index] };
        let mut add_instance = |node_from_instance: DAffine3| {
            let shift = hierarchy.model_from_file;
            let matrix = match node.skin {
                Some(_) => shift * node_from_instance * shift.inverse(),
                None => model_from_node * node_from_instance,
            };
            nodes.push(Node {
                name: String::new(),
                parent: Some(index as u32),
                model_from_node: matrix.as_affine3a(),
            });
            (nodes.len() as u32 - 1, matrix)
        };
        let places = match hierarchy::instances(document, node).with_context(context)? {
            Some(instances) => instances.into_iter().map(&mut add_instance).collect(),
            None => vec![(index as u32, model_from_node)],
        };
        ensure!(
            nodes.len() <= limits::NODES,
            "it has more nodes and instances than the limit of {}",
            limits::NODES
        );
        for primitive in
            &item(&document.root.meshes, mesh, "mesh").with_context(context)?.primitives
        {
            size = size
                + primitive::size(document, primitive).with_context(context)?.times(places.len());
        }
        drawings.push(Drawing { node: index, mesh, places });
    }
    limits::check_triangles(size.triangles)?;
    Ok((drawings, size))
}

fn draw_all(
    document: &Document,
    hierarchy: &Hierarchy,
    drawings: &[Drawing],
    model: &mut Model,
) -> Result<()> {
    // A mesh that several nodes draw is decoded once, and kept until the last of them.
    let last_use: HashMap<usize, usize> = drawings.iter().map(|it| (it.mesh, it.node)).collect();
    let mut decoded = HashMap::<usize, Vec<Surface>>::new();
    for drawing in drawings {
        let node = &document.root.nodes[drawing.node];
        let is_plain = node.skin.is_none() && node.weights.is_none();
        let mut own = Vec::new();
        let surfaces = if is_plain { decoded.entry(drawing.mesh).or_default() } else { &mut own };
        draw(document, hierarchy, drawing, surfaces, model)
            .with_context(|| node_label(&document.root.nodes, drawing.node))?;
        if last_use[&drawing.mesh] == drawing.node {
            decoded.remove(&drawing.mesh);
        }
    }
    Ok(())
}

/// `surfaces` holds those of the mesh's primitives that are decoded already, and gets the rest.
fn draw(
    document: &Document,
    hierarchy: &Hierarchy,
    drawing: &Drawing,
    surfaces: &mut Vec<Surface>,
    model: &mut Model,
) -> Result<()> {
    let (node, mesh) = (&document.root.nodes[drawing.node], &document.root.meshes[drawing.mesh]);
    let pose = Pose {
        morph_weights: node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default(),
        model_from_bind: node.skin.map(|skin| hierarchy.joints(document, skin)).transpose()?,
        model_from_file: hierarchy.model_from_file,
    };
    for (index, primitive) in mesh.primitives.iter().enumerate() {
        let material =
            primitive.material.map_or(document.root.materials.len(), |material| material.value());
        let mut add = || {
            if index == surfaces.len() {
                surfaces.push(primitive::read(document, primitive, &pose)?);
            }
            let surface = &surfaces[index];
            // A Draco stream may hold more than its accessors said.
            limits::check_triangles(
                model.mesh.triangles.len() + surface.triangles.len() * drawing.places.len(),
            )?;
            drawing.places.iter().try_for_each(|&(node, matrix)| {
                append(model, surface, material as u32, node, matrix)
            })
        };
        add().with_context(|| {
            format!("{}, primitive {index}", label("mesh", drawing.mesh, mesh.name.as_deref()))
        })?;
    }
    Ok(())
}

fn append(
    model: &mut Model,
    surface: &Surface,
    material: u32,
    node: u32,
    model_from_node: DAffine3,
) -> Result<()> {
    let transform = Transform::new(model_from_node);
    let mesh = &mut model.mesh;
    let mut placed = Vec::with_capacity(surface.vertices.len());
    for vertex in &surface.vertices {
        let vertex = transform.vertex(vertex);
        check_position(vertex.position, limits::FILE_COORDINATE)?;
        placed.push(vertex);
    }
    // Split tangents and zero normals can make more vertices than the counts promised.
    let is_smooth = placed.iter().all(|vertex| vertex.normal != Vec3::ZERO);
    let most = if is_smooth { placed.len() } else { 3 * surface.triangles.len() };
    mesh.vertices.try_reserve(most).context("there is not enough memory for its vertices")?;
    let mut shared = vec![None; placed.len()];
    for &corners in &surface.triangles {
        let corners = transform.winding(corners).map(|corner| corner as usize);
        let [a, b, c] = corners.map(|corner| placed[corner].position.as_dvec3());
        let corners = corners.map(|corner| {
            let mut vertex = placed[corner];
            let next = mesh.vertices.len() as u32;
            if vertex.normal == Vec3::ZERO {
                // Shaded flat, so each triangle needs a copy of its own.
                vertex.normal = (b - a).cross(c - a).normalize_or(DVec3::Y).as_vec3();
            } else if let Some(index) = shared[corner] {
                return index;
            } else {
                shared[corner] = Some(next);
            }
            mesh.vertices.push(vertex);
            next
        });
        mesh.triangles.push(Triangle { corners, material });
    }
    model.node_of_triangle.resize(mesh.triangles.len(), node);
    Ok(())
}

fn check_position(position: Vec3, limit: f64) -> Result<()> {
    ensure!(
        position.abs().cmple(Vec3::splat(limit as f32)).all(),
        "the position {position} is NaN, or past the limit of {limit:e} units"
    );
    Ok(())
}

fn place_light(
    document: &Document,
    light: &schema::Light,
    model_from_node: DAffine3,
) -> Result<Option<Light>> {
    if light.kind == LightKind::Directional {
        document.warn("directional lights are ignored: the sun follows the hour");
        return Ok(None);
    }
    let candela = light.color.map_or(Vec3::ONE, Vec3::from) * light.intensity.unwrap_or(1.0);
    ensure!(candela.is_finite(), "its light's intensity is infinite");
    let outer_angle = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(1e-3, FRAC_PI_2);
    let inner_angle = light.spot.inner_cone_angle.clamp(0.0, 0.999 * outer_angle);
    let spot = (light.kind == LightKind::Spot).then_some(Spot {
        direction: Vec3::NEG_Z,
        inner_angle,
        outer_angle,
    });
    let light = Light { position: Vec3::ZERO, candela: candela.max(Vec3::ZERO), spot };
    let light = Transform::new(model_from_node).light(&light);
    check_position(light.position, limits::FILE_COORDINATE)?;
    Ok(Some(light))
}
