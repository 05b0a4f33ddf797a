//! `lamplight view`, used as a person would, under Xvfb and Weston.

use std::ops::Range;
use std::process::Command;

use image::RgbImage;

use crate::support::desktop::Desktop;
use crate::support::faults::{latest, with_faults};
use crate::support::model::{Model, paint};
use crate::support::sight::{building, hut};
use crate::support::{Folder, cache, copy_shaders, ended_with};

/// A name that a shell would trip over.
const SCENE: &str = "Ann's $room.toml";
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

/// A room on the stand, whose pane fills the picture, and whose back wall is behind a screen.
const ROOM: &str = r#"version = 1
[[room]]
name = "study"
size = [4, 2.6, 2]
item = [{ model = "screen.gltf" }]
lamp = [{ position = [0, 1.6, -0.5], candela = 60 }]

[[shot]]
name = "near"
eye = [0, 1.3, 3]
target = [0, 1.3, 0]
fov = 30
time = "21:00"

[[shot]]
name = "sky"
eye = [0, 1.3, 3]
target = [0, 30, 20]
time = "21:00"

[[path]]
name = "return"
shots = ["sky", "near"]
seconds = 0.5
"#;

fn screen(channel: usize) -> Model {
    let colour = [0, 1, 2].map(|index| if index == channel { 0.7 } else { 0.02 });
    Model::default().cuboid(paint("screen", colour), [-1.9, 0.0, -1.6], [1.9, 2.5, -1.4])
}

fn viewer(folder: &Folder, options: &str) -> Command {
    unvalidated_viewer(folder, &format!("--validate {options}"))
}

fn unvalidated_viewer(folder: &Folder, options: &str) -> Command {
    std::fs::write(folder.path(SCENE), ROOM).unwrap();
    screen(GREEN).save(&folder.path("screen.gltf"));
    let mut command = folder.command();
    command.args(["view", SCENE, "--bake-size", "32", "--device", "llvmpipe"]);
    command.args(options.split(' '));
    command
}

fn has_tint(pixel: &image::Rgb<u8>, channel: usize) -> bool {
    let own = u32::from(pixel[channel]);
    own > 30 && (0..3).all(|other| other == channel || 3 * u32::from(pixel[other]) < 2 * own)
}

/// Whether one channel is well above the others over most of some columns, along a row that
/// no label crosses.
fn is_tinted(picture: &RgbImage, columns: Range<u32>, channel: usize) -> bool {
    let tinted = columns
        .clone()
        .filter_map(|x| picture.get_pixel_checked(x, picture.height() * 2 / 3))
        .filter(|pixel| has_tint(pixel, channel));
    10 * tinted.count() > 9 * columns.len()
}

fn has_pixels_of(picture: &RgbImage, colour: [u8; 3]) -> bool {
    let is_near = |pixel: &&image::Rgb<u8>| {
        (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= 2)
    };
    picture.pixels().filter(is_near).count() > 100
}

fn mean_difference(one: &RgbImage, other: &RgbImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    one.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        / one.len() as f64
}

#[test]
fn without_a_display_it_names_render() {
    let folder = Folder::new();
    for arguments in [&["view"][..], &[]] {
        let mut command = folder.command();
        command.args(arguments);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        let messages = ended_with(1, &command.output().unwrap());
        assert!(
            messages.contains("no display") && messages.contains("lamplight render"),
            "{messages}"
        );
    }
}

