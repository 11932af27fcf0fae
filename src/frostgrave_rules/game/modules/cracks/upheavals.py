"""The cracks that throw figures about."""

from collections.abc import Callable
from math import dist

from frostgrave_rules.game import bounds, harm, looking, placing, pushing, selecting
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.modules import displacing
from frostgrave_rules.game.modules.cracks import crack
from frostgrave_rules.game.modules.displacing import all_at_once
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point

THROWN, HOLDS_ON = 6.0, 18
TENDRILS, TENDRIL_REACH = 6, 3.0
TREASURE_FOLLOWS, TREASURE_STRAYS = 13, 2.0


def _on_top(ref: Referee, piece: Piece, at: Point) -> Point:
    tops = [each for each in space.surfaces(ref.table, at.x, at.y, 0.0, piece.height) if each.z < crack.SKY_HIGH]
    return tops[-1] if tops else at._replace(z=0.0)


def scatter(ref: Referee) -> None:
    with all_at_once(ref):
        for piece in selecting.figures(ref):
            harm.drop_treasure(ref, piece)
            there = looking.along(piece.at, looking.random_heading(ref, piece), THROWN)
            displacing.put_down(ref, piece, _on_top(ref, piece, bounds.on_the_table(ref, there, piece.radius)))


def _sweep(ref: Referee, focus: Callable[[Point], Point], *, outwards: bool = False) -> None:
    """Those in front go first, so that they are in nobody's way."""

    def inches(piece: Piece) -> float:
        return dist(piece.at[:2], focus(piece.at)[:2])

    swept = sorted(selecting.figures(ref), key=inches, reverse=outwards)
    with all_at_once(ref):
        for piece in swept:
            way = looking.heading(*(piece.at, focus(piece.at))[:: -1 if outwards else 1])
            if ref.playing(piece.id) and (far := THROWN if outwards else min(THROWN, inches(piece))):
                placing.shove(ref, piece, way, far, over=space.STEP)
        for piece in [each for each in selecting.figures(ref) if each.figure.treasure]:
            if not harm.test(ref, piece, Stat.MOVE, HOLDS_ON, name="Move Roll to keep its treasure").passed:
                for token in harm.drop_treasure(ref, ref[piece.id]):
                    displacing.scatter(ref, token, THROWN)


def spin(ref: Referee) -> None:
    _sweep(ref, lambda at: ref.centre, outwards=True)


def implode(ref: Referee) -> None:
    _sweep(ref, lambda at: ref.centre)


def random_midline(ref: Referee) -> Callable[[Point], Point]:
    """A line across the table from the middle of a random edge, as the point of it that is nearest to another."""
    if bounds.random_edge(ref) in ("south", "north"):
        return lambda at: at._replace(x=ref.centre.x)
    return lambda at: at._replace(y=ref.centre.y)


def fold(ref: Referee) -> None:
    _sweep(ref, random_midline(ref))


def _from_ray(ref: Referee, piece: Piece, way: Heading) -> float:
    ahead = (piece.at.x - ref.centre.x) * way[0] + (piece.at.y - ref.centre.y) * way[1]
    return dist(piece.at[:2], looking.along(ref.centre, way, max(ahead, 0))[:2]) - piece.radius


def _beside(ref: Referee, piece: Piece, drawn: list[str]) -> Point:
    rings = [placing.places_round(ref, piece, ref[id].at, ref[id].radius + piece.radius, piece.at) for id in drawn]
    if not (places := [at for ring in rings for at in ring]):
        return ref[drawn[0]].at
    player = ref.pick(piece, "roll for who places it", len(ref.warbands)) if piece.side is None else piece.side
    return choose_place(ref, player, f"where does {piece} go?", places)


def draw_in(ref: Referee) -> None:
    drawn: list[str] = []
    with all_at_once(ref):
        for _ in range(TENDRILS):
            way = looking.random_heading(ref, None)
            near = [
                it for it in selecting.figures(ref) if it.id not in drawn and _from_ray(ref, it, way) <= TENDRIL_REACH
            ]
            if piece := min(near, key=lambda each: looking.apart(each, ref.centre), default=None):
                at = _beside(ref, piece, drawn) if drawn else harm.resting_place(ref, ref.centre)
                displacing.put_down(ref, piece, at)
                drawn.append(piece.id)


def _ripple(ref: Referee, picked: dict[int, str]) -> None:
    """The player to the left is the next by number. Two figures swap once, as twice would undo it."""
    seats = sorted(picked)
    for player in [each for each in ref.order if each in picked][: 1 if len(picked) == 2 else None]:
        pair = picked[player], picked[seats[(seats.index(player) + 1) % len(seats)]]
        if all(map(ref.playing, pair)):
            pushing.swap(ref, ref[pair[0]], ref[pair[1]])


def _by_player(ref: Referee, among: list[Piece]) -> dict[int, list[Piece]]:
    return {player: own for player in ref.order if (own := [each for each in among if each.side == player])}


def _takes_part(ref: Referee, player: int, own: list[Piece]) -> bool:
    return len(own) > 1 or bool(ref.ask(player, "swap", f"does {own[0]} change places?", (True, False)))


def swap_at_random(ref: Referee) -> None:
    bands = {
        player: own for player, own in _by_player(ref, selecting.figures(ref)).items() if _takes_part(ref, player, own)
    }
    picked = {player: own.pop(ref.pick(player, "roll for who swaps", len(own))).id for player, own in bands.items()}
    with all_at_once(ref):
        if len(picked) > 1:
            _ripple(ref, picked)
            return
        for player, rest in bands.items():
            if rest:
                pushing.swap(ref, ref[picked[player]], ref.draw(player, "roll for whom it swaps with", rest))


def swap_by_choice(ref: Referee) -> None:
    bands = _by_player(
        ref, [each for each in selecting.figures(ref) if not selecting.is_any(ref, each, "undead", "construct")]
    )
    if len(bands) < 2:
        crack.close(ref)
        return
    picked = {
        player: displacing.choose_figure(ref, player, "who changes places?", own).id
        for player, own in bands.items()
        if _takes_part(ref, player, own)
    }
    if len(picked) < 2:
        return
    with all_at_once(ref):
        for id in picked.values():
            if ref[id].figure.treasure and ref.roll(ref[id], "roll to keep its treasure") < TREASURE_FOLLOWS:
                for token in harm.drop_treasure(ref, ref[id]):
                    displacing.scatter(ref, token, TREASURE_STRAYS)
        _ripple(ref, picked)
