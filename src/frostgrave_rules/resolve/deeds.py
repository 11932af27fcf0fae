"""The things that magic can do. An entry names one of `DEEDS` and gives it numbers."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Fact, Flag, Verb, holds
from frostgrave_rules.model.effects import lay, lent, lift
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import ARROW, Band, Deed, Effect, Lasting, Magic, Step
from frostgrave_rules.model.sheets import Modifier, Sheet, sheet_of, starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.casting import CastingQuantity
from frostgrave_rules.model.words.spells import SpellFlag
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.aiming import Sight, ranged
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import Change, deprived
from frostgrave_rules.resolve.contests import Contest, attack_facts
from frostgrave_rules.resolve.events import Consequence, tell
from frostgrave_rules.resolve.hazards import harmed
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
            (DEEDS.get(deed.do) or _of_supplement(deed.do))(act, deed)


def _of_supplement(name: str) -> Callable[[Act, Deed], None]:
    found: Callable[[Act, Deed], None] = import_module("frostgrave_rules.resolve.more_deeds").DEEDS[name]
    return found


def shoots(magic: Magic) -> bool:
    return any(Fact.SHOT in deed.facts for deed in magic.deeds)


def harms(magic: Magic) -> bool:
    return magic.resist is not None or any(deed.facts for deed in magic.deeds)


def reads_roll(magic: Magic) -> bool:
    """Whether how well it was cast can matter."""
    return bool(magic.resist or magic.lasting) or any(deed.do != "attack" for deed in magic.deeds)


def lay_effect(act: Act) -> None:
    work, lasting = act.work, act.work.magic.lasting
    if lasting is None or (lasting.names_spell and not work.declared):
        return
    if not (act.target.health or lasting.table_wide):  # what is on the whole table outlives its caster
        return
    weapon = _weapon(act) if lasting.on_weapon else None
    on = weapon.id if weapon else ARROW if work.declared == ARROW else ""
    if lasting.on_weapon and (not on or (weapon and not _takes(weapon, lasting))):
        act.waste("for want of a weapon that can take it")
        return
    if lasting.mundane_only and _is_magic_already(act, on):
        act.waste("as what it is cast on is magic already")
        return
    spell = naming.spell(work.declared, work.rules.content) if lasting.names_spell else None
    caster = act.user.id or (str(act.user) if lasting.casting_number else "")
    effect = new_effect(lasting, _strength(act, lasting), caster=caster, on=on, spell=spell)
    after = lay(act.target, effect, work.rules)
    where = f" on its {weapon or ARROW}" if on else ""
    tell(act.chance, "effect", act.mark.who, f"{'already has' if after is act.target else 'now has'} {effect}{where}")
    act.turns_into(after)
    if lasting.table_wide:
        text = f"puts it on every figure. {lasting.summary}"
        act.chance.note(
            Consequence(kind="table_effect", who=work.who, source=effect.name, text=text, what=effect.spell)
        )


def _takes(weapon: Item, lasting: Lasting) -> bool:
    return weapon.type not in lasting.not_on and not (lasting.not_on_missiles and weapon.kind is ItemKind.MISSILE)


def _is_magic_already(act: Act, weapon: str) -> bool:
    """The weapon with this id; or, with none, the target's armour."""
    if not weapon:
        return any(item.magic for item in act.target.of_kind(ItemKind.ARMOUR))
    return weapon != ARROW and is_magic(act.target, weapon)


def _strength(act: Act, lasting: Lasting) -> int:
    """What later Will Rolls against an effect must reach."""
    against = act.work.rules.options.later_will_rolls_against
    if lasting.casting_number is None or against == "casting_roll":
        return act.progress.roll
    own = [known.casting_number for known in act.user.castable if known.spell.id == lasting.id]
    return own[0] if own and against == "own_casting_number" else lasting.casting_number


def _weapon(act: Act) -> Item | None:
    """The declared weapon, or else the one in hand. Bare hands and claws are none."""
    wanted = act.work.declared or act.target.in_hand
    return next((item for item in act.target.carried if item.id == wanted), None) or act.enchantable_hands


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


def healing(act: Act, amount: int, to_user: bool = False) -> int:
    return act.view_of(act.user if to_user else act.target).changed(CastingQuantity.HEALING_TAKEN, amount)


def _heal(act: Act, deed: Deed) -> None:
    drunk = isinstance(act.work.source, Item) and act.work.source.kind is ItemKind.POTION
    if drunk and (why := act.view_of(act.target).flagged(BlowFlag.NO_HEALING_POTIONS)):
        act.waste(f"as it is a {why.source}")
        return
    (act.change_user if deed.to_user else act.change_target)(Change(healing=healing(act, deed.amount, deed.to_user)))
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
    act.change_target(Change(healing=healing(act, given)))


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
    weapon = _weapon(act)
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
}