#[test]
fn keys_and_mouse_work_through_any_resize() {
    const LIT_BUTTON: [u8; 3] = [255, 193, 104];
    let folder = Folder::new();
    let mut desktop = Desktop::open(&folder, &mut viewer(&folder, "--size 640x400 --scale 0.2"));
    let shows_room = |picture: &RgbImage| is_tinted(picture, 340..600, GREEN);
    desktop.wait_to_see("the room and the panel", |picture| {
        shows_room(picture) && has_pixels_of(picture, LIT_BUTTON)
    });

    // In tier colours `traced` is red and `flat` is blue. The click is on the panel's `flat`.
    desktop.act("key t mousemove 268 108 click 1");
    desktop.wait_to_see("flat", |picture| is_tinted(picture, 340..600, BLUE));
    desktop.act("key h 2 shift+4");
    let is_split_at = |x: u32| {
        move |picture: &RgbImage| {
            is_tinted(picture, 0..x - 8, RED) && is_tinted(picture, x + 8..640, BLUE)
        }
    };
    desktop.wait_to_see("the split", is_split_at(320));
    desktop.act("mousemove 320 60 mousedown 1 mousemove 120 70 mouseup 1");
    desktop.wait_to_see("the dragged split", is_split_at(120));

    desktop.act("key x t n");
    desktop.wait_to_see("the night sky", |picture| {
        picture.pixels().all(|pixel| pixel[BLUE] >= pixel[GREEN] && pixel[BLUE] < 128)
    });
    desktop.act("key f");
    desktop.wait_to_see("the end of the path", shows_room);

    desktop.act("key h windowsize --sync WINDOW 1 1");
    desktop.wait_to_see("one pixel of the room", |picture| {
        picture.dimensions() == (1, 1) && is_tinted(picture, 0..1, GREEN)
    });
    let resizes = (1..=100)
        .map(|step| format!("windowsize WINDOW {} {} sleep 0.01 ", 9 * step, 3 + 37 * step % 500));
    desktop.act(&resizes.collect::<String>());
    desktop.act("windowunmap --sync WINDOW windowmap --sync WINDOW windowfocus --sync WINDOW");
    desktop.act("windowsize --sync WINDOW 1279 719");
    desktop.wait_to_see("the room in the larger window", |picture| {
        picture.dimensions() == (1279, 719) && is_tinted(picture, 700..1020, GREEN)
    });
    desktop.quit();
}

/// How many pixels are mostly of one channel.
fn count_tinted(picture: &RgbImage, channel: usize) -> usize {
    picture.pixels().filter(|pixel| has_tint(pixel, channel)).count()
}

#[test]
fn on_wayland_it_has_a_title_bar_takes_input_and_needs_no_surface_from_the_driver() {
    const TITLE_BAR: [u8; 3] = [235, 235, 235];
    let folder = Folder::new();
    let mut command = viewer(&folder, "--size 400x300 --scale 0.2");
    let mut desktop = Desktop::open_in_weston(&folder, with_faults(&mut command, "hide=wayland"));
    desktop.wait_to_see("the room under a title bar", |picture| {
        count_tinted(picture, GREEN) > 100_000 && has_pixels_of(picture, TITLE_BAR)
    });
    // Wherever the window is put, it covers the middle of the screen.
    desktop.act("mousemove --window WINDOW 320 240 sleep 0.3 click 1");
    desktop.wait_for("the click", |desktop| desktop.messages().contains("`study`").then_some(()));
    desktop.act("key h 4 t F11");
    desktop
        .wait_to_see("flat on the whole screen", |picture| count_tinted(picture, BLUE) > 250_000);
    desktop.quit();
}

#[test]
fn a_driver_that_cannot_draw_in_the_window_is_named_with_a_remedy_and_the_room_still_shows() {
    let folder = Folder::new();
    for (fault, cause) in [
        ("hide=xlib", "VK_KHR_xlib_surface"),
        ("hide=swapchain", "VK_KHR_swapchain"),
        ("refuse=formats", "no format"),
        ("refuse=swapchain", "no swapchain"),
    ] {
        let mut command = viewer(&folder, "--size 400x300 --scale 0.1");
        let mut desktop =
            Desktop::open(&folder, with_faults(&mut command, &format!("discrete=1 {fault}")));
        desktop.wait_to_see("the room", |picture| count_tinted(picture, GREEN) > 10_000);
        let messages = desktop.messages();
        assert!(messages.contains(cause) && messages.contains("install"), "{messages}");
        desktop.quit();
    }
}

