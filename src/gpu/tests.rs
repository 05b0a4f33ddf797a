//! Synchronization and lifetimes, under the validation layer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use ash::vk;
use glam::UVec2;

use super::device::lock;
use super::{Backend, Buffer, DeviceError, DeviceOptions, Gpu, Image, ValidationLog};

/// The validation layer keeps state for the whole process, so its devices take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    lock(&TURN)
}

fn open(backend: Backend, log: &ValidationLog) -> Arc<Gpu> {
    let options = DeviceOptions {
        device: Some("llvmpipe".into()),
        backend: Some(backend),
        validation: Some(log.clone()),
        cache: None,
        ..DeviceOptions::default()
    };
    Gpu::open(&options, &[]).unwrap()
}

/// Runs `test` on lavapipe, and fails on any message of the validation layer.
pub fn on<T>(backend: Backend, test: impl FnOnce(&Arc<Gpu>) -> T) -> T {
    let (_turn, log) = (take_turn(), ValidationLog::default());
    let outcome = test(&open(backend, &log));
    assert_eq!(log.messages(), [""; 0]);
    outcome
}

/// Every other GPU test leans on the layer, so this proves that it is listening.
#[test]
fn the_layer_reports_a_missing_barrier_and_only_that() {
    let (_turn, log) = (take_turn(), ValidationLog::default());
    let gpu = open(Backend::Compute, &log);
    let mut buffer = Buffer::new::<u32>(&gpu, 4).unwrap();
    let mut commands = gpu.record().unwrap();
    commands.fill(&mut buffer, 1);
    commands.fill(&mut buffer, 2);
    commands.submit().unwrap();
    assert_eq!((buffer.read::<u32>().unwrap(), log.messages()), (vec![2; 4], vec![]));

    let mut commands = gpu.record().unwrap();
    commands.fill(&mut buffer, 1);
    // SAFETY: the buffer is recording.
    unsafe { gpu.device.cmd_fill_buffer(commands.raw, buffer.raw(), 0, vk::WHOLE_SIZE, 2) };
    assert!(log.messages().concat().contains("WRITE_AFTER_WRITE"), "{:?}", log.messages());
}

#[test]
fn lavapipe_has_memory_to_read_after_a_tables_last_record() {
    on(Backend::Compute, |gpu| {
        let held = || lock(&gpu.allocator).generate_report().total_allocated_bytes;
        let before = held();
        let table = Buffer::new::<[u32; 64]>(gpu, 4).unwrap();
        assert!(held() - before >= table.bytes() + 256);
    });
}

#[test]
fn the_index_that_stands_for_no_image_is_never_that_of_one_that_can_be_freed() {
    on(Backend::Compute, |gpu| {
        for _ in 0..2 {
            let image = Image::target(gpu, UVec2::ONE, vk::Format::R16G16B16A16_SFLOAT).unwrap();
            assert_eq!([image.texture_index(), image.storage_index()], [1, 1]);
            drop(image);
            gpu.wait_idle().unwrap();
        }
    });
}

#[test]
fn a_small_buffer_does_not_keep_the_memory_of_a_large_one() {
    on(Backend::Compute, |gpu| {
        let reserved = || gpu.wait_idle().map(|()| lock(&gpu.allocator).capacity()).unwrap();
        let mut small = vec![Buffer::new::<u8>(gpu, 8 << 20).unwrap()];
        let before = reserved();
        let large = Buffer::new::<u8>(gpu, 31 << 20).unwrap();
        small.push(Buffer::new::<u8>(gpu, 1 << 16).unwrap());
        drop(large);
        assert_eq!(reserved(), before);
    });
}

#[test]
fn what_is_dropped_lives_until_all_work_begun_before_has_finished() {
    on(Backend::Compute, |gpu| {
        let is_destroyed = Arc::new(AtomicBool::new(false));
        let (earlier, flag) = (gpu.record().unwrap(), is_destroyed.clone());
        gpu.retire(move |_| flag.store(true, Ordering::Relaxed));
        let _later = gpu.record().unwrap();
        gpu.submit(|_| Ok(())).unwrap().wait().unwrap();
        assert!(!is_destroyed.load(Ordering::Relaxed));
        earlier.submit().unwrap().wait().unwrap();
        assert!(is_destroyed.load(Ordering::Relaxed));
    });
}

#[test]
fn many_uploads_are_one_submission() {
    on(Backend::Compute, |gpu| {
        let buffers: Vec<_> =
            (0..500_u32).map(|word| Buffer::with(gpu, &[word]).unwrap()).collect();
        gpu.wait_idle().unwrap();
        assert_eq!(gpu.queue.submitted(), 1);
        assert_eq!(buffers[499].read::<u32>().unwrap(), [499]);
    });
}

#[test]
fn an_upload_does_not_wait_for_a_present_that_holds_the_queue() {
    on(Backend::Compute, |gpu| {
        let upload = || {
            let buffer = Buffer::with(gpu, &[7_u32]).unwrap();
            gpu.flush_uploads().unwrap();
            buffer
        };
        let buffer = gpu.queue.presenting(&gpu.device, |_| {
            std::thread::scope(|scope| scope.spawn(upload).join().unwrap())
        });
        assert_eq!(buffer.read::<u32>().unwrap(), [7]);
    });
}

#[test]
fn exhausted_memory_downcasts_through_any_context() {
    let gpu = Gpu::open(&DeviceOptions { cache: None, ..DeviceOptions::default() }, &[]).unwrap();
    let needs =
        vk::MemoryRequirements { size: 1 << 50, alignment: 256, memory_type_bits: u32::MAX };
    let error = gpu.allocate(needs, gpu_allocator::MemoryLocation::GpuOnly, true).unwrap_err();
    assert_eq!(error.context("the room `a`").downcast_ref(), Some(&DeviceError::OutOfMemory));
}

#[test]
fn devices_open_and_close_on_several_threads_at_once() {
    let options = DeviceOptions { device: Some("llvmpipe".into()), ..DeviceOptions::default() };
    let options = DeviceOptions { cache: None, ..options };
    let _turn = take_turn();
    let open_and_close = || {
        for _ in 0..8 {
            let gpu = Gpu::open(&options, &[]).unwrap();
            assert_eq!(Buffer::with(&gpu, &[7_u32]).unwrap().read::<u32>().unwrap(), [7]);
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(open_and_close);
        }
    });
}
