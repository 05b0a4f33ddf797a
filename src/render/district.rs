//! The cells round the camera, made ready for drawing and for rays.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use glam::{Affine3A, DVec2, DVec3, IVec2, Vec2, Vec3Swizzles};

use super::layout::{DistrictTables, GpuInstance, GpuLamp, LightGrid};
use super::light_grid::LampColumns;
use super::pool_grid::{PATH_TRACED, Pools, REAL_TIME};
use super::scenery::Scenery;
use super::traffic::Convoy;
use crate::gpu::{Buffer, Submission, Tlas, TlasInstance};
use crate::interiors::Schedule;
use crate::scene::cells::{Cell, Cells, Census};
use crate::scene::traffic::Vehicle;
use crate::scene::world::{Instance, OutdoorLight};

/// Cells to each side of the camera's that are drawn in detail. The outermost are loaded ahead of need.
const DRAWN_REACH: IVec2 = IVec2::new(4, 6);
/// Cells to each side of the camera's that rays meet in detail.
const TRACED_REACH: IVec2 = IVec2::new(2, 3);
/// Metres that stand for no limit, and are still finite in single precision.
const ENDLESS: f32 = 1e30;
/// Metres across a column of the lamps' grid.
const LAMP_COLUMN: f32 = 4.0;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    first: IVec2,
    size: IVec2,
}

impl Patch {
    /// Near the grid's edge it shifts inwards, and so always has the same size.
    fn around(cells: Option<&Cells>, eye: DVec3, reach: IVec2) -> Self {
        let Some(cells) = cells else { return Self::default() };
        let counts = cells.counts.as_ivec2();
        let middle = ((eye.xz() - cells.corner) / cells.pitch).floor().as_ivec2();
        let size = (2 * reach + 1).min(counts);
        Self { first: middle.saturating_sub(reach).clamp(IVec2::ZERO, counts - size), size }
    }

    fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y)
            .flat_map(move |y| (0..self.size.x).map(move |x| self.first + IVec2::new(x, y)))
    }

    fn holds(self, cell: IVec2) -> bool {
        cell.cmpge(self.first).all() && cell.cmplt(self.first + self.size).all()
    }
}

/// Which cells a camera wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    drawn: Patch,
    traced: Patch,
}

impl Wanted {
    pub fn by(cells: Option<&Cells>, eye: DVec3) -> Self {
        let [drawn, traced] =
            [DRAWN_REACH, TRACED_REACH].map(|reach| Patch::around(cells, eye, reach));
        Self { drawn, traced }
    }

    /// How many cells that should by now be drawn in detail are not among these.
    pub fn missing(self, cells: Option<&Cells>, eye: DVec3) -> u32 {
        let needed = Patch::around(cells, eye, DRAWN_REACH - 1);
        needed.cells().filter(|&cell| !self.drawn.holds(cell)).count() as u32
    }
}

/// The instance table holds the fixed instances, then a slot for each drawn cell, then the vehicles.
#[derive(Clone, Copy, Debug)]
pub struct TablePlan {
    fixed: usize,
    pub slots: usize,
    /// What a slot must hold.
    pub most: Census,
}

impl TablePlan {
    pub fn of(scenery: &Scenery) -> Self {
        let cells = scenery.world.cells.as_deref();
        let slots = Patch::around(cells, DVec3::ZERO, DRAWN_REACH).size.element_product() as usize;
        Self {
            fixed: scenery.fixed.len(),
            slots,
            most: cells.map(|cells| cells.most).unwrap_or_default(),
        }
    }

    pub fn slot_start(self, slot: usize) -> usize {
        self.fixed + slot * self.most.instances
    }

    pub fn first_vehicle(self) -> usize {
        self.slot_start(self.slots)
    }

    pub fn vehicles(self) -> usize {
        self.slots * self.most.vehicles
    }
}

/// A cell in detail.
pub struct Resident {
    pub place: IVec2,
    instances: Vec<GpuInstance>,
    /// The same instances on the GPU, padded with unused entries to the size of a slot.
    pub slot: Buffer,
    vehicles: Vec<Vehicle>,
    lighting: Lighting,
}

