//! The rooms that a building's model has of its own: whether there are any, and cutting them out.
//!
//! A kept room is the part of the model in a box behind some glass. It stands exactly where it was
//! modelled, so boxes may overlap; a box only has to hold what is seen through its glass.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Affine3A, DAffine3, DVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::chain::WALL_STEP;
use super::cut::Sheet;
use super::facet::BOX_THICKNESS;
use super::glazing::Glazing;
use super::layout::{Filling, Group};
use super::rectangle::{Rectangle, rightwards};
use super::space::Space;
use super::storeys::Storey;
use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::enclosure::Enclosure;
use crate::geometry::solid::Solid;
use crate::geometry::transform::Transform;
use crate::import::limits;
use crate::import::model::{Model, Node};
use crate::interiors::{RoomKind, SHELL_THICKNESS};
use crate::mesh::{Alpha, Triangle};
use crate::rooms::cut_out;
use crate::scene::file::BuildingEntry;

/// The most sheets of glass in a model whose rooms are kept, and the most of those rooms that differ,
/// since each of these is baked.
const MOST_SHEETS: usize = 20_000;
const MOST_KINDS: usize = 250;

/// The least width, height and depth in metres of a space that counts as a room.
const LEAST_ROOM: Vec3 = Vec3::new(0.8, 1.6, 0.8);

/// The share of the surfaces seen from a room that its box encloses, along each axis.
const TAKEN_IN: f32 = 0.96;

/// What a sample of the panes shows of a model's own rooms.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnRooms {
    /// How many separate spaces the panes look into.
    pub spaces: usize,
    /// The share of the panes that look into a space with a lamp or furniture in it.
    pub furnished: f32,
    /// The share of the panes that look into a space which inner walls divide from the rest of its
    /// storey.
    pub partitioned: f32,
    /// Whether the model's glass can be seen through, so that its maker meant the inside to show.
    pub is_on_show: bool,
}

impl OwnRooms {
    pub fn find(model: &Model, glazing: &Glazing, scale: Vec3) -> Self {
        const SAMPLE: usize = 40;
        let Glazing { solid, panes, .. } = glazing;
        let sample = panes.iter().step_by(panes.len() / SAMPLE + 1);
        let glass: Vec<Rectangle> = sample.map(|pane| pane.rectangle).collect();
        let spaces = shared_spaces(solid, &glass);
        let share = |holds: &dyn Fn(&Enclosure) -> bool| {
            let members = spaces.iter().filter(|(space, _)| holds(space)).map(|(_, it)| it.len());
            members.sum::<usize>() as f32 / glass.len().max(1) as f32
        };
        let is_furnished = |space: &Enclosure| {
            let floor = space.bounds[0].y;
            let tops = space.share_of_hits(|hit| {
                let is_clear = space.depth_of(hit.point) > 0.3;
                hit.normal.y > 0.9 && hit.point.y < floor + 1.3 && is_clear
            });
            model.lights.iter().any(|(_, light)| space.depth_of(light.position * scale) > 0.0)
                || tops > 0.003
        };
        // Behind an outer wall is the open air, and behind an inner one more of the building.
        let is_partitioned = |space: &Enclosure| {
            let inner = space.share_of_hits(|hit| {
                let beyond = hit.point - hit.normal * 0.7;
                hit.normal.y.abs() < 0.1 && is_indoors(solid, beyond)
            });
            inner > 0.04
        };
        let is_clear = |&triangle: &usize| {
            model.mesh.materials[model.mesh.triangles[triangle].material as usize].alpha
                != Alpha::Opaque
        };
        Self {
            spaces: spaces.len(),
            furnished: share(&is_furnished),
            partitioned: share(&is_partitioned),
            is_on_show: panes.iter().any(|pane| is_clear(&pane.facets[0].triangles[0])),
        }
    }

    /// Whether the model has rooms. Behind opaque glass, stray faces are the likelier explanation.
    pub fn are_modelled(self) -> bool {
        if self.is_on_show {
            self.furnished > 0.0 || self.partitioned > 0.3
        } else {
            self.furnished > 0.7
        }
    }
}

/// Whether a point has a roof over it and walls all round.
pub fn is_indoors(solid: &Solid, point: Vec3) -> bool {
    let around =
        (0..8).map(|step| Vec3::X.rotate_y(0.1 + step as f32 * std::f32::consts::FRAC_PI_4));
    around.chain([Vec3::Y]).all(|way| !solid.escapes(point, way))
}

