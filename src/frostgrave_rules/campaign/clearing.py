"""What ends with a game: used items, effects, temporary members, and the hope of reviving the dead."""

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.campaign import (
    fates,
    seals,
)
from frostgrave_rules.campaign.hunting import COMPONENT
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.reports import ItemNote, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Interval
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.household import says


def use_up(clerk: Clerk, note: ItemNote) -> None:
    member, wanted = clerk.warband.member(note.figure), naming.item(note.item, clerk.rules.content)
    held = next((item for item in member.items if item.handle == wanted.handle), None)
    if held is None:
        if wanted in member.type.gear or wanted.family == PART:  # standard gear is replaced for nothing
            return
        raise RuleViolation("Items", f"{member} did not carry {wanted}")
    if not 0 <= note.points <= (held.charges or 0):
        raise RuleViolation("Items", f"{member}'s {held} did not have {note.points} points to spend")
    if seals.outlasts(clerk, held):
        return
    items, place = member.items, member.items.index(held)
    left = (evolve(held, charges=(held.charges or 0) - note.points),) if note.points else ()
    fates.update(clerk, members.carrying(member, items[:place] + left + items[place + 1 :], clerk.rules))
    clerk.note(f"{member} used {f'{note.points} points of' if note.points else 'up'} its {held}")


def clear(clerk: Clerk, fell: list[Figure], were_low: list[Figure]) -> None:
    """Count the game, and end what lasted only for it."""
    fallen = {each.id for each in fell}
    brought_low = fallen | {each.id for each in were_low if clerk.rules.options.familiar_lost_at_one_health}
    before = clerk.warband
    clerk.change(
        games=before.games + 1,
        soldiers=tuple(each for each in before.soldiers if each.permanent),
        absences=[each for each in before.absences if each.why not in (Away.WOUNDED, Away.DETAINED)],
        interval=Interval(
            secrets=before.interval.secrets,
            deep_secrets=before.interval.deep_secrets,
            wager=before.interval.wager,
            promised=before.interval.promised,
        ),
    )
    for id in [each.id for each in clerk.warband.members]:
        member = clerk.warband.member(id)
        lost = [each for each in member.effects if each.lasting.frail and id in brought_low]
        lost += [each for each in member.effects if id in fallen and says(each.lasting, CastingFlag.LOST_ON_FALLING)]
        kept = tuple(each for each in member.effects if each.lasting.stays and each not in lost)
        items = tuple(
            _renewed(item, clerk.rules) for item in member.items if (item.family, item.charges) != (COMPONENT, 0)
        )
        fates.update(clerk, evolve(member, effects=kept, items=items, poisoned=False, treasure=0))
        for effect in lost:
            clerk.note(f"{member} has lost its {effect}")


def _renewed(item: Item, rules: Ruleset) -> Item:
    recharged = item.recharges and item.charges is not None
    charges = naming.item(item.name, rules.content).charges if recharged else item.charges
    return evolve(item, charges=charges, loaded=True, ruined=False)


def age_bodies(clerk: Clerk) -> None:
    bodies = tuple(evolve(body, games=body.games - 1) for body in clerk.warband.bodies if body.games)
    kept = {body.figure for body in bodies}
    for each in fates.revivable(clerk.warband):
        if each.id not in kept:
            clerk.note(f"{each} can no longer be revived")
    clerk.change(bodies=bodies, dead=tuple(each for each in clerk.warband.dead if each.id in kept))


def end_haunts(clerk: Clerk, fallen: list[Figure], report: WarbandReport) -> None:
    """A rival is free once the caster has fallen in a game against it, or is dead."""
    rivals, living = set(map(key, report.rivals)), {each.id for each in fates.living(clerk.warband)}
    for caster, rival in clerk.warband.haunts:
        if caster not in living or (key(rival) in rivals and any(each.id == caster for each in fallen)):
            clerk.change(haunts=tuple(each for each in clerk.warband.haunts if each != (caster, rival)))
            clerk.note(f"The wizard of {rival} is haunted no more")