impl Resident {
    fn new(scenery: &Scenery, slot: usize, place: IVec2, cell: Cell) -> Result<Self> {
        let instances: Vec<_> =
            cell.instances.iter().map(|each| GpuInstance::new(each, scenery.anchor)).collect();
        let mut padded = instances.clone();
        padded.resize(TablePlan::of(scenery).most.instances, GpuInstance::none());
        let first = TablePlan::of(scenery).slot_start(slot);
        let lighting = Lighting::of(&cell.instances, first, &cell.lights, scenery);
        Ok(Self {
            place,
            instances,
            slot: Buffer::with(&scenery.gpu, &padded)?,
            vehicles: cell.vehicles,
            lighting,
        })
    }
}

#[derive(Default)]
struct Lighting {
    lamps: Vec<GpuLamp>,
    schedules: Vec<Schedule>,
}

impl Lighting {
    /// The instances start at place `first` of the instance table.
    fn of(
        instances: &[Instance],
        first: usize,
        lights: &[OutdoorLight],
        scenery: &Scenery,
    ) -> Self {
        let owner = |light: &OutdoorLight| &instances[light.instance as usize];
        let lamps = lights.iter().map(|each| {
            GpuInstance::new(owner(each), scenery.anchor).lamp(
                &each.light,
                each.radius,
                scenery.faintest_lux,
            )
        });
        let mut schedules: Vec<_> = lights.iter().map(|light| owner(light).glow).collect();
        let mut lamps: Vec<_> = lamps.collect();
        for (index, instance) in (first..).zip(instances).filter(|it| it.1.glow != Schedule::Never)
        {
            let (known, placed) = (lamps.len(), GpuInstance::new(instance, scenery.anchor));
            lamps.extend(scenery.patches.lamps(&placed, index, scenery.faintest_lux));
            schedules.extend((lamps.len() > known).then_some(instance.glow));
        }
        schedules.dedup();
        Self { lamps, schedules }
    }
}

pub struct District {
    pub wanted: Wanted,
    /// By slot. A cell keeps its slot for as long as it is drawn.
    pub residents: Vec<Arc<Resident>>,
    pub convoys: Vec<Convoy>,
    /// For the shape of each vehicle, a TLAS that holds it alone.
    pub vehicle_tlases: HashMap<u32, Arc<Tlas>>,
    pub tables: DistrictTables,
    pub pools: Pools,
    /// Those of the path tracer, once it has asked for them.
    pub long_pools: OnceLock<Pools>,
    /// The windows that throw pools, and the height under which nothing lies.
    pooled: (Vec<Range<u32>>, f32),
    lamps: LampColumns,
    schedules: Vec<Schedule>,
    _tlas: Tlas,
    _buffers: [Buffer; 2],
}

impl District {
    /// Submits its TLAS builds and uploads without waiting, ahead of any frame that can use them.
    /// What the `earlier` district has is not made again.
    pub fn new(
        scenery: &Scenery,
        wanted: Wanted,
        earlier: Option<&Self>,
    ) -> Result<(Self, Submission)> {
        let (gpu, world) = (&scenery.gpu, &scenery.world);
        let (residents, resident_bits) =
            residents(scenery, wanted.drawn, earlier.map_or(&[], |earlier| &earlier.residents))?;
        let (centre, radius) = traced_circle(scenery, wanted.traced);
        let (mut near, mut top) = (Vec::new(), -ENDLESS);
        for (index, instance) in scenery.fixed.iter().enumerate() {
            let [low, high] = scenery.bounds(instance);
            if index < world.instances.len()
                && centre.distance(centre.clamp(low.xz(), high.xz())) < radius
            {
                near.push((index, instance));
            } else {
                top = top.max(high.y);
            }
        }
        let mut lighting = Lighting::of(&world.instances, 0, &world.lights, scenery);
        for (slot, resident) in residents.iter().enumerate() {
            if wanted.traced.holds(resident.place) {
                near.extend((TablePlan::of(scenery).slot_start(slot)..).zip(&resident.instances));
            }
            lighting.lamps.extend(&resident.lighting.lamps);
            lighting.schedules.extend(&resident.lighting.schedules);
        }
        let windows: Vec<_> =
            near.iter().map(|(_, instance)| scenery.windows_of(instance)).collect();
        let floor =
            near.iter().map(|(_, instance)| scenery.bounds(instance)[0].y).fold(f32::MAX, f32::min);
        let pools = Pools::new(gpu, world, scenery.anchor, &windows, floor, REAL_TIME)?;
        let (near_places, near): (Vec<_>, Vec<_>) = near
            .into_iter()
            .map(|(place, instance)| (place as u32, scenery.tlas_instance(instance)))
            .unzip();
        let buffers = [Buffer::with(gpu, &near_places)?, Buffer::with(gpu, &resident_bits)?];

        let (mut commands, mut lamps) = (gpu.record()?, LampColumns::empty(gpu)?);
        commands.pass("streaming");
        let tlas = Tlas::build(&mut commands, &near)?;
        let mut vehicle_tlases =
            earlier.map(|earlier| earlier.vehicle_tlases.clone()).unwrap_or_default();
        for vehicle in residents.iter().flat_map(|resident| &resident.vehicles) {
            let shape = vehicle.instance.shape;
            if let Entry::Vacant(entry) = vehicle_tlases.entry(shape) {
                let alone = TlasInstance::new(
                    &scenery.meshes[shape as usize].blas,
                    Affine3A::IDENTITY,
                    shape,
                );
                entry.insert(Arc::new(Tlas::build(&mut commands, &[alone])?));
            }
        }
        lamps.fill(&mut commands, &lighting.lamps, LAMP_COLUMN)?;
        let submission = commands.submit()?;

        let convoys =
            residents.iter().flat_map(|resident| Convoy::all(&resident.vehicles, scenery.anchor));
        let district = Self {
            wanted,
            convoys: convoys.collect(),
            residents,
            vehicle_tlases,
            tables: DistrictTables {
                near_tlas: tlas.address(),
                near_instances: (&buffers[0]).into(),
                far_tlas: scenery.far_tlas.as_ref().unwrap_or(&tlas).address(),
                resident_cells: (&buffers[1]).into(),
                centre,
                radius,
                top,
            },
            pools,
            long_pools: OnceLock::new(),
            pooled: (windows, floor),
            lamps,
            schedules: lighting.schedules,
            _tlas: tlas,
            _buffers: buffers,
        };
        Ok((district, submission))
    }

