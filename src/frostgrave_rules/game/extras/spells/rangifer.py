"""Briars, darkness, and commanding the living."""

from collections.abc import Iterator
from functools import partial

from frostgrave_rules.game import activations, combat, harm, machine, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.commanding import compel, moves
from frostgrave_rules.game.extras.spells.shared import HELD_FAST
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.model.words.spells import SpellQuantity

STRUGGLING_DAMAGE = 1


class Wilds(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for effect in piece.figure.effects:
            if effect.lasting.struggle and ref.playing(piece.id):
                _struggle(ref, piece, effect, effect.lasting.struggle)

    def sight_limit(self, ref: Referee, piece: Piece) -> float | None:
        if len(reaching := effects.far_reaching(ref)) < 2 or ShotFlag.NIGHT_EYES in ref.kit(piece).flags:
            return None
        clauses = [clause for _, effect in reaching for clause in effect.lasting.clauses]
        limits = [clause.amount for clause in clauses if clause.to == SpellQuantity.SIGHT_WHEN_DOUBLED]
        return min(limits) if len(limits) > 1 else None


def _struggle(ref: Referee, piece: Piece, effect: Effect, against: int) -> None:
    fact = f"spell:{effect.lasting.key}"
    if harm.test(ref, piece, Stat.FIGHT, against, fact, name=f"Fight Roll against {effect}").passed:
        effects.end(ref, piece, effect)
        return
    harm.hurt(ref, piece, STRUGGLING_DAMAGE, effect.name, (Fact.MAGIC, fact), ref.pieces.get(effect.caster))
    if activation := activations.of(ref, piece):
        put_under(ref, piece, HELD_FAST)
        activations.change(ref, piece, actions=min(activation.actions, 1), not_moving=1, must_move=False)


def _command(use: Use, done: Done) -> None:
    if left_to_table(done, "activate") and use.ref.playing(use.subject.id):
        compel(use.ref, use.piece, use.subject, partial(_anything, use))


def _anything(use: Use) -> Iterator[Action]:
    ref, piece = use.ref, use.subject
    ways = [
        *[
            Action(ActionKind.SHOOT, figure=piece.id, target=each.id)
            for each in ref.others(piece)
            if each.side == piece.side
        ],
        *moves(ref, piece, use.piece),
        *[Action(ActionKind.MOVE, figure=piece.id, target=each.id) for each in ref.enemies(piece)],
        *combat.candidates(ref, piece),
        *treasure.candidates(ref, piece),
        Action(ActionKind.LEAVE, figure=piece.id),
    ]
    return (each for each in ways if machine.is_legal(ref, each))


PLAYS = {"command": Play(_command)}
