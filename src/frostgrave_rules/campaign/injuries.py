"""Permanent Injuries."""

from attrs import evolve

from frostgrave_rules.campaign import (
    fates,
    mutants,
    prosthetics,
)
from frostgrave_rules.campaign.fates import INJURED, WOUNDED
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.bodies import BodyFlag
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import says

TABLE = "Permanent Injury"
MOST_REROLLS = 1000


def injury_of(gives: tuple[str, ...], rules: Ruleset) -> Injury:
    """What a row of the Permanent Injury Table means."""
    return naming.injury(gives[0] if len(gives) == 1 else rules.options.injury_six, rules.content)


def _suffer(clerk: Clerk, member: Figure, injury: Injury) -> Figure:
    for item in [each for each in member.items if says(each, CampaignFlag.BROKEN_BY, {f"foe:{injury.key}"})]:
        member = members.carrying(member, without(member.items, item), clerk.rules)
        clerk.note(f"{member} loses its {item}")
    member = evolve(member, injuries=(*member.injuries, injury))
    fates.update(clerk, member)
    return member


def _sheds(clerk: Clerk, member: Figure, injury: Injury) -> bool:
    if mutation := mutants.meets_injury(member, injury, BodyFlag.SHEDS_INJURY):
        clerk.note(f"{member} would have {injury}, but for {mutation}")
    return mutation is not None


def inflict(clerk: Clerk, member: Figure, injury: Injury) -> None:
    """A particular injury, with no roll."""
    if (
        not _sheds(clerk, member, injury)
        and (member := clerk.warband.member(member)).injuries.count(injury) < injury.most
    ):
        clerk.note(f"{_suffer(clerk, member, injury)} has {injury}")


def injure(clerk: Clerk, member: Figure) -> str:
    """Gives the fate that it comes to."""
    if all(member.injuries.count(each) >= each.most for each in clerk.rules.content.injuries):
        clerk.note(f"{member} has no injury left to suffer")
        return INJURED
    for _ in range(MOST_REROLLS):
        face, gives = clerk.roll_on(TABLE, member)
        injury = injury_of(gives, clerk.rules)
        if mutation := mutants.meets_injury(member, injury, BodyFlag.REROLLS_INJURY):
            clerk.note(f"{member} rolls {face}: {injury}, and rolls again for {mutation}")
            continue
        if _sheds(clerk, member, injury):
            return INJURED
        if prosthetics.takes_the_blow(clerk, member, injury):
            clerk.note(f"{member} rolls {face}: {injury}, which falls on its prosthetic, so it is {WOUNDED}")
            return WOUNDED
        if member.injuries.count(injury) < injury.most:
            member = _suffer(clerk, member, injury)
            clerk.note(
                f"{member} rolls {face}: {injury}" + ", and must retire unless cured" * fates.must_retire(member)
            )
            return INJURED
        clerk.note(f"{member} rolls {face}: {injury}, which can get no worse, so it rolls again")
    raise BadArgument(f"the dice gave {member} no new injury in {MOST_REROLLS} rolls")
