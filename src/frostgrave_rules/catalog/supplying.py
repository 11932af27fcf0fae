"""The values that Ghost Archipelago's source lacks or doubts, and the packs that supply them."""

import json
from collections.abc import Iterable

from frostgrave_rules._names import key, shown, unknown
from frostgrave_rules.catalog import titles
from frostgrave_rules.catalog.folders import Table, Tables
from frostgrave_rules.catalog.structuring import within
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import OPTIONS, Options
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.stats import Stat

_MATTERS_IN = {"move": ["roll:move"], "will": ["roll:will"]}
_OWN_OPTIONS = ("traps",)
"""Those of Frostgrave's supplements for which it has rules of its own."""


def packs_only(books: tuple[str, ...], options: Options) -> tuple[str, ...]:
    """Frostgrave's supplements are for another game, so "all" is none of them."""
    idle = titles.EVERY_BOOK, key(titles.GHOST.title)
    listed = titles.in_order([each for each in books if type(each) is not str or key(each) not in idle])
    cited = [title for each in listed if isinstance(each, Pack) for title in json.loads(each.source).get("books", ())]
    foreign = [each for each in (*listed, *cited) if not isinstance(each, Pack)]
    foreign += [name for name, _ in options.unusual if OPTIONS[name].book and name not in _OWN_OPTIONS]
    if foreign:
        raise BadArgument(f"{foreign[0]} belongs to Frostgrave, and cannot be used in {titles.GHOST.title}")
    if options.random_encounters:
        raise BadArgument(f"random_encounters: no table is known for {titles.GHOST.title}")
    return listed


def complete(tables: Tables, packs: Iterable[Pack]) -> None:
    """Put in what the packs supply, and have each entry say what it still `lacks`.

    A figure that is `like` another has the keys and stats of that one which it does not give itself.
    """
    supplied: dict[tuple[str, str], str] = {}
    for pack in packs:
        for given in json.loads(pack.source).get("supply", ()):
            try:
                kind = "spell" if "casting_number" in given else "figure"
                entry = _called(given["name"], kind, tables[kind])
                if (kind, entry["name"]) in supplied:
                    raise BadArgument(f"{supplied[kind, entry['name']]} supplies it already")
                supplied[kind, entry["name"]] = pack
                _supply(entry, given | {"book": pack})  # so that a saved figure carries the pack
            except BadArgument as error:
                raise within(f"supply {shown(given['name'])}", error) from None
    for entry in [each for each in tables["figure"] if "like" in each]:
        original = _called(entry.pop("like"), "figure", tables["figure"])
        entry |= original | entry | {"stats": original["stats"] | entry.get("stats", {})}
    for entry in tables["figure"]:
        _finish_figure(entry)
    for entry in tables["spell"]:
        if "casting_number" not in entry:
            entry["casting_number"] = 0
            _leave(entry, "Its casting number is for a pack to supply.")


def _called(name: str, kind: str, listed: list[Table]) -> Table:
    for entry in listed:
        if key(name) in map(key, (entry["name"], *entry.get("aliases", ()))):
            return entry
    raise unknown(kind, name, [entry["name"] for entry in listed])


def _supply(entry: Table, given: Table) -> None:
    stats = given.get("stats", {})
    entry |= {name: value for name, value in given.items() if name not in ("name", "stats")}
    if stats:
        entry["stats"] = entry.get("stats", {}) | stats
        entry["doubtful"] = [stat for stat in entry.get("doubtful", ()) if stat not in stats]


def _finish_figure(entry: Table) -> None:
    if lacks := [stat.value for stat in Stat if stat not in entry.setdefault("stats", {})]:
        entry["lacks"] = lacks
        _leave(entry, f"A pack must supply its {_listed(lacks)}.")
    if doubts := entry.pop("doubtful", ()):
        _leave(entry, f"Our source is unsure of its {_listed(doubts)}; a pack can supply yours.")
        moments = [fact for stat in doubts for fact in _MATTERS_IN.get(stat, ["attack", f"roll:{stat}"])]
        entry["left_in"] = list(dict.fromkeys([*entry.get("left_in", ()), *moments]))


def _listed(stats: Iterable[str]) -> str:
    return ", ".join([stat.capitalize() for stat in stats])


def _leave(entry: Table, left: str) -> None:
    entry |= {"status": entry.get("status", "partial"), "left": f"{entry.get('left', '')} {left}".strip()}
