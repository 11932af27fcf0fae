"""What soldiers, items and pacts ask of a warband before each game, and what they bring it after one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members, service
from frostgrave_rules.warbands.building import dismiss
from frostgrave_rules.warbands.household import adds, alone, mentions, says, school_of, working_in_vault

FORGOTTEN = "Forgotten Spell"
_PAID = "dues"


def before_game(clerk: Clerk) -> None:
    if not clerk.rules.books or clerk.is_marked(_PAID):
        return
    clerk.mark(_PAID)
    clerk.under("Before the Game")
    for soldier in clerk.warband.soldiers:
        _upkeep(clerk, soldier)
    wizard = alone(clerk.warband.wizard, clerk.rules)
    if worship := wizard.flagged(CampaignFlag.KEEPS_ONE_AWAY):
        sit_out(clerk, Away.DETAINED, f", for {worship.source}")
    if wizard.flagged(CampaignFlag.FORGETS):
        _forget(clerk)
    for id in [each.id for each in clerk.warband.fielded]:
        _brawl(clerk, clerk.warband.member(id))
        _offerings(clerk, clerk.warband.member(id))


def sit_out(clerk: Clerk, why: Away, reason: str = "") -> None:
    """The player chooses who, by default the cheapest soldier."""
    wizard = clerk.warband.wizard
    able = sorted(clerk.warband.fielded, key=lambda it: (it is wizard, it.type.cost is None, it.type.cost or 0))
    if able:
        answer = clerk.ask("miss_game", "who misses the next game?", tuple(it.id for it in able))
        member = clerk.warband.member(str(answer))
        clerk.warband = fates.with_away(clerk.warband, member, why)
        clerk.note(f"{member} will miss the next game{reason}")


def _upkeep(clerk: Clerk, soldier: Figure) -> None:
    if not (fee := soldier.permanent and alone(soldier, clerk.rules).changed(CampaignQuantity.UPKEEP, 0)):
        return
    if clerk.can_pay(fee) and clerk.ask("upkeep", f"pay {fee}gc to keep it?", (True, False), soldier):
        clerk.pay(fee, f"The upkeep of {soldier}")
    else:
        clerk.warband = dismiss(clerk.warband, soldier, rules=clerk.rules)
        clerk.note(f"{soldier} goes unpaid, and leaves")


def hurt(clerk: Clerk, member: Figure, damage: int) -> None:
    clerk.remember(hurts=(*clerk.warband.interval.hurts, (member.id, damage)))
    clerk.note(f"{member} will start the game {damage} Health down")


def _brawl(clerk: Clerk, member: Figure) -> None:
    view, others = alone(member, clerk.rules), [each for each in clerk.warband.fielded if each.id != member.id]
    if not (others and (least := view.changed(CampaignQuantity.BRAWLS_ON, 0))):
        return
    face = clerk.roll("roll for a brawl", member)
    clerk.note(f"{member} rolls {face}, and {'starts a brawl' if face >= least else 'keeps the peace'}")
    if face >= least:
        victim = others[clerk.roll("choice of victim", member, len(others)) - 1]
        hurt(clerk, victim, view.changed(CampaignQuantity.BRAWL_DAMAGE, 0))


def _offerings(clerk: Clerk, member: Figure) -> None:
    facts = alone(member, clerk.rules, *school_of(member)).facts
    for item in member.items:
        reward = adds(item, CampaignQuantity.OFFERING_EARNS, facts)
        gold, blood = adds(item, CampaignQuantity.OFFERING_GOLD), adds(item, CampaignQuantity.OFFERING_HEALTH)
        question = f"give {f'{gold}gc' if gold else f'{blood} Health'} for {reward} experience?"
        if reward and clerk.can_pay(gold) and clerk.ask("offering", question, (False, True), member, source=item.name):
            clerk.pay(gold, f"{member} makes the offering of the {item}")
            clerk.remember(promised=clerk.warband.interval.promised + reward)
            if blood:
                hurt(clerk, member, blood)


def _forget(clerk: Clerk) -> None:
    wizard = clerk.warband.wizard
    if wizard.spells:
        spell = wizard.spells[clerk.roll("choice of spell", sides=len(wizard.spells)) - 1].spell
        forgotten, _ = naming.lasting(FORGOTTEN, clerk.rules.content)
        fates.update(clerk, members.with_effect(wizard, forgotten, clerk.rules, spell=spell))
        clerk.note(f"{wizard} cannot cast {spell} until the next game is over")


def rewards(clerk: Clerk, played: Warband, quantity: str) -> list[tuple[int, str]]:
    """What the base and those who played bring after a game, each with its source."""
    found = [(adds(each, quantity), f"The {each}") for each in clerk.warband.amenities]
    return found + _of_members(clerk, played.fielded, quantity)


def _of_members(clerk: Clerk, among: tuple[Figure, ...], quantity: str) -> list[tuple[int, str]]:
    # A sheet is slow to make, and without a supplement only a homebrew item could bring anything.
    asked = [each for each in among if clerk.rules.books or any(mentions(it, quantity) for it in each.items)]
    return [(it.amount, f"The {it.source}") for each in asked for it in alone(each, clerk.rules).added(quantity)]


def present(warband: Warband, names: Iterable[str]) -> Iterator[Figure]:
    """Those of a report's members who are still with the warband."""
    for name in names:
        with suppress(BadArgument):
            yield warband.member(name)


def income(clerk: Clerk, played: Warband, report: WarbandReport) -> None:
    fallen = list(present(played, report.fallen))
    for gold, why in _of_members(
        clerk, tuple(it for it in played.fielded if it not in fallen), CampaignQuantity.INCOME
    ):
        clerk.earn(gold, why)


def readings(clerk: Clerk) -> list[tuple[int, str]]:
    """A book that teaches after each game, unless a roll of 1 makes its reader forget."""
    found = []
    for book in working_in_vault(clerk.warband):
        if lesson := adds(book, CampaignQuantity.RISKY_LESSON):
            if (face := clerk.roll(f"roll for {book}")) == 1:
                _forget(clerk)
            else:
                found.append((lesson, f"{book} (rolled {face})"))
    return found


def captures(clerk: Clerk, report: WarbandReport) -> None:
    """A creature that was felled or controlled can join, as the soldier of its name, if there is the means and room."""
    content = clerk.rules.content
    taken = [(CampaignFlag.CAPTURES, each.victim) for each in report.kills if each.wild]
    for flag, name in taken + [(CampaignFlag.COMMANDS, each) for each in report.controlled]:
        name = naming.figure_type(name, content).name
        for kind in (each for each in content.figures if each.kind is FigureKind.SOLDIER and each.name == name):
            soldier = members.new_soldier(clerk.warband, kind, None, True, clerk.rules)
            means = [
                it
                for it in service.sponsors(clerk.warband, soldier, CampaignFlag.HAS_LEAVE, clerk.rules)
                if says(it, flag)
            ]
            if means:
                _take_in(clerk, soldier, means[0])


def _take_in(clerk: Clerk, soldier: Figure, means: Entry) -> None:
    clerk.under(means.name)
    try:
        after = fates.joined(clerk.warband, soldier, None, clerk.rules)
    except RuleViolation as refusal:
        clerk.note(f"{soldier} cannot be kept: {refusal}")
        return
    if clerk.ask("keep_creature", f"keep {soldier}?", (True, False), source=means.name):
        clerk.warband = after
        clerk.note(f"{soldier} joins for good")
