"""The ends of the game."""

from frostgrave_rules.game import extra_treasure, treasure
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Outcome, Phase
from frostgrave_rules.model.figures import FigureKind

SALVAGE_FROM = 15


def sides(ref: Referee) -> set[int | None]:
    """The players who still have a figure."""
    return {piece.side for piece in ref.on_table if piece.figure.type.kind is not FigureKind.OBJECT} - {None}


def check(ref: Referee) -> bool:
    """End the game if it is over."""
    left = sides(ref)
    if not any(token.in_play for token in ref.tokens) and not ref.scenario.treasure_to_come(ref):
        _end(ref, "the last treasure has left the table")
    elif not left:
        _salvage(ref, None)
        _end(ref, "no player has a figure left")
    elif len(left) == 1 and not ref.rules.options.solo:
        _salvage(ref, left.pop())
        _end(ref, "only one player has figures left")
    return ref.outcome is not None


def _salvage(ref: Referee, player: int | None) -> None:
    ref.emit("field_is_won", player)
    for token in extra_treasure.decoys(ref):
        extra_treasure.vanish(ref, token)
    for piece in ref.on_table:
        if piece.side == player is not None and piece.figure.treasure:
            treasure.secure(ref, piece)
    taken = ref.rules.options.unclaimed_treasure == "taken"
    for token in ref.tokens:
        if token.in_play:
            found = player is not None and (taken or ref.roll(player, f"roll for {token.id}") >= SALVAGE_FROM)
            ref.change_token(token.id, secured_by=player if found else None, lost=not found, carrier="")
            ref.tell(token.id, "is secured" if found else "is lost", "treasure")


def truncate(ref: Referee) -> None:
    _end(ref, f"it has reached the limit of {ref.turn} turns", truncated=True)


def _end(ref: Referee, why: str, *, truncated: bool = False) -> None:
    secured = tuple([sum(token.secured_by == player for token in ref.tokens) for player in range(len(ref.warbands))])
    decided = not (truncated or ref.rules.options.solo) and secured.count(max(secured)) == 1
    winner = secured.index(max(secured)) if decided else None
    ref.outcome = Outcome(why=why, treasure=secured, winner=winner, truncated=truncated)
    ref.phase, ref.activations = Phase.OVER, ()
    ref.tell("The game", f"ends, as {why}", "end")
    ref.emit("game_ends")
    if winner is not None:
        ref.tell(winner, f"wins, with {secured[winner]} treasure", "end")
