//! A world's outdoor meshes and lamps as glTF nodes.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use glam::{DMat4, DVec3, Quat, Vec3, Vec4};
use serde_json::{Value, json};

use super::glb::Glb;
use super::materials::Materials;
use super::panes::Panes;
use crate::mesh::{Mesh, Vertex};
use crate::scene::world::{Instance, OutdoorLight, World};

/// Positions in it are relative to `origin`. Each building and each block of the city is a root node.
pub fn glb(world: &World, origin: DVec3) -> Result<Vec<u8>> {
    let mut writer = Writer {
        world,
        origin,
        glb: Glb::default(),
        materials: Materials::default(),
        shapes: HashMap::new(),
        meshes: HashMap::new(),
    };
    let (panes, mut roots) = (Panes::new(world, origin, &mut writer.glb), Vec::new());
    let mut add = |name: String, instances: &[Instance], lights: &[OutdoorLight]| {
        let mut children = Vec::new();
        for instance in instances {
            children.extend(writer.instance(instance)?);
        }
        children.extend(
            lights.iter().map(|light| writer.light(light, &instances[light.instance as usize])),
        );
        children.extend(panes.node(&mut writer.glb, instances));
        if !children.is_empty() {
            roots.push(writer.glb.add("nodes", json!({ "name": name, "children": children })));
        }
        anyhow::Ok(())
    };
    let mut lights = vec![Vec::new(); world.instances.len()];
    for light in &world.lights {
        lights[light.instance as usize].push(OutdoorLight { instance: 0, ..*light });
    }
    for (index, (instance, lights)) in world.instances.iter().zip(&lights).enumerate() {
        let name = if world.ground == Some(index) {
            "ground".to_owned()
        } else {
            format!("model {index}")
        };
        add(name, &[*instance], lights)?;
    }
    if let Some(cells) = &world.cells {
        for index in 0..cells.counts.element_product() as usize {
            let cell = cells.maker.make(index)?;
            add(format!("block {index}"), &cell.instances, &cell.lights)?;
        }
    }
    writer.glb.finish(&roots)
}

struct Writer<'a> {
    world: &'a World,
    origin: DVec3,
    glb: Glb,
    materials: Materials,
    /// For each shape, a primitive without a material for each of its materials that is drawn.
    shapes: HashMap<u32, Vec<(usize, Value)>>,
    /// By the shape and the materials that an instance gives it.
    meshes: HashMap<(u32, Vec<usize>), usize>,
}

impl Writer<'_> {
    /// Its node, without its panes; `None` if it has nothing else.
    fn instance(&mut self, instance: &Instance) -> Result<Option<usize>> {
        let (shape, glb) = (&self.world.shapes[instance.shape as usize], &mut self.glb);
        let primitives = self.shapes.entry(instance.shape).or_insert_with(|| {
            let mut indices = BTreeMap::<usize, Vec<u32>>::new();
            for (triangle, _) in shape
                .mesh
                .triangles
                .iter()
                .zip(&shape.window_of_triangle)
                .filter(|it| it.1.is_none())
            {
                indices.entry(triangle.material as usize).or_default().extend(triangle.corners);
            }
            let attributes = (!indices.is_empty()).then(|| attributes(glb, &shape.mesh));
            let primitive = |(material, indices): (usize, Vec<u32>)| {
                (material, json!({ "attributes": attributes, "indices": glb.indices(&indices) }))
            };
            indices.into_iter().map(primitive).collect()
        });
        if primitives.is_empty() {
            return Ok(None);
        }
        let material = |&(own, _): &(usize, Value)| {
            self.materials.add(glb, &shape.mesh.materials[own], instance)
        };
        let materials = primitives.iter().map(material).collect::<Result<Vec<_>>>()?;
        let mesh = *self.meshes.entry((instance.shape, materials.clone())).or_insert_with(|| {
            let mut primitives = Vec::from_iter(primitives.iter().map(|it| it.1.clone()));
            primitives
                .iter_mut()
                .zip(materials)
                .for_each(|(it, material)| it["material"] = material.into());
            glb.add("meshes", json!({ "primitives": primitives }))
        });
        let pose = DMat4::from_translation(-self.origin) * DMat4::from(instance.world_from_shape);
        let (scale, rotation, translation) = pose.to_scale_rotation_translation();
        let node = json!({ "mesh": mesh, "translation": translation, "rotation": rotation.normalize(), "scale": scale });
        Ok(Some(glb.add("nodes", node)))
    }

    fn light(&mut self, &OutdoorLight { light, .. }: &OutdoorLight, instance: &Instance) -> usize {
        let (pose, intensity) = (instance.world_from_shape, light.candela.max_element());
        let mut node = json!({
            "name": "lamp",
            "translation": pose.transform_point3(light.position.as_dvec3()) - self.origin,
            "extras": { "lamplight": { "hours": instance.glow.hours() } },
        });
        let colour = light.candela / intensity.max(f32::MIN_POSITIVE);
        let mut written = json!({ "type": "point", "color": colour, "intensity": intensity });
        if let Some(spot) = light.spot {
            let direction = pose.transform_vector3(spot.direction.as_dvec3()).as_vec3().normalize();
            node["rotation"] = json!(Quat::from_rotation_arc(Vec3::NEG_Z, direction).normalize());
            // glTF wants the inner cone strictly within the outer, and that within a half space.
            let outer = spot.outer_angle.clamp(1e-3, 0.9999 * std::f32::consts::FRAC_PI_2);
            written["type"] = "spot".into();
            written["spot"] = json!({ "innerConeAngle": spot.inner_angle.min(0.999 * outer), "outerConeAngle": outer });
        }
        self.glb.add_light(&mut node, written);
        self.glb.add("nodes", node)
    }
}

fn attributes(glb: &mut Glb, mesh: &Mesh) -> Value {
    let (vertices, textures) =
        (mesh.vertices.iter(), || mesh.materials.iter().flat_map(|it| it.textures()));
    let mut attributes = json!({
        "POSITION": glb.positions(vertices.clone().map(|it| it.position)),
        "NORMAL": glb.attribute(vertices.clone().map(|it| it.normal.normalize_or(Vec3::Y).to_array())),
    });
    if textures().next().is_some() {
        attributes["TEXCOORD_0"] =
            glb.attribute(vertices.clone().map(|it| it.uv.to_array())).into();
    }
    if textures().any(|texture| texture.on_second_uv) {
        attributes["TEXCOORD_1"] =
            glb.attribute(vertices.clone().map(|it| it.second_uv.to_array())).into();
    }
    if vertices.clone().any(|it| it.colour != Vec4::ONE) {
        let colour = |it: &Vertex| it.colour.clamp(Vec4::ZERO, Vec4::ONE).to_array();
        attributes["COLOR_0"] = glb.attribute(vertices.clone().map(colour)).into();
    }
    if vertices.clone().all(|it| it.tangent.truncate() != Vec3::ZERO) {
        let tangent = |it: &Vertex| {
            it.tangent.truncate().normalize_or(Vec3::X).extend(it.tangent.w.signum()).to_array()
        };
        attributes["TANGENT"] = glb.attribute(vertices.map(tangent)).into();
    }
    attributes
}
