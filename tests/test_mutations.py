"""Grave Mutations. Each file of the table has its cases, and in `mutations/` the lines of its plain results.

A plain result only changes stats and grants traits. Its line has its number, the stats of a thug
(M6 F+2 S+0 A10 W-1 H10) that it changes, and after a bar the traits. Any other has a case whose name begins "N.".
"""

import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules.catalog import mutations, naming, verifying
from frostgrave_rules.cli import figures
from frostgrave_rules.interpret.cases import SHIPPED, read_cases
from frostgrave_rules.interpret.checking import judge
from frostgrave_rules.storage.keeper import import_keeper

RULES = fg.ruleset(books=["Grave Mutations"])
FILES = {path.stem: path for path in sorted((Path(mutations.__file__).parent / "books/grave_mutations").glob("*.toml"))}
THUG = "M6 F+2 S+0 A10 W-1 H10"
NOTHING = {"clauses": (), "traits": (), "auras": (), "triggers": (), "spells": (), "under": (), "part": None}
NOTHING |= {"becomes": (), "bars": ()}
each_file = pytest.mark.parametrize("file", FILES)


@cache
def written(file):
    tables = tomllib.loads(FILES[file].read_text("utf-8"))
    return {int(number): table for number, table in tables.items() if number != "condition"}


def result(number):
    return fg.entry("mutation", number, rules=RULES)


def is_plain(table):
    return table.keys() <= {"name", "summary", "stats", "traits"}


@cache
def everything():
    content = fg.ruleset(books=["all"]).content
    real = verifying.real_facts(content)
    return content, real | {side: real[side] | set(map(str, range(1, 1001))) for side in ("self", "foe")}


@each_file
def test_all_that_a_result_names_is_there_and_gaps_are_explained(file):
    content, real = everything()
    for each in map(result, written(file)):
        verifying.verify(each, content, real)
        assert each.summary, each
        assert each.status is fg.Status.RESOLVED or each.left, each
        assert "status" not in written(file)[each.number] or each.left_in, each
        assert not each.part or naming.item(each.part.name, content) == each.part, f"{each} needs its own part.name"
        mutant = fg.figure("Thug", mutations=[each], rules=RULES)
        assert not each.part or fg.loads(fg.dumps(mutant)) == mutant


@each_file
def test_plain_results_give_the_books_lines(file):
    path, found = Path(__file__).parent / f"mutations/{file}.txt", []
    for number in (number for number, table in written(file).items() if is_plain(table)):
        line = str(fg.effective_stats(fg.figure("Thug", mutations=[number], rules=RULES), rules=RULES))
        changed = [stat for stat in line.split() if stat not in THUG.split()]
        traits = ", ".join(each.name for each in result(number).traits)
        assert changed or traits, number
        found.append(" ".join([str(number), *changed, *["|", traits] * bool(traits)]))
    assert found == path.read_text("utf-8").splitlines()


def fails_without(number, case, monkeypatch):
    read, rules = mutations.read, case.rules(fg.ruleset())
    idle = attrs.evolve(result(number), **NOTHING)
    with monkeypatch.context() as patch:
        patch.setattr(mutations, "read", lambda source, id: idle if id == idle.id else read(source, id))
        try:
            return not judge(case, rules).passed
        except fg.RulesError:
            return True


@each_file
def test_every_other_resolved_result_has_a_case_that_fails_without_it(file, monkeypatch):
    cases, unshown = read_cases(SHIPPED / f"supplements/mutations/{file}.cases.toml"), []
    for number, table in written(file).items():
        if result(number).status is fg.Status.RESOLVED and not is_plain(table):
            own = [case for case in cases if case.name.startswith(f"{number}.")]
            unshown += [number] * (not any(fails_without(number, case, monkeypatch) for case in own))
    assert unshown == []


def test_no_condition_takes_the_name_of_another():
    content, real = everything()
    for each in mutations.conditions(content):
        verifying.verify(each, content, real)
        assert naming.lasting(each.name, content)[0] == each
    names = [
        it["name"] for path in FILES.values() for it in tomllib.loads(path.read_text("utf-8")).get("condition", ())
    ]
    assert len(names) == len(set(names))


def test_three_d10_are_read_as_digits(monkeypatch):
    assert fg.roll_mutation(dice=fg.ScriptedDice([10, 2, 10]), rules=RULES).name == "Gills"
    monkeypatch.setattr(mutations, "mutation", lambda number, _: number)
    assert [fg.roll_mutation(dice=fg.ScriptedDice(it)) for it in ([10, 10, 10], [9, 10, 1])] == [1000, 901]


def test_a_mutation_needs_its_book_and_a_real_number():
    with pytest.raises(fg.UnknownName, match="Grave Mutations is not in use"):
        fg.figure("Thug", mutations=["Gills"])
    with pytest.raises(fg.RulesError, match="number"):
        fg.figure("Thug", mutations=[1001], rules=RULES)


def test_the_command_line_takes_a_name_or_a_number():
    thug = figures.figure("thug + Gills + mutation=18 + Crab Claw + Temporary Growth", RULES)
    assert [each.number for each in thug.mutations] == [20, 18, 15, 25]


def test_a_wizards_mutations_are_its_own_and_are_saved(tmp_path):
    before = band = fg.warbands.builtin("Witch")
    for number in (6, 15, 18):
        band = fg.warbands.mutate(band, "wizard", number, rules=RULES)
    assert [(each.rule, each.about) for each in fg.warbands.check(band)] == [("Crab Claw", "Staff")]
    band = fg.warbands.take(band, "wizard", "Staff")
    assert (band.apprentice, band.wizard.weapon.name, fg.warbands.check(band)) == (before.apprentice, "Crab Claw", ())
    for name in ("band.json", "band.toml"):
        fg.save(band, tmp_path / name)
        assert fg.load_warband(tmp_path / name) == band


def test_keepers_changes_to_the_stats_count_once():
    crystal = {"number": 1, "name": "Crystalline Body", "stat_backup": {"armour": 10, "health": 10}}
    thug = {"type_key": "thug", "armour": 12, "health": 5, "mutations": [crystal]}
    band = import_keeper({"schema_version": 1, "wizard": {"school": "Witch"}, "soldiers": [thug]}, "band")
    assert (band.unknown, str(band.soldiers[0].stats)) == ((), THUG)
    assert str(fg.effective_stats(band.soldiers[0], rules=RULES)) == "M6 F+2 S+0 A12 W-1 H5"


def test_a_pack_has_its_own_which_may_cite_any_book(tmp_path):
    text = 'name = "Ours"\n[[mutation]]\nname = "Embers"\nstats.fight = 1\ntraits = ["Burning"]\npart.base = "Staff"'
    (tmp_path / "ours.toml").write_text(text)
    rules = fg.ruleset(books=[fg.load_pack(tmp_path / "ours.toml")])
    thug = fg.figure("Thug", mutations=["Embers"], rules=rules)
    assert fg.fight(thug, "Thug", dice=fg.ScriptedDice([12, 1]), rules=rules).damage_to_defender == 12 + 3 - 10 + 2
    assert fg.loads(fg.dumps(thug)) == thug


def test_the_table_is_not_read_until_it_is_asked_for():
    script = """
import sys
import frostgrave_rules as fg
sys.addaudithook(lambda event, args: event == "open" and "grave_mutations" in str(args[0]) and print(args[0]))
rules = fg.ruleset(books=["Grave Mutations"])
fg.fight("Knight", "Thug", dice=fg.SeededDice(1), rules=rules)
print(len(fg.entries("soldiers", rules=rules)) > 0)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True\n"
