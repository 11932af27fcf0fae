"""Time and memory at ten times the usual size. Each run is a fresh process, which needs Linux or macOS."""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from timing import Measure, ms

import frostgrave_rules as fg
from frostgrave_rules import game, odds, play

WARBANDS = [fg.warbands.builtin(school) for school in ("Elementalist", "Necromancer")]


def health(times):
    pair = [fg.figure(name, stats={"health": each * times}) for name, each in (("Knight", 12), ("Thug", 10))]
    return lambda: odds.duel(*pair)


def brawlers(times):
    return lambda: odds.brawl(["Knight"] * 2 * times, ["Thug"] * 2 * times, trials=100_000, seed=1)


def terrain(times):
    table = game.ruins(1, width=(side := 36 if times == 1 else 110), depth=side)
    return lambda: play.final_state(WARBANDS, seed=1, bots="random", table=table, rules=fg.ruleset(turn_limit=8))


def trials(times):
    return lambda: odds.duel("Knight", "Thug", trials=10_000_000 * times, seed=1)


def games(times):
    return lambda: play.match(*WARBANDS, games=4 * times, seed=1, workers=1)


def file_size(times):
    text = fg.dumps((play.game(WARBANDS, seed=1, bots="random", rules=fg.ruleset(turn_limit=8)),) * times)
    return lambda: fg.loads(text)


# The most that the time may grow. An exact duel has a cell for each pair of Healths; a brawl, a turn for each figure.
QUESTIONS = {health: 1000, brawlers: 100, terrain: 15, trials: 15, games: 15, file_size: 15}


def peak_bytes() -> int:
    if sys.platform == "linux":  # where a child's `ru_maxrss` starts at its parent's
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def cost(question, times) -> tuple[float, float]:
    seconds, peak = subprocess.check_output([sys.executable, __file__, question.__name__, str(times)]).split()
    return float(seconds), int(peak) / 1e6


def measure() -> Iterator[Measure]:
    for question, most in QUESTIONS.items():
        (usual, held), (tenfold, more) = cost(question, 1), cost(question, 10)
        what = question.__name__.replace("_", " ")
        yield Measure(f"Ten times the {what}: time", tenfold / usual, f"{ms(usual)}, {ms(tenfold)}", at_most=most)
        yield Measure(
            f"Ten times the {what}: memory", more, f"{held:.0f} MB at the usual size", at_most=200, unit=" MB"
        )


if __name__ == "__main__":
    ask = globals()[sys.argv[1]](int(sys.argv[2]))
    odds.duel("Thief", "Thief", trials=10)  # imports what is needed
    start = time.process_time()
    ask()
    print(time.process_time() - start, peak_bytes())
