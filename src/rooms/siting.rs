//! Finds a room in its model: its box, its front and its size.

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::build::Builder;
use super::{SHELL_THICKNESS, walls};
use crate::import::limits;
use crate::scene::file::Side;

/// Where a room is in its model, and how large.
#[derive(Clone, Copy, Debug)]
pub struct Siting {
    /// Width, height and depth in metres.
    pub size: Vec3,
    pub room_from_model: DAffine3,
}

impl Siting {
    /// `bounds` are in model units, each of which is `scale` metres.
    fn new(bounds: [Vec3; 2], front: Side, scale: f32) -> Self {
        let [low, high] = bounds.map(|corner| corner.as_dvec3());
        let outward = front.outward().as_dvec3();
        let turn = DMat3::from_cols(DVec3::Y.cross(outward), DVec3::Y, outward).transpose()
            * f64::from(scale);
        let origin = (low.midpoint(high) + outward * (high - low) / 2.0).with_y(low.y);
        Self {
            size: (turn * (high - low)).abs().as_vec3(),
            room_from_model: DAffine3::from_mat3(turn) * DAffine3::from_translation(-origin),
        }
    }
}

impl Builder<'_> {
    /// Loads the model only if `bounds` or `front` must be found from it.
    pub fn site(&mut self) -> Result<Siting> {
        let entry = self.entry;
        let siting = match (&entry.model, entry.bounds, entry.front) {
            (None, ..) => {
                Siting { size: entry.size.unwrap_or_default(), room_from_model: DAffine3::IDENTITY }
            }
            (_, Some(bounds), Some(front)) => Siting::new(bounds, front, entry.scale),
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

    fn site_by_looking(&mut self, path: &str) -> Result<Siting> {
        let entry = self.entry;
        let model = self.models.get(&self.source.sibling(path), &entry.hide, entry.up)?;
        let bounds = entry
            .bounds
            .or(model.mesh.bounds())
            .with_context(|| format!("{path} has no triangles"))?;
        let inside = walls::inside(&model.mesh, bounds);
        let inset = (inside[0] - bounds[0]).max(bounds[1] - inside[1]).max_element() * entry.scale;
        if entry.bounds.is_none() && inset > SHELL_THICKNESS {
            self.notify(format!(
                "its walls stand up to {inset:.2} m inside the model's bounds; it will look better with `bounds = [{:.3}, {:.3}]`",
                inside[0], inside[1]
            ));
        }
        let front = entry.front.unwrap_or_else(|| {
            let front = walls::likely_front(&model.mesh, entry.bounds.unwrap_or(inside));
            self.notify(format!("no `front` is given; using the most open side, \"{front}\""));
            front
        });
        Ok(Siting::new(bounds, front, entry.scale))
    }
}
