//! From a picture back to the `render` command that makes it: the inverse of `options.rs`.

use anyhow::Result;
use glam::DVec3;

use super::options::SceneOptions;
use crate::scene::clock::format_time;
use crate::viewer::Photo;
use crate::{DeviceOptions, ParallaxStage, RendererOptions, Settings, Shot};

/// What all the pictures of one run share.
pub struct Recipe<'a> {
    pub scene: &'a SceneOptions,
    pub device: &'a DeviceOptions,
    pub bake_size: u32,
}

impl Recipe<'_> {
    /// Quoted for a POSIX shell. It writes beside the photo, not over it.
    pub fn command_for(&self, photo: &Photo) -> Result<String> {
        // As it was called, since it may not be on the PATH.
        let program = std::env::args_os().next().unwrap_or("lamplight".into());
        let mut words = Words(vec![program.to_string_lossy().into_owned(), "render".to_owned()]);
        let (scene, [width, height]) = (&self.scene.scene, photo.size);
        words.0.push(if scene.starts_with('-') { format!("./{scene}") } else { scene.clone() });
        words.option("-o", photo.file.with_extension("render.png").display());
        words.option("--size", format!("{width}x{height}"));
        words.option("--samples", photo.samples);
        words.shot(&photo.shot);
        words.settings(&photo.settings);
        words.optional("--seed", self.scene.seed);
        words.unless_default("--bake-size", self.bake_size, RendererOptions::default().bake_size);
        words.optional("--device", self.device.device.as_ref());
        words.optional("--backend", self.device.backend.map(|backend| backend.name()));
        Ok(shlex::try_join(words.0.iter().map(String::as_str))?)
    }
}

struct Words(Vec<String>);

impl Words {
    fn option(&mut self, name: &str, value: impl ToString) {
        self.0.extend([name.to_owned(), value.to_string()]);
    }

    fn optional(&mut self, name: &str, value: Option<impl ToString>) {
        value.into_iter().for_each(|value| self.option(name, value));
    }

    fn unless_default<T: PartialEq + ToString>(&mut self, name: &str, value: T, default: T) {
        self.optional(name, (value != default).then_some(value));
    }

    fn shot(&mut self, &Shot { name: _, eye, target, fov, hour, sun, seconds, brighten }: &Shot) {
        let point = |DVec3 { x, y, z }| format!("{x},{y},{z}");
        self.option("--eye", point(eye));
        self.option("--target", point(target));
        self.option("--fov", fov);
        self.option("--time", format_time(hour));
        self.optional("--sun", sun.map(|[azimuth, elevation]| format!("{azimuth},{elevation}")));
        self.unless_default("--clock", seconds, 0.0);
        self.unless_default("--brighten", brighten, 0.0);
    }

    fn settings(&mut self, settings: &Settings) {
        // Every field is named, so that a new one cannot be forgotten here.
        let &Settings {
            mode,
            parallax_stage,
            traced_above,
            flat_below,
            ray_budget,
            exposure,
            grazing_boost,
            daylight_lift,
            bloom,
            sun_in_rooms,
            reflections,
            spill,
            see_through,
            motion,
            tier_colours,
            lamps_aov: _,
        } = settings;
        let default = Settings::default();
        self.unless_default("--mode", mode.name(), default.mode.name());
        self.optional(
            "--parallax-stage",
            (parallax_stage == ParallaxStage::Fragment).then_some("fragment"),
        );
        self.optional("--ray-budget", ray_budget);
        self.optional("--exposure", exposure);
        self.unless_default("--traced-above", traced_above, default.traced_above);
        self.unless_default("--flat-below", flat_below, default.flat_below);
        self.unless_default("--grazing-boost", grazing_boost, default.grazing_boost);
        self.unless_default("--daylight-lift", daylight_lift, default.daylight_lift);
        self.unless_default("--bloom", bloom, default.bloom);
        let features = [
            ("sun", sun_in_rooms),
            ("reflections", reflections),
            ("spill", spill),
            ("see-through", see_through),
            ("motion", motion),
        ];
        let off: Vec<_> =
            features.iter().filter(|(_, is_on)| !is_on).map(|&(name, _)| name).collect();
        self.unless_default("--without", off.join(","), String::new());
        self.0.extend(tier_colours.then(|| "--tier-colours".to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::options::{self, LookOptions, ShotOptions};
    use super::*;
    use crate::Mode;

    #[derive(Parser)]
    struct Reread {
        #[arg(long, default_value = "hybrid", value_parser = options::mode())]
        mode: Mode,
        #[command(flatten)]
        shot: ShotOptions,
        #[command(flatten)]
        look: LookOptions,
    }

    #[test]
    fn every_setting_is_read_back_as_it_was() {
        let plain = Shot::new("test", DVec3::Z, DVec3::ZERO);
        let shot = Shot {
            eye: DVec3::new(-20_000.125, 1.7, -0.1),
            target: DVec3::new(-1.0, -2.0, 3.0),
            fov: 33.3,
            hour: 19.25,
            sun: Some([-40.5, 12.0]),
            seconds: 81.0625,
            brighten: 1.5,
            ..plain.clone()
        };
        let settings = Settings {
            mode: Mode::Dual,
            parallax_stage: ParallaxStage::Fragment,
            traced_above: 100.1,
            flat_below: 0.3,
            ray_budget: Some(1.5),
            exposure: Some(-1.5),
            grazing_boost: 0.7,
            daylight_lift: 0.1,
            bloom: 0.2,
            sun_in_rooms: false,
            reflections: false,
            spill: false,
            see_through: false,
            motion: false,
            tier_colours: true,
            lamps_aov: false,
        };
        let mut words = Words(vec!["lamplight".to_owned()]);
        words.settings(&Settings::default());
        assert_eq!(words.0, ["lamplight"]);
        words.shot(&shot);
        words.settings(&settings);
        let reread = Reread::try_parse_from(words.0).unwrap();
        assert_eq!(reread.shot.applied_to(&plain), shot);
        assert_eq!(reread.look.settings(reread.mode), settings);
    }
}
