"""What becomes of a character who has lost the last Wound."""

from typing import Any

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.charms import recharmed, with_lost_values
from frostgrave_rules.warhammer.battles.creatures import Charm
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment
from frostgrave_rules.warhammer.magic.written import rolled
from frostgrave_rules.warhammer.results import D100, Event, Modifier, Outcome, happens, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_PER_WOUND = 25


@frozen(kw_only=True)
class Injury(Outcome):
    """An injury, or "dead". `turns` are spent unconscious."""

    figure: Regiment | None = None
    """As it is until it heals; None if it is dead."""
    weeks: int | None = None
    """Until it heals; None is never."""


def injury(
    figure: RegimentLike = "Man",
    *,
    dice: DiceLike,
    tended: bool = False,
    resting: bool = True,
    new_wounds: int = 0,
    rules: Ruleset | None = None,
) -> Injury:
    """The roll for a character who is "killed". `new_wounds` are any that it took while recovering from an injury."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    figure = as_regiment("figure", figure, rules)
    if figure.models != 1:
        raise BadArgument(f"an injury befalls one figure, not {figure.models}")
    tended, resting = _checks.switch("tended", tended), _checks.switch("resting", resting)
    added = modifiers((_PER_WOUND * _checks.whole("new_wounds", new_wounds, 0, 50), "wounded while recovering"))
    chance.note(Event(who=figure.name, what="out of action" + ", and tended" * tended, modifiers=added))
    # Under `odds.of` the dice are an enumeration, which then tries each row once and not each score.
    stages = chance.dice if isinstance(chance.dice, Chance) else chance
    row = _rows()[stages.through((_row,), (figure.name, added))]
    turns = rolled(chance, figure.name, "turns unconscious", row["turns"])
    risk = (row["risk"] + (rules.option("halved_risk") == "rounded_up")) // 2 if tended else row["risk"]
    if row.get("fatal") or happens(stages, figure.name, "dies", risk):
        return Injury(outcome="dead", turns=turns, events=tuple(chance.log))
    return Injury(
        outcome=row["name"],
        turns=turns,
        figure=_injured(figure, row, rules),
        weeks=row["weeks"] * (1 if resting else 2) if "weeks" in row else None,
        events=tuple(chance.log),
        unmodelled=(f"{row['name']}: {row['left']}",) if "left" in row else (),
    )


def _rows() -> dict[str, dict[str, Any]]:
    return {each["name"]: each for each in data.read("characters")["injury"]}


def _row(chance: Chance, victim: tuple[str, tuple[Modifier, ...]]) -> str:
    def named(score: int) -> str:
        return next(name for name, row in _rows().items() if score <= row.get("upto", score))

    return str(roll(chance, victim[0], "injury", D100, victim[1], named))


def _injured(figure: Regiment, row: dict[str, Any], rules: Ruleset) -> Regiment:
    """An injury lies on a figure as a spell does, so that it can heal or be cured."""
    charm = Charm(
        name=row["name"],
        changes=tuple(row.get("effects", ())),
        severity="light" if "weeks" in row else "severe",
        left=row.get("left", ""),
    )
    bare = with_lost_values(recharmed(figure, ()), rules)
    return recharmed(bare, [*figure.charms, charm]) if charm.changes or charm.left else figure
