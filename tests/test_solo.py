"""Solo and co-operative play, in random games."""

import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game

SPAWNING = {"spawn_points": "2,22;22,22", "spawn_table": "1-10:Frost Giant@1,11-20:Wolf+Wolf", "target_point": "12,12"}


def opening(players, scenario="Standard", edition="2e", **options):
    rules = fg.ruleset(edition, **{"solo": True, "turn_limit": 3} | options)
    warbands = [fg.warbands.builtin(school, rules=rules) for school in ("Illusionist", "Elementalist", "Witch")]
    return game.start(warbands[:players], game.Table(width=24, depth=24), scenario=scenario, rules=rules)


@pytest.mark.parametrize(
    ("players", "scenario", "edition"), [(1, "Standard", "2e"), (2, "Standard", "2e"), (1, "The Mausoleum", "1e")]
)
def test_a_random_game_keeps_the_invariants(players, scenario, edition):
    state, _ = play_checked(opening(players, scenario, edition, **SPAWNING), players, thoroughness=0)
    assert any(each.figure.type.name in ("Frost Giant", "Wolf") for each in state.pieces)
    assert (state.turn, state.outcome.winner) == (3, None)
    assert any(each.startswith("Spawning") for each in state.unmodelled)


@pytest.mark.parametrize(
    ("players", "options", "why"),
    [
        (3, {}, "one player or two, not 3"),
        (1, {"solo": False}, "from 2 to 4 players"),
        (1, {"target_point": "25,3"}, "off the table"),
        (1, {"target_point": "1,1;2,2"}, "one point"),
        (1, {"spawn_points": [1, 2]}, "spawn_points must be"),
        (1, {"spawn_table": "1-5:Ghoul@1"}, "needs point 1, but spawn_points lists 0"),
        (1, SPAWNING | {"spawn_table": "1:Ghoul@0"}, "needs point 0"),
        (1, SPAWNING | {"spawn_table": "1-5:Ghoul,5:Wolf"}, "in no other row"),
        (1, SPAWNING | {"spawn_table": "1:Gool"}, "Gool"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(players, options, why):
    with pytest.raises(fg.RulesError, match=why):
        opening(players, **options)
