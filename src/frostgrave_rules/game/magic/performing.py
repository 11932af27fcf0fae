"""Casting a spell or using an item: the resolvers roll, and the table takes the consequences."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from attrs import evolve

from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, engaging, harm, item_terms
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import aiming, checking, effects, meddling, offers, summons, tempo
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Done, Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.resolve import landing, twists, using, warding, workings
from frostgrave_rules.resolve.acts import Progress, Working
from frostgrave_rules.resolve.aiming import glares
from frostgrave_rules.resolve.casting import Casting
from frostgrave_rules.resolve.side_effects import NO_MORE_ACTIONS
from frostgrave_rules.resolve.twists import CRITICAL_FAILURE_EXPERIENCE

_ONCE = "no"


def check_cast(ref: Referee, piece: Piece, action: Action) -> None:
    checking.cast(ref, piece, action)


def check_use(ref: Referee, piece: Piece, action: Action) -> None:
    checking.use(ref, piece, action)


def cast(ref: Referee, piece: Piece, action: Action) -> None:
    use, targets, casting = checking.cast(ref, piece, action)
    again = _second_casting(use) if Flag.CASTS_TWICE in ref.kit(piece).flags else None
    ref.tell(piece, f"tries {use.source}{aimed_at(use)}", "action")
    if not dares(use, targets, casting.work):
        return
    activation = activations.of(ref, piece)
    assert activation
    activations.spend(ref, piece, checking.spell_cost(use.magic), spells=activation.spells + 1 + bool(again))
    ref.emit("spell_declared", ref[piece.id], use.source.name)
    attempt(use, targets, casting)
    if again and ref.playing(piece.id):
        _cast_again(use._replace(piece=ref[piece.id], action=again))


def _second_casting(use: Use) -> Action | None:
    """Both are declared before either is rolled for."""
    activation = activations.of(use.ref, use.piece)
    if activation is None or activation.spells:
        return None
    ways = {aimed_at(each).removeprefix(" at ") or "again": each.action for each in other_aims(use)}
    question = f"cast {use.source} a second time, and at what?"
    return ways.get(str(use.ref.ask(use.piece, "cast_twice", question, (_ONCE, *ways), advice=next(iter(ways)))))


def other_aims(use: Use) -> Iterator[Use]:
    action = use.action
    figures = [evolve(action, target=each.id) for each in use.ref.on_table] if action.target else []
    listed = offers.ways(use._replace(action=Action(action.kind, figure=action.figure, what=action.what)))
    yield use
    for each in (*figures, *listed):
        declare = each.declare if use.magic.declares == "effect" and each != action else action.declare
        other = use._replace(action=evolve(each, empower=action.empower, declare=declare))
        try:
            checking.aimed_cast(other)
        except (RuleViolation, BadArgument):  # not every figure makes sense as a target
            continue
        yield other


def _cast_again(use: Use) -> None:
    try:
        if use.ref.foes(use.piece) and not checking.casts_in_combat(use.ref, use.piece, use.action.what):
            raise use.refusal("it is now in combat")
        targets, casting = checking.aimed_cast(use)
    except RuleViolation as refusal:
        use.ref.tell(use.piece, f"cannot cast it again ({refusal})")
        return
    use.ref.tell(use.piece, f"tries {use.source} again{aimed_at(use)}", "action")
    if dares(use, targets, casting.work):
        attempt(use, targets, casting)


def aimed_at(use: Use) -> str:
    ref, action = use.ref, use.action
    things = [each for each in (action.target, *action.targets, action.at) if each]
    names = [str(ref.pieces.get(each, each) if isinstance(each, str) else each) for each in things]
    return f" at {' and '.join(names)}" if names else ""


def dares(use: Use, targets: list[Piece], work: Working) -> bool:
    """Whether the user gets past the glamour of every enemy that it is about to put at risk."""
    ref, piece = use.ref, use.piece
    glamours = any(effects.grants(effect.lasting, Flag.ENTRANCING) for _, effect in effects.in_play(ref))
    daunting = (glares(it.figure, ref.rules) or Flag.ENTRANCING in ref.kit(it).flags for it in ref.on_table)
    if not (glamours or (ref.rules.books and any(daunting))):
        return True
    enemies = [each for each in aiming.at_risk(use, targets) if not ref.allied(piece, each)]
    marks = tuple([aiming.mark(use, each) for each in enemies])
    # Any spell that singles out an enemy counts, however kind it is.
    magic = evolve(work.magic, aim=Aim.FOE) if work.magic.aim in (Aim.FRIEND, Aim.OTHER) else work.magic
    progress, dared = workings.braves(ref.chance, evolve(work, magic=magic, marks=marks), Progress(ref.felt(piece)))
    harm.update(ref, progress.user)
    if not dared:
        engaging.daunt(ref, piece, enemies)
    return dared


def attempt(use: Use, targets: list[Piece], casting: Casting) -> None:
    ref = use.ref
    for ability in warding.forestalling(casting.work)[:1]:
        stopped, toll = warding.forestall(ref.chance, casting.work, ability)
        harm.change(ref, ref[casting.work.marks[0].figure.id], toll)
        if stopped:
            return
        targets = [ref[each.id] for each in targets]
    ref.emit("casting_begins", ref[use.piece.id])
    caster = tempo.strained(use, ref.felt(ref[use.piece.id]))
    casting, sharers = checking.as_it_stands(use, targets, casting), meddling.borrowed_eyes(use, targets)
    present = {each.id for each in ref.on_table} | {each.id for each in ref.markers}
    progress = casting.go_ahead(ref.chance, Progress(caster))
    if not progress.from_scroll:
        _earn(use, casting, progress)
    harm.update(ref, progress.user)
    meddling.note_casting(use)
    ref.emit("casting_ends", ref[use.piece.id])
    twist = twists.twist_of(casting.work, progress)
    left = tuple(ref.consequences())
    if any(each.kind == NO_MORE_ACTIONS for each in left):
        activations.finish(ref, use.piece)
    if twist and twist.rebounds:
        _rebound(use, Done(left, progress.roll, ref.tokens))
    else:
        for consequence in [each for each in left if each.kind == "summon"]:
            summons.turns_on_caster(use, consequence.what)
    if progress.works and not (progress.from_scroll and meddling.burns_scroll(use)):
        tempo.keep_streak(use)
        ref.emit("spell_cast", ref[use.piece.id])
        if not twist:
            take_effect(use, meddling.with_neighbours(use, targets), casting.cast_work, progress)
        else:
            _criticals().take_hold(use, targets, casting.cast_work, progress, twist)
    if twist:
        _criticals().conclude(use, twist, casting.work, progress, present)
    meddling.spend_sight(use, sharers)


def _criticals() -> ModuleType:
    """They need this module, and are not imported unless one is rolled."""
    return import_module("frostgrave_rules.game.modules.criticals.aims")


def _rebound(use: Use, done: Done) -> None:
    """The table's part of a spell that has fallen on its caster, as if its target had cast it."""
    ref, action = use.ref, use.action
    if not use.magic.table.play or not ref.playing(use.piece.id):
        return
    if action.at is None and action.target in ref.pieces and action.target != use.piece.id:
        turned = use._replace(piece=ref[action.target], action=evolve(action, target=use.piece.id))
        PLAYS[use.magic.table.play].perform(turned, done)
    elif done.consequences:
        ref.list_unmodelled([f"{use.source}: what it does on the table when it is turned on its caster."])


