"""Volume 2, with scripted dice and odds worked out from the book."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer import data, magic

MAGE = magic.wizard(4, 40, life_energy=500, necromancer=True)


def cast(wizard, spell, target=None, rolls=(), **told):
    dice = fg.ScriptedDice(rolls)
    result = magic.cast(wizard, spell, target, dice=dice, **told)
    assert not dice.remaining
    return result


def test_three_fire_balls_at_a_unit():
    result = cast(MAGE, "Fire Ball", wh.regiment("Man", 10), [4, 3, 6], times=3, distance=24)
    assert (result.killed, result.wizard.constitution, result.wizard.life_energy) == (2, 34, 494)


@pytest.mark.parametrize(("defence", "rolls", "outcome"), [(2, [], "annihilated"), (1, [1], "works")])
def test_half_of_an_enhanced_attack_annihilates_it(defence, rolls, outcome):
    result = cast(MAGE, "Fire Ball", magic.wizard(1, 5), rolls, enhance=2, defence=defence)
    assert (result.outcome, result.energy, result.defender.constitution) == (outcome, 4, 5 - defence)


def test_necromancy_costs_double_life_and_needs_rest():
    result = cast(MAGE, "Raise Dead", rolls=[3, 4])
    assert (result.summoned.models, result.wizard.constitution, result.wizard.life_energy) == (7, 35, 490)
    with pytest.raises(RuleViolation, match="must rest"):
        cast(result.wizard, "Alarm")
    with pytest.raises(RuleViolation, match="today"):
        cast(magic.rest(result.wizard, phases=1), "Raise Dead")
    assert magic.rest(magic.trance(MAGE, moves=20), hours=2, sleeping=True).constitution == 36


def test_a_philtre_is_used_once_and_an_amulet_for_ever():
    for held, after in [("Philtre of Aerial Humours", ()), ("Amulet of Aerial Humours", ("Amulet of Aerial Humours",))]:
        assert cast(magic.wizard(1, 9, talismans=[held]), "Wind Blast", "Orc").wizard.talismans == after
    with pytest.raises(RuleViolation, match="lacks"):
        cast(magic.wizard(1, 9, talismans=[]), "Wind Blast", "Orc")


def test_fumbles():
    assert magic.fumble(dice=fg.ScriptedDice([4, 5, 1, 4]), wounds=1).outcome == "hits_a_friend"
    assert wh.odds.fumble(first_time=True).probability("works") == pytest.approx(26 / 36)
    assert wh.odds.fumble(levels_above=1).probability("no_effect") == pytest.approx(3 / 36 / 3)


def test_the_odds_of_wounds():
    green, men = magic.wizard(2, 9, untried=["Fire Ball"]), wh.regiment("Man", 4)
    assert wh.odds.cast(green, "Fire Ball", men, times=2).mean_wounds == pytest.approx(26 / 36)
    sampled = wh.odds.cast(green, "Fire Ball", men, times=2, trials=20_000, seed=1)
    assert sampled.mean_wounds == pytest.approx(26 / 36, abs=0.03)
    assert wh.odds.cast(MAGE, "Blast", men).killed.mean == pytest.approx(4 * (1 / 2 + 3 / 4 + 7 / 8) / 3)
    assert wh.odds.cast(MAGE, "Banish Undead (Necromancy)", wh.regiment("Ghost", 4)).killed.mean == pytest.approx(2)
    assert wh.odds.cast(MAGE, "Banish Undead", "Liche").any_killed == 0
    assert wh.odds.cast(MAGE, "Lightning Bolt", "Mummy").mean_wounds == 0


def test_lasting_spells_reach_fights_and_volleys():
    # Two blows, each 4+ to hit and 2+ to kill.
    hammer = cast(MAGE, "Hammerhand").target
    assert wh.odds.combat_round(hammer, wh.regiment("Goblin", stats={"attacks": 0})).attacker_wins == pytest.approx(
        1 - (1 - 5 / 12) ** 2
    )
    assert wh.odds.cast(MAGE, "Fire Ball", cast(MAGE, "Aura of Protection").target).any_killed == pytest.approx(1 / 4)
    aura = cast(MAGE, "Aura of Mighty Resistance").target
    assert wh.odds.cast(MAGE, "Fire Ball", aura, times=2).any_killed == pytest.approx(1 / 4)


@pytest.mark.parametrize("name", [each["name"] for each in data.read("spells")["spell"]])
def test_every_spell_is_paid_for(name):
    spell = magic.spell(name)
    target = None if spell.on in ("nobody", "self") else "Orc"
    result = magic.cast(MAGE, name, target, dice=fg.SeededDice(1), daylight=spell.light != "dark")
    assert result.outcome == "still_preparing" or result.wizard.constitution == 40 - result.energy < 40


def test_a_random_wizard_rolls_a_repeated_spell_again():
    made = magic.random_wizard(dice=fg.ScriptedDice([4, 2, 3, 1, 2, 37, 50, 1])).wizard
    assert (made.mastery, made.constitution, made.spells) == (1, 6, ("Fire Ball", "Alarm"))


def test_a_borunna_sword():
    sword = magic.enchanted_weapon("Borunna", dice=fg.ScriptedDice([51, 10, 5, 50, 5])).weapon
    bearer = wh.regiment("Man", weapon=sword)
    assert (sword.strength, bearer.creature.stats.toughness, magic.wizard(1, 5, figure=bearer).level) == (2, "C", 2)


def test_a_wound_breaks_hammerhand_within_the_round():
    # The Elf wounds first, so the wizard has one blow and not two. Then he checks morale.
    veteran = magic.wizard(1, 5, figure=wh.regiment("Man", stats={"wounds": 3}))
    dice = fg.ScriptedDice([6, 6, 1, 6])
    result = wh.combat_round(cast(veteran, "Hammerhand").target, "High Elf", dice=dice)
    assert (dice.remaining, result.attacker.wounds_carried, result.attacker.charms) == (0, 1, ())


def test_the_options():
    swapped = wh.ruleset(thunderhand="swapped", dawnstone_save="five", random_constitution="mastery_plus_one")
    assert magic.spell("Thunderhand", rules=swapped).charm.strength == 4
    assert magic.enchanted_weapon("Dawnstone", dice=fg.ScriptedDice([1, 6]), rules=swapped).weapon.wards == (5,)
    assert magic.random_wizard(dice=fg.ScriptedDice([4, 2, 3, 1, 1, 1]), rules=swapped).wizard.constitution == 10
    assert magic.roll_on("Diviner (desert)", dice=fg.ScriptedDice([6, 6, 6])).outcome == "water"
    printed = wh.ruleset(diviner_in_desert="as_printed")
    assert magic.roll_on("Diviner (desert)", dice=fg.ScriptedDice([6]), rules=printed).outcome == "nothing"
