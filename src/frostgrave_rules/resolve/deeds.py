"""The things that magic can do. An entry names one of `DEEDS` and gives it numbers."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Fact, Flag, Verb, holds
from frostgrave_rules.model.effects import lent, lift
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.magic import Band, Deed, Magic, Step
from frostgrave_rules.model.sheets import Modifier, Sheet, sheet_of, starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.casting import CastingQuantity
from frostgrave_rules.model.words.spells import SpellFlag
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.aiming import Sight, ranged
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import Alteration, Change, deprived
from frostgrave_rules.resolve.contests import Contest, attack_facts
from frostgrave_rules.resolve.events import Consequence, tell
from frostgrave_rules.resolve.hazards import harmed
from frostgrave_rules.resolve.laying import put_under, weapon_of
from frostgrave_rules.resolve.mutating import is_spent
from frostgrave_rules.resolve.results import Winner

BANISHING_FACTOR = 3
_MEASURES = {"shove": "Inches of push", "taint": "Points through Armour"}
"""What the attacks that do no damage work out instead."""


def do(act: Act, step: Step) -> None:
    for deed in act.work.magic.at(step):
        if deed.when or deed.unless:
            facts = act.view_of(act.target).facts
            if not holds(deed, facts):
                continue
        if not deed.variant or deed.variant == (act.work.declared or act.work.magic.variants[0].name):
            DEEDS[deed.do](act, deed)


def shoots(magic: Magic) -> bool:
    return any(Fact.SHOT in deed.facts for deed in magic.deeds)


def harms(magic: Magic) -> bool:
    return magic.resist is not None or any(deed.facts for deed in magic.deeds)


def reads_roll(magic: Magic) -> bool:
    """Whether how well it was cast can matter."""
    return bool(magic.resist or magic.lasting) or any(deed.do != "attack" for deed in magic.deeds)


@lru_cache(maxsize=4096)
def _contest(
    first: Who, user: Sheet, second: Who, target: Sheet, sight: Sight, deed: Deed, source: str, facts: tuple[str, ...]
) -> Contest:
    view = user.view(Fact.ATTACK, Fact.ATTACKING, *deed.facts, *facts, *target.as_foe, using=())
    view = view.knowing(*attack_facts(view))
    return ranged(first, view, [Modifier(source, deed.amount)], second, target, sight, measures=_MEASURES.get(deed.do))


def contest(act: Act, deed: Deed) -> Contest:
    work, mark, attacker = act.work, act.mark, act.user
    if deed.splash is not None and mark is not work.marks[0]:
        deed = evolve(deed, amount=deed.splash)
    attacker = lent(attacker, deed.clauses, work.source, work.source.name)
    user, target = sheet_of(attacker, work.rules), sheet_of(act.target, work.rules)
    return _contest(work.who, user, mark.who, target, mark.sight, deed, work.source.name, work.facts)


def _strike(act: Act, deed: Deed) -> Change:
    won, to_user, to_target = contests.play(act.chance, contest(act, deed))
    act.hit = won is Winner.ATTACKER
    act.change_user(to_user)
    return to_target


def _attack(act: Act, deed: Deed) -> None:
    """If it does damage, `what` is left to the table: for `inches`, or else an inch for each point."""
    act.change_target(change := _strike(act, deed))
    if deed.what and change.damage and act.target.health:
        _table(act, evolve(deed, inches=deed.inches or change.damage))


def _shove(act: Act, deed: Deed) -> None:
    change = _strike(act, deed)
    act.change_target(change._replace(damage=change.toll))
    if inches := change.damage - change.toll:
        _table(act, Deed(do="table", what="move", inches=inches, text=f"is pushed away from {act.work.who}"))


def _taint(act: Act, deed: Deed) -> None:
    """An attack whose poison works if it gets through Armour, but which does no damage."""
    change = _strike(act, deed)
    takes = change.damage > change.toll and not act.view_of(act.target).flagged(Flag.POISON_PROOF)
    act.change_target(change._replace(damage=change.toll, poison=takes))


def hurt(act: Act, damage: int, source: str = "") -> None:
    if not act.target.health:
        return
    work = act.work
    if act.user.effects and not act.mark.is_user and (why := act.view_of(act.user).flagged(SpellFlag.HARMLESS)):
        tell(act.chance, "note", act.mark.who, f"takes no damage, because of {why.source}")
        return
    source = source or work.source.name
    act.change_target(
        harmed(act.chance, work.rules, act.mark.who, act.target, source, damage, [Fact.MAGIC, *work.facts])
    )


def _damage(act: Act, deed: Deed) -> None:
    hurt(act, deed.amount)


def _damage_by_roll(act: Act, deed: Deed) -> None:
    hurt(act, act.progress.roll, "Casting Roll")


def _slay(act: Act, deed: Deed) -> None:
    act.change_target(Change(damage=act.target.health))


def _banish(act: Act, deed: Deed) -> None:
    """A target whose Will is `amount` or less falls. A stronger one suffers by its margin of failure."""
    if act.view_of(act.target).value(Stat.WILL) <= deed.amount:
        _slay(act, deed)
    else:
        hurt(act, BANISHING_FACTOR * act.failed_by, f"for failing by {act.failed_by} (x{BANISHING_FACTOR})")


def _healing(act: Act, amount: int, to_user: bool = False) -> int:
    return act.view_of(act.user if to_user else act.target).changed(CastingQuantity.HEALING_TAKEN, amount)


def _heal(act: Act, deed: Deed) -> None:
    drunk = isinstance(act.work.source, Item) and act.work.source.kind is ItemKind.POTION
    if drunk and (why := act.view_of(act.target).flagged(BlowFlag.NO_HEALING_POTIONS)):
        act.waste(f"as it is a {why.source}")
        return
    (act.change_user if deed.to_user else act.change_target)(Change(healing=_healing(act, deed.amount, deed.to_user)))
    if act.target.poisoned and not deed.to_user and act.work.rules.options.healing_cures_the_unhurt:
        act.turns_into(evolve(act.target, poisoned=False))


def _transfer(act: Act, deed: Deed) -> None:
    """The user gives up to `amount` of its own Health, and keeps the last point unless it chooses otherwise."""
    most = min(deed.amount, act.user.health, starting_health(act.target, act.work.rules) - act.target.health)
    usual = min(most, act.user.health - 1)
    question = f"give {act.mark.who} how much Health?"
    decision = Decision(
        kind="transfer",
        who=act.work.who,
        question=question,
        answers=tuple(range(most + 1)),
        default=usual,
        advice=usual,
    )
    given = int(act.chance.choose(decision))
    act.change_user(Change(damage=given))
    act.change_target(Change(healing=_healing(act, given)))


def _restore(act: Act, deed: Deed) -> None:
    rules = act.work.rules
    cured = lift(act.target, filter(_only_weakens, act.target.effects), rules)
    act.turns_into(evolve(cured, health=starting_health(cured, rules), poisoned=False))


def _only_weakens(effect: Effect) -> bool:
    on_stats = [clause for clause in effect.lasting.clauses if clause.to in list(Stat)]
    lowering = [clause for clause in on_stats if clause.amount < 0 or clause.verb is Verb.AT_MOST]
    return bool(lowering) and lowering == on_stats and effect.lasting.magic and not effect.lasting.table_wide


def _lift(act: Act, effects: list[Effect]) -> None:
    act.turns_into(lift(act.target, effects, act.work.rules))


def _end(act: Act, deed: Deed) -> None:
    _lift(
        act, [effect for effect in act.target.effects if deed.what in (effect.lasting.name, effect.lasting.counts_as)]
    )


def _nullify(act: Act, deed: Deed) -> None:
    _lift(act, [effect for effect in act.target.effects if effect.lasting.magic])


def _dispel(act: Act, deed: Deed) -> None:
    declared = act.work.declared
    open_to_it = [each for each in act.target.effects if each.lasting.magic and declared in ("", each.lasting.id)]
    by_name = {
        f"{each} ({each.on.partition(':')[2] or each.on})" if each.on else each.name: each for each in open_to_it
    }
    if not by_name:
        act.waste("for want of a spell to end")
        return
    latest = list(by_name)[-1]
    decision = Decision(
        kind="dispel", who=act.work.who, question="end which?", answers=tuple(by_name), default=latest, advice=latest
    )
    _lift(act, [by_name[str(act.chance.choose(decision))]])


def _decay(act: Act, deed: Deed) -> None:
    weapon = weapon_of(act)
    if weapon is None and not act.work.declared:  # a creature with a bow holds no melee weapon
        weapon = next((item for item in act.target.carried if item.range), None)
    if weapon is None or is_magic(act.target, weapon.id):
        act.waste("for want of a mundane weapon")
        return
    tell(act.chance, "item_ruined", act.mark.who, f"loses its {weapon}")
    act.turns_into(deprived(act.target, weapon, act.work.rules))


def _drop_treasure(act: Act, deed: Deed) -> None:
    act.turns_into(evolve(act.target, treasure=max(act.target.treasure - deed.amount, 0) if deed.amount else 0))


def _table(act: Act, deed: Deed) -> None:
    source, what = act.work.source.name, act.work.declared
    act.chance.note(
        Consequence(kind=deed.what, who=act.mark.who, source=source, text=deed.text, inches=deed.inches, what=what)
    )


def _summon(act: Act, deed: Deed) -> None:
    _arrives(act, deed, _reached(deed.bands, act.progress.margin) if deed.bands else deed.what or act.work.declared)


def _summon_at_random(act: Act, deed: Deed) -> None:
    _arrives(act, deed, _reached(deed.bands, rolled_for(act.chance, act.work.who, "what appears")))


def _reached(bands: tuple[Band, ...], number: int) -> str:
    return next((band for band in reversed(bands) if number >= band.least), bands[0]).gives


def _arrives(act: Act, deed: Deed, creature: str) -> None:
    source = act.work.source.name
    creature = creature or "A figure of the caster's choice"
    act.chance.note(
        Consequence(kind="summon", who=act.mark.who, source=source, text=deed.text, inches=deed.inches, what=creature)
    )


def _lay(act: Act, deed: Deed) -> None:
    """Put the target under the condition `what`. With an `amount`, that takes a d20 of so much or more."""
    rules = act.work.rules
    if deed.amount and rolled_for(act.chance, act.work.who, act.work.source.name) < deed.amount:
        act.waste()
    elif act.target.health:
        put_under(act, new_effect(naming.lasting(deed.what, rules.content)[0], act.progress.roll, caster=act.user.id))


def _sap(act: Act, deed: Deed) -> None:
    """The user takes a dose of the condition `what` for good, which may be the death of it."""
    toll = naming.lasting(deed.what, act.work.rules.content)[0]
    act.change_user(Change(alterations=(Alteration("lay", lasting=toll),)))
    if is_spent(act.user, act.work.rules):
        act.change_user(Change(alterations=(Alteration("slay"),)))


def _heal_by_roll(act: Act, deed: Deed) -> None:
    """The Casting Roll divided by `amount`, rounded up."""
    act.change_target(Change(healing=_healing(act, -(-act.progress.roll // deed.amount))))


def _damage_by_margin(act: Act, deed: Deed) -> None:
    hurt(act, deed.amount * act.failed_by, f"for failing by {act.failed_by} (x{deed.amount})")


def _wager(act: Act, deed: Deed) -> None:
    """All its Health on an even die, and half of what it has on an odd one. A scroll has no die, so one is rolled."""
    natural = act.progress.natural or rolled_for(act.chance, act.mark.who, act.work.source.name)
    if natural % 2:
        act.change_target(Change(damage=-(-act.target.health // 2)))
    else:
        act.change_target(Change(healing=starting_health(act.target, act.work.rules)))


def _mend(act: Act, deed: Deed) -> None:
    """Cure one permanent injury, of the user's choice."""
    if names := tuple(dict.fromkeys(each.name for each in reversed(act.target.injuries))):
        question = f"cure which of {act.mark.who}'s injuries?"
        choice = Decision(
            kind="mend", who=act.work.who, question=question, answers=names, default=names[0], advice=names[0]
        )
        name, kept = act.chance.choose(choice), list(act.target.injuries)
        kept.remove(next(each for each in kept if each.name == name))
        tell(act.chance, "note", act.mark.who, f"is rid of its {name}")
        act.becomes(evolve(act.target, injuries=tuple(kept)))


