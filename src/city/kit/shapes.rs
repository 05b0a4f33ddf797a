//! The kit's meshes, cut out of its glTF files and added to a world as they are needed.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use super::{Kit, Module};
use crate::scene::mesh::{Light, Material, Mesh, Triangle};
use crate::scene::model::Model;
use crate::scene::world::{Shape, Simpler, TINTS, World};

/// The material that marks panes.
const GLASS: &str = "glass";
/// The material whose texture is slid by a [`Coursing`].
const ASHLAR: &str = "ashlar.tint0";
/// Levels of detail from this one on are too far away for their masonry to be told apart.
const FIRST_PLAIN_LEVEL: usize = 2;

/// Which part of the ashlar texture a module shows. Neighbours continue each other's courses, so
/// that a wall neither repeats with its modules nor has seams between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coursing {
    /// Half units from the house's left end to the module's middle.
    pub across: usize,
    /// Thirds of the texture, each a whole number of courses.
    pub up: usize,
}

/// Serves one [`World`].
pub struct Shapes<'a> {
    kit: &'a Kit,
    /// For each module, its levels of detail.
    levels: Vec<Vec<Shape>>,
    lights: Vec<Vec<Light>>,
    /// Indices into [`World::shapes`], by module, level and coursing.
    added: HashMap<(usize, usize, Coursing), u32>,
}

impl<'a> Shapes<'a> {
    pub fn load(kit: &'a Kit, warnings: &mut Vec<String>) -> Result<Self> {
        let mut files = HashMap::new();
        let (mut levels, mut lights) = (Vec::new(), Vec::new());
        for module in &kit.modules {
            let source = kit.source.sibling(&module.model);
            if !files.contains_key(&module.model) {
                let model = Model::load(&source)?;
                warnings.extend(model.warnings.iter().map(|text| format!("{source}: {text}")));
                files.insert(&module.model, Roots::of(&model));
            }
            let roots = files.get_mut(&module.model).expect("it has just been loaded");
            let shapes = (0..=module.errors.len()).map(|level| roots.shape(module, level));
            levels.push(shapes.collect::<Result<_>>().with_context(|| format!("in {source}"))?);
            lights.push(roots.lights.remove(&format!("{}.0", module.name)).unwrap_or_default());
        }
        Ok(Self { kit, levels, lights, added: HashMap::new() })
    }

    pub fn lights(&self, module: usize) -> &[Light] {
        &self.lights[module]
    }

    /// The index in `world.shapes` of the module's most detailed mesh.
    pub fn index(&mut self, world: &mut World, module: usize, coursing: Coursing) -> u32 {
        self.level_index(world, module, 0, coursing)
    }

    fn level_index(&mut self, world: &mut World, module: usize, level: usize, at: Coursing) -> u32 {
        let grid = self.kit.grid;
        let repeat = 2 * grid.units(grid.masonry_tile);
        let is_ashlar = |material: &Material| material.name == ASHLAR;
        let slides = level < FIRST_PLAIN_LEVEL
            && self.levels[module][level].mesh.materials.iter().any(is_ashlar);
        let at = if slides {
            Coursing { across: at.across % repeat, up: at.up % 3 }
        } else {
            Coursing::default()
        };
        if let Some(&index) = self.added.get(&(module, level, at)) {
            return index;
        }
        let mut shape = self.levels[module][level].clone();
        let shift = Vec2::new(at.across as f32 / repeat as f32, at.up as f32 / 3.0);
        for material in shape.mesh.materials.iter_mut().filter(|material| is_ashlar(material)) {
            let textures = [&mut material.base_colour_texture, &mut material.normal_texture];
            for texture in textures.into_iter().flatten() {
                texture.texture_from_uv.translation += shift;
            }
        }
        shape.simpler = self.kit.modules[module]
            .errors
            .get(level)
            .map(|&error| Simpler { shape: self.level_index(world, module, level + 1, at), error });
        world.shapes.push(shape);
        let index = world.shapes.len() as u32 - 1;
        self.added.insert((module, level, at), index);
        index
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
        Ok(Shape { mesh, window_of_triangle, simpler: None })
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
    Material { tint, ..material.clone() }
}
