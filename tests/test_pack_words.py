"""A word that the books give only to mutations either works in any entry of a pack, or is refused there."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules import interpret

PACK = """
name = "Oddments"
[[trait]]
name = "Smouldering"
clauses = [{ add = 2, to = "damage" }, { add = 2, to = "elemental_share" }]
[[trait]]
name = "Grave Shy"
clauses = [{ flag = "unseen", when = ["foe:undead"] }]
[[trait]]
name = "Gentle"
clauses = [{ flag = "cannot_cast", when = ["hostile"] }]
[[trait]]
name = "Beguiling"
triggers = [{ on = "damages", then = { spell = "Control Animal", casting_roll = 14 } }]
"""


def load(folder, text):
    (folder / "pack.toml").write_text(text, "utf-8")
    return fg.ruleset(books=[fg.load_pack(folder / "pack.toml")])


@pytest.fixture
def rules(tmp_path):
    return load(tmp_path, PACK)


def test_resistance_counts_against_a_blow_that_is_elemental_in_part(rules):
    hot, proof = (fg.figure("Thug", traits=[each], rules=rules) for each in ("Smouldering", "Elemental Resistance (2)"))
    assert fg.fight(hot, proof, dice=fg.ScriptedDice([15, 1]), rules=rules).damage_to_defender == 15 + 2 + 2 - 12


def test_a_figure_can_be_unseen_to_some_foes_alone(rules):
    shy = fg.figure("Thug", traits=["Grave Shy"], rules=rules)
    assert fg.shoot("Archer", shy, dice=fg.ScriptedDice([15, 1]), rules=rules).hit
    with pytest.raises(fg.RuleViolation, match="Grave Shy"):
        fg.shoot(fg.figure("Archer", traits=["Undead"]), shy, dice=fg.ScriptedDice([15, 1]), rules=rules)


def test_hostile_spells_can_be_barred(rules):
    gentle = fg.figure(
        "Wizard", traits=["Gentle"], spells={"Heal": 10, "Mind Control": 10, "Bone Dart": 10}, rules=rules
    )
    assert fg.cast(gentle, "Heal", dice=fg.ScriptedDice([15]), rules=rules).success
    for spell in ("Mind Control", "Bone Dart"):
        with pytest.raises(fg.RuleViolation, match="Gentle"):
            fg.cast(gentle, spell, "Thug", dice=fg.ScriptedDice([15]), rules=rules)


ON_THE_TABLE = """
books = ["pack.toml"]
[[case]]
name = "A skeleton charges the figure that it can see, and not the nearer one"
game.pieces = [
    { id = "shy", figure = { name = "Thug", traits = ["Grave Shy"] }, at = [7, 10], player = 0 },
    { id = "seen", figure = "Thug", at = [15, 10], player = 1 },
    { id = "bones", figure = "Skeleton", at = [10, 10] },
]
step = [
    { act = "skip", what = "creature" },
    { act = "proceed", expect.pieces.bones.at = [14, 10, 0] },
]
[[case]]
name = "A spell does not reach from its target to one who is immune"
game.pieces = [
    { id = "host", figure = { name = "Thug", effects = ["Plague of Insects"] }, at = [8.5, 10], player = 0 },
    { id = "a", figure = { name = "Thug", traits = ["Immune to Plague of Insects"] }, at = [10, 10], player = 1 },
    { id = "b", figure = "Thug", at = [11, 10], player = 0 },
]
game.active = "a"
step = [{ act = "fight", target = "b", dice = [15, 1], expect.pieces.b.figure.health = 3 }]
[[case]]
name = "A soldier can control one animal at a time"
game.pieces = [
    { id = "a", figure = { name = "Thug", traits = ["Beguiling"] }, at = [10, 10], player = 0 },
    { id = "b", figure = "Wolf", at = [11, 10] },
    { id = "c", figure = "Wolf", at = [9, 10] },
    { id = "far", figure = "Thief", at = [30, 30], player = 1 },
]
game.active = "a"
step = [
    { act = "fight", target = "c", dice = [10, 1, 2], expect.pieces.c.figure.effects = ["Control Animal"] },
    { act = "skip", figure = "a" },
    { act = "fight", target = "b", dice = [10, 1, 2], expect.pieces.c.figure.effects = [] },
]
[[case]]
name = "A soldier can let its animal go"
game.pieces = [
    { id = "a", figure = { name = "Thug", traits = ["Beguiling"] }, at = [10, 10], player = 0 },
    { id = "b", figure = "Wolf", at = [11, 10] },
    { id = "far", figure = "Thief", at = [30, 30], player = 1 },
]
game.active = "a"
step = [
    { act = "fight", target = "b", dice = [10, 1, 2] },
    { act = "skip", figure = "a" },
    { act = "special", what = "cancel Control Animal", target = "b", expect.pieces.b.figure.effects = [] },
]
"""


def test_on_the_table(rules, tmp_path):
    (tmp_path / "a.cases.toml").write_text(ON_THE_TABLE, "utf-8")
    report = interpret.check(tmp_path / "a.cases.toml")
    assert report.passed == 4, report.explain()


@pytest.mark.parametrize(
    ("clause", "word"),
    [('{ flag = "two_phases" }', "two_phases"), ('{ add = 2, to = "move", when = ["sliding"] }', "sliding")],
)
def test_a_word_that_is_read_from_mutations_alone_is_refused_elsewhere(tmp_path, clause, word):
    text = f'name = "Oddments"\n[[mutation]]\nname = "Nimble"\nclauses = [{clause}]'
    assert fg.figure("Thug", mutations=["Nimble"], rules=load(tmp_path, text)).mutations
    with pytest.raises(fg.FormatError, match=f"Nimble.*{word}: only a mutation"):
        load(tmp_path, text.replace("[[mutation]]", "[[trait]]"))
