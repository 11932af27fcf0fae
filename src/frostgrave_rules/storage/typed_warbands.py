"""A warband as a person types it, in TOML. Only its shape is checked here: an illegal warband still loads."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, groupby
from typing import Any

from attrs import asdict, evolve, fields

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, key, match
from frostgrave_rules._reading import at, parse_toml
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.catalog.rulesets import as_rules, ruleset
from frostgrave_rules.errors import BadArgument, FormatError, UnknownName
from frostgrave_rules.model.entries import BaseFeature, School
from frostgrave_rules.model.figures import Figure, FigureType
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import (
    Absence,
    Away,
    Body,
    Captaincy,
    Companion,
    Interval,
    Ragged,
    Unknown,
    Warband,
)
from frostgrave_rules.storage.converting import Codec, Misfit, codec_of
from frostgrave_rules.storage.json_text import is_text
from frostgrave_rules.storage.packs import among, packs_in
from frostgrave_rules.storage.tables import Table, keyed, table
from frostgrave_rules.storage.toml_text import written, written_key
from frostgrave_rules.storage.typed_members import (
    LONGEST_NOTE,
    MEMBER_KEYS,
    item_list,
    member_table,
    read_items,
    read_member,
)
from frostgrave_rules.storage.typed_values import SWITCHES, counted, listed, number, switch, under
from frostgrave_rules.warbands import limits, members
from frostgrave_rules.warbands.checking import is_new
from frostgrave_rules.warbands.members import APPRENTICE, WIZARD

MOST_GOLD = 1_000_000_000
MOST_DEAD = 1000

_COUNTS = ("level", "experience", "games", "underworld_markers")
_CARRIED_OVER: Table = {
    "bodies": tuple[Body, ...],
    "interval": Interval,
    "transcended": bool,
    "captaincy": Captaincy,
    "ragged": Ragged | None,
    "haunts": tuple[tuple[str, str], ...],
    **dict.fromkeys(("unlocked", "ingredients", "sealed", "misread", "unreadable"), tuple[str, ...]),
}
"""What a campaign keeps between games. These are written as a saved file has them."""
# In TOML a key belongs to the heading above it, which people forget. These cannot be a member's, so there is no doubt.
_ANYWHERE = (
    *_COUNTS,
    "gold",
    "debt",
    *_CARRIED_OVER,
    "soldiers",
    "dead",
    "vault",
    "base",
    "resources",
    "supplies",
    "transport",
    "transport_fund",
    "notes",
    "edition",
    "books",
    APPRENTICE,
)
_KEYS = ("name", WIZARD, "unknown", *_ANYWHERE)
_SYNONYMS = {"soldier": "soldiers", "xp": "experience", "note": "notes", "called": "name", "item": "items"}
_WIDEST = 110
_count = partial(number, least=0, most=MOST_GOLD)


def typed_warband(data: object, source: str, rules: Ruleset | None = None) -> Warband:
    """The warband that a TOML table describes."""
    rules = None if rules is None else as_rules(rules)
    with at(source):
        given = _gathered(_keyed("a warband", data, _KEYS))
        rules = _rules(given, rules)
        warband = _led(given, rules)
        with at("soldiers"):
            soldiers = _entries(given.get("soldiers", []), members.MOST_MEMBERS)
        with at("dead"):
            dead = _entries(given.get("dead", []), MOST_DEAD)
        return _possessions(_followed(warband, soldiers, dead, rules), given, rules)


def _keyed(what: str, value: object, known: tuple[str, ...]) -> Table:
    given = table(what, value)
    for spelling in list(given):
        if (name := _SYNONYMS.get(checked_key("key", spelling))) in known:
            if name in given:
                raise BadArgument(f"the key {name} is given twice")
            given[name] = given.pop(spelling)
    return keyed(what, given, known)


def _gathered(given: Table) -> Table:
    """With the spellcasters as tables, and the warband's keys taken out of them."""
    if WIZARD not in given:
        raise BadArgument("it needs a [wizard] table, with a school and spells")
    for role, short in ((WIZARD, "school"), (APPRENTICE, "name")):
        with at(role):
            value = given.get(role, False)
            yes_or_no = isinstance(value, bool) or (isinstance(value, str) and value.strip().lower() in SWITCHES)
            if role == APPRENTICE and yes_or_no:
                given[role] = {} if switch(value) else None
                continue
            own = _keyed("it", {short: value} if isinstance(value, str) else value, (*MEMBER_KEYS, "away", *_ANYWHERE))
            for name in (name for name in _ANYWHERE if name in own):
                if name in given:
                    raise BadArgument(f"the key {name} is given twice")
                given[name] = own.pop(name)
            given[role] = own
    return given


