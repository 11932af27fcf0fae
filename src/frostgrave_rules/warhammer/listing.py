"""Everything that the book lists, and how much of each entry the engine applies."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import asdict

from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import Missile, Weapon, all_creatures, structured
from frostgrave_rules.warhammer.characters.encounters import left_of
from frostgrave_rules.warhammer.magic.spells import spell
from frostgrave_rules.warhammer.magic.written import as_read
from frostgrave_rules.warhammer.rules import Ruleset

BOOK = "Warhammer"
_LEFT = {
    "half_harmed_by_fire": "Fire has half its effect, and the book does not say how.",
    "huge_mount": "Its rider fights on if it is killed, as a new regiment.",
    "controlled": "Its need of a controller.",
}
"""The traits and fields of a creature that no resolver applies in full."""
_EFFECTS = ("hits", "slays", "summons", "charm", "change", "cures", "door", "fails_on", "steals")


class Entry(NamedTuple):
    kind: str
    name: str
    details: Mapping[str, Any]
    left: str = ""
    """What the engine does not apply."""
    has_effect: bool = True
    """Whether it applies anything but the entry's costs and rolls."""

    @property
    def status(self) -> str:
        return "resolved" if not self.left else "partial" if self.has_effect else "manual"


def entries(rules: Ruleset) -> list[Entry]:
    return [*_creatures(rules), *_arms(rules), *_magic(rules), *_characters(rules), *_travels(rules)]


def _details(value: Any) -> dict[str, Any]:
    """Its fields, but for those at their defaults."""
    found = asdict(value, filter=lambda field, given: given != field.default and given != {})
    return {name: each for name, each in found.items() if name not in ("name", "left")}


def _lacking(name: str, rules: Ruleset) -> list[str]:
    lost = [each for each in data.read("lost") if each.startswith(f"{name} ") and each not in dict(rules.values)]
    return [f"Our text lacks these, which you must supply: {', '.join(lost)}."] * bool(lost)


def _creatures(rules: Ruleset) -> Iterator[Entry]:
    for each in all_creatures(rules):
        left = [*each.left.values(), *_lacking(each.name, rules)]
        left += [words for name, words in _LEFT.items() if name in each.traits or getattr(each, name, None)]
        yield Entry("creature", each.name, _details(each), " ".join(left))


def _arms(rules: Ruleset) -> Iterator[Entry]:
    arms = data.read("arms")
    for weapon in (structured(each, Weapon) for each in arms["weapon"]):
        yield Entry("weapon", weapon.name, _details(weapon), weapon.left)
    for missile in (structured(each, Missile) for each in arms["missile"]):
        yield Entry("missile", missile.name, _details(missile), " ".join(_lacking(missile.name, rules)))
    yield from (Entry("armour", name, {"save": save}) for name, save in arms["armour"].items() if name != "None")
    yield from (Entry("mount", name, {"move": move}) for name, move in arms["mount"].items())
    yield from (Entry("chart", name, written) for name, written in data.read("charts")["chart"].items())


def _magic(rules: Ruleset) -> Iterator[Entry]:
    for written in data.read("spells")["spell"]:
        ways = [spell(written["name"], choice=each, rules=rules) for each in written.get("choices", [None])]
        left = dict.fromkeys(words for way in ways for words in (way.left, way.charm and way.charm.left) if words)
        has_effect = any(getattr(way, name) for way in ways for name in _EFFECTS)
        yield Entry("spell", ways[0].name, _details(ways[0]), " ".join(left), has_effect)
    objects = data.read("enchantments")
    yield from (Entry("object", name, {}, left, has_effect=False) for name, left in objects["object"].items())
    for forge in objects["forge"]:
        left = dict.fromkeys(_forge_left(forge, objects["table"]))
        details = {name: each for name, each in forge.items() if name not in ("name", "left")}
        yield Entry("object", forge["name"], details, " ".join(left))


def _written(kind: str, written: Mapping[str, Any], rules: Ruleset) -> Entry:
    details = as_read(written, rules)
    name, left, applied = details.pop("name"), details.pop("left", ""), details.pop("is_applied", kind != "skill")
    return Entry(kind, name, details, left, applied)


def _characters(rules: Ruleset) -> Iterator[Entry]:
    written = data.read("characters")
    for name, race in written["race"].items():
        lost = ["Strength", "Toughness", *["Bowskill"] * ("bow_bonus" in race)]
        left = " ".join(words for each in lost for words in _lacking(each, rules))
        yield _written("race", {**race, "name": name, "left": left}, rules)
    for file, kind in (("characters", "skill"), ("characters", "injury"), ("money", "price"), ("money", "job")):
        yield from (_written(kind, each, rules) for each in data.read(file)[kind])


def _travels(rules: Ruleset) -> Iterator[Entry]:
    for name, chart in data.read("encounters")["place"].items():
        left = dict.fromkeys(words for *_, met in chart["rows"] for words in left_of(met))
        yield _written("place", {**chart, "name": name, "left": " ".join(left)}, rules)
    alignments = {each["name"]: as_read(each, rules)["spans"] for each in data.read("alignments")["row"]}
    yield Entry("table", "Alignments", alignments)
    finds = data.read("treasure")
    yield Entry("table", "Treasure", finds, " ".join(each["left"] for each in finds["row"] if "left" in each))
    yield Entry("table", "Advancement", data.read("characters")["thresholds"])


def _forge_left(written: Mapping[str, Any], tables: Mapping[str, Any]) -> Iterator[str]:
    """What is left of a forge, and of every feature that it can roll."""
    yield from filter(None, [written.get("left")])
    for feature in tables[written["table"]]:
        yield from filter(None, [feature.get("left")])
        if "then" in feature and feature["then"]["table"] != written["table"]:
            yield from _forge_left(feature["then"], tables)
