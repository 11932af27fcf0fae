"""What a roll on the Treasure Table is worth, exactly."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import isclose

from attrs import frozen

from frostgrave_rules.campaign.finds import source_of, usual_table
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.model.prizes import BY_HAND, KINDS, SIDES, gold_in, supplies_in
from frostgrave_rules.model.rules import Ruleset

Spread = dict[int, Fraction]


@frozen(kw_only=True)
class TreasureOdds:
    """One roll on the Treasure Table. Items count at their sale prices, every grimoire included."""

    worth: Distribution
    """Gold and items together, in gold crowns."""
    gold: float
    """The mean of the gold alone."""
    central: float
    """The mean worth of the central treasure, if a row that is worth less than the mean is re-rolled where allowed."""
    secret: float
    """The mean worth of the better row of two, where Reveal Secret gives that; otherwise just the mean."""
    finds: tuple[tuple[str, float], ...]
    """The mean number of each kind of item."""

    def explain(self) -> str:
        """The numbers, in words."""
        better = (("the central treasure's re-roll", self.central), ("the better of two rolls", self.secret))
        return "\n".join(
            [
                f"A treasure is worth {self.worth.mean:.1f}gc on average, with items at their sale prices.",
                f"Gold: {self.gold:.1f}gc",
                *[f"{kind.capitalize()}s: {number:.2f}" for kind, number in self.finds],
                *[f"With {how}: {mean:.1f}gc" for how, mean in better if not isclose(mean, self.worth.mean)],
            ]
        )

    def __str__(self) -> str:
        return self.explain()


def treasure_odds(*, rules: Ruleset | None = None) -> TreasureOdds:
    """The exact worth of a roll on the Treasure Table."""
    rules = as_rules(rules)
    rows, mean = _faces(rules), mean_worth(rules)
    means = [worth_of(row, rules) for row in rows]
    spread = _mixed([_spread(row, rules) for row in rows])
    central = sum(max(each, mean) for each in means) / SIDES
    secret = sum(max(first, second) for first in means for second in means) / SIDES**2
    return TreasureOdds(
        worth=Distribution.of((value, float(chance)) for value, chance in spread.items()),
        gold=float(sum(worth_of(tuple(filter(gold_in, row)), rules) for row in rows) / SIDES),
        central=float(central if rules.options.central_treasure_reroll else mean),
        secret=float(secret if secrets_roll_twice(rules) else mean),
        finds=tuple((kind, sum(row.count(kind) for row in rows) / SIDES) for kind in KINDS),
    )


@lru_cache(maxsize=1024)
def worth_of(prizes: tuple[str, ...], rules: Ruleset) -> Fraction:
    return sum((value * chance for each in prizes for value, chance in _prize(each, rules).items()), Fraction())


def secrets_roll_twice(rules: Ruleset) -> bool:
    """Whether a secret is a second roll for treasure. The other kind is a token, which the game sees to."""
    return any(spell.between_games == "foresee" for spell in rules.content.spells)


def mean_worth(rules: Ruleset) -> Fraction:
    return sum((worth_of(row, rules) for row in _faces(rules)), Fraction()) / SIDES


def _faces(rules: Ruleset) -> list[tuple[str, ...]]:
    return [usual_table(rules).read(face) for face in range(1, SIDES + 1)]


def _spread(prizes: tuple[str, ...], rules: Ruleset) -> Spread:
    total = {0: Fraction(1)}
    for prize in prizes:
        before, total, spread = total, {}, _prize(prize, rules)
        for so_far, chance in before.items():
            for value, share in spread.items():
                total[so_far + value] = total.get(so_far + value, 0) + chance * share
    return total


def _prize(prize: str, rules: Ruleset) -> Spread:
    if gold := gold_in(prize):
        faces = range(1, SIDES + 1) if gold.rolled else range(1, 2)
        return {value: Fraction(n, len(faces)) for value, n in Counter(face * gold.amount for face in faces).items()}
    if prize.startswith(BY_HAND) or supplies_in(prize):
        return {0: Fraction(1)}
    found = source_of(prize, rules)
    if isinstance(found, RollTable):
        return _mixed([_spread(found.read(face), rules) for face in range(1, found.sides + 1)])
    return {found.sale_price or 0: Fraction(1)}


def _mixed(spreads: list[Spread]) -> Spread:
    """One of these, each as likely as the next."""
    total: Spread = {}
    for spread in spreads:
        for value, chance in spread.items():
            total[value] = total.get(value, 0) + chance / len(spreads)
    return total
