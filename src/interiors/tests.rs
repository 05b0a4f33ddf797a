//! The inputs and outputs of a frame, on a picture of one pixel that looks squarely at one window.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::Pod;
use glam::{DMat4, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4, dvec3, vec2, vec3};
use half::f16;

use super::*;
use crate::gpu::{Backend, Buffer, Device, Format, Image, Readback, tests::on};
use crate::mesh::{Light, Material, Mesh, luminance};

const ROOM_SIZE: Vec3 = vec3(3.0, 2.5, 4.0);
const EYE: DVec3 = dvec3(0.0, 1.25, 6.0);
const COLOUR: Format = Format::R16G16B16A16_SFLOAT;

struct Host {
    device: Device,
    interiors: Interiors,
    view: View,
}

fn hosted(test: impl FnOnce(&mut Host)) {
    on(Backend::RayQuery, |gpu| {
        let device = Device { gpu: gpu.clone() };
        let lamp =
            Light { position: vec3(0.0, 2.0, -2.0), candela: Vec3::splat(100.0), spot: None };
        let grey = Material { base_colour: Vec4::new(0.5, 0.5, 0.5, 1.0), ..Material::default() };
        let shell = RoomKind::plain_shell(ROOM_SIZE, &grey);
        let kind = Arc::new(RoomKind::new("plain", ROOM_SIZE, shell, Mesh::default(), vec![lamp]));
        let interiors = Interiors::new(
            &device,
            &[kind],
            Options { bake_size: 32, cache: None, ..Options::default() },
        )
        .unwrap();
        test(&mut Host { view: interiors.view(UVec2::ONE).unwrap(), device, interiors });
    });
}

impl Host {
    fn add(&mut self, schedule: Schedule) -> Building {
        let room = Room { schedule, ..Room::new(0, DVec3::ZERO, 0.0) };
        self.interiors.add(&[room], &[Window::new(0, vec2(0.0, 1.25), vec2(2.0, 2.0))]).unwrap()
    }

    fn image(&self, format: Format, texel: impl Pod) -> Image {
        Image::target(&self.device.gpu, UVec2::ONE, format)
            .unwrap()
            .with_texels(bytemuck::bytes_of(&texel))
            .unwrap()
    }

    fn ids(&self, id: u32) -> Image {
        self.image(Format::R32_UINT, id)
    }

    /// The radiance and the distance.
    fn draw(&mut self, inputs: &Inputs) -> Result<(Vec4, f32)> {
        let (mut radiance, mut distance) =
            (self.image(COLOUR, u64::MAX), self.image(Format::R32_SFLOAT, -1.0_f32));
        let mut commands = self.device.gpu.record()?;
        let outputs = Outputs { radiance: &mut radiance, distance: Some(&mut distance) };
        let recorded = self.interiors.record(&mut commands, &mut self.view, inputs, outputs);
        let [mut radiance, mut distance] =
            [radiance, distance].map(|image| Readback::of_image(&mut commands, &image).unwrap());
        commands.submit()?.wait()?;
        recorded?;
        Ok((radiance.contents::<[f16; 4]>()?[0].map(f32::from).into(), distance.contents()?[0]))
    }

    fn luminance(&mut self, inputs: &Inputs) -> f32 {
        luminance(self.draw(inputs).unwrap().0.truncate())
    }
}

/// The pixel is 6 mm wide at the glass, so the room is traced.
fn inputs(ids: &Image, hour: f32) -> Inputs<'_> {
    let projection = Mat4::from_cols(Vec4::X * 2000.0, Vec4::NEG_Y * 2000.0, Vec4::NEG_W, Vec4::Z);
    Inputs::new(ids, DMat4::from_translation(-EYE), projection, hour)
}

