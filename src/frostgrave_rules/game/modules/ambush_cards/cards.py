"""The 24 cards: when each can be played, on what, and what it does."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from math import dist, hypot
from typing import Any, NamedTuple

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import arriving, bounds, harm, looking, placing, selecting
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import CORNERS, EDGES
from frostgrave_rules.game.magic import effects, fixtures, undoing
from frostgrave_rules.game.magic.uses import conjured
from frostgrave_rules.game.modules import casterless, displacing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster, members
from frostgrave_rules.game.siting import choose_place, sites
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

TURN_START, PHASE_START, CREATURES_START = "the turn begins", "the phase begins", "the Creature phase begins"
PHASE_END, TURN_END = "the phase ends", "the turn ends"
SOURCE, FOG, FOG_TURNS = "Ambush Card", "ambush_fog", 3
RESHUFFLED, WIND_TARGET, WIND_PUSH = 6, 15, 2.0

Aims = Mapping[str, Any]


class Card(NamedTuple):
    name: str
    when: str
    aims: Callable[[Referee, int], Aims] = lambda ref, player: {"the table": None}
    """What it can be played on, by the answers that name them. With nothing, it cannot be played."""
    play: Callable[[Referee, int, Any], None] = lambda ref, player, aim: None

    @property
    def entry(self) -> str:
        """Its name in the catalog, where a spell or a creature may have its own."""
        return f"{self.name} Card"


def _from_rivals(ref: Referee, player: int, at: Point) -> float:
    return min([dist(at, each.at) for each in ref.on_table if each.side not in (player, None)], default=0.0)


def _entrances(name: str, count: int, ways: tuple[str, ...], clear: float, ref: Referee, player: int) -> Aims:
    """The places for so many creatures at each corner or edge, or else anywhere. Those near a rival come first."""
    piece, band = placing.new_piece(arriving.fresh(name, ref.rules), ref.centre, ref.rules), members(ref)

    def is_clear(at: Point) -> bool:
        return all(looking.apart(piece.body._replace(at=at), each) >= clear for each in band)

    found: dict[str, list[Point]] = {} if ways else {str(at): [at] for at in sites(ref)}
    found = {said: at for said, at in found.items() if is_clear(at[0]) and placing.can_stand(ref, piece, at[0])}
    for way in ways:
        home = harm.resting_place(ref, bounds.on_the_table(ref, bounds.home(ref, way), piece.radius))
        if (first := placing.room_for(ref, piece, home)) and is_clear(first):
            beside = filter(is_clear, placing.places_round(ref, piece, first, 2 * piece.radius, ref.centre))
            places = [first, *[at for _, at in zip(range(count - 1), beside, strict=False)]]
            found |= {way: places} if len(places) == count else {}
    return dict(sorted(found.items(), key=lambda each: _from_rivals(ref, player, each[1][0])))


def _creatures(name: str, when: str, ways: tuple[str, ...], clear: float = 0, count: int = 1, card: str = "") -> Card:
    def play(ref: Referee, player: int, places: list[Point]) -> None:
        for at in places:
            arriving.bring(ref, name, at, SOURCE)

    return Card(card or name, when, partial(_entrances, name, count, ways, clear), play)


def _figures(which: Callable[[Referee, Piece], object]) -> Callable[[Referee, int], Aims]:
    """Rivals come first, and the player's own last."""

    def aims(ref: Referee, player: int) -> Aims:
        found = [it for it in selecting.figures(ref) if Flag.UNTOUCHABLE not in ref.kit(it).flags and which(ref, it)]
        return {each.id: each for each in sorted(found, key=lambda each: (each.side == player, each.side is None))}

    return aims


def _casts_nothing(ref: Referee, piece: Piece) -> bool:
    return not (is_spellcaster(piece) or Flag.CASTS in ref.kit(piece).flags)


def _is_soldier(ref: Referee, piece: Piece) -> bool:
    return piece.side is not None and _casts_nothing(ref, piece)


def _cast(ref: Referee, player: int, name: str, roll: int, piece: Piece) -> dict[str, Consequence]:
    spell = naming.spell(name, ref.rules.content)
    return casterless.cast(ref, SOURCE, spell, roll, piece, friendly=piece.side == player)


def _bones(ref: Referee, player: int, piece: Piece) -> None:
    _cast(ref, player, "Bones of the Earth", 14, piece)


def _blink(ref: Referee, player: int, piece: Piece) -> None:
    if (move := _cast(ref, player, "Blink", 16, piece).get("move")) and ref.playing(piece.id):
        with displacing.all_at_once(ref):
            placing.shove(ref, piece, looking.random_heading(ref, piece), move.inches or 0, over=space.STEP)


def _round(ref: Referee, start: Point, inches: float) -> Iterator[Point]:
    """A place, and those on its level or below within so far of it where a figure can stand, an inch apart."""
    yield start
    for east, north in product(range(-int(inches), int(inches) + 1), repeat=2):
        at = Point(start.x + east, start.y + north)
        if 0 < hypot(east, north) <= inches and not is_off_table(ref, at):
            yield from [it for it in space.surfaces(ref.table, at.x, at.y, 0.5, 1.25) if it.z <= start.z][-1:]


def _shift_token(ref: Referee, player: int, id: str, start: Point, inches: float) -> None:
    """The default is the place furthest from any rival."""
    places = sorted(_round(ref, start, inches), key=lambda at: -_from_rivals(ref, player, at))
    displacing.put_token(ref, id, choose_place(ref, player, f"where does {id} go?", places))


