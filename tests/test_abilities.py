"""Games between warbands that carry the supplements' table items. FROSTGRAVE_GAMES=100 plays that many."""

import os
from collections import Counter
from importlib import import_module
from pkgutil import walk_packages
from random import Random

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play
from frostgrave_rules.game import extras
from frostgrave_rules.game.machine import referee
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.model.words.table import TableFlag, TableQuantity

GAMES = int(os.environ.get("FROSTGRAVE_GAMES", 0))
RULES = fg.ruleset(books=["all"], turn_limit=6 if GAMES else 2)
WORDS = {*TableFlag, *TableQuantity}
ITEMS = [it for it in RULES.content.items if it.book != "Core Rules" and WORDS & {each.to for each in it.clauses}]
ITEMS += [it for it in RULES.content.items if it.book != "Core Rules" and it.use and it.use.table.play]
SOLDIERS = [it for it in RULES.content.figures if it.kind == "soldier" and it.book != "Core Rules"]


def warband(random):
    """No legal one: everyone has four such items, and every other figure a horse."""

    def member(place, kind, id):
        items = dict.fromkeys([*[each.name for each in random.sample(ITEMS, 4)], *["Horse"] * (place % 2)])
        return fg.figure(kind, id=id, items=list(items), rules=RULES)

    kinds = ["Pack Mule", *random.sample(SOLDIERS, 3), random.choice(["Imp", "Wolf", "Giant Rat"])]
    ready = fg.warbands.builtin("Witch", rules=RULES)
    return evolve(
        ready,
        wizard=evolve(member(1, "Wizard", "wizard"), school=ready.wizard.school, spells=ready.wizard.spells),
        soldiers=tuple(member(place, kind, f"soldier-{place}") for place, kind in enumerate(kinds)),
    )


def opening(number):
    random = Random(number)
    return game.start([warband(random), warband(random)], game.ruins(number, width=24, depth=24), rules=RULES)


@pytest.mark.parametrize("number", range(GAMES or 2))
def test_a_random_game_keeps_the_invariants(number):
    state, tried = random_games.play_checked(opening(number), number, thoroughness=0.3 if GAMES else 0.02)
    assert state.over
    assert any(action.kind == "use" for action in tried)


@pytest.mark.parametrize("number", range(GAMES or 1))
def test_the_greedy_bot_can_play_them(number):
    assert play.finish(opening(number), seed=number, bots="greedy").over


def test_what_a_mule_hands_over_is_not_reported_as_used():
    rules = fg.ruleset(books=["all"], turn_limit=1)
    mule = fg.figure("Pack Mule", id="mule", items=["Ring of Will"], rules=rules)
    band = evolve(fg.warbands.builtin("Witch", rules=rules), soldiers=(mule, fg.figure("Thug", id="thug", rules=rules)))
    state, dice, handed = game.start([band, band], game.Table(), rules=rules), fg.SeededDice(1), 0
    while not state.over:
        legal = game.legal_actions(state)
        gifts = [each for each in legal if each.what == "give Ring of Will"]
        handed += bool(gifts)
        state = game.apply(state, (gifts or [it for it in legal if it.kind == "wait"] or legal)[0], dice=dice)
    assert handed
    assert [each.used for each in game.report(state).warbands] == [(), ()]


def test_no_two_plays_share_a_name():
    """The tables are merged, so one of two would silently be lost."""
    files = [import_module(each.name) for each in walk_packages(game.__path__, f"{game.__name__}.")]
    plays = {(name, id(play)) for each in files for name, play in getattr(each, "PLAYS", {}).items()}
    assert Counter(name for name, _ in plays) == Counter({*PLAYS, *extras.PLAYS})


def test_the_referee_speaks_of_a_figure_as_it_now_stands():
    pair = [fg.warbands.builtin("Witch"), fg.warbands.builtin("Summoner")]
    ref = referee(play.final_state(pair, seed=1, bots="random", rules=fg.ruleset(turn_limit=1)))
    before, enemy = ref["red-wizard"], ref["blue-wizard"]
    ref.change(before.id, figure=evolve(before.figure, health=3), at=enemy.at._replace(x=enemy.at.x + 1))
    assert ref.felt(before).health == 3
    assert enemy in ref.foes(before)
