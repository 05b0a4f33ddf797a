# shellcheck shell=bash
# Runs a Windows program on this system's Vulkan driver. Source it after provide.sh.

need_wine_packages() {
    need_command wine wine
    [[ -e /usr/lib/wine/wine64 ]] || missing_packages+=(wine64)
    need_command xvfb-run xvfb
    need_command xauth xauth
}

# in_wine PROGRAM ARGUMENT...   Wine reaches Vulkan through an X display, even for a program with no window
in_wine() {
    # shellcheck disable=SC2154
    local -x WINEPREFIX=$tools_cache/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    install_once "$WINEPREFIX" "$(wine --version 2>/dev/null)" fill_wine_prefix
    xvfb-run --auto-servernum wine "$@"
}

# Rust's standard library imports a function of Windows 10 that Wine 8 lacks.
fill_wine_prefix() {
    xvfb-run --auto-servernum wine wineboot --init
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc-posix -shared -x c -o "$library" - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
}
