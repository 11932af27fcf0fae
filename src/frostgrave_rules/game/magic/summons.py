"""Magic that brings a figure onto the table, or turns one out of its warband."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import arriving, auras, engaging, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.magic import aiming, effects, motion
from frostgrave_rules.game.magic.aiming import SLACK
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import FigureKind, Situation
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingQuantity
from frostgrave_rules.resolve.adapting import spell_view, stand_ins
from frostgrave_rules.resolve.asking import agrees
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.resolve.side_effects import triggered
from frostgrave_rules.table.terrain import Point
from frostgrave_rules.warbands.household import taught

DESERTER = "deserter"


def _under(use: Use) -> Lasting | None:
    name = use.magic.table.under
    return naming.lasting(name, use.ref.rules.content)[0] if name else None


def _brought(use: Use) -> list[Piece]:
    """The figures that count towards its limit, those from a casting before the game included."""
    table, caster = use.magic.table, use.piece
    if not table.per_warband:
        return [each for each in use.ref.on_table if each.source == use.kind and each.summoner == caster.id]
    ours = [each for each in use.ref.on_table if each.owner == caster.owner]
    if table.under:
        return [each for each in ours if any(effect.name == table.under for effect in each.figure.effects)]
    kinds = {use.magic.deeds[0].what}
    if isinstance(use.source, Spell):
        band = [each.figure for each in use.ref.pieces.values() if each.owner == caster.owner and each.figure.items]
        if use.ref.rules.books and caster.owner is not None:  # not `felt`, as the table's effects can ask for this
            lore = taught(use.ref.warbands[caster.owner], use.ref.rules)
            band += [evolve(caster.figure, situation=Situation(entries=lore))] if lore else []
        kinds |= {use.source.magic.deeds[0].what, *stand_ins(use.source, band, use.ref.rules)}
    return [it for it in ours if not it.figure.permanent and (it.figure.type.name in kinds or it.source == use.kind)]


def brought_by(ref: Referee, caster: Piece, spell: Spell) -> list[Piece]:
    return _brought(Use(ref, caster, spell, spell.magic, Action(ActionKind.CAST)))


def _newcomer(use: Use) -> Piece:
    """The least that it could bring, to try places with."""
    deed = use.magic.deeds[0]
    name = deed.bands[0].gives if deed.bands else deed.what or use.action.declare
    side = use.piece.side if use.magic.table.joins else None
    return placing.new_piece(arriving.fresh(name, use.ref.rules), use.piece.at, use.ref.rules, side=side)


def _portals(use: Use) -> Iterator[Piece]:
    """The friends beside which a wizard's spell can bring a figure, as if they had cast it."""
    ref, caster = use.ref, use.piece
    for each in ref.others(caster) if ref.rules.books and caster.figure.type.kind is FigureKind.WIZARD else ():
        within = ref.kit(each).view.sheet.view(f"spell:{use.source.key}").changed(BlowQuantity.PORTAL, 0)
        if within and each.side == caster.side and looking.apart(caster, each) <= within:
            yield each


def _check_place(use: Use, piece: Piece, at: Point) -> None:
    table, body = use.magic.table, piece.body._replace(at=at)
    most = aiming.reach(use) if table.radius is None else table.radius + TOUCHING
    by_portal = any(looking.apart(each, body) <= most for each in _portals(use))
    if looking.apart(use.piece, body) > most and not by_portal:
        raise use.refusal(f'{piece} must appear within {most:.0f}" of {use.piece}')
    if not (by_portal or aiming.viewpoint(use, at)):
        raise use.refusal(f"{use.piece} has no line of sight to {at}")
    if table.clear_of and any(looking.apart(each, body) < table.clear_of - SLACK for each in use.ref.on_table):
        raise use.refusal(f'{piece} must appear at least {table.clear_of:g}" from every figure')
    if table.peaceful:
        motion.check_peaceful(use, piece, at)
    motion.check_standing(use, piece, at)


def _place(use: Use, piece: Piece) -> Point:
    """The point that was given, or else the first place beside the caster that will do."""
    ref, caster = use.ref, use.piece
    if use.action.at is not None or use.magic.table.clear_of:
        _check_place(use, piece, use.at)
        return use.at
    for at in placing.places_round(ref, piece, caster.at, caster.radius + piece.radius, ref.centre):
        try:
            _check_place(use, piece, at)
        except RuleViolation:
            continue
        return at
    raise use.refusal(f"there is no room for {piece} beside {caster}")


def check_hold(use: Use, lasting: Lasting | None) -> None:
    """Raise if the caster already keeps an effect on as many figures as it may."""
    if lasting and lasting.one_each and (held := effects.cast_by(use.ref, use.piece, lasting)):
        held = [each for each in held if CastingFlag.UNCOUNTED not in use.ref.kit(each).flags]
        view = use.ref.kit(use.piece).view.sheet.view(f"spell:{lasting.key}")
        if len(held) >= view.changed(CastingQuantity.SPELL_MOST, 1):
            raise use.refusal(f"{use.piece} already has {held[0]} under {lasting}")


