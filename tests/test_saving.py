"""Values go to JSON and back unchanged, and a bad file gets one of our errors."""

import json
import os
import stat
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from enum import Enum
from pathlib import Path
from random import Random
from typing import get_args

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frostgrave_rules as fg
from frostgrave_rules import interpret, odds, warbands
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.interpret import strategies
from frostgrave_rules.storage import kinds, saving, shapes
from frostgrave_rules.storage.converting import Misfit, codec_of
from frostgrave_rules.storage.forms import form_of
from frostgrave_rules.storage.json_text import parse_json

FIXTURES = Path(__file__).parent / "fixtures" / "v1"
DOCUMENTS = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(FIXTURES.glob("*.json"))}
SCHEMA = json.loads((Path(__file__).parent.parent / "docs" / "warband.schema.json").read_text("utf-8"))
MAGE = fg.figure("Wizard", school="Elementalist", spells=["Elemental Bolt"], items=["Staff of Power (3)"])


def survives(value):
    again = fg.loads(fg.dumps(value), type(value))
    return again == value and repr(again) == repr(value)


def file_of(kind, value, **head):
    usual = {"format": "frostgrave-rules", "version": 1, "rules_version": "0.1.0", "kind": kind, "value": value}
    return json.dumps(usual | head)


def thug(**state):
    return file_of("figure", {"type": "core:thug", **state})


@pytest.mark.parametrize("rules", [{"books": ["all"]}, {"edition": "1e"}, {"edition": "ghost"}], ids=str)
def test_every_entry_survives(rules):
    for entries in shelves(fg.ruleset(**rules)).values():
        assert survives(entries)


def test_every_public_value_is_a_kind():
    public = [getattr(module, name) for module in (fg, odds, interpret, warbands) for name in module.__all__]
    values = {it for it in public if isinstance(it, type) and (attrs.has(it) or issubclass(it, Enum | tuple))}
    assert values - set(map(kinds.class_of, kinds.KINDS)) == {fg.Advised, fg.Result, odds.Odds}
    assert [kinds.name_of(kinds.class_of(name)) for name in kinds.KINDS] == list(kinds.KINDS)


@given(strategies.rulesets(), strategies.figures(spellcaster=True, shooter=True), strategies.figures(), st.data())
def test_any_figures_and_what_becomes_of_them_survive(rules, caster, other, data):
    given = {"dice": data.draw(strategies.dice()), "rules": rules, "choices": fg.Advised()}
    values = [rules, caster, other, fg.effective_stats(other, rules=rules)]
    for call in (
        lambda: fg.fight(caster, other, **given),
        lambda: fg.shoot(caster, other, **given),
        lambda: fg.cast(caster, caster.spells[0].spell, other, empower=6, **given),
        lambda: fg.use(caster, caster.items[0], **given),
        lambda: fg.swim(other, **given),
        lambda: fg.fall(other, 7.5, rules=rules),
    ):
        with suppress(fg.RulesError):
            values.append(call())
    assert survives(tuple(values))


@pytest.mark.parametrize("how", [{}, {"trials": 200, "seed": 2**64 - 1}])
def test_odds_survive(how):
    assert survives(odds.fight("Thug", "Knight", **how))
    assert survives(odds.matrix(["Thug", "Wraith"], **how))
    assert survives(odds.shoot("Archer", "Thug", **how))
    assert survives(odds.volley("Archer", "Thug", turns=3, **how))
    assert survives(odds.cast(MAGE, "Elemental Bolt", "Thug", **how))
    assert survives(odds.of(lambda dice: (fg.fight("Thug", "Thug", dice=dice).winner, "3", None, True, 0.5), **how))


@settings(max_examples=15)
@given(strategies.dice())
def test_any_warband_survives_and_fits_the_schema(dice):
    warband = warbands.random(dice=dice)
    assert survives(warband)
    jsonschema.validate(json.loads(fg.dumps(warband)), SCHEMA)


