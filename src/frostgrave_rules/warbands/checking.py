"""Finds every way in which a warband breaks the rules."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from math import ceil

from attrs import evolve

from frostgrave_rules.catalog.building import school_penalty
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.model.words.hardships import HardshipFlag
from frostgrave_rules.warbands import captains, cargo, crews, limits, service, states
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.household import alone, is_locked, says
from frostgrave_rules.warbands.improving import IMPROVABLE, level_is_due
from frostgrave_rules.warbands.members import (
    apprentice_stats,
    printed_line,
    rules_of,
    soldier_stats,
    spent_on,
    without_member,
)
from frostgrave_rules.warbands.problems import Problem

OWN_SPELLS, NEUTRAL_SPELLS = 3, 2
SPELLCASTERS = 2


def check(warband: Warband, *, rules: Ruleset | None = None) -> tuple[Problem, ...]:
    """Every problem with a warband, each naming its rule. A legal warband has none."""
    rules = rules_of(warband, rules)
    if rules.frame.crews:
        own = (*crews.leader_problems(warband, rules), *crews.crewman_problems(warband, rules))
        return (*own, *_numbers(warband, rules), *_purse_and_base(warband, rules))
    if warband.ragged and warband.ragged.recruits:
        return tuple(_with_recruits(warband, warband.ragged.recruits, rules))
    return (
        *(_starting(warband, rules) if is_new(warband) else ()),
        *_wizard(warband, rules),
        *_levels(warband, rules),
        *_the_dead(warband),
        *_numbers(warband, rules),
        *_members(warband, rules),
        *service.service_problems(warband, rules),
        *states.state_problems(warband.wizard),
        *_purse_and_base(warband, rules),
        *cargo.problems(warband, rules),
        *[Problem(kind="unknown", rule="Not understood", message=str(part)) for part in warband.unknown],
    )


def _with_recruits(warband: Warband, ids: tuple[str, ...], rules: Ruleset) -> Iterator[Problem]:
    """Random recruits take up places, but are under no other limit on who may serve."""
    recruits = [each for each in warband.soldiers if each.id in ids]
    yield from check(evolve(reduce(without_member, recruits, warband), ragged=None), rules=rules)
    for each in recruits:
        yield from item_problems(each, rules, limits.more_slots(warband, each, rules))
    if recruits and (over := -ragged_places(warband, rules)) > 0:
        message = f"with its recruits it has {over} more than a full warband"
        yield Problem(kind="too_many_soldiers", rule="Random Recruits", message=message, by=over)


def ragged_places(warband: Warband, rules: Ruleset) -> int:
    """How far short of a full warband it is. A recruit can have a lost apprentice's place."""
    return SPELLCASTERS + rules.options.most_soldiers - sum(each.permanent for each in warband.members)


def legal_change(before: Warband | None, after: Warband, rules: Ruleset) -> Warband:
    """`after`, unless it breaks a rule that `before` kept, or breaks one further."""
    known = {(each.kind, each.figure, each.about): each.by for each in check(before, rules=rules)} if before else {}
    for problem in check(after, rules=rules):
        if problem.by > known.get((problem.kind, problem.figure, problem.about), 0):
            raise RuleViolation(problem.rule, problem.message)
    if before and after.debt and after.gold - after.debt < before.gold - before.debt and after.gold < before.gold:
        raise RuleViolation("Injury and Death", f"{before} owes {after.debt}gc, and can spend nothing until it is paid")
    return after


def is_new(warband: Warband) -> bool:
    return not (warband.games or warband.level or warband.experience)


def usual_number(caster: Figure, spell: Spell, rules: Ruleset) -> int:
    """A spell's casting number when it is first learnt."""
    return spell.casting_number + (school_penalty(caster.school, spell, rules) if caster.school else 0)


