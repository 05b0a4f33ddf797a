//! Cuts a room's triangles at the sides of its cells, to find a tight box in each.

use glam::{UVec3, Vec3};

use crate::interiors::layout::{BakeBox, GRID_OFFSET, SHOWS_SHELL};
use crate::interiors::{RoomKind, SHELL_THICKNESS};

/// The grid that fills a room.
#[derive(Clone, Copy)]
pub struct Cells {
    /// The room's size, in metres.
    pub size: Vec3,
    pub count: UVec3,
}

impl Cells {
    pub fn len(self) -> usize {
        self.count.element_product() as usize
    }

    pub fn index(self, place: UVec3) -> usize {
        ((place.z * self.count.y + place.y) * self.count.x + place.x) as usize
    }

    pub fn place(self, index: usize) -> UVec3 {
        let (index, UVec3 { x, y, .. }) = (index as u32, self.count);
        UVec3::new(index % x, index / x % y, index / (x * y))
    }

    /// Shell within this many metres of a face of the room's box is drawn on that face, and gets no
    /// brick. It is about half a texel.
    pub fn flush(self) -> f32 {
        (self.size.x / (8 * self.count.x) as f32 * 0.45).min(SHELL_THICKNESS + 1e-3)
    }

    /// From shares of the room's size to room space.
    fn point(self, share: Vec3) -> Vec3 {
        (share - Vec3::new(0.5, 0.0, 1.0)) * self.size
    }

    /// The box that each of the shell's tiles shows, in the order of `far_shell`.
    pub fn shell_boxes(self) -> Vec<BakeBox> {
        let mut boxes = Vec::new();
        for face in 0..5 {
            let axis = face as usize / 2;
            let mut tiles = self.count;
            if axis == 1 {
                tiles.z = tiles.z.div_ceil(2);
            }
            let [across, along] = [[2, 1], [0, 2], [0, 1]][axis];
            let margin = Vec3::AXES[axis] * (SHELL_THICKNESS + 1e-3);
            for index in 0..tiles[across] * tiles[along] {
                let corner = |past: u32| {
                    let mut share = Vec3::splat((face % 2) as f32);
                    share[across] = (index % tiles[across] + past) as f32 / tiles[across] as f32;
                    share[along] = (index / tiles[across] + past) as f32 / tiles[along] as f32;
                    self.point(share)
                };
                let (low, high) = (corner(0) - margin, corner(1) + margin);
                boxes.push(BakeBox { low, high, face, shows: SHOWS_SHELL, chart: 0 });
            }
        }
        boxes
    }
}

/// A cell's box.
#[derive(Clone, Copy)]
pub struct Brick {
    pub cell: usize,
    /// Its low and high corner, in 255ths of the cell.
    pub corners: [UVec3; 2],
    /// The same in room space, and with any triangles that lie just outside the cell.
    pub bounds: [Vec3; 2],
    pub is_furniture: bool,
    /// The least and the greatest square root of its triangles' base colours. Textures are not counted.
    pub colours: [Vec3; 2],
    /// Whether some of its triangles emit light and others do not, as in a lamp's fitting.
    pub is_partly_emissive: bool,
}

/// What a cell holds. Positions are in cells, from the room's low corner.
#[derive(Clone, Copy)]
struct Contents {
    low: Vec3,
    high: Vec3,
    /// The area of furniture minus the area of shell.
    furniture: f32,
    /// The least and the greatest square root of a base colour.
    colours: [Vec3; 2],
    /// Whether there are triangles that do not emit, and ones that do.
    has_emission: [bool; 2],
}

