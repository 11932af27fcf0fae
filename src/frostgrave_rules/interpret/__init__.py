"""Rulings written down as tests, and the differences between rulesets."""

from frostgrave_rules.interpret.checking import Report, Verdict, check
from frostgrave_rules.interpret.differences import Diff, Difference, Shift
from frostgrave_rules.interpret.diffing import diff
from frostgrave_rules.interpret.recording import record

__all__ = ["Diff", "Difference", "Report", "Shift", "Verdict", "check", "diff", "record"]
