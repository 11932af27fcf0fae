"""Starting a warband and changing it. Each change returns a new one, or raises if it would break a rule."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming, titles
from frostgrave_rules.catalog.building import MOST_LISTED, figure, lacked
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import BadArgument, LimitExceeded, RuleViolation
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Absence, Away, Captaincy, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.resolve import mutating
from frostgrave_rules.warbands import limits, members, service
from frostgrave_rules.warbands.captains import is_captain
from frostgrave_rules.warbands.checking import is_crowded, legal_change
from frostgrave_rules.warbands.extras import with_extras
from frostgrave_rules.warbands.household import fits, says
from frostgrave_rules.warbands.members import is_bound, is_free, is_mundane, price_of_arms, rules_of

T = TypeVar("T")

APPRENTICE_PRICE_PER_LEVEL = 10


def start(
    school: str | School,
    spells: Iterable[str | Spell],
    *,
    name: str | None = None,
    called: str | None = None,
    items: Iterable[str | Item] | None = None,
    strict: bool = True,
    rules: Ruleset | None = None,
) -> Warband:
    """A new wizard with its eight spells and its starting gold, and nobody else yet.

    Args:
        name: The warband's name; `called` is the wizard's.
        items: From the General Arms and Armour List; in first edition, all but one are paid for. By default, a hand
            weapon.
        strict: False allows a change that breaks a rule, which `check` then reports.
    """
    rules = as_rules(rules)
    spells, school = _checks.several("spells", spells, MOST_LISTED), naming.school(school, rules.content)
    kind = members.wizard_type(school, rules)
    wizard = figure(kind, school=school, spells=spells, called=called, id=members.WIZARD, rules=rules)
    arms = _starting_items(kind, items, strict, rules)
    warband = Warband(
        name=f"{school}'s warband" if name is None else _checks.text("name", name),
        edition=rules.edition,
        books=rules.books,
        gold=limits.starting_gold(wizard, rules) - price_of_arms(arms),
        wizard=members.carrying(wizard, arms, rules),
    )
    return _changed(None, warband, strict, rules)


def hire(
    warband: Warband,
    who: str | FigureType,
    *,
    called: str | None = None,
    items: Iterable[str | Item] | None = None,
    extras: Iterable[str] = (),
    strict: bool = True,
    rules: Ruleset | None = None,
) -> Warband:
    """Pay for a soldier or the "Apprentice". Only an apprentice or a captain takes `items`, as in `start`.

    Args:
        extras: A captain's two tricks and the stat of its bonus, a knightly order, "Giant-Blooded", or a
            guide's terrain, such as "Terrain Expert (Bog)".
    """
    rules = rules_of(warband, rules)
    kind = naming.figure_type(who, rules.content)
    if kind.cost is None and kind.kind is FigureKind.SOLDIER and rules.frame.crews:
        raise lacked(kind.name, "cost", "cost = ...")
    if kind.cost is None:
        raise RuleViolation("Creatures in Warbands", f"a {kind} cannot be hired")
    if not warband.games and warband.interval.attempted and strict and rules.options.any_spell_before_first_game:
        raise RuleViolation("Out of Game Spells", "a new warband must finish hiring before it casts anything")
    extras = _checks.several("extras", extras, MOST_LISTED)
    price = price_of(warband, kind, rules, extras)
    if kind.kind is not FigureKind.APPRENTICE:
        soldier = members.new_soldier(warband, kind, called, True, rules)
        if is_captain(soldier):
            soldier = members.carrying(soldier, _starting_items(kind, items, strict, rules), rules)
            warband, price = evolve(warband, captaincy=Captaincy()), price + price_of_arms(soldier.items)
        elif items is not None:
            raise BadArgument("a soldier is hired with its standard gear; use give for its item")
        if strict:
            _check_is_for_hire(warband, soldier, rules)
        after = _joined(warband, with_extras(soldier, extras, rules) if extras else soldier, None, rules)
    elif extras:
        raise BadArgument("an apprentice takes no extras")
    elif warband.apprentice:
        raise RuleViolation("The Apprentice", f"{warband.wizard} already has an apprentice")
    else:
        pupil = members.new_apprentice(warband.wizard, called, _starting_items(kind, items, strict, rules), rules)
        after = evolve(_without_dead_apprentice(warband), apprentice=pupil)
        price += price_of_arms(pupil.items)
    if warband.debt and price and _checks.switch("strict", strict):
        raise RuleViolation("Spending Treasure", f"{warband} owes {warband.debt}gc and can spend nothing")
    return _changed(warband, evolve(after, gold=warband.gold - price), strict, rules)


def _check_is_for_hire(warband: Warband, soldier: Figure, rules: Ruleset) -> None:
    for means in service.sponsors(warband, soldier, CampaignFlag.HAS_LEAVE, rules):
        if says(means, CampaignFlag.CAPTURES) or says(means, CampaignFlag.COMMANDS):
            raise RuleViolation(means.name, f"a {soldier.type} is not hired, but taken in a game")


def price_of(warband: Warband, kind: FigureType, rules: Ruleset, extras: tuple[str, ...] = ()) -> int:
    """What this warband would pay to hire one."""
    cost = kind.cost or 0
    if kind.kind is FigureKind.APPRENTICE:
        return cost + APPRENTICE_PRICE_PER_LEVEL * warband.level
    if rules.books:
        recruit = figure(kind, rules=rules)
        cost += service.surcharge(warband, with_extras(recruit, extras, rules) if extras else recruit, rules)
    return max(cost - sum(feature.hiring_discount for feature in warband.amenities), 0)


def add_creature(
    warband: Warband,
    creature: str | FigureType,
    *,
    permanent: bool = True,
    caster: str | None = None,
    called: str | None = None,
    strict: bool = True,
    rules: Ruleset | None = None,
) -> Warband:
    """Add a creature that a spell has brought. A permanent one takes a soldier's place; a temporary one takes none.

    Args:
        caster: Whose animal companion it is; by default, the first spellcaster's who has none.
    """
    rules = rules_of(warband, rules)
    kind, owner = naming.figure_type(creature, rules.content), None if caster is None else warband.member(caster)
    if kind.kind is not FigureKind.CREATURE:
        raise BadArgument(f"a {kind} is not a creature; hire it")
    if owner and owner not in warband.spellcasters:
        raise BadArgument(f"{owner} is not a spellcaster")
    joiner = members.new_soldier(warband, kind, called, _checks.switch("permanent", permanent), rules)
    after = _joined(warband, joiner, owner.id if owner else None, rules)
    return _changed(warband, after, strict, rules)


def dismiss(warband: Warband, who: str | Figure, *, rules: Ruleset | None = None) -> Warband:
    """Let a member go. Its items, other than free ones, go to the vault. Nothing is paid back."""
    rules_of(warband, rules)
    member = warband.member(who)
    if member is warband.wizard:
        raise RuleViolation("Recruitment", "a warband cannot dismiss its wizard")
    kept = tuple(item for item in member.items if not (is_free(item) or item.grafts_to or is_bound(item)))
    return evolve(members.without_member(warband, member), vault=warband.vault + kept)


def replace(
    warband: Warband,
    who: str | Figure,
    by: str | FigureType,
    *,
    called: str | None = None,
    strict: bool = True,
    rules: Ruleset | None = None,
) -> Warband:
    """A what-if: dismiss a soldier, take back the plain price of its type, and hire another."""
    rules = rules_of(warband, rules)
    member = warband.member(who)
    if member in warband.spellcasters:
        raise BadArgument(f"only a soldier can be replaced, not {member}")
    without = dismiss(warband, member, rules=rules)
    repaid = evolve(without, gold=without.gold + price_of(without, member.type, rules))
    return hire(repaid, by, called=called, strict=strict, rules=rules)


def mutate(
    warband: Warband, who: str | Figure, mutation: Mutation | str | int, *, rules: Ruleset | None = None
) -> Warband:
    """Give a member a mutation, by name, by number or from `roll_mutation`. It is never refused, so `check` after."""
    rules = rules_of(warband, rules)
    mutant = mutating.mutate(warband.member(who), mutation, rules=rules)
    books = titles.in_order([*warband.books, mutant.mutations[-1].book])
    return members.with_member(evolve(warband, books=books), mutant, rules)


def leave_at_home(
    warband: Warband, soldiers: Iterable[str | Figure], *, strict: bool = True, rules: Ruleset | None = None
) -> Warband:
    """Choose who stays at the base for the next game, in place of those who did before."""
    rules = rules_of(warband, rules)
    chosen = dict.fromkeys(map(warband.member, _checks.several("soldiers", soldiers, members.MOST_MEMBERS)))
    if caster := next((each for each in chosen if each in warband.spellcasters), None):
        raise RuleViolation("Establishing a Base", f"only a soldier can stay at home, not {caster}")
    others = {each.figure: each for each in warband.absences if each.why is not Away.AT_HOME}
    home = [Absence(figure=each.id, why=Away.AT_HOME) for each in chosen if each.id not in others]
    return _changed(warband, evolve(warband, absences=(*others.values(), *home)), strict, rules)


def give(
    warband: Warband, who: str | Figure, item: str | Item, *, strict: bool = True, rules: Ruleset | None = None
) -> Warband:
    """Give a member an item from the vault, or a mundane one, which is free unless the edition gives it a price."""
    rules = rules_of(warband, rules)
    member, wanted = warband.member(who), naming.item(item, rules.content)
    fitting = tuple(each for each in warband.vault if fits(each, member))
    stored = _among(fitting, wanted) or _among(warband.vault, wanted)
    if stored is None and not is_mundane(wanted):
        raise RuleViolation("Items", f"the vault holds no {wanted}")
    armed = members.carrying(member, (*member.items, stored or wanted), rules)
    gold = warband.gold - (0 if stored else price_at_base(warband, wanted))
    after = members.with_member(evolve(warband, gold=gold, vault=without(warband.vault, stored)), armed, rules)
    return _changed(warband, after, strict, rules)


def price_at_base(warband: Warband, item: Item) -> int:
    weapon = is_mundane(item) and item.kind in (ItemKind.MELEE, ItemKind.MISSILE)
    return 0 if weapon and any(says(each, CampaignFlag.FREE_ARMS) for each in warband.amenities) else item.price or 0


def take(warband: Warband, who: str | Figure, item: str | Item, *, rules: Ruleset | None = None) -> Warband:
    """Move a member's item to the vault. A free one is simply put down."""
    rules = rules_of(warband, rules)
    member = warband.member(who)
    held = _among(member.items, naming.item(item, rules.content))
    if held is None:
        raise RuleViolation("Items", f"{member} carries no {item} besides its standard gear")
    if is_bound(held):
        raise RuleViolation("Items", f"{member} cannot be parted from {held}")
    if held.grafts_to and member.type.name in held.grafts_to:
        raise RuleViolation("Construct", f"{held} is fitted to {member} for good")
    after = members.with_member(warband, members.carrying(member, without(member.items, held), rules), rules)
    return after if is_free(held) else evolve(after, vault=(*warband.vault, held))


