"""Pictures of a game."""

from xml.etree import ElementTree

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play

PAIR = [fg.warbands.builtin("Witch"), fg.warbands.builtin("Sigilist")]
SVG = "{http://www.w3.org/2000/svg}"


def drawn(state, tag):
    return list(ElementTree.fromstring(game.svg(state)).iter(SVG + tag))


def words(state):
    return [each.text for each in drawn(state, "text")]


def test_every_phase_draws():
    record = play.game(PAIR, seed=1, bots="random", rules=fg.ruleset(turn_limit=1))
    for state in {state.phase: state for state in record.states()}.values():
        assert words(state)[0].startswith("Standard")
        assert state._repr_svg_() == game.svg(state)
    assert "turn limit" in words(record.final)[0]


def test_north_is_up_and_health_is_shown():
    state = game.start(PAIR, game.Table(width=48, depth=24))
    red, blue = state.piece("red-wizard"), state.piece("blue-wizard")
    red = evolve(red, fate=type(red.fate).PLAYING, at=game.Point(5, 5), figure=evolve(red.figure, health=3))
    state = evolve(state, pieces=(red, evolve(blue, fate=red.fate, at=game.Point(25, 15))))
    (x1, y1, radius), (x2, y2, _) = [[float(it.get(n)) for n in ("cx", "cy", "r")] for it in drawn(state, "circle")]
    inch = 2 * radius
    assert ((x2 - x1) / inch, (y1 - y2) / inch) == pytest.approx((20, 10), rel=0.01)
    assert {"3/14", "14/14"} <= set(words(state))


def test_a_hidden_marker_leaves_no_trace():
    state = game.start(PAIR, game.Table())
    marker = game.Marker(id="rune-1", kind="rune", at=game.Point(9, 9), radius=1, player=0)
    assert "rune" in words(evolve(state, markers=(marker,)))
    assert game.svg(evolve(state, markers=(evolve(marker, hidden=True),))) == game.svg(state)


def test_names_stay_text():
    name = '<b a="1">&\x00\ud800'
    odd = evolve(PAIR[0], name=name, wizard=evolve(PAIR[0].wizard, name=name))
    state = game.start([odd, PAIR[1]], game.Table())
    assert {'Red: <b a="1">&  ', '<b a="1">&  '} <= set(words(state))
    assert not drawn(state, "b")


def test_only_a_state_draws():
    with pytest.raises(fg.RulesError, match="State"):
        game.svg(game.Table())