/// The space behind some glass, if it is large enough for a room.
fn space_behind(solid: &Solid, glass: Rectangle) -> Option<Enclosure> {
    let offsets = [[0.0, 0.0], [-0.3, -0.3], [0.3, -0.3], [-0.3, 0.3], [0.3, 0.3]];
    let points = offsets.map(|offset| {
        let offset = Vec2::from(offset) * glass.size;
        glass.centre + rightwards(glass.normal) * offset.x + Vec3::Y * offset.y
    });
    // The rays start behind the glass, its frame and any blind.
    let skip = BOX_THICKNESS + glass.bulge;
    let starts = points.map(|point| point - glass.normal * skip);
    let free = starts.map(|start| solid.first_hit(start, -glass.normal).map(|hit| hit.0));
    let eyes: Vec<Vec3> = (starts.into_iter().zip(free))
        .filter_map(|(start, free)| Some(start - glass.normal * (free? / 2.0).min(1.0)))
        .collect();
    if eyes.is_empty() {
        return None;
    }
    let mut space = Enclosure::around(solid, &eyes, glass.normal, TAKEN_IN);
    space.bounds[1].z = glass.span(glass.normal)[1];
    take_in(&mut space, glass);
    let size = space.size();
    (size.cmpge(LEAST_ROOM).all() && size.max_element() <= *limits::ROOM_SIDE.end())
        .then_some(space)
}

/// Widens a space's box to hold some glass.
fn take_in(space: &mut Enclosure, glass: Rectangle) {
    let corners = glass.corners().map(|corner| space.box_from_solid * corner);
    space.bounds = bounds_of(corners.into_iter().chain(space.bounds));
}

/// The bounds in building space of a space's box.
fn outer_bounds(space: &Enclosure) -> Bounds {
    let [low, high] = space.bounds;
    let corners = [low, low.with_x(high.x), high, high.with_x(low.x)];
    bounds_of(corners.map(|corner| space.box_from_solid.transpose() * corner))
}

/// The spaces behind `glass`, each with the indices of all the glass that looks into it.
fn shared_spaces(solid: &Solid, glass: &[Rectangle]) -> Vec<(Enclosure, Vec<usize>)> {
    let behind = |(n, glass): (usize, &Rectangle)| {
        let space = space_behind(solid, *glass)?;
        // The glass that gives a room its front is square to its walls, and sees most of it.
        let square = space
            .share_of_hits(|hit| (space.box_from_solid * hit.normal).abs().max_element() > 0.99);
        let volume = (2.0 * space.size().element_product().log2()).round() as i32;
        let rank = (square < 0.8, -volume, -(10.0 * glass.size.element_product()) as i64, n);
        Some((rank, space))
    };
    let mut own: Vec<_> = glass.par_iter().enumerate().filter_map(behind).collect();
    own.sort_by_key(|(rank, _)| *rank);
    let bvh = Bvh::new(own.iter().map(|(_, space)| outer_bounds(space)));
    let mut taken = vec![false; own.len()];
    let mut spaces = Vec::new();
    for (first, ((.., seed), space)) in own.iter().enumerate() {
        if std::mem::replace(&mut taken[first], true) {
            continue;
        }
        let (mut shared, mut members) = (space.clone(), vec![*seed]);
        for next in bvh.near(outer_bounds(space), Vec3::ZERO) {
            let ((.., n), other) = &own[next];
            let seen_inside = other.share_of_hits(|hit| space.depth_of(hit.point) > -WALL_STEP);
            let is_alike = other.size().element_product() > 0.4 * space.size().element_product();
            // Glass deep inside the box, as in the corner of an L, would not be on its surface.
            let centre = space.box_from_solid * glass[*n].centre;
            let inset = (centre - space.bounds[0]).min(space.bounds[1] - centre).xz().min_element();
            if !taken[next] && is_alike && seen_inside > 0.9 && inset.abs() < 2.0 * WALL_STEP {
                taken[next] = true;
                take_in(&mut shared, glass[*n]);
                members.push(*n);
            }
        }
        spaces.push((shared, members));
    }
    spaces
}

