"""Each TOML format that people type still means what it did in version 1. Never edit the samples."""

from pathlib import Path

import pytest

import frostgrave_rules as fg
from frostgrave_rules import campaign, game, interpret, warhammer

SAMPLES = Path(__file__).parent / "fixtures" / "v1" / "typed"


def names(things):
    return [each.name for each in things]


def test_a_warband():
    band = fg.load_warband(SAMPLES / "warband.toml")
    assert (band.name, band.gold, band.level, band.experience, band.games) == ("The Quiet Ones", 120, 2, 40, 3)
    assert names(band.fielded) == ["Morwen", "Pip", "Tunnel Fighter", "Thug", "Thug 2", "Thief", "Wolf"]
    assert names(band.member("Wren").items) == ["Bow (+1 Shoot)"]
    assert names(band.member("odd-one").mutations) == ["Gills"]
    assert names(band.vault) == ["Grimoire of Wall", "Potion of Healing", "Potion of Healing"]
    assert names(band.features + band.dead) == ["Library", "Kennel", "Ranger"]
    assert (band.bodies[0].games, band.companions[0].caster, band.interval.stats_improved) == (4, "wizard", ("fight",))
    wizard = band.wizard
    assert (wizard.stats.fight, wizard.weapon.name, wizard.items[1].charges) == (3, "Dagger", 2)
    assert (wizard.spells[-1].casting_number, names(wizard.injuries)) == (7, ["Lost Toes"])


def test_a_report():
    ledger = campaign.apply_report(fg.warbands.builtin("Elementalist"), fg.load_report(SAMPLES / "report.toml"))
    played, spells, failure, treasure, creatures, award, level = 40, 3 * 10, 5, 40, 2 * 5, 25, 100
    assert ledger.warband.experience == played + spells + failure + treasure + creatures + award - level
    assert (ledger.gold, ledger.warband.wizard.stats.fight, ledger.warband.base.name) == (50 + 10, 3, "Inn")


def test_a_table():
    table = fg.load_table(SAMPLES / "table.toml")
    wall, ramp, pool = table.terrain
    assert (table.width, table.depth) == (36, 30)
    at = game.Point(18, 10)
    assert wall == game.Terrain(name="Wall", at=at, length=8, width=0.5, height=3, angle=15, climbable=False)
    assert (ramp.kind, ramp.at.z, ramp.rise) == ("floor", 1, 2)
    assert (pool.kind, pool.shape, pool.length) == ("deep", "cylinder", 4)


def test_a_ruleset():
    assert fg.load_rules(SAMPLES / "ruleset.toml") == fg.ruleset(
        books=["Thaw of the Lich Lord", fg.load_pack(SAMPLES / "pack.toml")],
        critical_hits=True,
        combat_die="2d10",
        bonus_cap=8,
        treasure_table="1-10:d20x5gc,11-20:20gc+2potions",
    )


def test_a_pack():
    rules = fg.ruleset(books=[fg.load_pack(SAMPLES / "pack.toml")])
    cutter = fg.figure("Reedcutter", items=["Bog Axe"], mutations=["Webbed Feet"], effects=["Mired"], rules=rules)
    result = fg.fight(cutter, "Fen Hag", dice=fg.ScriptedDice([10, 2]), rules=rules)
    assert result.damage_to_defender == (10 + 3 + 2 - 11) * 2
    assert "drags the fallen under" in result.unmodelled[0]
    assert fg.effective_stats(cutter, rules=rules).move < 3
    assert fg.entry("spell", "Marsh Light", rules=rules).casting_number == 10


def test_a_pack_of_supplied_values():
    rules = fg.ruleset("ghost", books=[fg.load_pack(SAMPLES / "ghost_pack.toml")])
    assert (fg.figure("Heritor", rules=rules).health, fg.entry("spell", "Parapet", rules=rules).casting_number) == (
        20,
        10,
    )


@pytest.mark.parametrize(("name", "cases"), [("frostgrave", 7), ("warhammer", 1)])
def test_a_case_file(name, cases):
    assert interpret.check(SAMPLES / f"{name}.cases.toml").explain() == f"{cases} passed, 0 failed"


def test_a_warhammer_ruleset():
    chart = [[max(2, min(6, 4 + (defender - attacker) // 3)) for defender in range(10)] for attacker in range(10)]
    expected = warhammer.ruleset(attack_chart=chart, values={"Sling long range": 18}, mounted_save="six")
    assert warhammer.load_rules(SAMPLES / "warhammer_ruleset.toml") == expected
