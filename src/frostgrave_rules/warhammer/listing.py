"""Everything that the book lists, and how much of each entry the engine applies."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import asdict

from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import Missile, Weapon, all_creatures, structured
from frostgrave_rules.warhammer.rules import Ruleset

BOOK = "Warhammer"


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
    return [*_creatures(rules), *_arms(rules)]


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
        left += ["Fire has half its effect, and the book does not say how."] * ("half_harmed_by_fire" in each.traits)
        left += ["Its rider fights on if it is killed, as a new regiment."] * ("huge_mount" in each.traits)
        yield Entry("creature", each.name, _details(each), " ".join(left))


def _arms(rules: Ruleset) -> Iterator[Entry]:
    arms = data.read("arms")
    for weapon in (structured(each, Weapon) for each in arms["weapon"]):
        yield Entry("weapon", weapon.name, _details(weapon), weapon.left)
    for missile in (structured(each, Missile) for each in arms["missile"]):
        yield Entry("missile", missile.name, _details(missile), " ".join(_lacking(missile.name, rules)))
    yield from (Entry("armour", name, {"save": save}) for name, save in arms["armour"].items() if name != "None")
    yield from (Entry("mount", name, {"move": move}) for name, move in arms["mount"].items())
