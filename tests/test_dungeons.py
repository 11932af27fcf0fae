"""Underground play, interactive terrain, dungeon hazards and weird events, in random games."""

import attrs
import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.game.modules.interactive import SORTS
from frostgrave_rules.model.options.dungeons import FEATURES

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


def test_a_random_game_among_every_sort_of_terrain_keeps_the_invariants():
    places = [game.Point(x, y) for y in (7, 10.5, 14, 17) for x in (2, 6, 10, 14, 18, 22)]
    terrain = [
        attrs.evolve(sort.pattern, name=sort.name, at=at, length=min(sort.pattern.length, 3))
        for sort, at in zip(SORTS, places, strict=False)
    ]
    start = opening(*terrain, interactive_terrain="as_laid", plinth_turns=90, spinning_disc_die=6)
    state, _ = play_checked(start, 2, thoroughness=0)
    assert {each.kind for each in state.markers} >= {sort.kind for sort in SORTS if sort.name != "Magical Fire"}
    assert {each.partition(":")[0] for each in state.unmodelled} >= {sort.name for sort in SORTS if sort.left}


def test_a_random_game_with_hazards_and_events_keeps_the_invariants():
    start = opening(confusion_gas=True, phantasmic_spheres=3, swap_markers=3, weird_events="everyone", turn_limit=3)
    state, _ = play_checked(start, 3, thoroughness=0)
    cards = [each for each in state.markers if each.kind == "weird_event"]
    assert sorted(each.player for each in cards) == [0, 1]
    assert min(each.turn for each in cards if not each.hidden) > 1


def test_the_option_names_each_of_the_twenty_sorts():
    assert set(FEATURES) == {sort.kind for sort in SORTS} - {"spiked_pit"} and len(FEATURES) == 20


@pytest.mark.parametrize(
    ("terrain", "options", "why"),
    [
        ((), {"interactive_terrain": "as_laid"}, "no piece of the table"),
        ((attrs.evolve(DOOR, name="Turbine"),), {"interactive_terrain": "as_laid"}, "must be a cylinder"),
        ((), {"weird_events": "green"}, "has no green"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(terrain, options, why):
    with pytest.raises(fg.RuleViolation, match=why):
        opening(*terrain, **options)
