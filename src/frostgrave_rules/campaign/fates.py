"""Members' comings and goings: missing a game, dying, and coming back."""

from attrs import evolve

from frostgrave_rules._names import checked_key, key
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Absence, Away, Body, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.resolve.stat_rolls import take, test_of
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.checking import is_crowded, is_dead, legal_change
from frostgrave_rules.warbands.household import alone

# What a survival table can give.
DEAD, INJURED, WOUNDED = "Dead", "Permanent Injury", "Badly Wounded"
CLOSE_CALL, RECOVERED = "Close Call", "Full Recovery"


def update(clerk: Clerk, member: Figure) -> None:
    clerk.warband = members.with_member(clerk.warband, members.rested(member, clerk.rules), clerk.rules)


def wizard_passes(clerk: Clerk, target: int) -> bool:
    """A Will Roll, on which the wizard may spend what it has."""
    tested = take(clerk.chance, test_of(clerk.rules, clerk.who(), clerk.warband.wizard, Stat.WILL), target)
    update(clerk, tested.figure)
    return tested.passed


def why_away(warband: Warband, member: Figure) -> Away | None:
    return next((each.why for each in warband.absences if each.figure == member.id), None)


def with_away(warband: Warband, member: Figure, why: Away | None) -> Warband:
    others = [each for each in warband.absences if each.figure != member.id]
    return evolve(warband, absences=others + ([Absence(figure=member.id, why=why)] if why else []))


def wizard_is_dead(warband: Warband) -> bool:
    return any(each.why is Away.DEAD for each in warband.absences)


def living(warband: Warband) -> tuple[Figure, ...]:
    return tuple(each for each in warband.members if not is_dead(warband, each))


def lodged(warband: Warband, rules: Ruleset) -> Warband:
    """With soldiers staying at home only if there is no place for them in the next game, and then if possible."""
    if not any(feature.stays_home for feature in warband.features):
        return warband
    at_home = [each for each in warband.soldiers if why_away(warband, each) is Away.AT_HOME]
    freed = evolve(warband, absences=[each for each in warband.absences if each.why is not Away.AT_HOME])
    if not is_crowded(freed, rules):
        return freed
    stayers = at_home + [each for each in reversed(warband.soldiers) if not why_away(warband, each)]
    tries = (with_away(freed, each, Away.AT_HOME) for each in stayers)
    return next((each for each in tries if not is_crowded(each, rules)), warband)


def joined(warband: Warband, soldier: Figure, caster: str | None, rules: Ruleset) -> Warband:
    """With one more soldier, if the rules have room for it."""
    return legal_change(warband, lodged(members.with_soldier(warband, soldier, caster), rules), rules)


def die(clerk: Clerk, member: Figure, *, revivable: bool = True) -> None:
    warband = clerk.warband
    if member.id == warband.wizard.id:
        clerk.warband = with_away(warband, member, Away.DEAD)
    else:
        clerk.warband = evolve(members.without_member(warband, member), dead=warband.dead + (member,) * revivable)
    clerk.change(bodies=warband.bodies + (Body(figure=member.id),) * revivable)


def revivable(warband: Warband) -> tuple[Figure, ...]:
    ids = {body.figure for body in warband.bodies}
    wizard = (warband.wizard,) * is_dead(warband, warband.wizard)
    return tuple(each for each in wizard + warband.dead if each.id in ids)


def body_named(warband: Warband, name: str | Figure) -> Figure | None:
    wanted = checked_key("target", name.id if isinstance(name, Figure) else name)
    everyone = living(warband) + revivable(warband)
    found = [each for each in everyone if key(each.id) == wanted] or [it for it in everyone if key(it.name) == wanted]
    return next((each for each in found if each in revivable(warband)), None)


def named(warband: Warband, target: str | Figure) -> Figure:
    return body_named(warband, target) or warband.member(target)


def cured(warband: Warband, target: Figure, rules: Ruleset) -> Warband:
    return members.with_member(warband, members.rested(evolve(warband.member(target), injuries=()), rules), rules)


def revived(warband: Warband, name: str | Figure, rule: str, rules: Ruleset) -> Warband:
    """With one of the dead back as it was."""
    body = body_named(warband, name)
    if body is None:
        raise RuleViolation(rule, f"{name} neither died in the last game nor is preserved")
    if barred := alone(body, rules).flagged(CampaignFlag.CANNOT_BE_REVIVED):
        raise RuleViolation(barred.source, f"{body} cannot be brought back")
    after = evolve(
        warband,
        dead=tuple(each for each in warband.dead if each is not body),
        bodies=tuple(each for each in warband.bodies if each.figure != body.id),
    )
    if body is warband.wizard:
        return with_away(after, body, None)
    if body.type.kind is not FigureKind.APPRENTICE:
        return joined(after, body, None, rules)
    if warband.apprentice:
        raise RuleViolation("The Apprentice", f"{warband.wizard} already has another apprentice")
    return evolve(after, apprentice=members.taught(body, warband.wizard, rules))


def must_retire(member: Figure) -> bool:
    return any(injury.retires and member.injuries.count(injury) >= injury.most for injury in member.injuries)
