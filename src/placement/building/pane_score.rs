//! The pane score: how much a material or a node looks like window panes, whatever its name and the
//! model's unit.

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;

use super::air::{self, Sight};
use super::facet::{Facet, area_vector, facets};
use super::rectangle::{Rectangle, rightwards};
use super::shell;
use crate::geometry::bounds::{Bounds, bounds_of, bounds_without_strays};
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::mesh::{Alpha, Material, Mesh};

/// The model is measured as if its bounds' diagonal were this many metres.
const DIAGONAL: f32 = 30.0;

/// About how many facets of each material are sampled.
const SAMPLE: usize = 150;

/// Nothing that scores less is taken for glass.
pub const LEAST_SCORE: f32 = 0.3;
/// A building may have several kinds of glass, which score within this share of the best.
const RIVAL_SHARE: f32 = 0.55;
/// Nodes are scored only if no material reaches this.
const SURE_SCORE: f32 = 0.45;

/// If materials do not identify the glass, the search goes on only in sets of nodes or materials,
/// and in single nodes, of at most these many triangles. Panes have few triangles, and the search
/// is slow.
const MOST_IN_SET: usize = 200_000;
const MOST_IN_NODE: usize = 2_000;

/// Parts of names that mean glass, in lower case.
const GLASS_WORDS: [&str; 10] =
    ["glas", "glaz", "pane", "vitr", "verre", "vidr", "vetro", "szk", "стекл", "玻璃"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PaneScore {
    /// In the model's units, squared.
    pub area: f32,
    /// How many connected pieces it has.
    pub pieces: usize,
    /// From 0 to 1.
    pub score: f32,
    /// The score of its facets' shapes alone, however few they are.
    shape: f32,
}

/// Which parts of a model are likely to be window panes.
#[derive(Clone, Debug, Default)]
pub struct GlassGuess {
    /// One for each material of the model.
    pub materials: Vec<PaneScore>,
    /// The names to give as a building's `glass`: materials, or nodes if materials do not identify
    /// it.
    pub names: Vec<String>,
    pub by_node: bool,
    /// The best score among `names`.
    pub score: f32,
    /// The material with the best score that is not among `names`.
    pub runner_up: Option<(String, f32)>,
    /// For each triangle, whether it is part of a culled shell round the panes, if there is one.
    pub shell: Option<Vec<bool>>,
}

impl GlassGuess {
    pub fn new(model: &Model) -> Self {
        let scorer = Scorer::new(&model.mesh);
        let plain = Self::of(model, &scorer);
        if plain.score >= SURE_SCORE {
            return plain;
        }
        let by_material = members(model.mesh.materials.len(), &materials_of(&model.mesh));
        let shell =
            by_material.into_iter().filter(|it| it.len() <= MOST_IN_SET).filter_map(|triangles| {
                shell::around(&model.mesh, &scorer.solid, &facets(&scorer.solid, triangles))
            });
        let either = |a: Vec<bool>, b: Vec<bool>| a.iter().zip(b).map(|(a, b)| *a || b).collect();
        let Some(shell) = shell.reduce(either) else { return plain };
        let bare = without_triangles(model, &shell);
        let mut inner = Self::of(&bare, &Scorer::new(&bare.mesh));
        for (inner, whole) in inner.materials.iter_mut().zip(&plain.materials) {
            (inner.area, inner.pieces) = (whole.area, whole.pieces);
        }
        if inner.score >= LEAST_SCORE.max(1.5 * plain.score) {
            Self { shell: Some(shell), ..inner }
        } else {
            plain
        }
    }

    /// `model` without the shell, if there is one.
    pub fn without_shell(&self, model: &Model) -> Option<Model> {
        self.shell.as_ref().map(|shell| without_triangles(model, shell))
    }

    fn of(model: &Model, scorer: &Scorer) -> Self {
        let all = &model.mesh.materials;
        let materials =
            scorer.scores(all.len(), &materials_of(&model.mesh), usize::MAX, |n, _| &all[n].name);
        let named = || all.iter().map(|it| &it.name).zip(materials.iter().map(|it| it.score));
        let mut score = named().map(|it| it.1).fold(0.0, f32::max);
        let mut names: Vec<String> =
            named().filter(|it| is_rival(it.1, score)).map(|it| it.0.clone()).collect();
        // Frameless or very large glass scores low, but its material still tells what it is.
        let total_area: f32 = materials.iter().map(|it| it.area).sum();
        let is_plainly_glass = |&(material, pane): &(&Material, &PaneScore)| {
            let is_clear = material.alpha == Alpha::Blend && pane.area < 0.5 * total_area;
            material.name.eq_ignore_ascii_case("glass")
                || (pane.score > 0.03 && (is_clear || has_glass_word(&material.name)))
        };
        let plain: Vec<_> = all.iter().zip(&materials).filter(is_plainly_glass).collect();
        let nodes = (score < SURE_SCORE && plain.iter().all(|it| it.1.score == 0.0))
            .then(|| glass_nodes(model, scorer))
            .flatten()
            .filter(|nodes| nodes.1 > 1.3 * score);
        let by_node = nodes.is_some();
        if let Some(nodes) = nodes {
            (names, score) = nodes;
        } else if names.is_empty() {
            names.extend(plain.iter().map(|it| it.0.name.clone()));
            score = plain.iter().map(|it| it.1.score).fold(0.0, f32::max);
        }
        names.sort();
        names.dedup();
        let others = named().filter(|it| !names.contains(it.0) && it.1 > 0.0);
        let runner_up = others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| (it.0.clone(), it.1));
        Self { materials, names, by_node, score, runner_up, shell: None }
    }
}

