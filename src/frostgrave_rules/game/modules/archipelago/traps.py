"""The twenty traps of the Lost Isles, and getting free of them."""

from collections.abc import Callable, Iterator
from functools import partial
from math import cos, radians, sin
from typing import NamedTuple

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, arriving, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import trap_table
from frostgrave_rules.game.modules.trap_table import Sprung
from frostgrave_rules.game.modules.traps import Traps
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.table import TableQuantity
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

FREE = "free"
_TICK, _CURSED, _IN_PIT = "Jungle Tick", "Cursed by a Monolith", "In a Pit"
_HELPING_HAND = 4


class _Hold(NamedTuple):
    """The action and Stat Roll that end a condition."""

    stat: Stat
    against: int
    by_friend: bool = False
    failure_damage: int = 0


_HOLDS = {
    _IN_PIT: _Hold(Stat.MOVE, 14),
    "In a Bear Trap": _Hold(Stat.FIGHT, 14, by_friend=True),
    "Covered in Leeches": _Hold(Stat.FIGHT, 14, failure_damage=2),
    "Entangled": _Hold(Stat.FIGHT, 12, by_friend=True),
}


def _fails_by(trap: Sprung, stat: Stat, against: int) -> int:
    bonus = trap.ref.kit(trap.piece).view.added(TableQuantity.AGAINST_TRAPS)
    name = f"{stat.capitalize()} Roll against {trap.name}"
    tested = harm.test(trap.ref, trap.piece, stat, against, name=name, bonus=bonus)
    return tested.margin if trap.ref.playing(trap.id) else 0


def _lay(trap: Sprung, condition: str) -> None:
    if trap.ref.playing(trap.id):
        put_under(trap.ref, trap.piece, condition)


def _afflict(stat: Stat, against: int, condition: str, trap: Sprung) -> None:
    if _fails_by(trap, stat, against):
        _lay(trap, condition)


def _each(trap: Sprung, reached: Callable[[Piece], bool]) -> Iterator[Sprung]:
    """The trap as it falls on its victim, and then on the others that it reaches."""
    ref = trap.ref
    for id in [trap.id, *[each.id for each in ref.others(trap.piece) if reached(each)]]:
        if ref.playing(id) and Flag.UNTOUCHABLE not in ref.kit(ref[id]).flags:
            yield trap._replace(id=id)


def _burst(bonus: int, facts: tuple[str, ...], damage: int, trap: Sprung) -> None:
    for each in _each(trap, lambda other: looking.apart(trap.piece, other) <= 1):
        trap_table.strike(each, bonus, *facts, damage=damage)


def _pit(bonus: int, trap: Sprung) -> None:
    if _fails_by(trap, Stat.MOVE, 16):
        trap_table.strike(trap, bonus)
        _lay(trap, _IN_PIT)
        trap.leaves("its victim is held where it stands, but no pit is put on the table.")


def _monolith(trap: Sprung) -> None:
    _lay(trap, _CURSED)
    trap.leaves("the monolith that stays on the table, and the experience for touching it.")


def _mosquito(trap: Sprung) -> None:
    if trap.piece.figure.type.kind is FigureKind.WIZARD:
        name, effect = ROWS[trap.ref.roll(trap.player, "roll on the Trap Table again") - 1]
        trap.ref.tell(trap.piece, f"springs a trap: {name}")
        effect(trap._replace(name=name))
    elif _fails_by(trap, Stat.HEALTH, 14):
        trap.ref.tell(trap.piece, "will miss the next game", "effect")
        trap.leaves(f"{trap.piece} misses the next game.")


def _marsh_gas(trap: Sprung) -> None:
    if _fails_by(trap, Stat.WILL, 14):
        trap_table.lead_astray(trap, 4)


def _flood(trap: Sprung, at: Point) -> None:
    if at.z:
        trap.leaves("deep water can lie only on the ground, so there is none here.")
    else:
        trap.ref.add_terrain(Terrain(kind=TerrainKind.DEEP, shape=Shape.CYLINDER, at=at, length=2))


def _quicksand(trap: Sprung) -> None:
    if _fails_by(trap, Stat.MOVE, 16):
        _flood(trap, trap.piece.at)


def _boulder(trap: Sprung) -> None:
    question, (x, y, z) = "at how many degrees from east does the boulder roll?", trap.piece.at
    angle = radians(int(trap.ref.ask(trap_table.opponent(trap), "angle", question, tuple(range(0, 180, 15)))))
    start, end = (Point(x + way * cos(angle), y + way * sin(angle), z) for way in (-6, 6))
    trap.leaves('its 12" line is centred on its victim.')
    for each in _each(trap, lambda other: placing.entry(start, end, other.at, other.radius) is not None):
        if _fails_by(each, Stat.MOVE, 12):
            trap_table.strike(each, 5)


