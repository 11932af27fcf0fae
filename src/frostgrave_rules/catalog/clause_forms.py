"""Reads clauses in the short form that books use, such as `{ add = 2, to = "fight", when = ["charging"] }`."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.clauses import Clause, Ending, Fact, Flag, Offer, Quantity, Verb
from frostgrave_rules.model.options import OPTIONS

ANY_SPELL = "spell:*"
"""Stands for the spell that a copy of an entry names."""

_NAMED: dict[Verb, type[StrEnum]] = {
    Verb.IGNORE: Quantity,
    Verb.ABSORB: Quantity,
    Verb.FLAG: Flag,
    Verb.OFFER: Offer,
    Verb.END: Ending,
}
_PREFIXES = ("self", "foe", "spell", "option", "on", "roll", "times")
_KEYS = (*Verb, "to", "amount", "option", "limit", "when", "unless")


def read_clause(table: dict[str, Any]) -> Clause:
    for name in table:
        if name not in _KEYS:
            match("key of a clause", name, _KEYS)
    verbs = [verb for verb in Verb if verb in table]
    if len(verbs) != 1:
        raise BadArgument(f"a clause needs exactly one of {', '.join(Verb)}, unlike {shown(table)}")
    verb, value = verbs[0], table[verbs[0]]
    if verb in _NAMED:
        to, amount = _checks.member(verb, value, _NAMED[verb]), table.get("amount", 0)
    else:
        to = _checks.member("quantity", table.get("to"), Quantity)
        amount = int(match("rounding", value, ("down", "up")) == "up") if verb is Verb.HALVE else value
    halves = verb is Verb.ADD and to is Quantity.MOVE and isinstance(amount, float) and amount % 1 == 0.5
    return Clause(
        verb=verb,
        to=to.value,
        amount=_checks.whole(verb, int(amount * 2) if halves else amount, -1000, 1000),
        halves=halves,
        option=match("option", table["option"], OPTIONS) if "option" in table else "",
        limit=table.get("limit"),
        when=read_facts(table.get("when", ())),
        unless=read_facts(table.get("unless", ())),
    )


def read_facts(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_fact, names))


def _fact(name: str) -> str:
    prefix, colon, rest = name.partition(":")
    if not colon:
        return _checks.member("fact", name, Fact).value
    prefix = match("kind of fact", prefix, _PREFIXES)
    if prefix == "option":
        return f"option:{match('option', rest, OPTIONS)}"
    return name if name == ANY_SPELL else f"{prefix}:{key(rest)}"
