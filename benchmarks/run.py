"""Prints each benchmark's figures beside their targets. The exit status is 1 if any is missed."""

import argparse
import os
import subprocess
import sys
from importlib import import_module

NAMES = ("exact", "sampling", "startup", "games", "matches", "warhammer", "scale")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all of them by default")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(NAMES)}")
    # Everything runs on one core. This must be set before numpy is imported.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if len(names) > 1:  # each in its own process, so that none pays to collect what another left
        return max([subprocess.run([sys.executable, __file__, name]).returncode for name in names])
    missed = False
    for measure in import_module(names[0]).measure():
        print(measure, flush=True)
        missed |= not measure.met
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
