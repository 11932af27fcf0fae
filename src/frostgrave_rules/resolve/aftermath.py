"""Goes through the triggers of an attack, adding to the change that each side is about to suffer."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from attrs import evolve

from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.sheets import Modifier, Sheet, View
from frostgrave_rules.model.triggers import Moment, Upshot, within
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import Alteration, Change, Spent
from frostgrave_rules.resolve.damage import Blow, Strike, blow, harm
from frostgrave_rules.resolve.events import Consequence, Event, tell
from frostgrave_rules.resolve.inflicting import inflicted
from frostgrave_rules.resolve.stat_rolls import WithinAttack
from frostgrave_rules.resolve.triggering import OF_OWN_BLOW, Armed, Party, at, wanted
from frostgrave_rules.resolve.upshots import (
    alterations_of,
    armour_gained,
    blow_with,
    left_to_table,
    prevented_by,
    shaped,
    weapons_to_lose,
)

if TYPE_CHECKING:
    from frostgrave_rules.resolve.contests import Contest

_ON_ARRIVAL = (Moment.IS_CRITICALLY_HIT, Moment.SUFFERS)
_WORTH_OF_A_WEAPON = 4
"""In Health, for the advice on disarming."""


class Aftermath:
    """The two sides' changes, while triggers work on them."""

    def __init__(
        self,
        chance: Chance,
        triggers: tuple[Armed, ...] = (),
        naturals: tuple[int, int] = (0, 0),
        declared: tuple[Armed, ...] = (),
        critical: int | None = None,
        spent_on_rolls: tuple[Spent, Spent] = ((), ()),
    ) -> None:
        self._spent_on_rolls = spent_on_rolls
        self._chance, self._triggers, self._naturals, self._critical = chance, triggers, naturals, critical
        self._declared = [(each.side, each.primed) for each in declared]
        self.changes = [Change(), Change()]
        self._dealt: list[int | None] = [None, None]
        self._tried: tuple[tuple[int, str], ...] = ()
        for each in declared:
            if each.primed.charges:
                self._add(each.side, Change(spent=((each.primed.handle, 1),)))

    def raises(self, each: Armed, gain: int) -> bool:
        """Whether an ability adds to a Combat Roll. Once tried for that, it cannot add to the blow too."""
        before = self.changes[each.side]
        works = self._fire(each, gain)
        self._tried += ((each.side, each.primed.source),) * (self.changes[each.side] != before)
        return works

    def shape(self, side: int, struck: Strike, strike: Callable[[Blow], Strike]) -> Strike:
        """A side's strike, once it has had the chance to add to it, and its target to raise its Armour."""
        views = None
        for whose, moments in (
            (side, [Moment.HITS]),
            (1 - side, [Moment.IS_HIT, Moment.IS_DAMAGED]),
            (side, [Moment.DAMAGES]),
        ):
            for each in self._triggers:
                trigger = each.primed.trigger
                if trigger.utilization or not (
                    trigger.then.shapes_blow and each.side == whose and trigger.on in moments
                ):
                    continue
                may_worsen = trigger.on is Moment.HITS or trigger.then.armour_at_most is not None
                striker, target = (each.owner, each.foe) if whose == side else (each.foe, each.owner)
                if trigger.then.finishes:
                    tried = strike(blow(*shaped(*(views or striker.striking(target)), each.primed)))
                    if tried.to_target.damage < (target.view.sheet.health or inf):
                        continue
                if (struck.to_target.damage or may_worsen) and self._fire(each):
                    primed = self._boosted(each) if trigger.then.boosts else each.primed
                    views = shaped(*(views or striker.striking(target)), primed)
                    struck = strike(blow(*views))
        abilities = [each for each in self._triggers if each.side == side and _is_for_blow(each)]
        return self._heightened(abilities, views, struck, strike) if abilities else struck

    def _heightened(
        self, abilities: list[Armed], views: tuple[View, View] | None, struck: Strike, strike: Callable[[Blow], Strike]
    ) -> Strike:
        """A Heritor's strike after its abilities. One that would change nothing is not offered."""
        views = views or abilities[0].owner.striking(abilities[0].foe)
        used: tuple[Primed, ...] = ()
        for each in sorted(abilities, key=lambda it: (it.primed.trigger.then.harmless, it.primed.trigger.then.adds)):
            if self._misses_natural(each) or (each.side, each.primed.source) in self._tried:
                continue
            then = each.primed.trigger.then
            made, disarms = blow_with(*views, (*used, each.primed))
            tried = strike(made)
            gain = tried.to_target.damage - struck.to_target.damage + _WORTH_OF_A_WEAPON * disarms
            if (gain > 0 or then.table or (then.breaks_weapon and weapons_to_lose(each.foe))) and self._fire(
                each, gain
            ):
                struck, used = tried, (*used, each.primed)
        return struck

    def _boosted(self, each: Armed) -> Primed:
        """A trigger that adds as much as its owner chooses, which has been paid for."""
        primed, bleeds = each.primed, each.primed.charges is None
        left = (each.owner.view.sheet.health or 1) - 1 if bleeds else (primed.charges or 0) - self._spent(each)
        most = min(primed.trigger.then.boosts, left)
        asked = Decision(
            kind="boost",
            who=each.owner.who,
            question=f"add how much damage with {primed.source}?",
            answers=tuple(range(most + 1)),
            default=0,
            advice=0 if bleeds else most,
            source=primed.source,
        )
        if points := int(self._chance.choose(asked)):
            self._add(each.side, Change(damage=points) if bleeds else Change(spent=((primed.handle, points),)))
        return primed._replace(trigger=evolve(primed.trigger, then=Upshot(adds=points)))

    def follow(self, dealt: tuple[int | None, int | None], *changes: Change) -> None:
        """`dealt` is the damage of each side's own blow, or None if it struck none."""
        self._dealt = list(dealt)
        for side, change in enumerate(changes):
            self._add(side, change)
        # Capping damage first leaves the less of it.
        for each in sorted(self._triggers, key=lambda it: not it.primed.trigger.then.leaves):
            then = each.primed.trigger.then
            if _is_for_blow(each) or then.shapes_blow or not self._has_come(each):
                continue
            taken = self._dealt[1 - each.side] or 0
            saved = min(prevented_by(then, taken), taken)
            if saved or not each.primed.trigger.utilization:
                self._fire(each, saved)

    def _add(self, side: int, change: Change) -> None:
        self.changes[side] = self.changes[side].plus(change)

    def _has_come(self, each: Armed) -> bool:
        ours, theirs, change = self._dealt[each.side], self._dealt[1 - each.side], self.changes[each.side]
        health, trigger = each.owner.view.sheet.health, each.primed.trigger
        if trigger.least and ((ours if trigger.on in OF_OWN_BLOW else theirs) or 0) < trigger.least:
            return False
        if trigger.on is Moment.KILLS:
            return trigger.then.finishes and self.changes[1 - each.side].damage >= (each.foe.view.sheet.health or inf)
        return {
            Moment.IS_CRITICALLY_HIT: theirs is not None and self._naturals[1 - each.side] == self._critical,
            Moment.SUFFERS: bool(theirs),
            Moment.ROLLS: True,
            Moment.HITS: ours is not None,
            Moment.DAMAGES: bool(ours),
            Moment.LOSES: ours is None and theirs is not None,
            Moment.IS_HIT: theirs is not None,
            Moment.IS_DAMAGED: bool(theirs),
            Moment.IS_POISONED: change.poison,
            Moment.WOULD_FALL: health is not None and (change.damage >= health or change.slays),
        }.get(each.primed.trigger.on, False)

    def _fire(self, each: Armed, gain: int = 0) -> bool:
        """`gain` is what an ability is worth in Health."""
        trigger = each.primed.trigger
        if self._misses_natural(each) or self._is_idle(each):
            return False
        if trigger.utilization:
            who, sheet = each.owner.who, each.owner.view.sheet
            works, cost = utilizing.offer(self._chance, who, sheet, each.primed, gain, self.changes[each.side])
            self._add(each.side, cost)
            if not works:
                return False
        elif trigger.declared:
            if (each.side, each.primed) not in self._declared:
                return False
            self._declared.remove((each.side, each.primed))
        elif self._is_used_up(each) or (trigger.optional and not wanted(self._chance, each)):
            return False
        happens = self._happens(each)
        self.carry_out(each, trigger.then if happens else trigger.otherwise)
        return happens

    def _misses_natural(self, each: Armed) -> bool:
        trigger = each.primed.trigger
        if not (trigger.natural or trigger.foe_natural):
            return False
        spans = zip((trigger.natural, trigger.foe_natural), self._naturals[:: 1 - 2 * each.side], strict=True)
        return not all(within(span, natural) for span, natural in spans)

    def _is_idle(self, each: Armed) -> bool:
        """Whether nothing could come of it, so that nothing is asked or rolled."""
        then, (side, party) = each.primed.trigger.then, each.subject
        if then.breaks_weapon and then == Upshot(breaks_weapon=then.breaks_weapon):
            return not self._new(side, alterations_of(party.view, then))
        if each.primed.trigger.test and not party.view.sheet.as_foe:  # no figure made the attack
            return True
        if then.armour_from and armour_gained(each.foe.striking(each.owner)[1], then) <= 0:
            return True
        return not party.view.facts.isdisjoint(then.spares)

    def _is_used_up(self, each: Armed) -> bool:
        """Whether this same attack has already had all that the copies of its source can give."""
        primed, change = each.primed, self.changes[each.side]
        if not (primed.handle and (change.spent or change.alterations)):
            return False
        copies = sum([it.handle == primed.handle for it in each.owner.view.sheet.figure.carried]) or 1
        destroyed = change.alterations.count(Alteration("destroy", primed.handle)) >= copies
        spent = bool(primed.charges) and self._spent(each) >= (primed.charges or 0) * copies
        return destroyed or (spent and (primed.trigger.then.spends or bool(primed.trigger.then.soaks)))

    def _spent(self, each: Armed) -> int:
        return sum([used for handle, used in self.changes[each.side].spent if handle == each.primed.handle])

    def _new(self, side: int, alterations: Iterator[Alteration]) -> tuple[Alteration, ...]:
        """One weapon is lost at most, though there may be another like it."""
        return tuple([each for each in alterations if each.do != "ruin" or each not in self.changes[side].alterations])

    def _happens(self, each: Armed) -> bool:
        chance, trigger, source = self._chance, each.primed.trigger, each.primed.source
        if trigger.roll and not within(trigger.roll, rolled_for(chance, each.owner.who, source)):
            return False
        if trigger.test is None:
            return True
        side, party = each.subject
        sheet = party.view.sheet
        if trigger.escapes_at is not None and sheet.view().value(trigger.test) >= trigger.escapes_at:
            return False
        penalty = (Modifier("damage", -(self._dealt[each.side] or 0)),) * trigger.less_damage
        name = f"{trigger.test.capitalize()} Roll {'for' if trigger.on_pass else 'against'} {source}"
        gone = self._spent_on_rolls[side] + self.changes[side].spent
        passed, cost = WithinAttack(sheet, party.who, trigger.test, trigger.against, penalty, name, gone).take(chance)
        self._add(side, cost)
        return passed == trigger.on_pass

    def carry_out(self, each: Armed, upshot: Upshot) -> None:
        (side, party), primed = each.subject, each.primed
        if upshot.soaks:
            upshot = self._soaking(each, upshot)
        self._lessen(each, upshot)
        if upshot.spends:
            self._add(each.side, Change(spent=((primed.handle, 1),)))
        if upshot.destroys:
            self._add(each.side, Change(alterations=(Alteration("destroy", primed.handle),)))
        if upshot.damage:
            self._hurt(side, party, primed, upshot.damage, upshot.facts)
        if upshot.recoils and (half := (self._dealt[each.side] or 0) // 2):
            self._hurt(side, party, primed, half, upshot.facts)
        if upshot.attack is not None and each.foe.view.sheet.as_foe:  # or one attack could set off another for ever
            self._add(side, _attacked(self._chance, party, primed.source, upshot.attack, upshot.facts))
        if upshot.poisoned and not party.view.flagged(Flag.POISON_PROOF):
            self._add(side, Change(poison=True))
        if upshot.spell:
            gone = self._spent_on_rolls[side] + self.changes[side].spent
            self._add(side, inflicted(self._chance, upshot, each.owner.view.sheet, party.who, party.view.sheet, gone))
        if upshot.costs:
            self._hurt(each.side, each.owner, primed, upshot.costs, ())
        giver = each.owner.view.sheet.figure.id
        healing = upshot.healing + (self._dealt[each.side] or 0) * upshot.feeds
        picks = upshot.breaks_weapon == "chosen"
        alterations = self._disarming(each) if picks else alterations_of(party.view, upshot, giver)
        self._add(side, Change(healing=healing, alterations=self._new(side, alterations)))
        other = each.foe if party is each.owner else each.owner
        if upshot.splashes:  # with no `by`, so that it is done before anyone is pushed
            text, amount = "does as much to the rest of the combat", upshot.spell or str(upshot.damage)
            self._chance.note(
                Consequence(kind="splash", who=each.owner.who, source=primed.source, text=text, what=amount)
            )
        if upshot.shares:
            text, amount, who = "shares its pain", str(self._dealt[1 - each.side]), each.owner.who
            self._chance.note(Consequence(kind="share", who=who, by=who, source=primed.source, text=text, what=amount))
        for left in left_to_table(upshot, party.who, primed.source):
            self._chance.note(evolve(left, by=other.who))

    def _disarming(self, each: Armed) -> Iterator[Alteration]:
        if arms := weapons_to_lose(each.foe):
            names, who, source = tuple(arms), each.owner.who, each.primed.source
            question = f"take which weapon from {each.foe.who}?"
            asked = Decision(
                kind="weapon",
                who=who,
                question=question,
                answers=names,
                default=names[0],
                advice=names[0],
                source=source,
            )
            yield Alteration("ruin", arms[str(self._chance.choose(asked))])

    def _soaking(self, each: Armed, upshot: Upshot) -> Upshot:
        """An upshot that prevents as much as its owner chooses, which has been paid for."""
        primed, left = each.primed, (each.primed.charges or 0) - self._spent(each)
        most = min(upshot.soaks, self._dealt[1 - each.side] or 0)
        asked = Decision(
            kind="soak",
            who=each.owner.who,
            question=f"how much of the damage does {primed.source} take?",
            answers=tuple(range(most + 1)),
            default=0,
            advice=max(min(most, left - upshot.destroys), 0),
            source=primed.source,
        )
        points = int(self._chance.choose(asked))
        self._add(each.side, Change(spent=((primed.handle, points),) * bool(points)))
        return evolve(upshot, prevents=points, destroys=upshot.destroys and points >= left)

    def _lessen(self, each: Armed, upshot: Upshot) -> None:
        (side, party), moment = each.subject, each.primed.trigger.on
        change, dealt = self.changes[side], self._dealt[1 - side] or 0
        prevented = min(prevented_by(upshot, dealt), change.damage if moment is Moment.WOULD_FALL else dealt)
        left = max(change.damage - prevented, 0)
        if prevented and dealt:
            self._dealt[1 - side] = max(dealt - prevented, 0)
            if prevented >= dealt and moment in _ON_ARRIVAL:  # a blow that did nothing feeds nobody
                self.changes[1 - side] = self.changes[1 - side]._replace(healing=0)
        if upshot.survives:
            left = min(left, (party.view.sheet.health or 1) - 1)
            change = change._replace(alterations=tuple([it for it in change.alterations if it.do != "slay"]))
        if left < change.damage:
            tell(
                self._chance,
                "note",
                party.who,
                f"is saved {change.damage - left} of that damage by {each.primed.source}",
            )
        unharmed = prevented and prevented >= dealt
        self.changes[side] = change._replace(damage=left, poison=change.poison and not (upshot.cures or unharmed))

    def _hurt(self, side: int, party: Party, primed: Primed, damage: int, facts: tuple[str, ...]) -> None:
        party, before = Party(party.who, party.view.sheet.view(*facts, using=party.view.using)), self.changes[side]
        change, _, steps = harm(party.view, primed.source, damage, before.spent)
        self._chance.note(Event(kind="damage", who=party.who, what="Damage", modifiers=steps, value=change.damage))
        again = [Moment.SUFFERS] * (primed.trigger.on is not Moment.SUFFERS)  # or it could go on for ever
        after = _alone(self._chance, party, before.plus(change), change.damage, *again)
        self.changes[side] = after._replace(poison=before.poison)


def _is_for_blow(each: Armed) -> bool:
    return bool(each.primed.trigger.utilization) and each.primed.trigger.on is Moment.HITS


def _attacked(chance: Chance, party: Party, source: str, bonus: int, facts: tuple[str, ...]) -> Change:
    from frostgrave_rules.resolve.contests import play  # an attack within an attack

    return play(chance, _further_attack(source, bonus, facts, party.who, party.view.sheet)).defender


@lru_cache(maxsize=1024)
def _further_attack(source: str, bonus: int, facts: tuple[str, ...], who: Who, target: Sheet) -> "Contest":
    from frostgrave_rules.resolve.aiming import Sight, unmanned

    return unmanned(Who(name=source), bonus, facts, who, target, Sight())


def _alone(chance: Chance, party: Party, change: Change, damage: int, *moments: Moment) -> Change:
    """A figure's change, after its own triggers have met some damage in it that came from no blow."""
    after = Aftermath(chance, tuple([each for moment in moments for each in at(moment, party)]))
    after.follow((None, damage), change)
    return after.changes[0]


def last_stand(chance: Chance, party: Party, change: Change) -> Change:
    """Damage that comes from no attack, after anything that lessens it or saves a figure from falling."""
    if not party.view.sheet.triggers:
        return change
    return _alone(chance, party, change, change.damage, Moment.SUFFERS, Moment.WOULD_FALL)


def outright(chance: Chance, each: Armed) -> Change:
    """What a trigger that needs no roll does to its owner."""
    after = Aftermath(chance)
    after.carry_out(each, each.primed.trigger.then)
    return after.changes[each.side]


def after_kill(chance: Chance, triggers: tuple[Armed, ...], side: int) -> Change:
    after = Aftermath(chance)
    for each in triggers:
        if each.side == side and each.primed.trigger.on is Moment.KILLS and not each.primed.trigger.then.finishes:
            after.carry_out(each, each.primed.trigger.then)
    return after.changes[side]
