//! What is kept of a block when the camera is far from it.

use anyhow::Result;

use super::assembly::{Assembly, Piece};
use super::assignment::Assigner;
use super::hlod::BlockProxy;
use super::kit::Form;
use super::plan::Block;
use crate::placement::direction::Planned;
use crate::scene::cells::Census;
use crate::scene::file::CityEntry;

/// Window indices count from the block's first window.
pub struct Survey {
    pub assigned: Planned,
    /// The first window of each piece of each building.
    pub first_windows: Vec<u32>,
    pub proxy: BlockProxy,
    pub census: Census,
    /// The kit's modules that the block uses, each once.
    pub modules: Vec<usize>,
    pub landmark: Option<Assembly>,
}

impl Survey {
    pub fn of(
        block: Block,
        assigner: &Assigner,
        forms: &[Form],
        entry: &CityEntry,
    ) -> Result<Self> {
        let (mut assigned, mut first_windows) = (Planned::default(), Vec::new());
        let mut proxy = BlockProxy::default();
        for building in &block.buildings {
            let power = entry.power && !assigner.overrides.outages.contains(&building.chance);
            let own = assigner.assign(&mut assigned, building, power)?;
            proxy.add_building(assigner.kit, forms, building, &own);
            first_windows.extend(own);
        }
        assigned.vary(assigner.offers);
        proxy.add_street_lamps(assigner.kit, forms, &block.ground);
        let ground = (!block.is_landmark).then_some(&block.ground);
        if let Some((ground, floors)) = ground.zip(block.floors) {
            proxy.add_ground(assigner.kit, forms, ground, floors);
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
        Ok(Self { assigned, first_windows, proxy, census, modules, landmark })
    }
}
