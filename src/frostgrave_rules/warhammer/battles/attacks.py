"""The blows that one model strikes in hand-to-hand combat, and the Initiative at which it strikes them."""

from collections.abc import Iterator
from typing import NamedTuple

from frostgrave_rules.warhammer.battles.blows import Blow, blow
from frostgrave_rules.warhammer.battles.charms import forbidden
from frostgrave_rules.warhammer.battles.creatures import Bane, Creature, Weapon, weapon_named
from frostgrave_rules.warhammer.battles.regiments import Regiment, stat, wounds_each
from frostgrave_rules.warhammer.results import Modifier, Throw, modifiers
from frostgrave_rules.warhammer.rules import LEVELS, Ruleset

STAND_IN = (
    "The Attack Chart, which our text lacks. This rests on a stand-in of our own: 4+ between equals, a point either "
    "way for every two levels of Weaponskill, from 2+ to 6+. Give your book's as attack_chart."
)
_PIKE = 4
_FIRST = 100
"""More Initiative than anyone has."""


class Stance(NamedTuple):
    """What is true of a model as it strikes."""

    charging: bool = False
    flanked: bool = False
    drained: int = 0
    free: bool = False
    """The enemy has turned its back."""
    wounded: bool = False
    """Since the fight began, which breaks some spells."""
    faded: tuple[bool, ...] = (False, False)
    """Whether its own charms that can wear off have done so, and then its enemy's."""


class Attack(NamedTuple):
    """The first of `number` blows comes at its Initiative, and each of the rest a level lower."""

    who: str
    initiative: int
    reasons: tuple[Modifier, ...]
    number: int
    blow: Blow

    def __str__(self) -> str:
        reasons = f" ({', '.join(map(str, self.reasons))})" if self.reasons else ""
        return f"{self.who}, {self.number} a model from Initiative {self.initiative}{reasons}: {self.blow}"


class _Fighter(NamedTuple):
    """A rider, a mount or a head."""

    who: str
    creature: Creature
    weapon: Weapon
    weaponskill: int
    strength: int
    initiative: int
    attacks: int
    banes: tuple[Bane, ...]


def score_to_hit(attacker: int, defender: int, rules: Ruleset) -> int:
    attacker, defender = (min(max(level, 1), LEVELS) for level in (attacker, defender))
    if rules.attack_chart:
        return rules.attack_chart[attacker - 1][defender - 1]
    return min(max(4 - int((attacker - defender) / 2), 2), 6)


def attacks(unit: Regiment, enemy: Regiment, stance: Stance, rules: Ruleset) -> Iterator[Attack]:
    if any(charm.unopposed for charm in enemy.charms):
        return
    for plain in _fighters(unit, stance, rules):
        fighter = _enchanted(plain, unit, enemy, stance)
        if fighter.attacks > 0 and not (fighter.creature is unit.creature and forbidden(unit, "striking")):
            reasons = _to_initiative(fighter, unit, enemy, stance, rules)
            initiative = fighter.initiative + sum(each.amount for each in reasons)
            yield Attack(fighter.who, initiative, reasons, fighter.attacks, _blow(fighter, unit, enemy, stance, rules))


def _fighters(unit: Regiment, stance: Stance, rules: Ruleset) -> Iterator[_Fighter]:
    for creature in filter(None, (unit.creature, unit.mount)):
        rider = creature is unit.creature
        who, weapon = (unit.name, unit.weapon) if rider else (f"{unit}'s {creature.name}", weapon_named("Unarmed"))
        more = weapon.strength - stance.drained * (creature is unit.body)
        for head in creature.heads:
            skill = head.weaponskill or rules.value(f"{creature.name} {head.name} Weaponskill")
            strength = head.strength or rules.value(f"{creature.name} {head.name} Strength")
            named = f"{who}'s {head.name}"
            yield _Fighter(named, creature, weapon, skill, strength + more, head.initiative, head.attacks, head.banes)
        if count := stat(creature, "attacks", rules):
            own = () if "bites_when_unarmed" in creature.traits and weapon.kind != "none" else creature.banes
            skill = stat(creature, "weaponskill", rules) + weapon.weaponskill
            line = creature.stats.strength + more, stat(creature, "initiative", rules), count + weapon.attacks
            yield _Fighter(who, creature, weapon, skill, *line, (*own, *weapon.banes))


