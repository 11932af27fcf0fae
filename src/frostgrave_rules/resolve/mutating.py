"""Rolling on the mutation table, and putting the result on a figure."""

from attrs import evolve

from frostgrave_rules.catalog import mutations
from frostgrave_rules.catalog.building import FigureLike, as_figure, with_parts
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import Dice, DiceLike, RollRequest, as_dice, checked_face
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.rules import Content, Ruleset
from frostgrave_rules.model.sheets import sheet_of, starting_health

_MOST_REROLLS = 1000


def roll_mutation(figure: FigureLike | None = None, *, dice: DiceLike, rules: Ruleset | None = None) -> Mutation:
    """A result of Grave Mutations, from three d10: hundreds, tens and units. A 10 reads as 0, and 000 as 1000.

    Args:
        figure: Whom it is for, so that a result which that figure must roll again is passed over.
    """
    rules, roller = as_rules(rules), as_dice(dice)
    if figure is None:
        return _rolled(roller, rules.content)
    facts = sheet_of(as_figure(figure, rules), rules).facts
    for _ in range(_MOST_REROLLS):
        if facts.isdisjoint((result := _rolled(roller, rules.content)).rerolled_if):
            return result
    raise BadArgument(f"the dice gave no mutation that {figure} can have in {_MOST_REROLLS} rolls")


def _rolled(roller: Dice, content: Content) -> Mutation:
    number = 0
    for place in ("hundreds", "tens", "units"):
        request = RollRequest(sides=10, why=f"mutation roll ({place})")
        number = 10 * number + checked_face(roller.roll(request), request) % 10
    return mutations.mutation(number or mutations.RESULTS, content)


def mutate(figure: FigureLike, mutation: Mutation | str | int, *, rules: Ruleset | None = None) -> Figure:
    """The figure with one more mutation, given by name or by number. It keeps any damage, but does not fall."""
    rules = as_rules(rules)
    before, gained = as_figure(figure, rules), mutations.mutation(mutation, rules.content)
    after = evolve(before, mutations=(*before.mutations, gained))
    after = (
        with_best_weapon(evolve(after, gear=with_parts(after.gear, [gained]))) if gained.part or gained.bars else after
    )
    lost = starting_health(before, rules) - before.health
    return evolve(after, health=max(starting_health(after, rules) - lost, min(before.health, 1)))
