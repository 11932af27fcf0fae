"""What each Out of Game spell does to a warband. An entry names one of `RITES`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules._names import key, match
from frostgrave_rules.campaign import constructs, fates, hunting, potions, prosthetics
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType, Situation
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Lasting, Spell
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.resolve.adapting import adapted, spell_view, stand_ins
from frostgrave_rules.resolve.side_effects import triggered
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import dismiss, store, without
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import adds, at_home, mentions, says, sources, taught

INJURIES, WOUND, RESURRECTION = "Injuries", "Wound", "Resurrection"


class Wish(NamedTuple):
    """What a caster wants of a spell."""

    warband: Warband
    rules: Ruleset
    caster: Figure
    spell: Spell
    report: WarbandReport | None
    declare: str | None = None
    target: str | Figure | None = None
    extras: tuple[str, ...] = ()

    def need(self, holds: object, otherwise: str) -> None:
        if not holds:
            raise RuleViolation(self.spell.name, otherwise)

    def declared(self, what: str) -> str:
        if self.declare is None:
            raise BadArgument(f"{self.spell} needs {what}, given as declare")
        return self.declare

    def last_game(self) -> WarbandReport:
        if self.report is None and not self.warband.games:
            return WarbandReport()
        if self.report is None:
            raise BadArgument(f"{self.spell} depends on the last game, so it needs the report")
        return self.report


class Boon(NamedTuple):
    """What success would bring."""

    warband: Warband
    text: str = ""
    form: str | None = None
    """What is declared for the Casting Roll."""
    cost: int = 0
    experience: int = 0
    also: Spell | None = None
    """Another spell that must be cast as well."""
    component: str = ""
    """The potion whose component goes into the attempt."""
    modifier: int = 0
    """To the Casting Roll, for a modification."""


def _plainly(wish: Wish) -> Iterable[Wish]:
    return [wish]


class Rite(NamedTuple):
    """`grant` raises if a wish is against the rules. `wishes` lists those worth trying, the best first."""

    grant: Callable[[Wish], Boon]
    wishes: Callable[[Wish], Iterable[Wish]] = _plainly
    takes: tuple[str, ...] = ()
    alike: bool = False
    """Whether all of `wishes` are legal if one is, which spares checking a long list."""
    fails: Callable[[Clerk, int], None] | None = None
    """What follows a failure, given by how much the roll fell short."""
    roll_only: bool = False
    """Whether what the spell does during a game is left out."""
    rash: bool = False
    """Whether an attempt is never advised."""


def declaring(wish: Wish, names: Iterable[str]) -> list[Wish]:
    return [wish._replace(declare=name) for name in dict.fromkeys(names)]


def _lasting(wish: Wish) -> Boon:
    has = any(effect.lasting == wish.spell.magic.lasting for effect in wish.caster.effects)
    wish.need(not has, f"{wish.caster} already has {wish.spell}")
    for soldier in wish.warband.soldiers:
        refuses = partial(says, soldier.type, CampaignFlag.WILL_NOT_SERVE)
        barred = refuses({f"spell:{wish.spell.key}"}) and not refuses()
        wish.need(not barred, f"a warband cannot have both that and a {soldier.type}")
    return Boon(wish.warband)


def _study(wish: Wish) -> Boon:
    fell = wish.caster.id in [potions.named(wish.warband, name).id for name in _known(wish, wish.last_game().fallen)]
    wish.need(not fell, f"{wish.caster} fell in the last game")
    return Boon(
        wish.warband, f"{wish.caster} learns from its reading", experience=wish.rules.options.experience_per_study
    )


def _known(wish: Wish, names: Iterable[str]) -> Iterable[str]:
    """Those of a report's members who are still with the warband."""
    for name in names:
        try:
            wish.warband.member(name)
        except BadArgument:
            continue
        yield name


def _writable(wish: Wish) -> list[str]:
    books = [item.spell for item in wish.warband.vault if item.kind is ItemKind.GRIMOIRE]
    captured = [item.spell for item in makings(wish) if item.kind is ItemKind.SCROLL]
    return [known.spell.name for known in wish.caster.spells] + books + captured


def makings(wish: Wish) -> list[Item]:
    """What the last game has earned the caster a try at making."""
    notes = [note for note in (wish.report.makings if wish.report else ()) if any(_known(wish, [note.figure]))]
    own = [note for note in notes if wish.warband.member(note.figure).id == wish.caster.id]
    return [naming.item(note.item, wish.rules.content) for note in own]


def _writings(wish: Wish) -> list[Wish]:
    optional = {each.name for each in wish.rules.content.optional_spells}
    return declaring(wish, [name for name in _writable(wish) if name not in optional])


