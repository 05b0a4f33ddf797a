//! Barriers, worked out from what each command says that it reads and writes.
//!
//! Within a command buffer, a barrier is recorded only where a command has a hazard with an earlier
//! one, and it names just the stages of those two. Between command buffers there is one full
//! barrier, so a resource that nothing writes during a frame need not be declared in it.

use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk::{self, AccessFlags2, PipelineStageFlags2 as Stage};

/// A unique id of a buffer or image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceId(u64);

impl ResourceId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A buffer, an image, or a group of them that passes use together.
pub trait Resource {
    /// Appends the id of each buffer and image.
    fn list_ids(&self, ids: &mut Vec<ResourceId>);
}

impl Resource for ResourceId {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        ids.push(*self);
    }
}

impl<T: Resource + ?Sized> Resource for &T {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        (**self).list_ids(ids);
    }
}

impl<T: Resource> Resource for [T] {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        self.iter().for_each(|resource| resource.list_ids(ids));
    }
}

impl<T: Resource> Resource for Vec<T> {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        self.as_slice().list_ids(ids);
    }
}

impl<T: Resource> Resource for Option<T> {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        self.as_slice().list_ids(ids);
    }
}

/// Names some resources in an [`Access`], without borrowing them.
#[derive(Clone, Debug)]
pub struct Handle(Vec<ResourceId>);

impl Handle {
    pub(crate) fn of(resource: &impl Resource) -> Self {
        let mut ids = Vec::new();
        resource.list_ids(&mut ids);
        Self(ids)
    }
}

impl Resource for Handle {
    fn list_ids(&self, ids: &mut Vec<ResourceId>) {
        ids.extend(&self.0);
    }
}

/// Makes a struct the [`Resource`] that consists of the named fields.
macro_rules! resource_group {
    ($group:ty: $($field:ident),+) => {
        impl $crate::gpu::Resource for $group {
            fn list_ids(&self, ids: &mut Vec<$crate::gpu::ResourceId>) {
                $(self.$field.list_ids(ids);)+
            }
        }
    };
}
pub(crate) use resource_group;

/// What the shaders of one command read and write.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Access {
    reads: Vec<ResourceId>,
    writes: Vec<ResourceId>,
    is_beside_previous: bool,
}

impl Access {
    /// Reads `resource`, and as yet nothing else.
    pub fn reading(resource: &(impl Resource + ?Sized)) -> Self {
        Self::default().read(resource)
    }

    /// Writes `resource`, and as yet touches nothing else.
    pub fn writing(resource: &mut (impl Resource + ?Sized)) -> Self {
        Self::default().write(resource)
    }

    /// Also reads `resource`.
    pub fn read(mut self, resource: &(impl Resource + ?Sized)) -> Self {
        resource.list_ids(&mut self.reads);
        self
    }

    /// Also writes `resource`, and perhaps reads it.
    pub fn write(mut self, resource: &mut (impl Resource + ?Sized)) -> Self {
        resource.list_ids(&mut self.writes);
        self
    }

    /// States that the command and the one before it touch different elements of whatever they
    /// both write, so that the two may overlap.
    pub fn beside_previous(self) -> Self {
        Self { is_beside_previous: true, ..self }
    }
}

/// One command's use of one resource.
struct Use {
    resource: ResourceId,
    stage: Stage,
    writes: bool,
    command: u32,
    /// The stages that a barrier has since ordered after it.
    before: Stage,
}

/// The uses in a command buffer with which a later command may have a hazard.
#[derive(Default)]
pub(super) struct Hazards {
    uses: Vec<Use>,
    command: u32,
}

