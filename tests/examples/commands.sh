#!/usr/bin/env bash
# The commands of the example programs, run as a user runs them.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

mate='7k/8/6K1/8/8/8/8/R7 w - - 0 1'
expect 0 '~nodes 8902$' bough-chess --divide perft 3
expect 0 '^nodes 81$' bough-checkers perft --variant international 2
expect 0 '^depth  1 .*~bestmove a1a8$' bough-chess best --fen "$mate"
expect 0 '^bestmove \(none\)$' bough-chess best --moves '1. f3 e5 2.g4 Qh4#'
expect 0 '^\{"move": "a1a8", "score": 1000000, "win_in": 1, .*"pv": \["a1a8"\]\}~\{"move": [^~]*$' \
    bough-chess best --json --lines 2 --depth 3 --fen "$mate"
expect 0 'bestmove [0-9]+-[0-9]+$' bough-checkers best --time 0
expect 0 'win in 7 plies[^~]* pv( [a-h1-8]{4}){7}~bestmove' \
    bough-chess best --algorithm solve --time 60000 --fen 'r1bk3r/pppq1ppp/5n2/4N1N1/2Bp4/Bn6/P4PPP/4R1K1 w - - 1 1'
for nodes in 1 300 2500 11000; do
    expect 0 ' pv ([a-h1-8]{4})[^~]*~bestmove \1$' bough-chess best --nodes "$nodes"
done
expect 0 'not proven[^~]*~bestmove' bough-chess best --algorithm solve --depth 3
expect 0 'material +0~centre.*back row.*safe pieces.*total +0$' bough-checkers eval
expect 0 '[0-9]+ nodes [0-9]+ nps$' bough-chess bench --depth 3
expect 0 'games 4: \+4 =0 -0.*score 100.0%~Elo .*interval.*~SPRT' bough-chess match --first depth=4 --second level=1 --games 4
expect 0 'cut off.*\}$' bough-chess best --algorithm alphabeta --depth 2 --tree -
expect 1 'too many to draw' bough-chess best --algorithm minimax --depth 3 --tree tree.dot

expect 1 'bad FEN: there is no white king' bough-chess perft 1 --fen '4k3/8/8/8/8/8/8/8 w'
expect 1 'move 2 of --moves: "11-15" is not a legal' bough-checkers best --moves '11-15 11-15'
expect 1 'cannot open missing.pgn' bough-chess replay missing.pgn
expect 1 'cannot write the output' bash -c 'bough-chess perft 1 >/dev/full'
expect 2 'unknown command "fly"' bough-chess fly
expect 2 '--depth needs a whole number' bough-chess best --depth -1
expect 2 'perft has no option --depth' bough-chess perft 1 --depth 1
expect 2 '"speed" is not an option' bough-chess match --first speed=3
for command in play best eval perft replay suite match bench selfplay train uci; do
    expect 0 "^Usage: bough-chess $command" bough-chess "$command" --help
done

expect 1 $'^1\t4\t0-1\trnb1[^~]*~bough-chess: standard input: game 2: line 2, column 4: "e5".*~3\t1\t\\*' \
    feed '1. f3 e5 2. g4 Qh4# 0-1\n1. e5 *\n1. d4 *' bough-chess replay -
expect 0 'g4.[$]4.\{ mine \} \{.\[%eval.#-1\].\}.\(.2\. ' feed '1. f3 e5 2. g4 {mine} Qh4# 0-1' bough-chess replay --annotate --depth 4 -
expect 0 'GameType "20".*32-28 \{ \[%eval' feed '1. 32-28 19-23 *' bough-checkers replay --annotate --depth 3 -
expect 1 '^ok .*~FAILED .*expected Kf6~ok .*~solved 2 of 3$' \
    feed "$mate; dm 1\n$mate bm Kf6;\n$mate ;D1 20" bough-chess suite --algorithm solve -
expect 0 'solved 2 of 2$' feed 'B:W21-32:B1-12 ;D2 49\nB:W26,27:B22 bm 22x31;' bough-checkers suite --depth 2 -

expect 0 'Invalid move: "e5" is not a legal.*Taken back.*Black wins by checkmate.~0-1$' \
    feed 'e5\nf3\ne6\nundo\ne5\ng4\nQh4\n' bough-chess play --color both --save game.pgn
