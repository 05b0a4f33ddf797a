//! Groups a room's texels into the elements of a coarse radiosity system, which is solved again for
//! each placed room. `glsl/interiors/passes/radiosity_sources.comp` says how.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use glam::{UVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::form_factors::FormFactors;
use super::{Survey, brightness, front};
use crate::interiors::bake::charts::{face_normal, facing};
use crate::interiors::bake::data::Elements;
use crate::interiors::bake::texels::pack_colour;
use crate::interiors::layout::{
    AXES, ELEMENT_GLOSS, ELEMENT_SITES, FRONT_COLUMNS, FRONT_ROWS, FRONT_WALL_ALBEDO, GpuElement,
    GpuElementSite, MOST_ELEMENTS, NONE, SIDE_WALL_CLEARANCE, SITE_STEPS, TexelPaint,
    pack_direction,
};

/// However small the bake is.
const FEWEST_ELEMENTS: f32 = 256.0;
/// About the share of the elements that the six faces of the box take.
const SHELL_SHARE: f32 = 0.55;
/// An element is too large to throw a sharper glint on another.
const LEAST_ROUGHNESS: f32 = 0.5;

/// What the bake has found at a texel or on the front, in lux.
pub struct BakedLight {
    /// The sky and the ground by the front, and then the side terms.
    pub day: [Vec3A; 6],
    /// The part of their sum that is bounced.
    pub bounced_day: Vec3A,
    pub lamps: Vec3A,
    /// The part of that which the surface cache counts as bounced.
    pub bounced_lamps: Vec3A,
    pub sun_factor: f32,
}

/// The grid over a room whose cells bound the elements.
#[derive(Clone, Copy)]
pub struct ElementGrid {
    size: Vec3,
    pub cells: UVec3,
    budget: usize,
}

/// Those of the front come first, in the order of their cells, and then those of the side walls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Surface {
    Front,
    SideWall,
    Other,
}

/// The points that lie in one cell and face one way.
struct Group {
    surface: Surface,
    face: u32,
    /// Each with its square metres.
    members: Vec<(usize, f32)>,
}

impl Group {
    fn area(&self) -> f32 {
        self.members.iter().map(|&(_, area)| area).sum()
    }

    fn mean(&self, value: impl Fn(usize) -> Vec3A) -> Vec3A {
        self.members.iter().map(|&(at, area)| value(at) * area).sum::<Vec3A>() / self.area()
    }

    /// One of `ELEMENT_SITES` members, each of which stands for an equal part of the area.
    fn site(&self, index: u32) -> usize {
        // An even step through the rows of a chart could fall in one column.
        let offset = (index as f32 * std::f32::consts::GOLDEN_RATIO).fract();
        let mut left = (index as f32 + offset) / ELEMENT_SITES as f32 * self.area();
        let reached = self.members.iter().find(|&&(_, area)| {
            left -= area;
            left <= 0.0
        });
        reached.unwrap_or(&self.members[0]).0
    }
}

impl ElementGrid {
    /// `scale` is the factor on the number of texels along a line.
    pub fn new(size: Vec3, scale: f32) -> Self {
        let budget =
            (MOST_ELEMENTS as f32 * scale * scale).clamp(FEWEST_ELEMENTS, MOST_ELEMENTS as f32);
        let area = 2.0 * size.dot(Vec3::new(size.y, size.z, size.x));
        // Each cell of the front needs one of its points, and the walls must leave elements over.
        let most = UVec3::new(FRONT_COLUMNS, FRONT_ROWS, (budget / 16.0) as u32);
        let cells = (size * (SHELL_SHARE * budget / area).sqrt()).round().as_uvec3();
        Self { size, cells: cells.clamp(UVec3::ONE, most), budget: budget as usize }
    }

    /// From 0 to 1 across the box.
    fn share_of(self, position: Vec3) -> Vec3 {
        position / self.size + Vec3::new(0.5, 0.0, 1.0)
    }

    fn cell_at(self, position: Vec3) -> u32 {
        let cell = (self.share_of(position) * self.cells.as_vec3()).as_uvec3().min(self.cells - 1);
        (cell.z * self.cells.y + cell.y) * self.cells.x + cell.x
    }

