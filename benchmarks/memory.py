"""Peak memory of a whole process that samples Knight against Thug. It needs Linux or macOS."""

import subprocess
import sys
from collections.abc import Iterator

from timing import Measure

# Linux hands a parent's `ru_maxrss` down to its child, so there the peak is read from /proc.
PROGRAM = """
import pathlib, resource, sys
from frostgrave_rules import odds

odds.duel("Knight", "Thug", trials=int(sys.argv[1]), seed=1)
if sys.platform == "linux":
    print(1024 * int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]))
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def megabytes(trials: int) -> float:
    return int(subprocess.check_output([sys.executable, "-c", PROGRAM, str(trials)])) / 1e6


def measure() -> Iterator[Measure]:
    few, many = megabytes(10**6), megabytes(10**8)
    yield Measure("Peak memory at 100 million duels", many, f"{few:.1f} MB at a million", at_most=200, unit=" MB")
