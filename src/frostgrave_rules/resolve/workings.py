"""Magic at work: one use of a spell, potion or item, carried to each of its targets in turn."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import FigureLike, as_figure, weapon_named
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.clauses import Fact, Flag, holds
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Aim, Magic, Resist, Spell, Step
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import gap, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.casting import CastingFact
from frostgrave_rules.resolve import deeds, laying, mounts, reacting, workings
from frostgrave_rules.resolve.acts import Act, Mark, Progress, Working
from frostgrave_rules.resolve.aiming import (
    MOST_TARGETS,
    Sight,
    check_aim,
    check_range,
    check_shootable,
    dares_aim,
    pick_victim,
)
from frostgrave_rules.resolve.changes import must_stand
from frostgrave_rules.resolve.events import cast_list, tell
from frostgrave_rules.resolve.results import Affected
from frostgrave_rules.resolve.stat_rolls import Test, take, test_of

WorkingStep: TypeAlias = Callable[[Chance, Progress], tuple[Progress, Affected | None]]

_AREAS = (Aim.AREA, Aim.EVERYONE, Aim.BURST)
_FRIENDLY = (Aim.SELF, Aim.FRIEND, Aim.ANY, Aim.PAIR)
_HOSTILE = (Aim.FOE, Aim.BURST, Aim.ANY, Aim.PAIR)


class Aimed(NamedTuple):
    """Whom a user aims at, as they gave it. The last four may each be one value, or a list with one for each target."""

    target: FigureLike | None
    targets: Iterable[FigureLike]
    in_combat_with: Iterable[FigureLike]
    cover: Any
    intervening: Any
    hasty: Any
    distance: Any


def working(
    user: Figure, role: str, source: Spell | Item, magic: Magic, aimed: Aimed, declare: object, rules: Ruleset
) -> Working:
    """Check a use of magic, before any die is rolled."""
    source = naming.spell(magic.spell, rules.content) if magic.spell else source
    named = _named_targets(source, magic, aimed, rules)
    combat = [as_figure(each, rules, "target") for each in _checks.several("in_combat_with", aimed.in_combat_with, 100)]
    if combat and (len(named) != 1 or magic.aim in _AREAS):
        raise BadArgument("in_combat_with goes with one target; list everyone that an area takes in as targets=")
    sights = _sights(aimed, max(len(named), 1))
    # Only a shot can go astray: other magic picks its target out of a combat.
    figures = named + (combat if deeds.shoots(magic) else [])
    own = figures.index(user) if magic.aim in _FRIENDLY and user in figures else None
    if magic.aim is Aim.EVERYONE or (magic.aim in (Aim.SELF, Aim.FRIEND) and not figures):
        figures, sights, own = [user, *figures], [Sight(), *sights], 0
    if magic.aim is Aim.SELF and own is None:
        raise RuleViolation("Self Only", f"{source} works on its user alone")
    first, *others = cast_list((role, user), *[("target", each) for n, each in enumerate(figures) if n != own])
    marks = tuple(
        Mark(each, first if n == own else others.pop(0), sights[min(n, len(sights) - 1)], n == own)
        for n, each in enumerate(figures)
    )
    _check_marks(user, source, magic, marks, sights[0], rules)
    declared = _declared(source, magic, declare, marks, rules)
    return Working(
        rules, source, magic, first, marks, declared, into_combat=len(figures) > len(named) > 0 and own is None
    )


def _named_targets(source: Spell | Item, magic: Magic, aimed: Aimed, rules: Ruleset) -> list[Figure]:
    listed = _checks.several("targets", aimed.targets, MOST_TARGETS)
    if aimed.target is not None and listed:
        raise BadArgument("give target or targets, not both")
    named = [as_figure(each, rules, "target") for each in (listed if aimed.target is None else [aimed.target])]
    lone = magic.lone_target and getattr(rules.options, magic.lone_target)
    most = 2 if magic.aim is Aim.PAIR else MOST_TARGETS if magic.aim in _AREAS and not lone else 1
    if len(named) > most:
        raise RuleViolation(source.name, f"{source} cannot have {len(named)} targets")
    return named


def _sights(aimed: Aimed, count: int) -> list[Sight]:
    columns = []
    for name in ("cover", "intervening", "hasty", "distance"):
        given = getattr(aimed, name)
        if isinstance(given, list | tuple) and len(given) != count:
            raise BadArgument(f"{name} lists {len(given)} values for {count} targets")
        columns.append(given if isinstance(given, list | tuple) else [given] * count)
    return [Sight.checked(*row) for row in zip(*columns, strict=True)]


def _check_marks(
    user: Figure, source: Spell | Item, magic: Magic, marks: Sequence[Mark], sight: Sight, rules: Ruleset
) -> None:
    must_stand(user)
    if not marks:
        check_range(source, magic.range, sight)
    view = sheet_of(user, rules).view()
    if magic.cast_by and view.facts.isdisjoint([f"self:{key(name)}" for name in magic.cast_by]):
        raise RuleViolation(source.name, f"{source} takes the trait {magic.cast_by[0]}, which {user} lacks")
    if (away := view.flagged(Flag.UNTOUCHABLE)) and not (marks and all(mark.is_user for mark in marks)):
        raise RuleViolation(away.source, f"{user} can affect nothing but itself")
    for place, mark in enumerate(marks):
        must_stand(mark.figure)
        if not mark.is_user and (place == 0 or magic.aim is not Aim.BURST):
            check_range(source, magic.range, mark.sight)
    for mark in picked_out(magic, marks, rules):
        check_aim(user, mark.figure, mark.sight, rules)
        if deeds.shoots(magic):
            check_shootable(mark.figure, mark.sight, rules)


def _aimed_at_spell(magic: Magic, rules: Ruleset) -> bool:
    """Whether it is aimed at a spell, and so passes by whatever guards the figure that the spell is on."""
    return magic.declares == "effect" and not rules.options.dispelling_targets_figure


def picked_out(magic: Magic, marks: Sequence[Mark], rules: Ruleset) -> list[Mark]:
    """The figures that are targeted, as opposed to caught in an area."""
    if magic.aim in (Aim.NOBODY, Aim.AREA, Aim.EVERYONE) or _aimed_at_spell(magic, rules):
        return []
    return [mark for mark in (marks if magic.aim is Aim.PAIR else marks[:1]) if not mark.is_user]


def _declared(source: Spell | Item, magic: Magic, given: object, marks: Sequence[Mark], rules: Ruleset) -> str:
    """What the user named, in its proper form: a weapon's id, an effect's id, or a name."""
    if given is None:
        if magic.lasting and magic.lasting.names_spell:
            return ""  # the roll can still be made, and `unmodelled` will say what is missing
        return magic.variants[0].name if any(each.modifier for each in magic.variants) else ""
    match magic.declares:
        case "weapon" if marks:
            return weapon_named(marks[0].figure, given, magic.lasting)
        case "spell":
            return naming.spell(given, rules.content).name
        case "soldier":
            soldier = naming.soldier(given, rules.content)
            if f"self:{soldier.key}" in magic.spares:
                raise RuleViolation(source.name, f"{source} cannot copy the {soldier}")
            return soldier.name
        case "effect":
            return naming.lasting(given, rules.content)[0].id if marks else naming.spell(given, rules.content).name
        case "variant":
            return match(f"form of {source}", given, [each.name for each in magic.variants])
    raise BadArgument(f"{source} has nothing to declare" + (" without a target" if magic.declares else ""))


def braves(chance: Chance, work: Working, progress: Progress) -> tuple[Progress, bool]:
    """Whether the user gets past any glamour on those that it means to harm."""
    magic = work.magic
    targeted = picked_out(magic, work.marks, work.rules) if magic.aim in _HOSTILE else []
    if magic.aim is Aim.AREA and deeds.harms(magic):
        targeted = [mark for mark in work.marks if _wards_off(work, mark)]
    at_risk = work.marks if (shot := deeds.shoots(magic)) else targeted
    figures, distances = [mark.figure for mark in at_risk], [mark.sight.distance for mark in at_risk]
    user, dared, spent = dares_aim(chance, work.rules, work.who, progress.user, figures, distances, shot=shot)
    return progress._replace(user=user, lost=progress.lost + spent), dared


def _wards_off(work: Working, mark: Mark) -> bool:
    warded = not mark.is_user and any(effect.lasting.wards_areas for effect in mark.figure.effects)
    return warded and work.magic.works_on(sheet_of(mark.figure, work.rules).view().facts)


def steps(work: Working) -> list[WorkingStep]:
    """What follows once the magic has worked or failed. Each target's step gives an `Affected`."""
    aim: list[WorkingStep] = [partial(_pick, work)] if work.into_combat else []
    return [*aim, *[partial(_affect, work, place) for place in range(len(work.marks))], partial(_finish, work)]