def of_kind(kind: ItemKind, spell: Spell, rules: Ruleset) -> Item:
    return naming.of_spell(next(each for each in rules.content.items if each.kind is kind), spell)


def _write(wish: Wish) -> Boon:
    spell = naming.spell(wish.declared("a spell"), wish.rules.content)
    wish.need(spell.name in _writable(wish), f"{wish.caster} neither knows {spell} nor has its grimoire")
    wish.need(not spell.option, f"no scroll can hold {spell}")
    scroll = of_kind(ItemKind.SCROLL, spell, wish.rules)
    return Boon(store(wish.warband, scroll, rules=wish.rules), f"a {scroll} goes into the vault", spell.name)


def _from_memory(wish: Wish) -> Spell:
    spell = naming.spell(wish.declared("a spell"), wish.rules.content)
    wish.need(any(known.spell.id == spell.id for known in wish.caster.spells), f"{wish.caster} does not know {spell}")
    return spell


def _memories(wish: Wish) -> list[Wish]:
    """The easiest first."""
    known = sorted(wish.caster.spells, key=lambda each: each.casting_number)
    return declaring(wish, [each.spell.name for each in known if not each.spell.option])


def _recall(wish: Wish) -> Boon:
    _from_memory(wish)
    return _write(wish)


def _bind(wish: Wish) -> Boon:
    spell = _from_memory(wish)
    wish.need(not spell.option, f"no grimoire can be made of {spell}")
    book = of_kind(ItemKind.GRIMOIRE, spell, wish.rules)
    return Boon(store(wish.warband, book, rules=wish.rules), f"a {book} goes into the vault", spell.name, also=spell)


def _brew(wish: Wish) -> Boon:
    potion = naming.item(wish.declared("a potion"), wish.rules.content)
    wish.need(potion.kind is ItemKind.POTION, f"{potion} is not a potion")
    # A potion with ingredients is a greater one, which needs the spell's second form.
    lesser, *greater = _forms(wish) or [""]
    wish.need(potion.ingredients is None or greater, f"{potion} cannot be brewed")
    form = lesser if potion.ingredients is None else greater[0]
    warband = wish.warband
    known = not says(potion, CampaignFlag.NEEDS_LEAVE) or any(says(it, CampaignFlag.RECIPE) for it in warband.vault)
    wish.need(known, f"the vault holds no recipe for {potion}")
    parts = hunting.doses_worth(warband, potion.name, wish.rules)
    saved = parts * hunting.BREWING_SAVING + sum(
        adds(it, CampaignQuantity.INGREDIENT_SAVING) for it in warband.amenities
    )
    after, cost = store(warband, potion, rules=wish.rules), max((potion.ingredients or 0) - saved, 0)
    return Boon(after, f"{potion} goes into the vault", form or None, cost, component=potion.name * bool(parts))


def _brews(wish: Wish) -> list[Wish]:
    return declaring(wish, [each.name for each in wish.rules.content.items if each.kind is ItemKind.POTION])


def _forms(wish: Wish) -> list[str]:
    return [each.name for each in wish.spell.magic.variants]


def _recruits(wish: Wish) -> dict[str, FigureType]:
    """The spell's own forms, any soldier who joins as they do, and what the vault or the wizard's state adds."""
    content, spell = wish.rules.content, f"spell:{wish.spell.key}"
    found = {name: naming.figure_type(name, content) for name in _forms(wish)}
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
    for mark in at_home(wish.warband, wish.caster, wish.rules, f"spell:{wish.spell.key}").find(
        CampaignFlag.MARKS_RECRUIT
    ):
        soldier = lay(
            soldier, new_effect(naming.lasting(mark.source, wish.rules.content)[0], USUAL_CASTING_ROLL), wish.rules
        )
    return members.rested(soldier, wish.rules)


def _graft(wish: Wish, limb: Lasting) -> Boon:
    wish.need(any(each.joins == "construct" for each in _recruits(wish).values()), f"{wish.spell} makes no {limb}")
    member = prosthetics.fitted(wish.warband.member(wish.target or wish.caster), limb, wish.rules)
    return Boon(members.with_member(wish.warband, member, wish.rules), f"{member} has a {limb}", _forms(wish)[0])


