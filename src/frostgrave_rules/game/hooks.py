"""The places at which spells, scenarios and optional rules join in a game."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.state import Piece, State, Token
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.resolve.acts import Mark
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.loads import Load
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table import space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

if TYPE_CHECKING:
    from frostgrave_rules.game.magic.uses import Use
    from frostgrave_rules.game.referee import Referee


Heading = tuple[float, float, float]
"""A unit vector."""


class Tripwire(NamedTuple):
    """Something that happens when a moving figure's centre comes within `radius` of a point."""

    centre: Point
    radius: float
    spring: Callable[[], bool]
    """Called with the figure standing there. True stops the move."""


class Hooks:
    """Does nothing; override what you need. Hooks keep no state of their own: it lives in markers and tags.

    A piece that is handed in is as it then stands, so fetch it again from the referee after changing anything.
    """

    tactical = False
    """Whether its special actions pay only as part of a plan, so that a bot with none leaves them alone."""

    dark = False
    """Whether it keeps the daylight off the table, and shortens sight only by that."""

    def check_start(self, state: State) -> None:
        """Raise if a new game cannot be played by these rules."""

    def situation(self, ref: "Referee", piece: Piece) -> Iterable[Effect | Entry]:
        """Effects and clauses that the table puts on a figure. It must not ask for any figure's kit."""
        return ()

    def nullifies(self, ref: "Referee", piece: Piece) -> bool:
        """Whether a figure stands where no magic works. It must not ask for any figure's kit."""
        return False

    def sight_limit(self, ref: "Referee", piece: Piece) -> float | None:
        return None

    def seen_from(self, ref: "Referee", target: Piece | Point) -> float | None:
        """From how far off anyone can see something."""
        return None

    def sight_between(self, ref: "Referee", piece: Piece, target: Piece | Point) -> float | None:
        """A limit that depends both on who looks and on what at."""
        return None

    def check(self, ref: "Referee", piece: Piece, action: Action) -> None:
        """Raise `RuleViolation` to forbid an active figure's action."""

    def specials(self, ref: "Referee", piece: Piece) -> Iterable[Action]:
        """The special actions that an active figure can take now. They are legal just when they are listed."""
        return ()

    def special(self, ref: "Referee", piece: Piece, action: Action) -> None:
        """Carry out one of this object's `specials`, spending any action that it costs."""

    def barriers(self, ref: "Referee", piece: Piece) -> Iterable[tuple[Point, float]]:
        """Circles that a figure's centre cannot enter."""
        return ()

    def tripwires(self, ref: "Referee", piece: Piece) -> Iterable[Tripwire]:
        return ()

    def cuts_move_short(self, ref: "Referee", piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        """Give True, having moved the figure as far as it gets, to stop the last `moves` of its move actions."""
        return False

    def closed_edges(self, ref: "Referee") -> Iterable[str]:
        """Edges that nobody can leave by, whatever the scenario says."""
        return ()

    def encounter_table(self, ref: "Referee") -> str:
        """A value of the option `encounter_table`, to use in place of the core book's."""
        return ""

    def encounter_target(self, ref: "Referee") -> int:
        """The roll that brings a random encounter, which is then made only when a token is first picked up."""
        return 0

    def encounter_site(self, ref: "Referee", creatures: list[Figure], looting: bool) -> Point | None:
        """Where a random encounter appears, in place of a random edge."""
        return None

    def creature_acts(self, ref: "Referee", piece: Piece) -> bool:
        """Take an uncontrolled creature's next action for it and give True, or leave it to the usual steps."""
        return False

    def holds_back(self, ref: "Referee", piece: Piece) -> bool:
        """Whether an uncontrolled creature has to wait for a later phase."""
        return False

    def hunted(self, ref: "Referee", piece: Piece, seen: list[Piece]) -> list[Piece]:
        """Whom an uncontrolled creature would go for, of those that it sees. The nearest are first."""
        return seen

    def roams(self, ref: "Referee", piece: Piece) -> bool:
        """Take a creature's move for it and give True, or leave it to move at random."""
        return False

    def next_phase(self, ref: "Referee") -> bool:
        """Go on from a phase that is over and give True, or leave that to the usual order."""
        return False

    def initiative_bonus(self, ref: "Referee", player: int) -> int:
        return 0

    def initiative_rolled(self, ref: "Referee", player: int, natural: int) -> None:
        """`natural` is the player's first roll. The order of play is settled, and no phase has begun.

        Like `initiative_tied` and `rolled`, it comes only with a supplement on.
        """

    def initiative_tied(self, ref: "Referee") -> None:
        """Some players had to roll again."""

    def table_is_set(self, ref: "Referee") -> None:
        """The scenario has laid it out, and the players in `order` are about to place a token each."""

    def treasure_is_down(self, ref: "Referee") -> None:
        """Every token has been placed, and no edge has been chosen."""

    def game_begins(self, ref: "Referee") -> None:
        """Everyone has deployed."""

    def field_is_won(self, ref: "Referee", player: int | None) -> None:
        """No other player has a figure left, and what treasure remains is about to be shared out."""

    def game_ends(self, ref: "Referee") -> None:
        """The treasure has been shared out; awards can still be given."""

    def turn_begins(self, ref: "Referee") -> None: ...

    def phase_begins(self, ref: "Referee") -> None:
        """Any of the four, before it is settled who can activate with a spellcaster."""

    def phase_ends(self, ref: "Referee") -> None:
        """Any of the four. This comes between actions, so call `endings.check` after doing harm."""

    def creature_phase_begins(self, ref: "Referee") -> None: ...

    def turn_ends(self, ref: "Referee") -> None: ...

    def activation_begins(self, ref: "Referee", piece: Piece) -> None:
        """Its actions have been counted, and `activations.finish` takes them away."""

    def activation_ends(self, ref: "Referee", piece: Piece) -> None: ...

    def moved(self, ref: "Referee", piece: Piece, how: str) -> None:
        """A figure has come to rest after a "move", a "push", a "fall" or "magic"."""

    def pushed_back(self, ref: "Referee", piece: Piece, direction: Heading, inches: float) -> float:
        """How far the loser of a fight is still to be pushed, in place of so many inches."""
        return inches

    def gives_way(self, ref: "Referee", piece: Piece, inches: float) -> float:
        """How far a figure that is forced to move so many inches does."""
        return inches

    def wards_off(self, ref: "Referee", piece: Piece, enemy: Piece) -> bool:
        """Whether a figure stops an enemy that is about to force combat on it."""
        return False

    def shoved(self, ref: "Referee", piece: Piece, towards: Point, by: Piece | None) -> None:
        """A figure has been forced as far as it could go towards a point, which may be off the table."""

    def joined_combat(self, ref: "Referee", piece: Piece, foe: Piece) -> None: ...

    def forced(self, ref: "Referee", enemy: Piece, piece: Piece) -> None:
        """An enemy has forced combat on a figure."""

    def damaged(self, ref: "Referee", piece: Piece, by: Piece | None) -> None: ...

    def removed(self, ref: "Referee", piece: Piece, by: Piece | None) -> None:
        """A figure has fallen, left or vanished, as its fate says."""

    def exchanged(self, ref: "Referee", attacker: Piece, defender: Piece, winner: Winner) -> None:
        """An exchange is over, whoever has fallen. The pieces are as they were before it."""

    def fought(self, ref: "Referee", attacker: Piece, defender: Piece, winner: Winner) -> None:
        """Both still stand after an exchange."""

    def spell_declared(self, ref: "Referee", piece: Piece, spell: str) -> None:
        """A figure is about to roll for a spell."""

    def casting_begins(self, ref: "Referee", piece: Piece) -> None:
        """Each attempt at a spell, even out of turn, comes between this and `casting_ends`. Its effect comes after."""

    def casting_ends(self, ref: "Referee", piece: Piece) -> None: ...

    def diverts(self, use: "Use", marks: list[Mark], roll: int) -> list[Mark]:
        """Whom a spell with this Casting Roll falls on, in place of these."""
        return marks

    def deflects(self, ref: "Referee", target: Piece, facts: Iterable[str], by: Piece | None) -> Piece:
        """Whom a shot that is no magic's deed is made against, in place of its target."""
        return target

    def shot_landed(self, ref: "Referee", piece: Piece, load: Load, at: Point) -> None:
        """A figure's shot at a point has been rolled for, and is about to harm those that it has caught."""

    def breaks_fall(self, ref: "Referee", piece: Piece) -> bool:
        """Whether a figure is spared a harmful fall."""
        return False

    def spell_cast(self, ref: "Referee", piece: Piece) -> None:
        """A figure's spell has worked."""

    def spell_landed(self, ref: "Referee", use: "Use", targets: list[Piece]) -> None:
        """A spell has had its effect. `targets` are as they were before."""

    def detonated(self, ref: "Referee", spell: Spell, at: Point) -> None:
        """What a spell left on the table has gone off, perhaps in the middle of a move."""

    def follows(self, ref: "Referee", consequence: Consequence) -> None:
        """A trigger has left something to the table, and the action that it came in is over."""

    def rolled(self, ref: "Referee", piece: Piece, natural: int) -> None:
        """With a supplement on: a figure has made a Combat, Shooting, Casting or Stat Roll in the action just over."""

    def grasps(self, ref: "Referee", piece: Piece, token: Token) -> bool:
        """Whether an action spent on picking up a token succeeds."""
        return True

    def picked_up(self, ref: "Referee", piece: Piece, token: Token) -> None:
        """`token` is as it was before."""

    def dropped(self, ref: "Referee", piece: Piece, token: Token) -> None: ...

    def token_moved(self, ref: "Referee", token: Token, by: Piece) -> None:
        """Magic has moved a token. `token` is as it was before."""


class Scenario(Hooks):
    """The usual game. A scenario overrides what it changes."""

    name = "Standard"
    random_encounters = True
    """Whether that optional rule can apply."""
    crosses_deep_water = False
    """Whether warbands have to swim, so that their routes do not shun deep water."""
    favoured_treasure: tuple[str, ...] = ()
    density = 1.0
    """That of its ruins, when no table is given."""
    prizes: tuple[str, ...] = ()
    """The kinds of creature for which it gives experience in place of the usual, however they came."""

    def set_up(self, ref: "Referee") -> None:
        """Add terrain, creatures and the treasure that no player places."""
        ref.add_token(_on_top(ref), central=True)

    def treasure_placements(self, ref: "Referee") -> tuple["Placement", ...]:
        """Each player places one token by each of these in turn."""
        return Placement(near=_on_top(ref), within=8), Placement(from_edges=9)

    def treasure_placed(self, ref: "Referee", token: Token, player: int) -> None: ...

    def starting_places(self, ref: "Referee") -> tuple[str, ...]:
        """The edges or corners that players choose from."""
        return CORNERS if ref.corners else EDGES

    def edges_chosen(self, ref: "Referee") -> None: ...

    def deployment_zone(self, ref: "Referee", player: int) -> tuple[Point, float] | None:
        """A circle to deploy in, instead of the usual strip or corner."""
        return None

    def exits(self, ref: "Referee") -> tuple[str, ...]:
        """The edges by which figures can leave."""
        return EDGES

    def doorways(self, ref: "Referee") -> dict[str, Point]:
        """If figures can only leave by doorways, the middle of each by its edge."""
        return {}

    def repels_magic(self, ref: "Referee", piece: Piece, at: Point) -> bool:
        """Whether magic cannot move a figure to a place that it could walk to."""
        return False

    def is_rolled_for(self, token: Token) -> bool:
        """False for a token whose worth the scenario awards itself."""
        return True

    def treasure_to_come(self, ref: "Referee") -> bool:
        """Whether more tokens may yet appear, so that taking the last one does not end the game."""
        return False

    def counts_as_central(self, token: Token) -> bool:
        return token.central


def _on_top(ref: "Referee") -> Point:
    """The lowest place at the table's centre that is not inside terrain."""
    return next(iter(space.surfaces(ref.table, ref.centre.x, ref.centre.y, 0.0, 1.25)), ref.centre)


class Placement(NamedTuple):
    """Where a player may place a treasure token."""

    near: Point | None = None
    within: float = 0
    from_edges: float = 0
    apart: float = 6
    beyond: float = 0
    """The least distance from `near`."""
    near_home: bool = False
    """Whether it is meant to lie by a deployment zone, and so need not keep clear of the corners."""


EDGES = ("south", "north", "west", "east")
CORNERS = ("south_west", "north_east", "north_west", "south_east")
