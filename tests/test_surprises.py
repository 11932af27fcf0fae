"""Reality Cracks and Ambush Cards, in random games and where a case cannot look."""

from functools import partial

import pytest
from random_games import play_checked
from test_supplements import fails

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.game.modules import ambush_cards, cracks
from frostgrave_rules.interpret import table_cases
from frostgrave_rules.interpret.cases import SHIPPED, read_cases


def opening(seed, schools=("Illusionist", "Witch"), **options):
    rules = fg.ruleset(**options)
    warbands = [fg.warbands.builtin(school, rules=rules) for school in schools]
    return game.start(warbands, game.ruins(seed, width=24, depth=24, density=0.5), rules=rules)


def test_a_random_game_keeps_the_invariants():
    state, _ = play_checked(opening(1, turn_limit=3, reality_cracks=True, ambush_cards=12), 1, thoroughness=0)
    cards = [each for each in state.markers if each.kind == "ambush_card"]
    played = [(each.player, each.turn) for each in cards if not each.hidden]
    assert sorted(each.number for each in cards) == list(range(1, 25))
    assert played and len(set(played)) == len(played)


def test_the_deck_must_go_round():
    with pytest.raises(fg.RulesError, match="3 players cannot each draw 9 of the 24"):
        opening(1, ("Illusionist", "Witch", "Summoner"), ambush_cards=9)


@pytest.mark.parametrize(
    ("players", "to_beat"), [(2, [20, 18, 16, 14, 12, 8, 4]), (3, [20, 19, 17, 16, 14, 11, 8, 4, 4])]
)
def test_a_crack_needs_more_than_the_turns_number(players, to_beat):
    rules = fg.ruleset(reality_cracks=True)
    pieces = [{"id": f"p{each}", "figure": "Thug", "at": [5 + 9 * each, 5], "player": each} for each in range(players)]
    for turn, number in enumerate(to_beat[1:], 2):
        position = {"players": players, "pieces": pieces, "phase": "initiative", "turn": turn - 1}
        state = table_cases.opening(position, partial(fg.figure, rules=rules), rules)
        for roll in (number, number + 1):
            dice = fg.ScriptedDice([*range(1, players), roll, 12])
            after = game.apply(state, game.Action("proceed"), dice=dice)
            assert bool(after.markers) == (roll > number)


def is_missed(file, name):
    cases = [case for case in read_cases(SHIPPED / "supplements" / f"{file}.cases.toml") if name in case.name]
    return any(fails(case, case.rules(fg.ruleset())) for case in cases)


def test_a_case_fails_without_what_each_crack_does(monkeypatch):
    for number in cracks.CRACKS:
        monkeypatch.setitem(cracks.CRACKS, number, cracks.Crack())
        assert is_missed("reality_cracks", f"Crack {number} "), number


def test_a_case_fails_without_what_each_card_does(monkeypatch):
    """Cards that are only clauses are checked with the other entries."""
    deck, idle = ambush_cards.DECK, ambush_cards.cards.Card("", "").play
    monkeypatch.setattr(ambush_cards, "DECK", [card._replace(play=idle) for card in deck])
    assert [card.name for card in deck if card.play is not idle and not is_missed("ambush_cards", card.entry)] == []


def test_first_edition_refuses_the_cards():
    with pytest.raises(fg.RulesError, match="second edition's spells"):
        opening(1, edition="1e", ambush_cards=1)
