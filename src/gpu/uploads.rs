//! The first contents of new buffers and images. They are gathered into batches, each of which is
//! one submission, made ahead of the next that could use them.

use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};

use super::device::{Gpu, lock};

/// A batch is submitted once its staging buffers hold this much.
const BATCH_BYTES: u64 = 64 << 20;

pub(super) enum Upload {
    /// Takes a new image to the GENERAL layout.
    Layout(vk::Image, vk::ImageSubresourceRange),
    Zeroes(vk::Buffer),
    Buffer {
        staging: vk::Buffer,
        target: vk::Buffer,
        bytes: u64,
    },
    Image {
        staging: vk::Buffer,
        target: vk::Image,
        regions: Vec<vk::BufferImageCopy>,
    },
}

#[derive(Default)]
pub(super) struct Uploads {
    pending: Vec<Upload>,
    staged_bytes: u64,
    /// Keeps the staging buffers, and any target that is dropped early, until the batch has run.
    ticket: Option<u64>,
    /// The timeline value of the latest batch.
    submitted: u64,
}

impl Gpu {
    /// The buffers and images that `upload` names may be dropped as soon as this returns.
    pub(super) fn upload(self: &Arc<Self>, upload: Upload, staged_bytes: u64) -> Result<()> {
        let mut uploads = lock(&self.uploads);
        uploads.ticket.get_or_insert_with(|| lock(&self.garbage).issue());
        uploads.pending.push(upload);
        uploads.staged_bytes += staged_bytes;
        let (is_full, previous) = (uploads.staged_bytes >= BATCH_BYTES, uploads.submitted);
        drop(uploads);
        if is_full {
            self.flush_uploads()?;
            // Staging memory is thus bounded by two batches.
            self.wait_for(previous)?;
        }
        Ok(())
    }

    /// Submits the pending uploads, without waiting for them.
    pub fn flush_uploads(self: &Arc<Self>) -> Result<()> {
        // The lock is held until the batch is in the queue, so that no other thread's work, which
        // may use these uploads, gets there first.
        let mut uploads = lock(&self.uploads);
        let Some(ticket) = uploads.ticket else { return Ok(()) };
        let mut commands = self.record()?;
        let images = uploads.pending.iter().filter_map(|upload| match upload {
            &Upload::Layout(image, range) => Some((image, range)),
            _ => None,
        });
        let layouts = [vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL];
        commands.transition(images, layouts, [Stage::ALL_TRANSFER; 2]);
        let (device, raw) = (&self.device, commands.raw);
        for upload in &uploads.pending {
            // SAFETY: whoever queued the upload checked its ranges, and the ticket keeps its objects.
            unsafe {
                match *upload {
                    Upload::Layout(..) => {}
                    Upload::Zeroes(target) => {
                        device.cmd_fill_buffer(raw, target, 0, vk::WHOLE_SIZE, 0)
                    }
                    Upload::Buffer { staging, target, bytes } => {
                        device.cmd_copy_buffer(
                            raw,
                            staging,
                            target,
                            &[vk::BufferCopy::default().size(bytes)],
                        );
                    }
                    Upload::Image { staging, target, ref regions } => {
                        device.cmd_copy_buffer_to_image(raw, staging, target, layouts[1], regions);
                    }
                }
            }
        }
        let submitted = commands.submit_between(None, None)?.value;
        lock(&self.garbage).hand_in(ticket, submitted);
        *uploads = Uploads { submitted, ..Uploads::default() };
        Ok(())
    }
}
