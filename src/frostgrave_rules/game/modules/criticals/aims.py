"""Where a critical sends a spell: to a new target, astray, or wherever an opponent likes."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import looking
from frostgrave_rules.game.actions import Action, passes
from frostgrave_rules.game.magic import aiming, checking, meddling, motion
from frostgrave_rules.game.magic.performing import aimed_at, other_aims, take_effect
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Done, Use, left_to_table
from frostgrave_rules.game.modules.criticals import picking, sequels
from frostgrave_rules.game.modules.criticals.lingering import likenesses
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.criticals import Stray, Twist
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.magic import Aim, Magic
from frostgrave_rules.resolve import deeds
from frostgrave_rules.resolve.acts import Progress, Working
from frostgrave_rules.resolve.adapting import twisted
from frostgrave_rules.table.terrain import Point

_ONCE, _AS_AIMED = "no", "as aimed"


def take_hold(use: Use, targets: list[Piece], work: Working, progress: Progress, twist: Twist) -> None:
    """A spell that has worked, as its critical changes it."""
    ref, changed = use.ref, use._replace(magic=twisted(work.magic, twist))
    shot = Magic(aim=Aim.FOE, deeds=twist.also)
    if deeds.shoots(shot) and targets and ref.foes(targets[0]):  # only the shot can go astray
        plain = progress._replace(critical=0)
        take_effect(use._replace(magic=shot), targets, evolve(work, magic=shot), plain)
        take_effect(use, [each for each in targets if ref.playing(each.id)], work, plain)
        return
    if twist.reaims and ref.playing(use.piece.id):
        changed, targets, work = _aim_afresh(changed, _AS_AIMED) or (changed, targets, work)
    if twist.caster_places and ref.playing(use.piece.id):
        changed = _placed(changed, use.piece, optional=True) or changed
    take_effect(changed, meddling.with_neighbours(changed, targets), work, progress, twist)
    sequels.follow_up(changed, twist, targets)
    if twist.again and ref.playing(use.piece.id) and (second := _aim_afresh(changed, _ONCE)):
        take_effect(*second, progress)


def _aim_afresh(use: Use, default: str) -> tuple[Use, list[Piece], Working] | None:
    """A new aim that the caster picks for a spell that has worked, if it does."""
    use = use._replace(piece=use.ref[use.piece.id])
    aims = [*list(other_aims(use))[1:], *_at_full_stretch(use), *_other_spells(use)]
    ways = {aimed_at(each).removeprefix(" at ") or each.action.declare: each for each in aims}
    answer = use.ref.ask(use.piece, "aim_afresh", f"aim {use.source} at what?", (default, *ways)) if ways else default
    if (chosen := ways.get(str(answer))) is None:
        return None
    targets, casting = checking.aimed_cast(chosen)
    return chosen, targets, checking.as_it_stands(chosen, targets, casting).cast_work


def _other_spells(use: Use) -> Iterator[Use]:
    """For a spell that names another, each that the warband knows."""
    friends = [each for each in use.ref.on_table if each.side == use.piece.side and use.magic.declares == "spell"]
    for spell in dict.fromkeys(known.spell for each in friends for known in each.figure.spells):
        other = use._replace(action=evolve(use.action, declare=spell.name))
        if passes(checking.aimed_cast, other):
            yield other


def _start(use: Use) -> Point:
    """Where the thing that it moves is, or else its caster."""
    return (use.ref.token(use.action.target) or use.subject).at


def _at_full_stretch(use: Use) -> Iterator[Use]:
    """The move that was declared, carried on as far as it can now go."""
    start, at = _start(use), use.action.at
    if at and use.inches and at[:2] != start[:2]:
        further = use._replace(
            action=evolve(use.action, at=looking.along(start, looking.heading(start, at), use.inches))
        )
        with suppress(RuleViolation):
            checking.aimed_cast(further)
            yield further


def _placed(use: Use, chooser: Piece | int, *, optional: bool) -> Use | None:
    """The spell, at a point within its usual limits that a player picks."""

    def at(point: Point) -> Use:
        return use._replace(action=evolve(use.action, at=point, toward=None))

    def allowed(point: Point) -> bool:
        return passes(PLAYS[use.magic.table.play].check, at(point))

    most = use.inches or use.magic.range
    point = picking.spot(use.ref, chooser, use.source.name, _start(use), allowed, most=most, optional=optional)
    return None if point is None else at(point)


def conclude(use: Use, twist: Twist, work: Working, progress: Progress, present: set[str]) -> None:
    """What follows any critical. `present` are the ids of the figures and markers from before the casting."""
    if twist.strays and use.ref.playing(use.piece.id):
        _stray(use, twist, work, progress._replace(works=True, critical=0))
    sequels.carry_out(use, twist, present, progress.roll)


def throw(use: Use, inches: float, hit: list[str], centre: Piece) -> None:
    """Away from the figure at the centre, who goes away from the caster."""
    for id in filter(use.ref.playing, hit):
        motion.throw(use.ref, use.ref[id], (use.piece if id == centre.id else centre).at, inches, use.piece)


def with_leeway(use: Use, leeway: int, done: Done) -> Done:
    """The caster lengthens or shortens a friend's move."""
    move = left_to_table(done, "move")
    if not (move and use.subject.side == use.piece.side):
        return done
    changes = tuple(sorted(range(-leeway, leeway + 1), key=abs))
    change = int(use.ref.ask(use.piece, "leeway", f'add how much to {move.inches:g}"?', changes))
    return done._replace(consequences=(evolve(move, inches=max((move.inches or 0) + change, 0)),))


