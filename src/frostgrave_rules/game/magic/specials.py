"""The special actions that magic gives: cancelling a spell, spending a stored action, and fighting free."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from frostgrave_rules.game import activations, arriving, harm, looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects, fixtures, summons
from frostgrave_rules.game.magic.tempo import STORED_NOW
from frostgrave_rules.game.magic.uses import Play, Use, conjured, spell_of
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.table import space

SPEND, BREAK_FREE = "use stored action", "break free"


class _Cancelling(NamedTuple):
    what: str
    target: str
    when: str
    do: Callable[[], None]


class Specials(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        flags = ref.kit(piece).flags
        for each in (
            _cancellable(ref, piece) if Flag.CASTS in flags or ref.rules.books or piece.figure.mutations else ()
        ):
            costly = each.when == "action" and activations.refusal(ref, piece, Cost.ACTION)
            if not costly and each.when != "turn_end":
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=each.what, target=each.target)
        if Flag.STORED_ACTION in flags and _can_spend(ref, piece):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=SPEND)
        for victim, effect in effects.in_play(ref):
            if effect.lasting.held_by and _can_free(ref, piece, victim):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=BREAK_FREE, target=victim.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.what == SPEND:
            _spend(ref, piece)
        elif action.what == BREAK_FREE:
            _fight_free(ref, piece, ref[action.target])
        else:
            chosen = action.what, action.target
            _cancel(ref, piece, next(each for each in _cancellable(ref, piece) if each[:2] == chosen))

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if not _grip(piece) or ref.foes(piece) or not _can_free(ref, piece, piece):
            return False
        _fight_free(ref, piece, piece)
        return True

    def turn_ends(self, ref: Referee) -> None:
        casters = {effect.caster for _, effect in effects.in_play(ref)} | {each.caster for each in ref.markers}
        for piece in [piece for piece in ref.on_table if piece.id in casters and piece.side is not None]:
            for each in [each for each in _cancellable(ref, piece) if each.when == "turn_end"]:
                if ref.ask(piece, "cancel_spell", f"{each.what} ({each.target})?", (False, True)):
                    _cancel(ref, piece, each)


def _cancellable(ref: Referee, caster: Piece) -> Iterator[_Cancelling]:
    id = caster.id
    for bearer, effect in effects.in_play(ref):
        if effect.lasting.cancel and effect.caster == id:
            yield _Cancelling(
                f"cancel {effect}", bearer.id, effect.lasting.cancel, partial(effects.end, ref, bearer, effect)
            )
    for marker, spell in conjured(ref):
        if (when := spell.magic.table.cancel) and marker.caster == id:
            yield _Cancelling(f"cancel {spell}", marker.id, when, partial(fixtures.dismiss, ref, marker, caster))
    for piece in ref.on_table:
        if piece.summoner == id and (source := spell_of(ref, piece.source)) and (when := source.magic.table.cancel):
            yield _Cancelling(f"cancel {source}", piece.id, when, partial(summons.vanish, ref, piece))


def _cancel(ref: Referee, piece: Piece, cancelling: _Cancelling) -> None:
    if cancelling.when == "action":
        activations.spend(ref, piece, Cost.ACTION)
    ref.tell(piece, f"chooses to {cancelling.what}", "action")
    cancelling.do()


def _can_spend(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return activation is not None and STORED_NOW not in activation.tags and ref.kit(piece).action_limit is None


def _spend(ref: Referee, piece: Piece) -> None:
    ref.tell(piece, "takes its stored action", "action")
    effects.end_granting(ref, piece, Flag.STORED_ACTION)
    activations.add(ref, piece)


def _grip(piece: Piece) -> Effect | None:
    return next((effect for effect in piece.figure.effects if effect.lasting.held_by), None)


def _is_beside(piece: Piece, victim: Piece) -> bool:
    return piece.side == victim.side and looking.apart(piece, victim) <= TOUCHING


def _can_free(ref: Referee, piece: Piece, victim: Piece) -> bool:
    able = _is_beside(piece, victim) and Flag.CANNOT_ATTACK not in ref.kit(piece).flags
    return able and not activations.refusal(ref, piece, Cost.ACTION, in_combat=piece.id == victim.id)


def _fight_free(ref: Referee, piece: Piece, victim: Piece) -> None:
    grip = _grip(victim)
    assert grip
    holder = arriving.fresh(grip.lasting.held_by, ref.rules)
    support = sum([_is_beside(each, victim) and not ref.foes(each) for each in ref.others(piece)])
    activations.spend(ref, piece, Cost.ACTION)
    ref.tell(piece, f"attacks the {holder}", "action")
    done = Fight.checked(ref.felt(piece), holder, (support, 0), False, ref.rules).exchange(ref.chance)
    harm.update(ref, done.attacker, ref.pieces.get(grip.caster))
    ref.consequences()
    if not done.defender.health:
        effects.end(ref, victim, grip)


def _check_grounded(use: Use) -> None:
    if use.subject.at.z > space.STEP:
        raise use.refusal(f"{use.subject} is not on the ground")


PLAYS = {"grasp": Play(check=_check_grounded)}
