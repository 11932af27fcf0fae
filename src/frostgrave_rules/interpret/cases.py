"""Reads case files."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from frostgrave_rules import _checks, errors
from frostgrave_rules._names import key, match, shown, unknown
from frostgrave_rules._reading import MOST_TOML_BYTES, PathLike, as_path, at, read_text, read_toml
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.catalog.titles import GHOST, in_order
from frostgrave_rules.chance.choices import Answer
from frostgrave_rules.chance.dice import ScriptedDice
from frostgrave_rules.errors import BadArgument, DiceError, FormatError, LimitExceeded, RulesError, UnknownName
from frostgrave_rules.interpret.calls import (
    ACT,
    CAMPAIGN,
    FIGURE_KEYS,
    NAMES,
    ONE_FIGURE,
    SEVERAL_FIGURES,
    Call,
    call_named,
)
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.options import checked_options
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.packs import books_named
from frostgrave_rules.storage.saving import loads
from frostgrave_rules.storage.tables import Table, keyed, need_keys, table, tables

SHIPPED = Path(__file__).parent / "book"
SHIPPED_WARHAMMER = Path(__file__).parent.parent / "warhammer" / "cases"
ALL_SHIPPED = (SHIPPED, SHIPPED_WARHAMMER)
WARHAMMER = "warhammer"
SUFFIX = ".cases.toml"
ADVISED = "advised"
MOST_STEPS = 1000

_SETTING_KEYS = ("edition", "books", "options", "roster", "game", "warband")
_STEP_KEYS = (*NAMES, "dice", "choices", "expect", "note")
_ERRORS = ("RulesError", "UnknownName", "RuleViolation", "DiceError", "FormatError", "LimitExceeded")


@frozen(eq=False)
class Step:
    """One call, with what it should give."""

    call: Call
    arguments: Table
    dice: tuple[int, ...]
    choices: tuple[tuple[str, Answer], ...] | str | None
    expect: Table
    """Values by dotted path."""
    error: type[Exception] | None

    def expects(self, result: object) -> bool:
        """A misspelt name or forgotten dice must be expected by name, or such a slip would pass for any refusal."""
        if self.error is RulesError and isinstance(result, UnknownName | DiceError):
            return False
        return self.error is not None and isinstance(result, self.error)

    def as_table(self) -> Table:
        """As a file has it, without what it expects."""
        choices = [{kind: answer} for kind, answer in self.choices] if isinstance(self.choices, tuple) else self.choices
        chance = {"dice": list(self.dice), "choices": choices}
        return {self.call.kind: self.call.name, **self.arguments, **{name: it for name, it in chance.items() if it}}


@frozen(eq=False)
class Case:
    name: str
    source: str
    setting: Table
    """Its edition, books, options and roster, with its file's defaults."""
    steps: tuple[Step, ...]

    @property
    def place(self) -> str:
        return f'{self.source}: case "{self.name}"'

    @property
    def of_warhammer(self) -> bool:
        return self.setting.get("game") == WARHAMMER

    @property
    def on_table(self) -> bool:
        return any(step.call.kind == ACT for step in self.steps)

    @property
    def between_games(self) -> bool:
        return any(step.call.kind == CAMPAIGN for step in self.steps)

    def rules(self, base: Ruleset) -> Ruleset:
        """Whatever the case does not set for itself comes from `base`."""
        edition = self.setting.get("edition", base.edition)
        if edition == GHOST.id != base.edition:  # another game, which Frostgrave's books and house rules do not touch
            base = ruleset(edition)
        books = [*base.books, *self.setting.get("books", ())]
        return ruleset(edition, books=books, **base.changed | self.setting.get("options", {}))


class Dialect(NamedTuple):
    """How one game's settings and steps are read."""

    keys: tuple[str, ...]
    setting: Callable[[Table, Table, str], Table]
    step: Callable[[Table, tuple[str, ...]], tuple[Step, Table]]


