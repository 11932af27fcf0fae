"""Potions that are used between games. An entry names one of `USES`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.campaign import belongings, fates, mixing, relics, seals, sizes, supplies
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Body, Warband
from frostgrave_rules.model.words.supplies import SupplyQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.household import adds, fits

NO = "no"
PRESERVED_GAMES = 5
WAGER_TARGET, WAGER_WON, WAGER_LOST = 12, 50, -30

Finish: TypeAlias = Callable[[], None]
"""Carries out a use that has been found legal, once the potion is gone."""


def use(
    warband: Warband,
    item: str | Item,
    *,
    target: str | Figure | None = None,
    declare: str | None = None,
    dice: DiceLike | None = None,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Use a potion or another item between games, from the vault or else from a living member who carries it.

    Args:
        target: A member or one of the dead, by id or name. It can be left out if there is only one to choose.
        declare: The sacrifice and boon of a pact, as in "Blood, Lost Secrets"; or a beastcrafter's animal feature;
            or the spell to be deciphered; or the potion to be sealed; or the two potions for a workshop to mix; or
            "combine", to make two doses into one for a giant.
    """
    clerk = Clerk(warband, rules, dice, choices)
    workshop = mixing.workshop_named(item, clerk.rules)
    if workshop or (isinstance(declare, str) and key(declare) == sizes.COMBINE):
        if target is not None:
            raise BadArgument("potions are mixed or combined for the vault, so there is no target")
        if workshop:
            mixing.mix(clerk, workshop, declare)
        else:
            sizes.combine(clerk, naming.item(item, clerk.rules.content))
        return clerk.ledger()
    wanted = naming.item(item, clerk.rules.content)
    if relics.is_relic(clerk, wanted):
        if target is not None and warband.member(target) is not warband.wizard:
            raise RuleViolation(wanted.name, f"{wanted} is for the wizard alone")
        relics.use(clerk, wanted, declare)
    elif declare is not None:
        raise BadArgument(f"{wanted} takes no declare")
    else:
        potion = _copy_for(warband, wanted, target)
        _use(clerk, potion, fates.named(warband, _only_target(clerk, potion) if target is None else target))
    return clerk.ledger()


def _copy_for(warband: Warband, wanted: Item, target: str | Figure | None) -> Item:
    """The warband's own potion: if it can, one of the target's size."""
    if wanted.between_games not in USES:
        raise RuleViolation("Using Potions", f"{wanted} is of no use between games")
    copies = [each for each in _owned(warband) if each.id == wanted.id]
    if not copies:
        raise RuleViolation("Using Potions", f"{warband} has no {wanted}")
    return next((each for each in copies if target is not None and fits(each, fates.named(warband, target))), copies[0])


def _only_target(clerk: Clerk, potion: Item) -> Figure:
    if len(targets := list(_targets(clerk, potion))) > 1:
        raise BadArgument(f"{potion} needs a target: {' or '.join(each.id for each in targets)}")
    if not targets:
        raise RuleViolation(potion.name, f"there is nobody that {potion} can be used on")
    return targets[0]


def offer(clerk: Clerk, *, before_game: bool) -> None:
    """Ask about each potion that could be used now."""
    for potion in _owned(clerk.warband):
        is_for_now = (USES[potion.between_games] in (_wager, _dose, _toast)) == before_game
        if not is_for_now or potion.handle not in [each.handle for each in _owned(clerk.warband)]:
            continue
        if targets := {each.id: each for each in _targets(clerk, potion)}:
            advice = next((id for id, each in targets.items() if _is_worth(potion, each)), NO)
            answer = clerk.ask("potion", f"use {potion} on whom?", (NO, *targets), advice=advice, source=potion.name)
            if answer != NO:
                _use(clerk, potion, targets[str(answer)])


def _is_worth(potion: Item, target: Figure) -> bool:
    """What cheats death is too dear for a soldier."""
    cheats_death = USES[potion.between_games] in (_revive, _preserve)
    return not cheats_death or target.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE)


def _owned(warband: Warband) -> list[Item]:
    carried = [item for member in fates.living(warband) for item in member.items]
    return [item for item in (*warband.vault, *carried) if item.between_games in USES]