def test_the_schema_tells_good_from_bad():
    good = DOCUMENTS["warband"]
    jsonschema.validate(good, SCHEMA)
    for change in ({"gold": 2.5}, {"glod": 1}, {"wizard": {}}, {"vault": [{"id": "core:bow", "loaded": "no"}]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(good | {"value": good["value"] | change}, SCHEMA)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_version_1_is_still_read_and_written(name):
    """Never write these files again. If this fails, the format has changed, and needs a version and a migration."""
    assert json.loads(fg.dumps(fg.load(FIXTURES / f"{name}.json")))["value"] == DOCUMENTS[name]["value"]


def test_every_kind_has_a_version_1_file():
    assert {document["kind"] for document in DOCUMENTS.values()} == {*kinds.KINDS, kinds.TUPLE}


def parts_of(cls, path, *, top=False):
    """A line for each field, with its default, and for each value of an enum. Other kinds have lines of their own."""
    if not top and isinstance(cls, type) and kinds.name_of(cls):
        return
    cls = form.saved if (form := form_of(cls)) else cls
    if shapes.is_enum(cls):
        yield from (f"{path} can be {json.dumps(each.value)}" for each in cls)
    elif shapes.is_record(cls):
        for name, field in shapes.fields_of(cls).items():
            needed = field.default is attrs.NOTHING
            default = "" if needed else json.dumps(codec_of("2e").write(field.default, field.type))
            yield f"{path}.{name} " + ("is needed" if needed else f"= {default}")
            yield from parts_of(field.type, f"{path}.{name}")
    else:
        for member in get_args(cls):
            yield from parts_of(member, path)


def test_version_1_keeps_its_fields_and_their_defaults():
    """A file leaves out what is at its default, so a changed default would change old files unnoticed."""
    now = {line for kind in kinds.KINDS for line in parts_of(kinds.class_of(kind), kind, top=True)}
    then = set((FIXTURES / "fields.txt").read_text("utf-8").splitlines())
    assert then - now == set(), "old files rely on these"
    old_values = {line.split()[0].rpartition(".")[0] for line in then}
    needed = {line.split()[0] for line in now - then if line.endswith("is needed")}
    assert {path for path in needed if path.rpartition(".")[0] in old_values} == set(), "old files lack these"


def test_what_a_file_leaves_out():
    assert fg.loads(thug()) == fg.figure("Thug")
    assert json.loads(fg.dumps(fg.figure("Thug")))["value"] == {"type": "core:thug"}
    typed = thug(health="6", items=[{"id": "core:scroll", "spell": "core:wall"}, "core:two_handed_weapon"])
    assert fg.loads(typed) == fg.figure("Thug", health=6, items=["Scroll of Wall", "Two-Handed Weapon"])
    rules = file_of("ruleset", {"edition": "2e", "options": {"bonus_cap": "8"}})
    assert fg.loads(rules) == fg.ruleset(bonus_cap=8)


def test_older_versions_are_migrated_in_order(monkeypatch):
    def renamed(old, new):
        return lambda it: it | {"value": {new if name == old else name: each for name, each in it["value"].items()}}

    monkeypatch.setattr(saving, "VERSION", 3)
    monkeypatch.setattr(saving, "MIGRATIONS", {1: renamed("hp", "life"), 2: renamed("life", "health")})
    for version, name in enumerate(["hp", "life", "health"], 1):
        assert fg.loads(file_of("figure", {"type": "core:thug", name: 4}, version=version)).health == 4


def test_every_older_version_has_a_migration():
    assert set(saving.MIGRATIONS) == set(range(1, saving.VERSION))


def test_a_union_of_classes_is_tagged():
    codec, either = codec_of("2e"), fg.Who | fg.Modifier | None
    assert codec.write(fg.Who(name="Ann"), either) == {"kind": "who", "value": {"name": "Ann"}}
    assert codec.read({"kind": "modifier", "value": {"source": "x", "amount": 1}}, either) == fg.Modifier("x", 1)
    with pytest.raises((BadArgument, Misfit)):
        codec.read({"kind": "stat", "value": "move"}, either)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (fg.figure("Thug", items=[attrs.evolve(fg.entry("item", "Bow"), range=99)]), r"items\[0\].*catalog"),
        (attrs.evolve(fg.entry("spell", "Wall"), id="mine:wall"), "unknown spell id"),
        (attrs.evolve(MAGE, edition="9e"), "catalog"),
        (fg.figure("Thug", called="\ud800"), "surrogate"),
        (odds.Distribution.of([(frozenset(), 1)]), "frozenset"),
        (odds.Distribution.of([(float("nan"), 1)]), "nan"),
        ({"gold": 1}, "dict"),
    ],
)
def test_what_would_be_lost_is_not_saved(value, message):
    with pytest.raises(BadArgument, match=message):
        fg.dumps(value)


