"""What each spell and item would gain, read from its deeds, clauses and aim."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import TypeAlias

from attrs import evolve

from frostgrave_rules.game import looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.machine import is_legal
from frostgrave_rules.game.magic import aiming, offers
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.play.greedy import gains, leaps, worth
from frostgrave_rules.resolve.aiming import Cover

_Way: TypeAlias = tuple[float, Piece | None, Action]
"""A gain; the figure to aim at, which has yet to be looked for; and the rest of the action."""

_LEAST_FROM_AN_ITEM = 0.12
_SPARE_HEALTH = 5
_MOST_EMPOWERING = 8
_MOST_TRIED = 12
_IN_COVER, _PER_OBSTACLE = {Cover.LIGHT: 0.88, Cover.HEAVY: 0.75}, 0.94

_PER_HEALTH = 0.2
"""The share of a caster's worth that all of its Health counts for, when it is spent on spells."""


def best(ref: Referee, piece: Piece, least: float, *, kinds: tuple[ActionKind, ...]) -> Action | None:
    """The legal spell or item that gains most, if that is more than `least`."""
    rated = []
    for source, magic, action in offers.repertoire(piece.figure, ref.rules):
        if action.kind in kinds:
            use = Use(ref, piece, source, magic, action)
            for gain, target, aimed in _ways(use):
                if gain > least and (hope := _net(use, gain)[0]) > least:
                    rated.append((hope, use, gain, target, aimed))
    found: tuple[float, Action | None] = least, None
    tried = 0
    for hope, use, gain, target, aimed in sorted(rated, key=lambda each: -each[0]):
        if hope <= found[0] or tried == _MOST_TRIED:
            break
        if target is None or _in_sight(use, target):
            net, empower = _net(use, gain * _unobstructed(use, target))
            if net > found[0]:
                action = evolve(aimed, empower=empower, target=target.id if target else aimed.target)
                found, tried = (net, action) if is_legal(ref, action) else found, tried + 1
    return found[1]


def _unobstructed(use: Use, target: Piece | None) -> float:
    """A guess at the share of a shot's worth that cover and intervening terrain leave."""
    if target is None or not any(Fact.SHOT in deed.facts for deed in use.magic.deeds):
        return 1.0
    key = "unobstructed", use.piece.id, target.id
    if key not in use.ref.memo:
        sight = looking.line_of_fire(use.ref, use.piece, target)
        use.ref.memo[key] = _IN_COVER.get(sight.cover, 1.0) * _PER_OBSTACLE**sight.intervening
    return float(use.ref.memo[key])


def _in_sight(use: Use, target: Piece) -> bool:
    key = f"sees {use.piece.id} {target.id} {use.action.kind}"
    if key not in use.ref.memo:
        use.ref.memo[key] = aiming.viewpoint(use, target) is not None
    return bool(use.ref.memo[key])


def _net(use: Use, gain: float) -> tuple[float, int]:
    """The gain once the chance and the cost are counted, and how much to empower."""
    figure, spell = use.piece.figure, use.source
    known = next((each for each in figure.castable if each.spell.id == spell.id), None)
    if known is None or not isinstance(spell, Spell):
        return gain - _LEAST_FROM_AN_ITEM, 0
    price = _PER_HEALTH * worth.worth(use.piece) / figure.health * (3 if figure.health <= 4 else 1)
    empower = max(min(int(gain / price / 1.5), figure.health - _SPARE_HEALTH, _MOST_EMPOWERING), 0)
    chance, cost = worth.casting(use.ref.kit(use.piece).view.sheet, spell, known.casting_number, empower)
    return gain * chance - cost * price, empower


def _ways(use: Use) -> Iterable[_Way]:
    magic = use.magic
    if aiming.is_blast(use):
        return _blasts(use)
    if aiming.is_area(use):
        return _areas(use)
    if magic.table.play == "leap":
        return _leaps(use)
    if magic.aim in (Aim.NOBODY, Aim.PAIR) or PLAYS[magic.table.play].places:
        return _placings(use) if gains.has_a_use(use) else ()
    return [(gains.on(use, use.piece), None, use.action)] if magic.aim is Aim.SELF else _targets(use)


def _blasts(use: Use) -> Iterator[_Way]:
    ref, radius = use.ref, (use.magic.table.radius or 0) + 0.5
    for enemy in _in_range(use):
        if not ref.allied(use.piece, enemy):
            near = [each for each in ref.on_table if dist(each.at, enemy.at) <= radius]
            yield sum(gains.on(use, each) for each in near), None, evolve(use.action, at=enemy.at)


def _areas(use: Use) -> Iterator[_Way]:
    near = [each for each in _in_range(use) if each is not use.piece and aiming.on_side(use, each)]
    if any(not use.ref.allied(use.piece, each) for each in near):
        yield sum(gains.on(use, each) for each in aiming.caught(use)), None, use.action


def _leaps(use: Use) -> Iterator[_Way]:
    on_itself = use.magic.aim is Aim.SELF
    for each in [use.piece] if on_itself else _in_range(use):
        ready = each.side == use.piece.side and leaps.is_in_a_hurry(use.ref, each) and _in_sight(use, each)
        if ready and (found := leaps.best(use, each)):
            yield found[0], None if on_itself else each, evolve(use.action, at=found[1])


def _placings(use: Use) -> Iterator[_Way]:
    for action in _placed(use):
        if (token := use.ref.token(action.target)) is None or aiming.viewpoint(use, token.at):
            yield gains.of_aim(use._replace(action=action)), None, action


def _targets(use: Use) -> Iterator[_Way]:
    aim = use.magic.aim
    for each in _in_range(use):
        if aim in (Aim.FOE, Aim.BURST) and use.ref.allied(use.piece, each):
            continue
        if aiming.on_side(use, each) and (each is not use.piece or aim in (Aim.FRIEND, Aim.ANY)):
            yield gains.of_target(use, each), each, use.action


def _placed(use: Use) -> Iterator[Action]:
    """The engine's own suggestions, and more for carriers, as they are only of the nearest figures."""
    yield from offers.ways(use)
    if (places := PLAYS[use.magic.table.play].places) and use.magic.aim in (Aim.FRIEND, Aim.FOE):
        for each in _in_range(use):
            if each.figure.treasure and use.ref.allied(use.piece, each) == (use.magic.aim is Aim.FRIEND):
                action = evolve(use.action, target=each.id)
                yield from (evolve(action, at=at) for at in places(use._replace(action=action), use.ref.centre))


def _in_range(use: Use) -> list[Piece]:
    at, reach = use.piece.at, aiming.reach(use) + 2 * use.piece.radius
    return [each for each in use.ref.on_table if dist(each.at, at) <= reach]
