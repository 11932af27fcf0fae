"""Spellcaster Magazine's Weird Event Cards: each is a secret, to be played as any turn after the first begins."""

from collections.abc import Callable, Iterator

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import aftermath, arriving, combat, harm, looking, placing, selecting
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects, fixtures
from frostgrave_rules.game.magic.effects import condition, put_under
from frostgrave_rules.game.modules import casterless, displacing, hands, props
from frostgrave_rules.game.modules.conclave.night import GLOW
from frostgrave_rules.game.modules.features import Drifter
from frostgrave_rules.game.modules.rows import leaving
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import COLOURS, Marker, Piece, State, Token
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Terrain, TerrainKind

CARD, KEEP, DISGUISE = "weird_event", "keep", "echomite"
"""A card is a marker, hidden until it is played, with the card's own number."""
WRAITH, TERRIFIED, _HAS_SEEN = "The Wraith", "Maddened by the Wraith", "has seen the wraith"
BLACKOUT, BLACKOUT_SIGHT = 8, 4.0


def _chosen(ref: Referee, player: int, question: str, among: list[Piece], count: int = 3) -> list[Piece]:
    """Rivals are offered first, and the player's own last."""
    left = sorted(among, key=lambda each: (each.side == player, each.side is None))
    chosen: list[Piece] = []
    while left and len(chosen) < count:
        chosen.append(displacing.choose_figure(ref, player, question, left))
        left = [each for each in left if each.id != chosen[-1].id]
    return chosen


def _wraith(ref: Referee, player: int) -> None:
    arriving.bring(ref, "Wraith", harm.resting_place(ref, ref.centre), WRAITH)
    for piece in selecting.still_there(ref, members(ref)):
        _look_for_wraith(ref, piece)


def _look_for_wraith(ref: Referee, piece: Piece) -> None:
    """A soldier rolls once in a game."""
    if piece.side is None or piece.figure.type.kind is not FigureKind.SOLDIER or _HAS_SEEN in piece.tags:
        return
    if any(each.source == WRAITH and looking.sees(ref, piece, each) for each in ref.on_table):
        piece = ref.tag(piece.id, _HAS_SEEN)
        if not harm.test(ref, piece, Stat.WILL, 20, name="Will Roll against the wraith").passed:
            casterless.madden(ref, piece, TERRIFIED)


def _falling_stones(ref: Referee, player: int) -> None:
    for piece in selecting.still_there(ref, selecting.exposed(ref)):
        if not harm.test(ref, piece, Stat.MOVE, 14, name="Move Roll against the stones").passed:
            put_under(ref, piece, "Dodging Stones")
    for piece in selecting.still_there(ref, _chosen(ref, player, "whom does a stone hit?", selecting.exposed(ref))):
        harm.attack(ref, piece, 2, "Falling Stones")


def _free_tokens(ref: Referee) -> list[str]:
    return [each.id for each in ref.tokens if each.loose and not each.held]


def _echomite(ref: Referee, player: int) -> None:
    id = ref.ask(player, "token", "which token is the echomite?", tuple(_free_tokens(ref)))
    ref.add_marker(DISGUISE, player=player, hidden=True, number=[each.id for each in ref.tokens].index(str(id)))


class WanderingFire(Drifter):
    name = "Wandering Fire"

    def turn_ends(self, ref: Referee) -> None:
        if inches := ref.rules.options.wandering_fire_drifts:
            self.drift(ref, inches)
        elif ref.marked(self.kind):
            ref.list_unmodelled([f"{self.name}: the source does not say how far it drifts. Set wandering_fire_drifts."])

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        harm.hurt(ref, piece, 4, self.name)


_FIRES = WanderingFire()


def _doorways(ref: Referee) -> dict[str, Terrain]:
    fixed = [part for marker in ref.markers for part in marker.terrain]
    holes = [each for each in ref.table.terrain if each.kind is TerrainKind.HOLE and each not in fixed]
    return {str(each.at): each for each in holes if fixtures.walls_at(ref, each.at)}


def _portcullis(ref: Referee, player: int) -> None:
    doorways = _doorways(ref)
    props.take_off(ref, ref.choose(player, "place", "which doorway is sealed?", doorways))
    props.make_room(ref)
    ref.list_unmodelled(["The Portcullis: here it is part of the wall, so it blocks sight and can be crumbled."])


