"""Hand-to-hand combat."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices, Decision
from frostgrave_rules.chance.dice import DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Ending, Fact, Flag, Quantity
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Active, Modifier, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aftermath import after_kill
from frostgrave_rules.resolve.aiming import Sight, check_aim
from frostgrave_rules.resolve.changes import NO_CHANGE, Change, apply, ending, must_stand, suffer
from frostgrave_rules.resolve.contests import Contest, Outcome, attack_facts
from frostgrave_rules.resolve.damage import blow
from frostgrave_rules.resolve.events import Consequence, cast_list, tell
from frostgrave_rules.resolve.results import FightResult, Winner, account
from frostgrave_rules.resolve.rolls import Roller, roller
from frostgrave_rules.resolve.support import backing, checked_support
from frostgrave_rules.resolve.triggering import Armed, Party, armed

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
        if finishes(ours) or finishes(theirs):
            ours, theirs = with_health(ours, attacker.health), with_health(theirs, defender.health)
        contest = melee(first, ours, second, theirs, support, charging)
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
        if (kills := self.contest.triggers) and not (attacker.health and defender.health):
            felled = to_defender.damage and not defender.health, to_attacker.damage and not attacker.health
            spoils = [after_kill(chance, kills, side) if felled[side] else NO_CHANGE for side in (0, 1)]
            attacker = suffer(chance, first, attacker, spoils[0], rules)
            defender = suffer(chance, second, defender, spoils[1], rules)
        return Exchanged(won, to_attacker.damage, to_defender.damage, attacker, defender)

    def offer_push(self, chance: Chance, done: Exchanged, *, held: bool = False) -> None:
        """`held` says that the winner is known to be in combat with another figure as well."""
        if not (done.attacker.health and done.defender.health):
            return
        sheets = sheet_of(done.attacker, self.rules), sheet_of(done.defender, self.rules)
        views = sheets[0].fighting(sheets[1]), sheets[1].fighting(sheets[0])
        side = next((side for side in (0, 1) if self._may_part(done, side, views[side])), None)
        if side is None:
            return
        winner, loser = (self.first, self.second)[:: 1 - 2 * side]
        # The loser's supporters are in combat with the winner too, so it cannot move away.
        held = held or self.support[1 - side] > 0
        clings = views[1 - side].flagged(BlowFlag.CLINGS) and not views[side].flagged(BlowFlag.SLIPPERY)
        pushes = _dealt(done, side) or not clings
        held = held or bool(not pushes and views[1 - side].flagged(CreatureFlag.HOLDS_FAST))
        if views[1 - side].flagged(CreatureFlag.IMMOVABLE):
            pushes = pushes and views[side].changed(BlowQuantity.PUSH, PUSH_BACK) > PUSH_BACK
        pushes = pushes and not views[side].flagged(BlowFlag.CANNOT_PUSH)
        answers = ("stay", *["push"] * bool(pushes), *["step_back"] * (not held))
        question = f"stay in combat, or push {loser} back?" if held else f"stay, push {loser} back, or step back?"
        answer = chance.choose(
            Decision(kind="push_back", who=winner, question=question, answers=answers, default="stay", advice="stay")
        )
        if answer != "stay":
            moved, other = (loser, winner) if answer == "push" else (winner, loser)
            inches = _push(chance, winner, views[side]) if answer == "push" else PUSH_BACK
            text = f"moves straight away from {other}"
            chance.note(Consequence(kind="push_back", who=moved, source="Combat", text=text, inches=inches))

    def _may_part(self, done: Exchanged, side: int, view: View) -> bool:
        if done.winner is not (Winner.ATTACKER, Winner.DEFENDER)[side]:
            return done.winner is Winner.BOTH and bool(view.flagged(BlowFlag.PUSHES_ON_TIE))
        needs, struck = self.rules.options.push_back, (self.contest.attack, self.contest.riposte)[side]
        if needs == "any_win" or _dealt(done, side):
            return True
        immune = bool(struck and struck.defences.immunity) and not view.flagged(Flag.ILLUSION)
        return needs == "damage_or_immunity" and immune


def _push(chance: Chance, who: Who, view: View) -> int:
    most = view.changed(BlowQuantity.PUSH, PUSH_BACK)
    if most <= PUSH_BACK or not view.flagged(BlowFlag.PUSHES_AT_WILL):
        return most
    answers, question = tuple(range(PUSH_BACK, most + 1)), "push it how many inches?"
    asked = Decision(kind="push_inches", who=who, question=question, answers=answers, default=most, advice=most)
    return int(chance.choose(asked))


def finishes(sheet: Sheet) -> bool:
    """Whether a figure's blow depends on its foe's current Health, which the foe's sheet must then hold."""
    return any(each.trigger.then.finishes for each in sheet.triggers)


