"""The two sides of an attack, and which of their triggers can go off in it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import holds
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.triggers import Moment
from frostgrave_rules.resolve.asking import agrees

if TYPE_CHECKING:
    pass

_ORDER = list(Moment)
OF_OWN_BLOW = (Moment.ROLLS, Moment.HITS, Moment.DAMAGES, Moment.KILLS)


class Party(NamedTuple):
    """One side of an attack."""

    who: Who
    view: View
    blow: tuple[str, ...] = ()
    """The facts of its own blow, where the two sides each have one."""

    def striking(self, foe: "Party") -> tuple[View, View]:
        """The two sides as they are for its blow."""
        return self.view.knowing(*self.blow), foe.view.knowing(*self.blow)


class Armed(NamedTuple):
    """A trigger whose conditions hold in one attack."""

    primed: Primed
    side: int
    """0 if it is the attacker's, and 1 if the defender's."""
    owner: Party
    foe: Party

    @property
    def subject(self) -> tuple[int, Party]:
        return (self.side, self.owner) if self.primed.trigger.to == "self" else (1 - self.side, self.foe)


def armed(attacker: Party, defender: Party) -> tuple[Armed, ...]:
    if not (attacker.view.sheet.triggers or defender.view.sheet.triggers):
        return ()
    found = [*_of(0, attacker, defender), *_of(1, defender, attacker)]
    return tuple(sorted(found, key=lambda each: _ORDER.index(each.primed.trigger.on)))


def _of(side: int, owner: Party, foe: Party) -> Iterator[Armed]:
    for primed in owner.view.sheet.triggers:
        facts = owner.view.facts.union(owner.blow if primed.trigger.on in OF_OWN_BLOW else foe.blow)
        if holds(primed.trigger, facts) and (not primed.on or primed.on in owner.view.using):
            yield Armed(primed, side, owner, foe)


def wanted(chance: Chance, each: Armed, *, advice: bool = True) -> bool:
    return agrees(chance, each.owner.who, "use", each.primed.source, advice=advice)


def at(moment: Moment, party: Party) -> list[Armed]:
    """A figure's triggers for a moment in which it has no foe."""
    return [each for each in _of(0, party, party) if each.primed.trigger.on is moment]
