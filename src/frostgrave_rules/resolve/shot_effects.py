"""What an unusual shot needs or does, besides its attack."""

from attrs import evolve

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve.changes import report, suffer
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.hazards import harmed
from frostgrave_rules.resolve.stat_rolls import take, test_of


def finds_spot(chance: Chance, who: Who, shooter: Figure, view: View) -> tuple[Figure, bool]:
    """A shot at a spot takes a Shoot Roll; any other always gets as far as its attack."""
    if not (against := view.changed(ShotQuantity.SPOT_ROLL, 0)):
        return shooter, True
    tested = take(chance, test_of(view.sheet.rules, who, shooter, Stat.SHOOT), against)
    if tested.passed and (arrow := view.flagged(ShotFlag.CRUMBLES)):
        chance.note(Consequence(kind="terrain", who=who, source=arrow.source, text="breaks the terrain at the spot"))
    return tested.figure, tested.passed


def stripped(chance: Chance, who: Who, victim: Figure, view: View, damage: int) -> Figure:
    """A figure that was hit, without what such a hit takes from it."""
    after = evolve(victim, treasure=0) if view.flagged(ShotFlag.SNATCHES) else victim
    if damage and view.flagged(ShotFlag.FREES):
        after = lift(after, [each for each in after.effects if each.lasting.controls], view.sheet.rules)
    if after is not victim:
        report(chance, who, victim, after)
    return after


def deafened(chance: Chance, view: View, who: Who, figure: Figure, distance: float | None) -> Figure:
    """A figure after the noise of a shot that was made so far from it."""
    rules = view.sheet.rules
    for source, inches in view.added(ShotQuantity.DIN_RADIUS):
        if figure.health and distance is not None and distance <= inches:
            test = test_of(rules, who, figure, Stat.WILL, name=f"Will Roll against {source}")
            tested = take(chance, test, view.changed(ShotQuantity.DIN_AGAINST, 0))
            figure = tested.figure
            if not tested.passed:
                hurt = harmed(chance, rules, who, figure, source, view.changed(ShotQuantity.DIN_DAMAGE, 0), ())
                figure = suffer(chance, who, figure, hurt, rules)
    return figure
