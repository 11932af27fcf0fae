"""Counting Treasure, a base's income, and the black market."""

from frostgrave_rules._names import match
from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.experience import check_report
from frostgrave_rules.campaign.finds import collect, described, identify
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.worth import mean_worth, secrets_roll_twice, worth_of
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.prizes import KINDS, gold_in, treasure_table
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband

MARKET_ROLLS = 4
# What a base's income table can give, besides any prize.
ROLL, ADDED_ROLL, TREASURE = "the roll in gold", "plus the roll", "treasure"
MISHAP = "a missed game"

Prizes = tuple[str, ...]


def count_treasure(
    warband: Warband,
    report: WarbandReport,
    *,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Roll for each token, the central one first; then for awards, the base's income and any black market."""
    clerk = Clerk(warband, rules, dice, choices)
    after_game(clerk, report)
    return clerk.ledger()


def after_game(clerk: Clerk, report: WarbandReport) -> None:
    check_report(report)
    favoured = tuple(match("kind of treasure", kind, KINDS) for kind in report.favoured)
    extras = [each.treasure and match("kind of treasure", each.treasure, (*KINDS, TREASURE)) for each in report.awards]
    clerk.under("Counting Treasure")
    rolled = report.treasure - report.unrolled
    central = min(report.central, rolled) * clerk.rules.options.central_treasure_reroll
    secrets = clerk.warband.interval.secrets * secrets_roll_twice(clerk.rules)
    for _ in range(central):
        _collect(clerk, _central(clerk))
    for number in range(rolled - central):
        roll = _better_of_two if number < secrets else _ordinary
        _collect(clerk, roll(clerk, favoured))
    clerk.remember(secrets=0)
    for award, extra in zip(report.awards, extras, strict=True):
        if award.gold:
            clerk.earn(award.gold, f"For {award.why}")
        if extra:
            clerk.note(f"For {award.why}: {extra}")
            _collect(clerk, (extra,))
    clerk.under("Establishing a Base")
    for feature in clerk.warband.amenities:
        _income(clerk, feature)
    if clerk.rules.options.black_market:
        _stock_market(clerk)


def _roll(clerk: Clerk, what: str) -> Prizes:
    face = clerk.roll("roll on the Treasure table")
    prizes = treasure_table(clerk.rules.options.treasure_table).read(face)
    clerk.note(f"{what}: {face} gives {described(prizes)}")
    return prizes


def _collect(clerk: Clerk, prizes: Prizes) -> None:
    for prize in prizes:
        if prize == TREASURE:
            _collect(clerk, _roll(clerk, "Treasure"))
        elif prize == MISHAP:
            _sit_out(clerk)
        else:
            collect(clerk, prize)


def _sit_out(clerk: Clerk) -> None:
    """The player chooses who, by default the cheapest soldier."""
    able = sorted(
        clerk.warband.fielded, key=lambda it: (it is clerk.warband.wizard, it.type.cost is None, it.type.cost or 0)
    )
    if able:
        member = clerk.warband.member(
            str(clerk.ask("miss_game", "who misses the next game?", tuple(it.id for it in able)))
        )
        clerk.warband = fates.with_away(clerk.warband, member, Away.WOUNDED)
        clerk.note(f"{member} will miss the next game")


def _central(clerk: Clerk) -> Prizes:
    prizes = _roll(clerk, "The central treasure")
    poor = worth_of(prizes, clerk.rules) < mean_worth(clerk.rules)
    again = clerk.ask("reroll_treasure", f"give up {described(prizes)} and re-roll?", (False, True), advice=poor)
    return _roll(clerk, "Re-rolled") if again else prizes


def _ordinary(clerk: Clerk, favoured: Prizes) -> Prizes:
    prizes = _roll(clerk, "Treasure")
    return _roll(clerk, "Re-rolled for the scenario") if favoured and set(favoured).isdisjoint(prizes) else prizes


def _better_of_two(clerk: Clerk, favoured: Prizes) -> Prizes:
    rolls = {"first": _ordinary(clerk, favoured), "second": _ordinary(clerk, favoured)}
    best = max(rolls, key=lambda which: worth_of(rolls[which], clerk.rules))
    question = f"keep the first ({described(rolls['first'])}) or the second ({described(rolls['second'])})?"
    # The choice costs nothing, so the default is the better one too.
    kept = str(clerk.ask("choose_treasure", question, tuple(rolls), default=best, advice=best))
    clerk.note(f"Keeps the {kept} of the two")
    return rolls[kept]


def _income(clerk: Clerk, feature: BaseFeature) -> None:
    if feature.income:
        clerk.earn(feature.income, f"The {feature}")
    if feature.income_table:
        face, gives = clerk.roll_on(feature.income_table)
        words = {ROLL: (f"{face}gc",), ADDED_ROLL: (f"{face}gc",) * clerk.rules.options.treasury_adds_roll}
        prizes = tuple(prize for each in gives for prize in words.get(each, (each,)))
        clerk.note(f"The {feature}: {face} gives {described(prizes)}")
        _collect(clerk, prizes)


def _stock_market(clerk: Clerk) -> None:
    clerk.under("Black Market Contacts")
    rolls, offers = [_roll(clerk, "A contact") for _ in range(MARKET_ROLLS)], []
    for prize in (prize for prizes in rolls for prize in prizes if not gold_in(prize)):
        item, faces = identify(clerk, prize)
        clerk.note(f"{item}{faces} " + ("cannot be bought" if item.price is None else f"is offered at {item.price}gc"))
        offers += [item] * (item.price is not None)
    clerk.remember(market=tuple(offers))
