"""The Guardian Construct, and the panel from which a spellcaster can command it."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, arriving, looking, machine
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.commanding import compel, moves
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.objectives import offer, touches
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster, members
from frostgrave_rules.game.state import Piece

GUARDIAN, PANEL, COMMAND = "Guardian Construct", "control_panel", "command guardian"
MEDDLING = "At the Control Panel"


def _is_guardian(piece: Piece) -> bool:
    return piece.figure.type.name == GUARDIAN and piece.side is None


def _at_panel(ref: Referee, piece: Piece) -> bool:
    return any(touches(piece, each) for each in ref.marked(PANEL))


def _orders(ref: Referee, guardian: Piece, caster: Piece) -> list[Action]:
    """Attacks, then charges at the caster's rivals, then every other move."""
    ways = [Action(ActionKind.FIGHT, figure=guardian.id, target=each.id) for each in ref.foes(guardian)]
    if not ways:
        rivals = [each for each in members(ref) if each.side != caster.side]
        rivals.sort(key=lambda each: looking.apart(guardian, each))
        ways = [Action(ActionKind.MOVE, figure=guardian.id, target=each.id) for each in rivals]
        ways += moves(ref, guardian, caster)
    return [each for each in ways if machine.is_legal(ref, each)]


class Guardian(Hooks):
    def game_begins(self, ref: Referee) -> None:
        props.put_props(ref, PANEL)
        if not any(map(_is_guardian, ref.on_table)):
            for at in props.places(ref, GUARDIAN):
                arriving.bring(ref, GUARDIAN, at, GUARDIAN)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if is_spellcaster(piece) and _at_panel(ref, piece):
            for guardian in filter(_is_guardian, ref.on_table):
                yield from offer(ref, piece, COMMAND, guardian.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        guardian = ref[action.target]
        compel(ref, piece, guardian, lambda: _orders(ref, guardian, piece))
        ref.change(guardian.id, moves=guardian.moves)  # its own activation is no slower for this

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        """Its entry's first priority is whoever has this condition."""
        for each in members(ref) if _is_guardian(piece) else ():
            effects.end_named(ref, each, MEDDLING)
            if _at_panel(ref, each):
                put_under(ref, each, MEDDLING)


HOOKS = (Guardian(),)
