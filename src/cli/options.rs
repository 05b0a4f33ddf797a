//! The options that several commands share.

use std::panic::resume_unwind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use glam::DVec3;

use super::messages;
use crate::interiors::DebugView;
use crate::{
    Backend, CameraPath, Device, DeviceOptions, LoadOptions, Mode, ParallaxStage, RendererOptions,
    Scene, Settings, Shot, ToneMap,
};

#[derive(Args)]
pub struct SceneOptions {
    /// A TOML file, or a built-in name: street, city or room:NAME.
    #[arg(default_value = "street")]
    pub scene: String,
    /// Replace the scene's seed.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub root: RootOption,
}

#[derive(Args)]
pub struct RootOption {
    /// A further folder under which models may read their buffers and textures.
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

impl RootOption {
    pub fn load_options(&self) -> LoadOptions {
        LoadOptions { root: self.root.clone(), ..LoadOptions::default() }
    }
}

impl SceneOptions {
    pub fn load_options(&self) -> LoadOptions {
        LoadOptions { seed: self.seed, ..self.root.load_options() }
    }

    /// Loads the scene, and prints its warnings.
    pub fn load(&self) -> Result<Scene> {
        let scene = Scene::load_with(&self.scene, &self.load_options())?;
        scene.warnings().iter().for_each(messages::warn);
        Ok(scene)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Camera")]
pub struct ShotOptions {
    /// A camera and hour from the scene.
    #[arg(long, value_name = "NAME")]
    shot: Option<String>,
    /// The camera's position, in metres.
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// A point that it looks at.
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// The vertical field of view.
    #[arg(long, value_name = "DEG", value_parser = within(0.001, 179.0), allow_negative_numbers = true)]
    fov: Option<f32>,
    /// A shift lens, in picture heights; positive Y shows more above.
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>, allow_hyphen_values = true)]
    shift: Option<[f64; 2]>,
    /// Turn the camera clockwise about its line of sight.
    #[arg(long, value_name = "DEG", value_parser = within(-1e9, 1e9), allow_negative_numbers = true)]
    roll: Option<f32>,
    /// An orthographic view, whose picture is this high.
    #[arg(long, value_name = "METRES", value_parser = within(0.01, 1e5), allow_negative_numbers = true)]
    ortho: Option<f32>,
    /// The hour.
    #[arg(long, value_name = "HH:MM", value_parser = crate::scene::clock::parse_time)]
    time: Option<f32>,
    /// The sun's place, instead of the hour's; azimuth runs from +Z towards +X.
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = numbers::<2>, allow_hyphen_values = true)]
    sun: Option<[f64; 2]>,
    /// Seconds on the clock that moves traffic and rooms.
    #[arg(long, value_name = "S", value_parser = within(0.0, 1e6), allow_negative_numbers = true)]
    clock: Option<f32>,
    /// Stops added to the exposure that follows the hour.
    #[arg(long, value_name = "STOPS", value_parser = within(-6.0, 6.0), allow_negative_numbers = true)]
    brighten: Option<f32>,
    /// How wet the ground is, from 0 to 1.
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0), allow_negative_numbers = true)]
    wet: Option<f32>,
}

impl ShotOptions {
    /// Whether they name one view, where a command would otherwise run all of a scene's.
    pub fn picks_a_view(&self) -> bool {
        self.shot.is_some() || self.eye.is_some()
    }

    /// The named shot or the scene's first, with the overrides.
    pub fn shot_of(&self, scene: &Scene) -> Result<Shot> {
        Ok(self.applied_to(self.named_shot(scene)?))
    }

