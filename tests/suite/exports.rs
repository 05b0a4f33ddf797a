//! `bake`, and its exports as another program's shader would read them.

use std::fs;

use block_compression::decode::decode_block_bc6h_float;
use image::Rgba32FImage;
use lamplight::glam::{UVec3, Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use serde_json::Value;

use crate::support::letters::{self, SIZE, is_red};
use crate::support::model::{STUDY, furniture};
use crate::support::reports::{AWKWARD, each, number, report};
use crate::support::{Folder, ended_with};

fn open(folder: &Folder, name: &str) -> Rgba32FImage {
    image::open(folder.path(name)).unwrap().to_rgba32f()
}

fn json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path(name)).unwrap()).unwrap()
}

/// `uv` runs right and down across the tile at `place` in a `grid`.
fn sample(picture: &Rgba32FImage, grid: Vec2, place: Vec2, uv: Vec2) -> Vec4 {
    let at = (place + uv) / grid * vec2(picture.width() as f32, picture.height() as f32);
    picture[(at.x as u32, at.y as u32)].0.into()
}

/// A point of the lettered room as shares of its size: right, down and inwards.
fn shares(point: Vec3) -> Vec3 {
    Vec3::new(0.5 + point.x / SIZE.x, 1.0 - point.y / SIZE.y, -point.z / SIZE.z)
}

#[test]
fn an_atlas_shows_each_letter_the_right_way_round() {
    let folder = Folder::new();
    let empty = |name| format!("[[room]]\nname = '{name}'\nsize = [3, 2.5, 1]\n");
    folder.scene(&format!("{}{}{}", empty("a"), empty(AWKWARD), letters::room(&folder)));
    let output =
        folder.run("bake scene.toml -o out --export atlas --tile 192 --bake-size 32 --validate");
    ended_with(0, &output);
    let description = json(&folder, "out/atlas.json");
    assert_eq!(each(&description["tiles"], "room"), ["a", AWKWARD, "letters", "a"]);
    for name in ["out/atlas.png", "out/atlas-lamps.png"] {
        let atlas = open(&folder, name);
        assert_eq!(atlas.dimensions(), (384, 384));
        let tile = |place, uv| sample(&atlas, Vec2::splat(2.0), place, uv);
        // All that a shader knows of the room is how far its back wall shrinks.
        let back_scale = tile(Vec2::Y, Vec2::ZERO).w;
        assert!(
            (back_scale - 4.0 / 9.0).abs() < 0.002
                && (tile(Vec2::ONE, Vec2::ZERO).w - 0.75).abs() < 0.002
        );
        assert_eq!(tile(Vec2::Y, Vec2::splat(0.99)).w, back_scale);
        for letter in letters::on_faces().iter().chain(&letters::standing()) {
            letter.assert_read(|point| {
                let at = shares(point);
                let shrink = 1.0 / (1.0 + at.z * (1.0 / back_scale - 1.0));
                is_red(tile(Vec2::Y, 0.5 + (at.truncate() - 0.5) * shrink).truncate())
            });
        }
    }
    for room in each(&report(&folder, "out")["results"], "folder") {
        assert!(folder.path("out").join(room.as_str().unwrap()).join("parallax.png").is_file());
    }
}

/// One run makes them all, since most of its time goes into compiling shaders.
#[test]
fn crosses_cubemaps_and_layers_show_each_letter_the_right_way_round() {
    let folder = Folder::new();
    folder.scene(&letters::room(&folder));
    let bake = "bake scene.toml -o out --export cross,layers,cubemap,cross-png --tile 96 --bake-size 128 --validate";
    ended_with(0, &folder.run(bake));
    read_cross(&folder);
    read_cubemaps(&folder);
    read_layers(&folder);
}

/// As Direct3D's specification selects a face and a place on it: the face, and shares to the right and down.
fn cube_place(Vec3 { x, y, z }: Vec3) -> (f32, Vec2) {
    let sides = [(x, -z, -y), (-x, z, -y), (y, x, z), (-y, x, -z), (z, x, -y), (-z, -x, -y)];
    let (face, (major, s, t)) =
        sides.into_iter().enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).unwrap();
    (face as f32, 0.5 + 0.5 * vec2(s, t) / major)
}

