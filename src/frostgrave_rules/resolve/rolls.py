"""A die and its bonus, and the items that may be spent on them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from attrs import evolve, frozen

from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import D20, Die, Who, totals
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Fact, Offer, Quantity, Verb
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.sheets import Active, Modifier, View, starting_health
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.bodies import MIDDLING, BodyFlag
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.model.words.feats import FeatOffer
from frostgrave_rules.model.words.spells import SpellOffer
from frostgrave_rules.resolve.asking import agrees
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, Spent
from frostgrave_rules.resolve.events import Event, tell

_FATES = (SpellOffer.WORSE_OF_TWO, SpellOffer.BETTER_OF_TWO)
_OFFERS = (
    Offer.BONUS_BEFORE,
    Offer.TWO_DICE,
    Offer.REROLL,
    Offer.SECOND_DIE,
    Offer.BONUS_AFTER,
    FeatOffer.HIGHEST_FACE,
    FeatOffer.MANY_DICE,
    *_FATES,
)
_THREE_DICE, _TWO_DICE = Die(3, 6), Die(2, 10)
_BARE_ARMOUR = 10
_MOST_DICE = 20


class Face(NamedTuple):
    """A throw that does not count as what it shows."""

    shown: int
    natural: int
    modifiers: tuple[Modifier, ...]
    """They change the die itself, so the limit on bonuses leaves them alone."""


@frozen(eq=False)
class Roller:
    """Everything about a roll but how the die falls."""

    who: Who
    name: str
    die: Die
    modifiers: tuple[Modifier, ...]
    most: int | None
    """The highest that the modifiers can come to."""
    bonus: int
    offers: tuple[Active, ...]
    odd_faces: tuple[Face, ...] = ()
    quirks: tuple[tuple[int, str, Change], ...] = ()
    """What certain natural rolls do to whoever rolls them, and why."""
    purse: int = 0
    """The Health that can be paid to raise it."""
    fails_on: int | None = None
    """The natural roll that fails, whatever it comes to."""

    @property
    def has_strings(self) -> bool:
        """Whether there can be more to it than one die and its total."""
        return bool(self.offers or self.quirks or self.purse)

    @property
    def is_fated(self) -> bool:
        """Whether that is so whatever its player wants: it can take a second die, or it has quirks."""
        return bool(self.quirks) or any(each.clause.to in (*_FATES, BodyFlag.NEVER_MIDDLING) for each in self.offers)

    def showing(self, natural: int) -> "Roll":
        return (
            _rolled(self, (natural,), ()) if self.odd_faces else Roll(self, (natural,), natural, natural + self.bonus)
        )

    def face(self, shown: int) -> Face:
        return next((each for each in self.odd_faces if each.shown == shown), Face(shown, shown, ()))


def roller(
    view: View,
    who: Who,
    name: str,
    stat: Iterable[Modifier] = (),
    situation: Iterable[Modifier] = (),
    die: Die = D20,
    foe: View | None = None,
) -> Roller:
    """A roll with a stat (or what stands in for one), the situation's modifiers and the figure's own."""
    stat = tuple(stat)
    modifiers = (*stat, *[each for each in situation if each.amount], *view.added(Quantity.ROLL))
    most = _most(view.sheet.rules.options, sum([each.amount for each in stat]))
    offers = [active for offer in _OFFERS for active in view.find(offer, Verb.OFFER) if active.charges]
    offers += view.find(BodyFlag.NEVER_MIDDLING)
    die, odd = _odd_faces(view, foe, die) if view.sheet.rules.books else (die, ())
    made = Roller(who, name, die, modifiers, most, _capped(modifiers, most), tuple(offers), odd)
    made = evolve(made, fails_on=made.face(die.number).natural) if die is _TWO_DICE else made
    return made if view.sheet.health is None else _in_the_flesh(made, view, view.sheet.health)


def _in_the_flesh(made: Roller, view: View, health: int) -> Roller:
    """A roll with what it can do to its maker's Health."""
    quirks = []
    if found := view.added(CastingQuantity.TWENTY_HEALS):
        lost = starting_health(view.sheet.figure, view.sheet.rules) - health
        quirks.append((D20.highest, found[0].source, Change(healing=min(_capped(found, None), lost))))
    if found := view.added(CastingQuantity.ONE_HURTS):
        quirks.append((1, found[0].source, Change(damage=min(_capped(found, None), health - 1))))
    # A Will Roll is paid for by empowering it, along with any items of power.
    purse = health - 1 if Fact.ATTACK in view.facts and view.flagged(CastingFlag.PAYS_HEALTH) else 0
    return evolve(made, quirks=tuple([each for each in quirks if each[2] != NO_CHANGE]), purse=purse)


