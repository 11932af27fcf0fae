"""What the criticals of a game leave to a warband: injuries that were cured, and demons that stay."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.warbands import members

RULE = "Casting Roll Criticals"


def mend(clerk: Clerk, member: Figure, name: str) -> None:
    injury, kept = naming.injury(name, clerk.rules.content), list(member.injuries)
    if injury not in kept:
        raise RuleViolation(RULE, f"{member} has no {injury} to be cured of")
    kept.remove(injury)
    fates.update(clerk, evolve(member, injuries=tuple(kept)))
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
        guest = lay(guest, new_effect(lasting, USUAL_CASTING_ROLL, caster=caster.id), rules)
    clerk.warband = members.with_soldier(warband, guest)
    clerk.note(f"{guest} stays for the next game")