#[test]
fn the_nearest_room_shows_while_the_others_are_still_being_baked() {
    let folder = Folder::new();
    let mut command = viewer(&folder, "--size 160x120 --scale 0.5 --without motion");
    // The building that the camera looks at is the last in the file.
    const ROOMS: usize = 40;
    let mut scene = "version = 1\n".to_owned();
    for index in 0..ROOMS {
        let (depth, distance) = (2.0 + 0.01 * index as f64, 30 * (ROOMS - 1 - index));
        scene += &format!(
            "[[room]]\nname = 'r{index}'\nsize = [4, 2.6, {depth}]\nitem = [{{ model = 'screen.gltf' }}]
            lamp = [{{ position = [0, 1.6, -0.5], candela = 60 }}]
            {}rooms = ['r{index}']\nposition = [{distance}, 0, 0]\nwindow = [{{ near = [0, 2, 0], lit = true }}]\n",
            building(&folder, "hut", &hut())
        );
    }
    scene +=
        "[[shot]]\nname = 's'\neye = [0, 1.6, 2]\ntarget = [0, 1.6, 0]\nfov = 20\ntime = '21:00'";
    std::fs::write(folder.path(SCENE), scene).unwrap();
    let mut desktop = Desktop::open(&folder, command.env("LAMPLIGHT_CACHE", folder.path("cold")));
    let bakes = || folder.names_in("cold").iter().filter(|name| name.ends_with(".bake")).count();
    desktop.wait_to_see("the nearest room", |picture| count_tinted(picture, GREEN) > 4000);
    assert!(bakes() < ROOMS);
    desktop.quit();
}

#[test]
fn where_memory_runs_short_it_draws_smaller_and_says_so() {
    // The second driver does not admit how little it has.
    for faults in ["budget=2048 memory=2048 taken=1786", "memory=2048 taken=1846"] {
        let folder = Folder::new();
        let mut command = viewer(&folder, "--size 320x180 --scale 1 --mode flat --split flat");
        let mut desktop = Desktop::open(&folder, with_faults(&mut command, faults));
        desktop.wait_to_see("the room", |picture| count_tinted(picture, GREEN) > 20_000);
        assert!(!desktop.messages().contains("memory is short"), "{}", desktop.messages());
        desktop.act("key h space windowsize --sync WINDOW 1280 720");
        desktop.wait_to_see("the larger window", |picture| count_tinted(picture, GREEN) > 400_000);
        desktop
            .wait_for("the warning", |it| it.messages().contains("memory is short").then_some(()));
        assert_eq!(desktop.messages().contains("driver: memory"), !faults.contains("budget"));
        desktop.quit();
    }
}

#[test]
fn the_printed_command_makes_the_saved_picture_again() {
    let folder = Folder::new();
    std::fs::write(folder.path("lamplight-001.png"), "taken").unwrap();
    let options = "--size 161x91 --scale 1 --seed 5 --exposure 6.5 --without sun,spill";
    let mut desktop = Desktop::open(&folder, &mut viewer(&folder, options));
    let start = desktop.wait_to_see("the room", |picture| is_tinted(picture, 0..161, GREEN));
    desktop
        .act("key 3 bracketright mousemove 60 40 mousedown 1 mousemove 85 30 mouseup 1 keydown s");
    desktop.wait_to_see("the room from afar", |picture| {
        !is_tinted(picture, 0..161, GREEN) && mean_difference(picture, &start) > 25.0
    });
    desktop.act("keyup s key p");
    let command = desktop.wait_for("the command", |desktop| {
        Some(desktop.output()).filter(|text| text.ends_with('\n'))
    });
    desktop.quit();

    for part in ["--mode parallax", "--time 21:15", "--exposure 6.5", "--seed 5", "sun,spill"] {
        assert!(command.contains(part), "{command}");
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &command]).current_dir(folder.path("")).env("LAMPLIGHT_CACHE", cache());
    ended_with(0, &shell.output().unwrap());
    let [saved, again] = ["png", "render.png"].map(|ending| {
        image::open(folder.path(&format!("lamplight-002.{ending}"))).unwrap().to_rgb8()
    });
    assert!(mean_difference(&saved, &start) > 10.0, "the camera did not move");
    assert_eq!(mean_difference(&saved, &again), 0.0, "{command}");
    assert_eq!(std::fs::read(folder.path("lamplight-001.png")).unwrap(), b"taken");
}

