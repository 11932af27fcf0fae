"""Coming into combat, by choice or by being forced."""

from collections.abc import Iterable

from frostgrave_rules.game import activations, harm, knacks, looking, placing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.habits import Way
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag, CreatureQuantity
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.resolve.aiming import dares, glares
from frostgrave_rules.resolve.fights import engaging, seen_through
from frostgrave_rules.table.terrain import Point

FORCING_REACH = 1.0
_SLACK = 1e-6


def can_engage(ref: Referee, piece: Piece, foe: Piece) -> bool:
    untouchable = Flag.UNTOUCHABLE in ref.kit(piece).flags
    return not untouchable and looking.notices(ref, piece, foe) and not (is_daunted(piece, foe) or is_cowed(piece, foe))


def is_cowed(piece: Piece, foe: Piece) -> bool:
    """Whether dread keeps a figure from going any closer to a foe in this turn."""
    return bool(piece.turn_tags) and f"cowed by {foe.id}" in piece.turn_tags


def is_daunted(piece: Piece, foe: Piece) -> bool:
    return bool(piece.turn_tags) and f"daunted by {foe.id}" in piece.turn_tags


def daunt(ref: Referee, piece: Piece, foes: list[Piece]) -> None:
    """A figure that has failed against a glamour gets no second try in the turn."""
    tags = [f"daunted by {foe.id}" for foe in foes if Flag.ENTRANCING in ref.kit(foe).flags or _deters(ref, foe)]
    ref.tag_for_turn(piece.id, *tags)


def _deters(ref: Referee, foe: Piece) -> bool:
    """A roll that costs no action could otherwise be tried until it was passed."""
    return any(aura.then.do is not Way.WASTE for _, aura in glares(foe.figure, ref.rules))


def braves(ref: Referee, piece: Piece, foe: Piece) -> bool:
    """Whether a figure gets past any glamour on a foe that it is moving into combat with."""
    flags = ref.kit(foe).flags
    if Flag.ENTRANCING in flags and not _dares(ref, piece, foe, Flag.ENTRANCING):
        daunt(ref, piece, [foe])
        return False
    if Flag.DREADFUL in flags and not is_cowed(ref[piece.id], foe) and not _dares(ref, piece, foe, Flag.DREADFUL):
        ref.tag_for_turn(piece.id, f"cowed by {foe.id}")
    return not is_cowed(ref[piece.id], foe) and (not ref.rules.books or _faces_dread(ref, ref[piece.id], foe))


def _faces_dread(ref: Referee, piece: Piece, foe: Piece) -> bool:
    kit = ref.kit(foe)
    if CreatureQuantity.DREAD not in kit.view.sheet.clauses or ShotFlag.FEARLESS in ref.kit(piece).flags:
        return True
    if _steeled(foe) in piece.turn_tags:
        ref.untag(piece.id, _steeled(foe))
        return True
    against = max([each.amount for each in looking.facing(ref, foe, piece).added(CreatureQuantity.DREAD)], default=0)
    if not against or harm.test(ref, piece, Stat.WILL, against, name=f"Will Roll to close with {foe}").passed:
        return True
    if BlowFlag.DREAD_PASSES not in kit.flags:
        ref.tag_for_turn(piece.id, f"cowed by {foe.id}")
    if CreatureFlag.OVERWHELMING in kit.flags:
        activations.finish(ref, piece)
    return False


def _steeled(foe: Piece) -> str:
    return f"steeled against {foe.id}"


def steel(ref: Referee, piece: Piece, foe: Piece) -> None:
    """A figure has made its roll against a foe's dread on the way, and need not make it again on arriving."""
    ref.tag_for_turn(piece.id, _steeled(foe))


def sets_out(ref: Referee, piece: Piece, foe: Piece) -> bool:
    """Whether a figure can begin a move into combat with a foe. If not, it may have lost the action."""
    flags = ref.kit(foe).flags
    if BlowFlag.DREAD_FROM_AFAR not in flags or not can_engage(ref, piece, foe):
        return True
    if _faces_dread(ref, piece, foe):
        steel(ref, piece, foe)
        return True
    if flags.isdisjoint((BlowFlag.DREAD_COSTS_NOTHING, CreatureFlag.OVERWHELMING)):
        activations.spend(ref, piece, activations.Cost.MOVE)
    return False


def _dares(ref: Referee, piece: Piece, foe: Piece, flag: Flag) -> bool:
    figure, dared, _ = dares(ref.chance, ref.rules, ref.who(piece), ref.felt(ref[piece.id]), [ref.felt(foe)], flag)
    harm.update(ref, figure)
    return dared


