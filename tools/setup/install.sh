# shellcheck shell=bash
# Four ways to install: system packages, and private Python environments, conda prefixes and npm folders.
# Each does nothing when its result is already there, and says what it is about to do otherwise.
# All output goes to standard error, because tools/env prints shell code on standard output.

setup_dir=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
tools_cache=$(realpath -m "${XDG_CACHE_HOME:-$HOME/.cache}/lamplight-tools")
# The distribution's own: whatever comes first on PATH may be too old or too new for the wheels.
system_python=/usr/bin/python3
conda_installer=py-rattler==0.30.0
missing_packages=()

say() { printf 'lamplight: %s\n' "$*" >&2; }

fail() {
    say "$*"
    exit 1
}

# need_command COMMAND PACKAGE
need_command() {
    command -v "$1" >/dev/null || missing_packages+=("$2")
}

# need_library SONAME PACKAGE
need_library() {
    [[ $(/sbin/ldconfig -p) == *$'\t'"$1 ("* ]] || missing_packages+=("$2")
}

# Installs, in one go, every package that the need_* calls so far found missing.
install_missing_packages() {
    ((${#missing_packages[@]})) || return 0
    command -v apt-get >/dev/null ||
        fail "install this system's equivalents of these Debian packages: ${missing_packages[*]}"

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            fail "there is no sudo; as root, run: apt-get install ${missing_packages[*]}"
        apt=(sudo "${apt[@]}")
    fi

    say "installing with apt-get: ${missing_packages[*]}"
    # One broken third-party source fails the update, yet leaves the distribution's lists usable.
    "${apt[@]}" update >&2 || say "apt-get update failed; going on with the lists at hand"
    "${apt[@]}" install -y --no-install-recommends "${missing_packages[@]}" >&2 ||
        fail "could not install ${missing_packages[*]}; the cause is above"
    missing_packages=()
}

# install_once FOLDER RECIPE COMMAND...
# Has COMMAND fill FOLDER afresh unless that was already done for the same RECIPE. The stamp is
# written last, so an interrupted install starts again; the lock makes a parallel run wait.
install_once() {
    local folder=$1 recipe=$2 lock
    shift 2
    mkdir -p "$tools_cache"
    exec {lock}>"$folder.lock"
    flock "$lock"
    if [[ ! -f $folder/.recipe || $(<"$folder/.recipe") != "$recipe" ]]; then
        rm -rf "$folder"
        "$@" >&2
        printf '%s\n' "$recipe" >"$folder/.recipe"
    fi
    exec {lock}>&-
}

# python_environment NAME REQUIREMENT...   makes $tools_cache/NAME
python_environment() {
    local folder=$tools_cache/$1
    shift
    install_once "$folder" "$("$system_python" --version) $*" fill_python_environment "$folder" "$@"
}

fill_python_environment() {
    local folder=$1
    shift
    say "installing from PyPI into $folder: $*"
    "$system_python" -m venv "$folder"
    "$folder/bin/python" -m pip install --quiet --disable-pip-version-check "$@" ||
        fail "could not install $* from PyPI; the cause is above"
}

# conda_prefix NAME SPEC...   makes $tools_cache/NAME
conda_prefix() {
    local folder=$tools_cache/$1
    shift
    install_once "$folder" "$*" fill_conda_prefix "$folder" "$@"
}

fill_conda_prefix() {
    local folder=$1
    shift
    python_environment installer "$conda_installer"
    say "installing from conda-forge into $folder: $*"
    "$tools_cache/installer/bin/python" "$setup_dir/conda_install.py" \
        --downloads "$tools_cache/downloads" --prefix "$folder" "$@" ||
        fail "could not install $* from conda-forge; the cause is above"
}

# node_packages NAME SPEC...   makes $tools_cache/NAME/node_modules, and puts `node` on PATH
node_packages() {
    local folder=$tools_cache/$1
    shift
    conda_prefix node nodejs=22
    expose PATH "$tools_cache/node/bin" node npm
    install_once "$folder" "$*" fill_node_packages "$folder" "$@"
}

fill_node_packages() {
    local folder=$1
    shift
    say "installing from npm into $folder: $*"
    mkdir "$folder"
    npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$folder" "$@" ||
        fail "could not install $* from npm; the cause is above"
}

# expose VARIABLE FOLDER PATTERN...
# Puts the files of FOLDER that match, and no others, on a search path, through a folder of links.
# A prefix's whole lib/ or bin/ would replace the system's zlib, X11 and more for every program.
expose() {
    local variable=$1 folder=$2 links=$2-exposed
    shift 2
    install_once "$links" "$(<"$folder/../.recipe") $*" link_matches "$links" "$folder" "$@"
    [[ :${!variable:-}: == *:"$links":* ]] || export "$variable=$links${!variable:+:${!variable}}"
}

link_matches() {
    local links=$1 folder=$2 pattern
    shift 2
    mkdir "$links"
    for pattern; do
        find "$folder" -maxdepth 1 -name "$pattern" -exec ln -st "$links" {} +
    done
}
