"""Volume 3: what case files cannot show."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh
from frostgrave_rules.cli import main
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import characters, data, listing
from frostgrave_rules.warhammer.characters.money import Money


@pytest.mark.parametrize(("pence", "written"), [(30, "2/6"), (818, "C3 8/2"), (360, "C1 10/"), (960, "C4"), (0, "C0")])
def test_money_is_written_as_the_book_writes_it(pence, written):
    assert str(Money(pence)) == written


def test_the_chance_of_dying_is_the_sum_of_the_rows():
    by_row = 17 * 5 + 8 * 10 + 9 * 18 + 12 * 15 + 11 * 20 + 4 * 25 + 31 * 100
    assert wh.odds.of(characters.injury).outcomes.probability("dead") == pytest.approx(by_row / 10_000)


def test_an_encounter_underground_takes_a_twelve():
    found = wh.odds.of(characters.encounter, "Subterranean One").outcomes
    assert (found.probability("none"), found.probability("Goblin")) == pytest.approx((35 / 36, 0.15 / 36))


@pytest.mark.parametrize("place", data.read("encounters")["place"])
def test_whatever_is_met_has_a_profile_or_says_why_not(place):
    chart, rules = data.read("encounters")["place"][place], wh.ruleset()
    known = {each.name for each in listing.all_creatures(rules)}
    for top, _, met in chart["rows"]:
        found = characters.encounter(place, dice=fg.ScriptedDice([top, *[1] * 5]), check="underground" not in chart)
        assert found.outcome == met
        assert (met in known or met == "none") != bool(found.unmodelled)


def test_new_characters_are_within_the_books_bounds_and_can_be_rearmed():
    rules = wh.ruleset(values={"Bowskill on 13": 6, "Bowskill on 14": 6})
    for seed in range(40):
        made = characters.random_character(dice=fg.SeededDice(seed), rules=rules).character
        skills = made.stats["weaponskill"], made.stats["bowskill"]
        assert 1 <= min(skills) <= max(skills) == made.stats[made.primary] <= 6
        assert len(made.skills) <= 3
        assert wh.regiment(made.figure.creature.name, stats=made.stats).creature.stats == made.figure.creature.stats


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda dice: characters.experience(characters.character(alignment="Good"), "Orc", dice=dice), "alignment="),
        (lambda dice: characters.experience(characters.character(), heroes=1, dice=dice), "need an enemy"),
        (lambda dice: characters.experience(characters.character(), miscasts=1, dice=dice), "no wizard"),
        (lambda dice: characters.become_wizard(characters.character(), "Lock", dice=dice), "intelligence="),
        (lambda dice: characters.advance(characters.character(), "spell", dice=dice), "needs a spell="),
        (lambda dice: characters.advance("Man", "wounds", dice=dice), "must come from"),
        (lambda dice: characters.injury(wh.regiment("Man", 2), dice=dice), "one figure"),
        (lambda dice: characters.encounter("Coast", check=False, dice=dice), "out of doors"),
        (lambda dice: characters.random_alignment("Elephant", dice=dice), "no row"),
        (lambda _: characters.character(spent=[50, 50]), "different thresholds"),
    ],
)
def test_bad_input_names_its_cause(call, said):
    with pytest.raises(BadArgument, match=said):
        call(fg.SeededDice(1))


def test_the_listing_says_what_is_left():
    status = {(each.kind, each.name): each.status for each in listing.entries(wh.ruleset())}
    asked = [("skill", "Con Man"), ("skill", "Tracker"), ("injury", "Severe Eye"), ("race", "Elf"), ("job", "Barman")]
    assert [status[each] for each in asked] == ["resolved", "manual", "partial", "partial", "resolved"]


def test_commands_take_a_character(capsys):
    assert main(["warhammer", "advance", "figure=dwarf + experience=500", "wounds"]) == 0
    assert "T:C W2" in capsys.readouterr().out


def test_both_sets_of_small_charts_have_a_command():
    assert main(["warhammer", "roll-on", "busking"]) == main(["warhammer", "magic-roll-on", "mystic mist"]) == 0
