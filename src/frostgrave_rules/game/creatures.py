"""Uncontrolled creatures, by the book's steps."""

from contextlib import suppress
from itertools import pairwise

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, combat, knacks, looking, moving, placing
from frostgrave_rules.game.actions import Action, ActionKind, passes
from frostgrave_rules.game.engaging import FORCING_REACH
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.words.creatures import CreatureQuantity
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.table import paths, space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Body, TerrainKind

_WANDER_STEP = 0.5
_STRAYED = 1.0
_WANDERED = "wandered"


def waiting(ref: Referee) -> list[Piece]:
    """The creatures that have yet to activate, those with the most Health first."""
    idle = [piece for piece in ref.on_table if piece.side is None and not piece.activated]
    awake = [piece for piece in idle if not (ref.kit(piece).is_object or Flag.DORMANT in ref.kit(piece).flags)]
    awake = [it for it in awake if not any(hooks.holds_back(ref, it) for hooks in ref.hooked("holds_back"))]
    return sorted(awake, key=lambda piece: -piece.figure.health)


def wake(ref: Referee, piece: Piece, *, alone: bool = False) -> None:
    """Activate a creature, and the pack that it is touching. The pack's leader is activated first."""
    pack = [piece] if alone else _pack(ref, piece)
    pack.insert(0, pack.pop(ref.pick(piece, "roll for the pack's leader", len(pack))))
    for each in pack:
        if ref.playing(each.id):
            activations.begin(ref, ref[each.id])


def _pack(ref: Referee, piece: Piece) -> list[Piece]:
    if Flag.PACK not in ref.kit(piece).flags:
        return [piece]
    pack, others = [piece], [each for each in waiting(ref) if each.id != piece.id and Flag.PACK in ref.kit(each).flags]
    for member in pack:  # it grows as it goes
        touching = [each for each in others if looking.apart(member, each) <= TOUCHING]
        pack += touching
        others = [each for each in others if each not in touching]
    return pack


def act(ref: Referee) -> None:
    """One action for each creature that is active. Those that are not in combat do as their leader does."""
    ids = [each.figure for each in ref.activations if each.actions]
    leader = next((ref[id] for id in ids if not ref.foes(ref[id])), None)
    quarry = leader and prey(ref, leader)
    direction = None
    for id in ids:
        piece = ref[id]
        activation = activations.of(ref, piece)
        if activation is None or any(hooks.creature_acts(ref, piece) for hooks in ref.hooked("creature_acts")):
            continue
        if foes := ref.foes(piece):
            weakest = min(foes, key=lambda foe: foe.figure.health)
            _do_or_rest(ref, piece, Action(ActionKind.FIGHT, target=weakest.id))
        elif quarry:
            hunt(ref, piece, quarry)
        else:
            direction = roam(ref, piece, direction)
    _close_ranks(ref, ids)


def roam(ref: Referee, piece: Piece, direction: Heading | None = None) -> Heading | None:
    """One random move in an activation. It gives the direction, which the rest of a pack takes too."""
    activation = activations.of(ref, piece)
    if activation is None or _WANDERED in activation.tags or Flag.ROOTED in ref.kit(piece).flags:
        activations.finish(ref, piece)
        return direction
    activations.tag(ref, piece, _WANDERED)
    if any(hooks.roams(ref, piece) for hooks in ref.hooked("roams")):
        return direction
    direction = direction or looking.random_heading(ref, piece)
    wander(ref, piece, direction)
    return direction


def visible_members(ref: Referee, piece: Piece) -> list[Piece]:
    """The warband members that a creature can see, nearest first."""
    members = [each for each in ref.enemies(piece) if each.side is not None and not ref.kit(each).is_object]
    members = [each for each in members if not knacks.ignores(ref, piece, each)]
    members.sort(key=lambda each: looking.apart(piece, each))
    return [each for each in members if looking.notices(ref, piece, each) and _is_aware(ref, piece, each)]


def _is_aware(ref: Referee, piece: Piece, other: Piece) -> bool:
    if CreatureQuantity.DRAWN_FROM in ref.kit(piece).view.sheet.clauses:
        reaches = looking.facing(ref, piece, other).added(CreatureQuantity.DRAWN_FROM)
        if any(looking.apart(piece, other) <= each.amount for each in reaches):
            return True
        if looking.only_feels(ref, piece, other):
            return False
    return looking.sees(ref, piece, other)


