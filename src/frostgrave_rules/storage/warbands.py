"""Loads a warband from any of the formats that hold one."""

import re

from frostgrave_rules._reading import PathLike, at, parse_toml, read_text
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import FormatError
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.json_text import MOST_JSON_BYTES, parse_json
from frostgrave_rules.storage.keeper import import_keeper, is_keeper
from frostgrave_rules.storage.saving import from_document
from frostgrave_rules.storage.typed_warbands import typed_warband
from frostgrave_rules.warbands.members import rules_of

# TOML can start with a bracket too, but only as a heading such as [wizard].
_JSON = re.compile(r"""\s*+(?:\{|\[(?!\[?[ \t]*+(?:[A-Za-z]|["'][\w ]++["'][ \t]*+[\].])))""")


def load_warband(path: PathLike, *, rules: Ruleset | None = None) -> Warband:
    """The warband in a file: typed TOML, saved JSON, or Warband Keeper's. The content tells which.

    An illegal warband still loads; `warbands.check` lists its problems.

    Args:
        rules: What the file leaves unsaid, such as starting gold, follows these.
    """
    rules = None if rules is None else as_rules(rules)
    text, source = read_text(path, MOST_JSON_BYTES), str(path)
    if not text or text.isspace():
        raise FormatError(f"{source}: it is empty")
    if not _JSON.match(text):
        return typed_warband(parse_toml(text, source), source, rules)
    data = parse_json(text, source)
    if is_keeper(data):
        return import_keeper(data, source, rules)
    if not isinstance(data, dict) or "format" not in data:
        raise FormatError(f'{source}: not a warband: its JSON must be an object with the key "format" or "wizard"')
    warband: Warband = from_document(data, source, Warband)
    with at(source):
        rules_of(warband, rules)
    return warband
