"""Bough plays Nim against itself, through ctypes. Whoever takes the last stone wins."""
import ctypes
import signal
import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, c_char, c_int, c_int32, c_uint8, c_uint32, c_uint64, c_void_p

LIBRARY_NAMES = {"win32": "libbough-1.dll", "darwin": "libbough.1.dylib"}
MAX_PILES = 8
MAX_STONES = 15  # Larger games make bough_check_game slow, with callbacks written in Python.
MILLISECONDS_PER_MOVE = 1000  # Enough to solve small games; in large ones Bough may err.
CALLBACK_FAILED = -2**31  # As in base.h. Not -1, which `result` would pass off as a lost game.


class Nim(ctypes.Structure):
    # Bytes leave no padding, which Bough would hash along with the position.
    _fields_ = [("piles", c_uint8 * MAX_PILES), ("turn", c_uint8)]


Moves = CFUNCTYPE(c_int, c_void_p, POINTER(Nim), POINTER(c_uint64), c_int)
Play = CFUNCTYPE(c_int, c_void_p, POINTER(Nim), c_uint64)
Player = CFUNCTYPE(c_int, c_void_p, POINTER(Nim))
Result = CFUNCTYPE(c_int32, c_void_p, POINTER(Nim), c_int)


class Game(ctypes.Structure):
    # The later fields of bough_game can be left out, because `size` says where ours end.
    _fields_ = [("size", c_uint32), ("state_size", c_uint32), ("user", c_void_p),
                ("moves", Moves), ("play", Play), ("player", Player), ("result", Result)]


class Error(ctypes.Structure):
    # This one has no `size`, so it must be declared in full.
    _fields_ = [("status", c_int32), ("line", c_uint32), ("column", c_uint32),
                ("message", c_char * 1012)]


def list_moves(nim: Nim, out: "ctypes._Pointer[c_uint64]", capacity: int) -> int:
    moves = [taken * MAX_PILES + pile
             for pile, stones in enumerate(nim.piles) for taken in range(1, stones + 1)]
    for index, move in enumerate(moves[:capacity]):
        out[index] = move
    return len(moves)


def play(nim: Nim, move: int) -> int:
    taken, pile = divmod(move, MAX_PILES)
    nim.piles[pile] -= taken
    nim.turn = 1 - nim.turn
    return 0


def player_to_move(nim: Nim) -> int:
    return int(nim.turn)


def result(nim: Nim, player: int) -> int:
    return -1 if player == nim.turn else 1


callback_exceptions: list[BaseException] = []


def guarded(rule: Callable[..., int]) -> Callable[..., int]:
    # An exception cannot cross C: ctypes would print it and give Bough an arbitrary value.
    def callback(_user: int | None, state: "ctypes._Pointer[Nim]", *arguments: object) -> int:
        try:
            return rule(state.contents, *arguments)
        except BaseException as exception:
            callback_exceptions.append(exception)
            return CALLBACK_FAILED
    return callback


def raise_on_failure(status: int, error: Error) -> None:
    if callback_exceptions:  # First, since Bough's message cannot name the real cause.
        first_exception = callback_exceptions[0]
        callback_exceptions.clear()
        raise first_exception
    if status != 0:
        raise RuntimeError(error.message.decode())


def load_bough() -> ctypes.CDLL:
    name = LIBRARY_NAMES.get(sys.platform, "libbough.so.1")
    try:
        bough = ctypes.CDLL(name, winmode=0)  # Otherwise Windows would not search PATH.
    except OSError as reason:
        sys.exit(f"Cannot load {name}. Install Bough where the system's loader looks.\n{reason}")
    game, state, error = POINTER(Game), POINTER(Nim), POINTER(Error)
    bough.bough_check_game.argtypes = [game, state, c_void_p, error]
    bough.bough_best_move.argtypes = [game, state, c_uint32, POINTER(c_uint64), error]
    return bough


def main(piles: list[str]) -> None:
    if len(piles) > MAX_PILES or not set(piles) <= {str(n) for n in range(1, MAX_STONES + 1)}:
        sys.exit(f"usage: nim.py [PILE ...]  (up to {MAX_PILES} piles of 1 to {MAX_STONES} stones)")
    bough = load_bough()
    # KeyboardInterrupt could strike a callback before its `try`, and be lost.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # `game` must outlive every call, because it is what keeps the callbacks alive.
    game = Game(size=ctypes.sizeof(Game), state_size=ctypes.sizeof(Nim),
                moves=Moves(guarded(list_moves)), play=Play(guarded(play)),
                player=Player(guarded(player_to_move)), result=Result(guarded(result)))
    nim, move, error = Nim(piles=tuple(map(int, piles))), c_uint64(), Error()
    raise_on_failure(bough.bough_check_game(game, nim, None, error), error)
    while any(nim.piles):
        status = bough.bough_best_move(game, nim, MILLISECONDS_PER_MOVE, move, error)
        raise_on_failure(status, error)
        mover = nim.turn + 1
        taken, pile = divmod(move.value, MAX_PILES)
        play(nim, move.value)
        print(f"Player {mover} takes {taken} from pile {pile + 1}:", *nim.piles[:len(piles)])
    print(f"Player {mover} wins.")


if __name__ == "__main__":
    main(sys.argv[1:] or ["3", "4", "5"])
