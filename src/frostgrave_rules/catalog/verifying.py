"""Finds the names in entries that reach nothing. Such a clause would never hold, and nobody would be told."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from frostgrave_rules._names import key, unknown
from frostgrave_rules.catalog import naming, pairings
from frostgrave_rules.catalog.structuring import FACT_KEYS, within
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import Aura, Entry
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.habits import Cue, Habit
from frostgrave_rules.model.lasting import ARROW, Lasting
from frostgrave_rules.model.magic import Deed
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Content
from frostgrave_rules.model.sheets import HEALTH_STATES, STATES
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Trigger, Upshot
from frostgrave_rules.model.words import FLAGS

_SEQUELS = (
    "knock_back",
    "lands_by",
    "pull",
    "extra_action",
    "triggered",
    "figure_struck",
    "vanish",
    "noise",
    "eyes_close",
)
_VALUES: dict[type, dict[str, tuple[str, ...]]] = {
    Aura: {"reaches": ("friends", "enemies", "everyone", "combat")},
    Trigger: {"to": ("foe", "self")},
    Upshot: {"breaks_weapon": ("", "mundane", "any", "chosen"), "table": ("", *_SEQUELS)},
}


def parts(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """A value and all that is written inside it, each with the keys that lead there."""
    yield path, value
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            inner = getattr(value, field.name)
            for each in inner if isinstance(inner, tuple) else [inner]:
                cited = isinstance(each, Entry) and not isinstance(each, Lasting) and field.name != "part"
                if attrs.has(type(each)) and not cited:
                    yield from parts(each, f"{path}: {field.name}" if path else field.name)


def real_facts(content: Content) -> dict[str, set[str]]:
    types = [item.type for item in content.items if item.type]
    of_figure = {entry.key for entry in content.figures + content.traits + content.injuries} | set(
        map(key, (*FLAGS, *FigureKind, *types))
    )
    return {
        "self": of_figure | {*STATES, *HEALTH_STATES},
        "foe": of_figure | set(STATES),
        "spell": {"*", *[spell.key for spell in content.spells + content.optional_spells]},
        "school": {key(spell.school) for spell in content.spells},
        "option": {name for name, option in OPTIONS.items() if isinstance(option.default, bool)},
        "on": {"melee", "missile", ARROW},
        "roll": set(Stat),
        "times": {"1", "2"},
    }


def verify(entry: Entry, content: Content, real: dict[str, set[str]]) -> None:
    """Raise, naming the key, unless all that an entry names is there, and all that it says is read."""
    for path, part in parts(entry):
        try:
            _verify(part, content, real)
            pairings.check(part)
        except BadArgument as error:
            raise (within(path, error) if path else error) from None


def _verify(part: Any, content: Content, real: dict[str, set[str]]) -> None:
    for field in FACT_KEYS:
        for kind, _, name in [fact.partition(":") for fact in getattr(part, field, ())]:
            if name and name not in real[kind]:
                raise within(field, unknown(f"{kind}: fact", name, sorted(real[kind])))
    if isinstance(part, Deed):
        for creature in [part.what, *[band.gives for band in part.bands]] if part.do.startswith("summon") else ():
            if creature:
                naming.figure_type(creature, content)
    if isinstance(part, Aura | Upshot) and part.gives:
        only_conditions = isinstance(part, Aura) and part.on in (Cue.ALWAYS, Cue.FIGURE_AIMS)
        (naming.condition if only_conditions else naming.lasting)(part.gives, content)
    if isinstance(part, Upshot) and part.spell:
        naming.spell(part.spell, content)
    if isinstance(part, Habit):
        for name in filter(None, (*part.one_of, part.otherwise, part.declined)):
            naming.condition(name, content)
        if part.dice and not re.fullmatch(r"[1-9]?d[1-9]\d?", part.dice):
            raise BadArgument(f'dice: it must be like "3d6", not {part.dice!r}')
    if isinstance(part, Lasting) and part.becomes:
        naming.lasting(part.becomes, content)
    for field, values in _VALUES.get(type(part), {}).items():
        if getattr(part, field) not in values:
            raise BadArgument(f"{field}: it must be one of {', '.join(filter(None, values))}")