    /// As [`Self::shot_of`], without the overrides.
    pub fn named_shot<'a>(&self, scene: &'a Scene) -> Result<&'a Shot> {
        self.shot.as_ref().map_or_else(|| Ok(&scene.shots()[0]), |name| scene.shot(name))
    }

    pub fn applied_to(&self, shot: &Shot) -> Shot {
        // Another hour moves the sun, even where the shot had fixed it.
        let sun = shot.sun.filter(|_| self.time.is_none());
        Shot {
            name: shot.name.clone(),
            eye: self.eye.unwrap_or(shot.eye),
            target: self.target.unwrap_or(shot.target),
            fov: self.fov.unwrap_or(shot.fov),
            shift: self.shift.map_or(shot.shift, |shift| shift.map(|part| part as f32)),
            roll: self.roll.unwrap_or(shot.roll),
            ortho: self.ortho.or(shot.ortho.filter(|_| self.fov.is_none())),
            hour: self.time.unwrap_or(shot.hour),
            sun: self.sun.map(|angles| angles.map(|angle| angle as f32)).or(sun),
            seconds: shot.seconds + self.clock.map_or(0.0, f64::from),
            brighten: self.brighten.unwrap_or(shot.brighten),
            wet: self.wet.unwrap_or(shot.wet),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Stage {
    Compute,
    Fragment,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Feature {
    Sun,
    Reflections,
    Spill,
    SeeThrough,
    Motion,
    People,
    /// Solving a near room's ambient light for its own windows and colours
    Radiosity,
    Taa,
}

/// All of [`Settings`] but the mode, which some commands take several of.
#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct LookOptions {
    /// Where the parallax tier runs.
    #[arg(long, value_name = "STAGE", default_value = "compute")]
    parallax_stage: Stage,
    /// Fix the exposure, which otherwise follows the hour.
    #[arg(long, value_name = "EV100", value_parser = within(-20.0, 40.0), allow_negative_numbers = true)]
    exposure: Option<f32>,
    /// How radiance becomes the light of a display.
    #[arg(long, value_name = "NAME", default_value = ToneMap::default().name(), value_parser = named(ToneMap::ALL, ToneMap::name))]
    tone_map: ToneMap,
    /// Pixels per metre from which a room is wholly traced; the fade starts at half of it.
    #[arg(long, value_name = "PX_PER_M", value_parser = within(0.0, 1e6), default_value_t = Settings::default().traced_above)]
    traced_above: f32,
    /// Pixels per metre under which a room is wholly flat; the fade ends at three times that.
    #[arg(long, value_name = "PX_PER_M", value_parser = within(0.0, 1e6), default_value_t = Settings::default().flat_below)]
    flat_below: f32,
    /// Milliseconds for the traced tier in each frame of a sequence; the hand-over moves to hold it.
    #[arg(long, value_name = "MS", value_parser = within(0.001, 1e6))]
    ray_budget: Option<f32>,
    /// Shade the frames of a sequence at the picture's size over this, and let TAA fill in the rest.
    #[arg(long, value_name = "FACTOR", value_parser = within(1.0, 4.0), default_value_t = Settings::default().upscale)]
    upscale: f32,
    /// Raise reflections at grazing angles: 0 is real glass, 1 the most.
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0), default_value_t = Settings::default().grazing_boost)]
    grazing_boost: f32,
    /// Raise daylight behind small windows: 0 is physical, 1 as if the whole front were glass.
    #[arg(long, value_name = "POWER", value_parser = within(0.0, 2.0), default_value_t = Settings::default().daylight_lift)]
    daylight_lift: f32,
    /// The share of light that spreads as bloom.
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0), default_value_t = Settings::default().bloom)]
    bloom: f32,
    /// Leave out the sky: alpha is 0 where nothing else is seen.
    #[arg(long)]
    transparent: bool,
    /// Switch features off.
    #[arg(long, value_name = "a,b,..", value_delimiter = ',')]
    without: Vec<Feature>,
    /// Colour panes by tier: traced red, parallax green, flat blue.
    #[arg(long)]
    tier_colours: bool,
    /// Show depth, normals, albedo, march steps or one of the rooms' light terms in place of the picture.
    #[arg(long, value_name = "VIEW", default_value = "off", value_parser = named(DebugView::ALL, DebugView::name))]
    debug_view: DebugView,
}

impl LookOptions {
    pub fn settings(&self, mode: Mode) -> Settings {
        let has = |feature| !self.without.contains(&feature);
        Settings {
            mode,
            parallax_stage: match self.parallax_stage {
                Stage::Compute => ParallaxStage::Compute,
                Stage::Fragment => ParallaxStage::Fragment,
            },
            traced_above: self.traced_above,
            flat_below: self.flat_below,
            ray_budget: self.ray_budget,
            upscale: self.upscale,
            exposure: self.exposure,
            tone_map: self.tone_map,
            grazing_boost: self.grazing_boost,
            daylight_lift: self.daylight_lift,
            bloom: self.bloom,
            transparent: self.transparent,
            sun_in_rooms: has(Feature::Sun),
            reflections: has(Feature::Reflections),
            spill: has(Feature::Spill),
            see_through: has(Feature::SeeThrough),
            motion: has(Feature::Motion),
            people: has(Feature::People),
            radiosity: has(Feature::Radiosity),
            tier_colours: self.tier_colours,
            taa: has(Feature::Taa),
            debug_view: self.debug_view,
            lamps_aov: false,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Device")]
pub struct GpuOptions {
    /// A device's index, or part of its name.
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,
    /// How rays are traced; auto takes the first that the device has.
    #[arg(long, default_value = "auto", value_parser = ["auto", "ray-query", "ray-pipeline", "compute"])]
    backend: String,
    /// About how many texels a bake has across a room.
    #[arg(long, value_name = "N", value_parser = bake_size, default_value_t = RendererOptions::default().bake_size)]
    bake_size: u32,
    /// The side of the pictures of classic, single and dual [default: --bake-size]
    #[arg(long, value_name = "N", value_parser = bake_size)]
    baseline_size: Option<u32>,
    /// The GPU memory for what only near rooms need: surface caches and finer bakes.
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(..=1 << 20), default_value_t = RendererOptions::default().pool_bytes >> 20)]
    pool: u64,
    /// Give near rooms a second bake of twice the size, and trace them only from nearly twice as near; auto spares a software driver.
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = ["auto", "on", "off"])]
    finer_bakes: String,
    /// Run the Vulkan validation layer, and fail on any message from it.
    #[arg(long)]
    pub validate: bool,
}

