"""Rolling up an enchanted weapon. Those that have names are in the list of arms."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict, frozen

from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import Weapon, entry_named, structured, weapon_named
from frostgrave_rules.warhammer.magic.written import as_read, rolled, row_of
from frostgrave_rules.warhammer.results import D100, Result, happens, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules


@frozen(kw_only=True)
class WeaponResult(Result):
    """An enchanted weapon. Give `weapon` to `regiment`."""

    name: str
    features: tuple[str, ...]
    weapon: Weapon | None
    """None for arrows."""


def enchanted_weapon(
    forge: str = "Unique", *, dice: DiceLike, form: str | None = None, rules: Ruleset | None = None
) -> WeaponResult:
    """One of "Borunna", "Aran-cabal", "Dawnstone" or "Unique" make. Only the last is told its `form`, such as "Axe"."""
    return forged(Chance.of(dice, None), forge, checked_rules(rules), form)


def forged(chance: Chance, forge: str, rules: Ruleset, form: str | None = None) -> WeaponResult:
    made = entry_named("forge", forge, data.read("enchantments")["forge"])
    who = made["name"]
    if form is not None and who != "Unique":
        raise BadArgument(f"only a Unique weapon is told its form, not a {who} one")
    if "forms" in made:
        form = roll(chance, who, "form", D100, read=lambda score: row_of(made["forms"], score))
    plain = None if form == "Arrow" else weapon_named("Hand Weapon" if form is None else form)
    name, features = f"{who} {form or 'blade'}", list(_features(chance, who, made, rules))
    weapon = plain and _enchanted(plain, name, made["nature"], features)
    left = made["left"] if weapon is None else weapon.left
    return WeaponResult(
        name=name,
        features=tuple(each["says"] for each in features),
        weapon=weapon,
        events=tuple(chance.log),
        unmodelled=(f"{name}: {left}",) * bool(left),
    )


def _features(chance: Chance, who: str, how: dict[str, Any], rules: Ruleset) -> Iterator[dict[str, Any]]:
    if not happens(chance, who, "a further feature", how.get("percent", 100)):
        return
    table = data.read("enchantments")["table"][how["table"]]
    by_words = {each["says"]: each for each in table}
    for _ in range(max(rolled(chance, who, "features", how.get("rolls", "1")), 1)):
        feature = by_words[roll(chance, who, "feature", Die(1, len(table)), read=lambda n: table[n - 1]["says"])]
        yield as_read(feature, rules)
        if "then" in feature:
            yield from _features(chance, who, feature["then"], rules)


def _enchanted(plain: Weapon, name: str, nature: list[str], features: list[dict[str, Any]]) -> Weapon:
    written = asdict(plain) | {"name": name, "aliases": (), "nature": nature, "grants": (*plain.grants, "magical")}
    for feature in features:
        for what, value in feature.items():
            if what == "nature":
                written[what] = value
            elif what == "left":
                written[what] = written[what] if value in written[what] else f"{written[what]} {value}".strip()
            elif what not in ("says", "then"):
                written[what] = [*written[what], *value] if isinstance(value, list) else written[what] + value
    return structured(written, Weapon)
