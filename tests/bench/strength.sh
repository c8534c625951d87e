# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Strength, by matches and test suites.

jobs=${BOUGH_JOBS:-1} # games at once, in the long matches

# match LABEL PROGRAM OPTION...
match() {
    local output
    output=$("$2" match "${@:3}") || wrong "$1: the match failed"
    [[ $output != *'lost on time'* ]] || wrong "$1: a loss on time"
    echo "$1: $(grep -v SPRT <<<"$output" | paste -sd ';')"
}

english_ballots() { tail -n +2 "$data/checkers/ballots/english_3move.tsv" | cut -f 3; }

bench_against_minimax() {
    match 'chess, 10 ms against minimax at depth 3' bough-chess --first time=10 --second algorithm=minimax,depth=3 --games 100
    with checkers/ballots || return
    match 'English, 10 ms against minimax at depth 5' bough-checkers --first time=10 \
        --second algorithm=minimax,depth=5 --openings <(english_ballots) --games 348
}

bench_networks() {
    local sides=(--first "time=2,evaluation=learned" --second "time=2,evaluation=handwritten" --threads "$jobs")
    with chess/openings.epd || return
    match 'chess, learned against hand-written' bough-chess "${sides[@]}" --games 300 \
        --openings "$data/chess/openings.epd"
    for variant in english international russian brazilian pool italian; do
        match $variant bough-checkers "${sides[@]//time=2/time=1}" --variant $variant --games 300 --random-plies 8
    done
}

bench_king_endings() { bench-engine kings || wrong "a won ending was not won"; }

bench_finishing() { bench-engine finishing; }

bench_checkers_terms() {
    for variant in 0 1; do
        bench-engine terms $variant || wrong "a match failed"
    done
}

bench_levels() {
    for level in {2..10}; do
        match "level $level against $((level - 1))" bough-chess --games $((level < 6 ? 200 : 30)) \
            --first "level=$level,nodes=30000,hash=1" --second "level=$((level - 1)),nodes=30000,hash=1"
    done
}

bench_techniques() {
    for technique in aspiration killers continuation reductions late-pruning null-move futility exchange singular forced; do
        match "$technique" bough-chess --games 300 \
            --first time=2,hash=1,evaluation=handwritten --second "time=2,hash=1,evaluation=handwritten,without=$technique"
    done
}

bench_two_threads() { match 'two threads against one' bough-chess --first time=5,threads=2 --second time=5 --games 100; }

bench_win_at_chess() {
    with chess/suites/wac.epd || return
    bough-chess suite --time 1000 "$data/chess/suites/wac.epd" | tail -n 1 | grep . || wrong "the suite did not run"
}

# referee OPPONENT OPTION...: BOUGH_PYTHON names a Python that has python-chess.
referee() {
    local python=${BOUGH_PYTHON:-python3}
    with "$1" chess/openings.epd || return
    "$python" -c 'import chess' 2>/dev/null || { echo "skipped: python-chess is missing" && return; }
    "$python" "$here/referee.py" bough-chess "$@" --games "${BOUGH_GAMES:-100}" --jobs "$jobs" \
        --openings "$data/chess/openings.epd" || wrong "an engine had a fault"
}

bench_ethereal() { referee ethereal-chess --cpu-ms 40; }
bench_stockfish() { referee stockfish --cpu-ms 40; }
bench_stockfish_long() { referee stockfish --cpu-ms 400; }

# Each level against the limited strengths of Stockfish that are near it.
bench_ratings() {
    local pair level rating
    for pair in 3:1350 4:1400 5:1700 6:{1750,1800,1900} 7:{1900,2100} 8:{2100,2300} 9:2500 10:2800; do
        level=${pair%:*} rating=${pair#*:}
        printf 'level %d against %d: ' "$level" "$rating"
        BOUGH_GAMES=${BOUGH_GAMES:-60} referee stockfish --cpu-ms 30 --first-option "Skill Level=$level" \
            --second-option UCI_LimitStrength=true --second-option "UCI_Elo=$rating"
    done
}

bench_stockfish_clock() { referee stockfish --tc 2+0.02; }