def _enchanted(fighter: _Fighter, unit: Regiment, enemy: Regiment, stance: Stance) -> _Fighter:
    """Magic raises Strength and Attacks before it multiplies them. Two such spells give the better, not both."""
    if fighter.creature is not unit.creature:
        return fighter
    weapon, charms = fighter.weapon, [each for each in unit.charms if not (stance.wounded and each.until_wounded)]
    floor = max([weapon.least_strength, *[each.strength for each in charms]])
    strength = max(fighter.strength, floor - stance.drained)
    count = max(fighter.attacks, weapon.least_attacks)
    count += sum(more for kind, more in weapon.attacks_against if enemy.body.is_any((kind,)))
    return fighter._replace(
        strength=strength * max([each.times_strength for each in charms if unit.frenzied], default=1),
        attacks=count * max([each.times_attacks for each in charms], default=1),
    )


def _length(creature: Creature, weapon: Weapon, flying: bool) -> int:
    if flying:
        return _PIKE
    if "monster" not in creature.kinds:
        return weapon.length
    return 1 if weapon.kind == "none" else _PIKE if weapon.length else 2


def _is_light(fighter: _Fighter) -> bool:
    """A big monster's light sword is as clumsy as any other."""
    return fighter.weapon.kind == "light" and fighter.creature.is_any(("man_sized",))


def _is_lancer(fighter: _Fighter, stance: Stance) -> bool:
    return stance.charging and (fighter.weapon.kind == "lance" or "horns" in fighter.creature.traits)


def _flank(stance: Stance, what: str, rules: Ruleset) -> tuple[int, str]:
    return -2 * (stance.flanked and rules.option("flank_penalty") == what), "attacked in the flank"


def _to_initiative(
    fighter: _Fighter, unit: Regiment, enemy: Regiment, stance: Stance, rules: Ruleset
) -> tuple[Modifier, ...]:
    lancer, skirmishers = _is_lancer(fighter, stance), enemy.order == "skirmish"
    reach = _length(fighter.creature, fighter.weapon, unit.flying)
    return modifiers(
        (int(stance.charging and (not lancer or bool(rules.option("lance_stacks")))), "charging"),
        (int(lancer), "lance"),
        (int(reach > _length(enemy.creature, enemy.weapon, enemy.flying)), "longer weapon"),
        (int(skirmishers and _is_light(fighter)), "light weapon against skirmishers"),
        (-(skirmishers and fighter.weapon.kind == "heavy"), "heavy weapon against skirmishers"),
        (4 * (unit.frenzied and fighter.creature is unit.creature), "Frenzy"),
        (4 * unit.flying, "flying"),
        (fighter.weapon.initiative, fighter.weapon.name),
        *[(_FIRST * charm.strikes_first, charm.name) for charm in unit.charms],
        _flank(stance, "initiative", rules),
    )


def _blow(fighter: _Fighter, unit: Regiment, enemy: Regiment, stance: Stance, rules: Ruleset) -> Blow:
    weapon, skirmishers = fighter.weapon, enemy.order == "skirmish"
    clumsy = weapon.kind == "heavy" and (skirmishers or rules.option("heavy_weapon_penalty") == "everyone")
    to_hit = modifiers(
        (int(skirmishers and _is_light(fighter)), "light weapon against skirmishers"),
        (-clumsy, "heavy weapon"),
        (2 * (unit.frenzied and fighter.creature is unit.creature), "Frenzy"),
        (-enemy.flying, "flying enemy"),
        (weapon.to_hit, weapon.name),
        *[(charm.to_hit, charm.name) for charm in unit.charms],
        *[(charm.to_be_hit, charm.name) for charm in enemy.charms],
        _flank(stance, "to_hit", rules),
    )
    to_kill = modifiers(
        (int(_is_lancer(fighter, stance)), "lance"),
        (int(weapon.kind == "heavy"), "heavy weapon"),
        (int("monster" in fighter.creature.kinds and weapon.kind != "none" and fighter.strength >= 4), "armed monster"),
        (-(enemy.order == "shock" and _is_light(fighter)), "light weapon against shock troops"),
        (weapon.to_kill, weapon.name),
        _flank(stance, "to_kill", rules),
    )
    defence = stat(enemy.body, "weaponskill", rules) + enemy.weapon.weaponskill * (enemy.body is enemy.creature)
    wounds = wounds_each(enemy, rules)
    dice = wounds if rules.option("melee_critical") == "one_per_wound" else 1
    return blow(
        fighter.who,
        enemy,
        rules,
        hit=Throw(fighter.who, "to hit", score_to_hit(fighter.weaponskill, defence, rules), to_hit),
        strength=fighter.strength,
        melee=True,
        to_kill=to_kill,
        nature=(*weapon.nature, *fighter.creature.kinds),
        banes=fighter.banes,
        critical_dice=dice * ("critical_hits" in unit.tactics and wounds > 1),
        from_behind=stance.free,
    )
