"""Cases on the table: a position under `game`, and steps that `act` on it."""

from collections.abc import Callable
from typing import Any

from attrs import evolve, fields, frozen

from frostgrave_rules import _checks, game, warbands
from frostgrave_rules._reading import at
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.catalog.supplements import suppliers
from frostgrave_rules.chance.choices import Choices, ScriptedChoices
from frostgrave_rules.chance.dice import Dice, SeededDice
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import activations, machine, placing, turns
from frostgrave_rules.game.actions import Action, ActionKind, as_point
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.reporting import member_id
from frostgrave_rules.game.state import COLOURS, Phase, State
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.reports import GameReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.resolve.events import Event
from frostgrave_rules.storage.tables import Table, keyed, need_keys, tables
from frostgrave_rules.storage.terrain import typed_table

LOOK, SKIP = "look", "skip"
NAMES = (*[kind.value for kind in ActionKind], LOOK, SKIP)
KEYS = (*[field.name for field in fields(Action)[1:]], "times")

_GAME_KEYS = (
    "choices",
    "table",
    "scenario",
    "transports",
    "seed",
    "players",
    "corners",
    "bases",
    "levels",
    "secrets",
    "decoys",
    "pieces",
    "tokens",
    "phase",
    "active",
    "turn",
)
_PIECE_KEYS = ("id", "figure", "at", "player", "tags")
_TOKEN_KEYS = ("at", "carrier", "central", "touched")
_OUTSIDE_TURNS = (Phase.SET_UP, Phase.TREASURE, Phase.EDGES, Phase.DEPLOYMENT, Phase.OVER)
MOST_TIMES = 1000

Reader = Callable[[Any], Figure]


@frozen(kw_only=True, repr=False)
class Position(State):
    """A state, with what can be done in it and what it means for a campaign."""

    @property
    def legal(self) -> tuple[str, ...]:
        return tuple(map(str, game.legal_actions(self)))

    @property
    def legal_kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(action.kind.value for action in game.legal_actions(self)))

    @property
    def report(self) -> GameReport | None:
        return game.report(self) if self.over else None

    @property
    def rewards(self) -> tuple[int, ...]:
        """The experience that each player has been awarded."""
        earned = [(feat.player, feat.award.experience) for feat in self.feats if feat.award]
        return tuple(sum(more for who, more in earned if who == player) for player in range(len(self.warbands)))


def _position(state: State) -> Position:
    return Position(**{field.name: getattr(state, field.name) for field in fields(State)})


def act(name: str, state: State, given: Table, dice: Dice, choices: Choices | None) -> Position:
    given, events = dict(given), list[Event]()
    times = _checks.whole("times", given.pop("times", 1), 1, MOST_TIMES)
    if name == LOOK:
        keyed("a look", given, ())
        return _position(state)
    for _ in range(times):
        if name == SKIP:
            state = _skip(machine.referee(state, dice, choices), keyed("a skip", given, ("what", "figure")))
        else:
            state = game.apply(state, Action(name, **given), dice=dice, choices=choices)
        events += state.events
    return _position(evolve(state, events=tuple(events)))


def _skip(ref: Referee, given: Table) -> State:
    """Go straight to the start of a phase, or to one figure's activation, whatever else was due."""
    ref.activations = ()
    phase = _checks.member("phase", given.get("what", Phase.SOLDIER), Phase)
    if not ref.turn or ref.outcome or phase in _OUTSIDE_TURNS:
        raise BadArgument("a case can only skip from one part of a turn to another")
    turns.begin_phase(ref, phase)
    if "figure" in given:
        if not ref.playing(_checks.text("figure", given["figure"])):
            raise BadArgument(f"there is no figure {given['figure']!r} on the table")
        piece = ref.change(given["figure"], moves=0)
        ref.seat = len(ref.order) if piece.side is None else ref.order.index(piece.side)
        activations.begin(ref, piece)
    turns.settle(ref)
    return ref.frozen()


def opening(given: object, read: Reader, rules: Ruleset) -> State:
    """With no pieces, a new game between built-in warbands. With them, a turn in progress."""
    proper = keyed("game", given, _GAME_KEYS)
    players = _checks.whole("players", proper.get("players", 2), 1 if rules.options.solo else 2, len(COLOURS))
    bands = _warbands(proper, players, rules)
    table, scenario = typed_table(proper.get("table", {})), proper.get("scenario", "Standard")
    state = game.start(bands, table, scenario=scenario, corners=proper.get("corners", False), rules=rules)
    if "pieces" not in proper:
        if stray := [name for name in ("tokens", "phase", "active", "turn", "choices") if name in proper]:
            raise BadArgument(f"{stray[0]} is for a turn in progress, which needs pieces")
        return state
    script = ScriptedChoices([pair for each in tables("choices", proper.get("choices", [])) for pair in each.items()])
    ref = machine.referee(evolve(state, pieces=(), unmodelled=()), SeededDice(proper.get("seed", 0)), script)
    ref.order, ref.edges = tuple(range(players)), EDGES[:players]
    _populate(ref, proper, read)
    if script.remaining:
        raise BadArgument("choices has an answer that nothing asked for")
    ref.turn = _checks.whole("turn", proper.get("turn", 1), 1, 10_000)
    skip = {"what": proper.get("phase", Phase.SOLDIER)} | ({"figure": proper["active"]} if "active" in proper else {})
    return evolve(_skip(ref, skip), events=())


