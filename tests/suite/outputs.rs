//! What each command may overwrite, and what it leaves behind when it is interrupted.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use lamplight::{BakeOptions, Rooms};

use crate::support::model::{STUDY, block, furniture};
use crate::support::reports::study;
use crate::support::{Folder, Lab, ended_with};

/// Which files are written does not depend on the mode, and `none` has the fewest shaders to compile.
const QUICKLY: &str = "scene.toml --size 16x12 --samples 1 --mode none";

fn render(more: &str) -> String {
    format!("render {QUICKLY} --path approach {more}")
}

fn compare(more: &str) -> String {
    format!("compare {QUICKLY} {more}")
}

fn bench(more: &str) -> String {
    format!("bench {QUICKLY} --shot near --runs 1 {more}")
}

/// Every file with its bytes, and every folder.
fn snapshot(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok())).collect()
}

/// The command must name `cause` before it has drawn anything, and change nothing.
#[track_caller]
fn assert_refused(folder: &Folder, status: i32, arguments: &str, cause: &str) {
    let before = snapshot(folder);
    let messages = ended_with(status, &folder.run(arguments));
    assert!(messages.contains(cause) && !messages.contains("back end"), "{arguments}: {messages}");
    assert!(snapshot(folder) == before, "{arguments} changed something");
}

fn write(folder: &Folder, name: &str, contents: &str) {
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    fs::write(folder.path(name), contents).unwrap();
}

#[test]
fn no_command_overwrites_a_texture_even_of_a_room_that_is_not_placed() {
    let folder = Folder::new();
    for name in ["oak.png", "a.mask.png", "00001.png", "contact-sheet.png"] {
        image::RgbImage::new(4, 4).save(folder.path(name)).unwrap();
    }
    block().save(&folder.path("block.gltf"));
    furniture().save(&folder.path("furniture.gltf"));
    furniture().with_picture("a.mask.png").save(&folder.path("spare.gltf"));
    folder.scene(&format!(
        "{STUDY}floor = {{ texture = 'oak.png' }}
        [[room]]\nname = 'spare'\nsize = [3, 3, 3]\nitem = [{{ model = 'spare.gltf' }}]
        wall = {{ texture = '00001.png' }}\nfloor = {{ texture = 'contact-sheet.png' }}
        [[building]]\nmodel = 'block.gltf'\nglass = ['glass']\nrooms = ['study']
        [[path]]\nname = 'approach'\nshots = [{{ eye = [0, 2, 20] }}, {{ eye = [0, 2, 9] }}]"
    ));
    fs::hard_link(folder.path("block.bin"), folder.path("frames.csv")).unwrap();
    fs::hard_link(folder.path("scene.toml"), folder.path("report.json")).unwrap();
    for (arguments, input) in [
        ("render scene.toml -o oak.png".to_owned(), "oak.png"),
        ("render scene.toml -o new/../oak.png".to_owned(), "the input oak.png"),
        ("render scene.toml -o a.exr --aov mask".to_owned(), "a.mask.png"),
        (render("-o ."), "the input 00001.png"),
        (compare("-o ."), "the input scene.toml"),
        ("bench scene.toml -o .".to_owned(), "the input scene.toml"),
        ("bake scene.toml -o .".to_owned(), "the input contact-sheet.png"),
    ] {
        assert_refused(&folder, 2, &arguments, input);
    }
}

#[test]
fn a_folder_is_refused_where_a_strangers_file_would_be_replaced() {
    let folder = study();
    let bake = |more| format!("bake scene.toml --export atlas,cross,layers {more}");
    for (file, arguments) in [
        ("a/00002.png", render("-o a")),
        ("b/00000.depth.exr", render("-o b --aov depth")),
        ("c/index.html", compare("-o c")),
        ("c/index.html", bench("-o c")),
        ("d/shot-sky/reference.mask.png", compare("-o d")),
        ("e/frames.csv", bench("-o e")),
        ("f/report.json", bake("-o f")),
        ("g/atlas.png", bake("-o g")),
        ("h/room-study/sun.ktx2", bake("-o h")),
    ] {
        write(&folder, file, "the user's");
        assert_refused(&folder, 1, &arguments, file);
    }
}

#[test]
fn a_baseline_is_replaced_only_by_compare_and_then_as_a_whole() {
    let folder = study();
    for has_manifest in [true, false] {
        ended_with(0, &folder.run(&compare("-o before --against reference --reference-samples 1")));
        if !has_manifest {
            fs::remove_file(folder.path("before/.lamplight-compare.manifest")).unwrap();
        }
        assert_refused(&folder, 1, &bench("-o before"), "which `bench` did not write");
        assert_refused(&folder, 1, "bake scene.toml -o before", "which `bake` did not write");
        assert_refused(&folder, 2, &compare("-o before/new/.. --against before"), "overwrite");

        let copy = "before/shot-sky/none-best.png";
        fs::copy(folder.path("before/shot-sky/none.png"), folder.path(copy)).unwrap();
        ended_with(0, &folder.run(&compare("-o before --against none --shot near")));
        assert_eq!(
            folder.names_in("before")[1..],
            ["index.html", "report.json", "shot-near", "shot-sky"]
        );
        assert_eq!(
            folder.names_in("before/shot-near"),
            ["none.flip.png", "none.mask.png", "none.png"]
        );
        assert_eq!(folder.names_in("before/shot-sky"), ["none-best.png"]);
    }
}