def _modify(wish: Wish) -> Boon:
    if wish.target is None:
        raise BadArgument(f"{wish.spell} needs a new construct as declare, or an old one as target")
    construct = constructs.modified(wish.warband.member(wish.target), wish.extras, wish.rules)
    after = legal_change(wish.warband, members.with_member(wish.warband, construct, wish.rules), wish.rules)
    return Boon(after, f"{construct} has {wish.extras[0]}", _forms(wish)[0], modifier=constructs.PENALTY)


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
    form = form if form in _forms(wish) else _forms(wish)[0]  # any other is cast as the easiest is
    warband, text = wish.warband, f"{soldier} joins for good"
    if wish.target is not None:
        wish.need(wish.rules.options.recruit_then_dismiss, "a soldier must be dismissed before the spell is cast")
        leaver = warband.member(wish.target)
        own = any((each.figure, each.caster) == (leaver.id, wish.caster.id) for each in warband.companions)
        wish.need(not (own and soldier.type.joins == members.COMPANION), f"{leaver} must be dismissed first")
        warband, text = dismiss(warband, leaver, rules=wish.rules), f"{text}, and {leaver} is dismissed"
    after = fates.joined(warband, soldier, wish.caster.id, wish.rules)
    return Boon(after, text, form, modifier=constructs.PENALTY * bool(wish.extras))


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
    return Boon(members.with_soldier(wish.warband, soldier), f"{soldier} joins for the next game", cost=cost)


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


def _foresee(wish: Wish) -> Boon:
    interval = evolve(wish.warband.interval, secrets=wish.warband.interval.secrets + 1)
    return Boon(evolve(wish.warband, interval=interval), "one treasure of the next game will be rolled for twice")


def _reveal(wish: Wish) -> Boon:
    wish.need(not wish.warband.interval.secrets, "a warband can place only one such token")
    return _foresee(wish)._replace(text="the next game will have one more treasure token")


def _feign(wish: Wish) -> Boon:
    interval = evolve(wish.warband.interval, decoys=wish.warband.interval.decoys + 1)
    return Boon(evolve(wish.warband, interval=interval), "the next game will have a false treasure token")


def _embeddings(wish: Wish) -> list[Wish]:
    notes = wish.last_game().enchanted
    here = set(_known(wish, [note.figure for note in notes]))
    return [wish._replace(declare=note.item, target=note.figure) for note in notes if note.figure in here]


def _embed(wish: Wish) -> Boon:
    warband, rules = wish.warband, wish.rules
    enchanted = [(warband.member(str(it.target)), naming.item(it.declare, rules.content)) for it in _embeddings(wish)]
    found = [
        (member, item)
        for member, item in dict.fromkeys(enchanted)
        if item in member.carried
        and member in fates.living(warband)
        and (wish.target is None or member == warband.member(wish.target))
        and (wish.declare is None or item == naming.item(wish.declare, rules.content))
    ]
    wish.need(found, "no such weapon or armour was still enchanted when the game ended")
    if len(found) > 1:
        raise BadArgument(f"{wish.spell} needs its target, and the item as declare")
    return _made_magic(wish, *found[0])


def _enchantment(wish: Wish, item: Item) -> Spell | None:
    """The spell that enchants such an item, if the caster knows it."""
    lastings = [(known.spell, known.spell.magic.lasting) for known in wish.caster.spells]
    weapon = item.kind in (ItemKind.MELEE, ItemKind.MISSILE)
    return next((spell for spell, it in lastings if it and it.embeds and it.on_weapon == weapon), None)


def _forgings(wish: Wish) -> list[Wish]:
    """What is enchanted already, and then whatever the caster could enchant."""
    return _embeddings(wish) + [
        wish._replace(declare=item.name, target=member.id)
        for member in fates.living(wish.warband)
        for item in member.carried
        if member.permanent and item.embeds_as and _enchantment(wish, item)
    ]


def _forge(wish: Wish) -> Boon:
    """As `_embed`; but what was not enchanted in the game can be enchanted now, by casting that spell too."""
    try:
        return _embed(wish)
    except RuleViolation:
        if wish.target is None or wish.declare is None:
            raise
    member, item = wish.warband.member(wish.target), naming.item(wish.declare, wish.rules.content)
    wish.need(member.permanent and member in fates.living(wish.warband), f"{member} is no lasting member")
    wish.need(item in member.carried, f"{member} carries no {item}")
    wish.need(spell := _enchantment(wish, item), f"{wish.caster} knows no spell that enchants {item}")
    return _made_magic(wish, member, item)._replace(also=spell)


def _made_magic(wish: Wish, member: Figure, item: Item) -> Boon:
    warband, rules = wish.warband, wish.rules
    wish.need(item.embeds_as, f"{item} is magic already")
    made = naming.item(item.embeds_as, rules.content)
    items = without(member.items, item if item in member.items else None)
    armed = members.carrying(member, (*items, made), rules)
    if any(item_problems(armed, rules)):
        # Standard gear stays with a soldier, so the same enchantment must be kept from being embedded twice.
        mark = f"{member.id} {item.id}"
        wish.need(mark not in warband.interval.attempted, f"that enchantment on {item} is already permanent")
        marked = evolve(warband, interval=evolve(warband.interval, attempted=(*warband.interval.attempted, mark)))
        return Boon(store(marked, made, rules=rules), f"{member} has no slot for {made}, which goes into the vault")
    return Boon(members.with_member(warband, armed, rules), f"{member} now has {made}")


