"""Before the first turn: treasure, table edges and deployment."""

from collections.abc import Iterator
from itertools import islice, product
from math import dist, hypot

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import bounds, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import CORNERS, EDGES, Placement
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Phase, Piece
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Body, Point, TerrainKind
from frostgrave_rules.warbands.household import adds

RULE = "Setting Up the Table"
STRIP, CORNER_ZONE, TREASURE_FROM_CORNERS = 3.0, 4.0, 10.0
_GRID = 1.5
_LISTED = 12
_SLACK = 1e-6
_CASTERS = (FigureKind.WIZARD, FigureKind.APPRENTICE)


def set_up(ref: Referee) -> None:
    if ref.corners:
        ref.admit("Corner starts")
    ref.scenario.set_up(ref)
    players = tuple(range(len(ref.warbands)))
    ref.phase, ref.order, ref.seat = Phase.TREASURE, players * len(ref.scenario.treasure_placements(ref)), 0
    ref.emit("table_is_set")


def roll_off(
    ref: Referee, players: tuple[int, ...], why: str, bonuses: dict[int, int] | None = None
) -> tuple[int, ...]:
    """Players from the highest roll down. Those who tie roll again, and bonuses count for first place only."""
    if len(players) < 2:
        return players
    if bonuses is None and ref.phase is Phase.EDGES:
        bonuses = {player: _edge_bonus(ref, player) for player in players}
    rolls = {player: ref.roll(player, why) for player in players}
    totals = {player: roll + (bonuses or {}).get(player, 0) for player, roll in rolls.items()}
    best = [player for player in players if totals[player] == max(totals.values())]
    rest = [player for player in players if player not in best]
    groups = [[each for each in rest if rolls[each] == roll] for roll in sorted({rolls[each] for each in rest})[::-1]]
    first = roll_off(ref, tuple(best), why, bonuses)
    return (*first, *[player for group in groups for player in roll_off(ref, tuple(group), why, {})])


def _edge_bonus(ref: Referee, player: int) -> int:
    carried = [item for piece in ref.pieces.values() if piece.owner == player for item in piece.figure.items]
    return max((adds(item, CampaignQuantity.EDGE_ROLL) for item in (*ref.warbands[player].vault, *carried)), default=0)


# Treasure


