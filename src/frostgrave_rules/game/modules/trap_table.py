"""What each of Into the Breeding Pits' twenty traps does."""

from collections.abc import Callable
from functools import partial
from math import dist
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.game import arriving, encounters, engaging, harm, looking, placing, pushing
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import casterless
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place, grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.model.words.table import TableFlag, TableQuantity
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import Sight, unmanned
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table.terrain import Shape, Terrain, TerrainKind

CEMENTED, HOBBLED, MAZED = "Cemented", "Hobbled", "Lost in a Mind Maze"
HUNTING = "Personal Demon of "
"""With a figure's id, the source of the demon that is after it."""
_HEALTH = "hobbled at "
_LEAST_ARMOUR = 10
_WARY = ("apprentice", "captain", "thief", TableFlag.SPRINGS_TRAPS, TableFlag.FINDS_PASSAGES)


class Sprung(NamedTuple):
    ref: Referee
    id: str
    name: str
    player: int
    """Whose roll sprang it."""

    @property
    def piece(self) -> Piece:
        return self.ref[self.id]

    def leaves(self, what: str) -> None:
        self.ref.list_unmodelled([f"{self.name} (trap): {what}"])

    def fails(self, stat: Stat, against: int, *facts: str) -> bool:
        view = self.ref.kit(self.piece).view
        if any(f"self:{key(word)}" in view.sheet.facts for word in _WARY):
            self.ref.list_unmodelled(
                [f"Traps: the source gives no number for the bonus of a {self.piece.figure.type}."]
            )
        name, bonus = f"{stat.capitalize()} Roll against {self.name}", view.added(TableQuantity.AGAINST_TRAPS)
        return not harm.test(self.ref, self.piece, stat, against, *facts, name=name, bonus=bonus).passed


def strike(trap: Sprung, bonus: int, *facts: str, damage: int = 0, pierces: int = 0) -> bool:
    """Whether it hits."""
    ref, view = trap.ref, trap.ref.kit(trap.piece).view
    contest = unmanned(ref.who(trap.name), bonus, facts, ref.who(trap.piece), view.sheet, Sight())
    if more := damage + min(pierces, max(view.value(Stat.ARMOUR) - _LEAST_ARMOUR, 0)):
        blow = contest.attack
        heavier = evolve(blow, modifiers=(Modifier(trap.name, more), *blow.modifiers), net=blow.net + more)
        contest = evolve(contest, attack=heavier)
    played = contests.play(ref.chance, contest)
    harm.change(ref, trap.piece, played.defender)
    return played.winner is Winner.ATTACKER


def opponent(trap: Sprung) -> int:
    return trap.player if trap.piece.side != trap.player else (trap.player + 1) % len(trap.ref.warbands)


def _afflict(stat: Stat, against: int, condition: str, trap: Sprung) -> None:
    if trap.fails(stat, against):
        put_under(trap.ref, trap.piece, condition)


def _left_to_players(stat: Stat, against: int, what: str, trap: Sprung) -> None:
    if trap.fails(stat, against):
        trap.leaves(what)


def note_health(ref: Referee, piece: Piece) -> None:
    tags = [tag for tag in piece.tags if not tag.startswith(_HEALTH)]
    ref.change(piece.id, tags=(*tags, f"{_HEALTH}{piece.figure.health}"))


def is_healed(piece: Piece) -> bool:
    return any(int(it.removeprefix(_HEALTH)) < piece.figure.health for it in piece.tags if it.startswith(_HEALTH))


def _caltrops(trap: Sprung) -> None:
    if trap.fails(Stat.MOVE, 14):
        put_under(trap.ref, trap.piece, HOBBLED)
        note_health(trap.ref, trap.piece)


def set_upon(trap: Sprung, figure: Figure, source: str) -> Piece | None:
    return arriving.appear_beside(trap.ref, figure, trap.piece, source=source)


def _death_from_above(trap: Sprung) -> None:
    for name in encounters.roll_creatures(trap.ref, "Level 1 Encounters"):
        set_upon(trap, arriving.fresh(name, trap.ref.rules), harm.ENCOUNTERED)


def _disease(trap: Sprung) -> None:
    if trap.fails(Stat.FIGHT, 14):
        trap.ref.tell(trap.piece, "will miss the next game", "effect")
        trap.ref.tag(trap.id, harm.AFFLICTED + "Laid Low")


def _explosive_rune(trap: Sprung) -> None:
    ref, centre = trap.ref, trap.piece
    if TableFlag.SPRINGS_NO_RUNES in ref.kit(centre).flags:
        ref.tell(centre, "does not set it off")
        return
    near = [other for other in ref.others(centre) if looking.apart(centre, other) <= 2]
    harm.attack_each(ref, [centre, *near], 5, trap.name, (Fact.SHOT, Fact.MAGIC, BlowFact.AREA))


mind_maze = partial(_afflict, Stat.WILL, 12, MAZED)


def _nullwave(trap: Sprung) -> None:
    casterless.end_every_spell(trap.ref)
    if trap.ref.playing(trap.id) and trap.fails(Stat.WILL, 14):
        harm.hurt(trap.ref, trap.piece, 1, trap.name)