/// Finds the brick of each occupied cell, in the order of the cells. `is_panel` marks the triangles
/// that need none.
pub fn bricks(kind: &RoomKind, is_panel: &[bool], cells: Cells) -> Vec<Brick> {
    let ([low, high], count) = (kind.bounds(), cells.count.as_vec3());
    let mut contents = vec![None::<Contents>; cells.len()];
    let flush = cells.flush();
    let triangles = kind.mesh.triangles.iter().zip(&kind.is_shell).zip(is_panel);
    for ((triangle, &is_shell), _) in triangles.filter(|(_, is_panel)| !**is_panel) {
        let [a, b, c] = kind.mesh.positions(triangle);
        // As `is_flush` in `glsl/interiors/bake_boxes.glsl`.
        let (from_low, from_high) = (a.max(b).max(c) - low, high - a.min(b).min(c));
        if is_shell && from_low.min_element().min(from_high.truncate().min_element()) <= flush {
            continue;
        }
        let polygon = [a, b, c].map(|corner| (corner - low) / cells.size * count);
        let material = &kind.mesh.materials[triangle.material as usize];
        let colour = material.base_colour * kind.mesh.vertices[triangle.corners[0] as usize].colour;
        let colour = colour.truncate().map(f32::sqrt);
        scatter(&polygon, cells.count, 0, UVec3::ZERO, &mut |place, piece| {
            let found = contents[cells.index(place)].get_or_insert(Contents {
                low: piece[0],
                high: piece[0],
                furniture: 0.0,
                colours: [colour; 2],
                has_emission: [false; 2],
            });
            found.has_emission[usize::from(material.emissive != Vec3::ZERO)] = true;
            for &corner in piece {
                (found.low, found.high) = (found.low.min(corner), found.high.max(corner));
            }
            found.colours = [found.colours[0].min(colour), found.colours[1].max(colour)];
            let fan = piece.windows(2).map(|edge| (edge[0] - piece[0]).cross(edge[1] - piece[0]));
            found.furniture += fan.sum::<Vec3>().length() * if is_shell { -1.0 } else { 1.0 };
        });
    }
    let brick = |(cell, found): (usize, Option<Contents>)| {
        let (Contents { low, high, furniture, colours, has_emission }, place) =
            (found?, cells.place(cell).as_vec3());
        let first = ((low - place) * 255.0).floor().as_uvec3().min(UVec3::splat(254));
        let last = ((high - place) * 255.0).ceil().as_uvec3().clamp(first + 1, UVec3::splat(255));
        let [from, to] = [first, last].map(|corner| place + corner.as_vec3() / 255.0);
        let near = Vec3::splat(2.0 * GRID_OFFSET);
        let bounds = [from.min(low).max(from - near), to.max(high).min(to + near)];
        let bounds = bounds.map(|corner| cells.point(corner / count));
        Some(Brick {
            cell,
            corners: [first, last],
            bounds,
            is_furniture: furniture >= 0.0,
            colours,
            is_partly_emissive: has_emission == [true; 2],
        })
    };
    contents.into_iter().enumerate().filter_map(brick).collect()
}

/// Hands each cell its piece of a polygon, cutting along `axis` and those after it. The outermost
/// cells also get what lies beyond them.
fn scatter(
    polygon: &[Vec3],
    count: UVec3,
    axis: usize,
    mut place: UVec3,
    take: &mut impl FnMut(UVec3, &[Vec3]),
) {
    if polygon.len() < 3 {
        return;
    }
    if axis == 3 {
        return take(place, polygon);
    }
    let layer = |corner: &Vec3| ((corner[axis] + GRID_OFFSET) as u32).min(count[axis] - 1);
    let (first, last) = (polygon.iter().map(layer))
        .fold((u32::MAX, 0), |(first, last), layer| (first.min(layer), last.max(layer)));
    let mut rest = polygon.to_vec();
    for layer in first..last {
        let [below, above] = split(&rest, axis, (layer + 1) as f32 - GRID_OFFSET);
        place[axis] = layer;
        scatter(&below, count, axis + 1, place, take);
        rest = above;
    }
    place[axis] = last;
    scatter(&rest, count, axis + 1, place, take);
}

/// The parts below and above `level`.
fn split(polygon: &[Vec3], axis: usize, level: f32) -> [Vec<Vec3>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let is_above = from[axis] >= level;
        parts[usize::from(is_above)].push(from);
        if is_above != (to[axis] >= level) {
            let crossing = from.lerp(to, (level - from[axis]) / (to[axis] - from[axis]));
            parts.iter_mut().for_each(|part| part.push(crossing));
        }
    }
    parts
}
