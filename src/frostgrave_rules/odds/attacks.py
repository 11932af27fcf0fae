"""Odds of one exchange, one shot, and a volley."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.sampling import Progress, Sampling
from frostgrave_rules.chance.sequences import Seen
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, LimitExceeded
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.shots import ShotQuantity
from frostgrave_rules.odds import remarks
from frostgrave_rules.odds.answering import answer, chance_that, target_odds
from frostgrave_rules.odds.results import FightOdds, ShotOdds, VolleyOdds
from frostgrave_rules.resolve.aiming import Cover, Sight
from frostgrave_rules.resolve.changes import apply
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.resolve.firearms import reloaded
from frostgrave_rules.resolve.loads import PREPARED, is_nameable
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.shots import Shot
from frostgrave_rules.resolve.utilizing import NEW_TURN, attempts

MOST_SHOTS = 1000
_again, _reloaded = lru_cache(maxsize=1024)(Shot.again), lru_cache(maxsize=1024)(reloaded)


def fight(
    attacker: FigureLike,
    defender: FigureLike,
    *,
    support: Sequence[int] = (0, 0),
    charging: bool = False,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> FightOdds:
    """One exchange of blows."""
    sampling = Sampling.checked(trials, seed, precision, progress)
    asked = Fight.checked(attacker, defender, support, charging, as_rules(rules))

    def build(layers: list[list[Seen]], **how: Any) -> FightOdds:
        (seen,) = layers
        return FightOdds(
            question=f"{asked.first} attacks {asked.second}",
            working=remarks.working(asked.contest),
            notes=tuple(remarks.unspent([asked.attacker, asked.defender], choices)),
            unmodelled=tuple(dict.fromkeys(asked.contest.unmodelled)),
            attacker_wins=chance_that(seen, lambda each: each.winner is Winner.ATTACKER),
            defender_wins=chance_that(seen, lambda each: each.winner is Winner.DEFENDER),
            tie=chance_that(seen, lambda each: each.winner is Winner.BOTH),
            kill=chance_that(seen, lambda each: not each.defender.health),
            damage_to_attacker=Distribution.of([(it.damage_to_attacker, n) for _, it, n in seen], how["trials"]),
            damage_to_defender=Distribution.of([(it.damage_to_defender, n) for _, it, n in seen], how["trials"]),
            **how,
        )

    return answer(None, [lambda chance, _: (None, asked.exchange(chance))], build, choices, sampling)


def shoot(
    shooter: FigureLike,
    target: FigureLike,
    *,
    cover: Cover | str = "none",
    intervening: int = 0,
    hasty: bool = False,
    distance: float | None = None,
    weapon: str | Item | None = None,
    ammunition: str | Item = PREPARED,
    in_combat_with: Iterable[FigureLike] = (),
    also_at: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> ShotOdds:
    """One shot."""
    sampling, sight = (
        Sampling.checked(trials, seed, precision, progress),
        Sight.checked(cover, intervening, hasty, distance),
    )
    shot = Shot.checked(shooter, target, sight, weapon, ammunition, in_combat_with, as_rules(rules), also_at)

    def build(layers: list[list[Seen]], **how: Any) -> ShotOdds:
        targets = tuple(
            target_odds(who.name, [each._replace(shown=each.shown[place]) for each in layers[0]], how["trials"])
            for place, who in enumerate(shot.who[1:])
        )
        return ShotOdds(
            question=f"{shot.who[0]} shoots at {shot.who[1]}",
            working=remarks.working(shot.contest(0)),
            notes=(*remarks.unspent([shot.shooter, *shot.targets], choices), *_assumptions(shot)),
            unmodelled=shot.unmodelled,
            hit=targets[0].hit,
            kill=targets[0].kill,
            damage=targets[0].damage,
            targets=targets,
            **how,
        )

    return answer(
        None, [lambda chance, _: (None, shot.loose(chance, shot.shooter, shot.targets)[1])], build, choices, sampling
    )


def volley(
    shooters: FigureLike | Iterable[FigureLike],
    target: FigureLike,
    *,
    turns: int = 1,
    cover: Cover | str = "none",
    intervening: int = 0,
    hasty: bool = False,
    distance: float | None = None,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> VolleyOdds:
    """Each shooter shoots once a turn, in order, until the target is down. They reload in place of moving."""
    rules, sampling = as_rules(rules), Sampling.checked(trials, seed, precision, progress)
    listed = (
        _checks.several("shooters", shooters, MOST_SHOTS)
        if isinstance(shooters, Iterable) and not isinstance(shooters, str)
        else (shooters,)
    )
    sight, turns = Sight.checked(cover, intervening, hasty, distance), _checks.whole("turns", turns, 1, MOST_SHOTS)
    if not listed:
        raise BadArgument("shooters must hold at least one figure")
    if len(listed) * turns > MOST_SHOTS:
        raise LimitExceeded(f"a volley can have at most {MOST_SHOTS:,} shots, not {len(listed) * turns:,}")
    shots = [Shot.checked(each, target, sight, None, PREPARED, (), rules) for each in listed]
    if turns > 1:
        for shot in shots:
            shot.check_repeatable()
    steps = [partial(_volley_shot, shot, place, False) for place, shot in enumerate(shots)] * turns
    for place, shot in enumerate(shots):
        if shot.view.find(ShotQuantity.MISFIRES_ON):  # forgetting its last misfire spares many states
            steps[place - len(shots)] = partial(_volley_shot, shot, place, True)

    def build(layers: list[list[Seen]], **how: Any) -> VolleyOdds:
        down_after = tuple(chance_that(seen, lambda health: not health) for seen in layers)
        return VolleyOdds(
            question=f"{len(steps)} shots at {shots[0].targets[0]}",
            working=tuple(dict.fromkeys(line for shot in shots for line in remarks.working(shot.contest(0)))),
            notes=(
                *remarks.unspent([*[shot.shooter for shot in shots], *shots[0].targets], choices),
                *dict.fromkeys(note for shot in shots for note in _assumptions(shot)),
            ),
            unmodelled=tuple(dict.fromkeys(rule for shot in shots for rule in shot.unmodelled)),
            kill=down_after[-1],
            down_after=down_after,
            health=Distribution.of([(health, weight) for _, health, weight in layers[-1]], how["trials"]),
            **how,
        )

    return answer((tuple(shot.shooter for shot in shots), shots[0].targets[0]), steps, build, choices, sampling)


def _volley_shot(
    shot: Shot, place: int, last: bool, chance: Chance, state: tuple[tuple[Figure, ...], Figure] | None
) -> tuple[Hashable, int]:
    """Once the target is down the state is None, since nothing else then matters."""
    if state is None:
        return None, 0
    shooters, target = state
    if not place and any(each.effects and attempts(each) for each in (*shooters, target)):
        target, *rested = [apply(each, NEW_TURN, shot.rules) for each in (target, *shooters)]
        shooters = tuple(rested)
    if shooters[place].health:
        shooter, target = _turn(chance, shot, shooters[place], target)
        if last or not shooter.health or not shooter.missiles:  # how it came to be done makes no difference
            shooter = _done(shot)
        shooters = (*shooters[:place], shooter, *shooters[place + 1 :])
    return ((shooters, target) if target.health else None), target.health


@lru_cache(maxsize=1024)
def _done(shot: Shot) -> Figure:
    return evolve(shot.shooter, health=0)


def _turn(chance: Chance, shot: Shot, shooter: Figure, target: Figure) -> tuple[Figure, Figure]:
    """Two actions: a shot as soon as the weapon is ready, and otherwise loading."""
    has_shot = False
    for _ in range(2):
        if not has_shot and (ready := _again(shot, shooter)):
            shooter, (affected,) = ready.loose(chance, shooter, (target,))
            target, has_shot = affected.figure, True
        else:
            shooter = _reloaded(shooter, shot.rules)
    return shooter, target


def _assumptions(shot: Shot) -> Iterator[str]:
    if shot.view.find(ShotQuantity.MISFIRES_ON):
        yield "A misfire's wild shot is taken to go at some other figure than the target."
    for name in dict.fromkeys(item.name for item in shot.shooter.carried if is_nameable(item)):
        if not shot.load.named:
            yield f"{shot.shooter} does not call on its {name}, which must be named as the ammunition of a single shot."
