//! Keeps the instance table filled with the cells round the camera.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::Result;
use glam::DVec3;

use super::district::{District, Resident, TablePlan, Wanted};
use super::layout::GpuInstance;
use super::scenery::Scenery;
use crate::gpu::{Buffer, Commands};

pub struct Stream {
    pub plan: TablePlan,
    pub instances: Buffer,
    district: Option<District>,
    /// What the table's slots hold.
    written: Vec<Arc<Resident>>,
    coming: Option<JoinHandle<Result<District>>>,
    scenery: Arc<Scenery>,
}

/// What following the camera came to in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Streamed {
    /// The GPU's time for a new district, if one has come.
    pub gpu_ms: Option<f64>,
    pub cells_missing: u32,
}

impl Stream {
    pub fn new(scenery: &Arc<Scenery>) -> Result<Self> {
        let plan = TablePlan::of(scenery);
        let mut table = scenery.fixed.clone();
        table.resize(plan.first_vehicle() + plan.vehicles(), GpuInstance::none());
        let instances = Buffer::with(&scenery.gpu, &table)?;
        let (district, written, coming) = Default::default();
        Ok(Self { plan, instances, district, written, coming, scenery: scenery.clone() })
    }

    /// With `may_wait`, the district is the eye's on return. Without, another thread makes it,
    /// and the last one serves meanwhile.
    pub fn follow(&mut self, eye: DVec3, may_wait: bool) -> Result<Streamed> {
        let cells = self.scenery.world.cells.clone();
        let wanted = Wanted::by(cells.as_deref(), eye);
        let waits = may_wait || self.district.is_none();
        let mut gpu_ms = None;
        loop {
            if let Some(coming) = self.coming.take_if(|coming| waits || coming.is_finished()) {
                let district =
                    coming.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                *gpu_ms.get_or_insert(0.0) += district.gpu_ms;
                self.district = Some(district);
            }
            let current = self.district.as_ref();
            if self.coming.is_none() && current.is_none_or(|district| district.wanted != wanted) {
                let known = current.map(|district| district.residents.clone()).unwrap_or_default();
                let scenery = self.scenery.clone();
                self.coming =
                    Some(std::thread::spawn(move || District::new(&scenery, wanted, &known)));
            }
            if !waits || self.coming.is_none() {
                let cells_missing = self.district().wanted.missing(cells.as_deref(), eye);
                return Ok(Streamed { gpu_ms, cells_missing });
            }
        }
    }

    pub fn district(&self) -> &District {
        self.district.as_ref().expect("`follow` comes before drawing")
    }

    /// Writes the cells that have arrived into their slots.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        let residents = self.district().residents.clone();
        for (slot, resident) in residents.iter().enumerate() {
            if !self.written.get(slot).is_some_and(|old| Arc::ptr_eq(old, resident)) {
                commands.write(&self.instances, self.plan.slot_start(slot), &resident.instances)?;
            }
        }
        self.written = residents;
        Ok(())
    }
}

impl Drop for Stream {
    /// The thread uses the device, which must not outlive the program.
    fn drop(&mut self) {
        self.coming.take().map(JoinHandle::join);
    }
}
