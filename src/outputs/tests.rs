use std::fs;

use tempfile::TempDir;

use super::staging::{move_all, names_below};
use super::*;
use crate::files::write_whole;

const MANIFEST: &str = ".lamplight-render.manifest";

/// A folder whose subfolder `out` is the output.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        write_whole(&self.path(name), contents.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        names_below(&self.path("out"))
    }

    fn claim(&self, command: Command, names: &[&str], inputs: &[&str]) -> Result<RunFolder> {
        let inputs: Vec<_> = inputs.iter().map(|name| self.path(name)).collect();
        let planned = names.iter().map(|&name| name.to_owned()).collect();
        RunFolder::claim(&self.path("out"), command, planned, &Inputs::new(&inputs))
    }

    /// A run of `render` that has written `contents` into each file, and is yet to finish.
    fn start(&self, names: &[&str], contents: &str) -> RunFolder {
        let run = self.claim(Command::Render, names, &[]).unwrap();
        for name in names {
            write_whole(&run.staging().join(name), contents.as_bytes()).unwrap();
        }
        run
    }

    fn run(&self, names: &[&str], contents: &str) {
        self.start(names, contents).finish().unwrap();
    }

    #[track_caller]
    fn refuses(&self, command: Command, names: &[&str], cause: &str) {
        let before = self.names();
        assert_fails(self.claim(command, names, &[]), cause);
        assert_eq!(self.names(), before);
    }

    /// A picture as Lamplight encodes them.
    fn picture(&self, name: &str) {
        let picture = image::RgbImage::new(32, 32).into();
        crate::render::capture::save_picture(&picture, &self.path(name)).unwrap();
    }
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T>, cause: &str) {
    let message = format!("{:#}", outcome.err().expect("it must fail"));
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_run_replaces_all_of_the_earlier_one_and_nothing_else() {
    let site = Site::new();
    site.run(&["a", "b", "edited", "gone/deep/c", "shared/d"], "first");
    for name in ["out/edited", "out/notes", "out/shared/notes"] {
        site.write(name, "the user's");
    }
    site.run(&["a"], "second");
    assert_eq!(site.names(), [MANIFEST, "a", "edited", "notes", "shared/notes"]);
    assert_eq!([site.read("out/a"), site.read("out/edited")], ["second", "the user's"]);
    assert!(!site.path("out/gone").exists());
}

#[test]
fn whatever_the_command_did_not_write_is_in_its_way() {
    let site = Site::new();
    site.run(&["own", "edited"], "first");
    for name in ["out/edited", "out/foreign", "out/folder/file"] {
        site.write(name, "other");
    }
    site.refuses(Command::Render, &["own", "foreign"], "foreign, which `render` did not write");
    site.refuses(Command::Render, &["edited"], "has been changed");
    site.refuses(Command::Render, &["folder"], "did not write");
    site.refuses(Command::Render, &["foreign/below"], "foreign, which");
    site.refuses(Command::Bench, &["own"], "which `bench` did not write");
}

#[test]
fn a_file_that_appears_during_the_run_is_not_overwritten() {
    let site = Site::new();
    let mut run = site.start(&["a"], "drawn");
    site.write("out/a", "the user's");
    run.publish_if_first().unwrap();
    assert_fails(run.finish(), "did not write");
    assert_eq!((site.names(), site.read("out/a")), (vec!["a".into()], "the user's".into()));
}

#[test]
fn an_unfinished_run_leaves_the_earlier_one_or_else_its_own_finished_frames() {
    let site = Site::new();
    drop(site.start(&["a"], "never published"));
    assert!(!site.path("out").exists());
    for contents in ["first", "second"] {
        site.start(&["a"], contents).publish_if_first().unwrap();
        assert_eq!(site.names(), [MANIFEST, "a"]);
        assert_eq!(site.read("out/a"), "first");
    }
    site.run(&["b"], "third");
    assert_eq!(site.names(), [MANIFEST, "b"]);
}

#[test]
fn a_run_that_wrote_less_than_it_planned_fails() {
    let site = Site::new();
    site.run(&["a"], "first");
    assert_fails(site.start(&[], "").finish(), "nothing was written");
    let run = site.start(&["a", "b"], "second");
    fs::remove_file(run.staging().join("b")).unwrap();
    assert_fails(run.finish(), "b was not written");
    assert_eq!(site.read("out/a"), "first");
}

#[test]
fn moves_that_fail_midway_are_undone() {
    let site = Site::new();
    site.write("out/a", "first");
    site.write("new/a", "second");
    let moves = [("out/a", "old/a"), ("new/a", "out/a"), ("new/missing", "out/b")];
    assert_fails(move_all(&moves.map(|(from, to)| (site.path(from), site.path(to)))), "missing");
    assert_eq!(site.read("out/a"), "first");
}

#[test]
fn an_input_is_neither_replaced_nor_removed_as_stale() {
    let site = Site::new();
    site.run(&["a", "b"], "first");
    for names in [&["a", "b"][..], &["a"]] {
        assert_fails(site.claim(Command::Render, names, &["out/b"]), "b, which is an input");
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let site = Site::new();
    site.write("oak.png", "texture");
    site.write("copy.png", "texture");
    fs::hard_link(site.path("oak.png"), site.path("hard.png")).unwrap();
    let mut names = vec!["oak.png", "./oak.png", "new/deeper/../../oak.png", "hard.png"];
    #[cfg(unix)]
    for (target, link, name) in [("oak.png", "soft.png", "soft.png"), (".", "here", "here/oak.png")]
    {
        std::os::unix::fs::symlink(target, site.path(link)).unwrap();
        names.push(name);
    }
    let inputs = Inputs::new(&[site.path("oak.png")]);
    for name in names {
        assert_fails(claim_files(&site.path(name), &[], &inputs), "would overwrite");
        assert_fails(
            claim_files(&site.path("a.png"), &[site.path("hard.png")], &inputs),
            "oak.png",
        );
    }
    assert!(!site.path("new").exists());
    assert!(claim_files(&site.path("copy.png"), &[], &inputs).is_ok());
}

#[test]
fn a_still_replaces_neither_a_folder_nor_a_read_only_file() {
    let site = Site::new();
    site.write("a.png/locked.png", "kept");
    let locked = site.path("a.png/locked.png");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert_fails(claim_files(&locked, &[], &Inputs::default()), "read-only");
    assert_fails(claim_files(&site.path("a.png"), &[], &Inputs::default()), "not an ordinary file");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_removed_through_a_link_or_a_manifest() {
    let site = Site::new();
    site.run(&["sub/a"], "first");
    fs::rename(site.path("out/sub"), site.path("kept")).unwrap();
    std::os::unix::fs::symlink("../kept", site.path("out/sub")).unwrap();
    let line = site.read(&format!("out/{MANIFEST}"));
    let outside = ["../kept/a".into(), site.path("kept/a").display().to_string()];
    let lines = outside.map(|name: String| line.replace("sub/a", &name)).concat();
    site.write(&format!("out/{MANIFEST}"), line + &lines);
    site.refuses(Command::Render, &["sub/a"], "sub, which");
    site.run(&["b"], "second");
    assert_eq!(site.read("kept/a"), "first");
}

#[test]
fn the_staging_folder_of_a_dead_run_is_removed_and_that_of_a_live_one_is_not() {
    let site = Site::new();
    site.write("out/.lamplight-1-1.tmp/lock", "\n");
    site.write("out/.lamplight-1-1.tmp/new/a", "abandoned");
    let live = site.start(&["a"], "live");
    drop(site.start(&["b"], "other"));
    live.finish().unwrap();
    assert_eq!(site.names(), [MANIFEST, "a"]);
}

#[test]
fn frames_without_a_manifest_are_known_by_their_encoding() {
    let site = Site::new();
    site.picture("out/00000.png");
    site.refuses(Command::Render, &["00000.png"], "did not write");
    for name in ["00001.png", "00001.mask.png", "00002.png", "00007.png", "poster.png"] {
        site.picture(&format!("out/{name}"));
    }
    let ours = fs::read(site.path("out/00000.png")).unwrap();
    let with_a_chunk = [&ours[..33], b"\0\0\0\x01sRGB\0\xae\xce\x1c\xe9", &ours[33..]].concat();
    site.write("out/00003.png", with_a_chunk);
    site.refuses(Command::Render, &["00000.png", "00003.png"], "00003.png");
    site.run(&["00000.png"], "new");
    assert_eq!(site.names(), [MANIFEST, "00000.png", "00003.png", "00007.png", "poster.png"]);
}
