"""A state opened up for the length of one step: it is changed in place, and then frozen again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import hypot
from operator import attrgetter
from typing import Any, TypeVar

from attrs import evolve, fields

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.chance.dice import D20, Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.game import gaps
from frostgrave_rules.game.hooks import Hooks, Scenario
from frostgrave_rules.game.kits import Kit, kit_of, situated
from frostgrave_rules.game.state import COLOURS, Fate, Feat, Marker, Piece, State, Token
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import NOWHERE, Figure, Situation
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.reports import Award
from frostgrave_rules.resolve.events import Consequence, Event
from frostgrave_rules.table import space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point, Terrain

T = TypeVar("T")

TOUCHING = 0.004
"""Bases this close are in contact."""
_IN_A_WARBAND = Situation(controlled=True)
_PLAYING = Fate.PLAYING  # finding a member of an enum is slow
_COPIED = [field.name for field in fields(State) if field.name not in ("scenario", "pieces", "events")]
_copied = attrgetter(*_COPIED)
_OUT_OF_REACH = frozenset([Flag.UNSEEN, Flag.UNTOUCHABLE])


class Referee:
    """It has the fields of `State`, with pieces by id. Pieces are values, so fetch one again after a change.

    `foes`, `felt` and `kit` speak of a figure as it now stands, however old the piece that names it.
    """

    def __init__(self, state: State, scenario: Scenario, hooks: tuple[Hooks, ...], chance: Chance) -> None:
        self.rules, self.warbands, self.corners, self.table = state.rules, state.warbands, state.corners, state.table
        self.tokens, self.markers, self.edges = state.tokens, state.markers, state.edges
        self.turn, self.phase, self.order, self.seat = state.turn, state.phase, state.order, state.seat
        self.followers, self.led, self.extras = state.followers, state.led, state.extras
        self.activations, self.feats, self.serial = state.activations, state.feats, state.serial
        self.player, self.outcome, self.unmodelled = state.player, state.outcome, state.unmodelled
        self.pieces = {piece.figure.id: piece for piece in state.pieces}
        self.scenario, self.hooks, self.chance = scenario, hooks, chance
        self._state, self._hooked = state, _overriding(hooks)
        self._felt: dict[str, Figure] = {}
        self._kits: dict[str, Kit] = {}
        self._foes: dict[str, list[Piece]] = {}
        self._on_table: list[Piece] | None = None
        self.trail: list[Leg] = []  # the way that the last figure to move has come
        self.memo: dict[object, Any] = {}  # what rules and hooks have worked out from the table as it stands

    def frozen(self) -> State:
        return State(
            **dict(zip(_COPIED, _copied(self), strict=True)),
            scenario=self._state.scenario,
            pieces=tuple(self.pieces.values()),
            events=tuple([entry for entry in self.chance.log if isinstance(entry, Event)]),
        )

    # Pieces

    def __getitem__(self, id: str) -> Piece:
        return self.pieces[id]

    @property
    def on_table(self) -> list[Piece]:
        if self._on_table is None:
            self._on_table = [piece for piece in self.pieces.values() if piece.fate is _PLAYING]
        return self._on_table

    def playing(self, id: str) -> bool:
        return id in self.pieces and self.pieces[id].fate is _PLAYING

    def put(self, piece: Piece) -> Piece:
        self.pieces[piece.figure.id] = piece
        self.forget()
        return piece

    def change(self, id: str, **changes: Any) -> Piece:
        return self.put(evolve(self.pieces[id], **changes))

    def tag(self, id: str, *tags: str) -> Piece:
        return self.change(id, tags=(*self.pieces[id].tags, *tags))

    def tag_for_turn(self, id: str, *tags: str) -> Piece:
        return self.change(id, turn_tags=(*self.pieces[id].turn_tags, *tags))

    def untag(self, id: str, *gone: str) -> Piece:
        """Of either sort."""
        piece = self.pieces[id]
        tags, turn_tags = [tuple([tag for tag in each if tag not in gone]) for each in (piece.tags, piece.turn_tags)]
        return self.change(id, tags=tags, turn_tags=turn_tags)

    def forget(self) -> None:
        """Drop what was worked out from the table as it stood."""
        self._felt, self._kits, self._foes, self._on_table, self.memo = {}, {}, {}, None, {}

    def enemies(self, piece: Piece) -> list[Piece]:
        if self.rules.options.solo:
            return [other for other in self.on_table if not self.allied(piece, other)]
        return [other for other in self.on_table if other.side != piece.side]

    def allied(self, piece: Piece, other: Piece) -> bool:
        """Whether two figures are on one side, as the warbands of a co-operative game are."""
        return piece.side == other.side or (self.rules.options.solo and None not in (piece.side, other.side))

    def others(self, piece: Piece) -> list[Piece]:
        id = piece.figure.id
        return [other for other in self.on_table if other.figure.id != id]

    def foes(self, piece: Piece) -> list[Piece]:
        """The enemies that a figure is in combat with."""
        if (id := piece.figure.id) not in self._foes:
            piece = self.pieces.get(id, piece)
            (x, y, _), side, reach = piece.at, piece.side, piece.radius + TOUCHING
            self._foes[id] = [
                other
                for other in self.on_table
                if other.side != side
                and hypot(other.at[0] - x, other.at[1] - y) <= reach + other.radius
                and self._engaged(piece, other)
            ]
        return self._foes[id]

    def _engaged(self, piece: Piece, other: Piece) -> bool:
        level = -piece.height < piece.at.z - other.at.z < other.height
        level = level and not self.allied(piece, other)
        return level and _OUT_OF_REACH.isdisjoint(self.kit(piece).flags | self.kit(other).flags)

    # What the table does to a figure

    def felt(self, piece: Piece) -> Figure:
        """The figure to hand to a resolver. Hand what comes back to `harm.update`."""
        if (id := piece.figure.id) not in self._felt:
            if id not in self.pieces:  # one that is only being tried for size, and has no id of its own yet
                return situated(piece.figure, self._situation(piece))
            self._felt[id] = situated(self.pieces[id].figure, self._situation(self.pieces[id]))
        return self._felt[id]

    def kit(self, piece: Piece) -> Kit:
        if (id := piece.figure.id) not in self._kits:
            if id not in self.pieces:
                return kit_of(self.felt(piece), self.rules)
            self._kits[id] = kit_of(self.felt(piece), self.rules)
        return self._kits[id]

    def _situation(self, piece: Piece) -> Situation:
        found: list[Effect | Entry] = []
        for hooks in self._hooked["situation"]:
            found += hooks.situation(self, piece)
        if piece.member and piece.owner is not None:
            warband = self.warbands[piece.owner]
            if (features := warband.features) and not warband.ragged:
                found += [feature for feature in features if feature.clauses]
        if self.in_deep_water(piece):
            found.append(naming.lasting("Deep Water", self.rules.content)[0])
        null_field = False
        for hooks in self._hooked["nullifies"]:
            null_field |= hooks.nullifies(self, piece)
        if not found and not null_field:
            return NOWHERE if piece.side is None or piece.figure.permanent else _IN_A_WARBAND
        effects = tuple([each for each in found if isinstance(each, Effect)])
        entries = tuple([each for each in found if isinstance(each, Entry)])
        return Situation(effects=effects, entries=entries, controlled=piece.side is not None, null_field=null_field)

    def in_deep_water(self, piece: Piece) -> bool:
        return space.is_deep(self.table, piece.at)

    def hooked(self, name: str) -> tuple[Hooks, ...]:
        """Those of the hooks that have anything to say to this."""
        return self._hooked[name]

    def emit(self, name: str, *arguments: object) -> None:
        for hooks in self.hooked(name):
            getattr(hooks, name)(self, *arguments)

    # Tokens and markers

    @property
    def centre(self) -> Point:
        return Point(self.table.width / 2, self.table.depth / 2)

    @property
    def exits(self) -> tuple[str, ...]:
        """The edges by which figures can leave."""
        closed = [edge for hooks in self.hooked("closed_edges") for edge in hooks.closed_edges(self)]
        return tuple([edge for edge in self.scenario.exits(self) if edge not in closed])

    def next_id(self, kind: str) -> str:
        self.serial += 1
        return f"{kind}-{self.serial}"

    def add_token(self, at: Point, **more: Any) -> Token:
        token = Token(id=f"treasure-{len(self.tokens) + 1}", at=at, **more)
        self.tokens += (token,)
        return token

    def token(self, id: str) -> Token | None:
        for token in self.tokens:
            if token.id == id:
                return token
        return None

    def change_token(self, id: str, **changes: Any) -> None:
        self.tokens = tuple([evolve(token, **changes) if token.id == id else token for token in self.tokens])

    def carried_by(self, piece: Piece) -> list[Token]:
        return [token for token in self.tokens if token.carrier == piece.figure.id and token.in_play]

    def add_marker(self, kind: str, **more: Any) -> Marker:
        marker = Marker(id=self.next_id(kind), kind=kind, turn=self.turn, **more)
        self.markers += (marker,)
        self.add_terrain(*marker.terrain)
        return marker

    def marked(self, kind: str) -> list[Marker]:
        return [marker for marker in self.markers if marker.kind == kind]

    def change_marker(self, id: str, **changes: Any) -> None:
        self.markers = tuple([evolve(each, **changes) if each.id == id else each for each in self.markers])
        self.forget()

    def remove_marker(self, marker: Marker) -> None:
        """Its terrain goes with it; call `falling.settle_all` if anyone may have been standing on that."""
        self.markers = tuple([each for each in self.markers if each.id != marker.id])
        if marker.terrain:
            kept = list(self.table.terrain)
            for each in marker.terrain:
                kept.remove(each)
            self.table = evolve(self.table, terrain=tuple(kept))
        self.forget()

    def add_terrain(self, *terrain: Terrain) -> None:
        if terrain:
            self.table = evolve(self.table, terrain=self.table.terrain + terrain)
        self.forget()

    # Dice, decisions and the log

    def who(self, subject: Piece | int | str | None) -> Who:
        """A figure, a player, something else by its name, or the table itself."""
        if isinstance(subject, Piece):
            return Who(name=subject.figure.name, id=subject.figure.id)
        return (
            Who(name=COLOURS[subject], role="player") if isinstance(subject, int) else Who(name=subject or "The table")
        )

    def roll(self, subject: Piece | int | str | None, why: str, sides: int = D20.sides) -> int:
        who = self.who(subject)
        (face,) = self.chance.throw(Die(1, sides), who, why)
        self.chance.note(Event(kind="roll", who=who, what=why, dice=(face,), value=face))
        return face

    def pick(self, subject: Piece | int | str | None, why: str, among: int) -> int:
        """One of so many at random, counted from 0."""
        return self.roll(subject, why, among) - 1 if among > 1 else 0

    def draw(self, subject: Piece | int | str | None, why: str, among: Sequence[T]) -> T:
        return among[self.pick(subject, why, len(among))]

    def choose(self, subject: Piece | int, kind: str, question: str, named: Mapping[str, T]) -> T:
        """One of some things, by the answers that name them."""
        return named[str(self.ask(subject, kind, question, tuple(named)))]

    def ask(self, subject: Piece | int, kind: str, question: str, answers: tuple[Answer, ...], **more: Any) -> Answer:
        """The first answer is the default, and the advice unless that is given."""
        player = subject.side if isinstance(subject, Piece) else subject
        more = {"default": answers[0], "advice": answers[0], "player": player} | more
        return self.chance.choose(
            Decision(kind=kind, who=self.who(subject), question=question, answers=answers, **more)
        )

    def tell(self, subject: Piece | int | str | None, what: str, kind: str = "note") -> None:
        self.chance.note(Event(kind=kind, who=self.who(subject), what=what))

    def named_rolls(self) -> list[Event]:
        """The Combat, Shooting, Casting and Stat Rolls of this step. Only these are written with a capital."""
        rolls = [each for each in self.chance.log if isinstance(each, Event) and each.kind == "roll"]
        return [each for each in rolls if " Roll" in each.what and each.who.id in self.pieces]

    def consequences(self, *, of_triggers: bool = False) -> Iterator[Consequence]:
        """Take from the log what resolvers have left for the table. What triggers leave waits for the action's end."""
        log = self.chance.log
        found = [entry for entry in log if isinstance(entry, Consequence) and (entry.by is not None) == of_triggers]
        if found:
            log[:] = [entry for entry in log if entry not in found]
        return iter(found)

    def admit(self, rule: str) -> None:
        """A standing rule has come into play: list it as unmodelled, if this edition's is only a stand-in."""
        self.list_unmodelled(gaps.of_rule(self.rules, rule))

    def list_unmodelled(self, rules: Iterable[str]) -> None:
        self.unmodelled = tuple(dict.fromkeys((*self.unmodelled, *rules)))

    def feat(self, player: int, kind: str, what: str = "") -> None:
        self.feats += (Feat(player=player, kind=kind, what=what),)

    def award(self, player: int | None, why: str, *, once: bool = True, **rewards: Any) -> None:
        """Give a player experience, gold or treasure: by default, only once for the same reason."""
        if player is None or (once and any(each.player == player and each.what == why for each in self.feats)):
            return
        self.feats += (Feat(player=player, kind="award", what=why, award=Award(why=why, **rewards)),)
        self.tell(player, f"earns a reward: {why}", "award")


@cache
def _overriding(hooks: tuple[Hooks, ...]) -> dict[str, tuple[Hooks, ...]]:
    return {
        name: tuple(each for each in hooks if getattr(type(each), name) is not method)
        for name, method in vars(Hooks).items()
        if callable(method)
    }
