# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Cost against size, below the limits. Each function writes an input of size $1.

repeated() { yes "$2" 2>/dev/null | head -n "$1"; }
plies_of_chess() { repeated $(($1 / 4)) 'Nf3 Nf6 Ng1 Ng8'; }
plies_of_checkers() { echo '[FEN "W:WK29:BK4"]' && repeated $(($1 / 4)) '29-25 4-8 25-29 8-4'; }
plies_in_uci() { echo "position startpos moves $(repeated $(($1 / 4)) 'g1f3 g8f6 f3g1 f6g8' | tr '\n' ' ')"; }
deep_variations() { repeated 500 "e4 $(repeated "$1" '(d4' | tr -d '\n')$(repeated "$1" ')' | tr -d '\n') *"; }
long_comments() { for _ in {1..20}; do echo "e4 {$(repeated $(($1 / 2)) x | tr '\n' ' ')} *"; done; }
long_tokens() { for _ in {1..50}; do head -c "$1" /dev/zero | tr '\0' x && echo ' *'; done; }
side_for() { awk "BEGIN { print int(sqrt($1)) }"; }
cells_of_a_mine() { bough-mine generate "$(side_for "$1")"; }
cells_all_gold() { repeated "$(side_for "$1")" "$(repeated "$(side_for "$1")" '*' | tr -d '\n')"; }

lines_of_a_book() { echo 'bough-book 1 chess' && seq -f $'4k3/8/8/8/8/8/8/4K3 w\tm%.0f\t1' "$1"; }
cells_of_a_map() {
    local side
    side=$(side_for "$1")
    printf 'type octile\nheight %d\nwidth %d\nmap\n' "$side" "$side"
    bough-mine generate "$side" | tail -n +2 | tr -d ' ' | tr '01*' '.@.'
}

refused() { ! "$@"; }

# The most MiB that one run has resident.
peak_memory() {
    [[ $1 == refused ]] && shift
    command time -qf %M -o "$scratch/memory" "$@" >/dev/null 2>&1
    ratio "$(<"$scratch/memory")" 1024
}

# at_ten_times INPUT SIZE COMMAND...
at_ten_times() {
    local small large
    "$1" "$2" >"$scratch/small"
    "$1" $(($2 * 10)) >"$scratch/large"
    read -r small large < <(ROUNDS=3 best_of_turns "seconds ${*:3} <'$scratch/small'" "seconds ${*:3} <'$scratch/large'")
    printf '%s' "$1, $2 and ten times that: $small s and $large s, $(ratio "$large" "$small + 0.0005") times; "
    small=$(peak_memory "${@:3}" <"$scratch/small")
    large=$(peak_memory "${@:3}" <"$scratch/large")
    echo "$small MiB and $large MiB, $(ratio "$large" "$small") times"
}

bench_scaling() {
    type -P time >/dev/null || { echo "skipped: GNU time is missing" && return; }
    at_ten_times plies_of_chess 200000 bough-chess replay -
    at_ten_times plies_of_checkers 100000 bough-checkers replay -
    at_ten_times plies_in_uci 100000 bough-chess uci
    at_ten_times deep_variations 100 bough-chess replay -
    at_ten_times long_comments 500000 bough-chess replay -
    at_ten_times long_tokens 100000 refused bough-chess replay -
    at_ten_times lines_of_a_book 50000 bough-chess book --book /dev/stdin
    printf 'version 1\n0 any 1264 1264 0 0 0 0 0\n' >"$scratch/still.scen"
    at_ten_times cells_of_a_map 1600000 grid-path --jump /dev/stdin "$scratch/still.scen"
    for method in bfs best-first astar; do
        at_ten_times cells_of_a_mine 100000 bough-mine --json --method $method
        at_ten_times cells_all_gold 10000 bough-mine --json --method $method
    done
}
