"""Two opposed rolls and the blows that follow: the heart of every fight, shot and attacking spell.

A `Contest` holds all that the two figures bring to it, so its outcome depends on nothing else but the dice.
The odds layer fills its tables with these same functions.
"""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from frostgrave_rules.chance.dice import Die
from frostgrave_rules.chance.source import Chance, Stage
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.sheets import Modifier, View
from frostgrave_rules.model.words.shots import ShotFact
from frostgrave_rules.resolve.aftermath import Aftermath
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import NO_CHANGE, Change
from frostgrave_rules.resolve.damage import Blow, Strike, strike
from frostgrave_rules.resolve.events import Event, tell
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.rolls import Roll, Roller, amend, roll
from frostgrave_rules.resolve.triggering import Armed, wanted


class Outcome(NamedTuple):
    winner: Winner
    attacker: Change
    defender: Change


@frozen(eq=False)
class Contest:
    attacker: Roller
    defender: Roller
    attack: Blow
    riposte: Blow | None
    """The defender's blow, if it can strike back."""
    critical: int | None
    """The natural roll that is a critical hit."""
    on_tie: Winner
    on_two_criticals: Winner
    defender_criticals: bool
    unmodelled: tuple[str, ...]
    damage_name: str = "Damage"
    foregone: Outcome | None = None
    """Its outcome, if it is settled before any die is rolled."""
    tie_is_harmless: bool = False
    triggers: tuple[Armed, ...] = ()
    instead: tuple[tuple[Armed, "Contest"], ...] = ()
    """What it becomes if the attacker declares a trigger that changes how it fights. It can declare one."""
    tie_break: Modifier | None = None
    """What the attacker adds to a tied roll; or, if it is negative, the defender."""
    decoys: tuple[Modifier, ...] = ()
    """The highest d20 on which each draws the attack off, before it is rolled."""

    @property
    def is_fated(self) -> bool:
        return self.attacker.is_fated or self.defender.is_fated

    @property
    def offers_choices(self) -> bool:
        rolls = self.attacker.has_strings or self.defender.has_strings
        return rolls or any(map(_raises, self.triggers)) or any(it.offers_choices for _, it in self.instead)


def _raises(each: Armed) -> bool:
    return bool(each.primed.trigger.then.bonus)


def combat_die(options: Options) -> Die:
    return Die.parse(options.combat_die)


def critical_roll(options: Options) -> int | None:
    return combat_die(options).highest if options.critical_hits else None


def attack_facts(striker: View, *, magic_weapon: bool = False) -> list[str]:
    """What a figure's own traits and weapon make of its attack."""
    facts = [Fact.MAGIC] if magic_weapon or striker.flagged(Flag.MAGIC_ATTACK) else []
    facts += [Fact.ELEMENTAL] if striker.flagged(Flag.ELEMENTAL_ATTACK) else []
    return [*facts, Fact.POISON] if striker.flagged(Flag.POISON_ATTACK) else [*facts]


def tie_broken(contest: Contest, attacker: Roll, defender: Roll) -> tuple[Roll, Roll]:
    if not contest.tie_break or attacker.total != defender.total:
        return attacker, defender
    source, amount = contest.tie_break
    made = (attacker if amount > 0 else defender).plus(Modifier(source, abs(amount)))
    return (made, defender) if amount > 0 else (attacker, made)


_ATTACKER, _DEFENDER = Winner.ATTACKER, Winner.DEFENDER  # finding a member of an enum is slow


def winner(contest: Contest, attacker: Roll, defender: Roll) -> Winner:
    if attacker.natural == contest.critical:
        return contest.on_two_criticals if defender.natural == contest.critical else _ATTACKER
    if defender.natural == contest.critical and contest.defender_criticals:
        return _DEFENDER
    if (contest.attacker.fails_on or contest.defender.fails_on) and (attacker.fails or defender.fails):
        return _ATTACKER if not attacker.fails else contest.on_tie if defender.fails else _DEFENDER
    if attacker.total == defender.total:
        return contest.on_tie
    return _ATTACKER if attacker.total > defender.total else _DEFENDER


