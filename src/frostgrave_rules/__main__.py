"""The `frostgrave` command, and `python -m frostgrave_rules`."""

import gc
import sys


def run() -> None:
    # The process is ours. Nearly all that it makes is kept, or freed by its count, so collecting wastes time.
    gc.set_threshold(100_000, 20, 100)
    from frostgrave_rules.cli import main

    status = main()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
