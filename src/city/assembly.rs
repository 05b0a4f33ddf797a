//! Modules put together, as plain data that no world has yet been given.

use anyhow::Result;
use glam::{DAffine3, DVec3, Vec3};

use super::house::End;
use super::kit::{Coursing, Kit};
use crate::hash::Chance;
use crate::interiors::Frame;
use crate::mesh::TINTS;

/// Cars that stand in sockets are parked, so their lamps stay off.
pub const CAR: &str = "car";

/// Metres of street for each of the modules that take turns: just under the narrowest shop.
const TURN_LENGTH: f64 = 5.7;

/// A building, or the ground of a block, with all that is attached to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Assembly {
    pub chance: Chance,
    /// Stone, doors and window frames.
    pub tints: [Vec3; TINTS],
    pub frame: Frame,
    pub pieces: Vec<Piece>,
    /// Its box and roof, if it is a building.
    pub massing: Option<Massing>,
}

/// A building as a box with a roof. It stands over X from 0 and Z up to 0, and its front faces +Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Massing {
    pub world_from_box: DAffine3,
    /// Its size up to the eaves.
    pub size: DVec3,
    /// A house's left and right ends. Without them it stands free and its roof is flat.
    pub ends: Option<[End; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// An index into [`Kit::modules`].
    pub module: usize,
    pub world_from_module: DAffine3,
    pub tints: [Vec3; TINTS],
    pub coursing: Coursing,
    /// Pieces with the same address look into the same room.
    pub address: Address,
    /// Whether its lamps are ever switched on.
    pub wired: bool,
}

/// Where a piece is in its building.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub facade: i32,
    pub storey: i32,
    pub bay: i32,
    pub street_level: bool,
    pub top_floor: bool,
}

/// A turn of `degrees` from +Z towards +X, then a move.
pub fn pose(position: DVec3, degrees: f64) -> DAffine3 {
    DAffine3::from_translation(position) * DAffine3::from_rotation_y(degrees.to_radians())
}

impl Assembly {
    pub fn new(kit: &Kit, chance: Chance) -> Result<Self> {
        let [stone, door, frame] = ["stone", "door", "frame"].map(|name| kit.colour(name, chance));
        Ok(Self {
            chance,
            tints: [stone?, door?, frame?],
            frame: Frame::None,
            pieces: Vec::new(),
            massing: None,
        })
    }

    /// Adds a module that has no windows.
    pub fn add(&mut self, kit: &Kit, role: &str, world_from_module: DAffine3) -> Result<Piece> {
        self.add_at(kit, role, world_from_module, Address::default(), Coursing::default())
    }

    /// Adds one of the modules that have this role, and dresses its sockets.
    pub fn add_at(
        &mut self,
        kit: &Kit,
        role: &str,
        world_from_module: DAffine3,
        address: Address,
        coursing: Coursing,
    ) -> Result<Piece> {
        let chance = self.chance.about("piece").part(self.pieces.len() as i64);
        let module = kit.choose(role, chance)?;
        let tints = self.tints;
        let piece = Piece { module, world_from_module, tints, coursing, address, wired: true };
        self.attach(kit, piece, chance)
    }

    fn attach(&mut self, kit: &Kit, mut piece: Piece, chance: Chance) -> Result<Piece> {
        let module = &kit.modules[piece.module];
        if let Some(palette) = &module.palette {
            piece.tints[1] = kit.colour(palette, chance)?;
        }
        if module.loose {
            let yaw = chance.about("yaw").between(0.0, 360.0).into();
            let scale = DVec3::splat(chance.about("scale").between(0.82, 1.12).into());
            piece.world_from_module *= pose(DVec3::ZERO, yaw) * DAffine3::from_scale(scale);
        }
        self.pieces.push(piece);
        for (socket, index) in module.sockets.iter().zip(0..) {
            let chance = chance.part(index);
            if chance.about("taken").unit() < socket.chance {
                let module = if socket.in_turn {
                    let place = piece.world_from_module.translation;
                    kit.in_turn(&socket.role, ((place.x + place.z) / TURN_LENGTH).floor() as i64)
                } else {
                    kit.choose(&socket.role, chance)
                };
                let mut world_from_module = piece.world_from_module * pose(socket.at, socket.yaw);
                // A mirrored wall does not mirror the lettering on it.
                world_from_module.x_axis *= piece.world_from_module.matrix3.determinant().signum();
                let attached = Piece {
                    module: module?,
                    world_from_module,
                    coursing: Coursing::default(),
                    wired: socket.role != CAR,
                    ..piece
                };
                self.attach(kit, attached, chance)?;
            }
        }
        Ok(piece)
    }
}
