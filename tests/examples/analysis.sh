#!/usr/bin/env bash
# What players and teachers use: annotation, problems, pictures of trees, ratings, clocks and draws.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

flat() { "$@" | tr -s '\n' ' '; }
annotated() { feed "$1" flat bough-chess replay --annotate --nodes 5000 -; }
lasker='1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7 10. Qh5 Qe7
11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0'
expect 0 'BlackMistakes "[^"]*[1-9] \?\?".* Qe7 [$]4 \{ \[%eval #[78]\] \} \(.* Qxh7\+ \{ \[%eval #[67]\]' annotated "$lasker"
expect 0 'WhiteAccuracy "100%".*WhiteMistakes "0 \?!, 0 \?, 0 \?\?"' annotated '[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"] 1. Ra8#'
expect 0 'Rb1 [$]4 [^(]*\( 1\. Rxa8 \) [^(]*$' annotated '[FEN "r7/7k/8/8/8/8/6K1/R7 w - - 0 1"] 1. Rb1 (1. Rxa8) *'
expect 0 'Rb1 \{ hm \} [$]1 [^$]*$' annotated '[FEN "r7/7k/8/8/8/8/6K1/R7 w - - 0 1"] 1. Rb1 {hm} $''1 *'

morphy='kbK5/pp6/1P6/8/8/8/8/R7 w'
expect 0 '^mate in 2~key 1\. Ra6 \(unique\)~~1\. Ra6~ +1\.\.\. bxa6 2\. b7#~ +1\.\.\. (B.., ){5}B.. 2\. Rxa7#$' \
    bough-chess solve --fen "$morphy" --time 600000
expect 0 '^mate in 1~keys 1\. R[ab]8#, 1\. R[ab]8# \(not unique\)' bough-chess solve --fen '7k/8/6K1/8/8/8/8/RR6 w'
expect 0 '^mate in 4~key 1\. Qxh7\+ \(unique\)~~1\. Qxh7\+~ +1\.\.\. Kxh7 2\. Rh3\+$' \
    bough-chess solve --fen 'r3n1rk/pq3p1p/4p1pQ/4P3/8/4BR2/PP3PP1/6K1 w' --plies 3 --time 600000
expect 1 'no mate within 2 plies' bough-chess solve --fen "$morphy" --depth 2
expect 1 'no mate was found in the time' bough-chess solve --time 5
expect 1 'the game is over' bough-chess solve --moves 'f3 e5 g4 Qh4'
expect 0 '^win in 1~key 1\.\.\. 29x15' bough-checkers solve --fen 'W:W29:B18,25'
expect 1 'solve needs two players, and no luck' pig solve
expect 1 'needs two players, and no chance' pig best --algorithm proof-number

long_mate='position fen rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11'
expect 0 'score mate 7 .*bestmove h5h7' feed "$long_mate\ngo mate 7\n" bough-chess
expect 0 'score mate 2 .*bestmove a1a6' feed "position fen $morphy\ngo mate 9\n" bough-chess
expect 0 'score mate 2 wdl 1000 0 0 .* hashfull [0-9]+ ' \
    feed "setoption name UCI_ShowWDL value true\nsetoption name Clear Hash\nposition fen $morphy\ngo mate 2\n" bough-chess
expect 0 '^(info depth 1 [^~]*~)+bestmove' \
    feed 'setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 710\ngo depth 9\n' bough-chess
expect 0 'total +-?[0-9]+~network +[0-9]{3,}$' bough-chess eval --evaluation learned --fen 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w'

texts() { "$@" tree.svg >/dev/null && sed -n "s/.*class='\(title\|value\|cut\)'>\(.*\)<.text>/\2/p" tree.svg; }
textbook='[[3,12,8],[2,4,6],[14,5,2]]'
expect 0 '^11 positions searched, 2 moves cut off~3~3~3~12~8~≤ 2~b2~b3~2~2~14~5~2$' texts game-tree "$textbook" alphabeta
expect 0 'α 3<.*β 14<' cat tree.svg
expect 0 '^13 positions searched, 0 moves cut off~3~3~3~12~8~2~2~4~6~2~14~5~2$' texts game-tree "$textbook" minimax
expect 1 '^0$' grep -c α tree.svg
expect 0 '^9 positions' texts game-tree '[[3,8,12],[2,5,14],[1,4,6]]' alphabeta
small=(bough-checkers best --fen 'W:W23,27:B11,14' --depth 3 --evaluation handwritten)
expect 0 '^21 positions' texts "${small[@]}" --tree
expect 0 '^24 positions' texts "${small[@]}" --no-ordering --tree
expect 0 '≥ 7~a2b' texts game-tree ' [ [5, [7, -1]], 4 ] ' alphabeta
expect 1 'at character 5: a number or a list is missing' game-tree '[[3,],4]' minimax tree.svg
expect 1 'at character 4: there is more after' game-tree '[1]]' minimax tree.svg
FAULT=5 expect 0 'cut off' texts bare-shell best --depth 1 --tree

play() { feed "$1" bough-chess play "${@:2}"; }
expect 0 'Draw by agreement.~1/2-1/2$' play 'e4\ndraw\n' --color both
expect 0 'The draw is declined' play 'draw\n' --fen '3qk3/8/8/8/8/8/8/4K3 w'
expect 0 'Draw by agreement' play 'draw\n' --fen '4k3/8/8/8/8/8/8/3QK3 w'
expect 0 'White 5:03, Black 5:00' play 'e4\n' --color both --clocks 5+3
expect 0 'White 5:03, Black [45]:' play '' --resume
late() { (echo e4 && sleep 0.2 && echo e5) | bough-chess play --color both --clocks 0.000001; }
expect 0 'White wins on time.~1-0$' late
expect 2 'as in 5' play '' --clocks '5 +3'
expect 2 'as in 5\+3; not "5:00"' play '' --clocks 5:00
expect 0 'Elo 1234\.' play 'e4\nlevel\n' --elo 1234
expect 0 'Elo 1234\.' play 'level\n' --resume
expect 0 '' play 'e4\n' --color both --clock 500 --evaluation handwritten
expect 0 '"level=10,evaluation=handwritten,clock=500"' grep -rh BoughSearch "$XDG_STATE_HOME"
expect 0 'Draw on time' bough-chess play --color both --clocks 0.001 --fen '4k3/8/8/8/8/8/8/Q3K3 b' \
    < <(echo Ke7 && sleep 2 && echo Qa2)
first_moves() { for seed in {1..12}; do play '' --color black --seed "$seed" "$@" | grep -o 'plays.*'; done | sort -u; }
expect 0 '^(plays 1\. (e4|d4|c4|Nf3|g3|e3)(~|$)){3,}$' first_moves
expect 0 '^(plays 1\. (e4|d4|c4|Nf3|g3|e3)(~|$)){3,}$' first_moves --level 10
for variant in english international russian brazilian pool italian; do
    expect 0 'plays 1\..*plays 1\.\.\.' feed 'go\n' bough-checkers play --variant $variant --level 10
done

printf '[White "Ann"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n' >finished.pgn
play '' --load finished.pgn --save again.pgn >/dev/null
expect 0 'Event "\?".*White "Ann".*Black "\?"' cat again.pgn
expect 1 'review needs the board screen' bough-chess review finished.pgn
conclude