def prey(ref: Referee, piece: Piece) -> Piece | None:
    """The nearest of them that it could shoot or reach."""
    reaches_water = Flag.SWIMMER in ref.kit(piece).flags or _is_archer(ref, piece)
    seen = [each for each in visible_members(ref, piece) if reaches_water or not ref.in_deep_water(each)]
    for hooks in ref.hooked("hunted"):
        seen = hooks.hunted(ref, piece, seen)
    most = ref.rules.options.creatures_chase_within
    near = seen if most is None else [each for each in seen if looking.apart(piece, each) <= most]
    nearest = next((each for each in near if ShotFlag.SHUNNED not in ref.kit(each).flags), near[0] if near else None)
    return next((each for each in seen if _would_shoot(ref, piece, each)), nearest)


def _is_archer(ref: Referee, piece: Piece) -> bool:
    return ref.rules.options.creatures_shoot and bool(piece.figure.missiles)


def _would_shoot(ref: Referee, piece: Piece, quarry: Piece) -> bool:
    if not _is_archer(ref, piece) or not _may(ref, piece, Action(ActionKind.SHOOT, target=quarry.id)):
        return False
    if looking.only_feels(ref, piece, quarry):
        return False
    at_risk = any(each.side is None and not ref.kit(each).is_object for each in looking.combat_of(ref, quarry))
    return not at_risk or ref.rules.options.creatures_risk_each_other


def hunt(ref: Referee, piece: Piece, quarry: Piece) -> None:
    if not ref.playing(quarry.id):
        activations.finish(ref, piece)
    elif _would_shoot(ref, piece, quarry):
        combat.shoot(ref, piece, Action(ActionKind.SHOOT, target=quarry.id))
        activations.finish(ref, piece)
    elif not (_is_archer(ref, piece) and _does(ref, piece, Action(ActionKind.RELOAD))):
        _do_or_rest(ref, piece, Action(ActionKind.MOVE, target=quarry.id))


def stalk(ref: Referee, piece: Piece, id: str) -> bool:
    """One action against a figure that it wants above all others. False if it has to take the usual steps."""
    if not ref.playing(id):
        return False
    if ref.foes(piece):
        return _does(ref, piece, Action(ActionKind.FIGHT, target=id))
    hunt(ref, piece, ref[id])
    return True


_ACTIONS = {
    ActionKind.FIGHT: (combat.check_fight, combat.fight),
    ActionKind.SHOOT: (combat.check_shoot, combat.shoot),
    ActionKind.RELOAD: (combat.check_reload, combat.reload),
    ActionKind.MOVE: (moving.check, moving.perform),
}


def _may(ref: Referee, piece: Piece, action: Action) -> bool:
    return passes(_ACTIONS[action.kind][0], ref, piece, action)


def _does(ref: Referee, piece: Piece, action: Action) -> bool:
    if allowed := _may(ref, piece, action):
        _ACTIONS[action.kind][1](ref, piece, action)
    return allowed


def _do_or_rest(ref: Referee, piece: Piece, action: Action) -> None:
    if not _does(ref, piece, action):
        activations.finish(ref, piece)


def wander(ref: Referee, piece: Piece, direction: Heading) -> None:
    """Straight on until a wall, a drop, deep water or the table's edge."""
    gait, most = gait_of(ref, piece), moving.allowance(ref, piece)
    furthest, end, gone = looking.apart(piece.at, space.slide(ref.table, piece.body, direction, most)), piece.at, 0.0
    while gone < furthest:
        gone = min(gone + _WANDER_STEP, furthest)
        ahead = looking.along(piece.at, direction, gone)
        ground = space.ground(ref.table, ahead)
        wet = ground in (TerrainKind.DEEP, TerrainKind.SHALLOW)
        unwilling = (ground is TerrainKind.DEEP and gait.shuns_deep) or (gait.aquatic and not wet)
        if unwilling or not space.supported(ref.table, Body(ahead, piece.radius, piece.height)):
            break
        end = ahead
    legs: tuple[Leg, ...] = ()
    with suppress(RuleViolation):  # as when it is clinging to a wall
        legs = (
            paths.cut(ref.table, gait, paths.measure(ref.table, gait, piece.at, [end]), most) if end != piece.at else ()
        )
    moving.walk(ref, piece, legs)


def _close_ranks(ref: Referee, ids: list[str]) -> None:
    """A pack moves as one, so any that its way has parted from the others falls in beside them again."""
    free = [id for id in ids if ref.playing(id) and not ref.foes(ref[id])]
    for before, id in pairwise(free):
        piece = ref[id]
        if TOUCHING < looking.apart(piece, ref[before]) <= _STRAYED and (
            at := placing.contact_with(ref, piece, ref[before])
        ):
            moved = evolve(piece, at=at)
            if all(looking.apart(moved, enemy) > FORCING_REACH for enemy in ref.enemies(piece)):
                placing.place(ref, piece, at)
