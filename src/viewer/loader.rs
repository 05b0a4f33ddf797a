//! The thread that bakes the scene, watches its files and loads it again.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use glam::DVec3;

use super::baking::Baking;
use super::numbered;
use super::walls::Walls;
use super::watch::Watch;
use crate::gpu::lock;
use crate::import::source::noting_files;
use crate::interiors::bake::KindBake;
use crate::load::is_model;
use crate::render::pipelines;
use crate::{
    Device, Event, Listener, LoadOptions, Mode, Renderer, RendererOptions, Scene, Settings,
};

const WATCH_INTERVAL: Duration = Duration::from_millis(150);

/// What it takes to get from a scene's name to its renderer.
pub struct Source {
    pub name: String,
    pub load_options: LoadOptions,
    pub device: Device,
    pub renderer_options: RendererOptions,
    /// Those that the first frames will have.
    pub settings: Settings,
}

pub enum News {
    Loading,
    Baking {
        done: u64,
        total: u64,
    },
    /// Any other task of the renderer's.
    Working {
        task: String,
        done: u64,
        total: u64,
    },
    /// It can be drawn, though it may lack bakes.
    Ready(Box<Ready>),
    /// More bakes for the scene that was last ready.
    Baked(Vec<KindBake>),
    Failed(anyhow::Error),
}

pub struct Ready {
    pub scene: Scene,
    pub renderer: Renderer,
    pub walls: Walls,
    pub name: String,
}

#[derive(Default)]
struct Wishes {
    /// Another scene, or a model.
    open: Mutex<Option<String>>,
    /// The rooms nearest to this are baked first.
    eye: Mutex<DVec3>,
    reload: AtomicBool,
    stop: AtomicBool,
}

pub struct Loader {
    news: Receiver<News>,
    wishes: Arc<Wishes>,
    thread: Option<JoinHandle<()>>,
}

impl Loader {
    /// Begins with `scene`, which was just loaded from the source.
    pub fn start(mut source: Source, scene: Scene, eye: DVec3) -> Result<Self> {
        let (sender, news) = channel();
        let wishes = Arc::new(Wishes { eye: Mutex::new(eye), ..Wishes::default() });
        source.renderer_options.listener =
            also_to(sender.clone(), source.renderer_options.listener);
        let worker = Worker {
            source,
            news: sender,
            wishes: wishes.clone(),
            files: Vec::new(),
            watch: Watch::default(),
            baking: None,
        };
        let thread =
            std::thread::Builder::new().name("loader".into()).spawn(|| worker.run(scene))?;
        Ok(Self { news, wishes, thread: Some(thread) })
    }

    pub fn news(&self) -> Result<Option<News>> {
        match self.news.try_recv() {
            Ok(news) => Ok(Some(news)),
            Err(TryRecvError::Empty)
                if self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) =>
            {
                Ok(None)
            }
            Err(_) => bail!("the thread that loads the scene has stopped"),
        }
    }

    pub fn open(&self, name: String) {
        *lock(&self.wishes.open) = Some(name);
    }

    pub fn follow(&self, eye: DVec3) {
        *lock(&self.wishes.eye) = eye;
    }

    pub fn reload(&self) {
        self.wishes.reload.store(true, Ordering::Relaxed);
    }
}

impl Drop for Loader {
    /// Waits for the room that is being baked: a process that ends inside a driver may crash.
    fn drop(&mut self) {
        self.wishes.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            // Its panic has been printed already.
            let _ = thread.join();
        }
    }
}

/// Passes progress to the window, as well as everything to `listener`.
fn also_to(window: Sender<News>, listener: Listener) -> Listener {
    Listener::new(move |event| match event {
        Event::Warning(text) => listener.warn(text),
        Event::Progress { task, done, total } => {
            listener.progress(task, done as usize, total as usize);
            let _ = window.send(match task {
                crate::interiors::bake::TASK => News::Baking { done, total },
                _ => News::Working { task: task.to_owned(), done, total },
            });
        }
    })
}

/// A model gets the scene file that `inspect` proposes, which is saved so that it can be edited.
fn scene_name_for(name: &str, options: &LoadOptions) -> Result<String> {
    if !is_model(Path::new(name)) {
        return Ok(name.to_owned());
    }
    let inspection = crate::inspect_with(name, options)?;
    let text = inspection.snippet().with_context(|| format!("{name} has no triangles"))?;
    Ok(numbered::write("toml", text)?.display().to_string())
}

