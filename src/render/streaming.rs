//! Keeps one view's instance table filled with the cells round the camera.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result};
use glam::{DVec3, IVec2};

use super::district::{District, TablePlan, Wanted};
use super::layout::GpuInstance;
use super::scenery::Scenery;
use crate::gpu::{Buffer, Commands, Submission, lock};
use crate::scene::cells::Cells;

const STOPPED: &str = "the thread that streams the city has stopped";

pub struct Stream {
    pub plan: TablePlan,
    pub instances: Buffer,
    /// A copy for the lighting, where the next frame's raster runs beside that.
    copy: Option<Buffer>,
    cells: Option<Arc<Cells>>,
    district: Option<Arc<District>>,
    /// The cell that each slot of the table holds.
    written: Vec<Option<IVec2>>,
    /// Whether a district has come since the last upload.
    has_new_district: bool,
    /// Whether the thread is making a district.
    is_busy: bool,
    districts: Receiver<Result<Made>>,
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
}

/// A district, and its TLAS builds unless another view had made it already.
type Made = (Arc<District>, Option<Submission>);

enum Job {
    Make(Wanted),
    /// Drops a district on the streaming thread, since that takes long enough to show in a frame's
    /// time.
    Free(Arc<District>),
    Stop,
}

/// The outcome of streaming in one frame.
pub struct Streamed {
    /// The GPU's work for a new district, if one has come.
    pub submission: Option<Submission>,
    pub cells_missing: u32,
}

impl Stream {
    pub fn new(scenery: &Arc<Scenery>) -> Result<Self> {
        let plan = TablePlan::of(scenery);
        let mut table = scenery.fixed.clone();
        table.resize(plan.first_vehicle() + plan.vehicles(), GpuInstance::none());
        let instances = Buffer::with(&scenery.gpu, &table)?;
        let ((jobs, inbox), (outbox, districts)) = (channel(), channel());
        let (cells, scenery) = (scenery.world.cells.clone(), scenery.clone());
        let thread = Some(std::thread::spawn(move || work(&scenery, &inbox, &outbox)));
        let written = vec![None; plan.slots];
        Ok(Self {
            plan,
            instances,
            copy: None,
            cells,
            district: None,
            written,
            has_new_district: false,
            is_busy: false,
            districts,
            jobs,
            thread,
        })
    }

    /// Streams in the district around `eye`. With `may_wait`, it blocks until that is ready.
    /// Otherwise the previous district stays in use meanwhile.
    pub fn follow(&mut self, eye: DVec3, may_wait: bool) -> Result<Streamed> {
        let wanted = Wanted::by(self.cells.as_deref(), eye);
        let waits = may_wait || self.district.is_none();
        let mut submission = None;
        loop {
            let made = if waits && self.is_busy {
                Some(self.districts.recv().context(STOPPED)?)
            } else {
                self.districts.try_recv().ok()
            };
            if let Some(made) = made {
                (self.is_busy, self.has_new_district) = (false, true);
                let district;
                (district, submission) = made?;
                if let Some(old) = self.district.replace(district) {
                    self.jobs.send(Job::Free(old)).ok().context(STOPPED)?;
                }
            }
            if !self.is_busy
                && self.district.as_ref().is_none_or(|district| district.wanted != wanted)
            {
                self.jobs.send(Job::Make(wanted)).ok().context(STOPPED)?;
                self.is_busy = true;
            }
            if !(waits && self.is_busy) {
                let cells_missing = self.district().wanted.missing(self.cells.as_deref(), eye);
                return Ok(Streamed { submission, cells_missing });
            }
        }
    }

    pub fn district(&self) -> &District {
        self.district.as_ref().expect("`follow` comes before drawing")
    }

    /// The table that the passes after the raster read.
    pub fn lit_instances(&self) -> &Buffer {
        self.copy.as_ref().unwrap_or(&self.instances)
    }

    /// From now on they read a copy, which [`Self::hand_on`] makes.
    pub fn keep_a_copy(&mut self) -> Result<()> {
        if self.copy.is_none() {
            let Buffer { gpu, .. } = &self.instances;
            self.copy = Some(Buffer::new::<u8>(gpu, self.instances.bytes() as usize)?);
        }
        Ok(())
    }

    pub fn hand_on(&mut self, commands: &mut Commands) {
        if let Some(copy) = &mut self.copy {
            commands.copy(&self.instances, copy, 0);
        }
    }

    /// Makes the next upload copy every cell.
    pub fn upload_again(&mut self) {
        self.written.fill(None);
        self.has_new_district = true;
    }

    /// Copies the cells that have arrived into their slots.
    pub fn upload(&mut self, commands: &mut Commands) {
        if !std::mem::take(&mut self.has_new_district) {
            return;
        }
        let residents = self.district.iter().flat_map(|district| &district.residents);
        for (slot, (resident, written)) in residents.zip(&mut self.written).enumerate() {
            if written.replace(resident.place) != Some(resident.place) {
                let offset = self.plan.slot_start(slot) * size_of::<GpuInstance>();
                commands.copy(&resident.slot, &mut self.instances, offset as u64);
            }
        }
    }
}

fn work(scenery: &Scenery, jobs: &Receiver<Job>, districts: &Sender<Result<Made>>) {
    let mut earlier = None;
    for job in jobs {
        match job {
            Job::Make(wanted) => {
                let district = make(scenery, wanted, earlier.take());
                earlier = district.as_ref().ok().map(|(district, _)| district.clone());
                // The receiver outlives this thread.
                let _ = districts.send(district);
            }
            Job::Free(district) => drop(district),
            Job::Stop => return,
        }
    }
}

fn make(scenery: &Scenery, wanted: Wanted, earlier: Option<Arc<District>>) -> Result<Made> {
    let latest = lock(&scenery.latest_district).clone();
    if let Some(latest) = latest.as_ref().filter(|latest| latest.wanted == wanted) {
        return Ok((latest.clone(), None));
    }
    let (district, submission) = District::new(scenery, wanted, earlier.or(latest).as_deref())?;
    Ok((lock(&scenery.latest_district).insert(Arc::new(district)).clone(), Some(submission)))
}

impl Drop for Stream {
    /// The thread holds the device, which must close before the program ends.
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::Stop);
        self.thread.take().map(JoinHandle::join);
    }
}
