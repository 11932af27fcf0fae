"""Random encounters."""

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.chance.dice import D20
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import bounds, harm, placing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.options.table import ENCOUNTER_TABLES
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.bodies import BodyQuantity
from frostgrave_rules.table.terrain import Point

RULE = "Random encounters"
ENCOUNTER_FROM = 10
LEVELS = "Encounter Level"


class RandomEncounters(Hooks):
    def treasure_is_down(self, ref: Referee) -> None:
        _first_table(ref)  # so that a missing book is found before play

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        if not token.touched and (_own_target(ref) or ref.rules.options.encounter_rolls != "each_turn"):
            bonus = max([ref.kit(each).plus(0, BlowQuantity.ENCOUNTER_ROLL) for each in ref.on_table])
            _roll_for_encounter(ref, bonus, looting=True)

    def turn_ends(self, ref: Referee) -> None:
        if ref.rules.options.encounter_rolls != "on_pick_up" and not _own_target(ref):
            _roll_for_encounter(ref)


def _own_target(ref: Referee) -> int:
    return max([hooks.encounter_target(ref) for hooks in ref.hooked("encounter_target")], default=0)


def _roll_for_encounter(ref: Referee, bonus: int = 0, *, looting: bool = False) -> None:
    ref.admit(RULE)
    for _ in range(_dice(ref, BodyQuantity.ENCOUNTER_CHECKS)):
        faces = [ref.roll(None, "roll for a random encounter") for _ in range(_dice(ref, BodyQuantity.ENCOUNTER_DICE))]
        if max(faces) + bonus >= (_own_target(ref) or ENCOUNTER_FROM):
            wander_in(ref, looting=looting)


def _dice(ref: Referee, more: BodyQuantity) -> int:
    return max([ref.kit(each).plus(1, more) for each in ref.on_table if each.figure.mutations], default=1)


def roll_creatures(ref: Referee, table: str | None = None) -> tuple[str, ...]:
    """The creatures of one encounter, from a given level's table or a rolled one's."""
    ref.admit(RULE)
    content = ref.rules.content
    table, tables = table or _first_table(ref), {each.name for each in content.tables}
    why = "roll for the encounter's level" if table.endswith(LEVELS) else f"roll on {table}"
    rolled = naming.roll_table(table, content).read(ref.roll(None, why))
    return roll_creatures(ref, rolled[0]) if rolled[0] in tables else rolled


def _first_table(ref: Referee) -> str:
    chosen = ref.rules.options.encounter_table
    for hooks in ref.hooked("encounter_table") if chosen == "core" else ():
        chosen = hooks.encounter_table(ref) or chosen
    table, book = ENCOUNTER_TABLES[chosen]
    if book and book not in ref.rules.books:
        raise BadArgument(f'encounter_table "{chosen}" is from {book}, which is not in use; add books=["{book}"]')
    return table


def random_point_on_edge(ref: Referee) -> Point:
    """A random edge, and the middle of a random twentieth of it."""
    edge = bounds.random_edge(ref)
    part = (ref.roll(None, "roll for the place along it") - 0.5) / D20.sides
    inside = bounds.just_inside(ref, bounds.home(ref, edge))
    if edge in ("south", "north"):
        return inside._replace(x=part * ref.table.width)
    return inside._replace(y=part * ref.table.depth)


def wander_in(ref: Referee, place: str | None = None, *, looting: bool = False) -> list[Piece]:
    """One encounter, at an edge or a corner, or at the middle of a random edge."""
    creatures = [figure(name, permanent=False, rules=ref.rules) for name in roll_creatures(ref)]
    for hooks in () if place else ref.hooked("encounter_site"):
        if site := hooks.encounter_site(ref, creatures, looting):
            return placing.arrive_together(ref, creatures, site, source=harm.ENCOUNTERED)
    at = bounds.home(ref, place or bounds.random_edge(ref))
    inside = bounds.just_inside(ref, at)
    return placing.arrive_together(ref, creatures, inside, source=harm.ENCOUNTERED)