def _spoil(act: Act, deed: Deed) -> None:
    """A mundane weapon is destroyed. A magic one loses what was cast on it, and is put under the condition `what`."""
    rules, id = act.work.rules, act.work.declared or act.target.in_hand
    if not is_magic(act.target, id) or id == ARROW:
        _decay(act, deed)
        return
    act.turns_into(
        lift(act.target, [each for each in act.target.effects if each.on == id and each.lasting.magic], rules)
    )
    if is_magic(act.target, id):
        put_under(act, new_effect(naming.lasting(deed.what, rules.content)[0], act.progress.roll, on=id))


def _poison(act: Act, deed: Deed) -> None:
    if not act.view_of(act.target).flagged(Flag.POISON_PROOF):
        act.change_target(Change(poison=True))


def _draw_poison(act: Act, deed: Deed) -> None:
    """The user regains `amount` Health, if there was any to draw."""
    if not act.target.poisoned:
        act.waste("for want of any poison")
        return
    tell(act.chance, "note", act.mark.who, "is no longer poisoned")
    act.turns_into(evolve(act.target, poisoned=False))
    act.change_user(Change(healing=deed.amount))


DEEDS: Mapping[str, Callable[[Act, Deed], None]] = {
    "attack": _attack,
    "shove": _shove,
    "taint": _taint,
    "damage": _damage,
    "damage_by_roll": _damage_by_roll,
    "slay": _slay,
    "banish": _banish,
    "heal": _heal,
    "transfer": _transfer,
    "restore": _restore,
    "end": _end,
    "nullify": _nullify,
    "dispel": _dispel,
    "decay": _decay,
    "drop_treasure": _drop_treasure,
    "table": _table,
    "summon": _summon,
    "summon_at_random": _summon_at_random,
    "poison": _poison,
    "draw_poison": _draw_poison,
    "lay": _lay,
    "sap": _sap,
    "mend": _mend,
    "spoil": _spoil,
    "wager": _wager,
    "heal_by_roll": _heal_by_roll,
    "damage_by_margin": _damage_by_margin,
}
