# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Endgame databases and books.

# build_endings PROGRAM FOLDER OPTION...: times what the folder still lacks, and prints its last line.
build_endings() {
    local TIMEFORMAT="%U s"
    printf '%s: ' "${*:3}"
    { time "$1" database "$scratch/$2" "${@:3}" >"$scratch/$2.txt"; } 2>&1 | tr '\n' ' ' || wrong "$* failed"
    tail -n 1 "$scratch/$2.txt" | awk '{ printf "%d positions, %.2f bytes each, longest win %d\n", $3 + $4 + $5, $7 / ($3 + $4 + $5), $6 }'
}

# Wins, losses, draws and the longest win of the slices that match.
sum_of() {
    awk -v slices="$2" '$1 ~ slices { for (i = 2; i < 5; i++) sum[i] += $i; if ($5 > most) most = $5 }
        END { print sum[2], sum[3], sum[4], most }' "$scratch/$1.txt"
}

wins_in() {
    bough-checkers best --variant international --database "$scratch/international" --depth 1 --json --fen "$1" |
        grep -q "\"win_in\": $2, \"proven\": true" || wrong "$1 is not won in $2"
}

bench_endings_checkers() {
    build_endings bough-checkers english --variant english --pieces 4
    [[ $(sum_of english '^..v..$') == '793856 174168 1694908 109' && $(sum_of english '^...v.$') == '1773169 9 14 59' &&
        $(sum_of english '^.v...$') == '7279 1742913 23000 13' ]] || wrong "the counts of English"
    build_endings bough-checkers international --variant international --pieces 4
    wins_in B:W8:BK14,K31,K43 17
    wins_in W:WK2,11,K28:BK1 9
}

bench_endings_five() { build_endings bough-checkers five --variant english --pieces 5; }

bench_endings_chess() {
    build_endings bough-chess chess --pieces 3
    build_endings bough-chess chess --slice KBNvK
    [[ $(sum_of chess '^KBNvK$') == *' 65' ]] || wrong "the longest win of KBNvK"
    build_endings bough-chess chess --slice KQvKR
    [[ $(sum_of chess '^KQvKR$') == *' 69' ]] || wrong "the longest win of KQvKR"
    with chess/syzygy bench-endings || return
    build_endings bough-chess chess --pieces 4
    bench-endings "$scratch/chess" "$data/chess/syzygy" || wrong "the database disagrees with Syzygy"
}

# It uses what the benchmarks above have built, or builds it.
bench_endings_elo() {
    local sides
    for variant in english international; do
        bough-checkers database "$scratch/$variant" --variant $variant --pieces 4 >/dev/null
        sides=(--first "time=2,database=$scratch/$variant" --second time=2 --threads "$jobs")
        match $variant bough-checkers "${sides[@]}" --variant $variant --random-plies 8 --games 400
    done
    bough-chess database "$scratch/chess" --pieces 4 >/dev/null
    match chess bough-chess "${sides[@]/international/chess}" --random-plies 8 --games 400
}

bench_polyglot() {
    local book=/usr/share/games/gnuchess/book.bin
    [[ -e $book ]] || { echo "skipped: gnuchess-book is missing" && return; }
    bough-chess book --book $book | head -n 2 | grep . || wrong "$book was not read"
}

# with_tables FOLDER FEN LIMITS PATTERN
with_tables() {
    local output
    output=$(printf 'setoption name SyzygyPath value %s\nposition fen %s\ngo %s\n' "$1" "$2" "$3" | bough-chess | tail -n 2 | paste -sd ' ')
    echo "$output"
    [[ $output =~ $4 ]] || wrong "$2, go $3: expected $4"
}

bench_syzygy() {
    local tables=$data/chess/syzygy
    with chess/syzygy bench-endings || return
    with_tables "$tables" '7k/8/5K2/8/8/8/P7/4R3 w' 'mate 2' 'mate 2 .*bestmove f6g6'
    with_tables "$tables" '8/8/8/3k4/8/8/1Q6/K1Q5 w' 'depth 8' 'mate 3 '
    with_tables "$tables" '8/8/8/3k4/3r4/8/8/KQ6 w' 'movetime 10' 'cp 20000 .* time (1[0-2]|[0-9]) '
    with_tables "$tables" '8/8/8/R7/8/8/K6k/8 w - - 85 80' 'depth 4' 'cp 0 '
    mkdir "$scratch/wdl" && cp "$tables"/*.rtbw "$scratch/wdl"
    with_tables "$scratch/wdl" '8/8/8/3k4/3r4/8/8/KQ6 w' 'depth 6' 'cp 20000 tbhits [1-9]'
}
