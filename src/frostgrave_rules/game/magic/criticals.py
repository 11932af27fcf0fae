"""The table's part of a Casting Roll Critical."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import harm, looking, placing
from frostgrave_rules.game.magic import aiming, effects, fixtures, motion, summons
from frostgrave_rules.game.magic.uses import Done, Use, conjured, left_to_table
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.criticals import Stray, Twist
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.resolve.changes import Alteration, Change

_PERCH = 0.5
"""How far above its terrain an eye on top of it sees from."""


def carry_out(use: Use, twist: Twist, present: set[str]) -> None:
    """`present` are the ids of the figures and markers from before the casting."""
    ref = use.ref
    if twist.left:
        ref.list_unmodelled([f"{use.source} (critical): {twist.left}"])
    for piece in [each for each in ref.on_table if each.id not in present and twist.brings]:
        harm.change(ref, piece, Change(alterations=(Alteration("lay", lasting=twist.brings),)))
    for marker in [each for each in ref.marked(use.kind) if each.caster == use.piece.id]:
        if twist.dismisses:
            fixtures.dismiss(ref, marker)
        elif twist.burns and marker.id not in present:
            ref.change_marker(marker.id, number=twist.burns)
        elif twist.uncounted and marker.id not in present:
            ref.change_marker(marker.id, uncounted=True, throws=twist.throws, fades_on=() if twist.endures else None)
        elif twist.all_round and marker.id not in present and marker.at:
            top = max([each.at.z + each.height for each in fixtures.walls_at(ref, marker.at)], default=marker.at.z)
            ref.change_marker(marker.id, to=marker.at._replace(z=top + _PERCH))
    if twist.unravels:
        _unravel(use)
    if twist.calls:
        _call(use, twist)
    if twist.bounty and (felled := [id for id in present if id in ref.pieces and ref[id].fate is Fate.FALLEN]):
        each, most = twist.bounty
        experience = min(each * len([id for id in felled if aiming.fits(ref, use.magic, ref[id])]), most)
        ref.award(use.piece.side, f"a critical {use.source}", once=False, experience=experience)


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
    ref, caster = use.ref, use.piece
    side, at = caster.side, use.action.at or use.subject.at
    if twist.calls_at:
        side, at = None, looking.along(caster.at, looking.random_heading(ref, caster), twist.calls_at)
        at = at._replace(x=min(max(at.x, 0), ref.table.width), y=min(max(at.y, 0), ref.table.depth))
    if piece := placing.arrive(ref, summons.fresh(twist.calls, ref.rules), at, side=side, summoner=caster.id):
        summons.meets(use, piece)


def throw(use: Use, inches: float, hit: list[str], centre: Piece) -> None:
    """Away from the figure at the centre, who goes away from the caster."""
    for id in filter(use.ref.playing, hit):
        motion.throw(use.ref, use.ref[id], (use.piece if id == centre.id else centre).at, inches, use.piece)


def with_leeway(use: Use, leeway: int, done: Done) -> Done:
    """The caster lengthens or shortens a friend's move."""
    move = left_to_table(done, "move")
    if not (move and use.subject.side == use.piece.side):
        return done
    changes = tuple(sorted(range(-leeway, leeway + 1), key=abs))
    change = int(use.ref.ask(use.piece, "leeway", f'add how much to {move.inches:g}"?', changes))
    return done._replace(consequences=(evolve(move, inches=max((move.inches or 0) + change, 0)),))


def strayed(use: Use, twist: Twist) -> Iterator[tuple[Use, list[Piece]]]:
    """Each use that a stray spell comes to, with the figures that it singles out."""
    if twist.strays is Stray.UNDERFOOT:
        yield use._replace(action=evolve(use.action, at=use.piece.at)), []
        return
    pair = use.magic.aim is Aim.PAIR
    magic = use.magic if pair else evolve(use.magic, aim=Aim.FOE)
    for victim in _victims(use, twist.strays):
        action = evolve(use.action, target=victim.id, targets=(), declare="")
        yield use._replace(magic=magic, action=action), [use.piece, victim] if pair else [victim]


def _victims(use: Use, stray: Stray | None) -> list[Piece]:
    ref, caster = use.ref, use.piece
    others = [each for each in ref.others(caster) if not ref.kit(each).is_object]
    found = [each for each in others if (each.side == caster.side) != (stray is Stray.ENEMY_IN_SIGHT)]
    if stray is Stray.FRIENDS_IN_RANGE:
        return [each for each in found if looking.apart(caster, each) <= aiming.reach(use)]
    if stray is Stray.NEAREST_FRIEND:
        return sorted(found, key=lambda each: looking.apart(caster, each))[:1]
    if stray is not Stray.FRIEND:
        found = [each for each in found if looking.sees(ref, caster, each)]
    return [found[ref.pick(caster, "roll for whom it falls on", len(found))]] if len(found) > 1 else found