pub fn has_glass_word(name: &str) -> bool {
    let name = name.to_lowercase().replace("panel", "");
    GLASS_WORDS.iter().any(|word| name.contains(word))
}

fn is_rival(score: f32, best: f32) -> bool {
    score >= LEAST_SCORE.max(RIVAL_SHARE * best)
}

fn without_triangles(model: &Model, is_dropped: &[bool]) -> Model {
    let mut model = model.clone();
    let kept = (model.mesh.triangles.iter().zip(&model.node_of_triangle).zip(is_dropped))
        .filter_map(|((&triangle, &node), dropped)| (!dropped).then_some((triangle, node)));
    (model.mesh.triangles, model.node_of_triangle) = kept.unzip();
    model
}

fn materials_of(mesh: &Mesh) -> Vec<usize> {
    mesh.triangles.iter().map(|triangle| triangle.material as usize).collect()
}

/// The triangles of each of `count` sets.
fn members(count: usize, set_of_triangle: &[usize]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    set_of_triangle.iter().enumerate().for_each(|(triangle, &set)| members[set].push(triangle));
    members
}

/// The names of the nodes that look like panes, and their score.
///
/// Nodes whose names differ only by a number, as copies' do, are scored together. Where that does not
/// tell, as when all are called "Cube.001" and so on, those that are plainly panes are picked out.
fn glass_nodes(model: &Model, scorer: &Scorer) -> Option<(Vec<String>, f32)> {
    // A node with no name of its own is known by its nearest named ancestor's.
    let name_of = |node: usize| {
        let line = std::iter::successors(Some(&model.nodes[node]), |it| {
            Some(&model.nodes[it.parent? as usize])
        });
        line.take(64).map(|it| it.name.as_str()).find(|name| !name.is_empty()).unwrap_or("")
    };
    let names: Vec<&str> = (0..model.nodes.len()).map(name_of).collect();
    let score_by = |most: usize, key: &dyn Fn(&str) -> &str| {
        let mut sets = BTreeMap::new();
        let mut set_of = |name| {
            let next = sets.len();
            *sets.entry(key(name)).or_insert(next)
        };
        let set_of_node: Vec<usize> = names.iter().map(|name| set_of(name)).collect();
        let set_of_triangle: Vec<usize> =
            model.node_of_triangle.iter().map(|&node| set_of_node[node as usize]).collect();
        let name = |_, triangle: usize| names[model.node_of_triangle[triangle] as usize];
        let scores = scorer.scores(sets.len(), &set_of_triangle, most, name);
        set_of_node.into_iter().map(|set| scores[set]).collect::<Vec<PaneScore>>()
    };
    let by_stem =
        score_by(MOST_IN_SET, &|name| name.trim_end_matches(|c: char| !c.is_alphabetic()));
    let mut best = by_stem.iter().map(|it| it.score).fold(0.0, f32::max);
    let mut is_glass: Vec<bool> = by_stem.iter().map(|it| is_rival(it.score, best)).collect();
    if best < LEAST_SCORE {
        is_glass = score_by(MOST_IN_NODE, &|name| name).iter().map(|it| it.shape > 0.8).collect();
        let sets: Vec<usize> =
            model.node_of_triangle.iter().map(|&n| is_glass[n as usize].into()).collect();
        best = scorer.scores(2, &sets, MOST_IN_SET, |_, _| "")[1].score;
    }
    // In `glass`, a name that a material has too would mean the material.
    let is_usable =
        |name: &&str| !name.is_empty() && model.mesh.materials.iter().all(|it| it.name != *name);
    let mut drawn = model.node_of_triangle.clone();
    drawn.dedup();
    let chosen =
        drawn.into_iter().filter(|&node| is_glass[node as usize]).map(|node| names[node as usize]);
    let chosen: Vec<String> = chosen.filter(is_usable).map(str::to_owned).collect();
    (best >= LEAST_SCORE && !chosen.is_empty()).then_some((chosen, best))
}

