# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables
# Checks against outside data.

solves_all() {
    local output
    output=$("$@") || wrong "$*"
    echo "${*##*/}: ${output##*$'\n'}"
}

bench_chess_perft() {
    with chess/perft || return
    for file in "$data"/chess/perft/*.epd; do
        solves_all bough-chess suite --depth 5 "$file"
    done
}

bench_mates() {
    with chess/suites || return
    for file in "$data"/chess/suites/mate_in_*.epd; do
        solves_all bough-chess suite --algorithm solve --depth 5 --hash 2 "$file"
    done
}

bench_quick_mates() {
    with chess/suites && bough-chess suite --nodes 30000 "$data/chess/suites/mate_in_3.epd" | tail -n 1
}

# Where python-chess is wrong, tests/games/chess/pgn.c shows why, and the counts here are the true ones.
bench_pgn_files() {
    with chess/pgn/expected.tsv pgn-extract || return
    local -A corrected=([barnes-horton]='1 72' [test-C]='1 72' [test-F-text]='1 72' [test-Ta]='1 72'
        [test-checkmate]='2 76' [test-nochecks]='2 76' [test-stalemate]='3 178' [test-fuzzydepth]='4 20'
        [test-nobadresults]='9 9' [nested-comment]='0 0')
    local file games plies errors path got count=0
    while IFS=$'\t' read -r file games plies errors _; do
        path=$data/chess/pgn/$file
        grep -aqE 'Variant "(Antichess|Crazyhouse)' "$path" && games=0 plies=0
        got=$(bough-chess replay "$path" 2>/dev/null | awk '{ plies += $2 } END { print NR, plies + 0 }')
        [[ $got == "${corrected[$(basename "$file" .pgn)]:-$((games - errors)) $plies}" ]] || wrong "$file: $got"
        bough-chess replay --annotate --depth 2 --hash 1 "$path" >"$scratch/ours.pgn" 2>/dev/null
        pgn-extract -s --quiet --allownullmoves "$scratch/ours.pgn" 2>/dev/null | bough-chess replay - | cut -f 2,4 |
            cmp -s - <(bough-chess replay "$path" 2>/dev/null | cut -f 2,4) || wrong "pgn-extract reads $file back differently"
        count=$((count + 1))
    done < <(tail -n +2 "$data/chess/pgn/expected.tsv")
    echo "$count files checked"
}

bench_checkers_perft() {
    with checkers/perft.tsv || return
    local variant fen depth leaves merged count=0
    while IFS=$'\t' read -r variant fen depth leaves merged; do
        [[ $merged == yes* && ${#leaves} -le 10 && $leaves -lt 2000000000 ]] || continue
        [[ $(bough-checkers perft "$depth" --variant "$variant" --fen "$fen") == "nodes $leaves" ]] || wrong "$variant $fen $depth"
        count=$((count + 1))
    done <"$data/checkers/perft.tsv"
    echo "$count rows checked"
}

bench_checkers_moves() {
    with checkers/legal_moves.tsv || return
    local variant fen moves count=0
    while IFS='|' read -r variant fen moves _; do
        bough-checkers perft 1 --divide --variant "$variant" --fen "$fen" | sed -E '$d; s/ .*//; s/x.*x/x/' | sort |
            cmp -s - <(tr -s ' ,' '\n' <<<"$moves" | sed -E '/^$/d; s/x.*x/x/' | sort) || wrong "$variant $fen"
        count=$((count + 1))
    done < <(tail -n +2 "$data/checkers/legal_moves.tsv" | tr '\t' '|')
    echo "$count rows checked"
}

bench_pdn_files() {
    with checkers/pdn || return
    for file in "$data"/checkers/pdn/*/*.pdn; do
        bough-checkers replay "$file" 2>"$scratch/errors" >>"$scratch/games"
        grep -v note: "$scratch/errors" >"$scratch/refusals" || continue
        echo "${file##*/pdn/}: $(wc -l <"$scratch/refusals") games refused"
        grep -v 'line [0-9]' "$scratch/refusals" && wrong "a refusal has no line"
        [[ $file == */succeed/@(OCA_2.0|inferno|wk2003|nk2003-amsterdam|ussr1947).pdn ]] && wrong "$file"
    done
    echo "$(wc -l <"$scratch/games") games replayed"
}

bench_connect_four() {
    with connect-four/ || return
    for file in "$data"/connect-four/Test_*; do
        connect-four --solve "$file" 2>"$scratch/nodes" | cmp -s - <(tr -d '\r' <"$file") || wrong "$file"
        echo "${file##*/}: $(<"$scratch/nodes"), $(seconds connect-four --solve "$file") s"
    done
}

bench_fifteen() {
    with path/korf100.txt || return
    local table=$data/path/korf100.txt ids
    mapfile -t ids < <(awk '!/^#/ && NF && $20 < 70000000 { print $1 }' "$table")
    fifteen "$table" "${ids[@]}" >"$scratch/out" || wrong "a length"
    awk '!/^#/ && NF && $20 < 70000000 { print $1 ": length " $19 ", nodes " $20 }' "$table" |
        cmp -s - <(head -n -2 "$scratch/out") || wrong "a node count"
    echo "IDA*: $(tail -n 2 "$scratch/out" | paste -sd ';')"
    for id in 9 2; do
        echo "A*: $(fifteen --astar "$table" $id | paste -sd ';')"
    done
}

bench_mine_optima() {
    with mine/ || return
    local size score flag
    while read -r size score flag; do
        local command=(bough-mine "$data/mine/entrada$size.txt" --json ${flag:+"$flag"})
        [[ $("${command[@]}" | grep -c "\"gold\": $((size / 2)),") == 5 ]] || wrong "gold is left in $size"
        "${command[@]}" --method optimal | grep -q "\"score\": $score,.*\"optimal\": true" || wrong "$size $flag"
        echo "$size $flag: $score, proven in $(seconds "${command[@]}" --method optimal) s"
    done < <(printf '%s\n' '8 423' '8 404 --return' '16 2546' '16 2528 --return' '32 14462' '32 14427 --return' \
        '64 81866' '64 81816 --return')
}
