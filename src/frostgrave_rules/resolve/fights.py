"""Hand-to-hand combat."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices, Decision
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Ending, Fact, Flag, Quantity
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Modifier, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import Sight, check_aim
from frostgrave_rules.resolve.changes import NO_CHANGE, Change, apply, ending, must_stand, suffer
from frostgrave_rules.resolve.contests import Contest, Outcome, attack_facts, knowing
from frostgrave_rules.resolve.damage import Blow, blow
from frostgrave_rules.resolve.events import Consequence, cast_list, tell
from frostgrave_rules.resolve.results import FightResult, Winner, account
from frostgrave_rules.resolve.rolls import Roller, roller

MOST_SUPPORTERS = 100
PUSH_BACK = 1


def fight(
    attacker: FigureLike,
    defender: FigureLike,
    *,
    dice: DiceLike,
    support: Sequence[int] = (0, 0),
    charging: bool = False,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> FightResult:
    """One exchange of blows. The attacker's die is rolled first.

    Args:
        support: The number of eligible supporting figures of the attacker, and of the defender.
        charging: Whether the attacker moved into this combat in the same activation.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    asked = Fight.checked(attacker, defender, support, charging, rules)
    done = asked.exchange(chance)
    asked.offer_push(chance, done)
    return FightResult(**done._asdict(), **account(chance, asked.contest.unmodelled))


class Exchanged(NamedTuple):
    winner: Winner
    damage_to_attacker: int
    damage_to_defender: int
    attacker: Figure
    defender: Figure


@frozen
class Fight:
    """An exchange that the rules allow."""

    attacker: Figure
    defender: Figure
    first: Who
    second: Who
    support: tuple[int, int]
    contest: Contest
    rules: Ruleset

    @classmethod
    def checked(
        cls, attacker: FigureLike, defender: FigureLike, support: Sequence[int], charging: bool, rules: Ruleset
    ) -> "Fight":
        attacker, defender = as_figure(attacker, rules, "attacker"), as_figure(defender, rules, "defender")
        support, charging = checked_support(support), _checks.switch("charging", charging)
        check_in_combat(attacker, rules)
        check_in_combat(defender, rules)
        check_can_attack(attacker, rules)
        if charging:
            check_aim(attacker, defender, Sight(), rules)
        first, second = cast_list(("attacker", attacker), ("defender", defender))
        ours, theirs = (sheet_of(apply(each, engaging(each, rules), rules), rules) for each in (attacker, defender))
        contest = melee(first, ours, second, theirs, support_bonuses(support, rules.options), charging)
        return cls(attacker, defender, first, second, support, contest, rules)

    def exchange(self, chance: Chance) -> Exchanged:
        first, second, rules = self.first, self.second, self.rules
        attacker = suffer(chance, first, self.attacker, engaging(self.attacker, rules), rules)
        defender = suffer(chance, second, self.defender, engaging(self.defender, rules), rules)
        won, to_attacker, to_defender = contests.play(chance, self.contest)
        if self.contest.foregone:
            tell(chance, "winner", first if to_attacker.damage else second, "is seen to be an illusion")
        attacker = suffer(chance, first, attacker, to_attacker, rules)
        defender = suffer(chance, second, defender, to_defender, rules)
        return Exchanged(won, to_attacker.damage, to_defender.damage, attacker, defender)

    def offer_push(self, chance: Chance, done: Exchanged, *, held: bool = False) -> None:
        """`held` says that the winner is known to be in combat with another figure as well."""
        if done.winner is Winner.BOTH or not (done.attacker.health and done.defender.health):
            return
        if not self._can_push(done):
            return
        winner, loser = (self.first, self.second) if done.winner is Winner.ATTACKER else (self.second, self.first)
        # The loser's supporters are in combat with the winner too, so it cannot move away.
        held = held or self.support[1 if done.winner is Winner.ATTACKER else 0] > 0
        question = f"stay in combat, or push {loser} back?" if held else f"stay, push {loser} back, or step back?"
        answers = ("stay", "push") if held else ("stay", "push", "step_back")
        answer = chance.choose(
            Decision(kind="push_back", who=winner, question=question, answers=answers, default="stay", advice="stay")
        )
        if answer != "stay":
            moved, other = (loser, winner) if answer == "push" else (winner, loser)
            text = f"moves straight away from {other}"
            chance.note(Consequence(kind="push_back", who=moved, source="Combat", text=text, inches=PUSH_BACK))

    def _can_push(self, done: Exchanged) -> bool:
        attacking, needs = done.winner is Winner.ATTACKER, self.rules.options.push_back
        if needs == "any_win" or (done.damage_to_defender if attacking else done.damage_to_attacker):
            return True
        struck = self.contest.attack if attacking else self.contest.riposte
        unreal = sheet_of(done.attacker if attacking else done.defender, self.rules).view().flagged(Flag.ILLUSION)
        return needs == "damage_or_immunity" and bool(struck and struck.defences.immunity) and not unreal