def store(warband: Warband, item: str | Item, *, rules: Ruleset | None = None) -> Warband:
    """Put an item that the warband has come by into the vault. Nothing is paid."""
    rules = rules_of(warband, rules)
    if len(warband.vault) >= members.MOST_IN_VAULT:
        raise LimitExceeded(f"a vault can hold at most {members.MOST_IN_VAULT:,} items")
    return evolve(warband, vault=(*warband.vault, naming.item(item, rules.content)))


def without(things: tuple[T, ...], gone: T | None) -> tuple[T, ...]:
    """Of several alike, only the first goes."""
    place = len(things) if gone is None else things.index(gone)
    return things[:place] + things[place + 1 :]


def _among(items: tuple[Item, ...], wanted: Item) -> Item | None:
    return wanted if wanted in items else next((item for item in items if item.handle == wanted.handle), None)


def _starting_items(kind: FigureType, names: Iterable[str | Item] | None, strict: bool, rules: Ruleset) -> list[Item]:
    if names is None:
        return [kind.usual_weapon] if kind.usual_weapon else []
    items = [naming.item(name, rules.content) for name in _checks.several("items", names, MOST_LISTED)]
    if strict and (found := next((item for item in items if not is_mundane(item)), None)):
        raise RuleViolation("Items", f"a new {kind.name.lower()} starts with mundane arms only, not {found}")
    return items


