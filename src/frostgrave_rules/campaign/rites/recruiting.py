"""Spells that bring a member, for good or for one game."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve

from frostgrave_rules._names import key, match
from frostgrave_rules.campaign import constructs, fates, prosthetics
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, declaring
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType, Situation
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.resolve.adapting import adapted, spell_view, stand_ins
from frostgrave_rules.resolve.side_effects import triggered
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import dismiss
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import at_home, mentions, says, sources, taught


def _recruits(wish: Wish) -> dict[str, FigureType]:
    """The spell's own forms, any soldier who joins as they do, and what the vault or the wizard's state adds."""
    content, spell = wish.rules.content, f"spell:{wish.spell.key}"
    found = {name: naming.figure_type(name, content) for name in wish.forms}
    joins = {each.joins for each in found.values()}
    means = [each for each in sources(wish.warband) if mentions(each, CampaignFlag.MAY_RECRUIT)]
    for kind in content.figures if wish.rules.books else ():
        taught = any(says(each, CampaignFlag.MAY_RECRUIT, {spell, f"self:{kind.key}"}) for each in means)
        if taught or (kind.kind is FigureKind.SOLDIER and kind.joins in joins):
            found.setdefault(kind.name, kind)
    return found


def _marked(wish: Wish, soldier: Figure) -> Figure:
    if not wish.rules.books:
        return soldier
    view = at_home(wish.warband, wish.caster, wish.rules, f"spell:{wish.spell.key}")
    if view.flagged(BlowFlag.RECRUITS_UNDEAD):
        soldier = evolve(soldier, traits=(*soldier.traits, naming.trait("Undead", wish.rules.content)))
    for mark in view.find(CampaignFlag.MARKS_RECRUIT):
        soldier = members.with_effect(soldier, naming.lasting(mark.source, wish.rules.content)[0], wish.rules)
    return members.rested(soldier, wish.rules)


def _graft(wish: Wish, limb: Lasting) -> Boon:
    wish.need(any(each.joins == "construct" for each in _recruits(wish).values()), f"{wish.spell} makes no {limb}")
    member = prosthetics.fitted(wish.warband.member(wish.target or wish.caster), limb, wish.rules)
    return Boon(members.with_member(wish.warband, member, wish.rules), f"{member} has a {limb}", wish.forms[0])


def _modify(wish: Wish) -> Boon:
    if wish.target is None:
        raise BadArgument(f"{wish.spell} needs a new construct as declare, or an old one as target")
    construct = constructs.modified(wish.warband.member(wish.target), wish.extras, wish.rules)
    after = legal_change(wish.warband, members.with_member(wish.warband, construct, wish.rules), wish.rules)
    return Boon(after, f"{construct} has {wish.extras[0]}", wish.forms[0], modifier=constructs.PENALTY)


def _recruit(wish: Wish) -> Boon:
    builds = any(each.joins == "construct" for each in _recruits(wish).values()) if wish.extras else False
    if wish.extras and not builds:
        raise BadArgument(f"{wish.spell} takes no extras")
    for limb in prosthetics.listed(wish.rules):
        if wish.declare and key(wish.declare) == key(limb.name) and not wish.extras:
            return _graft(wish, limb)
    if wish.extras and wish.declare is None:
        return _modify(wish)
    kinds = _recruits(wish)
    form = match(f"form of {wish.spell}", wish.declared(" or ".join(kinds)), kinds)
    soldier = _marked(wish, members.new_soldier(wish.warband, kinds[form], None, True, wish.rules))
    soldier = constructs.modified(soldier, wish.extras, wish.rules) if wish.extras else soldier
    form = form if form in wish.forms else wish.forms[0]  # any other is cast as the easiest is
    warband, text = wish.warband, f"{soldier} joins for good"
    if wish.target is not None:
        wish.need(wish.rules.options.recruit_then_dismiss, "a soldier must be dismissed before the spell is cast")
        leaver = warband.member(wish.target)
        own = any((each.figure, each.caster) == (leaver.id, wish.caster.id) for each in warband.companions)
        wish.need(not (own and soldier.type.joins == members.COMPANION), f"{leaver} must be dismissed first")
        warband, text = dismiss(warband, leaver, rules=wish.rules), f"{text}, and {leaver} is dismissed"
    after = fates.joined(warband, soldier, wish.caster.id, wish.rules)
    return Boon(after, text, form, modifier=constructs.PENALTY * bool(wish.extras), subject=soldier.id)


def guest(wish: Wish, name: str, under: str, roll: int = USUAL_CASTING_ROLL) -> Boon:
    """A member for the next game only."""
    rules = wish.rules
    soldier = members.new_soldier(wish.warband, naming.figure_type(name, rules.content), None, False, rules)
    # An illusion's potion does nothing.
    soldier = evolve(soldier, gear=tuple(item for item in soldier.gear if item.kind is not ItemKind.POTION))
    if under:
        soldier = lay(soldier, new_effect(naming.lasting(under, rules.content)[0], roll, caster=wish.caster.id), rules)
    view = spell_view(wish.caster, wish.spell, rules, *sheet_of(soldier, rules).as_foe)
    for primed in triggered(view, CastingFact.SUMMONING):
        soldier = lay(soldier, new_effect(naming.lasting(primed.trigger.then.gives, rules.content)[0], roll), rules)
    cost = view.changed(CastingQuantity.SUMMONS_PRICE, 0)
    return Boon(
        members.with_soldier(wish.warband, soldier), f"{soldier} joins for the next game", cost=cost, subject=soldier.id
    )


def check_no_guest(wish: Wish) -> None:
    magic = wish.spell.magic
    casters = filter(None, (wish.warband.wizard, wish.warband.apprentice))
    kinds = {magic.deeds[0].what, *stand_ins(wish.spell, casters, wish.rules)}
    guests = [each for each in wish.warband.soldiers if not each.permanent]
    same = [each for each in guests if each.type.name in kinds or magic.table.under in [it.name for it in each.effects]]
    most = spell_view(wish.caster, wish.spell, wish.rules).changed(CastingQuantity.SPELL_MOST, 1)
    for each in same[most - 1 :]:
        wish.need(False, f"the warband already has {each}, and can have {'only one' if most == 1 else 'no more'}")


def _conjure(wish: Wish) -> Boon:
    caster = evolve(wish.caster, situation=Situation(entries=taught(wish.warband, wish.rules)))
    magic = adapted(wish.spell, caster, None, str(wish.declare or ""), wish.rules, Fact.OUT_OF_GAME)
    if not magic.declares and wish.declare:
        raise BadArgument(f"{wish.spell} has nothing to declare")
    if at_home(wish.warband, wish.caster, wish.rules, f"spell:{wish.spell.key}").flagged(CampaignFlag.KEEPS_GUEST):
        kind = naming.figure_type(magic.deeds[0].what, wish.rules.content)
        kept = members.new_soldier(wish.warband, kind, None, True, wish.rules)
        with suppress(RuleViolation):  # with no place for another, it comes for one game as usual
            return Boon(fates.joined(wish.warband, kept, None, wish.rules), f"{kept} joins for good")
    check_no_guest(wish)
    feigned = magic.declares == "soldier"
    name = naming.soldier(wish.declared("a soldier"), wish.rules.content).name if feigned else None
    wish.need(not name or _can_be_feigned(naming.soldier(name, wish.rules.content)), f"no illusion can be a {name}")
    return guest(wish, name or magic.deeds[0].what, magic.table.under)._replace(form=name)


def _can_be_feigned(kind: FigureType) -> bool:
    """An illusion is of a soldier whom anyone could hire."""
    barred = (CampaignFlag.CAPTAIN, CampaignFlag.NEEDS_LEAVE)
    return kind.cost is not None and not any(says(kind, each) for each in barred)


def _conjurings(wish: Wish) -> list[Wish]:
    soldiers = [
        each for each in wish.rules.content.figures if each.kind is FigureKind.SOLDIER and _can_be_feigned(each)
    ]
    best = sorted(soldiers, key=lambda each: -each.stats.fight)
    return declaring(wish, [each.name for each in best]) if wish.spell.magic.declares else [wish]


RITES: Mapping[str, Rite] = {
    "recruit": Rite(_recruit, lambda wish: declaring(wish, _recruits(wish)), ("declare", "target", "extras")),
    "conjure": Rite(_conjure, _conjurings, ("declare",)),
}
