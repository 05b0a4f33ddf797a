//! A `[[room]]` table to a kind of room.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Affine2, DAffine3, Vec2, Vec3};

use super::close::{self, ShellMaterials};
use super::lighting::Lighting;
use super::movers::MoverSearch;
use super::siting::Siting;
use super::{RoomKind, SHELL_THICKNESS, clip, prelit, shell, tidy};
use crate::geometry::back_to_back::BackToBack;
use crate::geometry::transform::Transform;
use crate::import::cache::ModelCache;
use crate::import::limits;
use crate::import::memory::{Cost, MeshSize};
use crate::import::model::Model;
use crate::import::source::Source;
use crate::interiors::{MOST_MOVERS, Motion, Mover, Person};
use crate::mesh::{Extensions, Light, Material, Mesh, Texture, Triangle};
use crate::scene::file::{ItemEntry, PersonEntry, RoomEntry, SurfaceEntry};

/// Builds one table of the scene file `source`.
pub struct Builder<'a> {
    pub entry: &'a RoomEntry,
    pub source: &'a Source,
    pub models: &'a mut ModelCache,
    /// The start of any message about the table.
    pub place: &'a str,
}

impl Builder<'_> {
    /// Checks the size of the room's models together, before they are clipped or even loaded.
    pub fn check_size(&mut self) -> Result<MeshSize> {
        let entry = self.entry;
        let mut size = MeshSize::default();
        if self.source.is_built_in() {
            return Ok(size);
        }
        if let Some(path) = &entry.model {
            size = self.models.mesh_size(&self.source.sibling(path), &entry.hide, entry.up)?;
        }
        for (number, item) in (1..).zip(&entry.items) {
            let found =
                self.models.mesh_size(&self.source.sibling(&item.model), &item.hide, item.up);
            size = size + found.with_context(|| format!("item {number}"))?;
        }
        limits::check_triangles(size.triangles)?;
        Ok(size)
    }

    pub fn build(&mut self, siting: Siting) -> Result<RoomKind> {
        let model = self.sited_model(siting)?;
        self.build_from(siting.size, model)
    }

    /// A room of this `size`. The `model` comes with the map from its space to the room's.
    pub(super) fn build_from(
        &mut self,
        size: Vec3,
        model: Option<(Arc<Model>, DAffine3)>,
    ) -> Result<RoomKind> {
        let entry = self.entry;
        let room = RoomKind {
            name: entry.name.clone(),
            size,
            mesh: Mesh::default(),
            is_shell: Vec::new(),
            lamps: Vec::new(),
            lamp_radii: Vec::new(),
            movers: Vec::new(),
            people: entry.people.iter().map(PersonEntry::person).collect(),
            is_open_plan: entry.usage == "open-plan",
        };
        let bounds = room.bounds();
        for (number, Person { position, .. }) in (1..).zip(&room.people) {
            ensure!(
                *position == position.clamp(bounds[0], bounds[1]),
                "person {number} is at {position}, and the room runs from {} to {}",
                bounds[0],
                bounds[1]
            );
        }
        Person::check_all(&room.people)?;
        let kept = [bounds[0] - SHELL_THICKNESS, (bounds[1] + SHELL_THICKNESS).with_z(0.0)];
        let mut assembly = Assembly { room, kept, lights: Vec::new(), movers: Vec::new() };
        if let Some((model, room_from_model)) = model {
            let path = entry.model.as_deref().unwrap_or("the model");
            ensure!(
                self.add(&mut assembly, &model, room_from_model)?,
                "none of {path} is inside `bounds`, which are in the model's own units"
            );
            shell::open_front(&mut assembly.room.mesh, bounds);
        }
        let has_unlit_model = prelit::is_mostly_unlit(&assembly.room.mesh);
        for (index, item) in entry.items.iter().enumerate() {
            self.add_item(&mut assembly, item).with_context(|| format!("item {}", index + 1))?;
        }
        let Assembly { mut room, lights, movers, .. } = assembly;
        Cost::BUILD.check(MeshSize::of(&room.mesh))?;
        tidy::simplify_materials(&mut room.mesh, entry.emission);
        // Glass closes no gap in a wall, so it is put aside until the room is closed.
        let clear = tidy::take_clear(&mut room.mesh);
        room.mesh = tidy::compact(&room.mesh);
        room.is_shell = shell::classify(&room.mesh, bounds);

        let is_prelit = has_unlit_model || prelit::has_unlit_shell(&room);
        let finishes = ShellMaterials {
            wall: self.finish(entry.wall.as_ref()).context("in `wall`")?,
            floor: self.finish(entry.floor.as_ref()).context("in `floor`")?,
            ceiling: self.finish(entry.ceiling.as_ref()).context("in `ceiling`")?,
            is_prelit,
        };
        let pairs = self.back_to_back(&room.mesh);
        let is_hidden = shell::outer_sides(&room.mesh, bounds, &pairs);
        close::close(&mut room, &finishes, &is_hidden);
        pairs.part(&mut room.mesh);
        append(&mut room.mesh, clear)?;
        for (mut mesh, motion) in movers {
            tidy::simplify_materials(&mut mesh, entry.emission);
            self.back_to_back(&mesh).part(&mut mesh);
            let first = room.mesh.triangles.len();
            append(&mut room.mesh, tidy::compact(&mesh))?;
            let triangles = first..room.mesh.triangles.len();
            room.movers.extend((!triangles.is_empty()).then_some(Mover { triangles, motion }));
        }
        room.is_shell.resize(room.mesh.triangles.len(), false);
        // Separating back-to-back triangles may have pushed a vertex through the front.
        room.mesh
            .vertices
            .iter_mut()
            .filter(|it| it.position.z > 0.0)
            .for_each(|it| it.position.z = 0.0);
        room.mesh.materials.iter_mut().for_each(|material| material.double_sided = true);
        prelit::resolve(&mut room.mesh, is_prelit);

        let lighting = Lighting {
            own: entry.lamps.iter().map(|lamp| (lamp.light(), lamp.radius)).collect(),
            imported: lights,
            scale: entry.light_scale,
            kept,
            is_hidden: &is_hidden,
            is_prelit,
            is_built_in: self.source.is_built_in(),
        };
        lighting.apply(&mut room).into_iter().for_each(|notice| self.notify(notice));
        Ok(room)
    }

    fn back_to_back(&self, mesh: &Mesh) -> BackToBack {
        if self.source.is_built_in() {
            BackToBack::default()
        } else {
            BackToBack::find(mesh, Vec3::ONE, |_| false)
        }
    }

    /// Adds a model's lights, and the parts of its triangles that are in the room. False if none is.
    fn add(
        &mut self,
        assembly: &mut Assembly,
        model: &Model,
        room_from_model: DAffine3,
    ) -> Result<bool> {
        let Assembly { room, kept, lights, movers } = assembly;
        Cost::BUILD.check(MeshSize::of(&model.mesh))?;
        let transform = Transform::new(room_from_model);
        lights.extend(model.lights.iter().map(|(_, light)| transform.light(light)));
        let mut placed = Mesh {
            vertices: model.mesh.vertices.iter().map(|vertex| transform.vertex(vertex)).collect(),
            triangles: (model.mesh.triangles.iter())
                .map(|&triangle| Triangle {
                    corners: transform.winding(triangle.corners),
                    ..triangle
                })
                .collect(),
            materials: model.room_materials(),
        };
        let trim = |mesh: &mut Mesh| {
            clip::clip(mesh, *kept);
            tidy::compact(mesh)
        };
        let search = MoverSearch {
            model,
            room_from_model,
            room_size: room.size,
            free_slots: MOST_MOVERS - movers.len(),
        };
        let mut notices = Vec::new();
        let moving = search.take_movers(&mut placed, trim, &mut notices);
        notices.into_iter().for_each(|notice| self.notify(notice));
        let still = trim(&mut placed);
        drop(placed);
        let is_inside = !still.triangles.is_empty() || !moving.is_empty();
        movers.extend(moving);
        append(&mut room.mesh, still)?;
        Ok(is_inside)
    }

    fn add_item(&mut self, assembly: &mut Assembly, item: &ItemEntry) -> Result<()> {
        let model = self.models.get(&self.source.sibling(&item.model), &item.hide, item.up)?;
        let room_from_model = DAffine3::from_translation(item.position)
            * DAffine3::from_rotation_y(item.yaw.to_radians())
            * DAffine3::from_scale(item.scale)
            * DAffine3::from_translation(model.origin);
        if !self.add(assembly, &model, room_from_model)?
            && let Some([least, greatest]) = model.mesh.bounds()
        {
            let middle = room_from_model.transform_point3(least.midpoint(greatest).as_dvec3());
            let [low, high] = assembly.room.bounds();
            self.notify(format!(
                "{} is outside the room, which runs from {low} to {high}; its middle is at {middle:.2}",
                item.model
            ));
        }
        Ok(())
    }

    fn finish(&mut self, surface: Option<&SurfaceEntry>) -> Result<Option<Material>> {
        let Some(surface) = surface else { return Ok(None) };
        let (base_colour, extensions) = (surface.colour.extend(1.0), Extensions::matt());
        let mut material = Material { base_colour, extensions, ..Material::default() };
        if let Some(path) = &surface.texture {
            let image = self.models.picture(&self.source.sibling(path))?;
            let repeats =
                Vec2::new(1.0, image.width() as f32 / image.height() as f32) / surface.tile;
            let texture_from_uv = Affine2::from_scale(repeats);
            material.base_colour_texture = Some(Texture { texture_from_uv, ..Texture::new(image) });
        }
        Ok(Some(material))
    }

    pub(super) fn notify(&mut self, notice: String) {
        self.models.warnings.push(format!("{}: {notice}", self.place));
    }
}

/// A room while its models are added.
struct Assembly {
    room: RoomKind,
    /// The box that triangles are clipped to.
    kept: [Vec3; 2],
    /// The models' lights, in room space.
    lights: Vec<Light>,
    /// The animated parts. They join the room's mesh last, so that they are not mistaken for part
    /// of a wall.
    movers: Vec<(Mesh, Motion)>,
}

fn append(mesh: &mut Mesh, part: Mesh) -> Result<()> {
    limits::check_triangles(mesh.triangles.len() + part.triangles.len())?;
    (mesh.vertices.try_reserve(part.vertices.len()))
        .and_then(|()| mesh.triangles.try_reserve(part.triangles.len()))
        .context("there is not enough memory for its triangles")?;
    mesh.append(part);
    Ok(())
}
