//! The part of a world that is too large to hold in detail: a grid of cells, each of which is made
//! when the camera comes near, and stands as an HLOD proxy of a few triangles until then.

use std::fmt::Debug;
use std::ops::Range;

use anyhow::Result;
use glam::{DVec2, UVec2, Vec2};

use crate::interiors::Schedule;
use crate::mesh::{Light, Mesh};
use crate::scene::traffic::Vehicle;
use crate::scene::world::{Instance, OutdoorLight};

/// Pairs are along X and Z. Cells are numbered along X first.
#[derive(Debug)]
pub struct Cells {
    pub counts: UVec2,
    /// The least corner of the first cell.
    pub corner: DVec2,
    pub pitch: DVec2,
    /// Of each thing, the most that any one cell has.
    pub most: Census,
    pub total: Census,
    pub proxy: Proxy,
    pub maker: Box<dyn CellMaker>,
}

pub trait CellMaker: Debug + Send + Sync {
    /// Gives the same cell every time. Its shapes, windows and rooms are already in the world.
    fn make(&self, cell: usize) -> Result<Cell>;
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub instances: Vec<Instance>,
    pub lights: Vec<OutdoorLight>,
    pub vehicles: Vec<Vehicle>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub instances: usize,
    pub vehicles: usize,
    /// These two count the vehicles' as well.
    pub triangles: usize,
    pub lights: usize,
}

impl Census {
    pub fn combined(self, other: Self, combine: fn(usize, usize) -> usize) -> Self {
        Self {
            instances: combine(self.instances, other.instances),
            vehicles: combine(self.vehicles, other.vehicles),
            triangles: combine(self.triangles, other.triangles),
            lights: combine(self.lights, other.lights),
        }
    }
}

/// The HLOD proxy: all cells as seen from far away. It lies just inside the detailed surfaces, so that a ray may
/// leave one of those and meet only the proxy.
#[derive(Debug)]
pub struct Proxy {
    /// In world space. Vertex colours are albedos, with the share of lamplight as alpha. The one
    /// material is what rays take it for when they only bounce.
    pub mesh: Mesh,
    pub face_of_triangle: Vec<u32>,
    pub faces: Vec<ProxyFace>,
    pub panes: Vec<ProxyPane>,
    /// Those of each cell, in world space. All are alike.
    pub street_lamps: Vec<Vec<Light>>,
    /// When its lamplight shows.
    pub glow: Schedule,
}

#[derive(Clone, Debug)]
pub struct ProxyFace {
    pub cell: u32,
    /// Of [`Proxy::panes`], sorted by their left edges.
    pub panes: Range<u32>,
}

/// A rectangle in the UVs of a face, which are metres along and up it.
#[derive(Clone, Copy, Debug)]
pub struct ProxyPane {
    pub low: Vec2,
    pub high: Vec2,
    pub window: u32,
}
