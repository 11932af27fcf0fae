"""Creatures called to the table's edge, and the ties between a caster and its victims."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, bounds, harm, looking, setting_up
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.commanding import act_as_chosen, moves
from frostgrave_rules.game.extras.spells.spiritualist import bring
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.words.spells import SpellFlag, SpellQuantity
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table.terrain import Point

AT_THE_EDGE = 1.0


def _home(use: Use) -> str:
    if use.piece.side is None:
        raise use.refusal(f"{use.piece} has no table edge")
    return use.ref.edges[use.piece.side]


def _entrance(use: Use) -> Point:
    """By default the middle of its warband's edge, or its corner."""
    if use.action.at is None:
        return bounds.on_the_table(use.ref, bounds.home(use.ref, _home(use)))
    at = use.at
    on_edge = min([bounds.inward(use.ref, edge, at) for edge in _home(use).split("_")]) <= AT_THE_EDGE
    if not on_edge or setting_up.beyond_zone(use.ref, use.piece.side or 0, at) > 0:
        raise use.refusal(f"{at} is not on the edge where the warband deployed")
    return at


def _check_call(use: Use) -> None:
    earlier = [each for each in use.ref.on_table if (each.source, each.summoner) == (use.kind, use.piece.id)]
    if (most := use.magic.table.most) and len(earlier) >= most:
        raise use.refusal(f"it cannot be cast again while {earlier[0]} is on the table")
    _entrance(use)


def _call(use: Use, done: Done) -> None:
    arrival = left_to_table(done, "summon")
    id = bring(use, arrival.what, _entrance(use), use.piece.side) if arrival else ""
    if use.magic.table.under and use.ref.playing(id):
        put_under(use.ref, use.ref[id], use.magic.table.under)


def _anywhere(use: Use, enemy: Point) -> Iterator[None]:
    yield None


def _check_few(use: Use) -> None:
    lasting, most = use.magic.lasting, use.magic.table.most
    if lasting and most and len(effects.cast_by(use.ref, use.piece, lasting)) >= most:
        raise use.refusal(f"{use.piece} can have only {most} at a time")


class Mist(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        flags = ref.kit(piece).flags
        free = SpellFlag.MISTY in flags and Flag.ROOTED not in flags and ref.foes(piece)
        if free and not activations.refusal(ref, piece, Cost.MOVE, in_combat=True):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what="leave combat")

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        stay = Action(ActionKind.MOVE, figure=piece.id, at=piece.at)
        act_as_chosen(ref, piece, piece, [*moves(ref, piece, ref.foes(piece)[0]), stay])


class Bonds(Hooks):
    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        _slip_leashes(ref)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        _slip_leashes(ref)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        _slip_leashes(ref)

    def damaged(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if by is None or not by.figure.effects:
            return
        view = ref.kit(ref[by.id]).view.sheet.view(*ref.kit(piece).view.sheet.as_foe)
        for active in view.find(SpellQuantity.FEEDS_CASTER):
            if ref.playing(caster := getattr(active.owner, "caster", "")):
                harm.change(ref, ref[caster], Change(healing=active.amount))


def _slip_leashes(ref: Referee) -> None:
    for bearer, effect in effects.in_play(ref):
        if (leash := effect.lasting.leash) and effect.caster in ref.pieces:
            caster, piece = ref[effect.caster], ref[bearer.id]
            held = ref.playing(caster.id) and looking.apart(caster, piece) <= leash and looking.sees(ref, caster, piece)
            if not held and effect in piece.figure.effects:
                effects.end(ref, piece, effect)


PLAYS = {
    "call": Play(_call, _check_call, _anywhere),
    "few": Play(check=_check_few),
    "leash": Play(lambda use, done: _slip_leashes(use.ref)),
}
