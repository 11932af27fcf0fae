"""Many blows at one target with none in return: shots, spells, rocks, and free blows at those who run."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from attrs import frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.blows import Blow
from frostgrave_rules.warhammer.battles.combat import riders_left
from frostgrave_rules.warhammer.battles.counting import Count
from frostgrave_rules.warhammer.battles.fray import Fray, Side, Step, casualties, play
from frostgrave_rules.warhammer.battles.regiments import Regiment
from frostgrave_rules.warhammer.battles.strikes import strikes
from frostgrave_rules.warhammer.results import Result, roll
from frostgrave_rules.warhammer.rules import Ruleset


class Shots(NamedTuple):
    """So many like blows."""

    number: int
    blows: tuple[Blow, ...]
    """As each falls on each of the targets."""


@frozen(kw_only=True)
class Volley:
    targets: tuple[Regiment, ...]
    """One regiment; or two that are in combat, between which each shot is diced."""
    shots: tuple[Shots, ...]
    rules: Ruleset
    nature: tuple[str, ...] = ("mundane",)
    left: tuple[str, ...] = ()

    @property
    def unmodelled(self) -> tuple[str, ...]:
        scorched = [unit for unit in self.targets if "fire" in self.nature and unit.has("half_harmed_by_fire")]
        halved = [f"{unit}: fire has half its effect, and the book does not say how." for unit in scorched]
        return (*self.left, *halved, *[words for unit in self.targets for words in riders_left(unit)])


@frozen(kw_only=True)
class VolleyResult(Result):
    """Shots or free blows."""

    wounds: int
    """All that were caused, even if fewer would have killed everyone. A death by poison counts as one."""
    killed: int
    target: Regiment
    bystanders: Regiment | None = None
    """The other unit of a combat that was shot into."""


@frozen
class _Strays:
    who: str

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(roll(chance, self.who, "a shot into combat strays", read=lambda score: score > 3)),)


def opened(volley: Volley) -> Fray:
    return Fray(tuple(map(Side.of, volley.targets)))


def steps(volley: Volley) -> Iterator[Step]:
    for number, blows in volley.shots:
        yield Step(partial(_aim, number))
        if blows[1:]:
            yield Step(_stray, _Strays(blows[0].kill.who), partial(_aimed_at, 0))
        for n, blow in enumerate(blows):
            yield from strikes(n, blow, partial(_aimed_at, n))
    yield Step(partial(_aim, 0))
    for n, target in enumerate(volley.targets):
        # Acid leaves nothing to regenerate.
        yield casualties(n, target, volley.rules, for_good="acid" in volley.nature)._replace(
            tell=partial(_tell, n, target)
        )


def loose(chance: Chance, volley: Volley) -> VolleyResult:
    fray = opened(volley)
    play(chance, fray, steps(volley))
    target, *others = [side.regiment(unit) for side, unit in zip(fray.sides, volley.targets, strict=True)]
    return VolleyResult(
        wounds=fray.sides[0].suffered,
        killed=volley.targets[0].models - target.models,
        target=target,
        bystanders=others[0] if others else None,
        events=tuple(chance.log),
        unmodelled=volley.unmodelled,
    )


def at_one(target: Regiment, blows: Iterable[tuple[int, Blow]], rules: Ruleset, left: tuple[str, ...] = ()) -> Volley:
    """So many of each blow."""
    return Volley(targets=(target,), shots=tuple(Shots(n, (blow,)) for n, blow in blows), rules=rules, left=left)


def _aim(number: int, fray: Fray) -> None:
    """A side's `fighting` holds the shots that are coming its way."""
    for n, side in enumerate(fray.sides):
        side.fighting = 0 if n else number


def _stray(fray: Fray, strays: Count) -> None:
    fray.sides[0].fighting, fray.sides[1].fighting = fray.sides[0].fighting - strays, strays


def _aimed_at(n: int, fray: Fray) -> Count:
    return fray.sides[n].fighting


def _tell(n: int, target: Regiment, fray: Fray) -> str:
    side = fray.sides[n]
    carried = f", with {side.wounds_carried} carried over" * bool(side.wounds_carried)
    return f"{target} suffers {side.suffered} and has {side.models} standing{carried}"
