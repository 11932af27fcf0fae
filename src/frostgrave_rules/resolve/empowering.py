"""Trading Health, and points from items of power, for a better roll."""

from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Fact, Offer, Verb
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.sheets import Active, View
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.resolve.changes import NO_CHANGE, Change
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.rolls import Roll
from frostgrave_rules.resolve.side_effects import flagged_items


def _most_from(pool: Active) -> int:
    return pool.charges if pool.clause.limit is None else min(pool.charges, pool.clause.limit)


class Empowering:
    """What one figure can put into one roll."""

    def __init__(self, view: View, health: int, made: Roll, against: int) -> None:
        pools = [pool for pool in view.find(Offer.POWER, Verb.OFFER) if pool.charges]
        for flag in (CastingFlag.SOLE_POWER, CastingFlag.EMPOWERS_OUT_OF_GAME):
            only = flagged_items(view, flag)
            if only if flag is CastingFlag.SOLE_POWER else Fact.OUT_OF_GAME in view.facts:
                pools, health = [pool for pool in pools if pool.handle in only], 0
        # Power that comes back next game is spent before power that does not.
        self._pools = sorted(pools, key=lambda pool: isinstance(pool.owner, Item) and not pool.owner.recharges)
        self._in_items = sum(map(_most_from, pools))
        self._cost = max(view.changed(CastingQuantity.EMPOWERING_COST, 1), 1)
        # In points: all that its Health would buy, and all that would leave it standing.
        self._health, self._safely = health // self._cost, max(health - 1, 0) // self._cost
        self._made, self._against = made, against

    @property
    def available(self) -> int:
        return self._in_items + self._health

    def ask(self, chance: Chance, kind: str, most: int | None, willing: int = 0) -> tuple[int, Change]:
        """The points that the player puts in, up to `most`, and their cost.

        Unasked, it puts in up to `willing`: just enough, only if that succeeds, and never its last Health.
        """
        most = self.available if most is None else min(most, self.available)
        if most < 1:
            return 0, NO_CHANGE
        needed = self._against - self._made.total
        default = needed if 0 < needed <= min(willing, most, self._in_items + self._safely) else 0
        advice = needed if 0 < needed <= min(most, self._in_items) else default
        question = f"empower the {self._made.roller.name} by how much?"
        points = self._choose(chance, kind, question, range(most + 1), default, advice)
        return (points, self._pay(chance, points)) if points else (0, NO_CHANGE)

    def _pay(self, chance: Chance, points: int) -> Change:
        most = min(points, self._in_items)
        shares = range(max(points - self._health, 0), most + 1)
        owed = self._choose(chance, "power_from_items", "take how many of the points from items?", shares, most, most)
        health = (points - owed) * self._cost
        spent, sources = [], [f"{health} Health"] * bool(health)
        for pool in self._pools:
            if drawn := min(owed, _most_from(pool)):
                spent.append((pool.handle, drawn))
                sources.append(f"{drawn} from {pool.source}")
                owed -= drawn
        total = self._made.total + points
        tell(chance, "empowered", self._made.roller.who, f"empowers it to {total} with {' and '.join(sources)}")
        return Change(damage=health, spent=tuple(spent))

    def _choose(self, chance: Chance, kind: str, question: str, answers: range, default: int, advice: int) -> int:
        made = self._made
        decision = Decision(
            kind=kind,
            who=made.roller.who,
            question=question,
            answers=tuple(answers),
            default=default,
            advice=advice,
            die=made.natural,
            total=made.total,
            against=self._against,
        )
        return int(chance.choose(decision))
