//! `trace` on each back end, against geometry whose answers are known.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::shaders::TEST_RAYS;
use super::tests::on;
use super::{Access, Backend, Blas, Buffer, Gpu, Tlas, TlasInstance, Triangles};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Ray {
    origin: Vec3,
    direction: Vec3,
    reach: f32,
    is_blocked: u32,
    distance: f32,
    instance: u32,
    label: u32,
    triangle: u32,
    barycentrics: Vec2,
}

fn ray(origin: Vec3, direction: Vec3, reach: f32) -> Ray {
    Ray { origin, direction: direction.normalize(), reach, ..Ray::default() }
}

/// Each pose places the mesh of the index beside it, with that index as its label.
fn trace(
    gpu: &Arc<Gpu>,
    meshes: &[Triangles],
    poses: &[(u32, Affine3A)],
    rays: &[Ray],
) -> Vec<Ray> {
    let meshes = Blas::build_all(gpu, meshes).unwrap();
    let place = |&(mesh, pose): &(u32, _)| TlasInstance::new(&meshes[mesh as usize], pose, mesh);
    let mut commands = gpu.record().unwrap();
    let tlas = Tlas::build(&mut commands, &poses.iter().map(place).collect::<Vec<_>>()).unwrap();
    commands.submit().unwrap();
    let (mut buffer, threads) = (Buffer::with(gpu, rays).unwrap(), 0..rays.len() as u32);
    let args = [tlas.address(), 0.into(), (&buffer).into()];
    gpu.submit(|commands| commands.trace(&TEST_RAYS, threads, &args, Access::writing(&mut buffer)))
        .unwrap();
    buffer.read().unwrap()
}

/// A closed sphere of radius 1, with slivers of no area at its poles.
fn ball(rings: u32) -> Triangles {
    let angle = |step: u32| step as f32 / rings as f32;
    let grid = |rows| (0..rows).flat_map(move |row| (0..rings).map(move |column| (row, column)));
    let positions = grid(rings + 1).map(|(row, column)| {
        let radius = if row % rings == 0 { 0.0 } else { (PI * angle(row)).sin() };
        (Vec2::from_angle(TAU * angle(column)) * radius).extend((PI * angle(row)).cos())
    });
    let corners = grid(rings).flat_map(|(row, column)| {
        let [a, b] = [column, (column + 1) % rings].map(|column| row * rings + column);
        [[a, b, b + rings], [a, b + rings, a + rings]]
    });
    let (positions, corners) = (positions.collect(), corners.collect());
    Triangles { positions, corners, first_cut_out: 2 * rings * rings }
}

fn nothing() -> Triangles {
    Triangles { positions: Vec::new(), corners: Vec::new(), first_cut_out: 0 }
}

/// Well spread over -1 to 1 on each axis.
fn scattered(seed: u32) -> Vec3 {
    let bytes = *blake3::hash(&seed.to_le_bytes()).as_bytes();
    Vec3::from([0, 2, 4].map(|at| f32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]))))
        / 32768.0
}

