# On a tag, builds and checks each archive on its own system, and attaches both to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    # The oldest system that is offered, since a program needs the C library that it was built with.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: tools/release linux
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/archives/*.tar.gz

  windows:
    runs-on: windows-2022
    defaults:
      run:
        shell: bash -el {0}
    steps:
      # The shaders and the scripts must keep their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: vulkan
          create-args: shaderc mesa-lavapipe libvulkan-loader python
          init-shell: bash
      # The runner is elevated, so the loader reads the registry and ignores VK_DRIVER_FILES.
      - name: Register the software driver
        run: |
          manifest=$(cygpath --windows "$(find "$(cygpath "$CONDA_PREFIX")" -name 'lvp_icd*.json' -print -quit)")
          MSYS_NO_PATHCONV=1 reg add 'HKLM\SOFTWARE\Khronos\Vulkan\Drivers' /v "$manifest" /t REG_DWORD /d 0 /f
      - run: tools/release windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: target/archives/*.zip

  publish:
    needs: [linux, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