    fn middle_of(self, cell: u32) -> Vec3 {
        let UVec3 { x, y, .. } = self.cells;
        let cell = UVec3::new(cell % x, cell / x % y, cell / (x * y));
        ((cell.as_vec3() + 0.5) / self.cells.as_vec3() - Vec3::new(0.5, 0.0, 1.0)) * self.size
    }

    /// By their surface, face and cell.
    fn groups(self, survey: &Survey) -> Vec<Group> {
        let (texels, mut members) = (&survey.level.texels, BTreeMap::<_, Vec<_>>::new());
        let front_area = self.size.x * self.size.y / front::COUNT as f32;
        for (at, point) in survey.points[..survey.air.first_point].iter().enumerate() {
            let (face, from_middle) =
                (facing(point.normal), -point.position.x * point.normal.x.signum());
            let is_on_side =
                face < 2 && from_middle > 0.5 * self.size.x - 2.0 * SIDE_WALL_CLEARANCE;
            let (surface, area) = match texels.get(at) {
                None => (Surface::Front, front_area),
                Some(texel) if !survey.is_open[at] || texel.area == 0.0 => continue,
                Some(texel) if is_on_side => (Surface::SideWall, texel.area),
                Some(texel) => (Surface::Other, texel.area),
            };
            members
                .entry((surface, face, self.cell_at(point.position)))
                .or_default()
                .push((at, area));
        }
        members
            .into_iter()
            .map(|((surface, face, _), members)| Group { surface, face, members })
            .collect()
    }

    /// Keeps the groups that have most texels, and so are most in view. The rest join the nearest.
    fn within_budget(self, survey: &Survey, mut groups: Vec<Group>) -> Vec<Group> {
        let walls = groups.partition_point(|it| it.surface != Surface::Other);
        groups[walls..].sort_by_key(|it| std::cmp::Reverse(it.members.len()));
        let kept = self.budget.max(walls + 1).min(MOST_ELEMENTS as usize).min(groups.len());
        let (dropped, centres) = (groups.split_off(kept), centres(survey, &groups));
        for group in dropped {
            let centre = group.mean(|at| survey.points[at].position.into()).into();
            let heir = nearest(&groups, &centres, walls, group.face, centre);
            groups[heir].members.extend(group.members);
        }
        groups
    }

    /// `links` are those of [`super::radiosity::Radiosity`].
    pub fn elements(
        self,
        survey: &Survey,
        links: &[u32],
        light: impl Fn(usize) -> BakedLight,
    ) -> Elements {
        let groups = self.within_budget(survey, self.groups(survey));
        let members = Vec::from_iter(groups.iter().map(|it| &it.members[..]));
        let factors = FormFactors::new(&members, links, (self.cells.x * self.cells.y) as usize);
        // The front is open in the bake, and sends nothing back.
        let outgoing = Vec::from_iter(groups.iter().map(|it| {
            let albedo = it.mean(|at| survey.paints.get(at).map_or(Vec3A::ZERO, albedo_of));
            brightness(albedo * it.mean(|at| light(at).day.iter().sum()))
        }));
        let (form_factors, scales) = factors.packed();
        let element = |(index, group): (usize, &Group)| {
            let bounced = brightness(group.mean(|at| light(at).bounced_day));
            let gain = (bounced + 1e-9) / (factors.gather(index, &outgoing) + 1e-9);
            GpuElement {
                form_factor_scale: scales[index],
                bounce_gain: gain.clamp(0.7, 1.4),
                ..element_of(survey, group, &light)
            }
        };
        let sites = groups.iter().flat_map(|group| {
            (0..ELEMENT_SITES).map(move |index| self.site_at(survey, group.site(index)))
        });
        let walls = groups.partition_point(|it| it.surface != Surface::Other);
        Elements {
            shape: self.cells.extend(walls as u32).to_array().into(),
            records: cast_slice(&Vec::from_iter(groups.iter().enumerate().map(element))).to_vec(),
            sites: cast_slice(&Vec::from_iter(sites)).to_vec(),
            form_factors,
            by_cell: self.by_cell(survey, &groups),
        }
    }