/// Cuts out the rooms behind `sheets`, and marks the sheets that have one as `taken`. A group's
/// [`Filling::Kept`] is an index into the kinds.
pub fn keep(
    model: &Model,
    glazing: &Glazing,
    entry: &BuildingEntry,
    sheets: &[Sheet],
    taken: &mut [bool],
    warnings: &mut Vec<String>,
) -> Result<(Vec<Group>, Vec<Arc<RoomKind>>)> {
    let free: Vec<usize> = (0..sheets.len()).filter(|&n| !taken[n]).collect();
    ensure!(
        free.len() <= MOST_SHEETS,
        "`interior = \"keep\"` takes at most {MOST_SHEETS} sheets of glass, and it has {}",
        free.len()
    );
    let glass: Vec<Rectangle> = free.iter().map(|&n| sheets[n].rectangle).collect();
    let spaces = shared_spaces(&glazing.solid, &glass);
    let (mut groups, mut kinds, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    let mut notices: Vec<String> = Vec::new();
    for (space, members) in spaces {
        let piece = piece_of(model, glazing, entry.scale, &space);
        let (kind, own_notices) = cut_out(piece, space.size(), entry.emission)?;
        let index = *known.entry(fingerprint(&kind)).or_insert_with(|| {
            let stem = Path::new(&entry.model).file_stem().unwrap_or_default().to_string_lossy();
            kinds.push(Arc::new(RoomKind { name: format!("{stem}-{}", kinds.len() + 1), ..kind }));
            notices.extend(own_notices);
            kinds.len() - 1
        });
        ensure!(
            kinds.len() <= MOST_KINDS,
            "`interior = \"keep\"` takes at most {MOST_KINDS} rooms that differ, and it has more"
        );
        let sheets_of_room: Vec<usize> = members.iter().map(|&n| free[n]).collect();
        sheets_of_room.iter().for_each(|&n| taken[n] = true);
        let [low, high] = space.bounds;
        let storey = Storey { floor: low.y, ceiling: high.y, ..sheets[sheets_of_room[0]].storey };
        let (low, high) = (Vec2::new(low.x, -high.z), Vec2::new(high.x, -low.z));
        let front = glass[members[0]].normal;
        groups.push(Group {
            sheets: sheets_of_room,
            space: Space { storey, front, low, high, outer_low: low, outer_high: high },
            goals: [Vec2::ZERO; 2],
            filling: Filling::Kept(index),
        });
    }
    if let Some(first) = notices.first() {
        let more = format!(" (and {} more notices about kept rooms)", notices.len() - 1);
        warnings.push(format!("{first}{}", if notices.len() > 1 { &more } else { "" }));
    }
    if taken.contains(&false) {
        warnings
            .push("some glass has no modelled room behind it, and gets one from `rooms`".into());
    }
    Ok((groups, kinds))
}

/// The model's lights in a space, and its triangles that reach into it, but for glass; in room space.
fn piece_of(model: &Model, glazing: &Glazing, scale: DVec3, space: &Enclosure) -> Model {
    let [low, high] = space.bounds;
    let room_origin = Vec3::new(low.x.midpoint(high.x), low.y, high.z);
    let transform = Transform::new(
        DAffine3::from_translation(-room_origin.as_dvec3())
            * DAffine3::from_mat3(space.box_from_solid.as_dmat3())
            * DAffine3::from_scale(scale),
    );
    let node = Node { name: String::new(), parent: None, model_from_node: Affine3A::IDENTITY };
    let mut piece = Model { nodes: vec![node], ..Model::default() };
    let (mesh, mut vertices, mut materials) = (&mut piece.mesh, HashMap::new(), HashMap::new());
    let near = glazing.solid.near(outer_bounds(space), SHELL_THICKNESS);
    for index in near.into_iter().filter(|&index| !glazing.is_glass[index]) {
        let triangle = model.mesh.triangles[index];
        let corners = transform.winding(triangle.corners).map(|corner| {
            *vertices.entry(corner).or_insert_with(|| {
                mesh.vertices.push(transform.vertex(&model.mesh.vertices[corner as usize]));
                mesh.vertices.len() as u32 - 1
            })
        });
        let material = *materials.entry(triangle.material).or_insert_with(|| {
            let index = triangle.material as usize;
            let authored = model.transmissive.iter().find(|(other, _)| *other == index);
            mesh.materials
                .push(authored.map_or(&model.mesh.materials[index], |(_, it)| it).clone());
            mesh.materials.len() as u32 - 1
        });
        mesh.triangles.push(Triangle { corners, material });
    }
    piece.node_of_triangle = vec![0; piece.mesh.triangles.len()];
    piece.lights = (model.lights.iter())
        .filter(|(_, light)| space.depth_of(light.position * scale.as_vec3()) > -SHELL_THICKNESS)
        .map(|(_, light)| (0, transform.light(light)))
        .collect();
    piece
}

/// A hash that rooms share if they are the same to about a millimetre, as on the floors of a tower.
fn fingerprint(kind: &RoomKind) -> u64 {
    // The offset keeps round measures away from the quantisation boundaries.
    let rounded = |value: Vec3| (value * 1000.0 + 0.37).floor().as_ivec3();
    let mut hasher = DefaultHasher::new();
    rounded(kind.size).hash(&mut hasher);
    for lamp in &kind.lamps {
        let spot = lamp.spot.map(|spot| rounded(spot.direction * spot.outer_angle));
        (rounded(lamp.position), rounded(lamp.candela / 100.0), spot).hash(&mut hasher);
    }
    for triangle in &kind.mesh.triangles {
        let material = &kind.mesh.materials[triangle.material as usize];
        (&material.name, rounded(material.base_colour.truncate())).hash(&mut hasher);
        let is_textured =
            material.textures().map(|it| Arc::as_ptr(&it.image).hash(&mut hasher)).count() > 0;
        for vertex in triangle.corners.map(|corner| &kind.mesh.vertices[corner as usize]) {
            let uv = is_textured.then(|| rounded(vertex.uv.extend(0.0)));
            (rounded(vertex.position), rounded(vertex.colour.truncate()), uv).hash(&mut hasher);
        }
    }
    hasher.finish()
}
