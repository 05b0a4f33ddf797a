//! The cameras in a building's model, as shots.

use glam::{DVec3, Vec3};

use crate::import::model::Model;
use crate::scene::file::BuildingEntry;
use crate::scene::shot::Shot;

/// Metres from a camera to the target that it is given.
const TARGET_DISTANCE: f64 = 10.0;

/// Each is there under its node's name and under its own.
pub fn of(model: &Model, entry: &BuildingEntry) -> Vec<Shot> {
    let (world_from_model, mut shots) = (entry.world_from_model(model.origin), Vec::new());
    for camera in &model.cameras {
        let node = &model.nodes[camera.node as usize];
        let pose = world_from_model * node.model_from_node.as_daffine3();
        let [up, forward] =
            [DVec3::Y, DVec3::NEG_Z].map(|axis| pose.transform_vector3(axis).normalize_or(axis));
        let mut shot =
            Shot::new("", pose.translation, pose.translation + forward * TARGET_DISTANCE);
        let [level_right, level_up, _] = shot.axes();
        shot.roll = up.as_vec3().dot(level_right).atan2(up.as_vec3().dot(level_up)).to_degrees();
        shot.fov = camera.fov.unwrap_or(shot.fov);
        // glTF has a camera ignore its node's scale, but the building's gives the model's units.
        let in_model = node.model_from_node.transform_vector3(Vec3::Y).normalize_or(Vec3::Y);
        let metres = world_from_model.transform_vector3(in_model.as_dvec3()).length() as f32;
        shot.ortho = camera.height.map(|height| height * metres);
        let mut names = vec![&node.name, &camera.name];
        names.dedup();
        names.retain(|name| !name.is_empty());
        shots.extend(names.into_iter().map(|name| Shot { name: name.clone(), ..shot.clone() }));
    }
    shots
}
