"""How far a regiment can go, and whether it catches one that runs."""

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment, stat
from frostgrave_rules.warhammer.results import Event, Outcome, Result
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_OPEN = "open"


@frozen(kw_only=True)
class MoveResult(Result):
    """One movement phase's allowance."""

    inches: float
    reform: int
    """The models by which its front can widen or narrow as it moves. Troops with wits can double that by standing."""


def allowance(unit: Regiment, rules: Ruleset) -> float:
    for charm in unit.charms:
        if charm.move is not None:
            return charm.move
    if unit.mount:
        return float(stat(unit.mount, "move", rules))
    return float(stat(unit.creature, "armoured_move" if unit.armoured else "move", rules))


def move(
    unit: RegimentLike,
    *,
    charging: bool = False,
    ground: str = _OPEN,
    obstacles: int = 0,
    turning: bool = False,
    wheel: float = 0,
    rules: Ruleset | None = None,
) -> MoveResult:
    """The inches that it can cover of one kind of ground. A door is an obstacle; `wheel` is the outer model's."""
    rules = checked_rules(rules)
    unit = as_regiment("unit", unit, rules)
    ground = match("ground", ground, [_OPEN, "difficult", *data.read("arms")["ground"]["difficult"]])
    steps = [("its move", allowance(unit, rules))]
    if ground != _OPEN and ground not in (unit.mount or unit.creature).at_home_in:
        steps.append((ground, steps[-1][1] - 1 if unit.order == "skirmish" else steps[-1][1] / 2))
    if _checks.switch("charging", charging) or unit.frenzied:
        steps.append(("charging", 2 * steps[-1][1]))
    for charm in unit.charms:
        if charm.most_move is not None and charm.most_move < steps[-1][1]:
            steps.append((charm.name, charm.most_move))
    half = steps[-1][1] / 2
    costs = {
        "obstacles": half * _checks.whole("obstacles", obstacles, 0, 100),
        "turning": half * _checks.switch("turning", turning),
        "wheeling": _checks.number("wheel", wheel, 0, 1000),
    }
    for why, cost in costs.items():
        steps += [(why, steps[-1][1] - cost)] * bool(cost)
    return MoveResult(
        inches=max(steps[-1][1], 0),
        reform=4 if unit.creature.stupidity is None else 2,
        events=tuple(Event(who=unit.name, what=why, outcome=f'{max(inches, 0):g}"') for why, inches in steps),
    )


def chase(
    pursuer: RegimentLike,
    quarry: RegimentLike,
    *,
    distance: float = 0,
    ground: str = _OPEN,
    rules: Ruleset | None = None,
) -> Outcome:
    """Whether a unit that routs, breaks off or runs away "escapes". If "caught" it routs, and takes a free blow."""
    after, ahead = (move(each, charging=True, ground=ground, rules=rules) for each in (pursuer, quarry))
    caught = after.inches >= _checks.number("distance", distance, 0, 1000) + ahead.inches
    outcome = "caught" if caught else "escapes"
    return Outcome(outcome=outcome, events=(*after.events, *ahead.events, Event(who=str(quarry), what=outcome)))
