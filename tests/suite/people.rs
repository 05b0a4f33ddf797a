//! People in rooms.

use lamplight::glam::Vec3;
use lamplight::{Aov, Capture, Mode, Renderer, Scene, Settings, Shot};

use crate::support::model::{Model, paint};
use crate::support::pictures::{aov, assert_near, colours, luminance, mean, selected, share};
use crate::support::sight::{building, coarse_renderer, glowing, mean_radiance, points_seen};
use crate::support::{Folder, Lab, settings, shot};

const SIZE: [u32; 2] = [64, 48];

/// A bare room with one lamp, which is behind whoever stands in its middle.
fn room_with(people: &str) -> String {
    format!(
        "[[room]]\nname = 'bare'\nsize = [4, 2.8, 4]\n\
         lamp = [{{ position = [0, 1.3, -3], candela = 300, radius = 0.05 }}]\nperson = [{people}]\n"
    )
}

/// The room behind one large pane at z = 0. `keys` are those of that window.
fn house(lab: &Lab, people: &str, keys: &str) -> Renderer {
    house_of(lab, &Folder::new(), &room_with(people), keys)
}

fn house_of(lab: &Lab, folder: &Folder, room: &str, keys: &str) -> Renderer {
    let model = Model::default()
        .cuboid(paint("wall", [0.4; 3]), [-2.2, 0.0, -6.0], [2.2, 3.0, -0.01])
        .sheet(paint("glass", [0.1; 3]), [-1.5, 1.5], [0.3, 2.5], 0.0);
    let house = building(folder, "house", &model);
    let window = format!("[[building.window]]\nnear = [0, 1.4, 0]\n{keys}\n");
    coarse_renderer(lab, &folder.scene(&format!("{room}{house}{window}")))
}

fn from_street(hour: f32) -> Shot {
    shot([0.0, 1.4, 9.0], [0.0, 1.2, 0.0], 14.0, hour)
}

fn empty(mode: Mode) -> Settings {
    let mut settings = settings(mode);
    settings.people = false;
    settings
}

/// Which pixels' depths differ.
fn covered(with: &Capture, without: &Capture, shot: &Shot) -> Vec<bool> {
    let pairs = points_seen(with, shot).into_iter().zip(points_seen(without, shot));
    pairs.map(|(with, without)| with.distance(without) > 0.05).collect()
}

fn brightness(capture: &Capture, pixels: &[bool]) -> f32 {
    luminance(mean(selected(colours(capture.radiance()), pixels)))
}

#[test]
fn every_tier_shows_the_same_person_lit_as_the_path_tracer_finds() {
    let lab = Lab::new();
    let mut renderer = house(&lab, "{ position = [0.6, 0, -2], yaw = 100 }", "curtains = 'none'");
    for hour in [21.0, 12.0] {
        let shot = from_street(hour);
        let mut draw =
            |settings: Settings, samples| renderer.still(&shot, &settings, SIZE, samples).unwrap();
        let truth = draw(settings(Mode::Reference), 48);
        let person = covered(&truth, &draw(empty(Mode::Reference), 1), &shot);
        let crown =
            selected(points_seen(&truth, &shot), &person).map(|it| it.y).fold(0.0, f32::max);
        assert!((1.4..2.0).contains(&crown), "{crown}");
        assert!((0.02..0.1).contains(&share(person.clone())));

        let traced = brightness(&draw(settings(Mode::Traced), 1), &person);
        for mode in [Mode::Traced, Mode::Parallax, Mode::Flat] {
            let capture = draw(settings(mode), 1);
            assert_near(brightness(&capture, &person), traced, 0.02, mode.name());
            if mode != Mode::Flat {
                assert_eq!(covered(&capture, &draw(empty(mode), 1), &shot), person, "{mode:?}");
            }
        }
        let found = brightness(&draw(settings(Mode::Traced), 16), &person);
        assert_near(found, brightness(&truth, &person), 0.2, &format!("the person at {hour}"));
    }
}

#[test]
fn a_person_far_from_all_furniture_takes_an_emitters_light_and_shows_in_a_mirror() {
    let (lab, folder) = (Lab::new(), Folder::new());
    let mirror = serde_json::json!({ "pbrMetallicRoughness": { "roughnessFactor": 0 } });
    Model::default()
        .cuboid(glowing("panel", [1.0; 3]), [-1.5, 2.7, -3.5], [1.5, 2.75, -0.5])
        .sheet(mirror, [-1.9, 1.9], [0.1, 2.6], -3.9)
        .save(&folder.path("fittings.gltf"));
    let room = "[[room]]\nname = 'hall'\nsize = [4, 2.8, 4]\nemission = 200\n\
        item = [{ model = 'fittings.gltf' }]\nperson = [{ position = [0, 0, -2] }]\n";
    let mut renderer = house_of(&lab, &folder, room, "curtains = 'none'");
    // Each view is filled by the person's chest: the first directly, and the second in the mirror.
    for z in [-2.0, -5.8] {
        let shot = shot([1.6, 1.25, 1.0], [0.0, 1.25, z], 1.0, 21.0);
        let mut draw = |settings: Settings, samples| {
            let capture = renderer.still(&shot, &settings, [8, 8], samples).unwrap();
            luminance(mean(colours(capture.radiance())))
        };
        let truth = draw(settings(Mode::Reference), 64);
        assert!(z == -2.0 || truth > 2.0 * draw(empty(Mode::Traced), 1), "the mirror shows nobody");
        for mode in [Mode::Traced, Mode::Parallax] {
            assert_near(draw(settings(mode), 1), truth, 0.3, &format!("{mode:?} at {z}"));
        }
    }
}

