"""Creatures' flags that change a turn, the end of a fight, or what a kill earns."""

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, engaging, looking, placing, pushing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Extra, Fate, Phase, Piece
from frostgrave_rules.model.habits import Way
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag, CreatureQuantity
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.fights import PUSH_BACK
from frostgrave_rules.resolve.results import Winner

_EARLY = "is to activate early"


class Manners(Hooks):
    def turn_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            if CreatureFlag.ACTIVATES_TWICE in ref.kit(piece).flags:
                ref.extras += (Extra(figure=piece.id, phase=Phase.APPRENTICE, last=True),)
                ref.tag_for_turn(piece.id, _EARLY)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if _EARLY in piece.turn_tags and ref.phase is Phase.APPRENTICE:
            kept = tuple([each for each in piece.turn_tags if each != _EARLY])
            ref.change(piece.id, activated=False, moves=0, turn_tags=kept)
        if CreatureFlag.THROWS_OFF in (sheet := ref.kit(piece).view.sheet).clauses:
            effects.end_all(ref, piece, lambda it: bool(sheet.view(f"spell:{it.key}").find(CreatureFlag.THROWS_OFF)))
        if piece.figure.effects and BlowFlag.SHRUGS_OFF in (sheet := ref.kit(piece).view.sheet).clauses:
            effects.end_all(ref, piece, lambda held: bool(sheet.view(f"spell:{held.key}").flagged(BlowFlag.SHRUGS_OFF)))

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if _repeats(ref, piece, action.kind):
            raise RuleViolation("Extra Action", f"{piece} can repeat no action but a move")
        aims = action.kind in (ActionKind.SHOOT, ActionKind.CAST) and ref.playing(action.target)
        if aims and looking.only_feels(ref, piece, ref[action.target]):
            raise RuleViolation("Invisibility", f"{piece} cannot target {ref[action.target]}")

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if done := bool(ref.foes(piece)) and _repeats(ref, piece, ActionKind.FIGHT):
            activations.finish(ref, piece)
        return done

    def fought(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        won, lost = (attacker, defender) if winner is Winner.ATTACKER else (defender, attacker)
        if winner is Winner.BOTH or won.side is not None:
            return
        view = looking.facing(ref, won, lost)
        if view.flagged(CreatureFlag.STEPS_BACK) and len(ref.foes(won)) == 1:
            _part(ref, won, lost, PUSH_BACK)
            activations.finish(ref, won)
        elif view.flagged(CreatureFlag.PUSHES_BACK) and CreatureFlag.IMMOVABLE not in ref.kit(lost).flags:
            _part(ref, lost, won, view.changed(BlowQuantity.PUSH, PUSH_BACK))

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == Way.WASTE:
            activations.spend(ref, ref[consequence.who.id], Cost.ACTION)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is not Fate.FALLEN or by is None:
            return
        if piece.side is None and (worth := ref.kit(piece).plus(0, CreatureQuantity.WORTH)):
            ref.award(by.side, f"killing {piece}", experience=worth)
        for source, amount in looking.facing(ref, by, piece).added(CreatureQuantity.KILL_EXPERIENCE):
            ref.award(by.side, source, experience=amount)


def _repeats(ref: Referee, piece: Piece, kind: ActionKind) -> bool:
    activation = CreatureFlag.NO_REPEATS in ref.kit(piece).flags and activations.of(ref, piece)
    if not activation:
        return False
    used = max(activation.actions + activation.taken - 1, 1) - activation.not_moving
    fights = used - activation.spells - activation.shots
    return {ActionKind.CAST: activation.spells, ActionKind.FIGHT: fights}.get(kind, 0) > 0


def _part(ref: Referee, moved: Piece, other: Piece, inches: float) -> None:
    if not pushing.is_fixed(ref, moved):
        placing.shove(ref, moved, placing.away_from(moved, other), inches, by=other)
        engaging.part(ref, moved, other)
        placing.came_to_rest(ref, moved.id, "push")
