#!/usr/bin/env bash
# The programs under Node search the same nodes as the native ones, and say what they cannot do.
"$(dirname "$0")/../examples/signatures.sh" "$1" || exit
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

expect 0 '^nodes 197281$' bough-chess perft 4
expect 1 'this system has no threads' bough-chess best --threads 2
expect 1 'this system has no threads' bough-chess match --threads 2 --games 4
expect 0 '' bough-checkers database endings --pieces 2
expect 0 '^depth  1  score draw' bough-checkers best --database endings --fen 'W:WK18:B1'
expect 0 'plays' feed 'quit\n' hex --color o --nodes 2000
expect 0 '' hex learn lessons --seconds 1
conclude
