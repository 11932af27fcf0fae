"""Lasting spells in the odds, and the claims that the spell list makes."""

from math import sqrt

import pytest

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh
from frostgrave_rules.interpret.cases import SHIPPED_WARHAMMER, case_files
from frostgrave_rules.warhammer import listing, magic

VETERAN = wh.regiment("Man", stats={"wounds": 3, "attacks": 2})
MAGE = magic.wizard(4, 60, figure=VETERAN, necromancer=True)


def under(*spells, target=None):
    wizard = MAGE
    for name in spells:
        result = magic.cast(wizard, name, target, dice=fg.SeededDice(3))
        wizard, target = magic.rest(result.wizard, phases=9), target and result.target
    return result.target


@pytest.mark.parametrize(
    "charmed",
    [
        lambda: under("Aura of Protection", "Hammerhand", "Aura of Mighty Resistance"),
        lambda: under("Aura of Protection", "Invisibility"),
        lambda: under("Blessing", "Slam Doors", target=VETERAN),
        lambda: under("Shrink", target="Hill Giant"),
    ],
)
def test_the_odds_of_a_fight_under_spells_agree_with_the_resolver(charmed):
    sides, told = (wh.regiment("Orc", 4), charmed()), {"contact": (3, 1), "tested": True}
    exact, sampled = wh.odds.fight(*sides, **told), wh.odds.fight(*sides, **told, trials=4000, seed=1)
    dice = fg.SeededDice(1)
    looped = sum(wh.fight(*sides, dice=dice, **told).winner == "attacker" for _ in range(60)) / 60
    spread = 4 * sqrt(exact.attacker_wins * (1 - exact.attacker_wins))
    assert exact.attacker_wins + exact.defender_wins + exact.draw == pytest.approx(1)
    assert sampled.attacker_wins == pytest.approx(exact.attacker_wins, abs=spread / sqrt(4000))
    assert looped == pytest.approx(exact.attacker_wins, abs=spread / sqrt(60))


def test_a_blast_can_break_an_aura_of_protection_between_its_hits():
    # Of 1 to 3 hits, each wounds 1 time in 4 until one has, and then 1 in 2.
    chances = [1 / 4, 1 / 4 + 1 / 4 * 1 / 2 + 3 / 4 * 1 / 4]
    chances.append(chances[-1] + 7 / 16 * 1 / 2 + 9 / 16 * 1 / 4)
    assert wh.odds.cast(MAGE, "Blast", under("Aura of Protection")).mean_wounds == pytest.approx(sum(chances) / 3)


def test_a_round_counts_a_spell_down():
    stone = magic.cast(MAGE, "Turn to Stone", "Orc", dice=fg.ScriptedDice([1, 2])).target
    assert wh.combat_round("Man", stone, dice=fg.ScriptedDice([])).defender.charms[0].turns == 2


def test_only_what_lies_on_a_unit_can_end():
    with pytest.raises(fg.UnknownName, match="did you mean 'Hammerhand'"):
        magic.wear_off(under("Hammerhand"), ending=["Hamerhand"])


def test_every_resolved_spell_is_cast_in_a_case():
    written = "".join(path.read_text("utf-8") for path in case_files(SHIPPED_WARHAMMER))
    resolved = [
        each.name for each in listing.entries(wh.ruleset()) if (each.kind, each.status) == ("spell", "resolved")
    ]
    assert [name for name in resolved if f'spell = "{name}"' not in written] == []
