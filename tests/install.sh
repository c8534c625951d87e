#!/usr/bin/env bash
# Installs into a scratch prefix, and builds outside programs with nothing but pkg-config.
source=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tests/support/programs.sh
. "$source/tests/support/programs.sh"

expect 0 '' meson install -C "$build" --no-rebuild --destdir "$scratch/root"
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/root" -name bough.pc)")
export PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR=$scratch/root LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..

# build_with PACKAGE FILE: compiles the file into ./program.
build_with() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$1")
    "${CC:-cc}" "$2" -o program "${flags[@]}"
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$source/README.md" >readme.c
expect 0 '' build_with bough readme.c
expect 0 '^take 2$' ./program

for game in chess checkers mine; do
    echo "#include <bough/$game.h>
int main(void) { return !bough_version(); }" >game.c
    expect 0 '' build_with "bough-$game" game.c
done

exported() { nm -D --defined-only "$LD_LIBRARY_PATH"/libbough*.so | sed -nE 's/.* T (.*)@@BOUGH_[0-9.]+$/\1/p; t; / [B-Z] /p' | sort; }
declared() { cat "$source"/include/bough/*.h | tr -d '\n' | grep -oE 'BOUGH_API [a-z][^(]*' | grep -oE '[a-z_]+$' | sort; }
expect 0 '^$' diff <(exported) <(declared)
conclude
