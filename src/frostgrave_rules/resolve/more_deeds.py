"""The deeds that only the supplements' spells do. `deeds` imports this when the first is asked for."""

from collections.abc import Callable, Mapping

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.magic import Deed
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.deeds import hurt
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.side_effects import rolled_for


def _lay(act: Act, deed: Deed) -> None:
    """Put the target under the condition `what`."""
    rules = act.work.rules
    if act.target.health:
        effect = new_effect(naming.lasting(deed.what, rules.content)[0], act.progress.roll, caster=act.user.id)
        after = lay(act.target, effect, rules)
        tell(act.chance, "effect", act.mark.who, f"{'already has' if after is act.target else 'now has'} {effect}")
        act.turns_into(after)


def _heal_by_roll(act: Act, deed: Deed) -> None:
    """The Casting Roll divided by `amount`, rounded up."""
    act.change_target(Change(healing=-(-act.progress.roll // deed.amount)))


def _damage_by_margin(act: Act, deed: Deed) -> None:
    hurt(act, deed.amount * act.failed_by, f"for failing by {act.failed_by} (x{deed.amount})")


def _wager(act: Act, deed: Deed) -> None:
    """All its Health on an even die, and half of what it has on an odd one. A scroll has no die, so one is rolled."""
    natural = act.progress.natural or rolled_for(act.chance, act.mark.who, act.work.source.name)
    if natural % 2:
        act.change_target(Change(damage=-(-act.target.health // 2)))
    else:
        act.change_target(Change(healing=starting_health(act.target, act.work.rules)))


DEEDS: Mapping[str, Callable[[Act, Deed], None]] = {
    "lay": _lay,
    "wager": _wager,
    "heal_by_roll": _heal_by_roll,
    "damage_by_margin": _damage_by_margin,
}
