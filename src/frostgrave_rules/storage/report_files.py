"""The file that a player types after a game at a real table."""

from typing import TYPE_CHECKING, Any

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules._reading import PathLike, at, read_toml
from frostgrave_rules.chance.choices import Answer
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.storage.reports import REPORT_KEYS, read_report
from frostgrave_rules.storage.tables import keyed, need_keys, table
from frostgrave_rules.storage.typed_values import listed, number, switch, under

# The campaign is imported only when a report is read, so that every other use starts quickly.
if TYPE_CHECKING:
    from frostgrave_rules.campaign.orders import Order, TypedReport

MOST_LISTED = 1000
ADVISED = "advised"


def load_report(path: PathLike) -> "TypedReport":
    """The report in a TOML file, with its dice, choices and orders, for `campaign.apply_report`."""
    from frostgrave_rules.campaign.orders import TypedReport

    data = read_toml(path)
    with at(str(path)):
        given = keyed("a report", data, (*REPORT_KEYS, "dice", "choices", "then", "note"))
        if not given:
            raise BadArgument("it is empty")
        advised = isinstance(given.get("choices"), str) and bool(match("choices", given["choices"], [ADVISED]))
        return TypedReport(
            report=read_report({name: given[name] for name in REPORT_KEYS if name in given}),
            dice=under(given, "dice", lambda it: tuple(number(die, 1, 100) for die in listed(it, MOST_LISTED)), None),
            choices=() if advised else under(given, "choices", _choices, ()),
            advised=advised,
            then=under(given, "then", _orders, ()),
        )


def _choices(value: object) -> tuple[tuple[str, Answer], ...]:
    return tuple(pair for each in listed(value, MOST_LISTED) for pair in table("each", each).items())


def _orders(value: object) -> tuple["Order", ...]:
    orders = []
    for place, each in enumerate(listed(value, MOST_LISTED), 1):
        with at(f"entry {place}"):
            orders += _order({each: True} if isinstance(each, str) else each)
    return tuple(orders)


def _order(value: object) -> list["Order"]:
    """One key names the step and holds its first argument, as in { hire = "Thug" }."""
    from frostgrave_rules.campaign.orders import STEPS, Order, parameters_of

    given = table("it", value)
    steps = [spelling for spelling in given if key(spelling) in map(key, STEPS)]
    if len(steps) > 1 or not given:
        raise BadArgument(f'it must name one step, as in {{ hire = "Thug" }}, not {shown(steps)}')
    spelling = steps[0] if steps else next(iter(given))
    step = match("step", spelling, STEPS)
    first, parameters = given.pop(spelling), parameters_of(step)
    lead = "spell" if "spell" in parameters and "caster" in parameters else next(iter(parameters), None)
    arguments: dict[str, Any] = keyed(step, given, tuple(name for name in parameters if name != lead))
    if lead is None:
        return [Order(step=step)] if switch(first) else []
    arguments[lead] = first
    need_keys(step, arguments, [name for name, needed in parameters.items() if needed])
    return [Order(step=step, arguments=tuple((name, _argument(name, it)) for name, it in arguments.items()))]


def _argument(name: str, value: object) -> object:
    if isinstance(value, list):
        return tuple(_checks.text(name, each) for each in value)
    return value if isinstance(value, int) else _checks.text(name, value)
