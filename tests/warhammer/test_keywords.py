"""A misspelt keyword is refused in our own words, by every call that takes `**keywords`."""

import inspect

import pytest

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh
from frostgrave_rules.errors import BadArgument

OPEN_ENDED = [
    call
    for module in (wh, wh.magic, wh.characters, wh.odds)
    for call in map(vars(module).get, module.__all__)
    if inspect.isfunction(call) and inspect.getfullargspec(call).varkw and call is not wh.odds.of
]


@pytest.mark.parametrize("call", OPEN_ENDED, ids=lambda call: f"{call.__module__.split('.')[2]}.{call.__name__}")
def test_a_stray_keyword_is_named(call):
    parameters = inspect.signature(call).parameters.values()
    needed = {each.name: None for each in parameters if each.default is each.empty and each.kind != each.VAR_KEYWORD}
    with pytest.raises(fg.UnknownName, match="'rulez'"):
        call(**needed, rulez=1)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: wh.odds.fight("Man", "Orc", chargin=True), "did you mean 'charging'"),
        (lambda: wh.odds.fear_test("Man", "Troll", trails=10), "did you mean 'trials'"),
        (lambda: wh.odds.of(wh.break_door, "Man", dor="heavy"), "did you mean 'door'"),
        (lambda: wh.odds.of(wh.morale_test, "Man", afriad=True), "did you mean 'afraid'"),
        (lambda: wh.odds.of(wh.break_door, "Man", dice=fg.SeededDice(1)), "odds take no dice"),
        (lambda: wh.odds.of(wh.break_door), "cannot roll break_door.*'unit'"),
        (lambda: wh.odds.of(wh.chase, "Man", "Orc"), "cannot roll chase"),
        (lambda: wh.odds.of("break_door"), "needs a resolver"),
    ],
)
def test_the_error_says_what_was_meant(ask, says):
    with pytest.raises(BadArgument, match=says):
        ask()
