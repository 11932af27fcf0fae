"""The deeds that only the supplements' spells do. `deeds` imports this when the first is asked for."""

from collections.abc import Callable, Mapping

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay, lift
from frostgrave_rules.model.magic import ARROW, Deed
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.resolve import deeds
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.resolve.deeds import hurt
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.mutating import is_spent


def _lay(act: Act, deed: Deed) -> None:
    """Put the target under the condition `what`. With an `amount`, that takes a d20 of so much or more."""
    rules = act.work.rules
    if deed.amount and rolled_for(act.chance, act.work.who, act.work.source.name) < deed.amount:
        act.waste()
    elif act.target.health:
        effect = new_effect(naming.lasting(deed.what, rules.content)[0], act.progress.roll, caster=act.user.id)
        after = lay(act.target, effect, rules)
        tell(act.chance, "effect", act.mark.who, f"{'already has' if after is act.target else 'now has'} {effect}")
        act.turns_into(after)


def _sap(act: Act, deed: Deed) -> None:
    """The user takes a dose of the condition `what` for good, which may be the death of it."""
    toll = naming.lasting(deed.what, act.work.rules.content)[0]
    act.change_user(Change(alterations=(Alteration("lay", lasting=toll),)))
    if is_spent(act.user, act.work.rules):
        act.change_user(Change(alterations=(Alteration("slay"),)))


def _heal_by_roll(act: Act, deed: Deed) -> None:
    """The Casting Roll divided by `amount`, rounded up."""
    act.change_target(Change(healing=deeds.healing(act, -(-act.progress.roll // deed.amount))))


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
        deeds.DEEDS["decay"](act, deed)
        return
    act.turns_into(
        lift(act.target, [each for each in act.target.effects if each.on == id and each.lasting.magic], rules)
    )
    if is_magic(act.target, id):
        effect = new_effect(naming.lasting(deed.what, rules.content)[0], act.progress.roll, on=id)
        tell(act.chance, "effect", act.mark.who, f"now has {effect}")
        act.turns_into(lay(act.target, effect, rules))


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
