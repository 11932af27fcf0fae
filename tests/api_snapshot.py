"""The public API as stubs, one for each module that docs/api.md lists.

`python tests/api_snapshot.py` records additions in `tests/fixtures/api.txt`. It refuses to record a break.
"""

import importlib
import inspect
import re
import sys
import typing
from enum import Enum
from pathlib import Path

import attrs
import griffe

from frostgrave_rules.game.state import Activation, Fate
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Category, KnownSpell
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.warbands import Absence, Away, Captaincy, Unknown
from frostgrave_rules.table.terrain import Shape, TerrainKind

SNAPSHOT = Path(__file__).parent / "fixtures" / "api.txt"
API_PAGE = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
MODULES = [importlib.import_module(name) for name in re.findall(r"^## `([\w.]+)`", API_PAGE, re.MULTILINE)]
PUBLIC = {getattr(module, name) for module in MODULES for name in module.__all__}
# The values of public attributes. Nobody imports these classes, but their own attributes are relied on.
REACHED = (
    Absence,
    Activation,
    Away,
    BaseFeature,
    Captaincy,
    Category,
    Fate,
    FigureKind,
    ItemKind,
    KnownSpell,
    Shape,
    TerrainKind,
    Unknown,
)
BUILT_BY_USERS = """SeededDice ScriptedDice ScriptedChoices Advised Action Table Terrain Point GreedyBot RandomBot
    WarbandReport Award ItemNote Kill"""
ENTRY = "id name aliases book summary status left"
ODDS = "question trials seed working notes unmodelled interval explain to_records to_array to_dict"
# Classes that the engine also keeps its own workings in. All of any other class is public.
ONLY = {
    "Entry": ENTRY,
    "FigureType": f"{ENTRY} kind stats gear traits cost specialist",
    "Item": f"{ENTRY} kind price sale_price slots range charges loaded ruined spell",
    "Spell": f"{ENTRY} school casting_number categories",
    "Trait": f"{ENTRY} value",
    "Injury": ENTRY,
    "Mutation": f"{ENTRY} number",
    "School": f"{ENTRY} aligned opposed",
    "BaseFeature": f"{ENTRY} price",
    "Effect": "name caster casting_roll charges target_number",
    "Figure": """id name type edition stats health poisoned treasure permanent gear items carried weapon missiles traits
        effects injuries mutations school spells unknown""",
    "Ruleset": "edition books options changed",
    "Pack": "",
    "Warband": """name edition books wizard apprentice soldiers members member spellcasters fielded dead gold debt level
        experience games vault base resources supplies notes unknown absences captaincy transcended transport
        transport_fund underworld_markers unlocked ingredients haunts""",
    "State": """rules scenario warbands table edges turn phase player pieces on_table piece tokens markers over outcome
        activations events explain unmodelled""",
    "Activation": "figure actions",
    "Piece": "id figure at side owner radius height activated fate member",
    "Token": "id at carrier central secured_by lost in_play",
    "Marker": "id kind at to radius player caster hidden number",
    "Action": "kind figure target targets what at toward path jumps falls double empower declare",
    "Point": "x y z",
    "Decision": "kind who player question answers default advice legal source die total against",
    "Paused": "state action question",
    "Record": "rules_version start steps outcome final states log of then",
    "Step": "action",
    "Distribution": """values chances trials mean probability at_least fraction interval mean_interval to_records
        to_array plot histogram""",
    "DuelOdds": f"{ODDS} attacker_wins defender_wins both_fall stalemate mean_exchanges",
    "Ledger": "warband lines gold experience supplies explain",
    "TypedReport": "",
    "Career": "warband wins deaths restarts",
    "warhammer.Ruleset": "attack_chart option value",
    "warhammer.Regiment": """name models full_strength frontage order armour shield barding frenzied flying
        wounds_carried pushed_back""",
    "warhammer.magic.Spell": "name level energy talismans necromancy left",
}


def default_of(value):
    plain = value is None or type(value) in (bool, int, float, str) or value == ()
    return repr(value.value) if isinstance(value, Enum) else repr(value) if plain else "..."