/// A shader looks up the point where its ray leaves a unit cube, in its engine's own axes.
fn read_cubemaps(folder: &Folder) {
    for name in ["cubemap", "cubemap-lamps"] {
        let strip = open(folder, &format!("out/room-letters/{name}.png"));
        let file = fs::File::open(folder.path(&format!("out/room-letters/{name}.dds"))).unwrap();
        let dds = ddsfile::Dds::read(file).unwrap();
        assert!(
            dds.header.caps2.contains(ddsfile::Caps2::CUBEMAP_ALLFACES)
                && dds.header10.unwrap().array_size == 1
        );
        let parts =
            dds.data.as_chunks().0.iter().map(|&bytes| half::f16::from_le_bytes(bytes).to_f32());
        let stack = Rgba32FImage::from_raw(96, 6 * 96, parts.collect()).unwrap();
        let middle = Vec3::new(0.0, SIZE.y, -SIZE.z) / 2.0;
        for letter in letters::on_faces() {
            let in_view =
                Vec::from_iter(letter.cells().filter(|cell| !letters::is_hidden(cell.0, middle)));
            assert!(in_view.len() >= 9, "{}", letter.name);
            for (point, is_inked) in in_view {
                let Vec3 { x: right, y: down, z: inwards } = 2.0 * shares(point) - 1.0;
                let (face, uv) = cube_place(Vec3::new(right, -down, inwards));
                let in_unity = sample(&strip, vec2(6.0, 1.0), Vec2::X * face, uv);
                let (face, uv) = cube_place(Vec3::new(inwards, right, -down));
                let in_unreal = sample(&stack, vec2(1.0, 6.0), Vec2::Y * face, uv);
                let found = [in_unity, in_unreal].map(|colour| is_red(colour.truncate()));
                assert_eq!(found, [is_inked; 2], "{} at {point}", letter.name);
            }
        }
        let face = |index: u32| image::imageops::crop_imm(&strip, 96 * index, 0, 96, 96).to_image();
        assert!(face(5) == face(4), "the front is a copy of the back");
    }
}

/// Each letter must be in its own tile.
fn read_cross(folder: &Folder) {
    for name in ["cross.exr", "cross-lamps.exr", "cross.png", "cross-lamps.png"] {
        let cross = open(folder, &format!("out/room-letters/{name}"));
        let tile = |x, y, u, v| sample(&cross, Vec2::splat(3.0), vec2(x, y), vec2(u, v));
        for (face, letter) in letters::on_faces().iter().enumerate() {
            letter.assert_read(|point| {
                let Vec3 { x, y, z } = shares(point);
                let found = match face {
                    0 => tile(1.0, 1.0, x, y),
                    1 => tile(0.0, 1.0, z, y),
                    2 => tile(2.0, 1.0, 1.0 - z, y),
                    3 => tile(1.0, 2.0, x, 1.0 - z),
                    _ => tile(1.0, 0.0, x, z),
                };
                assert_eq!(found.w, 1.0);
                is_red(found.truncate())
            });
        }
        let corners = [(0.0, 2.0), (0.0, 0.0), (2.0, 0.0), (2.0, 2.0)];
        for (letter, (x, y)) in letters::standing().iter().zip(corners) {
            letter.assert_read(|point| {
                let found = tile(x, y, shares(point).x, shares(point).y);
                assert_eq!(found.w > 0.5, is_red(found.truncate()), "only ink is opaque");
                found.w > 0.5
            });
        }
    }
}

/// As `docs/porting.md` describes them.
fn read_layers(folder: &Folder) {
    let [runs, bricks, depths, fine] = ["runs", "bricks", "depths", "fine"].map(|name| {
        let file = fs::read(folder.path(&format!("out/room-letters/{name}.ktx2"))).unwrap();
        ktx2::Reader::new(file).unwrap().levels().next().unwrap().data.to_vec()
    });
    let word =
        |bytes: &[u8], at: u32| bytemuck::pod_read_unaligned::<u32>(&bytes[4 * at as usize..][..4]);
    let description = json(folder, "out/room-letters/layers.json");
    let shape = &description["shape"];
    let count: UVec3 = serde_json::from_value(shape["cells"].clone()).unwrap();
    let [columns, rows] = [0, 1].map(|axis| number(&shape["atlas_tiles"][axis]) as u32);
    let is_inked = |tile: u32, uv: Vec2| {
        let (x, y) = (tile / rows * 8 + (8.0 * uv.x) as u32, tile % rows * 8 + (8.0 * uv.y) as u32);
        let (block, mut texels) = (y / 4 * columns * 2 + x / 4, [Vec3::ZERO; 16]);
        let colours = bytemuck::cast_slice_mut(&mut texels);
        decode_block_bc6h_float(&fine[16 * block as usize..][..16], colours, 12, false);
        is_red(texels[(y % 4 * 4 + x % 4) as usize] - number(&shape["light_bias"]) as f32)
    };
    let share = |point: Vec3| point / SIZE + Vec3::new(0.5, 0.0, 1.0);

    let level = [count.x, count.z.div_ceil(2)];
    let tiles = [[count.z, count.y], [count.z, count.y], level, level, [count.x, count.y]];
    for (letter, face) in letters::on_faces().iter().zip([4, 0, 1, 2, 3]) {
        let first: u32 = tiles[..face].iter().map(|[across, along]| across * along).sum();
        letter.assert_read(|point| {
            let uv = [share(point).zy(), share(point).xz(), share(point).xy()][face / 2];
            let at = uv * Vec2::from(tiles[face].map(|tiles| tiles as f32));
            is_inked(first + at.y as u32 * tiles[face][0] + at.x as u32, at.fract())
        });
    }
    for letter in letters::standing() {
        letter.assert_read(|point| {
            let at = share(point) * count.as_vec3() + 0.002 * Vec3::Z;
            let cell = (at.z as u32 * count.y + at.y as u32) * count.x + at.x as u32;
            let bits = word(&runs, cell / 32 * 2) << (31 - cell % 32);
            if bits >> 31 == 0 {
                return false;
            }
            let brick = word(&runs, cell / 32 * 2 + 1) + bits.count_ones() - 1;
            let [low, high, map, tiles] = [0, 1, 2, 3].map(|part| word(&bricks, 4 * brick + part));
            let [low, high] =
                [low, high].map(|bits| vec2((bits & 255) as f32, (bits >> 8 & 255) as f32));
            let uv = (255.0 * at.fract().xy() - low) / (high - low);
            if uv.min_element() < 0.0 || uv.max_element() >= 1.0 {
                return false;
            }
            let pair =
                depths[64 * map as usize + (8.0 * uv.y) as usize * 8 + (8.0 * uv.x) as usize];
            pair & 15 <= pair >> 4 && is_inked((tiles >> 9) + (tiles & 15).count_ones(), uv)
        });
    }
}

