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


def wizard(x, y, *spells):
    figure = warbands.builtin("Elementalist").wizard
    known = tuple(each for each in figure.spells if each.spell.name in spells)
    return Piece(figure=evolve(figure, id="wizard", spells=known), at=Point(x, y), side=0, owner=0)


def wizard_phase(*pieces, tokens, followers=()):
    return evolve(scene(*pieces, tokens=tokens), phase=Phase.WIZARD, followers=followers)


def pursuers(y):
    return [piece(f"chaser-{x}", "Thug", x, y, 1) for x in (16, 18, 20)]


TOKEN = Token(id="gold", at=Point(18, 18))
FAR = piece("far", "Thug", 34, 34, 1)


def test_the_thief_goes_for_the_treasure_and_the_knight_for_the_enemy():
    ours = piece("thief", "Thief", 12, 18, 0), piece("knight", "Knight", 18, 13, 0)
    state = scene(*ours, FAR, piece("near", "Thug", 23, 12, 1), tokens=(TOKEN,))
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


def test_a_carrier_takes_a_longer_way_that_leads_away_from_the_enemy():
    carrier = piece("thug", "Thug", 18, 19, 0, treasure=1)
    state = scene(carrier, *pursuers(25), tokens=(evolve(TOKEN, carrier="thug"),))
    assert first_deed(state, "thug").what == "south"


def test_a_soldier_stands_between_a_carrier_and_its_pursuer():
    ours = piece("thug", "Thug", 18, 16, 0, treasure=1), piece("knight", "Knight", 15, 16, 0)
    state = scene(*ours, piece("chaser", "Thug", 18, 23, 1), tokens=(evolve(TOKEN, carrier="thug"),))
    x, y, _ = first_deed(state, "knight").at
    assert x == pytest.approx(18)
    assert 17 < y < 21


def test_a_runner_in_a_race_activates_before_its_wizard():
    ours = wizard(18, 9, "Leap"), piece("thief", "Thief", 18, 12, 0), piece("knight", "Knight", 15, 9, 0)
    state = wizard_phase(*ours, *pursuers(25), tokens=(TOKEN,), followers=("knight", "thief"))
    assert play.GreedyBot(0).act(state, game.legal_actions(state)).figure == "thief"


def test_a_wizard_throws_a_hunted_carrier_homewards_rather_than_shoot():
    carrier = evolve(piece("thief", "Thief", 18, 17, 0, treasure=1), activated=True)
    ours = wizard(14, 9, "Leap", "Elemental Bolt"), carrier
    action = first_deed(wizard_phase(*ours, *pursuers(23), tokens=(evolve(TOKEN, carrier="thief"),)), "wizard")
    assert (action.what, action.target) == ("Leap", "thief")
    assert action.at.y < 13


def test_a_wizard_fetches_the_token_in_doubt_and_not_the_safe_one():
    tokens = Token(id="safe", at=Point(12, 9)), Token(id="doubtful", at=Point(18, 21))
    ours = wizard(18, 8, "Telekinesis"), piece("thug", "Thug", 12, 4, 0), piece("thief", "Thief", 20, 4, 0)
    assert first_deed(wizard_phase(*ours, *pursuers(32), tokens=tokens), "wizard").target == "doubtful"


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
    winners = [play.final_state(sides(seed), seed=seed, bots=seats[seed % 2]).outcome.winner for seed in range(4)]
    assert sum(winner == seed % 2 for seed, winner in enumerate(winners)) >= 3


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