def _rules(given: Table, rules: Ruleset | None) -> Ruleset:
    base = as_rules(rules)
    edition = under(given, "edition", lambda value: ruleset(value).edition, base.edition)
    if rules and edition != rules.edition:
        raise BadArgument(f"edition: it is a {edition} warband, but the rules are {rules.edition}")
    books: tuple[str, ...] = under(
        given, "books", lambda value: ruleset(edition, books=among(listed(value), base)).books, ()
    )
    if edition == base.edition and set(books) <= set(base.books):
        return base
    return ruleset(edition, books=[*base.books, *books], **base.changed)


def _plain_caster(wizard: Figure | None, rules: Ruleset, school: School | None = None) -> Figure:
    """The wizard, or a wizard's apprentice, before the file has said anything of it."""
    if wizard:
        return members.new_apprentice(wizard, None, (), rules)
    return members.carrying(figure(members.wizard_type(school, rules), id=WIZARD, rules=rules), (), rules)


def _plain_soldier(kind: FigureType, permanent: bool, id: str, others: tuple[Figure, ...], rules: Ruleset) -> Figure:
    built = figure(kind, called=members.free_name(kind, others), id=id, rules=rules)
    return members.carrying(
        evolve(built, stats=members.soldier_stats(kind, permanent, rules), permanent=True), (), rules
    )


def _led(given: Table, rules: Ruleset) -> Warband:
    """A warband of just the spellcasters."""
    with at(WIZARD):
        school = under(given[WIZARD], "school", lambda value: naming.school(value, rules.content), None)
        wizard = read_member(_plain_caster(None, rules, school), given[WIZARD], rules)
        absences = _absence(wizard, given[WIZARD])
    pupil = None
    if given[APPRENTICE] is not None:
        with at(APPRENTICE):
            pupil = read_member(_plain_caster(wizard, rules), given[APPRENTICE], rules)
            absences += _absence(pupil, given[APPRENTICE])
    name = under(given, "name", partial(_checks.text, "it"), f"{wizard.school or wizard}'s warband")
    return Warband(
        name=name, edition=rules.edition, books=rules.books, gold=0, wizard=wizard, apprentice=pupil, absences=absences
    )


def _absence(member: Figure, given: Table) -> tuple[Absence, ...]:
    why = under(given, "away", lambda value: _checks.member("reason", value, Away), None)
    return (Absence(figure=member.id, why=why),) if why else ()


def _entries(value: object, most: int) -> list[tuple[int, Table]]:
    found = []
    for place, each in counted(value, most):
        with at(f"entry {place}"):
            each = {"type": each} if isinstance(each, str) else each
            given = _keyed("it", each, ("type", *MEMBER_KEYS, "away", "companion_of"))
            if "type" not in given:
                raise BadArgument('it needs the key type, as in type = "Thug"')
            found.append((place, given))
    return found


