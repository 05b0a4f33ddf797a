//! The embedding example, as a host that shares nothing with Lamplight's own renderer.

#[path = "../../examples/embed.rs"]
#[allow(dead_code, reason = "the example's `main` is not called")]
mod example;

use std::ffi::c_void;
use std::sync::Mutex;

use example::host::camera::Camera;
use example::host::frames::Picture;
use example::host::town;
use example::host::vulkan::Instance;
use lamplight::ash::{ext, vk};
use lamplight::glam::{DAffine3, UVec2, Vec3};
use lamplight::interiors::{Daylight, Options, Shading};
use lamplight::{Aov, Scene, SceneBuilder, Settings};

use crate::support::pictures::{aov, colours, depths, luminance, mean};
use crate::support::{Lab, cache, shot};

const SIZE: UVec2 = UVec2::new(320, 240);
const BAKE_SIZE: u32 = 64;
/// The example's distances suit a picture four times as wide.
const TRACED_ABOVE: f32 = 16.0;
/// The renderer adds haze to glass beyond 40 m, and a room's depth comes on top of that.
const CLEAR_METRES: f32 = 45.0;

unsafe extern "system" fn hear(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer's data is valid during the call, and the log outlives the messenger.
    let (message, log) =
        unsafe { ((*data).message_as_c_str(), &*log.cast::<Mutex<Vec<String>>>()) };
    log.lock().unwrap().push(format!("{message:?}"));
    vk::FALSE
}

/// Runs the example under the validation layer, with its synchronization checks.
fn validated(camera: &Camera, hour: f32, flat_below: f32) -> Picture {
    use vk::{
        DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
    };
    let (layers, extensions) =
        ([c"VK_LAYER_KHRONOS_validation".as_ptr()], [ext::debug_utils::NAME.as_ptr()]);
    let mut checks = vk::ValidationFeaturesEXT::default()
        .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
    let info = vk::InstanceCreateInfo::default()
        .enabled_layer_names(&layers)
        .enabled_extension_names(&extensions);
    let instance = Instance::new(info.push_next(&mut checks)).unwrap();
    let log = Mutex::new(Vec::<String>::new());
    let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::WARNING | Severity::ERROR)
        .message_type(Kind::VALIDATION)
        .pfn_user_callback(Some(hear))
        .user_data((&raw const log).cast_mut().cast());
    let debug = ext::debug_utils::Instance::new(&instance.entry, &instance.raw);
    // SAFETY: the instance has the extension.
    let messenger = unsafe { debug.create_debug_utils_messenger(&info, None) }.unwrap();

    let (mut shading, mut options) = (Shading::default(), Options::default());
    (shading.traced_above, shading.flat_below, shading.gloss) = (TRACED_ABOVE, flat_below, false);
    (options.bake_size, options.cache) = (BAKE_SIZE, Some(cache()));
    let picture = example::draw(&instance, camera, hour, shading, options);
    // SAFETY: it was made above, and no call is running.
    unsafe { debug.destroy_debug_utils_messenger(messenger, None) };
    assert_eq!(*log.lock().unwrap(), [""; 0]);
    picture.unwrap()
}

/// What the example shows in its last frame.
fn town_scene() -> Scene {
    let mut builder = SceneBuilder::default();
    for kind in town::kinds() {
        builder.add_kind(kind);
    }
    for block in [town::cottage(), town::mansions(), town::towers()] {
        builder.add_building(&block.rooms, &block.windows).unwrap();
        builder.add_mesh(block.wall, &[DAffine3::IDENTITY]).unwrap();
    }
    builder.add_shot(shot([0.0; 3], [0.0, 0.0, -1.0], 60.0, 12.0));
    builder.build().unwrap()
}

#[test]
fn a_plain_host_with_a_rolled_camera_gets_the_renderers_windows_in_every_tier() {
    // The renderer has no roll, so the host lies on its side, and its picture is turned back.
    let camera =
        Camera { roll: std::f64::consts::FRAC_PI_2, ..Camera::new(UVec2::new(SIZE.y, SIZE.x)) };
    let fov = 2.0 * (0.5 * SIZE.y as f32 / camera.focal_pixels).atan().to_degrees();
    let lab = Lab::new();
    let mut renderer = lab.renderer_with_bakes_of(&town_scene(), BAKE_SIZE);
    let (traced, parallax, flat) = (Vec3::X, Vec3::Y, Vec3::Z);
    // The second threshold brings the flat tier out of the haze.
    let cases = [(0.375, vec![traced, parallax]), (6.0, vec![flat])];
    for (hour, (flat_below, tiers)) in
        [11.0, 21.0].into_iter().flat_map(|hour| cases.iter().map(move |case| (hour, case)))
    {
        let hosted = validated(&camera, hour, *flat_below);
        let mut settings = Settings::default();
        (settings.traced_above, settings.flat_below, settings.reflections) =
            (TRACED_ABOVE, *flat_below, false);
        let shot = shot(camera.eye.into(), camera.eye.with_z(-1.0).into(), fov, hour);
        let own = renderer.still(&shot, &settings, SIZE.into(), 1).unwrap();
        let (white, weights, depths) =
            (Daylight::at_hour(hour).white, aov(&own, Aov::Tier), depths(&own));
        let (own, pixels) = (colours(own.radiance()), 0..weights.len());
        let turned = |pixel: usize| {
            let (x, y) = (pixel as u32 % SIZE.x, pixel as u32 / SIZE.x);
            hosted.radiance[(x * SIZE.y + SIZE.y - 1 - y) as usize]
        };

        let misplaced = pixels
            .clone()
            .filter(|&pixel| (turned(pixel).w > 0.0) != (weights[pixel] != Vec3::ZERO));
        assert!(misplaced.count() < pixels.len() / 200, "the windows lie elsewhere");
        assert!(
            weights.iter().filter(|&&weights| weights == flat).count() > 500,
            "the towers are missing"
        );
        for &tier in tiers {
            let is_compared = |&pixel: &usize| {
                turned(pixel).w > 0.0 && weights[pixel] == tier && depths[pixel] < CLEAR_METRES
            };
            let compared: Vec<_> = pixels.clone().filter(is_compared).collect();
            assert!(compared.len() > 300, "only {} pixels are of tier {tier}", compared.len());
            let error =
                compared.iter().map(|&pixel| (turned(pixel).truncate() * white - own[pixel]).abs());
            let [level, error] =
                [mean(compared.iter().map(|&pixel| own[pixel])), mean(error)].map(luminance);
            println!("tier {tier} at {hour}: a mean error of {error} in {level} cd/m²");
            assert!(
                level > 0.01 * white && error < 0.01 * level,
                "tier {tier} at {hour}: {error} in {level}"
            );
        }
    }
}
