"""What a critical does on the table beside the spell's own work."""

from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.game import activations, arriving, bounds, harm, looking, placing, treasure
from frostgrave_rules.game.magic import aiming, effects, fixtures
from frostgrave_rules.game.magic.uses import Use, conjured
from frostgrave_rules.game.modules.criticals import lingering, moves, picking
from frostgrave_rules.game.state import Activation, Fate, Marker, Piece
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.effects import lay
from frostgrave_rules.resolve import twists
from frostgrave_rules.table.terrain import Point
from frostgrave_rules.warbands.captains import is_captain

_PERCH = 0.5
"""How far above its terrain an eye on top of it sees from."""


def follow_up(use: Use, twist: Twist, targets: list[Piece]) -> None:
    """For what the spell was in the end aimed at."""
    ref = use.ref
    for before in targets:
        target = ref[before.id]
        leader = target.figure.spells or is_captain(target.figure)
        if twist.afflicts and not twist.lasting and leader and target.fate is Fate.FALLEN:
            harm.afflict(ref, target, twist.afflicts)
        if twist.free_action and ref.playing(target.id) and target.at != before.at:
            _act_again(use, target)
    if twist.hands_over:
        _hand_over(use)


def _act_again(use: Use, piece: Piece) -> None:
    ref = use.ref
    ref.tell(piece, f"gains an action from {use.source}", "action")
    if activations.of(ref, piece):
        activations.change(ref, piece, actions=1, not_moving=1)
    else:
        ref.activations = (
            Activation(figure=piece.id, actions=1, not_moving=1, tags=(activations.ASIDE,)),
            *ref.activations,
        )


def _hand_over(use: Use) -> None:
    ref, token = use.ref, use.ref.token(use.action.target)
    if token and token.loose:
        near = [each for each in ref.on_table if each.side == use.piece.side and treasure.touches(each, token)]
        able = [each.id for each in near if not (ref.foes(each) or treasure.cannot_take(ref, each, token))]
        question = f"who picks up {token.id}?"
        if able and (id := ref.ask(use.piece, "pick_up", question, (picking.NO, *able), advice=able[0])) in able:
            treasure.grasp(ref, ref[str(id)], token)


def carry_out(use: Use, twist: Twist, present: set[str], roll: int) -> None:
    """`present` are the ids of the figures and markers from before the casting."""
    ref = use.ref
    ref.list_unmodelled(f"{use.source} (critical): {each}" for each in twists.left_of(twist, ref.rules))
    for piece in [each for each in ref.on_table if each.id not in present and each.summoner == use.piece.id]:
        if twist.brings:
            ref.tell(piece, f"now has {twist.brings}", "effect")
            harm.update(ref, lay(piece.figure, new_effect(twist.brings, roll, caster=use.piece.id), ref.rules))
        if twist.attribute:
            harm.update(ref, twists.endowed(ref.chance, ref.who(piece), ref[piece.id].figure, twist, ref.rules))
    for marker in [each for each in ref.marked(use.kind) if each.caster == use.piece.id]:
        if twist.dismisses:
            fixtures.dismiss(ref, marker)
        elif marker.id not in present:
            _remake(use, twist, marker)
    if twist.unravels:
        _unravel(use)
    if twist.calls:
        _call(use, twist)
    if twist.spawns:
        lingering.open_rift(use)
    if twist.bounty and (felled := [id for id in present if id in ref.pieces and ref[id].fate is Fate.FALLEN]):
        each, most = twist.bounty
        experience = min(each * len([id for id in felled if aiming.fits(ref, use.magic, ref[id])]), most)
        ref.award(use.piece.side, f"a critical {use.source}", once=False, experience=experience)
    if ref.playing(use.piece.id):
        moves.carry_out(use._replace(piece=ref[use.piece.id]), twist)


def _remake(use: Use, twist: Twist, marker: Marker) -> None:
    """What the spell has just put on the table."""
    ref = use.ref
    if number := twist.burns or twist.brittle:
        ref.change_marker(marker.id, number=number)
    elif twist.uncounted:
        ref.change_marker(marker.id, uncounted=True, throws=twist.throws, fades_on=() if twist.endures else None)
    elif twist.all_round and marker.at:
        top = max([each.at.z + each.height for each in fixtures.walls_at(ref, marker.at)], default=marker.at.z)
        ref.change_marker(marker.id, to=marker.at._replace(z=top + _PERCH))
    elif twist.shifts:
        moves.shift(use, marker, twist.shifts)
    elif twist.bends:
        moves.bend(use, marker)


def _unravel(use: Use) -> None:
    ref, id = use.ref, use.piece.id
    for bearer, effect in effects.in_play(ref):
        if effect.caster == id and effect.lasting.magic and effect in ref[bearer.id].figure.effects:
            effects.end(ref, bearer, effect)
            ref.extras = tuple([it for it in ref.extras if (it.figure, it.effect) != (bearer.id, effect.lasting.id)])
    for marker, _ in conjured(ref):
        if marker.caster == id and marker in ref.markers:
            fixtures.dismiss(ref, marker)


def _call(use: Use, twist: Twist) -> None:
    ref, caster, creature = use.ref, use.piece, arriving.fresh(twist.calls, use.ref.rules)
    side, at = caster.side, use.action.at or use.subject.at
    if twist.opponent_places:
        rival, piece = picking.opponent(ref, caster.side), placing.new_piece(creature, at, ref.rules)
        if rival is None or (picked := _rival_place(use, twist, rival, piece)) is None:
            return
        side, at = rival if ref.rules.options.opponent_keeps_what_it_places else None, picked
    elif twist.calls_at:
        side, at = None, looking.along(caster.at, looking.random_heading(ref, caster), twist.calls_at)
        at = bounds.on_the_table(ref, at, 0)
    arriving.appear(ref, creature, at, side=side, summoner=caster.id)


def _rival_place(use: Use, twist: Twist, rival: int, piece: Piece) -> Point | None:
    ref = use.ref

    def allowed(at: Point) -> bool:
        clear = looking.apart(use.piece, piece.body._replace(at=at)) >= twist.calls_at - aiming.SLACK
        return clear and moves.can_stand(use, piece, at)

    return picking.spot(ref, rival, f"Place the {piece}", use.piece.at, allowed, optional=twist.optional)
