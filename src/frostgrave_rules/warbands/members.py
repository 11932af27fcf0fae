"""Makes a warband's members, and keeps what follows from the wizard in step with it."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, equipped, figure, new_effect
from frostgrave_rules.catalog.rulesets import as_rules, ruleset
from frostgrave_rules.catalog.titles import GHOST
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.stats import Stats
from frostgrave_rules.model.warbands import Companion, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands.household import says

WIZARD, APPRENTICE = "wizard", "apprentice"
COMPANION = "companion"
MOST_MEMBERS = 200
MOST_IN_VAULT = 10_000
_BOUND = ("trick", "order", "brand", "modification", "upgrade", "state")


def rules_of(warband: object, rules: Ruleset | None) -> Ruleset:
    """The rules that a user gave for a warband, or else its own edition and books."""
    if not isinstance(warband, Warband):
        raise BadArgument(f"warband must be a Warband, not {shown(warband)}")
    if rules is None:
        usual = as_rules(None)
        same = (warband.edition, warband.books) == (usual.edition, usual.books)
        return usual if same else ruleset(warband.edition, books=warband.books)
    if as_rules(rules).edition != warband.edition:
        raise BadArgument(f"{warband} is a {warband.edition} warband, but the rules are {rules.edition}")
    return rules


def starting_type(kind: FigureKind, rules: Ruleset) -> FigureType:
    return next(each for each in rules.content.figures if each.kind is kind)


def wizard_type(school: School | None, rules: Ruleset) -> FigureType:
    """Some schools belong to a spellcaster of their own."""
    if rules.frame.crews:
        raise BadArgument(f"{GHOST.title} has no wizards; build a crew with warbands.crew")
    facts = {f"school:{key(school.name)}"} if school else set()
    own = (each for each in rules.content.figures if says(each, CampaignFlag.LEADS, facts))
    return next(own, None) or starting_type(FigureKind.WIZARD, rules)


def rested(member: Figure, rules: Ruleset) -> Figure:
    """At its starting Health."""
    return evolve(member, health=starting_health(member, rules))


def with_effect(
    member: Figure, lasting: Lasting, rules: Ruleset, *, caster: str = "", spell: Spell | None = None
) -> Figure:
    """A member with an effect that it came by between games, where no Casting Roll is kept."""
    return lay(member, new_effect(lasting, USUAL_CASTING_ROLL, caster=caster, spell=spell), rules)


def carrying(member: Figure, items: Iterable[Item], rules: Ruleset) -> Figure:
    """A member with just these items. Unlike a what-if figure, a spellcaster is lent no weapon: slots count here."""
    return rested(equipped(member, items, lend=False), rules)


def apprentice_stats(wizard: Stats, rules: Ruleset) -> Stats:
    """The apprentice trails the wizard's actual stats as a starting one does, but has its own Armour."""
    master, pupil = (starting_type(kind, rules).stats for kind in (FigureKind.WIZARD, FigureKind.APPRENTICE))
    trailing = ("move", "fight", "shoot", "will", "health")
    line = {stat: getattr(wizard, stat) - getattr(master, stat) + getattr(pupil, stat) for stat in trailing}
    return Stats(**line | {"armour": pupil.armour, "health": max(line["health"], 1)})


def taught(apprentice: Figure, wizard: Figure, rules: Ruleset) -> Figure:
    """The apprentice with the stats and spells that follow from the wizard's. Its injuries and items are its own."""
    stats = apprentice_stats(wizard.stats, rules)
    return rested(evolve(apprentice, stats=stats, school=wizard.school, spells=wizard.spells), rules)


def new_apprentice(wizard: Figure, called: str | None, items: Iterable[Item], rules: Ruleset) -> Figure:
    pupil = figure(starting_type(FigureKind.APPRENTICE, rules), called=called, id=APPRENTICE, rules=rules)
    return taught(carrying(pupil, items, rules), wizard, rules)


def new_soldier(warband: Warband, kind: FigureType, called: str | None, permanent: bool, rules: Ruleset) -> Figure:
    """A soldier or creature with an id and a name that nobody else in the warband has."""
    ids = {member.id for member in warband.soldiers + warband.dead}
    id = next(id for number in count(1) if (id := f"soldier-{number}") not in ids)
    called = free_name(kind, warband.members) if called is None else called
    built = figure(kind, called=called, id=id, permanent=permanent, rules=rules)
    return evolve(built, stats=soldier_stats(kind, permanent, rules))


