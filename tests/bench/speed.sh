# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Speed, as a ratio to a peer in the same run.

start='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'
kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'

# Stockfish's time without what it needs to start.
stockfish_perft() {
    ratio "$(seconds stockfish <<<"position fen $1"$'\n'"go perft $2") - $(seconds stockfish </dev/null)" 1
    echo
}

bench_perft_speed() {
    with stockfish || return
    local ours theirs name fen depth leaves
    while IFS=, read -r name fen depth leaves; do
        read -r ours theirs < <(best_of_turns "seconds bough-chess perft $depth --fen '$fen'" "stockfish_perft '$fen' $depth")
        [[ $(bough-chess perft "$depth" --fen "$fen") == "nodes $leaves" ]] || wrong "perft of $name"
        echo "chess, $name: $ours s, Stockfish $theirs s: $(ratio "$theirs" "$ours") times"
    done < <(printf '%s\n' "start,$start,6,119060324" "Kiwipete,$kiwipete,5,193690690")
    while read -r name depth leaves; do
        read -r ours theirs < <(best_of_turns "seconds bough-checkers perft $depth --variant $name" "stockfish_perft '$start' 6")
        [[ $(bough-checkers perft "$depth" --variant "$name") == "nodes $leaves" ]] || wrong "perft of $name"
        echo "$name: $(ratio "$leaves / 1e6" "$ours") million leaves a second: $(ratio "$leaves / $ours" "119060324 / $theirs") times"
    done < <(printf '%s\n' 'english 11 85242128' 'international 9 41022423')
}

nodes_a_second() { { "$@" || wrong "$* failed"; } | awk 'END { print $3 }'; }
ethereal_speed() { ethereal-chess bench 11 1 16 | awk '/^NPS/ { print $3 }'; }

bench_search_speed() {
    with ethereal-chess || return
    local ours theirs
    for program in bough-chess bough-checkers 'bough-checkers --variant international --depth 16'; do
        read -r ours theirs < <(best_of_turns "nodes_a_second $program bench" ethereal_speed -r)
        echo "$program: $ours nodes a second, Ethereal $theirs: $(ratio "$ours" "$theirs") times"
    done
}

bench_threads_speed() {
    local two one command='nodes_a_second bough-chess bench --time 40 --threads'
    read -r two one < <(best_of_turns "$command 2" "$command 1" -r)
    echo "two threads search $(ratio "$two" "$one") times the nodes of one"
}

bench_punctuality() { bench-engine || wrong "a search failed"; }

bench_replay_speed() {
    with chess/pgn/lichess-2013.pgn pgn-extract || return
    local big=$scratch/big.pgn ours theirs
    cat "$data/chess/pgn/lichess-2013.pgn" <(echo) >"$scratch/once.pgn"
    for ((size = 0; size < 100000000; size += $(wc -c <"$scratch/once.pgn"))); do
        cat "$scratch/once.pgn"
    done >"$big"
    ours=$(ulimit -v 20000 && seconds bough-chess replay "$big")
    (ulimit -v 20000 && bough-chess replay "$big" >/dev/null) || wrong "replay failed within 20 MB of memory"
    theirs=$(seconds pgn-extract -s "$big")
    echo "100 MB: $ours s, pgn-extract -s $theirs s: $(ratio "$theirs" "$ours") times"
}

our_grid() { grid-path "$1" "$1.scen" | awk '/CPU seconds/ { print $4 }'; }
boost_grid() { "$scratch/boost-grid" "$1" "$1.scen" || wrong "Boost on $1"; }

bench_grid_speed() {
    with path/ g++ || return
    has_package libboost-graph-dev || { echo "skipped: Boost Graph is missing" && return; }
    g++ -std=c++17 -O3 -DNDEBUG -I "$root/include" -I "$root/tests" "$here/boost_grid.cpp" -o "$scratch/boost-grid" \
        -L "$build/lib" -Wl,-rpath,"$build/lib" -lbough || { wrong "the driver of Boost Graph does not build" && return; }
    local ours theirs
    for map in "$data"/path/*.map; do
        solves_all grid-path "$map" "$map.scen"
        read -r ours theirs < <(ROUNDS=3 best_of_turns "our_grid '$map'" "boost_grid '$map'")
        echo "  $ours s, Boost $theirs s: $(ratio "$theirs" "$ours") times"
    done
}

bench_grid_terrain() {
    with path/ || return
    for map in "$data"/path/*.map; do
        basename "$map"
        bench-grid terrain "$map" "$map.scen" || wrong "$map"
    done
}

bench_grid_game() { bench-grid short && bench-grid chase && bench-grid budget 4096; }

bench_mine_speed() {
    local mine=$scratch/mine.txt quick=0 TIMEFORMAT='  %R s'
    for seed in {1..20}; do
        bough-mine generate 128 --seed "$seed" >"$mine"
        for flag in '' --return; do
            timeout 2 bough-mine "$mine" --method optimal --json $flag | grep -q '"optimal": true' && quick=$((quick + 1))
        done
    done
    echo "64 gold, with and without --return: $quick of 40 proven within 2 s"
    bough-mine generate 1024 >"$mine"
    for method in bfs best-first astar optimal dfs; do
        time (ulimit -v 1048576 && { bough-mine "$mine" --method $method || wrong "$method failed"; } | tail -n 1)
    done 2>&1 | paste - -
}

bench_web() {
    with node chromium esbuild wasm-ld || return
    local ours native game
    "$root/examples/web/build" "$scratch/site" && quietly npm ci --prefix "$root/examples/web" || return
    echo "the site is $(tar -cz -C "$scratch" site | wc -c) bytes compressed"
    BOUGH_SITE=$scratch/site node "$root/tests/web/timing.mjs" || wrong "the page failed"
    for game in chess checkers; do
        read -r ours native < <(ROUNDS=3 best_of_turns "nodes_a_second '$root/examples/web/run.mjs' '$scratch/site/$game.wasm' bench" \
            "nodes_a_second bough-$game bench" -r)
        echo "$game: $ours nodes a second under Node, $native natively: $(ratio "$ours" "$native") times"
    done
}
