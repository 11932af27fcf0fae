"""The deeds that only the supplements' spells do. `deeds` imports this when the first is asked for."""

from collections.abc import Callable, Mapping

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.magic import Deed
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.deeds import hurt
from frostgrave_rules.resolve.events import tell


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


DEEDS: Mapping[str, Callable[[Act, Deed], None]] = {
    "lay": _lay,
    "heal_by_roll": _heal_by_roll,
    "damage_by_margin": _damage_by_margin,
}
