"""The whole of `frostgrave duel knight thug`, against importing numpy."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator

from timing import Measure, ms

# Without cached bytecode, every run would compile the package.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
RIVALS = ["-m", "frostgrave_rules", "duel", "knight", "thug"], ["-c", "import numpy"]


def wall_seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=ENVIRONMENT)
    return time.perf_counter() - start


def measure() -> Iterator[Measure]:
    ours, numpy = map(min, zip(*[map(wall_seconds, RIVALS) for _ in range(25)], strict=True))
    yield Measure("The duel command, in imports of numpy", ours / numpy, f"{ms(ours)}, {ms(numpy)}", at_most=3)
