//! Finds a room in its model: its box, its front and its size.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::build::Builder;
use super::squaring::{self, Turned};
use super::{SHELL_THICKNESS, walls};
use crate::import::limits;
use crate::import::model::Model;
use crate::scene::file::Side;

/// Where a room is in its model, and how large.
#[derive(Clone, Copy, Debug)]
pub struct Siting {
    /// Width, height and depth in metres.
    pub size: Vec3,
    /// From the file's coordinates, once they are upright and turned by the yaw.
    room_from_turned: DAffine3,
    /// In degrees. `None` is found when the model is loaded.
    yaw: Option<f32>,
}

impl Siting {
    /// `bounds` are in model units, each of which is `scale` metres.
    fn new([low, high]: [DVec3; 2], front: Side, scale: f32, yaw: Option<f32>) -> Self {
        let outward = front.outward().as_dvec3();
        let turn = DMat3::from_cols(DVec3::Y.cross(outward), DVec3::Y, outward).transpose()
            * f64::from(scale);
        let origin = (low.midpoint(high) + outward * (high - low) / 2.0).with_y(low.y);
        Self {
            size: (turn * (high - low)).abs().as_vec3(),
            room_from_turned: DAffine3::from_mat3(turn) * DAffine3::from_translation(-origin),
            yaw,
        }
    }
}

impl Builder<'_> {
    /// Loads the model only if `bounds` or `front` must be found from it.
    pub fn site(&mut self) -> Result<Siting> {
        let entry = self.entry;
        let siting = match (&entry.model, entry.bounds, entry.front) {
            (None, ..) => {
                let size = entry.size.unwrap_or_default();
                Siting { size, room_from_turned: DAffine3::IDENTITY, yaw: None }
            }
            (_, Some(bounds), Some(front)) => Siting::new(bounds, front, entry.scale, entry.yaw),
            (Some(path), ..) => self.site_by_looking(path)?,
        };
        let [width, height, depth] = siting.size.to_array();
        ensure!(
            [width, height, depth].iter().all(|side| limits::ROOM_SIDE.contains(side)),
            "it would be {width:.2} m wide, {height:.2} m high and {depth:.2} m deep, and each side must be from {} to {} m{}",
            limits::ROOM_SIDE.start(),
            limits::ROOM_SIDE.end(),
            if entry.model.is_some() {
                "; set `scale` to the metres in one of the model's units, or give `bounds`"
            } else {
                ""
            }
        );
        if entry.model.is_some() && !(1.5..=12.0).contains(&height) {
            self.notify(format!("it is {height:.2} m high; if that is wrong, set `scale`"));
        }
        Ok(siting)
    }

    /// The room's model, if it has one, with the map from its space to the room's.
    pub(super) fn sited_model(&mut self, siting: Siting) -> Result<Option<(Arc<Model>, DAffine3)>> {
        let entry = self.entry;
        let Some(path) = &entry.model else { return Ok(None) };
        let model = self.models.get(&self.source.sibling(path), &entry.hide, entry.up)?;
        let yaw = siting.yaw.unwrap_or_else(|| self.default_yaw(&model));
        let turned_from_model = squaring::turn(yaw) * DAffine3::from_translation(model.origin);
        Ok(Some((model, siting.room_from_turned * turned_from_model)))
    }

    /// The yaw that squares the model's walls, unless `bounds` were measured on the unturned model.
    fn default_yaw(&mut self, model: &Model) -> f32 {
        let yaw = squaring::squaring_yaw(&model.mesh);
        match self.entry.bounds {
            _ if yaw == 0.0 => 0.0,
            Some(bounds) if squaring::is_square_within(model, bounds) => 0.0,
            Some(bounds) if squaring::fits_better_unturned(model, bounds, yaw) => {
                self.notify(format!(
                    "its walls are askew, and `bounds` fit it as it stands; give `yaw = {yaw}` and new `bounds` to square it"
                ));
                0.0
            }
            _ => {
                self.notify(format!("no `yaw` is given; using {yaw}, which squares its walls"));
                yaw
            }
        }
    }

    fn site_by_looking(&mut self, path: &str) -> Result<Siting> {
        let entry = self.entry;
        let model = self.models.get(&self.source.sibling(path), &entry.hide, entry.up)?;
        ensure!(
            entry.bounds.is_some() || !model.mesh.triangles.is_empty(),
            "{path} has no triangles"
        );
        let yaw = entry.yaw.unwrap_or_else(|| self.default_yaw(&model));
        let turned = Turned::new(&model, yaw);
        // The box in which the front is sought, in the space of the turned mesh.
        let (bounds, inside) = match entry.bounds {
            Some(bounds) => (bounds, bounds.map(|corner| (corner - turned.origin).as_vec3())),
            None => {
                let bounds = turned.bounds();
                let inside = walls::inside(&turned.mesh, bounds);
                let inset =
                    (inside[0] - bounds[0]).max(bounds[1] - inside[1]).max_element() * entry.scale;
                if inset > SHELL_THICKNESS {
                    let [low, high] = turned.in_file(inside);
                    self.notify(format!(
                        "its walls stand up to {inset:.2} m inside the model's bounds; it will look better with `bounds = [{low:.3}, {high:.3}]`"
                    ));
                }
                (turned.in_file(bounds), inside)
            }
        };
        let front = entry.front.unwrap_or_else(|| {
            let front = walls::fronts(&turned.mesh, inside)[0].side;
            self.notify(format!("no `front` is given; using the most open side, \"{front}\""));
            front
        });
        Ok(Siting::new(bounds, front, entry.scale, Some(yaw)))
    }
}
