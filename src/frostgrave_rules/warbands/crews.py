"""Ghost Archipelago's crews. A crew is a warband with a Heritor for its `wizard` and a Warden for its `apprentice`."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, unknown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_LISTED, figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.catalog.titles import GHOST
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import School, Trait
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.problems import Problem

UTILIZATION_NUMBERS = (3, 5, 5, 5, 5)
OWN_SPELLS, OTHER_SPELLS = 3, 1
LEGENDARY, LEGENDARY_LEVEL = "legendary crew", 10
MOST_GOLD = 1_000_000
_ABILITY = "ability"


def crew(
    abilities: Iterable[str],
    branch: str | School,
    spells: Iterable[str | Spell],
    *,
    gold: int,
    raised: str | None = None,
    name: str | None = None,
    heritor_items: Iterable[str | Item] = ("Hand Weapon",),
    warden_items: Iterable[str | Item] = ("Hand Weapon",),
    strict: bool = True,
    rules: Ruleset | None = None,
) -> Warband:
    """A new Heritor and Warden for Ghost Archipelago. `hire` adds their crewmen.

    Args:
        abilities: Five names. The first has the Utilization Number 3, and the others 5.
        spells: The Warden's: three of her branch, and one of another.
        gold: What a new crew has to spend, which our source does not give.
        raised: The Heritor's stat that is 1 higher, if any. It cannot be Armour.
    """
    rules = as_rules(rules)
    if not rules.frame.crews:
        raise BadArgument(f'a crew needs rules=ruleset("{GHOST.id}", books=[a pack]), not those of {rules.edition}')
    names = _checks.several("abilities", abilities, MOST_LISTED)
    traits = [_ability(each, UTILIZATION_NUMBERS[min(place, 1)], rules) for place, each in enumerate(names)]
    heritor = figure(members.starting_type(FigureKind.WIZARD, rules), traits=traits, id="heritor", rules=rules)
    if raised is not None:
        stat = _checks.member("stat", raised, Stat)
        heritor = evolve(heritor, stats=evolve(heritor.stats, **{stat.value: getattr(heritor.stats, stat) + 1}))
    kind = members.starting_type(FigureKind.APPRENTICE, rules)
    warden = figure(kind, school=branch, spells=spells, id="warden", rules=rules)
    built = Warband(
        name=f"{warden.school} crew" if name is None else _checks.text("name", name),
        edition=rules.edition,
        books=rules.books,
        gold=_checks.whole("gold", gold, 0, MOST_GOLD),
        wizard=_armed(heritor, heritor_items, rules),
        apprentice=_armed(warden, warden_items, rules),
    )
    for problem in leader_problems(built, rules) if _checks.switch("strict", strict) else ():
        raise RuleViolation(problem.rule, problem.message)
    return built


def _ability(name: object, number: int, rules: Ruleset) -> Trait:
    known = [each.name.partition(" (")[0] for each in rules.content.traits if each.family == _ABILITY]
    found = next((each for each in known if isinstance(name, str) and key(each) == key(name)), None)
    if found is None:
        raise unknown(_ABILITY, str(name), known)
    return naming.trait(f"{found} ({number})", rules.content)


def _armed(leader: Figure, items: Iterable[str | Item], rules: Ruleset) -> Figure:
    listed = [naming.item(each, rules.content) for each in _checks.several("items", items, MOST_LISTED)]
    return members.carrying(leader, listed, rules)


def leader_problems(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    """Our source does not give the limits on levelling up, so only a new crew's choices are checked."""
    heritor, warden, new = warband.wizard, warband.apprentice, not (warband.games or warband.level)
    for fault in _heritor_faults(heritor) if new else ():
        yield Problem(kind="starting_heritor", rule="Building a Heritor", message=fault, figure=heritor.id)
    if warden is None:
        yield Problem(kind="no_warden", rule="Crew composition", message=f"{warband} has no Warden")
    elif new:
        own = sum(warden.school is not None and each.spell.school == warden.school.name for each in warden.spells)
        if (own, other := len(warden.spells) - own) != (OWN_SPELLS, OTHER_SPELLS):
            fault = (
                f"a new Warden knows {OWN_SPELLS} spells of her branch and {OTHER_SPELLS} other, not {own} and {other}"
            )
            yield Problem(kind="starting_spells", rule="Building a Warden", message=fault, figure=warden.id)
    # Unlike a wizard, a Heritor may wear armour.
    worn = [each.name for each in heritor.of_kind(ItemKind.ARMOUR, ItemKind.SHIELD)]
    yield from (it for it in item_problems(heritor, rules) if not (it.kind == "cannot_carry" and it.about in worn))
    yield from item_problems(warden, rules) if warden else ()


def _heritor_faults(heritor: Figure) -> Iterator[str]:
    abilities = [each for each in heritor.traits if each.family == _ABILITY]
    numbers = sorted({each.id: int(each.value) for each in abilities}.values())
    if len(abilities) != len(numbers) or tuple(numbers) != UTILIZATION_NUMBERS:
        has = ", ".join(map(str, abilities)) or "none"
        yield f"a new Heritor has five different abilities, one at 3 and four at 5, and not {has}"
    changes = Counter({it: getattr(heritor.stats, it) - getattr(heritor.type.stats, it) for it in Stat})
    if changes[Stat.ARMOUR] or min(changes.values()) < 0 or changes.total() > 1:
        yield f"a new Heritor has {heritor.type.stats}, with at most 1 more in one stat other than Armour"


def crewman_problems(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    for each in warband.soldiers:
        yield from item_problems(each, rules)
        if each.type.kind is not FigureKind.SOLDIER and each.permanent:
            message = f"nothing lets a {each.type} take a crewman's place"
            yield Problem(kind="cannot_join", rule="Crew composition", message=message, figure=each.id)
        if each.type.family == LEGENDARY and warband.level < LEGENDARY_LEVEL:
            message = f"{each} joins only a Heritor of level {LEGENDARY_LEVEL} or more"
            yield Problem(kind="cannot_join", rule="High-level Heritors", message=message, figure=each.id)
