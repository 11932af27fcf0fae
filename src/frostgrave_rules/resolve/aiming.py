"""Attacks at a distance, by bow or by magic: who may be aimed at, and the contest that follows."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain, repeat
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.clauses import Fact, Flag, Quantity
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import Aura
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.habits import Cue, Way
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Modifier, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.bodies import BodyQuantity
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.model.words.feats import FeatQuantity
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag, ShotQuantity
from frostgrave_rules.model.words.table import TableQuantity
from frostgrave_rules.resolve.contests import Contest, combat_die, critical_roll
from frostgrave_rules.resolve.damage import blow
from frostgrave_rules.resolve.events import Consequence, tell
from frostgrave_rules.resolve.hazards import MOST_INCHES
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.rolls import roller
from frostgrave_rules.resolve.stat_rolls import school_of, take, test_of
from frostgrave_rules.resolve.triggering import Party, armed

MOST_INTERVENING = 100
MOST_TARGETS = 100
_ATTACKERS_OWN = (Fact.ATTACKING, ShotFact.OWN_SHOT, ShotFact.DECLARED)


class Cover(StrEnum):
    """How much of a target is hidden by the terrain that it touches."""

    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"


class Sight(NamedTuple):
    """What lies between an attacker and its target."""

    cover: Cover = Cover.NONE
    intervening: int = 0
    hasty: bool = False
    distance: float | None = None

    @classmethod
    def checked(cls, cover: object, intervening: object, hasty: object, distance: object) -> "Sight":
        return cls(
            _checks.member("cover", cover, Cover),
            _checks.whole("intervening", intervening, 0, MOST_INTERVENING),
            _checks.switch("hasty", hasty),
            None if distance is None else _checks.number("distance", distance, 0, MOST_INCHES),
        )

    def defence(self, options: Options) -> list[Modifier]:
        cover = {Cover.NONE: 0, Cover.LIGHT: options.light_cover, Cover.HEAVY: options.heavy_cover}[self.cover]
        return [
            Modifier(f"{self.cover} cover", cover),
            Modifier("intervening terrain", self.intervening * options.intervening_terrain),
            Modifier("hasty shot", options.hasty_shot if self.hasty else 0),
        ]


def check_range(what: object, reach: float | None, sight: Sight) -> None:
    if reach is not None and sight.distance is not None and sight.distance > reach:
        raise RuleViolation("Range", f'{what} reaches {reach:g}", and the target is {sight.distance:g}" away')


def sees_truly(view: View, inches: float | None) -> bool:
    """Whether invisibility and glamour fail against a figure from so far off. No distance is taken to be near."""
    reaches = view.added(BodyQuantity.TRUE_SIGHT)
    return bool(view.flagged(Flag.CLEAR_SIGHTED)) or any((inches or 0) <= each.amount for each in reaches)


def is_heard(view: View, inches: float | None) -> bool:
    """Whether a figure gives itself away, invisible or not. No distance is taken to be near."""
    return any((inches or 0) <= each.amount for each in view.added(FeatQuantity.HEARD_FROM))


def check_aim(aimer: Figure, target: Figure, sight: Sight, rules: Ruleset, *, sees_unseen: bool = False) -> None:
    """Raise unless this figure can pick that one out."""
    ours = sheet_of(aimer, rules).view()
    theirs = sheet_of(target, rules).view(*ours.sheet.as_foe)
    clear = sees_unseen or sees_truly(ours, sight.distance) or ours.flagged(ShotFlag.SEES_UNSEEN)
    found = clear or is_heard(theirs, sight.distance)
    hidden = theirs.flagged(Flag.UNTOUCHABLE) or (not found and theirs.flagged(Flag.UNSEEN))
    if hidden:
        raise RuleViolation(hidden.source, f"{target} cannot be targeted")
    for limit in (ours.ceiling(Quantity.SIGHT), theirs.ceiling(Quantity.SEEN_FROM)):
        if limit and sight.distance is not None and sight.distance > limit.amount:
            raise RuleViolation(limit.source, f'{target} cannot be seen from beyond {limit.amount}"')


def check_shootable(target: Figure, sight: Sight, rules: Ruleset) -> None:
    limit = sheet_of(target, rules).view().ceiling(TableQuantity.SHOT_FROM)
    if limit and sight.distance is not None and sight.distance > limit.amount:
        raise RuleViolation(limit.source, f'{target} cannot be shot at from beyond {limit.amount}"')


def dares(
    chance: Chance,
    rules: Ruleset,
    who: Who,
    aimer: Figure,
    targets: Iterable[Figure],
    flag: Flag = Flag.ENTRANCING,
    distances: Iterable[float | None] = (),
) -> tuple[Figure, bool, int]:
    """The Will Rolls that glamours call for: the figure after them, whether it passed, and Health spent."""
    spent = 0
    for target, inches in zip(targets, chain(distances, repeat(None)), strict=False):
        glamour = sheet_of(target, rules).view().flagged(flag)
        if not glamour:
            continue
        if aimer.type.beast and flag is Flag.ENTRANCING:
            glamour = sheet_of(target, rules).view().flagged(CastingFlag.ENTRANCES_BEASTS)
        if not glamour:
            continue
        assert isinstance(glamour.owner, Effect)
        view = sheet_of(aimer, rules).view()
        if sees_truly(view, inches) or not view.facts.isdisjoint(glamour.owner.lasting.ignored_by):
            continue
        against, name = glamour.owner.target_number, f"Will Roll against {glamour.source}"
        facts = [Fact.RESISTING, *school_of(glamour.owner, rules)]
        tested = take(chance, test_of(rules, who, aimer, Stat.WILL, facts, name=name), against)
        aimer, spent = tested.figure, spent + tested.damage
        if not tested.passed or not aimer.health:
            tell(chance, "note", who, "does not go through with it, and keeps its action")
            return aimer, False, spent
    return aimer, True, spent


def dares_aim(
    chance: Chance,
    rules: Ruleset,
    who: Who,
    aimer: Figure,
    targets: Sequence[Figure],
    distances: Iterable[float | None],
    *,
    shot: bool = True,
) -> tuple[Figure, bool, int]:
    """As `dares`, and then any rolls that the targets' own natures call for."""
    aimer, dared, spent = dares(chance, rules, who, aimer, targets, distances=distances)
    for source, aura in [each for target in targets for each in glares(target, rules)] if dared else ():
        if (Fact.SHOT in aura.when and not shot) or not sheet_of(aimer, rules).facts.isdisjoint(aura.spares):
            continue
        habit = aura.then
        stat = habit.test or Stat.WILL
        test = test_of(rules, who, aimer, stat, name=f"{stat.capitalize()} Roll against {source}")
        aimer = (tested := take(chance, test, habit.against)).figure
        spent += tested.damage
        if tested.passed and aimer.health:
            continue
        if habit.do is Way.WASTE:
            chance.note(Consequence(kind=Way.WASTE.value, who=who, by=who, source=source, text="wastes its action"))
        else:
            tell(chance, "note", who, "does not go through with it, and keeps its action")
        if aura.gives:
            aimer = lay(aimer, new_effect(naming.condition(aura.gives, rules.content), USUAL_CASTING_ROLL), rules)
        return aimer, False, spent
    return aimer, dared, spent


