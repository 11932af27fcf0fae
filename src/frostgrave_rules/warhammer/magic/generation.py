"""Random wizards."""

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import DiceError
from frostgrave_rules.warhammer.battles.charms import recharmed
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, stat
from frostgrave_rules.warhammer.magic.spells import chart, spell
from frostgrave_rules.warhammer.magic.talismans import is_philtre
from frostgrave_rules.warhammer.magic.wizards import Wizard, lone_figure, wizard
from frostgrave_rules.warhammer.magic.written import rolled, row_of
from frostgrave_rules.warhammer.results import D10, D100, Result, roll
from frostgrave_rules.warhammer.rules import LEVELS, Ruleset, checked_rules

PERSONAL = "It has the characteristics of its figure. characters.random_character(wizard=True) rolls those too."
_SPECIALITY = "The speciality is taken to be Necromancy, the only one that the book describes."
_MASTERY = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)
_MOST_REROLLS = 1000


@frozen(kw_only=True)
class WizardResult(Result):
    """A wizard that was rolled up."""

    wizard: Wizard


def random_wizard(
    *, dice: DiceLike, figure: RegimentLike = "Man", mastery: int | None = None, rules: Ruleset | None = None
) -> WizardResult:
    """A wizard with its spells, and the talismans to cast each once. Its Mastery improves the `figure`."""
    return generated(Chance.of(dice, None), figure, checked_rules(rules), mastery)


def generated(chance: Chance, figure: RegimentLike, rules: Ruleset, mastery: int | None = None) -> WizardResult:
    body = lone_figure(figure, rules)
    who = body.name
    if mastery is None:
        mastery = roll(chance, who, "Mastery", D10, read=lambda score: _MASTERY[score - 1])
    level = _checks.whole("mastery", mastery, 1, 4)
    stamina = rolled(chance, who, "Constitution", "2d4")
    stamina = stamina * level + (1 if rules.option("random_constitution") == "add_one" else stamina)
    specialist = roll(chance, who, "a speciality", read=lambda score: score >= 5)
    counts = {n: rolled(chance, who, f"Level {n} spells", "1d4" if n == level else "2d4") for n in range(level, 0, -1)}
    dark = _necromantic(counts) if specialist else dict.fromkeys(counts, 0)
    spells: list[str] = []
    for n, count in counts.items():
        spells += random_spells(chance, who, n, dark[n], necromancy=True)
        spells += random_spells(chance, who, n, count - dark[n])
    needed = [each for name in spells for each in spell(name).talismans]
    made = wizard(
        level,
        stamina,
        figure=recharmed(_improved(recharmed(body, ()), level, rules), body.charms),
        spells=spells,
        talismans=[each for n, each in enumerate(needed) if is_philtre(each) or each not in needed[:n]],
        necromancer=specialist,
        rules=rules,
    )
    return WizardResult(wizard=made, events=tuple(chance.log), unmodelled=(PERSONAL, *[_SPECIALITY] * specialist))


def random_spells(chance: Chance, who: str, level: int, count: int, *, necromancy: bool = False) -> list[str]:
    """So many different ones."""
    rows = chart(level, necromancy)
    found: dict[str, None] = {}
    for _ in range(_MOST_REROLLS):
        if len(found) >= min(count, len(rows)):
            return list(found)
        found[roll(chance, who, f"a Level {level} spell", D100, read=lambda score: row_of(rows, score))] = None
    raise DiceError(f"the dice gave the same spells {_MOST_REROLLS} times over")


def _necromantic(counts: dict[int, int]) -> dict[int, int]:
    """A third of the spells, or all that there are, dealt out from the lowest level as they must be learnt."""
    places = sorted((nth, n) for n, count in counts.items() for nth in range(min(count, len(chart(n, True)))))
    dealt = [n for _, n in places[: -(-sum(counts.values()) // 3)]]
    return {n: dealt.count(n) for n in counts}


def _improved(body: Regiment, mastery: int, rules: Ruleset) -> Regiment:
    kind = body.creature
    stats = evolve(
        kind.stats,
        weaponskill=min(stat(kind, "weaponskill", rules) + mastery, LEVELS),
        initiative=stat(kind, "initiative", rules) + mastery,
        wounds=max(stat(kind, "wounds", rules), mastery),
    )
    return evolve(body, creature=evolve(kind, stats=stats))
