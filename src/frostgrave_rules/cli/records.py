"""Entries, options and figures as plain records for JSON, and those records as text."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import asdict

import frostgrave_rules as fg
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.cli import flags, output
from frostgrave_rules.model.options import OPTIONS

_LABELS = {"left": "Left to players"}
_RESOLVED_LABELS = {"left": "A lone call leaves"}
_UNSAID = ("name", "kind", "id", "effective")
_STAT_FORMS = {"move": "g", "fight": "+", "shoot": "+", "armour": "", "will": "+", "health": ""}


def entry(kind: str, found: fg.Entry) -> dict[str, Any]:
    """What the book lists about an entry, and how much of it the engine applies."""
    head = {"name": found.name, "kind": kind, "id": found.id, "book": found.book, "summary": found.summary}
    return head | _details(found) | {"traits": _names(found.traits), "status": found.status, "left": found.left}


def _details(found: fg.Entry) -> dict[str, Any]:
    def fields(*names: str) -> dict[str, Any]:
        return {name: getattr(found, name) for name in names}

    match found:
        case fg.FigureType():
            return {"stats": _known_stats(found), "gear": _names(found.gear), **fields("cost", "specialist")}
        case fg.Spell():
            number = {"school": found.school, "casting_number": found.casting_number or None}
            return {**number, **fields("categories", "wizard_only"), "range": found.magic.range}
        case fg.Item():
            return fields("magic", "slots", "range", "charges", "price", "sale_price", "ingredients")
        case fg.Mutation():
            return fields("number")
        case fg.School():
            return fields("aligned", "opposed")
    return {}


def _known_stats(found: fg.FigureType) -> dict[str, Any]:
    return asdict(found.stats) | dict.fromkeys(found.lacks)


def option(name: str, rules: fg.Ruleset) -> dict[str, Any]:
    """A switch, with its value in these rules."""
    found = OPTIONS[name]
    head = {"name": name, "kind": "option", "group": found.group, "question": found.question}
    values = {"value": getattr(rules.options, name), "default": getattr(rules.usual, name), "values": found.values}
    return head | values | {"reason": found.reason}


def roll_table(found: RollTable) -> dict[str, Any]:
    """Each row is under its range of rolls."""
    rows = {f"{row.least}" + f"-{row.most}" * (row.most > row.least): list(row.gives) for row in found.rows}
    return {"name": found.name, "kind": "table", "die": f"d{found.sides}", **rows}


def figure(built: fg.Figure, rules: fg.Ruleset) -> dict[str, Any]:
    """A figure with its actual and its effective stats."""
    return {
        "name": built.name,
        "kind": "figure",
        "stats": asdict(built.stats),
        "effective": asdict(fg.effective_stats(built, rules=rules)),
        "current_health": built.health,
        "weapon": built.weapon.name,
        "gear": _names(built.gear),
        "items": _names(built.items),
        "effects": _names(built.effects),
        "traits": _names((*built.type.traits, *built.traits)),
        "injuries": _names(built.injuries),
        "mutations": _names(built.mutations),
        "school": built.school.name if built.school else None,
        "spells": {known.spell.name: known.casting_number for known in built.spells},
        "poisoned": built.poisoned,
        "treasure": bool(built.treasure),
    }


def row(found: fg.Entry) -> tuple[object, ...]:
    """An entry's line in a list."""
    match found:
        case fg.FigureType():
            cost = "" if found.cost is None else f"{found.cost}gc"
            stats = _known_stats(found)
            return found.name, split_stats(stats, stats), cost, ", ".join(_names((*found.gear, *found.traits)))
        case fg.Spell():
            return found.name, found.school, found.casting_number or "?", found.summary
        case fg.Mutation():
            return found.number or "", found.name, found.summary
        case fg.School():
            return found.name, f"aligned: {', '.join(found.aligned)}", f"opposed: {', '.join(found.opposed)}"
    return found.name, found.summary


def text(record: Mapping[str, Any]) -> str:
    """A record, with a line for each thing that it has to say."""
    labels = _RESOLVED_LABELS if record.get("status") == fg.Status.RESOLVED else _LABELS
    rows = [
        (f"  {labels.get(name, name.replace('_', ' ').capitalize())}", said)
        for name in record
        if name not in _UNSAID and (said := _said(name, record))
    ]
    return f"{record['name']} ({record['kind']})\n{output.table(rows)}"


def split_stats(actual: Mapping[str, float | None], effective: Mapping[str, float | None]) -> str:
    """A stat line as the book writes it: actual/effective where the two differ."""
    return " ".join(
        f"{stat[0].upper()}?"
        if actual[stat] is None
        else f"{stat[0].upper()}{actual[stat]:{form}}"
        + f"/{effective[stat]:{form}}" * (effective[stat] != actual[stat])
        for stat, form in _STAT_FORMS.items()
    )


def _said(name: str, record: Mapping[str, Any]) -> str:
    value = record[name]
    if name == "stats":
        return split_stats(value, record.get("effective", value))
    if name in ("value", "default"):
        return flags.option_text(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{each} {number}" for each, number in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(flags.option_text(each).replace("_", " " if name == "categories" else "_") for each in value)
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:g}" if isinstance(value, float) else str(value)


def _names(things: Iterable[object]) -> list[str]:
    return [str(thing) for thing in things]
