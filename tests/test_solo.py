"""Solo and co-operative play, in random games."""

import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.cli import main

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
    assert any("most_soldiers=4" in each for each in state.unmodelled) == (players == 2)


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


def test_a_match_is_refused_as_it_could_only_be_drawn():
    state = opening(2)
    with pytest.raises(fg.RulesError, match="solo there is no winner"):
        fg.play.match(*state.warbands, games=1, rules=state.rules)


def test_a_campaign_for_one_is_played_and_saved():
    state = opening(1, turn_limit=1)
    played = fg.play.campaign(state.warbands, games=1, seed=1, scenario="Standard", rules=state.rules)
    assert (played.warbands[0].games, played.careers[0].wins) == (1, 0)
    assert fg.loads(fg.dumps(played)) == played


def test_the_command_line_adds_no_ally_to_a_campaign(capsys):
    main(["campaign", "Witch", "--games", "1", "--seed", "1", "--set", "solo=true", "--set", "turn_limit=1"])
    assert capsys.readouterr().out.count("Wins 0") == 1
