"""Casting criticals: which twist a roll gives a spell, and what that does to its caster."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.criticals import Critical, Twist
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Magic
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.resolve import deeds, laying, workings
from frostgrave_rules.resolve.acts import Act, Progress, Working
from frostgrave_rules.resolve.adapting import twisted
from frostgrave_rules.resolve.asking import agrees
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.resolve.events import Consequence, tell

T = TypeVar("T")
CRITICAL_FAILURE_EXPERIENCE = 10


def critical_of(work: Working) -> Critical | None:
    return _criticals(work.rules).get(work.source.id) if work.rules.options.casting_criticals else None


@lru_cache(maxsize=64)
def _criticals(rules: Ruleset) -> dict[str, Critical]:
    """By the id of the spell."""
    by_name = {each.name: each for each in rules.content.criticals}
    return {spell.id: by_name[spell.name] for spell in rules.content.spells if spell.name in by_name}


def twist_of(work: Working, progress: Progress) -> Twist | None:
    if not progress.critical or not (critical := critical_of(work)):
        return None
    return critical.success if progress.critical > 0 else critical.failure


@lru_cache(maxsize=1024)
def as_twisted(work: Working, twist: Twist | None) -> Working:
    return work if twist is None else evolve(work, magic=twisted(work.magic, twist))


def takes_other(chance: Chance, who: Who, spell: Entry, twist: Twist) -> bool:
    return agrees(chance, who, "other_creature", spell.name, f"bring a {twist.or_brings}", advice=True)


def _attributes(twist: Twist, rules: Ruleset) -> RollTable | None:
    return next((each for each in rules.content.tables if each.name == twist.attribute), None)


def left_of(twist: Twist, rules: Ruleset) -> list[str]:
    """What not even a game or a campaign applies."""
    lacking = twist.attribute and not _attributes(twist, rules)
    return [twist.left] * bool(twist.left) + [f"The book with the {twist.attribute} is not in use."] * bool(lacking)


def endowed(chance: Chance, who: Who, figure: Figure, twist: Twist, rules: Ruleset) -> Figure:
    """The figure with an attribute that it lacks. Leaving out those that it has comes to the same as rolling again."""
    table = _attributes(twist, rules)
    traits = [naming.trait(row.gives[0], rules.content) for row in table.rows] if table else []
    if not (traits := [each for each in traits if each not in figure.traits]):
        return figure
    face = chance.throw(Die(1, len(traits)), who, f"roll on the {twist.attribute}")[0] if traits[1:] else 1
    tell(chance, "effect", who, f"rolls {face}, and gains {traits[face - 1]}")
    return evolve(figure, traits=(*figure.traits, traits[face - 1]))


def mundane_arms(figure: Figure, *more: ItemKind) -> list[Item]:
    return [each for each in figure.of_kind(ItemKind.MELEE, ItemKind.MISSILE, *more) if not is_magic(figure, each.id)]


def one_of(act: Act, things: Sequence[T], what: str) -> T:
    """One at random."""
    if len(things) == 1:
        return things[0]
    return things[act.chance.throw(Die(1, len(things)), act.work.who, f"roll for which {what}")[0] - 1]


def befall(act: Act, twist: Twist) -> None:
    """What a critical does to the caster."""
    chance, work = act.chance, act.work
    if twist.rebounds:
        act.progress = workings.on_caster(chance, work, as_twisted(work, twist).magic, act.progress)
    if twist.suffers:
        act.progress = workings.on_caster(chance, work, Magic(deeds=twist.suffers), act.progress)
    if twist.caster_gets:
        named = one_of(act, act.user.spells, "spell").spell if twist.at_random else None
        laying.give(act, twist.caster_gets, named)
    if twist.disarms and act.progress.critical < 0 and (arms := mundane_arms(act.user)):
        act.change_user(Change(alterations=(Alteration("ruin", one_of(act, arms, "weapon").handle),)))
    if twist.left:
        tell(chance, "note", work.who, f"leaves this to the players: {twist.left}")
    if twist.poisons_caster:
        act.change_user(Change(poison=not act.view_of(act.user).knowing(Fact.CASTING).flagged(Flag.POISON_PROOF)))
    for _ in range(twist.actions):
        text = "has another action"
        chance.note(Consequence(kind="extra_action", who=work.who, by=work.who, source=work.source.name, text=text))


def fail_critically(act: Act, twist: Twist, *, out_of_game: bool) -> None:
    who, text = act.work.who, f"earns its wizard {CRITICAL_FAILURE_EXPERIENCE} experience"
    tell(act.chance, "failed", who, f"fails to cast {act.work.source}")
    act.chance.note(Consequence(kind="campaign", who=who, source="Critical failure", text=text))
    works = twist.casts and not out_of_game
    act.progress = act.progress._replace(works=works, roll=act.work.rules.options.casting_floor)


def left_by(work: Working, twist: Twist, *, crowded: bool) -> list[str]:
    """What a resolver alone does not apply. `crowded` is whether the target is in a combat."""
    left = left_of(twist, work.rules) + [twist.later] * bool(twist.later)
    where = " or a ".join(["game"] * twist.needs_table + ["campaign"] * twist.needs_campaign)
    if where:
        left.append(f"without a {where}, not all of this is applied: {twist.text}.")
    if crowded and deeds.shoots(Magic(deeds=twist.also)):
        left.append("only a game lets its shot go astray in the combat.")
    if twist.attribute and not work.marks:
        left.append("only a game or a campaign rolls for the attribute.")
    return left