/// A mesh scaled to the size of a building.
struct Scorer<'a> {
    mesh: &'a Mesh,
    solid: Solid,
    scale: f32,
}

impl<'a> Scorer<'a> {
    fn new(mesh: &'a Mesh) -> Self {
        let triangles = mesh.triangles.iter().map(|triangle| mesh.positions(triangle));
        let diagonal = |[low, high]: Bounds| Some(low.distance(high)).filter(|it| it.is_normal());
        let whole = bounds_without_strays(triangles.clone());
        // A building on a wide ground of its own is measured without that.
        let body = diagonal(body_bounds(triangles, whole));
        let size =
            diagonal(whole).map(|whole| body.filter(|&it| it < 0.5 * whole).unwrap_or(whole));
        let scale = size.map_or(1.0, |size| DIAGONAL / size);
        Self { mesh, solid: Solid::new(mesh, Vec3::splat(scale), |_| false), scale }
    }

    /// One for each of `count` sets of triangles; 0 for a set of more than `most`. `name` is given a
    /// set and one of its triangles.
    fn scores<'n>(
        &self,
        count: usize,
        set_of_triangle: &[usize],
        most: usize,
        name: impl Fn(usize, usize) -> &'n str + Sync,
    ) -> Vec<PaneScore> {
        let measure = |(set, triangles): (usize, Vec<usize>)| {
            let Some(&first) = triangles.first().filter(|_| triangles.len() <= most) else {
                return PaneScore::default();
            };
            let material = &self.mesh.materials[self.mesh.triangles[first].material as usize];
            let facets = facets(&self.solid, triangles);
            let [shape, plenty] =
                shape_score(&self.solid, &facets, |it| set_of_triangle[it] != set);
            PaneScore {
                area: facets.iter().map(|facet| facet.area).sum::<f32>() / self.scale.powi(2),
                pieces: facets.iter().map(|facet| facet.piece + 1).max().unwrap_or(0),
                score: shape * plenty * surface_score(name(set, first), material),
                shape,
            }
        };
        members(count, set_of_triangle).into_par_iter().enumerate().map(measure).collect()
    }
}

/// The bounds of a building without its ground: those of the steep triangles that reach well up it.
pub fn body_bounds(triangles: impl Iterator<Item = [Vec3; 3]>, [low, high]: Bounds) -> Bounds {
    let is_body = |&corners: &[Vec3; 3]| {
        let is_within = corners[0].cmpge(low).all() && corners[0].cmple(high).all();
        let (area, top) = (area_vector(corners), bounds_of(corners)[1].y);
        is_within && area.y.abs() < 0.9 * area.length() && top > low.y + 0.3 * (high.y - low.y)
    };
    let [least, most] = bounds_of(triangles.filter(is_body).flatten());
    [least.with_y(low.y), most]
}

