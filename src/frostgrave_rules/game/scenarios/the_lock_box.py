"""The Lock Box: each warband searches four crates for the one that holds its prize."""

from collections.abc import Iterator
from itertools import product
from math import dist

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Die
from frostgrave_rules.game import activations, bounds, harm, objectives, setting_up, siting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import CORNERS, Scenario
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios import _figures
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import COLOURS, Piece, Token
from frostgrave_rules.table.terrain import Point

CRATE, SECRET, CRATES = "crate", "sought crate", 4
FROM_ZONES, APART = 8.0, 6.0


class TheLockBox(Scenario):
    name = "The Lock Box"
    random_encounters = False

    def set_up(self, ref: Referee) -> None:
        """There is no central treasure, and the crates wait until edges are chosen."""

    def edges_chosen(self, ref: Referee) -> None:
        places = siting.sites(ref) or [ref.centre]
        opponents = _opponents(ref)
        for number, (player, opponent) in product(range(1, CRATES + 1), enumerate(opponents)):
            question = f"Where does {COLOURS[player]}'s crate {number} go?"
            at = siting.choose_site(ref, opponent, "crate", question, _allowed(ref, places, player))
            ref.add_marker(CRATE, at=at, radius=0.5, player=player, number=number, objective=True)
        for player, opponent in enumerate(opponents):
            number = _hide_prize(ref, player, opponent)
            ref.add_marker(f"{SECRET} {player}", player=opponent, number=number, hidden=True)

    def treasure_to_come(self, ref: Referee) -> bool:
        playing = {piece.side for piece in members(ref)}
        return any(crate.objective and crate.player in playing for crate in ref.marked(CRATE))

    def counts_as_central(self, token: Token) -> bool:
        return f"found by {token.secured_by}" in token.tags

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for crate in ref.marked(CRATE):
            if crate.player == piece.side and objectives.touches(piece, crate):
                yield from objectives.offer(ref, piece, "search", crate.id, Cost.EITHER)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        crate = next(each for each in ref.marked(CRATE) if each.id == action.target)
        assert crate.at
        activations.spend(ref, piece, Cost.EITHER)
        ref.tell(piece, f"searches crate {crate.number}", "action")
        ref.remove_marker(crate)
        if crate.number != ref.marked(f"{SECRET} {piece.side}")[0].number:
            _open(ref, piece, crate.at)
            return
        token = ref.add_token(harm.resting_place(ref, crate.at), tags=(f"found by {piece.side}",))
        ref.tell(piece, f"finds {token.id}", "treasure")
        for other in ref.marked(CRATE):
            if other.player == piece.side:
                ref.change_marker(other.id, objective=False)


def _hide_prize(ref: Referee, player: int, opponent: int) -> int:
    """The advice is random, or the seeker could guess it. Neither it nor the answer is among the events."""
    (drawn,) = ref.chance.throw(Die(1, CRATES), ref.who(opponent), "secret choice of crate")
    question, numbers = f"Which crate is {COLOURS[player]} hunting?", tuple(range(1, CRATES + 1))
    return int(ref.ask(opponent, "sought_crate", question, numbers, default=drawn, advice=drawn))


def _opponents(ref: Referee) -> list[int]:
    """The player across the table from each; of three, the next one in a random direction."""
    players = range(len(ref.warbands))
    if len(players) % 2:
        step = 1 + ref.pick(None, "roll for opponents", len(players) - 1)
        return [(player + step) % len(players) for player in players]
    homes = [bounds.home(ref, edge) for edge in ref.edges]
    across = [Point(ref.table.width - home.x, ref.table.depth - home.y) for home in homes]
    return [homes.index(at) for at in across]


def _from_zone(ref: Referee, at: Point, edge: str) -> float:
    home = bounds.home(ref, edge)
    if edge in CORNERS:
        return dist(at, home) - setting_up.CORNER_ZONE
    return abs(at.y - home.y if edge in ("south", "north") else at.x - home.x) - ref.rules.options.deployment_depth


def _allowed(ref: Referee, places: list[Point], player: int) -> list[Point]:
    """The book's distances, or as much of them as there is room for. The furthest from `player` is first."""
    crates = [crate.at for crate in ref.marked(CRATE) if crate.at]
    room = {
        at: min(
            [_from_zone(ref, at, edge) / FROM_ZONES for edge in ref.edges] + [dist(at, it) / APART for it in crates]
        )
        for at in places
    }
    share = min(1.0, max(room.values()))
    return sorted([at for at in places if room[at] >= share], key=lambda at: -_from_zone(ref, at, ref.edges[player]))


def _open(ref: Referee, piece: Piece, at: Point) -> None:
    table = naming.roll_table("Lock Box Crate", ref.rules.content)
    kind, what = table.read(ref.roll(piece, f"roll on {table.name}"))
    if kind == "creature":
        _figures.bring(ref, what, at)
    elif kind == "find":
        ref.award(piece.side, what, once=False, experience=15)
    elif kind == "spell":
        ref.tell("The crate", "explodes")
        fixtures.detonate(ref, naming.spell(what, ref.rules.content), at)
    else:
        ref.tell("The crate", f"is {what}")


SCENARIO = TheLockBox()
