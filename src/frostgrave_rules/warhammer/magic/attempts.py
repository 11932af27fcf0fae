"""Whether a wizard may cast a spell, and what that costs it and a wizard who resists."""

from typing import TypedDict

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer.battles.charms import check_acts
from frostgrave_rules.warhammer.battles.regiments import Regiment, as_regiment
from frostgrave_rules.warhammer.magic.fumbles import MOST_ABOVE, Risk, risk
from frostgrave_rules.warhammer.magic.spells import Spell, acts_of, spell
from frostgrave_rules.warhammer.magic.talismans import after_casting
from frostgrave_rules.warhammer.magic.wizards import MOST_ENERGY, Wizard, checked_wizard, spend
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_SECTION = "Casting Spells"


class Circumstances(TypedDict, total=False):
    """What `cast` can be told."""

    distance: float
    times: int
    """The balls, turns or the like that are paid for."""
    choice: str | None
    prepared: int
    """The phases spent preparing; by default, enough."""
    daylight: bool
    enhance: int
    defence: int
    """The energy with which a wizard target tries to annihilate it."""
    in_cover: bool
    held_by: int
    """For a door, the Mastery of a wizard whose spell holds it."""


@frozen(kw_only=True)
class Attempt:
    """A legal casting, with both wizards as they are once they have paid."""

    spell: Spell
    wizard: Wizard
    defender: Wizard | None
    target: Regiment | None
    on_self: bool
    times: int
    energy: int
    annihilated: bool
    sheltered: bool
    """Cover keeps it from the target."""
    risk: Risk
    rules: Ruleset


def attempt(caster: object, name: str, target: object, rules: object, told: Circumstances) -> Attempt:
    rules, wizard = checked_rules(rules), checked_wizard("the caster", caster)
    cast = spell(name, choice=told.get("choice"), rules=rules)
    daylight = _checks.switch("daylight", told.get("daylight", True))
    _check_wizard(wizard, cast)
    _check_moment(cast, wizard, daylight, told)
    least, most = (cast.least, cast.most or max(wizard.level, 1)) if cast.per else (1, 1)
    times = _checks.whole(f"times, for {cast.name},", told.get("times", least), least, most)
    listed = (cast.energy if daylight else cast.energy_in_the_dark or cast.energy) + cast.each * times
    energy = listed + _checks.whole("enhance", told.get("enhance", 0), 0, MOST_ENERGY)
    defence = _checks.whole("defence", told.get("defence", 0), 0, MOST_ENERGY)
    on_self = target is caster or (target is None and cast.on in ("self", "anyone"))
    defender = checked_wizard("the target", target) if isinstance(target, Wizard) and not on_self else None
    if defence and not defender:
        raise RuleViolation("Innate Magical Abilities", "only a target that is a wizard can annihilate a spell")
    paid = evolve(
        spend(wizard, energy, life=energy + listed * cast.necromancy),
        talismans=None if wizard.talismans is None else after_casting(wizard.talismans, cast),
        resting=cast.rest,
        cast_today=(*wizard.cast_today, *[cast.name] * cast.daily),
    )
    defender = defender and spend(defender, defence, life=defence)
    owner = paid if on_self else defender
    unit = owner.figure if owner else None if target is None else as_regiment("target", target, rules)
    _check_target(cast, unit, on_self)
    check_acts(acts_of(cast), wizard.figure, None if on_self else unit)
    above = min(max(cast.level - wizard.level, 0), MOST_ABOVE)
    return Attempt(
        spell=cast,
        wizard=paid,
        defender=defender,
        target=unit,
        on_self=on_self,
        times=times,
        energy=energy,
        annihilated=2 * defence >= energy,
        sheltered=_checks.switch("in_cover", told.get("in_cover", False)) and cast.spares_cover,
        risk=risk(str(wizard), wizard.figure.wounds_carried, cast.name in wizard.untried, above),
        rules=rules,
    )


def _check_wizard(wizard: Wizard, cast: Spell) -> None:
    unknown = cast.level > wizard.level if wizard.spells is None else cast.name not in wizard.spells
    for barred, why in (
        (unknown, "has not learnt it"),
        (cast.necromancy and not wizard.necromancer, "is not a Necromancer"),
        (cast.evil and not wizard.evil, "is not evil"),
        (wizard.resting, f"must rest for {wizard.resting} more"),
        (cast.name in wizard.cast_today, "has cast it today"),
    ):
        if barred:
            raise RuleViolation(_SECTION, f"{wizard} cannot cast {cast.name}, as it {why}")


def _check_moment(cast: Spell, wizard: Wizard, daylight: bool, told: Circumstances) -> None:
    if cast.light == ("dark" if daylight else "day"):
        raise RuleViolation(_SECTION, f"{cast.name} cannot be cast in {'daylight' if daylight else 'the dark'}")
    if _checks.whole("prepared", told.get("prepared", cast.prepare), 0, 10_000) < cast.prepare:
        raise RuleViolation("Time to Prepare", f"{cast.name} takes {cast.prepare} {cast.prepare_in} to prepare")
    inches = _checks.number("distance", told.get("distance", 0), 0, 100_000)
    reach = cast.reach and cast.reach * (wizard.level if cast.reach_per == "mastery" else 1)
    if reach is not None and inches > reach:
        raise RuleViolation(_SECTION, f'{cast.name} reaches {reach:g}", not {inches:g}"')
    if held_by := _checks.whole("held_by", told.get("held_by", 0), 0, 30):
        if not cast.opens_doors:
            raise BadArgument(f"held_by is for a spell that opens doors, and {cast.name} does not")
        if held_by >= wizard.level:
            raise RuleViolation(_SECTION, f"{cast.name} needs a higher Mastery than the {held_by} that holds the door")


def _check_target(cast: Spell, unit: Regiment | None, on_self: bool) -> None:
    for wrong, why in (
        (cast.on == "nobody" and unit, "takes no target here"),
        (cast.on == "self" and not on_self, "is only for the wizard who casts it"),
        (cast.on in ("other", "corpse", "enemy") and (on_self or not unit), "needs someone else as its target"),
        (cast.on == "unit" and not unit, "needs a target"),
        (cast.on in ("anyone", "other", "corpse") and unit and unit.models > 1, "is for one figure"),
    ):
        if wrong:
            raise RuleViolation(_SECTION, f"{cast.name} {why}")