def _without_dead_apprentice(warband: Warband) -> Warband:
    """A new apprentice ends all hope of reviving the last one."""
    gone = {each.id for each in warband.dead if each.type.kind is FigureKind.APPRENTICE}
    if any(body.figure in gone and body.games for body in warband.bodies):
        raise RuleViolation("New Apprentices", "a wizard whose apprentice is preserved cannot hire another")
    dead = tuple(each for each in warband.dead if each.id not in gone)
    return evolve(warband, dead=dead, bodies=tuple(body for body in warband.bodies if body.figure not in gone))


def _joined(warband: Warband, soldier: Figure, caster: str | None, rules: Ruleset) -> Warband:
    if len(warband.soldiers) >= members.MOST_MEMBERS:
        raise LimitExceeded(f"a warband can hold at most {members.MOST_MEMBERS} soldiers")
    after = members.with_soldier(warband, soldier, caster)
    if soldier.permanent and is_crowded(after, rules) and not is_crowded(warband, rules):
        return evolve(after, absences=(*after.absences, Absence(figure=soldier.id, why=Away.AT_HOME)))
    return after


def _changed(before: Warband | None, after: Warband, strict: bool, rules: Ruleset) -> Warband:
    return legal_change(before, after, rules) if _checks.switch("strict", strict) else after
