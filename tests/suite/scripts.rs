//! The set-up scripts and the build, with a Vulkan SDK that puts nothing on the library path.

#![cfg(unix)]

#[allow(dead_code, reason = "the build uses the rest")]
#[path = "../../tools/build/glslc.rs"]
mod glslc;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Folder, ended_with};

#[test]
fn the_demo_and_the_build_take_the_sdks_compiler_and_load_none_of_its_libraries() {
    let (sdk, tools) = (Folder::new(), Folder::new());
    let path = std::env::var_os("PATH").unwrap();
    let real = std::env::split_paths(&path).map(|it| it.join("glslc")).find(|it| it.is_file());
    ["bin", "lib"].into_iter().for_each(|name| fs::create_dir(sdk.path(name)).unwrap());
    symlink(real.unwrap(), sdk.path("bin/glslc")).unwrap();
    fs::write(sdk.path("lib/libshaderc_shared.so"), "").unwrap();
    assert_eq!(glslc::program(Some(sdk.path("").into())), sdk.path("bin/glslc"));
    assert_eq!(glslc::program(Some(tools.path("").into())).to_str(), Some("glslc"));

    // In place of a build, this cargo compiles one shader and names the program that is built already.
    let built = serde_json::json!({ "executable": env!("CARGO_BIN_EXE_lamplight") });
    let cargo = format!(
        "#!/bin/sh\n[ \"$2\" = --help ] && exit\n\
         glslc --target-env=vulkan1.3 -Iglsl -o /dev/null glsl/render/passes/bloom.comp && echo '{built}'"
    );
    fs::write(tools.path("cargo"), cargo).unwrap();
    fs::write(tools.path("rustc"), "#!/bin/sh\necho rustc 1.999.0").unwrap();
    for name in ["cargo", "rustc"] {
        fs::set_permissions(tools.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    tools.scene("[[room]]\nname = 'bare'\nsize = [3, 3, 3]");
    let mut demo = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/demo"));
    demo.args("scene.toml -o a.png --mode none --size 8x8".split(' ')).current_dir(tools.path(""));
    demo.env("VULKAN_SDK", sdk.path("")).env("XDG_CACHE_HOME", tools.path("cache"));
    demo.env("PATH", format!("{}:/usr/bin:/bin", tools.path("").display()));
    // The software driver's own cache spares it its shaders.
    demo.env("MESA_SHADER_CACHE_DIR", dirs::cache_dir().unwrap());
    ended_with(0, &demo.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap());
    assert!(tools.path("a.png").exists() && !tools.path("cache/lamplight-tools").exists());
}
