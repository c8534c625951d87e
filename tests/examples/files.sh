#!/usr/bin/env bash
# Files as they are found are read, and no command loses what a file held.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

annotated() { feed "$1" bough-chess replay --annotate --depth 1 -; }
expect 0 'note: .*"My games" .*skipped' feed 'My games\n1. e4 *' bough-chess replay -
expect 0 'note: .*"Ke7" .*side line' feed '1. e4 e5 (1... Ke7) *' bough-chess replay -
expect 0 'Result "1-0".* 1-0$' annotated '[Result ""] 1. e4 e5 1-0'
expect 0 'Result "1/2-1/2".* 1/2-1/2$' annotated '[Result "½-½"] 1. e4 e5'
expect 0 'note: .*says "0-1", but the moves end with 1-0' annotated '[Result "0-1"] 1. e4 1-0'
expect 0 '\{ text \}' annotated '[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n{text} *'
expect 1 'O-O" is not a legal' annotated '[Variant "Standard"] [FEN "4k3/8/8/8/8/8/8/5K1R w H - 0 1"] 1. O-O *'
for command in 'chess replay' 'checkers replay' 'chess suite' mine; do
    read -ra words <<<"bough-$command"
    expect 1 'compressed with gzip' "${words[@]}" - < <(echo '1. e4 *' | gzip)
done

mate='6k1/8/6K1/8/8/8/8/R7 w - -'
cat >"$scratch/mates.epd" <<EPD
A title
6k1/8/8/5K2/8/8/8/R7 w - - bm #3;
$mate bm Ra8+ dm 1
$mate ce 32766
$mate id "6\" gun"; bm Ra8#;
EPD
expect 0 'solved 4 of 4$' bough-chess suite --algorithm solve --depth 9 - <"$scratch/mates.epd"
expect 0 'solved 4 of 4$' bough-chess suite --nodes 30000 - <"$scratch/mates.epd"
expect 0 'games 4' feed '1. e4 e5 *\n1. d4 d5 *' bough-chess match --first depth=1 --second depth=2 --games 4 --openings -
expect 0 '6 games only repeated' feed '1. 11-15 22-18 *' bough-checkers match --first depth=1 --second depth=2 --games 8 --openings -

echo 'my notes' >notes.pgn
expect 0 'kept as notes.pgn.1' feed 'e4\n' bough-chess play --color both --save notes.pgn
expect 0 '^my notes$' cat notes.pgn.1
expect 0 'Saved. What notes.pgn held before is kept as notes.pgn.2' feed 'd4\nsave notes.pgn\n' bough-chess play --color both
expect 0 '1\. e4' cat notes.pgn.2
expect 0 'kept in .*finished' feed 'f3\ne5\ng4\nQh4\n' bough-chess play --color both
on_windows && conclude
expect 0 'Qh4#' grep -r Qh4 state/bough/finished

feed '[White "\xcf\xe5\xf2\xf0"]\n1. e4 *' cat >russian.pgn
expect 0 'not UTF-8' bough-chess replay russian.pgn
expect 0 '' feed 'e5\n' bough-chess play --color both --load russian.pgn --save russian.pgn --encoding cp1251
expect 0 'White "Петр"' cat russian.pgn
expect 1 'does not know the encoding "runes"' bough-chess replay russian.pgn --encoding runes

# A run goes on through a signal that it was told to ignore, and says so if another cuts it short.
signalled() {
    # shellcheck disable=SC2064 # the action is an argument
    (trap "$2" TERM && exec bough-checkers selfplay "$1" --positions "$3" --nodes 300) &
    until [[ -s $1 ]]; do sleep 0.02; done
    kill -TERM $! 2>/dev/null
    wait $!
}
expect 0 '^[3-9][0-9]{3} positions' signalled ignoring '' 3000
expect 1 'stopped|interrupted' signalled heeding - 100000000
conclude