def _followed(
    warband: Warband, soldiers: list[tuple[int, Table]], dead: list[tuple[int, Table]], rules: Ruleset
) -> Warband:
    taken = {given["id"] for _, given in soldiers + dead if isinstance(given.get("id"), str)}
    for position, (place, given) in enumerate(soldiers + dead, 1):
        living = position <= len(soldiers)
        id = "" if "id" in given else next(id for n in count(position) if (id := f"soldier-{n}") not in taken)
        taken.add(id)
        with at(f"{'soldiers' if living else 'dead'}: entry {place}"):
            kind, permanent = _kind(given["type"], rules), under(given, "permanent", switch, True)
            soldier = read_member(_plain_soldier(kind, permanent, id, warband.members, rules), given, rules)
            if living:
                warband = _joined(warband, soldier, given)
            elif stray := given.keys() & {"away", "companion_of"}:
                raise BadArgument(f"{min(stray)}: only the living have this")
            else:
                warband = evolve(warband, dead=(*warband.dead, soldier))
    return warband


def _kind(name: object, rules: Ruleset) -> FigureType:
    """A name may be a plural, as in "2 Thieves"."""
    try:
        return naming.figure_type(name, rules.content)
    except UnknownName:
        for kind in rules.content.figures:
            one = key(kind.name)
            if key(str(name)) in (f"{one}s", f"{one[:-1]}ves", f"{one[:-1]}ies", one.replace("man", "men")):
                return kind
        raise


def _roles(warband: Warband) -> dict[str, str]:
    return {WIZARD: warband.wizard.id, APPRENTICE: warband.apprentice.id if warband.apprentice else APPRENTICE}


def _joined(warband: Warband, soldier: Figure, given: Table) -> Warband:
    roles = _roles(warband)
    caster = under(given, "companion_of", lambda value: roles[match("spellcaster", value, roles)], None)
    after = members.with_soldier(warband, soldier, caster)
    if caster and Companion(figure=soldier.id, caster=caster) not in after.companions:
        raise BadArgument(f"companion_of: {soldier} is not an animal companion")
    return evolve(after, absences=after.absences + _absence(soldier, given))


def _possessions(warband: Warband, given: Table, rules: Ruleset) -> Warband:
    def resources(value: object) -> tuple[BaseFeature, ...]:
        return tuple(naming.resource(each, rules.content) for each in listed(value))

    if "supplies" not in given and given.keys() & {"transport", "transport_fund"}:
        raise BadArgument("a warband with a transport or its fund needs the key supplies too")
    counts: Table = {name: under(given, name, _count, 0) for name in _COUNTS}
    warband = evolve(warband, **counts)
    left = limits.starting_gold(warband.wizard, rules) - members.spent_on(warband.members)
    return evolve(
        warband,
        gold=under(
            given, "gold", lambda value: number(value, -MOST_GOLD, MOST_GOLD), left if is_new(warband) else max(left, 0)
        ),
        debt=under(given, "debt", _count, 0),
        **{
            name: under(given, name, partial(_carried_over, name, rules), getattr(warband, name))
            for name in _CARRIED_OVER
        },
        vault=under(given, "vault", lambda value: read_items(value, rules, members.MOST_IN_VAULT), ()),
        base=under(given, "base", lambda value: naming.location(value, rules.content), None),
        resources=under(given, "resources", resources, ()),
        supplies=under(given, "supplies", _count, None),
        transport=under(given, "transport", resources, ()),
        transport_fund=under(given, "transport_fund", _count, 0),
        notes=under(given, "notes", lambda value: _checks.text("it", value, LONGEST_NOTE), ""),
        unknown=under(given, "unknown", lambda value: tuple(map(_unknown, listed(value, 10_000))), ()),
    )


def _carried_over(name: str, rules: Ruleset, value: object) -> Any:
    return _converted(_codec(rules).read, value, name)


def _codec(rules: Ruleset) -> Codec:
    return codec_of(rules.edition, packs_in(rules))


def _converted(convert: Callable[[Any, Any], Any], value: object, name: str) -> Any:
    try:
        return convert(value, _CARRIED_OVER[name])
    except Misfit as error:
        raise BadArgument(f"{error.path.lstrip('.') or 'it'}: {error.cause}") from None


def _unknown(value: object) -> Unknown:
    given = {"where": "", "what": ""} | keyed("each part", value, ("where", "what", "raw"))
    return Unknown(**{name: _checks.text(name, text, LONGEST_NOTE) for name, text in given.items()})