def _targets(clerk: Clerk, potion: Item) -> Iterator[Figure]:
    for target in fates.revivable(clerk.warband) + fates.living(clerk.warband):
        with suppress(RuleViolation):
            _checked(clerk, potion, target)
            yield target


def _checked(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    way = USES[potion.between_games]
    _need(potion, way is _toast or fits(potion, target), f"it is the wrong size for {target}")
    return way(clerk, potion, target)


def _use(clerk: Clerk, potion: Item, target: Figure) -> None:
    finish = _checked(clerk, potion, target)
    clerk.under(potion.name)
    if not seals.outlasts(clerk, potion):
        belongings.spend(clerk, potion)
    finish()


def _need(potion: Item, holds: object, otherwise: str) -> None:
    if not holds:
        raise RuleViolation(potion.name, otherwise)


def _oil(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    suits = target in clerk.warband.soldiers and target.type.joins == "construct"
    _need(potion, suits, f"{target} is not one of the warband's constructs")
    return _anoint(clerk, potion, target)


def _dose(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    _need(potion, target in clerk.warband.fielded, f"{target} is not about to play")
    return _anoint(clerk, potion, target)


def _toast(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    _need(potion, target is clerk.warband.wizard, "the wizard shares it among the whole warband")
    doses = [_anoint(clerk, potion, each) for each in clerk.warband.fielded]
    cost = len(doses) * adds(potion, SupplyQuantity.SUPPLIES_EACH)
    supplies.check_held(clerk, cost, f"Sharing {potion}")

    def finish() -> None:
        supplies.spend(clerk, cost, f"Shares {potion}")
        for dose in doses:
            dose()

    return finish


def _anoint(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    """Gives the condition of the item's name."""
    lasting, _ = naming.lasting(potion.name, clerk.rules.content)
    _need(potion, all(each.lasting != lasting for each in target.effects), f"{target} has had it already")

    def finish() -> None:
        fates.update(clerk, members.with_effect(clerk.warband.member(target), lasting, clerk.rules))
        clerk.note(f"{target} gains {lasting.summary.removesuffix('.')}")

    return finish


def _preserve(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    fresh = Body(figure=target.id)
    _need(potion, target in clerk.warband.dead and fresh in clerk.warband.bodies, f"{target} is no follower newly dead")
    _need(potion, not (clerk.warband.apprentice and target.type.kind is FigureKind.APPRENTICE), f"{target} is replaced")

    def finish() -> None:
        kept = evolve(fresh, games=PRESERVED_GAMES, preserved=True)
        clerk.change(bodies=tuple(kept if each == fresh else each for each in clerk.warband.bodies))
        clerk.note(f"{target} is preserved for {PRESERVED_GAMES} games")

    return finish


def _revive(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    fates.revived(clerk.warband, target, potion.name, clerk.rules)

    def finish() -> None:
        clerk.warband = fates.revived(clerk.warband, target, potion.name, clerk.rules)
        clerk.note(f"{target} lives again")

    return finish


def _restore(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    _need(potion, target in fates.living(clerk.warband) and target.injuries, f"{target} has no injury to cure")

    def finish() -> None:
        clerk.warband = fates.cured(clerk.warband, target, clerk.rules)
        clerk.note(f"{target} is rid of its permanent injuries")

    return finish


def _wager(clerk: Clerk, potion: Item, target: Figure) -> Finish:
    warband = clerk.warband
    _need(potion, target is warband.wizard and target in warband.fielded, "it is for a wizard who is about to play")
    _need(potion, not warband.interval.wager, f"{target} has already drunk one for this game")

    def finish() -> None:
        passed = fates.wizard_passes(clerk, WAGER_TARGET)
        clerk.remember(wager=WAGER_WON if passed else WAGER_LOST)
        clerk.note(f"{target} will have {clerk.warband.interval.wager:+} experience from the next game")

    return finish


USES: Mapping[str, Callable[[Clerk, Item, Figure], Finish]] = {
    "oil": _oil,
    "dose": _dose,
    "toast": _toast,
    "preserve": _preserve,
    "revive": _revive,
    "restore": _restore,
    "wager": _wager,
}
