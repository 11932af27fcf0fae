"""Blood Legacy's Ambush Cards: each player holds a secret hand, and can play one card in a turn."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import aftermath, endings, looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules import hands
from frostgrave_rules.game.modules.ambush_cards import cards
from frostgrave_rules.game.modules.ambush_cards.cards import DECK
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Phase, Piece, State
from frostgrave_rules.model.entries import Entry, Status
from frostgrave_rules.model.sheets import gap
from frostgrave_rules.resolve import deeds
from frostgrave_rules.table import sight
from frostgrave_rules.table.terrain import TerrainKind

CARD, KEEP = "ambush_card", "keep"
"""A card is a marker, hidden until it is played, whose number is its place in the deck from 1."""
_FOR_ONE_TURN, _TRANSPARENCY = "Incredible Noise", "Transparency"


def _card(marker: Marker) -> cards.Card:
    return DECK[marker.number - 1]


def _played(ref: Referee) -> list[Marker]:
    return [each for each in ref.markers if each.kind == CARD and not each.hidden]


def _deal(ref: Referee) -> None:
    players = list(range(len(ref.warbands))) * ref.rules.options.ambush_cards
    hands.deal(ref, CARD, players, len(DECK), "draw of an Ambush Card")


def _offer(ref: Referee, player: int, moments: tuple[str, ...]) -> None:
    hand = [each for each in ref.marked(CARD) if each.player == player]
    if any(not each.hidden and each.turn == ref.turn for each in hand):
        return
    due = {_card(each).name: each for each in hand if each.hidden and _card(each).when in moments}
    aims = {name: found for name, each in due.items() if (found := _card(each).aims(ref, player))}
    if not aims:
        return
    question = f"{moments[0]}: play an Ambush Card?"
    # Little is at stake in the first turn, when the warbands are far apart.
    name = str(ref.ask(player, CARD, question, (KEEP, *aims), advice=next(iter(aims)) if ref.turn > 1 else KEEP))
    if name != KEEP:
        _play(ref, player, due[name], aims[name])


def _play(ref: Referee, player: int, marker: Marker, aims: cards.Aims) -> None:
    card = _card(marker)
    aim = str(ref.ask(player, "ambush_target", f"play {card.name} on what?", tuple(aims)))
    ref.change_marker(marker.id, hidden=False, turn=ref.turn)
    ref.tell(player, f"plays the {card.entry} on {aim}", "action")
    entry = condition(card.entry, ref.rules)
    ref.list_unmodelled([gap(entry)] if entry.status is not Status.RESOLVED else [])
    card.play(ref, player, aims[aim])
    aftermath.between_actions(ref)


def _moment(ref: Referee, *moments: str) -> None:
    for player in ref.order:
        _offer(ref, player, moments)


def _is_shot(ref: Referee, action: Action) -> bool:
    if action.kind is ActionKind.CAST:
        return deeds.shoots(naming.spell(action.what, ref.rules.content).magic)
    return action.kind is ActionKind.SHOOT


class AmbushCards(Hooks):
    def check_start(self, state: State) -> None:
        if all(spell.name != "Blink" for spell in state.rules.content.spells):
            raise RuleViolation("Ambush Cards", "they cast second edition's spells, which these rules do not have")
        players, each = len(state.warbands), state.rules.options.ambush_cards
        if players * each > len(DECK):
            raise RuleViolation("Ambush Cards", f"{players} players cannot each draw {each} of the {len(DECK)} cards")

    def treasure_is_down(self, ref: Referee) -> None:
        _deal(ref)

    def turn_begins(self, ref: Referee) -> None:
        if not ref.marked(CARD):  # a position that was set out in the middle of a game
            _deal(ref)
        _moment(ref, cards.TURN_START)

    def phase_begins(self, ref: Referee) -> None:
        _moment(ref, cards.PHASE_START, *[cards.CREATURES_START] * (ref.phase is Phase.CREATURE))

    def phase_ends(self, ref: Referee) -> None:
        played = _played(ref)
        _moment(ref, cards.PHASE_END)
        if _played(ref) != played:
            endings.check(ref)

    def turn_ends(self, ref: Referee) -> None:
        _moment(ref, cards.TURN_END)
        for marker in ref.marked(cards.FOG):
            if ref.turn - marker.turn + 1 >= cards.FOG_TURNS:
                fixtures.dismiss(ref, marker)

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        for marker in _played(ref):
            entry = condition(_card(marker).entry, ref.rules)
            if entry.clauses and (_card(marker).name != _FOR_ONE_TURN or marker.turn == ref.turn):
                yield entry

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if any(_card(each).name == _TRANSPARENCY for each in _played(ref)) and _is_shot(ref, action):
            solid = tuple([each for each in ref.table.terrain if each.kind is not TerrainKind.FOG])
            target = ref.pieces.get(action.target) or action.at
            if target and not sight.sees(evolve(ref.table, terrain=solid), piece.body, looking.body_of(target)):
                raise RuleViolation(_TRANSPARENCY, f"{piece} can see {target}, but terrain stops the shot")


HOOKS = (AmbushCards(),)
