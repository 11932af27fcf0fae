"""What an aura does once it is set off."""

from collections.abc import Callable

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, figure, new_effect
from frostgrave_rules.game import activations, encounters, engaging, harm, looking, placing, pushing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.extras.creatures import leaps, prisons
from frostgrave_rules.game.extras.creatures.stirring import Stir
from frostgrave_rules.game.injuries import injure
from frostgrave_rules.game.magic import effects, motion, undoing
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Done, Use
from frostgrave_rules.game.referee import TOUCHING
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.habits import Cue, Way
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.lasting import ARROW
from frostgrave_rules.model.magic import KnownSpell
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve import workings
from frostgrave_rules.resolve.acts import Progress
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.stat_rolls import Tested

_OF_ITSELF = (Way.PERISH, Way.EMIT, Way.BRING, Way.BECOME, Way.BLINK, Way.ATTRACT)
"""These need nobody to be reached, unless the aura is only for certain figures."""
_NONE = "nothing"
RAISED = "raised"
"""The tag of a creature that leaves the table with its summoner."""


def set_off(stir: Stir, reached: list[Piece], face: int | None = None) -> None:
    """`face` is its `roll`, if that has been made."""
    ref, habit = stir.ref, stir.aura.then
    if not (stir.holds and (reached or (habit.do in _OF_ITSELF and not stir.aura.only))):
        return
    if habit.do is Way.IMPRISON and prisons.prisoner(stir):
        return
    if (gives := _chosen(stir)) is None:
        if habit.declined:
            _give(stir, stir.bearer, habit.declined)
        return
    if habit.roll and not habit.roll[0] <= (face or ref.roll(stir.bearer, f"roll for {stir.source}")) <= habit.roll[-1]:
        for each in ([stir.bearer] if stir.aura.to_bearer else reached) if habit.otherwise else ():
            _give(stir, each, habit.otherwise)
        return
    if habit.again and not habit.again[0] <= ref.roll(stir.bearer, f"roll for {stir.source}") <= habit.again[-1]:
        return
    if habit.costs:
        ref.tell(stir.bearer, f"loses {habit.costs} Health to {stir.source}")
        harm.change(ref, stir.bearer, Change(damage=habit.costs))
    reached = reached[: habit.most]
    if habit.spread is not None:
        reached = [each for each in ref.others(stir.bearer) if looking.apart(stir.bearer, each) <= habit.spread]
    if habit.blast is not None:
        others = [each for each in ref.others(stir.bearer) if each not in reached]
        reached = reached + [it for it in others if any(looking.apart(it, each) <= habit.blast for each in reached)]
    rollers = [stir.bearer] if stir.aura.bearer else reached
    if habit.on_pass and not (reached := [each for each in rollers if _test(stir, each).passed]):
        return
    subjects = [stir.bearer] if stir.aura.to_bearer else reached
    escaped = []
    for each in subjects:
        if (ref.playing(each.id) or habit.afflicts) and not _befall(stir, ref[each.id], gives):
            escaped.append(each)
    if escaped and escaped == subjects:
        return
    if habit.do in _WAYS and (ref.playing(stir.id) or stir.aura.on is Cue.FALLS):
        _WAYS[habit.do](stir, [ref[each.id] for each in subjects if each not in escaped])


def _chosen(stir: Stir) -> str | None:
    """The condition that it gives, if any; or None if it is declined."""
    ref, bearer, habit = stir.ref, stir.bearer, stir.aura.then
    if not (habit.optional or habit.one_of):
        return stir.aura.gives
    if bearer.side is None:
        return None
    if not habit.one_of:
        taken = ref.ask(bearer, "use", f"use {stir.source}?", (False, True), source=stir.source)
        return stir.aura.gives if taken else None
    chosen = ref.ask(bearer, "condition", f"take what from {stir.source}?", (_NONE, *habit.one_of), source=stir.source)
    return None if chosen == _NONE else str(chosen)


def _test(stir: Stir, piece: Piece) -> Tested:
    stat = stir.aura.then.test or Stat.WILL
    name = f"{stat.capitalize()} Roll against {stir.source}"
    habit = stir.aura.then
    facts = () if habit.damage or habit.by_margin or habit.attack is not None else habit.facts
    return harm.test(stir.ref, piece, stat, habit.against, *facts, name=name)