BAD = {
    "": "empty",
    thug()[:-9]: "line 1.*cut off",
    "[]": "not a saved value",
    file_of("novelty", 1, version=2, more=1): "version 2.*upgrade",
    file_of("figure", {}, version=True): r"\$\.version: .*whole",
    file_of("figur", {}): "did you mean 'figure'",
    file_of("figure", {}): "needs the key type",
    file_of("stats", {"move": 6}): "needs the key fight",
    file_of("ruleset", {"edition": "2e", "options": {"critical_hits": "no"}}): "true or false",
    file_of("distribution", {"values": [1], "weights": [0]}): "above 0",
    file_of("duel_odds", DOCUMENTS["duel_odds"]["value"] | {"stalemate": 0.5}): "add up to 1",
    file_of("match", DOCUMENTS["match"]["value"] | {"draws": 1}): "survived must be from 0 to 1",
    file_of("comparison", DOCUMENTS["comparison"]["value"] | {"pairs": 2, "gained": 2, "lost": 1}): "lost must be",
    thug(traits=["core:elemental_resistance"]): "needs its number",
    thug(poisoned="no"): r"\$\.value\.poisoned: .*true or false",
    thug(health=2.5): r"\$\.value\.health: .*whole",
    thug(health=True): "whole",
    thug(health=11): "from 0 to 10",
    thug(health=10**30): "must be from",
    thug(health=float("nan")): r"\$\.value\.health: .*NaN",
    thug(health=1).replace(": 1}", f": {'9' * 5000}}}"): "digits",
    thug(health=1).replace(": 1}", ': 1, "health": 2}'): "'health' is given twice",
    thug(helth=1): "did you mean 'health'",
    thug(name=7): "text",
    thug(name="\ud800"): r"name: .*surrogate",
    thug(items="core:bow"): "list",
    thug(in_hand="core:staff"): "in_hand",
    thug(items=["core:bow", "core:bwo"]): r"\$\.value\.items\[1\]: unknown item id",
    thug(items=[{"id": "core:fate_stone", "charges": 2}]): "from 0 to 1",
    thug(effects=[{"id": "core:strength", "origin": "potion", "casting_roll": 14}]): "unknown potion id",
}


@pytest.mark.parametrize("text", BAD, ids=BAD.values())
def test_a_bad_file_is_refused_with_its_name_and_the_cause(text, tmp_path):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(fg.FormatError, match=rf"bad\.json: .*{BAD[text]}"):
        fg.load(tmp_path / "bad.json")


def test_another_kind_than_was_expected_is_refused():
    assert fg.load(FIXTURES / "fight_result.json", fg.Result).winner == "attacker"
    with pytest.raises(fg.FormatError, match="figure, not ruleset"):
        fg.loads(thug(), fg.Ruleset)


def test_huge_and_deep_files_are_refused_in_bounded_memory(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(200_000_000)
    texts = ["[" * 200_000 + "]" * 200_000, '{"a":' * 200_000, "[" * 50 + "]" * 50, "[" + "[]," * 4_000_000 + "1]"]
    tracemalloc.start()
    try:
        with pytest.raises(fg.LimitExceeded):
            fg.load(tmp_path / "huge.json")
        for text in texts:
            with pytest.raises(fg.LimitExceeded):
                parse_json(text, "deep")
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding, tmp_path):
    figure = fg.figure("Thug", called="Zoë")
    (tmp_path / "zoe").write_bytes(fg.dumps(figure).replace("\n", "\r\n").encode(encoding))
    assert fg.load(tmp_path / "zoe") == figure


def places(data):
    for name in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, name
        yield from places(data[name])


ODD = [None, True, -1, 0, 2.5, 10**399, 1e308, "", "7", "1e99", "\ud800", "core:wall", "figure", [], {}, [[1]]]


@settings(max_examples=10 * settings.default.max_examples)
@given(st.sampled_from(list(DOCUMENTS)), st.integers(0, 2**32))
def test_a_mutated_file_gives_a_usable_value_or_our_own_error(name, seed):
    random = Random(seed)
    document = json.loads(json.dumps(DOCUMENTS[name]))
    listed = list(places(document))
    (holder, place), (other, other_place) = random.choice(listed), random.choice(listed)
    holder[place] = random.choice([random.choice(ODD), json.loads(json.dumps(other[other_place]))])
    if random.random() < 0.2:
        del holder[place]
    text = json.dumps(document)
    if random.random() < 0.2:
        cut = random.randrange(len(text))
        text = text[:cut] + random.choice('"{}[],:\\-e0') + text[cut + random.randrange(3) :]
    try:
        value = fg.loads(text)
    except (fg.FormatError, fg.LimitExceeded) as error:
        assert str(error).encode().startswith(b"<text>: ")
    else:
        assert fg.loads(fg.dumps(value)) == value
        (value.explain() if isinstance(value, fg.Result | odds.Odds) else repr(value)).encode()  # it can be shown


@pytest.mark.skipif(os.name != "posix", reason="permissions and links differ")
def test_saving_keeps_permissions_and_links(tmp_path):
    path, link = tmp_path / "mage.json", tmp_path / "link.json"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)
    fg.save(MAGE, link)
    assert (fg.load(path), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == (MAGE, 0o640, True)


def test_a_failed_save_loses_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "mage.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    for value, where in ((MAGE, path), (object(), path), (MAGE, tmp_path), (MAGE, tmp_path / "no" / "folder")):
        with pytest.raises(fg.RulesError):
            fg.save(value, where)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_saving_and_loading_a_figure_does_not_import_numpy():
    code = "import sys, frostgrave_rules as fg; fg.loads(fg.dumps(fg.figure('Thug'))); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
