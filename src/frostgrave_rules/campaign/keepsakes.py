"""What the criticals of a game leave to a warband: injuries that were cured, and demons that stay."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without

RULE = "Casting Roll Criticals"


def mend(clerk: Clerk, member: Figure, name: str) -> None:
    injury = naming.injury(name, clerk.rules.content)
    if injury not in member.injuries:
        raise RuleViolation(RULE, f"{member} has no {injury} to be cured of")
    fates.update(clerk, evolve(member, injuries=without(member.injuries, injury)))
    clerk.note(f"{member} is rid of its {injury}")


def keep(clerk: Clerk, name: str) -> None:
    """It stays for one game, held by the first spellcaster who knows a spell that can control it."""
    rules, warband = clerk.rules, clerk.warband
    guest = members.new_soldier(warband, naming.figure_type(name, rules.content), None, False, rules)
    facts = sheet_of(guest, rules).view().facts
    holds = [
        (caster, magic.lasting)
        for caster in warband.spellcasters
        for magic in [known.spell.magic for known in caster.spells]
        if magic.lasting and magic.lasting.controls and magic.only and magic.works_on(facts)
    ]
    for caster, lasting in holds[:1]:
        guest = members.with_effect(guest, lasting, rules, caster=caster.id)
    clerk.warband = members.with_soldier(warband, guest)
    clerk.note(f"{guest} stays for the next game")
