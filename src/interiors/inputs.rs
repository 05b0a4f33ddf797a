//! What a host gives a frame, and where it takes the result.

use std::num::NonZeroU32;
use std::ops::Range;

use anyhow::{Result, ensure};
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Mat4, UVec2};

use super::daylight::Daylight;
use super::layout::{InteriorCamera, split_precision};
use super::shading::Shading;
use crate::gpu::{Buffer, Image};

/// What one frame reads. Images have the size of the view. World space is in metres, with Y up.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Inputs<'a> {
    /// `R32_UINT`: the id of the window that each pixel shows, or [`NO_WINDOW`](super::NO_WINDOW).
    /// An id that no building has counts as none.
    pub window_ids: &'a Image,
    /// The camera's view matrix.
    pub view_from_world: DMat4,
    /// Its projection to Vulkan's clip space, with any jitter or lens shift. Depth may run either
    /// way, to any range. An orthographic one looks along -Z, from the plane where Z is 0.
    pub clip_from_view: Mat4,
    /// The sun, the sky and the exposure.
    pub daylight: Daylight,
    /// Hours since midnight, which the rooms' schedules follow.
    pub hour: f32,
    /// The clock of what moves and flickers.
    pub seconds: f64,
    /// How rooms are drawn.
    pub shading: Shading,
    /// The width in pixels over which a sample filters textures and bars. Under 1 is sharper, for a
    /// host that averages jittered samples.
    pub filter_width: f32,
    /// `R32_SFLOAT`: metres from the eye to the glass. Without it, glass lies in its window's plane.
    pub pane_distance: Option<&'a Image>,
    /// `R16G16B16A16_SFLOAT`: the radiance that the glass mirrors, over `daylight.white`. Alpha is
    /// its weight against the sky, which is all that the glass mirrors without it.
    pub reflection: Option<&'a Image>,
    /// Two floats from 0 to 1 for each window id: the share of the sky that it sees, and the share
    /// of its glass that the sun reaches. Without it, nothing outdoors shades a window.
    pub visibility: Option<&'a Buffer>,
}

impl<'a> Inputs<'a> {
    /// With the daylight of that hour, default shading and nothing optional.
    pub fn new(
        window_ids: &'a Image,
        view_from_world: DMat4,
        clip_from_view: Mat4,
        hour: f32,
    ) -> Self {
        Self {
            window_ids,
            view_from_world,
            clip_from_view,
            daylight: Daylight::at_hour(hour),
            hour,
            seconds: 0.0,
            shading: Shading::default(),
            filter_width: 1.0,
            pane_distance: None,
            reflection: None,
            visibility: None,
        }
    }

    /// The eye relative to `origin`, and the rays through a picture of this size.
    pub(super) fn camera(&self, origin: DVec3, size: UVec2) -> Result<InteriorCamera> {
        camera(
            self.view_from_world,
            self.clip_from_view.as_dmat4(),
            origin,
            size,
            self.filter_width,
        )
    }
}

fn camera(
    view_from_world: DMat4,
    clip_from_view: DMat4,
    origin: DVec3,
    size: UVec2,
    filter_width: f32,
) -> Result<InteriorCamera> {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_view.row(row));
    let is_orthographic = w == DVec4::W;
    ensure!(
        is_orthographic || [x.w, y.w, w.w] == [0.0; 3],
        "`clip_from_view` is neither a perspective nor an orthographic projection"
    );
    // Clip space's x, y and w are linear in a direction from the eye, so their inverse gives the rays.
    let ahead = if is_orthographic { DVec3::NEG_Z } else { w.truncate() };
    let world_from_view = view_from_world.inverse();
    let rays = DMat3::from_mat4(world_from_view)
        * DMat3::from_cols(x.truncate(), y.truncate(), ahead).transpose().inverse();
    let eye = world_from_view.w_axis.truncate() - rays * DVec3::new(x.w, y.w, 0.0);
    let step = 2.0 / size.as_dvec2();
    let (per_x, per_y) = (rays.x_axis * step.x, rays.y_axis * step.y);
    let focal_pixels =
        (rays.z_axis.dot(per_x.cross(per_y).normalize()).abs() / per_y.length()) as f32;
    let (eye, eye_residual) = split_precision(eye - origin);
    ensure!(
        rays.is_finite() && eye.is_finite() && focal_pixels.is_normal(),
        "the camera's matrices cannot be inverted"
    );
    Ok(InteriorCamera {
        eye,
        eye_residual,
        ray_at_centre: rays.z_axis.as_vec3(),
        ray_per_x: per_x.as_vec3(),
        ray_per_y: per_y.as_vec3(),
        focal_pixels,
        footprint: filter_width / focal_pixels,
        is_orthographic: is_orthographic.into(),
    })
}

/// What one frame writes, at every pixel. Images have the size of the view.
#[non_exhaustive]
pub struct Outputs<'a> {
    /// `R16G16B16A16_SFLOAT`: the finished window, in cd/m² over `daylight.white`. Alpha is 1 on
    /// windows, and all four channels are 0 elsewhere.
    pub radiance: &'a mut Image,
    /// `R32_SFLOAT`: metres from the eye to the point seen in the room, or to the glass where bars,
    /// curtains or the reflection dominate; 0 off windows. It serves TAA and depth of field.
    pub distance: Option<&'a mut Image>,
}

