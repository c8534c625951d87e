#!/usr/bin/env bash
# Installs into a scratch prefix, and uses what was installed as an outside program would.
source=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/support/programs.sh
. "$source/tests/support/programs.sh"

expect 0 '' meson install -C "$build" --no-rebuild --destdir "$scratch/root"
installed() { dirname "$(find "$scratch/root" -name "$1")"; }
PKG_CONFIG_PATH=$(installed bough.pc)
export PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR=$scratch/root LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..
PATH=$(installed bough-chess):$PATH
linkage=--static
[[ -e $LD_LIBRARY_PATH/libbough.so ]] && linkage=--shared

# build_with PACKAGES FILE [FLAG]...: compiles the file into ./program.
build_with() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$linkage" "$1")
    "${CC:-cc}" "${@:2}" -o program "${flags[@]}"
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$source/README.md" >readme.c
expect 0 '' build_with bough readme.c
expect 0 '^take 2~from 21, take 1$' ./program
expect 0 '' build_with bough-shell "$source/examples/tutorial/pig.c"
expect 0 '^nodes 11$' ./program perft 3
expect 0 '' build_with 'bough-chess bough-checkers bough-mine' "$source/tests/package/consumer/main.c"
expect 0 '^e1e8 ' ./program

if command -v cmake >/dev/null; then
    expect 0 '' cmake -S "$source/tests/package/consumer" -B cmake -DBough_DIR="$(installed BoughConfig.cmake)"
    expect 0 '' cmake --build cmake
    expect 0 '^e1e8 ' cmake/consumer
    expect 0 '^nodes 11$' cmake/pig perft 3
    find_components() {
        mkdir -p "$1" && printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(parts C)' \
            "find_package(Bough REQUIRED COMPONENTS $*)" >"$1/CMakeLists.txt"
        cmake -S "$1" -B "$1" -DBough_DIR="$(installed BoughConfig.cmake)" -DCMAKE_DISABLE_FIND_PACKAGE_Curses=TRUE
    }
    expect 0 '' find_components chess
    expect 1 'no component go' find_components chess go
fi

# The installed manual's links lead somewhere.
broken_links() {
    cd "$(installed benchmarks.md)" || return
    grep -ohE '\]\([^#):]+[#)]' ./*.md | tr -d '#)' | grep -v '^..\.\./include/' | cut -c 3- | sort -u | xargs ls >/dev/null
}
expect 0 '^$' broken_links

# compiles_alone HEADER COMPILER FLAG...
compiles_alone() {
    "${@:2}" -Wall -Wextra -Wpedantic -Wpadded -Werror -fsyntax-only -I "$(installed bough.h)/.." - <<<"#include <bough/$1>"
}
expect 0 '^$' test -f "$(installed bough.h)/bough.hpp"
for header in "$(installed bough.h)"/*.h; do
    expect 0 '^$' compiles_alone "${header##*/}" "${CC:-cc}" -x c -std=c99
    echo | "${CXX:-c++}" -x c++ -E - >/dev/null 2>&1 || continue
    expect 0 '^$' compiles_alone "${header##*/}" "${CXX:-c++}" -x c++ -std=c++11
done

if echo | "${CXX:-c++}" -x c++ -E - >/dev/null 2>&1; then
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```cpp$/,/^```$/{/^```/!p}' "$source/doc/cpp.md" >manual.cpp
    CC=${CXX:-c++} expect 0 '' build_with bough manual.cpp -std=c++17 -Wall -Wextra -Werror
    expect 0 '^take 2~' ./program
fi

expect 0 "^bough-mine $(pkg-config --modversion bough)$" bough-mine --version
expect 0 bestmove bough-chess best --depth 3 --evaluation learned
expect 0 bestmove bough-checkers best --depth 3 --evaluation learned --variant international

# Every option in a program's help is in its man page.
help_of() {
    "$1" --help
    for command in $("$1" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do "$1" "$command" --help; done
}
undocumented() {
    help_of "$1" | grep -oE '^  --[a-z-]+' | sort -u | while read -r option; do
        tr -d "\\\\" <"$(installed "$1.1")/$1.1" | grep -qe "$option\b" || echo "$option"
    done
}
for program in bough-{chess,checkers,mine}; do
    expect 0 '^$' undocumented "$program"
done
[[ $linkage == --shared ]] || conclude

# The loader looks for a library's own needs beside it, and not along the program's rpath.
echo '#include <bough/chess.h>
int main(void) { return !bough_chess_game(); }' >lone.c
expect 0 '' "${CC:-cc}" lone.c -o lone -I "$(installed bough.h)/.." -L "$LD_LIBRARY_PATH" -lbough-chess -Wl,-rpath,"$LD_LIBRARY_PATH"
expect 0 '^$' env -u LD_LIBRARY_PATH ./lone

# The search ends with its proof, and a busy machine must not end it sooner.
sed -E 's/^(MILLISECONDS_PER_MOVE =) [0-9]+/\1 60000/' "$source/examples/tutorial/nim.py" >nim.py
expect 0 '^Player 1 takes 2 from pile 1: 1 4 5~.*Player 1 wins.$' python3 nim.py

exported() { nm -D --defined-only "$LD_LIBRARY_PATH"/libbough*.so | sed -nE 's/.* T (.*)@@BOUGH_[0-9.]+$/\1/p; t; / [B-Z] /p' | sort; }
declared() { cat "$source"/include/bough/*.h | tr -d '\n' | grep -oE 'BOUGH_API [a-z][^(]*' | grep -oE '[a-z0-9_]+$' | sort; }
expect 0 '^$' diff <(exported) <(declared)
conclude
