"""The greedy bot."""

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play, warbands
from frostgrave_rules.game.state import Marker, Phase, Piece, Token
from frostgrave_rules.table.terrain import Point

SCHOOLS = [
    ("Chronomancer", "Elementalist"),
    ("Enchanter", "Illusionist"),
    ("Necromancer", "Sigilist"),
    ("Soothsayer", "Summoner"),
    ("Thaumaturge", "Witch"),
]


def sides(number=0):
    return [warbands.builtin(school) for school in SCHOOLS[number % len(SCHOOLS)]]


def piece(id, kind, x, y, side, **changes):
    return Piece(figure=evolve(fg.figure(kind), id=id, **changes), at=Point(x, y), side=side, owner=side)


def scene(*pieces, tokens=(), markers=()):
    """Red's Soldier phase on a bare table."""
    first = game.start(sides(), game.Table())
    return evolve(
        first, pieces=pieces, tokens=tokens, markers=markers, turn=1, phase=Phase.SOLDIER, player=0, order=(0, 1)
    )


def first_deed(state, id):
    state = game.apply(state, game.Action("activate", figure=id), dice=fg.ScriptedDice([]))
    return play.GreedyBot(0).act(state, game.legal_actions(state))


TOKEN = Token(id="gold", at=Point(18, 18))
FAR = piece("far", "Thug", 34, 34, 1)


def test_the_thief_goes_for_the_treasure_and_the_knight_does_not():
    ours = piece("thief", "Thief", 10, 18, 0), piece("knight", "Knight", 18, 10, 0)
    state = scene(*ours, FAR, piece("near", "Thug", 30, 10, 1), tokens=(TOKEN,))
    assert first_deed(state, "thief").target == "gold"
    assert first_deed(state, "knight").target == "near"


def test_it_spares_the_last_rival_while_the_win_is_still_on_the_table():
    ours = piece("thief", "Thief", 10, 18, 0), piece("knight", "Knight", 30, 34, 0)
    assert first_deed(scene(*ours, FAR, tokens=(TOKEN,)), "knight").target == "gold"


def test_it_picks_treasure_up_and_carries_it_off():
    assert first_deed(scene(piece("thug", "Thug", 17, 18, 0), FAR, tokens=(TOKEN,)), "thug").kind == "pick_up"
    carrying = scene(piece("thug", "Thug", 18, 18, 0, treasure=1), FAR, tokens=(evolve(TOKEN, carrier="thug"),))
    assert first_deed(carrying, "thug").kind == "leave"


def test_it_chases_a_carrier_rather_than_a_nearer_enemy():
    enemies = piece("carrier", "Thug", 18, 18, 1, treasure=1), piece("near", "Thug", 11, 18, 1)
    state = scene(piece("knight", "Knight", 14, 18, 0), *enemies, tokens=(evolve(TOKEN, carrier="carrier"),))
    assert first_deed(state, "knight").target == "carrier"


def test_an_archer_shoots_the_enemy_that_is_easier_to_hurt():
    enemies = piece("knight", "Knight", 15, 5, 1), piece("thief", "Thief", 5, 15, 1)
    thug = piece("thug", "Thug", 19, 18, 0)
    action = first_deed(scene(piece("archer", "Archer", 5, 5, 0), thug, *enemies, tokens=(TOKEN,)), "archer")
    assert (action.kind, action.target) == ("shoot", "thief")


@pytest.mark.parametrize(("hidden", "target"), [(False, "lever"), (True, "gold")])
def test_it_goes_to_an_objective_only_if_it_can_see_it(hidden, target):
    lever = Marker(id="lever", kind="lever", at=Point(5, 25), radius=0.5, objective=True, hidden=hidden)
    state = scene(piece("thug", "Thug", 5, 5, 0), FAR, tokens=(evolve(TOKEN, held="locked"),), markers=(lever,))
    assert first_deed(state, "thug").target == target


def test_a_game_ends_though_nobody_can_take_the_treasure():
    state = scene(piece("thug", "Thug", 5, 5, 0), FAR, tokens=(evolve(TOKEN, held="locked"),))
    assert not play.finish(state, seed=1, bots="greedy").outcome.truncated


@pytest.mark.parametrize("number", range(len(SCHOOLS)))
def test_every_school_casts_spells_and_finishes(number):
    end = play.final_state(sides(number), seed=number, bots="greedy")
    assert not end.outcome.truncated
    assert {feat.player for feat in end.feats if feat.kind == "cast"} == {0, 1}


def test_it_beats_the_random_bot():
    seats = [["greedy", "random"], ["random", "greedy"]]
    winners = [play.final_state(sides(seed), seed=seed, bots=seats[seed % 2]).outcome.winner for seed in range(8)]
    assert sum(winner == seed % 2 for seed, winner in enumerate(winners)) >= 6


def test_a_game_does_not_depend_on_an_earlier_one():
    bot = play.GreedyBot(3)
    first = play.final_state(sides(), seed=1, bots=bot)
    play.final_state(sides(1), seed=2, bots=bot)
    assert play.final_state(sides(), seed=1, bots=bot) == first


@pytest.mark.parametrize(("health", "drinks"), [(3, True), (12, False)])
def test_it_drinks_a_healing_potion_only_when_hurt(health, drinks):
    knight = piece(
        "knight", "Knight", 5, 5, 0, health=health, items=fg.figure("Knight", items=["Healing Potion"]).items
    )
    assert (first_deed(scene(knight, FAR, tokens=(TOKEN,)), "knight").kind == "use") == drinks
