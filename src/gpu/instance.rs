//! The Vulkan loader, the instance and the validation layer.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use anyhow::{Context, Result, anyhow, ensure};
use ash::vk;

use super::device::lock;
use super::error::CannotPresent;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

const NO_LOADER: &str = if cfg!(windows) {
    "vulkan-1.dll was not found: it comes with your GPU's driver, so install the newest from its maker"
} else {
    "no Vulkan loader was found: install it (libvulkan1 on Debian and Ubuntu)"
};

pub const NO_DRIVER: &str = if cfg!(windows) {
    "no Vulkan 1.3 driver was found: install the newest for your GPU from its maker"
} else {
    "no Vulkan 1.3 driver was found: install your GPU's, or Mesa 24.1 or later for a software one \
     (mesa-vulkan-drivers on Debian and Ubuntu)"
};

/// The warnings and errors of the validation layer. Clones share one list, which outlives the
/// device, so that leaks found at shutdown are in it too.
#[derive(Clone, Debug, Default)]
pub struct ValidationLog(Arc<Mutex<Vec<String>>>);

impl ValidationLog {
    /// Every message so far.
    pub fn messages(&self) -> Vec<String> {
        lock(&self.0).clone()
    }
}

/// The loader stays loaded, since a driver's threads may outlive the last instance.
// SAFETY: loading the system's Vulkan loader runs only its own initialisation.
static LOADER: LazyLock<Option<ash::Entry>> = LazyLock::new(|| unsafe { ash::Entry::load() }.ok());

/// Hold this while an instance or a device is made or destroyed, or its functions are looked up.
/// The loader walks a list of all of them for that, which another thread may be changing.
pub fn lock_loader() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    lock(&TURN)
}

pub struct Instance {
    pub raw: ash::Instance,
    pub entry: ash::Entry,
    pub has_labels: bool,
    messenger: Option<(ash::ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// The messenger's callback points into this.
    _log: Option<ValidationLog>,
}

impl Instance {
    /// With a `log`, the validation layer must be there, and checks synchronization too.
    pub fn new(log: Option<ValidationLog>, extensions: &[&'static CStr]) -> Result<Self> {
        let turn = lock_loader();
        let entry = LOADER.clone().context(NO_LOADER)?;
        // SAFETY: the loader is loaded, and these calls only read from it.
        let (layers, offered) = unsafe {
            (
                entry.enumerate_instance_layer_properties()?,
                entry.enumerate_instance_extension_properties(None)?,
            )
        };
        let mut names: Vec<*const c_char> = extensions.iter().map(|name| name.as_ptr()).collect();
        let labels = ash::ext::debug_utils::NAME;
        let has =
            |name: &CStr| offered.iter().any(|found| found.extension_name_as_c_str() == Ok(name));
        // The last is the most particular: a window system's own.
        if let Some(missing) = extensions.iter().rfind(|name| !has(name)) {
            return Err(CannotPresent(missing).into());
        }
        let has_labels = has(labels);
        names.extend(has_labels.then_some(labels.as_ptr()));

        let application = vk::ApplicationInfo::default()
            .engine_name(c"Lamplight")
            .api_version(vk::API_VERSION_1_3);
        let layer_names = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        // Without this the loader hides MoltenVK.
        if has(ash::khr::portability_enumeration::NAME) {
            names.push(ash::khr::portability_enumeration::NAME.as_ptr());
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        if log.is_some() {
            ensure!(
                layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER)),
                "validation was asked for, but VK_LAYER_KHRONOS_validation is not installed; it comes with the Vulkan SDK"
            );
            names.push(ash::ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layer_names).push_next(&mut features);
        }
        // SAFETY: everything that `info` points to lives until the call returns.
        let raw = unsafe { entry.create_instance(&info.enabled_extension_names(&names), None) }
            .map_err(|error| match error {
                vk::Result::ERROR_INCOMPATIBLE_DRIVER => anyhow!(NO_DRIVER),
                other => anyhow!(other).context("could not start Vulkan"),
            })?;
        drop(turn);
        let mut instance = Self { raw, entry, has_labels, messenger: None, _log: log.clone() };
        if let Some(log) = log {
            instance.listen(&log).context("could not listen to the validation layer")?;
        }
        Ok(instance)
    }

    fn listen(&mut self, log: &ValidationLog) -> Result<()> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };
        let functions = ash::ext::debug_utils::Instance::new(&self.entry, &self.raw);
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(record_message))
            .user_data(Arc::as_ptr(&log.0).cast_mut().cast());
        // SAFETY: `_log` keeps the user data alive for as long as the messenger.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) }?;
        self.messenger = Some((functions, messenger));
        Ok(())
    }
}

unsafe extern "system" fn record_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `log` is the pointer given in `listen`.
    let (text, log) = unsafe { ((*data).message_as_c_str(), &*log.cast::<Mutex<Vec<String>>>()) };
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    lock(log).push(text);
    vk::FALSE
}

impl Drop for Instance {
    fn drop(&mut self) {
        let _turn = lock_loader();
        // SAFETY: whatever was made from the instance holds it, and so is gone by now.
        unsafe {
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
