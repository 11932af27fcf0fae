"""Rolling on the mutation table, and putting the result on a figure."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve

from frostgrave_rules.catalog import mutations, naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, FigureLike, as_figure, new_effect, with_parts
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import Dice, DiceLike, RollRequest, as_dice, checked_face
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import NOWHERE, Figure
from frostgrave_rules.model.magic import Category, Spell
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.rules import Content, Ruleset
from frostgrave_rules.model.sheets import sheet_of, starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.mutations import MutationFlag, MutationQuantity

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


def rollable_spells(rules: Ruleset) -> list[Spell]:
    """The core book's that can be cast in a game."""
    between = {Category.BEFORE_GAME, Category.AFTER_GAME}
    return [it for it in rules.content.spells if it.id.startswith("core:") and not between.issuperset(it.categories)]


def tattooed(figure: Figure, pick: Callable[[str, int], int], rules: Ruleset) -> Figure:
    """The figure with a spell for each tattoo that lacks one. `pick` rolls for one of so many, counted from 0."""
    blank = Counter(each.name for each in figure.mutations if has_flag(each, MutationFlag.TATTOOED))
    for name in (blank - Counter(each.lasting.name for each in figure.effects)).elements():
        spells, word = rollable_spells(rules), naming.lasting(name, rules.content)[0]
        spell = spells[pick(f"roll for the spell of {name}", len(spells))]
        figure = lay(figure, new_effect(word, USUAL_CASTING_ROLL, spell=spell), rules)
    return figure


def is_spent(figure: Figure, rules: Ruleset) -> bool:
    """Whether its Will has sunk far enough to kill it. Items and passing effects do not count."""
    lasting = tuple([each for each in figure.effects if each.lasting.stays])
    view = sheet_of(evolve(figure, items=(), effects=lasting, situation=NOWHERE), rules).view()
    return any(view.value(Stat.WILL) <= each.amount for each in view.find(MutationQuantity.DIES_AT_WILL))