def _odd_faces(view: View, foe: View | None, usual: Die) -> tuple[Die, tuple[Face, ...]]:
    die = _THREE_DICE if view.flagged(BlowFlag.THREE_DICE) else _TWO_DICE if view.flagged(BodyFlag.TWO_D10) else usual
    raising = max(foe.added(BlowQuantity.FOE_TWENTIES), key=lambda each: each.amount, default=None) if foe else None
    if die is usual and not raising and BlowQuantity.EVEN_ROLL not in view.sheet.clauses:
        return die, ()
    faces = []
    for shown, _ in totals(die):
        if raising and 0 < usual.highest - shown <= raising.amount:
            faces.append(Face(shown, usual.highest, (Modifier(raising.source, usual.highest - shown),)))
        else:
            natural = {die.highest: usual.highest, die.number: usual.number}.get(shown, shown)
            faces.append(Face(shown, natural, () if shown % 2 else tuple(view.changes(BlowQuantity.EVEN_ROLL, shown))))
    return die, tuple([each for each in faces if each.modifiers or each.natural != each.shown])


def _most(options: Options, stat: int) -> int | None:
    if options.bonus_cap is None:
        return None
    return options.bonus_cap if options.bonus_cap_includes_stat else options.bonus_cap + stat


def _capped(modifiers: Iterable[Modifier], most: int | None) -> int:
    net = sum([each.amount for each in modifiers])
    return net if most is None else min(net, most)


class Roll(NamedTuple):
    roller: Roller
    faces: tuple[int, ...]
    natural: int
    total: int
    used: tuple[int, ...] = ()
    """The places in `roller.offers` of those that were taken."""
    doubled: Change = NO_CHANGE
    """What came of a double among the dice that it was chosen from."""
    paid: int = 0
    """The Health that raised it."""

    @property
    def fails(self) -> bool:
        return self.natural == self.roller.fails_on

    def plus(self, bonus: Modifier) -> "Roll":
        """With a bonus that comes after the die, and after any limit."""
        roller = evolve(self.roller, modifiers=(*self.roller.modifiers, bonus))
        return self._replace(roller=roller, total=self.total + bonus.amount)

    @property
    def cost(self) -> Change:
        cost = Change(self.paid, spent=self.spent).plus(self.doubled) if self.used or self.paid else NO_CHANGE
        for natural, _, change in self.roller.quirks:
            cost = cost.plus(change) if natural == self.natural else cost
        return cost._replace(toll=cost.damage) if cost.damage else cost

    @property
    def spent(self) -> Spent:
        return tuple([(self.roller.offers[place].handle, 1) for place in self.used])

    def report(self, chance: Chance, against: int | None = None) -> None:
        if not chance.reporting:
            return
        shown = sum(self.faces) if self.roller.odd_faces else self.natural
        modifiers = self.roller.face(shown).modifiers + _modifiers(self.roller, self.used)
        modifiers += (Modifier("Health paid", self.paid),) * bool(self.paid)
        if over := sum(each.amount for each in modifiers) - (self.total - shown):
            modifiers += (Modifier("over the limit on bonuses", -over),)
        who, name = self.roller.who, self.roller.name
        chance.note(
            Event(
                kind="roll", who=who, what=name, dice=self.faces, modifiers=modifiers, value=self.total, against=against
            )
        )
        for source in [source for natural, source, _ in self.roller.quirks if natural == self.natural]:
            tell(chance, "note", who, f"sets off {source} with a natural {self.natural}")


