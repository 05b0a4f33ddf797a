//! The passes that trace rays through the outdoors.

use anyhow::Result;
use glam::uvec2;

use crate::gpu::{Access, Buffer, Commands, Handle, IndirectLaunch, Threads};
use crate::interiors::Handles;
use crate::render::camera::Viewpoint;
use crate::render::layout::{
    AmbientArgs, RAY_LISTS, RAYS_AMBIENT, RAYS_FROM_GLASS, RAYS_MIRROR, RAYS_MIRROR_ALONE,
    RAYS_SHADOW,
};
use crate::render::ray_buffer::RayBuffer;
use crate::render::sample::Sample;
use crate::render::shaders;
use crate::render::targets::{GBuffer, Temporal};
use crate::render::traffic::Movables;

/// Traces the rays of the windows that have come into view, or whose turn has come as the hour moves.
pub fn window_light(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    lists: &Handle,
    window_light: &mut Handle,
) -> Result<()> {
    let access = Access::reading(movables).read(lists).write(window_light).beside_previous();
    commands.trace(&shaders::WINDOW_LIGHT, rays, &(), access)
}

/// Lets the cars' lamps shine into the rooms in view.
pub fn headlights(
    commands: &mut Commands,
    rooms: IndirectLaunch,
    movables: &Movables,
    interiors: &mut Handles,
) -> Result<()> {
    let access = Access::reading(movables).read(&interiors.lists);
    // The windows' own rays write other fields.
    let access = access.write(&mut interiors.window_light).beside_previous();
    commands.trace(&shaders::HEADLIGHTS, rooms, &(), access)
}

/// Traces the eye's rays that go on through a second window of a room.
pub fn exit_rays(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    g_buffer: &GBuffer,
    interiors: &mut Handles,
) -> Result<()> {
    commands.pass("see_through");
    let access = Access::reading(movables).read(g_buffer).read(&interiors.lists);
    commands.trace(&shaders::LEAVING_RAYS, rays, &1_u32, access.write(&mut interiors.exit_rays))
}

/// Traces the rays that leave a room by a window after a reflection.
pub fn mirrored_street(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    interiors: &mut Handles,
) -> Result<()> {
    commands.pass("mirrored_street");
    let access = Access::reading(movables).read(&interiors.lists).read(&interiors.exit_rays);
    commands.trace(&shaders::LEAVING_RAYS, rays, &0_u32, access.write(&mut interiors.tiers))
}

/// The passes over a band of the ray buffer, in their order. The kinds of ray write different words of a
/// texel, so they may run side by side.
pub struct Tracer<'a> {
    pub movables: &'a Movables<'a>,
    pub g_buffer: &'a GBuffer,
    pub rays: &'a mut RayBuffer,
}

impl Tracer<'_> {
    pub fn list(&mut self, commands: &mut Commands) -> Result<()> {
        commands.pass("ray_lists");
        // A thread has eight texels.
        let threads =
            Threads::pixels((self.rays.band_texels() + uvec2(15, 31)) / uvec2(16, 32) * 8);
        let access = self.access().write(&mut self.rays.counts);
        commands.compute(&shaders::OUTDOOR_JOBS, threads, &(), access)?;
        let access = Access::reading(&self.rays.counts).write(&mut self.rays.launch);
        commands.compute(&shaders::COUNT_RAYS, 0..RAY_LISTS, &(), access)
    }

    /// The rays of the walls, and those that exist because of rooms: the shadows and the ambient light
    /// on bars and curtains, and the glass's reflections.
    pub fn trace(&mut self, commands: &mut Commands, has_rooms: bool) -> Result<()> {
        // A shader, its launch and its list. The longest rays start first. The light on what the mirror
        // rays have found must wait for them.
        let first = [
            (&shaders::MIRROR_RAYS, RAYS_MIRROR_ALONE, RAYS_MIRROR),
            (&shaders::AMBIENT_RAYS, RAYS_AMBIENT, RAYS_AMBIENT),
            (&shaders::SHADOW_RAYS, RAYS_SHADOW, RAYS_SHADOW),
        ];
        let second = [(&shaders::AMBIENT_RAYS, RAYS_MIRROR, RAYS_MIRROR)];
        let sources = [("glass_rays", RAYS_FROM_GLASS), ("outdoor_light", 0)];
        for launches in [&first[..], &second] {
            let mut access = self.access().read(&self.rays.counts);
            for &(pass, offset) in &sources[usize::from(!has_rooms)..] {
                commands.pass(pass);
                for &(shader, launch, list) in launches {
                    let threads = IndirectLaunch::new(&self.rays.launch, offset + launch);
                    commands.trace(shader, threads, &(offset + list), access.clone())?;
                    access = access.beside_previous();
                }
            }
        }
        Ok(())
    }

    /// Denoises the lamps' shadows and the ambient light in space. For a sample that stands alone,
    /// the ambient light is also averaged over time.
    pub fn filter(
        &mut self,
        commands: &mut Commands,
        sample: Sample,
        viewpoint: &Viewpoint,
        history: &mut Temporal<Buffer>,
    ) -> Result<()> {
        commands.pass("outdoor_light");
        let (threads, mut access) = (Threads::pixels(self.rays.band_texels()), self.access());
        commands.compute(&shaders::AMBIENT_BLUR, threads.clone(), &(), access.clone())?;
        let mut args = AmbientArgs::default();
        if sample.stands_alone() {
            if let Some(before) = history.advance(viewpoint) {
                args.previous_camera = before.camera;
                args.eye_moved = (viewpoint.eye - before.eye).as_vec3();
                args.earlier = (&history.previous).into();
            }
            args.later = (&history.current).into();
            access = access.read(&history.previous).write(&mut history.current);
        }
        commands.compute(&shaders::AMBIENT_HISTORY, threads, &args, access)
    }

    /// Traces the pools that rooms' lamps throw through their windows.
    pub fn pools(&mut self, commands: &mut Commands) -> Result<()> {
        commands.pass("pools");
        commands.trace(
            &shaders::POOLS,
            Threads::pixels(self.rays.band_texels()),
            &(),
            self.access(),
        )
    }

    fn access(&mut self) -> Access {
        Access::reading(self.movables).read(self.g_buffer).write(&mut self.rays.texels)
    }
}