def _stray(use: Use, twist: Twist, work: Working, progress: Progress) -> None:
    """A failed spell falls where its caster did not mean it to."""
    ref = use.ref
    for fallen, targets in _strayed(use._replace(piece=ref[use.piece.id], magic=twisted(use.magic, twist)), twist):
        if astray := _seized(fallen, optional=twist.optional) if twist.opponent_places else fallen:
            declared = astray.action.declare if twist.strays is Stray.OPPONENT else ""
            turned = evolve(work, who=ref.who(astray.piece), magic=astray.magic, declared=declared)
            take_effect(astray, targets, turned, progress)


def _seized(use: Use, *, optional: bool) -> Use | None:
    """The spell as an opponent aims it. A friend of the caster's now has reason to resist."""
    if (rival := picking.opponent(use.ref, use.piece.side)) is None:
        return None
    resist = use.magic.resist and evolve(use.magic.resist, optional=False)
    use = use._replace(magic=evolve(use.magic, resist=resist))
    if not (placed := _placed(use, rival, optional=optional or bool(resist))):
        return use._replace(action=evolve(use.action, at=None)) if resist else None
    if not use.magic.table.size:
        return placed
    at = placed.at
    ways = {it: evolve(placed.action, toward=looking.along(at, looking.bearing(it), 1)) for it in picking.ANGLES[:10]}
    fit = [it for it, way in ways.items() if passes(PLAYS[use.magic.table.play].check, use._replace(action=way))]
    question = f"{use.source}: run it how many degrees anticlockwise from east?"
    return use._replace(action=ways[int(use.ref.ask(rival, "facing", question, tuple(fit)))]) if fit else placed


def _strayed(use: Use, twist: Twist) -> Iterator[tuple[Use, list[Piece]]]:
    """Each use that a stray spell comes to, with the figures that it singles out."""
    if twist.strays is Stray.UNDERFOOT:
        yield use._replace(action=evolve(use.action, at=use.piece.at)), []
    elif twist.strays is Stray.AS_AIMED:
        yield use, []
    elif twist.strays is Stray.OPPONENT:
        yield from ((each, []) for each in _defected(use))
    else:
        pair = use.magic.aim is Aim.PAIR
        magic = use.magic if pair else evolve(use.magic, aim=Aim.FOE)
        for victim in _victims(use, twist.strays):
            action = evolve(use.action, target=victim.id, targets=(), declare="")
            yield use._replace(magic=magic, action=action), [use.piece, victim] if pair else [victim]


def _defected(use: Use) -> Iterator[Use]:
    """The spell as cast by an opponent's wizard, or its best stand-in, who names the soldier afresh."""
    ref, rival = use.ref, picking.opponent(use.ref, use.piece.side)
    ours = [each for each in ref.on_table if each.side == rival is not None]
    ours.sort(key=lambda each: (each.figure.type.kind is not FigureKind.WIZARD, not each.figure.spells))
    for caster in ours[:1]:
        names = likenesses(use.magic, ref.rules)
        uses = {
            name: use._replace(piece=caster, action=Action(use.action.kind, what=use.action.what, declare=name))
            for name in names
        }
        if legal := tuple(name for name, it in uses.items() if passes(PLAYS[use.magic.table.play].check, it)):
            yield uses[str(ref.ask(caster, "windfall", f"have {use.source} bring what?", legal))]


def _victims(use: Use, stray: Stray | None) -> list[Piece]:
    ref, caster = use.ref, use.piece
    others = [each for each in ref.others(caster) if not ref.kit(each).is_object]
    found = [each for each in others if (each.side == caster.side) != (stray is Stray.ENEMY_IN_SIGHT)]
    if stray is Stray.FRIENDS_IN_RANGE:
        return [each for each in found if looking.apart(caster, each) <= aiming.reach(use)]
    if stray in (Stray.NEAREST_FRIEND, Stray.NEAREST_BEARER):
        found = [each for each in found if each.figure.treasure or stray is Stray.NEAREST_FRIEND]
        return sorted(found, key=lambda each: looking.apart(caster, each))[:1]
    if stray is not Stray.FRIEND:
        found = [each for each in found if looking.sees(ref, caster, each)]
    return [ref.draw(caster, "roll for whom it falls on", found)] if len(found) > 1 else found
