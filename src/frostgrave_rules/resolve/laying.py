"""Putting the target of some magic under a lasting effect."""

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect, Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.events import Consequence, tell


def put_under(act: Act, effect: Effect, where: str = "") -> None:
    after = lay(act.target, effect, act.work.rules)
    tell(act.chance, "effect", act.mark.who, f"{'already has' if after is act.target else 'now has'} {effect}{where}")
    act.turns_into(after)


def lay_effect(act: Act) -> None:
    work, lasting = act.work, act.work.magic.lasting
    if lasting is None or (lasting.names_spell and not work.declared):
        return
    if not (act.target.health or lasting.table_wide):  # what is on the whole table outlives its caster
        return
    weapon = weapon_of(act) if lasting.on_weapon else None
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
    put_under(act, effect, f" on its {weapon or ARROW}" if on else "")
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


def weapon_of(act: Act) -> Item | None:
    """The declared weapon, or else the one in hand. Bare hands and claws are none."""
    wanted = act.work.declared or act.target.in_hand
    return next((item for item in act.target.carried if item.id == wanted), None) or act.enchantable_hands


def give(act: Act, lasting: Lasting, named: Spell | None = None) -> None:
    work = act.work
    spell = named or (work.source if lasting.names_spell and isinstance(work.source, Spell) else None)
    on = (work.declared or act.target.in_hand) if lasting.on_weapon else ""
    if act.target.health:
        put_under(act, new_effect(lasting, act.progress.roll, caster=act.user.id, on=on, spell=spell))
