"""The creature lists, and the arms that creatures carry."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar

from attrs import field, frozen
from cattrs import Converter

from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.rules import Ruleset

T = TypeVar("T")
GRADES = "ABCDEF"
LOST = "?"
"""In a profile, a value that our text lacks."""
Act: TypeAlias = Literal["striking", "shooting", "casting", "hurling magic", "aiming"]
"""Aiming is any shot, and any spell that needs its target to be seen."""


@frozen(kw_only=True, cache_hash=True)
class Stats:
    """A line of the creature lists. A Bowskill of 0 cannot shoot, and None is a value that our text lacks."""

    move: float | None
    armoured_move: float | None
    weaponskill: int | None
    bowskill: int
    strength: int
    toughness: str
    wounds: int | None
    initiative: int | None
    attacks: int | None


@frozen(kw_only=True, cache_hash=True)
class Bane:
    """What a hit does besides its wound."""

    kind: Literal["poison", "paralysis", "drain", "terror", "swallow"]
    percent: int = 100
    of: tuple[str, ...] = ()
    """The kinds of victim; any, if none is listed."""
    unless: tuple[str, ...] = ()


@frozen(kw_only=True, cache_hash=True)
class Dread:
    """Fear or Terror that a creature causes."""

    kind: Literal["fear", "terror"]
    within: float | None = None
    """Inches; None is wherever it is seen, and 0 only in those that it attacks."""
    of: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    flying: bool = False
    """Only when it attacks from the air."""
    by_numbers: bool = False
    """Only while one side is under twice the other's number."""
    magical: bool = False


@frozen(kw_only=True, cache_hash=True)
class Head:
    """A part of a creature that fights by a line of its own."""

    name: str
    weaponskill: int | None = None
    strength: int | None = None
    initiative: int
    attacks: int
    banes: tuple[Bane, ...] = ()


@frozen(kw_only=True, cache_hash=True)
class Missile:
    """A missile weapon, or a creature's own."""

    name: str
    aliases: tuple[str, ...] = ()
    short: float
    long: float | None = None
    """None if our text lacks it."""
    strength: int
    bowskill: int | None = None
    """Its own, in place of the shooter's."""
    shots: int = 1
    nature: tuple[str, ...] = ("mundane",)
    banes: tuple[Bane, ...] = ()
    template: bool = False
    """It is thrown once for each figure that it covers."""
    saved_as_poison: bool = False
    improvised: bool = False
    dropped: bool = False
    """It hits by a 7 on 2D6, whoever drops it."""
    slow: bool = False
    """Nobody can move and shoot it."""


@frozen(kw_only=True, cache_hash=True)
class Weapon:
    """A weapon for hand-to-hand combat. The numbers are added to its wielder's."""

    name: str
    aliases: tuple[str, ...] = ()
    length: int = 0
    """From 0 for a hand weapon, through short spear, long spear and lance, to 4 for a pike."""
    kind: Literal["plain", "heavy", "light", "lance", "none"] = "plain"
    two_handed: bool = False
    nature: tuple[str, ...] = ("mundane",)
    weaponskill: int = 0
    strength: int = 0
    initiative: int = 0
    attacks: int = 0
    to_hit: int = 0
    to_kill: int = 0
    toughness: int = 0
    mastery: int = 0
    least_strength: int = 0
    """What it raises its wielder's to."""
    least_attacks: int = 0
    attacks_against: tuple[tuple[str, int], ...] = ()
    """More, against a kind of enemy."""
    wards: tuple[int, ...] = ()
    """The scores of the extra saves that it gives."""
    immune: tuple[str, ...] = ()
    banes: tuple[Bane, ...] = ()
    causes: tuple[Dread, ...] = ()
    grants: tuple[str, ...] = ()
    """Traits that it gives its wielder."""
    left: str = ""
    """What it does in a fight that the engine does not apply."""


@frozen(kw_only=True, cache_hash=True)
class Charm:
    """What a spell or an injury does to a regiment for as long as it lasts."""

    name: str
    turns: int = 0
    """The players' turns that it has left; 0 if time does not end it."""
    mastery: int = 0
    """Its caster's, which a cure has to equal."""
    changes: tuple[str, ...] = ()
    """To its bearer's line or arms, such as "halved" or "no_shield"."""
    immune: tuple[str, ...] = ()
    causes: tuple[Dread, ...] = ()
    night_vision: float = 0
    at_home_in: tuple[str, ...] = ()
    move: float | None = None
    """In place of its own."""
    most_move: float | None = None
    """Even when it charges."""
    forbids: tuple[Act, ...] = ()
    """What its bearer cannot do."""
    bars: tuple[Act, ...] = ()
    """What cannot be done to its bearer."""
    keeps_off: tuple[str, ...] = ()
    """Kinds that cannot attack its bearer unless they have a leader."""
    ward: int | None = None
    """The score of an extra save, after any other has failed."""
    ward_against: tuple[str, ...] = ()
    """Natures of attack; any, if none is listed."""
    strength: int = 0
    """What it raises Strength to."""
    times_strength: int = 1
    times_attacks: int = 1
    to_hit: int = 0
    to_be_hit: int = 0
    strikes_first: bool = False
    morale: int = 0
    unopposed: bool = False
    """Nobody strikes back."""
    halves_hits: bool = False
    """Those of both sides of a combat."""
    until_wounded: bool = False
    until_ward_fails: bool = False
    until_calm: bool = False
    until_enchanted_weapon: bool = False
    wears_off: bool = False
    """On a 1, at the start of each of its bearer's turns."""
    ends_in_death: bool = False
    severity: Literal["", "light", "severe"] = ""
    """The cure that lifts it."""
    left: str = ""


