"""Reads clauses in the short form that books use, such as `{ add = 2, to = "fight", when = ["charging"] }`."""

from collections.abc import Iterable, Mapping
from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.clauses import Clause, Quantity, Verb
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.words import ENDINGS, FACTS, FLAGS, OFFERS, QUANTITIES

ANY_SPELL = "spell:*"
"""Stands for the spell that a copy of an entry names."""

_NAMED = {Verb.IGNORE: QUANTITIES, Verb.ABSORB: QUANTITIES, Verb.FLAG: FLAGS, Verb.OFFER: OFFERS, Verb.END: ENDINGS}
_PREFIXES = ("self", "foe", "spell", "school", "option", "on", "roll", "times")
_KEYS = (*map(str, Verb), "to", "amount", "option", "limit", "when", "unless")


def read_clause(table: Any) -> Clause:
    if not isinstance(table, dict):
        raise BadArgument(f'a clause is a table such as {{ add = 1, to = "fight" }}, not {shown(table)}')
    for name in table:
        if name not in _KEYS:
            match("key of a clause", name, _KEYS)
    verbs = [verb for verb in Verb if verb in table]
    if len(verbs) != 1:
        raise BadArgument(f"a clause needs exactly one of {', '.join(Verb)}, unlike {shown(table)}")
    verb, value = verbs[0], table[verbs[0]]
    if verb in _NAMED:
        to, amount = _word(verb, value, _NAMED[verb]), table.get("amount", 0)
    else:
        to = _word("quantity", table.get("to"), QUANTITIES)
        amount = int(match("rounding", value, ("down", "up")) == "up") if verb is Verb.HALVE else value
    halves = verb is Verb.ADD and to == Quantity.MOVE and isinstance(amount, float) and amount % 1 == 0.5
    return Clause(
        verb=verb,
        to=to,
        amount=_checks.whole(verb, int(amount * 2) if halves else amount, -1000, 1000),
        halves=halves,
        option=match("option", table["option"], OPTIONS) if "option" in table else "",
        limit=_checks.whole("limit", table["limit"], -1000, 1000) if "limit" in table else None,
        when=read_facts(table.get("when", ())),
        unless=read_facts(table.get("unless", ())),
    )


def _word(what: str, given: object, words: Mapping[str, None]) -> str:
    return given if isinstance(given, str) and given in words else match(what, given, words)


def read_facts(names: Iterable[str]) -> tuple[str, ...]:
    return tuple([_fact(_checks.text("a fact", name)) for name in _checks.several("facts", names, 100)])


def _fact(name: str) -> str:
    prefix, colon, rest = name.partition(":")
    if not colon:
        return _word("fact", name, FACTS)
    prefix = match("kind of fact", prefix, _PREFIXES)
    if prefix == "option":
        return f"option:{match('option', rest, OPTIONS)}"
    return name if name == ANY_SPELL else f"{prefix}:{key(rest)}"