def checked_support(support: Sequence[int]) -> tuple[int, int]:
    if not isinstance(support, tuple | list) or len(support) != 2:
        raise BadArgument(f"support must be a pair (attacker's supporters, defender's), not {shown(support)}")
    ours, theirs = (_checks.whole("support", count, 0, MOST_SUPPORTERS) for count in support)
    return ours, theirs


def check_can_attack(figure: Figure, rules: Ruleset) -> None:
    if barred := sheet_of(figure, rules).view().flagged(Flag.CANNOT_ATTACK):
        raise RuleViolation(barred.source, f"{figure} cannot attack")


def check_in_combat(figure: Figure, rules: Ruleset) -> None:
    must_stand(figure)
    if away := sheet_of(figure, rules).view().flagged(Flag.UNTOUCHABLE):
        raise RuleViolation(away.source, f"{figure} cannot be in combat")


def engaging(figure: Figure, rules: Ruleset) -> Change:
    """What being in combat at all does to a figure."""
    return Change(spent=ending(sheet_of(figure, rules).view(Fact.MELEE), Ending.USE))


def support_bonuses(support: tuple[int, int], options: Options) -> tuple[int, int]:
    """Support usually cancels, so that only one side has any."""
    ours, theirs = (count * options.support_bonus for count in support)
    most = ours + theirs if options.support_most is None else options.support_most
    if not options.support_cancels:
        return min(ours, most), min(theirs, most)
    if options.support_cap == "before_cancelling":
        ours, theirs = min(ours, most), min(theirs, most)
    return min(max(ours - theirs, 0), most), min(max(theirs - ours, 0), most)


@lru_cache(maxsize=8192)
def melee(
    first: Who, attacker: Sheet, second: Who, defender: Sheet, bonuses: tuple[int, int], charging: bool
) -> Contest:
    options = attacker.rules.options
    ours = _facing(attacker, defender, Fact.ATTACKING, *([Fact.CHARGING] if charging else []))
    theirs = _facing(defender, attacker, Fact.DEFENDING)
    our_support, their_support = bonuses
    return Contest(
        attacker=_combat_roll(first, ours, theirs, our_support),
        defender=_combat_roll(second, theirs, ours, their_support),
        attack=_blow(ours, theirs),
        riposte=_blow(theirs, ours),
        critical=contests.critical_roll(options),
        on_tie=Winner.BOTH,
        on_two_criticals=Winner.BOTH,
        defender_criticals=True,
        unmodelled=(*ours.unmodelled(), *theirs.unmodelled()),
        foregone=_foregone(*seen_through(attacker, defender, charging=charging)),
    )


def _facing(sheet: Sheet, foe: Sheet, *facts: str) -> View:
    return sheet.view(Fact.ATTACK, Fact.MELEE, *facts, *foe.as_foe, using=[sheet.figure.weapon.id])


def _combat_roll(who: Who, view: View, foe: View, support: int) -> Roller:
    situation = [Modifier("support", support), *foe.added(Quantity.FOE_ROLL)]
    die = contests.combat_die(view.sheet.rules.options)
    return roller(view, who, "Combat Roll", view.stat(Stat.FIGHT), situation, die)


def _blow(striker: View, target: View) -> Blow:
    facts = attack_facts(striker, magic_weapon=is_magic(striker.sheet.figure, striker.using[0]))
    return blow(knowing(striker, facts), knowing(target, facts))


def seen_through(attacker: Sheet, defender: Sheet, *, charging: bool) -> tuple[bool, bool]:
    """Whether each is an illusion that is gone as soon as it meets the other."""
    if Flag.ILLUSION not in attacker.clauses and Flag.ILLUSION not in defender.clauses:
        return False, False
    ours, theirs = attacker.view(Fact.ATTACKING, *[Fact.CHARGING] * charging), defender.view(Fact.DEFENDING)
    return (
        bool(ours.flagged(Flag.ILLUSION) and theirs.flagged(Flag.BREAKS_ILLUSIONS)),
        bool(theirs.flagged(Flag.ILLUSION) and ours.flagged(Flag.BREAKS_ILLUSIONS)),
    )


def _foregone(ours: bool, theirs: bool) -> Outcome | None:
    if not (ours or theirs):
        return None
    gone = Change(damage=1)  # an illusion has 1 Health
    won = Winner.BOTH if ours and theirs else Winner.DEFENDER if ours else Winner.ATTACKER
    return Outcome(won, gone if ours else NO_CHANGE, gone if theirs else NO_CHANGE)
