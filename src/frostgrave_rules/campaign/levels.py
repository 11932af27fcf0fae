"""Turning experience into levels: a better stat, an easier spell or a new one."""

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.campaign import captains
from frostgrave_rules.campaign.experience import RULE
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import KnownSpell, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import limits, members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.checking import usual_number
from frostgrave_rules.warbands.household import adds, alone, school_of
from frostgrave_rules.warbands.improving import spell_fault, stat_fault


def improve_stat(
    warband: Warband,
    stat: str | Stat,
    *,
    who: str | Figure | None = None,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Gain a level, and 1 Fight, Shoot, Will or Health with it. `who` can name a captain in place of the wizard."""
    clerk = Clerk(warband, rules, dice, choices)
    if who is None or warband.member(who) is warband.wizard:
        raise_stat(clerk, stat)
    else:
        captains.raise_stat(clerk, warband.member(who), _checks.member("stat", stat, Stat).value)
    return clerk.ledger()


def improve_spell(
    warband: Warband, spell: str | Spell, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Gain a level, and take 1 off a known spell's casting number."""
    clerk = Clerk(warband, rules, dice, choices)
    ease_spell(clerk, spell)
    return clerk.ledger()


def learn_spell(
    warband: Warband, spell: str | Spell, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Gain a level, and learn a spell from a grimoire in the vault, which is used up."""
    clerk = Clerk(warband, rules, dice, choices)
    learn(clerk, spell)
    return clerk.ledger()


def raise_stat(clerk: Clerk, stat: str | Stat) -> None:
    name, wizard = _checks.member("stat", stat, Stat).value, clerk.warband.wizard
    if fault := stat_fault(clerk.warband, name, clerk.rules):
        raise RuleViolation("Improving a Stat", fault)
    value = getattr(wizard.stats, name) + 1
    level_up(clerk, evolve(wizard, stats=evolve(wizard.stats, **{name: value})), f"{name.capitalize()} is now {value}")
    clerk.remember(stats_improved=(*clerk.warband.interval.stats_improved, name))


def ease_spell(clerk: Clerk, spell: str | Spell) -> None:
    wanted, wizard = naming.spell(spell, clerk.rules.content), clerk.warband.wizard
    if fault := spell_fault(clerk.warband, wanted, clerk.rules):
        raise RuleViolation("Improving a Known Spell", fault)
    known = next(each for each in wizard.spells if each.spell.id == wanted.id)
    eased = evolve(known, casting_number=known.casting_number - 1)
    spells = tuple(eased if each is known else each for each in wizard.spells)
    level_up(clerk, evolve(wizard, spells=spells), f"{wanted} is now cast at {eased.casting_number}")
    clerk.remember(spells_improved=(*clerk.warband.interval.spells_improved, wanted.id))


def learn(clerk: Clerk, spell: str | Spell) -> None:
    wanted, wizard = naming.spell(spell, clerk.rules.content), clerk.warband.wizard
    if knows(wizard, wanted.name):
        raise RuleViolation("Learning a New Spell", f"{wizard} already knows {wanted}")
    if bar := limits.bar_to_learning(wizard, wanted, clerk.rules):
        raise RuleViolation(bar, f"{wizard} cannot learn {wanted}")
    grimoire = next((each for each in unread_grimoires(clerk.warband) if each.spell == wanted.name), None)
    if grimoire is None and not alone(wizard, clerk.rules).flagged(CampaignFlag.NEEDS_NO_GRIMOIRE):
        raise RuleViolation("Learning a New Spell", f"the vault holds no grimoire of {wanted}")
    number = usual_number(wizard, wanted, clerk.rules) + _kinship(clerk.warband, wanted)
    new = KnownSpell(spell=wanted, casting_number=number)
    level_up(clerk, evolve(wizard, spells=(*wizard.spells, new)), f"learns {wanted}, cast at {new.casting_number}")
    clerk.change(vault=without(clerk.warband.vault, grimoire))
    clerk.remember(spells_learned=(*clerk.warband.interval.spells_learned, wanted.id))


def _kinship(warband: Warband, spell: Spell) -> int:
    """A ciphered grimoire says how each school stands to its spells."""
    tomes = (it for it in warband.vault if adds(it, CampaignQuantity.DECIPHERS_AT, set(limits.facts_of(spell))))
    return next((adds(it, CampaignQuantity.CIPHER_NUMBER, set(school_of(warband.wizard))) for it in tomes), 0)


def knows(wizard: Figure, spell: str) -> bool:
    return any(known.spell.name == spell for known in wizard.spells)


def unread_grimoires(warband: Warband) -> list[Item]:
    return [item for item in warband.vault if item.kind is ItemKind.GRIMOIRE and not knows(warband.wizard, item.spell)]


def level_up(clerk: Clerk, wizard: Figure, what: str) -> None:
    warband, cost = clerk.warband, limits.level_cost(clerk.warband, clerk.rules)
    if wizard_is_dead(warband):
        raise RuleViolation(RULE, f"{wizard} is dead")
    if warband.experience < cost:
        raise RuleViolation(RULE, f"a level costs {cost} experience, and {wizard} has {warband.experience}")
    clerk.under(RULE)
    clerk.warband = members.with_member(warband, members.rested(wizard, clerk.rules), clerk.rules)
    clerk.change(level=warband.level + 1)
    clerk.gain(-cost, f"Level {warband.level + 1}: {what}")
