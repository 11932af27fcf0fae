"""What a shot is made with: the weapon and its ammunition, and which of the shooter's clauses they bring in."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules._names import checked_key, match
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation, UnknownName
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Fact, Flag, Quantity
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.missiles import AMMUNITION, named_among
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Active, Sheet, View, sheet_of
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag, ShotQuantity
from frostgrave_rules.model.words.wilderness import WildFact
from frostgrave_rules.resolve import firearms

PREPARED, PLAIN = "prepared", "plain"


class Load(NamedTuple):
    weapon: Item
    plain: bool = False
    named: Item | None = None
    """A piece of ammunition, or an item whose power is called on."""
    fittings: tuple[Item, ...] = ()

    @property
    def piece(self) -> Item | None:
        return self.named if self.named and self.named.family == AMMUNITION else None

    @property
    def prepared(self) -> bool:
        """Whether an enchanted or poisoned arrow is shot, if there is one."""
        return not (self.plain or self.piece) and is_missile(self.weapon) and self.weapon.kind is ItemKind.MISSILE

    @property
    def facts(self) -> list[str]:
        holds = {
            Fact.MISSILE: is_missile(self.weapon),
            ShotFact.ARROW_SHOT: self.weapon.needs_quiver,
            ShotFact.FIREARM: has_flag(self.weapon, ShotFlag.GUNPOWDER),
            ShotFact.PLAIN_SHOT: self.plain,
        }
        return [Fact.ATTACK, Fact.SHOT, Fact.ATTACKING, *[fact for fact, so in holds.items() if so]]


def is_missile(weapon: Item) -> bool:
    """Whether the rules for bows, crossbows and javelins cover it. They do not cover a natural attack or a wand."""
    return (weapon.kind is ItemKind.MISSILE and weapon.slots > 0) or has_flag(weapon, ShotFlag.MISSILE_WEAPON)


def is_nameable(item: Item) -> bool:
    return item.family == AMMUNITION or has_flag(item, ShotFlag.DECLARABLE)


def is_ready(weapon: Item) -> bool:
    return weapon.loaded and not (weapon.charges == 0 and has_flag(weapon, ShotFlag.LIMITED_SHOTS))


def chosen_weapon(shooter: Figure, name: str | Item | None, rules: Ruleset) -> Item:
    weapons = shooter.missiles
    if name is not None:
        wanted = named_among(weapons, name) or naming.item(name, rules.content)
        weapons = tuple([each for each in weapons if each.id == wanted.id])
        if not weapons:
            raise RuleViolation("Shooting", f"{shooter} has no {wanted} to shoot with")
    if not weapons:
        raise RuleViolation("Shooting", f"{shooter} has no bow or crossbow")
    if len(weapons) == 1:
        return weapons[0]
    # The one that it was given comes before its standard one, and a once-a-game power waits to be named.
    usual = [each for each in weapons if not has_flag(each, ShotFlag.LIMITED_SHOTS)] or weapons
    return next((each for each in reversed(usual) if is_ready(each)), usual[-1])


def load_of(shooter: Figure, weapon: str | Item | None, ammunition: str | Item, rules: Ruleset) -> Load:
    bow = chosen_weapon(shooter, weapon, rules)
    fittings = firearms.fitted_to(shooter, bow)
    wanted = ammunition.id if isinstance(ammunition, Item) else checked_key("ammunition", ammunition)
    if wanted in (PREPARED, PLAIN):
        return Load(bow, wanted == PLAIN, None, fittings)
    try:
        item = naming.item(ammunition, rules.content)
    except UnknownName as error:
        if "not in use" in str(error):
            raise
        match("ammunition", ammunition, [PREPARED, PLAIN, *[it.name for it in rules.content.items if is_nameable(it)]])
        raise
    copies = [each for each in shooter.carried if each.id == item.id]
    if not is_nameable(item) or not copies:
        why = f"{shooter} has no {item}" if is_nameable(item) else f"{item} is not ammunition"
        raise RuleViolation("Shooting", why)
    return Load(bow, False, next((each for each in copies if each.charges != 0), copies[0]), fittings)


def check_able(shooter: Figure, load: Load, rules: Ruleset, *, at_spot: bool = False) -> None:
    if not at_spot and load.piece and has_flag(load.piece, ShotFlag.CRUMBLES):
        raise RuleViolation(load.piece.name, f"{load.piece} is shot at terrain, in a game, and not at a figure")
    bow, view, where = load.weapon, view_of(sheet_of(shooter, rules), load), shooter.situation
    barred = view.flagged(Flag.CANNOT_SHOOT) or (None if bow.needs_quiver else view.flagged(Flag.CANNOT_ATTACK))
    if barred:
        raise RuleViolation(barred.source, f"{shooter} cannot shoot")
    if not bow.loaded:
        raise RuleViolation("Crossbow" if bow.needs_quiver else bow.name, f"{shooter}'s {bow} is not loaded")
    if not is_ready(bow):
        raise RuleViolation(bow.name, f"{shooter} has no shots left with its {bow} in this game")
    if bow.magic and not bow.type and (where.null_field or where.mundane_items or where.mundane_missiles):
        raise RuleViolation(bow.name, f"{bow} is nothing without its magic, which does not work here")
    arrow = load.piece or (load.prepared and is_magic(shooter, ARROW))
    if bow.needs_quiver and not (shooter.of_kind(ItemKind.QUIVER) or shooter.type.beast or arrow or bow.family == PART):
        raise RuleViolation("Quiver", f"{shooter} needs a Quiver to shoot")
    if load.named:
        _check_named(shooter, load.named, bow, view)


def _check_named(shooter: Figure, named: Item, bow: Item, view: View) -> None:
    if not (named.id == bow.id if named.kind is ItemKind.MISSILE else bow.needs_quiver):
        raise RuleViolation(named.name, f"{named} cannot be used for a shot with {shooter}'s {bow}")
    if named.charges == 0:
        raise RuleViolation(named.name, f"{shooter} has already used {named} in this game")
    if shooter.health <= view.changed(ShotQuantity.SHOT_COST, 0):
        raise RuleViolation(named.name, f"{shooter} has too little Health to pay for {named}")


@lru_cache(maxsize=4096)
def view_of(sheet: Sheet, load: Load) -> View:
    """The shooter's sheet, less whatever belongs to its other weapons and ammunition."""
    using = (load.weapon.id, ARROW) if load.prepared else (load.weapon.id,)
    stilled = load.named and load.named.magic and sheet.figure.situation.mundane_missiles
    declared = {load.named.name} if load.named and not stilled else set()
    own = {load.weapon.name, *declared, *[each.name for each in load.fittings]}

    def belongs(source: str, when: tuple[str, ...]) -> bool:
        return (ShotFact.OWN_SHOT not in when or source in own) and (
            ShotFact.DECLARED not in when or source in declared
        )

    clauses = {
        to: _once([each for each in listed if belongs(each.source, each.clause.when)])
        for to, listed in sheet.clauses.items()
    }
    triggers = [each for each in sheet.triggers if belongs(each.source, each.trigger.when)]
    narrowed = evolve(sheet, clauses=clauses, triggers=tuple(dict.fromkeys(triggers)))
    return _in_the_wind(narrowed.view(*load.facts, ShotFact.OWN_SHOT, ShotFact.DECLARED, using=using))