def strikes(contest: Contest, won: Winner, attacker: Roll, defender: Roll) -> tuple[Strike | None, Strike | None]:
    """The attacker's strike and the defender's. Each depends on its own roll alone."""
    if won is Winner.BOTH and contest.tie_is_harmless:
        return None, None
    attack = None if won is Winner.DEFENDER else _strike(contest, contest.attack, attacker)
    riposte = None if won is Winner.ATTACKER or not contest.riposte else _strike(contest, contest.riposte, defender)
    return attack, riposte


def _strike(contest: Contest, blow: Blow, made: Roll) -> Strike:
    return strike(blow, made.roller.name, made.total, made.natural == contest.critical)


def outcome(won: Winner, attack: Strike | None, riposte: Strike | None) -> Outcome:
    if attack and riposte:
        return Outcome(won, attack.to_striker.plus(riposte.to_target), attack.to_target.plus(riposte.to_striker))
    if attack:
        return Outcome(won, attack.to_striker, attack.to_target)
    return Outcome(won, riposte.to_target, riposte.to_striker) if riposte else Outcome(won, NO_CHANGE, NO_CHANGE)


def play(chance: Chance, contest: Contest) -> Outcome:
    played: Outcome = contest.foregone or chance.through(stages(contest), contest)
    return played


class Rolled(NamedTuple):
    contest: Contest
    attacker: Roll
    defender: Roll
    declared: tuple[Armed, ...] = ()


def declare(chance: Chance, contest: Contest) -> tuple[Contest, tuple[Armed, ...]]:
    """The contest as it is to be rolled, and the triggers that were declared for it."""
    listed = [each for each in contest.triggers if each.primed.trigger.declared]
    declared = tuple([it for it in listed if not it.primed.trigger.then.changes_contest and wanted(chance, it)])
    for each, other in contest.instead:
        if wanted(chance, each, advice=each.primed.trigger.then.wields or _lead(other) > _lead(contest)):
            return other, (*declared, each)
    return contest, declared


def _lead(contest: Contest) -> int:
    return contest.attacker.bonus - contest.defender.bonus


def _is_decoyed(chance: Chance, contest: Contest, decoy: Modifier) -> bool:
    who = contest.attacker.who
    face = rolled_for(chance, who, decoy.source)
    if face <= decoy.amount:
        tell(chance, "winner", who, f"misses, because of {decoy.source}")
    return face <= decoy.amount


@lru_cache(maxsize=256)
def _unrolled(contest: Contest) -> Rolled:
    """A miss, with dice that nothing can be spent on and that cannot misfire."""
    rolls = [evolve(each, offers=()).showing(each.die.highest) for each in (contest.attacker, contest.defender)]
    return Rolled(evolve(contest, foregone=outcome(Winner.DEFENDER, None, None)), rolls[0], rolls[1])


def _roll_both(chance: Chance, contest: Contest) -> Rolled:
    if contest.decoys and any(_is_decoyed(chance, contest, each) for each in contest.decoys):
        return _unrolled(contest)
    contest, declared = declare(chance, contest) if contest.triggers else (contest, ())
    return Rolled(contest, roll(chance, contest.attacker), roll(chance, contest.defender), declared)


def _attacker_amends(chance: Chance, rolled: Rolled) -> Rolled:
    contest, attacker, defender, _ = rolled
    attacker = amend(chance, attacker, defender.total, lambda own: winner(contest, own, defender) != Winner.DEFENDER)
    return rolled._replace(attacker=attacker)


def _defender_amends(chance: Chance, rolled: Rolled) -> Rolled:
    contest, attacker, defender, _ = rolled
    defender = amend(chance, defender, attacker.total, lambda own: winner(contest, attacker, own) != Winner.ATTACKER)
    return rolled._replace(defender=defender)


def _attacker_answers(chance: Chance, rolled: Rolled) -> Rolled:
    """An attacker who held back may think again once the defender has changed its roll."""
    return _attacker_amends(chance, rolled) if rolled.defender.used or rolled.defender.paid else rolled


