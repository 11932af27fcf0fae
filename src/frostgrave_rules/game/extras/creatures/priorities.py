"""What an uncontrolled creature would rather do than take the usual steps."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, combat, creatures, looking, moving, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.creatures.stirring import Stir, stirs_of
from frostgrave_rules.game.extras.creatures.upshots import set_off
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import aiming, effects, offers, performing
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.habits import Cue, Way
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.model.words.creatures import CreatureFact
from frostgrave_rules.table import routes
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

_MOST_WAYS = 8
_STEP, _SLACK = 0.5, 1e-6


class Priorities(Hooks):
    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        """In combat it fights, unless a priority is for just that case or says whom to fight."""
        for stir in stirs_of(ref, piece, Cue.ACTS):
            way = stir.aura.then.do
            free = not activations.is_locked(ref, piece) or CreatureFact.ENGAGED in stir.aura.when or way is Way.HUNT
            if free and stir.holds and _WAYS.get(way, _burst)(stir):
                return True
        return False


def _marks(stir: Stir) -> list[Piece]:
    ref, bearer = stir.ref, stir.bearer
    found = [each for each in stir.reached() if each.id == bearer.id or looking.notices(ref, bearer, each)]
    return [each for each in found if looking.sees(ref, bearer, each)] if stir.aura.in_sight else found


def _hunt(stir: Stir) -> bool:
    ref, piece, marks = stir.ref, stir.bearer, _marks(stir)
    if foes := ref.foes(piece):
        foe = min([each for each in marks if each in foes], key=lambda each: each.figure.health, default=None)
        attack = Action(ActionKind.FIGHT, target=foe.id if foe else "")
        if allowed := not stir.aura.when and _is_legal(combat.check_fight, stir, attack):
            combat.fight(ref, piece, attack)
        return allowed
    if marks:
        creatures.hunt(ref, piece, marks[0])
    return bool(marks)


def _shoot(stir: Stir) -> bool:
    shots = (Action(ActionKind.SHOOT, target=mark.id) for mark in _marks(stir))
    if shot := next((each for each in shots if _is_legal(combat.check_shoot, stir, each)), None):
        before = activations.of(stir.ref, stir.bearer)
        combat.shoot(stir.ref, stir.bearer, shot)
        return activations.of(stir.ref, stir.bearer) != before
    return False


def _guard(stir: Stir) -> bool:
    """Away from all treasure it has none to guard, and with nobody in sight it stays where it is."""
    ref, piece, marks, leash = stir.ref, stir.bearer, _marks(stir), stir.aura.then.inches or 0.0
    hoard = [each.at for each in ref.tokens if each.loose]

    def is_near(at: Point) -> bool:
        return any(looking.apart(piece.body._replace(at=at), each) <= leash + _SLACK for each in hoard)

    if ref.foes(piece) or not is_near(piece.at):
        return False
    legs: tuple[Leg, ...] = ()
    if marks and Flag.ROOTED not in ref.kit(piece).flags:
        most, within = moving.allowance(ref, piece), piece.radius + marks[0].radius
        tries = (most - step * _STEP for step in range(ceil(most / _STEP)))
        ways = (routes.route(ref.table, gait_of(ref, piece), piece.at, marks[0].at, it, within=within) for it in tries)
        legs = next((each for each in ways if not each or is_near(each[-1].end)), ())
    if legs:
        moving.walk(ref, piece, legs, charging=marks[0].id)
    else:
        activations.finish(ref, piece)
    return True


def _wander(stir: Stir) -> bool:
    creatures.roam(stir.ref, stir.bearer)
    return True


def _retreat(stir: Stir) -> bool:
    ref, piece, marks = stir.ref, stir.bearer, stir.reached()
    if marks and Flag.ROOTED not in ref.kit(piece).flags:
        creatures.wander(ref, piece, placing.away_from(piece, marks[0]))
    else:
        activations.finish(ref, piece)
    return True


def _burst(stir: Stir) -> bool:
    """Anything that a cue can set off, as the last action of its activation."""
    activations.finish(stir.ref, stir.bearer)
    set_off(stir, stir.reached())
    return True


def _blink(stir: Stir) -> bool:
    """In place of its one random move."""
    activation = activations.of(stir.ref, stir.bearer)
    if activation and not activation.moved:
        activations.spend(stir.ref, stir.bearer, Cost.MOVE, moved=True)
        set_off(stir, stir.reached())
    else:
        activations.finish(stir.ref, stir.bearer)
    return True


def _cast(stir: Stir) -> bool:
    """One spell in an activation, and never one that it has working already."""
    ref, piece, habit = stir.ref, stir.bearer, stir.aura.then
    spell, marks, activation = naming.spell(habit.spell, ref.rules.content), _marks(stir), activations.of(ref, piece)
    lasting = spell.magic.lasting
    if stir.aura.to_bearer:
        marks = [piece] * bool(stir.reached())
    if (activation and activation.spells) or _has_brought(ref, piece, spell):
        return False
    for_one = stir.aura.to_bearer or not (stir.aura.only or ref.foes(piece))
    if lasting and for_one and effects.cast_by(ref, piece, lasting):
        return False
    if habit.spread is not None:
        crowds = [[it for it in marks if looking.apart(each, it) <= habit.spread] for each in marks]
        marks = [each for each, crowd in zip(marks, crowds, strict=True) if len(crowd) >= habit.least]
    elif len(marks) < habit.least:
        return False
    return any(_tries(stir, spell, mark) for mark in marks)


def _has_brought(ref: Referee, piece: Piece, spell: Spell) -> bool:
    kind = spell.id.partition(":")[2]
    return any(each.summoner == piece.id and each.source in (kind, spell.name) for each in ref.on_table)


def _cast_all(stir: Stir) -> bool:
    ref, before = stir.ref, activations.of(stir.ref, stir.bearer)
    if before is None or before.spells or activations.refusal(ref, stir.bearer, Cost.ACTION):
        return False
    tried = False
    for known, mark in zip(stir.bearer.figure.spells, _marks(stir), strict=False):
        if activations.of(ref, stir.bearer) and ref.playing(mark.id):
            tried |= _tries(stir, known.spell, ref[mark.id])
            activations.change(ref, stir.bearer, actions=before.actions, not_moving=before.not_moving, spells=0)
    if tried:
        activations.spend(ref, stir.bearer, Cost.ACTION, spells=1)
    return tried


def _tries(stir: Stir, spell: Spell, mark: Piece) -> bool:
    ref, before = stir.ref, activations.of(stir.ref, stir.bearer)
    legal = (each for each in _aims(stir, spell, mark) if _is_legal(performing.check_cast, stir, each))
    if action := next(legal, None):
        performing.cast(ref, stir.bearer, action)
    return action is not None and activations.of(ref, stir.bearer) != before


def _aims(stir: Stir, spell: Spell, mark: Piece) -> Iterator[Action]:
    action = Action(ActionKind.CAST, figure=stir.id, what=spell.name)
    use = Use(stir.ref, stir.bearer, spell, spell.magic, action)
    if aiming.is_blast(use):
        yield evolve(action, at=mark.at)
    elif spell.magic.declares == "effect":  # the latest, and never one of its own
        spells = [each for each in mark.figure.effects if each.lasting.origin == "spell" and each.caster != stir.id]
        yield from (evolve(action, target=mark.id, declare=each.name) for each in reversed(spells))
    elif spell.magic.aim in (Aim.SELF, Aim.NOBODY) or aiming.is_area(use):
        yield from islice(offers.ways(use), _MOST_WAYS)
    elif aiming.fits(stir.ref, spell.magic, mark):
        yield evolve(action, target=mark.id)


def _is_legal(check: Callable[[Referee, Piece, Action], None], stir: Stir, action: Action) -> bool:
    try:
        check(stir.ref, stir.bearer, action)
    except (RuleViolation, BadArgument):  # not every figure makes sense as a target
        return False
    return True


_WAYS: dict[Way, Callable[[Stir], bool]] = {
    Way.HUNT: _hunt,
    Way.SHOOT: _shoot,
    Way.GUARD: _guard,
    Way.WANDER: _wander,
    Way.BLINK: _blink,
    Way.RETREAT: _retreat,
    Way.CAST: _cast,
    Way.CAST_ALL: _cast_all,
}