def run(
    chance: Chance, work: Working, progress: Progress, through: Sequence[WorkingStep] = ()
) -> tuple[Progress, tuple[Affected, ...]]:
    """Take the usual steps, or others that stand in for them."""
    seen = []
    for step in through or steps(work):
        progress, affected = step(chance, progress)
        seen += [affected] if affected else []
    final = [
        evolve(each, figure=progress.user) if mark.is_user else each
        for mark, each in zip(work.marks, seen, strict=True)
    ]
    return progress, tuple(final)


def unmodelled(work: Working, user: Figure, *, works: bool = True) -> list[str]:
    """The rules that this use involves but that the engine leaves to the players."""
    magic, facts = work.magic, (Fact.CASTING, Fact.ATTACK, Fact.RESISTING)
    figures = [user, *[mark.figure for mark in work.marks]]
    gaps = [rule for figure in figures for rule in sheet_of(figure, work.rules).view(*facts).unmodelled()]
    if not works:
        return gaps
    if work.source.left:
        gaps.append(gap(work.source))
    if not work.marks and magic.aim is not Aim.NOBODY and not magic.at(Step.ALONE):
        gaps.append(f"{work.source}: no target was named, so it was applied to nobody.")
    if magic.lasting and magic.lasting.names_spell and not work.declared:
        gaps.append(f"{work.source}: no spell was declared, so it was applied to none.")
    return gaps


