"""The table's part of a Casting Roll Critical."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.magic import aiming, fixtures
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.criticals import Stray, Twist
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.resolve.changes import Alteration, Change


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