@frozen(kw_only=True, cache_hash=True)
class Creature:
    """An entry of the creature lists."""

    name: str
    aliases: tuple[str, ...] = ()
    stats: Stats
    kinds: tuple[str, ...] = ()
    """What it is, such as "goblin", "undead", "monster", "big" (bigger than a man) or "large" (over ten feet)."""
    traits: tuple[str, ...] = ()
    """Such as "frenzy", "regenerates", "flies" and "horns"."""
    immune: tuple[str, ...] = ()
    """Natures of attack, banes, "harm", "fear", "lesser_fear" (all but a god's or a Greater Demon's), "psychology"
    and "morale"."""
    vulnerable: tuple[str, ...] = ()
    """Natures of attack, kinds of attacker and "magical_fear", which get past its immunities."""
    hates: tuple[str, ...] = ()
    fears: tuple[str, ...] = ()
    """Things, such as "fire", that are not creatures."""
    causes: tuple[Dread, ...] = ()
    banes: tuple[Bane, ...] = ()
    heads: tuple[Head, ...] = ()
    missiles: tuple[Missile, ...] = ()
    weapon: str = ""
    """What it fights with unless told otherwise. By default a monster is unarmed, and others have hand weapons."""
    armour: str = ""
    stupidity: int | None = None
    """What it adds to the die, if it is subject to Stupidity."""
    push_backs: int = 3
    """The number in a row that rout it."""
    hide: str = ""
    """The armour that its skin saves as."""
    at_home_in: tuple[str, ...] = ()
    """Difficult ground that does not slow it."""
    night_vision: float = 0
    were_factor: int | None = None
    left: Mapping[str, str] = field(factory=dict, hash=False)
    """What the engine does not apply, by where it matters: "combat", "shooting" or "elsewhere"."""

    def is_any(self, kinds: tuple[str, ...]) -> bool:
        """Whether it is of one of these kinds, among which are "living", "man_sized" and its own name."""
        implied = {"living": "undead" not in self.kinds, "man_sized": not {"big", "large"} & {*self.kinds}}
        return any(implied.get(kind, kind in self.kinds or kind == self.name) for kind in kinds)

    def is_prey_to(self, threat: Bane | Dread) -> bool:
        """Whether a bane or a dread works on its kind."""
        return (not threat.of or self.is_any(threat.of)) and not self.is_any(threat.unless)


_CONVERTER = Converter(forbid_extra_keys=True)
_COLUMNS = ("move", "weaponskill", "bowskill", "strength", "toughness", "wounds", "initiative", "attacks")


def structured(written: object, into: type[T]) -> T:
    return _CONVERTER.structure(written, into)


def _stats(line: str) -> dict[str, Any]:
    """From a row as the book prints it, where the move may be a pair."""
    stats: dict[str, Any] = dict(zip(_COLUMNS, line.replace("-", "0").split(), strict=True))
    moves = stats["move"].split("/")
    stats |= {"move": moves[0], "armoured_move": moves[-1]}
    return {name: None if value == LOST else value for name, value in stats.items()}


def _creature(written: dict[str, Any], rules: Ruleset) -> Creature:
    """A creature takes what it does not say from its family, and any of it can hang on an option."""
    written = data.read("creatures")["family"].get(written.get("family"), {}) | written
    stats = _stats(written.pop("line"))
    written.pop("family", None)
    for option, readings in written.pop("reading", {}).items():
        for name, value in readings.get(rules.option(option), {}).items():
            (stats if name in stats else written)[name] = value
    return structured(written | {"stats": stats}, Creature)


def entry_named(what: str, name: object, listed: list[dict[str, Any]]) -> dict[str, Any]:
    """The one of some written entries that has this name or alias."""
    wanted = checked_key(what, name)
    for each in listed:
        if wanted in map(key, (each["name"], *each.get("aliases", ()))):
            return each
    raise unknown(what, str(name), [each["name"] for each in listed])


@cache
def _creature_called(name: str, rules: Ruleset) -> Creature:
    return _creature(entry_named("creature", name, data.read("creatures")["creature"]), rules)


def creature_named(name: object, rules: Ruleset) -> Creature:
    return _creature_called(entry_named("creature", name, data.read("creatures")["creature"])["name"], rules)


def all_creatures(rules: Ruleset) -> tuple[Creature, ...]:
    return tuple(_creature(each, rules) for each in data.read("creatures")["creature"])


def weapon_named(name: object) -> Weapon:
    return structured(entry_named("weapon", name, data.read("arms")["weapon"]), Weapon)


def missile_named(name: object, own: tuple[Missile, ...] = ()) -> Missile:
    natural = [{"name": each.name, "aliases": each.aliases, "is": each} for each in own]
    found = entry_named("missile weapon", name, [*natural, *data.read("arms")["missile"]])
    return found.get("is") or structured(found, Missile)
