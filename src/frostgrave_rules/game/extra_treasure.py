"""The tokens that spells cast before a game add to it: a warband's secret one, and decoys."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from math import dist

from frostgrave_rules.game import bounds, setting_up, treasure
from frostgrave_rules.game.hooks import Hooks, Placement, Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.table.terrain import Point

SECRET_WITHIN = 6.0
DECOY = "decoy"
"""The kind of the hidden marker whose number is a false token's place among the tokens."""


class ExtraTreasure(Hooks):
    def treasure_is_down(self, ref: Referee) -> None:
        for player, warband in enumerate(ref.warbands):
            for _ in range(warband.interval.decoys):
                if token := _place(ref, player, "an extra token", setting_up.sites(ref, Placement(from_edges=9))):
                    _falsify(ref, player, token)

    def game_begins(self, ref: Referee) -> None:
        for player, warband in enumerate(ref.warbands):
            if warband.interval.secrets:  # one for a warband, however many castings
                _place(ref, player, "the secret treasure", _secret_sites(ref, player))
        _expose(ref)

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for token in decoys(ref):
            yield Tripwire(token.at, piece.radius + treasure.TOKEN_RADIUS + TOUCHING, partial(_brushed, ref, token))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        _expose(ref)

    def token_moved(self, ref: Referee, token: Token, by: Piece) -> None:
        _expose(ref)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _expose(ref)  # it may have appeared beside one

    def grasps(self, ref: Referee, piece: Piece, token: Token) -> bool:
        if false := token in decoys(ref):
            vanish(ref, token)
        return not false


def _place(ref: Referee, player: int, what: str, sites: Iterable[Point]) -> Token | None:
    places = {str(at): at for at in sites}
    if not places:
        ref.tell(player, f"finds no room for {what}", "treasure")
        return None
    token = ref.add_token(ref.choose(player, "place", f"place {what} where?", places))
    ref.tell(player, f"places {token.id} at {token.at}", "treasure")
    return token


def _secret_sites(ref: Referee, player: int) -> list[Point]:
    """A grid of places just outside the player's zone that no figure touches, those nearest its edge's middle first."""
    grid = [Point(float(x), float(y)) for x, y in product(range(int(ref.table.width)), range(int(ref.table.depth)))]
    near = [at for at in grid if 0 <= setting_up.beyond_zone(ref, player, at) <= SECRET_WITHIN]
    free = [at for at in near if not _is_touched(ref, Token(id="", at=at))]
    home = bounds.home(ref, ref.edges[player])
    sites = [at for at in free if setting_up.is_site(ref, at, Placement(near_home=True))]
    return sorted(sites, key=lambda at: dist(at, home))


def _falsify(ref: Referee, player: int, added: Token) -> None:
    """Any ordinary token may be the false one."""
    plain = [each for each in ref.tokens if each.loose and not (each.central or each.held or each.tags)]
    ids = dict.fromkeys(each.id for each in [added, *plain] if each not in decoys(ref))
    chosen = ref.ask(player, "false_treasure", "which token is false?", tuple(ids))
    ref.add_marker(DECOY, player=player, hidden=True, number=[each.id for each in ref.tokens].index(str(chosen)))


def decoys(ref: Referee) -> list[Token]:
    return [ref.tokens[marker.number] for marker in ref.marked(DECOY) if ref.tokens[marker.number].loose]


def vanish(ref: Referee, token: Token) -> None:
    ref.change_token(token.id, lost=True)
    ref.tell(token.id, "is false, and vanishes", "treasure")


def _is_touched(ref: Referee, token: Token) -> bool:
    return any(treasure.touches(piece, token) for piece in ref.on_table if not ref.kit(piece).is_object)


def _expose(ref: Referee) -> None:
    for token in decoys(ref):
        if _is_touched(ref, token):
            vanish(ref, token)


def _brushed(ref: Referee, token: Token) -> bool:
    """The move goes on."""
    if token in decoys(ref):
        vanish(ref, token)
    return False
