"""Who plays each side: the `bots=` of a game, a match or a campaign."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import State
from frostgrave_rules.play.bots import BOTS, Bot, bot
from frostgrave_rules.play.seeds import derived

Bots: TypeAlias = str | Bot | Iterable[str | Bot]
Maker: TypeAlias = str | Callable[[int], Bot]
"""Where there are many games, each needs a new bot: a built-in one's name, or a function from a seed to a bot."""
Makers: TypeAlias = Maker | Iterable[Maker]

USUAL_BOT = "greedy"


def seated(bots: Bots, players: int, seed: int) -> tuple[Bot, ...]:
    """A bot for each player."""
    listed = _one_each([bots] if isinstance(bots, str | Bot) else bots, players, "players")
    for each in listed:
        if not isinstance(each, str | Bot) or isinstance(each, type):
            raise BadArgument(f"a bot is a name, or an object with act and choose, not {shown(each)}")
    return tuple(
        bot(each, derived(seed, f"bot {player}")) if isinstance(each, str) else each
        for player, each in enumerate(listed)
    )


def makers_for(bots: Makers, players: int) -> tuple[Maker, ...]:
    alone = isinstance(bots, str | Bot) or callable(bots)
    return tuple(map(_checked_maker, _one_each([bots] if alone else bots, players, "warbands")))


def made(maker: Maker, seed: int) -> Bot:
    return bot(maker, seed) if isinstance(maker, str) else maker(seed)


def _one_each(given: Any, count: int, whom: str) -> tuple[Any, ...]:
    listed = _checks.several("bots", given, 100)
    if len(listed) not in (1, count):
        raise BadArgument(f"give one bot, or one for each of the {count} {whom}, not {len(listed)}")
    return listed * (count // len(listed))


def _checked_maker(given: object) -> Maker:
    if isinstance(given, str):
        return match("bot", given, BOTS)
    if not callable(given):
        raise BadArgument(f"a match's bot is a name, or a function from a seed to a bot, not {shown(given)}")
    return given


class Seats:
    """Choices that put each decision to the bot of the player whose it is."""

    def __init__(self, bots: Sequence[Bot], state: State) -> None:
        self._bots, self._state = bots, state

    def choose(self, decision: Decision, /) -> Answer:
        if decision.player is None:
            return decision.default
        return self._bots[decision.player].choose(self._state, decision)
