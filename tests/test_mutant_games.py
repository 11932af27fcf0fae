"""Random games between figures that are dealt mutations from the whole table. FROSTGRAVE_GAMES=100 plays that many."""

import os
from random import Random

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.catalog import mutations

GAMES = int(os.environ.get("FROSTGRAVE_GAMES", "0"))
SOLDIERS = ("Thug", "Archer", "Knight", "War Hound")
ROUND = 21
"""So many games in a row are dealt all of the table between them."""


def hands(number, rules):
    listed = list(mutations.every(rules.content))
    Random(number // ROUND).shuffle(listed)
    share = listed[number % ROUND :: ROUND]
    seats = 2 * (2 + len(SOLDIERS))
    return [share[seat::seats] for seat in range(seats)]


def mutated(figure, dealt, rules):
    for each in dealt:
        figure = fg.mutate(figure, each, rules=rules)
    return figure


def warband(school, dealt, rules):
    ready = fg.warbands.builtin(school, rules=rules)
    soldiers = [fg.figure(kind, id=f"soldier-{place}", rules=rules) for place, kind in enumerate(SOLDIERS)]
    members = zip((ready.wizard, ready.apprentice, *soldiers), dealt, strict=True)
    wizard, apprentice, *rest = [mutated(each, hand, rules) for each, hand in members]
    return evolve(ready, wizard=wizard, apprentice=apprentice, soldiers=tuple(rest))


def opening(number):
    random = Random(number)
    switches = {name: random.random() < 0.6 for name in ("random_encounters", "wounded", "critical_hits")}
    rules = fg.ruleset(books=["Grave Mutations"], turn_limit=10 if GAMES else 4, **switches)
    dealt, schools = hands(number, rules), random.sample(rules.content.schools, 2)
    bands = [warband(school, dealt[player::2], rules) for player, school in enumerate(schools)]
    return game.start(bands, game.ruins(number, width=24, depth=24), rules=rules)


@pytest.mark.parametrize("number", range(GAMES or 2))
def test_a_game_of_mutants_keeps_the_invariants(number):
    state, tried = random_games.play_checked(opening(number), number, thoroughness=0.3 if GAMES else 0.02)
    assert state.over
    assert tried
