"""Goes through the triggers of an attack, adding to the change that each side is about to suffer."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import D20, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.sheets import Modifier, Primed, View
from frostgrave_rules.model.triggers import Moment, Upshot
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.resolve.damage import harm
from frostgrave_rules.resolve.events import Consequence, Event, tell
from frostgrave_rules.resolve.stat_rolls import take, test_of

_ORDER = list(Moment)


class Party(NamedTuple):
    """One side of an attack."""

    who: Who
    view: View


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
    facts = owner.view.facts
    for primed in owner.view.sheet.triggers:
        holds = facts.issuperset(primed.trigger.when) and facts.isdisjoint(primed.trigger.unless)
        if holds and (not primed.on or primed.on in owner.view.using):
            yield Armed(primed, side, owner, foe)


def wanted(chance: Chance, each: Armed) -> bool:
    source, who = each.primed.source, each.owner.who
    question = f"use {source}?"
    asked = Decision(
        kind="use", who=who, question=question, answers=(False, True), default=False, advice=True, source=source
    )
    if taken := bool(chance.choose(asked)):
        tell(chance, "item_used", who, f"uses {source}")
    return taken


class Aftermath:
    """The two sides' changes, while triggers work on them."""

    def __init__(self, chance: Chance, naturals: tuple[int, int] = (0, 0), declared: tuple[Armed, ...] = ()) -> None:
        self._chance, self._naturals, self._declared = chance, naturals, declared
        self.changes = [Change(), Change()]
        self._dealt: tuple[int | None, int | None] = None, None
        for each in declared:
            self._add(each.side, Change(spent=((each.primed.handle, 1),)))

    def armour(self, triggers: tuple[Armed, ...], side: int) -> list[Modifier]:
        """What a side that is about to be damaged adds to its Armour."""
        guards = [each for each in triggers if each.side == side and each.primed.trigger.then.armour]
        return [Modifier(it.primed.source, it.primed.trigger.then.armour) for it in guards if self._fire(it)]

    def follow(self, triggers: tuple[Armed, ...], dealt: tuple[int | None, int | None], *changes: Change) -> None:
        """`dealt` is the damage of each side's own blow, or None if it struck none."""
        self._dealt = dealt
        for side, change in enumerate(changes):
            self._add(side, change)
        for each in triggers:
            if not each.primed.trigger.then.armour and self._has_come(each):
                self._fire(each)

    def _add(self, side: int, change: Change) -> None:
        self.changes[side] = self.changes[side].plus(change)

    def _has_come(self, each: Armed) -> bool:
        ours, theirs, change = self._dealt[each.side], self._dealt[1 - each.side], self.changes[each.side]
        health = each.owner.view.sheet.health
        return {
            Moment.ROLLS: True,
            Moment.HITS: ours is not None,
            Moment.DAMAGES: bool(ours),
            Moment.IS_HIT: theirs is not None,
            Moment.IS_DAMAGED: bool(theirs and change.damage),
            Moment.IS_POISONED: change.poison,
            Moment.WOULD_FALL: health is not None and (change.damage >= health or change.slays),
            Moment.KILLS: False,
        }[each.primed.trigger.on]

    def _fire(self, each: Armed) -> bool:
        trigger = each.primed.trigger
        spans = zip((trigger.natural, trigger.foe_natural), self._naturals[:: 1 - 2 * each.side], strict=True)
        if any(span and not span[0] <= natural <= span[-1] for span, natural in spans):
            return False
        if not each.subject[1].view.facts.isdisjoint(trigger.then.spares):
            return False
        if each not in self._declared if trigger.declared else trigger.optional and not wanted(self._chance, each):
            return False
        happens = self._happens(each)
        self.carry_out(each, trigger.then if happens else trigger.otherwise)
        return happens

    def _happens(self, each: Armed) -> bool:
        chance, trigger, source = self._chance, each.primed.trigger, each.primed.source
        if trigger.roll:
            (face,) = chance.throw(D20, each.owner.who, f"roll for {source}")
            chance.note(Event(kind="roll", who=each.owner.who, what=f"roll for {source}", dice=(face,), value=face))
            if not trigger.roll[0] <= face <= trigger.roll[-1]:
                return False
        if trigger.test is None:
            return True
        who, sheet = each.subject[1].who, each.subject[1].view.sheet
        penalty = [Modifier("damage", -(self._dealt[each.side] or 0))] * trigger.less_damage
        name = f"{trigger.test.capitalize()} Roll against {source}"
        test = test_of(sheet.rules, who, sheet.figure, trigger.test, situation=penalty, name=name)
        # Nothing is spent on it, as what the attack's own rolls have spent is not yet off the figure.
        return not take(chance, test._replace(roller=evolve(test.roller, offers=())), trigger.against).passed

    def carry_out(self, each: Armed, upshot: Upshot) -> None:
        (side, party), primed = each.subject, each.primed
        self._lessen(side, party, primed.source, upshot)
        if upshot.damage:
            self._hurt(side, party, primed.source, upshot)
        self._add(side, Change(healing=upshot.healing, alterations=tuple(_alterations(party.view, upshot))))
        if upshot.spends:
            self._add(each.side, Change(spent=((primed.handle, 1),)))
        if upshot.destroys:
            self._add(each.side, Change(alterations=(Alteration("destroy", primed.handle),)))
        if upshot.table:
            other = each.foe if party is each.owner else each.owner
            self._chance.note(
                Consequence(
                    kind=upshot.table,
                    who=party.who,
                    by=other.who,
                    source=primed.source,
                    text=upshot.text,
                    inches=upshot.inches,
                )
            )

    def _lessen(self, side: int, party: Party, source: str, upshot: Upshot) -> None:
        change = self.changes[side]
        left = max(change.damage - upshot.prevents, 0)
        if upshot.survives:
            left = min(left, (party.view.sheet.health or 1) - 1)
            change = change._replace(alterations=tuple([each for each in change.alterations if each.do != "slay"]))
        if left < change.damage:
            tell(self._chance, "note", party.who, f"is saved {change.damage - left} of that damage by {source}")
        unharmed = upshot.prevents and not left
        self.changes[side] = change._replace(damage=left, poison=change.poison and not (upshot.cures or unharmed))

    def _hurt(self, side: int, party: Party, source: str, upshot: Upshot) -> None:
        view = party.view.sheet.view(*upshot.facts, using=party.view.using)
        change, _, steps = harm(view, source, upshot.damage, self.changes[side].spent)
        self._chance.note(Event(kind="damage", who=party.who, what="Damage", modifiers=steps, value=change.damage))
        self._add(side, change)


