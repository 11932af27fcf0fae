"""What the cases of the magical mutations cannot show."""

import attrs
import pytest
from random_games import play_checked

import frostgrave_rules as fg
from frostgrave_rules import game

RULES = fg.ruleset(books=["Grave Mutations"], turn_limit=1)


def test_a_wild_spellcaster_is_given_three_spells_for_the_game():
    bands = [fg.warbands.builtin(school) for school in ("Witch", "Sigilist")]
    mutants = tuple(fg.figure("Thug", id=str(n), mutations=[n], rules=RULES) for n in (947, 91, 257, 712))
    bands = [attrs.evolve(bands[0], soldiers=mutants), attrs.evolve(bands[1], soldiers=())]
    state, _ = play_checked(game.start(bands, game.Table(width=20, depth=20), rules=RULES), 1, thoroughness=0)
    (known,) = [each.figure.spells for each in state.pieces if each.id == "red-947"]
    assert len(set(known)) == 3
    assert all(each.casting_number == each.spell.casting_number for each in known)


@pytest.mark.parametrize(("number", "health", "after"), [(257, 3, 1), (257, 2, 1), (162, 9, 10)])
def test_a_natural_roll_stops_at_the_ends_of_its_health(number, health, after):
    thug = fg.figure("Thug", mutations=[number], health=health, rules=RULES)
    dice = fg.ScriptedDice([20 if number == 162 else 1])
    assert fg.stat_roll(thug, "will", 10, dice=dice, rules=RULES).figure.health == after
