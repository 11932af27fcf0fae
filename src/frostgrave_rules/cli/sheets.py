"""A warband as a plain record for JSON, and that record as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import asdict

import frostgrave_rules as fg
from frostgrave_rules.cli import output, records
from frostgrave_rules.cli.output import printable


def warband_record(warband: fg.Warband, rules: fg.Ruleset) -> dict[str, Any]:
    """A warband as `--json` prints it. `stats` are actual; `effective` adds injuries and carried items."""
    away = {absence.figure: absence.why.value for absence in warband.absences}

    def member(figure: fg.Figure) -> dict[str, Any]:
        head = {"id": figure.id, "type": figure.type.name, "permanent": figure.permanent, "away": away.get(figure.id)}
        return head | {name: value for name, value in records.figure(figure, rules).items() if name != "kind"}

    return {
        **{name: getattr(warband, name) for name in ("name", "edition", "books", "gold", "games")},
        "wizard": member(warband.wizard) | {"level": warband.level, "experience": warband.experience},
        "apprentice": warband.apprentice and member(warband.apprentice),
        "soldiers": [member(each) for each in warband.soldiers],
        "dead": [{"name": each.name, "type": each.type.name} for each in warband.dead],
        "vault": [item.name for item in warband.vault],
        "base": warband.base and warband.base.name,
        "resources": [each.name for each in warband.resources],
        "supplies": warband.supplies,
        "transport": [each.name for each in warband.transport],
        "notes": warband.notes,
        "problems": [asdict(problem) for problem in fg.warbands.check(warband, rules=rules)],
    }


def sheet(record: dict[str, Any]) -> Iterator[str]:
    wizard, problems = record["wizard"], record["problems"]
    standing = f"level {wizard['level']} {wizard['school'] or 'wizard'}, {wizard['experience']} experience"
    yield printable(f"{record['name']}: {standing}, {record['gold']}gc")
    everyone = filter(None, (wizard, record["apprentice"], *record["soldiers"]))
    yield f"\n{output.table([('', 'M', 'F', 'S', 'A', 'W', 'H', ''), *map(_row, everyone)])}\n"
    lists = {
        "Spells": [f"{name} {number}" for name, number in wizard["spells"].items()],
        "Vault": record["vault"],
        "Base": list(filter(None, (record["base"], *record["resources"]))),
        "Supplies": [] if record["supplies"] is None else [f"{record['supplies']}sp", *record["transport"]],
        "Dead": [each["name"] for each in record["dead"]],
    }
    yield from (printable(f"{label}: {', '.join(names)}") for label, names in lists.items() if names)
    yield from (printable(f"Note: {line}") for line in record["notes"].splitlines() if line.strip())
    yield f"\n{len(problems)} problem{'s' * (len(problems) > 1)}:" if problems else "\nNo problems."
    yield from (printable(f"  {each['message']} (rule: {each['rule']})") for each in problems)


def _row(member: dict[str, Any]) -> tuple[str, ...]:
    def split(stat: str) -> str:
        form = "+g" if stat in ("fight", "shoot", "will") else "g"
        return "/".join(dict.fromkeys(format(member[line][stat], form) for line in ("stats", "effective")))

    name = member["name"] if member["name"].startswith(member["type"]) else f"{member['name']} ({member['type']})"
    marks = {
        "Unarmed": member["weapon"] == "Unarmed",
        "temporary": not member["permanent"],
        "poisoned": member["poisoned"],
        "treasure": member["treasure"],
        f"current Health {member['current_health']}": member["current_health"] != member["effective"]["health"],
        f"away ({member['away']})".replace("_", " "): member["away"],
    }
    notes = [each for part in ("gear", "items", "traits", "injuries", "mutations", "effects") for each in member[part]]
    notes = [each for each in notes if each != "Spellcaster" or member["type"] not in ("Wizard", "Apprentice")]
    notes += [mark for mark, holds in marks.items() if holds]
    return (printable(name), *map(split, fg.Stat), ", ".join(notes))