def join(ref: Referee, piece: Piece, foe: Piece) -> None:
    """`piece` has moved into contact with an enemy."""
    ref.tell(piece, f"is in combat with {foe}", "combat")
    for each in (piece, foe):
        harm.change(ref, each, engaging(ref.felt(ref[each.id]), ref.rules))
    if activation := activations.of(ref, piece):
        activations.change(ref, piece, charged=(*activation.charged, foe.id))
    sheets = [ref.kit(ref[each.id]).view.sheet for each in (piece, foe)]
    for each, gone in zip((piece, foe), seen_through(*sheets, charging=True), strict=True):
        if gone:
            ref.tell(each, "is seen to be an illusion")
            harm.remove(ref, each, Fate.VANISHED)
    if ref.playing(piece.id) and ref.playing(foe.id):
        ref.emit("joined_combat", ref[piece.id], ref[foe.id])


def meet(ref: Referee, piece: Piece, before: Iterable[Piece] = ()) -> None:
    """A figure that has been put down touching enemies is in combat with them. `before` are the foes that it had."""
    known = [each.id for each in before]
    for foe in ref.foes(piece):
        if foe.id not in known and ref.playing(piece.id) and ref.playing(foe.id):
            join(ref, ref[piece.id], ref[foe.id])


def could_force(ref: Referee, enemy: Piece, piece: Piece) -> bool:
    """Whether an enemy is free to step into combat with a figure, distance aside."""
    kit = ref.kit(enemy)
    stuck = kit.is_object or Flag.ROOTED in kit.flags or Flag.PASSIVE in kit.flags or not kit.move
    shy = enemy.side is None and Flag.SWIMMER not in kit.flags and ref.in_deep_water(piece)
    if Flag.PASSIVE in kit.view.sheet.clauses and looking.facing(ref, enemy, piece).flagged(Flag.PASSIVE):
        return False
    if ref.rules.books and _has_slipped(ref, piece, enemy):
        return False
    return not (stuck or shy or ref.foes(enemy) or knacks.lets_pass(ref, enemy, piece)) and can_engage(
        ref, enemy, piece
    )


def part(ref: Referee, piece: Piece, other: Piece) -> None:
    """After a push, neither figure can force combat on the other unless that one moves closer."""
    for each, foe in ((piece, other), (other, piece)):
        ref.tag_for_turn(each.id, f"parted from {foe.id}")


def may_back_away(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    return not ref.rules.options.moving_away_can_be_forced or f"parted from {enemy.id}" in piece.turn_tags


def forcing_place(ref: Referee, enemy: Piece, piece: Piece) -> Point | None:
    """Where an enemy would step to force combat on a figure, if it can now."""
    near = ref.playing(enemy.id) and looking.apart(enemy, piece) <= FORCING_REACH + _SLACK
    if not (near and could_force(ref, enemy, piece) and looking.sees(ref, enemy, piece)):
        return None
    at = placing.contact_with(ref, enemy, piece)
    return at if at and placing.short_of_barriers(ref, enemy, at) == at else None


def force(ref: Referee, enemy: Piece, piece: Piece) -> bool:
    """Give an enemy its chance to force combat on a figure that has come near. True if it does."""
    enemy, piece = ref[enemy.id], ref[piece.id]
    if (at := forcing_place(ref, enemy, piece)) is None:
        return False
    question = f"force combat on {piece}?"
    if enemy.side is not None and not ref.ask(enemy, "force_combat", question, (False, True), source=piece.id):
        return False
    if (ref.rules.books and _escapes(ref, piece, enemy)) or not braves(ref, enemy, piece):
        return False
    if any(hooks.wards_off(ref, piece, enemy) for hooks in ref.hooked("wards_off")):
        return False
    ref.tell(enemy, "forces combat", "combat")
    join(ref, placing.place(ref, ref[enemy.id], at), piece)
    placing.came_to_rest(ref, enemy.id, "push")
    if ref.playing(enemy.id) and ref.playing(piece.id):
        ref.emit("forced", ref[enemy.id], ref[piece.id])
    return True


def slipped(enemy: Piece) -> str:
    """The tag of a figure, for its turn or its activation, on which this enemy cannot force combat."""
    return f"slipped {enemy.id}"


def _has_slipped(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    activation = activations.of(ref, piece)
    return slipped(enemy) in piece.turn_tags + (activation.tags if activation else ())


def _escapes(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    kit, question = ref.kit(piece), f"let {enemy} force combat?"
    if BlowFlag.FORCED_BY_CONSENT in kit.flags:
        return piece.side is None or not ref.ask(piece, "allow_force", question, (False, True), advice=False)
    against = max([each.amount for each in kit.view.added(BlowQuantity.EVADES)], default=0)
    if not against or harm.test(ref, enemy, Stat.MOVE, against, name=f"Move Roll to catch {piece}").passed:
        return False
    ref.tag_for_turn(piece.id, slipped(enemy))
    return True


def land(ref: Referee, id: str, before: Iterable[Piece] = ()) -> None:
    """A figure has been put somewhere, as by magic. Nothing stopped it on its way, but it may now be in combat."""
    meet(ref, piece := ref[id], before)
    for enemy in ref.enemies(piece):
        if ref.playing(piece.id) and looking.apart(enemy, ref[piece.id]) <= FORCING_REACH:
            force(ref, enemy, piece)
    placing.came_to_rest(ref, piece.id, "magic")
