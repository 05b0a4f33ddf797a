//! Makes the pictures of the README and of `docs/method.md`, from the repository's root.
//!
//!     cargo run --release --example pictures

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};
use lamplight::glam::DVec3;
use lamplight::image::codecs::jpeg::JpegEncoder;
use lamplight::{
    Capture, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, Shot,
};

const FOLDER: &str = "docs/images";
const JPEG_QUALITY: u8 = 88;
const LARGE: [u32; 2] = [1600, 900];
const SMALL: [u32; 2] = [800, 450];

/// A shot's name, under which it is saved, and its size.
type Picture = (&'static str, [u32; 2]);

const SHOTS: [(&str, &[Picture]); 2] = [
    ("street", &[("rain", LARGE), ("facade", SMALL), ("inside", SMALL), ("street", SMALL)]),
    ("city", &[("skyline", SMALL)]),
];
const STRIP: [Mode; 5] = [Mode::Classic, Mode::Single, Mode::Dual, Mode::Parallax, Mode::Traced];

fn main() -> Result<()> {
    let device = Device::open(&DeviceOptions::default())?;
    let samples = if device.info().software { 6 } else { 64 };
    let open = |source: &str| -> Result<(Scene, Renderer)> {
        let scene = Scene::load(source, None)?;
        let renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
        Ok((scene, renderer))
    };
    let mut settings = Settings::default();
    for (source, shots) in SHOTS {
        let (scene, mut renderer) = open(source)?;
        for &(name, size) in shots {
            save(name, &renderer.still(scene.shot(name)?, &settings, size, samples)?)?;
        }
    }
    let (_, mut renderer) = open("room:living")?;
    let mut oblique = Shot::new("strip", DVec3::new(-4.6, 3.3, 11.0), DVec3::Y * 1.62);
    oblique.fov = 13.0;
    for mode in STRIP {
        let capture = renderer.still(&oblique, &settings.with_mode(mode), [420, 340], samples)?;
        save(&format!("strip-{}", mode.name()), &capture)?;
    }
    let (scene, mut renderer) = open("street")?;
    settings.tier_colours = true;
    // The tiers lie where they would in a picture of 1080 lines.
    let scale = SMALL[1] as f32 / 1080.0;
    (settings.traced_above, settings.flat_below) =
        (settings.traced_above * scale, settings.flat_below * scale);
    save("tiers", &renderer.still(scene.shot("dusk")?, &settings, SMALL, samples)?)
}

fn save(name: &str, capture: &Capture) -> Result<()> {
    let path = Path::new(FOLDER).join(name).with_extension("jpg");
    let file =
        File::create(&path).with_context(|| format!("could not write {}", path.display()))?;
    JpegEncoder::new_with_quality(BufWriter::new(file), JPEG_QUALITY)
        .encode_image(capture.display())?;
    eprintln!("wrote {}", path.display());
    Ok(())
}