    fn site_at(self, survey: &Survey, at: usize) -> GpuElementSite {
        let (point, paint) = (&survey.points[at], survey.paints.get(at));
        let share = self.share_of(point.position).clamp(Vec3::ZERO, Vec3::ONE);
        let UVec3 { x, y, z } = (share * SITE_STEPS as f32).round().as_uvec3();
        GpuElementSite {
            place: x | y << 10 | z << 20 | paint.map_or(NONE, |it| it.variation) << 30,
            normal: pack_direction(point.normal),
            albedo: pack_colour(paint.map_or(Vec3A::splat(FRONT_WALL_ALBEDO), albedo_of).into()),
        }
    }

    /// For each face and cell, the element that stands for what faces that way there.
    fn by_cell(self, survey: &Survey, groups: &[Group]) -> Vec<u32> {
        let (cells, centres) = (self.cells.element_product(), centres(survey, groups));
        let front_cells = (self.cells.x * self.cells.y) as usize;
        // A wall's middle lies on the side of its cell, so scraps within the cell would be nearer.
        let mut largest = vec![(0, None); (AXES * cells) as usize];
        for (index, group) in groups.iter().enumerate().skip(front_cells) {
            let best = &mut largest[(group.face * cells + self.cell_at(centres[index])) as usize];
            *best = (*best).max((group.members.len(), Some(index)));
        }
        let element = |(entry, (_, own)): (usize, (usize, Option<usize>))| {
            let (face, middle) = (entry as u32 / cells, self.middle_of(entry as u32 % cells));
            own.unwrap_or_else(|| nearest(groups, &centres, front_cells, face, middle)) as u16
        };
        let indices: Vec<u16> = largest.into_par_iter().enumerate().map(element).collect();
        pod_collect_to_vec(&indices)
    }
}

fn centres(survey: &Survey, groups: &[Group]) -> Vec<Vec3> {
    groups.iter().map(|it| it.mean(|at| survey.points[at].position.into()).into()).collect()
}

/// Of the groups from `first` on, the nearest that has this face, or else the nearest of them all.
fn nearest(groups: &[Group], centres: &[Vec3], first: usize, face: u32, position: Vec3) -> usize {
    let order =
        |&it: &usize| (groups[it].face != face, centres[it].distance_squared(position).to_bits());
    (first..groups.len()).min_by_key(order).unwrap_or(0)
}

/// What a surface lets through diffusely comes out nearby, so it counts as reflected.
fn albedo_of(paint: &TexelPaint) -> Vec3A {
    (paint.reflected + paint.back + paint.stained).into()
}

/// All but what follows from the form factors.
fn element_of(survey: &Survey, group: &Group, light: impl Fn(usize) -> BakedLight) -> GpuElement {
    let colour = |value: &dyn Fn(usize) -> Vec3A| pack_colour(group.mean(value).into());
    let varied = |at: usize, class: u32| {
        let own = survey.paints.get(at).filter(|it| it.variation == class);
        own.map_or(Vec3A::ZERO, |it| (albedo_of(it) - ELEMENT_GLOSS).max(Vec3A::ZERO))
    };
    let normal = Vec3::from(group.mean(|at| survey.points[at].normal.into()));
    let roughness = |at: usize| survey.paints.get(at).map_or(1.0, |it| it.roughness);
    GpuElement {
        centre: group.mean(|at| survey.points[at].position.into()).into(),
        normal: pack_direction(normal.normalize_or(face_normal(group.face))),
        albedo: colour(&|at| {
            survey.paints.get(at).map_or(Vec3A::splat(FRONT_WALL_ALBEDO), albedo_of)
        }),
        roughness: group.mean(|at| Vec3A::splat(roughness(at).max(LEAST_ROUGHNESS))).x,
        varied: [0, 1, 2].map(|class| colour(&|at| varied(at, class))),
        daylight: std::array::from_fn(|term| colour(&|at| light(at).day[term])),
        lamps: colour(&|at| light(at).lamps),
        bounced_lamps: colour(&|at| light(at).bounced_lamps),
        sun_factor: group.mean(|at| Vec3A::splat(light(at).sun_factor)).x,
        ..GpuElement::default()
    }
}