def _personal_demon(trap: Sprung) -> None:
    demon = arriving.fresh("core:minor_demon", trap.ref.rules)
    set_upon(trap, evolve(demon, stats=evolve(demon.stats, will=10)), HUNTING + trap.id)
    trap.leaves("the source does not say where the demon appears. Here it is in contact with its victim.")


def _pit(trap: Sprung) -> None:
    if trap.fails(Stat.MOVE, 14, Fact.FALLING):
        placing.suffer_fall(trap.ref, trap.piece, 4)
        trap.leaves("the fall is applied, but not the pit or the climb out of it.")


def _poison_dart(trap: Sprung) -> None:
    harm.attack(trap.ref, trap.piece, 5, trap.name, (Fact.SHOT, Fact.POISON))


def throw(ref: Referee, piece: Piece, direction: Heading, inches: float) -> None:
    if not pushing.is_fixed(ref, piece):
        pushing.throw(ref, piece, direction, inches)


def lead_astray(trap: Sprung, most: float) -> None:
    """An opponent moves its victim. The move is straight, and by default there is none."""
    ref, start = trap.ref, trap.piece.at
    at = choose_place(ref, opponent(trap), f"where does {trap.piece} go?", (start, *grid(ref, trap.piece, most)))
    if inches := dist(start[:2], at[:2]):
        throw(ref, trap.piece, looking.heading(start, at), inches)


def _siren(trap: Sprung) -> None:
    ref = trap.ref
    for id in [each.id for each in ref.others(trap.piece) if each.side is None]:
        if ref.playing(id) and ref.playing(trap.id):
            inches = min(6, looking.apart(ref[id], trap.piece))
            throw(ref, ref[id], looking.heading(ref[id].at, trap.piece.at), inches)


def _smoke_bomb(trap: Sprung) -> None:
    trap.ref.add_terrain(Terrain(kind=TerrainKind.FOG, shape=Shape.CYLINDER, at=trap.piece.at, length=2, height=2))
    trap.leaves('the source gives the cloud no duration. Here it is 2" across and high, and stays.')
    _afflict(Stat.WILL, 12, "Choking", trap)


def _axe(trap: Sprung) -> None:
    strike(trap, 3, damage=2)


def _teleport_pad(trap: Sprung) -> None:
    ref, piece = trap.ref, trap.piece
    inches = ref.roll(piece, "roll for the distance") + 5
    there = looking.along(piece.at, looking.random_heading(ref, piece), inches)
    at = None if is_off_table(ref, there) else placing.room_for(ref, piece, harm.resting_place(ref, there))
    if at is None:
        trap.leaves("the source does not say what becomes of a figure sent off the table. Here it stays put.")
    else:
        ref.tell(placing.place(ref, ref[piece.id], at), f"is moved to {at}", "move")
        engaging.land(ref, piece.id)


def _wall_of_force(trap: Sprung) -> None:
    if trap.fails(Stat.WILL, 14):
        harm.attack(trap.ref, trap.piece, 0, trap.name)
        if trap.ref.playing(trap.id):
            throw(trap.ref, trap.piece, looking.random_heading(trap.ref, trap.piece), 5)
            trap.leaves("the source gives no direction for the throw. Here it is random.")


def _whispers(trap: Sprung) -> None:
    if trap.fails(Stat.WILL, 14):
        lead_astray(trap, 6)


def _willsap(trap: Sprung) -> None:
    strong = trap.ref.kit(trap.piece).view.value(Stat.WILL) > 0
    _afflict(Stat.WILL, 14, "Sapped" if strong else "Utterly Sapped", trap)


ROWS: tuple[tuple[str, Callable[[Sprung], None]], ...] = (
    ("Caltrops", _caltrops),
    ("Cement Spray", partial(_afflict, Stat.MOVE, 14, CEMENTED)),
    ("Death From Above", _death_from_above),
    ("Disease", _disease),
    ("Explosive Rune", _explosive_rune),
    ("Mind Maze", mind_maze),
    ("Nullwave", _nullwave),
    ("Personal Demon", _personal_demon),
    ("Phosphorescent Spray", partial(_afflict, Stat.MOVE, 16, "Phosphorescent")),
    ("Pick Pocket", partial(_left_to_players, Stat.FIGHT, 12, "the source does not say what is lost, or where to.")),
    ("Pit Trap", _pit),
    ("Poison Dart", _poison_dart),
    ("Siren", _siren),
    ("Smoke Bomb", _smoke_bomb),
    ("Spring-loaded Axe", _axe),
    ("Teleport Pad", _teleport_pad),
    (
        "Time Slip",
        partial(_left_to_players, Stat.WILL, 12, "vanishing: the source does not say when it rolls to return."),
    ),
    ("Wall of Force", _wall_of_force),
    ("Whispers", _whispers),
    ("Willsap", _willsap),
)
"""By name. The source gives no die numbers, so a roll here need not match the same roll in the book."""
