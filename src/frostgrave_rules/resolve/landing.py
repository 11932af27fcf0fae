"""A spell on its way to each target: what a critical makes of it, and what a target does to turn it."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TypeVar

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.chance.dice import D20, Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Clause, Fact, Verb
from frostgrave_rules.model.criticals import Critical, Twist
from frostgrave_rules.model.effects import lay, lent, lift
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Aim, Lasting, Magic, Spell, Step
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Sheet, sheet_of, starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.model.words.conclave import ConclaveQuantity
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.resolve import deeds, mounts, utilizing, workings
from frostgrave_rules.resolve.acts import Act, Mark, Progress, Working
from frostgrave_rules.resolve.adapting import bringing, harder_to_resist, twisted
from frostgrave_rules.resolve.aiming import Cover, Sight
from frostgrave_rules.resolve.asking import agrees, rolled_for
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, suffer
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.results import Affected
from frostgrave_rules.resolve.stat_rolls import take, test_of
from frostgrave_rules.resolve.workings import WorkingStep

T = TypeVar("T")

_GUARDS = (
    CastingQuantity.REFLECTS_ON,
    CastingQuantity.CATCHES_ON,
    CastingQuantity.TARGETED_HEALING,
    ConclaveQuantity.SWALLOWS_ON,
)


def critical_of(work: Working) -> Critical | None:
    return _criticals(work.rules).get(work.source.id) if work.rules.options.casting_criticals else None


@lru_cache(maxsize=64)
def _criticals(rules: Ruleset) -> dict[str, Critical]:
    """By the id of the spell."""
    by_name = {each.name: each for each in rules.content.criticals}
    return {spell.id: by_name[spell.name] for spell in rules.content.spells if spell.name in by_name}


def twist_of(work: Working, progress: Progress) -> Twist | None:
    if not progress.critical or not (critical := critical_of(work)):
        return None
    return critical.success if progress.critical > 0 else critical.failure


@lru_cache(maxsize=1024)
def as_twisted(work: Working, twist: Twist | None) -> Working:
    if twist is None:
        return work
    assert isinstance(work.source, Spell)
    return evolve(work, source=harder_to_resist(work.source, twist.resisting), magic=twisted(work.magic, twist))


def steps(work: Working) -> list[WorkingStep]:
    plain = workings.steps(work)
    sheets = [sheet_of(mark.figure, work.rules) for mark in work.marks]
    shielded = any(_shielding(work, mark, it) for mark, it in zip(work.marks, sheets, strict=True) if it.triggers)
    shielded = shielded or bool(forestalling(work))
    if not (critical_of(work) or shielded) and not any(word in sheet.clauses for sheet in sheets for word in _GUARDS):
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
    if (
        progress.succeeded
        and not act.mark.is_user
        and (_reflects(act) or _catches(act) or _swallows(act) or _shields(act))
    ):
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
        _soothes(act)
    return act.progress, evolve(affected, figure=act.target, took_effect=affected.took_effect and progress.succeeded)


def _after_toll(work: Working, number: int, chance: Chance, progress: Progress) -> tuple[Progress, Affected | None]:
    (mark, *others), toll = work.marks, progress.toll
    burnt = mark._replace(figure=suffer(chance, mark.who, mark.figure, toll, work.rules))
    progress, affected = _step(evolve(work, marks=(burnt, *others)), number, chance, progress._replace(toll=NO_CHANGE))
    return progress, affected and evolve(affected, damage=affected.damage + toll.damage)


def forestalling(work: Working) -> list[Primed]:
    """The abilities with which a spell's named target can make it fail unrolled."""
    mark = work.marks[0] if work.marks and work.magic.aim not in (Aim.AREA, Aim.EVERYONE) else None
    if mark is None or mark.is_user or not mark.figure.traits:
        return []
    return utilizing.called_on(sheet_of(mark.figure, work.rules), [HeritorFact.TARGETED])


def forestall(chance: Chance, work: Working, ability: Primed) -> tuple[bool, Change]:
    """Whether the spell comes to nothing, and what that costs its target."""
    mark = work.marks[0]
    gain = 0 if mark.friend or work.magic.aim is Aim.FRIEND else utilizing.DECISIVE
    works, cost = utilizing.offer(chance, mark.who, sheet_of(mark.figure, work.rules), ability, gain)
    if works:
        tell(chance, "failed", work.who, f"fails to cast {work.source} because of {ability.source}")
    return works or cost.damage >= mark.figure.health, cost


def takes_other(chance: Chance, who: Who, spell: Entry, twist: Twist) -> bool:
    return agrees(chance, who, "other_creature", spell.name, f"bring a {twist.or_brings}", advice=True)


def _attributes(twist: Twist, rules: Ruleset) -> RollTable | None:
    return next((each for each in rules.content.tables if each.name == twist.attribute), None)


def left_of(twist: Twist, rules: Ruleset) -> list[str]:
    """What not even a game or a campaign applies."""
    lacking = twist.attribute and not _attributes(twist, rules)
    return [twist.left] * bool(twist.left) + [f"The book with the {twist.attribute} is not in use."] * bool(lacking)


