"""The supplements' items that are used on the wizard or the vault between games. An entry names one of `USES`."""

from collections.abc import Callable, Mapping

from attrs import evolve

from frostgrave_rules.campaign import belongings, fates, levels, states, workshop
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands import limits
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import adds, alone, is_locked, owned

DECIPHERING_FEE = 100


def is_relic(clerk: Clerk, item: Item) -> bool:
    return item.between_games in USES or bool(_worth_burning(clerk, item))


def use(clerk: Clerk, item: Item, declare: str | None) -> None:
    item = next((each for each in clerk.warband.vault if each.handle == item.handle), item)
    if item not in clerk.warband.vault and not item.refilled_by:
        raise RuleViolation(item.name, f"the vault holds no {item}")
    if fates.wizard_is_dead(clerk.warband):
        raise RuleViolation(item.name, f"{clerk.warband.wizard} is dead")
    clerk.under(item.name)
    USES.get(item.between_games, _burn)(clerk, item, declare)


def _worth_burning(clerk: Clerk, item: Item) -> int:
    if item.kind is not ItemKind.GRIMOIRE:
        return 0
    facts = limits.facts_of(naming.spell(item.spell, clerk.rules.content))
    return alone(clerk.warband.wizard, clerk.rules, *facts).changed(CampaignQuantity.BURNT_FOR, 0)


def _burn(clerk: Clerk, grimoire: Item, declare: str | None) -> None:
    if declare is not None:
        raise BadArgument(f"{grimoire} takes no declare")
    clerk.change(vault=without(clerk.warband.vault, grimoire))
    clerk.gain(_worth_burning(clerk, grimoire), f"Destroys the {grimoire}")


def _drink(clerk: Clerk, elixir: Item, declare: str | None) -> None:
    states.advance(clerk, elixir, declare)
    clerk.change(vault=without(clerk.warband.vault, elixir))


def _decipher(clerk: Clerk, tome: Item, declare: str | None) -> None:
    """A spell that is made out becomes a grimoire, to be learnt in the usual way."""
    if declare is None:
        raise BadArgument(f"{tome} needs one of its spells as declare")
    warband, content = clerk.warband, clerk.rules.content
    spell = naming.spell(declare, content)
    grimoire = naming.of_spell(next(each for each in content.items if each.kind is ItemKind.GRIMOIRE), spell)
    if not (needed := adds(tome, CampaignQuantity.DECIPHERS_AT, set(limits.facts_of(spell)))):
        raise RuleViolation(tome.name, f"{spell} is not in it")
    had = levels.knows(warband.wizard, spell.name) or grimoire in warband.vault
    if had or spell.name in warband.unreadable or not tome.charges:
        raise RuleViolation(tome.name, f"{warband.wizard} can get no further with {spell}")
    clerk.pay(DECIPHERING_FEE, f"Works on {spell}")
    passed = fates.wizard_passes(clerk, needed - warband.misread.count(spell.name))
    if [each.dice for each in clerk.chance.log if each.kind == "roll"][-1] == (1,):
        clerk.change(unreadable=(*warband.unreadable, spell.name))
        clerk.note(f"{spell} will never yield")
    elif passed:
        clerk.change(vault=(*without(warband.vault, tome), evolve(tome, charges=tome.charges - 1), grimoire))
        clerk.note(f"{spell} is deciphered")
    else:
        clerk.change(misread=(*warband.misread, spell.name))
        clerk.note(f"{spell} will be 1 easier next time")


def _seal_potion(clerk: Clerk, vials: Item, declare: str | None) -> None:
    potion = _from_the_vault(clerk, vials, declare, ItemKind.POTION)
    if [each.name for each in owned(clerk.warband)].count(potion.name) <= clerk.warband.sealed.count(potion.name):
        raise RuleViolation(vials.name, f"{potion} is sealed already")
    belongings.spend(clerk, vials)
    clerk.change(sealed=(*clerk.warband.sealed, potion.name))
    clerk.note(f"Seals {potion}")


def _from_the_vault(clerk: Clerk, tool: Item, declare: str | None, kind: ItemKind) -> Item:
    if declare is None:
        raise BadArgument(f"{tool} needs a {kind} as declare")
    wanted = naming.item(declare, clerk.rules.content)
    if tool.charges == 0:
        raise RuleViolation(tool.name, f"{tool} has no uses left")
    if wanted.kind is not kind or wanted not in clerk.warband.vault:
        raise RuleViolation(tool.name, f"{wanted} is not a {kind} in the vault")
    return wanted


def _refill(clerk: Clerk, full: Item, declare: str | None) -> None:
    if declare is not None:
        raise BadArgument(f"{full} takes no declare")
    kept = [*clerk.warband.vault, *[item for each in fates.living(clerk.warband) for item in each.items]]
    empty = next((each for each in kept if each.id == full.id and not each.charges), None)
    dose = next((each for each in kept if each.name == full.refilled_by), None)
    if empty is None or dose is None:
        raise RuleViolation(full.name, f"{clerk.warband} has no {full.refilled_by if empty else f'empty {full}'}")
    belongings.replace(clerk, dose)
    belongings.replace(clerk, empty, evolve(empty, charges=naming.item(full.name, clerk.rules.content).charges))
    clerk.note(f"Refills the {full} with a {dose}")


def unlock(clerk: Clerk) -> None:
    """After a game, the wizard makes a Will Roll for each artefact that is still locked."""
    locked = {item.name: item for item in owned(clerk.warband) if is_locked(clerk.warband, item)}
    for item in () if fates.wizard_is_dead(clerk.warband) else locked.values():
        clerk.under("Artefacts")
        passed = fates.wizard_passes(clerk, adds(item, CampaignQuantity.UNLOCKS_AT))
        clerk.change(unlocked=clerk.warband.unlocked + (item.name,) * passed)
        clerk.note(f"{item} is unlocked" if passed else f"{item} stays locked")


USES: Mapping[str, Callable[[Clerk, Item, str | None], None]] = {
    "rank": _drink,
    "pact": states.bargain,
    "fit": workshop.fit,
    "decipher": _decipher,
    "seal_potion": _seal_potion,
    "refill": _refill,
}
