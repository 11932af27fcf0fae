"""The spells: what each costs, and its effect in terms of a few general ones."""

from typing import Any, Literal

from attrs import frozen

from frostgrave_rules._names import match
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import Act, Charm, entry_named, structured
from frostgrave_rules.warhammer.magic.written import as_read
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules


@frozen(kw_only=True)
class Hits:
    """Hits that need no throw to land."""

    strength: int
    each_figure: str = ""
    """How many fall on every figure. Without it, the target takes one for each that is paid for."""
    only_flying: bool = False


@frozen(kw_only=True)
class Slaying:
    """Death to every figure of some kinds or creatures, whatever its Wounds."""

    of: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    score: int = 1
    save: int | None = None


@frozen(kw_only=True)
class Summons:
    creature: str
    number: str = "1"
    percent: int = 100


@frozen(kw_only=True)
class Door:
    """How a spell keeps a door shut, for `break_door`."""

    twice_as_hard: bool = False
    yields_to: tuple[str, ...] = ()


@frozen(kw_only=True)
class Spell:
    """An entry of the spell lists."""

    name: str
    aliases: tuple[str, ...] = ()
    level: int
    necromancy: bool = False
    evil: bool = False
    upto: int
    prepare: int = 0
    prepare_in: str = "movement phases"
    ready_on: int = 1
    """The score, after each phase, that ends the preparing."""
    takes: str = "0"
    """The turns that the casting itself takes."""
    rest: int = 0
    talismans: tuple[str, ...] = ()
    energy: int = 0
    energy_in_the_dark: int | None = None
    each: int = 0
    """More energy, for each of what `per` names."""
    per: str = ""
    least: int = 1
    most: int = 100
    """Of those; 0 is one for each level of Mastery."""
    daily: bool = False
    light: Literal["any", "day", "dark"] = "any"
    on: Literal["nobody", "self", "anyone", "other", "corpse", "unit", "enemy", "bystanders"] = "nobody"
    """The second to the fifth are single figures, and bystanders are optional."""
    reach: float | None = None
    """Inches; 0 is touch."""
    reach_per: Literal["casting", "mastery"] = "casting"
    spares_cover: bool = False
    nature: tuple[str, ...] = ("magic",)
    unless: tuple[str, ...] = ()
    fails_on: int | None = None
    failure: str = ""
    hardy: tuple[str, ...] = ()
    """Kinds that save a point more easily."""
    lasts: str = "0"
    lasts_per: Literal["casting", "mastery", "times"] = "casting"
    in_days: bool = False
    hits: Hits | None = None
    slays: tuple[Slaying, ...] = ()
    summons: Summons | None = None
    charm: Charm | None = None
    cures: Literal["", "light", "severe"] = ""
    """The severity of the injury or curse that it lifts."""
    door: Door | None = None
    opens_doors: bool = False
    change: str = ""
    """One of `effects.CHANGES`."""
    steals: int = 0
    """Life Energy, for each pip of a D6."""
    choices: tuple[str, ...] = ()
    left: str = ""
    """What the engine does not apply when it is cast. Its charm says what fights leave out."""

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return tuple(f"{self.name}: {words}" for words in (self.left, self.charm and self.charm.left) if words)


def spell(name: str, *, choice: str | None = None, rules: Ruleset | None = None) -> Spell:
    """A spell's costs and effects. Some are cast in one of several `choices`, the first unless another is named."""
    written = as_read(entry_named("spell", name, data.read("spells")["spell"]), checked_rules(rules))
    choices: dict[str, Any] = written.get("choices", {})
    if choices:
        chosen = next(iter(choices)) if choice is None else match(f"choice for {written['name']}", choice, choices)
        written |= choices[chosen] | {"choices": list(choices)}
    elif choice is not None:
        raise BadArgument(f"{written['name']} takes no choice")
    if "charm" in written:
        written["charm"] = written["charm"] | {"name": written["name"]}
    return structured(written, Spell)


def acts_of(cast: Spell) -> list[Act]:
    """What casting it counts as, for the charms that forbid things."""
    aimed = cast.on in ("enemy", "other") and cast.reach != 0 and not cast.slays
    done: dict[Act, object] = {"casting": True, "aiming": aimed, "hurling magic": aimed and cast.hits}
    return [act for act, holds in done.items() if holds]


def chart(level: int, necromancy: bool) -> dict[str, int]:
    """The spells of a level, each with the top of its D100 row."""
    listed = data.read("spells")["spell"]
    return {s["name"]: s["upto"] for s in listed if (s["level"], s.get("necromancy", False)) == (level, necromancy)}
