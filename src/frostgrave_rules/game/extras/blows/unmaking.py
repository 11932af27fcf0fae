"""Figures in combat with a foe that unmakes magic, outside the exchanges themselves."""

from collections.abc import Iterable

from frostgrave_rules._names import key
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.kits import kit_of
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.gathering import is_magic_item
from frostgrave_rules.model.words.blows import BlowFlag

_UNMADE = Entry(id="table:unmade", name="Its foe", book="", clauses=(Clause(verb=Verb.FLAG, to=BlowFlag.UNMADE),))


class Unmaking(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        return [_UNMADE] if piece.figure.items and _unmakers(ref, piece) else ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        for foe in _unmakers(ref, piece) if uses_magic_item(piece, action) else ():
            raise RuleViolation("Magic items", f"{piece} can use none while it is in combat with {foe}")


def uses_magic_item(piece: Piece, action: Action) -> bool:
    """A trick, a mutant's power or a mundane tool is none."""
    if action.kind is not ActionKind.USE:
        return False
    return all(is_magic_item(each) for each in piece.figure.carried if key(each.name) == key(action.what))


def _unmakers(ref: Referee, piece: Piece) -> list[Piece]:
    found: list[Piece] | None = ref.memo.get("unmakers")
    if found is None:
        found = [each for each in ref.on_table if BlowFlag.UNMAKES_MAGIC in kit_of(each.figure, ref.rules).flags]
        ref.memo["unmakers"] = found
    return [each for each in found if each.side != piece.side and looking.apart(piece, each) <= TOUCHING]