def _fools_gold(ref: Referee, player: int, piece: Piece) -> None:
    tokens = ref.carried_by(piece)
    if move := _cast(ref, player, "Fool's Gold", 16, piece).get("move_treasure"):
        for token in tokens:
            _shift_token(ref, player, token.id, piece.at, move.inches or 0)


def _reshuffle(ref: Referee, player: int, aim: None) -> None:
    for token in [each for each in ref.tokens if each.loose and not each.held]:
        _shift_token(ref, player, token.id, token.at, RESHUFFLED)


def _dart(name: str, bonus: int, facts: tuple[str, ...], ref: Referee, player: int, piece: Piece) -> None:
    harm.attack(ref, piece, bonus, name, (Fact.SHOT, *facts))


def _spells_in_play(ref: Referee, player: int) -> Aims:
    """What rivals have cast comes first."""
    borne = [(piece, effect) for piece, effect in effects.in_play(ref) if undoing.is_spell(effect.lasting)]
    found: list[tuple[bool, str, object]] = [
        (ref.pieces.get(it.caster, piece).owner == player, f"{it} on {piece.id}", (piece, it)) for piece, it in borne
    ]
    found += [(marker.player == player, marker.id, marker) for marker, _ in conjured(ref)]
    return {name: aim for _, name, aim in sorted(found, key=lambda each: each[0])}


def _dispel(ref: Referee, player: int, aim: Marker | tuple[Piece, Effect]) -> None:
    if isinstance(aim, Marker):
        fixtures.dismiss(ref, aim)
    else:
        effects.end(ref, *aim)
    undoing.lapse_extras(ref)
    effects.shed_treasure(ref)


def _fog_sites(ref: Referee, player: int) -> Aims:
    return {str(at): at for at in sorted(sites(ref), key=lambda at: dist(at, ref.centre))}


def _angle(ref: Referee, player: int, what: str, below: int) -> float:
    angles = tuple(range(0, below, 15))
    return float(ref.ask(player, "direction", f"{what} how many degrees anticlockwise from east?", angles))


def _fog(ref: Referee, player: int, at: Point) -> None:
    bank = Terrain(
        kind=TerrainKind.FOG, at=at, length=6.0, width=1.0, height=3.0, angle=_angle(ref, player, "lay it", 180)
    )
    ref.tell(ref.add_marker(FOG, terrain=(bank,)).id, f"appears at {at}", "arrival")


def _spells(ref: Referee, player: int) -> Aims:
    """Those that rivals know come first."""
    known = [it.spell for piece in ref.on_table if piece.side != player for it in piece.figure.spells]
    return {spell.name: spell for spell in (*known, *ref.rules.content.spells)}


def _draining_word(ref: Referee, player: int, spell: Any) -> None:
    """It is kept on a figure, as a cast one is, but on none whose own it would replace."""
    word = new_effect(naming.lasting("Draining Word", ref.rules.content)[0], USUAL_CASTING_ROLL, spell=spell)
    free = [it for it in ref.pieces.values() if all(each.lasting.id != word.lasting.id for each in it.figure.effects)]
    if bearer := min(free, key=lambda each: (each.owner != player, bool(each.figure.spells)), default=None):
        ref.change(bearer.id, figure=lay(bearer.figure, word, ref.rules))


def _wind(ref: Referee, player: int, aim: None) -> None:
    x, y, _ = looking.bearing(_angle(ref, player, "it blows towards", 360))
    with displacing.all_at_once(ref):
        for piece in sorted(selecting.figures(ref), key=lambda each: -each.at.x * x - each.at.y * y):
            if ref.playing(piece.id) and not harm.test(ref, piece, Stat.MOVE, WIND_TARGET).passed:
                placing.shove(ref, piece, (x, y, 0.0), WIND_PUSH, over=space.STEP)


DECK = (
    _creatures("Zombie Troll", TURN_START, CORNERS),
    _creatures("Spectre", TURN_START, CORNERS),
    _creatures("Frost Wraith", TURN_START, CORNERS),
    _creatures("Blood-drinker Bat", TURN_END, (), clear=3),
    _creatures("Mist-Walker", TURN_END, (), clear=6),
    _creatures("Armoured Skeleton", TURN_END, EDGES, clear=3, count=2, card="Armoured Skeletons"),
    _creatures("Zombie", CREATURES_START, CORNERS, card="Zombies"),
    _creatures("Skeleton", CREATURES_START, EDGES),
    Card(
        "Bones of the Earth", TURN_START, _figures(lambda _, it: it.side is not None and it.at.z <= space.STEP), _bones
    ),
    Card("Dispel", PHASE_END, _spells_in_play, _dispel),
    Card("Bone Dart", PHASE_END, _figures(_is_soldier), partial(_dart, "Bone Dart", 5, ())),
    Card("Blink", PHASE_END, _figures(_casts_nothing), _blink),
    Card("Fool's Gold", TURN_START, _figures(lambda _, it: it.figure.treasure), _fools_gold),
    Card("Fog", PHASE_START, _fog_sites, _fog),
    Card("Draining Word", TURN_START, _spells, _draining_word),
    Card("Poison Dart", PHASE_END, _figures(_casts_nothing), partial(_dart, "Poison Dart", 3, (Fact.POISON,))),
    Card("Rising Mist", PHASE_END),
    Card("Shimmering Air", PHASE_END),
    Card("Creeping Dread", TURN_START),
    Card("Transparency", PHASE_START),
    Card("Mystic Dampening", PHASE_START),
    Card("Illusionary Reshuffle", TURN_START, play=_reshuffle),
    Card("Mystic Wind", TURN_END, play=_wind),
    Card("Incredible Noise", TURN_START),
)
"""In the source's order. What lasts is in the clauses of a card's entry."""
