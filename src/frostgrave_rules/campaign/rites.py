"""What each Out of Game spell does to a warband. An entry names one of `RITES`."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules._names import match
from frostgrave_rules.campaign import fates, potions
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import store, without
from frostgrave_rules.warbands.carrying import item_problems

STUDY_EXPERIENCE = 40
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

    def need(self, holds: object, otherwise: str) -> None:
        if not holds:
            raise RuleViolation(self.spell.name, otherwise)

    def declared(self, what: str) -> str:
        if self.declare is None:
            raise BadArgument(f"{self.spell} needs {what}, given as declare")
        return self.declare

    def last_game(self) -> WarbandReport:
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


def _plainly(wish: Wish) -> Iterable[Wish]:
    return [wish]


class Rite(NamedTuple):
    """`grant` raises if a wish is against the rules. `wishes` lists those worth trying, the best first."""

    grant: Callable[[Wish], Boon]
    wishes: Callable[[Wish], Iterable[Wish]] = _plainly
    takes: tuple[str, ...] = ()
    alike: bool = False
    """Whether all of `wishes` are legal if one is, which spares checking a long list."""


def _declaring(wish: Wish, names: Iterable[str]) -> list[Wish]:
    return [wish._replace(declare=name) for name in dict.fromkeys(names)]


def _lasting(wish: Wish) -> Boon:
    has = any(effect.lasting == wish.spell.magic.lasting for effect in wish.caster.effects)
    wish.need(not has, f"{wish.caster} already has {wish.spell}")
    return Boon(wish.warband)


def _study(wish: Wish) -> Boon:
    fell = wish.caster.id in [potions.named(wish.warband, name).id for name in _known(wish, wish.last_game().fallen)]
    wish.need(not fell, f"{wish.caster} fell in the last game")
    return Boon(wish.warband, f"{wish.caster} learns from its reading", experience=STUDY_EXPERIENCE)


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
    return [known.spell.name for known in wish.caster.spells] + books


def _writings(wish: Wish) -> list[Wish]:
    optional = {each.name for each in wish.rules.content.optional_spells}
    return _declaring(wish, [name for name in _writable(wish) if name not in optional])


def of_kind(kind: ItemKind, spell: Spell, rules: Ruleset) -> Item:
    return naming.of_spell(next(each for each in rules.content.items if each.kind is kind), spell)


def _write(wish: Wish) -> Boon:
    spell = naming.spell(wish.declared("a spell"), wish.rules.content)
    wish.need(spell.name in _writable(wish), f"{wish.caster} neither knows {spell} nor has its grimoire")
    wish.need(not spell.option, f"no scroll can hold {spell}")
    scroll = of_kind(ItemKind.SCROLL, spell, wish.rules)
    return Boon(store(wish.warband, scroll, rules=wish.rules), f"a {scroll} goes into the vault", spell.name)


def _brew(wish: Wish) -> Boon:
    potion = naming.item(wish.declared("a potion"), wish.rules.content)
    wish.need(potion.kind is ItemKind.POTION, f"{potion} is not a potion")
    lesser, greater = wish.spell.magic.variants
    form = lesser if potion.ingredients is None else greater
    after = store(wish.warband, potion, rules=wish.rules)
    return Boon(after, f"{potion} goes into the vault", form.name, potion.ingredients or 0)


def _brews(wish: Wish) -> list[Wish]:
    return _declaring(wish, [each.name for each in wish.rules.content.items if each.kind is ItemKind.POTION])


def _forms(wish: Wish) -> list[str]:
    return [each.name for each in wish.spell.magic.variants]


def _recruit(wish: Wish) -> Boon:
    form = match(f"form of {wish.spell}", wish.declared(" or ".join(_forms(wish))), _forms(wish))
    soldier = members.new_soldier(wish.warband, naming.figure_type(form, wish.rules.content), None, True, wish.rules)
    return Boon(fates.joined(wish.warband, soldier, wish.caster.id, wish.rules), f"{soldier} joins for good", form)


def guest(wish: Wish, name: str, under: str, roll: int = USUAL_CASTING_ROLL) -> Boon:
    """A member for the next game only."""
    rules = wish.rules
    soldier = members.new_soldier(wish.warband, naming.figure_type(name, rules.content), None, False, rules)
    if under:
        soldier = lay(soldier, new_effect(naming.lasting(under, rules.content)[0], roll, caster=wish.caster.id), rules)
    return Boon(members.with_soldier(wish.warband, soldier), f"{soldier} joins for the next game")


def check_no_guest(wish: Wish) -> None:
    magic = wish.spell.magic
    for each in wish.warband.soldiers:
        same = magic.table.under in [it.name for it in each.effects] or each.type.name == magic.deeds[0].what
        wish.need(each.permanent or not same, f"the warband already has {each}, and can have only one")


def _conjure(wish: Wish) -> Boon:
    magic = wish.spell.magic
    check_no_guest(wish)
    if not magic.declares and wish.declare:
        raise BadArgument(f"{wish.spell} has nothing to declare")
    name = naming.soldier(wish.declared("a soldier"), wish.rules.content).name if magic.declares else None
    return guest(wish, name or magic.deeds[0].what, magic.table.under)._replace(form=name)


def _conjurings(wish: Wish) -> list[Wish]:
    soldiers = [each for each in wish.rules.content.figures if each.kind is FigureKind.SOLDIER]
    best = sorted(soldiers, key=lambda each: -each.stats.fight)
    return _declaring(wish, [each.name for each in best]) if wish.spell.magic.declares else [wish]


def _foresee(wish: Wish) -> Boon:
    interval = evolve(wish.warband.interval, secrets=wish.warband.interval.secrets + 1)
    return Boon(evolve(wish.warband, interval=interval), "one treasure of the next game will be rolled for twice")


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
    ((member, item),) = found
    wish.need(item.embeds_as, f"{item} is magic already")
    made = naming.item(item.embeds_as, rules.content)
    items = without(member.items, item if item in member.items else None)
    armed = members.carrying(member, (*items, made), rules)
    if any(item_problems(armed)):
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
    whom = None if wish.target is None else potions.named(warband, wish.target).id
    found = [it for it in _cures(wish) if what in (None, it.declare) and whom in (None, it.target)]
    wish.need(found, f"there is nothing of the kind to cure{f' in {wish.target}' if whom else ''}")
    if len(found) > 1:
        raise BadArgument(f"{wish.spell} needs declare and target: {' or '.join(map(label, found))}")
    target, (plain, raising) = potions.named(warband, str(found[0].target)), _forms(wish)
    if found[0].declare == RESURRECTION:
        return Boon(fates.revived(warband, target, wish.spell.name, rules), f"{target} lives again", raising)
    if found[0].declare == INJURIES:
        return Boon(potions.cured(warband, target, rules), f"{target} is rid of its permanent injuries", plain)
    return Boon(fates.lodged(fates.with_away(warband, target, None), rules), f"{target} can play the next game", plain)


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
    "recruit": Rite(_recruit, lambda wish: _declaring(wish, _forms(wish)), ("declare",)),
    "conjure": Rite(_conjure, _conjurings, ("declare",)),
    "foresee": Rite(_foresee),
    "embed": Rite(_embed, _embeddings, ("declare", "target")),
    "cure": Rite(_cure, _cures, ("declare", "target")),
    "transcend": Rite(_transcend),
}
