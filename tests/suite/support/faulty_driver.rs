//! A Vulkan driver that passes everything on to lavapipe, but for the faults that `FAULTS` lists.
//! It lies below the validation layer, which so holds the program to what this driver claims.
//! [`super::faults`] compiles this file alone, as a library.
//!
//! | Fault | Effect |
//! |---|---|
//! | `hide=WORD` | no extension has this in its name |
//! | `discrete=1` | it claims to be a discrete GPU |
//! | `compute-queues=N` | it has a second family of one or two queues, without graphics |
//! | `descriptors=N` | the most update-after-bind descriptors that it allows |
//! | `memory=MIB` | allocations fail past so much, of which others hold `taken=MIB` |
//! | `budget=MIB` | the budget that it reports, less what is `taken` |
//! | `scratch=BYTES` | the scratch alignment that it asks for |
//! | `lost=N` | the device is lost in the Nth submission |
//! | `full=N` | the Nth allocation fails, and all after it |
//! | `watchdog=RAYS` | the device is lost if a submission launches more |
//! | `refuse=formats`, `refuse=swapchain` | asking for a surface's formats, or for a swapchain, ends in an unknown error |
//! | `stale-present=N`, `stale-acquire=N`, `suboptimal-acquire=N` | the Nth call says so |
//! | `log=WORD` | it reports each `submission`, `compute-submission`, `allocation`, `frame`, `pipeline`, `pipeline-cache` or `timing`, which is a read of timestamps |

#![allow(non_snake_case, clippy::too_many_arguments, reason = "Vulkan's names and signatures")]

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_int};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

/// A handle or a pointer that is only passed on.
type Word = usize;

const SUBOPTIMAL: i32 = 1_000_001_003;
const OUT_OF_DEVICE_MEMORY: i32 = -2;
const DEVICE_LOST: i32 = -4;
const UNKNOWN: i32 = -13;
const OUT_OF_DATE: i32 = -1_000_001_004;
const ACCELERATION_STRUCTURE_PROPERTIES: u32 = 1_000_150_014;
const VULKAN_12_PROPERTIES: u32 = 52;
const MEMORY_BUDGET_PROPERTIES: u32 = 1_000_237_000;
/// Indices of 32-bit words: of `deviceType`, and of `maxUpdateAfterBindDescriptorsInAllPools`.
const DEVICE_TYPE: usize = 8;
const MOST_DESCRIPTORS: usize = 151;

#[repr(C)]
#[derive(Clone, Copy)]
struct Extension([c_char; 256], u32);

/// `VkPhysicalDeviceAccelerationStructurePropertiesKHR`; the first two fields begin any structure.
#[repr(C)]
struct Properties {
    kind: u32,
    next: *mut Properties,
    _counts: [u64; 3],
    _descriptor_counts: [u32; 4],
    scratch_alignment: u32,
}

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> Word;
    fn dlsym(library: Word, name: *const c_char) -> Word;
}

static FAULTS: LazyLock<String> = LazyLock::new(|| std::env::var("FAULTS").unwrap());
static REAL: Mutex<BTreeMap<&str, Word>> = Mutex::new(BTreeMap::new());
static CALLS: Mutex<BTreeMap<&str, u64>> = Mutex::new(BTreeMap::new());
static MEMORY: Mutex<BTreeMap<Word, u64>> = Mutex::new(BTreeMap::new());
static OBJECTS: AtomicU64 = AtomicU64::new(0);
static RAYS: AtomicU64 = AtomicU64::new(0);
static LOSSES: AtomicU64 = AtomicU64::new(0);
/// The handles of the compute queues point to these, which stand for lavapipe's only one.
static COMPUTE_QUEUES: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];
static REAL_QUEUE: AtomicU64 = AtomicU64::new(0);

fn values(fault: &str) -> impl Iterator<Item = &'static str> {
    FAULTS.split(' ').filter_map(move |word| word.strip_prefix(fault)?.strip_prefix('='))
}

fn number(fault: &str) -> Option<u64> {
    values(fault).next().map(|value| value.parse().unwrap())
}

/// In one write, so that a reader finds whole lines.
fn say(line: String) {
    std::io::Write::write_all(&mut std::io::stderr(), format!("driver: {line}\n").as_bytes())
        .unwrap();
}

/// Counts an event from 1, and reports it if asked to.
fn count(event: &'static str, details: &str) -> u64 {
    let total = *CALLS.lock().unwrap().entry(event).and_modify(|total| *total += 1).or_insert(1);
    if values("log").any(|logged| logged == event) {
        say(format!("{event} {total}{details}"));
    }
    total
}