@lru_cache(maxsize=4096)
def reads_distance(sheet: Sheet) -> bool:
    clauses = [each.clause for listed in sheet.clauses.values() for each in listed]
    return any(
        ShotFact.CLOSE_RANGE in each.when + each.unless or each.to == ShotQuantity.DIN_RADIUS for each in clauses
    )


def _once(actives: list[Active]) -> list[Active]:
    """Of two pistols or two arrows, only one is shot."""
    scoped = {ShotFact.OWN_SHOT, ShotFact.DECLARED}
    keyed = {n if scoped.isdisjoint(it.clause.when) else (it.clause, it.source): it for n, it in enumerate(actives)}
    return list(keyed.values())


def _in_the_wind(view: View) -> View:
    penalties = [each for each in view.find(Quantity.SHOOT) if each.amount < 0]
    winds = {each: each.owner.lasting for each in penalties if isinstance(each.owner, Effect)}
    winds = {each: lasting for each, lasting in winds.items() if lasting.table_wide}
    if view.flagged(ShotFlag.IGNORES_WIND):
        return view._replace(facts=view.facts | {WildFact.SHELTERED}, without=tuple(winds))
    yielding = tuple([each for each, lasting in winds.items() if has_flag(lasting, ShotFlag.YIELDS_TO_WIND)])
    return view._replace(without=yielding) if len(yielding) < len(winds) else view
