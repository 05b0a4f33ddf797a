//! How rooms are drawn: the tiers, their thresholds and the switches.

use glam::Vec2;
use glam::Vec3;

use super::bake::Baseline;
use super::layout;

/// Which tiers draw the rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiers {
    /// Each room by the tier that suits its size on screen.
    #[default]
    Hybrid,
    /// Rays into the real triangles.
    Traced,
    /// A march through the room's bake.
    Parallax,
    /// The room's mean light, with no march.
    Flat,
    /// A published method. It needs [`Interiors::bake_baselines`](super::Interiors::bake_baselines).
    Baseline(Baseline),
    /// A baseline that rasterizes the real triangles, and leaves the farthest rooms to the flat tier.
    /// It needs [`Interiors::bake_raster`](super::Interiors::bake_raster).
    Raster,
}

/// What is shown in place of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// The picture itself.
    #[default]
    Off,
    /// The distance from the eye.
    Depth,
    /// Shading normals, in world space.
    Normals,
    /// The colour of surfaces, without light.
    Albedo,
    /// How many cells, columns or texels a march has tested.
    Steps,
    /// The rooms' light from above the horizon.
    Sky,
    /// Their light from below it.
    Ground,
    /// The light of their own lamps.
    Lamps,
    /// That of their screens.
    Screens,
    /// That of the sun, or at night of a street lamp.
    Sun,
}

impl DebugView {
    /// Every view.
    pub const ALL: &[Self] = &[
        Self::Off,
        Self::Depth,
        Self::Normals,
        Self::Albedo,
        Self::Steps,
        Self::Sky,
        Self::Ground,
        Self::Lamps,
        Self::Screens,
        Self::Sun,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Depth => "depth",
            Self::Normals => "normals",
            Self::Albedo => "albedo",
            Self::Steps => "steps",
            Self::Sky => "sky",
            Self::Ground => "ground",
            Self::Lamps => "lamps",
            Self::Screens => "screens",
            Self::Sun => "sun",
        }
    }

    /// If not, it shows linear colours from 0 to 1, which should get no exposure and no tone curve.
    pub fn shows_light(self) -> bool {
        self.number() <= layout::DEBUG_OFF
    }

    /// Its `DEBUG_` constant in the shaders.
    pub(super) fn number(self) -> u32 {
        match self {
            Self::Off => layout::DEBUG_OFF,
            Self::Depth => layout::DEBUG_DEPTH,
            Self::Normals => layout::DEBUG_NORMALS,
            Self::Albedo => layout::DEBUG_ALBEDO,
            Self::Steps => layout::DEBUG_STEPS,
            Self::Sky => layout::DEBUG_SKY,
            Self::Ground => layout::DEBUG_GROUND,
            Self::Lamps => layout::DEBUG_LAMPS,
            Self::Screens => layout::DEBUG_SCREENS,
            Self::Sun => layout::DEBUG_SUN,
        }
    }
}

/// How rooms are drawn. It may change from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shading {
    /// Which tiers are used.
    pub tiers: Tiers,
    /// Pixels per metre from which a room is wholly traced. The cross-fade starts at half of it.
    pub traced_above: f32,
    /// Pixels per metre under which a room is wholly flat. The cross-fade ends at three times that.
    pub flat_below: f32,
    /// How much the glass's reflectance is raised at grazing angles: 0 is real glass, and 1 the
    /// most.
    pub grazing_boost: f32,
    /// How far daylight is raised in rooms with small windows: 0 is physical, and at 1 a room is
    /// as bright as if its whole front were glass.
    pub daylight_lift: f32,
    /// Whether the sun shines into rooms.
    pub sun_in_rooms: bool,
    /// Whether smooth surfaces in near rooms reflect.
    pub gloss: bool,
    /// Whether the outdoors shows through a corner room's second window.
    pub see_through: bool,
    /// Whether things move and screens flicker.
    pub motion: bool,
    /// Whether rooms have their people.
    pub people: bool,
    /// Whether a near room's ambient light is solved for its own windows and colours.
    pub radiosity: bool,
    /// Whether panes are coloured by tier: traced red, parallax green and flat blue.
    pub tier_colours: bool,
    /// What is shown in place of the picture.
    pub debug_view: DebugView,
}

impl Default for Shading {
    fn default() -> Self {
        Self {
            tiers: Tiers::default(),
            traced_above: 64.0,
            flat_below: 0.75,
            grazing_boost: 0.25,
            daylight_lift: 1.0,
            sun_in_rooms: true,
            gloss: true,
            see_through: true,
            motion: true,
            people: true,
            radiosity: true,
            tier_colours: false,
            debug_view: DebugView::Off,
        }
    }
}

impl Shading {
    /// The pixels per metre between which the flat tier fades into the parallax tier.
    pub(super) fn flat_band(&self) -> Vec2 {
        Vec2::new(1.0, 3.0) * self.flat_below.max(1e-6)
    }

    /// The weights of traced, parallax and flat, or zero to let each room's size choose.
    pub(super) fn forced_tiers(&self) -> Vec3 {
        match self.tiers {
            Tiers::Hybrid | Tiers::Raster => Vec3::ZERO,
            Tiers::Traced => Vec3::X,
            Tiers::Parallax | Tiers::Baseline(_) => Vec3::Y,
            Tiers::Flat => Vec3::Z,
        }
    }

    /// A solution is of all the light together, so the debug views of its terms have none.
    pub(super) fn has_radiosity(&self) -> bool {
        self.radiosity && self.debug_view == DebugView::Off && self.tiers != Tiers::Flat
    }

    pub(super) fn feature_bits(&self) -> u32 {
        let switches = [
            (self.sun_in_rooms, layout::FEATURE_SUN_IN_ROOMS),
            (self.gloss, layout::FEATURE_GLOSS),
            (self.see_through && self.debug_view == DebugView::Off, layout::FEATURE_SEE_THROUGH),
            (self.motion, layout::FEATURE_MOTION),
            (self.people, layout::FEATURE_PEOPLE),
            (self.has_radiosity(), layout::FEATURE_RADIOSITY),
            (self.tier_colours, layout::FEATURE_TIER_COLOURS),
        ];
        switches.iter().filter(|(is_on, _)| *is_on).map(|(_, bit)| bit).sum()
    }
}
