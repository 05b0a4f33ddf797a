//! How a picture is made.

use serde::{Deserialize, Serialize};

use crate::interiors::bake::Baseline;
use crate::interiors::{DebugView, Shading, Tiers};

/// The way in which rooms are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Each room by the tier that suits its size on screen.
    #[default]
    Hybrid,
    /// Rays into the real triangles.
    Traced,
    /// A DDA march through the room's baked brick map.
    Parallax,
    /// The room's mean light, with no march.
    Flat,
    /// Baseline: one picture on a box.
    Classic,
    /// Baseline: one depth map.
    Single,
    /// Baseline: one front and rear pair, tested at points.
    Dual,
    /// A path tracer that uses no baked data.
    Reference,
    /// Baseline: the real triangles, rasterized.
    Raster,
    /// The control: panes are dark glass, and nothing is done for rooms.
    None,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::Hybrid,
        Self::Traced,
        Self::Parallax,
        Self::Flat,
        Self::Classic,
        Self::Single,
        Self::Dual,
        Self::Reference,
        Self::Raster,
        Self::None,
    ];

    /// Its name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hybrid => "hybrid",
            Self::Traced => "traced",
            Self::Parallax => "parallax",
            Self::Flat => "flat",
            Self::Classic => "classic",
            Self::Single => "single",
            Self::Dual => "dual",
            Self::Reference => "reference",
            Self::Raster => "raster",
            Self::None => "none",
        }
    }
}

/// Where the parallax tier runs. The pictures are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParallaxStage {
    /// Over a list of pixels.
    #[default]
    Compute,
    /// In a fragment shader, drawn over the panes once the G-buffer is complete.
    Fragment,
}

/// How radiance becomes the light of a display. Both keep hues, and take bright lamps to white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMap {
    /// Like film, with a long shoulder.
    #[default]
    Agx,
    /// Khronos PBR Neutral, which leaves all but the brightest colours as they are.
    Neutral,
}

impl ToneMap {
    /// Every tone mapper.
    pub const ALL: &[Self] = &[Self::Agx, Self::Neutral];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agx => "agx",
            Self::Neutral => "neutral",
        }
    }
}

/// All that may change from one frame to the next but the camera and the hour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// How rooms are drawn.
    pub mode: Mode,
    /// Where the parallax tier runs.
    pub parallax_stage: ParallaxStage,
    /// Pixels per metre from which a room is wholly traced. The cross-fade starts at half of it.
    pub traced_above: f32,
    /// Pixels per metre under which a room is wholly flat. The cross-fade ends at three times that.
    pub flat_below: f32,
    /// Milliseconds that the traced tier may take in a frame of a sequence. `traced_above` then
    /// drifts to hold it, down to a quarter of its value.
    pub ray_budget: Option<f32>,

    /// EV100; `None` follows the hour, and the room that the eye is in.
    pub exposure: Option<f32>,
    /// The tone mapper.
    pub tone_map: ToneMap,
    /// How far reflections are raised at grazing angles: 0 is real glass, and 1 the most.
    pub grazing_boost: f32,
    /// How far daylight is raised in rooms with small windows: 0 is physical, and at 1 a room is
    /// as bright as if its whole front were glass.
    pub daylight_lift: f32,
    /// The share of light that spreads as bloom.
    pub bloom: f32,
    /// Whether the sky is left out where it is seen directly. A capture then has alpha.
    pub transparent: bool,
    /// Whether the sun shines into rooms.
    pub sun_in_rooms: bool,
    /// Whether glass reflects the real street, and not the sky alone, and near rooms have gloss.
    pub reflections: bool,
    /// Whether lit windows light what is outside them.
    pub spill: bool,
    /// Whether the outdoors shows through a corner room's second window.
    pub see_through: bool,
    /// Whether things move and screens flicker in rooms.
    pub motion: bool,
    /// Whether rooms have their people.
    pub people: bool,
    /// Whether a near room's ambient light is solved for its own windows and colours.
    pub radiosity: bool,
    /// Whether panes are coloured by tier: traced red, parallax green and flat blue.
    pub tier_colours: bool,
    /// Whether a frame of a sequence is blended with those before it. If not, it has no jitter either.
    pub taa: bool,
    /// What is shown in place of the picture. `reference` has none of these.
    pub debug_view: DebugView,
    /// From 1 to 4: a sequence at one sample is shaded at the picture's size over this, and TAA fills
    /// in the rest over time. Stills are never upscaled.
    pub upscale: f32,
    /// Whether to gather the `lamps` AOV, which costs a little.
    pub lamps_aov: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let Shading { traced_above, flat_below, grazing_boost, daylight_lift, .. } =
            Shading::default();
        Self {
            mode: Mode::default(),
            parallax_stage: ParallaxStage::default(),
            traced_above,
            flat_below,
            ray_budget: None,

            exposure: None,
            tone_map: ToneMap::default(),
            grazing_boost,
            daylight_lift,
            bloom: 0.05,
            transparent: false,
            sun_in_rooms: true,
            reflections: true,
            spill: true,
            see_through: true,
            motion: true,
            people: true,
            radiosity: true,
            tier_colours: false,
            taa: true,
            upscale: 1.0,
            debug_view: DebugView::Off,
            lamps_aov: false,
        }
    }
}

