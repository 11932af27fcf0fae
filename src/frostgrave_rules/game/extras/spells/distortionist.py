"""Magic that bends space: falling masonry, and figures flung through whatever is in the way."""

from collections.abc import Iterator
from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import activations, bounds, combat, engaging, looking, placing, setting_up
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.extras.spells.shared import each_moved
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import aiming, effects, fixtures, motion, undoing
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.siting import choose_place, from_enemies, grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.words.spells import SpellQuantity
from frostgrave_rules.resolve.fights import check_can_attack
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

LOWEST_TO_COLLAPSE = 1.0
BUILT = (TerrainKind.SOLID, TerrainKind.FLOOR)


def check_on_terrain(lowest: float, use: Use) -> None:
    """Its point must be on terrain that stands so high, and in reach, or behind a side that is."""
    near = space.terrain_at(use.ref.table, use.at, within=fixtures.NEAR_WALL)
    built = [each for each in near if _stands(each, lowest)]
    if not built:
        raise use.refusal(f"there is no terrain at {use.at}" + f' that stands {lowest:g}" high' * bool(lowest))
    if use.action.target:
        raise use.refusal(f"{use.source} is aimed at a point, and not at {use.action.target!r}")
    if not any(aiming.in_reach(use, undoing.near_side(use, each, use.at)) for each in built):
        aiming.check_reach(use, use.at)


def _stands(terrain: Terrain, lowest: float) -> bool:
    return terrain.kind in BUILT and terrain.at.z + terrain.height >= lowest


def terrain_by_enemies(use: Use) -> Iterator[Action]:
    built = [each.at for each in use.ref.table.terrain if _stands(each, LOWEST_TO_COLLAPSE)]
    near = [at for at in built if dist(at, use.piece.at) <= aiming.reach(use)]
    for at in sorted(near, key=lambda at: from_enemies(use.ref, use.piece, at))[:1]:
        yield evolve(use.action, at=at)


def check_form(use: Use) -> None:
    if not use.action.declare:
        raise use.refusal(f"it needs {' or '.join(each.name for each in use.magic.variants)}, given as declare")


def _warp(use: Use, done: Done) -> None:
    """The first of its forms draws a figure towards the point, and no further. The other flings it away."""
    piece, inches = use.subject, done.consequences[0].inches or 0.0
    inwards = done.consequences[0].what == use.magic.variants[0].name
    away = looking.along(piece.at, looking.heading(use.at, piece.at), inches)
    put_near(use.ref, piece, motion.towards(piece.at, use.at, inches) if inwards else away, use.piece)


def put_near(ref: Referee, piece: Piece, goal: Point, by: Piece) -> None:
    """Put a figure at a point, or as near as the table's edge, terrain and other figures allow. It may then fall."""
    if ref.kit(piece).is_object or ref.scenario.repels_magic(ref, piece, goal):
        return
    at, before = placing.short_of_barriers(ref, piece, bounds.on_the_table(ref, goal, piece.radius)), ref.foes(piece)
    if not space.fits(ref.table, piece.body._replace(at=at)):
        at = placing.room_for(ref, piece, at) or piece.at
    ref.tell(piece, f"is moved to {at}", "move")
    placing.come_down(ref, placing.place(ref, piece, at), by)
    engaging.land(ref, piece.id, before)


class Missteps(Hooks):
    def game_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.figure.effects]:
            for active in ref.kit(piece).view.find(SpellQuantity.MISPLACES):
                _misplace(ref, piece, active.amount)
                if isinstance(active.owner, Effect):
                    effects.end(ref, piece, active.owner)


def _misplace(ref: Referee, caster: Piece, inches: float) -> None:
    rivals = [each for each in ref.enemies(caster) if each.side is not None and not ref.kit(each).is_object]
    ids = [each.id for each in rivals if not is_spellcaster(each)]
    id = ids and ref.ask(caster, "misplace", "shift which soldier?", ("nobody", *ids), advice=ids[0])
    if id not in ids:
        return
    soldier = ref[str(id)]
    places = [at for at in grid(ref, soldier, inches) if _could_deploy(ref, soldier, at)]
    places.sort(key=lambda at: -dist(at, soldier.at))
    if places:
        at = choose_place(ref, caster, f"shift {soldier} to where?", places)
        ref.tell(placing.place(ref, soldier, at), f"is moved to {at}", "move")


def _could_deploy(ref: Referee, piece: Piece, at: Point) -> bool:
    return setting_up.in_zone(ref, piece, at, piece.side or 0) and placing.can_stand(ref, piece, at)


def _check_fighting(use: Use) -> None:
    if not use.ref.foes(use.piece):
        raise use.refusal(f"{use.piece} is not in combat")
    check_can_attack(use.ref.felt(use.piece), use.ref.rules)


def _free_fight(use: Use, done: Done) -> None:
    ref, piece = use.ref, use.subject
    if ref.playing(piece.id) and (foes := tuple([each.id for each in ref.foes(piece)])):
        foe = ref.ask(piece, "foe", "fight whom?", foes) if len(foes) > 1 else foes[0]
        activation = activations.of(ref, piece)
        combat.exchange(ref, piece, ref[str(foe)], charging=bool(activation and foe in activation.charged))


def _check_dash(use: Use) -> None:
    aiming.check_reach(use, use.at)
    if dist(use.piece.at, use.at) > aiming.reach(use):
        raise use.refusal(f'{use.at} is more than {use.magic.range:g}" from {use.piece.at}')
    motion.check_standing(use, use.piece, use.at)


def _dash(use: Use, done: Done) -> None:
    ref, piece = use.ref, use.subject
    if ref.playing(piece.id):
        ref.add_marker(use.kind, at=piece.at, caster=piece.id, player=piece.owner)
        put_near(ref, piece, use.at, piece)


def _forwards(use: Use, enemy: Point) -> Iterator[Point]:
    yield motion.towards(use.piece.at, enemy, min(use.magic.range or 0.0, dist(use.piece.at, enemy) / 2))


class Recoil(Hooks):
    def turn_ends(self, ref: Referee) -> None:
        for marker, spell in reversed(conjured(ref)):
            if spell.magic.table.play == "dash" and marker.at:
                ref.remove_marker(marker)
                if ref.playing(marker.caster):
                    put_near(ref, ref[marker.caster], marker.at, ref[marker.caster])


PLAYS = {
    "free_fight": Play(_free_fight, _check_fighting),
    "dash": Play(_dash, _check_dash, _forwards),
    "collapse": Play(check=partial(check_on_terrain, LOWEST_TO_COLLAPSE), things=terrain_by_enemies),
    "warp": Play(partial(each_moved, _warp), check_form),
}
