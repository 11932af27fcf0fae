"""Scenarios 11 to 20, and the Random Scenario Table. Most of their special rules are table cases."""

from itertools import combinations
from math import dist

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play
from frostgrave_rules.game import machine, moving, placing, turns

NAMES = [
    "The Orb",
    "The Ice Storm",
    "The Summoning Bell",
    "The Right Hand and the Left Hand",
    "The Treasure Phantasmal",
    "The Mine Cart",
    "The Lock Box",
    "The Steam Vents",
    "The Swirling Mist",
    "The Mine Field",
]
PAIR = [fg.warbands.builtin("Witch"), fg.warbands.builtin("Summoner")]


def deployed(name, *, players=2, size=36):
    state = game.start((PAIR * 2)[:players], game.ruins(1, width=size, depth=size), scenario=name)
    dice = fg.SeededDice(1)
    while state.phase != "initiative":
        state = game.apply(state, game.legal_actions(state)[0], dice=dice)
    return state


@pytest.mark.parametrize("name", NAMES)
def test_a_random_game_keeps_the_invariants(name):
    state, _ = random_games.play_checked(random_games.opening(0, scenario=name, turn_limit=2), 0, thoroughness=0)
    assert state.over


@pytest.mark.parametrize(("name", "tokens"), list(zip(NAMES, [8, 9, 9, 8, 9, 5, 8, 9, 5, 5], strict=True)))
def test_four_players_can_set_up_on_a_small_table(name, tokens):
    assert len(deployed(name, players=4, size=24).tokens) == tokens


def test_the_bell_calls_an_encounter_to_each_corner_and_two_more_each_turn():
    def encounters(state):
        return sum(event.what == "roll for the encounter's level" for event in state.events)

    state = deployed("The Summoning Bell")
    ending = evolve(state, turn=1, phase=game.Phase.END_OF_TURN)
    after = [
        game.apply(each, game.Action("proceed"), dice=fg.SeededDice(1)) for each in (ending, evolve(ending, markers=()))
    ]
    assert [encounters(each) for each in (state, *after)] == [4, 2, 1]


def test_crates_keep_their_distances():
    state = deployed("The Lock Box")
    crates = [marker.at for marker in state.markers if marker.kind == "crate"]
    across = "y" if "south" in state.edges else "x"
    assert len(crates) == 8
    assert all(11 <= getattr(at, across) <= 25 for at in crates)
    assert all(dist(one, other) >= 6 for one, other in combinations(crates, 2))


def searched(*, sought, dice):
    ref = machine.referee(deployed("The Lock Box"), fg.SeededDice(1))
    number = ref.marked("sought crate 0")[0].number
    crate = next(each for each in ref.marked("crate") if each.player == 0 and (each.number == number) == sought)
    ref.turn, ref.order = 1, (0, 1)
    wizard = placing.place(ref, ref.on_table[0], crate.at)
    turns.begin_phase(ref, game.Phase.WIZARD)
    turns.activate(ref, game.Action("activate", figure=wizard.id))
    turns.settle(ref)
    return game.apply(ref.frozen(), game.Action("special", what="search", target=crate.id), dice=fg.ScriptedDice(dice))


def test_the_opponent_chooses_the_sought_crate_in_secret():
    class Hider:
        def choose(self, decision):
            return 3 + decision.player if decision.kind == "sought_crate" else decision.default

    state, dice = game.start(PAIR, game.ruins(1), scenario="The Lock Box"), fg.SeededDice(1)
    while not state.markers:
        state = game.apply(state, game.legal_actions(state)[0], dice=dice, choices=Hider())
    assert [each.number for each in state.markers if each.hidden] == [4, 3]
    assert not any("hunting" in str(event) or "secret" in str(event) for event in state.events)


def test_a_draw_with_the_orb_tells_of_no_damage():
    ref = machine.referee(deployed("The Orb"), fg.ScriptedDice([18, 17]))
    thug = placing.arrive(ref, fg.figure("Thug"), game.Point(17, 18), side=0)
    ref.scenario.special(ref, thug, game.Action("special", what="attack orb"))
    assert not any("damage" in str(entry).lower() for entry in ref.chance.log)


