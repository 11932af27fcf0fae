"""One campaign between bots: games, with everything that happens between them."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from frostgrave_rules import _checks, _names
from frostgrave_rules.campaign import after_game, before_game, manage
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.chance.choices import Advised
from frostgrave_rules.chance.dice import SeededDice, seed_or_drawn
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import Table, random_scenario, report, start
from frostgrave_rules.model.reports import GameReport, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.play import jobs
from frostgrave_rules.play.playing import final_state
from frostgrave_rules.play.seating import USUAL_BOT, Maker, Makers, made, makers_for
from frostgrave_rules.play.seeds import derived
from frostgrave_rules.warbands import builtin
from frostgrave_rules.warbands.checking import is_new

USUAL_GAMES, MOST_GAMES = 10, 10_000
RANDOM = "random"


@frozen(kw_only=True)
class Career:
    """One player's campaign so far."""

    warband: Warband
    fresh: Warband
    """What the player starts again with, if the wizard is lost for good."""
    wins: int = 0
    deaths: int = 0
    """Members who fell in a game and never came back."""
    restarts: int = 0


@frozen(kw_only=True)
class Campaign:
    """A campaign after some games. It can be saved, and `resume` plays more."""

    careers: tuple[Career, ...]
    rules: Ruleset
    seed: int
    scenario: str
    """The one that is always played, or "random"."""
    played: tuple[str, ...] = ()
    """The scenario of each game."""
    truncated: int = 0
    """How many games reached the turn limit. Their treasure and casualties still count."""
    unmodelled: tuple[str, ...] = ()
    """Rules that came into a game but that the engine did not apply."""

    @property
    def warbands(self) -> tuple[Warband, ...]:
        """Each player's warband as it is now."""
        return tuple(each.warband for each in self.careers)

    @property
    def games(self) -> int:
        """How many have been played."""
        return len(self.played)


def campaign(
    warbands: Iterable[Warband],
    *,
    games: int = USUAL_GAMES,
    seed: int | None = None,
    bots: Makers = USUAL_BOT,
    scenario: str = RANDOM,
    rules: Ruleset | None = None,
    progress: jobs.Progress | None = None,
) -> Campaign:
    """Play a campaign for two to four warbands. Between games each follows `campaign.manage`.

    Args:
        seed: It decides everything. By default one is drawn, and kept in the result.
        bots: One for all, or one each: a name, or a function that makes a bot from a seed.
        scenario: One for every game; or "random", which repeats none until all have been played.
    """
    return resume(opening(warbands, seed_or_drawn(seed), scenario, rules), games=games, bots=bots, progress=progress)


def resume(
    campaign: Campaign, *, games: int = USUAL_GAMES, bots: Makers = USUAL_BOT, progress: jobs.Progress | None = None
) -> Campaign:
    """Play more games. With the same bots, the result is as if the campaign had never stopped."""
    if not isinstance(campaign, Campaign):
        raise BadArgument(f"campaign must be a Campaign, not {_names.shown(campaign)}")
    makers = makers_for(bots, len(campaign.careers))
    for done in range(_checks.whole("games", games, 1, MOST_GAMES)):
        campaign = prepared(campaign)
        campaign = settled(*fought(campaign, makers))
        if progress:
            progress(done + 1, games)
    return campaign


def opening(warbands: Iterable[Warband], seed: int, scenario: str, rules: Ruleset | None) -> Campaign:
    rolled = _names.checked_key("scenario", scenario) == RANDOM
    state = start(warbands, Table(), scenario="Standard" if rolled else scenario, rules=rules)  # refuses bad input
    careers = tuple(Career(warband=each, fresh=_fresh(each, state.rules)) for each in state.warbands)
    return Campaign(careers=careers, rules=state.rules, seed=seed, scenario=RANDOM if rolled else state.scenario)


def _fresh(warband: Warband, rules: Ruleset) -> Warband:
    school = warband.wizard.school
    return warband if is_new(warband) or school is None else evolve(builtin(school, rules=rules), name=warband.name)


def seed_for(campaign: Campaign, purpose: str) -> int:
    """Each step of each game has its own dice, so a rule that changes one step leaves the others' rolls alone."""
    return derived(campaign.seed, f"game {campaign.games} {purpose}")


def _chance(campaign: Campaign, purpose: str) -> dict[str, Any]:
    return {"dice": SeededDice(seed_for(campaign, purpose)), "choices": Advised(), "rules": campaign.rules}


def prepared(campaign: Campaign) -> Campaign:
    careers = [
        evolve(each, warband=before_game(each.warband, **_chance(campaign, f"before {player}")).warband)
        for player, each in enumerate(campaign.careers)
    ]
    return evolve(campaign, careers=tuple(careers))


def fought(campaign: Campaign, makers: tuple[Maker, ...]) -> tuple[Campaign, GameReport]:
    """One game. The players move round a seat each time, and the report is in their own order."""
    players = range(len(makers))
    seats = [(campaign.games + seat) % len(players) for seat in players]
    state = final_state(
        [campaign.warbands[player] for player in seats],
        seed=seed_for(campaign, "game"),
        bots=[made(makers[player], seed_for(campaign, f"bot {player}")) for player in seats],
        scenario=_next_scenario(campaign) if campaign.scenario == RANDOM else campaign.scenario,
        rules=campaign.rules,
    )
    found = report(state)
    by_player = evolve(
        found,
        winner=None if found.winner is None else seats[found.winner],
        warbands=tuple(found.warbands[seats.index(player)] for player in players),
    )
    return evolve(campaign, unmodelled=tuple(dict.fromkeys(campaign.unmodelled + state.unmodelled))), by_player


def _next_scenario(campaign: Campaign) -> str:
    this_round: list[str] = []
    for name in campaign.played:
        this_round = [name] if name in this_round else [*this_round, name]
    dice = SeededDice(seed_for(campaign, "scenario"))
    try:
        return random_scenario(dice=dice, played=this_round, rules=campaign.rules)
    except RuleViolation:  # all have been played
        return random_scenario(dice=dice, rules=campaign.rules)


def settled(campaign: Campaign, game: GameReport) -> Campaign:
    careers = [_after(campaign, player, game.warbands[player], game.winner) for player in range(len(campaign.careers))]
    return evolve(
        campaign,
        careers=tuple(careers),
        played=(*campaign.played, game.scenario),
        truncated=campaign.truncated + game.truncated,
    )


def _after(campaign: Campaign, player: int, report: WarbandReport, winner: int | None) -> Career:
    career = campaign.careers[player]
    before = career.warband
    after = after_game(before, report, **_chance(campaign, f"after {player}")).warband
    lost = wizard_is_dead(after)
    return evolve(
        career,
        warband=career.fresh if lost else manage(after, rules=campaign.rules).warband,
        wins=career.wins + (winner == player),
        deaths=career.deaths + _deaths(before, after, report) + lost,
        restarts=career.restarts + lost,
    )


def _deaths(before: Warband, after: Warband, report: WarbandReport) -> int:
    """A promoted apprentice leaves one spellcaster fewer, just as a dead one does."""
    kept = {each.id for each in after.soldiers} | set(report.deserted)
    soldiers = sum(each.permanent and each.id in report.fallen and each.id not in kept for each in before.soldiers)
    return soldiers + max(len(before.spellcasters) - len(after.spellcasters), 0)
