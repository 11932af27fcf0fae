"""`python -m frostgrave_rules` is the `frostgrave` command."""

import sys

from frostgrave_rules.cli import main

if __name__ == "__main__":
    sys.exit(main())
