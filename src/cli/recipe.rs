//! From a picture back to the `render` command that makes it: the inverse of `options.rs`.

use anyhow::Result;
use glam::DVec3;

use super::options::SceneOptions;
use crate::scene::clock::format_time;
use crate::text::is_unprintable;
use crate::viewer::Photo;
use crate::{DeviceOptions, RendererOptions, Settings, Shot};

/// What all the pictures of one run share.
pub struct Recipe<'a> {
    pub scene: &'a SceneOptions,
    pub device: &'a DeviceOptions,
    pub renderer: &'a RendererOptions,
}

impl Recipe<'_> {
    /// Quoted for a POSIX shell. It writes beside the photo, not over it.
    pub fn command_for(&self, photo: &Photo) -> Result<String> {
        // As it was called, since it may not be on the PATH.
        let program = std::env::args_os().next().unwrap_or("lamplight".into());
        let mut words = Words(vec![program.to_string_lossy().into_owned(), "render".to_owned()]);
        let [width, height] = photo.size;
        words.0.push(unlike_an_option(&photo.scene));
        let root = self.scene.root.root.as_ref();
        words.optional("--root", root.map(|root| unlike_an_option(&root.to_string_lossy())));
        words.option("-o", Photo::rendered_again(&photo.file).display());
        words.option("--size", format!("{width}x{height}"));
        words.option("--samples", photo.samples);
        words.shot(&photo.shot);
        words.settings(&photo.settings);
        words.optional("--seed", self.scene.seed);
        let (own, default) = (self.renderer, RendererOptions::default());
        words.unless_default("--bake-size", own.bake_size, default.bake_size);
        words.optional("--baseline-size", own.baseline_size);
        words.unless_default("--pool", own.pool_bytes >> 20, default.pool_bytes >> 20);
        words.optional(
            "--finer-bakes",
            own.finer_bakes.map(|is_on| if is_on { "on" } else { "off" }),
        );
        words.optional("--device", self.device.device.as_ref());
        words.optional("--backend", self.device.backend.map(|backend| backend.name()));
        shell_command(words.0)
    }
}

fn unlike_an_option(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

/// Joins words for a POSIX shell. One with control characters is written as `$'..'`, with escapes.
pub fn shell_command(words: impl IntoIterator<Item = String>) -> Result<String> {
    let quote = |word: String| {
        if !word.contains(is_unprintable) {
            return Ok(shlex::try_quote(&word)?.into_owned());
        }
        let escape = |byte: u8| match byte {
            b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        Ok(format!("$'{}'", word.bytes().map(escape).collect::<String>()))
    };
    Ok(words.into_iter().map(quote).collect::<Result<Vec<_>>>()?.join(" "))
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

    fn shot(&mut self, shot: &Shot) {
        let &Shot {
            name: _,
            eye,
            target,
            fov,
            shift,
            roll,
            ortho,
            hour,
            sun,
            seconds,
            brighten,
            wet,
        } = shot;
        let point = |DVec3 { x, y, z }| format!("{x},{y},{z}");
        self.option("--eye", point(eye));
        self.option("--target", point(target));
        self.option("--fov", fov);
        self.optional("--shift", (shift != [0.0; 2]).then(|| format!("{},{}", shift[0], shift[1])));
        self.unless_default("--roll", roll, 0.0);
        self.optional("--ortho", ortho);
        self.option("--time", format_time(hour));
        self.optional("--sun", sun.map(|[azimuth, elevation]| format!("{azimuth},{elevation}")));
        self.unless_default("--clock", seconds, 0.0);
        self.unless_default("--brighten", brighten, 0.0);
        self.unless_default("--wet", wet, 0.0);
    }

    fn settings(&mut self, settings: &Settings) {
        for (name, value) in settings.options() {
            self.0.extend([format!("--{name}")].into_iter().chain(value));
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::options::{self, LookOptions, ShotOptions};
    use super::*;
    use crate::{Mode, ParallaxStage};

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
    fn a_photos_command_carries_the_root() {
        let root = options::RootOption { root: Some("-my textures".into()) };
        let scene = SceneOptions { scene: "a.toml".into(), seed: None, root };
        let (shot, settings) = (Shot::new("", DVec3::Z, DVec3::ZERO), Settings::default());
        let photo = Photo {
            scene: "a.toml".into(),
            file: "a.png".into(),
            size: [8, 8],
            shot,
            settings,
            samples: 1,
        };
        let recipe = Recipe {
            scene: &scene,
            device: &DeviceOptions::default(),
            renderer: &RendererOptions::default(),
        };
        let command = recipe.command_for(&photo).unwrap();
        assert!(command.contains(" render a.toml --root './-my textures' -o "), "{command}");
    }

    #[test]
    fn a_word_with_control_characters_is_escaped_for_the_shell() {
        let words = ["render", "my scene.toml", "it's\x1b1\n\u{202e}"].map(String::from);
        assert_eq!(
            shell_command(words).unwrap(),
            r"render 'my scene.toml' $'it\047s\0331\012\342\200\256'"
        );
    }

    #[test]
    fn every_setting_is_read_back_as_it_was() {
        let plain = Shot::new("test", DVec3::Z, DVec3::ZERO);
        let shot = Shot {
            eye: DVec3::new(-20_000.125, 1.7, -0.1),
            target: DVec3::new(-1.0, -2.0, 3.0),
            fov: 33.3,
            shift: [-0.1, 0.3],
            roll: -7.5,
            ortho: Some(12.5),
            hour: 19.25,
            sun: Some([-40.5, 12.0]),
            seconds: 81.0625,
            brighten: 1.5,
            wet: 0.75,
            ..plain.clone()
        };
        let settings = Settings {
            mode: Mode::Dual,
            parallax_stage: ParallaxStage::Fragment,
            traced_above: 100.1,
            flat_below: 0.3,
            ray_budget: Some(1.5),
            upscale: 1.5,
            exposure: Some(-1.5),
            tone_map: crate::ToneMap::Neutral,
            grazing_boost: 0.7,
            daylight_lift: 0.1,
            bloom: 0.2,
            transparent: true,
            sun_in_rooms: false,
            reflections: false,
            spill: false,
            see_through: false,
            motion: false,
            people: false,
            radiosity: false,
            tier_colours: true,
            taa: false,
            debug_view: crate::interiors::DebugView::Steps,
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