def _placement(ref: Referee) -> Placement:
    return ref.scenario.treasure_placements(ref)[ref.seat // len(ref.warbands)]


def _misplaced(ref: Referee, at: Point, rule: Placement, crowding: float) -> str:
    """`crowding` is the share of the usual distances that is insisted on."""
    table = ref.table
    if rule.near and dist(at, rule.near) > rule.within + _SLACK:
        return f'within {rule.within:g}" of {rule.near}'
    if rule.near and dist(at, rule.near) < rule.beyond:
        return f'at least {rule.beyond:g}" from {rule.near}'
    if min(at.x, at.y, table.width - at.x, table.depth - at.y) <= rule.from_edges * crowding:
        return f'more than {rule.from_edges:g}" from every edge'
    if any(
        dist(at, token.at) < rule.apart * crowding + (_SLACK if rule.from_edges else -_SLACK) for token in ref.tokens
    ):
        return f'{rule.apart:g}" clear of every other token'
    if ref.corners and not rule.near_home and _from_corners(ref, at) < TREASURE_FROM_CORNERS * crowding:
        return f'{TREASURE_FROM_CORNERS:g}" clear of the corners'
    body = Body(at, 0.5, 1.25)
    return "" if space.fits(table, body) and space.landing(table, body) == at else "where a figure can stand"


def _sites(ref: Referee, rule: Placement, crowding: float) -> Iterator[Point]:
    table = ref.table
    columns, rows = int(table.width / _GRID), int(table.depth / _GRID)
    for number in range(columns * rows):
        # A large prime stride visits the whole grid, and spreads the first few sites over it.
        row, column = divmod((number * 7919 + ref.seat * 101) % (columns * rows), columns)
        if not _misplaced(ref, at := Point((column + 0.5) * _GRID, (row + 0.5) * _GRID), rule, crowding):
            yield at


def _crowding(ref: Referee, rule: Placement) -> float:
    """The book's distances, unless the table has no room left for them."""
    return next((share for share in (1.0, 0.75, 0.5, 0.25) if next(_sites(ref, rule, share), None)), 0.0)


def sites(ref: Referee, rule: Placement) -> Iterator[Point]:
    return _sites(ref, rule, _crowding(ref, rule))


def is_site(ref: Referee, at: Point, rule: Placement) -> bool:
    return not _misplaced(ref, at, rule, 1.0)


def treasure_candidates(ref: Referee) -> list[Action]:
    return [Action(ActionKind.PLACE_TREASURE, at=at) for at in islice(sites(ref, _placement(ref)), _LISTED)]


def check_treasure(ref: Referee, action: Action) -> None:
    if action.at is None:
        raise BadArgument("placing treasure needs at=")
    rule = _placement(ref)
    if _misplaced(ref, action.at, rule, 1.0) and (why := _misplaced(ref, action.at, rule, _crowding(ref, rule))):
        raise RuleViolation(RULE, f"this token must be {why}")


def place_treasure(ref: Referee, action: Action) -> None:
    assert action.at is not None
    player, token = ref.order[ref.seat], ref.add_token(action.at)
    ref.tell(player, f"places {token.id} at {token.at}", "treasure")
    ref.scenario.treasure_placed(ref, token, player)
    ref.seat += 1


# Edges


def edge_candidates(ref: Referee) -> list[Action]:
    free = [edge for edge in ref.scenario.starting_places(ref) if edge not in ref.edges]
    if len(ref.warbands) == 2 and ref.seat == 1:
        places = CORNERS if ref.edges[ref.order[0]] in CORNERS else EDGES
        free = [places[places.index(ref.edges[ref.order[0]]) ^ 1]]
    return [Action(ActionKind.CHOOSE_EDGE, what=edge) for edge in free]


def check_edge(ref: Referee, action: Action) -> None:
    if action.what not in (free := [each.what for each in edge_candidates(ref)]):
        raise RuleViolation(RULE, f"the choice is {' or '.join(free)}, not {action.what!r}")


def choose_edge(ref: Referee, action: Action) -> None:
    player = ref.order[ref.seat]
    ref.edges = (*ref.edges[:player], action.what, *ref.edges[player + 1 :])
    ref.tell(player, f"starts in the {action.what.replace('_', '-')}", "edge")
    ref.seat += 1


def _from_corners(ref: Referee, at: Point) -> float:
    return min(dist(at[:2], bounds.corner(ref, name)[:2]) for name in CORNERS)


# Deployment


def undeployed(ref: Referee, player: int) -> list[Piece]:
    return [piece for piece in ref.pieces.values() if piece.fate is Fate.WAITING and piece.owner == player]


def _circle(ref: Referee, player: int) -> tuple[Point, float] | None:
    edge = ref.edges[player]
    return ref.scenario.deployment_zone(ref, player) or (
        (bounds.corner(ref, edge), CORNER_ZONE) if edge in CORNERS else None
    )


def beyond_zone(ref: Referee, player: int, at: Point) -> float:
    """How far a point is past the front of a player's deployment zone."""
    if zone := _circle(ref, player):
        return hypot(at.x - zone[0].x, at.y - zone[0].y) - zone[1]
    return bounds.inward(ref, ref.edges[player], at) - ref.rules.options.deployment_depth


def in_zone(ref: Referee, piece: Piece, at: Point, player: int, spill: float = 0.0) -> bool:
    """Some part of its base is in the zone, and all of it is on the table."""
    table, reach = ref.table, piece.radius + spill + _SLACK
    if min(at.x, at.y, table.width - at.x, table.depth - at.y) < piece.radius - _SLACK:
        return False
    if beyond_zone(ref, player, at) > reach:
        return False
    clear = ref.rules.options.deployment_from_corners - spill - _SLACK
    return bool(_circle(ref, player)) or _from_corners(ref, at) - piece.radius >= clear


def check_deploy(ref: Referee, action: Action) -> None:
    player = ref.order[ref.seat]
    if bool(action.figure) != (action.at is not None):
        raise BadArgument("deploy takes both figure= and at=, or neither to deploy everyone")
    if action.at is None:
        return
    piece = next((each for each in undeployed(ref, player) if each.id == action.figure), None)
    if piece is None:
        raise RuleViolation(RULE, f"{action.figure!r} is not waiting to deploy for this player")
    if not in_zone(ref, piece, action.at, player):
        raise RuleViolation(RULE, f"{action.at} is outside the deployment zone")
    if not placing.can_stand(ref, piece, action.at):
        raise RuleViolation(RULE, f"{piece} has no room to stand at {action.at}")


def deploy(ref: Referee, action: Action) -> None:
    player = ref.order[ref.seat]
    if action.at is not None:
        _enter(ref, ref[action.figure], action.at)
        return
    waiting = undeployed(ref, player)
    leaders = max(sum(each.figure.type.kind in _CASTERS for each in waiting), 1)
    for number, piece in enumerate(waiting):
        _enter(ref, piece, _place_in_line(ref, piece, player, number % leaders - (leaders - 1) / 2))


def _place_in_line(ref: Referee, piece: Piece, player: int, wing: float) -> Point:
    """As near as it can get to the front of its spellcaster's wing. An overfull zone spills over."""
    zone, edge = ref.scenario.deployment_zone(ref, player), ref.edges[player]
    base = zone[0] if zone else bounds.home(ref, edge)
    (dx, dy, _), spread = looking.heading(base, ref.centre), 3.0 if zone or edge in CORNERS else ref.table.width / 4
    depth = STRIP if _circle(ref, player) else ref.rules.options.deployment_depth
    front = Point(base.x + dx * depth - dy * wing * spread, base.y + dy * depth + dx * wing * spread)
    for spill in (0.0, 3.0, 12.0):
        for x, y in _OFFSETS:
            at = Point(round(front.x + x, 3), round(front.y + y, 3))
            if in_zone(ref, piece, at, player, spill) and placing.can_stand(ref, piece, at) and _is_dry(ref, at):
                return at
    raise RuleViolation(RULE, f"there is no room to deploy {piece}")


def _is_dry(ref: Referee, at: Point) -> bool:
    return space.ground(ref.table, at) is not TerrainKind.DEEP


_OFFSETS = sorted(((1.1 * x, 1.1 * y) for x, y in product(range(-14, 15), repeat=2)), key=lambda each: hypot(*each))


def _enter(ref: Referee, piece: Piece, at: Point) -> None:
    ref.tell(ref.change(piece.id, at=at, fate=Fate.PLAYING), f"deploys at {at}", "deployment")