def warband_text(warband: Warband, rules: Ruleset | None = None) -> str:
    """A warband as TOML. It is read back first, and refused if anything would be lost."""
    rules = members.rules_of(warband, rules)
    try:
        text = "\n".join(_lines(_table(warband, rules))) + "\n"
        if not is_text(text):
            raise BadArgument("it holds half of a character")
        again = typed_warband(parse_toml(text, "written out"), "written out", rules)
        if lost := [it.name for it in fields(Warband) if getattr(again, it.name) != getattr(warband, it.name)]:
            raise BadArgument(f"its {' and '.join(lost)} would change")
    except (BadArgument, FormatError) as error:
        raise BadArgument(f"{warband} cannot be written as TOML, so save it as JSON: {error}") from None
    return text


def _table(warband: Warband, rules: Ruleset) -> Table:
    away = {each.figure: {"away": each.why.value} for each in warband.absences}
    roles = {id: role for role, id in _roles(warband).items()}
    served = {each.figure: {"companion_of": roles.get(each.caster, each.caster)} for each in warband.companions}

    def caster(member: Figure, wizard: Figure | None) -> Table:
        return away.get(member.id, {}) | member_table(member, _plain_caster(wizard, rules, member.school), rules)

    rows = []
    for place, each in enumerate(warband.soldiers + warband.dead):
        earlier = warband.spellcasters + warband.soldiers[:place]
        plain = _plain_soldier(each.type, each.permanent, f"soldier-{place + 1}", earlier, rules)
        row = {"type": _type_text(each.type, rules)} | member_table(each, plain, rules)
        rows.append(row | away.get(each.id, {}) | served.get(each.id, {}) if place < len(warband.soldiers) else row)
    rest = {
        **{name: getattr(warband, name) for name in (*_COUNTS, "debt", "books", "notes")},
        **{name: _converted(_codec(rules).write, getattr(warband, name), name) for name in _CARRIED_OVER},
        "soldiers": _short(rows[: len(warband.soldiers)]),
        "dead": _short(rows[len(warband.soldiers) :]),
        "vault": item_list(warband.vault, rules),
        "base": warband.base and warband.base.name,
        "resources": [each.name for each in warband.resources],
        "transport": [each.name for each in warband.transport],
        "transport_fund": warband.transport_fund,
        "unknown": [asdict(each) for each in warband.unknown],
    }
    found = {"name": warband.name, "edition": warband.edition, "gold": warband.gold}
    found |= {} if warband.supplies is None else {"supplies": warband.supplies}
    found |= {"ragged": {}} if warband.ragged else {}  # even with nothing to keep track of
    found |= {name: value for name, value in rest.items() if value} | {WIZARD: caster(warband.wizard, None)}
    return found | ({APPRENTICE: caster(warband.apprentice, warband.wizard)} if warband.apprentice else {})


def _type_text(kind: FigureType, rules: Ruleset) -> str:
    """A name can be shared, and then only an id reaches some of its bearers."""
    return kind.name if naming.figure_type(kind.name, rules.content) == kind else kind.id


def _short(rows: list[Table]) -> list[Any]:
    found: list[Any] = []
    for row, alike in groupby(rows):
        copies = len(list(alike))
        found += [row] * copies if len(row) > 1 else [f"{copies} x " * (copies > 1) + row["type"]]
    return found


def _lines(given: Table, heading: str = "") -> Iterator[str]:
    headed = (WIZARD, APPRENTICE, "spells")
    for name, value in given.items():
        line = f"{written_key(name)} = {written(value)}"
        if isinstance(value, list) and len(line) > _WIDEST:
            yield from (f"{name} = [", *[f"    {written(each)}," for each in value], "]")
        elif name not in headed:
            yield line
    for name in (name for name in headed if name in given):
        yield from ("", f"[{heading}{name}]", *_lines(given[name], f"{heading}{name}."))
