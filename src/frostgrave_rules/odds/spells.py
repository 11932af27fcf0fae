"""Odds of casting."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance import sampling as sampled
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import ScriptedDice
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.sampling import Sampling
from frostgrave_rules.chance.sequences import Seen, Step
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.odds import remarks
from frostgrave_rules.odds.answering import answer, chance_that, target_odds
from frostgrave_rules.odds.results import CastOdds, EmpowermentOdds
from frostgrave_rules.resolve import deeds, landing, workings
from frostgrave_rules.resolve.acts import Act, Progress
from frostgrave_rules.resolve.aiming import Cover
from frostgrave_rules.resolve.casting import Casting
from frostgrave_rules.resolve.mounts import borne_by
from frostgrave_rules.resolve.workings import Aimed

MOST_POINTS = 100


def cast(
    caster: FigureLike,
    spell: str | Spell,
    target: FigureLike | None = None,
    *,
    empower: int = 0,
    targets: Iterable[FigureLike] = (),
    declare: str | None = None,
    out_of_game: bool = False,
    cover: Cover | str | Sequence[Cover | str] = "none",
    intervening: int | Sequence[int] = 0,
    hasty: bool = False,
    distance: float | Sequence[float] | None = None,
    in_combat_with: Iterable[FigureLike] = (),
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: sampled.Progress | None = None,
) -> CastOdds:
    """One attempt at a spell."""
    sampling = Sampling.checked(trials, seed, precision, progress)
    aimed = Aimed(target, targets, in_combat_with, cover, intervening, hasty, distance)
    return _odds(
        Casting.checked(caster, spell, aimed, empower, declare, out_of_game, as_rules(rules)), choices, sampling
    )


def empowerment(
    caster: FigureLike,
    spell: str | Spell,
    *,
    most: int = 6,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> EmpowermentOdds:
    """The exact gain in success, and the cost, of being willing to empower by each point up to `most`."""
    aimed = Aimed(None, (), (), "none", 0, False, None)
    casting = Casting.checked(caster, spell, aimed, 0, None, False, as_rules(rules))
    points = range(_checks.whole("most", most, 0, MOST_POINTS) + 1)
    each = [_odds(evolve(casting, empower=empower), choices, None) for empower in points]
    return EmpowermentOdds(
        question=f"{casting.caster} empowers {casting.spell}",
        working=each[0].working,
        notes=each[0].notes,
        unmodelled=tuple(dict.fromkeys(casting.unmodelled(Progress(casting.caster)))),
        success=tuple(odds.success for odds in each),
        gain=(0.0, *[round(more.success - less.success, 12) for less, more in pairwise(each)]),
        mean_damage_to_caster=tuple(odds.damage_to_caster.mean for odds in each),
    )


def _odds(casting: Casting, choices: Choices | None, sampling: Sampling | None) -> CastOdds:
    work = casting.work

    def build(layers: list[list[Seen]], **how: Any) -> CastOdds:
        last = [Seen(None, progress, weight) for progress, _, weight in layers[-1]]
        reached = [seen for seen in layers if seen[0].shown is not None]
        targets = tuple(
            target_odds(mark.who.name, seen, how["trials"]) for mark, seen in zip(work.marks, reached, strict=True)
        )
        success = chance_that(last, lambda progress: progress.succeeded)
        unfoiled = chance_that(last, lambda progress: progress.succeeded and not progress.foiled)
        aimed_at = f" at {work.marks[0].who}" if work.marks and not work.marks[0].is_user else ""
        return CastOdds(
            question=f"{work.who} casts {casting.spell}{aimed_at}",
            working=_working(casting),
            notes=tuple(remarks.unspent([casting.caster, *[mark.figure for mark in work.marks]], choices)),
            unmodelled=tuple(dict.fromkeys(casting.unmodelled())),
            success=success,
            takes_effect=targets[0].takes_effect if targets and work.magic.aim is not Aim.PAIR else unfoiled,
            kill=targets[0].kill if targets else 0.0,
            damage_to_caster=Distribution.of([(progress.lost, weight) for _, progress, weight in last], how["trials"]),
            damage_to_target=targets[0].damage if targets else Distribution.of([(0, 1)], how["trials"]),
            targets=targets,
            **how,
        )

    steps: list[Step] = [partial(_attempt, casting), *landing.steps(casting.cast_work)]
    return answer(Progress(casting.caster), steps, build, choices, sampling)


def _attempt(casting: Casting, chance: Chance, progress: Progress) -> tuple[Progress, None]:
    """The attempt, forgetting its Casting Roll where nothing later reads it, so that more states merge."""
    progress = casting.attempt(chance, progress)
    matters = progress.works and (bool(progress.critical) or deeds.reads_roll(casting.work.magic))
    return (progress if matters else progress._replace(roll=0, margin=0)), None


def _working(casting: Casting) -> tuple[str, ...]:
    work, resist = casting.cast_work, casting.spell.magic.resist
    if casting.known_at is None:
        lines = [f"{work.who} reads it from a scroll"]
    else:
        empowering = f", empowering by up to {casting.empower}" if casting.empower else ""
        lines = [f"{remarks.rolling(casting.roller(casting.caster))}, needing {casting.known_at}{empowering}"]
    for mark in work.marks[:1]:
        act = Act(Chance(ScriptedDice([])), work, Progress(casting.caster), borne_by(work, mark))
        if resist:
            against = resist.against or f"the Casting Roll, at least {work.rules.options.casting_floor}"
            lines.append(f"{remarks.rolling(workings.resistance(act, resist).roller)}, needing {against}")
        lines += [line for deed in work.magic.deeds if deed.facts for line in remarks.working(deeds.contest(act, deed))]
    return tuple(lines)
