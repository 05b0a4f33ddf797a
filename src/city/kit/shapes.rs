//! The kit's meshes, cut out of its glTF files.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use super::outline::Outline;
use super::{Grid, Kit, Module};
use crate::import::model::Model;
use crate::mesh::TINTS;
use crate::mesh::{Light, Material, Mesh, Triangle};
use crate::scene::world::{Lod, Shape};

/// The material that marks panes.
const GLASS: &str = "glass";
/// The material whose texture is slid by a [`Coursing`].
const ASHLAR: &str = "ashlar.tint0";

/// Which part of the ashlar texture a module shows. Neighbours continue each other's courses, so
/// that a wall neither repeats with its modules nor has seams between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coursing {
    /// Half units from the house's left end to the module's middle.
    pub across: usize,
    /// Thirds of the texture, each a whole number of courses.
    pub up: usize,
}

impl Coursing {
    /// In the ashlar's UVs.
    pub fn slide(self, grid: Grid) -> Vec2 {
        let repeat = 2 * grid.units(grid.masonry_tile);
        Vec2::new((self.across % repeat) as f32 / repeat as f32, (self.up % 3) as f32 / 3.0)
    }
}

/// All that the glTF files hold of one module.
#[derive(Debug)]
pub struct Form {
    /// Its LODs, the most detailed first.
    levels: Vec<Shape>,
    pub lights: Arc<[Light]>,
    pub outline: Outline,
}

impl Form {
    /// One for each of the kit's modules.
    pub fn load_all(kit: &Kit, warnings: &mut Vec<String>) -> Result<Vec<Self>> {
        let mut files = HashMap::new();
        let mut forms = Vec::new();
        for module in &kit.modules {
            let source = kit.source.sibling(&module.model);
            if !files.contains_key(&module.model) {
                let model = Model::load(&source)?;
                warnings.extend(model.warnings.iter().map(|text| format!("{source}: {text}")));
                files.insert(&module.model, Roots::of(&model));
            }
            let roots = files.get_mut(&module.model).expect("it has just been loaded");
            let levels = (0..=module.errors.len()).map(|level| roots.shape(module, level));
            let levels: Vec<Shape> =
                levels.collect::<Result<_>>().with_context(|| format!("in {source}"))?;
            let lights = roots.lights.remove(&format!("{}.0", module.name)).unwrap_or_default();
            let outline = Outline::of(&levels[levels.len() - 1]);
            forms.push(Self { levels, lights: lights.into(), outline });
        }
        Ok(forms)
    }

    pub fn triangles(&self) -> usize {
        self.levels[0].mesh.triangles.len()
    }

    /// Adds its levels of detail to a world's shapes, and returns the index of the first.
    pub fn add_to(&self, shapes: &mut Vec<Shape>, module: &Module) -> u32 {
        let first = shapes.len() as u32;
        for (level, shape) in self.levels.iter().enumerate() {
            let next_lod = |&error| Lod { shape: first + level as u32 + 1, error };
            shapes
                .push(Shape { next_lod: module.errors.get(level).map(next_lod), ..shape.clone() });
        }
        first
    }
}

/// What a model holds under each of its root nodes, by the root's name.
struct Roots {
    meshes: HashMap<String, Mesh>,
    lights: HashMap<String, Vec<Light>>,
}

impl Roots {
    fn of(model: &Model) -> Self {
        let root_name = |node: u32| {
            let ancestors = std::iter::successors(Some(node), |&n| model.nodes[n as usize].parent);
            model.nodes[ancestors.last().unwrap_or(node) as usize].name.as_str()
        };
        let mut triangles = HashMap::<&str, Vec<Triangle>>::new();
        for (&triangle, &node) in std::iter::zip(&model.mesh.triangles, &model.node_of_triangle) {
            triangles.entry(root_name(node)).or_default().push(triangle);
        }
        let mut lights = HashMap::<String, Vec<Light>>::new();
        for &(node, light) in &model.lights {
            lights.entry(root_name(node).to_owned()).or_default().push(light);
        }
        let meshes = triangles.iter().map(|(&name, own)| (name.into(), subset(&model.mesh, own)));
        Self { meshes: meshes.collect(), lights }
    }

    fn shape(&mut self, module: &Module, level: usize) -> Result<Shape> {
        let name = format!("{}.{level}", module.name);
        let mesh = self.meshes.remove(&name).with_context(|| format!("no node is `{name}`"))?;
        let window_of_triangle: Vec<Option<u32>> = (mesh.triangles.iter())
            .map(|triangle| {
                let is_glass = mesh.materials[triangle.material as usize].name == GLASS;
                is_glass.then(|| nearest_pane(module, mesh.positions(triangle))).flatten()
            })
            .collect();
        ensure!(
            (0..module.panes.len() as u32).all(|pane| window_of_triangle.contains(&Some(pane))),
            "`{name}` lacks the glass of one of its panes"
        );
        Ok(Shape { mesh, window_of_triangle, next_lod: None })
    }
}

/// The pane whose rectangle is nearest to the middle of a triangle.
fn nearest_pane(module: &Module, corners: [Vec3; 3]) -> Option<u32> {
    let middle = corners.iter().sum::<Vec3>() / 3.0;
    let distances = module.panes.iter().map(|pane| {
        let offset = (middle - pane.centre.as_vec3()).rotate_y(-pane.yaw.to_radians() as f32);
        (offset.abs() - pane.size.extend(0.0) / 2.0).max(Vec3::ZERO).length()
    });
    distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pane)| pane)
}

/// Some of a mesh's triangles, with only the vertices and materials that they use.
fn subset(whole: &Mesh, triangles: &[Triangle]) -> Mesh {
    let mut mesh = Mesh::default();
    let (mut vertices, mut materials) = (HashMap::new(), HashMap::new());
    for triangle in triangles {
        let corners = triangle.corners.map(|corner| {
            *vertices.entry(corner).or_insert_with(|| {
                mesh.vertices.push(whole.vertices[corner as usize]);
                mesh.vertices.len() as u32 - 1
            })
        });
        let material = *materials.entry(triangle.material).or_insert_with(|| {
            mesh.materials.push(tintable(&whole.materials[triangle.material as usize]));
            mesh.materials.len() as u32 - 1
        });
        mesh.triangles.push(Triangle { corners, material });
    }
    mesh
}

fn tintable(material: &Material) -> Material {
    let tint = (0..TINTS as u8).find(|tint| material.name.ends_with(&format!(".tint{tint}")));
    Material { tint, slides: material.name == ASHLAR, ..material.clone() }
}