def parameters(function):
    """With `**keywords` spelled out, where a TypedDict says which they are."""
    for each in inspect.signature(function).parameters.values():
        if typing.get_origin(each.annotation) is typing.Unpack:
            (keys,) = typing.get_args(each.annotation)
            yield from (inspect.Parameter(it, each.KEYWORD_ONLY, default=...) for it in keys.__annotations__)
        else:
            yield each


class Written(str):
    __repr__ = str.__str__


def function_stub(name, function):
    bare = [
        each.replace(
            annotation=each.empty, default=it if (it := each.default) is each.empty else Written(default_of(it))
        )
        for each in parameters(function)
    ]
    return f"def {name}{inspect.Signature(bare)}: ..."


def attributes(cls, module):
    title = f"{module.__name__}.{cls.__name__}".removeprefix("frostgrave_rules.")
    only = ONLY.get(title if "warhammer" in title else cls.__name__)
    ours = [it for it in cls.__mro__ if it.__module__.startswith("frostgrave_rules")]
    found = {name for it in ours for name in (*vars(it), *inspect.get_annotations(it)) if not name.startswith("_")}
    assert found >= set((only or "").split()), f"{title} lacks {set(only.split()) - found}"
    return sorted(found if only is None else only.split())


def class_stub(name, cls, module):
    bases = [it.__name__ for it in cls.__mro__[1:] if it in PUBLIC or it.__name__ in ("ValueError", "StrEnum")]
    lines = [f"class {name}({', '.join(bases)}):" if bases else f"class {name}:"]
    if issubclass(cls, Enum):
        return lines + [f"    {each.name} = {each.value!r}" for each in cls]
    if name in BUILT_BY_USERS.split() and "warhammer" not in module.__name__:
        lines.append("    " + function_stub("__init__", cls).replace("(", "(self, ", 1).replace(", )", ")"))
    for each in attributes(cls, module):
        value = inspect.getattr_static(cls, each, None)
        value = value.__func__ if isinstance(value, classmethod) else value
        method = inspect.isfunction(value) and not (attrs.has(cls) and each in attrs.fields_dict(cls))
        lines.append(f"    {function_stub(each, value)}" if method else f"    {each}: ...")
    return lines if lines[1:] else [f"{lines[0]} ..."]


def stub(module):
    for name in sorted(module.__all__):
        value = getattr(module, name)
        if inspect.isclass(value):
            yield from class_stub(name, value, module)
        else:
            yield function_stub(name, value) if callable(value) else f"{name}: ..."
    if module.__name__ == "frostgrave_rules":
        for cls in REACHED:
            yield from class_stub(cls.__name__, cls, module)
        yield "class Options:"  # the keywords of `ruleset`, and the attributes of `Ruleset.options`
        yield from (f"    {name} = {OPTIONS[name].default!r}" for name in sorted(OPTIONS))


def current():
    return "\n".join(f"# {module.__name__}\n" + "".join(f"{line}\n" for line in stub(module)) for module in MODULES)


def parsed(text):
    root = griffe.Module("api")
    for name, code in re.findall(r"^# (\S+)\n([^#]*)", text, re.MULTILINE):
        flat = name.replace(".", "/")
        root.set_member(flat, griffe.visit(flat, filepath=SNAPSHOT, code=code, parent=root))
    return root


def values(parent):
    """Each attribute's value by its path: an option's default, or an enumeration's string."""
    for each in parent.members.values():
        if each.is_attribute:
            yield each.path, str(each.value)
        else:
            yield from values(each)


def breaks(old, new):
    """What would stop a program written for the old stubs: what griffe finds, and changed values, which it ignores."""
    before, after = parsed(old), parsed(new)
    found = [f"{each.obj.path}: {each.kind.value}" for each in griffe.find_breaking_changes(before, after)]
    now = dict(values(after))
    return found + [f"{path}: its value was changed" for path, value in values(before) if now.get(path, value) != value]


if __name__ == "__main__":
    if broken := breaks(SNAPSHOT.read_text("utf-8") if SNAPSHOT.exists() else "", current()):
        sys.exit("\n".join(broken))
    SNAPSHOT.write_text(current(), "utf-8")
