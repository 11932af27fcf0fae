"""One magic mirror: what is known of it, and the bad luck of breaking it.

A mirror is an object that keeps its state in its tags. While it is carried it is off the table.
"""

from collections.abc import Callable

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import arriving, harm, placing
from frostgrave_rules.game.injuries import injure
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.modules.rows import leaving, row_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.table.terrain import Point

MIRROR, SOURCE = "Magic Mirror", "Mirrors"
HELD_BY, POWER, FLATTERS, CRACKED, GONE = "held by ", "power: ", "flatters ", "cracked", "gone"
REFLECTING = "Reflection of "
"""With its original's id, the source of a Mirror Monster."""
SHARDS, CUTS, CHAIN_ON, FLATTERY_ROLL = 3, 3, 3, 16


def intact(ref: Referee) -> list[Piece]:
    return [each for each in ref.pieces.values() if each.figure.type.name == MIRROR and GONE not in each.tags]


def noted(mirror: Piece, what: str) -> str:
    return next((tag.removeprefix(what) for tag in mirror.tags if tag.startswith(what)), "")


def note(ref: Referee, id: str, what: str, value: str) -> Piece:
    kept = [tag for tag in ref[id].tags if not tag.startswith(what)]
    return ref.change(id, tags=(*kept, *[what + value] * bool(value)))


def held_by(ref: Referee, piece: Piece) -> Piece | None:
    held: dict[str, Piece] | None = ref.memo.get("mirrors")
    if held is None:
        held = ref.memo["mirrors"] = {noted(each, HELD_BY): each for each in intact(ref)}
    return held.get(piece.id)


def place_of(ref: Referee, mirror: Piece) -> Point:
    return ref.pieces.get(noted(mirror, HELD_BY), mirror).at


def take_away(ref: Referee, id: str) -> None:
    ref.tag(id, GONE)
    harm.remove(ref, ref[id], Fate.VANISHED)


def monster(ref: Referee, piece: Piece, mirror: Piece) -> None:
    """It has its original's own stats and kit, but none of its wounds, spells or treasure."""
    traits = (*piece.figure.traits, naming.trait("Mirror Monster", ref.rules.content))
    copy = evolve(piece.figure, name="Mirror Monster", traits=traits, spells=(), effects=(), treasure=0)
    copy = evolve(copy, poisoned=False, permanent=False)
    copy = evolve(copy, health=starting_health(copy, ref.rules))
    at = placing.contact_with(ref, placing.new_piece(copy, place_of(ref, mirror), ref.rules), piece)
    arriving.appear(ref, copy, at or piece.at, source=REFLECTING + piece.id)


def shatter(ref: Referee, mirror: Piece, breaker: Piece | None) -> None:
    if GONE in ref[mirror.id].tags:
        return
    ref.tell(mirror, "shatters")
    take_away(ref, mirror.id)
    for marker in [each for each in ref.markers if each.bearer == mirror.id]:
        ref.remove_marker(marker)
    if ref.playing(admirer := noted(mirror, FLATTERS)):
        flattery = [it for it in ref[admirer].figure.effects if (it.name, it.caster) == ("Beauty", mirror.id)]
        effects.end(ref, ref[admirer], *flattery)
    if breaker and ref.playing(breaker.id):
        row_of(ref.roll(breaker, "roll for Bad Luck"), BAD_LUCK)(ref, ref[breaker.id], ref[mirror.id])


def _chain(ref: Referee, piece: Piece, mirror: Piece) -> None:
    for other in intact(ref):
        if GONE not in ref[other.id].tags and ref.roll(other, "roll for the chain reaction") <= CHAIN_ON:
            shatter(ref, other, piece)


def _shards(ref: Referee, piece: Piece, mirror: Piece) -> None:
    harm.attack(ref, piece, SHARDS, SOURCE)


def _forget(ref: Referee, piece: Piece, mirror: Piece) -> None:
    if not (known := piece.figure.spells):
        _shards(ref, piece, mirror)
        return
    rival = 0 if piece.side is None else (piece.side + 1) % len(ref.warbands)
    name = ref.ask(rival, "forget", f"which spell does {piece} forget?", tuple([it.spell.name for it in known]))
    ref.tell(piece, f"forgets {name}")
    harm.update(ref, evolve(piece.figure, spells=tuple([it for it in known if it.spell.name != name])))


def _maim(ref: Referee, piece: Piece, mirror: Piece) -> None:
    if not is_spellcaster(piece):
        harm.slay(ref, piece)
    elif injury := injure(ref, piece):
        ref.tag(piece.id, harm.AFFLICTED + injury.name)


BAD_LUCK: tuple[tuple[int, Callable[[Referee, Piece, Piece], None]], ...] = (
    (1, _chain),
    (3, monster),
    (7, _shards),
    (11, _forget),
    (16, leaving("Bad Luck", "the breaker's warband loses 20gc from each roll for gold after the game.")),
    (18, lambda ref, piece, mirror: harm.hurt(ref, piece, CUTS, SOURCE)),
    (20, _maim),
)
