"""Random games under all of The Wizards' Conclave's mechanics at once."""

from functools import partial

import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.interpret import table_cases

EVERYTHING = {
    "mimics": 4,
    "mimic_teleport_die": 20,
    "guardian_construct": True,
    "sacred_flames": 2,
    "mirrors": 3,
    "alarm": "maximum_security",
    "zones_of_magic": 2,
    "destiny_stones": True,
    "cabinet_mechanisms": 2,
    "ambushed": "red",
    "night": True,
    "prison_cells": 2,
    "disarmed": True,
    "gem_statues": 2,
}


def opening(seed, schools=("Illusionist", "Witch"), edition="2e", **options):
    rules = fg.ruleset(edition, **options)
    warbands = [fg.warbands.builtin(school, rules=rules) for school in schools]
    return game.start(warbands, game.ruins(seed, width=30, depth=30, density=0.5), rules=rules)


def test_a_random_game_keeps_the_invariants():
    state, _ = play_checked(opening(1, turn_limit=2, **EVERYTHING), 1, thoroughness=0)
    kinds = [piece.figure.type.name for piece in state.pieces]
    assert len({kind for kind in kinds if kind.endswith("Mimic")}) == 4  # no shape comes twice
    assert {"Guardian Construct", "The Betrayer Prince", "Magic Mirror"} <= set(kinds)


def test_a_game_with_mimics_asks_for_their_die_before_it_starts():
    with pytest.raises(fg.RulesError, match="set the option mimic_teleport_die"):
        opening(1, mimics=1)


def test_a_mirror_monster_can_be_saved_and_counts_as_a_creature():
    rules = fg.ruleset(mirrors=1)
    pieces = [
        {"id": "a", "figure": "Thug", "at": [10, 10], "player": 0},
        {"id": "m", "figure": "Magic Mirror", "at": [11, 10]},
        {"id": "far", "figure": "Thief", "at": [30, 30], "player": 1},
    ]
    state = table_cases.opening({"pieces": pieces, "active": "a"}, partial(fg.figure, rules=rules), rules)
    state = game.apply(state, game.Action("fight", target="m"), dice=fg.ScriptedDice([15, 1, 2]))
    assert fg.loads(fg.dumps(state)) == state
    state = table_cases.act("skip", state, {"figure": "a"}, fg.ScriptedDice([]), None)
    state = game.apply(state, game.Action("fight", target=state.pieces[-1].id), dice=fg.ScriptedDice([19, 1]))
    assert [feat.kind for feat in state.feats].count("kill") == 1


def test_destiny_stones_are_for_two():
    with pytest.raises(fg.RulesError, match="two players, not 3"):
        opening(1, ("Illusionist", "Witch", "Summoner"), destiny_stones=True)
