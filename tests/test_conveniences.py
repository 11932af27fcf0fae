"""What the examples in the docs lean on."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules import warbands

BAND = warbands.builtin("Elementalist")


def test_a_figure_is_parsed_as_on_the_command_line():
    parsed = fg.parse_figure("knight + Strength + Hand Weapon (+1 Fight) + health=6 + will=3")
    assert parsed == fg.figure(
        "Knight", effects=["Strength"], items=["Hand Weapon (+1 Fight)"], health=6, stats={"will": 3}
    )
    assert fg.parse_figure("monk", rules=fg.ruleset(books=["Forgotten Pacts"])).name == "Monk"


def test_parsing_a_figure_reads_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fg.save(BAND, "band.json")
    with pytest.raises(fg.UnknownName):
        fg.parse_figure("band.json:wizard")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a name is missing"),
        (None, "must be text"),
        ("thug + health=lots", "not a whole number"),
        ("thug + Shield", "more than one thing"),
        pytest.param("thug" + " + Dagger" * 1000, "at most 4,000", id="long"),
    ],
)
def test_text_that_is_no_figure_is_refused(text, cause):
    with pytest.raises(fg.RulesError, match=cause):
        fg.parse_figure(text)


def test_replacing_a_soldier_settles_the_difference():
    cheaper = warbands.replace(BAND, "Knight", "Archer", called="Wren")
    assert cheaper.gold == BAND.gold + 125 - 75
    assert cheaper.member("Wren").type.name == "Archer"
    assert len(cheaper.soldiers) == len(BAND.soldiers)
    assert warbands.check(cheaper) == ()


def test_a_replacement_must_be_a_soldier_that_can_be_paid_for():
    with pytest.raises(fg.RuleViolation, match="125gc more"):
        warbands.replace(BAND, "Thief", "Templar")
    assert warbands.replace(BAND, "Thief", "Templar", strict=False).gold == BAND.gold - 125
    with pytest.raises(fg.RulesError, match="only a soldier"):
        warbands.replace(BAND, "apprentice", "Thug")