def endowed(chance: Chance, who: Who, figure: Figure, twist: Twist, rules: Ruleset) -> Figure:
    """The figure with an attribute that it lacks. Leaving out those that it has comes to the same as rolling again."""
    table = _attributes(twist, rules)
    traits = [naming.trait(row.gives[0], rules.content) for row in table.rows] if table else []
    if not (traits := [each for each in traits if each not in figure.traits]):
        return figure
    face = chance.throw(Die(1, len(traits)), who, f"roll on the {twist.attribute}")[0] if traits[1:] else 1
    tell(chance, "effect", who, f"rolls {face}, and gains {traits[face - 1]}")
    return evolve(figure, traits=(*figure.traits, traits[face - 1]))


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


def mundane_arms(figure: Figure, *more: ItemKind) -> list[Item]:
    return [each for each in figure.of_kind(ItemKind.MELEE, ItemKind.MISSILE, *more) if not is_magic(figure, each.id)]


def one_of(act: Act, things: Sequence[T], what: str) -> T:
    """One at random."""
    if len(things) == 1:
        return things[0]
    return things[act.chance.throw(Die(1, len(things)), act.work.who, f"roll for which {what}")[0] - 1]


def give(act: Act, lasting: Lasting, named: Spell | None = None) -> None:
    work = act.work
    spell = named or (work.source if lasting.names_spell and isinstance(work.source, Spell) else None)
    on = (work.declared or act.target.in_hand) if lasting.on_weapon else ""
    if act.target.health:
        effect = new_effect(lasting, act.progress.roll, caster=act.user.id, on=on, spell=spell)
        tell(act.chance, "effect", act.mark.who, f"now has {effect}")
        act.turns_into(lay(act.target, effect, work.rules))


def on_caster(chance: Chance, work: Working, magic: Magic, progress: Progress) -> Progress:
    """Magic that falls on its own caster, who may resist it."""
    each = tuple([deed for deed in magic.deeds if deed.at in (Step.FIRST, Step.EACH)])
    mark = Mark(progress.user, work.who, Sight(), True)
    turned = evolve(work, magic=evolve(magic, aim=Aim.AREA, deeds=each), marks=(mark,), declared="")
    turned = evolve(turned, into_combat=False, turned=work.magic.aim)
    after, _ = workings.steps(turned)[0](chance, progress._replace(works=True, struck=None))
    return progress._replace(user=after.user, lost=after.lost)


def _reflects(act: Act) -> bool:
    for active in act.view_of(act.target).find(CastingQuantity.REFLECTS_ON, Verb.ADD)[:1]:
        if rolled_for(act.chance, act.mark.who, active.source) >= active.amount:
            tell(act.chance, "note", act.mark.who, f"turns {act.work.source} back on {act.work.who}")
            act.progress = on_caster(act.chance, act.work, act.work.magic, act.progress)._replace(reflected=True)
            return True
    return False


def _shielding(work: Working, mark: Mark, sheet: Sheet) -> list[Primed]:
    """The abilities with which a Heritor can make this spell's shot miss."""
    hidden = deeds.shoots(work.magic) and mark.sight.cover is not Cover.NONE
    return utilizing.called_on(sheet, [Fact.SHOT, Fact.DEFENDING, HeritorFact.IN_COVER] * hidden)


def _shields(act: Act) -> bool:
    rules = act.work.rules
    for ability in _shielding(act.work, act.mark, sheet_of(act.target, rules)):
        gain = 0 if act.mark.friend or act.work.magic.aim is Aim.FRIEND else utilizing.DECISIVE
        works, cost = utilizing.offer(act.chance, act.mark.who, sheet_of(act.target, rules), ability, gain)
        act.change_target(cost)
        if works or not act.target.health:
            return True
    return False


def _swallows(act: Act) -> bool:
    for active in act.view_of(act.target).find(ConclaveQuantity.SWALLOWS_ON, Verb.ADD)[:1]:
        if rolled_for(act.chance, act.mark.who, active.source) >= active.amount:
            tell(act.chance, "note", act.mark.who, f"swallows {act.work.source}")
            act.change_target(Change(healing=starting_health(act.target, act.work.rules)))
            return True
    return False


def _catches(act: Act) -> bool:
    work, who, distance = act.work, act.mark.who, act.mark.sight.distance
    view = act.view_of(act.target)
    ready = [active for active in view.find(CastingQuantity.CATCHES_ON) if active.charges]
    if not (ready and deeds.shoots(work.magic)):
        return False
    if not agrees(act.chance, who, "catch", ready[0].source, f"catch {work.source}", advice=True):
        return False
    if distance is not None and distance <= view.changed(CastingQuantity.NEAR_WITHIN, 0):
        view = view.knowing(CastingFact.NEAR)
    act.change_target(Change(spent=((ready[0].handle, 1),)))
    tested = take(
        act.chance, test_of(work.rules, who, act.target, Stat.WILL), view.changed(CastingQuantity.CATCHES_ON, 0)
    )
    act.becomes(tested.figure)
    return tested.passed


def _soothes(act: Act) -> None:
    view = act.view_of(act.target).knowing(*[Fact.SHOT] * deeds.shoots(act.work.magic))
    healing = view.changed(CastingQuantity.TARGETED_HEALING, 0)
    if healing and act.target.health and act.work.magic.aim not in (Aim.AREA, Aim.EVERYONE):
        act.change_target(Change(healing=healing))
