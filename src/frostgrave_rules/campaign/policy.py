"""What a sensible player does with levels, items and gold. It takes only the steps that any player can."""

from collections.abc import Callable, Iterator
from typing import Any

from frostgrave_rules.campaign.arranging import give
from frostgrave_rules.campaign.bases import buy_resource, establish_base
from frostgrave_rules.campaign.ledgers import Ledger
from frostgrave_rules.campaign.levels import improve_spell, improve_stat, learn_spell
from frostgrave_rules.campaign.spending import dismiss, hire, sell
from frostgrave_rules.campaign.supplies import PRICE, buy_supplies, meal
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.model.words.supplies import SupplyFlag, SupplyQuantity
from frostgrave_rules.warbands import cargo
from frostgrave_rules.warbands.building import price_of
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.household import adds, is_locked, mentions, says
from frostgrave_rules.warbands.members import carrying, rules_of, starting_type

RESERVE = 200
"""Gold that is kept back for treatment and for the next apprentice."""
_USES_IN_VAULT = (CampaignFlag.WORKS_IN_VAULT, CampaignFlag.HAS_LEAVE, CampaignFlag.COUNTS_AS_STANDARD)
MEALS, SPELL_SUPPLIES = 2, 6
STATS = ("health", "fight", "will", "shoot")


def manage(warband: Warband, *, rules: Ruleset | None = None) -> Ledger:
    """Spend levels, fill the ranks, hand out items, sell what nobody can carry, buy supplies, and build up a base."""
    steward = _Steward(warband, rules_of(warband, rules))
    for task in (
        _spend_levels,
        _provision,
        _recruit,
        _hand_out,
        _rearm,
        _sell_the_rest,
        _recruit,
        _upgrade,
        _provision,
        _build,
    ):
        task(steward)
    return steward.ledger


class _Steward:
    def __init__(self, warband: Warband, rules: Ruleset) -> None:
        self.ledger, self.rules = Ledger(warband=warband, lines=()), rules

    @property
    def warband(self) -> Warband:
        return self.ledger.warband

    def tries(self, step: Callable[..., Ledger], *arguments: Any) -> bool:
        """Take a step if the rules allow it, so that no limit is written here a second time."""
        try:
            self.ledger = self.ledger.then(step(self.warband, *arguments, rules=self.rules))
        except RuleViolation:
            return False
        return True


def _spend_levels(steward: _Steward) -> None:
    """Stats, then new spells, then the hardest of the old."""
    for stat in STATS:
        steward.tries(improve_stat, stat)
    for item in steward.warband.vault:
        if item.kind is ItemKind.GRIMOIRE:
            steward.tries(learn_spell, item.spell)
    for known in sorted(steward.warband.wizard.spells, key=lambda known: -known.casting_number):
        steward.tries(improve_spell, known.spell)


def _for_hire(steward: _Steward, budget: int) -> Iterator[FigureType]:
    """The dearest first, and a healer only if nothing else at its price will do."""
    kinds = [
        each for each in steward.rules.content.figures if each.kind is FigureKind.SOLDIER and each.cost is not None
    ]
    kinds = [each for each in kinds if each.slots and price_of(steward.warband, each, steward.rules) <= max(budget, 0)]
    return iter(sorted(kinds, key=lambda each: (-(each.cost or 0), each.heals)))


def _recruit(steward: _Steward) -> None:
    if not steward.warband.apprentice:
        steward.tries(hire, starting_type(FigureKind.APPRENTICE, steward.rules).name)
    places = steward.rules.options.most_soldiers + sum(each.places for each in steward.warband.features)
    for _ in range(places - sum(each.permanent for each in steward.warband.soldiers)):
        any(steward.tries(hire, kind.name) for kind in _for_hire(steward, max(_spare(steward), _basic_cost(steward))))


def _spare(steward: _Steward) -> int:
    """With no apprentice, everything is saved towards one."""
    return steward.warband.gold - RESERVE if steward.warband.apprentice else 0


def _basic_cost(steward: _Steward) -> int:
    """What the cheapest soldier costs who can carry treasure. An empty place is always worth that much."""
    kinds = [each for each in steward.rules.content.figures if each.kind is FigureKind.SOLDIER and each.slots]
    return min(each.cost for each in kinds if each.cost is not None)


def _upgrade(steward: _Steward) -> None:
    """One of the cheapest soldiers a game makes way for a better one."""
    basic = _basic_cost(steward)
    soldiers = [each for each in steward.warband.fielded if each in steward.warband.soldiers]
    free = [each for each in soldiers if each.type.cost == basic and each.permanent and not each.items]
    better = [kind for kind in _for_hire(steward, _spare(steward)) if (kind.cost or 0) > basic]
    before = steward.ledger
    if free and better and steward.tries(dismiss, free[0].id):
        hired = any(steward.tries(hire, kind.name) for kind in better)
        steward.ledger = steward.ledger if hired else before


def _hand_out(steward: _Steward) -> None:
    for item in sorted(steward.warband.vault, key=lambda each: -(each.price or 0)):
        any(_suits(item, each, steward.rules) and steward.tries(give, item, each) for each in steward.warband.fielded)


def _rearm(steward: _Steward) -> None:
    for caster in steward.warband.spellcasters:
        if not caster.of_kind(ItemKind.MELEE) and caster.type.usual_weapon:
            steward.tries(give, caster.type.usual_weapon, caster)


def _suits(item: Item, member: Figure, rules: Ruleset) -> bool:
    if any(mentions(item, each) for each in _USES_IN_VAULT):
        return False
    for_casters = item.names_spell or (item.charges is not None and item.kind is not ItemKind.POTION)
    if (for_casters and not member.spells) or (member.spells and item.kind in (ItemKind.MISSILE, ItemKind.QUIVER)):
        return False
    return not any(item_problems(carrying(member, (*member.items, item), rules), rules))


def _is_kept(warband: Warband, item: Item) -> bool:
    """Whether it is of use where it lies, or may come to be."""
    return is_locked(warband, item) or any(mentions(item, each) for each in _USES_IN_VAULT)


def _sell_the_rest(steward: _Steward) -> None:
    """The rules keep back a grimoire whose spell is yet to be learnt."""
    for item in (each for each in steward.warband.vault if not _is_kept(steward.warband, each)):
        steward.tries(sell, item)


def _provision(steward: _Steward) -> None:
    """Food comes before recruits: enough to lose some in a game, cast spells and still eat."""
    rules = steward.rules
    if not rules.options.supplies:
        return
    for each in rules.content.resources:
        useful = says(each, SupplyFlag.TRANSPORT) or adds(each, SupplyQuantity.SUPPLIES_MADE)
        if useful and each.price <= cargo.fund(steward.warband):
            steward.tries(buy_resource, each.name)
    warband = steward.warband
    wanted = min(MEALS * meal(warband, rules) + SPELL_SUPPLIES, cargo.capacity(warband, rules)) - cargo.held(warband)
    if (points := min(wanted, warband.gold // PRICE)) > 0:
        steward.tries(buy_supplies, points)


def _build(steward: _Steward) -> None:
    content = steward.rules.content
    if not steward.warband.base:
        # The policy leaves nobody at home, so it has no use for beds.
        any(
            steward.tries(establish_base, each.name) for each in sorted(content.locations, key=lambda it: it.stays_home)
        )
    for resource in sorted(content.resources, key=lambda each: each.price):
        lacking = resource not in steward.warband.resources and resource.family != cargo.FAMILY
        if lacking and resource.price <= _spare(steward):
            steward.tries(buy_resource, resource.name)