def _modifiers(roller: Roller, used: tuple[int, ...]) -> tuple[Modifier, ...]:
    return roller.modifiers + tuple([roller.offers[place].modifier for place in used if roller.offers[place].amount])


def _rolled(roller: Roller, faces: tuple[int, ...], used: tuple[int, ...]) -> Roll:
    natural = sum(faces)
    bonus = _capped(_modifiers(roller, used), roller.most) if used else roller.bonus
    if roller.odd_faces:
        face = roller.face(natural)
        return Roll(roller, faces, face.natural, natural + bonus + _capped(face.modifiers, None), used)
    return Roll(roller, faces, natural, natural + bonus, used)


def _open(roller: Roller, offer: str, used: tuple[int, ...]) -> list[tuple[int, Active]]:
    return [(place, each) for place, each in enumerate(roller.offers) if each.clause.to == offer and place not in used]


def _was_used(chance: Chance, active: Active) -> bool:
    """By a comrade, earlier in this same action, which the game has not yet had the chance to tell this figure."""
    return any(isinstance(each, Event) and each.what.startswith(f"uses {active.source} to") for each in chance.log)


def _takes(chance: Chance, who: Who, active: Active, what: str, advice: bool, **facts: int | None) -> bool:
    if active.gift and active.gift.shared_by and _was_used(chance, active):
        return False
    return agrees(chance, who, active.clause.to, active.source, what, advice=advice, **facts)


def roll(chance: Chance, roller: Roller, against: int | None = None) -> Roll:
    """Make a roll, with whatever must be declared before it."""
    who = roller.who
    used: tuple[int, ...] = ()
    if not roller.offers:
        return _rolled(roller, chance.throw(roller.die, who, roller.name), used)
    helps = against is None or 1 + roller.bonus < against
    for place, active in _open(roller, Offer.BONUS_BEFORE, used):
        if getattr(active.owner, "family", "") == "component" and any(
            roller.offers[each].source == active.source for each in used
        ):
            continue  # a roll takes one component
        if _takes(chance, who, active, f"add {active.amount} to the {roller.name}", helps, against=against):
            used += (place,)
    for place, active in [each for fate in _FATES for each in _open(roller, fate, used)][:1]:
        return _fated(chance, roller, active, (*used, place))
    for place, active in _open(roller, Offer.TWO_DICE, used)[:1]:
        if _takes(chance, who, active, f"make the {roller.name} twice", helps, against=against):
            both = [_throw(chance, roller) for _ in range(2)]
            return _rolled(roller, _keep_one(chance, roller, active, against, both), (*used, place))
    for place, active in _open(roller, FeatOffer.MANY_DICE, used)[:1]:
        times = min(max(active.clause.limit or 0, 2), _MOST_DICE)
        if _takes(chance, who, active, f"make the {roller.name} {times} times", False, against=against):
            thrown, matched = chance.throw_many(roller.die, times, who, roller.name)
            made = _rolled(roller, _keep_one(chance, roller, active, against, thrown), (*used, place))
            if matched:
                tell(chance, "note", who, f"has rolled a double, and will fall for {active.source}")
            return made._replace(doubled=Change(alterations=(Alteration("slay"),) * matched))
    return _rolled(roller, _throw(chance, roller), used)


def _throw(chance: Chance, roller: Roller) -> tuple[int, ...]:
    faces = chance.throw(roller.die, roller.who, roller.name)
    if sum(faces) in MIDDLING and (barring := _open(roller, BodyFlag.NEVER_MIDDLING, ())):
        tell(chance, "note", roller.who, f"must re-roll its {sum(faces)}, for {barring[0][1].source}")
        return chance.throw(roller.die, roller.who, roller.name)
    return faces