def free_name(kind: FigureType, others: Iterable[Figure]) -> str:
    names = {key(other.name) for other in others}
    return next(name for n in count(1) if key(name := kind.name + f" {n}" * (n > 1)) not in names)


def soldier_stats(kind: FigureType, permanent: bool, rules: Ruleset) -> Stats:
    companion = permanent and kind.joins == COMPANION
    return evolve(kind.stats, will=kind.stats.will + rules.options.companion_will) if companion else kind.stats


def printed_line(soldier: Figure, usual: Stats) -> Stats:
    return evolve(usual, will=0) if any(says(each, CampaignFlag.WILL_IS_ZERO) for each in soldier.traits) else usual


def spent_on(members: Iterable[Figure]) -> int:
    """What a new wizard would pay for these."""
    return sum((member.type.cost or 0) + price_of_arms(member.items) for member in members if member.permanent)


def is_mundane(item: Item) -> bool:
    return bool(item.type) and not item.magic


def is_free(item: Item) -> bool:
    """Whether it can be had for the asking, and so is never worth keeping."""
    return is_mundane(item) and not item.price


def is_bound(item: Item) -> bool:
    """Whether it is a part of its bearer, as a trick or a brand is."""
    return item.family in _BOUND


def price_of_arms(items: Iterable[Item]) -> int:
    """A new spellcaster's first weapon is free, even where others have a price."""
    return sum(sorted(item.price or 0 for item in items if is_mundane(item))[:-1])


def varied(member: Figure, rules: Ruleset, **changes: Any) -> Figure:
    """A member changed by the keywords of `figure`. Lists add to what it has, and the rest replace."""
    health = changes.pop("health", None)
    lists = ("items", "injuries", "traits", "mutations")
    added = {name: [*getattr(member, name), *changes.get(name, ())] for name in lists}
    added_spells = {known.spell.id: known.casting_number for known in member.spells} | changes.pop("spells", {})
    kept = {"called": member.name, "id": member.id, "school": member.school, "permanent": member.permanent}
    state = {
        "poisoned": member.poisoned,
        "weapon": None if changes.get("items") or changes.get("mutations") else member.weapon,
    }
    as_it_is = evolve(member.type, stats=member.stats, gear=member.gear, usual_weapon=None, lacks=())
    keywords: dict[str, Any] = kept | state | changes | added
    built = figure(as_it_is, spells=added_spells, rules=rules, **keywords)
    treasure = built.treasure if "treasure" in changes else member.treasure
    after = evolve(built, type=member.type, effects=member.effects, unknown=member.unknown, treasure=treasure)
    for effect in built.effects:
        after = lay(after, effect, rules)
    most, lost = starting_health(after, rules), starting_health(member, rules) - member.health
    if health is None:
        return evolve(after, health=max(most - lost, min(member.health, 1)))
    return evolve(after, health=_checks.whole(f"{after}'s health", health, 1, most))


def with_soldier(warband: Warband, soldier: Figure, caster: str | None = None) -> Warband:
    """With one more soldier. An animal companion goes to `caster`, or to the first spellcaster who has none."""
    companions = warband.companions
    if soldier.permanent and soldier.type.joins == COMPANION:
        served = {each.caster for each in companions}
        caster = caster or next((each.id for each in warband.spellcasters if each.id not in served), warband.wizard.id)
        companions += (Companion(figure=soldier.id, caster=caster),)
    return evolve(warband, soldiers=(*warband.soldiers, soldier), companions=companions)


def with_member(warband: Warband, changed: Figure, rules: Ruleset) -> Warband:
    """With the member of the same id replaced."""
    if changed.id == warband.wizard.id:
        return evolve(
            warband, wizard=changed, apprentice=warband.apprentice and taught(warband.apprentice, changed, rules)
        )
    if warband.apprentice and changed.id == warband.apprentice.id:
        return evolve(warband, apprentice=changed)
    return evolve(warband, soldiers=tuple(changed if each.id == changed.id else each for each in warband.soldiers))


def without_member(warband: Warband, gone: Figure) -> Warband:
    return evolve(
        warband,
        apprentice=None if warband.apprentice and warband.apprentice.id == gone.id else warband.apprentice,
        soldiers=tuple(each for each in warband.soldiers if each.id != gone.id),
        absences=tuple(each for each in warband.absences if each.figure != gone.id),
        companions=tuple(each for each in warband.companions if each.figure != gone.id),
        haunts=tuple(each for each in warband.haunts if each[0] != gone.id),
    )
