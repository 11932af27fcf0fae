"""Experience Points."""

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment
from frostgrave_rules.warhammer.characters.generation import CharacterResult
from frostgrave_rules.warhammer.characters.profiles import ALIGNMENTS, MOST_POINTS, Character, checked_character
from frostgrave_rules.warhammer.magic.written import rolled
from frostgrave_rules.warhammer.results import Event
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_BY_TOUGHNESS = {"D": 2, "E": 3, "F": 5}
_BY_ALIGNMENT = {("Good", "Evil"): 2, ("Good", "Good"): -1, ("Evil", "Good"): 2}
"""The slayer's, and then the victim's."""
_FATES = ("killed", "killed_by_magic", "captured")


@frozen(kw_only=True)
class Award(CharacterResult):
    """Experience that was gained or lost."""

    points: int


def experience(
    character: Character,
    enemy: RegimentLike | None = None,
    *,
    dice: DiceLike,
    fate: str = "killed",
    alignment: str | None = None,
    eaten: bool = False,
    friend: bool = False,
    selfless: bool = False,
    heroes: int = 0,
    mastery: int = 0,
    survived: bool = False,
    crowns: int = 0,
    miscasts: int = 0,
    bonus: int = 0,
    rules: Ruleset | None = None,
) -> Award:
    """The points for a character's deeds. All from `fate` to `mastery` tell of the `enemy`, and how it was beaten."""
    rules, chance, who = checked_rules(rules), Chance.of(dice, None), checked_character(character)
    fate, mastery = match("fate", fate, _FATES), _checks.whole("mastery", mastery, 0, 4)
    eaten, friend = _checks.switch("eaten", eaten), _checks.switch("friend", friend)
    alignment = None if alignment is None else match("alignment", alignment, ALIGNMENTS)
    greedy, selfless = who.alignment == "Avarice", _checks.switch("selfless", selfless)
    earned: dict[str, int] = {}
    if enemy is not None:
        beaten = as_regiment("enemy", enemy, rules)
        heroes = _checks.whole("heroes", heroes, 0, beaten.models)
        times = 0 if greedy and selfless else _multiple(who, fate, alignment, eaten, friend)
        extra = _for_rank(chance, str(who), heroes * (fate != "captured"), mastery) if times else 0
        extra *= times if rules.option("multiplied_experience") == "all" else 1
        earned[f"{beaten.models} {beaten} {fate.replace('_', ' ')}"] = _worth(beaten) * times + extra
    elif fate != "killed" or alignment or eaten or friend or selfless or heroes or mastery:
        raise BadArgument("fate, alignment, eaten, friend, selfless, heroes and mastery need an enemy")
    if _checks.switch("survived", survived):
        earned["surviving"] = 10 * rolled(chance, str(who), "surviving", "1d3")
    earned["money"] = _checks.whole("crowns", crowns, 0, MOST_POINTS) // 10 * (2 if greedy else 1)
    if _checks.whole("miscasts", miscasts, 0, 100):
        _need_wizard(who)
        earned["spells cast wrongly"] = -10 * rolled(chance, str(who), "spells cast wrongly", "1d6", miscasts)
    earned["the Gamesmaster's award"] = _checks.whole("bonus", bonus, 0, MOST_POINTS)
    said = [Event(who=str(who), what=what, outcome=f"{points:+} points") for what, points in earned.items() if points]
    after = evolve(who, experience=who.experience + sum(earned.values()), crowns=who.crowns + int(crowns))
    return Award(character=after, points=sum(earned.values()), events=(*chance.log, *said))


def _worth(enemy: Regiment) -> int:
    stats = enemy.creature.stats
    return enemy.models * stats.strength * _BY_TOUGHNESS.get(stats.toughness, 1)


def _multiple(who: Character, fate: str, alignment: str | None, eaten: bool, friend: bool) -> int:
    if fate == "captured":
        return 2  # the alignments speak only of slaying
    if fate == "killed_by_magic":
        _need_wizard(who)
    return (2 if fate == "killed_by_magic" else 1) * _for_alignment(who, alignment, eaten, friend)


def _for_alignment(who: Character, victim: str | None, eaten: bool, friend: bool) -> int:
    if who.alignment == "Evil" and friend:
        return 3
    if who.alignment not in ("Good", "Evil"):
        return 4 if who.alignment == "Hunger" and eaten else 1
    if victim is None:
        raise BadArgument(f"{who} is {who.alignment}, so the points hang on the enemy's alignment; give alignment=")
    return _BY_ALIGNMENT.get((who.alignment, victim), 1)


def _for_rank(chance: Chance, who: str, heroes: int, mastery: int) -> int:
    points = rolled(chance, who, "heroes and leaders", "1d6", heroes) if heroes else 0
    return points + (10 * rolled(chance, who, "a wizard", "2d6" if mastery <= 2 else "4d6") if mastery else 0)


def _need_wizard(who: Character) -> None:
    if not who.wizard:
        raise BadArgument(f"{who} is no wizard, and so casts no spells")
