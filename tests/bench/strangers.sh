# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Games that give little more than their rules. All of these run on the CPU clock.

by_cpu() { LD_PRELOAD=$build/tests/cpu-clock.so "$@" || wrong "$* failed"; }

# The search was tuned on the first list only.
tuned_games=(hex ultimate breakthrough othello gomoku kalah connect-four)
unseen_games=(atari-go clobber dots)

bench_against_uct() {
    for game in "${tuned_games[@]}" "${unseen_games[@]}"; do
        echo "$game: $(by_cpu "arena-$game" "${BOUGH_GAMES:-400}" 10)"
    done | awk '{ print; total += $2 } END { printf "mean: %.1f%%\n", total / NR }'
}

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

bench_unhinted() {
    for game in breakthrough kalah othello; do
        echo "$game: $(by_cpu "arena-$game" pruning)"
    done
    echo "international: $(by_cpu bench-engine pruning)"
}
