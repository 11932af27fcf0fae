"""Secret hands of cards."""

from collections.abc import Iterable

from frostgrave_rules.game.referee import Referee


def deal(ref: Referee, kind: str, players: Iterable[int], cards: int, why: str) -> None:
    """A hidden marker for each player listed, numbered from 1. The rolls are not logged, as they would tell."""
    deck, logged = list(range(1, cards + 1)), len(ref.chance.log)
    for player in players:
        ref.add_marker(kind, player=player, number=deck.pop(ref.pick(player, why, len(deck))), hidden=True)
    del ref.chance.log[logged:]
