"""Imports the `.warbands` files of Frostgrave Warband Keeper."""

from attrs import evolve

from frostgrave_rules._names import key, shown
from frostgrave_rules._reading import check_depth
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.rulesets import as_rules, ruleset
from frostgrave_rules.catalog.titles import CORE, EVERY_BOOK
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.keeper import cargo, horses, house_rules
from frostgrave_rules.storage.keeper.extras import Extras
from frostgrave_rules.storage.keeper.figures import Roster
from frostgrave_rules.storage.keeper.items import belongings
from frostgrave_rules.storage.keeper.parts import Findings, Part, plain
from frostgrave_rules.warbands.household import is_locked
from frostgrave_rules.warbands.members import MOST_IN_VAULT, MOST_MEMBERS

__all__ = ["import_keeper", "is_keeper"]

NEWEST_SCHEMA = 3
LEVEL_COST = 100
# What Keeper charges other kinds of wizard for a level, by their state or school.
_LEVEL_COSTS = {"vampire": 120, "lich": 150, "firegiant": 200}
_OLD_HEALTH, _NEW_HEALTH = 10, 14
# The keys that are read, or that say nothing about play. Any other key in use is reported.
_READ = {
    *("schema_version", "id", "name", "notes", "created", "updated", "history", "gold", "homerules"),
    *("wizard", "apprentice", "captain", "soldiers", "vault", "vault_items", "base", "horse"),
    *("giant_blooded_pending", "thrall_pending", *cargo.KEYS),
}


def is_keeper(data: object) -> bool:
    """Whether parsed JSON is meant as a Keeper file. Keeper needs only a wizard; our own files name their format."""
    return isinstance(data, dict) and "format" not in data and ("wizard" in data or "schema_version" in data)


def import_keeper(data: object, source: str, rules: Ruleset | None = None) -> Warband:
    """The warband in a Keeper file's parsed JSON, with the books that it needs besides those of `rules`.

    Whatever is not understood is kept in its `unknown`.

    Args:
        source: What errors call the file.
    """
    check_depth(data, source)
    file, rules = Part(data, source), as_rules(rules)
    warband = _imported(file, rules)
    if not warband.unknown:
        return warband
    # Keeper starts with every book on, so only the contents say which are in use.
    needed = _books_of(_imported(file, _with_books(rules, [EVERY_BOOK])))
    return _imported(file, _with_books(rules, needed)) if set(needed) - set(rules.books) else warband


def _with_books(rules: Ruleset, books: list[str]) -> Ruleset:
    return ruleset(rules.edition, books=[*rules.books, *books], **rules.changed)


def _books_of(warband: Warband) -> list[str]:
    entries: list[Entry] = [*warband.vault, *warband.features, *warband.transport]
    for each in warband.members + warband.dead:
        entries += [each.type, *each.items, *each.traits, *each.mutations, *[known.spell for known in each.spells]]
        entries += [*[effect.lasting for effect in each.effects], *([each.school] if each.school else [])]
    books = [each.book for each in entries] + [it.spell_book for it in entries if isinstance(it, Item) and it.spell]
    return [book for book in dict.fromkeys(books) if book != CORE.title]


def _imported(file: Part, rules: Ruleset) -> Warband:
    findings = Findings(rules)
    if not file["wizard"].given:
        raise file["wizard"].wrong("an object")
    findings.note("", file["notes"].text())
    version = file["schema_version"].whole(least=0)
    file = file if version else _upgraded(file, findings)
    roster = Roster(file, findings, belongings(file, findings))
    warband = _with_base(_with_members(roster), file["base"], findings)
    warband = evolve(warband, vault=roster.belongings.left(), games=int(_has_played(file, warband)))
    warband = _with_unlocked(_with_spare_horse(warband, file["horse"], findings), findings)
    warband = cargo.with_cargo(warband, file, findings)
    favours = file["wizard"]["underworld_favors"]
    warband = evolve(warband, underworld_markers=favours["markers"].whole(least=0))
    findings.keep_others(favours.others({"markers"}), "the underworld's favours")
    house_rules.report_changed(file["homerules"], findings)
    findings.keep_others(file.others(_READ), "the warband")
    if version > NEWEST_SCHEMA:
        doubt = f"the file has Keeper's schema {version}, and was read as schema {NEWEST_SCHEMA}"
        warband = _all_in_doubt(warband, findings.keep(file["schema_version"], doubt))
    return evolve(warband, notes="\n".join(findings.notes), unknown=tuple(findings.unknown))


