# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Strength, by matches and test suites.

# match LABEL PROGRAM OPTION...
match() { echo "$1: $("$2" match "${@:3}" | grep -v SPRT | paste -sd ';')"; }

bench_against_minimax() {
    match 'chess, 10 ms against minimax at depth 3' bough-chess --first time=10 --second algorithm=minimax,depth=3 --games 100
    with checkers/ballots || return
    tail -n +2 "$data/checkers/ballots/english_3move.tsv" | cut -f 3 >"$scratch/ballots"
    match 'English, 10 ms against minimax at depth 5' bough-checkers --first time=10 \
        --second algorithm=minimax,depth=5 --openings "$scratch/ballots" --games 348
}

bench_king_endings() { bench-engine kings; }

bench_checkers_terms() { bench-engine terms 0 && bench-engine terms 1; }

bench_levels() {
    for level in {2..10}; do
        match "level $level against $((level - 1))" bough-chess --games 30 \
            --first "level=$level,nodes=30000,hash=1" --second "level=$((level - 1)),nodes=30000,hash=1"
    done
}

bench_techniques() {
    for technique in aspiration killers continuation reductions late-pruning null-move futility exchange singular forced; do
        match "$technique" bough-chess --first time=2,hash=1 --second "time=2,hash=1,without=$technique" --games 300
    done
}

bench_two_threads() { match 'two threads against one' bough-chess --first time=5,threads=2 --second time=5 --games 100; }

bench_win_at_chess() {
    with chess/suites/wac.epd || return
    bough-chess suite --time 1000 "$data/chess/suites/wac.epd" | tail -n 1
}

# BOUGH_PYTHON names a Python that has python-chess, and BOUGH_OPPONENT another engine.
bench_referee() {
    local python=${BOUGH_PYTHON:-python3} opponent=${BOUGH_OPPONENT:-gnuchess --uci}
    with "${opponent%% *}" || return
    { [[ -f $tools/uci_match.py ]] && "$python" -c 'import chess' 2>/dev/null; } ||
        { echo "skipped: python-chess or $tools/uci_match.py is missing" && return; }
    "$python" "$tools/uci_match.py" bough-chess "$opponent" --games 200 --tc 2+0.02 --jobs 1
}
