"""From a winning roll to damage, step by step."""

from math import prod
from typing import NamedTuple

from attrs import evolve, frozen

from frostgrave_rules.model.clauses import Clause, Ending, Fact, Flag, Quantity, Verb
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.missiles import AMMUNITION
from frostgrave_rules.model.sheets import Active, Modifier, View, changed_by
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.bodies import BodyQuantity
from frostgrave_rules.model.words.spells import SpellQuantity
from frostgrave_rules.resolve.changes import NO_CHANGE, Change, Spent, ending

_ARMOUR_OF_THE_MIND = 9
_PARTLY_ELEMENTAL = (BlowQuantity.ELEMENTAL_SHARE, BlowQuantity.DISCHARGE)
_AGAINST_ELEMENTS = (Verb.IGNORE, Verb.ADD, Verb.MULTIPLY, Verb.HALVE, Verb.ABSORB, Verb.AT_MOST)
_RESISTS = Clause(verb=Verb.ADD, to=Quantity.ELEMENTAL_DAMAGE_TAKEN)


class Defences(NamedTuple):
    """What stands between a figure and damage that has got through its Armour."""

    immunity: str = ""
    elemental: tuple[Active, ...] = ()
    general: tuple[Active, ...] = ()


def defences(target: View) -> Defences:
    immunities = target.find(Quantity.DAMAGE_TAKEN, Verb.IGNORE)

    def listed(to: Quantity, *verbs: Verb) -> tuple[Active, ...]:
        if to not in target.sheet.clauses:
            return ()
        found = [active for verb in verbs for active in target.find(to, verb)]
        # Two things that halve in the same way halve once.
        return tuple(
            {each.clause if each.clause.verb is Verb.HALVE else n: each for n, each in enumerate(found)}.values()
        )

    return Defences(
        immunities[0].source if immunities else "",
        listed(Quantity.ELEMENTAL_DAMAGE_TAKEN, *_AGAINST_ELEMENTS),
        listed(Quantity.DAMAGE_TAKEN, Verb.ADD, Verb.MULTIPLY, Verb.ABSORB, Verb.HALVE, Verb.AT_MOST),
    )


@frozen(eq=False)
class Blow:
    """All that decides the damage of one figure's attack on another, apart from its roll."""

    modifiers: tuple[Modifier, ...]
    """Damage modifiers, then the target's Armour."""
    net: int
    ablative: tuple[Active, ...] = ()
    past_armour: tuple[Modifier, ...] = ()
    multipliers: tuple[Modifier, ...] = ()
    if_any: tuple[Modifier, ...] = ()
    critical: int = 0
    critical_factor: int = 1
    critical_first: bool = False
    always_critical: bool = False
    elemental: bool = False
    elemental_share: int = 0
    """So much of a blow that is not wholly elemental is."""
    riders: tuple[Active, ...] = ()
    """Extra elemental magic damage, each used up by adding it unless it is `enduring`."""
    enduring: tuple[Active, ...] = ()
    on_any_hit: tuple[Active, ...] = ()
    """The riders that need no other damage to be done."""
    defences: Defences = Defences()
    poisons_from: int | None = None
    healing: int = 0
    wears_out: Spent = ()


def _armour(striker: View, target: View) -> list[Modifier]:
    parts = target.stat(Stat.ARMOUR)
    if piercing := striker.flagged(BlowFlag.STRIKES_WILL):
        parts = [Modifier(piercing.source, _ARMOUR_OF_THE_MIND), *target.stat(Stat.WILL)]
    if BlowQuantity.FOE_ARMOUR in striker.sheet.clauses:
        parts += striker.changes(BlowQuantity.FOE_ARMOUR, sum([each.amount for each in parts]))
    return parts


def _resisted(striker: View, target: View) -> tuple[View, tuple[Active, ...]]:
    """The target as its Armour is read against a blow that is elemental in part, and what lessens that part."""
    reading = striker.sheet.rules.options.resistance_to_part_elemental
    if reading == "nothing" or not any(map(striker.find, _PARTLY_ELEMENTAL)):
        return target, ()
    braced = target.knowing(Fact.ELEMENTAL)
    if reading == "whole_blow":
        return braced, ()
    more = braced.value(Stat.ARMOUR) - target.value(Stat.ARMOUR)
    return target, (Active(_RESISTS, -more, "Armour against the elements"),) * (more > 0)


