"""Things that fall from the sky, and markers that hurt whoever comes near."""

from collections.abc import Iterator
from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import harm
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.extras.spells.shared import unleash
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import aiming, fixtures
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place, from_enemies, grid
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.resolve.adapting import adapted
from frostgrave_rules.table.terrain import Point

_MARK = fixtures.PLAYS["mark"]


def _strew(use: Use, done: Done) -> None:
    """The action places the first marker, and decisions the rest."""
    ref, piece = use.ref, use.piece
    seen = [at for at in grid(ref, piece, aiming.reach(use)) if aiming.in_reach(use, at)]
    seen.sort(key=lambda at: from_enemies(ref, piece, at))
    _MARK.perform(use, done)
    for _ in range(use.magic.table.number - 1):
        if seen:
            seen.remove(at := choose_place(ref, piece, f"where does the next token of {use.source} go?", seen))
            _MARK.perform(use._replace(action=evolve(use.action, at=at)), done)


def _kindle(use: Use, done: Done) -> None:
    """It burns whoever it appears in contact with."""
    _MARK.perform(use, done)
    for piece in use.ref.on_table:
        _scorch_if_near(use.ref, piece, use.ref.markers[-1])


def _call_down(use: Use, done: Done) -> None:
    use.put_marker(use.at, number=done.roll)


class Meteors(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for marker, spell in _awaited(ref, piece):
            if marker in ref.markers:
                ref.tell(marker.id, "strikes")
                ref.remove_marker(marker)
                magic = adapted(spell, ref.felt(ref[piece.id]), None, "", ref.rules)
                use = Use(ref, ref[piece.id], spell, magic, Action(ActionKind.CAST, at=marker.at))
                unleash(use, marker.number, "scatter")

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        for marker, _ in _awaited(ref, piece):
            fixtures.dismiss(ref, marker)


def _awaited(ref: Referee, caster: Piece) -> list[tuple[Marker, Spell]]:
    return [(each, spell) for each, spell in conjured(ref) if spell.magic.table.delayed and each.caster == caster.id]


def _as_aimed(use: Use, enemy: Point) -> Iterator[None]:
    yield None


class Scorching(Hooks):
    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for marker, spell, at, reach in _hazards(ref, piece):
            if dist(at, piece.at) > reach:
                yield Tripwire(at, reach, partial(_scorch, ref, piece, marker, spell))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how != "move":
            _scorch_if_near(ref, piece)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _scorch_if_near(ref, piece)


def _hazards(ref: Referee, piece: Piece) -> Iterator[tuple[Marker, Spell, Point, float]]:
    """Each with its point that is level with a figure, or nearest to that, and how near the figure's centre must be."""
    for marker, spell in conjured(ref):
        table = spell.magic.table
        if table.scorches is not None and marker.at:
            level = min(max(piece.at.z, marker.at.z), marker.at.z + max(table.size, default=0.0))
            yield marker, spell, marker.at._replace(z=level), table.scorches + piece.radius


def _scorch_if_near(ref: Referee, piece: Piece, only: Marker | None = None) -> None:
    for marker, spell, at, reach in list(_hazards(ref, piece)):
        if only in (None, marker) and dist(at, piece.at) <= reach + aiming.SLACK:
            _scorch(ref, piece, marker, spell)


def _scorch(ref: Referee, piece: Piece, marker: Marker, spell: Spell) -> bool:
    """The move goes on, if the figure is still standing."""
    table, by = spell.magic.table, ref.pieces.get(marker.caster)
    facts = (Fact.MAGIC, f"spell:{spell.key}", *table.facts)
    view = ref.kit(ref[piece.id]).view.sheet.view(*facts)
    if ref.playing(piece.id) and not (view.flagged(Flag.UNTOUCHABLE) or view.flagged(Flag.SPELL_PROOF)):
        if table.damage:
            harm.hurt(ref, piece, table.damage, spell.name, facts, by)
        else:
            harm.blast(ref, piece, table.attack, spell.name, facts, by)
    return False


PLAYS = {
    "meteor": Play(_call_down),
    "line": Play(check=lambda use: use.at, places=_as_aimed),
    "strew": _MARK._replace(perform=_strew),
    "kindle": _MARK._replace(perform=_kindle),
}
