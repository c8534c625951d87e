#!/usr/bin/env bash
# Plays games on the board screen, in tmux, by keys, mouse and typing.
# shellcheck source=tests/support/programs.sh
. "$(dirname "$0")/../support/programs.sh"
command -v tmux >/dev/null || { echo "tmux is missing" && rm -rf "$scratch" && exit 77; }
export LC_ALL=C.UTF-8
unset NO_COLOR TMUX

terminal() { tmux -u -f /dev/null -S "$scratch/tmux" "$@"; }
keys() { terminal send-keys -t 0 "$@"; }
enter() { keys -l "$1" && keys Enter; }
typing() { for move in "$@"; do enter "$move"; done; }

# see PATTERN: waits until the screen, with each line break as "~", matches.
see() {
    local screen
    for _ in {1..200}; do
        screen=$(terminal capture-pane -p -t 0)
        if [[ ${screen//$'\n'/\~} =~ $1 ]]; then
            passed=$((passed + 1))
            return
        fi
        sleep 0.05
    done
    fail "never saw $1 in:"$'\n'"$screen"
    terminal kill-server
    conclude
}

# Runs a program from a shell, and reports whether it left the terminal as it was.
launch() {
    enter "clear; a=\$(stty -g); TERM=xterm-256color $*; [ \$a = \$(stty -g) ] && echo terminal-\$((1 + 1))-restored"
    see 'help  t hint|side lines|explored'
}
ended() { see "$1.*terminal-2-restored"; }

# click COLUMN ROW, counted in squares from the top left of a board drawn at 80x24.
click() { keys -l "$(printf '\033[<0;%d;%dM\033[<0;%d;%dm' $((6 + 5 * $1)) $((1 + 2 * $2)) $((6 + 5 * $1)) $((1 + 2 * $2)))"; }
# The program asked for application mode, but is told of another terminal than tmux emulates.
arrow() { for way in "$@"; do keys -l $'\033O'"$way"; done; }
up=A down=B right=C left=D

terminal new-session -d -x 80 -y 24 "env PATH='$PATH' bash --norc"

# A whole game of chess: by keys, mouse and typing, with castling, undo, redo and a save.
launch bough-chess play --ascii
see 'Play \(w\)hite'
keys 2
arrow $up && keys Enter && see '\*.*~.*\*.*<.*\[\(P\)\]'
arrow $up $up && keys Enter && see '1\. e4'
click 4 1 && click 4 3 && see '1\. e4 +e5'
typing nf3 f6 Bc4 e4 && see '"e4" is not a legal move for Black'
typing a6 && see 'Bc4 +a6'
click 4 7 && click 6 7 && see '4\. O-O'
keys u && see 'Taken back' && keys y && see '4\. O-O'
typing g5 Nxe5 fxe5 && see 'took N.*took p'
terminal resize-window -t 0 -x 120 -y 40 && see '~ {7}a {8}b'
terminal resize-window -t 0 -x 20 -y 8 && see 'Too small'
terminal resize-window -t 0 -x 80 -y 24 && see '~ {5}a {4}b'
keys v && see '~ {5}h {4}g' && keys v
typing Qh5+ && see 'Black to move, in check'
keys '?' && see 'Press any key' && keys Space
typing Ke7 Qf7+ Kd6 Qd5+ Ke7 Qxe5 && see 'White wins by checkmate.  1-0'
keys Enter && see 'Review  1-0.*Start' && keys '>' && see '9\. Qxe5#' && keys q && see 'Enter to review'
keys s C-u && enter /nowhere/game.pgn && see 'Not saved: cannot write'
keys s C-u && enter game.pgn && see 'Saved to game.pgn'
keys q y && ended '1-0'
expect 0 $'^1\t17\t1-0' bough-chess replay game.pgn
expect 1 'no unfinished game' bough-chess play --resume

# Promotion, then Ctrl-C and resuming against the engine, which turns the board to its player.
launch "bough-chess play --color black --level 3 --fen '7k/7p/8/8/8/8/p6P/7K b'"
click 7 1 && click 7 0 && see 'Promote to'
keys r && see 'a1=R\+.*2\. Kg2'
keys i && see 'Analysis, depth.*White: (-|loss)'
keys C-c && ended 'play --resume~\*'
launch bough-chess play --resume
see 'level 3.*a1=R\+.*Kg2.*~ {5}h {4}g'
keys t && see 'Hint: '
keys l 7 && see 'level 7'
keys r y && see 'White wins by resignation'
keys n y && see 'Black to move'
keys q y && ended '\*'

# Commands typed as words, clocks, and draws.
launch bough-chess play --color both --clocks 10+2
typing e4 && see 'White: you +10:02'
typing undo && see 'White: you +(10:00|9:[0-9]+).*Taken back\.~Move:~'
typing redo && see 'Played again\.~Move:~'
keys u && typing nf3 && see '1\. Nf3'
typing 'save mine.pgn' && see 'Saved to mine\.pgn'
typing moves && see '"moves" is not'
typing draw && see 'Accept it' && keys y && see 'Draw by agreement'
keys q y && ended '1/2-1/2'
launch bough-chess play --color white --clocks 0.01
typing 'level 10' && see 'level 10'
keys m y && see 'Black wins on time'
keys q y && ended '0-1'

# A review, with side lines, a bad game between two good ones, and a finished game's names.
printf '[White "Ann"]\n[Result "0-1"]\n\n1. f3 ({Best} 1. e4 {by test} e5) (1. d4) e5 2. g4?? Qh4# 0-1\n\n1. e5 *\n\n1. c4 *\n' >games.pgn
launch bough-chess review games.pgn --ascii
see 'Game 1  0-1.*White: Ann.*Analysis, depth.*0% +#'
arrow $right && see 'Or: e4 d4.*~1\. f3'
arrow $down && see '~1\. e4 \(side line\)  Best +by test'
arrow $right && see '~1\.\.\. e5 \(side' && keys m '>' && arrow $left && see 'loss in 1 ply.*~2\. g4\?\?'
keys n && see 'Game 3.*game 2: ' && keys n && see 'Game 3.*has no game 4' && keys p && see 'Game 1'
keys q && ended ''
launch bough-chess play --load games.pgn --color white
see 'Black: \?.*White: Ann'
keys q y && ended '0-1'

# The screen answers while the engine thinks, and a closed terminal loses nothing.
# The leak checker can hang if the terminal's last signal arrives while it runs.
launch ASAN_OPTIONS=detect_leaks=0 "sh -c 'echo \$\$ >pid; exec bough-chess play --color white --time 600000'"
typing d4 && see 'Thinking, depth'
keys m && see '1\. d4 +[a-hN]'
terminal kill-server
# A process that has ended, even if nobody has collected it, has no command line.
has_ended() { for _ in {1..200}; do grep -qs bough-chess "/proc/$1/cmdline" || return 0; sleep 0.05; done; return 1; }
expect 0 '' has_ended "$(<pid)"
terminal new-session -d -x 80 -y 24 "env PATH='$PATH' bash --norc" 2>/dev/null ||
    { sleep 1 && terminal new-session -d -x 80 -y 24 "env PATH='$PATH' bash --norc"; }
expect 0 'White plays 2\. Bd2' feed 'Bd2\n' bough-chess play --resume --depth 1

# Checkers: a multiple capture hop by hop, to the end of the game; and the large board.
launch "bough-checkers play --color both --ascii --fen 'W:W29,30:B9,17,26'"
see '!.*White to move, and must capture'
click 0 7 && see 'You must capture'
click 2 7 && click 4 5 && see 'took b.*30x23'
keys q y && ended '\*'
launch "bough-checkers play --color both --ascii --fen 'W:W29:B18,25'"
click 0 7 && click 2 5 && see 'x.*Go on'
click 4 3 && see '29x15.*White wins by taking the last piece.  0-1'
keys q y && ended '0-1'
launch bough-checkers play --variant international --color white --level 1
see '~ {3,}46 +47 +48'
see '~10 .*~ 1 .*~ {5}a {4}b.* j *~White to move'
arrow $right && typing 32-28 && see '1\. 32-28 +[0-9]'
keys q q && ended '\*'

bough-mine generate 8 >mine.txt
launch bough-mine mine.txt --watch --method astar
see '@.*battery \[#'
ended 'astar +4'
terminal kill-server
conclude
