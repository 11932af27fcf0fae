"""The call by which a case checks a warband."""

from attrs import asdict, frozen

from frostgrave_rules.errors import BadArgument, FormatError
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.typed_warbands import typed_warband
from frostgrave_rules.warbands import Problem, builtin, check


@frozen(kw_only=True, repr=False)
class Checked(Warband):
    problems: tuple[Problem, ...]


def described(warband: object, rules: Ruleset) -> Warband:
    """From a typed warband's table, or a school's name for its built-in one."""
    try:
        return builtin(warband, rules=rules) if isinstance(warband, str) else typed_warband(warband, "warband", rules)
    except FormatError as error:  # a mistake in the case, and no result of the call
        raise BadArgument(str(error)) from None


def checked(warband: object, *, rules: Ruleset) -> Checked:
    built = described(warband, rules)
    return Checked(**asdict(built, recurse=False), problems=check(built, rules=rules))