impl Settings {
    /// These settings in another mode.
    #[must_use]
    pub fn with_mode(&self, mode: Mode) -> Self {
        Self { mode, ..self.clone() }
    }

    /// The options of the command line that give them, each with its value, but for the defaults.
    pub(crate) fn options(&self) -> Vec<(&'static str, Option<String>)> {
        // Every field is named, so that a new one cannot be forgotten here.
        let &Self {
            mode,
            parallax_stage,
            traced_above,
            flat_below,
            ray_budget,
            exposure,
            tone_map,
            grazing_boost,
            daylight_lift,
            bloom,
            transparent,
            sun_in_rooms,
            reflections,
            spill,
            see_through,
            motion,
            people,
            radiosity,
            tier_colours,
            taa,
            upscale,
            debug_view,
            lamps_aov: _,
        } = self;
        let default = Self::default();
        let number = |value: f32, default: f32| (value != default).then(|| value.to_string());
        let features = [
            ("sun", sun_in_rooms),
            ("reflections", reflections),
            ("spill", spill),
            ("see-through", see_through),
            ("motion", motion),
            ("people", people),
            ("radiosity", radiosity),
            ("taa", taa),
        ];
        let off =
            Vec::from_iter(features.iter().filter(|(_, is_on)| !is_on).map(|&(name, _)| name));
        let values = [
            ("mode", (mode != default.mode).then(|| mode.name().to_owned())),
            (
                "parallax-stage",
                (parallax_stage == ParallaxStage::Fragment).then(|| "fragment".to_owned()),
            ),
            ("ray-budget", ray_budget.map(|budget| budget.to_string())),
            ("upscale", number(upscale, default.upscale)),
            ("exposure", exposure.map(|ev100| ev100.to_string())),
            ("tone-map", (tone_map != default.tone_map).then(|| tone_map.name().to_owned())),
            ("traced-above", number(traced_above, default.traced_above)),
            ("flat-below", number(flat_below, default.flat_below)),
            ("grazing-boost", number(grazing_boost, default.grazing_boost)),
            ("daylight-lift", number(daylight_lift, default.daylight_lift)),
            ("bloom", number(bloom, default.bloom)),
            ("without", (!off.is_empty()).then(|| off.join(","))),
            (
                "debug-view",
                (debug_view != default.debug_view).then(|| debug_view.name().to_owned()),
            ),
        ];
        let given = values.into_iter().filter(|(_, value)| value.is_some());
        let flags = [("tier-colours", tier_colours), ("transparent", transparent)];
        given
            .chain(flags.into_iter().filter_map(|(name, is_on)| is_on.then_some((name, None))))
            .collect()
    }

    /// Whether lit windows light anything outdoors.
    pub(super) fn has_spill(&self) -> bool {
        self.spill && self.mode != Mode::None
    }

    pub(super) fn has_fragment_parallax(&self) -> bool {
        self.parallax_stage == ParallaxStage::Fragment
            && matches!(self.mode, Mode::Hybrid | Mode::Parallax)
    }

    /// Whether any pass after the G-buffer's reads the visibility buffer and the draw list.
    pub(super) fn rereads_visibility(&self) -> bool {
        self.mode == Mode::Reference || self.has_fragment_parallax()
    }

    /// The part of them that concerns the interiors.
    pub(super) fn shading(&self) -> Shading {
        Shading {
            tiers: match self.mode {
                Mode::Hybrid => Tiers::Hybrid,
                Mode::Traced | Mode::Reference => Tiers::Traced,
                Mode::Parallax => Tiers::Parallax,
                Mode::Flat | Mode::None => Tiers::Flat,
                Mode::Raster => Tiers::Raster,
                Mode::Classic => Tiers::Baseline(Baseline::Classic),
                Mode::Single => Tiers::Baseline(Baseline::Single),
                Mode::Dual => Tiers::Baseline(Baseline::Dual),
            },
            traced_above: self.traced_above,
            flat_below: self.flat_below,
            grazing_boost: self.grazing_boost,
            daylight_lift: self.daylight_lift,
            sun_in_rooms: self.sun_in_rooms,
            gloss: self.reflections,
            see_through: self.see_through,
            motion: self.motion,
            people: self.people,
            radiosity: self.radiosity,
            tier_colours: self.tier_colours,
            debug_view: self.debug_view,
        }
    }
}