impl GpuOptions {
    /// Without validation.
    pub fn device_options(&self) -> DeviceOptions {
        let backend = Backend::ALL.iter().copied().find(|backend| backend.name() == self.backend);
        DeviceOptions { device: self.device.clone(), backend, ..DeviceOptions::default() }
    }

    /// Runs `work` with the options for a device, which it must have closed when it returns.
    pub fn with_options(&self, work: impl FnOnce(&DeviceOptions) -> Result<()>) -> Result<()> {
        let options = DeviceOptions {
            validation: self.validate.then(Default::default),
            ..self.device_options()
        };
        let outcome = work(&options);
        let messages = options.validation.map(|log| log.messages()).unwrap_or_default();
        messages.iter().for_each(|message| messages::note(format_args!("validation: {message}")));
        outcome?;
        ensure!(messages.is_empty(), "the validation layer had {} messages", messages.len());
        Ok(())
    }

    /// Opens the device, says which it is, and runs `work` on it.
    pub fn with_device(&self, work: impl FnOnce(&Device) -> Result<()>) -> Result<()> {
        self.with_device_after(|| Ok(()), |device, ()| work(device))
    }

    /// As [`Self::with_device`], but the device opens while `prepare` runs. A mistake that `prepare`
    /// finds is reported before any fault of the device.
    pub fn with_device_after<T>(
        &self,
        prepare: impl FnOnce() -> Result<T>,
        work: impl FnOnce(&Device, T) -> Result<()>,
    ) -> Result<()> {
        self.with_options(|options| {
            let (prepared, opened) = std::thread::scope(|scope| {
                let opening = scope.spawn(|| Device::open(options));
                (prepare(), opening.join().unwrap_or_else(|panic| resume_unwind(panic)))
            });
            let (prepared, device) = (prepared?, opened?);
            announce_device(&device);
            work(&device, prepared)
        })
    }

    pub fn renderer_options(&self) -> RendererOptions {
        RendererOptions {
            bake_size: self.bake_size,
            baseline_size: self.baseline_size,
            pool_bytes: self.pool << 20,
            finer_bakes: (self.finer_bakes != "auto").then(|| self.finer_bakes == "on"),
            listener: messages::listener(),
            ..RendererOptions::default()
        }
    }
}

pub fn announce_device(device: &Device) {
    messages::note(format_args!("{}, {} back end", device.info().name, device.backend().name()));
}

/// Parses a number of frames, from `least` up to the limit.
pub fn frame_count(least: u32) -> impl Fn(&str) -> Result<u32> + Clone {
    move |text| {
        let most = CameraPath::MOST_FRAMES;
        let count = text.parse().ok().filter(|count| (least..=most).contains(count));
        count.ok_or_else(|| anyhow!("write a whole number from {least} to the limit of {most}"))
    }
}

/// `frames` if it is given, or else one for each step of the path's length.
pub fn frames_of(path: &CameraPath, frames: Option<u32>, step_seconds: f64) -> Result<u32> {
    let by_length = || path.frame_count(step_seconds);
    frames
        .map_or_else(by_length, Ok)
        .map_err(|error| anyhow!("{error}; shorten it, or pass --frames"))
}

/// Parses one of `all` by its name, and lists them in the help.
pub fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(move |&one| name(one))).try_map(move |text| {
        all.iter().copied().find(|&one| name(one) == text).context("unknown name")
    })
}

pub fn mode() -> impl TypedValueParser<Value = Mode> {
    named(Mode::ALL, Mode::name)
}

pub fn size(text: &str) -> Result<[u32; 2]> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides
        .filter(|sides| !sides.contains(&0))
        .context("write a width and a height above zero, such as 1920x1080")
}

pub fn bake_size(text: &str) -> Result<u32> {
    let side = text.parse()?;
    crate::interiors::bake::check_size(side).map(|()| side)
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N]> {
    let parts: Option<Vec<f64>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9))
        .collect();
    parts
        .and_then(|parts| parts.try_into().ok())
        .with_context(|| format!("write {N} numbers with commas between them"))
}

fn point(text: &str) -> Result<DVec3> {
    numbers(text).map(DVec3::from)
}

pub fn within(least: f32, most: f32) -> impl Fn(&str) -> Result<f32> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| anyhow!("write a number from {least} to {most}"))
    }
}
