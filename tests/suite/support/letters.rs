//! A room with a different red letter on each white face, and four that stand in mid-air. No
//! letter survives a flip or a turn, and from one room width in front none hides another.

use lamplight::glam::{Vec3, vec3};

use super::Folder;
use super::model::{Model, paint};

pub const SIZE: Vec3 = vec3(4.0, 3.0, 5.0);
/// Metres by which ink stands off its wall.
const LIFT: f32 = 0.004;

pub struct Letter {
    pub name: &'static str,
    /// Five rows of three cells.
    shape: &'static str,
    corner: Vec3,
    /// One cell's edges.
    right: Vec3,
    down: Vec3,
}

impl Letter {
    /// The middle of each cell in room space, and whether it is inked.
    pub fn cells(&self) -> impl Iterator<Item = (Vec3, bool)> {
        self.shape.chars().filter(|&mark| mark != ' ').enumerate().map(|(index, mark)| {
            let (column, row) = ((index % 3) as f32 + 0.5, (index / 3) as f32 + 0.5);
            (self.corner + column * self.right + row * self.down, mark == '#')
        })
    }

    /// Checks that `is_inked`, given a point of the room, finds this letter.
    #[track_caller]
    pub fn assert_read(&self, mut is_inked: impl FnMut(Vec3) -> bool) {
        let marks = self.cells().map(|(point, _)| if is_inked(point) { '#' } else { '.' });
        assert_eq!(marks.collect::<String>(), self.shape.replace(' ', ""), "{}", self.name);
    }
}

/// Whether a colour, linear or sRGB and at any exposure, is the ink's.
pub fn is_red(colour: Vec3) -> bool {
    colour.x > 2.0 * colour.y
}

/// On the back, left and right walls, the floor and the ceiling, as read from inside.
pub fn on_faces() -> [Letter; 5] {
    let letter = |name, shape, corner, right: Vec3, down: Vec3| Letter {
        name,
        shape,
        corner: corner - LIFT * right.cross(down).normalize(),
        right,
        down,
    };
    let (across, down, inwards) = (Vec3::X * 0.4, Vec3::NEG_Y * 0.4, Vec3::NEG_Z * 0.6);
    [
        letter("back", "### #.. ##. #.. #..", vec3(-1.6, 2.5, -5.0), across, down),
        letter("left", "#.. #.. #.. #.. ###", vec3(-2.0, 2.5, -1.0), inwards, down),
        letter("right", "##. #.# ##. #.# #.#", vec3(2.0, 2.5, -2.8), -inwards, down),
        letter("floor", "..# ..# ..# #.# ###", vec3(-1.0, 0.0, -3.5), across, -inwards),
        letter("ceiling", "### #.# ### #.. #..", vec3(-1.0, 3.0, -0.5), across, inwards),
    ]
}

/// Upright, at 20, 40, 60 and 80% of the depth. From the front they cover the back wall's right.
pub fn standing() -> [Letter; 4] {
    [
        ("first", ".#. ##. .#. .#. ###", 0.2, 0.05, 0.6),
        ("second", "##. ..# .#. #.. ###", 0.4, 0.48, 0.6),
        ("third", "### ..# .#. .#. .#.", 0.6, 0.05, -0.05),
        ("fourth", "#.# #.# ### ..# ..#", 0.8, 0.48, -0.05),
    ]
    .map(|(name, shape, share, left, top)| {
        let depth = share * SIZE.z;
        let growth = (SIZE.x + depth) / SIZE.x;
        let corner = vec3(growth * left, SIZE.y / 2.0 + growth * top, -depth);
        let cell = 0.11 * growth;
        Letter { name, shape, corner, right: Vec3::X * cell, down: Vec3::NEG_Y * cell }
    })
}

/// Whether a standing letter's ink is on or beside the line from `eye` to `point`.
pub fn is_hidden(point: Vec3, eye: Vec3) -> bool {
    standing().iter().any(|letter| {
        let share = (letter.corner.z - eye.z) / (point.z - eye.z);
        let is_near =
            |cell: Vec3| (cell - eye.lerp(point, share)).abs().max_element() < 0.7 * letter.right.x;
        (0.0..1.0).contains(&share) && letter.cells().any(|(cell, inked)| inked && is_near(cell))
    })
}

/// Saves `letters.gltf`, and returns the table of a room that holds it.
pub fn room(folder: &Folder) -> String {
    let mut quads = Vec::new();
    for letter in on_faces().iter().chain(&standing()) {
        let (right, down) = (letter.right / 2.0, letter.down / 2.0);
        let inked = letter.cells().filter(|&(_, is_inked)| is_inked);
        quads.extend(inked.map(|(middle, _)| {
            [down - right, down + right, right - down, -right - down].map(|offset| middle + offset)
        }));
    }
    Model::default()
        .quads(paint("ink", [0.6, 0.01, 0.01]), &quads)
        .save(&folder.path("letters.gltf"));
    let white = "[0.7, 0.7, 0.7]";
    format!(
        "[[room]]\nname = 'letters'\nsize = {SIZE}\nwall = {white}\nfloor = {white}\nceiling = {white}\n\
         item = [{{ model = 'letters.gltf' }}]\nlamp = [{{ position = [0, 1.5, -0.4], candela = 150 }}]\n"
    )
}
