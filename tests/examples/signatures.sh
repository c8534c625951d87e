#!/usr/bin/env bash
# The `bench` counts. Only a change to the search or an evaluation may alter them, on a match's evidence.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

for cpu in best avx2 baseline; do
    [[ $cpu != baseline && $build == *wasi ]] && continue # it has only the one
    expect 0 '^670359 nodes' env BOUGH_CPU=$cpu bough-chess bench
    expect 0 '^6247874 nodes' env BOUGH_CPU=$cpu bough-checkers bench
done
conclude
