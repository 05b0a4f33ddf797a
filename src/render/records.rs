//! The world's plain data as the GPU's records. Positions become relative to an anchor.

use glam::{Affine3A, DVec3, Vec3, Vec3Swizzles};

use super::layout::{
    GpuInstance, GpuLamp, GpuLight, GpuProxyFace, GpuProxyPane, NONE, StreetLamps,
};
use crate::mesh::{Light, Spot};
use crate::scene::cells::{Cells, Proxy};
use crate::scene::world::Instance;

impl GpuInstance {
    /// The record of an unused slot in the instance table.
    pub fn none() -> Self {
        Self { mesh: NONE, ..Self::default() }
    }

    pub fn new(instance: &Instance, anchor: DVec3) -> Self {
        let axes = instance.world_from_shape.matrix3.as_mat3();
        Self {
            axis_x: axes.x_axis,
            axis_y: axes.y_axis,
            axis_z: axes.z_axis,
            origin: (instance.world_from_shape.translation - anchor).as_vec3(),
            mesh: instance.shape,
            first_window: instance.first_window,
            hours: instance.glow.hours(),
            slide: instance.slide,
            tints: instance.tints,
        }
    }

    pub fn pose(&self) -> Affine3A {
        Affine3A::from_cols(
            self.axis_x.into(),
            self.axis_y.into(),
            self.axis_z.into(),
            self.origin.into(),
        )
    }

    /// One of its lights, which is given in its mesh's space. It ends where it gives `faintest_lux`.
    pub fn lamp(&self, light: &Light, radius: f32, faintest_lux: f32) -> GpuLamp {
        let pose = self.pose();
        let turned = |spot: Spot| Spot {
            direction: pose.transform_vector3(spot.direction).normalize_or_zero(),
            ..spot
        };
        let position = pose.transform_point3(light.position);
        let placed = Light { position, candela: light.candela, spot: light.spot.map(turned) };
        GpuLamp {
            light: GpuLight { radius, ..GpuLight::outdoors(&placed, faintest_lux) },
            hours: self.hours,
            glowing_patch: NONE,
            ..GpuLamp::default()
        }
    }
}

pub fn gpu_proxy(proxy: &Proxy) -> (Vec<GpuProxyFace>, Vec<GpuProxyPane>) {
    let faces = proxy.faces.iter().map(|face| {
        let panes = &proxy.panes[face.panes.start as usize..face.panes.end as usize];
        let widest = panes.iter().map(|pane| pane.high.x - pane.low.x).fold(0.0, f32::max);
        GpuProxyFace {
            cell: face.cell,
            first_pane: face.panes.start,
            end_pane: face.panes.end,
            widest,
        }
    });
    let panes = proxy.panes.iter().map(|pane| GpuProxyPane {
        low: pane.low,
        high: pane.high,
        window: pane.window,
    });
    (faces.collect(), panes.collect())
}

/// The record without its addresses, the lamps' positions, and where each cell's start.
pub fn gpu_street_lamps(cells: &Cells, anchor: DVec3) -> (StreetLamps, Vec<Vec3>, Vec<u32>) {
    let (mut positions, mut starts) = (Vec::new(), vec![0]);
    for lamps in &cells.proxy.street_lamps {
        positions.extend(lamps.iter().map(|lamp| (lamp.position.as_dvec3() - anchor).as_vec3()));
        starts.push(positions.len() as u32);
    }
    let first = cells.proxy.street_lamps.iter().flatten().next();
    let record = StreetLamps {
        corner: (cells.corner - anchor.xz()).as_vec2(),
        pitch: cells.pitch.as_vec2(),
        cells: cells.counts,
        candela: first.map_or(Vec3::ZERO, |lamp| lamp.candela),
        height: positions.first().map_or(0.0, |position| position.y),
        ..StreetLamps::default()
    };
    (record, positions, starts)
}
