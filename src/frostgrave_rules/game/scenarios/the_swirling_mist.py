"""The Swirling Mist: short sight, mist tokens to spend, and white gorillas to set on the enemy."""

from collections.abc import Iterator
from functools import partial
from math import dist

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, harm, looking, objectives, placing, siting
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios import _figures, _rewards
from frostgrave_rules.game.selecting import is_spellcaster, members
from frostgrave_rules.game.state import Marker, Piece, Token
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.mutations import MutationFlag

GORILLA, MIST, GORILLAS = "White Gorilla", "mist tokens", "gorillas in hand"
PART, CONCENTRATE, LOST, NOBODY = "part the mist", "concentrate", "lost in the mist", "nobody"
SIGHT, CLEAR_SIGHT, LOST_TARGET, CONCENTRATE_TARGET, GORILLA_FROM = 10.0, 24.0, 18, 8, 6.0


class TheSwirlingMist(Scenario):
    name = "The Swirling Mist"
    density = 2.0
    prizes = (GORILLA,)

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, 2, ref.centre)
        central = ref.add_token(ref.centre, central=True)
        for at in siting.square(ref, 6):
            ref.add_token(siting.footing(ref, at))
        _figures.bring_beside(ref, GORILLA, central)
        for player in range(len(ref.warbands)):
            ref.add_marker(MIST, player=player, number=6)
            ref.add_marker(GORILLAS, player=player, number=2)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def sight_limit(self, ref: Referee, piece: Piece) -> float | None:
        if piece.figure.type.name == GORILLA or MutationFlag.FOG_SIGHT in ref.kit(piece).flags:
            return None
        activation = activations.of(ref, piece)
        return CLEAR_SIGHT if activation and PART in activation.tags else SIGHT

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        activation = activations.of(ref, piece)
        if activation is None or piece.side is None:
            return
        if not activation.taken and PART not in activation.tags and _stock(ref, MIST, piece.side).number:
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=PART)
        if is_spellcaster(piece):
            yield from objectives.offer(ref, piece, CONCENTRATE)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activation = activations.of(ref, piece)
        assert activation and piece.side is not None
        if action.what == PART:
            activations.tag(ref, piece, PART)
            _spend_mist(ref, piece.side)
            return
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.WILL, CONCENTRATE_TARGET, name="Will Roll for a mist token").passed:
            _add(ref, MIST, piece.side, 1)

    def turn_ends(self, ref: Referee) -> None:
        for player in ref.order:
            if _stock(ref, MIST, player).number:
                _mislead(ref, player)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if LOST in piece.tags:
            ref.tell(ref.untag(piece.id, LOST), f"is {LOST}")
            activations.finish(ref, piece)

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        for player in ref.order if piece.side is not None else ():
            if player != piece.side and _stock(ref, GORILLAS, player).number and _loose_gorilla(ref, player, piece):
                return

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        _rewards.award_kill(ref, piece, by, GORILLA, 20)


def _stock(ref: Referee, kind: str, player: int) -> Marker:
    return ref.marked(kind)[player]


def _add(ref: Referee, kind: str, player: int, more: int) -> None:
    stock = _stock(ref, kind, player)
    ref.change_marker(stock.id, number=stock.number + more)


def _spend_mist(ref: Referee, player: int) -> None:
    _add(ref, MIST, player, -1)
    ref.award(player, "spending a mist token", once=False, experience=5)


def _mislead(ref: Referee, player: int) -> None:
    soldiers = [each for each in members(ref) if each.side != player and not is_spellcaster(each)]
    if not soldiers:
        return
    advice = max(soldiers, key=lambda each: (LOST not in each.tags, each.figure.treasure)).id
    answers = (NOBODY, *[each.id for each in soldiers])
    chosen = str(ref.ask(player, "mist", "Spend a mist token to mislead whom?", answers, advice=advice))
    if chosen != NOBODY:
        _spend_mist(ref, player)
        if not harm.test(ref, ref[chosen], Stat.WILL, LOST_TARGET, name="Will Roll against the mist").passed:
            ref.tag(chosen, LOST)


def _loose_gorilla(ref: Referee, player: int, finder: Piece) -> bool:
    gorilla, band = placing.new_piece(figure(GORILLA, rules=ref.rules), finder.at, ref.rules), members(ref)
    places = [
        at
        for at in sorted(siting.sites(ref), key=partial(dist, finder.at))
        if all(looking.apart(gorilla.body._replace(at=at), each) >= GORILLA_FROM for each in band)
        and placing.is_vacant(ref, gorilla, at)
    ]
    if not places or not ref.ask(player, "gorilla", "Place a white gorilla?", (True, False)):
        return False
    _add(ref, GORILLAS, player, -1)
    at = siting.choose_site(ref, player, "gorilla_site", "Where does the white gorilla go?", places)
    _figures.bring(ref, GORILLA, at)
    return True


SCENARIO = TheSwirlingMist()
