"""What a caster asks of an Out of Game spell, and what it would bring."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband


class Wish(NamedTuple):
    """What a caster wants of a spell."""

    warband: Warband
    rules: Ruleset
    caster: Figure
    spell: Spell
    report: WarbandReport | None
    declare: str | None = None
    target: str | Figure | None = None
    extras: tuple[str, ...] = ()

    @property
    def forms(self) -> list[str]:
        return [each.name for each in self.spell.magic.variants]

    def need(self, holds: object, otherwise: str) -> None:
        if not holds:
            raise RuleViolation(self.spell.name, otherwise)

    def declared(self, what: str) -> str:
        if self.declare is None:
            raise BadArgument(f"{self.spell} needs {what}, given as declare")
        return self.declare

    def last_game(self) -> WarbandReport:
        if self.report is None and not self.warband.games:
            return WarbandReport()
        if self.report is None:
            raise BadArgument(f"{self.spell} depends on the last game, so it needs the report")
        return self.report


class Boon(NamedTuple):
    """What success would bring."""

    warband: Warband
    text: str = ""
    form: str | None = None
    """What is declared for the Casting Roll."""
    cost: int = 0
    experience: int = 0
    also: Spell | None = None
    """Another spell that must be cast as well."""
    component: str = ""
    """The potion whose component goes into the attempt."""
    modifier: int = 0
    """To the Casting Roll, for a modification."""
    subject: str = ""
    """The id of the member that it brings or cures."""


def _plainly(wish: Wish) -> Iterable[Wish]:
    return [wish]


class Rite(NamedTuple):
    """`grant` raises if a wish is against the rules. `wishes` lists those worth trying, the best first."""

    grant: Callable[[Wish], Boon]
    wishes: Callable[[Wish], Iterable[Wish]] = _plainly
    takes: tuple[str, ...] = ()
    alike: bool = False
    """Whether all of `wishes` are legal if one is, which spares checking a long list."""
    fails: Callable[[Clerk, int], None] | None = None
    """What follows a failure, given by how much the roll fell short."""
    roll_only: bool = False
    """Whether what the spell does during a game is left out."""
    rash: bool = False
    """Whether an attempt is never advised."""


def declaring(wish: Wish, names: Iterable[str]) -> list[Wish]:
    return [wish._replace(declare=name) for name in dict.fromkeys(names)]


def label(wish: Wish) -> str:
    """A wish as the answer to a decision."""
    return ": ".join(str(part) for part in (wish.target, wish.declare) if part) or "yes"


def still_here(wish: Wish, names: Iterable[str]) -> Iterable[str]:
    """Those of a report's members who are still with the warband."""
    for name in names:
        try:
            wish.warband.member(name)
        except BadArgument:
            continue
        yield name


def makings(wish: Wish) -> list[Item]:
    """What the last game has earned the caster a try at making."""
    notes = [note for note in (wish.report.makings if wish.report else ()) if any(still_here(wish, [note.figure]))]
    own = [note for note in notes if wish.warband.member(note.figure).id == wish.caster.id]
    return [naming.item(note.item, wish.rules.content) for note in own]
