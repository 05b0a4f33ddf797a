//! The binary in a window on an X server of its own, with a keyboard, a mouse and screenshots.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::Folder;

const PATIENCE: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Ends with the test, even a failed one.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// A black desktop with nothing on it.
const WESTON_SETTINGS: &str =
    "[shell]\nbackground-color=0xff000000\npanel-position=none\nstartup-animation=none\n";

/// Also returns its display's name.
fn start_x_server() -> (Process, String) {
    let server = Command::new("Xvfb")
        .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -terminate 10".split(' '))
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Process(server.expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
    (server, format!(":{}", number.expect("Xvfb started").unwrap()))
}

pub struct Desktop {
    viewer: Process,
    /// The X server, after any Wayland compositor in it.
    _servers: Vec<Process>,
    display: String,
    window: String,
    output: PathBuf,
    messages: PathBuf,
}

impl Desktop {
    /// Starts `viewer`. What it writes goes to `folder`.
    pub fn start(folder: &Folder, viewer: &mut Command) -> Self {
        let (server, display) = start_x_server();
        viewer.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        viewer.env_remove("WAYLAND_DISPLAY");
        Self::on(vec![server], display, folder, viewer)
    }

    /// As [`Self::start`], until its window is up and has the keyboard.
    pub fn open(folder: &Folder, viewer: &mut Command) -> Self {
        Self::start(folder, viewer).focus("--name ^Lamplight")
    }

    /// As [`Self::open`], but the viewer has only Wayland. Weston's headless back end takes no
    /// input, so it runs in the X server, and `WINDOW` is its whole screen.
    pub fn open_in_weston(folder: &Folder, viewer: &mut Command) -> Self {
        let (server, display) = start_x_server();
        let (socket, runtime) = (folder.path("wayland"), folder.path(""));
        std::fs::write(folder.path("weston.ini"), WESTON_SETTINGS).unwrap();
        let mut weston = Command::new("weston");
        // With --use-pixman, Weston 10 crashes when a client enlarges its pool of buffers.
        weston.args("--backend=x11-backend.so --width=640 --height=480".split(' '));
        weston
            .arg("--socket=wayland")
            .arg(format!("--config={}", folder.path("weston.ini").display()));
        weston.env("DISPLAY", &display).env("XDG_RUNTIME_DIR", &runtime).stderr(Stdio::null());
        let (weston, start) =
            (Process(weston.spawn().expect("Weston is installed")), Instant::now());
        while !socket.exists() {
            assert!(start.elapsed() < PATIENCE, "Weston did not start");
            std::thread::sleep(POLL_INTERVAL);
        }
        viewer.env("WAYLAND_DISPLAY", socket).env("XDG_RUNTIME_DIR", runtime).env_remove("DISPLAY");
        Self::on(vec![weston, server], display, folder, viewer).focus("--class weston")
    }

    fn on(servers: Vec<Process>, display: String, folder: &Folder, viewer: &mut Command) -> Self {
        let (output, messages) = (folder.path("stdout.txt"), folder.path("stderr.txt"));
        viewer.env_remove("WAYLAND_SOCKET");
        viewer.stdout(File::create(&output).unwrap()).stderr(File::create(&messages).unwrap());
        let viewer = Process(viewer.spawn().unwrap());
        Self { viewer, _servers: servers, display, window: String::new(), output, messages }
    }

    fn focus(mut self, pattern: &str) -> Self {
        self.window = self.wait_for("the window", |desktop| {
            let found = desktop.tool("xdotool", &format!("search --onlyvisible {pattern}"))?;
            Some(String::from_utf8(found).unwrap().trim().to_owned())
        });
        self.act("windowfocus --sync WINDOW");
        self
    }

    /// What the program printed, if it succeeded. `WINDOW` stands for the viewer's.
    fn tool(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let arguments = arguments.replace("WINDOW", &self.window);
        let ran = Command::new(program)
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        let output = ran.unwrap_or_else(|error| panic!("{program}: {error}"));
        output.status.success().then_some(output.stdout)
    }

    /// Runs a chain of `xdotool` commands. The window's corner is at the screen's.
    pub fn act(&self, commands: &str) {
        assert!(
            self.tool("xdotool", commands).is_some(),
            "xdotool {commands}\n{}",
            self.messages()
        );
    }

    pub fn output(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap()
    }

    pub fn messages(&self) -> String {
        std::fs::read_to_string(&self.messages).unwrap()
    }

    fn screenshot(&self) -> Option<RgbImage> {
        // Without a window, `import` would wait for a click.
        self.window.parse::<u64>().ok()?;
        let png = self.tool("import", "-silent -window WINDOW -quality 10 png24:-")?;
        Some(image::load_from_memory(&png).unwrap().to_rgb8())
    }

    /// The first screenshot that passes the check.
    #[track_caller]
    pub fn wait_to_see(&mut self, what: &str, check: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.wait_for(what, |desktop| desktop.screenshot().filter(&check))
    }

    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let has_ended = self.viewer.0.try_wait().unwrap().is_some();
            if let Some(found) = find(self) {
                return found;
            }
            if has_ended || start.elapsed() > PATIENCE {
                let file = format!("{}/{what}.png", env!("CARGO_TARGET_TMPDIR"));
                let seen = self.screenshot().map(|picture| picture.save(&file).map(|()| &file));
                panic!("waited in vain for {what}; screenshot: {seen:?}\n{}", self.messages());
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// The viewer's share of the host's memory.
    pub fn resident_bytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.viewer.0.id()));
        let status = status.unwrap();
        let (_, rest) = status.split_once("VmRSS:").unwrap();
        1024 * rest.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    }

    /// Waits for the viewer to end, and returns how it did and its messages.
    #[track_caller]
    pub fn end(mut self) -> (ExitStatus, String) {
        let status = self.wait_for("the exit", |desktop| desktop.viewer.0.try_wait().unwrap());
        (status, self.messages())
    }

    /// Presses Escape, and checks that the viewer ends well and with no validation message.
    #[track_caller]
    pub fn quit(self) {
        self.act("key Escape");
        let (status, messages) = self.end();
        assert!(status.success() && !messages.contains("validation"), "{status}\n{messages}");
    }
}
