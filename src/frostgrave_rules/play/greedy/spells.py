"""What each spell and item would gain, read from its deeds, clauses and aim."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.machine import is_legal
from frostgrave_rules.game.magic import aiming, motion, offers
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.play.greedy import errands, gains, worth

_LEAST_FROM_AN_ITEM = 0.12
_SPARE_HEALTH = 5
_MOST_EMPOWERING = 8
_MOST_TRIED = 12
_BESIDE = 0.95
_PER_HEALTH = 0.12
"""The share of a caster's worth that all of its Health counts for, when it is spent on spells."""


def best(ref: Referee, piece: Piece, least: float, *, kinds: tuple[ActionKind, ...]) -> Action | None:
    """The legal spell or item that gains most, if that is more than `least`."""
    rated = []
    for source, magic, action in offers.repertoire(piece.figure, ref.rules):
        if action.kind in kinds:
            use = Use(ref, piece, source, magic, action)
            for gain, target, aimed in _ways(use):
                if gain > least and (net := _net(use, gain))[0] > least:
                    rated.append((*net, use, target, aimed))
    tried = 0
    for _, empower, use, target, aimed in sorted(rated, key=lambda each: -each[0]):
        if target and not _in_sight(use, target):
            continue
        if is_legal(ref, action := evolve(aimed, empower=empower, target=target.id if target else aimed.target)):
            return action
        if (tried := tried + 1) == _MOST_TRIED:
            break
    return None


def _in_sight(use: Use, target: Piece) -> bool:
    key = f"sees {use.piece.id} {target.id} {use.action.kind}"
    if key not in use.ref.memo:
        use.ref.memo[key] = aiming.viewpoint(use, target) is not None
    return bool(use.ref.memo[key])


def _net(use: Use, gain: float) -> tuple[float, int]:
    """The gain once the chance and the cost are counted, and how much to empower."""
    figure, spell = use.piece.figure, use.source
    known = next((each for each in figure.spells if each.spell.id == spell.id), None)
    if known is None or not isinstance(spell, Spell):
        return gain - _LEAST_FROM_AN_ITEM, 0
    price = _PER_HEALTH * worth.worth(use.piece) / figure.health * (3 if figure.health <= 4 else 1)
    empower = max(min(int(gain / price / 1.5), figure.health - _SPARE_HEALTH, _MOST_EMPOWERING), 0)
    chance, cost = worth.casting(use.ref.kit(use.piece).view.sheet, spell, known.casting_number, empower)
    return gain * chance - cost * price, empower


def _ways(use: Use) -> Iterator[tuple[float, Piece | None, Action]]:
    """Each gain, with the figure to aim at, which has yet to be looked for, and the rest of the action."""
    ref, piece, magic = use.ref, use.piece, use.magic
    play = PLAYS[magic.table.play]
    if aiming.is_blast(use):
        for enemy in _in_range(use):
            if enemy.side != piece.side:
                near = [each for each in ref.on_table if dist(each.at, enemy.at) <= (magic.table.radius or 0) + 0.5]
                yield sum(gains.on(use, each) for each in near), None, evolve(use.action, at=enemy.at)
    elif aiming.is_area(use):
        near = [each for each in _in_range(use) if each is not piece and aiming.on_side(use, each)]
        if any(each.side != piece.side for each in near):
            yield sum(gains.on(use, each) for each in aiming.caught(use)), None, use.action
    elif magic.aim in (Aim.NOBODY, Aim.PAIR) or play.places:
        if gains.has_a_use(use):
            for action in _placed(use):
                yield gains.of_aim(use._replace(action=action)), None, action
    elif magic.aim is Aim.SELF:
        yield gains.on(use, piece), None, use.action
    else:
        for each in _in_range(use):
            if aiming.on_side(use, each) and (each is not piece or magic.aim in (Aim.FRIEND, Aim.ANY)):
                yield gains.of_target(use, each), each, use.action


def _placed(use: Use) -> Iterator[Action]:
    """The engine's own suggestions, and more for runners and carriers, as they are only of the nearest figures."""
    yield from offers.ways(use)
    if use.magic.table.play == "leap":
        yield from _leaps(use)
    if (places := PLAYS[use.magic.table.play].places) and use.magic.aim in (Aim.FRIEND, Aim.FOE):
        for each in _in_range(use):
            if each.figure.treasure and (each.side == use.piece.side) == (use.magic.aim is Aim.FRIEND):
                action = evolve(use.action, target=each.id)
                yield from (evolve(action, at=at) for at in places(use._replace(action=action), use.ref.centre))


def _leaps(use: Use) -> Iterator[Action]:
    """Each runner in sight, thrown towards its goal."""
    for each in _in_range(use):
        goal = errands.errand(use.ref, each) if each.side == use.piece.side else None
        if goal and _in_sight(use, each):
            action = evolve(use.action, target=each.id)
            inches = min(use._replace(action=action).inches or 0, dist(each.at[:2], goal.at[:2]) - _BESIDE)
            shorter = [inches * part for part in (1, 0.75, 0.5) if inches > 2]
            yield from (evolve(action, at=motion.towards(each.at, goal.at, far)) for far in shorter)


def _in_range(use: Use) -> list[Piece]:
    at, reach = use.piece.at, aiming.reach(use) + 2 * use.piece.radius
    return [each for each in use.ref.on_table if dist(each.at, at) <= reach]