#[test]
fn a_shorter_path_leaves_no_stale_frames() {
    let folder = study();
    write(&folder, "film/notes.txt", "the user's");
    for has_manifest in [true, false] {
        ended_with(0, &folder.run(&render("-o film --frames 4 --aov mask,depth")));
        if !has_manifest {
            fs::remove_file(folder.path("film/.lamplight-render.manifest")).unwrap();
        }
        ended_with(0, &folder.run(&render("-o film --frames 2")));
        assert_eq!(folder.names_in("film")[1..], ["00000.png", "00001.png", "notes.txt"]);
    }
}

#[test]
fn the_library_bakes_over_an_earlier_bake_and_over_nothing_else() {
    let (lab, folder) = (Lab::new(), study());
    let bake = "bake scene.toml -o out --bake-size 32 --tile 16 --export atlas,cross,layers";
    ended_with(0, &folder.run(bake));
    fs::remove_file(folder.path("out/.lamplight-bake.manifest")).unwrap();
    write(&folder, "out/room-study/mine.png", "the user's");
    write(&folder, "other/room-study/traced.png", "the user's");

    let rooms = Rooms::load(folder.path("scene.toml").to_str().unwrap(), None).unwrap();
    let mut options = BakeOptions::default();
    (options.renderer.bake_size, options.renderer.cache) = (32, None);
    let error = rooms.bake(lab.device(), folder.path("other"), &options).unwrap_err();
    assert!(error.to_string().contains("traced.png"), "{error}");
    // No export stays behind, which also shows that the name of each is known beforehand.
    rooms.bake(lab.device(), folder.path("out"), &options).unwrap();
    assert_eq!(folder.names_in("out")[1..], ["contact-sheet.png", "room-study"]);
    let names = folder.names_in("out/room-study");
    assert!(names.iter().all(|name| name.ends_with(".png")), "{names:?}");
    assert!(names.contains(&"mine.png".into()));
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use super::*;

    /// Sends `signal` to the command once a file whose path ends in `awaited` exists.
    fn interrupt(folder: &Folder, arguments: &str, awaited: &str, signal: i32) {
        let mut command = folder.command();
        command.args(arguments.split(' ')).stderr(Stdio::null());
        // SAFETY: `signal` may be called between fork and exec. The tests may have inherited an
        // ignored SIGINT, as all background jobs do.
        unsafe {
            command.pre_exec(move || {
                libc::signal(signal, libc::SIG_DFL);
                Ok(())
            })
        };
        let (mut child, start) = (command.spawn().unwrap(), Instant::now());
        let has_appeared = || {
            let mut entries = walkdir::WalkDir::new(folder.path("")).into_iter().flatten();
            entries.any(|entry| entry.path().ends_with(awaited))
        };
        while !has_appeared() && start.elapsed() < Duration::from_secs(300) {
            assert!(child.try_wait().unwrap().is_none(), "{arguments} ended early");
            std::thread::sleep(Duration::from_millis(10));
        }
        let appeared = has_appeared();
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as i32, signal) };
        assert_eq!((child.wait().unwrap().signal(), appeared), (Some(signal), true));
    }

    #[test]
    fn an_interrupted_run_leaves_the_earlier_one_and_no_temporary_file() {
        let folder = study();
        let path = |more| compare(&format!("--path approach --against none {more}"));
        ended_with(0, &folder.run(&render("-o film --frames 2")));
        ended_with(0, &folder.run(&path("-o scores --frames 2")));
        let before = snapshot(&folder);
        for (arguments, awaited, signal) in [
            (render("-o film --frames 50000"), "00003.png", libc::SIGINT),
            (path("-o scores --frames 50000"), "00003.png", libc::SIGTERM),
            (bench("-o new/times --frames 50000"), "lock", libc::SIGHUP),
        ] {
            interrupt(&folder, &arguments, awaited, signal);
            assert!(snapshot(&folder) == before, "{arguments} changed something");
        }
    }

    #[test]
    fn an_interrupted_first_run_keeps_its_finished_frames() {
        let folder = study();
        interrupt(&folder, &render("-o film --frames 50000"), "film/00003.png", libc::SIGINT);
        let names = folder.names_in("film");
        assert_eq!(names[0], ".lamplight-render.manifest");
        for (index, name) in names[1..].iter().enumerate() {
            assert_eq!(name, &format!("{index:05}.png"));
            image::open(folder.path("film").join(name)).unwrap();
        }
        ended_with(0, &folder.run(&render("-o film --frames 2")));
        assert_eq!(folder.names_in("film").len(), 3);
    }
}