#[test]
fn every_back_end_finds_the_same_hits_among_many_instances() {
    let meshes = [ball(40), ball(3), nothing()];
    let pose = |index: u32| {
        // About half are mirrored.
        let stretch = scattered(3 * index) + 0.3 * scattered(3 * index).signum();
        let turn = Quat::from_scaled_axis(3.0 * scattered(3 * index + 1));
        let origin = 12.0 * scattered(3 * index + 2);
        (index % 3, Affine3A::from_scale_rotation_translation(stretch, turn, origin))
    };
    let poses: Vec<_> = (0..900).map(pose).collect();
    let rays = (10_000..18_000).map(|seed| {
        let along_axis = Vec3::AXES[seed as usize % 3] * scattered(seed).y.signum();
        let direction = if seed % 4 == 0 { along_axis } else { scattered(2 * seed) };
        ray(13.0 * scattered(seed), direction, if seed % 5 == 0 { 3.0 } else { 1e6 })
    });
    let rays: Vec<_> = rays.collect();
    let found = |backend| on(backend, |gpu| trace(gpu, &meshes, &poses, &rays));
    let (compute, expected) = (found(Backend::Compute), found(Backend::RayQuery));
    assert_eq!(compute, found(Backend::Compute));
    assert!(expected.iter().filter(|ray| ray.distance > 0.0).count() > 2000);
    for rays in [compute, found(Backend::RayPipeline)] {
        for (ours, theirs) in rays.iter().zip(&expected) {
            assert_eq!(ours.is_blocked == 1, ours.distance > 0.0, "{ours:?}");
            assert!((ours.distance - theirs.distance).abs() < 1e-3, "{ours:?} {theirs:?}");
        }
        for hit in rays.iter().filter(|ray| ray.distance > 0.0) {
            let (label, pose) = poses[hit.instance as usize];
            let mesh = &meshes[label as usize];
            let [a, b, c] =
                mesh.corners[hit.triangle as usize].map(|at| mesh.positions[at as usize]);
            let point = a + (b - a) * hit.barycentrics.x + (c - a) * hit.barycentrics.y;
            let error = pose.transform_point3(point) - hit.origin - hit.direction * hit.distance;
            assert!(hit.label == label && error.length() < 1e-3, "{hit:?}");
        }
    }
}

#[test]
fn no_ray_slips_through_a_corner_or_an_edge_on_the_compute_back_end() {
    let meshes = [ball(48)];
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, 1.1, -0.7));
    let far = Affine3A::from_scale_rotation_translation(
        Vec3::new(-9.0, 3.0, 5.0),
        turn,
        Vec3::splat(700.0),
    );
    on(Backend::Compute, |gpu| {
        for pose in [Affine3A::IDENTITY, far] {
            let targets = meshes[0].corners.iter().flat_map(|corners| {
                let [a, b, c] = corners.map(|at| meshes[0].positions[at as usize]);
                [a, a.lerp(b, 0.5), a.lerp(c, 0.3)]
            });
            let rays = targets.zip(0..).map(|(target, seed)| {
                let origin = pose.transform_point3(scattered(seed) * 0.5 * (seed % 2) as f32);
                ray(origin, pose.transform_point3(target) - origin, 1e6)
            });
            let rays = trace(gpu, &meshes, &[(0, pose); 2], &rays.collect::<Vec<_>>());
            assert_eq!(rays.iter().filter(|ray| ray.distance < 0.0).count(), 0);
        }
    });
}

#[test]
fn empty_structures_and_senseless_rays_miss() {
    let (meshes, ahead) = ([ball(8), nothing()], ray(Vec3::ZERO, Vec3::ONE, 9.0));
    let misses =
        |gpu: &Arc<Gpu>, poses: &[_], ray| trace(gpu, &meshes, poses, &[ray])[0].distance < 0.0;
    let in_place = |mesh| [(mesh, Affine3A::IDENTITY)];
    for &backend in Backend::ALL {
        on(backend, |gpu| {
            assert!(!misses(gpu, &in_place(0), ahead));
            assert!(misses(gpu, &[], ahead) && misses(gpu, &in_place(1), ahead));
            assert!(misses(gpu, &in_place(0), Ray { reach: -1.0, ..ahead }));
            assert!(misses(gpu, &in_place(0), Ray { reach: f32::NAN, ..ahead }));
            assert!(misses(gpu, &in_place(0), Ray { origin: Vec3::NAN, ..ahead }));
            for direction in [Vec3::NAN, Vec3::ZERO, Vec3::INFINITY] {
                assert!(misses(gpu, &in_place(0), Ray { direction, ..ahead }));
            }
        });
    }
    on(Backend::Compute, |gpu| {
        assert!(misses(gpu, &[(0, Affine3A::from_scale(Vec3::ZERO))], ahead));
    });
}