#[test]
fn it_follows_saves_and_outlives_a_broken_one() {
    const ERROR_BORDER: [u8; 3] = [255, 112, 100];
    let folder = Folder::new();
    let mut command = viewer(&folder, "--size 400x300 --scale 0.2");
    let mut desktop =
        Desktop::open(&folder, command.env("LAMPLIGHT_CACHE", folder.path("cold/bakes")));
    let bakes = |desktop: &Desktop| desktop.messages().matches("baking rooms: 0 of").count();
    let shows = |channel, has_error| {
        move |picture: &RgbImage| {
            is_tinted(picture, 0..400, channel) && has_pixels_of(picture, ERROR_BORDER) == has_error
        }
    };
    desktop.wait_to_see("the green room", shows(GREEN, false));

    std::fs::write(folder.path(SCENE), ROOM.replace("size =", "sise =")).unwrap();
    desktop.wait_to_see("the error over the last good room", shows(GREEN, true));
    assert!(desktop.messages().contains("sise"), "{}", desktop.messages());
    std::fs::write(folder.path(SCENE), ROOM.replace("fov = 30", "fov = 25")).unwrap();
    desktop.wait_to_see("the mended scene", shows(GREEN, false));
    assert_eq!(bakes(&desktop), 1, "the room was the same");

    screen(RED).save(&folder.path("screen.gltf"));
    desktop.wait_to_see("the repainted model", shows(RED, false));
    assert_eq!(bakes(&desktop), 2);

    // The scene names a model that is missing, then half written, and at last whole.
    std::fs::create_dir(folder.path("new")).unwrap();
    std::fs::write(folder.path(SCENE), ROOM.replace("screen.gltf", "new/screen.gltf")).unwrap();
    desktop.wait_to_see("the missing model's error", shows(RED, true));
    std::fs::write(folder.path("new/screen.gltf"), "{").unwrap();
    desktop.wait_for("the broken model's error", |desktop| {
        desktop.messages().contains("not valid glTF").then_some(())
    });
    screen(BLUE).save(&folder.path("new/screen.gltf"));
    desktop.wait_to_see("the new model", shows(BLUE, false));
    desktop.quit();
}

#[test]
fn it_picks_measures_records_opens_and_reloads_shaders() {
    let (folder, shaders) = (Folder::new(), Folder::new());
    let tone_map = copy_shaders(&shaders).join("render/passes/tone_map.comp");
    let mut command = viewer(&folder, "--size 400x300 --scale 0.2 --no-vsync --b=--tier-colours");
    command.args(["--mode", "flat"]).env("LAMPLIGHT_GLSL", shaders.path(""));
    let mut desktop = Desktop::open(&folder, &mut command);
    let hears = |desktop: &mut Desktop, words: &str| {
        desktop.wait_for(words, |desktop| desktop.messages().contains(words).then_some(()));
    };
    desktop.wait_to_see("two settings", |picture| {
        is_tinted(picture, 0..190, GREEN) && is_tinted(picture, 210..400, BLUE)
    });
    // The pane is 3 m away, and 60 pixels span 30 degrees.
    desktop.act("key x mousemove 100 40 click 1");
    hears(&mut desktop, "`study`. Size: 4.0 × 2.6 × 2.0 m. Tier: flat 100%. On screen: 37.3 px/m.");

    desktop.act("key r keydown s sleep 0.5 keyup s key r");
    hears(&mut desktop, "wrote lamplight-001.toml");
    let mut render = folder.command();
    render
        .args(["render", SCENE])
        .args("--path lamplight-001.toml --mode none --size 8x8 -o flown".split(' '));
    ended_with(0, &render.output().unwrap());

    screen(RED).save(&folder.path("red.gltf"));
    std::fs::write(folder.path("other.toml"), ROOM.replace("screen.gltf", "red.gltf")).unwrap();
    desktop.act("key o sleep 0.5 type other.toml");
    desktop.act("key Return");
    desktop.wait_to_see("the other scene", |picture| is_tinted(picture, 0..400, RED));

    let text = std::fs::read_to_string(&tone_map).unwrap();
    std::fs::write(&tone_map, text.replace("* args.exposure;", "* args.exposur;")).unwrap();
    desktop.act("key F6");
    hears(&mut desktop, "'exposur'");
    std::fs::write(&tone_map, text.replace("* args.exposure;", "* 0.0 + vec3(0.0, 0.0, 0.2);"))
        .unwrap();
    desktop.act("key F6");
    desktop.wait_to_see("the changed shader", |picture| is_tinted(picture, 0..400, BLUE));
    desktop.quit();
}