def blow(striker: View, target: View, *, hurts: bool = True) -> Blow:
    """Gather a blow. One that does not hurt is only measured, as Push's is."""
    options = striker.sheet.rules.options
    armoured, resisting = _resisted(striker, target)
    armour = [Modifier(part.source, -part.amount) for part in _armour(striker, armoured)]
    against = [_faced(each) for each in target.find(Quantity.FOE_DAMAGE, Verb.ADD) if each.amount]
    modifiers = (*striker.added(Quantity.DAMAGE), *against, *armour)
    net = sum([each.amount for each in modifiers])
    proof = target.flagged(Flag.CRITICAL_PROOF)
    critical = target.changed(BlowQuantity.CRITICAL_DAMAGE_TAKEN, options.critical_damage)
    critical, factor = (0, 1) if proof else (critical, options.critical_multiplier)
    if not hurts:
        return Blow(modifiers, net, critical=critical, critical_factor=factor)
    if illusion := striker.flagged(Flag.ILLUSION):
        return Blow(modifiers, net, defences=Defences(illusion.source))
    discharges = tuple(striker.find(BlowQuantity.DISCHARGE, Verb.ADD))
    riders = (*striker.find(Quantity.ELEMENTAL_DAMAGE, Verb.ADD), *discharges)
    poisons = Fact.POISON in striker.facts and not target.flagged(Flag.POISON_PROOF)
    multipliers = tuple([active.modifier for active in striker.find(Quantity.DAMAGE, Verb.MULTIPLY)])
    guards = _halved(defences(target), striker)
    guards = guards._replace(elemental=(*resisting, *guards.elemental)) if resisting else guards
    return Blow(
        modifiers,
        net,
        ablative=_ablative(target) if BodyQuantity.ABLATIVE_ARMOUR in target.sheet.clauses else (),
        past_armour=tuple(striker.added(BlowQuantity.DAMAGE_PAST_ARMOUR)),
        multipliers=multipliers,
        if_any=tuple(striker.added(SpellQuantity.DAMAGE_IF_ANY)),
        critical=critical,
        critical_factor=factor,
        critical_first=options.critical_stage == "before_multipliers",
        elemental=Fact.ELEMENTAL in striker.facts,
        elemental_share=striker.changed(BlowQuantity.ELEMENTAL_SHARE, 0) * prod([it.amount for it in multipliers]),
        riders=riders,
        on_any_hit=() if options.extra_elemental_needs_damage else discharges,
        enduring=tuple(filter(_endures, riders)) if options.elemental_hammer_lasts else (),
        defences=_capped(guards, striker.ceiling(Quantity.DAMAGE), _missile_limit(striker, target)),
        poisons_from=options.poison_threshold if poisons else None,
        healing=sum([each.amount for each in striker.added(Quantity.HEALING)]),
        wears_out=ending(striker, Ending.DAMAGE),
    )


def _ablative(target: View) -> tuple[Active, ...]:
    """It adds to Armour, so the limit holds it back as it does any other resistance."""
    guards, options = target.find(BodyQuantity.ABLATIVE_ARMOUR, Verb.ABSORB), target.sheet.rules.options
    if options.armour_cap is None or not (target.sheet.figure.permanent and options.armour_cap_includes_situational):
        return tuple(guards)
    room, held = options.armour_cap - target.value(Stat.ARMOUR), []
    for guard in guards:
        held.append(guard._replace(owner=guard.owner and evolve(guard.owner, charges=min(guard.charges, room))))
        room -= held[-1].charges
    return tuple(held)


def _faced(active: Active) -> Modifier:
    return Modifier(f"facing a {active.source}", active.amount) if active.on else active.modifier


def _missile_limit(striker: View, target: View) -> Active | None:
    most = target.ceiling(BlowQuantity.MISSILE_DAMAGE_TAKEN) if Fact.MISSILE in striker.facts else None
    if most is None:
        return None
    bonuses = [*striker.find(Quantity.SHOOT, Verb.ADD), *striker.find(Quantity.DAMAGE, Verb.ADD)]
    return most._replace(amount=most.amount + sum([each.amount for each in bonuses if _is_ammunition(each)]))


def _is_ammunition(active: Active) -> bool:
    return active.on == ARROW or (isinstance(active.owner, Item) and active.owner.family == AMMUNITION)


def _halved(usual: Defences, striker: View) -> Defences:
    """A weak blow is halved before its target lessens it."""
    halving = striker.find(Quantity.DAMAGE, Verb.HALVE)[:1]
    return usual._replace(general=(*halving, *usual.general)) if halving else usual