/// Panes are upright sheets, or thin boxes, that fill a frame and face the open air. Returns how
/// well `facets` do so, and a factor for how many they are. `is_other` tells the triangles of other sets.
fn shape_score(solid: &Solid, facets: &[Facet], is_other: impl Fn(usize) -> bool) -> [f32; 2] {
    let area =
        |facets: &mut dyn Iterator<Item = &Facet>| facets.map(|facet| facet.area).sum::<f32>();
    let is_sheet = |facet: &&Facet| facet.is_upright() && !facet.is_rim;
    let level = area(&mut facets.iter().filter(|facet| !facet.is_upright() && !facet.is_rim));
    let upright = area(&mut facets.iter().filter(is_sheet));
    // Facets are sampled by area, so that the large facets of a wall outweigh its many small ones.
    let mut passed = 0.0;
    let sample: Vec<Facet> = (facets.iter().filter(is_sheet))
        .filter_map(|facet| {
            let before = (passed / upright * SAMPLE as f32).floor();
            passed += facet.area;
            ((passed / upright * SAMPLE as f32).floor() > before).then(|| facet.clone())
        })
        .collect();
    let seen = air::exposed(solid, sample, Sight::TwoSided);
    let weight = |facet: &Facet| facet.area.max(upright / SAMPLE as f32);
    let total: f32 = seen.iter().map(weight).sum();
    if total == 0.0 {
        return [0.0; 2];
    }
    let pane_like: f32 =
        seen.iter().map(|facet| weight(facet) * facet_score(solid, facet, &is_other)).sum();
    // A building has many panes, and few doors or signs.
    let plenty = ((total / 8.0).min(1.0) * (seen.len() as f32 / 8.0).min(1.0)).powf(0.3);
    [pane_like / total * upright / (upright + level), plenty]
}

fn facet_score(solid: &Solid, facet: &Facet, is_other: impl Fn(usize) -> bool) -> f32 {
    let rectangle = facet.rectangle(solid);
    let size = rectangle.size;
    let filled = (facet.area / size.element_product() / 0.75).min(1.0).powi(2);
    let squat = (size.min_element() / size.max_element() * 4.0).min(1.0);
    let plumb = 1.0 - facet.normal.y.abs();
    let is_door = rectangle.bottom() < solid.bounds[0].y + 0.25 * size.y;
    filled
        * squat
        * plumb
        * (if is_door { 0.5 } else { 1.0 })
        * framed(solid, rectangle, is_other).powi(2)
}

/// The share of its four edges that are bordered, best by another material that stands proud.
fn framed(solid: &Solid, glass: Rectangle, is_other: impl Fn(usize) -> bool) -> f32 {
    let (reach, margin) = (0.15 + 0.3 * glass.size.min_element(), 0.02 * glass.size.min_element());
    let across = rightwards(glass.normal) * (glass.size.x / 2.0 + margin);
    let up = Vec3::Y * (glass.size.y / 2.0 + margin);
    let edge = |offset: Vec3| {
        let origin = glass.centre + offset + glass.normal * reach;
        match solid.hits(origin, -glass.normal, reach + 0.03).first() {
            Some(&(_, triangle)) if !is_other(triangle) => 0.5,
            Some(&(distance, _)) if distance < reach - 0.003 => 1.0,
            Some(_) => 0.85,
            None => 0.0,
        }
    };
    [across, -across, up, -up].map(edge).iter().sum::<f32>() / 4.0
}

/// From 0.5 to 1, by the best of the hints in a name and a material.
fn surface_score(name: &str, material: &Material) -> f32 {
    let name = name.to_lowercase();
    let colour = material.base_colour;
    let hints = [
        (has_glass_word(&name), 1.0),
        (material.alpha == Alpha::Blend, 0.9),
        (material.emissive != Vec3::ZERO, 0.7),
        (colour.z > 1.15 * colour.x, 0.7),
        // Stylised models paint their lit windows yellow.
        (colour.x > 0.7 && colour.y > 0.5 * colour.x && colour.z < 0.4 * colour.x, 0.7),
        (material.roughness < 0.25, 0.6),
        (name.contains("window"), 0.5),
    ];
    0.5 + 0.5 * hints.iter().filter(|hint| hint.0).map(|hint| hint.1).fold(0.0, f32::max)
}
