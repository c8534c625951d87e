#!/usr/bin/env bash
# The shell, on games that give it little.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

# speak_uci PROGRAM COMMAND...
speak_uci() { { printf '%s\n' uci isready "${@:2}" && sleep 1; } | "$1" uci; }

for kind in 0 1 2 3 4 5; do
    export LADDER=$kind
    expect 0 'bestmove 2~?$' bare-shell best --nodes 20000
    expect 0 '^ok' bare-shell check
    expect 0 'games [46]: ' bare-shell match --games 4 --first nodes=50 --second nodes=50
    expect 0 '^[0-9]+ nodes' bare-shell bench --nodes 50
    expect 0 'plays 2.*(wins|Draw|has ended)' feed '2\n2\nundo\nredo\nhint\nboard\n2\n2\n2\n' bare-shell --nodes 50
    expect 0 'plays' bare-shell --color none --nodes 50
    expect 0 '\*$|0-1$' feed 'flip\nfen\nsave x\nnew\nresign\n' bare-shell --nodes 50
done
LADDER=1 expect 0 'First plays 1~Chance gives [01]~' feed '1\n' bare-shell --nodes 50
LADDER=2 expect 0 '^First plays .~Second plays .~.*Third to move' feed '' bare-shell --color third --nodes 50
LADDER=3 expect 0 'would show the hidden cards' feed 'fen\n' bare-shell

export LADDER=0
expect 0 '^nodes 81$' bare-shell perft 4
expect 0 '^word 2$' bare-shell count word --moves '1 2'
expect 0 '^word 0$' bare-shell tally word
expect 0 '^- 0$' bare-shell tally
expect 0 'count +WORD +count the plies' bare-shell --help
expect 0 'Moves: 0 1 2~.*"7" is no legal move' feed '7\n' bare-shell
expect 1 'eval needs evaluate or term' bare-shell eval
expect 1 'replay needs read_game' bare-shell replay file
expect 1 'suite needs read_test' bare-shell suite file
expect 1 'needs state_from_text' bare-shell best --fen x
expect 1 'needs extension, read_game and write_game' bare-shell --resume
expect 1 'openings needs read_game' feed '1\n' bare-shell match --openings -
expect 2 'variant' bare-shell best --variant x

FAULT=1 expect 1 'needs a game and a start' bare-shell best
FAULT=2 expect 1 'play' bare-shell best
FAULT=3 expect 1 'a board needs look_at' bare-shell best
FAULT=4 expect 1 'look_at.. gave piece 7' feed '' bare-shell
FAULT=4 expect 1 'look_at.. gave piece 7' bare-shell check
FAULT=5 expect 0 'First plays go' feed 'go\n' bare-shell --nodes 50
FAULT=5 expect 0 '^[^~]*~.*First plays go' feed 'GO\n' bare-shell --color both
json() { bare-shell best --json --lines 3 --depth 1 | python3 -c 'import json, sys; print(sorted(json.loads(x)["move"] for x in sys.stdin))'; }
FAULT=5 expect 0 "2J', 'a\"\\\\\\\\', 'go']$" json
FAULT=5 expect 0 'label="a\\"\\\\"' bare-shell best --tree - --depth 1

expect 0 'generation [0-9]+ scores' bare-shell learn lessons --nodes 500000
expect 0 '^<svg.*</svg>$' cat lessons/elo.svg
expect 0 bestmove bare-shell best --network lessons/best.network --nodes 99
expect 0 'note: no network has beaten' bare-shell learn short --nodes 1
OMPI_COMM_WORLD_RANK=3 expect 0 '^$' bare-shell learn lessons --seconds 1
expect 0 '\.3' ls lessons/games
expect 1 "another game's folder" pig learn lessons
expect 0 positions bare-shell selfplay games --positions 200 --nodes 50
expect 0 'epoch 1' bare-shell train games --output net --epochs 1

expect 0 'O plays [a-i][1-9].* 5  . . . . X ' feed 'E5\n' hex --nodes 99
expect 0 ' . . . X . . .~ 1 2 3 4 5 6 7~' feed '4\n' connect-four play --color both
expect 0 'First plays roll~Chance gives [1-6]' feed 'r\n' pig --nodes 99
expect 0 'X plays 8/5 6/5~Chance' feed '6/5 8/5\n' backgammon --moves 3-1 --nodes 99
expect 0 'X plays 24/18 18/13' feed '24/12\n24/13\n' backgammon --moves 6-5 --nodes 99
expect 0 'note: chance plays [1-6]-[1-6].*bestmove' backgammon best --nodes 99

expect 0 'uciok~readyok~.*bestmove [a-i][1-9]' speak_uci hex 'position startpos moves e5' 'go nodes 99'
expect 0 'e5.*no legal move|illegal.*e5' speak_uci hex 'position startpos moves e5 e5' 'go nodes 99'

expect 0 'First has chosen[^0-9]*~.*Second to move' feed '' goofspiel --color second --nodes 99
expect 0 'First plays [0-9]+~Second plays 13~' feed '13\n' goofspiel --color second --nodes 99
poker_match() { poker match --games 40 --first nodes=50 --second nodes=200 "$@" 2>&1; }
expect 0 '^$' diff <(poker_match) <(poker_match --random-plies 0)
expect 0 '936 information sets.*result of -0\.08[56].*exploitability is 0\.000' poker database solved
expect 0 'bestmove (check|bet)' poker best --database solved
expect 0 'reached 2048 in' 2048 1 1
conclude
