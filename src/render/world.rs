//! A world on the GPU.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::baked::BakeOnGpu;
use super::cull::Culling;
use super::layout::{Address, CLUSTER_TRIANGLES, GpuRoomLight, GpuWindowLight, NONE, WorldTables};
use super::mesh::MeshOnGpu;
use super::records::{gpu_hull, gpu_rooms, gpu_window};
use super::room::RoomOnGpu;
use super::scenery::Scenery;
use super::streaming::Stream;
use super::textures::Textures;
use super::traffic::Traffic;
use crate::gpu::{Buffer, Gpu};
use crate::scene::sky::Daylight;
use crate::scene::world::World;

pub struct WorldOnGpu {
    pub source: Arc<World>,
    pub kinds: Vec<RoomOnGpu>,
    pub stream: Stream,
    pub(super) traffic: Traffic,
    pub(super) culling: Culling,
    pub(super) scenery: Arc<Scenery>,
    /// Count the samples drawn, and the times that the windows' light has gone out of date.
    pub(super) stamp: u32,
    pub(super) moment: u32,
    /// The hour and the light of this moment.
    pub(super) lit_for: Option<(f32, Daylight)>,
    bakes: Option<(Vec<BakeOnGpu>, Buffer)>,
    tables: WorldTables,
    _buffers: Vec<Buffer>,
    _textures: Textures,
}

impl WorldOnGpu {
    pub fn new(gpu: &Arc<Gpu>, source: Arc<World>) -> Result<Self> {
        let mut textures = Textures::new(gpu);
        let scenery = Arc::new(Scenery::new(gpu, &mut textures, source.clone())?);
        let kinds = source.room_kinds.iter().map(|kind| RoomOnGpu::new(gpu, &mut textures, kind));
        let kinds = kinds.collect::<Result<Vec<_>>>()?;
        let stream = Stream::new(&scenery)?;
        let (plan, most) = (stream.plan, stream.plan.most);
        let in_slot = most.triangles / CLUSTER_TRIANGLES as usize + most.instances + most.vehicles;
        let clusters = scenery.fixed_clusters() + plan.slots * in_slot;

        let meshes: Vec<_> = scenery.meshes.iter().map(MeshOnGpu::record).collect();
        let windows: Vec<_> = source.windows.par_iter().map(gpu_window).collect();
        let (rooms, room_windows) = gpu_rooms(&source, scenery.anchor);
        let (faces, panes) =
            source.cells.as_ref().map(|cells| gpu_hull(&cells.hull)).unwrap_or_default();
        let mut buffers = Vec::new();
        let mut keep = |buffer: Buffer| {
            let address = Address::from(&buffer);
            buffers.push(buffer);
            address
        };
        let tables = WorldTables {
            meshes: keep(Buffer::with(gpu, &meshes)?),
            shapes: keep(Buffer::with(gpu, &scenery.shapes)?),
            instances: (&stream.instances).into(),
            hull_faces: keep(Buffer::with(gpu, &faces)?),
            hull_panes: keep(Buffer::with(gpu, &panes)?),
            hull_instance: source.cells.as_ref().map_or(NONE, |_| source.instances.len() as u32),
            windows: keep(Buffer::with(gpu, &windows)?),
            window_lights: keep(Buffer::zeroed::<GpuWindowLight>(gpu, windows.len())?),
            stale_windows: keep(Buffer::new::<u32>(gpu, windows.len())?),
            rooms: keep(Buffer::with(gpu, &rooms)?),
            room_windows: keep(Buffer::with(gpu, &room_windows)?),
            room_lights: keep(Buffer::new::<GpuRoomLight>(gpu, rooms.len())?),
            room_stamps: keep(Buffer::zeroed::<u32>(gpu, rooms.len())?),
            seen_rooms: keep(Buffer::new::<u32>(gpu, rooms.len())?),
            kinds: keep(Buffer::with(
                gpu,
                &kinds.iter().map(|kind| kind.record).collect::<Vec<_>>(),
            )?),
            bakes: Address::default(),
        };
        Ok(Self {
            source,
            kinds,
            stream,
            traffic: Traffic::new(&scenery)?,
            culling: Culling::new(gpu, plan.first_vehicle() + plan.vehicles(), clusters)?,
            scenery,
            stamp: 0,
            moment: 0,
            lit_for: None,
            bakes: None,
            tables,
            _buffers: buffers,
            _textures: textures,
        })
    }

    pub fn is_baked(&self) -> bool {
        self.bakes.is_some()
    }

    /// One for each kind of room. Every mode but `reference` needs them.
    pub fn set_bakes(&mut self, gpu: &Arc<Gpu>, bakes: Vec<BakeOnGpu>) -> Result<()> {
        let table = Buffer::with(gpu, &bakes.iter().map(|bake| bake.record).collect::<Vec<_>>())?;
        self.bakes = Some((bakes, table));
        Ok(())
    }

    pub fn bakes(&self) -> &[BakeOnGpu] {
        self.bakes.as_ref().map_or(&[], |(bakes, _)| bakes)
    }

    /// For changing them, before they are set again.
    pub fn take_bakes(&mut self) -> Vec<BakeOnGpu> {
        self.bakes.take().map(|(bakes, _)| bakes).unwrap_or_default()
    }

    pub fn tables(&self) -> WorldTables {
        let bakes = self.bakes.as_ref().map_or(Address::default(), |(_, table)| table.into());
        WorldTables { bakes, ..self.tables }
    }
}
