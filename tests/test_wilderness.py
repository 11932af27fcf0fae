"""The Rules of the Wild: what case files cannot show."""

from fractions import Fraction
from functools import partial

import pytest
from attrs import evolve
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game, odds, warbands
from frostgrave_rules.interpret import table_cases

FEATURES = (
    game.Terrain(kind="rough", at=game.Point(6, 12), length=4, width=4, name="trees"),
    game.Terrain(kind="rough", at=game.Point(18, 12), length=5, width=5, name="frozen lake"),
    game.Terrain(kind="rough", at=game.Point(12, 8), length=1, width=1, name="geyser"),
    game.Terrain(kind="deep", at=game.Point(12, 16), length=10, width=2, name="river"),
)


def opening(wilderness, turns=2, terrain=(), **options):
    options = {"weather": "rolled", "hypothermia": True, "random_encounters": True, "fire_spreads_within": 3} | options
    rules = fg.ruleset(wilderness=wilderness, turn_limit=turns, **options)
    guide = fg.figure("Expert Guide", id="guide", traits=["Terrain Expert (Ice)"], rules=rules)
    spells = dict.fromkeys(["Grenade", "Elemental Ball", "Explosive Rune", "Push"], 5)
    wizard = fg.figure("Wizard", id="wizard", school="Elementalist", spells=spells, rules=rules)
    band = evolve(warbands.builtin("Elementalist", rules=rules), wizard=wizard, apprentice=None, soldiers=(guide,))
    return game.start([band, band], game.Table(width=24, depth=24, terrain=FEATURES + terrain), rules=rules)


@pytest.mark.parametrize(("seed", "wilderness"), list(enumerate(["forest", "mountain", "bog", "ice", "rolled"])))
def test_random_games_keep_the_invariants(seed, wilderness):
    state, _ = play_checked(opening(wilderness, turns=3), seed, thoroughness=0.05)
    assert state.over and any(marker.kind == "weather" for marker in state.markers)


@pytest.mark.parametrize(("face", "terrain"), [(4, "forest"), (5, "mountain"), (12, "bog"), (13, "ice"), (17, "urban")])
def test_the_dominant_terrain_is_rolled_before_deployment(face, terrain):
    state = opening("rolled", weather="none")
    while len(state.tokens) < 4:
        state = game.apply(state, game.legal_actions(state)[0], dice=fg.ScriptedDice([]))
    state = game.apply(state, game.legal_actions(state)[0], dice=fg.ScriptedDice([face, 2, 1]))
    assert f"dominant terrain is {terrain}" in state.explain()


def test_the_weather_reaches_the_odds():
    # In a blizzard an Archer shoots at 2 - 3, and must beat a Thug's Fight of 2.
    hits = sum(shot - 1 > dodge + 2 for shot in range(1, 21) for dodge in range(1, 21))
    found = odds.shoot("Archer", "Thug", rules=fg.ruleset(weather="blizzard"))
    assert found.hit == pytest.approx(Fraction(hits, 400))


def test_weather_that_was_never_rolled_is_listed():
    assert "Only a game rolls" in str(odds.shoot("Archer", "Thug", rules=fg.ruleset(weather="rolled")).unmodelled)


def test_only_a_guide_is_hired_with_a_terrain_and_only_with_one():
    rules = fg.ruleset(books=["The Wildwoods"])
    band = evolve(warbands.builtin("Witch", rules=rules), soldiers=(), gold=500)
    hired = warbands.hire(band, "Guide", extras=["Terrain Expert (Bog)"], rules=rules)
    assert [each.name for each in hired.soldiers[0].traits] == ["Terrain Expert (Bog)"]
    for who, terrains in (("Thug", ["Bog"]), ("Guide", ["Bog", "Ice"])):
        with pytest.raises(fg.RuleViolation):
            warbands.hire(band, who, extras=[f"Terrain Expert ({each})" for each in terrains], rules=rules)


def afloat(*places, boat=None):
    rules = fg.ruleset(wilderness="urban")
    lake = {"at": [15, 10], "length": 24, "width": 10, "kind": "deep"}
    boat = boat or {"at": [10, 10], "length": 4, "width": 2, "height": 0.25, "kind": "floor", "name": "boat"}
    pieces = [{"id": f"c{n}", "figure": "Thug", "at": [*at, 0.25], "player": 0} for n, at in enumerate(places)]
    pieces.append({"id": "far", "figure": "Thief", "at": [30, 30], "player": 1})
    given = {"pieces": pieces, "table": {"terrain": [lake, boat]}}
    return table_cases.opening(given, partial(fg.figure, rules=rules), rules)


class Rower:
    def __init__(self):
        self.offers = []

    def choose(self, decision):
        self.offers.append(decision.answers)
        return decision.default


@pytest.mark.parametrize(("crew", "inches"), [(1, 3), (2, 4), (5, 6)])
def test_a_boat_is_rowed_once_in_a_turn_and_stops_at_the_bank(crew, inches):
    state, rower = afloat(*[(8.6 + 1.4 * (n % 3), 9.5 + n // 3) for n in range(crew)]), Rower()
    for n in range(min(crew, 2)):
        for kind in ("activate", "wait"):
            state = game.apply(state, game.Action(kind, figure=f"c{n}"), dice=fg.SeededDice(1), choices=rower)
    (offers,) = rower.offers
    furthest = {way: max(int(it.split()[1]) for it in offers if it.startswith(f"{way} ")) for way in ("east", "north")}
    assert furthest == {"east": inches, "north": min(inches, 4)}  # its side is at 11, and the bank at 15


def test_a_boat_must_have_a_deck():
    with pytest.raises(fg.RulesError, match="boat must be a level floor"):
        afloat((10, 10), boat={"at": [10, 10], "length": 4, "width": 2, "height": 2, "name": "boat"})
