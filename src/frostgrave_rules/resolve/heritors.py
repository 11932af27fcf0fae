"""A Heritor's abilities, tried alone or before a shot."""

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.aiming import Cover, Sight
from frostgrave_rules.resolve.changes import must_stand, suffer
from frostgrave_rules.resolve.events import Consequence, Event, cast_list, tell
from frostgrave_rules.resolve.results import RollResult, account

FAR_OFF = 6
_BOWS = ("Bow", "Crossbow")
_SHOT_DAMAGE = 3.0
"""About what a shot does on average, for the advice."""


def utilize(figure: FigureLike, ability: str, *, dice: DiceLike, rules: Ruleset | None = None) -> RollResult:
    """A Heritor's Utilization Roll, with its Blood Burn. The figure that comes back counts the attempt.

    An ability that lasts, such as Mystic Energy, is laid on it; what any other does is left to the caller. Fights,
    shots, spells and Stat Rolls make their own Utilization Rolls, as decisions of the kind "utilize".
    """
    rules, chance = as_rules(rules), Chance.of(dice, None)
    figure = as_figure(figure, rules)
    must_stand(figure)
    sheet, (who,) = sheet_of(figure, rules), cast_list(("figure", figure))
    known = [each for each in sheet.triggers if each.trigger.utilization]
    wanted = key(ability) if isinstance(ability, str) else None
    primed = next((it for it in known if wanted in (key(it.source), key(it.source.partition(" (")[0]))), None)
    if primed is None:
        has = ", ".join(dict.fromkeys(each.source for each in known)) or "none"
        raise RuleViolation("Heritor Abilities", f"{figure} has no ability {shown(ability)} to roll for; it has {has}")
    if (attempt := utilizing.next_attempt(who, sheet, primed)) is None:
        raise RuleViolation(
            "Blood Burn", f"{figure} has made the {utilizing.MOST_ATTEMPTS} attempts that a turn allows"
        )
    works, cost = utilizing.make(chance, sheet, attempt)
    if works and primed.trigger.to == "self" and primed.trigger.then.gives:
        cost = cost.plus(utilizing.boon(primed, rules))
    elif works:
        chance.note(Consequence(kind="ability", who=who, source=primed.source, text="has the use of it"))
    after = suffer(chance, who, figure, cost, rules)
    total = next(each.value for each in chance.log if isinstance(each, Event) and each.kind == "roll")
    return RollResult(success=works, total=total, damage=cost.damage, figure=after, **account(chance, ()))


def before_shot(
    chance: Chance, rules: Ruleset, who: tuple[Who, Who], shooter: Figure, target: Figure, sight: Sight, weapon: Item
) -> tuple[Figure, Figure, Sight | None]:
    """The two figures after their abilities, and what then lies between them; None if the shot comes to nothing."""
    hidden = sum([each.amount for each in sight._replace(hasty=False).defence(rules.options)])
    facts = [
        Fact.SHOT,
        *[HeritorFact.BOWSHOT] * (weapon.type in _BOWS),
        *[HeritorFact.IN_COVER] * (sight.cover is not Cover.NONE),
    ]
    facts += [HeritorFact.FAR_OFF] * (sight.distance is None or sight.distance >= FAR_OFF)
    if hidden:
        shooter, clear = utilizing.any_works(chance, rules, who[0], shooter, [*facts, Fact.ATTACKING], hidden)
        sight = sight._replace(cover=Cover.NONE, intervening=0) if clear else sight
    if not shooter.health:
        return shooter, target, None
    target, stopped = utilizing.any_works(chance, rules, who[1], target, [*facts, Fact.DEFENDING], _SHOT_DAMAGE)
    if stopped:
        tell(chance, "winner", who[0], f"misses {who[1]}")
    return shooter, target, None if stopped or not target.health else sight
