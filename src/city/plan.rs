//! The street plan: a grid of blocks, each drawn from the seed and its own coordinates alone.

use std::ops::Range;

use anyhow::Result;
use glam::{DAffine3, DVec2, DVec3, IVec2};

use super::assembly::{Assembly, Piece, pose};
use super::kit::Kit;
use super::office::Tower;
use super::terrace::{self, Quarter};
use super::traffic::{self, Car};
use crate::hash::Chance;

/// The square takes this block and the one north of it, and so closes the street along z = 0.
const SQUARE: IVec2 = IVec2::new(1, 0);

/// Where bunting crosses the high street, in metres.
const BUNTING: [f64; 3] = [38.0, 54.0, 70.0];
const BUNTING_HEIGHT: f64 = 7.9;

/// Metres by which the country lies under the roads, whose edges it passes beneath.
const COUNTRY_DROP: f64 = 0.1;

/// Which blocks there are. Block (0, 0) has its north-west corner at the origin.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub kit: &'a Kit,
    chance: Chance,
    along_x: Range<i32>,
    along_z: Range<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub ground: Assembly,
    /// Whether the ground is drawn in detail from anywhere, as the square is for its church.
    pub is_landmark: bool,
    /// Of its pieces, the streets and what lies between them.
    pub floors: Option<[Piece; 2]>,
    pub buildings: Vec<Assembly>,
    pub cars: Vec<Car>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Land {
    Terraces(Quarter),
    Office(Tower),
    Gardens,
    Square,
    /// The half of the square that [`SQUARE`] builds.
    Taken,
}

impl<'a> Plan<'a> {
    /// A grid centred on the origin, with any odd block to the east and south.
    pub fn new(kit: &'a Kit, blocks: [u32; 2], chance: Chance) -> Self {
        let [along_x, along_z] = blocks.map(|n| n as i32).map(|n| -(n / 2)..n - n / 2);
        Self { kit, chance, along_x, along_z }
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.along_z.clone().flat_map(|z| self.along_x.clone().map(move |x| IVec2::new(x, z)))
    }

    /// The block that [`Self::cells`] gives in this place.
    pub fn cell(&self, index: usize) -> IVec2 {
        let across = self.along_x.len();
        self.corners()[0] + IVec2::new((index % across) as i32, (index / across) as i32)
    }

    /// The block that is nearest to a point, and those round it.
    pub fn cells_near(&self, point: DVec3) -> impl Iterator<Item = IVec2> {
        let [low, high] = self.corners();
        let cell = (DVec2::new(point.x, point.z) / self.kit.grid.pitch).floor().as_ivec2();
        let nearest = cell.clamp(low, high - 1);
        self.cells().filter(move |&other| (other - nearest).abs().max_element() <= 1)
    }

    pub fn block(&self, cell: IVec2) -> Result<Block> {
        let kit = self.kit;
        let chance = self.chance.part(cell.x.into()).part(cell.y.into());
        let land = self.land(cell, chance);
        let middle =
            cell.as_dvec2() + DVec2::new(0.5, if land == Land::Square { 0.0 } else { 0.5 });
        let world_from_block = pose(self.point(middle), 0.0);
        let mut ground = Assembly::new(kit, chance.about("ground"))?;
        let is_landmark = matches!(land, Land::Square | Land::Taken);
        let (streets, inside, buildings) = match land {
            Land::Terraces(quarter) => {
                ("streets", "court", terrace::block(kit, quarter, world_from_block, chance)?)
            }
            Land::Office(tower) => {
                ("streets", "plaza", vec![tower.build(kit, world_from_block, chance)?])
            }
            Land::Gardens => ("streets", "gardens", Vec::new()),
            Land::Square => ("square-streets", "square", Vec::new()),
            Land::Taken => {
                return Ok(Block {
                    ground,
                    is_landmark,
                    floors: None,
                    buildings: Vec::new(),
                    cars: Vec::new(),
                });
            }
        };
        let streets = ground.add(kit, streets, world_from_block)?;
        let inside = ground.add(kit, inside, world_from_block)?;
        // Bunting needs a wall on both sides, which only the fixed centre can promise.
        if land == Land::Terraces(Quarter::HighStreet) {
            for x in BUNTING {
                ground.add(kit, "bunting", pose(DVec3::new(x, BUNTING_HEIGHT, 0.0), 0.0))?;
            }
        }
        let cars = traffic::round(kit, &streets, chance)?;
        Ok(Block { ground, is_landmark, floors: Some([streets, inside]), buildings, cars })
    }

    /// The town's centre is the same for every seed, so that its streets can be relied on in shots.
    fn land(&self, cell: IVec2, chance: Chance) -> Land {
        match (cell.x, cell.y) {
            (0, -1) => Land::Terraces(Quarter::HighStreet),
            (0, 0) => Land::Terraces(Quarter::Low),
            (-1, -1) => Land::Office(Tower::HEADQUARTERS),
            (-1, 0) => Land::Gardens,
            _ if cell == SQUARE && self.along_z.contains(&(SQUARE.y - 1)) => Land::Square,
            _ if cell == SQUARE => Land::Gardens,
            _ if cell == SQUARE - IVec2::Y => Land::Taken,
            _ => match chance.about("land").unit() {
                ..0.07 => Land::Gardens,
                ..0.14 => Land::Office(Tower::drawn(chance)),
                ..0.5 => Land::Terraces(Quarter::Georgian),
                _ => Land::Terraces(Quarter::Tenements),
            },
        }
    }

    /// The far side of the outermost streets, and the country out to the horizon.
    pub fn outskirts(&self) -> Result<Assembly> {
        let kit = self.kit;
        let mut outskirts = Assembly::new(kit, self.chance.about("outskirts"))?;
        let [low, high] = self.corners().map(|corner| corner.as_dvec2());
        let mut put =
            |role, x, z, yaw| outskirts.add(kit, role, pose(self.point((x, z).into()), yaw));
        for x in self.along_x.clone().map(|x| f64::from(x) + 0.5) {
            put("edge-long", x, low.y, 0.0)?;
            put("edge-long", x, high.y, 180.0)?;
        }
        for z in self.along_z.clone().map(|z| f64::from(z) + 0.5) {
            put("edge-short", low.x, z, 90.0)?;
            put("edge-short", high.x, z, 270.0)?;
        }
        put("edge-corner", low.x, low.y, 0.0)?;
        put("edge-corner", low.x, high.y, 90.0)?;
        put("edge-corner", high.x, high.y, 180.0)?;
        put("edge-corner", high.x, low.y, 270.0)?;
        let middle = self.point((low + high) / 2.0).with_y(kit.grid.road_level - COUNTRY_DROP);
        let reach = self.point((high - low) / 2.0);
        let stretch = DAffine3::from_scale(reach.with_y(reach.x.min(reach.z)));
        outskirts.add(kit, "country", pose(middle, 0.0) * stretch)?;
        Ok(outskirts)
    }

    pub fn corners(&self) -> [IVec2; 2] {
        let (x, z) = (&self.along_x, &self.along_z);
        [IVec2::new(x.start, z.start), IVec2::new(x.end, z.end)]
    }

    fn point(&self, blocks: DVec2) -> DVec3 {
        let metres = blocks * self.kit.grid.pitch;
        DVec3::new(metres.x, 0.0, metres.y)
    }
}
