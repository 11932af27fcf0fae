"""Turns a live call into a case."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Advised, as_choices
from frostgrave_rules.chance.dice import as_dice
from frostgrave_rules.chance.tape import Recorder
from frostgrave_rules.errors import BadArgument, LimitExceeded, RuleViolation
from frostgrave_rules.interpret.calls import NAMES, Call, call_named
from frostgrave_rules.interpret.cases import ADVISED
from frostgrave_rules.interpret.reaching import plain
from frostgrave_rules.interpret.summaries import summary
from frostgrave_rules.interpret.writing import case_text
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.storage.json_text import one_line
from frostgrave_rules.storage.rulesets import rules_table
from frostgrave_rules.storage.saving import dumps
from frostgrave_rules.storage.tables import Table


def record(name: str, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> str:
    """Make a call to a resolver or an odds function, and give it back as the text of a case, ready to save.

    The case holds the dice that were rolled, the choices that were made and the ruleset, and expects what came out.
    """
    call = _call_of(function)
    try:
        given = dict(call.signature.bind(*arguments, **keywords).arguments)
    except TypeError as error:
        raise BadArgument(f"{call.name}: {error}") from None
    rules, choices = as_rules(given.pop("rules", None)), given.get("choices")
    recorder = Recorder(as_dice(given["dice"]), as_choices(choices)) if "dice" in given else None
    if recorder:
        given |= {"dice": recorder, "choices": recorder}
    elif choices is not None and not isinstance(choices, Advised):
        raise BadArgument("an odds case can hold no choices but Advised()")
    given |= {key: list(value) for key, value in given.items() if isinstance(value, Iterator)}
    try:
        result = call.function(**given, rules=rules)
    except RuleViolation as error:
        result = error
    case: Table = {"name": _checks.text("name", name, 1000), call.kind: call.name}
    case |= {key: _typed(value, rules) for key, value in given.items() if key in call.arguments and value is not None}
    if getattr(result, "seed", None) is not None:
        case["seed"] = result.seed
    case |= {key: value for key, value in rules_table(rules).items() if value}
    case |= _script(recorder) if recorder else {"choices": ADVISED} if choices else {}
    return case_text(case | {"expect": summary(result, rules, whole=False)})


def _call_of(function: object) -> Call:
    calls = [
        call_named(kind, name) for kind in NAMES for name in NAMES[kind] if name == getattr(function, "__name__", "")
    ]
    if found := next((call for call in calls if call.function is function), None):
        return found
    raise BadArgument(f"a case can record a resolver or an odds call, not {shown(function)}")


def _script(recorder: Recorder) -> Table:
    rolls = [entry.answer for entry in recorder.tape if entry.is_roll]
    # Defaults are listed too, since a script's answer goes to the first decision of its kind.
    answers = [{entry.kind: entry.answer} for entry in recorder.tape if not entry.is_roll]
    return {"dice": rolls} | ({"choices": answers} if recorder.chose else {})


def _typed(value: Any, rules: Ruleset) -> Any:
    if isinstance(value, Figure):
        return described(value, rules)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_typed(each, rules) for each in value]
    return plain(value.item() if hasattr(value, "item") else value)


def described(given: Figure, rules: Ruleset) -> Table | str:
    """A figure as a case has it: by the arguments of `figure` where they can describe its state, or else saved."""
    try:
        return _arguments(given, rules)
    except (BadArgument, LimitExceeded):
        return {"saved": one_line(json.loads(dumps(given)))}


def _arguments(given: Figure, rules: Ruleset) -> Table | str:
    """The fewest arguments of `figure` that build this figure again."""
    usual = figure(given.type, rules=rules)
    table: Table = {
        "name": given.type.name,
        "called": given.name != usual.name and given.name,
        "school": given.school and given.school.name,
        "spells": {known.spell.name: known.casting_number for known in given.spells},
        "stats": {s.value: getattr(given.stats, s) for s in Stat if getattr(given.stats, s) != getattr(usual.stats, s)},
        "items": plain(given.items),
        "traits": plain(given.traits),
        "injuries": plain(given.injuries),
        "mutations": [each.number or each.name for each in given.mutations],
        "effects": [_effect_name(effect, given) for effect in given.effects],
        "poisoned": given.poisoned,
        "treasure": bool(given.treasure),
    }
    table = {name: value for name, value in table.items() if value}
    for name, value in (("weapon", given.weapon.name), ("health", given.health), ("permanent", given.permanent)):
        if value and plain(getattr(figure(**table, rules=rules), name)) != value:
            table[name] = value
    if given.permanent < usual.permanent:
        table["permanent"] = False
    if _anonymous(figure(**table, rules=rules)) != _anonymous(given):
        raise BadArgument(f"{given} is in a state that the arguments of figure cannot describe")
    return table if len(table) > 1 else given.type.name


def _effect_name(effect: Effect, owner: Figure) -> str:
    if effect.on in ("", owner.in_hand):
        return effect.name
    return f"{effect.name} ({next((item.name for item in owner.carried if item.id == effect.on), ARROW)})"


def _anonymous(given: Figure) -> Figure:
    """Without the ids, which no single call reads."""
    return evolve(given, id="", effects=tuple(evolve(effect, caster="") for effect in given.effects))
