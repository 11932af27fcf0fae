"""What an active figure should do, best first. The bot takes the first that is legal."""

from collections.abc import Iterator

from frostgrave_rules.game import treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.magic import compulsions
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.play.greedy import (
    carriers,
    carters,
    casters,
    fighting,
    soldiers,
    steps,
    worth,
)

Kind = ActionKind
_GIVING_UP = 35
"""After this turn whatever treasure is left is taken to be out of reach."""


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    if foes := ref.foes(piece):
        yield from fighting.in_combat(ref, piece, foes)
        return
    if piece.figure.effects and Flag.FURIOUS in ref.kit(piece).flags and (enemy := compulsions.quarry(ref, piece)):
        yield steps.towards(piece, enemy.id)
    yield from (each for each in treasure.candidates(ref, piece) if each.kind is Kind.PICK_UP)
    yield from _specials(ref, piece)
    if ref.rules.options.transports_on_table:
        yield from carters.orders(ref, piece)
    if piece.figure.treasure:
        yield from carriers.orders(ref, piece)
    elif ref.turn > _GIVING_UP:
        yield Action(Kind.LEAVE, figure=piece.id)
    elif worth.is_caster(piece):
        yield from casters.orders(ref, piece)
    else:
        yield from soldiers.orders(ref, piece)


def _specials(ref: Referee, piece: Piece) -> Iterator[Action]:
    for hooks in (each for each in ref.hooked("specials") if not each.tactical):
        yield from (each for each in hooks.specials(ref, piece) if not each.what.startswith("cancel"))
