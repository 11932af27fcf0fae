"""Applies one change to one figure."""

from typing import NamedTuple

from attrs import evolve

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.clauses import Ending, Verb
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.magic import Effect
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, starting_health
from frostgrave_rules.resolve.events import Consequence, Event, tell

Spent = tuple[tuple[str, int], ...]
"""Charges that were used, by the handle of their item or effect. An effect with no charges is used up whole."""


class Change(NamedTuple):
    damage: int = 0
    healing: int = 0
    poison: bool = False
    spent: Spent = ()

    def plus(self, other: "Change") -> "Change":
        return Change(
            self.damage + other.damage,
            self.healing + other.healing,
            self.poison or other.poison,
            self.spent + other.spent,
        )

    @property
    def only_damage(self) -> bool:
        return not (self.healing or self.poison or self.spent)


NO_CHANGE = Change()


def apply(figure: Figure, change: Change, rules: Ruleset) -> Figure:
    """Damage comes before healing, so nothing heals a figure that the same blow fells."""
    if change == NO_CHANGE:
        return figure
    for handle, charges in change.spent:
        figure = _spend(figure, handle, charges, rules)
    health, poisoned = max(figure.health - change.damage, 0), figure.poisoned or change.poison
    if change.healing and health:
        healed = min(health + change.healing, starting_health(figure, rules))
        health, poisoned = max(health, healed), poisoned and healed <= health
    return evolve(figure, health=health, poisoned=poisoned, treasure=figure.treasure if health else 0)


def _spend(figure: Figure, handle: str, charges: int, rules: Ruleset) -> Figure:
    for item in figure.carried:
        if charges and item.handle == handle and item.charges:
            used = min(charges, item.charges)
            figure, charges = replacing(figure, item, evolve(item, charges=item.charges - used)), charges - used
    for effect in figure.effects:
        if charges and effect.handle == handle:
            used = min(charges, effect.charges or 1)
            figure, charges = _drain(figure, effect, used, rules), charges - used
    return figure


def _drain(figure: Figure, effect: Effect, used: int, rules: Ruleset) -> Figure:
    if effect.charges is None or effect.charges == used:
        return lift(figure, [effect], rules)
    effects = list(figure.effects)
    effects[effects.index(effect)] = evolve(effect, charges=effect.charges - used)
    return evolve(figure, effects=tuple(effects))


def suffer(chance: Chance, who: Who, figure: Figure, change: Change, rules: Ruleset) -> Figure:
    """Apply a change, and report it."""
    after = apply(figure, change, rules)
    if after is not figure and chance.reporting:
        report(chance, who, figure, after)
    return after


def report(chance: Chance, who: Who, before: Figure, after: Figure) -> None:
    if after.health != before.health:
        chance.note(Event(kind="health", who=who, value=after.health, against=before.health))
    if after.poisoned != before.poisoned:
        tell(chance, "poison", who, "is poisoned" if after.poisoned else "is cured of poison")
    left = [effect.handle for effect in after.effects]
    for effect in before.effects:
        if effect.handle in left:
            left.remove(effect.handle)
        else:
            tell(chance, "effect_ends", who, f"no longer has {effect}")
    if after.treasure < before.treasure:
        chance.note(Consequence(kind="drop_treasure", who=who, source="Treasure", text="drops its treasure"))


def ending(view: View, how: Ending) -> Spent:
    """The effects that this moment uses up."""
    return tuple(dict.fromkeys([(active.handle, 1) for active in view.find(how, Verb.END)]))


def must_stand(figure: Figure) -> None:
    if not figure.health:
        raise RuleViolation("Damage", f"{figure} has 0 Health and is out of the game")
