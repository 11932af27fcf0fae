"""What vampires, giants and hauntings carry from a game to a campaign, and through a file."""

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import campaign, game, warbands
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game.state import Fate
from frostgrave_rules.storage.typed_warbands import typed_warband

RULES = fg.ruleset(books=["blood_legacy", "malcor"], turn_limit=1)


def band(school, name="Ours", **more):
    data = {"name": name, "games": 1, "wizard": {"school": school, "spells": {"Bone Dart": 10}}} | more
    return typed_warband(data, "a test", RULES)


def played(*sides, falls=None):
    """The report of a game in which nobody does anything."""
    state = game.start(sides, game.Table(), rules=RULES)
    fallen = tuple(evolve(it, fate=Fate.FALLEN) if it.id == falls else it for it in state.pieces)
    state, dice = evolve(state, pieces=fallen), fg.SeededDice(2)
    while not state.outcome:
        legal = game.legal_actions(state)
        state = game.apply(state, next((it for it in legal if it.kind == "wait"), legal[0]), dice=dice)
    return game.report(state)


def test_a_vampires_damage_goes_from_game_to_game():
    vampire = band("Vampire")
    with pytest.raises(BadArgument, match="wizard_damage"):
        campaign.after_game(vampire, campaign.WarbandReport(), dice=fg.ScriptedDice([]), rules=RULES)
    hurt = campaign.after_game(
        vampire, campaign.WarbandReport(wizard_damage=6), dice=fg.ScriptedDice([]), rules=RULES
    ).warband
    assert [each.wizard_damage for each in played(hurt, band("Witch", "Theirs")).warbands] == [6, None]


@pytest.mark.parametrize(
    ("rival", "falls", "lost"), [("Theirs", None, [-20]), ("Others", None, []), ("Theirs", "red-wizard", [])]
)
def test_a_haunted_wizard_loses_experience_unless_the_caster_falls(rival, falls, lost):
    caster = band("Witch", soldiers=["Thug"], haunts=[["wizard", "Theirs"]])
    ours, theirs = played(caster, band("Witch", rival), falls=falls).warbands
    assert (ours.rivals, ours.awards, [each.experience for each in theirs.awards]) == ((rival,), (), lost)


@pytest.mark.parametrize("suffix", ["json", "toml"])
def test_a_giant_takes_the_potion_of_its_size_and_a_file_keeps_it(tmp_path, suffix):
    vault = ["Potion of Healing", {"name": "Potion of Healing", "giant": True}]
    giant = band("Fire Giant", vault=vault, haunts=[["wizard", "Theirs"]])
    giant = warbands.give(giant, "wizard", "Potion of Healing", rules=RULES)
    assert [each.giant for each in (giant.wizard.items[-1], *giant.vault)] == [True, False]
    fg.save(giant, tmp_path / f"giant.{suffix}")
    assert fg.load_warband(tmp_path / f"giant.{suffix}") == giant
    with pytest.raises(fg.RuleViolation, match="too small"):
        warbands.give(giant, "wizard", "Potion of Healing", rules=RULES)
