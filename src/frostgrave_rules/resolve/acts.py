"""The state that magic carries from one step to the next."""

from typing import NamedTuple

from attrs import frozen

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Aim, Magic, Spell, facts_of
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.resolve.aiming import Sight
from frostgrave_rules.resolve.changes import NO_CHANGE, Change, report, suffer
from frostgrave_rules.resolve.events import tell


class Mark(NamedTuple):
    """A figure that magic is aimed at."""

    figure: Figure
    who: Who
    sight: Sight
    is_user: bool
    friend: bool = False
    """Whether it is known to be on the user's side."""


@frozen(cache_hash=True)
class Working:
    """A use of a spell, potion or item that the rules allow."""

    rules: Ruleset
    source: Spell | Item
    magic: Magic
    who: Who
    marks: tuple[Mark, ...]
    declared: str
    into_combat: bool
    turned: Aim | None = None
    """How it was aimed, if it has been turned on its user."""

    @property
    def facts(self) -> tuple[str, ...]:
        spreads = (self.turned or self.magic.aim) in (Aim.AREA, Aim.BURST, Aim.EVERYONE)
        source, area = self.source, (BlowFact.AREA,) * (spreads and not self.magic.table.nearest)
        return (*area, *facts_of(source)) if isinstance(source, Spell) else area


class Progress(NamedTuple):
    """How far a working has got. It holds nothing of the targets, so that the odds layer can merge equal ones."""

    user: Figure
    works: bool = False
    roll: int = 0
    """The Casting Roll."""
    margin: int = 0
    """By how much that beat the casting number; after a fumble, by how much it fell short."""
    lost: int = 0
    """Damage to the user."""
    struck: int | None = None
    """Which figure of a combat a shot fell on."""
    foiled: bool = False
    """Whether any target has escaped it."""
    critical: int = 0
    """1 for a critical success and -1 for a critical failure, which may still work on its targets."""
    reflected: bool = False
    from_scroll: bool = False
    natural: int = 0
    """The die of the Casting Roll, if the spell reads it."""
    toll: Change = NO_CHANGE
    """What its named target has still to suffer for trying to forestall it."""

    @property
    def succeeded(self) -> bool:
        return self.works and self.critical >= 0


class Act:
    """Scratch space for the deeds done to one target. Without a mark, the target is the user."""

    def __init__(self, chance: Chance, work: Working, progress: Progress, mark: Mark | None = None) -> None:
        self.chance, self.work, self.progress = chance, work, progress
        self.mark = mark or Mark(progress.user, work.who, Sight(), True)
        self._target = self.mark.figure
        self.damage = self.failed_by = 0
        self.hit = self.wasted = False

    @property
    def user(self) -> Figure:
        return self.progress.user

    @property
    def target(self) -> Figure:
        return self.user if self.mark.is_user else self._target

    @property
    def enchantable_hands(self) -> Item | None:
        """The target's bare hands, if an item lets this spell take them for a weapon."""
        theirs = self.view_of(self.target)
        ours = sheet_of(self.user, self.work.rules).view(*self.work.facts, *theirs.sheet.as_foe)
        allowed = any(view.flagged(CastingFlag.ENCHANTS_BARE_HANDS) for view in (ours, theirs))
        return self.target.type.bare_hands if allowed and not self.work.declared else None

    def view_of(self, figure: Figure) -> View:
        return sheet_of(figure, self.work.rules).view(*self.work.facts)

    def becomes(self, target: Figure, damage: int = 0) -> None:
        self.damage += damage
        if self.mark.is_user:
            self.progress = self.progress._replace(user=target, lost=self.progress.lost + damage)
        else:
            self._target = target

    def turns_into(self, target: Figure) -> None:
        """Replace the target, and report the difference."""
        report(self.chance, self.mark.who, self.target, target)
        self.becomes(target)

    def change_target(self, change: Change) -> None:
        self.becomes(suffer(self.chance, self.mark.who, self.target, change, self.work.rules), change.damage)

    def change_user(self, change: Change) -> None:
        user = suffer(self.chance, self.work.who, self.user, change, self.work.rules)
        if user is not self.user:
            self.progress = self.progress._replace(user=user, lost=self.progress.lost + change.damage)

    def waste(self, why: str = "") -> None:
        self.wasted = True
        tell(self.chance, "unaffected", self.mark.who, f"is not affected by {self.work.source} {why}".strip())
