//! The glass of a building as one glTF mesh, which says what lies behind each pane.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::glb::Glb;
use crate::interiors::Pictured;
use crate::scene::world::{Instance, World};

/// As in `glsl/forward/window.frag`. Both parts of an id are then exact in half precision.
const PANES_IN_ROW: u32 = 1024;

pub struct Panes<'a> {
    world: &'a World,
    origin: DVec3,
    pictured: HashMap<u32, &'a Pictured>,
    material: usize,
}

impl<'a> Panes<'a> {
    pub fn new(world: &'a World, origin: DVec3, glb: &mut Glb) -> Self {
        // What a viewer without the shader shows: dark glass.
        let fallback = json!({ "baseColorFactor": [0.02, 0.025, 0.03, 1], "metallicFactor": 0, "roughnessFactor": 0.05 });
        let material = glb.add(
            "materials",
            json!({ "name": "lamplight-pane", "pbrMetallicRoughness": fallback }),
        );
        Self {
            world,
            origin,
            pictured: world.pictured.iter().map(|it| (it.window, it)).collect(),
            material,
        }
    }

    /// One node for the panes of all these, if they have any. It has no transform, since the shader
    /// works in the glTF's own space.
    pub fn node(&self, glb: &mut Glb, instances: &[Instance]) -> Option<usize> {
        let (mut corners, mut normals, mut ids) = (Vec::new(), Vec::new(), Vec::new());
        for instance in instances {
            let (shape, pose) =
                (&self.world.shapes[instance.shape as usize], instance.world_from_shape);
            for (triangle, window) in shape.mesh.triangles.iter().zip(&shape.window_of_triangle) {
                let Some(window) = window else { continue };
                let placed =
                    |it: Vec3| (pose.transform_point3(it.as_dvec3()) - self.origin).as_vec3();
                let [a, b, c] = shape.mesh.positions(triangle).map(placed);
                let [b, c] = if pose.matrix3.determinant() < 0.0 { [c, b] } else { [b, c] };
                corners.extend([a, b, c]);
                normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Z).to_array(); 3]);
                ids.extend([instance.first_window + window; 3]);
            }
        }
        if ids.is_empty() {
            return None;
        }
        let attributes = json!({
            "POSITION": glb.positions(corners.into_iter()),
            "NORMAL": glb.attribute(normals.into_iter()),
            "TEXCOORD_0": glb.attribute(ids.iter().map(|id| [id % PANES_IN_ROW, id / PANES_IN_ROW].map(|it| it as f32))),
        });
        let mesh = glb.add(
            "meshes",
            json!({ "primitives": [{ "attributes": attributes, "material": self.material }] }),
        );
        let windows =
            Vec::from_iter(BTreeSet::from_iter(ids).into_iter().map(|id| self.window(id)));
        Some(glb.add("nodes", json!({ "name": "panes", "mesh": mesh, "extras": { "lamplight": { "windows": windows } } })))
    }

    fn window(&self, id: u32) -> Value {
        let window = &self.world.windows[id as usize];
        let (room, dressing) = (&self.world.rooms[window.room as usize], window.dressing);
        let pictured = self.pictured.get(&id);
        let named =
            |is_picture: bool, name: Value| if is_picture { "texture".into() } else { name };
        json!({
            "id": id,
            "centre": window.centre,
            "normal": window.normal,
            "size": window.size,
            "frame": named(pictured.is_some_and(|it| it.frame.is_some()), json!(dressing.frame)),
            "frame_colour": dressing.frame_colour,
            "curtains": named(pictured.is_some_and(|it| it.curtain.is_some()), json!(dressing.curtain)),
            "curtain_colour": dressing.curtain_colour,
            "opening": dressing.opening,
            "room": {
                "id": window.room,
                "kind": room.kind,
                "name": self.world.room_kinds[room.kind as usize].name,
                "position": room.position - self.origin,
                "yaw": room.yaw.to_degrees(),
                "scale": room.scale,
                "mirrored": room.mirrored,
                "tint": room.tint,
                "lamp_tint": room.lamp_tint,
                "hours": room.schedule.hours(),
            },
        })
    }
}