@lru_cache(maxsize=4096)
def with_health(sheet: Sheet, health: int) -> Sheet:
    return evolve(sheet, health=health)


def _dealt(done: Exchanged, side: int) -> int:
    return done.damage_to_attacker if side else done.damage_to_defender


def check_can_attack(figure: Figure, rules: Ruleset) -> None:
    if barred := sheet_of(figure, rules).view().flagged(Flag.CANNOT_ATTACK):
        raise RuleViolation(barred.source, f"{figure} cannot attack")


def check_in_combat(figure: Figure, rules: Ruleset) -> None:
    must_stand(figure)
    if away := sheet_of(figure, rules).view().flagged(Flag.UNTOUCHABLE):
        raise RuleViolation(away.source, f"{figure} cannot be in combat")


def engaging(figure: Figure, rules: Ruleset) -> Change:
    """What being in combat at all does to a figure."""
    return _engaging(sheet_of(figure, rules))


@lru_cache(maxsize=4096)
def _engaging(sheet: Sheet) -> Change:
    return Change(spent=ending(sheet.view(Fact.MELEE), Ending.USE))


@lru_cache(maxsize=2048)
def melee(
    first: Who, attacker: Sheet, second: Who, defender: Sheet, support: tuple[int, int], charging: bool
) -> Contest:
    attacker, defender = _unmade(attacker, defender), _unmade(defender, attacker)
    (our_support, their_support), (our_facts, their_facts) = backing(attacker, defender, support)
    attacking = Fact.ATTACKING, *[Fact.CHARGING] * charging, *our_facts
    ours = attacker.fighting(defender, *attacking)
    theirs = defender.fighting(attacker, Fact.DEFENDING, *their_facts)
    contest = _contest(_party(first, ours), _party(second, theirs), our_support, their_support)

    def changed(by: Armed) -> Contest:
        then, source = by.primed.trigger.then, by.primed.source
        weapon = next((it for it in attacker.figure.carried if then.wields and it.handle == by.primed.handle), None)
        view = attacker.fighting(defender, *attacking, weapon=weapon)
        view = view._replace(extra=tuple([Active(each, each.amount, source) for each in then.clauses]))
        return _contest(_party(first, view), by.foe, our_support, their_support)

    ways = [each for each in contest.triggers if each.primed.trigger.then.changes_contest and not each.side]
    return evolve(contest, instead=tuple([(each, changed(each)) for each in ways])) if ways else contest


def _party(who: Who, view: View) -> Party:
    figure = view.sheet.figure
    magic = is_magic(figure, view.using[0]) and not figure.situation.mundane_items
    return Party(who, view, tuple(attack_facts(view, magic_weapon=magic)))


def _contest(first: Party, second: Party, our_support: int, their_support: int) -> Contest:
    ours, theirs = first.view, second.view
    return Contest(
        attacker=_combat_roll(first.who, ours, theirs, our_support),
        defender=_combat_roll(second.who, theirs, ours, their_support),
        attack=blow(*first.striking(second)),
        riposte=blow(*second.striking(first)),
        critical=contests.critical_roll(ours.sheet.rules.options),
        on_tie=Winner.BOTH,
        on_two_criticals=Winner.BOTH,
        defender_criticals=True,
        unmodelled=(*ours.unmodelled(), *theirs.unmodelled()),
        foregone=_foregone(*seen_through(ours.sheet, theirs.sheet, charging=Fact.CHARGING in ours.facts)),
        triggers=armed(first, second),
        tie_break=_tie_break(ours, theirs),
    )


def _tie_break(ours: View, theirs: View) -> Modifier | None:
    first, second = ours.added(BlowQuantity.TIE_BREAK), theirs.added(BlowQuantity.TIE_BREAK)
    lead = sum([each.amount for each in first]) - sum([each.amount for each in second])
    return Modifier((first if first and lead > 0 else second or first)[0].source, lead) if lead else None


def _unmade(sheet: Sheet, foe: Sheet) -> Sheet:
    return sheet.without_magic_items() if BlowFlag.UNMAKES_MAGIC in foe.clauses else sheet


def _combat_roll(who: Who, view: View, foe: View, support: int) -> Roller:
    situation = [Modifier("support", support), *foe.added(Quantity.FOE_ROLL)]
    die = contests.combat_die(view.sheet.rules.options)
    by_will = foe.flagged(CreatureFlag.FOUGHT_WITH_WILL) or view.flagged(BlowFlag.FIGHTS_WITH_WILL)
    return roller(view, who, "Combat Roll", view.stat(Stat.WILL if by_will else Stat.FIGHT), situation, die, foe)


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
