"""What a spellcaster finds on gazing into a mirror."""

from collections.abc import Callable

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.game import harm, looking, selecting
from frostgrave_rules.game.magic import effects, fixtures
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.magic.uses import conjured
from frostgrave_rules.game.modules.conclave import looking_glass
from frostgrave_rules.game.modules.conclave.looking_glass import CRACKED, FLATTERS, FLATTERY_ROLL, POWER, note
from frostgrave_rules.game.modules.rows import leaving, row_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat

COMMON, WALK, LIGHT, _CRACK = "Common Mirror", "Mirror Walk", "Reflect Light", "Small Crack"
SOUL_TARGET, TRUTH_REACH = 12, 12.0
_SCHOOL = "Illusionist"
Power = Callable[[Referee, Piece, Piece], None]


def _for_later(ref: Referee, piece: Piece, mirror: Piece) -> None:
    """The mirror's tag is all that these need."""


def _crack(ref: Referee, piece: Piece, mirror: Piece) -> None:
    ref.tag(mirror.id, CRACKED)
    while (face := ref.roll(piece, "roll again for the mirror's power")) <= 3:
        pass
    _reveal(ref, piece, ref[mirror.id], face)


def _soul(ref: Referee, piece: Piece, mirror: Piece) -> None:
    put_under(ref, piece, "Clear Soul" if harm.test(ref, piece, Stat.WILL, SOUL_TARGET).passed else "Troubled Soul")


def _truth(ref: Referee, piece: Piece, mirror: Piece) -> None:
    at = looking_glass.place_of(ref, mirror)
    names = {each.name for each in ref.rules.content.spells if each.school == _SCHOOL}
    for each in selecting.near(ref, at, TRUTH_REACH):
        if Flag.ILLUSION in ref.kit(each).flags:
            harm.remove(ref, each, Fate.VANISHED)
        else:
            effects.end_all(ref, each, lambda lasting: not names.isdisjoint((lasting.name, lasting.counts_as)))
    for marker, spell in conjured(ref):
        if spell.school == _SCHOOL and marker.at and looking.apart(at, marker.at) <= TRUTH_REACH:
            fixtures.dismiss(ref, marker)


def _flatter(ref: Referee, piece: Piece, mirror: Piece) -> None:
    effect = new_effect(naming.lasting("Beauty", ref.rules.content)[0], FLATTERY_ROLL, caster=mirror.id)
    note(ref, mirror.id, FLATTERS, piece.id)
    effects.give(ref, piece, effect)


def _left(name: str, what: str) -> tuple[str, Power]:
    return name, leaving(f"{name} (mirror)", what)


ROWS: tuple[tuple[int, tuple[str, Power]], ...] = (
    (1, ("Mirror Monster", looking_glass.monster)),
    (2, (COMMON, _for_later)),
    (3, (_CRACK, _crack)),
    (4, ("Reflect on Your Soul", _soul)),
    (5, ("Reflections of Truth", _truth)),
    (8, _left("Highly Polished Surface", "its use as a Wizard Eye, and covering it.")),
    (9, _left("Mirror-gazing Secret", "its one casting of Reveal Secret, at a casting number of 6.")),
    (13, (WALK, _for_later)),
    (14, _left("Your Eyes are Mine", "Mind Control through it, at a casting number of 10.")),
    (16, ("Mirror, Mirror on the Wall", _flatter)),
    (17, (LIGHT, _for_later)),
    (20, _left("Reflect Magic", "turning five spells back on their casters, and the risk of shattering.")),
)


def _reveal(ref: Referee, piece: Piece, mirror: Piece, face: int) -> None:
    name, power = row_of(face, ROWS)
    ref.tell(mirror, f"shows its power: {name}")
    power(ref, piece, note(ref, mirror.id, POWER, name))


def gaze(ref: Referee, piece: Piece, mirror: Piece) -> None:
    _reveal(ref, piece, mirror, ref.roll(piece, "roll for the mirror's power"))
