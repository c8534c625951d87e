#!/usr/bin/env python3
"""Plays two UCI engines, or two builds of Bough, with python-chess as an independent referee.

    referee.py build/examples/bough-chess stockfish --games 200 --tc 10+0.1
    referee.py build/examples/bough-chess old/examples/bough-chess --cpu-ms 20
    referee.py 'env BOUGH_TUNING=IIR_DEPTH=3 tune/examples/bough-chess' tune/examples/bough-chess

With --cpu-ms each move gets that much CPU time, whatever else the machine is doing: the engines'
clocks are made to read their own CPU time (cpu_clock.c). That compares search and evaluation alone;
--tc also tests the use of a clock, and needs an idle core for each job.

Each opening is played once with each colour, on one thread with 16 MB of hash. An illegal move, a
crash or a loss on time loses the game, and is a fault; the exit status is 1 if there was any.
"""
import argparse
import collections
import concurrent.futures
import logging
import math
import os
import pathlib
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

import chess
import chess.engine

LEVEL_FIELD = {"Threads": 1, "Hash": 16, "OwnBook": False, "MoveOverhead": 10}
GRACE_SECONDS = 0.1  # scheduling noise, and peers that overshoot by a timer tick
MAX_PLIES = 400
HOPELESS, HOPELESS_PLIES = 900, 6  # with --cpu-ms, a game ends once both engines see such a lead


def cpu_clock(folder):
    """An environment in which a program's clocks read its CPU time."""
    library = pathlib.Path(folder) / "cpu_clock.so"
    source = pathlib.Path(__file__).with_name("cpu_clock.c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return os.environ | {"LD_PRELOAD": str(library)}


def start(command, options, args):
    engine = chess.engine.SimpleEngine.popen_uci(
        shlex.split(command), env=args.environment, timeout=60)
    field = LEVEL_FIELD | ({"MoveOverhead": 0, "Move Overhead": 0} if args.cpu_ms else {})
    settings = {name: value for name, value in field.items() if name in engine.options}
    engine.configure(settings | dict(option.split("=", 1) for option in options))
    engine.ping()
    return engine


def goes_on(board):
    ended = board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)
    return not ended and len(board.move_stack) < MAX_PLIES


def final_points(board):
    return float(board.turn == chess.BLACK) if board.is_checkmate() else 0.5


def play_by_cpu(engines, opening, seconds):
    """Return White's points and the fault, if any, as (colour, reason)."""
    board = chess.Board(opening)
    leads = collections.deque([0], HOPELESS_PLIES)
    while goes_on(board):
        side = board.turn
        try:
            answer = engines[side].play(
                board, chess.engine.Limit(time=seconds), info=chess.engine.INFO_SCORE)
        except (chess.engine.EngineError, TimeoutError):
            answer = None
        if not answer or answer.move not in board.legal_moves:
            return float(side == chess.BLACK), (side, "crash or illegal move")
        board.push(answer.move)
        score = answer.info.get("score")
        leads.append(score.white().score(mate_score=100000) if score else 0)
        if min(leads) >= HOPELESS or max(leads) <= -HOPELESS:
            return float(leads[-1] > 0), None
    return final_points(board), None


def play_by_clock(engines, opening, base, increment):
    """The same, with a clock for each side."""
    board = chess.Board(opening)
    clock = {chess.WHITE: base, chess.BLACK: base}
    while goes_on(board):
        side = board.turn
        loss = float(side == chess.BLACK)
        limit = chess.engine.Limit(white_clock=clock[chess.WHITE], black_clock=clock[chess.BLACK],
                                   white_inc=increment, black_inc=increment)
        began = time.monotonic()
        try:
            move = engines[side].play(board, limit).move
        except (chess.engine.EngineError, TimeoutError):
            return loss, (side, "crash or illegal move")
        clock[side] -= time.monotonic() - began
        if move not in board.legal_moves:
            return loss, (side, "no legal move given")
        if clock[side] < -GRACE_SECONDS:
            return loss, (side, "lost on time")
        clock[side] = max(clock[side], 0.001) + increment
        board.push(move)
    return final_points(board), None


def play_pair(args, opening):
    """Return the first engine's points in both games, and the faults seen."""
    base, increment = map(float, args.tc.split("+"))
    points, faults = [], []
    for colour in (chess.WHITE, chess.BLACK):
        engines = {colour: start(args.first, args.first_option, args),
                   not colour: start(args.second, args.second_option, args)}
        try:
            white_points, fault = (play_by_cpu(engines, opening, args.cpu_ms / 1000) if args.cpu_ms
                                   else play_by_clock(engines, opening, base, increment))
        finally:
            for engine in engines.values():
                engine.close()
        points.append(white_points if colour == chess.WHITE else 1 - white_points)
        if fault:
            faults.append(("first" if fault[0] == colour else "second", fault[1]))
    return points, faults


def elo(score):
    score = min(max(score, 0.001), 0.999)
    return 400 * math.log10(score / (1 - score))


def random_opening(lot):
    """Four random plies that take nothing."""
    board = chess.Board()
    for _ in range(4):
        board.push(lot.choice([move for move in board.legal_moves if not board.is_capture(move)]))
    return random_opening(lot) if board.is_game_over() else board.fen()


def choose_openings(args):
    lot, count = random.Random(args.seed), max(2, args.games // 2)
    if not args.openings:
        return [random_opening(lot) for _ in range(count)]
    lines = [line for line in args.openings.read_text().splitlines() if line.strip()]
    if len(lines) < count:
        sys.exit(f"{args.openings} has {len(lines)} positions, too few for {args.games} games")
    return lot.sample(lines, count)


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--tc", default="2+0.02", help="seconds+increment")
    parser.add_argument("--cpu-ms", type=int, help="CPU time for each move, in place of a clock")
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--openings", type=pathlib.Path, help="a FEN on each line; default random")
    parser.add_argument("--first-option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--second-option", action="append", default=[], metavar="NAME=VALUE")
    return parser.parse_args()


def main():
    args = read_arguments()
    logging.getLogger("chess.engine").setLevel(logging.CRITICAL)
    with tempfile.TemporaryDirectory() as folder:
        args.environment = cpu_clock(folder) if args.cpu_ms else None
        with concurrent.futures.ThreadPoolExecutor(args.jobs) as pool:
            pairs = list(pool.map(lambda opening: play_pair(args, opening), choose_openings(args)))

    games = collections.Counter(point for points, _ in pairs for point in points)
    faults = collections.Counter(fault for _, seen in pairs for fault in seen)
    pair_scores = [sum(points) / 2 for points, _ in pairs]
    score = statistics.mean(pair_scores)
    margin = 1.96 * statistics.stdev(pair_scores) / math.sqrt(len(pair_scores))
    for (who, reason), count in faults.items():
        print(f"fault: {who} engine, {reason}: {count}")
    print(f"+{games[1.0]} ={games[0.5]} -{games[0.0]}  score {score:.1%}  "
          f"Elo {elo(score):+.0f} [{elo(score - margin):+.0f}, {elo(score + margin):+.0f}]")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