expect 0 $'^1\t4\t0-1' bough-chess replay game.pgn
expect 0 'Black plays 1\.\.\. .*~\*$' feed 'e4\n' bough-chess play
expect 0 'White to move.*White plays 2\. Qe2' feed 'Qe2\n' bough-chess play --resume
expect 0 '^~.*White to move.*Black wins by resignation.~1-0$' feed 'resign\n' bough-checkers play --starts white
expect 0 '(1-0|0-1|1/2-1/2)$' bough-checkers play --color none --level 2 --variant russian
expect 0 'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq' feed 'fen\n' bough-chess play --variant chess960 --seed 0
feed '[Event "kept"]\n1. e4 {note} e5 *' cat >old.pgn
expect 0 '\*$' feed 'Nf3\n' bough-chess play --color both --load old.pgn --save old.pgn
expect 0 'kept.*note.*2\. Nf3' cat old.pgn
on_windows || expect 1 'not saved' bash -c 'ulimit -f 0; echo Nc6 | bough-chess play --color both --load old.pgn --save old.pgn'
expect 0 '2\. Nf3 \*' cat old.pgn
cat game.pgn old.pgn >two.pgn
expect 1 'several games' feed '' bough-chess play --save two.pgn
expect 0 'not saved: two.pgn holds several games' feed '1. d4\nsave "two.pgn"\n' bough-chess play --color both
expect 1 'not saved.*it is kept in .*0-1$' feed 'f3\ne5\ng4\nQh4\n' bough-chess play --color both --save nowhere/x.pgn
expect 0 '\*$' feed 'f3\nnew\nd4\n' bough-chess play --color both --save new.pgn --depth 1 --algorithm minimax
expect 0 '1\. d4 \*' cat new.pgn
expect 0 '\*$' feed 'd5\n' bough-chess play --resume
on_windows || expect 0 'algorithm=minimax,depth=1.*d4 d5' grep -rh -e d4 -e minimax state
annotate_twice() { bough-chess replay --annotate --depth 3 game.pgn | bough-chess replay --annotate --depth 3 -; }
expect 0 '^$' cmp <(annotate_twice) <(bough-chess replay --annotate --depth 3 game.pgn)
expect 0 '^skipped line 1.*solved 1 of 1$' feed "$mate ;D5 1\n$mate ;D1 20" bough-chess suite --depth 4 -
expect 0 'solved 1 of 1$' feed 'kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2' bough-chess suite --depth 34 -

expect 0 'writes games.0~[0-9]+ positions$' env OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=2 bough-chess selfplay games --positions 200 --nodes 50
expect 0 'writes games.1~[0-9]+ positions$' env SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 bough-chess selfplay games --positions 200 --nodes 50
expect 0 'writes games.3~' env PMIX_RANK=3 bough-chess selfplay games --positions 1 --nodes 50
expect 1 'differ' cmp games.0 games.1
expect 0 'epoch 2: training loss .*held-out' bough-chess train games.0 games.1 --output net --epochs 2 --hidden 32
expect 0 'games 2' bough-chess match --first depth=1,network=net --second depth=1 --games 2
expect 0 '^info depth 1.*bestmove' feed 'setoption name EvalFile value net\nsetoption name Evaluation value learned\ngo depth 2\n' bough-chess
on_windows && name='net  2' || name='nét  2' # Windows names files in its own code page
cp net "$name"
expect 0 '^info depth 1' feed "setoption name EvalFile value $name\ngo depth 1\n" bough-chess
expect 1 'net is for another game' bough-checkers best --network net

small='3\n0 0 *\n1 1 0\n* 1 *\n'
expect 0 'D D PO B B PO~Gold left: 1 walled in by rock.*optimal +2 +51 +4 +6 .*proven$' feed "$small" bough-mine
expect 0 '^\{"method": "bfs", "actions": \["D", "D", "PO", "B", "B", "PO", "C", "C", "E", "E"\], "gold": 2, "moves": 8, "steps": 10, "score": 47, ' \
    feed "$small" bough-mine --json --return --method bfs --svg mine.svg
expect 0 '^<svg.*bfs.*>2</text>.*leg 1: 2 cells.*leg 3: .*</svg>$' cat mine.svg
expect 0 '[$]1.*(↓|v).*[$]2' feed '3\n00*\n110\n11*\n' bough-mine --method bfs
expect 0 'more actions, which --json lists' bash -c 'bough-mine generate 40 --seed 2 | bough-mine --method dfs'
expect 1 'line 2: the row is too short' feed '2\n0\n' bough-mine -
expect 2 'generate needs one size' bough-mine generate 0

expect 0 'bfs .* yes~' feed "$small" bough-mine
expect 0 'dfs .* no~' bash -c 'bough-mine generate 10 | bough-mine'

expect 0 '(A draw|You lose)\.$' feed '1\n2\n3\n4\n5\n6\n7\n8\n9\n' tic-tac-toe
expect 0 'The game is over' feed '1\n2\n1\n2\n1\n2\n1\n2\n' kalah 2 2
expect 0 '445566 18' feed '445566\r\n' connect-four --solve
expect 1 'line 1: move 2' feed '48\n' connect-four --solve
expect 0 'A\* +14 .*Ashby Dale Ford Glen Haven' roads
feed 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n' cat >small.map
expect 0 'solved 1 of 1$' feed 'version 1\n0 small.map 3 2 0 0 2 0 4\n' grid-path small.map -
expect 1 'solved 0 of 1$' feed '0 small.map 3 2 0 0 2 0 2.828\n' grid-path small.map -
for way in '' --jump; do
    expect 0 'solved 2 of 2$' feed '0 m 3 2 0 0 2 1 3\n0 m 6 4 0 0 5 3 6.83\n' grid-path $way small.map -
    expect 1 'line 1: the cell \(3, 0\) is off the map' feed '0 m 3 2 0 0 3 0 4\n' grid-path $way small.map -
done
expect 0 '^<svg.*polyline.*</svg>$' crowd
korf='12 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15 35'
expect 0 'length 45, nodes 546344.*solved 1 of 1$' feed "$korf 45\n" fifteen - 12
expect 1 'another length.*solved 0 of 1$' feed "$korf 47\n" fifteen --astar -
expect 1 'cannot be solved' feed '1 0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15\n' fifteen -
conclude