def _capped(usual: Defences, *limits: Active | None) -> Defences:
    return usual._replace(general=(*usual.general, *filter(None, limits))) if any(limits) else usual


class Strike(NamedTuple):
    to_target: Change
    to_striker: Change
    steps: tuple[Modifier, ...]
    """They add up to the damage."""


def strike(blow: Blow, roll_name: str, total: int, critical: bool) -> Strike:
    steps, critical = [Modifier(roll_name, total), *blow.modifiers], critical or blow.always_critical
    damage = _step(steps, "as it cannot be negative", total + blow.net, max(total + blow.net, 0))
    damage, worn = _through(steps, damage, blow.ablative, ()) if blow.ablative else (damage, ())
    for source, amount in blow.past_armour:
        damage = _step(steps, source, damage, damage + amount)
    if critical and blow.critical_first:
        damage = _step(steps, "critical hit", damage, damage * blow.critical_factor + blow.critical)
    for source, factor in blow.multipliers:
        damage = _step(steps, f"{source} (x{factor})", damage, damage * factor)
    if critical and not blow.critical_first:
        damage = _step(steps, "critical hit", damage, damage * blow.critical_factor + blow.critical)
    for source, amount in blow.if_any if damage else ():
        damage = _step(steps, source, damage, damage + amount)
    riders = blow.riders if damage else blow.on_any_hit
    damage, absorbed = _taken(steps, damage, damage if blow.elemental else blow.elemental_share, riders, blow.defences)
    poison = blow.poisons_from is not None and damage >= blow.poisons_from
    to_striker = NO_CHANGE
    if riders or (damage and (blow.healing or blow.wears_out)):
        spent = tuple([(rider.handle, 1) for rider in riders if rider.handle and rider not in blow.enduring])
        spent += blow.wears_out if damage else ()
        to_striker = Change(healing=blow.healing if damage else 0, spent=spent)
    return Strike(Change(damage, 0, poison, worn + absorbed), to_striker, tuple(steps))


def _endures(rider: Active) -> bool:
    return isinstance(rider.owner, Effect) and rider.owner.lasting.endures


def harm(target: View, source: str, damage: int, spent: Spent = ()) -> Strike:
    """Damage that comes with no attack roll, and so ignores Armour. `spent` is what has been absorbed already."""
    steps = [Modifier(source, damage)]
    damage, absorbed = _taken(steps, damage, damage * (Fact.ELEMENTAL in target.facts), (), defences(target), spent)
    return Strike(Change(damage, spent=absorbed), NO_CHANGE, tuple(steps))


def _taken(
    steps: list[Modifier],
    damage: int,
    elemental: int,
    riders: tuple[Active, ...],
    defences: Defences,
    gone: Spent = (),
) -> tuple[int, Spent]:
    if defences.immunity:
        damage = _step(steps, defences.immunity, damage, 0)
    general = defences.general
    if riders:  # they are magic, and so pass whatever only stops a mundane blow
        mundane = tuple([each for each in general if Fact.MAGIC in each.clause.unless and not each.charges])
        damage, general = _through(steps, damage, mundane, gone)[0], tuple([it for it in general if it not in mundane])
    plain, elemental = max(damage - elemental, 0), min(elemental, damage)
    for rider in riders:
        elemental = _step(steps, rider.source, elemental, elemental + rider.amount)
    elemental, soaked = _through(steps, elemental, defences.elemental, gone)
    damage, shielded = _through(steps, plain + elemental, general, gone)
    return damage, soaked + shielded


def _through(steps: list[Modifier], damage: int, guards: tuple[Active, ...], gone: Spent) -> tuple[int, Spent]:
    spent: Spent = ()
    for guard in guards:
        if guard.clause.verb is Verb.ABSORB:
            absorbed = min(damage, guard.charges - sum([used for handle, used in gone if handle == guard.handle]))
            spent += ((guard.handle, absorbed),) if absorbed else ()
            left = damage - absorbed
        else:
            left = max(changed_by(damage, guard, Quantity.DAMAGE_TAKEN), 0) if damage else 0
        damage = _step(steps, guard.source, damage, left)
    return damage, spent


def _step(steps: list[Modifier], source: str, before: int, after: int) -> int:
    if after != before:
        steps.append(Modifier(source, after - before))
    return after
