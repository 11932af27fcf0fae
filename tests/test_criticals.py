"""What a critical carries into a game, or out of one."""

from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game

RULES = fg.ruleset(books=["spellcaster"], casting_criticals=True, turn_limit=1)


def _until(state, done, dice):
    while not done(state):
        state = game.apply(state, game.legal_actions(state)[-1], dice=dice)
    return state


def test_an_opponent_deploys_what_failed_spells_owe_it():
    red, blue = (fg.warbands.builtin(school, rules=RULES) for school in ("Witch", "Enchanter"))
    owed = (("Animal Companion", ""), ("Animate Construct", "Large Construct"), ("Illusionary Soldier", ""))
    red = evolve(red, interval=evolve(red.interval, windfalls=owed))
    assert fg.loads(fg.dumps(red)) == red
    start = game.start([red, blue], game.Table(), rules=RULES)
    state = _until(start, lambda each: each.turn, fg.SeededDice(1))
    lent = [piece for piece in state.on_table if not piece.member]
    assert [piece.side for piece in lent] == [1, 1, 1]
    assert [piece.figure.type.name for piece in lent[:2]] == ["Bear", "Large Construct"]
    assert [effect.name for effect in lent[2].figure.effects] == ["Illusionary Soldier"]


def test_a_game_reports_an_injury_that_was_cured():
    red, blue = (fg.warbands.builtin(school, rules=RULES) for school in ("Thaumaturge", "Witch"))
    hurt = fg.figure("Wizard", id="wizard", spells={"Heal": 8}, injuries=["Lost Toes"], rules=RULES)
    start, dice = game.start([evolve(red, wizard=hurt), blue], game.Table(), rules=RULES), fg.SeededDice(1)
    state = _until(start, lambda each: each.turn and each.player == 0, dice)
    state = game.apply(state, game.Action("activate", figure="red-wizard"), dice=dice)
    state = game.apply(state, game.Action("cast", what="Heal"), dice=fg.ScriptedDice([20]))
    state = _until(state, lambda each: each.over, dice)
    assert game.report(state).warbands[0].mended == (("wizard", "Lost Toes"),)
