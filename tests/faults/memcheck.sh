#!/usr/bin/env bash
# No search reads memory that it has not written, which only Valgrind can see. Much of an engine's
# memory is never cleared.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

checked() { expect 0 '' valgrind -q --error-exitcode=9 "$@"; }

for game in hex pig goofspiel poker bough-chess bough-checkers; do
    checked "$game" best --nodes 8000
done
for algorithm in minimax alphabeta solve proof-number; do
    checked hex best --algorithm "$algorithm" --nodes 3000
done
for game in hex pig goofspiel; do
    checked "$game" learn "$game" --nodes 100000
    checked "$game" best --network "$game/latest.network" --nodes 500
done
checked bough-checkers database endings --pieces 2
checked roads
checked lib-search-cases
conclude