struct Worker {
    source: Source,
    news: Sender<News>,
    wishes: Arc<Wishes>,
    /// Those of the last scene that loaded.
    files: Vec<PathBuf>,
    watch: Watch,
    baking: Option<Baking>,
}

impl Worker {
    fn run(mut self, first: Scene) {
        if let Err(error) = self.begin(first) {
            self.tell(News::Failed(error));
        }
        while !self.wishes.stop.load(Ordering::Relaxed) {
            let wanted = lock(&self.wishes.open).take();
            if let Some(name) = wanted {
                self.open(&name);
            } else if self.watch.has_settled_change()
                | self.wishes.reload.swap(false, Ordering::Relaxed)
            {
                self.tell(News::Loading);
                let (loaded, tried) =
                    noting_files(|| Scene::load_with(&self.source.name, &self.source.load_options));
                self.deliver(loaded, tried);
            }
            if !self.bake_next() {
                std::thread::park_timeout(WATCH_INTERVAL);
            }
        }
    }

    /// The window is empty, so it gets the street before the rooms' pipelines are compiled.
    fn begin(&mut self, scene: Scene) -> Result<()> {
        self.files.clone_from(&scene.files);
        self.watch.follow(self.files.iter().cloned());
        let ready = self.upload(scene)?;
        let (baker, world) = (ready.renderer.baker(), ready.scene.world.clone());
        let compile = |settings| pipelines::compile(&self.source.device.gpu, &baker, settings);
        let street = self.source.settings.with_mode(Mode::None);
        compile(&street)?;
        self.tell(News::Ready(ready));
        compile(&self.source.settings)?;
        let (baking, cached) = Baking::start(baker, world)?;
        self.baking = Some(baking);
        self.tell(News::Baked(cached));
        Ok(())
    }

    /// Returns whether there was a room to bake.
    fn bake_next(&mut self) -> bool {
        let Some(mut baking) = self.baking.take() else { return false };
        let eye = *lock(&self.wishes.eye);
        match baking.next(eye, &self.source.renderer_options.listener) {
            Ok(Some(bake)) => {
                self.tell(News::Baked(vec![bake]));
                self.baking = Some(baking);
            }
            Ok(None) => {}
            Err(error) => self.tell(News::Failed(error)),
        }
        self.baking.is_some()
    }

    /// If it does not load, the scene in hand stays the one that is watched.
    fn open(&mut self, name: &str) {
        self.tell(News::Loading);
        let options = &self.source.load_options;
        match scene_name_for(name, options)
            .and_then(|name| Ok((Scene::load_with(&name, options)?, name)))
        {
            Ok((scene, name)) => {
                self.source.name = name;
                self.deliver(Ok(scene), Vec::new());
            }
            Err(error) => self.tell(News::Failed(error)),
        }
    }

    /// A load that fails has `tried` files that no good scene has named, such as a model that is
    /// yet to be exported. The cure may be in any of them.
    fn deliver(&mut self, loaded: Result<Scene>, tried: Vec<PathBuf>) {
        if let Ok(scene) = &loaded {
            self.files.clone_from(&scene.files);
        }
        self.watch.follow(self.files.iter().cloned().chain(tried));
        let ready = loaded.and_then(|scene| {
            let mut ready = self.upload(scene)?;
            let (baking, cached) =
                Baking::start(ready.renderer.baker(), ready.scene.world.clone())?;
            ready.renderer.accept_bakes(cached)?;
            self.baking = Some(baking);
            Ok(ready)
        });
        self.tell(ready.map_or_else(News::Failed, News::Ready));
    }

    fn upload(&self, scene: Scene) -> Result<Box<Ready>> {
        let Source { device, renderer_options, name, .. } = &self.source;
        let renderer = Renderer::new(device, &scene, renderer_options.clone())?;
        let (walls, name) = (Walls::new(scene.world.clone()), name.clone());
        Ok(Box::new(Ready { scene, renderer, walls, name }))
    }

    fn tell(&self, news: News) {
        // The window keeps its end until this thread has ended.
        let _ = self.news.send(news);
    }
}