def _pick(work: Working, chance: Chance, progress: Progress) -> tuple[Progress, None]:
    if progress.works:
        progress = progress._replace(struck=pick_victim(chance, work.who, [mark.who for mark in work.marks]))
    return progress, None


def _affect(work: Working, place: int, chance: Chance, progress: Progress) -> tuple[Progress, Affected]:
    mark = work.marks[place]
    if not progress.works or progress.struck not in (None, place):
        return progress, Affected(figure=progress.user if mark.is_user else mark.figure)
    act = Act(chance, work, progress, mounts.borne_by(work, mark))
    resisted = False
    if took_effect := _reaches(act):
        deeds.do(act, Step.FIRST)
        escaped, resisted = _resists(act, work.magic.resist) if work.magic.resist else (False, False)
        if took_effect := not escaped:
            deeds.do(act, Step.EACH)
            laying.lay_effect(act)
            took_effect = not act.wasted
    if not mark.is_user and isinstance(work.source, Spell):
        reacting.react(act, CastingFact.ENSPELLED)
    if act.mark is not mark:
        steed, act = act.target, Act(chance, work, act.progress, mark)
        if took_effect and work.magic.lasting:
            mounts.throw(act, steed)
    progress = act.progress._replace(foiled=progress.foiled or not took_effect)
    return progress, Affected(
        figure=act.target, took_effect=took_effect, resisted=resisted, hit=act.hit, damage=act.damage
    )


def _reaches(act: Act) -> bool:
    magic, view = act.work.magic, act.view_of(act.target)
    if magic.aim is Aim.NOBODY:
        tell(act.chance, "note", act.mark.who, f"is left as it is: the players carry out {act.work.source}")
        return False
    within_reach = act.mark.is_user or _aimed_at_spell(magic, act.work.rules)
    proofs = view.knowing(*magic.shares_immunity).find(Flag.SPELL_PROOF)
    proof = next((each for each in proofs if each.clause.when or not magic.mundane), None)
    shielded = proof or (not within_reach and view.flagged(Flag.UNTOUCHABLE))
    weak = magic.will_at_most is None or view.value(Stat.WILL) <= magic.will_at_most
    facts = view.facts - {"self:construct"} if view.flagged(BlowFlag.ORGANIC) else view.facts
    if magic.works_on(facts) and weak and act.target.health and not shielded:
        return not reacting.shrugs_off(act)
    guards = [shielded, *[view.flagged(flag) for flag in Flag if f"self:{flag}" in magic.spares]]
    act.waste(next((f"because of {guard.source}" for guard in guards if guard), ""))
    return False


def _resists(act: Act, resist: Resist) -> tuple[bool, bool]:
    """Whether the target escapes, and whether it was a Will Roll that let it."""
    work, who, facts = act.work, act.mark.who, act.view_of(act.target).facts
    if (act.mark.is_user and work.magic.aim not in _AREAS) or (act.mark.friend and resist.optional):
        return False, False
    if not holds(resist, facts):
        return False, False
    if resist.optional and "self:uncontrolled" not in facts:
        question = f"try to resist {work.source}? A friend does not."
        decision = Decision(
            kind="resist",
            who=who,
            question=question,
            answers=(True, False),
            default=True,
            advice=True,
            source=work.source.name,
        )
        if not act.chance.choose(decision):
            return False, False
    tested = take(act.chance, resistance(act, resist), act.progress.roll if resist.against is None else resist.against)
    act.becomes(tested.figure, tested.damage)
    act.failed_by = tested.margin
    return tested.passed, tested.passed and resist.stat == Stat.WILL


def resistance(act: Act, resist: Resist) -> Test:
    work, stat = act.work, Stat(resist.stat)
    spell = work.source if isinstance(work.source, Spell) else None
    facts = [Fact.RESISTING, *work.facts] if spell and stat is Stat.WILL else []
    return test_of(work.rules, act.mark.who, act.target, stat, facts, spell=spell)


def _finish(work: Working, chance: Chance, progress: Progress) -> tuple[Progress, None]:
    # A lone target is paired with the user, who must still be on the table.
    unpaired = progress.foiled or (len(work.marks) == 1 and not progress.user.health)
    if not progress.works or (unpaired and work.magic.aim is Aim.PAIR):
        return progress, None
    act = Act(chance, work, progress)
    if not work.marks:
        deeds.do(act, Step.ALONE)
    deeds.do(act, Step.THEN)
    if work.magic.aim is Aim.NOBODY:
        laying.lay_effect(act)
    return act.progress, None


def on_caster(chance: Chance, work: Working, magic: Magic, progress: Progress) -> Progress:
    """Magic that falls on its own caster, who may resist it."""
    mark = Mark(progress.user, work.who, Sight(), True)
    turned = evolve(work, magic=evolve(magic, aim=Aim.AREA), marks=(mark,), declared="")
    turned = evolve(turned, into_combat=False, turned=work.magic.aim)
    after, _ = workings.steps(turned)[0](chance, progress._replace(works=True, struck=None))
    return progress._replace(user=after.user, lost=after.lost)