def _trial(ref: Referee, player: int) -> None:
    ref.list_unmodelled(["The Trial: the penalties for failing it, which the source lacks."])
    for side in range(len(ref.warbands)):
        for piece in _chosen(ref, player, "who stands trial?", [each for each in members(ref) if each.side == side]):
            harm.test(ref, piece, Stat.WILL, 18, name="Will Roll for the trial")


def _drop_it(ref: Referee, player: int) -> None:
    for piece in [each for each in members(ref) if each.figure.treasure]:
        if ref.ask(piece, "drop", "drop the treasure?", (True, False)):
            harm.drop_treasure(ref, piece)
        else:
            ref.list_unmodelled(["Drop It: the damage risked by keeping treasure, which the source lacks."])


def _blackout(ref: Referee, player: int) -> None:
    for piece in selecting.still_there(ref, ref.on_table):
        effects.end_all(ref, piece, lambda lasting: GLOW in (lasting.name, lasting.counts_as))


def _null_wave(ref: Referee, player: int) -> None:
    casterless.end_every_spell(ref)
    for piece in selecting.still_there(ref, [each for each in ref.on_table if Flag.CASTS in ref.kit(each).flags]):
        if not harm.test(ref, piece, Stat.WILL, 14, name="Will Roll against the null wave").passed:
            harm.hurt(ref, piece, 2, "Null Wave")


DECK: dict[str, Callable[[Referee, int], None]] = {
    WRAITH: _wraith,
    "Falling Stones": _falling_stones,
    "The Echomite": _echomite,
    "Wandering Fire": lambda ref, player: _FIRES.lay(ref, 3),
    "The Portcullis": _portcullis,
    "The Trial": _trial,
    "Drop It": _drop_it,
    "Blackout": _blackout,
    "The Swarm": leaving("The Swarm", "all that it does, as the source gives it no attack and no move."),
    "Null Wave": _null_wave,
}
_NEEDS: dict[str, Callable[[Referee], object]] = {"The Echomite": _free_tokens, "The Portcullis": _doorways}


def _holders(holder: str, players: int) -> list[int]:
    return [each for each in range(players) if holder in (COLOURS[each].lower(), "everyone")]


def _is_dark(ref: Referee) -> bool:
    return any((each.number, each.turn, each.hidden) == (BLACKOUT, ref.turn, False) for each in ref.marked(CARD))


class WeirdEvents(Hooks):
    def check_start(self, state: State) -> None:
        if not _holders(holder := state.rules.options.weird_events, len(state.warbands)):
            raise RuleViolation("Weird Events", f"a game of {len(state.warbands)} players has no {holder} one")

    def turn_begins(self, ref: Referee) -> None:
        if not ref.marked(CARD):
            holders = _holders(ref.rules.options.weird_events, len(ref.warbands))
            hands.deal(ref, CARD, holders, len(DECK), "draw of a Weird Event Card")
        for card in [each for each in ref.marked(CARD) if each.hidden and ref.turn > 1]:
            name = list(DECK)[card.number - 1]
            assert card.player is not None
            if name in _NEEDS and not _NEEDS[name](ref):
                continue
            if ref.ask(card.player, CARD, "play the Weird Event Card?", (KEEP, name), advice=name) != KEEP:
                ref.change_marker(card.id, hidden=False, turn=ref.turn)
                ref.tell(card.player, f"plays {name}")
                DECK[name](ref, card.player)
                aftermath.between_actions(ref)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _look_for_wraith(ref, piece)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        for each in selecting.still_there(ref, ref.on_table if piece.source == WRAITH else ()):
            effects.end_named(ref, each, TERRIFIED)

    def grasps(self, ref: Referee, piece: Piece, token: Token) -> bool:
        disguise = next((each for each in ref.marked(DISGUISE) if ref.tokens[each.number].id == token.id), None)
        if disguise is None:
            return True
        ref.remove_marker(disguise)
        ref.change_token(token.id, lost=True)
        demon = placing.new_piece(arriving.fresh("Echomite", ref.rules), token.at, ref.rules)
        brought = arriving.bring(ref, "Echomite", placing.contact_with(ref, demon, piece) or token.at, "The Echomite")
        if brought and any(each.id == piece.id for each in ref.foes(ref[brought.id])):
            combat.exchange(ref, ref[brought.id], ref[piece.id])
        return False

    def sight_limit(self, ref: Referee, piece: Piece) -> float | None:
        return BLACKOUT_SIGHT if _is_dark(ref) else None

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if _is_dark(ref):
            yield condition("Blackout", ref.rules)


HOOKS = (WeirdEvents(), _FIRES)