def case_files(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """The named files, and the case files anywhere in the named folders."""
    listed = (
        _checks.several("paths", paths, 100_000)
        if isinstance(paths, Iterable) and not isinstance(paths, str)
        else [paths]
    )
    if not listed:
        raise BadArgument("name at least one case file or folder")
    found = []
    for path in map(as_path, listed):
        try:
            inside = list(_inside(path)) if path.is_dir() else [path]
        except OSError as error:
            raise FormatError(f"{error.filename}: cannot be read: {error.strerror}") from None
        if not inside:
            raise FormatError(f"{path}: this folder holds no case files")
        found += inside
    return list(dict.fromkeys(found))


def _inside(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_dir():
            if not (path.name.startswith(".") or path.is_symlink() or (path / "pyvenv.cfg").exists()):
                yield from _inside(path)
        elif path.name.lower().endswith(SUFFIX) or (path.suffix.lower() == ".toml" and _has_cases(path)):
            yield path


def _has_cases(path: Path) -> bool:
    lines = read_text(path, MOST_TOML_BYTES).splitlines()
    return any(line.lstrip().startswith("[[") and key(line.partition("]")[0]) == "case" for line in lines)


def read_cases(path: PathLike) -> list[Case]:
    return parse_cases(read_toml(path), str(path))


def parse_cases(data: Table, source: str) -> list[Case]:
    with at(source):
        dialect = _dialect(data)
        top = keyed("a case file", data, ("case", "note", *dialect.keys))
        listed, defaults = tables("case", top.get("case", [])), dialect.setting(top, {}, source)
        if not listed:
            raise BadArgument("it holds no [[case]] tables")
    cases, names = [], set()
    for number, given in enumerate(listed, 1):
        name = next((value for spelling, value in given.items() if key(spelling) == "name"), None)
        with at(f'{source}: case "{name}"' if isinstance(name, str) else f"{source}: case {number}"):
            if not isinstance(name, str) or not name.strip():
                raise BadArgument("it needs a name")
            if name in names:
                raise BadArgument("an earlier case has the same name")
            names.add(name)
            cases.append(_case(given, name, source, defaults, dialect))
    return cases


def _dialect(data: Table) -> Dialect:
    """In a Frostgrave file, `game` is a table that sets one up."""

    def says_game(given: object) -> bool:
        return isinstance(given, dict) and any(key(name) == "game" and type(it) is str for name, it in given.items())

    listed = next((each for name, each in data.items() if key(name) == "case" and isinstance(each, list)), [])
    if not says_game(data):
        if not any(map(says_game, listed)):
            return Dialect(_SETTING_KEYS, _setting, _step)
        if not all(map(says_game, listed)):
            raise BadArgument(f'a file\'s cases are all of one game; put game = "{WARHAMMER}" at the top of their own')
    from frostgrave_rules.interpret.warhammer_cases import DIALECT

    return DIALECT


def _case(given: Table, name: str, source: str, defaults: Table, dialect: Dialect) -> Case:
    own_keys = ("name", *dialect.keys)
    if not any(key(spelling) == "step" for spelling in given):
        step, own = dialect.step(given, own_keys)
        return Case(name, source, dialect.setting(own, defaults, source), (_must_expect(step),))
    own, steps = keyed("a case", given, ("step", "note", *own_keys)), []
    for number, each in enumerate(tables("case.step", own["step"]), 1):
        if number > MOST_STEPS:
            raise LimitExceeded(f"it has more than {MOST_STEPS:,} steps")
        with at(f"step {number}"):
            steps.append(dialect.step(each, ())[0])
    if not steps:
        raise BadArgument("it has no steps")
    with at(f"step {len(steps)}"):
        _must_expect(steps[-1])
    return Case(name, source, dialect.setting(own, defaults, source), tuple(steps))


def situation(given: Table) -> Case:
    """A case that expects nothing, from its setting and a list of steps under "step"."""
    return Case("", "", _setting(given, {}), tuple(_step(each, ())[0] for each in given["step"]))


def _must_expect(step: Step) -> Step:
    if not (step.expect or step.error):
        raise BadArgument("it needs an expect table, or it would test nothing")
    return step


def _setting(given: Table, defaults: Table, source: str = "") -> Table:
    setting = dict(defaults)
    if "edition" in given:
        setting["edition"] = ruleset(given["edition"]).edition
    if "books" in given:
        setting["books"] = in_order(books_named(given["books"], Path(source).parent))
    if "options" in given:
        setting["options"] = defaults.get("options", {}) | checked_options(table("options", given["options"]))
    if "roster" in given:
        setting["roster"] = defaults.get("roster", {}) | roster_of(given["roster"], checked_figure)
    if "game" in given:
        setting["game"] = defaults.get("game", {}) | table("game", given["game"])
    if "warband" in given:
        usual, own = defaults.get("warband"), given["warband"]
        setting["warband"] = usual | own if isinstance(usual, dict) and isinstance(own, dict) else own
    return setting


def roster_of(given: object, read: Callable[[object], object]) -> Table:
    roster: Table = {}
    for name, each in table("roster", given).items():
        with at(f"roster.{name}"):
            if key(name) in roster:
                raise BadArgument("the roster already has this name")
            roster[key(name)] = read(each)
    return roster


def checked_figure(given: object) -> Table | str:
    """Its keys are checked on reading, so that a misspelt one can never pass for an error that a case expects."""
    if isinstance(given, str):
        return given
    if not isinstance(given, dict):
        raise BadArgument(f"a figure must be a name or a table, not {shown(given)}")
    proper = keyed("a figure", given, (*FIGURE_KEYS, "saved"))
    if "saved" in proper:
        if len(proper) > 1:
            raise BadArgument("a saved figure takes no other key")
        loads(proper["saved"], Figure)
    elif "name" not in proper:
        raise BadArgument("a figure needs the key name")
    return proper


def _argument(name: str, given: Any) -> Any:
    with at(name):
        if name in SEVERAL_FIGURES and isinstance(given, list):
            return [checked_figure(each) for each in given]
        return checked_figure(given) if name in (*ONE_FIGURE, "shooters") else given


def _step(given: Table, also: tuple[str, ...]) -> tuple[Step, Table]:
    """A step, and the values of the other keys that may stand beside it."""
    if not any(key(spelling) in NAMES for spelling in given):
        _refuse_near_miss(given)
    call = call_named(*kind_and_name(given, NAMES))
    taken = [name for name in _STEP_KEYS if name not in ("dice", "choices") or name in call.parameters]
    if given.get("dice") == []:
        taken.append("dice")
    proper = keyed("a step", given, (*taken, *call.arguments, *[name for name in also if name not in call.arguments]))
    need_keys(call.name, proper, call.required)
    dice = checked_dice(proper)
    expect, error = expectations(proper["expect"]) if "expect" in proper else ({}, None)
    arguments = {name: proper[name] for name in call.arguments if name in proper}
    if call.kind not in (ACT, CAMPAIGN):  # these name pieces and members, not figures
        arguments = {name: _argument(name, value) for name, value in arguments.items()}
    step = Step(call, seeded(arguments), dice, _choices(proper.get("choices")), expect, error)
    return step, {name: proper[name] for name in also if name in proper and name not in call.arguments}


def kind_and_name(step: Table, kinds: Collection[str]) -> tuple[str, object]:
    """Of a step's call, as in `odds = "duel"`."""
    found = [(key(spelling), value) for spelling, value in step.items() if key(spelling) in kinds]
    if len(found) != 1:
        raise BadArgument(f"it needs exactly one of the keys {', '.join(kinds)}, to name its call")
    return found[0]


def checked_dice(step: Table) -> tuple[int, ...]:
    with at("dice"):
        ScriptedDice(step.get("dice", ()))
    return tuple(step.get("dice", ()))


def seeded(arguments: Table) -> Table:
    """With no seed, sampled odds would pass by luck, and differ from themselves in a diff."""
    sampled = "trials" in arguments or "precision" in arguments
    return arguments | {"seed": arguments.get("seed", 0)} if sampled else arguments


def _refuse_near_miss(step: Table) -> None:
    """Where a step names no call because a key is misspelt, say which."""
    for spelling in step:
        if key(spelling) == "steps":
            raise unknown("key", spelling, ["step"])
    for spelling, value in step.items():
        if isinstance(value, str) and _names_a_call(value):
            raise unknown("key", spelling, NAMES)


def _names_a_call(value: str) -> bool:
    return any(key(value) == key(name) for names in NAMES.values() for name in names)


def _choices(given: object) -> tuple[tuple[str, Answer], ...] | str | None:
    if given is None or isinstance(given, str):
        return None if given is None else match("choices", given, [ADVISED])
    if not isinstance(given, list) or not all(isinstance(each, dict) and len(each) == 1 for each in given):
        raise BadArgument(f'choices must be "{ADVISED}" or a list such as [{{ reroll = true }}], not {shown(given)}')
    return tuple(pair for each in given for pair in each.items())


def expectations(given: object, *more_errors: type[Exception]) -> tuple[Table, type[Exception] | None]:
    expect: Table = {}
    for path, value in _flattened(table("expect", given), "expect"):
        # TOML takes a.b and "a.b" for two keys.
        if (inner := path.partition(".")[2]) in expect:
            raise BadArgument(f"{path} is given twice")
        expect[inner] = value
    named = next((path for path in expect if key(path) == "error"), None)
    known = {name: getattr(errors, name) for name in _ERRORS} | {each.__name__: each for each in more_errors}
    return (expect, None) if named is None else (expect, known[match("error", expect.pop(named), known)])


def _flattened(given: Table, path: str) -> Iterator[tuple[str, Any]]:
    if not given:
        raise BadArgument(f"{path} is empty, so it would test nothing")
    for name, value in given.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{path}.{name}")
        else:
            yield f"{path}.{name}", value


@cache
def shipped_cases() -> tuple[Case, ...]:
    """Frostgrave's."""
    return tuple([case for path in case_files(SHIPPED) for case in read_cases(path)])
