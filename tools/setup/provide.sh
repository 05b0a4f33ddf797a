# shellcheck shell=bash
# What building, showing and testing Lamplight take. Source it from bash under `set -euo pipefail`.
# need_* functions note missing system packages; provide_* functions install and export variables.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tools/setup/install.sh
source "$root/tools/setup/install.sh"

need_build_packages() {
    need_command cc gcc
    need_command c++ g++
    need_library libvulkan.so.1 libvulkan1
    [[ -e /etc/ssl/certs/ca-certificates.crt ]] || need_command update-ca-trust ca-certificates
    "$system_python" -c 'import ensurepip' 2>/dev/null || missing_packages+=(python3-venv)
}

# winit opens these at run time, so the linker never asks for them.
need_x11_packages() {
    need_library libX11.so.6 libx11-6
    need_library libX11-xcb.so.1 libx11-xcb1
    need_library libXcursor.so.1 libxcursor1
    need_library libXi.so.6 libxi6
    need_library libxkbcommon-x11.so.0 libxkbcommon-x11-0
}

need_wayland_packages() {
    need_library libwayland-client.so.0 libwayland-client0
    need_library libxkbcommon.so.0 libxkbcommon0
}

need_test_packages() {
    need_x11_packages
    need_wayland_packages
    need_command Xvfb xvfb
    need_command weston weston
    need_command xauth xauth
    need_command xdotool xdotool
    need_command import imagemagick
    need_command chromium chromium
    need_command ffmpeg ffmpeg
}

# rust_will_do MINIMUM SUBCOMMAND...
rust_will_do() {
    local minimum=$1 version subcommand
    shift
    version=$(cd "$root" && rustc --version 2>/dev/null | cut -d ' ' -f 2) || return 1
    printf '%s\n' "$minimum" "$version" | sort --version-sort --check=quiet || return 1
    for subcommand in "$@"; do
        (cd "$root" && cargo "$subcommand" --help &>/dev/null) || return 1
    done
}

# provide_rust SUBCOMMAND...   the cargo subcommands that the caller will use
provide_rust() {
    local minimum rustup_bin=${CARGO_HOME:-$HOME/.cargo}/bin
    minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
    # Left off PATH, this folder would be missed by us, and searched first by cargo for subcommands.
    [[ ! -d $rustup_bin || :$PATH: == *:"$rustup_bin":* ]] || PATH+=:$rustup_bin
    rust_will_do "$minimum" "$@" && return
    conda_prefix rust "rust=$minimum"
    expose PATH "$tools_cache/rust/bin" 'cargo*' 'clippy*' 'rust*'
}

# Puts the shader compiler on PATH: the Vulkan SDK's, if there is one.
provide_glslc() {
    if [[ -x ${VULKAN_SDK:-/nowhere}/bin/glslc ]]; then
        PATH=$VULKAN_SDK/bin:$PATH
        return
    fi
    conda_prefix shaderc shaderc=2026.3
    expose PATH "$tools_cache/shaderc/bin" glslc
}

# Makes lavapipe, Mesa's software driver, the only Vulkan device, with the validation layer on offer.
provide_lavapipe() {
    local prefix=$tools_cache/lavapipe
    conda_prefix lavapipe mesa-lavapipe=26.2 vulkan-validation-layers=1.4.341 vulkan-tools=1.4.341
    local manifests=("$prefix"/share/vulkan/icd.d/lvp_icd.*.json)
    # Ubuntu 22.04's loader knows only the second, older name.
    export VK_DRIVER_FILES=${manifests[0]} VK_ICD_FILENAMES=${manifests[0]}
    export VK_LAYER_PATH=$prefix/share/vulkan/explicit_layer.d
    # The layer's manifest names its library without a path. The driver needs a newer C++ runtime
    # than the system's, which a program that has C++ in it would otherwise have loaded already.
    expose LD_LIBRARY_PATH "$prefix/lib" \
        libVkLayer_khronos_validation.so 'libSPIRV-Tools*.so' libstdc++.so.6 libgcc_s.so.1
    expose PATH "$prefix/bin" vulkaninfo
}

# What the exported page and its tests depend on. The first is the version that the page asks for.
provide_web_packages() {
    node_packages web three@0.188.0 @types/three@0.188 gltf-validator@2.0.0-dev.3.10
    export LAMPLIGHT_TEST_NODE_MODULES=$tools_cache/web/node_modules
}

need_windows_packages() {
    need_command x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix
}

# Sets `for_windows` to the start of a cargo command that cross-compiles for Windows, once a subcommand
# follows. The standard library is built from its source, since only rustup has it ready-made.
provide_windows_target() {
    local target=x86_64-pc-windows-gnu mingw=x86_64-w64-mingw32
    conda_prefix rust-src "rust-src=$(cd "$root" && rustc --version | cut -d ' ' -f 2)"
    # shellcheck disable=SC2034
    for_windows=(
        env RUSTC_BOOTSTRAP=1 "__CARGO_TESTS_ONLY_SRC_ROOT=$tools_cache/rust-src/lib/rustlib/src/rust/library"
        "CC_${target//-/_}=$mingw-gcc-posix" "CXX_${target//-/_}=$mingw-g++-posix" "CARGO_BUILD_TARGET=$target"
        "CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$mingw-gcc-posix" CARGO_UNSTABLE_BUILD_STD=std cargo
    )
}

# provide_test_environment SUBCOMMAND...   as for provide_rust
provide_test_environment() {
    need_build_packages
    need_test_packages
    install_missing_packages
    provide_rust "$@"
    provide_glslc
    provide_lavapipe
    python_environment test-python flip-evaluator==1.7 numpy OpenEXR pillow playwright wgpu
    provide_web_packages
    export LAMPLIGHT_TEST_PYTHON=$tools_cache/test-python/bin/python
}
