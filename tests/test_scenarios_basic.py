"""The first ten scenarios in whole games, and the balancing rule."""

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.game import machine, moving, treasure
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.state import Fate
from frostgrave_rules.model.figures import Situation
from frostgrave_rules.model.sheets import stat_line

NAMES = [entry.name for entry in fg.ruleset().content.scenarios][:10]


@pytest.mark.parametrize(("number", "name"), list(enumerate(NAMES)))
def test_a_random_game_keeps_the_invariants(number, name):
    state, _ = random_games.play_checked(
        random_games.opening(3 * number, scenario=name, turn_limit=2), number, thoroughness=0
    )
    assert (state.over, state.scenario) == (True, name)


def test_magic_items_are_mundane_in_a_null_field():
    thug = fg.figure("Thug", items=["Hand Weapon (+1 Fight)", "Ring of Protection"])
    outside, inside = [
        stat_line(evolve(thug, situation=Situation(null_field=it)), fg.ruleset()) for it in (False, True)
    ]
    assert (outside.fight, outside.armour, inside.fight, inside.armour) == (3, 11, 2, 10)


def lent(levels, *, balancing=True):
    """The game when the treasure is down, with a 14 rolled for the encounter."""
    rules = fg.ruleset(balancing=balancing)
    bands = [evolve(fg.warbands.builtin("Witch", rules=rules), level=level) for level in levels]
    state = game.start(bands, game.Table(), rules=rules)
    while state.phase != "edges":
        state = game.apply(state, game.legal_actions(state)[0], dice=fg.ScriptedDice([14, 1, 2, 3]))
    return state


@pytest.mark.parametrize(
    ("gap", "creatures"),
    [
        (7, []),
        (8, ["Wild Dog"]),
        (10, ["Wild Dog"]),
        (11, ["Medium Construct"]),
        (14, ["Medium Construct"]),
        (15, ["Frost Giant"]),
    ],
)
def test_the_gap_in_levels_picks_the_encounter_table(gap, creatures):
    assert [(piece.figure.name, piece.side) for piece in lent([gap + 2, 2]).on_table] == [(it, 1) for it in creatures]


def test_a_lent_creature_starts_inland_and_is_limited():
    state = lent([0, 8])
    (dog,) = state.on_table
    assert dog.side == 0
    assert all(8.5 < each < 27.5 for each in dog.at[:2])
    assert {"no_treasure", "no_group", "no_following"} <= machine.referee(state).kit(dog).flags


def test_balancing_is_optional_and_for_two_players():
    assert lent([0, 20], balancing=False).on_table == lent([0, 20, 20]).on_table == ()


@pytest.mark.parametrize("name", ["The Silent Tower", "The Library", "The Haunted Houses", "The Living Museum"])
def test_each_fixed_token_can_be_walked_to_and_away_from(name):
    state = game.start([fg.warbands.builtin("Witch")] * 2, game.ruins(1), scenario=name)
    state = game.apply(state, game.Action("proceed"), dice=fg.SeededDice(1))
    for token in state.tokens:
        ref = machine.referee(state)
        walker = ref.put(evolve(state.pieces[0], at=game.Point(18, 1), fate=Fate.PLAYING))
        for action in (game.Action("move", target=token.id), game.Action("leave")):
            for _ in range(20):
                if not is_off_table(ref, walker.at) and (legs := moving.way(ref, walker, action)):
                    walker = ref.change(walker.id, at=legs[-1].end)
            assert treasure.touches(walker, token) if action.target else is_off_table(ref, walker.at), token
