"""Paying for a wound after a game, and for an injury before one."""

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.warbands import members

TREATMENT_DISCOUNT = 10


def _healers(warband: Warband) -> int:
    return sum(each.type.heals for each in warband.soldiers if each.permanent)


def _healed_at_base(warband: Warband, member: Figure) -> bool:
    return any(each.heals and (member.id == warband.wizard.id or not each.wizard_only) for each in warband.amenities)


def wound_fee(clerk: Clerk, member: Figure) -> int:
    if _healed_at_base(clerk.warband, member):
        return 0
    options = clerk.rules.options
    return max(options.wound_fee - options.wound_discount * bool(_healers(clerk.warband)), 0)


def tend(clerk: Clerk, member: Figure) -> None:
    warband, fee = clerk.warband, wound_fee(clerk, member)
    casts = member.id in [each.id for each in warband.spellcasters]
    # A game without the wizard earns little, so that alone is worth a debt.
    advice = clerk.can_pay(fee) or member.id == warband.wizard.id
    if _healed_at_base(warband, member) and (casts or clerk.rules.options.sarcophagus_heals_soldiers):
        clerk.note(f"{member} is healed at the base")
    elif casts and clerk.ask(
        "treat_wound", f"pay {fee}gc to play the next game?", (False, True), member, advice=advice
    ):
        clerk.pay(fee, f"{member} is treated", on_credit=True)
    else:
        clerk.warband = fates.with_away(warband, member, Away.WOUNDED)
        clerk.note(f"{member} will miss the next game")


def treat(clerk: Clerk) -> None:
    """Before a game, each injury that needs treatment is paid for or takes its toll."""
    for member in (each for each in clerk.warband.fielded if each.injuries):
        discount = TREATMENT_DISCOUNT * (_healers(clerk.warband) + _healed_at_base(clerk.warband, member))
        for injury in dict.fromkeys(each for each in member.injuries if each.treatment):
            if clerk.is_marked(mark := f"{member.id} {injury.id}"):
                continue
            clerk.under(injury.name)
            clerk.mark(mark)
            fee = max(injury.treatment[: member.injuries.count(injury)][-1] - discount, 0)
            question = f"pay {fee}gc to treat its {injury}?"
            if not fee or (
                clerk.can_pay(fee) and clerk.ask("treat_injury", question, (False, True), member, advice=True)
            ):
                clerk.pay(fee, f"{member} is treated")
            else:
                untreated, _ = naming.lasting("Untreated", clerk.rules.content)
                fates.update(clerk, members.with_effect(clerk.warband.member(member), untreated, clerk.rules))
                clerk.note(f"{member} goes untreated, and starts on {clerk.warband.member(member).health} Health")