/// With black walls, the floor under the lamp has only its direct light.
#[test]
fn a_cross_is_linear_and_gives_its_units() {
    let folder = Folder::new();
    folder.scene(
        "[[room]]\nname = 'box'\nsize = [2, 3, 2]\nwall = [0, 0, 0]\nceiling = [0, 0, 0]\n\
         floor = [0.5, 0.5, 0.5]\nlamp = [{ position = [0, 2, -1], candela = 400 }]",
    );
    ended_with(0, &folder.run("bake scene.toml -o out --export cross --tile 17 --bake-size 32"));
    let white = number(&json(&folder, "out/room-box/cross.json")["lamps_white"]) as f32;
    let found = white * open(&folder, "out/room-box/cross-lamps.exr")[(17 + 8, 34 + 8)][1];
    let expected = 0.5 * 400.0 / (std::f32::consts::PI * 4.0);
    assert!((found / expected - 1.0).abs() < 0.01, "{found} cd/m², not {expected}");
}

#[test]
fn a_bake_is_reported_shown_and_kept_for_the_next_render() {
    let folder = Folder::new();
    furniture().save(&folder.path("furniture.gltf"));
    folder.scene(&format!("{STUDY}[[room]]\nname = 'other'\nsize = [3, 3, 3]"));
    let run = |arguments: &str| {
        let mut command = folder.command();
        command.env("LAMPLIGHT_CACHE", folder.path("cache")).args(arguments.split(' '));
        command.args(["--bake-size", "64", "--validate"]).output().unwrap()
    };
    let output = run("bake scene.toml -o out --room study --export layers");
    ended_with(0, &output);
    assert!(String::from_utf8(output.stdout).unwrap().contains("\nstudy "));

    let report = report(&folder, "out");
    assert_eq!((&report["format"], &report["bake_size"]), (&1.into(), &64.into()));
    let [result] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    for cost in ["bake_seconds", "bake_memory_mib", "cache_memory_mib", "mesh_memory_mib"] {
        assert!(number(&result[cost]) > 0.0, "{result}");
    }
    assert!((0.9..1.0).contains(&number(&result["within_5_cm"])), "{result}");
    assert!((0.001..0.1).contains(&number(&result["flip_windows"])), "{result}");
    for name in ["contact-sheet.png", "room-study/contact-sheet.png", "room-study/traced.png"] {
        let picture = open(&folder, &format!("out/{name}"));
        assert!(
            picture.pixels().any(|pixel| is_red(Vec4::from(pixel.0).truncate())),
            "{name} lacks the chest"
        );
    }
    let files =
        fs::read_dir(folder.path("out/room-study")).unwrap().map(|entry| entry.unwrap().path());
    let textures: Vec<_> = files.filter(|path| path.extension().unwrap() == "ktx2").collect();
    assert!(!textures.is_empty());
    for path in textures {
        let texture = ktx2::Reader::new(fs::read(&path).unwrap()).unwrap();
        assert!(texture.levels().all(|level| !level.data.is_empty()), "{path:?}");
    }
    assert!(!ended_with(0, &run("render scene.toml -o a.png --size 8x8")).contains("baking"));
}

#[test]
fn mistakes_in_baking_are_named_before_any_work() {
    let folder = Folder::new();
    folder.scene("[[room]]\nname = 'hall'\nsize = [3, 3, 3]");
    let cases = [
        (2, "-o out --export cube", "atlas, cross, layers"),
        (2, "-o out --tile 9000", "2048"),
        (1, "-o out --room hal", "`hall`"),
        (1, "-o scene.toml/out", "could not write"),
    ];
    for (status, arguments, hint) in cases {
        let messages = ended_with(status, &folder.run(&format!("bake scene.toml {arguments}")));
        assert!(messages.contains(hint) && !messages.contains("baking"), "{arguments}: {messages}");
    }
    assert!(!folder.path("out").exists());
}
