//! Paths in parts, and as videos.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::ended_with;
use crate::support::reports::study;

const RENDER: &str = "render scene.toml --path approach --bake-size 32";

#[test]
fn ranges_give_the_whole_runs_pictures_and_leave_each_other_alone() {
    let folder = study();
    let render = |more: &str| {
        let mut command = folder.command();
        command.args(format!("{RENDER} --size 24x16 --frames 140 --aov mask {more}").split(' '));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    // The second range spans two reels. They run at once, as on a farm.
    for job in ["-o whole", "-o parts --range 3..5", "-o parts --range 126..133"].map(render) {
        ended_with(0, &job.wait_with_output().unwrap());
    }
    let frames =
        |name: &str| Vec::from_iter(folder.names_in(name).into_iter().filter(|it| it.len() == 9));
    let wanted = Vec::from_iter((3..=5).chain(126..=133).map(|it| format!("{it:05}.png")));
    assert_eq!(frames("parts"), wanted);
    let read = |place: &str, name: &str| fs::read(folder.path(place).join(name)).unwrap();
    for name in &wanted {
        assert!(read("parts", name) == read("whole", name), "{name}");
    }
    // A job that is run again replaces its own frames only.
    ended_with(0, &render("-o whole --range 4..4 --brighten 2").wait_with_output().unwrap());
    assert_eq!(frames("whole").len(), 140);
    assert!(
        read("whole", "00004.png") != read("parts", "00004.png")
            && read("whole", "00005.png") == read("parts", "00005.png")
    );

    for (range, words) in [("9..140", "0..139"), ("5..3", "such as 0..99"), ("7", "such as 0..99")]
    {
        let messages = ended_with(
            2,
            &render(&format!("-o wrong --range {range}")).wait_with_output().unwrap(),
        );
        assert!(messages.contains(words) && !folder.path("wrong").exists(), "{messages}");
    }
}

#[test]
fn a_path_goes_straight_to_a_video() {
    let folder = study();
    ended_with(
        0,
        &folder.run(&format!("{RENDER} --size 63x48 --frames 9 --time 12:00 --output=-a:b.mp4")),
    );
    let run = |program: &str, words: &str| {
        let output = Command::new(program)
            .current_dir(folder.path(""))
            .args(words.split(' '))
            .output()
            .unwrap();
        ended_with(0, &output);
        output.stdout
    };
    let found: Value =
        serde_json::from_slice(&run("ffprobe", "-show_streams -of json file:-a:b.mp4")).unwrap();
    let stream = &found["streams"][0];
    // The path lasts two seconds.
    assert!(
        stream["nb_frames"] == "9" && stream["r_frame_rate"] == "4/1" && stream["width"] == 64,
        "{stream}"
    );
    assert!(stream["codec_name"] == "h264" && stream["color_space"] == "bt709", "{stream}");
    // The first frame's top left is the noon sky.
    let pixels = run("ffmpeg", "-i file:-a:b.mp4 -frames:v 1 -f rawvideo -pix_fmt rgb24 -");
    assert!(pixels[2] > pixels[0] + 10, "{:?}", &pixels[..3]);
}

#[test]
fn without_a_working_ffmpeg_a_video_fails_and_leaves_the_old_one() {
    let folder = study();
    fs::write(folder.path("fly.mp4"), "earlier").unwrap();
    let (before, words) =
        (folder.names_in(""), format!("{RENDER} --size 8x8 --frames 2 -o fly.mp4"));
    let output = folder.command().env("PATH", "").args(words.split(' ')).output().unwrap();
    assert!(ended_with(1, &output).contains("`ffmpeg`"));
    assert!(
        ended_with(2, &folder.run(&format!("{words} --transparent"))).contains("--transparent")
    );
    assert!(ended_with(2, &folder.run("render scene.toml -o fly.mp4")).contains("--path"));
    assert_eq!(
        (folder.names_in(""), fs::read(folder.path("fly.mp4")).unwrap()),
        (before, b"earlier".into())
    );
}