def _cures(wish: Wish) -> list[Wish]:
    warband = wish.warband
    injured = sorted(fates.living(warband), key=lambda each: not fates.must_retire(each))
    wishes = [(RESURRECTION, each) for each in fates.revivable(warband)]
    wishes += [(INJURIES, each) for each in injured if each.injuries]
    wishes += [(WOUND, each) for each in warband.members if fates.why_away(warband, each) is Away.WOUNDED]
    wishes.sort(key=lambda pair: (not fates.must_retire(pair[1]), pair[1].school is None))
    return [wish._replace(declare=what, target=each.id) for what, each in wishes]


def _cure(wish: Wish) -> Boon:
    warband, rules = wish.warband, wish.rules
    what = wish.declare and match(f"form of {wish.spell}", wish.declare, (INJURIES, WOUND, RESURRECTION))
    chosen = _only(wish, _cures(wish), what)
    target, (plain, raising) = potions.named(warband, str(chosen.target)), _forms(wish)
    if chosen.declare == RESURRECTION:
        return Boon(fates.revived(warband, target, wish.spell.name, rules), f"{target} lives again", raising)
    if chosen.declare == INJURIES:
        return Boon(potions.cured(warband, target, rules), f"{target} is rid of its permanent injuries", plain)
    return Boon(fates.lodged(fates.with_away(warband, target, None), rules), f"{target} can play the next game", plain)


def _mendings(wish: Wish) -> list[Wish]:
    hurts = dict.fromkeys((each, injury) for each in fates.living(wish.warband) for injury in each.injuries)
    worst = sorted(hurts, key=lambda pair: not (fates.must_retire(pair[0]) and pair[1].retires))
    return [wish._replace(declare=injury.name, target=each.id) for each, injury in worst]


def _only(wish: Wish, wishes: list[Wish], what: str | None) -> Wish:
    """The one wish that fits as much as the caster has said."""
    whom = None if wish.target is None else potions.named(wish.warband, wish.target).id
    found = [it for it in wishes if what in (None, it.declare) and whom in (None, it.target)]
    wish.need(found, f"there is nothing of the kind to cure{f' in {wish.target}' if whom else ''}")
    if len(found) > 1:
        raise BadArgument(f"{wish.spell} needs declare and target: {' or '.join(map(label, found))}")
    return found[0]


def _mend(wish: Wish) -> Boon:
    chosen = _only(wish, _mendings(wish), wish.declare and naming.injury(wish.declare, wish.rules.content).name)
    target = wish.warband.member(str(chosen.target))
    mended = evolve(target, injuries=tuple(each for each in target.injuries if each.name != chosen.declare))
    after = members.with_member(wish.warband, members.rested(mended, wish.rules), wish.rules)
    return Boon(after, f"{target} is rid of its {chosen.declare}")


def _revivals(wish: Wish) -> list[Wish]:
    dearest = sorted(fates.revivable(wish.warband), key=lambda each: -(each.type.cost or 0))
    return [wish._replace(target=each.id) for each in dearest]


def _revive(wish: Wish) -> Boon:
    body = potions.named(wish.warband, str(_only(wish, _revivals(wish), None).target))
    return Boon(fates.revived(wish.warband, body, wish.spell.name, wish.rules), f"{body} lives again")


def _transcend(wish: Wish) -> Boon:
    return Boon(evolve(wish.warband, transcended=True), f"{wish.caster} leaves this world, and wins the campaign")


def label(wish: Wish) -> str:
    """A wish as the answer to a decision."""
    return ": ".join(str(part) for part in (wish.target, wish.declare) if part) or "yes"


RITES: Mapping[str, Rite] = {
    "": Rite(_lasting),
    "study": Rite(_study),
    "write": Rite(_write, _writings, ("declare",), alike=True),
    "brew": Rite(_brew, _brews, ("declare",)),
    "recruit": Rite(_recruit, lambda wish: declaring(wish, _recruits(wish)), ("declare", "target", "extras")),
    "conjure": Rite(_conjure, _conjurings, ("declare",)),
    "foresee": Rite(_foresee),
    "embed": Rite(_embed, _embeddings, ("declare", "target")),
    "cure": Rite(_cure, _cures, ("declare", "target")),
    "recall": Rite(_recall, _memories, ("declare",), alike=True),
    "bind": Rite(_bind, _memories, ("declare",), alike=True),
    "reveal": Rite(_reveal),
    "feign": Rite(_feign),
    "forge": Rite(_forge, _forgings, ("declare", "target")),
    "mend": Rite(_mend, _mendings, ("declare", "target")),
    "revive": Rite(_revive, _revivals, ("target",)),
    "transcend": Rite(_transcend),
}