#[test]
fn the_optional_inputs_and_the_distance_mean_what_they_say() {
    hosted(|host| {
        let id = host.add(Schedule::Daily { on: 20.0, off: 23.0 }).window_ids().start;
        let ids = host.ids(id);
        let (radiance, distance) = host.draw(&inputs(&ids, 22.0)).unwrap();
        assert!(radiance.w == 1.0 && (distance - 10.0).abs() < 0.01, "{radiance} at {distance} m");

        // Glass that stands nearer than its window's plane does not move the room.
        let nearer = host.image(Format::R32_SFLOAT, 5.9_f32);
        let shifted = Inputs { pane_distance: Some(&nearer), ..inputs(&ids, 22.0) };
        assert!((host.draw(&shifted).unwrap().1 - 10.0).abs() < 0.01);

        // With the lamp off and a black reflection, all light is the sky's.
        let [black, white] = [0.0, 1.0]
            .map(|level| host.image(COLOUR, [level, level, level, 1.0].map(f16::from_f32)));
        let mut noon = Inputs { reflection: Some(&black), ..inputs(&ids, 12.0) };
        noon.shading.sun_in_rooms = false;
        let [none, half, all] = [0.0, 0.5, 1.0].map(|share| {
            let table = Buffer::with(&host.device.gpu, &[Vec2::splat(share)]).unwrap();
            host.luminance(&Inputs { visibility: Some(&table), ..noon })
        });
        assert!(
            none < 0.75 * all && (half - none.midpoint(all)).abs() < 0.01 * all,
            "{none}, {half}, {all}"
        );
        assert!((host.luminance(&noon) - all).abs() < 0.01 * all);

        // Two faces of glass with an index of 1.5 reflect 2R / (1 + R), where R is 0.04.
        let mirrored = host.luminance(&Inputs { reflection: Some(&white), ..noon }) - all;
        assert!((mirrored - 0.08 / 1.04).abs() < 0.005, "{mirrored}");
    });
}

#[test]
fn buildings_come_and_go_between_frames() {
    hosted(|host| {
        let (lit, dark) = (host.add(Schedule::Always), host.add(Schedule::Never));
        let [first, second] = [&lit, &dark].map(|building| host.ids(building.window_ids().start));
        let [bright, dim] = [&first, &second].map(|ids| host.luminance(&inputs(ids, 23.0)));
        assert!(bright > 5.0 * dim && dim > 0.0, "{bright}, {dim}");

        let freed = lit.window_ids();
        host.interiors.remove(lit).unwrap();
        for ids in [&first, &host.ids(1 << 20), &host.ids(NO_WINDOW)] {
            assert_eq!(host.draw(&inputs(ids, 23.0)).unwrap(), (Vec4::ZERO, 0.0));
        }
        assert_eq!(host.add(Schedule::Never).window_ids(), freed);
        // These make the tables grow, which must keep what they held.
        let last = (0..50).map(|_| host.add(Schedule::Always)).last().unwrap();
        let last = host.ids(last.window_ids().start);
        let found = [&first, &second, &last].map(|ids| host.luminance(&inputs(ids, 23.0)));
        assert_eq!(found, [dim, dim, bright]);
    });
}

#[test]
fn misuse_is_refused_by_name() {
    hosted(|host| {
        let building = host.add(Schedule::Always);
        let (ids, gpu) = (host.ids(0), host.device.gpu.clone());
        let large = Image::target(&gpu, UVec2::splat(2), Format::R32_UINT).unwrap();
        let short = Buffer::with(&gpu, &[0.0_f32]).unwrap();
        let good = inputs(&ids, 12.0);
        let baseline = Shading { tiers: Tiers::Baseline(bake::Baseline::Classic), ..good.shading };
        for (inputs, cause) in [
            (Inputs { window_ids: &large, ..good }, "`window_ids` is [2, 2] pixels"),
            (Inputs { reflection: Some(&ids), ..good }, "`reflection` must be R16G16B16A16_SFLOAT"),
            (Inputs { visibility: Some(&short), ..good }, "`visibility` has 4 bytes"),
            (Inputs { clip_from_view: Mat4::IDENTITY * 2.0, ..good }, "neither a perspective"),
            (Inputs { shading: baseline, ..good }, "`Interiors::bake_baselines` first"),
        ] {
            let message = host.draw(&inputs).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        assert_eq!(host.draw(&good).unwrap().0.w, 1.0);

        let (mut commands, mut radiance) = (gpu.record().unwrap(), host.image(COLOUR, 0_u64));
        let outputs = Outputs::new(&mut radiance);
        let mut frame = host
            .interiors
            .begin(&mut commands, &mut host.view, &good, outputs, HostWork::default())
            .unwrap();
        assert!(frame.run_tiers(&mut commands).unwrap_err().to_string().contains("the next step"));
        assert!(
            frame
                .classify(&mut gpu.record().unwrap())
                .unwrap_err()
                .to_string()
                .contains("other commands")
        );

        let mut other = Interiors::unbaked(&host.device, &[], Options::default()).unwrap();
        assert!(other.remove(building).unwrap_err().to_string().contains("other interiors"));
        host.view = other.view(UVec2::ONE).unwrap();
        assert!(host.draw(&good).unwrap_err().to_string().contains("other interiors"));
    });
}