#[test]
fn it_carries_on_past_stale_images_and_ends_with_a_message_on_a_lost_device() {
    let folder = Folder::new();
    let mut command = viewer(&folder, "--size 64x48");
    let faults = ["stale-present=1", "suboptimal-acquire=2", "stale-acquire=3"];
    with_faults(&mut command, &format!("log=frame log=timing log=submission {}", faults.join(" ")));
    let mut desktop = Desktop::open(&folder, &mut command);
    desktop.wait_to_see("the room", |picture| is_tinted(picture, 0..64, GREEN));
    wait_for_frames(&mut desktop, 8);
    let messages = desktop.messages();
    desktop.quit();
    for (fault, _) in faults.iter().filter_map(|fault| fault.split_once('=')) {
        assert!(messages.contains(&format!("driver: {fault}")), "{messages}");
    }

    let fault = format!("lost={}", latest(&messages, "submission").unwrap()[0] + 50);
    let mut command = viewer(&folder, "--size 64x48");
    let (status, messages) = Desktop::start(&folder, with_faults(&mut command, &fault)).end();
    let ending = messages.lines().last().unwrap();
    assert!(status.code() == Some(1) && ending.contains("device has been lost"), "{messages}");
}

/// Waits for the scene's frames, each of which reads its timestamps, and then for the window's. Returns
/// how many the driver has presented in all, and its objects and bytes at the last.
fn wait_for_frames(desktop: &mut Desktop, count: u64) -> Vec<u64> {
    let mut wait = |event, count| {
        let goal = latest(&desktop.messages(), event).map_or(0, |report| report[0]) + count;
        desktop.wait_for("more frames", |desktop| {
            latest(&desktop.messages(), event).filter(|report| report[0] >= goal)
        })
    };
    wait("timing", count);
    wait("frame", 1)
}

/// `LAMPLIGHT_SOAK_FRAMES=10000` makes it a long run.
#[test]
fn mode_switches_resizes_and_reloads_leave_memory_flat() {
    const WARMING_ROUNDS: usize = 2;
    const HOST_SLACK: u64 = 8 << 20;
    let frames = std::env::var("LAMPLIGHT_SOAK_FRAMES").map_or(0, |text| text.parse().unwrap());
    let folder = Folder::new();
    // With the validation layer the heap grows by about 100 KiB a round, which adds up in a soak.
    let viewer = if frames == 0 { viewer } else { unvalidated_viewer };
    let mut command = viewer(&folder, "--size 64x48 --scale 0.5");
    let mut desktop = Desktop::open(&folder, with_faults(&mut command, "log=frame log=timing"));
    desktop.wait_to_see("the room", |picture| is_tinted(picture, 0..64, GREEN));

    // At the end of each: frames, the GPU's objects and bytes, and the host's bytes.
    let mut rounds: Vec<[u64; 4]> = Vec::new();
    while rounds.len() < WARMING_ROUNDS + 3 || rounds[rounds.len() - 1][0] < frames {
        for mode in (1..=10).rev() {
            let (key, width) = (mode % 10, 64 + (mode - 1) * (5 + rounds.len() % 2));
            desktop.act(&format!("key {key} x windowsize --sync WINDOW {width} 48"));
            wait_for_frames(&mut desktop, 6);
        }
        desktop.act("key F5");
        desktop.wait_for("the reload", |desktop| {
            (desktop.messages().matches("reloaded").count() > rounds.len()).then_some(())
        });
        let report = wait_for_frames(&mut desktop, 8);
        rounds.push([report[0], report[1], report[2], desktop.resident_bytes()]);
    }
    desktop.quit();

    println!("frames, GPU objects, GPU bytes, host bytes");
    rounds.iter().for_each(|round| println!("{round:?}"));
    let (early, late) = rounds[WARMING_ROUNDS - 1..].split_at(2);
    let most = |rounds: &[[u64; 4]], column: usize| rounds.iter().map(|row| row[column]).max();
    assert!(most(late, 1) <= most(early, 1) && most(late, 2) <= most(early, 2));
    assert!(most(late, 3) <= most(early, 3).map(|bytes| bytes + HOST_SLACK));
}
