//! What rooms are for, and where in a building each use belongs.

use super::{Purpose, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Living,
    Dining,
    Kitchen,
    Study,
    Bedroom,
    Bathroom,
    Stair,
    Landing,
    Office,
    /// A bay of an open-plan floor.
    OpenPlan,
    Lobby,
    Shop,
    Display,
    Restaurant,
    Pub,
    /// A use that has no rules.
    Other,
}

/// How well a use suits a slot, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suitability {
    Wanted,
    Allowed,
    /// Taken only when the building has nothing else.
    OutOfPlace,
}

impl Usage {
    pub fn named(name: &str) -> Self {
        match name {
            "living" => Self::Living,
            "dining" => Self::Dining,
            "kitchen" => Self::Kitchen,
            "study" => Self::Study,
            "bedroom" => Self::Bedroom,
            "bathroom" => Self::Bathroom,
            "stair" => Self::Stair,
            "landing" => Self::Landing,
            "office" => Self::Office,
            "open-plan" => Self::OpenPlan,
            "lobby" => Self::Lobby,
            "shop" => Self::Shop,
            "display" => Self::Display,
            "restaurant" => Self::Restaurant,
            "pub" => Self::Pub,
            _ => Self::Other,
        }
    }

    pub fn is_trade(self) -> bool {
        matches!(self, Self::Shop | Self::Display | Self::Restaurant | Self::Pub)
    }

    pub fn is_workplace(self) -> bool {
        matches!(self, Self::Office | Self::OpenPlan | Self::Lobby)
    }

    pub fn suitability(self, slot: &Slot) -> Suitability {
        let out_of_place = match self {
            Self::Bedroom => slot.street_level && !slot.top_floor,
            Self::Stair => slot.top_floor,
            Self::Landing => slot.street_level,
            Self::Lobby => !slot.street_level,
            // Bays are laid out floor by floor, and not slot by slot.
            Self::OpenPlan => true,
            _ => self.is_trade() && !(slot.street_level && slot.purpose == Purpose::Any),
        };
        let wanted = match slot.purpose {
            Purpose::Hall => matches!(self, Self::Stair | Self::Landing | Self::Lobby),
            _ => self.is_trade(),
        };
        match (out_of_place, wanted) {
            (true, _) => Suitability::OutOfPlace,
            (false, true) => Suitability::Wanted,
            (false, false) => Suitability::Allowed,
        }
    }

    /// How common it is on the slot's storey, relative to other uses.
    pub fn frequency(self, slot: &Slot) -> f32 {
        let (street, between, top) = match self {
            Self::Living => (1.4, 1.2, 0.7),
            Self::Dining | Self::Kitchen => (1.0, 0.6, 0.3),
            Self::Study => (0.7, 0.7, 0.7),
            Self::Bedroom => (1.0, 1.0, 1.6),
            Self::Bathroom => (0.05, 0.2, 0.3),
            Self::Stair | Self::Landing => (0.25, 0.15, 0.15),
            Self::Lobby => (2.0, 1.0, 1.0),
            Self::Display => (0.6, 0.6, 0.6),
            _ => (1.0, 1.0, 1.0),
        };
        match (slot.street_level, slot.top_floor) {
            (true, _) => street,
            (false, false) => between,
            (false, true) => top,
        }
    }
}
