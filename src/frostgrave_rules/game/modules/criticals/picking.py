"""The choices that a critical leaves to a player in the middle of a casting."""

from collections.abc import Callable, Iterator, Sequence
from math import hypot

from frostgrave_rules.game import looking
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point

NO = "no"
ANGLES = tuple(range(0, 360, 360 // looking.DIRECTIONS))
_HEADROOM = 1.25


def opponent(ref: Referee, player: int | None) -> int | None:
    """A random one, of those who still have a figure."""
    sides = {each.owner for each in ref.pieces.values() if each.fate in (Fate.PLAYING, Fate.WAITING)}
    rivals = [each for each in range(len(ref.warbands)) if each != player and each in sides]
    return ref.draw(player, "roll for which opponent", rivals) if rivals else None


def spot(
    ref: Referee,
    chooser: Piece | int,
    what: str,
    origin: Point,
    allowed: Callable[[Point], bool],
    *,
    most: float | None = None,
    optional: bool = False,
) -> Point | None:
    """A place, picked as whole inches from a point, then a direction, then a height if there are several."""

    def places(inches: int, angle: int) -> Iterator[Point]:
        at = looking.along(origin, looking.bearing(angle), inches)
        levels = () if is_off_table(ref, at) else space.surfaces(ref.table, at.x, at.y, 0.0, _HEADROOM)
        return filter(allowed, levels)

    def ask(kind: str, question: str, answers: Sequence[int | str]) -> int | str:
        return ref.ask(chooser, kind, f"{what}: {question}", tuple(answers)) if answers[1:] else answers[0]

    furthest = int(hypot(ref.table.width, ref.table.depth) if most is None else most)
    lengths = [each for each in range(1, furthest + 1) if any(any(places(each, angle)) for angle in ANGLES)]
    if not lengths or (inches := ask("inches", f"how far from {origin}?", [*[NO] * optional, *lengths])) == NO:
        return None
    angles = [each for each in ANGLES if any(places(int(inches), each))]
    angle = ask("direction", "how many degrees anticlockwise from east?", angles)
    levels = {f'{each.z:g}"': each for each in places(int(inches), int(angle))}
    return levels[str(ask("height", "at what height?", list(levels)))]