impl Hazards {
    /// Notes a command's accesses, each at its stage. Returns the source and destination stages of
    /// the barrier that must come before it, if one must.
    pub fn add(&mut self, accesses: &[(Stage, &Access)]) -> Option<[Stage; 2]> {
        if !accesses.iter().any(|(_, access)| access.is_beside_previous) {
            self.end_command();
        }
        let command = self.command;
        let mut fresh = Vec::new();
        for &(stage, access) in accesses {
            let reads = access.reads.iter().map(|&resource| (resource, false));
            let all = reads.chain(access.writes.iter().map(|&resource| (resource, true)));
            let before = Stage::NONE;
            fresh.extend(all.map(|(resource, writes)| Use {
                resource,
                stage,
                writes,
                command,
                before,
            }));
        }

        let (mut source, mut destination) = (Stage::NONE, Stage::NONE);
        for new in &fresh {
            for old in self.uses.iter().filter(|old| old.resource == new.resource) {
                let is_hazard = old.command != command && (old.writes || new.writes);
                if is_hazard && !old.before.contains(new.stage) {
                    (source, destination) = (source | old.stage, destination | new.stage);
                }
            }
        }
        // A memory barrier is global, so it also settles the other uses at those stages.
        for old in self.uses.iter_mut().filter(|old| source.contains(old.stage)) {
            old.before |= destination;
        }
        self.uses.extend(fresh);
        (source != Stage::NONE).then_some([source, destination])
    }

    /// Drops redundant uses. Whatever follows a write need wait only for that write, which waited
    /// for the earlier uses. A read replaces any earlier read at its stage.
    fn end_command(&mut self) {
        let latest =
            self.uses.split_off(self.uses.partition_point(|old| old.command < self.command));
        self.uses.retain(|old| {
            let replaces = |new: &Use| new.writes || (!old.writes && new.stage == old.stage);
            !latest.iter().any(|new| new.resource == old.resource && replaces(new))
        });
        self.uses.extend(latest);
        self.command += 1;
    }

    /// Forgets every use, as after a full barrier, and returns their stages.
    pub fn clear(&mut self) -> Stage {
        self.uses.drain(..).fold(Stage::NONE, |stages, old| stages | old.stage)
    }
}

/// Makes what the `source` stages wrote visible to the `destination` stages, and orders the two.
pub(super) fn memory_barrier([source, destination]: [Stage; 2]) -> vk::MemoryBarrier2<'static> {
    let unless_none =
        |stage, access| if stage == Stage::NONE { AccessFlags2::NONE } else { access };
    vk::MemoryBarrier2::default()
        .src_stage_mask(source)
        .src_access_mask(unless_none(source, AccessFlags2::MEMORY_WRITE))
        .dst_stage_mask(destination)
        .dst_access_mask(unless_none(
            destination,
            AccessFlags2::MEMORY_READ | AccessFlags2::MEMORY_WRITE,
        ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMPUTE: Stage = Stage::COMPUTE_SHADER;
    const COPY: Stage = Stage::ALL_TRANSFER;
    const VERTEX: Stage = Stage::VERTEX_SHADER;

    #[test]
    fn only_hazards_get_a_barrier_and_it_names_their_stages() {
        let [mut a, mut b] = [ResourceId::fresh(), ResourceId::fresh()];
        let mut hazards = Hazards::default();
        let mut add = |stage, access: Access| hazards.add(&[(stage, &access)]);
        assert_eq!(add(COPY, Access::writing(&mut a)), None);
        assert_eq!(add(COPY, Access::writing(&mut b)), None);
        assert_eq!(add(COMPUTE, Access::reading(&a)), Some([COPY, COMPUTE]));
        assert_eq!(add(COMPUTE, Access::reading(&a).read(&b)), None);
        assert_eq!(add(VERTEX, Access::reading(&a)), Some([COPY, VERTEX]));
        assert_eq!(add(COMPUTE, Access::writing(&mut a)), Some([COMPUTE | VERTEX, COMPUTE]));
        assert_eq!(add(COMPUTE, Access::writing(&mut a)), Some([COMPUTE, COMPUTE]));
    }

    #[test]
    fn commands_side_by_side_are_both_waited_for() {
        let mut image = ResourceId::fresh();
        let mut hazards = Hazards::default();
        let mut add = |stage, access: Access| hazards.add(&[(stage, &access)]);
        assert_eq!(add(VERTEX, Access::writing(&mut image)), None);
        assert_eq!(add(COPY, Access::writing(&mut image)), Some([VERTEX, COPY]));
        let beside = Access::writing(&mut image).beside_previous();
        assert_eq!(add(COMPUTE, beside), Some([VERTEX, COMPUTE]));
        assert_eq!(add(VERTEX, Access::reading(&image)), Some([COPY | COMPUTE, VERTEX]));
    }
}
