#!/usr/bin/env bash
# Input past each stated limit is refused by name, within a cap on memory and on CPU time.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

capped() { (ulimit -v 400000 -t 20 && "$@"); }
repeated() { yes "$2" 2>/dev/null | head -n "$1"; }
endless() { tr '\0' "$1" </dev/zero 2>/dev/null; }

for command in 'chess replay -' 'checkers replay -' 'chess suite -' 'mine -' 'chess uci' 'checkers hub' 'chess play'; do
    read -ra words <<<"bough-$command"
    expect 1 'line 1: .*limit of 16 MiB' capped "${words[@]}" < <(endless x)
done
expect 1 'more than 2000000 moves' capped bough-chess replay <(repeated 500001 'Nf3 Nf6 Ng1 Ng8')
expect 1 'more than 64 MiB of text' capped bough-chess replay <(echo '{' && repeated 70000 "$(endless x | head -c 1000)")
expect 1 'more than 64 MiB of text' capped bough-chess replay <(repeated 500000 "[A \"$(endless x | head -c 1000)\"]")
expect 1 'more than 64 MiB of text' capped bough-chess replay <(echo '[A]' && repeated 70000 "[A \"$(endless x | head -c 1000)\"]")
expect 1 'at most 1000 deep' capped bough-chess replay <(echo e4 && repeated 100000 '(d4')
expect 1 'at most 1000 deep' capped bough-checkers replay <(echo 11-15 && repeated 100000 '(9-13')
expect 1 'at most 1000 tags' capped bough-chess replay <(seq -f '[T%g "x"]' 100000)
expect 1 'at most 1000 tags' capped bough-chess suite <(echo "7k/8/6K1/8/8/8/8/R7 w - - $(seq -s ' ' -f 'c%g x;' 100000)")
for game in chess checkers; do
    expect 1 'line 1, column 1: [^~]{1,400}$' capped "bough-$game" replay <(endless x | head -c 10000000)
done
expect 0 'at most 1000000 plies' capped bough-chess uci < <(echo "position startpos moves $(repeated 250001 'g1f3 g8f6 f3g1 f6g8' | tr '\n' ' ')")
expect 1 'line 1: .*4096' capped bough-mine <(echo 4097)
expect 1 'line 1: .*4096' capped bough-mine <(endless 0 | head -c 1000000 && echo && echo '*')
expect 2 'from 1 to 4096' capped bough-mine generate 4097
expect 2 'from 1 to 240' capped bough-chess best --depth 241
expect 2 'from 0 to 240' capped bough-chess perft 241
expect 1 'out of memory for the engine.s table' capped bough-chess best --hash 1024
expect 1 '16384' capped grid-path --jump <(printf 'type octile\nheight 16385\nwidth 1\nmap\n') /dev/null
expect 1 'limit of 16 MiB' capped grid-path --jump <(endless x) /dev/null
{ echo 'bough-book 1 english' && endless x | head -c 17000000; } >long.book
expect 1 'limit of 16 MiB' capped bough-checkers best --book long.book
mkdir endless && truncate -s 100G endless/KvK.endings
expect 1 'KvK.endings' capped bough-checkers best --database endless
expect 1 'is not a network' capped bough-chess best --network /dev/zero

# At the limits, all is well.
expect 0 $'^1\t2000000\t' capped bough-chess replay <(repeated 500000 'Nf3 Nf6 Ng1 Ng8')
expect 0 $'^1\t1\t' capped bough-chess replay <(echo e4 && repeated 1000 '(d4' && repeated 1000 ')')
expect 0 'depth 240 .*bestmove' capped bough-chess best --depth 240 --fen '7k/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 90 1'
conclude
