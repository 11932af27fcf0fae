"""The experience that figures earn for a deed or a kill."""

from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece


def award_by_rank(ref: Referee, piece: Piece, deed: str, **experience: int) -> None:
    """Experience for what a wizard, an apprentice or a soldier has done. Any other member counts as a soldier."""
    rank = piece.figure.type.kind.value if is_spellcaster(piece) else "soldier"
    if rank in experience:
        ref.award(piece.side, f"{'a' if rank == 'soldier' else 'the'} {rank} {deed}", experience=experience[rank])


def award_kill(ref: Referee, piece: Piece, by: Piece | None, name: str, experience: int) -> None:
    if by and piece.fate is Fate.FALLEN and piece.figure.type.name == name:
        ref.award(by.side, f"killing a {name.lower()}", once=False, experience=experience)


def killer(piece: Piece, by: Piece | None, tag: str) -> int | None:
    """The player who has just killed a figure with this tag, if any has."""
    return by.side if by and piece.fate is Fate.FALLEN and tag in piece.tags else None
