"""Prices, and work for those who cannot pay them."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import entry_named
from frostgrave_rules.warhammer.characters.profiles import Character, checked_character, personal
from frostgrave_rules.warhammer.characters.profiles import character as anyone
from frostgrave_rules.warhammer.magic.written import as_read
from frostgrave_rules.warhammer.results import Event, Outcome, happens, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_SHILLING, _CROWN = 12, 240
_OWN_TRADE = "The Gamesmaster sets the pay and the length of work in a character's own trade."


@frozen
class Money:
    """A sum. It prints in crowns, shillings and pence, as "C3 8/2"."""

    pence: int

    def __str__(self) -> str:
        crowns, rest = divmod(self.pence, _CROWN)
        shillings, pence = divmod(rest, _SHILLING)
        return " ".join([f"C{crowns}"] * bool(crowns or not rest) + [f"{shillings}/{pence or ''}"] * bool(rest))


@frozen(kw_only=True)
class Work(Outcome):
    """A week's search, which ends "hired" or "none"."""

    weeks: int = 0
    pay: Money | None = None
    """By the week."""


def price(items: str | Iterable[str], *, rules: Ruleset | None = None) -> Money:
    """The cost of an item, or of a list of them."""
    rules, listed = checked_rules(rules), data.read("money")["price"]
    names = [items] if isinstance(items, str) else _checks.several("items", items, 10_000)
    return Money(sum(_pence(as_read(entry_named("item", each, listed), rules)["cost"]) for each in names))


def seek_work(
    job: str,
    character: Character | None = None,
    *,
    dice: DiceLike,
    percent: int | None = None,
    rules: Ruleset | None = None,
) -> Work:
    """A week's search for a listed job, or for work at one of a character's skills. `percent` amends the chance."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    seeker = anyone(rules=rules) if character is None else checked_character(character)
    jobs = {each["name"]: as_read(each, rules) for each in data.read("money")["job"]}
    name = match("job", job, dict.fromkeys([*jobs, *seeker.skills]))
    told = None if percent is None else _checks.whole("percent", percent, 0, 100)
    if name not in jobs:
        least = personal(seeker, "cool") + personal(seeker, "will_power")
        hired = happens(chance, str(seeker), f"work as {name}", max(told or 0, least))
        return Work(outcome="hired" if hired else "none", events=tuple(chance.log), unmodelled=(_OWN_TRADE,) * hired)
    return _listed_job(chance, seeker, jobs[name], jobs[name]["percent"] if told is None else told)


def _listed_job(chance: Chance, seeker: Character, job: dict[str, Any], percent: int) -> Work:
    if "needs" in job and not {*job["needs"]} & {*seeker.skills}:
        raise RuleViolation("Rates of Pay", f"a {job['name']} needs the skill {' or '.join(job['needs'])}")
    if not happens(chance, str(seeker), f"work as {job['name']}", percent):
        return Work(outcome="none", events=tuple(chance.log))
    least, most = job["weeks"]
    weeks = roll(chance, str(seeker), "weeks", Die(1, most - least + 1), modifiers((least - 1, "as listed")))
    rates = [job["pay"], *[pay for skill, pay in job.get("skilled_pay", {}).items() if skill in seeker.skills]]
    pay = Money(max(map(_pence, rates)))
    chance.note(Event(who=str(seeker), what="pay", outcome=f"{pay} a week"))
    return Work(outcome="hired", weeks=weeks, pay=pay, events=tuple(chance.log))


def _pence(written: str) -> int:
    """From a sum such as "C1 10/" or "1/6"."""
    found = re.findall(r"^(?:C(\d+))? ?(?:(\d+)/(\d*))?$", written)[0]
    return sum(int(count or 0) * worth for count, worth in zip(found, (_CROWN, _SHILLING, 1), strict=True))
