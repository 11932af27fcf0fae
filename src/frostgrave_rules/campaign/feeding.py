"""The healing of a wizard whose Health does not come back by itself."""

from frostgrave_rules import _checks
from frostgrave_rules.campaign import dues, fates
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.reports import MOST_COUNTED
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.bodies import BodyFlag
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import dismiss
from frostgrave_rules.warbands.household import adds, alone, says

RULE, GORGED = "Unnatural Health", "Gorged"
GOLD, HARVEST, NOTHING = "gold", "harvest", "nothing"
_BLOODLESS = ("self:undead", "self:construct", "self:demon")


def damage_after(played: Warband, report: WarbandReport) -> int:
    """The Health that such a wizard is down as a game ends. `played` is its warband as it went into that game."""
    wizard = played.wizard
    if not adds(wizard.type, CampaignQuantity.HEALING_PRICE) or any(
        says(it, BodyFlag.HEALS_FULLY) for it in wizard.mutations
    ):
        return 0
    if not report.wizard_played:
        return min(sum(amount for who, amount in played.interval.hurts if who == wizard.id), wizard.health - 1)
    if wizard in dues.present(played, report.fallen):
        return MOST_COUNTED
    if report.wizard_damage is None:
        raise BadArgument(f"{wizard} does not heal by itself, so the report needs wizard_damage")
    return _checks.whole("wizard_damage, for a wizard who did not fall,", report.wizard_damage, 0, wizard.health - 1)


def heal(clerk: Clerk, damage: int, fallen: int) -> None:
    """From one source. `fallen` is how many of its comrades fell."""
    if not damage or wizard_is_dead(clerk.warband):
        return
    wizard = clerk.warband.wizard
    damage = min(damage, wizard.health - (damage < MOST_COUNTED))  # an injury may have left it less to lose
    clerk.under(RULE)
    damage -= _regained(clerk, wizard, damage, fallen)
    if damage >= wizard.health:
        clerk.note(f"{wizard} is left with no Health, and dies")
        fates.die(clerk, wizard)
    elif damage:
        dues.hurt(clerk, wizard, damage)


def _regained(clerk: Clerk, wizard: Figure, damage: int, fallen: int) -> int:
    price = adds(wizard.type, CampaignQuantity.HEALING_PRICE)
    bought = next((points for points in range(damage, 0, -1) if clerk.can_pay(points * price)), 0)
    reaped = min(fallen * alone(wizard, clerk.rules).changed(CampaignQuantity.HEALS_PER_FALLEN, 0), damage)
    prey = [it for it in clerk.warband.soldiers if it.permanent and alone(it, clerk.rules).facts.isdisjoint(_BLOODLESS)]
    victims = [each.id for each in sorted(prey, key=lambda each: each.type.cost or 0)]
    # What costs nothing is the default, unless it would be the death of the wizard.
    dying = damage >= wizard.health
    paid, free = [GOLD] * bool(bought), [HARVEST] * bool(reaped)
    answers = (*free, *paid, *victims, NOTHING) if dying else (*free, NOTHING, *paid, *victims)
    advice = GOLD if bought > reaped else answers[0]
    answer = clerk.ask("feed", f"regain {damage} Health from what?", answers, wizard, advice=advice)
    if answer == GOLD:
        points = int(clerk.ask("buy_health", f"how many points, at {price}gc?", tuple(range(bought, 0, -1)), wizard))
        clerk.pay(points * price, f"{wizard} regains {points} Health")
        return points
    if answer == HARVEST:
        clerk.note(f"{wizard} regains {reaped} Health from the fallen")
        return reaped
    if answer != NOTHING:
        _consume(clerk, clerk.warband.member(str(answer)))
    return damage * (answer != NOTHING)


def _consume(clerk: Clerk, victim: Figure) -> None:
    clerk.warband = dismiss(clerk.warband, victim, rules=clerk.rules)
    gorged = naming.condition(GORGED, clerk.rules.content)
    fates.update(clerk, members.with_effect(clerk.warband.wizard, gorged, clerk.rules))
    clerk.note(f"{clerk.warband.wizard} consumes {victim}, whose place stays empty for the next game")