#[test]
fn a_person_throws_a_shadow_on_the_floor_and_on_drawn_curtains() {
    let lab = Lab::new();
    let on_floor = shot([0.0, 2.4, 0.6], [0.0, 0.0, -0.9], 12.0, 21.0);
    let on_curtain = shot([0.0, 1.2, 9.0], [0.0, 1.2, 0.0], 2.0, 21.0);
    for (curtains, shot) in [("'none'", on_floor), ("'roller'\nopening = 0", on_curtain)] {
        let keys = format!("curtains = {curtains}");
        let mut renderer = house(&lab, "{ position = [0, 0, -1.6] }", &keys);
        let [found, expected] =
            [(Mode::Hybrid, 4), (Mode::Reference, 128)].map(|(mode, samples)| {
                let [with, without] = [settings(mode), empty(mode)].map(|settings| {
                    let capture = renderer.still(&shot, &settings, [12, 12], samples).unwrap();
                    luminance(mean(colours(capture.radiance())))
                });
                with / without
            });
        assert!(
            expected < 0.8 && (found - expected).abs() < 0.12,
            "{curtains}: {found}, {expected}"
        );
    }
}

#[test]
fn people_keep_their_hours_and_show_from_inside_and_in_the_lamps_aov() {
    let lab = Lab::new();
    let person = "{ position = [0, 0, -2], pose = 'reading', hours = ['10:00', '21:40'] }";
    let mut renderer = house(&lab, person, "curtains = 'none'");
    let inside = shot([0.0, 1.3, -3.6], [0.0, 1.2, 0.0], 50.0, 21.0);
    let mut is_there = |shot: &Shot| {
        let [with, without] = [settings(Mode::Hybrid), empty(Mode::Hybrid)]
            .map(|settings| renderer.still(shot, &settings, [24, 18], 1).unwrap());
        covered(&with, &without, shot).contains(&true)
    };
    assert_eq!(
        [9.0, 11.0, 21.0, 22.5].map(|it| is_there(&from_street(it))),
        [false, true, true, false]
    );
    assert!(is_there(&inside));

    // At night nearly all light is the lamps', so the AOV falls where the picture does.
    let [with, without] = [settings(Mode::Hybrid), empty(Mode::Hybrid)].map(|mut settings| {
        settings.lamps_aov = true;
        renderer.still(&from_street(21.0), &settings, SIZE, 1).unwrap()
    });
    let person = covered(&with, &without, &from_street(21.0));
    let lamps = |capture| luminance(mean(selected(aov(capture, Aov::Lamps), &person)));
    let expected = brightness(&with, &person) / brightness(&without, &person);
    assert_near(lamps(&with) / lamps(&without), expected, 0.15, "the lamps AOV");
}

#[test]
fn a_person_that_cannot_be_is_refused_with_the_cause() {
    let folder = Folder::new();
    let crowd = "{ position = [0, 0, -2] },".repeat(17);
    for (people, cause) in [
        ("{ position = [0, 0, 2] }", format!("person 1 is at {}", Vec3::Z * 2.0)),
        ("{ position = [0, 0, -2], pose = 'dancing' }", "`lounging`".into()),
        ("{ position = [0, 0, -2], hours = '9:00' }", "two times".into()),
        (&crowd, "17 people".into()),
    ] {
        let path = folder.path("people.toml");
        std::fs::write(&path, format!("version = 1\n{}", room_with(people))).unwrap();
        let error = Scene::load(path.to_str().unwrap(), None).err().unwrap();
        assert!(format!("{error:#}").contains(&cause), "{error:#}");
    }
}

#[test]
fn someone_who_throws_no_shadow_on_a_blind_takes_only_a_little_of_its_bounced_light() {
    let (lab, blind) = (Lab::new(), "curtains = 'roller'\nopening = 0");
    let mut renderer = house(&lab, "{ position = [1.6, 0, -3.6] }", blind);
    let shot = shot([0.0, 1.4, 2.0], [0.0, 1.4, 0.0], 14.0, 21.0);
    let mut blind = |settings: Settings, samples| {
        luminance(mean_radiance(&mut renderer, &shot, &settings, samples))
    };
    let [with, without] = [settings, empty].map(|of| blind(of(Mode::Traced), 1));
    let [true_with, true_without] = [settings, empty].map(|of| blind(of(Mode::Reference), 256));
    println!("the blind: {with} and {without}, and truly {true_with} and {true_without}");
    assert!(with < 0.99 * without);
    assert_near(with / without, true_with / true_without, 0.02, "the share that is left");
    let mut unsolved = settings(Mode::Traced);
    unsolved.radiosity = false;
    assert!(with != blind(unsolved, 1), "the room has lost its solution");
}