def _befall(stir: Stir, piece: Piece, gives: str) -> bool:
    """False if it escapes."""
    ref, habit, margin = stir.ref, stir.aura.then, 0
    if habit.test and not habit.on_pass:
        tested = _test(stir, piece)
        if tested.passed:
            return False
        margin = tested.margin
    if damage := margin if habit.by_margin else habit.damage:
        harm.hurt(ref, piece, damage, stir.source, habit.facts, stir.bearer)
    if habit.throws and ref.playing(piece.id) and not pushing.is_fixed(ref, ref[piece.id]):  # it is not magic
        motion.throw(ref, ref[piece.id], stir.bearer.at, damage, stir.bearer)
    if habit.attack is not None:
        origin = stir.bearer.body if Fact.SHOT in habit.facts else None
        harm.attack(ref, piece, habit.attack, stir.source, habit.facts, origin=origin, by=stir.bearer)
    if habit.afflicts and harm.AFFLICTED + habit.afflicts not in ref[piece.id].tags:
        harm.afflict(ref, piece, habit.afflicts)
    if habit.poisons and not ref.kit(piece).view.flagged(Flag.POISON_PROOF):
        harm.change(ref, piece, Change(poison=True))
    if habit.healing:
        harm.change(ref, piece, Change(healing=habit.healing))
    if habit.spell:
        _as_if_cast(stir, piece)
    if gives:
        _give(stir, piece, gives)
    return True


def _give(stir: Stir, piece: Piece, name: str) -> None:
    if (ref := stir.ref).playing(piece.id):
        enters, condition = stir.aura.then.do is Way.ENTER, naming.lasting(name, ref.rules.content)[0]
        effect = new_effect(condition, USUAL_CASTING_ROLL, caster=stir.id if enters or condition.controls else "")
        if enters:
            harm.remove(ref, stir.bearer, Fate.VANISHED)
        effects.give(ref, piece, effect)


def _as_if_cast(stir: Stir, piece: Piece) -> None:
    ref, habit = stir.ref, stir.aura.then
    spell, user = naming.spell(habit.spell, ref.rules.content), ref.felt(stir.bearer)
    if not looking.notices(ref, stir.bearer, piece):
        return
    aimed = workings.Aimed(None, (ref.felt(piece),), (), "none", 0, False, None)
    work = workings.working(user, "user", spell, spell.magic, aimed, None, ref.rules)
    for each in workings.run(ref.chance, work, Progress(user, works=True, roll=habit.against))[1]:
        harm.update(ref, each.figure, stir.bearer)
    ref.consequences()


def _vanish(stir: Stir, subjects: list[Piece]) -> None:
    for each in subjects:
        stir.ref.tell(each, f"is gone ({stir.source})")
        harm.remove(stir.ref, each, Fate.VANISHED)


def _bring(stir: Stir, subjects: list[Piece]) -> None:
    ref, habit, bearer = stir.ref, stir.aura.then, stir.bearer
    figures = [figure(name, effects=[habit.under] * bool(habit.under), rules=ref.rules) for name in habit.creatures]
    placing.arrive_together(ref, figures, bearer.at, side=None if habit.wild else bearer.owner, source=stir.source)


def _raise(stir: Stir, subjects: list[Piece]) -> None:
    ref, source = stir.ref, stir.source
    if not any((each.summoner, each.source) == (stir.id, source) for each in ref.on_table):
        for name, fallen in zip(stir.aura.then.creatures, subjects, strict=False):
            risen = figure(name, rules=ref.rules)
            placing.arrive(
                ref, risen, fallen.at, side=stir.bearer.side, summoner=stir.id, source=source, tags=(RAISED,)
            )


def _maim(stir: Stir, subjects: list[Piece]) -> None:
    for each in subjects:
        if stir.ref.playing(each.id):
            injure(stir.ref, each)


def _coat(stir: Stir, subjects: list[Piece]) -> None:
    ref = stir.ref
    places: dict[str, tuple[Piece, str]] = {}
    for each in sorted(subjects, key=lambda it: it.id != stir.id):
        weapons = each.figure.of_kind(ItemKind.MELEE, ItemKind.MISSILE)
        places |= {f"{each.id}: {weapon}": (each, weapon.id) for weapon in weapons}
        places |= {f"{each.id}: {ARROW}": (each, ARROW) for weapon in weapons if weapon.needs_quiver}
    if stir.bearer.side is None or not places:
        return
    chosen = str(ref.ask(stir.bearer, "coat", f"use {stir.source} on what?", (*places, _NONE), source=stir.source))
    if chosen in places:
        piece, on = places[chosen]
        effect = new_effect(naming.lasting(stir.aura.then.under, ref.rules.content)[0], USUAL_CASTING_ROLL, on=on)
        effects.give(ref, piece, effect)


def _drop(stir: Stir, subjects: list[Piece]) -> None:
    harm.update_all(stir.ref, [(evolve(each.figure, treasure=0), None) for each in subjects])


def _become(stir: Stir, subjects: list[Piece]) -> None:
    harm.remove(stir.ref, stir.bearer, Fate.VANISHED)
    _bring(stir, subjects)


def _attract(stir: Stir, _: list[Piece]) -> None:
    ref, habit, bearer = stir.ref, stir.aura.then, stir.bearer
    names = habit.creatures or encounters.roll_creatures(ref)
    figures = [figure(name, permanent=False, rules=ref.rules) for name in names]
    if habit.dice:
        at = leaps.spot_towards(ref, bearer, looking.random_heading(ref, bearer), leaps.how_far(stir) or 0.0)
    else:
        at = encounters.random_point_on_edge(ref)
    for piece in placing.arrive_together(ref, figures, at, source=harm.ENCOUNTERED):
        engaging.meet(ref, piece)


