"""Hatred, Fear, Terror, Frenzy, Stupidity and Morale: who is subject to each, and the charts."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.charms import forbidden
from frostgrave_rules.warhammer.battles.counting import Count, Flag
from frostgrave_rules.warhammer.battles.creatures import Dread
from frostgrave_rules.warhammer.battles.regiments import Regiment
from frostgrave_rules.warhammer.results import D6, TWO_D6, Modifier, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset

FEAR_PASSED, TERROR_PASSED, MORALE_PASSED = 4, 8, 3
NEAR = 15
"""Inches within which Terror is first tested, and within which things bear on morale."""
_OF_SIZE = Dread(kind="fear", of=("man_sized",), unless=("elf",))
"""What anything over ten feet tall causes."""


def has_feelings(unit: Regiment) -> bool:
    return "psychology" not in unit.creature.immune and unit.leader != "balrog"


def can_be_frightened(unit: Regiment) -> bool:
    return has_feelings(unit) and not {"fear", "lesser_fear"} & {*unit.creature.immune}


def takes_morale_checks(unit: Regiment) -> bool:
    return "morale" not in unit.creature.immune and "animal" not in unit.creature.kinds and unit.leader != "balrog"


def is_stupid(unit: Regiment) -> bool:
    """Being undead does not spare a Zombie, whose entry makes it Stupid."""
    led = unit.leader == "balrog" or (unit.leader == "hero" and unit.has("biddable"))
    return unit.creature.stupidity is not None and not led and not unit.frenzied


def hates(unit: Regiment, enemy: Regiment) -> bool:
    return has_feelings(unit) and enemy.creature.is_any(unit.creature.hates)


def dreads(unit: Regiment, enemy: Regiment, distance: float) -> Iterator[Dread]:
    """The enemy's causes of Fear and Terror that reach a unit. A distance of 0 is being attacked."""
    if not has_feelings(unit) or "fear" in unit.creature.immune or forbidden(enemy, "striking"):
        return
    daunted = can_be_frightened(unit) or enemy.creature.is_any(("greater_demon", "god"))
    wielded = [evolve(dread, magical=True) for dread in enemy.weapon.causes]
    creatures = [enemy.creature, *([enemy.mount] if enemy.mount else [])]
    sized = [_OF_SIZE] * any("large" in each.kinds for each in creatures)
    horsed = bool(unit.mount and "horse" in unit.mount.kinds)
    for dread in [*sized, *wielded, *[dread for each in creatures for dread in each.causes]]:
        reaches = (dread.within is None or distance <= dread.within) and (enemy.flying or not dread.flying)
        felt = daunted or (dread.magical and "magical_fear" in unit.creature.vulnerable)
        if reaches and felt and (unit.body.is_prey_to(dread) or (horsed and "horsed" in dread.of)):
            if not unit.has("stout_hearted"):
                yield dread
            elif dread.kind == "terror":
                yield evolve(dread, kind="fear")


def is_afraid(felt: tuple[Dread, ...], models: Count, enemies: Count, rules: Ruleset) -> Flag:
    """Whoever is Terrified is also afraid."""
    if not felt or not all(dread.by_numbers for dread in felt):
        return bool(felt)
    return models < 2 * enemies if rules.option("goblins_fear_elves") == "goblins" else enemies < 2 * models


def is_terrified(felt: tuple[Dread, ...]) -> bool:
    return any(dread.kind == "terror" for dread in felt)


def fear_roll(chance: Chance, who: str, when: str, terrified: bool) -> str:
    """`when` is "attacking", "shot_at" or "charged"."""
    one, two_or_three = {
        "attacking": ("retreats", "may_only_shoot"),
        "shot_at": ("routs", "passes"),
        "charged": ("routs", "routs"),
    }[when]

    def read(score: int) -> str:
        return "passes" if score >= FEAR_PASSED else two_or_three if score > 1 else one

    return str(roll(chance, who, "Fear", D6, modifiers((-terrified, "Terror")), read))


def terror_roll(chance: Chance, who: str) -> str:
    chart = {2: "frozen", 3: "frozen", 4: "flees", 5: "routs", 6: "runs_away", 7: "runs_away"}
    return str(roll(chance, who, "Terror", TWO_D6, read=lambda score: chart.get(score, "passes")))


def frenzy_roll(chance: Chance, who: str, frenzied: bool) -> str:
    return str(
        roll(chance, who, "Frenzy", read=lambda score: "frenzied" if score >= (2 if frenzied else 5) else "calm")
    )


def stupidity_roll(chance: Chance, who: str, bonus: int, rules: Ruleset) -> str:
    slightly = {"none": None, "two": 2, "three": 3}[str(rules.option("slightly_confused_on"))]

    def read(score: int) -> str:
        return "slightly_confused" if score == slightly else "confused" if score <= 2 else "passes"

    return str(roll(chance, who, "Stupidity", D6, modifiers((bonus, "its wits")), read))


def morale_modifiers(
    unit: Regiment,
    *,
    afraid: bool = False,
    enemy_wizard: bool = False,
    under_magic: bool = False,
    routed: bool = False,
    heroes: int = 0,
    daylight: bool = True,
) -> tuple[Modifier, ...]:
    unhurt = unit.models == unit.full_strength and not unit.wounds_carried
    return modifiers(
        (-(2 * unit.models < unit.full_strength), "below half strength"),
        (-afraid, "something feared is near"),
        (-enemy_wizard, "an enemy wizard is near"),
        (-under_magic, "under attack by magic"),
        (-2 * routed, "routed"),
        (int(unhurt), "no casualties"),
        (heroes, "heroes are near"),
        (2 * (unit.leader == "hero"), "led by a hero"),
        *[(charm.morale, charm.name) for charm in unit.charms],
        (-unit.wounds_carried * (unit.full_strength == 1), "wounds"),
        (-(daylight and unit.has("shuns_daylight")), "daylight"),
    )


def morale_roll(chance: Chance, who: str, added: tuple[Modifier, ...], rules: Ruleset) -> str:
    chart = {2: "halts_or_retreats", 1: "retreats" if rules.option("morale_retreat_on") == "one" else "routs"}
    return str(
        roll(chance, who, "Morale", D6, added, lambda n: "passes" if n >= MORALE_PASSED else chart.get(n, "routs"))
    )
