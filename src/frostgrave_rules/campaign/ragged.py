"""Ragged Warbands: a phase of a campaign with no trade, base or vault, in which the fallen are simply out."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import titles
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Ragged, Warband
from frostgrave_rules.warbands import building, members

RULE, SURVIVAL, OUT = "Ragged Warbands", "Ragged Soldier Survival", "Out for the Phase"


def is_on(clerk: Clerk) -> bool:
    """The option begins the phase, and only `end_ragged` ends it."""
    return clerk.rules.options.ragged_warbands or clerk.warband.ragged is not None


def forbid(clerk: Clerk, what: str) -> None:
    if is_on(clerk):
        raise RuleViolation(RULE, f"a ragged warband cannot {what}")


def set_out(clerk: Clerk) -> None:
    """What the vault held before the phase waits for its end."""
    if not is_on(clerk):
        return
    if clerk.warband.ragged is None:
        books = titles.in_order([*clerk.warband.books, *clerk.rules.books])
        clerk.change(books=books, ragged=Ragged(stowed=_emptied(clerk)))
        rule = clerk.rule
        clerk.under(RULE)
        clerk.note("Leaves behind any base, and all in the vault but gold and grimoires")
        clerk.under(rule)
    clerk.remember(moved=True)


def _emptied(clerk: Clerk) -> tuple[Item, ...]:
    vault = clerk.warband.vault
    clerk.change(vault=tuple(each for each in vault if each.kind is ItemKind.GRIMOIRE))
    return tuple(each for each in vault if each.kind is not ItemKind.GRIMOIRE)


def discard(clerk: Clerk) -> None:
    for item in _emptied(clerk):
        clerk.note(f"Discards {item}, which nobody carries")


def sideline(clerk: Clerk, soldier: Figure) -> None:
    phase = clerk.warband.ragged or Ragged()
    recruits = tuple(each for each in phase.recruits if each != soldier.id)
    clerk.warband = members.without_member(clerk.warband, soldier)
    clerk.change(ragged=evolve(phase, recruits=recruits, sidelined=(*phase.sidelined, soldier)))


def end_ragged(warband: Warband, *, choices: Choices | None = None, rules: Ruleset | None = None) -> Ledger:
    """End a ragged phase. Those who were out, and then the recruits, stay for nothing as far as the rules allow."""
    clerk = Clerk(warband, rules, None, choices)
    if (phase := warband.ragged) is None:
        raise RuleViolation(RULE, f"{warband} is not ragged")
    clerk.under(RULE)
    recruits = [each for each in warband.soldiers if each.id in phase.recruits]
    for each in recruits:
        clerk.warband = members.without_member(clerk.warband, each)
    clerk.change(ragged=None, vault=phase.stowed + warband.vault)
    clerk.remember(moved=False)
    clerk.note("Has the use of its vault and any base again")
    for soldier in (*phase.sidelined, *recruits):
        _offer_place(clerk, soldier, fates.why_away(warband, soldier) if soldier in recruits else None)
    return clerk.ledger()


def _offer_place(clerk: Clerk, soldier: Figure, away: Away | None) -> None:
    """Its id or its name may have gone to another by now."""
    before, fresh = clerk.warband, members.new_soldier(clerk.warband, soldier.type, None, True, clerk.rules)
    if any(each.id == soldier.id for each in before.members + before.dead):
        soldier = evolve(soldier, id=fresh.id)
    if any(each.name == soldier.name for each in before.members):
        soldier = evolve(soldier, name=fresh.name)
    try:
        after = fates.joined(before, soldier, None, clerk.rules)
    except RuleViolation as refusal:
        clerk.note(f"{soldier} cannot stay: {refusal}")
    else:
        if clerk.ask("keep_soldier", "keep it?", (True, False), soldier):
            clerk.warband = fates.with_away(after, soldier, away) if away else after
            clerk.note(f"{soldier} stays")
            return
        clerk.note(f"{soldier} leaves")
    clerk.warband = building.dismiss(members.with_soldier(before, soldier), soldier, rules=clerk.rules)