def _alterations(view: View, upshot: Upshot) -> Iterator[Alteration]:
    figure = view.sheet.figure
    if upshot.slays:
        yield Alteration("slay")
    if upshot.dispels:
        yield Alteration("dispel")
    if upshot.gives:
        yield Alteration("lay", lasting=naming.lasting(upshot.gives, view.sheet.rules.content)[0])
    armed_with = figure.weapon in figure.carried and Fact.MELEE in view.facts
    if armed_with and upshot.breaks_weapon in ("any", *["mundane"] * (not is_magic(figure, figure.in_hand))):
        yield Alteration("ruin", figure.weapon.handle)


def last_stand(chance: Chance, party: Party, change: Change) -> Change:
    """Damage that comes from no attack, after anything that saves a figure from falling."""
    if party.view.sheet.health is None:
        return change
    after = Aftermath(chance)
    saves = tuple([each for each in _of(0, party, party) if each.primed.trigger.on is Moment.WOULD_FALL])
    after.follow(saves, (None, None), change)
    return after.changes[0]


def after_kill(chance: Chance, triggers: tuple[Armed, ...], side: int) -> Change:
    after = Aftermath(chance)
    for each in triggers:
        if each.side == side and each.primed.trigger.on is Moment.KILLS:
            after.carry_out(each, each.primed.trigger.then)
    return after.changes[side]