def _fated(chance: Chance, roller: Roller, active: Active, used: tuple[int, ...]) -> Roll:
    """The worse or the better of two. The effect says what comes of a double of the least likely result."""
    low, high = sorted([_throw(chance, roller) for _ in range(2)], key=sum)
    kept, rarest = (
        (low, roller.die.highest) if active.clause.to == SpellOffer.WORSE_OF_TWO else (high, roller.die.number)
    )
    tell(chance, "note", roller.who, f"rolls {sum(low)} and {sum(high)}, and {active.source} keeps the {sum(kept)}")
    made = _rolled(roller, kept, used)
    if sum(kept) != rarest or not isinstance(active.owner, Effect):
        return made
    damage, gift = active.owner.lasting.double_costs, active.owner.lasting.double_gives
    return made._replace(doubled=Change(damage, alterations=(Alteration("lay", lasting=gift),) if gift else ()))


def _keep_one(
    chance: Chance, roller: Roller, active: Active, against: int | None, throws: list[tuple[int, ...]]
) -> tuple[int, ...]:
    thrown = {sum(faces): faces for faces in throws}
    best = max(thrown)
    decision = Decision(
        kind="keep_die",
        who=roller.who,
        question="keep which roll?",
        answers=tuple(thrown),
        default=best,
        advice=best,
        source=active.source,
        against=against,
    )
    kept = int(chance.choose(decision))
    lower = ", ".join(map(str, sorted(map(sum, throws))[:-1]))
    tell(chance, "note", roller.who, f"rolls {lower} and {best}, and keeps the {kept}")
    return thrown[kept]


def amend(chance: Chance, made: Roll, against: int, wins: Callable[[Roll], bool]) -> Roll:
    """Offer whatever may be spent on a roll once it has been seen. `wins` is for the advice alone."""
    roller = made.roller
    for place, active in _open(roller, Offer.SECOND_DIE, made.used) + _open(roller, Offer.REROLL, made.used):
        hope = not wins(made) and wins(_rolled(roller, (roller.die.highest,), made.used))
        what = f"re-roll the {made.natural}"
        if _takes(chance, roller.who, active, what, hope, die=made.natural, total=made.total, against=against):
            faces = _throw(chance, roller)
            if active.clause.to == Offer.SECOND_DIE:
                faces = _keep_one(chance, roller, active, against, [made.faces, faces])
            made = _rolled(roller, faces, (*made.used, place))._replace(doubled=made.doubled)
    for place, active in _open(roller, FeatOffer.HIGHEST_FACE, made.used):
        if (active.clause.limit or 0) <= made.natural < D20.highest:
            raised = _rolled(roller, (roller.die.highest,), (*made.used, place))
            what = f"count the {made.natural} as {raised.natural}"
            if _takes(chance, roller.who, active, what, True, die=made.natural, total=made.total, against=against):
                made = raised._replace(doubled=made.doubled)
    for place, active in _open(roller, Offer.BONUS_AFTER, made.used):
        raised = _rolled(roller, made.faces, (*made.used, place))
        what, saves = f"add {active.amount} to the {roller.name}", wins(raised) and not wins(made)
        if _takes(chance, roller.who, active, what, saves, die=made.natural, total=made.total, against=against):
            made = raised._replace(doubled=made.doubled)
    return _paid_for(chance, made, against, wins) if roller.purse else made


def _paid_for(chance: Chance, made: Roll, against: int, wins: Callable[[Roll], bool]) -> Roll:
    """The advice is to pay if that costs less than the other roll would do to a figure with no armour on."""
    answers = range(made.roller.purse - made.cost.damage + 1)
    needed = next((n for n in answers if wins(made._replace(total=made.total + n))), 0)
    if not needed:
        return made
    decision = Decision(
        kind="pay_health",
        who=made.roller.who,
        question=f"pay how much Health to raise the {made.roller.name}?",
        answers=tuple(answers),
        default=0,
        advice=needed if needed < against - _BARE_ARMOUR else 0,
        die=made.natural,
        total=made.total,
        against=against,
    )
    paid = int(chance.choose(decision))
    return made._replace(total=made.total + paid, paid=paid)
