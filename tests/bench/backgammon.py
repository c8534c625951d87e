"""The backgammon tutorial against gnubg at 0-ply, in games to one point. It runs inside gnubg:

    BOUGH_PLAYER='bench-backgammon FILE 1' BOUGH_GAMES=2000 gnubg -t -q -r -p backgammon.py

Each series of dice is played from both sides. In the first games, gnubg also lists every legal
play, and the two lists must be the same.
"""
import math
import os
import random
import shlex
import subprocess

import gnubg

OFF, BAR, CHECKERS = 0, 25, 15
SIDE = tuple({6: 5, 8: 3, 13: 5, 24: 2}.get(place, 0) for place in range(26))
COMPARED_GAMES = 20
ONE_POINT = gnubg.cubeinfo(1, -1, 1, 1, (0, 0), 0, 0)
NO_LOOKAHEAD = gnubg.evalcontext(0, 0, 1, 0, 0.0)

bough = subprocess.Popen(shlex.split(os.environ["BOUGH_PLAYER"]), stdin=subprocess.PIPE,
                         stdout=subprocess.PIPE, text=True)


def letters(counts):
    return "".join(chr(ord("a") + count) for count in counts)


def bough_plays(own, other, dice):
    print(letters(own + other + dice), file=bough.stdin, flush=True)
    return bough.stdout.readline().split()


def after(own, other, steps):
    own, other = list(own), list(other)
    for start, end in steps:
        own[start] -= 1
        own[end] += 1
        if end != OFF and other[BAR - end]:
            other[BAR - end] -= 1
            other[BAR] += 1
    return letters(own + other)


def gnubg_choice(own, other, dice):
    points = gnubg.findbestmove((other[1:], own[1:]), ONE_POINT, NO_LOOKAHEAD, dice)
    pairs = zip(points[::2], points[1::2])
    return after(own, other, [(start, max(end, OFF)) for start, end in pairs if start > 0])


def steps_of(text):
    """From gnubg's notation, such as bar/22* 13/10*/7 6/off(2)."""
    steps = []
    for word in text.replace("*", "").replace("bar", "25").replace("off", "0").split():
        path, _, times = word.rstrip(")").partition("(")
        places = [int(place) for place in path.split("/")]
        steps += list(zip(places, places[1:])) * int(times or 1)
    return steps


def gnubg_plays(own, other, dice):
    gnubg.command("set board " + gnubg.positionid((other[1:], own[1:])))
    gnubg.command("set dice %d %d" % dice)
    return [after(own, other, steps_of(hint["move"])) for hint in gnubg.hint(4000)["hint"]]


def bough_wins(seed, seat, compares):
    lot = random.Random(seed)
    own = other = SIDE
    dice = lot.sample(range(1, 7), 2)
    while other[OFF] < CHECKERS:
        dice = max(dice), min(dice)
        plays = bough_plays(own, other, dice)
        if compares and len(plays) > 1:
            assert sorted(plays) == sorted(gnubg_plays(own, other, dice)), (own, other, dice)
        result = plays[0] if seat == 0 else gnubg_choice(own, other, dice)
        assert result in plays, (own, other, dice)
        counts = tuple(ord(letter) - ord("a") for letter in result)
        own, other, seat = counts[26:], counts[:26], 1 - seat
        dice = lot.randint(1, 6), lot.randint(1, 6)
    return seat


for setting in ("set automatic game off", "set automatic roll off", "set display off",
                "set player 0 human", "set evaluation chequerplay evaluation plies 0", "new game",
                "set turn 1"):
    gnubg.command(setting)
games = int(os.environ.get("BOUGH_GAMES", 2000))
share = sum(bough_wins(game // 2, game % 2, game < COMPARED_GAMES) for game in range(games)) / games
print(f"score: {share:.1%} of {games} games, within {1.96 * math.sqrt(0.25 / games):.1%}")
