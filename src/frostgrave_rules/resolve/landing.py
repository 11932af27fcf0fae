"""A spell on its way to each target, where a critical or the target itself can change the usual step."""

from functools import partial

from attrs import evolve

from frostgrave_rules.chance.dice import D20
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.effects import lent, lift
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve import mounts, workings
from frostgrave_rules.resolve.acts import Act, Progress, Working
from frostgrave_rules.resolve.adapting import bringing
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, suffer
from frostgrave_rules.resolve.laying import give
from frostgrave_rules.resolve.results import Affected
from frostgrave_rules.resolve.twists import as_twisted, critical_of, endowed, mundane_arms, takes_other, twist_of
from frostgrave_rules.resolve.warding import is_guarded, soothe, wards_off
from frostgrave_rules.resolve.workings import WorkingStep


def steps(work: Working) -> list[WorkingStep]:
    plain = workings.steps(work)
    if not (critical_of(work) or is_guarded(work)):
        return plain
    return [partial(_step, work, number) for number in range(len(plain))]


def run(chance: Chance, work: Working, progress: Progress) -> tuple[Progress, tuple[Affected, ...]]:
    return workings.run(chance, work, progress, steps(work))


def _step(usual: Working, number: int, chance: Chance, progress: Progress) -> tuple[Progress, Affected | None]:
    twist, place = twist_of(usual, progress), number - usual.into_combat
    if place == 0 and progress.toll.damage:
        return _after_toll(usual, number, chance, progress)
    work = as_twisted(usual, twist)
    if twist and twist.or_brings and place == len(work.marks) and takes_other(chance, work.who, work.source, twist):
        work = evolve(work, magic=bringing(work.magic, twist.or_brings))
    if not (0 <= place < len(work.marks) and progress.works and progress.struck in (None, place)):
        return workings.steps(work)[number](chance, progress)
    act = Act(chance, work, progress, work.marks[place])
    if twist:
        act.work = work = _for_target(act, usual, twist)
    if progress.succeeded and not act.mark.is_user and wards_off(act):
        return act.progress._replace(foiled=True), Affected(figure=act.target, damage=act.damage)
    progress, affected = _affect(act, number, twist or Twist())
    affected = evolve(affected, damage=affected.damage + act.damage)  # what it cost to try to turn the spell
    if twist and twist.gives and affected.took_effect and mounts.pass_on(act, twist.gives):
        twist = evolve(twist, gives=None)
    act = Act(chance, work, progress, act.mark._replace(figure=affected.figure))
    if affected.took_effect:
        _leaves_its_mark(act, usual, twist)
    if twist and twist.disarms and (arms := mundane_arms(act.target, ItemKind.SHIELD)):
        act.change_target(Change(alterations=tuple([Alteration("ruin", each.handle) for each in arms])))
        affected = evolve(affected, took_effect=True)
    if progress.succeeded:
        soothe(act)
    return act.progress, evolve(affected, figure=act.target, took_effect=affected.took_effect and progress.succeeded)


def _after_toll(work: Working, number: int, chance: Chance, progress: Progress) -> tuple[Progress, Affected | None]:
    (mark, *others), toll = work.marks, progress.toll
    burnt = mark._replace(figure=suffer(chance, mark.who, mark.figure, toll, work.rules))
    progress, affected = _step(evolve(work, marks=(burnt, *others)), number, chance, progress._replace(toll=NO_CHANGE))
    return progress, affected and evolve(affected, damage=affected.damage + toll.damage)


def _for_target(act: Act, usual: Working, twist: Twist) -> Working:
    """A critical can treat one target otherwise than another."""
    work, resist = act.work, act.work.magic.resist
    if twist.leeway and act.mark.friend:
        return usual
    if twist.strong_will is not None and act.view_of(act.target).value(Stat.WILL) >= twist.strong_will:
        return evolve(work, magic=evolve(work.magic, deeds=twist.to_strong))
    if twist.only_twenty and resist:
        against = D20.highest + workings.resistance(act, resist).roller.bonus
        return evolve(work, magic=evolve(work.magic, resist=evolve(resist, against=against)))
    return work


def _affect(act: Act, number: int, twist: Twist) -> tuple[Progress, Affected]:
    """The usual step, with each figure under any clauses that last only for it."""
    work, marks = act.work, list(act.work.marks)
    marks[number - work.into_combat] = act.mark._replace(figure=_under(act.target, twist.foe_clauses, work))
    start = act.progress._replace(user=_under(act.user, twist.clauses, work))
    progress, affected = workings.steps(evolve(work, marks=tuple(marks)))[number](act.chance, start)
    assert affected
    user, target = evolve(progress.user, situation=act.user.situation), affected.figure
    return progress._replace(user=user), evolve(affected, figure=evolve(target, situation=act.target.situation))


def _under(figure: Figure, clauses: tuple[Clause, ...], work: Working) -> Figure:
    return lent(figure, clauses, work.source, f"{work.source} (critical)")


def _leaves_its_mark(act: Act, usual: Working, twist: Twist | None) -> None:
    if twist and twist.gives:
        give(act, twist.gives)
    if twist and twist.attribute:
        act.becomes(endowed(act.chance, act.mark.who, act.target, twist, usual.rules))
    critical = critical_of(usual)
    if critical and critical.success.lasting and not critical.success.uncounted and act.progress.succeeded:
        # The plain and the critical form of one effect do not add up: the later stands.
        other = usual.magic.lasting if twist else critical.success.lasting
        act.turns_into(lift(act.target, [it for it in act.target.effects if it.lasting == other], usual.rules))
