"""What the supplements' Out of Game spells do to a warband."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match
from frostgrave_rules.campaign import credits, fates, injuries, states
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, declaring, makings
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import store, without
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import adds, alone, is_giant, says

HOMUNCULUS_PRICE = 50
TRUE_GOLD = "two dice for treasure"
BRAND = "brand"


class _Loss(NamedTuple):
    missed_by_at_most: int
    levels: int
    health: int
    will: int
    injuries: int


_FAILED_UNDEATH = (_Loss(5, 1, 1, 0, 0), _Loss(10, 3, 2, 1, 1), _Loss(15, 5, 3, 2, 2), _Loss(20, 8, 6, 2, 3))


def _marks(wish: Wish) -> list[Trait]:
    marks = states.state_after(wish.spell.name, wish.rules)
    wish.need(marks, f"these rules do not say what {wish.spell} leaves behind")
    return marks


def _target(wish: Wish) -> Figure:
    if wish.target is None:
        raise BadArgument(f"{wish.spell} needs a target")
    return fates.named(wish.warband, wish.target)


def _with(wish: Wish, member: Figure) -> Warband:
    after = members.with_member(wish.warband, members.rested(member, wish.rules), wish.rules)
    return legal_change(wish.warband, after, wish.rules)


def _become(wish: Wish) -> Boon:
    state = _marks(wish)[0]
    wish.need(state not in wish.caster.traits, f"{wish.caster} is a {state} already")
    after = states.changed(wish.warband, states.entering(wish.caster, state), wish.rules)
    gone = [each.name for each in wish.warband.soldiers if each not in after.soldiers]
    return Boon(after, f"{wish.caster} becomes a {state}" + f", and loses {', '.join(gone)}" * bool(gone))


def _fail_to_become(clerk: Clerk, missed_by: int) -> None:
    loss = next((each for each in _FAILED_UNDEATH if missed_by <= each.missed_by_at_most), None)
    if loss is None:
        fates.die(clerk, clerk.warband.wizard, revivable=False)
        clerk.note(f"{clerk.warband.wizard}'s soul is lost")
        return
    states.diminish(clerk, loss.levels, loss.health, loss.will)
    for _ in range(loss.injuries):
        injuries.injure(clerk, clerk.warband.wizard)


def _raisings(wish: Wish) -> list[Wish]:
    wounded = [each for each in wish.warband.soldiers if fates.why_away(wish.warband, each) is Away.WOUNDED]
    return [wish._replace(target=each.id) for each in (*fates.revivable(wish.warband), *wounded)]


def _raise(wish: Wish) -> Boon:
    warband, body, mark = wish.warband, _target(wish), _marks(wish)[0]
    if mark in body.traits and fates.why_away(warband, body) is Away.WOUNDED:
        return Boon(fates.with_away(warband, body, None), f"{body} can play the next game")
    wish.need(body in warband.dead and body.school is None, f"{body} is no dead soldier")
    risen = body
    if mark not in body.traits:
        wish.need(not says(mark, CampaignFlag.NOT_FOR, alone(body, wish.rules).facts), f"{body} cannot be raised")
        risen = evolve(body, traits=(*body.traits, mark), stats=evolve(body.stats, will=0))
    laid_out = evolve(warband, dead=tuple(risen if each is body else each for each in warband.dead))
    return Boon(fates.revived(laid_out, risen, wish.spell.name, wish.rules), f"{body} rises as a {mark}")


def _bestow(wish: Wish) -> Boon:
    """The condition of the spell's name."""
    target = wish.caster if wish.target is None else wish.warband.member(wish.target)
    lasting = naming.lasting(wish.spell.name, wish.rules.content)[0]
    wish.need(all(each.lasting != lasting for each in target.effects), f"{target} already has {wish.spell}")
    return Boon(
        _with(wish, members.with_effect(target, lasting, wish.rules, caster=wish.caster.id)), f"{target} has {lasting}"
    )


def _on_each_soldier(wish: Wish, names: list[str]) -> list[Wish]:
    return [wish._replace(declare=name, target=each.id) for each in wish.warband.soldiers for name in names]


def _mutate(wish: Wish) -> Boon:
    animal, marks = _target(wish), {each.name: each for each in _marks(wish)}
    mark = marks[match("mutation", wish.declared(" or ".join(marks)), marks)]
    wish.need(animal in wish.warband.soldiers and animal.permanent, f"{animal} is no lasting soldier")
    wish.need(not says(mark, CampaignFlag.NOT_FOR, alone(animal, wish.rules).facts), f"{animal} is no animal")
    wish.need(set(marks.values()).isdisjoint(animal.traits), f"{animal} has been mutated already")
    return Boon(_with(wish, evolve(animal, traits=(*animal.traits, mark))), f"{animal} gains {mark}")


def _brands(wish: Wish) -> list[str]:
    return [each.name for each in wish.rules.content.conditions if each.family == BRAND]


def _brand(wish: Wish) -> Boon:
    soldier = _target(wish)
    brand, _ = naming.lasting(match("brand", wish.declared("a brand"), _brands(wish)), wish.rules.content)
    barred = alone(soldier, wish.rules, f"spell:{wish.spell.key}").flagged(CampaignFlag.NOT_FOR)
    wish.need(soldier in wish.warband.soldiers and soldier.permanent and not barred, f"{soldier} cannot be branded")
    wish.need(all(each.lasting != brand for each in soldier.effects), f"{soldier} already bears {brand}")
    return Boon(
        _with(wish, members.with_effect(soldier, brand, wish.rules, caster=wish.caster.id)), f"{soldier} bears {brand}"
    )