fn strikes(fault: &str, is_due: impl Fn(u64) -> bool) -> bool {
    number(fault).filter(|&limit| is_due(limit)).inspect(|_| say(fault.to_owned())).is_some()
}

/// Defines wrappers, in whose bodies the name between the bars is lavapipe's function.
macro_rules! wrappers {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = |$real:ident| $body:block)*) => {
        $(unsafe extern "system" fn $name($($argument: $type),*) $(-> $result)? {
            let address = REAL.lock().unwrap()[stringify!($name)];
            // SAFETY: the signature is Vulkan's, and the caller's pointers are valid by its rules.
            unsafe {
                let $real: unsafe extern "system" fn($($type),*) $(-> $result)? =
                    std::mem::transmute(address);
                $body
            }
        })*

        fn wrapped(name: &CStr, real: Word) -> Word {
            $(if real != 0 && name.to_bytes() == stringify!($name).as_bytes() {
                REAL.lock().unwrap().insert(stringify!($name), real);
                return $name as *const () as Word;
            })*
            real
        }
    };
}

fn allocated() -> u64 {
    MEMORY.lock().unwrap().values().sum()
}

fn bytes_left_of(fault: &str) -> Option<u64> {
    number(fault).map(|mebibytes| (mebibytes - number("taken").unwrap_or(0)) << 20)
}

/// # Safety
/// `link` starts a chain of Vulkan's structures.
unsafe fn find(mut link: *mut Properties, kind: u32) -> Option<*mut Properties> {
    // SAFETY: the caller's promise.
    unsafe {
        while !link.is_null() && (*link).kind != kind {
            link = (*link).next;
        }
    }
    (!link.is_null()).then_some(link)
}

/// Passes on the extensions that `list` gives and that are not hidden.
///
/// # Safety
/// `room` and `out` are as Vulkan's functions that list extensions take them.
unsafe fn offer(
    list: impl FnOnce(*mut u32, *mut Extension) -> i32,
    room: *mut u32,
    out: *mut Extension,
) -> i32 {
    let (mut all, mut length) = (vec![Extension([0; 256], 0); 1024], 1024);
    let result = list(&mut length, all.as_mut_ptr());
    all.truncate(length as usize);
    // SAFETY: the names are terminated, and the rest is the caller's promise.
    unsafe {
        all.retain(|one| {
            let name = CStr::from_ptr(one.0.as_ptr()).to_string_lossy();
            !values("hide").any(|word| name.contains(word))
        });
        if !out.is_null() {
            all.truncate(*room as usize);
            out.copy_from(all.as_ptr(), all.len());
        }
        *room = all.len() as u32;
    }
    result
}

/// Adds the compute family to a list whose first entry has been filled in. An entry's own fields start
/// at the word `first`, and it has `WORDS` in all.
///
/// # Safety
/// `room` and `out` are as Vulkan's functions that list queue families take them, and `given` is what
/// `room` held at first.
unsafe fn add_compute_family<const WORDS: usize>(
    given: u32,
    room: *mut u32,
    out: *mut [u32; WORDS],
    first: usize,
) {
    const COMPUTE_AND_TRANSFER: u32 = 6;
    let Some(count) = number("compute-queues").filter(|_| out.is_null() || given > 1) else {
        return;
    };
    // SAFETY: the caller's promise.
    unsafe {
        *room = 2;
        if !out.is_null() {
            let added = &mut *out.add(1);
            added[first..].copy_from_slice(&[COMPUTE_AND_TRANSFER, count as u32, 64, 1, 1, 1]);
        }
    }
}

fn made(result: i32) -> i32 {
    OBJECTS.fetch_add((result == 0).into(), Relaxed);
    result
}

fn destroyed(object: Word) -> Word {
    OBJECTS.fetch_sub((object != 0).into(), Relaxed);
    object
}

