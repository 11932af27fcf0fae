"""Case files: rulings written down as tests."""

from frostgrave_rules.interpret.checking import Report, Verdict, check

__all__ = ["Report", "Verdict", "check"]
