#!/usr/bin/env bash
# Databases and books, from the command line and the protocols.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

rook='8/8/8/4k3/8/8/8/R3K3 w - - 0 1'
expect 0 '^To build: about .*~KRvK +175168 +0 +0 +31 .*agrees with its moves.$' bough-chess database rook --slice KRvK --verify
expect 0 '^slice [^~]*~KRvK [^~]*$' bough-chess database rook --slice KRvK --threads 2
expect 0 '"win_in": 27, "proven": true, .*"source": "database", "pv": \[("[a-h1-8]{4}"(, )?){27}\]' \
    bough-chess best --database rook --depth 1 --json --fen "$rook"
expect 0 '"win_in": null, "proven": false' bough-chess best --database rook --depth 1 --json --fen "${rook/0 1/80 1}"
expect 0 'games 2: \+1 =1 -0' bough-chess match --fen "$rook" --random-plies 0 --games 2 --first depth=1,database=rook --second level=1
expect 0 'score mate 14 .*bestmove' feed "setoption name Database value rook\nposition fen $rook\ngo depth 1\n" bough-chess
expect 0 '^info string cannot list none.*bestmove' feed 'setoption name Database value none\ngo depth 1\n' bough-chess
expect 1 'rook/K[RvK]*.endings is for another game: "chess", not "english"' bough-checkers best --database rook
expect 2 'database needs --pieces' bough-chess database rook
expect 1 'endings of 3 to 5 pieces' bough-chess database rook --pieces 6
expect 1 'needs [0-9]+ MiB of memory at least' bough-chess database rook --slice KNNvK --memory 1

expect 0 'MvM .*~in all ' bough-checkers database two --pieces 2 --variant international
expect 1 '"international", not "russian"' bough-checkers best --variant russian --database two
empty=$(printf 'e%.0s' {1..48})
expect 0 'score=99.9[0-9] .*done move' feed "set-param name=database value=two\npos pos=W${empty:0:1}b${empty:1:30}W${empty:31}\nlevel depth=1\ngo think\n" bough-checkers hub

printf 'x' | dd of=rook/KvKR.endings bs=1 seek=9000 conv=notrunc 2>/dev/null
expect 1 'rook/KvKR.endings is damaged' bough-chess database rook --verify
expect 0 '~all .*With best play the game is drawn' bare-shell database whole
expect 0 'Every entry agrees' bare-shell database whole --verify

feed '1. e4 e5 2. Nf3 1-0\n\n1. d4 d5 1/2-1/2\n\n1. e4 c5 0-1\n\n1. e5 *\n\n1. c4 -- 2. d4 *\n' cat >games.pgn
expect 0 'game 4 is left out.*~6 moves from 4 games$' bough-chess book games.pgn --output book
expect 0 '^e4 +2 +50.0%~c4 +1 +25.0%~d4 +1 +25.0%$' bough-chess book --book book
expect 0 '"move": "c7c5", .*"source": "book"' bough-chess best --book book --moves e4 --json
expect 0 '3 moves from' bough-chess book games.pgn --output book --least 2
expect 1 'no move that weighs enough' bough-chess book games.pgn --output book --least 99
expect 0 '^e4 ' bough-chess book --book book
expect 2 'must be a file' bough-chess book games.pgn --output -
for result in 1-0 2-0; do
    expect 0 '^1 moves' feed "1. 32-28 19-23 $result" bough-checkers book - --variant international --output won
done
expect 1 'games.pgn is not a book' bough-chess book games.pgn --output games.pgn
expect 1 'book is for another game' bough-checkers best --book book
expect 0 'Black plays 1\.\.\. c5' feed 'e4\n' bough-chess play --book book
own='setoption name BookFile value book\nposition startpos moves e2e4\ngo depth 2\n'
expect 0 '^info depth 0 [^~]*~bestmove c7c5$' feed "setoption name OwnBook value true\n$own" bough-chess
expect 0 '^info depth 1 ' feed "$own" bough-chess
expect 0 '^[0-9]+ moves$' bough-checkers book --output own --positions 20 --nodes 2000 --variant international
expect 0 '^info depth=0 [^~]*~done move' feed 'set-param name=book-file value=own\ngo think\n' bough-checkers hub
expect 0 '^info depth=1 score' feed 'set-param name=book-file value=own\nlevel depth=1\ngo analyze\n' bough-checkers hub
expect 0 'kept as own.1' bough-chess book games.pgn --output own
expect 0 '^bough-book 1 international' cat own.1
expect 1 '^[^~]*cannot write no/such/book[^~]*$' bough-chess book --output no/such/book --time 100000
echo '8/8	e4	1' >>book
expect 0 'note: book: line 5 is left out: "8/8" is no position' bough-chess book --book book

# The second run finds the first one's searches, and makes the book that one whole run would.
bough-chess book --output killed --positions 100000 --nodes 3000 &
until [[ $(wc -c 2>/dev/null <killed.checkpoint) -gt 1000 ]]; do sleep 0.02; done
kill -KILL $! && wait $! 2>/dev/null
expect 0 'going on from killed.checkpoint' bough-chess book --output killed --positions 10 --nodes 3000 --evaluation handwritten
expect 0 moves bough-chess book --output unbroken --positions 10 --nodes 3000
expect 0 '^killed$' eval 'cmp killed unbroken && ls killed*'
expect 2 'book needs --output' bough-chess book games.pgn
conclude
