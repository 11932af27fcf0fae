"""Games between wizards of the supplements' schools. FROSTGRAVE_GAMES=100 plays that many, and more thoroughly."""

import os
from math import dist

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play

GAMES = int(os.environ.get("FROSTGRAVE_GAMES", 0))
BOOKS = ["Into the Breeding Pits", "The Maze of Malcor", "Blood Legacy", "Spellcaster Magazine"]
RULES = fg.ruleset(books=BOOKS, turn_limit=6 if GAMES else 3, wounded=True)
SPELLS = [spell for spell in RULES.content.spells if spell.book != "Core Rules"]
SCHOOLS = [school for school in RULES.content.schools if school.book != "Core Rules"]


def warband(school):
    """No legal one: it finds its school's spells and every reaction easy, and has figures of each kind to aim at."""
    known = {it.name: 4 for it in SPELLS if it.school == school.name or "reaction" in it.categories} | {"Push": 4}
    kinds = "Archer", "Knight", "War Hound", "Wraith", "Ghoul"
    return evolve(
        fg.warbands.builtin("Witch", rules=RULES),
        wizard=fg.figure("Wizard", id="wizard", school=school, spells=known, rules=RULES),
        apprentice=fg.figure("Apprentice", id="apprentice", school=school, spells=known, rules=RULES),
        soldiers=tuple(fg.figure(kind, id=f"soldier-{place}", rules=RULES) for place, kind in enumerate(kinds)),
    )


def opening(number):
    schools = [SCHOOLS[place % len(SCHOOLS)] for place in (2 * number, 2 * number + 1 + number // 4)]
    return game.start([warband(each) for each in schools], game.ruins(number, width=24, depth=24), rules=RULES)


@pytest.mark.parametrize("number", range(GAMES or len(SCHOOLS) // 2))
def test_a_random_game_keeps_the_invariants(number):
    state, tried = random_games.play_checked(opening(number), number, thoroughness=0.5 if GAMES else 0.1)
    assert state.over
    assert {action.what for action in tried} & {spell.name for spell in SPELLS}


@pytest.mark.parametrize("number", range(GAMES or len(SCHOOLS) // 2))
def test_the_greedy_bot_can_play_them(number):
    assert play.finish(opening(number), seed=number, bots="greedy").over


def test_misstep_shifts_an_enemy_soldier_within_its_deployment_area():
    wizard = fg.figure("Wizard", id="wizard", school="Distortionist", effects=["Misstep"], rules=RULES)
    rivals = [evolve(warband(SCHOOLS[0]), wizard=wizard), warband(SCHOOLS[1])]
    state, dice = game.start(rivals, game.Table(), rules=RULES), fg.SeededDice(1)
    while state.phase != "deployment" or state.seat == 0:
        state = game.apply(state, game.legal_actions(state)[0], dice=dice)
    plain, shifted = [game.apply(state, game.Action("deploy"), dice=dice, choices=it) for it in (None, fg.Advised())]
    ((before, after),) = [pair for pair in zip(plain.pieces, shifted.pieces, strict=True) if pair[0].at != pair[1].at]
    assert (before.side, before.figure.type.name) == (1, "Archer")
    assert 12 < dist(before.at, after.at) <= 18
    assert min(after.at.x, after.at.y, 36 - after.at.x, 36 - after.at.y) <= 6.5
    assert not any(piece.figure.effects for piece in shifted.pieces)