wrappers! {
    vkGetDeviceProcAddr(device: Word, name: *const c_char) -> Word = |real| {
        wrapped(CStr::from_ptr(name), real(device, name))
    }
    vkEnumerateDeviceExtensionProperties(
        device: Word, layer: Word, room: *mut u32, out: *mut Extension
    ) -> i32 = |real| {
        offer(|length, all| real(device, layer, length, all), room, out)
    }
    vkEnumerateInstanceExtensionProperties(layer: Word, room: *mut u32, out: *mut Extension) -> i32 = |real| {
        offer(|length, all| real(layer, length, all), room, out)
    }
    vkGetPhysicalDeviceProperties2(device: Word, chain: *mut Properties) = |real| {
        real(device, chain);
        if number("discrete").is_some() {
            *chain.cast::<u32>().add(DEVICE_TYPE) = 2;
        }
        if let Some((bytes, link)) = number("scratch").zip(find(chain, ACCELERATION_STRUCTURE_PROPERTIES)) {
            (*link).scratch_alignment = bytes as u32;
            say("scratch".to_owned());
        }
        if let Some((most, link)) = number("descriptors").zip(find(chain, VULKAN_12_PROPERTIES)) {
            *link.cast::<u32>().add(MOST_DESCRIPTORS) = most as u32;
        }
    }
    vkGetPhysicalDeviceMemoryProperties2(device: Word, chain: *mut Properties) = |real| {
        real(device, chain);
        if let Some((budget, link)) = bytes_left_of("budget").zip(find(chain, MEMORY_BUDGET_PROPERTIES)) {
            // After the header come 16 heaps' budgets, and then their use.
            *link.cast::<u64>().add(2) = budget;
            *link.cast::<u64>().add(18) = allocated();
        }
    }
    vkGetPhysicalDeviceQueueFamilyProperties(device: Word, room: *mut u32, out: *mut [u32; 6]) = |real| {
        let given = *room;
        real(device, room, out);
        add_compute_family(given, room, out, 0);
    }
    vkGetPhysicalDeviceQueueFamilyProperties2(device: Word, room: *mut u32, out: *mut [u32; 10]) = |real| {
        let given = *room;
        real(device, room, out);
        add_compute_family(given, room, out, 4);
    }
    vkCreateDevice(device: Word, info: *const [Word; 9], host: Word, out: Word) -> i32 = |real| {
        // The number of queue families is the high half of the third word.
        let mut info = *info;
        info[2] = info[2] & 0xFFFF_FFFF | 1 << 32;
        real(device, &info, host, out)
    }
    vkGetDeviceQueue(device: Word, family: u32, index: u32, out: *mut Word) = |real| {
        real(device, 0, 0, out);
        REAL_QUEUE.store(*out as u64, Relaxed);
        if family == 1 {
            // The loader expects this value in a new handle.
            COMPUTE_QUEUES[index as usize].store(0x01CD_C0DE, Relaxed);
            *out = COMPUTE_QUEUES[index as usize].as_ptr() as Word;
        }
    }
    vkCreateComputePipelines(device: Word, cache: Word, length: u32, infos: Word, host: Word, out: Word) -> i32 = |real| {
        count("pipeline", "");
        real(device, cache, length, infos, host, out)
    }
    vkCreatePipelineCache(device: Word, info: *const [Word; 5], host: Word, out: Word) -> i32 = |real| {
        count("pipeline-cache", &format!(" of {} bytes", (*info)[3]));
        real(device, info, host, out)
    }
    vkAllocateMemory(device: Word, info: *const [u64; 3], host: Word, out: *mut Word) -> i32 = |real| {
        let call = count("allocation", "");
        let is_too_much = bytes_left_of("memory").is_some_and(|most| allocated() + (*info)[2] > most);
        if strikes("full", |first| call >= first) || strikes("memory", |_| is_too_much) {
            return OUT_OF_DEVICE_MEMORY;
        }
        let result = real(device, info, host, out);
        MEMORY.lock().unwrap().insert(*out, (*info)[2]);
        result
    }
    vkFreeMemory(device: Word, memory: Word, host: Word) = |real| {
        MEMORY.lock().unwrap().remove(&memory);
        real(device, memory, host);
    }
    vkCmdTraceRaysKHR(
        commands: Word, rays: Word, miss: Word, hit: Word, callable: Word, x: u32, y: u32, z: u32
    ) = |real| {
        RAYS.fetch_add(u64::from(x * y * z), Relaxed);
        real(commands, rays, miss, hit, callable, x, y, z);
    }
    vkQueueSubmit2(queue: Word, length: u32, work: Word, fence: Word) -> i32 = |real| {
        if LOSSES.load(Relaxed) > 0 {
            return DEVICE_LOST;
        }
        let (call, rays) = (count("submission", ""), RAYS.swap(0, Relaxed));
        let is_lost = strikes("lost", |nth| call == nth) || strikes("watchdog", |most| rays > most);
        LOSSES.fetch_add(is_lost.into(), Relaxed);
        let Some(index) = COMPUTE_QUEUES.iter().position(|it| it.as_ptr() as Word == queue) else {
            return real(queue, length, work, fence);
        };
        count("compute-submission", &format!(" to queue {index}"));
        real(REAL_QUEUE.load(Relaxed) as Word, length, work, fence)
    }
    vkWaitSemaphores(device: Word, info: Word, patience: u64) -> i32 = |real| {
        let result = real(device, info, patience);
        if LOSSES.load(Relaxed) > 0 { DEVICE_LOST } else { result }
    }
    vkGetPhysicalDeviceSurfaceFormatsKHR(device: Word, surface: Word, room: Word, out: Word) -> i32 = |real| {
        if values("refuse").any(|it| it == "formats") { UNKNOWN } else { real(device, surface, room, out) }
    }
    vkCreateSwapchainKHR(device: Word, info: Word, host: Word, out: Word) -> i32 = |real| {
        if values("refuse").any(|it| it == "swapchain") { UNKNOWN } else { real(device, info, host, out) }
    }
    vkAcquireNextImageKHR(
        device: Word, swapchain: Word, patience: u64, semaphore: Word, fence: Word, out: Word
    ) -> i32 = |real| {
        let call = count("acquire", "");
        if strikes("stale-acquire", |nth| call == nth) {
            return OUT_OF_DATE;
        }
        let result = real(device, swapchain, patience, semaphore, fence, out);
        if result == 0 && strikes("suboptimal-acquire", |nth| call == nth) { SUBOPTIMAL } else { result }
    }
    vkQueuePresentKHR(queue: Word, info: Word) -> i32 = |real| {
        let bytes = allocated();
        let call = count("frame", &format!(" objects {} bytes {bytes}", OBJECTS.load(Relaxed)));
        let result = real(queue, info);
        if strikes("stale-present", |nth| call == nth) { OUT_OF_DATE } else { result }
    }
    vkGetQueryPoolResults(
        device: Word, pool: Word, first: u32, length: u32, bytes: Word, out: Word, stride: u64, flags: u32
    ) -> i32 = |real| {
        count("timing", "");
        real(device, pool, first, length, bytes, out, stride, flags)
    }
    vkCreateBuffer(device: Word, info: Word, host: Word, out: Word) -> i32 = |real| {
        made(real(device, info, host, out))
    }
    vkDestroyBuffer(device: Word, buffer: Word, host: Word) = |real| {
        real(device, destroyed(buffer), host);
    }
    vkCreateImageView(device: Word, info: Word, host: Word, out: Word) -> i32 = |real| {
        made(real(device, info, host, out))
    }
    vkDestroyImageView(device: Word, view: Word, host: Word) = |real| {
        real(device, destroyed(view), host);
    }
}

