"""What a campaign leaves on a typed warband between games: bodies, and what has been done since the last one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import asdict, evolve, fields

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Body, Interval, Warband
from frostgrave_rules.storage.tables import Table, keyed, table
from frostgrave_rules.storage.typed_members import item_list, listed, number, read_items, switch, under

AFTERMATH_KEYS = ("bodies", "interval", "transcended")
_MOST = 1_000_000_000
_count = partial(number, least=0, most=_MOST)


def read_aftermath(warband: Warband, given: Table, rules: Ruleset) -> Warband:
    return evolve(
        warband,
        bodies=under(given, "bodies", lambda value: tuple(_body(warband, each) for each in listed(value)), ()),
        interval=under(given, "interval", lambda value: _interval(value, rules), Interval()),
        transcended=under(given, "transcended", switch, False),
    )


def _body(warband: Warband, value: object) -> Body:
    value = {"figure": value} if isinstance(value, str) else value
    given = keyed("a body", table("a body", value), ("figure", "games", "preserved"))
    figure = match("id among the dead", given.get("figure"), [each.id for each in (*warband.dead, warband.wizard)])
    games = under(given, "games", _count, 0)
    return Body(figure=figure, games=games, preserved=under(given, "preserved", switch, games > 0))


def _interval(value: object, rules: Ruleset) -> Interval:
    given = keyed("it", table("it", value), [each.name for each in fields(Interval)])

    def reader(name: str) -> Callable[[Any], Any]:
        if name == "market":
            return lambda value: read_items(value, rules)
        usual = getattr(Interval(), name)
        if isinstance(usual, tuple):
            return lambda value: tuple(_checks.text("each part", each) for each in listed(value))
        if isinstance(usual, bool):
            return switch
        return partial(number, least=-_MOST, most=_MOST) if name == "wager" else _count

    read: dict[str, Any] = {name: under(given, name, reader(name), None) for name in given}
    return Interval(**read)


def aftermath_table(warband: Warband, rules: Ruleset) -> Table:
    """The inverse of `read_aftermath`."""
    done = asdict(warband.interval, recurse=False) | {"market": item_list(warband.interval.market, rules)}
    return {
        "bodies": [asdict(each) for each in warband.bodies],
        "interval": {name: list(it) if isinstance(it, tuple) else it for name, it in done.items() if it},
        "transcended": warband.transcended,
    }
