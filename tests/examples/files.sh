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
    expect 1 'is not text' "${words[@]}" - < <(echo '1. e4 *' | gzip)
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

echo '1. e4 *' | tee game.pgn >tree.dot
expect 0 'kept as game.pgn.1' bough-chess best --tree game.pgn --depth 1
expect 0 '^1. e4' cat game.pgn.1
expect 1 '^[^~]*cannot write no/tree.svg[^~]*$' bough-chess best --tree no/tree.svg
expect 1 '^[^~]*cannot write no/mine.svg[^~]*$' feed '2\n0*\n00\n' bough-mine --svg no/mine.svg
for picture in tree.svg tree.dot; do
    bough-chess best --tree $picture --depth 1 >/dev/null 2>&1
    bough-chess best --tree $picture --depth 1 --moves e4 >/dev/null 2>&1
done
expect 0 '^tree.dot~tree.dot.1~tree.svg$' ls tree.*
sed -i.old 's/e5/e5!/' tree.svg
expect 0 'kept as tree.svg.1' bough-chess best --tree tree.svg --depth 1
for task in 1 2; do
    SLURM_ARRAY_TASK_ID=$task bough-checkers selfplay task$task --positions 200 --nodes 20 >/dev/null
done
expect 1 differ cmp task1 task2
expect 1 '^[^~]*cannot write no/net[^~]*$' bough-checkers train task1 --output no/net
expect 0 '^[^~]*kept as notes.pgn.3~epoch 1[^~]*~epoch 2[^~]*$' bough-checkers train task1 task2 --output notes.pgn --epochs 2 --hidden 32
on_windows && conclude
expect 0 'Qh4#' grep -r Qh4 state/bough/finished

feed '[White "\xcf\xe5\xf2\xf0"]\n1. e4 *' cat >russian.pgn
expect 0 'not UTF-8' bough-chess replay russian.pgn
expect 0 '' feed 'e5\n' bough-chess play --color both --load russian.pgn --save russian.pgn --encoding cp1251
expect 0 'White "Петр"' cat russian.pgn
expect 0 '^1	7	' feed '1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O' bough-chess replay - --encoding cp1258
expect 1 'line 3 of the input is not in cp1251' feed '1. e4\r\ne5\n{\x98} *' bough-chess replay - --encoding cp1251
expect 1 'does not know the encoding "runes"' bough-chess replay russian.pgn --encoding runes

# Two sessions take up one game. Each is given its moves through a pipe, when the test is ready.
rm -r state
feed 'e4\n' bough-chess play --color both >/dev/null
mkfifo first second
for session in first second; do
    bough-chess play --resume <$session >$session.out &
    exec {pipe}>$session
    pipes+=("$pipe")
    until grep -q 'to move' $session.out; do sleep 0.02; done
done
printf 'e5\nquit\n' >&"${pipes[0]}"
printf 'c5\nquit\n' >&"${pipes[1]}"
wait
expect 0 '^1. e4 c5 \*~1. e4 e5 \*$' eval 'cat state/bough/*.pgn | grep e4 | sort'

rm -r state
expect 0 'White wins on time' bough-chess play --color both --clocks 0.005 < <(echo e4 && sleep 0.5 && echo quit)
expect 1 'no unfinished game' bough-chess play --resume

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
