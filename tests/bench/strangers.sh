# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Games that give little more than their rules. All of these run on the CPU clock.

by_cpu() { LD_PRELOAD=$build/tests/cpu-clock.so "$@" || wrong "$* failed"; }

# The search was tuned on the first list only.
tuned_games=(hex ultimate breakthrough othello gomoku kalah connect-four)
unseen_games=(atari-go clobber dots)

# These have an evaluation for rival.h. The last three were kept out of all tuning.
rival_games=(pentago quoridor amazons ataxx lines-of-action morris domineering breakthrough othello halma tablut konane)

with_mean() { awk '{ print; total += $2 } END { printf "mean: %.1f%%\n", total / NR }'; }

bench_against_uct() {
    for game in "${tuned_games[@]}" "${unseen_games[@]}"; do
        echo "$game: $(by_cpu "arena-$game" "${BOUGH_GAMES:-400}" 10)"
    done | with_mean
}

against_rival() {
    for game in "${rival_games[@]}"; do
        echo "$game: $(by_cpu "arena-$game" rival "$@")"
    done
}

bench_rival_evaluate() { against_rival evaluate "${BOUGH_GAMES:-400}" 10 | with_mean; }
bench_rival_rules() { against_rival rules "${BOUGH_GAMES:-400}" 10 | with_mean; }
bench_rival_tactics() { against_rival tactics 20 0; }

bench_cards() {
    for game in hearts whist; do
        for mode in rules priors; do
            echo "$game, $mode: $(by_cpu "bench-$game" $mode "${BOUGH_GAMES:-2000}" 10)"
        done
    done
}

bench_yahtzee() {
    for mode in rules priors; do
        echo "$mode: $(by_cpu bench-yahtzee $mode "${BOUGH_GAMES:-400}" 10)"
    done
}

bench_goofspiel() { by_cpu bench-goofspiel rules "${BOUGH_GAMES:-400}" 10; }
bench_poker() { echo "$(seconds poker database "$scratch/poker") s" && poker database "$scratch/again"; }

bench_playout_speed() {
    local plain='RAVE=0 GUIDED_PLAYOUTS=0 WIN_PERMILLE=1000 EXPLORATION=280 RECURRING_EXPLORATION=0'
    configure "$build-tune" -Dtests=enabled -Dtuning=true
    for game in "${tuned_games[@]}" "${unseen_games[@]}"; do
        quietly ninja -C "$build-tune" "tests/arena-$game"
        echo "$game: $(BOUGH_TUNING=$plain by_cpu "$build-tune/tests/arena-$game" speed)"
    done
}

bench_pig() { by_cpu bench-pig "${BOUGH_GAMES:-400}" 5; }
bench_2048() { by_cpu 2048 "${BOUGH_GAMES:-100}" 5 | tail -n 1; }

bench_steps() { by_cpu connect-four --steps; }
bench_frames() { by_cpu bench-engine steps; }

bench_unhinted() {
    for game in breakthrough kalah othello; do
        echo "$game: $(by_cpu "arena-$game" pruning)"
    done
    echo "international: $(by_cpu bench-engine pruning)"
}

# taught GAME SECONDS: the network that so much CPU time gives, from the four rules alone.
taught() {
    [[ -d $scratch/$1-$2 ]] || by_cpu "arena-$1" learn "$scratch/$1-$2" "$2"
    echo "$scratch/$1-$2/best.network"
}

bench_taught() {
    for game in "${tuned_games[@]}" "${unseen_games[@]}" tablut; do
        echo "$game: $(by_cpu "arena-$game" taught "$(taught "$game" 300)" "${BOUGH_GAMES:-200}" 10)"
    done | with_mean
}

bench_rival_taught() {
    for game in "${rival_games[@]}"; do
        echo "$game: $(by_cpu "arena-$game" rival taught "${BOUGH_GAMES:-200}" 10 "$(taught "$game" 120)")"
    done | with_mean
}

bench_quoridor() { by_cpu arena-quoridor rival taught "${BOUGH_GAMES:-200}" 10 "$(taught quoridor 1800)"; }

bench_luck_taught() {
    for game in hearts yahtzee; do
        by_cpu "bench-$game" learn "$scratch/$game" 300
        echo "$game: $(by_cpu "bench-$game" taught "${BOUGH_GAMES:-1000}" 10 "$scratch/$game/best.network")"
    done
}

# against_peer GAME MS SECONDS...
against_peer() {
    for seconds in "${@:3}"; do
        echo "after $seconds s: $(by_cpu "arena-$1" peer "$(taught "$1" "$seconds")" "${BOUGH_GAMES:-200}" "$2")"
    done
}

bench_grhino() { with gtp-rhino && against_peer othello 3 20 300; }
bench_fairy_stockfish() { with fairy-stockfish && against_peer breakthrough 12 300; }

# GNUGO_LEVEL chooses its level, which is 1 by default.
bench_gnugo() { with gnugo && against_peer go 30 900 7200; }

bench_gnubg() {
    with gnubg || return
    by_cpu backgammon learn "$scratch/backgammon" --seconds 1800 --hidden 128 >/dev/null
    BOUGH_PLAYER="bench-backgammon $scratch/backgammon/best.network 1" \
        gnubg -t -q -r -p "$here/backgammon.py" </dev/null 2>&1 | grep '^score' || wrong "the plays differ from gnubg's"
}

bench_pig_taught() {
    by_cpu pig learn "$scratch/pig" --seconds 60 >/dev/null
    by_cpu bench-pig "${BOUGH_GAMES:-400}" 5 "$scratch/pig/best.network"
}
