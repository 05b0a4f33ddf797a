//! Proof that the validation layer is listening, on which every other GPU test leans.

use super::{Buffer, Gpu, GpuOptions, ValidationLog};

#[test]
fn the_layer_reports_a_missing_barrier_and_only_that() {
    let log = ValidationLog::default();
    let options = GpuOptions {
        device: Some("llvmpipe".into()),
        validation: Some(log.clone()),
        ..GpuOptions::default()
    };
    let gpu = Gpu::open(&options).unwrap();
    let buffer = Buffer::new::<u32>(&gpu, 4).unwrap();
    let fill_twice = |has_barrier: bool| {
        let work = gpu.run(|commands| {
            commands.fill(&buffer, 1);
            if has_barrier {
                commands.barrier();
            }
            commands.fill(&buffer, 2);
            Ok(())
        });
        work.unwrap();
    };
    fill_twice(true);
    assert_eq!((buffer.read::<u32>().unwrap(), log.messages()), (vec![2; 4], vec![]));
    fill_twice(false);
    assert!(log.messages().concat().contains("WRITE_AFTER_WRITE"), "{:?}", log.messages());
}
