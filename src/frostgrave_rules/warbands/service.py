"""Who will serve in a warband, at what price, and in whose place."""

from collections import Counter
from collections.abc import Iterator

from frostgrave_rules.model.clauses import Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFact, CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import limits
from frostgrave_rules.warbands.household import alone, owned, says, school_of, sources, summed
from frostgrave_rules.warbands.problems import Problem

RULE = "The Soldiers"
MOUNT = "mount"
SPECIALISTS_WITH_A_LEGEND = 3


def surcharge(warband: Warband, recruit: Figure, rules: Ruleset) -> int:
    """What a recruit costs this warband above its listed price."""
    wizard = warband.wizard
    facts = [*sheet_of(wizard, rules).as_foe, *school_of(wizard), *[f"spell:{it.spell.key}" for it in wizard.spells]]
    facts += [CampaignFact.BASE_SUMMONS] * any(feature.summons for feature in warband.features)
    listed = recruit.type.cost or 0
    asked = alone(recruit, rules, *facts).changed(CampaignQuantity.COST, listed) - listed
    return asked + alone(wizard, rules, *sheet_of(recruit, rules).as_foe).changed(CampaignQuantity.SURCHARGE, 0)


def sponsors(warband: Warband, member: Figure, flag: str, rules: Ruleset, *facts: str) -> list[Entry]:
    """The items, resources and states that set a flag for this member."""
    known = alone(member, rules, *facts).facts
    return [each for each in sources(warband) if says(each, flag, known)]


def granted(warband: Warband, among: list[Figure], flag: str, rules: Ruleset) -> list[Figure]:
    """Those for whom something sets a flag. Each copy of it does so for one."""
    left, found = [each for each in sources(warband) if any(it.to == flag for it in each.clauses)], []
    for member in among if left else ():
        facts = sheet_of(member, rules).facts
        if sponsor := next((each for each in left if says(each, flag, facts)), None):
            found.append(member)
            if not says(sponsor, CampaignFlag.FOR_ANY_NUMBER):
                left.remove(sponsor)
    return found


def more_places(warband: Warband, soldiers: list[Figure], rules: Ruleset) -> int:
    """Room for soldiers that items, states and a sickbed give."""
    wounded = {each.figure for each in warband.absences if each.why is Away.WOUNDED}
    nursed = any(each.type.heals for each in warband.soldiers) and any(each.id in wounded for each in soldiers)
    beds = nursed and any(says(each, CampaignFlag.SICKBED) for each in warband.features)
    placed = granted(warband, soldiers, CampaignFlag.EXTRA_PLACE, rules)
    return summed(warband.members, CampaignQuantity.SOLDIERS, rules) + len(placed) + beds


def specialists(warband: Warband, soldiers: list[Figure], rules: Ruleset) -> tuple[int, int]:
    """How many count as specialists, and how many may."""
    counted = [
        each for each in soldiers if each.type.specialist or alone(each, rules).flagged(CampaignFlag.MAKES_SPECIALIST)
    ]
    most = rules.options.most_specialists
    if any(alone(each, rules).flagged(CampaignFlag.LEGENDARY) for each in soldiers):
        most = min(most, SPECIALISTS_WITH_A_LEGEND)
    most += summed(warband.members, CampaignQuantity.SPECIALISTS, rules) + limits.more_specialists(warband, rules)
    return len(counted) - len(granted(warband, counted, CampaignFlag.COUNTS_AS_STANDARD, rules)), most


def service_problems(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    if not rules.books:
        return
    yield from _without_leave(warband, rules)
    yield from _refusals(warband, rules)
    yield from _too_many_alike(warband, rules)
    mounts = sum(item.family == MOUNT for item in owned(warband))
    if (over := mounts - sum(says(each, CampaignFlag.STABLES) for each in warband.features)) > 0:
        yield Problem(kind="no_stable", rule="Horses", message="a warband can keep one horse, in a stable", by=over)
    if warband.apprentice and (barred := alone(warband.wizard, rules).flagged(CampaignFlag.NO_APPRENTICE)):
        yield Problem(kind="no_apprentice", rule=barred.source, message=f"{warband.wizard} can have no apprentice")


def _without_leave(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    needy = [it for it in warband.soldiers if it.permanent and alone(it, rules).flagged(CampaignFlag.NEEDS_LEAVE)]
    allowed = granted(warband, needy, CampaignFlag.HAS_LEAVE, rules)
    content = rules.content
    for member in (each for each in needy if each not in allowed):
        facts = sheet_of(member, rules).facts
        entries = (*content.items, *content.resources, *content.traits, *content.figures)
        means = " or ".join(each.name for each in entries if says(each, CampaignFlag.HAS_LEAVE, facts))
        message = f"each {member.type} needs its own {means}" if means else f"nothing lets a {member.type} join"
        yield Problem(kind="no_leave", rule=member.type.name, message=message, figure=member.id)


def _refusals(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    for member in (each for each in warband.members if CampaignFlag.WILL_NOT_SERVE in sheet_of(each, rules).clauses):
        for other in (each for each in warband.members if each.id != member.id):
            spells = [f"spell:{effect.lasting.key}" for effect in other.effects]
            if alone(member, rules, *sheet_of(other, rules).as_foe, *spells).flagged(CampaignFlag.WILL_NOT_SERVE):
                message = f"{member} will not be in a warband with {other}"
                yield Problem(kind="will_not_serve", rule=RULE, message=message, figure=member.id, about=other.id)


def _too_many_alike(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    views = [alone(each, rules) for each in warband.soldiers if each.permanent]
    caps = Counter(
        (it.source, it.amount) for view in views for it in view.find(CampaignQuantity.MOST_HIRED, Verb.AT_MOST)
    )
    for (source, most), number in caps.items():
        if number > most:
            message = f"a warband can have {most} of {source}, not {number}"
            yield Problem(kind="too_many_alike", rule=source, message=message, about=source, by=number - most)