def glares(target: Figure, rules: Ruleset) -> list[tuple[str, Aura]]:
    """What calls for a roll from anyone who aims at a figure, glamours aside."""
    return [(source, aura) for source, aura in sheet_of(target, rules).auras if aura.on is Cue.FIGURE_AIMS]


def pick_victim(chance: Chance, who: Who, combat: Sequence[Who]) -> int:
    """Which figure in a combat a shot falls on. The die has a side for each."""
    if len(combat) == 1:
        return 0
    (face,) = chance.throw(Die(1, len(combat)), who, "shot into combat")
    tell(chance, "note", who, f"rolls {face} on a d{len(combat)}, so the shot falls on {combat[face - 1]}")
    return face - 1


def ranged(
    first: Who,
    attacker: View,
    skill: Iterable[Modifier],
    second: Who,
    target: Sheet,
    sight: Sight,
    *,
    measures: str | None = None,
) -> Contest:
    """An attack that its target cannot answer. `attacker` already knows what kind of attack it is.

    `measures` names what it works out in place of damage, if it does none.
    """
    options, is_shot = target.rules.options, Fact.SHOT in attacker.facts
    kind = [fact for fact in attacker.facts if ":" not in fact or fact.startswith(("spell:", "school:"))]
    kind = [fact for fact in kind if fact not in _ATTACKERS_OWN]
    kind += [ShotFact.BY_FIGURE] * bool(attacker.sheet.as_foe)
    guarding = [target.figure.weapon.id] if options.weapon_fight_against_shots or not is_shot else []
    defender = target.view(Fact.DEFENDING, *kind, *attacker.sheet.as_foe, using=guarding)
    if defender.flagged(ShotFlag.SPURNS_COVER):
        sight = sight._replace(cover=Cover.NONE)
    defence = [*(sight.defence(options) if is_shot else []), *attacker.added(Quantity.FOE_ROLL)]
    name, die = "Shooting Roll" if is_shot else "attack", combat_die(options)
    dodge = Stat.WILL if attacker.flagged(ShotFlag.AGAINST_WILL) else Stat.FIGHT
    return Contest(
        attacker=roller(attacker, first, name, skill, defender.added(Quantity.FOE_ROLL), die, defender),
        defender=roller(defender, second, "Combat Roll", defender.stat(dodge), defence, die),
        attack=blow(attacker, defender, hurts=not measures),
        riposte=None,
        critical=critical_roll(options) if options.critical_shots else None,
        on_tie=Winner.ATTACKER if options.spell_attacks_win_ties and not is_shot else Winner.DEFENDER,
        on_two_criticals=Winner.DEFENDER,
        defender_criticals=options.target_twenty_dodges,
        unmodelled=(*attacker.unmodelled(), *defender.unmodelled()),
        damage_name=measures or "Damage",
        decoys=tuple(defender.added(ShotQuantity.DECOY_ON)),
        triggers=() if measures else armed(Party(first, attacker), Party(second, defender)),
    )


def unmanned(first: Who, bonus: int, facts: Iterable[str], second: Who, target: Sheet, sight: Sight) -> Contest:
    """An attack that no figure makes, and that nothing but its own bonus adds to."""
    nobody = evolve(target, facts=frozenset(fact for fact in target.facts if fact.startswith("option:")))
    view = evolve(nobody, as_foe=frozenset(), clauses={}, gaps=(), triggers=()).view(
        Fact.ATTACK, Fact.ATTACKING, *facts, using=()
    )
    return ranged(first, view, [Modifier(first.name, bonus)], second, target, sight)
