"""Refuses values that are of the right types but that the engine could never have made."""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.catalog.building import MOST_HEALTH, MOST_STAT
from frostgrave_rules.chance.dice import SEEDS
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.reports import Award, GameReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.kinds import name_of

MOST_ON_A_FIGURE = 1000

_CHANCE = (-1e-9, 1 + 1e-9)  # sums of floats can stray that far
_CHANCES = "attacker_wins defender_wins tie both_fall stalemate hit kill success takes_effect down_after"
_COUNTS = "damage damage_to_attacker damage_to_defender damage_to_caster damage_to_target level experience games"
_USUAL_SPAN = (-(10**9), 10**9)
# A field's name means the same in every value that has it.
_SPANS: dict[str, tuple[float, float]] = {
    **dict.fromkeys(_CHANCES.split(), _CHANCE),
    **dict.fromkeys(_COUNTS.split(), (0, 10**9)),
    "casting_number": (-MOST_STAT, 10 * MOST_STAT),
    "gain": (-1, _CHANCE[1]),
    "mean_exchanges": (0, 1e300),
    "exchanges_deviation": (0, 1e300),
    "seed": SEEDS,
    "sides": (1, 10**9),
    "trials": (1, 10**18),
    "weights": (0, 1e300),
}


def check_numbers(field: str, value: object, owner: type) -> None:
    loss = owner is Award and field == "experience"  # an item can cost some
    least, most = _USUAL_SPAN if loss else _SPANS.get(field, _USUAL_SPAN)
    if isinstance(value, Distribution) and field in ("health", *_COUNTS.split()):
        for each in value.values:
            _checks.whole("each of its values", each, 0, 10**9)
    for each in value if type(value) is tuple else (value,):
        if isinstance(each, int | float) and not isinstance(each, bool):
            _checks.number("it", each, least, most)


def check_value(value: object, rules: Ruleset) -> None:
    if check := _CHECKS.get(name_of(type(value)) or ""):
        check(value, rules)


def _figure(figure: Figure, rules: Ruleset) -> None:
    _checks.text("id", figure.id)
    _checks.text("name", figure.name)
    for name in ("gear", "items", "spells", "traits", "injuries", "mutations", "effects"):
        _checks.several(name, getattr(figure, name), MOST_ON_A_FIGURE)
    for trait in figure.traits:
        if trait.takes and not trait.value:
            raise BadArgument(f"the trait {trait} needs its {trait.takes}")
    for name in ("move", "fight", "shoot", "armour", "will"):
        least = 0 if name in ("move", "armour") else -MOST_STAT
        _checks.number(f"stats.{name}", getattr(figure.stats, name), least, MOST_STAT)
    _checks.whole("stats.health", figure.stats.health, 1, MOST_HEALTH)
    _checks.whole("treasure", figure.treasure, 0, MOST_STAT)
    if not 0 <= figure.health <= figure.stats.health:
        _checks.whole("health", figure.health, 0, max(figure.stats.health, starting_health(figure, rules)))
    if figure.in_hand not in ("", figure.type.bare_hands.id, *[item.id for item in figure.gear + figure.items]):
        raise BadArgument(f"in_hand must be the id of a weapon that {figure} has")


def _warband(warband: Warband, rules: Ruleset) -> None:
    """A warband that breaks the rules is let through, to be shown and checked."""
    if warband.edition != rules.edition:
        raise BadArgument(f"its edition is {shown(warband.edition)}, but its figures are {rules.edition}")
    for id, count in Counter(member.id for member in warband.members).items():
        if count > 1:
            raise BadArgument(f"{count} members have the id {shown(id)}")


def _distribution(distribution: Any, _: Ruleset) -> None:
    if len(distribution.values) != len(distribution.weights) or not any(distribution.weights):
        raise BadArgument("a distribution needs a weight for each value, and some weight above 0")
    if len(set(distribution.values)) != len(distribution.values):
        raise BadArgument("a distribution lists each value once")


def _adding_up(*names: str) -> Callable[[Any, Ruleset], None]:
    def check(odds: Any, _: Ruleset) -> None:
        if abs(sum(getattr(odds, name) for name in names) - 1) > 1e-6:
            raise BadArgument(f"{', '.join(names)} must add up to 1")

    return check


def _matrix(odds: Any, _: Ruleset) -> None:
    if not odds.names or any(len(row) != len(odds.names) for row in (odds.duels, *odds.duels)):
        raise BadArgument("duels must have a row and a column for each name")


def _empowerment(odds: Any, _: Ruleset) -> None:
    if not len(odds.success) == len(odds.gain) == len(odds.mean_damage_to_caster):
        raise BadArgument("success, gain and mean_damage_to_caster must be of one length")


def _decision(decision: Any, _: Ruleset) -> None:
    if decision.default not in decision.answers or decision.advice not in decision.answers:
        raise BadArgument("default and advice must be among the answers")


def _match(match: Any, _: Ruleset) -> None:
    for count in (*match.wins, match.draws, match.truncated):
        _checks.whole("a number of games", count, 0, 10**9)
    for figure in (each for side in match.sides for each in side.figures):
        _checks.whole("survived", figure.survived, 0, match.finished)
    if match.finished and not all(side.treasure and side.casualties for side in match.sides):
        raise BadArgument("each side needs its treasure and casualties, since games were finished")


def _comparison(comparison: Any, _: Ruleset) -> None:
    gained = _checks.whole("gained", comparison.gained, 0, comparison.pairs)
    _checks.whole("lost", comparison.lost, 0, comparison.pairs - gained)


def _of_a_game(name: str) -> Callable[[Any, Ruleset], None]:
    """Found by name, so that loading a figure never imports the game."""
    return lambda value, rules: getattr(import_module("frostgrave_rules.storage.game_sanity"), name)(value, rules)


def _game_report(report: GameReport, _: Ruleset) -> None:
    if report.winner is not None:
        _checks.whole("winner", report.winner, 0, len(report.warbands) - 1)
    for each in report.warbands:
        for name in ("treasure", "spells_cast", "harmful_failures", "creatures_killed"):
            _checks.whole(name, getattr(each, name), 0, 10**9)
        _checks.whole("central", each.central, 0, each.treasure)


_CHECKS: dict[str, Callable[[Any, Ruleset], None]] = {
    "figure": _figure,
    "warband": _warband,
    "distribution": _distribution,
    "fight_odds": _adding_up("attacker_wins", "defender_wins", "tie"),
    "duel_odds": _adding_up("attacker_wins", "defender_wins", "both_fall", "stalemate"),
    "matrix_odds": _matrix,
    "empowerment_odds": _empowerment,
    "decision": _decision,
    "match": _match,
    "comparison": _comparison,
    "game_report": _game_report,
    **{name: _of_a_game(name) for name in ("table", "state", "paused")},
}
