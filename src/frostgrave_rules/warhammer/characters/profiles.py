"""A character: a figure, with what a campaign adds to it."""

from collections.abc import Iterable
from typing import Any

from attrs import asdict, evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment
from frostgrave_rules.warhammer.magic.wizards import Wizard, checked_wizard
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

ALIGNMENTS = ("Good", "Neutral", "Evil", "Avarice", "Hunger")
COMBAT_SKILLS = ("weaponskill", "bowskill")
MOST_POINTS = 10**7


@frozen(kw_only=True)
class Character:
    """Make one with `character` or `random_character`. Resolvers give back new ones."""

    figure: Regiment
    race: str
    primary: str
    """Its primary combat skill: "weaponskill" or "bowskill"."""
    alignment: str
    status: str | None = None
    age: int | None = None
    intelligence: int | None = None
    cool: int | None = None
    will_power: int | None = None
    leadership: int | None = None
    skills: tuple[str, ...] = ()
    """One that is listed twice is held at a second level."""
    crowns: int = 0
    owns: tuple[str, ...] = ()
    """What it began with."""
    experience: int = 0
    spent: tuple[int, ...] = ()
    """The fighters' thresholds that it has taken an advance for."""
    spent_on_magic: tuple[int, ...] = ()
    spells_due: tuple[int, ...] = ()
    """The level of each spell that a rise in Mastery still lets it learn."""
    wizard: Wizard | None = None

    def __str__(self) -> str:
        return self.figure.name

    @property
    def stats(self) -> dict[str, Any]:
        """For `regiment(stats=...)`, to arm it differently."""
        return asdict(self.figure.creature.stats, filter=lambda _, value: value is not None)


def character(
    figure: RegimentLike | Wizard = "Man",
    *,
    primary: str | None = None,
    alignment: str | None = None,
    status: str | None = None,
    age: int | None = None,
    intelligence: int | None = None,
    cool: int | None = None,
    will_power: int | None = None,
    leadership: int | None = None,
    skills: Iterable[str] = (),
    crowns: int = 0,
    experience: int = 0,
    spent: Iterable[int] = (),
    spent_on_magic: Iterable[int] = (),
    rules: Ruleset | None = None,
) -> Character:
    """A character from its record. The `figure` is a Man, Elf or Dwarf, or a wizard who is one."""
    wizard = checked_wizard("figure", figure) if isinstance(figure, Wizard) else None
    body = as_regiment("figure", wizard.figure if wizard else figure, checked_rules(rules))
    if body.models != 1:
        raise BadArgument(f"a character is one figure, not {body.models}")
    race, written = race_of(body), data.read("characters")
    usual, known = written["race"][race], [each["name"] for each in written["skill"]]
    unstated = "Evil" if wizard and wizard.evil else usual["alignments"][0]
    alignment = match("alignment", unstated if alignment is None else alignment, ALIGNMENTS)
    if wizard and wizard.evil and alignment != "Evil":
        raise BadArgument(f"{wizard} is an evil wizard, so its alignment cannot be {alignment}")
    return Character(
        figure=body,
        race=race,
        primary=match("primary skill", usual["primary"] if primary is None else primary, COMBAT_SKILLS),
        alignment=alignment,
        status=None if status is None else match("status", status, [each["name"] for each in usual["status"]]),
        age=_known("age", age, 10_000),
        intelligence=_known("intelligence", intelligence),
        cool=_known("cool", cool),
        will_power=_known("will_power", will_power),
        leadership=_known("leadership", leadership),
        skills=tuple(match("skill", each, known) for each in _checks.several("skills", skills, 100)),
        crowns=_checks.whole("crowns", crowns, 0, MOST_POINTS),
        experience=_checks.whole("experience", experience, -MOST_POINTS, MOST_POINTS),
        spent=_thresholds("spent", spent, written["thresholds"]["fighting"]),
        spent_on_magic=_thresholds("spent_on_magic", spent_on_magic, written["thresholds"]["magic"]),
        wizard=wizard and evolve(wizard, evil=alignment == "Evil"),
    )


def race_of(figure: Regiment) -> str:
    for name, race in data.read("characters")["race"].items():
        if race["kind"] in figure.creature.kinds:
            return str(name)
    raise RuleViolation(
        "Generating Characters", f"a character is a Man, an Elf or a Dwarf, not a {figure.creature.name}"
    )


def checked_character(given: object) -> Character:
    if not isinstance(given, Character):
        raise BadArgument(f"character must come from characters.character(), not be {shown(given)}")
    return given


def personal(who: Character, name: str) -> int:
    """A personal characteristic that a rule needs."""
    if (found := getattr(who, name)) is None:
        raise BadArgument(f"this needs the {name} of {who}; give it to character() as {name}=")
    return int(found)


def _known(what: str, given: int | None, most: int = 100) -> int | None:
    return None if given is None else _checks.whole(what, given, 0, most)


def _thresholds(what: str, given: Iterable[int], table: dict[str, Any]) -> tuple[int, ...]:
    found = [_checks.whole(what, each, 0, MOST_POINTS) for each in _checks.several(what, given, 100)]
    if len({*found} & {*table["points"]}) != len(found):
        raise BadArgument(f"{what} must list different thresholds, out of {', '.join(map(str, table['points']))}")
    return tuple(sorted(found))
