#!/usr/bin/env bash
# The programs with a full disk, a closed pipe, and a locale with a decimal comma.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

# with_room KIB COMMAND...: no file may grow larger.
with_room() { (ulimit -f "$1" && "${@:2}"); }
to_full_disk() { "$@" >/dev/full; }
bough-mine generate 20 >mine.txt
echo '1. e4 e5 *' >game.pgn

expect 1 'cannot write the output: No space' to_full_disk bough-chess replay game.pgn
expect 1 'cannot write|could not be written' to_full_disk bough-chess replay --annotate --depth 1 game.pgn
expect 1 'cannot write the output' to_full_disk bough-mine generate 500
expect 1 'cannot write the output' to_full_disk feed 'uci\ngo depth 2\n' bough-chess
expect 1 'cannot write /dev/full: No space' bough-chess best --tree /dev/full
echo old >old.svg
expect 1 'cannot write .*old.svg' with_room 1 bough-mine mine.txt --svg old.svg
expect 0 '^old$' cat old.svg*

expect 1 'cannot write games' with_room 4 bough-checkers selfplay games --positions 900 --nodes 20
expect 0 '^9[0-9][0-9] positions|^1[0-9]{3} positions' bough-checkers selfplay games --positions 900 --nodes 20
expect 0 'epoch 1' bough-checkers train games --output net --epochs 1 --hidden 32
cp net net.before
expect 1 'cannot write net' with_room 4 bough-checkers train games --output net --epochs 1 --hidden 64
expect 0 '^$' cmp net net.before
expect 0 '^net~net.before$' ls net*

expect 1 'not being kept: cannot write.*Black to move' with_room 0 feed 'e4\n' bough-chess play --color both

# The limit's signal kills a writer that does not ignore it, in the middle of its file.
(ulimit -c 0 -f 1 && exec killed-writer litter) 2>/dev/null &
wait $! 2>/dev/null
expect 0 '^litter\..*tmp$' ls litter*
bough-chess best --depth 1 --tree other.dot >/dev/null
expect 2 '' ls litter*

# A program whose reader has gone must end, even where the signal for that is ignored.
into_closed_pipe() {
    (trap '' PIPE && timeout 60 "$@" | true && exit "${PIPESTATUS[0]}")
}
expect 1 'cannot write the output' into_closed_pipe bough-chess best --depth 200
expect 1 'cannot write the output' into_closed_pipe bough-chess replay <(yes '1. e4 *' 2>/dev/null)
expect 1 'cannot write the output' into_closed_pipe bough-chess suite --depth 1 <(yes '7k/8/6K1/8/8/8/8/R7 w - - dm 1' 2>/dev/null)
expect 1 'cannot write the output' into_closed_pipe bough-chess uci < <(yes isready 2>/dev/null)
expect 1 'cannot write the output' into_closed_pipe bough-checkers hub < <(yes ping 2>/dev/null)
expect 1 'cannot write the output' into_closed_pipe bough-chess play --color both < <(echo e4 && yes board 2>/dev/null)
expect 0 'Black to move' feed '' bough-chess play --resume

# Turkish also has a dotless i, which upsets comparisons that ignore case.
if ! localedef -i tr_TR -f ISO-8859-9 "$scratch/tr_TR" 2>/dev/null; then
    echo "The checks with a decimal comma are skipped: localedef cannot make a Turkish locale."
    conclude
fi
in_turkey() { env LOCPATH="$scratch" LC_ALL=tr_TR "$@"; }
expect 0 '^0,5$' in_turkey printf %.1f 0,5
expect 0 'score [-+][0-9]\.[0-9]{2} ' in_turkey bough-chess best --depth 1
expect 0 'eval -?[0-9]\.[0-9]{2}' in_turkey bough-chess replay --annotate --depth 1 game.pgn
expect 0 'SPRT of 2\.5 against 0\.5' in_turkey bough-checkers match --games 2 --first depth=1 --second depth=1 --sprt 0.5,2.5
expect 0 'score=-?[0-9]\.[0-9]{2} .*done' feed 'level move-time=0.01\ngo think\n' in_turkey bough-checkers hub
expect 0 'by resignation' feed 'RESIGN\n' in_turkey bough-chess play
expect 0 '^$' cmp <(in_turkey bough-mine mine.txt --json --svg -) <(bough-mine mine.txt --json --svg -)
for suite in games-chess-{notation,pgn} games-checkers-notation games-mine-read formats-formats; do
    expect 0 '100%' in_turkey "$suite"
done
conclude
