"""Injury and Death: the first step after a game, and the Survival Roll."""

from attrs import evolve

from frostgrave_rules.campaign import (
    bases,
    belongings,
    captains,
    clearing,
    dues,
    fates,
    keepsakes,
    luck,
    mutants,
    prosthetics,
    ragged,
    seals,
    treatment,
)
from frostgrave_rules.campaign.fates import CLOSE_CALL, DEAD, INJURED, RECOVERED, WOUNDED
from frostgrave_rules.campaign.injuries import MOST_REROLLS, inflict, injure
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.reports import check_report
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import D20, DiceLike
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.bodies import BodyFlag
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.captains import is_captain
from frostgrave_rules.warbands.checking import is_dead
from frostgrave_rules.warbands.household import adds, at_home, says
from frostgrave_rules.warbands.members import is_free

RULE = "Injury and Death"
SOLDIERS, SPELLCASTERS = "Soldier Survival", "Spellcaster Survival"
REBORN = "Reborn"


def survive(
    warband: Warband,
    report: WarbandReport,
    *,
    dice: DiceLike | None = None,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Count a game, clear away what ended with it, and roll for each of the fallen in the report's order.

    A Permanent Injury is rolled straight after the roll that gave it. Treatment is offered once all have rolled.
    """
    clerk = Clerk(warband, rules, dice, choices)
    after_game(clerk, report)
    return clerk.ledger()


def after_game(clerk: Clerk, report: WarbandReport) -> None:
    check_report(report)
    clerk.under(RULE)
    before = clerk.warband
    if is_dead(before, before.wizard):
        raise RuleViolation("New Wizards", f"{before.wizard} is dead, so {before} cannot have played a game")
    fallen, deserted = _played(before, report.fallen), _played(before, report.deserted)
    if before.wizard in deserted or not set(fallen).isdisjoint(deserted):
        raise BadArgument("neither the wizard nor one of the fallen can be among those who deserted")
    captains.reward(clerk, before, report)
    for note in report.used:
        clearing.use_up(clerk, note)
    low = _played(before, report.brought_low)
    for name, injury in report.mended:
        keepsakes.mend(clerk, clerk.warband.member(_played(before, (name,))[0]), injury)
    clearing.clear(clerk, fallen, low)
    ragged.set_out(clerk)
    for name, condition in report.afflictions:
        afflict(clerk, _played(before, (name,))[0], condition)
    bases.offer_to_leave(clerk)
    clearing.age_bodies(clerk)
    for member in deserted:
        clerk.warband = members.without_member(clerk.warband, member)
        clerk.note(f"{member} has left the warband")
    rolling = [each for each in fallen if each.permanent]
    wounded = [it for it in rolling if fate_of(clerk, clerk.warband.member(it), first=it is rolling[0]) == WOUNDED]
    for member in wounded:
        mutants.scar(clerk, member)
        treatment.tend(clerk, member)
    mutants.after_game(clerk, before)
    clearing.end_haunts(clerk, fallen, report)
    dues.captures(clerk, report)
    for name in report.kept:
        keepsakes.keep(clerk, name)
    prosthetics.keep_up(clerk)
    seals.tidy(clerk)
    clerk.warband = fates.lodged(clerk.warband, clerk.rules)


def afflict(clerk: Clerk, member: Figure, condition: str) -> None:
    """It is cleared away with whatever else ends with the next game, unless it is an injury."""
    if condition == INJURED:
        if member.permanent and injure(clerk, clerk.warband.member(member)) == WOUNDED:
            treatment.tend(clerk, clerk.warband.member(member))
        return
    if injury := next((each for each in clerk.rules.content.injuries if each.name == condition), None):
        if member.permanent:
            inflict(clerk, member, injury)
        return
    effect = new_effect(naming.condition(condition, clerk.rules.content), USUAL_CASTING_ROLL)
    if member.permanent and says(effect.lasting, BlowFlag.MOUNT_FELL):
        _roll_for_mount(clerk, clerk.warband.member(member))
    elif member.permanent and says(effect.lasting, CampaignFlag.MISSES_GAME):
        clerk.warband = fates.with_away(clerk.warband, member, Away.DETAINED)
        clerk.note(f"{member} is {effect}, and will miss the next game")
    elif member.permanent:
        fates.update(clerk, lay(clerk.warband.member(member), effect, clerk.rules))
        clerk.note(f"{member} has {effect}")


def _roll_for_mount(clerk: Clerk, rider: Figure) -> None:
    """A wounded mount is kept, but is out of use until another game is over."""
    mount = next((item for item in rider.items if says(item, TableFlag.MOUNTED)), None)
    if mount is None:
        raise RuleViolation("Horses", f"{rider} had no horse")
    face, (fate, *_) = clerk.roll_on(SOLDIERS, rider)
    clerk.note(f"{rider}'s {mount} rolls {face} to survive: {fate}")
    if fate != RECOVERED:
        kept = (evolve(mount, ruined=True),) * (fate == WOUNDED)
        fates.update(clerk, members.carrying(rider, (*without(rider.items, mount), *kept), clerk.rules))


def _played(warband: Warband, names: tuple[str, ...]) -> list[Figure]:
    found = [warband.member(name) for name in names]
    for member in found:
        if member not in warband.fielded:
            raise RuleViolation(RULE, f"{member} sat out this game, so nothing happened to it there")
        if found.count(member) > 1:
            raise BadArgument(f"the report lists {member} twice")
    return found


def fate_of(clerk: Clerk, member: Figure, *, first: bool = True, rebirths: int = MOST_REROLLS) -> str:
    """Roll for one of the fallen, and apply all but the treatment of a wound."""
    fate = rolled(clerk, member, luck.remedy(clerk, member), mutants.first_roll(clerk.warband) * first)
    if fate != RECOVERED and luck.rolls_again(clerk, clerk.warband.member(member), fate, dead=fate == DEAD):
        fate = rolled(clerk, clerk.warband.member(member))
    while fate == DEAD and rebirths and mutants.is_reborn(clerk, clerk.warband.member(member)):
        fate, rebirths = rolled(clerk, clerk.warband.member(member)), rebirths - 1
    member = clerk.warband.member(member)
    if fate == DEAD and mutants.spends_life(clerk, member):
        return RECOVERED
    if fate == DEAD and luck.cheats_death(clerk, member):
        return REBORN
    if fate == DEAD:
        fates.die(clerk, luck.shelter(clerk, member))
    elif fate == ragged.OUT:
        ragged.sideline(clerk, member)
    elif fate == INJURED:
        return injure(clerk, member)
    elif fate == CLOSE_CALL:
        _strip(clerk, luck.shelter(clerk, member))
    return fate


def rolled(clerk: Clerk, member: Figure, remedy: Item | None = None, charm: int = 0) -> str:
    name = SOLDIERS if member in clerk.warband.soldiers and not is_captain(member) else SPELLCASTERS
    name = ragged.SURVIVAL if name == SOLDIERS and ragged.is_on(clerk) else name
    table, view = naming.roll_table(name, clerk.rules.content), at_home(clerk.warband, member, clerk.rules)
    face = mutants.survival_die(clerk, member, name)
    helped = face + (adds(remedy, CampaignQuantity.SURVIVAL_HELP) if remedy else 0)
    total = view.changed(CampaignQuantity.SURVIVAL_ROLL, helped + charm)
    bonus = view.changed(CampaignQuantity.SURVIVAL_BONUS, clerk.rules.options.wizard_survival_bonus)
    doomed = face <= view.changed(CampaignQuantity.DIES_ON, 0)
    is_wizard = member.id == clerk.warband.wizard.id

    def read(score: int) -> str:
        return DEAD if doomed else table.read(min(max(score, 1), D20.sides))[0]

    for favour, more in mutants.favours(member):
        now, then = read(total + bonus * is_wizard), read(total + bonus * is_wizard + more)
        total += more * (now != then and mutants.calls_in(clerk, member, favour, then, dying=now == DEAD))
    fate, better = read(total), read(total + bonus)
    raised = is_wizard and better != fate and _takes_bonus(clerk, member, face, better)
    fate, added = (better, total + bonus - face) if raised else (fate, total - face)
    fate = RECOVERED if fate == WOUNDED and view.flagged(MutationFlag.MENDS) else fate
    fate = RECOVERED if fate == INJURED and view.flagged(BodyFlag.REGROWS) else fate
    change = f" + {added}" if added > 0 else f" - {-added}" * bool(added)
    clerk.note(f"{member} rolls {face}{change} to survive: {fate}")
    if remedy and helped > D20.sides:
        belongings.replace(clerk, remedy)
        clerk.note(f"The {remedy} is lost")
    return fate


def _takes_bonus(clerk: Clerk, wizard: Figure, face: int, better: str) -> bool:
    """It costs nothing, so it is the default. But a wound can be cheaper than the items that a Close Call takes."""
    at_stake = sum(item.price or item.sale_price or 0 for item in wizard.items if not is_free(item))
    advice = better != CLOSE_CALL or at_stake <= treatment.wound_fee(clerk, wizard)
    question = f"add {clerk.rules.options.wizard_survival_bonus} to the survival roll, for {better}?"
    return bool(clerk.ask("survival_bonus", question, (True, False), wizard, advice=advice, die=face))


def _strip(clerk: Clerk, member: Figure) -> None:
    items = member.items
    for item in member.items:
        if not (is_free(item) or members.is_bound(item)):
            items = without(items, item)
            clerk.note(f"{member} loses its {item}")
    # Where mundane arms are free, nobody is left with empty hands.
    stripped = members.carrying(member, items, clerk.rules)
    if stripped.weapon == member.type.bare_hands != member.weapon:
        plain = naming.item(member.weapon.type, clerk.rules.content)
        stripped = members.carrying(member, (*items, plain), clerk.rules) if is_free(plain) else stripped
    fates.update(clerk, stripped)
