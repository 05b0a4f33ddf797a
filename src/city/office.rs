//! A glass office block.

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::assembly::{Address, Assembly, Massing, pose};
use super::kit::{Coursing, Kit};
use crate::hash::Chance;
use crate::interiors::Frame;

/// The bays that a stone pier takes up.
const PIER: usize = 4;

/// Metres from the top floor's ceiling to the roof deck.
const DECK_RISE: f64 = 0.2;

/// Its measures are in bays, of which a room takes three or four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower {
    width: usize,
    depth: usize,
    /// Over the ground floor.
    storeys: i32,
}

/// A stretch of a facade.
#[derive(Clone, Copy)]
enum Stretch {
    Glass(usize),
    Pier,
}

impl Tower {
    /// As wide as its block, with an unbroken glass face to the south.
    pub const HEADQUARTERS: Self = Self { width: 48, depth: 16, storeys: 13 };

    pub fn drawn(chance: Chance) -> Self {
        Self {
            width: 24 + 4 * chance.about("width").index(5),
            depth: 20 + 4 * chance.about("depth").index(2),
            storeys: 5 + chance.about("storeys").index(9) as i32,
        }
    }

    /// It stands on the block's southern building line.
    pub fn build(self, kit: &Kit, world_from_block: DAffine3, chance: Chance) -> Result<Assembly> {
        let mut tower = Assembly::new(kit, chance.about("tower"))?;
        let metal = kit.colour("metal", chance)?;
        (tower.tints[1], tower.tints[2], tower.frame) = (metal, metal, Frame::Office);
        let bay = kit.typical("office-pier.upper")?.width / PIER as f64;
        let size = DVec3::new(self.width as f64 * bay, 1.0, self.depth as f64 * bay);
        let world_from_tower =
            world_from_block * pose(DVec3::Z * (kit.grid.plot.y - size.z) / 2.0, 0.0);
        let mut floor = 0.0;
        for storey in 0..=self.storeys + 1 {
            let level = match storey {
                0 => "ground",
                _ if storey <= self.storeys => "upper",
                _ => "roof",
            };
            for facade in 0..4 {
                let (length, out) =
                    if facade % 2 == 0 { (size.x, size.z) } else { (size.z, size.x) };
                let world_from_wall = world_from_tower
                    * pose(DVec3::ZERO, 90.0 * f64::from(facade))
                    * pose(DVec3::new(-length / 2.0, floor, out / 2.0), 0.0);
                let (street_level, top_floor) = (storey == 0, storey == self.storeys);
                let address = Address { facade, storey, bay: 0, street_level, top_floor };
                self.put_row(kit, &mut tower, level, world_from_wall, address)?;
            }
            if level != "roof" {
                floor += kit.typical(&format!("office-pier.{level}"))?.height;
            }
        }
        let world_from_deck = world_from_tower * pose(DVec3::Y * (floor + DECK_RISE), 0.0);
        tower.add(kit, "deck", world_from_deck * DAffine3::from_scale(size))?;
        for way in [-1.0, 1.0] {
            let plant = pose(DVec3::X * way * size.x / 5.0, 45.0 + 45.0 * way);
            tower.add(kit, "plant", world_from_deck * plant)?;
        }
        let world_from_box = world_from_tower * pose(size * DVec3::new(-0.5, 0.0, 0.5), 0.0);
        tower.massing = Some(Massing { world_from_box, size: size.with_y(floor), ends: None });
        Ok(tower)
    }

    fn put_row(
        self,
        kit: &Kit,
        tower: &mut Assembly,
        level: &str,
        world_from_wall: DAffine3,
        address: Address,
    ) -> Result<()> {
        let chance = tower.chance.about("walls").part(address.facade.into());
        let columns =
            self.stretches(address.facade).into_iter().flat_map(|stretch| match stretch {
                Stretch::Pier => vec!["office-pier"],
                Stretch::Glass(bays) => partition(bays, chance.part(address.storey.into())),
            });
        let mut left = 0.0;
        for (column, bay) in columns.zip(0..) {
            let role = format!("{column}.{level}");
            let width = kit.typical(&role)?.width;
            let world_from_module = world_from_wall * pose(DVec3::X * (left + width / 2.0), 0.0);
            let coursing = Coursing { across: 0, up: (address.storey + bay) as usize };
            tower.add_at(kit, &role, world_from_module, Address { bay, ..address }, coursing)?;
            left += width;
        }
        Ok(())
    }

    /// Piers stand beside the front and back rooms, and before the lifts in the middle of the back.
    fn stretches(self, facade: i32) -> Vec<Stretch> {
        match facade {
            0 => vec![Stretch::Glass(self.width)],
            2 => {
                let piers = self.width / (3 * PIER);
                let wing = Stretch::Glass((self.width - piers * PIER) / 2);
                [vec![wing], vec![Stretch::Pier; piers], vec![wing]].concat()
            }
            _ => vec![Stretch::Pier, Stretch::Glass(self.depth - 2 * PIER), Stretch::Pier],
        }
    }
}

/// Rooms of three and four bays that take up `bays`, which is at least six.
fn partition(mut bays: usize, chance: Chance) -> Vec<&'static str> {
    let leaves_whole_rooms = |rest: Option<usize>| !matches!(rest, None | Some(1 | 2 | 5));
    let mut columns = Vec::new();
    while bays > 0 {
        let fitting: Vec<_> = [(3, "office-3"), (4, "office-4"), (4, "office-4")]
            .into_iter()
            .filter(|&(width, _)| leaves_whole_rooms(bays.checked_sub(width)))
            .collect();
        let &(width, column) = chance.part(bays as i64).pick(&fitting);
        columns.push(column);
        bays -= width;
    }
    columns
}
