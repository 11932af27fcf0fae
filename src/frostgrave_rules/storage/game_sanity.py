"""Refuses a game whose parts do not agree, which would otherwise fail in some later step."""

from collections import Counter
from collections.abc import Iterable

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import RollRequest
from frostgrave_rules.chance.tape import answered
from frostgrave_rules.errors import BadArgument, DiceError, RuleViolation
from frostgrave_rules.game import creatures, pausing, turns
from frostgrave_rules.game.hooks import CORNERS, EDGES
from frostgrave_rules.game.machine import referee
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.starting import SMALLEST_TABLE
from frostgrave_rules.game.state import COLOURS, Fate, Phase, State
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.table import ruins
from frostgrave_rules.table.terrain import Point, Table

_SETTING_UP = (Phase.TREASURE, Phase.EDGES, Phase.DEPLOYMENT)
_TURN = (Phase.WIZARD, Phase.APPRENTICE, Phase.SOLDIER, Phase.CREATURE)
_OVERHANG = 1.0


def _need(holds: object, what: str) -> None:
    if not holds:
        raise BadArgument(what)


def table(value: Table, _: Ruleset) -> None:
    ruins.checked(value)


def state(value: State, rules: Ruleset) -> None:
    _need(value.rules.edition == rules.edition, f"its rules are {value.rules.edition}, but its figures {rules.edition}")
    _checks.whole("the number of warbands", len(value.warbands), 1 if value.rules.options.solo else 2, len(COLOURS))
    _need(min(value.table.width, value.table.depth) >= SMALLEST_TABLE, "its table is too small for a game")
    for check in (_names, _players, _pieces, _tokens, _markers, _progress):
        check(value)
    _need(value.player == _to_act(referee(value)), f"it cannot be for player {value.player} to act")


def _once(what: str, ids: Iterable[str]) -> None:
    for id, count in Counter(ids).items():
        _need(id and count == 1, f"{count} {what} have the id {shown(id)}")


def _names(game: State) -> None:
    _once("things on the table", [each.id for part in (game.pieces, game.tokens, game.markers) for each in part])
    _once("activations", [each.figure for each in game.activations])
    named = [*game.followers, *[each.figure for part in (game.activations, game.extras) for each in part]]
    named += filter(None, [each.summoner for each in game.pieces] + [each.caster for each in game.markers])
    known = {piece.id for piece in game.pieces}
    for id in named:
        _need(id in known, f"it names the figure {shown(id)}, which is not among its pieces")
    for id in [each.id for each in game.markers] + [each.id for each in game.pieces if each.source]:
        number = id.rpartition("-")[2]
        _need(not number.isdecimal() or int(number[:12]) <= game.serial, f"serial is too low for {shown(id)}")


def _players(game: State) -> None:
    named = [game.player, *game.order, *[each.secured_by for each in game.tokens]]
    named += [each.player for each in game.markers] + [each.player for each in game.feats]
    named += [player for piece in game.pieces for player in (piece.side, piece.owner)]
    for player in [*named, game.outcome.winner if game.outcome else None]:
        _need(player is None or 0 <= player < len(game.warbands), f"there is no player {player}")
    _need(len(game.edges) == len(game.warbands), "edges must have an entry for each player")
    for edge in game.edges:
        _need(edge in ("", *EDGES, *CORNERS), f"{shown(edge)} is no edge or corner")


def _is_on(table: Table, at: Point) -> bool:
    return all(
        -_OVERHANG <= it <= most + _OVERHANG for it, most in zip(at, (table.width, table.depth, 1000), strict=True)
    )


def _pieces(game: State) -> None:
    for piece in game.pieces:
        _checks.number(f"the radius of {piece.id}", piece.radius, 0.01, 12)
        _checks.number(f"the height of {piece.id}", piece.height, 0.01, 24)
        _need(piece.moves >= 0, f"{piece.id} cannot have made {piece.moves} moves")
        if piece.fate is Fate.PLAYING:
            _need(piece.figure.health, f"{piece.id} is in play with no Health")
            _need(_is_on(game.table, piece.at), f"{piece.id} is in play, but off the table")


def _tokens(game: State) -> None:
    carried = Counter(token.carrier for token in game.tokens if token.carrier)
    for token in game.tokens:
        ends = bool(token.carrier) + token.lost + (token.secured_by is not None)
        _need(ends <= 1, f"{token.id} can be only one of carried, lost and secured")
        _need(not token.in_play or _is_on(game.table, token.at), f"{token.id} is in play, but off the table")
    for piece in game.on_table:
        count = carried.pop(piece.id, 0)
        agree = count == piece.figure.treasure or game.over
        _need(agree, f"{piece.id} has {piece.figure.treasure} treasure, but carries {count} of the tokens")
    _need(not carried, f"a token is carried by {shown(min(carried, default=''))}, which is not on the table")


def _markers(game: State) -> None:
    added = Counter(each for marker in game.markers for each in marker.terrain)
    _need(added <= Counter(game.table.terrain), "a marker has terrain that the table has not")


def _progress(game: State) -> None:
    phase, players = game.phase, list(range(len(game.warbands)))
    _need(game.over == (phase is Phase.OVER), "a game has an outcome when it is over, and only then")
    _need(not game.outcome or len(game.outcome.treasure) == len(players), "treasure must have an entry for each player")
    _need(min(game.turn, game.led, game.serial) >= 0, "turn, led and serial cannot be below 0")
    _checks.whole("seat", game.seat, 0, len(game.order) - (phase in _SETTING_UP))
    if phase in (Phase.EDGES, Phase.DEPLOYMENT, *_TURN):
        _need(sorted(game.order) == players, "order must list each player once")
    if phase is Phase.EDGES:
        chosen = [bool(game.edges[player]) for player in game.order]
        _need(chosen == [seat < game.seat for seat in players], "edges must be those of the players who have chosen")
    elif phase is Phase.DEPLOYMENT:
        _need(all(game.edges), "each player needs an edge to deploy on")
    playing = {piece.id for piece in game.on_table}
    for each in game.activations:
        _need(phase in _TURN and each.figure in playing, f"{each.figure} cannot be active now")
        _need(min(each.actions, each.taken, each.shots, each.spells) >= 0, f"{each.figure} has a count below 0")


def _to_act(ref: Referee) -> int | None:
    if ref.phase is Phase.TREASURE:
        most = len(ref.scenario.treasure_placements(ref)) * len(ref.warbands)
        _need(len(ref.order) <= most, "order has more treasure to place than the scenario has")
    if ref.phase in _SETTING_UP:
        return ref.order[ref.seat]
    if ref.phase not in _TURN:
        return None
    if ref.activations:
        return ref[ref.activations[0].figure].side
    must, may = turns.due(ref)
    _need(must or may or (ref.phase is Phase.CREATURE and creatures.waiting(ref)), "nobody is left to act in its phase")
    return (must + may)[0].side if must or may else None


def paused(value: pausing.Paused, _: Ruleset) -> None:
    try:
        again = pausing.replayed(value)
    except (DiceError, RuleViolation) as error:
        raise BadArgument(str(error)) from None
    same = isinstance(again, pausing.Paused) and _gist(again.question) == _gist(value.question)
    _need(same, "its action and its tape do not lead to its question")


def _gist(question: RollRequest | Decision) -> object:
    """A question without its wording, which may change from one version to the next."""
    return answered(question, 0), (question.answers, question.player) if isinstance(question, Decision) else None