/// One of lavapipe's own exports.
fn export(name: &CStr) -> Word {
    const LAZY: c_int = 1;
    let file = CString::new(std::env::var("REAL_DRIVER").unwrap()).unwrap();
    // SAFETY: both strings are terminated, and the library is never closed.
    let address = unsafe { dlsym(dlopen(file.as_ptr(), LAZY), name.as_ptr()) };
    assert_ne!(address, 0, "{file:?} has no {name:?}");
    address
}

type Finder = unsafe extern "system" fn(Word, *const c_char) -> Word;

#[unsafe(no_mangle)]
unsafe extern "system" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: *mut u32) -> i32 {
    let real = export(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    // SAFETY: that is its signature, and the loader's pointer is valid.
    unsafe {
        // From version 7 on, the loader would ask lavapipe for the exports below.
        *version = (*version).min(6);
        std::mem::transmute::<Word, unsafe extern "system" fn(*mut u32) -> i32>(real)(version)
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vk_icdGetInstanceProcAddr(instance: Word, name: *const c_char) -> Word {
    let real = export(c"vk_icdGetInstanceProcAddr");
    // SAFETY: that is its signature, and the loader's string is terminated.
    unsafe {
        wrapped(CStr::from_ptr(name), std::mem::transmute::<Word, Finder>(real)(instance, name))
    }
}

/// Without this, the loader takes any function that it does not know for one of the device's.
#[unsafe(no_mangle)]
unsafe extern "system" fn vk_icdGetPhysicalDeviceProcAddr(
    instance: Word,
    name: *const c_char,
) -> Word {
    let real = export(c"vk_icdGetPhysicalDeviceProcAddr");
    // SAFETY: that is its signature, and the loader's string is terminated.
    unsafe { std::mem::transmute::<Word, Finder>(real)(instance, name) }
}
