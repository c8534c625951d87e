#!/usr/bin/env bash
# UCI and Hub, spoken to the real programs.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"

# Only the lines that answer a command.
uci() { feed "$1" bough-chess | grep -v '^info depth'; }
hub() { feed "$1" bough-checkers | grep -v '^info depth'; }

await_info() { for _ in {1..600}; do grep -q '^info depth' heard && return; sleep 0.1; done; }

# Lets the search of $2 get going, and gives it time to end, so that an answer that comes too early shows.
pausing() {
    : >heard
    (printf '%b' "$2" && await_info && sleep 0.5 && printf '%b' "$3") | "$1" >heard
    grep -v '^info depth' heard
}

move='[a-h][1-8][a-h][1-8]( ponder [a-h1-8]+)?'
mate='position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1'
expect 0 '^id name Bough.*MultiPV type spin default 1 min 1 max 256.*Evaluation type combo.*uciok$' uci 'uci\n'
expect 0 "^bestmove $move~bestmove $move\$" \
    uci 'position startpos moves d2d4\ngo ponder wtime 1000 btime 1000\nstop\nposition startpos moves c2c4\ngo depth 1\n'
expect 0 '^readyok~bestmove a1a8$' pausing bough-chess "$mate\ngo infinite\n" 'isready\nstop\n'
expect 0 '^readyok~bestmove a1a8$' pausing bough-chess "$mate\ngo ponder movetime 1\n" 'isready\nponderhit\n'
expect 0 "^bestmove $move~bestmove $move\$" uci 'go movetime 0\ngo wtime -20 btime 1000\n'
expect 0 "^bestmove $move\$" uci 'setoption name Threads value 2\ngo wtime 300 btime 300 winc 5 binc 5 movestogo 9\n'
expect 0 'score mate 3 .*bestmove' feed 'position fen 6k1/8/8/5K2/8/8/8/R7 w - -\ngo mate 3\n' bough-chess uci
expect 0 '^bestmove h5[^f]' uci 'position startpos moves e2e4 e7e5 d1h5 g8f6\ngo mate 1\n'
expect 0 'score mate -1 ' feed 'position fen 7k/5K2/8/8/8/8/8/R7 b - -\ngo depth 4\n' bough-chess uci
expect 0 'multipv 2 [^~]*~bestmove (a2a3|h2h3)' feed 'setoption name multipv value 256\ngo nodes 900 searchmoves a2a3 h2h3\n' bough-chess uci
expect 0 '^bestmove \(none\)$' uci "$mate moves a1a8\ngo depth 1\n"
castle='position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1\n'
expect 0 '^bestmove e1g1.*~bestmove e1h1' uci "${castle}setoption name UCI_Chess960 value true\n$castle"
expect 0 '^info string unknown command.*bad position.*bad position.*Hash needs.*readyok~bestmove a1a8$' \
    uci "$mate\nfly away\nposition fen 8/8\nposition startpos moves e2e5\nsetoption name Hash value x\njoho isready\ngo depth 2\n"
expect 0 '^bestmove e1g1' uci 'position fen 3k4/8/8/8/8/8/8/R3K2R w HA - 0 1\ngo depth 1 searchmoves e1g1\n'
expect 0 '^bestmove' uci 'go depth 60\nucinewgame\nstop\nquit\n'
expect 0 '^readyok~bestmove a1a8$' pausing bough-chess "$mate\ngo infinite\nponderhit\n" 'isready\nstop\n'
expect 0 '^info depth 1 [^~]*~bestmove' feed 'go depth 1 mate 3\n' bough-chess uci
expect 0 'Nodes searched: 400' uci 'go perft 2\n'
expect 0 ' wdl [0-9]{1,2} 9[0-9]{2} [0-9]{1,2} [^~]*~bestmove' \
    feed 'setoption name UCI_ShowWDL value true\nposition fen 8/8/3rk3/8/8/3RK3/8/8 b - -\ngo depth 6\n' bough-chess uci
scores() { feed "$1" bough-chess | grep -c score; }
expect 1 '^0$' scores 'position fen 4k3/8/8/3q4/4P3/8/8/4K3 b - - 0 1\ngo mate 2\n'
long_game=$(printf 'g1f3 g8f6 f3g1 f6g8 %.0s' {1..5000})
expect 0 "^bestmove $move\$" uci "position startpos moves $long_game\r\ngo depth 2\r\n"

expect 0 '^id name=Bough .*~param name=variant value=normal type=enum values="[a-z ]+"~.*wait~ready~pong$' hub 'hub\ninit\nnonsense\nping\n'
start=Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww
expect 0 '^info depth=1 score=[-0-9.]+ nodes=[0-9]+ time=[0-9.]+ pv="28x19x23.*done move=28x19x23 ponder=1[34]x2[34]x19$' \
    feed "pos pos=$start moves=\"32-28 19-23\"\nlevel depth=3\ngo think\n" bough-checkers hub
expect 0 '^pong~done move=[^~]*$' pausing bough-checkers 'level infinite\ngo analyze\n' 'ping\nstop\n'
expect 0 '^pong~done move=[^~]*$' pausing bough-checkers 'level moves=9 time=1 inc=0.1\ngo ponder\n' 'ping\nponder-hit\n'
expect 0 '^done move' hub 'level move-time=10000\ngo think\n'
small='pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww'
english='set-param name=variant value=english\nlevel move-time=0.01\n'
native='set-param name=native-squares value=true\n'
expect 0 '^done move=18x11x15' hub "$english$small moves=\"22-18 11-15\"\ngo think\n"
expect 0 '^done move=15x22x18' hub "$english$native$small moves=\"11-15 22-18\"\ngo think\n"
expect 0 '^done move=14x23x19' hub "set-param name=variant value=russian\n$native$small moves=\"10-14 23-19\"\nlevel nodes=99\ngo think\n"
expect 0 '^error message="bad position[^~=]*"~pong$' hub 'pos pos=Wbb\nping\n'
conclude