def _vessel(use: Use) -> tuple[Piece, str] | None:
    """The empty friend, if any, at whose place the spell is cast; and the condition that filling it gives."""
    ref, at = use.ref, use.action.at
    for piece, _, aura in auras.borne(ref) if at is not None and ref.rules.books else ():
        fits = aura.on is Cue.SUMMONED_INTO and aura.then.spell == use.source.name and piece.side == use.piece.side
        if fits and at is not None and looking.apart(piece, at) <= 0 and auras.holds(ref, piece, aura):
            return piece, aura.gives
    return None


def _check(use: Use) -> None:
    if vessel := _vessel(use):
        if looking.apart(use.piece, vessel[0]) > aiming.reach(use) or not aiming.viewpoint(use, vessel[0]):
            raise use.refusal(f"{vessel[0]} is out of its reach or sight")
        return
    table, under = use.magic.table, _under(use)
    if use.magic.declares and not use.action.declare:
        raise BadArgument(f"{use.source} needs a {use.magic.declares}, given as declare")
    check_hold(use, under)
    if table.most and not table.replaces and len(earlier := _brought(use)) >= table.most:
        raise use.refusal(f"it cannot be cast again while {earlier[0]} is on the table")
    _place(use, _newcomer(use))


def _summon(use: Use, done: Done) -> None:
    ref, table, under, arrival = use.ref, use.magic.table, _under(use), left_to_table(done, "summon")
    if arrival is None:
        return
    if vessel := _vessel(use):
        filling = Alteration("lay", lasting=naming.lasting(vessel[1], ref.rules.content)[0])
        harm.change(ref, vessel[0], Change(alterations=(filling,)))
        return
    for earlier in _brought(use) if table.replaces else ():
        vanish(use.ref, earlier)
    summoned, side = arriving.fresh(arrival.what, ref.rules), use.piece.side if table.joins else None
    if under:
        summoned = lay(summoned, new_effect(under, done.roll, caster=use.piece.id), ref.rules)
    try:
        at = _place(use, placing.new_piece(summoned, use.piece.at, ref.rules, side=side))
    except RuleViolation:  # it is larger than was allowed for, and takes the nearest room
        at = use.action.at or use.piece.at
    owner = None if under and under.controls else side
    if piece := placing.arrive(ref, summoned, at, side=side, owner=owner, summoner=use.piece.id, source=use.kind):
        _endow(use, piece)
        engaging.meet(ref, piece)


def _endow(use: Use, piece: Piece) -> None:
    """What the caster's items give to the creature."""
    ref, caster = use.ref, use.ref[use.piece.id]
    if not isinstance(use.source, Spell):
        return
    view = spell_view(ref.felt(caster), use.source, ref.rules, *ref.kit(piece).view.sheet.as_foe)
    for primed in triggered(view, CastingFact.SUMMONING):
        trigger, source, handle = primed.trigger, primed.source, primed.handle
        if not trigger.optional or agrees(ref.chance, ref.who(caster), "trigger", source, f"help {piece}", advice=True):
            gift = Alteration("lay", lasting=naming.lasting(trigger.then.gives, ref.rules.content)[0])
            harm.change(ref, piece, Change(alterations=(gift,)))
            harm.change(ref, caster, Change(spent=((handle, 1),) * trigger.then.spends))


def turns_on_caster(use: Use, name: str) -> None:
    """What a fumble brings appears uncontrolled, and in combat with the caster."""
    ref, caster = use.ref, use.ref[use.piece.id]
    arriving.appear_beside(ref, arriving.fresh(name, ref.rules), caster, summoner=caster.id, source=use.kind)


def vanish(ref: Referee, piece: Piece) -> None:
    ref.tell(piece, "vanishes")
    harm.remove(ref, piece, Fate.VANISHED)


def _places(use: Use, enemy: Point) -> Iterator[Point | None]:
    """A friend appears beside its caster, and a wild thing as near to the enemy as it can."""
    if use.magic.table.joins:
        yield None
        return
    short = looking.apart(use.piece.at, enemy) - (use.magic.table.clear_of or 0) - 1.4
    furthest = min(short, use.magic.range or short)
    yield from (motion.towards(use.piece.at, enemy, inches) for inches in (furthest, furthest / 2) if inches > 1)


def _betray(use: Use, done: Done) -> None:
    """A friend leaves the warband, whether or not it resisted. One that was only controlled goes back to its own."""
    ref, victim = use.ref, use.subject
    if victim.side != use.piece.side or not aiming.fits(ref, use.magic, victim):
        return
    if victim.owner == victim.side:
        harm.change_sides(ref, ref.change(victim.id, owner=None), None)
    effects.end_all(ref, victim, lambda lasting: lasting.controls)


def _drive_off(use: Use, done: Done) -> None:
    """As a betrayal, but the figure then makes for the nearest edge."""
    was_ours = use.subject.side == use.piece.side == use.subject.owner
    _betray(use, done)
    if was_ours and use.subject.side is None:
        use.ref.tag(use.subject.id, DESERTER)


PLAYS = {"summon": Play(_summon, _check, _places), "betray": Play(_betray), "drive_off": Play(_drive_off)}