def _warbands(proper: Table, players: int, rules: Ruleset) -> list[Warband]:
    """Built-in ones, with what the case gives each player."""
    # Pieces take the members' place, so the case's own rules have no say in hiring those.
    hired_under = ruleset(rules.edition, books=suppliers(rules.books)) if "pieces" in proper else rules
    bands = [warbands.builtin(school, rules=hired_under) for school in rules.content.schools[:players]]
    for player, names in enumerate(_checks.several("bases", proper.get("bases", ()), players)):
        base, *resources = _checks.several("a base", names, 100) or [None]
        listed = tuple(naming.resource(name, rules.content) for name in resources)
        bands[player] = evolve(
            bands[player], base=naming.location(base, rules.content) if base else None, resources=listed
        )
    for player, names in enumerate(_checks.several("transports", proper.get("transports", ()), players)):
        listed = tuple(naming.resource(name, rules.content) for name in _checks.several("a transport", names, 100))
        bands[player] = evolve(bands[player], transport=listed)
    for player, level in enumerate(_checks.several("levels", proper.get("levels", ()), players)):
        bands[player] = evolve(bands[player], level=_checks.whole("a level", level, 0, 1000))
    for name in ("secrets", "decoys"):
        for player, count in enumerate(_checks.several(name, proper.get(name, ()), players)):
            castings: Table = {name: _checks.whole(name, count, 0, 10)}
            bands[player] = evolve(bands[player], interval=evolve(bands[player].interval, **castings))
    return bands


def _populate(ref: Referee, proper: Table, read: Reader) -> None:
    if "scenario" in proper:
        ref.scenario.set_up(ref)
        ref.scenario.edges_chosen(ref)
    for number, each in enumerate(_checks.several("pieces", tables("pieces", proper["pieces"]), 500), 1):
        with at(f"piece {number}"):
            _add_piece(ref, keyed("a piece", each, _PIECE_KEYS), read)
    # A game with no treasure is over, so one lies in the far corner unless the case has its own.
    spare = [] if ref.tokens else [{"at": [ref.table.width - 1, ref.table.depth - 1]}]
    for number, each in enumerate(_checks.several("tokens", tables("tokens", proper.get("tokens", spare)), 100), 1):
        with at(f"token {number}"):
            _add_token(ref, keyed("a token", each, _TOKEN_KEYS))
    ref.emit("game_begins")


def _add_piece(ref: Referee, given: Table, read: Reader) -> None:
    need_keys("it", given, ("id", "figure", "at"))
    id, where = _checks.text("id", given["id"]), as_point(given["at"])
    side = _checks.whole("player", given["player"], 0, len(ref.warbands) - 1) if "player" in given else None
    tags = tuple(_checks.text("a tag", tag) for tag in _checks.several("tags", given.get("tags", ()), 100))
    figure = evolve(read(given["figure"]), id=id, name=id, treasure=0)
    member = "" if side is None else id.removeprefix(member_id(side, ""))
    piece = placing.new_piece(figure, where, ref.rules, side=side, owner=side, tags=tags, member=member)
    if id in ref.pieces or not placing.can_stand(ref, piece, where):
        raise BadArgument(f"there is already a {id}" if id in ref.pieces else f"{id} cannot stand at {where}")
    ref.put(piece)


def _add_token(ref: Referee, given: Table) -> None:
    marks: Table = {name: _checks.switch(name, given.get(name, False)) for name in ("central", "touched")}
    if "carrier" not in given:
        where = as_point(given.get("at"))
        if is_off_table(ref, where):
            raise BadArgument(f"{where} is off the table")
        ref.add_token(where, **marks)
        return
    if not ref.playing(_checks.text("carrier", given["carrier"])):
        raise BadArgument(f"there is no figure {given['carrier']!r} to carry it")
    piece = ref[given["carrier"]]
    ref.add_token(piece.at, **marks | {"carrier": piece.id, "touched": True})
    ref.change(piece.id, figure=evolve(piece.figure, treasure=piece.figure.treasure + 1))


def headlines(state: State) -> Table:
    """What `diff` compares of a position."""
    found: Table = {"turn": state.turn, "phase": state.phase.value, "pieces.count": len(state.pieces)}
    for token in state.tokens:
        found[f"tokens.{token.id}.carrier"] = token.carrier
        found[f"tokens.{token.id}.secured_by"] = "none" if token.secured_by is None else token.secured_by
    for piece in state.pieces:
        values = {
            "fate": piece.fate.value,
            "at": [round(each, 2) for each in piece.at],
            "figure.health": piece.figure.health,
            "figure.poisoned": piece.figure.poisoned,
        }
        found |= {f"pieces.{piece.id}.{path}": value for path, value in values.items()}
    return found
