"""Applies one change to one figure."""

from typing import NamedTuple

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import replacing, with_best_weapon
from frostgrave_rules.model.clauses import Ending, Verb
from frostgrave_rules.model.effects import lay, lift
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.gathering import GIFT
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Effect, Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of, starting_health
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.resolve.events import Consequence, Event, tell

Spent = tuple[tuple[str, int], ...]
"""Charges that were used, by the handle of their item or effect. An effect with no charges is used up whole."""


class Alteration(NamedTuple):
    do: str
    """"slay", "dispel", "lay" a lasting effect or "lift" those so named; or "ruin", "destroy" or "dull" an item."""
    handle: str = ""
    lasting: Lasting | None = None
    casting_roll: int = USUAL_CASTING_ROLL
    caster: str = ""


class Change(NamedTuple):
    damage: int = 0
    healing: int = 0
    poison: bool = False
    spent: Spent = ()
    alterations: tuple[Alteration, ...] = ()
    toll: int = 0
    """So much of the damage is what its own roll cost, rather than what a blow did."""

    def plus(self, other: "Change") -> "Change":
        return Change(
            self.damage + other.damage,
            self.healing + other.healing,
            self.poison or other.poison,
            self.spent + other.spent,
            self.alterations + other.alterations,
            self.toll + other.toll,
        )

    @property
    def only_damage(self) -> bool:
        return not (self.healing or self.poison or self.spent or self.alterations)

    @property
    def slays(self) -> bool:
        return Alteration("slay") in self.alterations


NO_CHANGE = Change()
SUSTAINED = Alteration("sustain")
"""It marks healing that even a figure that `lives_on_blows` has."""


def apply(figure: Figure, change: Change, rules: Ruleset) -> Figure:
    """Damage comes before healing, so nothing heals a figure that the same blow fells."""
    if change == NO_CHANGE:
        return figure
    for handle, charges in change.spent:
        figure = _spend(figure, handle, charges, rules)
    standing = figure.health
    health, poisoned = max(figure.health - change.damage, 0), figure.poisoned or change.poison
    if change.alterations:
        figure = evolve(figure, health=0 if change.slays else health)
        for alteration in change.alterations:
            figure = _altered(figure, alteration, rules)
        health = min(figure.health, starting_health(figure, rules))
    if not health and standing and figure.mutations and (held := _lingering(figure, rules)):
        figure, health = lay(evolve(figure, health=1), held, rules), 1
    if change.healing and health and (SUSTAINED in change.alterations or not _lives_on_blows(figure, rules)):
        healed = min(health + change.healing, _healthiest(figure, rules))
        health, poisoned = max(health, healed), poisoned and healed <= health
    return evolve(figure, health=health, poisoned=poisoned, treasure=figure.treasure if health else 0)


def _lingering(figure: Figure, rules: Ruleset) -> Effect | None:
    lingers = sheet_of(figure, rules).view().flagged(FeatFlag.LINGERS)
    return new_effect(naming.lasting(lingers.source, rules.content)[0], USUAL_CASTING_ROLL) if lingers else None


def _lives_on_blows(figure: Figure, rules: Ruleset) -> bool:
    return bool(rules.books) and BlowFlag.LIVES_ON_BLOWS in sheet_of(figure, rules).clauses


def _healthiest(figure: Figure, rules: Ruleset) -> int:
    most = starting_health(figure, rules)
    return most - sheet_of(figure, rules).view().changed(BlowQuantity.UNHEALABLE, 0) if rules.books else most


def _altered(figure: Figure, alteration: Alteration, rules: Ruleset) -> Figure:
    item = next((each for each in figure.carried if each.handle == alteration.handle), None)
    if item and alteration.lasting:
        figure = lift(figure, [effect for effect in figure.effects if effect.on == item.id], rules)
        return lay(figure, new_effect(alteration.lasting, USUAL_CASTING_ROLL, on=item.id), rules)
    if alteration.lasting:
        effect = new_effect(alteration.lasting, alteration.casting_roll, caster=alteration.caster)
        return lay(figure, effect, rules) if figure.health else figure
    if alteration.do == "lift":
        return lift(figure, [each for each in figure.effects if each.name == alteration.handle], rules)
    if alteration.do == "dispel":
        return lift(figure, [each for each in figure.effects if each.lasting.magic], rules)
    return figure if item is None else deprived(figure, item, rules, for_good=alteration.do == "destroy")


def deprived(figure: Figure, item: Item, rules: Ruleset, *, for_good: bool = False) -> Figure:
    """The figure without the use of an item, or of the effects on it."""
    after = replacing(figure, item, None if for_good else evolve(item, ruined=True))
    after = lift(after, [effect for effect in after.effects if effect.on == item.id], rules)
    return with_best_weapon(after) if item.id == after.in_hand else after


def _spend(figure: Figure, handle: str, charges: int, rules: Ruleset) -> Figure:
    if handle.startswith(GIFT):
        _, warband, name = handle.split(":", 2)
        return lay(figure, new_effect(naming.condition(name, rules.content), USUAL_CASTING_ROLL, caster=warband), rules)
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
        for _, handle, lasting, *_ in change.alterations:
            lost = next((item for item in figure.carried if item.handle == handle and not lasting), None)
            if lost or (lasting and after.health):
                tell(
                    chance,
                    "item_ruined" if lost else "effect",
                    who,
                    f"loses its {lost}" if lost else f"now has {lasting}",
                )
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
    for effect in after.effects if after.mutations else ():
        if effect not in before.effects and has_flag(effect.lasting, FeatFlag.SPENT_LIFE):
            tell(chance, "effect", who, f"stays up for {effect}, its 1 Health standing for 0")
    if after.treasure < before.treasure:
        chance.note(Consequence(kind="drop_treasure", who=who, source="Treasure", text="drops its treasure"))


def ending(view: View, how: Ending) -> Spent:
    """The effects that this moment uses up."""
    return tuple(dict.fromkeys([(active.handle, 1) for active in view.find(how, Verb.END)]))


def must_stand(figure: Figure) -> None:
    if not figure.health:
        raise RuleViolation("Damage", f"{figure} has 0 Health and is out of the game")