def _upgraded(file: Part, findings: Findings) -> Part:
    """In a file with no version, Keeper reads one Health as another."""
    wizard = file["wizard"]
    if plain(wizard["stats"]["health"].value) != _OLD_HEALTH:
        return file
    findings.note("Import", f"the wizard's Health {_OLD_HEALTH} is read as {_NEW_HEALTH}, as Keeper reads old files")
    stats = wizard["stats"].table() | {"health": _NEW_HEALTH}
    return Part(file.table() | {"wizard": wizard.table() | {"stats": stats}}, file.source)


def _with_members(roster: Roster) -> Warband:
    file, rules = roster.file, roster.findings.rules
    wizard, inherited = roster.wizard(house_rules.lowest_casting_number(file["homerules"], roster.findings))
    level = file["wizard"]["level"].whole(least=0, most=10_000)
    warband = Warband(
        name=file["name"].name() or f"{wizard.school or wizard.type}'s warband",
        edition=rules.edition,
        books=rules.books,
        gold=file["gold"].whole(),
        wizard=wizard,
        level=level,
        experience=_unspent(file["wizard"], level),
        apprentice=roster.apprentice(wizard, inherited),
    )
    warband = roster.with_captain(warband)
    for row in file["soldiers"].rows(MOST_MEMBERS - len(warband.members)):
        warband = roster.with_soldier(warband, row)
    return warband


def _unspent(wizard: Part, level: int) -> int:
    """Keeper's experience is a lifetime total, which the levels can exceed."""
    state = wizard["state"]["kind"].name() if wizard["state"].in_use else ""
    cost = _LEVEL_COSTS.get(key(state)) or _LEVEL_COSTS.get(key(wizard["school"].name()), LEVEL_COST)
    return max(wizard["xp"].whole(least=0) - level * cost, 0)


def _with_base(warband: Warband, base: Part, findings: Findings) -> Warband:
    location, resources = None, []
    if base["location"].in_use and not (location := findings.find(naming.location, base["location"].name())):
        findings.keep(base["location"], f"the base location {shown(base['location'].name())} is unknown")
    for row in base["resources"].rows():
        if resource := findings.find(naming.resource, row.name()):
            resources.append(resource)
        else:
            findings.keep(row, f"the base resource {shown(row.name())} is unknown")
    findings.note("Base", base["notes"].text())
    findings.keep_others(base.others({"location", "resources", "notes"}), "the base")
    return evolve(warband, base=location, resources=tuple(resources))


def _with_spare_horse(warband: Warband, horse: Part, findings: Findings) -> Warband:
    """A horse that nobody rides is kept with the vault."""
    findings.keep_others(horse.others(horses.KEYS), "the horse")
    held = [*warband.vault, *[item for each in warband.members + warband.dead for item in each.items]]
    reported = any(part.where == horse.path for part in findings.unknown)
    if reported or not horse["owned"].switch() or any(item.family == horses.MOUNT for item in held):
        return warband
    horses.read_horse(horse, spare := Extras(findings, "the warband"))
    return evolve(warband, vault=(*warband.vault, *spare.items))


def _with_unlocked(warband: Warband, findings: Findings) -> Warband:
    """Keeper does not record the unlocking of artefacts, but one that is carried must have been unlocked."""
    names = dict.fromkeys(item.name for each in warband.members for item in each.items if is_locked(warband, item))
    for name in names:
        findings.note("Import", f"{name} is carried, so it is taken to be unlocked")
    return evolve(warband, unlocked=tuple(names))


def _has_played(file: Part, warband: Warband) -> bool:
    """Keeper does not count games. A base is no sign of one, since it gives every new warband a laboratory."""
    vault = file["vault_items"].rows(MOST_IN_VAULT) if isinstance(file["vault_items"].value, list) else []
    looted = any(isinstance(row.value, dict) and row["source"].value == "game" for row in vault)
    hurt = warband.dead or warband.absences or any(member.injuries for member in warband.members)
    return bool(warband.level or warband.experience or looted or hurt)


def _all_in_doubt(warband: Warband, doubt: str) -> Warband:
    def doubted(member: Figure) -> Figure:
        return evolve(member, unknown=(*member.unknown, doubt))

    return evolve(
        warband,
        wizard=doubted(warband.wizard),
        apprentice=warband.apprentice and doubted(warband.apprentice),
        soldiers=tuple(map(doubted, warband.soldiers)),
    )