def _emit(stir: Stir, _: list[Piece]) -> None:
    for item in [each for each in stir.bearer.figure.carried if each.name == stir.source][:1]:
        if item.use:
            use = Use(stir.ref, stir.bearer, item, item.use, Action(ActionKind.USE, figure=stir.id, what=item.name))
            PLAYS[item.use.table.play].perform(use, Done((), USUAL_CASTING_ROLL, stir.ref.tokens))


def _perish(stir: Stir, _: list[Piece]) -> None:
    if stir.aura.then.under:
        harm.afflict(stir.ref, stir.bearer, stir.aura.then.under)
    harm.slay(stir.ref, stir.bearer)


def _rout(stir: Stir, subjects: list[Piece]) -> None:
    ref, pack = stir.ref, [stir.bearer]
    others = [each for each in subjects if Flag.PACK in ref.kit(each).flags]
    for member in pack:  # it grows as it goes
        pack += [each for each in others if each not in pack and looking.apart(member, each) <= TOUCHING]
    for each in pack[1:]:
        ref.tell(each, "flees")
        harm.remove(ref, each, Fate.LEFT)


def _end(stir: Stir, _: list[Piece]) -> None:
    ref, host = stir.ref, stir.bearer
    ending = [each for each in host.figure.effects if each.name == stir.source]
    effects.end(ref, host, *ending)
    for spirit in [ref[each.caster] for each in ending if each.caster in ref.pieces and not ref.playing(each.caster)]:
        # Not in contact, or it would go straight back in.
        gap = host.radius + spirit.radius + engaging.FORCING_REACH
        at = next(placing.places_round(ref, spirit, host.at, gap, ref.centre), host.at)
        placing.arrive(ref, spirit.figure, at, side=spirit.side, source=spirit.source)


def _learn(stir: Stir, _: list[Piece]) -> None:
    ref, habit = stir.ref, stir.aura.then
    listed = [naming.spell(name, ref.rules.content) for name in habit.spells]
    while len(known := stir.bearer.figure.spells) < habit.least:
        if not (new := [each for each in listed if all(it.spell != each for it in known)]):
            return
        spell = ref.draw(stir.bearer, "roll for a spell", new)
        ref.tell(stir.bearer, f"knows {spell}")
        learnt = KnownSpell(spell=spell, casting_number=habit.against)
        ref.change(stir.id, figure=evolve(stir.bearer.figure, spells=(*known, learnt)))


def _forget(stir: Stir, subjects: list[Piece]) -> None:
    for each in [it for it in subjects if it.figure.spells]:
        known = list(each.figure.spells)
        lost = known.pop(stir.ref.pick(each, "roll for a spell", len(known)))
        stir.ref.tell(each, f"forgets {lost.spell}")
        stir.ref.change(each.id, figure=evolve(each.figure, spells=tuple(known)))


def _dispel(stir: Stir, subjects: list[Piece]) -> None:
    for each in subjects:
        effects.end_all(stir.ref, each, lambda it: undoing.is_spell(it) and not it.table_wide)


def _unleash(stir: Stir, subjects: list[Piece]) -> None:
    from frostgrave_rules.game.magic.performing import without_casting  # its plays include this package's

    ref, habit = stir.ref, stir.aura.then
    for spell in [naming.spell(name, ref.rules.content) for name in habit.spells]:
        magic = evolve(spell.magic, resist=None) if habit.test else spell.magic
        for each in [it for it in subjects if ref.playing(it.id)]:
            ref.tell(stir.bearer, f"lets loose {spell} at {each} ({stir.source})")
            use = Use(ref, stir.bearer, spell, magic, Action(ActionKind.CAST, figure=stir.id, target=each.id))
            without_casting(use.on_table(spares_user=True), habit.casting_roll or USUAL_CASTING_ROLL)


_WAYS: dict[Way, Callable[[Stir, list[Piece]], None]] = {
    Way.VANISH: _vanish,
    Way.BRING: _bring,
    Way.RAISE: _raise,
    Way.MAIM: _maim,
    Way.COAT: _coat,
    Way.DROP: _drop,
    Way.BECOME: _become,
    Way.ATTRACT: _attract,
    Way.IMPRISON: prisons.imprison,
    Way.HALT: lambda stir, _: activations.finish(stir.ref, stir.bearer),
    Way.EMIT: _emit,
    Way.END: _end,
    Way.PERISH: _perish,
    Way.DISPEL: _dispel,
    Way.UNLEASH: _unleash,
    Way.LEARN: _learn,
    Way.FORGET: _forget,
    Way.ROUT: _rout,
    Way.BLINK: leaps.blink,
    Way.DUNK: leaps.dunk,
    Way.POUNCE: leaps.pounce,
    Way.APPROACH: leaps.approach,
}