def _earn(use: Use, casting: Casting, progress: Progress) -> None:
    piece = use.piece
    if piece.side is None or not is_spellcaster(piece):
        return
    if progress.critical < 0:
        use.ref.award(piece.side, "a critical failure", once=False, experience=CRITICAL_FAILURE_EXPERIENCE)
    elif progress.works and (casting.known_at or 0) > use.ref.rules.options.too_easy_to_earn:
        use.ref.feat(piece.side, "cast", use.source.name)
    elif not progress.works and progress.lost:
        use.ref.feat(piece.side, "harmful_failure", use.source.name)


def use(ref: Referee, piece: Piece, action: Action) -> None:
    use, targets, work = checking.use(ref, piece, action)
    if not dares(use, targets, work):
        return
    activations.spend(ref, piece, checking.cost(use, piece))
    for _ in range(use.magic.table.actions - 1):
        activations.spend(ref, piece, Cost.EITHER)
    given = use.piece.id != piece.id
    ref.tell(piece, f"gives {use.source} to {use.piece}" if given else f"uses {use.source}{aimed_at(use)}", "item_used")
    assert isinstance(use.source, Item)
    item_terms.digest(ref, piece, use.source)
    harm.update(ref, using.after_use(ref[piece.id].figure, use.source))
    if use.magic.table.once:
        ref.tag(use.piece.id, use.kind)
    progress = using.begun(ref.chance, work, Progress(ref.felt(ref[use.piece.id])))
    harm.update(ref, progress.user)
    take_effect(use, targets, work, progress)


def without_casting(use: Use, roll: int = USUAL_CASTING_ROLL) -> None:
    """A spell's effect, brought about by something else."""
    ref, piece = use.ref, use.piece
    targets = [ref[use.action.target]] if use.action.target else []
    work = Working(ref.rules, use.source, use.magic, ref.who(piece), (), "", into_combat=False)
    take_effect(use, targets, work, Progress(piece.figure, works=True, roll=roll))


def take_effect(use: Use, targets: list[Piece], work: Working, progress: Progress, twist: Twist | None = None) -> None:
    ref, id, tokens = use.ref, use.piece.id, use.ref.tokens
    run, reflected = landing.run if isinstance(work.source, Spell) else workings.run, False
    for marks in aiming.volleys(use, meddling.drawn(use, work, targets) if ref.rules.books else targets):
        for hooks in ref.hooked("diverts"):
            marks = hooks.diverts(use, marks, progress.roll)
        start = progress._replace(user=ref.felt(ref[id]))
        after, affected = run(ref.chance, evolve(work, marks=tuple(marks)), start)
        reflected |= after.reflected
        harm.update_all(ref, [(after.user, None), *[(it.figure, ref[id]) for it in affected if it.figure.id != id]])
        if twist and twist.throws and marks:
            hit = [each.figure.id for each in affected if each.hit]
            _criticals().throw(use, twist.throws, hit, ref[marks[0].figure.id])
    done, before = Done(tuple(ref.consequences()), progress.roll, tokens), use.subject
    if twist and twist.leeway:
        done = _criticals().with_leeway(use, twist.leeway, done)
    if reflected and use.magic.aim is not Aim.AREA:
        _rebound(use, done)
    elif progress.succeeded or done.consequences:
        PLAYS[use.magic.table.play].perform(use, done)
        meddling.jar(use, before, done)
    ref.consequences()
    ref.emit("spell_landed", use, targets)
    effects.shed_treasure(ref)
    effects.reveal(ref)