def _starting(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    wizard, allowed = warband.wizard, limits.starting_gold(warband.wizard, rules)
    if wizard.school:
        for fault in _spell_choice(wizard, wizard.school, rules):
            yield Problem(kind="starting_spells", rule="Choosing Spells", message=fault, figure=wizard.id)
    if wizard.stats != wizard.type.stats:
        message = f"{wizard} has {wizard.stats}, and a new wizard has {wizard.type.stats}"
        yield Problem(kind="starting_stats", rule="The Stat-Line", message=message, figure=wizard.id)
    spent = spent_on(warband.members)
    if (over := spent + warband.gold - allowed) > 0:
        message = f"{spent}gc of followers and {warband.gold}gc in hand are more than a new wizard's {allowed}gc"
        yield Problem(kind="starting_gold", rule="Assembling a Warband", message=message, by=over)
    for known in wizard.spells:
        if wizard.school and known.casting_number != (usual := usual_number(wizard, known.spell, rules)):
            message = f"a new wizard casts {known.spell} at {usual}, not {known.casting_number}"
            yield Problem(
                kind="starting_number",
                rule="Choosing Spells",
                message=message,
                figure=wizard.id,
                about=known.spell.name,
            )
    if warband.base:
        message = f"the {warband.base} cannot be a base until the warband has played a game"
        yield Problem(kind="early_base", rule="Establishing a Base", message=message)


def _spell_choice(wizard: Figure, school: School, rules: Ruleset) -> Iterator[str]:
    chosen = Counter(known.spell.school for known in wizard.spells)
    for spell in (known.spell for known in wizard.spells if limits.bar_to_learning(wizard, known.spell, rules)):
        yield f"a new {school} cannot know {spell}"
    if own := limits.stated(wizard, CampaignQuantity.OWN_SPELLS, 0, rules):
        if chosen != {school.name: own}:
            yield f"a new {wizard.type} knows {own} {school} spells, and no others"
        return
    needed = {school.name: OWN_SPELLS} | dict.fromkeys(school.aligned, 1) | dict.fromkeys(school.opposed, 0)
    for name, number in needed.items():
        if chosen[name] != number:
            yield f"a new {school} knows {number} {name} spell{'s' * (number != 1)}, not {chosen[name]}"
    neutral = {name: number for name, number in chosen.items() if name not in needed}
    if sum(neutral.values()) != NEUTRAL_SPELLS:
        yield f"a new {school} knows {NEUTRAL_SPELLS} spells of neutral schools, not {sum(neutral.values())}"
    for name, number in neutral.items():
        if number > 1:
            yield f"its neutral spells must be of different schools, and {number} are {name}"


def _wizard(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    wizard, floor = warband.wizard, limits.lowest_number(warband, rules)

    def problem(kind: str, rule: str, message: str, by: int = 1, about: str = "") -> Problem:
        return Problem(kind=kind, rule=rule, message=message, figure=wizard.id, about=about, by=by)

    if wizard.school is None:
        yield problem("no_school", "Wizard Type", f"{wizard} has no school")
    if wizard.type.kind is not FigureKind.WIZARD:
        yield problem("not_a_wizard", "Creating a Wizard", f"a {wizard.type} cannot lead a warband")
    # The limits are on improving, so a house rule that lowers one never outlaws what a wizard starts with.
    for stat in Stat:
        limit = limits.most_of(warband, stat, rules) if stat in IMPROVABLE else 0
        value, most = getattr(wizard.stats, stat), max(limit, getattr(wizard.type.stats, stat))
        if value > most:
            message = f"{wizard}'s actual {stat.capitalize()} is {value}, and can be at most {most}"
            yield problem("stat_too_high", "Improving a Stat", message, ceil(value - most), stat.value)
    for known in wizard.spells:
        lowest = min(floor, usual_number(wizard, known.spell, rules))
        if known.casting_number < lowest:
            message = f"{known.spell} has casting number {known.casting_number}, and the lowest is {lowest}"
            yield problem(
                "casting_number", "Improving a Known Spell", message, lowest - known.casting_number, known.spell.name
            )


def _levels(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    if level_is_due(warband, rules) and not is_dead(warband, warband.wizard):
        message = f"{warband.wizard} has {warband.experience} experience, and must take a level before the next game"
        yield Problem(kind="level_due", rule="Experience and Level", message=message, figure=warband.wizard.id)


def is_dead(warband: Warband, member: Figure) -> bool:
    """Whether it is a wizard who is neither revived nor succeeded."""
    return any(each.figure == member.id and each.why is Away.DEAD for each in warband.absences)


def _the_dead(warband: Warband) -> Iterator[Problem]:
    if is_dead(warband, warband.wizard):
        message = f"{warband.wizard} is dead or retired, and nobody has taken its place"
        yield Problem(kind="dead_wizard", rule="New Wizards", message=message, figure=warband.wizard.id)
    preserved = {body.figure for body in warband.bodies if body.preserved}
    for each in warband.dead:
        if warband.apprentice and each.id in preserved and each.type.kind is FigureKind.APPRENTICE:
            message = f"there can be no new apprentice while the body of {each} is preserved"
            yield Problem(kind="preserved_apprentice", rule="Potion of Preservation", message=message)


def _counts(warband: Warband, among: tuple[Figure, ...], rules: Ruleset) -> dict[str, tuple[int, int]]:
    """How many soldiers and specialists are among these members, and how many of each can play."""
    soldiers = [each for each in among if each.permanent and each not in warband.spellcasters]
    hounds = [(each.type.name, says(each.type, CampaignFlag.KENNELLED)) for each in soldiers]
    kennels = [feature.houses for feature in warband.features if feature.houses]
    housed = sum(any(name in houses or alike for name, alike in hounds) for houses in kennels)
    housed += sum(feature.places for feature in warband.features)
    specialists = sum(each.type.specialist for each in soldiers), rules.options.most_specialists
    if rules.books:
        housed += service.more_places(warband, soldiers, rules)
        specialists = service.specialists(warband, soldiers, rules)
    return {
        "soldiers": (len(soldiers), rules.options.most_soldiers + housed),
        "specialists": specialists,
    }


def is_crowded(warband: Warband, rules: Ruleset) -> bool:
    """Whether someone must stay at home."""
    return any(problem.kind == "too_many_fielded" for problem in _numbers(warband, rules))


def _numbers(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    """A base can house more soldiers than can take the field."""
    at_home = {absence.figure for absence in warband.absences if absence.why is Away.AT_HOME}
    beds = sum(feature.stays_home for feature in warband.features)
    playing = _counts(warband, warband.fielded, rules)
    for what, (number, most) in _counts(warband, warband.members, rules).items():
        if (over := number - most - beds) > 0:
            message = f"{number} {what} are more than the {most + beds} allowed"
            yield Problem(kind=f"too_many_{what}", rule="The Soldiers", message=message, by=over)
        elif (over := playing[what][0] - playing[what][1]) > 0:
            message = f"only {playing[what][1]} {what} can play, so {over} must stay at home"
            yield Problem(kind="too_many_fielded", rule="Establishing a Base", message=message, about=what, by=over)
    if len(at_home) > beds:
        message = f"{len(at_home)} members stay at home, and the base has room for {beds}"
        yield Problem(kind="too_many_at_home", rule="Establishing a Base", message=message, by=len(at_home) - beds)
    most = alone(warband.wizard, rules).changed(CampaignQuantity.COMPANIONS, 1) if warband.companions[1:] else 1
    for caster, number in Counter(each.caster for each in warband.companions).items():
        if number > most:
            message = f"the {caster} has {number} animal companions, and may have {'one' if most == 1 else most}"
            yield Problem(
                kind="too_many_companions", rule="Animal Companion", message=message, figure=caster, by=number - most
            )


def _members(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    yield from _apprentice(warband, rules)
    for member in warband.members:
        yield from item_problems(member, rules, limits.more_slots(warband, member, rules))
        for item in [each for each in member.items if each.clauses and is_locked(warband, each)]:
            message = f"{member} cannot carry {item} until it is unlocked"
            yield Problem(kind="locked", rule="Artefacts", message=message, figure=member.id, about=item.name)
    yield from captains.rivals(warband) if rules.books else ()
    for soldier in warband.soldiers:
        yield from _soldier(warband, soldier, rules)
    for id, number in Counter(member.id for member in warband.members).items():
        if number > 1:
            yield Problem(
                kind="shared_id", rule="The Wizard Sheet", message=f"{number} members have the id {id}", figure=id
            )


def _apprentice(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    pupil = warband.apprentice
    if pupil and pupil.stats != (due := apprentice_stats(warband.wizard.stats, rules)):
        message = f"{pupil} has {pupil.stats}, and the wizard's actual stats give {due}"
        yield Problem(kind="apprentice_stats", rule="Apprentice Stats", message=message, figure=pupil.id)
    if pupil and set(pupil.spells) != set(warband.wizard.spells):
        message = f"{pupil} must know the wizard's spells, at the same casting numbers"
        yield Problem(kind="apprentice_spells", rule="Apprentice Spells", message=message, figure=pupil.id)


def _soldier(warband: Warband, soldier: Figure, rules: Ruleset) -> Iterator[Problem]:
    kind = soldier.type
    if kind.kind is not FigureKind.SOLDIER and not (
        kind.kind is FigureKind.CREATURE
        and (kind.joins or not soldier.permanent or _has_leave(warband, soldier, rules))
    ):
        message = f"nothing lets a {kind} take a soldier's place"
        yield Problem(kind="cannot_join", rule="Creatures in Warbands", message=message, figure=soldier.id)
    if captains.is_captain(soldier) and soldier.permanent:
        yield from captains.captain_problems(warband, soldier)
        return
    if soldier.stats != (due := printed_line(soldier, soldier_stats(kind, soldier.permanent, rules))):
        message = f"{soldier} has {soldier.stats}, and its stats are fixed at {due}"
        yield Problem(kind="soldier_stats", rule="The Soldiers", message=message, figure=soldier.id)
    if soldier.injuries and not alone(soldier, rules).flagged(HardshipFlag.CAME_INJURED):
        message = f"{soldier} has permanent injuries, which only spellcasters suffer"
        yield Problem(kind="injured_soldier", rule="Injury and Death", message=message, figure=soldier.id)


def _has_leave(warband: Warband, creature: Figure, rules: Ruleset) -> bool:
    alike = [each for each in warband.soldiers if each.permanent and each.type == creature.type]
    return creature in service.granted(warband, alike, CampaignFlag.HAS_LEAVE, rules)


def _purse_and_base(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    if warband.gold < 0:
        message = f"it has spent {-warband.gold}gc more than it had"
        yield Problem(kind="overspent", rule="Assembling a Warband", message=message, by=-warband.gold)
    if warband.underworld_markers and not rules.options.underworld_favours:
        message = "it holds Underworld Markers, which need the optional rule underworld_favours"
        yield Problem(kind="markers_off", rule="Underworld Favours", message=message)
    if warband.resources and not warband.base:
        yield Problem(kind="no_base", rule="Base Resources", message="it has resources, and no base to put them in")
    for resource, number in Counter(warband.resources).items():
        if number > 1 and not says(resource, CampaignFlag.REPEATABLE):
            message = f"a base can have one {resource}, not {number}"
            yield Problem(
                kind="duplicate_resource", about=resource.name, rule="Base Resources", message=message, by=number - 1
            )
