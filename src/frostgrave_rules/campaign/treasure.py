"""Counting Treasure, a base's income, and the black market."""

from frostgrave_rules._names import match
from frostgrave_rules.campaign import dues, hunting
from frostgrave_rules.campaign.finds import collect, described, identify, supplement_table, usual_table
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.reports import check_report
from frostgrave_rules.campaign.rites.supplements import TRUE_GOLD
from frostgrave_rules.campaign.worth import mean_worth, secrets_roll_twice, worth_of
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.prizes import BY_HAND, KINDS, gold_in, supplies_in
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import building
from frostgrave_rules.warbands.household import alone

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


def after_game(clerk: Clerk, report: WarbandReport, played: Warband | None = None) -> None:
    """`played` is the warband as it went into the game, where that is known."""
    check_report(report)
    played = played or clerk.warband
    favoured = tuple(match("kind of treasure", kind, KINDS) for kind in report.favoured)
    extras = [each.treasure and match("kind of treasure", each.treasure, (*KINDS, TREASURE)) for each in report.awards]
    clerk.under("Counting Treasure")
    rolled = _after_tithe(clerk, report.treasure - report.unrolled)
    rolled -= _exchange(clerk, rolled)
    central = min(report.central, rolled) * clerk.rules.options.central_treasure_reroll
    secrets = clerk.warband.interval.secrets * secrets_roll_twice(clerk.rules)
    for _ in range(central):
        _collect(clerk, _central(clerk))
    for number in range(rolled - central):
        roll = _better_of_two if number < secrets else _ordinary
        prizes = roll(clerk, favoured)
        if number < min(secrets, clerk.warband.interval.deep_secrets):
            prizes = _kept(clerk, prizes, _ordinary(clerk, favoured))
        _collect(clerk, prizes)
    clerk.remember(secrets=0, deep_secrets=0)
    for award, extra in zip(report.awards, extras, strict=True):
        if award.gold:
            clerk.earn(award.gold, f"For {award.why}")
        if extra:
            clerk.note(f"For {award.why}: {extra}")
            _collect(clerk, (extra,))
        if award.item:
            item = naming.item(award.item, clerk.rules.content)
            clerk.note(f"For {award.why}: {item}")
            clerk.warband = building.store(clerk.warband, item, rules=clerk.rules)
    dues.income(clerk, played, report)
    hunting.harvest(clerk, played, report)
    clerk.under("Establishing a Base")
    for feature in clerk.warband.amenities:
        _income(clerk, feature)
    if clerk.rules.options.black_market:
        _stock_market(clerk)


def _after_tithe(clerk: Clerk, tokens: int) -> int:
    for tithe in alone(clerk.warband.wizard, clerk.rules).added(CampaignQuantity.TITHE):
        if not tokens:
            clerk.pay(min(tithe.amount, max(clerk.warband.gold, 0)), tithe.source, on_credit=True)
        else:
            clerk.note(f"{tithe.source} takes one treasure")
            tokens -= 1
    return tokens


def _exchange(clerk: Clerk, tokens: int) -> int:
    """How many treasures are rolled for on a supplement's table in place of the usual one."""
    table, most = supplement_table(clerk.rules)
    for number in range(min(most or 0, tokens)):
        if table is None or not clerk.ask("exchange_treasure", f"roll on the {table.name} table?", (True, False)):
            return number
        face, prizes = clerk.roll_on(table.name)
        clerk.note(f"{table.name}: {face} gives {described(prizes)}")
        _collect(clerk, prizes)
    return min(most or 0, tokens)


def _roll(clerk: Clerk, what: str) -> Prizes:
    face = clerk.roll("roll on the Treasure table")
    prizes = usual_table(clerk.rules).read(face)
    clerk.note(f"{what}: {face} gives {described(prizes)}")
    return prizes


def _for_a_token(clerk: Clerk, what: str) -> Prizes:
    """A roll, with any second die or re-roll that the warband has still to use."""
    prizes = _two_dice(clerk) if clerk.is_marked(TRUE_GOLD) else _roll(clerk, what)
    again = alone(clerk.warband.wizard, clerk.rules).flagged(CampaignFlag.REROLLS_TREASURE)
    if again and prizes and not clerk.is_marked(again.source) and _gives_up(clerk, prizes):
        clerk.mark(again.source)
        return _roll(clerk, f"Re-rolled for {again.source}")
    return prizes


def _two_dice(clerk: Clerk) -> Prizes:
    clerk.remember(attempted=tuple(each for each in clerk.warband.interval.attempted if each != TRUE_GOLD))
    first, second = (clerk.roll("roll on the Treasure table") for _ in range(2))
    clerk.note(f"Treasure: {first} and {second}" + ", so it is lost" * (first == second))
    return () if first == second else _kept(clerk, *map(usual_table(clerk.rules).read, (first, second)))


def _collect(clerk: Clerk, prizes: Prizes) -> None:
    for prize in prizes:
        if prize == TREASURE:
            _collect(clerk, _roll(clerk, "Treasure"))
        elif prize == MISHAP:
            dues.sit_out(clerk, Away.WOUNDED)
        else:
            collect(clerk, prize)


def _central(clerk: Clerk) -> Prizes:
    gilded = clerk.is_marked(TRUE_GOLD)
    prizes = _for_a_token(clerk, "The central treasure")
    lost = gilded and not prizes
    return _roll(clerk, "Re-rolled") if not lost and _gives_up(clerk, prizes) else prizes


def _gives_up(clerk: Clerk, prizes: Prizes) -> bool:
    poor = worth_of(prizes, clerk.rules) < mean_worth(clerk.rules)
    return bool(clerk.ask("reroll_treasure", f"give up {described(prizes)} and re-roll?", (False, True), advice=poor))


def _ordinary(clerk: Clerk, favoured: Prizes) -> Prizes:
    prizes = _for_a_token(clerk, "Treasure")
    return _roll(clerk, "Re-rolled for the scenario") if favoured and set(favoured).isdisjoint(prizes) else prizes


def _better_of_two(clerk: Clerk, favoured: Prizes) -> Prizes:
    return _kept(clerk, _ordinary(clerk, favoured), _ordinary(clerk, favoured))


def _kept(clerk: Clerk, first: Prizes, second: Prizes) -> Prizes:
    rolls = {"first": first, "second": second}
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
    for prize in (prize for prizes in rolls for prize in prizes if _is_goods(prize)):
        offers += on_offer(clerk, prize)
    clerk.remember(market=tuple(offers))


def _is_goods(prize: str) -> bool:
    return not (gold_in(prize) or supplies_in(prize) or prize.startswith(BY_HAND))


def on_offer(clerk: Clerk, prize: str) -> list[Item]:
    """The item that a contact turns up, if it can be bought."""
    item, faces = identify(clerk, prize)
    clerk.note(f"{item}{faces} " + ("cannot be bought" if item.price is None else f"is offered at {item.price}gc"))
    return [item] * (item.price is not None)