impl<'a> Outputs<'a> {
    /// Without the distance.
    pub fn new(radiance: &'a mut Image) -> Self {
        Self { radiance, distance: None }
    }
}

/// The work that a host does in its own shaders, between the steps of a
/// [`Recording`](super::Recording). By default there is none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostWork {
    /// Whether it traces the rays that light the windows. Otherwise they see the open sky.
    pub window_rays: bool,
    /// Whether those rays may also find outdoor lamps, which then shine into the rooms.
    pub window_lamps: bool,
    /// A circle on the ground, as X and Z and a radius. A window is lit again when it enters or
    /// leaves it, for a host whose rays meet finer geometry near the camera.
    pub relight_circle: Option<(DVec2, f32)>,
    /// About how many windows may get rays in a frame while the light changes. The others keep
    /// their light until their turn, and the small ones share rays. Without it, all get their own.
    pub relight_budget: Option<NonZeroU32>,
    /// If it traces on the rays that leave a room by a second window: the pixels per metre over which
    /// they take over from the plain sky.
    pub exit_rays: Option<Range<f32>>,
    /// Whether it traces on the reflections that leave traced rooms by their windows. Otherwise a
    /// mirror shows the sky there.
    pub mirror_rays: bool,
    /// Whether it runs the parallax tier, adding it to [`Recording::tiers_image`](super::Recording::tiers_image).
    pub parallax: bool,
    /// If the eye is in a room: the id of that room's nearest window, for
    /// [`View::trace_inside`](super::View::trace_inside).
    pub eye_window: Option<u32>,
    /// Whether to gather [`View::lamps_aov`](super::View::lamps_aov).
    pub lamps_aov: Option<LampsAov>,
}

/// How a frame counts in the lamps AOV, which is a sum over frames.
#[derive(Clone, Copy, Debug)]
pub struct LampsAov {
    /// Multiplies this frame.
    pub weight: f32,
    /// Whether the sum starts with it.
    pub is_first: bool,
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, Vec3, Vec4Swizzles, dvec3, dvec4};

    use super::*;

    #[test]
    fn a_pixels_ray_passes_through_the_point_that_projects_to_it() {
        let eye = dvec3(4e6, 20.0, -3e6);
        let turn = DQuat::from_scaled_axis(dvec3(0.3, 2.0, 0.7));
        let view = DMat4::from_rotation_translation(turn, eye).inverse();
        // Right-handed with Y flipped, reversed depth and a lens shift; and left-handed.
        let shifted = [
            dvec4(1.2, 0.0, 0.0, 0.0),
            dvec4(0.0, -1.6, 0.0, 0.0),
            dvec4(0.2, -0.4, 0.0, -1.0),
            dvec4(0.0, 0.0, 0.1, 0.0),
        ];
        let plain = [
            dvec4(1.2, 0.0, 0.0, 0.0),
            dvec4(0.0, 1.6, 0.0, 0.0),
            dvec4(0.0, 0.0, 1.0, 1.0),
            dvec4(0.0, 0.0, -0.1, 0.0),
        ];
        for ([x, y, z, w], ahead) in [(shifted, -9.0), (plain, 9.0)] {
            let (projection, size) = (DMat4::from_cols(x, y, z, w), UVec2::new(400, 300));
            let found = camera(view, projection, eye - 5.0, size, 1.0).unwrap();
            let offset = turn * dvec3(2.0, -1.0, ahead);
            let clip = projection * view * (eye + offset).extend(1.0);
            let pixel = (clip.xy() / clip.w * size.as_dvec2() / 2.0).as_vec2();
            let ray = found.ray_at_centre + found.ray_per_x * pixel.x + found.ray_per_y * pixel.y;
            assert!(ray.normalize().abs_diff_eq(offset.normalize().as_vec3(), 1e-6));
            assert!(found.eye.abs_diff_eq(Vec3::splat(5.0), 1e-6));
            assert!((found.focal_pixels - 240.0).abs() < 1e-3);
        }
        assert!(camera(view, DMat4::ZERO, eye, UVec2::ONE, 1.0).is_err());
    }

    #[test]
    fn an_orthographic_eye_is_where_the_middle_of_the_picture_starts() {
        // It spans X from 2 to 10 and Y from -1 to 5.
        let projection = DMat4::from_translation(dvec3(-1.5, 2.0 / 3.0, 0.0))
            * DMat4::from_scale(dvec3(0.25, -1.0 / 3.0, 0.01));
        let found =
            camera(DMat4::IDENTITY, projection, DVec3::ZERO, UVec2::new(400, 300), 1.0).unwrap();
        assert!(found.eye.abs_diff_eq(Vec3::new(6.0, 2.0, 0.0), 1e-6));
        assert!(found.ray_per_y.abs_diff_eq(Vec3::NEG_Y / 50.0, 1e-8));
        assert_eq!((found.ray_at_centre, found.focal_pixels), (Vec3::NEG_Z, 50.0));
    }
}
