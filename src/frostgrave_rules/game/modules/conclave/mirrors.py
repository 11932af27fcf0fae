"""The Mirrors: they can be carried, gazed into, walked through and broken."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, arriving, creatures, engaging, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition, put_under
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.modules.conclave import looking_glass as glass
from frostgrave_rules.game.modules.conclave import mirror_powers
from frostgrave_rules.game.modules.conclave.looking_glass import HELD_BY, MIRROR, POWER, REFLECTING, SOURCE, noted
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.resolve.events import Consequence, Event
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table.terrain import Point

LIFT, SET_DOWN, GAZE, WALK = "lift mirror", "set down mirror", "gaze into mirror", "mirror walk"
REACH, WORTH, CRACK_GIVES_ON = 1.0, 40, 4
_BREAKS, _CLEAR_OF = "mirror_breaks", 0.5


def _within_reach(ref: Referee, piece: Piece) -> list[Piece]:
    standing = [it for it in glass.intact(ref) if ref.playing(it.id) and looking.apart(piece, it) <= REACH + TOUCHING]
    return [*standing, *filter(None, [glass.held_by(ref, piece)])]


def _beside(ref: Referee, piece: Piece, at: Point) -> Point | None:
    """Not in contact with what is there, which would be combat."""
    return next(placing.places_round(ref, piece, at, piece.radius + props.PROP_RADIUS + _CLEAR_OF, ref.centre), None)


def _way_in(ref: Referee, piece: Piece) -> Piece | None:
    return next((it for it in _within_reach(ref, piece) if noted(it, POWER) == mirror_powers.WALK), None)


def _ways(ref: Referee, piece: Piece) -> Iterator[tuple[str, Piece]]:
    near, held = _within_reach(ref, piece), glass.held_by(ref, piece)
    if held and _beside(ref, held, piece.at):
        yield SET_DOWN, held
    elif not held and Flag.NO_TREASURE not in ref.kit(piece).flags:
        yield from ((LIFT, each) for each in near)
    if is_spellcaster(piece):
        yield from ((GAZE, each) for each in near if not noted(each, POWER))
        if way_in := _way_in(ref, piece):
            others = [each for each in glass.intact(ref) if each not in (way_in, held)]
            yield from ((WALK, each) for each in others if _beside(ref, piece, glass.place_of(ref, each)))


def _walk(ref: Referee, piece: Piece, way_out: Piece) -> None:
    way_in, at = _way_in(ref, piece), _beside(ref, piece, glass.place_of(ref, way_out))
    assert way_in and at
    ref.tell(placing.place(ref, piece, at), f"steps out of {way_out} at {at}", "move")
    engaging.land(ref, piece.id)
    if glass.CRACKED in way_in.tags and ref.roll(way_in, "roll for the crack") <= CRACK_GIVES_ON:
        glass.shatter(ref, way_in, piece)


def _breaks_later(ref: Referee, mirror: Piece, by: Piece | None) -> None:
    """Once the action is over, since its resolver may still hold the breaker."""
    who = ref.who(mirror)
    ref.chance.note(Consequence(kind=_BREAKS, who=who, by=ref.who(by) if by else who, source=SOURCE, text="breaks"))


def _rolled_one(ref: Referee, piece: Piece) -> bool:
    rolls = [it for it in ref.chance.log if isinstance(it, Event) and (it.who.id, it.what) == (piece.id, "Combat Roll")]
    return bool(rolls) and sum(rolls[-1].dice) == 1


def _is_false_member(piece: Piece) -> bool:
    """A Mirror Monster keeps its original's type, but counts as a creature for experience."""
    return piece.source.startswith(REFLECTING) and piece.side is None and piece.figure.type.kind != "creature"


def _carry_off(ref: Referee, piece: Piece, mirror: Piece) -> None:
    glass.take_away(ref, mirror.id)
    if noted(mirror, POWER) == mirror_powers.COMMON:
        ref.award(piece.side, f"securing {mirror}", gold=WORTH)


class Mirrors(Hooks):
    def game_begins(self, ref: Referee) -> None:
        placed = len(glass.intact(ref))
        for at in props.places(ref, "mirror", ref.rules.options.mirrors - placed):
            arriving.bring(ref, MIRROR, at, SOURCE)

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if mirror := glass.held_by(ref, piece):
            yield condition("Carrying a Mirror", ref.rules)
            if noted(mirror, POWER) == mirror_powers.LIGHT:
                yield condition("Reflecting Light", ref.rules)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        """To touch a mirror is to be in combat with it, which does not keep a figure from these."""
        unopposed = all(each.figure.type.name == MIRROR for each in ref.foes(piece))
        if unopposed and not activations.refusal(ref, piece, Cost.ACTION, in_combat=True):
            for what, mirror in _ways(ref, piece):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=what, target=mirror.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        mirror = ref[action.target]
        if action.what == LIFT:
            ref.tell(piece, f"lifts {mirror}")
            ref.change(glass.note(ref, mirror.id, HELD_BY, piece.id).id, fate=Fate.VANISHED)
        elif action.what == SET_DOWN:
            ref.tell(piece, f"sets down {mirror}")
            ref.change(glass.note(ref, mirror.id, HELD_BY, "").id, fate=Fate.PLAYING, at=_beside(ref, mirror, piece.at))
        elif action.what == GAZE:
            mirror_powers.gaze(ref, piece, mirror)
        else:
            _walk(ref, piece, mirror)

    def exchanged(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        loser = {Winner.ATTACKER: defender, Winner.DEFENDER: attacker}.get(winner)
        if loser and (mirror := glass.held_by(ref, loser)) and _rolled_one(ref, loser):
            _breaks_later(ref, mirror, loser)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if mirror := glass.held_by(ref, piece):
            if piece.fate is Fate.LEFT:
                _carry_off(ref, piece, mirror)
            else:
                _breaks_later(ref, mirror, None)
        elif piece.figure.type.name == MIRROR and glass.GONE not in piece.tags:
            _breaks_later(ref, piece, by)
        if by and piece.fate is Fate.FALLEN and by.source == REFLECTING + piece.id and ref.playing(by.id):
            put_under(ref, by, "Triumphant Reflection")
        if by and by.side is not None and piece.fate is Fate.FALLEN and _is_false_member(piece):
            ref.feat(by.side, "kill", piece.id)

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == _BREAKS and consequence.by:
            glass.shatter(ref, ref[consequence.who.id], ref.pieces.get(consequence.by.id))

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        """A Mirror Monster goes for its original."""
        original = piece.source.removeprefix(REFLECTING)
        return original != piece.source and creatures.stalk(ref, piece, original)

    def game_ends(self, ref: Referee) -> None:
        for piece in ref.on_table if ref.outcome and not ref.outcome.truncated else ():
            if mirror := glass.held_by(ref, piece):
                _carry_off(ref, piece, mirror)


HOOKS = (Mirrors(),)