def _serve(wish: Wish) -> Boon:
    """The soldier of the spell's name."""
    kind = naming.soldier(wish.spell.name, wish.rules.content)
    wish.need(all(each.type != kind for each in wish.warband.soldiers), f"the warband already has a {kind}")
    servant = members.new_soldier(wish.warband, kind, None, True, wish.rules)
    return Boon(fates.joined(wish.warband, servant, None, wish.rules), f"{servant} joins for good")


def _free_soldiers(wish: Wish) -> list[FigureType]:
    kinds = [each for each in wish.rules.content.figures if each.kind is FigureKind.SOLDIER and each.cost == 0]
    return [each for each in kinds if not says(each, CampaignFlag.NEEDS_LEAVE)]


def _enthral(wish: Wish) -> Boon:
    kind = naming.soldier(wish.declared("a soldier"), wish.rules.content)
    wish.need(kind in _free_soldiers(wish), f"a {kind} is not to be had for nothing")
    thrall = evolve(members.new_soldier(wish.warband, kind, None, True, wish.rules), traits=tuple(_marks(wish)))
    return Boon(fates.joined(wish.warband, thrall, None, wish.rules), f"{thrall} joins for good")


def _gild(wish: Wish) -> Boon:
    interval = wish.warband.interval
    wish.need(TRUE_GOLD not in interval.attempted, "the first treasure is already rolled for with two dice")
    after = evolve(wish.warband, interval=evolve(interval, attempted=(*interval.attempted, TRUE_GOLD)))
    return Boon(after, "the first treasure is rolled for with two dice")


def _haunt(wish: Wish) -> Boon:
    rival, haunts = _checks.text("declare", wish.declared("the name of a rival warband")), wish.warband.haunts
    wish.need(all(key(rival) != key(name) for _, name in haunts), f"the wizard of {rival} is haunted already")
    return Boon(evolve(wish.warband, haunts=(*haunts, (wish.caster.id, rival))), f"the wizard of {rival} is haunted")


def _resizings(wish: Wish) -> list[Wish]:
    """Only a giant has a use for it, and no armour."""
    small = [it for it in wish.warband.vault if it.has_size and not it.giant and it.kind is not ItemKind.ARMOUR]
    return declaring(wish, [each.name for each in small if is_giant(wish.warband.wizard)])


def _resize(wish: Wish) -> Boon:
    """Of copies of both sizes, the smaller grows."""
    wanted, vault = naming.item(wish.declared("an item"), wish.rules.content), wish.warband.vault
    wish.need(wanted.has_size, f"{wanted} is neither a potion nor a magic weapon or armour")
    copies = sorted([each for each in vault if each.handle == wanted.handle], key=lambda each: each.giant)
    wish.need(copies, f"the vault holds no {wanted}")
    wish.need(not (copies[0].giant and wanted.kind is ItemKind.POTION), f"{wanted} is of a giant's size already")
    made = evolve(copies[0], giant=not copies[0].giant)
    text = f"{wanted} is now of a {'giant' if made.giant else 'human'}'s size"
    return Boon(evolve(wish.warband, vault=(*without(vault, copies[0]), made)), text)


def discount_for(warband: Warband, spell: Spell) -> int:
    """What the base takes off a purchase, in per cent, if this spell is cast there after a game."""
    return max([adds(it, CampaignQuantity.CHARM_DISCOUNT, {f"spell:{spell.key}"}) for it in warband.amenities] or [0])


def _charm(wish: Wish) -> Boon:
    interval, discount = wish.warband.interval, discount_for(wish.warband, wish.spell)
    wish.need(credits.DISCOUNT not in interval.attempted, "it has already won a discount since the last game")
    held = tuple(sorted((*interval.credits, (credits.DISCOUNT, discount))))
    after = evolve(interval, credits=held, attempted=(*interval.attempted, credits.DISCOUNT))
    return Boon(evolve(wish.warband, interval=after), f"one purchase will cost {discount}% less")


def _make_lasting(wish: Wish) -> Boon:
    wish.last_game()
    lasting = wish.spell.magic.lasting
    made = [item for item in makings(wish) if lasting and item.name == lasting.makes]
    wish.need(made, f"{wish.caster} did not end the last game with {wish.spell}")
    return Boon(store(wish.warband, made[0], rules=wish.rules), f"{made[0]} goes into the vault")


def _left_to_players(wish: Wish) -> Boon:
    return Boon(wish.warband, f"left to the players: {wish.spell.left}")


_BOTH = ("declare", "target")
RITES: Mapping[str, Rite] = {
    "lichdom": Rite(_become, fails=_fail_to_become, rash=True),
    "revenant": Rite(_raise, _raisings, ("target",)),
    "homunculus": Rite(lambda wish: _bestow(wish)._replace(cost=HOMUNCULUS_PRICE)),
    "speak_with_the_dead": Rite(_bestow),
    "bestow": Rite(_bestow, lambda wish: [wish._replace(target=it.id) for it in wish.warband.fielded], ("target",)),
    "animal_mutation": Rite(_mutate, lambda wish: _on_each_soldier(wish, [it.name for it in _marks(wish)]), _BOTH),
    "mystic_brand": Rite(_brand, lambda wish: _on_each_soldier(wish, _brands(wish)), _BOTH),
    "demonic_servant": Rite(_serve),
    "thralldom": Rite(_enthral, lambda wish: declaring(wish, [it.name for it in _free_soldiers(wish)]), ("declare",)),
    "make_lasting": Rite(_make_lasting, roll_only=True),
    "nightmare": Rite(_haunt, lambda wish: (), ("declare",)),
    "magnify": Rite(_resize, _resizings, ("declare",)),
    "charm": Rite(_charm),
    "true_gold": Rite(_gild),
    **dict.fromkeys(("misstep", "runic_stone"), Rite(_left_to_players, rash=True)),
}
