"""A game as it stands between two actions."""

from enum import StrEnum
from importlib import import_module

from attrs import frozen

from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.reports import Award
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.resolve.events import Event
from frostgrave_rules.table.terrain import Body, Point, Table, Terrain

COLOURS = ("Red", "Blue", "Green", "Gold")


class Phase(StrEnum):
    """Where a game has got to."""

    SET_UP = "set_up"
    TREASURE = "treasure"
    EDGES = "edges"
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    WIZARD = "wizard"
    APPRENTICE = "apprentice"
    SOLDIER = "soldier"
    CREATURE = "creature"
    END_OF_TURN = "end_of_turn"
    OVER = "over"


class Fate(StrEnum):
    """Whether a figure is on the table, and if not, why."""

    WAITING = "waiting"
    PLAYING = "playing"
    FALLEN = "fallen"
    LEFT = "left"
    VANISHED = "vanished"  # gone, but not by being hurt


@frozen(kw_only=True, cache_hash=True)
class Piece:
    """A figure in a game."""

    figure: Figure
    at: Point
    """Where it is, or last was."""
    fate: Fate = Fate.PLAYING
    side: int | None = None
    """The player that it fights for now; None if it is uncontrolled."""
    owner: int | None = None
    """The player that it fights for when no spell controls it."""
    member: str = ""
    """Its id in the warband that brought it."""
    summoner: str = ""
    """The id of the figure that brought it onto the table."""
    source: str = ""
    """The spell or rule that did."""
    radius: float = 0.5
    height: float = 1.25
    activated: bool = False
    moves: int = 0
    """The move actions that it has taken this turn."""
    tags: tuple[str, ...] = ()
    """What a spell or a scenario has to remember about it."""
    turn_tags: tuple[str, ...] = ()
    """Likewise, until the end of the turn."""

    @property
    def id(self) -> str:
        """Its figure's id, by which actions name it."""
        return self.figure.id

    @property
    def body(self) -> Body:
        """The space that it fills."""
        return Body(self.at, self.radius, self.height)

    def __str__(self) -> str:
        return self.figure.name


@frozen(kw_only=True, cache_hash=True)
class Token:
    """A treasure token."""

    id: str
    at: Point
    central: bool = False
    carrier: str = ""
    secured_by: int | None = None
    lost: bool = False
    touched: bool = False
    """Whether it has ever been picked up."""
    held: str = ""
    """What keeps it from being picked up or moved, if anything."""
    tags: tuple[str, ...] = ()

    @property
    def in_play(self) -> bool:
        """Whether it is still on the table, carried or not."""
        return self.secured_by is None and not self.lost

    @property
    def loose(self) -> bool:
        """Whether it is lying on the table."""
        return self.in_play and not self.carrier


@frozen(kw_only=True, cache_hash=True)
class Marker:
    """Something that a spell or a scenario has put on the table, or has to remember."""

    id: str
    kind: str
    at: Point | None = None
    radius: float = 0.0
    caster: str = ""
    player: int | None = None
    turn: int = 0
    """The turn in which it was made."""
    number: int = 0
    facing: float = 0.0
    bearer: str = ""
    """The figure that it is on, and goes about with."""
    to: Point | None = None
    """Its far end, if it is a line."""
    terrain: tuple[Terrain, ...] = ()
    """What it adds to the table for as long as it lasts."""
    fades_on: tuple[int, ...] | None = None
    """In place of its spell's; with no rolls listed, none is made."""
    uncounted: bool = False
    """Whether it is outside its caster's limit."""
    throws: float = 0.0
    """How far its blast throws figures."""
    hidden: bool = False
    """Whether it is a secret from every player but `player`."""
    objective: bool = False
    """Whether it must be reached to free or reveal treasure; by `player` alone, if that is set."""


@frozen(kw_only=True, cache_hash=True)
class Activation:
    """A figure's activation, while it lasts."""

    figure: str
    actions: int
    """How many are left."""
    not_moving: int
    """How many of those can be something other than movement."""
    taken: int = 0
    must_move: bool = False
    """In a group activation, until it has made or waived its move."""
    moved: bool = False
    shots: int = 0
    spells: int = 0
    charged: tuple[str, ...] = ()
    """The figures that it has moved into combat with."""
    tags: tuple[str, ...] = ()


@frozen(kw_only=True, cache_hash=True)
class Extra:
    """An activation that a spell allows out of the usual order."""

    figure: str
    phase: Phase
    last: bool = False
    """Whether it comes at the end of the phase, rather than in its player's part of it."""
    actions: int | None = None
    effect: str = ""
    """The id of the effect on its figure that it lasts as long as."""


@frozen(kw_only=True, cache_hash=True)
class Feat:
    """Something that counts after the game: a "cast", a "harmful_failure", a "kill" or an "award".

    A rival whom the wizard fells in person is a "soldier_kill", an "apprentice_kill" or a "wizard_kill".
    """

    player: int
    kind: str
    what: str = ""
    award: Award | None = None


@frozen(kw_only=True, cache_hash=True)
class Outcome:
    """How a game ended."""

    why: str
    treasure: tuple[int, ...]
    """The tokens that each player secured."""
    winner: int | None
    truncated: bool = False
    """Whether the turn limit stopped it, which is no result."""


@frozen(kw_only=True, repr=False)
class State:
    """A game between two actions. Players are numbered from 0, and called Red, Blue, Green and Gold."""

    rules: Ruleset
    scenario: str
    warbands: tuple[Warband, ...]
    corners: bool = False
    table: Table
    """With whatever spells have added to it."""
    pieces: tuple[Piece, ...]
    """Every figure that has been in the game."""
    tokens: tuple[Token, ...] = ()
    markers: tuple[Marker, ...] = ()
    edges: tuple[str, ...] = ()
    """Where each player starts; "" until it has chosen."""
    turn: int = 0
    phase: Phase = Phase.SET_UP
    player: int | None = None
    """Whose action is next; None when the next step needs no player, or the game is over."""
    order: tuple[int, ...] = ()
    """The players in the order that they take this phase."""
    seat: int = 0
    """How many of `order` have finished it."""
    followers: tuple[str, ...] = ()
    """The soldiers who began this phase near their spellcaster, and have yet to activate."""
    led: int = 0
    activations: tuple[Activation, ...] = ()
    extras: tuple[Extra, ...] = ()
    feats: tuple[Feat, ...] = ()
    serial: int = 0
    """The last number given to a marker or a creature."""
    outcome: Outcome | None = None
    events: tuple[Event, ...] = ()
    """What happened in the last step."""
    unmodelled: tuple[str, ...] = ()
    """Rules that have come into this game but that the engine did not apply."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.outcome is not None

    @property
    def on_table(self) -> tuple[Piece, ...]:
        """The figures that are in play."""
        return tuple([piece for piece in self.pieces if piece.fate is Fate.PLAYING])

    def piece(self, name: str) -> Piece:
        """The piece with this id or name."""
        wanted = checked_key("figure", name)
        for piece in self.pieces:
            if wanted in (key(piece.id), key(piece.figure.name)):
                return piece
        raise unknown("figure in this game", name, [piece.id for piece in self.pieces])

    def explain(self) -> str:
        """What happened in the last step, a line each."""
        return "\n".join(map(str, self.events))

    def _repr_svg_(self) -> str:
        # Drawing stands above the state, so it is found by name.
        return str(import_module("frostgrave_rules.game").svg(self))

    def __repr__(self) -> str:
        return f"<State {self.scenario}: turn {self.turn}, {self.phase}, {len(self.on_table)} figures>"
