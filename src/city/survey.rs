//! What is kept of a block when the camera is far from it.

use anyhow::Result;

use super::assembly::{Assembly, Piece};
use super::hull::BlockHull;
use super::kit::Form;
use super::letting::{Letting, Tenants};
use super::plan::Block;
use crate::scene::cells::Census;
use crate::scene::file::CityEntry;

/// Windows count from the block's first.
pub struct Survey {
    pub tenants: Tenants,
    /// For each piece of each building.
    pub first_windows: Vec<u32>,
    pub hull: BlockHull,
    pub census: Census,
    /// Those that it uses, each once.
    pub modules: Vec<usize>,
    pub landmark: Option<Assembly>,
}

impl Survey {
    pub fn of(block: Block, letting: &Letting, forms: &[Form], entry: &CityEntry) -> Result<Self> {
        let (mut tenants, mut first_windows) = (Tenants::default(), Vec::new());
        let mut hull = BlockHull::default();
        for building in &block.buildings {
            let power = entry.power && !letting.wishes.outages.contains(&building.chance);
            let own = letting.move_in(&mut tenants, building, power)?;
            hull.add_building(letting.kit, forms, building, &own);
            first_windows.extend(own);
        }
        let ground = (!block.is_landmark).then_some(&block.ground);
        if let Some((ground, floors)) = ground.zip(block.floors) {
            hull.add_ground(letting.kit, forms, ground, floors);
        }

        let standing = block.buildings.iter().chain(ground).flat_map(|assembly| &assembly.pieces);
        let cars = block.cars.iter().filter(|_| entry.traffic).map(|car| &car.piece);
        let pieces: Vec<&Piece> = standing.clone().chain(cars.clone()).collect();
        let wired = pieces.iter().filter(|piece| piece.wired);
        let census = Census {
            instances: standing.count(),
            vehicles: cars.count(),
            triangles: pieces.iter().map(|piece| forms[piece.module].triangles()).sum(),
            lights: wired.map(|piece| forms[piece.module].lights.len()).sum(),
        };
        let mut modules: Vec<usize> = pieces.iter().map(|piece| piece.module).collect();
        modules.sort_unstable();
        modules.dedup();
        let landmark = block.is_landmark.then_some(block.ground);
        Ok(Self { tenants, first_windows, hull, census, modules, landmark })
    }
}
