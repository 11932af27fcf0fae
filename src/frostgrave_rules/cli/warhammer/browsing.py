"""The commands that look things up in Warhammer's lists."""

from argparse import Namespace
from collections import Counter
from collections.abc import Mapping
from typing import Any

from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.browsing import kind_named
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.warhammer import asking
from frostgrave_rules.warhammer import data, listing

_LETTERS = {"move": "M", "weaponskill": "WS", "bowskill": "BS", "strength": "S", "toughness": "T", "wounds": "W"}
_LETTERS |= {"initiative": "I", "attacks": "A"}
_WIDEST = 100


def add_commands(subparsers: Subparsers) -> None:
    kinds = command(subparsers, "list", _list, "list the entries of a kind, the options or the lost values")
    kinds.add_argument("kind", nargs="?", metavar="KIND", help="such as creatures, weapons, options or values")
    show = command(subparsers, "show", _show, "show an entry, an option or a lost value")
    show.add_argument("name", nargs="+", metavar="NAME")
    for parser in (kinds, show):
        asking.add_rules(parser)


def _records(args: Namespace) -> list[dict[str, Any]]:
    rules = asking.rules(args)
    found = [
        {**each.details, "kind": each.kind, "name": each.name, "status": each.status, "left": each.left}
        | ({"type": each.details["kind"]} if "kind" in each.details else {})
        for each in listing.entries(rules)
    ]
    for name, each in data.read("options").items():
        value = dict(rules.options).get(name, None if each.get("asked") else each["values"][0])
        found.append({"kind": "option", "name": name, "value": value, **each})
    for name, (low, high) in data.read("lost").items():
        value = dict(rules.values).get(name)
        found.append({"kind": "value", "name": name, "value": value, "lowest": low, "highest": high})
    return found


def _list(args: Namespace) -> None:
    records = _records(args)
    counts = Counter(each["kind"] for each in records)
    if args.kind is None:
        text = f"{output.table(counts.items())}\n\nTry: frostgrave warhammer list creatures"
        output.emit(args, {"kinds": counts}, text)
        return
    kind = kind_named(args.kind, list(counts))
    listed = [each for each in records if each["kind"] == kind]
    output.emit(args, {"entries": listed}, output.table((each["name"], _summary(each)) for each in listed))


def _show(args: Namespace) -> None:
    records, name = _records(args), " ".join(args.name)
    wanted = checked_key("name", name)
    found = [each for each in records if wanted in map(key, (each["name"], *each.get("aliases", ())))]
    if not found:
        raise unknown("name", name, [each["name"] for each in records])
    output.emit(args, {"entries": found}, "\n\n".join(map(_text, found)))


def _parts(record: Mapping[str, Any]) -> dict[str, str]:
    unset = {"value": "not set"} if record.get("value", "") is None else {}
    shown = {name: each for name, each in record.items() if name not in ("kind", "name") and each != ""}
    return {name.replace("_", " "): words(each) for name, each in (shown | unset).items()}


def _summary(record: Mapping[str, Any]) -> str:
    parts = _parts(record)
    if "question" in parts:
        return f"{parts['value']:<14} {parts['question']}"
    listed = [f"{name} {each}" for name, each in parts.items() if name not in ("aliases", "status", "left")]
    text = parts.get("stats") or ", ".join(listed)
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 3]}..."


def _text(record: Mapping[str, Any]) -> str:
    rows = [(f"  {name.capitalize()}", each) for name, each in _parts(record).items()]
    return f"{record['name']} ({record['kind']})\n{output.table(rows)}"


def words(value: Any) -> str:
    if isinstance(value, Mapping):
        if value.keys() >= _LETTERS.keys():
            return _line(value)
        return ", ".join(f"{name.replace('_', ' ')} {words(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ("; " if any(isinstance(each, Mapping) for each in value) else ", ").join(map(words, value))
    return f"{value:g}" if isinstance(value, float) else flags.option_text(value)


def _line(stats: Mapping[str, Any]) -> str:
    """With "?" for a value that our text lacks."""
    shown = {name: "?" if each is None else words(each) for name, each in stats.items()}
    shown["move"] += f"/{shown['armoured_move']}" * (shown["armoured_move"] != shown["move"])
    return " ".join(f"{letter}{':' * (name == 'toughness')}{shown[name]}" for name, letter in _LETTERS.items())