    pub fn make_long_pools(&self, Scenery { gpu, world, anchor, .. }: &Scenery) -> Result<()> {
        if self.long_pools.get().is_none() {
            let pools =
                Pools::new(gpu, world, *anchor, &self.pooled.0, self.pooled.1, PATH_TRACED)?;
            self.long_pools.get_or_init(|| pools);
        }
        Ok(())
    }

    /// The light grid at this hour. It is empty while no lamp is on, so that pixels test none.
    pub fn lamps_at(&self, hour: f32) -> LightGrid {
        let any_burns = self.schedules.iter().any(|schedule| schedule.level(hour) > 0.0);
        if any_burns { self.lamps.record } else { LightGrid::empty() }
    }
}

/// The cells of a patch by slot, and a bit for each cell of the grid that says whether it is among
/// them. Those that are `known` are not made again.
fn residents(
    scenery: &Scenery,
    patch: Patch,
    known: &[Arc<Resident>],
) -> Result<(Vec<Arc<Resident>>, Vec<u32>)> {
    let Some(cells) = &scenery.world.cells else { return Ok(Default::default()) };
    let mut bits = vec![0_u32; cells.counts.element_product().div_ceil(32) as usize];
    let mut places: Vec<IVec2> = patch.cells().collect();
    places.sort_by_key(|&place| (place % patch.size).to_array());
    let mut residents = Vec::new();
    for (slot, place) in places.into_iter().enumerate() {
        let index = (place.y * cells.counts.x as i32 + place.x) as usize;
        bits[index / 32] |= 1 << (index % 32);
        residents.push(match known.get(slot).filter(|known| known.place == place) {
            Some(known) => known.clone(),
            None => Arc::new(Resident::new(scenery, slot, place, cells.maker.make(index)?)?),
        });
    }
    Ok((residents, bits))
}

/// The largest circle round the middle of a patch that holds no other cell.
fn traced_circle(scenery: &Scenery, patch: Patch) -> (Vec2, f32) {
    let Some(cells) = &scenery.world.cells else { return (Vec2::ZERO, ENDLESS) };
    let reach = 0.5 * patch.size.as_dvec2() * cells.pitch;
    let centre = cells.corner + patch.first.as_dvec2() * cells.pitch + reach - scenery.anchor.xz();
    let is_whole = patch.size.cmpeq(cells.counts.as_ivec2());
    (
        centre.as_vec2(),
        DVec2::select(is_whole, DVec2::splat(ENDLESS.into()), reach).min_element() as f32,
    )
}
