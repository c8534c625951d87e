# shellcheck shell=bash
# What examples/run, tests/run and .ci/run share: finding the packages that they need, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

has_program() { command -v "$1" >/dev/null; }

# Whether what a Debian package provides is here, however it was installed.
has_package() {
    case $1 in
    gcc) has_program "${CC:-cc}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    ninja-build) has_program ninja ;;
    libncurses-dev) pkg-config --exists ncursesw 2>/dev/null ;;
    libclang-rt-dev) compgen -G "$(clang -print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*" >/dev/null ;;
    abigail-tools) has_program abidiff ;;
    mingw-w64-x86-64-dev) [[ -f /usr/x86_64-w64-mingw32/include/windows.h ]] ;;
    webkit2gtk-driver) has_program WebKitWebDriver ;;
    xvfb) has_program xvfb-run ;;
    lld) has_program wasm-ld ;;
    llvm) has_program llvm-ar ;;
    nodejs) has_program node ;;
    wasi-libc) [[ -f /usr/include/wasm32-wasi/stdio.h ]] ;;
    libclang-rt-dev-wasm32) [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null) ]] ;;
    xz-utils) has_program xz ;;
    locales) has_program localedef && [[ -f /usr/share/i18n/locales/de_DE ]] ;;
    libboost-graph-dev) [[ -f /usr/include/boost/graph/astar_search.hpp ]] ;;
    libfathom-dev) [[ -f /usr/include/tbprobe.h ]] ;;
    check) pkg-config --exists check 2>/dev/null ;;
    *) has_program "$1" ;;
    esac
}

# need PACKAGE...: installs those that are missing, or names them and stops.
need() {
    local package answer missing=() elevate=()
    for package in gcc libc6-dev meson ninja-build pkg-config libncurses-dev "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "These packages are missing: ${missing[*]}" >&2
    if ! has_program apt-get; then
        echo "Install them (the names are Debian's), and run this again." >&2
        exit 1
    fi
    if ((EUID != 0)); then
        has_program sudo && [[ -t 0 ]] && read -rp "Install them with sudo? [y/N] " answer
        if [[ ${answer:-} != [yY]* ]]; then
            echo "Install them with: sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
            exit 1
        fi
        elevate=(sudo)
    fi
    "${elevate[@]}" apt-get update -qq >&2 </dev/null
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || { echo "$output" >&2 && return 1; }
}

# configure FOLDER OPTION...: sets a build folder up, or changes its options.
configure() {
    if [[ -f $1/build.ninja ]]; then
        (($# == 1)) || quietly meson configure "$@"
    else
        echo "Building in $1 ..." >&2
        quietly meson setup "$1" "$root" "${@:2}"
    fi
}
