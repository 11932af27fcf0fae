"""Many campaigns: the spread of level, gold and deaths after some games."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor
from random import Random
from typing import Any, TypeAlias

from attrs import asdict, evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.chance.dice import seed_or_drawn
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.reports import GameReport, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.play import jobs
from frostgrave_rules.play.campaigning import (
    MOST_GAMES,
    RANDOM,
    USUAL_GAMES,
    Campaign,
    Career,
    fought,
    opening,
    prepared,
    resume,
    seed_for,
    settled,
)
from frostgrave_rules.play.parcels import Parcel
from frostgrave_rules.play.seating import USUAL_BOT, Maker, Makers, makers_for
from frostgrave_rules.play.seeds import job_seed

USUAL_RUNS = 20
MEASURES = ("level", "gold", "deaths", "restarts")

_Tally: TypeAlias = Counter[tuple[Any, ...]]


@frozen(kw_only=True)
class Prospect:
    """Where one player ends up."""

    name: str
    level: Distribution
    gold: Distribution
    """In hand, less debt."""
    deaths: Distribution
    restarts: Distribution


@frozen(kw_only=True)
class Prospects:
    """Many campaigns between the same warbands."""

    players: tuple[Prospect, ...]
    """Empty if no campaign finished."""
    games: int
    runs: int
    """How many campaigns finished."""
    seed: int
    truncated: int = 0
    """How many of their games reached the turn limit."""
    unmodelled: tuple[str, ...] = ()
    failures: tuple[jobs.Failure, ...] = ()
    stopped: str = ""
    """Why it ended early, if it did."""

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        players = [{"name": it.name} | {what: _spread(getattr(it, what)) for what in MEASURES} for it in self.players]
        return asdict(evolve(self, players=())) | {"players": players}

    def explain(self) -> str:
        """Each mean with its 95% interval, and the range."""
        lines = [f"{self.runs} campaigns of {self.games} games, seed {self.seed}"]
        for player in self.to_dict()["players"]:
            lines += ["", player["name"], *[f"  {what.capitalize():<9} {_text(player[what])}" for what in MEASURES]]
        lines += [f"{self.truncated} games reached the turn limit."] * bool(self.truncated)
        lines += [f"Not modelled: {each}" for each in self.unmodelled]
        lines += [f"Campaign {it.number} (seed {it.seed}) failed: {it.error}" for it in self.failures]
        return "\n".join(lines + [f"Stopped early: {self.stopped}."] * bool(self.stopped))

    def __str__(self) -> str:
        return self.explain()


def _spread(values: Distribution) -> dict[str, Any]:
    interval = values.mean_interval if (values.trials or 0) > 1 else None
    return {"mean": values.mean, "interval": interval, "least": min(values.values), "most": max(values.values)}


def _text(spread: dict[str, Any]) -> str:
    interval = " (95% interval {:.1f} to {:.1f})".format(*spread["interval"]) if spread["interval"] else ""
    return f"mean {spread['mean']:.1f}{interval}, from {spread['least']} to {spread['most']}"


def campaigns(
    warbands: Iterable[Warband],
    *,
    games: int = USUAL_GAMES,
    runs: int = USUAL_RUNS,
    seed: int | None = None,
    bots: Makers = USUAL_BOT,
    scenario: str = RANDOM,
    reports: Iterable[GameReport] | None = None,
    rules: Ruleset | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: jobs.Progress | None = None,
) -> Prospects:
    """Play `runs` campaigns. The arguments are those of `campaign` and `match`.

    Args:
        reports: Games between these warbands to draw from, instead of playing any. That is far quicker, but a warband
            then does no better for growing stronger, and uses up no items.
    """
    first = opening(warbands, seed_or_drawn(seed), scenario, rules)
    games, runs = _checks.whole("games", games, 1, MOST_GAMES), _checks.whole("runs", runs, 1, jobs.MOST_JOBS)
    pool = () if reports is None else _pool(reports, len(first.careers))
    job = _Run(Parcel(first.warbands, first.rules), makers_for(bots, len(first.careers)), first.scenario, games, pool)
    empty: _Tally = Counter()
    run = jobs.run(
        job, _added, empty, count=runs, seed=first.seed, executor=executor, workers=workers, progress=progress
    )
    done = run.tally["runs",]
    return Prospects(
        players=tuple(_prospect(run.tally, player, it.name) for player, it in enumerate(first.warbands) if done),
        games=games,
        runs=done,
        seed=first.seed,
        truncated=run.tally["truncated",],
        unmodelled=tuple(what[1] for what in run.tally if what[0] == "unmodelled"),
        failures=run.failures,
        stopped=run.stopped,
    )


def _pool(reports: Iterable[GameReport], players: int) -> tuple[GameReport, ...]:
    pool = _checks.several("reports", reports, MOST_GAMES)
    if not pool or not all(isinstance(each, GameReport) and len(each.warbands) == players for each in pool):
        raise BadArgument(f"reports must hold at least one GameReport, and each must be for {players} players")
    return pool


def _added(old: _Tally, new: _Tally) -> _Tally:
    return old + new


def _prospect(tally: _Tally, player: int, name: str) -> Prospect:
    def spread(measure: str) -> Distribution:
        counts = sorted((what[2], times) for what, times in tally.items() if what[:2] == (measure, player))
        return Distribution.of(counts, tally["runs",])

    return Prospect(name=name, **{measure: spread(measure) for measure in MEASURES})


@frozen
class _Run:
    """The job of playing one campaign."""

    parcel: Parcel
    bots: tuple[Maker, ...]
    scenario: str
    games: int
    pool: tuple[GameReport, ...]

    def __call__(self, number: int, seed: int) -> _Tally:
        first = opening(self.parcel.warbands, seed, self.scenario, self.parcel.rules)
        last = drawn(first, self.pool, self.games) if self.pool else resume(first, games=self.games, bots=self.bots)
        counts: _Tally = Counter({("runs",): 1, ("truncated",): last.truncated})
        counts.update(("unmodelled", each) for each in last.unmodelled)
        for player, career in enumerate(last.careers):
            counts.update((measure, player, value) for measure, value in measured(career).items())
        return counts


def measured(career: Career) -> dict[str, int]:
    warband = career.warband
    values = (warband.level, warband.gold - warband.debt, career.deaths, career.restarts)
    return dict(zip(MEASURES, values, strict=True))


def first_games(first: Campaign, games: int, bots: Makers) -> tuple[GameReport, ...]:
    """Reports of different ways that a campaign's first game could go."""
    makers = makers_for(bots, len(first.careers))
    return tuple(fought(evolve(first, seed=job_seed(first.seed, n)), makers)[1] for n in range(games))


def drawn(campaign: Campaign, pool: tuple[GameReport, ...], games: int) -> Campaign:
    """More games, each drawn from a pool of reports."""
    first = campaign.warbands
    for _ in range(games):
        campaign = prepared(campaign)
        game = pool[int(Random(seed_for(campaign, "report")).random() * len(pool))]
        campaign = settled(
            campaign, evolve(game, warbands=tuple(map(_recast, game.warbands, first, campaign.warbands)))
        )
    return campaign


def _recast(report: WarbandReport, then: Warband, now: Warband) -> WarbandReport:
    """Whoever now stands in a fallen soldier's place falls."""
    soldiers = [each for each in now.fielded if each in now.soldiers]
    places = list(zip(then.soldiers, soldiers, strict=False))
    places += [(old, new) for old, new in zip(then.spellcasters, now.spellcasters, strict=False) if new in now.fielded]
    fallen = tuple(new.id for old, new in places if old.id in report.fallen)
    return evolve(report, fallen=fallen, brought_low=(), deserted=(), used=(), enchanted=(), wizard_played=True)
