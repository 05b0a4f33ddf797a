//! What the tests share: a validated device, small scenes, and measures of pictures.

pub mod desktop;
pub mod faults;
mod faulty_driver;
pub mod letters;
pub mod model;
pub mod pictures;
pub mod reports;
pub mod sight;
pub mod unoptimised;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;

use lamplight::glam::DVec3;
use lamplight::{
    Backend, Device, DeviceOptions, Mode, Renderer, RendererOptions, Scene, Settings, Shot,
    ValidationLog,
};
use tempfile::TempDir;

/// Bakes are shared by all tests, and kept from one run to the next.
pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("bakes")
}

/// A file of the third-party test data.
pub fn shared(path: &str) -> String {
    let folder = std::env::var("LAMPLIGHT_SHARED").expect("LAMPLIGHT_SHARED names the test data");
    format!("{folder}/{path}")
}

/// The software driver under the validation layer. Either missing fails the test, and so does any
/// message, up to and including the destruction of a device that is its own.
pub struct Lab {
    device: Option<Device>,
    log: ValidationLog,
    is_borrowed: bool,
}

/// Devices that no test is using. They have their pipelines, which take seconds to make.
static IDLE: Mutex<Vec<(Device, ValidationLog)>> = Mutex::new(Vec::new());

impl Lab {
    /// Its device may have served other tests, but serves no other meanwhile.
    pub fn new() -> Self {
        Self::on(Backend::RayQuery)
    }

    /// The same on any back end.
    pub fn on(backend: Backend) -> Self {
        let mut idle = IDLE.lock().unwrap();
        let found = idle.iter().rposition(|(device, _)| device.backend() == backend);
        let found = found.map(|place| idle.remove(place));
        drop(idle);
        let own = |(device, log)| Self { device: Some(device), log, is_borrowed: true };
        let mut lab = found.map_or_else(|| Self::with(|it| it.backend = Some(backend)), own);
        lab.is_borrowed = true;
        lab
    }

    /// With a device of its own.
    pub fn with(change: impl FnOnce(&mut DeviceOptions)) -> Self {
        let (mut options, log) = (DeviceOptions::default(), ValidationLog::default());
        options.device = Some("llvmpipe".to_owned());
        options.validation = Some(log.clone());
        options.cache = Some(cache());
        change(&mut options);
        Self { device: Some(Device::open(&options).unwrap()), log, is_borrowed: false }
    }

    pub fn device(&self) -> &Device {
        self.device.as_ref().unwrap()
    }

    pub fn renderer(&self, scene: &Scene) -> Renderer {
        self.renderer_with_bakes_of(scene, RendererOptions::default().bake_size)
    }

    /// Small bakes are quick.
    pub fn renderer_with_bakes_of(&self, scene: &Scene, bake_size: u32) -> Renderer {
        let mut options = RendererOptions::default();
        (options.cache, options.bake_size) = (Some(cache()), bake_size);
        Renderer::new(self.device(), scene, options).unwrap()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        let kept = self.device.take().filter(|_| self.is_borrowed && !std::thread::panicking());
        let messages = self.log.messages();
        assert!(messages.is_empty() || std::thread::panicking(), "validation: {messages:#?}");
        IDLE.lock().unwrap().extend(kept.map(|device| (device, self.log.clone())));
    }
}

pub fn settings(mode: Mode) -> Settings {
    Settings::default().with_mode(mode)
}

pub fn shot(eye: [f64; 3], target: [f64; 3], fov: f32, hour: f32) -> Shot {
    let mut shot = Shot::new("test", DVec3::from(eye), DVec3::from(target));
    (shot.fov, shot.hour) = (fov, hour);
    shot
}

/// A city with one bare room, which loads far sooner than the built-in ones. Giving their names to
/// rooms that are in no set takes them out.
pub fn bare_city(blocks: [u32; 2]) -> Scene {
    Folder::new().scene(&bare_city_text(blocks))
}

pub fn bare_city_text(blocks: [u32; 2]) -> String {
    let names =
        include_str!("../../../assets/rooms.toml").lines().filter(|line| line.starts_with("name"));
    let rooms: String = names.map(|name| format!("[[room]]\n{name}\nsize = [5, 3, 5]\n")).collect();
    format!("seed = 4\n[city]\nblocks = {blocks:?}\noccupancy = 0.8\n{rooms}sets = ['town']\n")
}

/// The fenced blocks of one language in a page of the manual.
pub fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let (page, fence) = (page.replace('\r', ""), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|it| it.split_once("```").unwrap().0.to_owned()).collect()
}

/// A folder with the guide's models.
pub fn guide_folder() -> Folder {
    let folder = Folder::new();
    for model in ["study.glb", "house.glb", "armchair.glb"] {
        let original = format!("{}/examples/guide/{model}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(original, folder.path(model)).unwrap();
    }
    folder
}

/// A folder for a test's own files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes `scene.toml`, with the version before `text`, and loads it.
    pub fn scene(&self, text: &str) -> Scene {
        let path = self.path("scene.toml");
        std::fs::write(&path, format!("version = 1\n{text}")).unwrap();
        Scene::load(path.to_str().unwrap(), None).unwrap()
    }

    /// The binary, in this folder and with the shared cache.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lamplight"));
        command.current_dir(self.0.path()).env("LAMPLIGHT_CACHE", cache());
        command
    }

    /// The names of what is in one of its folders, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs the binary with arguments that hold no spaces.
    pub fn run(&self, arguments: &str) -> Output {
        self.command().args(arguments.split_whitespace()).output().unwrap()
    }
}

/// Copies `glsl/` into a folder, for `LAMPLIGHT_GLSL`, and returns that folder's path.
pub fn copy_shaders(folder: &Folder) -> PathBuf {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("glsl");
    for entry in walkdir::WalkDir::new(&original).into_iter().map(Result::unwrap) {
        let copy = folder.path("").join(entry.path().strip_prefix(&original).unwrap());
        match entry.file_type().is_dir() {
            true => std::fs::create_dir_all(copy).unwrap(),
            false => std::fs::write(copy, std::fs::read(entry.path()).unwrap()).unwrap(),
        }
    }
    folder.path("")
}

/// Checks a command's exit status, and returns its standard error.
#[track_caller]
pub fn ended_with(status: i32, output: &Output) -> String {
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(status), "{messages}");
    messages
}
