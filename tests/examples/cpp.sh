#!/usr/bin/env bash
# The C++ header: what it does, and what it refuses to compile.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/programs.sh
. "$here/../support/programs.sh"

compile() { c++ -std=c++17 -I "$here/../../include" -fsyntax-only "$here/cpp.cpp" "$@"; }
expect 0 '^ok$' examples-cpp
expect 0 'Player [01] wins' frames
expect 1 'Replace each std::vector' compile -DBAD_VECTOR
expect 1 'member .uint64_t key' compile -DBAD_PADDING
expect 1 'evaluate' compile -DBAD_SIGNATURE
expect 1 'a fraction would be lost' compile -DBAD_FRACTION
expect 1 'needs C\+\+17' compile -std=c++14
conclude