def test_the_mist_has_a_denser_table():
    rules = fg.ruleset(turn_limit=1)
    mist, usual = [
        play.final_state(PAIR, seed=3, bots="random", scenario=name, rules=rules) for name in (NAMES[8], "Standard")
    ]
    assert len(mist.table.terrain) > len(usual.table.terrain)


def test_the_track_is_drawn():
    picture = game.svg(deployed("The Mine Cart"))
    assert ">track<" in picture
    assert 'stroke-dasharray="3 5"' in picture


def test_the_sought_crate_is_central_for_its_finder_alone():
    state = searched(sought=True, dice=[])
    scenario = machine.referee(state).scenario
    assert [scenario.counts_as_central(evolve(state.tokens[-1], secured_by=each)) for each in (0, 1)] == [True, False]


@pytest.mark.parametrize(("roll", "name"), [(2, "Imp"), (3, "Skeleton"), (12, "Small Construct"), (15, "Giant Rat")])
def test_a_wrong_crate_may_hold_a_creature(roll, name):
    assert searched(sought=False, dice=[roll]).pieces[-1].figure.type.name == name


@pytest.mark.parametrize(("roll", "experience"), [(5, 15), (10, 15), (13, 0), (18, 15)])
def test_a_wrong_crate_may_teach_something(roll, experience):
    assert sum(feat.award.experience for feat in searched(sought=False, dice=[roll]).feats) == experience


def test_a_wrong_crate_may_explode():
    assert searched(sought=False, dice=[7, 10, 1]).pieces[0].figure.health == 14 - (10 + 5 - 10)


def test_the_random_scenario_table_rolls_again_for_one_that_was_played():
    assert [game.random_scenario(dice=fg.ScriptedDice([roll])) for roll in range(11, 21)] == NAMES
    assert game.random_scenario(dice=fg.ScriptedDice([11, 20]), played=["orb"]) == "The Mine Field"


def test_no_scenario_is_left_when_all_were_played():
    with pytest.raises(fg.RuleViolation, match="every scenario"):
        game.random_scenario(dice=fg.SeededDice(1), played=[each.name for each in fg.ruleset().content.scenarios])


def test_a_seed_decides_the_random_scenario():
    rules = fg.ruleset(turn_limit=1)
    one, again = [play.final_state(PAIR, seed=3, bots="random", scenario="random", rules=rules) for _ in range(2)]
    assert one == again
    assert one.scenario != "Standard"


@pytest.mark.parametrize(
    ("name", "target", "height"),
    [("The Summoning Bell", "bell-1", 6), (NAMES[3], "statue-1", 9), ("The Steam Vents", "treasure-1", 0.25)],
)
def test_moving_towards_the_objective_arrives(name, target, height):
    ref = machine.referee(deployed(name), fg.SeededDice(1))
    id = ref.on_table[0].id
    ref.pieces = {id: ref[id]}
    for _ in range(15):
        moving.perform(ref, ref.change(id, moves=0), game.Action("move", target=target))
    assert ref[id].at.z == height
    assert dist(ref[id].at[:2], (18, 18)) < 1.01


@pytest.mark.parametrize("name", ["The Mine Cart", "The Steam Vents"])
def test_indoors_the_only_exits_are_the_starting_edges(name):
    ref = machine.referee(deployed(name))
    assert ref.scenario.exits(ref) == ("south", "north")


def test_each_phantasmal_treasure_is_worth_25_more_gold():
    state = deployed("The Treasure Phantasmal")
    tokens = tuple(evolve(token, secured_by=number % 2) for number, token in enumerate(state.tokens))
    report = game.report(game.apply(evolve(state, tokens=tokens), game.Action("proceed"), dice=fg.SeededDice(1)))
    assert [sum(award.gold for award in each.awards) for each in report.warbands] == [75, 50]
