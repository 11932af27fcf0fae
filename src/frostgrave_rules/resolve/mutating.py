"""Rolling on the mutation table, and putting the result on a figure."""

from attrs import evolve

from frostgrave_rules.catalog import mutations
from frostgrave_rules.catalog.building import FigureLike, as_figure, with_parts
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import DiceLike, RollRequest, as_dice, checked_face
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health


def roll_mutation(*, dice: DiceLike, rules: Ruleset | None = None) -> Mutation:
    """A result of Grave Mutations, from three d10: hundreds, tens and units. A 10 reads as 0, and 000 as 1000."""
    content, roller, number = as_rules(rules).content, as_dice(dice), 0
    for place in ("hundreds", "tens", "units"):
        request = RollRequest(sides=10, why=f"mutation roll ({place})")
        number = 10 * number + checked_face(roller.roll(request), request) % 10
    return mutations.mutation(number or mutations.RESULTS, content)


def mutate(figure: FigureLike, mutation: Mutation | str | int, *, rules: Ruleset | None = None) -> Figure:
    """The figure with one more mutation, given by name or by number. It keeps any damage, but does not fall."""
    rules = as_rules(rules)
    before, gained = as_figure(figure, rules), mutations.mutation(mutation, rules.content)
    after = evolve(before, mutations=(*before.mutations, gained))
    after = with_best_weapon(evolve(after, gear=with_parts(after.gear, [gained]))) if gained.part else after
    lost = starting_health(before, rules) - before.health
    return evolve(after, health=max(starting_health(after, rules) - lost, min(before.health, 1)))