def _bear_trap(trap: Sprung) -> None:
    if _fails_by(trap, Stat.MOVE, 14):
        harm.hurt(trap.ref, trap.piece, 2, trap.name)
        _lay(trap, "In a Bear Trap")


def _monkey(trap: Sprung) -> None:
    if _fails_by(trap, Stat.MOVE, 14):
        trap.leaves(f"a monkey runs for the table's edge with one of {trap.piece}'s items.")


def _diamond_dart(trap: Sprung) -> None:
    if trap_table.strike(trap, 3, pierces=2) and trap.ref.playing(trap.id):
        trap.ref.award(trap.piece.side, trap.name, once=False, gold=25)


def _tick(trap: Sprung) -> None:
    if _fails_by(trap, Stat.WILL, 18):
        trap_table.set_upon(trap, arriving.fresh(_TICK, trap.ref.rules), harm.ENCOUNTERED)


def _spores(trap: Sprung) -> None:
    margin = _fails_by(trap, Stat.WILL, 14)
    if margin >= 5:
        harm.hurt(trap.ref, trap.piece, 2, trap.name)
    if margin:
        _lay(trap, "Dazed" if margin >= 5 else "Coughing")


def _leeches(trap: Sprung) -> None:
    if "self:undead" not in trap.ref.kit(trap.piece).view.facts:
        _lay(trap, "Covered in Leeches")


def _geyser(trap: Sprung) -> None:
    at = trap.piece.at
    trap_table.strike(trap, 3, pierces=2)
    _flood(trap, at)


ROWS: tuple[tuple[str, Callable[[Sprung], None]], ...] = (
    ("Poison Darts", partial(_burst, 3, (Fact.POISON,), 0)),
    ("Pit", partial(_pit, 0)),
    ("Spiked Pit", partial(_pit, 5)),
    ("Cursed Monolith", _monolith),
    ("Diseased Mosquito", _mosquito),
    ("Death From Above", lambda trap: trap.leaves("all of it, as no table of encounters is given.")),
    ("Hypnotic Marsh Gas", _marsh_gas),
    ("Quicksand", _quicksand),
    ("Rolling Boulder", _boulder),
    ("Bear Trap", _bear_trap),
    ("Annoying Monkey", _monkey),
    ("Diamond Dart", _diamond_dart),
    ("Swarm of Bees", partial(_afflict, Stat.WILL, 15, "Beset by Bees")),
    ("Deadfall", partial(_burst, 2, (), 2)),
    (_TICK, _tick),
    ("Fungal Spores", _spores),
    ("Leeches", _leeches),
    ("Grasping Vines", partial(_afflict, Stat.MOVE, 14, "Entangled")),
    ("Geyser", _geyser),
    ("Exploding Sap Pod", partial(_afflict, Stat.MOVE, 16, "Sticky with Sap")),
)


def _beside(ref: Referee, piece: Piece) -> list[Piece]:
    return [each for each in ref.others(piece) if each.side == piece.side and looking.apart(piece, each) <= TOUCHING]


def _holding(piece: Piece, freer: Piece) -> list[str]:
    names = [each.name for each in piece.figure.effects if each.name in _HOLDS]
    return [name for name in names if piece.id == freer.id or _HOLDS[name].by_friend]


def _help(ref: Referee, piece: Piece, condition: str) -> list[Modifier]:
    alone = all(looking.apart(piece, each) > 1 for each in ref.enemies(piece))
    return [Modifier("a friend's help", _HELPING_HAND)] * bool(condition == _IN_PIT and alone and _beside(ref, piece))


class IslandTraps(Traps):
    rows = ROWS

    def check_start(self, state: State) -> None:
        figure(_TICK, rules=state.rules)  # so that missing stats are asked for now, and not in the middle of the game

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if not activations.refusal(ref, piece, Cost.ACTION):
            for each in [each for each in (piece, *_beside(ref, piece)) if _holding(each, piece)]:
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=FREE, target=each.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        name = _holding(ref[action.target], piece)[0]
        hold, bonus = _HOLDS[name], _help(ref, piece, name)
        activations.spend(ref, piece, Cost.ACTION)
        passed = harm.test(ref, piece, hold.stat, hold.against, bonus=bonus).passed
        if passed and ref.playing(action.target):
            effects.end_named(ref, ref[action.target], name)
        elif hold.failure_damage and ref.playing(piece.id):
            harm.hurt(ref, piece, hold.failure_damage, name)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if effects.is_under(piece, _CURSED):
            if _fails_by(Sprung(ref, piece.id, "Cursed Monolith", 0), Stat.WILL, 12):
                activations.finish(ref, piece)
            elif ref.playing(piece.id):
                effects.end_named(ref, ref[piece.id], _CURSED)


HOOKS = (IslandTraps(),)
