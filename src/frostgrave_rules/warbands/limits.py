"""The limits on a wizard and its warband, as its state and the rules for high levels change them."""

from frostgrave_rules._names import key
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands.household import alone

LEVELS_PER_SPECIALIST, MORE_SPECIALISTS = 20, 4
LEVELS_PER_HEALTH, MORE_HEALTH = 10, 10
SLOT_LEVELS = (30, 70)
MASTERY_LEVEL = 100


def stated(wizard: Figure, quantity: str, usual: int, rules: Ruleset) -> int:
    """The number that a wizard's state puts in place of the usual one, if it has one."""
    given = alone(wizard, rules).added(quantity) if rules.books else []
    return given[-1].amount if given else usual


def most_of(warband: Warband, stat: str, rules: Ruleset) -> int:
    most = stated(warband.wizard, f"most_{stat}", getattr(rules.options, f"most_{stat}"), rules)
    grows = stat == "health" and rules.options.high_level_health
    return most + grows * min(warband.level // LEVELS_PER_HEALTH, MORE_HEALTH)


def level_cost(warband: Warband, rules: Ruleset) -> int:
    return stated(warband.wizard, CampaignQuantity.LEVEL_COST, rules.options.level_cost, rules)


def starting_gold(wizard: Figure, rules: Ruleset) -> int:
    return stated(wizard, CampaignQuantity.STARTING_GOLD, rules.options.starting_gold, rules)


def lowest_number(warband: Warband, rules: Ruleset) -> int:
    eased = rules.options.high_level_casting and warband.level >= MASTERY_LEVEL
    return max(rules.options.lowest_casting_number - eased, 1)


def more_specialists(warband: Warband, rules: Ruleset) -> int:
    return rules.options.high_level_specialists * min(warband.level // LEVELS_PER_SPECIALIST, MORE_SPECIALISTS)


def more_slots(warband: Warband, member: Figure, rules: Ruleset) -> int:
    if not rules.options.high_level_slots or member.id not in [each.id for each in warband.spellcasters]:
        return 0
    return sum(warband.level >= level for level in SLOT_LEVELS)


def facts_of(spell: Spell) -> tuple[str, str]:
    return f"spell:{spell.key}", f"school:{key(spell.school)}"


def bar_to_learning(wizard: Figure, spell: Spell, rules: Ruleset) -> str:
    """What keeps a wizard from learning a spell, if anything does."""
    barred = rules.books and alone(wizard, rules, *facts_of(spell)).flagged(CampaignFlag.CANNOT_LEARN)
    return barred.source if barred else ""
