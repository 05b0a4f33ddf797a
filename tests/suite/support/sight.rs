//! Looking at chosen places of small buildings, and finding where pixels land.

use lamplight::glam::Vec3;
use lamplight::{Aov, Capture, Mode, Renderer, Scene, Settings, Shot};
use serde_json::{Value, json};

use super::model::{Model, paint};
use super::pictures::{aov, colours, depths, mean};
use super::{Folder, Lab, settings, shot};

/// Emits `colour` times the `emission` of the room or building, and reflects nothing.
pub fn glowing(name: &str, colour: [f32; 3]) -> Value {
    let mut material = paint(name, [0.0; 3]);
    material["emissiveFactor"] = json!(colour);
    material
}

/// Whether one channel is at least three times each of the others.
pub fn is_mostly(channel: usize, colour: Vec3) -> bool {
    colour[channel] > 3.0 * colour[(channel + 1) % 3].max(colour[(channel + 2) % 3])
}

/// Saves `model` and returns the table of a bare, fully lived-in building whose lowest floor is at 0.
pub fn building(folder: &Folder, name: &str, model: &Model) -> String {
    model.save(&folder.path(&format!("{name}.gltf")));
    format!(
        "\n[[building]]\nmodel = '{name}.gltf'\nglass = ['glass']\ncurtains = 'none'\n\
         occupancy = 1\nground_floor = 0\n"
    )
}

/// The same for a model without panes, which always shines.
pub fn scenery(folder: &Folder, name: &str, model: &Model) -> String {
    model.save(&folder.path(&format!("{name}.gltf")));
    format!("\n[[building]]\nmodel = '{name}.gltf'\nglass = []\non = '0:00'\noff = '0:00'\n")
}

/// One storey, 6 m square. Its pane is at z = 0, from x = -1 to 1 and y = 0.8 to 2.6.
pub fn hut() -> Model {
    Model::default()
        .cuboid(paint("wall", [0.4, 0.35, 0.3]), [-3.0, 0.0, -6.0], [3.0, 3.0, -0.01])
        .sheet(paint("glass", [0.1; 3]), [-1.0, 1.0], [0.8, 2.6], 0.0)
}

/// For tests that do not look at the detail of the far tier.
pub fn coarse_renderer(lab: &Lab, scene: &Scene) -> Renderer {
    lab.renderer_with_bakes_of(scene, 64)
}

/// From `distance` metres before `through`, at `target`, where the picture is `span` metres high.
pub fn sight(through: Vec3, target: Vec3, distance: f32, span: f32, hour: f32) -> Shot {
    let eye = through + (through - target).normalize() * distance;
    let fov = 2.0 * (0.5 * span / eye.distance(target)).atan().to_degrees();
    shot(eye.as_dvec3().into(), target.as_dvec3().into(), fov, hour)
}

/// The point that each pixel shows.
pub fn points_seen(capture: &Capture, shot: &Shot) -> Vec<Vec3> {
    let (width, height) = capture.radiance().dimensions();
    let forward = (shot.target - shot.eye).normalize().as_vec3();
    let right = forward.cross(Vec3::Y).normalize();
    let pixel = 2.0 * (shot.fov / 2.0).to_radians().tan() / height as f32;
    let point = |(index, depth): (u32, f32)| {
        let x = (index % width) as f32 + 0.5 - width as f32 / 2.0;
        let y = (index / width) as f32 + 0.5 - height as f32 / 2.0;
        let direction = forward + (right * x - right.cross(forward) * y) * pixel;
        shot.eye.as_vec3() + direction.normalize() * depth
    };
    (0..).zip(depths(capture)).map(point).collect()
}

/// In cd/m², over a small picture.
pub fn mean_radiance(
    renderer: &mut Renderer,
    shot: &Shot,
    settings: &Settings,
    samples: u32,
) -> Vec3 {
    mean(colours(renderer.still(shot, settings, [16, 16], samples).unwrap().radiance()))
}

/// The lamps AOV at a point of the room on the stand, seen from before the middle of its front.
pub fn lamplight_at(renderer: &mut Renderer, point: Vec3, mode: Mode) -> Vec3 {
    let (shot, mut settings) = (sight(Vec3::Y * 1.5, point, 2.0, 0.02, 23.0), settings(mode));
    settings.lamps_aov = true;
    mean(aov(&renderer.still(&shot, &settings, [16, 16], 16).unwrap(), Aov::Lamps))
}