def settle(chance: Chance, rolled: Rolled) -> Outcome:
    contest, attacker, defender, declared = rolled
    if contest.foregone:
        return _unanswered(chance, contest, contest.foregone)
    naturals = attacker.natural, defender.natural
    if after := contest.triggers and Aftermath(
        chance, contest.triggers, naturals, declared, contest.critical, (attacker.spent, defender.spent)
    ):
        attacker, defender = _raised(after, contest, [attacker, defender])
    if after or contest.tie_break:
        attacker, defender = tie_broken(contest, attacker, defender)
        rolled = Rolled(contest, attacker, defender, declared)
    won = winner(contest, attacker, defender)
    attack, riposte = strikes(contest, won, attacker, defender)
    if after:
        attack = attack and after.shape(0, attack, lambda made: _strike(contest, made, attacker))
        riposte = riposte and after.shape(1, riposte, lambda made: _strike(contest, made, defender))
    if chance.reporting:
        _report(chance, rolled, won, attack, riposte)
    _, *changes = outcome(won, attack, riposte)
    if after:
        after.follow((_dealt(attack), _dealt(riposte)), *changes)
        changes = after.changes
    return Outcome(won, attacker.cost.plus(changes[0]), defender.cost.plus(changes[1]))


def _unanswered(chance: Chance, contest: Contest, missed: Outcome) -> Outcome:
    """A shot that is drawn off still does what the shooting of it does."""
    own = tuple([each for each in contest.triggers if ShotFact.OWN_SHOT in each.primed.trigger.when])
    after = Aftermath(chance, own)
    after.follow((None, None), missed.attacker, missed.defender)
    return Outcome(missed.winner, *after.changes)


def _raised(after: Aftermath, contest: Contest, rolls: list[Roll]) -> list[Roll]:
    """The two rolls after what Heritors add to them, the attacker first."""
    for each in filter(_raises, contest.triggers):
        higher = list(rolls)
        higher[each.side] = rolls[each.side].plus(Modifier(each.primed.source, each.primed.trigger.then.bonus))
        gain = (_margin(contest, *higher) - _margin(contest, *rolls)) * (-1 if each.side else 1)
        rolls = higher if gain > 0 and after.raises(each, gain) else rolls
    return rolls


def _margin(contest: Contest, attacker: Roll, defender: Roll) -> int:
    """How much more damage the attacker would do than take."""
    attack, riposte = strikes(contest, winner(contest, attacker, defender), attacker, defender)
    return (_dealt(attack) or 0) - (_dealt(riposte) or 0)


def _dealt(struck: Strike | None) -> int | None:
    return struck.to_target.damage if struck else None


def stages(contest: Contest) -> tuple[Stage, ...]:
    if contest.offers_choices:
        return _roll_both, _attacker_amends, _defender_amends, _attacker_answers, settle
    return _roll_both, settle


def _report(chance: Chance, rolled: Rolled, won: Winner, attack: Strike | None, riposte: Strike | None) -> None:
    contest, attacker, defender, _ = rolled
    attacker.report(chance)
    defender.report(chance)
    for made in [each for each in (attacker, defender) if each.fails]:
        tell(chance, "note", made.roller.who, "has rolled an automatic failure")
    first, second = contest.attacker.who, contest.defender.who
    best = defender if won is Winner.DEFENDER else attacker
    natural = best.natural == contest.critical and (best is attacker or contest.defender_criticals)
    how = f" on a natural {contest.critical}" if natural else ""
    if not contest.riposte:
        tell(
            chance,
            "winner",
            first,
            f"hits {second}{how}" if attack else f"misses{how and f', as {second} dodges'}{how}",
        )
    elif won is Winner.BOTH:
        tell(chance, "winner", first, f"and {second} both strike{how}")
    else:
        tell(chance, "winner", best.roller.who, f"wins{how}")
    for struck, victim in ((attack, second), (riposte, first)):
        if struck:
            value = struck.to_target.damage
            chance.note(Event(kind="damage", who=victim, what=contest.damage_name, modifiers=struck.steps, value=value))
