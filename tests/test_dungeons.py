"""Underground play, interactive terrain, dungeon hazards and weird events, in random games."""

import attrs
import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game

ROCK = game.Terrain(name="Dead Space", at=game.Point(6, 12), length=3, width=6, height=10)
DOOR = game.Terrain(name="Door", at=game.Point(18, 12), length=2, width=0.3, height=2.25)


def opening(*terrain, turn_limit=2, **options):
    rules = fg.ruleset(turn_limit=turn_limit, **options)
    warbands = [fg.warbands.builtin(school, rules=rules) for school in ("Elementalist", "Summoner")]
    return game.start(warbands, game.Table(width=24, depth=24, terrain=terrain), rules=rules)


def test_a_random_game_underground_keeps_the_invariants():
    state, _ = play_checked(opening(ROCK, DOOR, underground="deep_dark", random_encounters=True), 1, thoroughness=0)
    assert any(each.startswith("Doors") for each in state.unmodelled)


def test_dead_space_must_reach_the_ceiling():
    with pytest.raises(fg.RuleViolation, match='must be solid from the floor to 10" up'):
        opening(attrs.evolve(ROCK, height=4), underground="dark")
