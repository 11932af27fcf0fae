"""What a player can do."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any

from attrs import field, fields, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.table.terrain import Point

MOST_POINTS = 500
_FURTHEST = 10_000


class ActionKind(StrEnum):
    """The kinds of action. More may be added."""

    PROCEED = "proceed"
    PLACE_TREASURE = "place_treasure"
    CHOOSE_EDGE = "choose_edge"
    DEPLOY = "deploy"
    ACTIVATE = "activate"
    GROUP = "group"
    END_PHASE = "end_phase"
    MOVE = "move"
    RUN = "run"
    LEAVE = "leave"
    FIGHT = "fight"
    SHOOT = "shoot"
    RELOAD = "reload"
    CAST = "cast"
    USE = "use"
    PICK_UP = "pick_up"
    DROP = "drop"
    SPECIAL = "special"
    WAIT = "wait"


MOVES = (ActionKind.MOVE, ActionKind.RUN, ActionKind.LEAVE)


def as_point(given: Any) -> Point:
    numbers = given if isinstance(given, Point) else _checks.several("a point", given, 100)
    if len(numbers) not in (2, 3):
        raise BadArgument(f"a point is (x, y) or (x, y, z), not {shown(given)}")
    return Point(*[_checks.number("a coordinate", number, -_FURTHEST, _FURTHEST) for number in numbers])


def _kind(given: ActionKind | str) -> ActionKind:
    return _checks.member("kind of action", given, ActionKind)


def _place(given: Point | Sequence[float] | None) -> Point | None:
    return None if given is None else as_point(given)


def _path(given: Iterable[Point | Sequence[float]]) -> tuple[Point, ...]:
    return () if given == () else tuple(map(as_point, _checks.several("a path", given, MOST_POINTS)))


def _listed(given: Iterable[Any]) -> tuple[Any, ...]:
    return () if given == () else _checks.several("a list in an action", given, MOST_POINTS)


@frozen(repr=False)
class Action:
    """One step of a game. Which fields a kind takes is in the docs; giving it another is an error."""

    kind: ActionKind = field(converter=_kind)
    figure: str = field(default="", kw_only=True)
    """Who does it. It may be left out when only one figure is active."""
    what: str = field(default="", kw_only=True)
    """The spell, item, weapon, edge or special action."""
    target: str = field(default="", kw_only=True)
    """The id of a figure, a token or a marker."""
    targets: tuple[str, ...] = field(default=(), kw_only=True, converter=_listed)
    at: Point | None = field(default=None, kw_only=True, converter=_place)
    toward: Point | None = field(default=None, kw_only=True, converter=_place)
    """The way that a wall, a bridge or an eye runs or looks from `at`."""
    path: tuple[Point, ...] = field(default=(), kw_only=True, converter=_path)
    jumps: tuple[int, ...] = field(default=(), kw_only=True, converter=_listed)
    """The places in `path` of the points that it jumps to; `falls` likewise."""
    falls: tuple[int, ...] = field(default=(), kw_only=True, converter=_listed)
    double: bool = field(default=False, kw_only=True)
    """Whether a move takes two actions at once, as a long jump may need."""
    declare: str = field(default="", kw_only=True)
    empower: int = field(default=0, kw_only=True)

    def given(self) -> dict[str, Any]:
        """The fields that are set, other than its kind."""
        return {name: value for name, unset in _DEFAULTS if (value := getattr(self, name)) != unset}

    def __str__(self) -> str:
        return " ".join([self.kind, *[f"{name}={_text(value)}" for name, value in self.given().items()]])

    def __repr__(self) -> str:
        return f"Action({', '.join([repr(self.kind.value), *[f'{name}={it!r}' for name, it in self.given().items()]])})"


@lru_cache(maxsize=4096)
def offered(kind: ActionKind, figure: str = "", target: str = "") -> Action:
    """A plain action. The same ones are listed step after step, so each is made once."""
    return Action(kind, figure=figure, target=target)


_DEFAULTS = [(each.name, each.default) for each in fields(Action)[1:]]


def _text(value: object) -> str:
    return ",".join(map(str, value)) if type(value) is tuple else str(value)


def passes(check: Callable[..., object], *arguments: object) -> bool:
    """Whether the rules allow what a check checks."""
    try:
        check(*arguments)
    except RuleViolation:
        return False
    return True
